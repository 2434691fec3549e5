//! What patterns achieve on a set of problems.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use tsume::knowledge::Knowledge;
use tsume::knowledge::estimate::Estimator;
use tsume::patterns::Patterns;
use tsume::{Length, Limits, PatternSolver, Problem, Solution, Solver, checker};

const MEGABYTES: usize = 256;

/// One solver's results. A problem counts as solved only if the checker replays its line.
#[derive(Serialize)]
pub struct Tally {
    pub solver: &'static str,
    pub problems: usize,
    pub solved: usize,
    pub nodes: u64,
    pub seconds: f64,
    /// The longest that one problem took.
    pub most_seconds: f64,
}

fn tally(
    solver: &'static str,
    problems: &[Problem],
    mut solve: impl FnMut(&Problem) -> Solution,
) -> Tally {
    let mut tally = Tally {
        solver,
        problems: problems.len(),
        solved: 0,
        nodes: 0,
        seconds: 0.0,
        most_seconds: 0.0,
    };
    for problem in problems {
        let started = Instant::now();
        let solution = solve(problem);
        let seconds = started.elapsed().as_secs_f64();
        let replays = |moves: &[_]| {
            checker::replay(problem.position(), problem.attacker(), moves, false).is_ok()
        };
        tally.solved +=
            usize::from(solution.outcome.into_mate().is_some_and(|mate| replays(&mate.moves)));
        tally.nodes += solution.nodes;
        tally.seconds += seconds;
        tally.most_seconds = tally.most_seconds.max(seconds);
    }
    tally
}

/// The paper's two tables, within its limits, and the same search with no patterns at all.
pub fn paper_tables(patterns: &Patterns, problems: &[Problem]) -> [Tally; 3] {
    let none = Patterns::default();
    [
        ("patterns-and-evaluation", patterns, true),
        ("patterns", patterns, false),
        ("neither", &none, false),
    ]
    .map(|(name, patterns, evaluates_position)| {
        let solver = PatternSolver { patterns, evaluates_position };
        tally(name, problems, |problem| solver.solve(problem, &Limits::default()))
    })
}

/// df-pn with no knowledge, with the mates that patterns suggest, and with the estimator too.
pub fn gains(
    patterns: &Patterns,
    estimator: Estimator,
    problems: &[Problem],
    time: Duration,
) -> [Tally; 3] {
    let (none, limits) = (Patterns::default(), Limits { time: Some(time), ..Limits::default() });
    [
        ("dfpn-plain", &none, None),
        ("dfpn-patterns", patterns, None),
        ("dfpn", patterns, Some(estimator)),
    ]
    .map(|(name, patterns, estimator)| {
        let mut solver =
            Solver::with_knowledge(MEGABYTES, Arc::new(Knowledge::new(patterns, estimator)));
        tally(name, problems, |problem| solver.solve(problem, Length::First, &limits))
    })
}
