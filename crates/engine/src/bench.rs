//! A fixed set of searches, whose node count changes only when the search or the network does.

use std::time::Duration;

use shogi::Position;

use crate::{Engine, Limits};

pub const BENCH_DEPTH: u32 = 13;

/// The start, and positions from the engine's own games.
const POSITIONS: &str = include_str!("bench.sfen");

/// The nodes and the time that the searches took, each to `depth` and from a cleared engine.
pub fn bench(engine: &mut Engine, depth: u32) -> (u64, Duration) {
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    POSITIONS.lines().fold((0, Duration::ZERO), |(nodes, time), sfen| {
        let position = Position::from_sfen(sfen).expect("the bench positions are legal");
        engine.clear();
        let outcome = engine.think(&position, &limits);
        (nodes + outcome.nodes, time + outcome.elapsed)
    })
}
