//! `kansosen bench`.

use std::num::NonZeroU16;

use engine::Engine;
use messages::{Error, message};

use super::TextOrJson;
use crate::console::Console;
use crate::engine_args::EvalArgs;
use crate::output::Output;

const HASH_MEGABYTES: usize = 16;

#[derive(clap::Args)]
pub struct Args {
    /// How deep to search each position
    #[arg(long, value_name = "N", default_value_t = engine::BENCH_DEPTH)]
    depth: u32,

    /// With more than one, the node count varies from run to run
    #[arg(long, value_name = "N", default_value = "1")]
    threads: NonZeroU16,

    #[command(flatten)]
    evaluation: EvalArgs,

    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let mut engine = Engine::new(args.evaluation.load()?);
    engine.set_hash(HASH_MEGABYTES)?;
    engine.set_threads(args.threads.get().into());
    let (nodes, time) = engine::bench(&mut engine, args.depth);
    let speed = (nodes as f64 / time.as_secs_f64()) as u64;
    let mut out = Output::stdout(console);
    match args.format {
        TextOrJson::Text => {
            out.line(&message!("search.bench", nodes = nodes, speed = speed).text(console.lang))?
        }
        TextOrJson::Json => {
            out.json(&serde_json::json!({ "nodes": nodes, "nodes_per_second": speed }))?
        }
    }
    out.finish()
}
