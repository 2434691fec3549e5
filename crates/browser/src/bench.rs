//! The engine alone, to compare its results and its speed with other builds'.

use engine::{Engine, Evaluation, Limits};
use serde_json::json;
use shogi::Position;
use wasm_bindgen::prelude::*;

const HASH_MEGABYTES: usize = 16;

#[wasm_bindgen]
pub struct Bench(Engine);

#[wasm_bindgen]
impl Bench {
    /// `network` is a file as for `--eval`, or else the built-in one is used.
    #[wasm_bindgen(constructor)]
    pub fn new(network: Option<Vec<u8>>, fv_scale: u16) -> Result<Self, JsError> {
        let own = network.map(|bytes| Evaluation::from_bytes(&bytes, fv_scale)).transpose()?;
        let mut engine = Engine::new(own.unwrap_or_else(Evaluation::embedded));
        engine.set_hash(HASH_MEGABYTES)?;
        Ok(Self(engine))
    }

    /// As `kansosen bench`: the nodes that its searches take at this depth.
    pub fn signature(&mut self, depth: u32) -> f64 {
        engine::bench(&mut self.0, depth).0 as f64
    }

    /// Searches from nothing, and gives `{nodes, seconds}` as JSON.
    pub fn search(&mut self, sfen: &str, nodes: u32) -> Result<String, JsError> {
        self.0.clear();
        let position = Position::from_sfen(sfen).map_err(messages::Error::from)?;
        let outcome = self.0.think(&position, &Limits::nodes(nodes.into()));
        Ok(json!({ "nodes": outcome.nodes, "seconds": outcome.elapsed.as_secs_f64() }).to_string())
    }
}
