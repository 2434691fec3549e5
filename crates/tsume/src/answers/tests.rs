//! The solver against brute force, the plain checker and known answers.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use shogi::{Color, Move, Position};

use super::*;
use crate::PatternSolver;

pub fn nodes(nodes: u64) -> Limits<'static> {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

pub fn problem(sfen: &str) -> Problem {
    Problem::new(&Position::from_sfen(sfen).unwrap()).unwrap()
}

/// The mate, replayed by the checker, or `None` if there is none.
fn solve(problem: &Problem, length: Length) -> Option<Mate> {
    let outcome = Solver::new(16).solve(problem, length, &nodes(2_000_000)).outcome;
    assert_ne!(outcome, Outcome::Unknown, "{:?}", problem.position());
    let mate = outcome.into_mate()?;
    assert_eq!(mate.length, length);
    checker::replay(
        problem.position(),
        problem.attacker(),
        &mate.moves,
        length == Length::Composer,
    )
    .unwrap();
    Some(mate)
}

/// Minimax over every legal move of `shogi`'s position, with Black attacking.
#[derive(Default)]
struct BruteForce(HashMap<(String, usize), bool>);

impl BruteForce {
    fn mates(&mut self, position: &mut Position, left: usize) -> bool {
        let key = (position.sfen().rsplit_once(' ').unwrap().0.to_owned(), left);
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let moves = position.legal_moves();
        let mates = match position.turn() {
            Color::Black => {
                left > 0 && moves.iter().any(|&mv| self.mates_after(position, mv, left - 1))
            }
            Color::White => {
                moves.iter().all(|&mv| left > 0 && self.mates_after(position, mv, left - 1))
            }
        };
        self.0.insert(key, mates);
        mates
    }

    fn mates_after(&mut self, position: &mut Position, mv: Move, left: usize) -> bool {
        position.play(mv);
        let mates = (position.turn() == Color::Black || position.is_in_check())
            && self.mates(position, left);
        position.undo(mv);
        mates
    }
}

/// Random problems. Some have an attacking king, and some a defender with little in hand.
pub fn random_problems(seed: u64) -> impl Iterator<Item = Problem> {
    let mut rng = Rng::with_seed(seed);
    (4..16).cycle().filter_map(move |pieces| {
        let mut setup = crate::random::problem(&mut rng, pieces).setup();
        if rng.bool() {
            setup.hands[1].iter_mut().for_each(|count| *count = (*count).min(rng.u32(..4) / 3));
        }
        if let Some(square) = setup.board.get_mut(rng.usize(..160)).filter(|piece| piece.is_empty())
        {
            *square = shogi::Piece::B_KING;
        }
        Problem::with_attacker(&Position::from_setup(&setup).ok()?, Color::Black).ok()
    })
}

#[test]
fn brute_force_agrees_on_the_shortest_mate() {
    const DEPTH: usize = 5;
    let (mut solver, mut mates) = (Solver::new(16), 0);
    for problem in random_problems(1).take(250) {
        let (mut brute, mut position) = (BruteForce::default(), problem.position().clone());
        let expected = (1..=DEPTH).step_by(2).find(|&plies| brute.mates(&mut position, plies));
        let outcome = solver.solve(&problem, Length::Shortest, &nodes(4000)).outcome;
        assert!(expected.is_none() || outcome != Outcome::NoMate, "{position:?}");
        let Some(mate) = outcome.into_mate() else { continue };
        checker::replay(&position, Color::Black, &mate.moves, false).unwrap();
        if mate.length == Length::Shortest {
            assert_eq!(
                Some(mate.moves.len()).filter(|&plies| plies <= DEPTH),
                expected,
                "{position:?}"
            );
            mates += usize::from(expected.is_some());
        }
        if mate.moves.len() <= 9 && mate.length == Length::Shortest {
            assert!(solver.verify(&problem, &mate, &Limits::default()).unwrap().is_some());
        }
    }
    assert!(mates > 20, "{mates}");
}

#[test]
fn brute_force_agrees_on_duals() {
    const DEPTH: usize = 4;
    let (mut solver, mut compared) = (Solver::new(16), 0);
    for problem in random_problems(2).take(200) {
        let outcome = solver.solve(&problem, Length::Composer, &nodes(5000)).outcome;
        let Some(mate) = outcome.into_mate().filter(|mate| mate.length == Length::Composer) else {
            continue;
        };
        checker::replay(problem.position(), Color::Black, &mate.moves, true).unwrap();
        let duals = solver.duals(&problem, &mate, &nodes(10_000));
        let (mut brute, mut position) = (BruteForce::default(), problem.position().clone());
        for (index, &played) in mate.moves.iter().enumerate().take(5) {
            for &other in
                position.legal_moves().iter().filter(|&&mv| index % 2 == 0 && mv != played)
            {
                let dual =
                    duals.iter().find(|dual| dual.ply == index + 1 && dual.moves[0] == other);
                let is_short = brute.mates_after(&mut position, other, DEPTH);
                assert!(dual.is_some() || !is_short, "{position:?} {}", other.to_usi());
                compared += usize::from(is_short);
                if let Some(dual) = dual.filter(|dual| dual.kind == DualKind::Cook) {
                    checker::replay(&position, Color::Black, &dual.moves, false).unwrap();
                }
                if dual.is_some_and(|dual| dual.kind != DualKind::Unknown) && !is_short {
                    let mut after = position.clone();
                    after.play(other);
                    let after = Problem::with_attacker(&after, Color::Black).unwrap();
                    let outcome = solver.solve(&after, Length::Shortest, &nodes(3000)).outcome;
                    assert_ne!(outcome, Outcome::NoMate);
                    assert!(outcome.into_mate().is_none_or(|mate| mate.moves.len() > DEPTH));
                }
            }
            position.play(played);
        }
    }
    assert!(compared > 25, "{compared}");
}

