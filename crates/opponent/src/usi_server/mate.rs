//! From `go mate` to `checkmate`.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use tsume::{Length, Limits, Outcome, Problem, Solver};
use usi::Info;

use super::voice::Voice;

pub const UNKNOWN: &str = "checkmate timeout";
/// A player wants the mate soon, so a proved one is not polished for more than a few seconds.
const REFINING_NODES: u64 = 3_000_000;

pub fn solve(
    problem: &Problem,
    time: Option<Duration>,
    megabytes: usize,
    stop: &AtomicBool,
    voice: &Voice,
) -> String {
    let started = Instant::now();
    let limits =
        Limits { time, stop: Some(stop), refining_nodes: Some(REFINING_NODES), nodes: None };
    let solution = Solver::new(megabytes).solve(problem, Length::Composer, &limits);
    voice.say(Info {
        nodes: Some(solution.nodes),
        time: Some(started.elapsed()),
        ..Info::default()
    });
    match solution.outcome {
        Outcome::Mate(mate) => {
            let moves: Vec<_> = mate.moves.iter().map(|mv| mv.to_usi()).collect();
            format!("checkmate {}", moves.join(" "))
        }
        Outcome::NoMate => "checkmate nomate".to_owned(),
        Outcome::Unknown => UNKNOWN.to_owned(),
    }
}