#[test]
fn a_tiny_table_and_the_papers_solver_give_the_same_verdict_or_none() {
    let (mut large, mut tiny) =
        (Solver::new(64), Solver { search: Search::new(0, Knowledge::embedded()), subject: None });
    let paper = PatternSolver { patterns: Patterns::embedded(), evaluates_position: true };
    let mut collected = 0;
    for problem in random_problems(3).take(200) {
        let expected = large.solve(&problem, Length::First, &nodes(5000));
        let small = tiny.solve(&problem, Length::First, &nodes(5000));
        collected += usize::from(small.nodes > 1000 && small.outcome != Outcome::Unknown);
        for found in [small.outcome, paper.solve(&problem, &nodes(200)).outcome] {
            let verdicts = [&expected.outcome, &found];
            let has_mate = verdicts.iter().any(|it| matches!(it, Outcome::Mate(_)));
            assert!(
                !(has_mate && verdicts.contains(&&Outcome::NoMate)),
                "{:?}",
                problem.position()
            );
            if let Outcome::Mate(mate) = found {
                checker::replay(problem.position(), Color::Black, &mate.moves, false).unwrap();
            }
        }
    }
    assert!(collected > 2, "{collected}");
}

#[test]
fn futile_interpositions_count_only_for_the_shortest_mate() {
    for (sfen, shortest, composer) in [
        ("3lkl3/3p1p3/3G4R/9/9/9/9/9/9 b p 1", 3, 1),
        ("7l1/7k1/5R2P/6sK1/7L1/9/9/9/9 b r2b4g3s4n2l17p 1", 7, 5),
        ("3l1l3/3pkp3/3n1n3/4S4/4R4/9/9/9/9 b Gp 1", 3, 3),
    ] {
        let plies = |length| solve(&problem(sfen), length).unwrap().moves.len();
        assert_eq!(
            (plies(Length::Shortest), plies(Length::Composer)),
            (shortest, composer),
            "{sfen}"
        );
    }
}

#[test]
fn a_composers_answer_is_never_longer_than_the_shortest_mate() {
    let problem =
        problem("l4+R1+Bl/2Gn5/p2pppk2/2p3s1p/5s1G1/P4P2P/L1PPP4/2KG3p1/8L b RG2S3N5Pb 117");
    assert_eq!(solve(&problem, Length::Composer).unwrap().moves.len(), 5);
}

#[test]
fn perpetual_check_and_a_pawn_drop_are_no_mate() {
    for sfen in ["4k4/7+R1/9/9/9/9/9/9/9 b - 1", "7nk/9/8G/9/9/9/9/9/9 b P2r2b3g4s3n4l17p 1"] {
        assert_eq!(solve(&problem(sfen), Length::First), None, "{sfen}");
    }
}

#[test]
fn the_defender_may_be_to_move() {
    let plies = |sfen| solve(&problem(sfen), Length::Shortest).map(|mate| mate.moves.len());
    assert_eq!(plies("4k4/4G4/4P4/9/9/9/9/9/9 w - 1"), Some(0));
    assert_eq!(plies("4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1"), Some(0));
    assert_eq!(plies("4k4/4S4/4P4/9/9/9/9/9/9 w 2G 1"), Some(4));
    assert_eq!(plies("8k/9/7+P1/9/9/9/9/9/9 w G 1"), Some(2));
    assert_eq!(plies("4k4/9/9/9/9/9/9/9/9 w G 1"), None);
}

#[test]
fn a_limit_gives_unknown() {
    let problem = problem("9/6k2/4n4/3L5/4+P2K1/9/9/9/9 b 2BS 1");
    let stop = AtomicBool::new(true);
    let stopped = Limits { stop: Some(&stop), ..Limits::default() };
    let late = Limits { time: Some(std::time::Duration::ZERO), ..Limits::default() };
    for limits in [nodes(3), stopped, late] {
        assert_eq!(
            Solver::new(1).solve(&problem, Length::First, &limits).outcome,
            Outcome::Unknown
        );
    }
    let hurried = Limits { refining_nodes: Some(3), ..Limits::default() };
    let mate = Solver::new(1).solve(&problem, Length::Shortest, &hurried).outcome.into_mate();
    assert_eq!(mate.unwrap().length, Length::First);
}

/// The last problem of Shogi Zukou (1755). A stack this small would not hold its 611 plies if any
/// step took a frame for each.
#[test]
fn a_long_mate_needs_no_deep_stack() {
    let problem =
        problem("g3p3+r/3lPG3/1s4ppp/1l1B4P/L2b1kPl1/3+p3+R+p/3+p2+s1S/+NP+p1gS3/1g+p2P3 b 4P3n 1");
    Knowledge::embedded();
    let thread = std::thread::Builder::new().stack_size(64 << 10);
    let mate = thread.spawn(move || solve(&problem, Length::First)).unwrap().join().unwrap();
    assert!(mate.unwrap().moves.len() >= 611);
}

/// A change that is meant to leave the search alone leaves this alone.
#[test]
fn the_node_signature_is_unchanged() {
    let mut solver = Solver::new(1);
    let mut spent = |problem: Problem| solver.solve(&problem, Length::Composer, &nodes(5000)).nodes;
    assert_eq!(random_problems(4).take(100).map(&mut spent).sum::<u64>(), 166_023);
}
