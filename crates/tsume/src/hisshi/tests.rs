//! Brinkmates against the plain checker and a brute force.

use fastrand::Rng;
use shogi::Color;

use super::*;
use crate::Length;

fn nodes(nodes: u64) -> Limits<'static> {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

fn problem(sfen: &str) -> Problem {
    Problem::new(&Position::from_sfen(sfen).unwrap()).unwrap()
}

/// The strategy, walked by the checker.
fn found(problem: &Problem, plies: usize) -> Option<Arc<Strategy>> {
    let mut solver = Solver::new(16);
    let Hisshi::Found { strategy, .. } = solver.hisshi(problem, None, plies, &nodes(2_000_000)).0
    else {
        return None;
    };
    assert!(solver.verify_hisshi(problem, &strategy, &Limits::default()).unwrap().is_some());
    Some(strategy)
}

fn usi(strategy: &Strategy) -> Vec<String> {
    strategy.line().iter().map(|mv| mv.to_usi()).collect()
}

#[test]
fn trying_every_move_and_every_reply_agrees_on_one_ply() {
    let (mut rng, mut solver, mut counts) = (Rng::with_seed(7), Solver::new(16), [0; 2]);
    let seed = problem("5+B1nl/7k1/6pp1/8p/9/9/9/9/9 b S2rb4g3s3n3l15p 1");
    for board in
        std::iter::repeat_with(|| crate::random::changed(&mut rng, seed.board())).flatten().take(60)
    {
        let problem = Problem::new(&Position::from_setup(&board.setup()).unwrap()).unwrap();
        let (result, _) = solver.hisshi(&problem, None, 1, &nodes(20_000));
        let mut mates = |it: &Problem| {
            solver.solve(it, Length::First, &nodes(20_000)).outcome.into_mate().is_some()
        };
        let mut is_brinkmate = |mv: Move| {
            let after = problem.after(&[mv]);
            after.passed().is_some_and(|passed| mates(&passed))
                && after.position().legal_moves().iter().all(|&reply| mates(&after.after(&[reply])))
        };
        match result {
            Hisshi::Found { strategy, .. } => {
                assert!(is_brinkmate(strategy.play), "{:?}", problem.position());
                counts[0] += 1;
            }
            Hisshi::None(_) => {
                assert!(
                    !problem.position().legal_moves().iter().any(|&mv| is_brinkmate(mv)),
                    "{:?}",
                    problem.position()
                );
                counts[1] += 1;
            }
            _ => {}
        }
    }
    assert!(counts[0] > 10 && counts[1] > 10, "{counts:?}");
}

#[test]
fn checks_may_come_first_and_a_shorter_limit_finds_none() {
    let problem = problem("7nl/7k1/6p2/7Pp/9/9/9/9/9 b GS2r2b3g3s3n3l15p 1");
    let strategy = found(&problem, 5).unwrap();
    assert_eq!(usi(&strategy), ["S*2c", "2b1c", "2c3d+"]);
    let mut solver = Solver::new(16);
    assert_eq!(solver.hisshi(&problem, None, 1, &Limits::default()).0, Hisshi::None(None));
    assert_eq!(solver.hisshi(&problem, None, 3, &nodes(50)).0, Hisshi::Unknown);

    let defences = solver.defences(&problem, &strategy, &Limits::default());
    assert!(defences.branches.len() > 3 && !defences.threat.is_empty());
    for branch in defences.branches.iter().filter(|it| it.kind == BranchKind::Defence) {
        let start = problem.after(&strategy.line()[..branch.after]);
        checker::replay(start.position(), Color::Black, &branch.moves, true).unwrap();
    }
}

#[test]
fn the_defenders_checks_are_answered_and_a_mate_of_its_own_refutes() {
    // White's knight on the board can check, and nothing more.
    let silver = problem("4k4/9/9/9/6n2/9/9/9/4K4 b GS 1");
    let strategy = found(&silver, 1).unwrap();
    assert_eq!((usi(&strategy), strategy.answers.is_empty()), (vec!["S*5c".to_owned()], false));
    assert_eq!(found(&problem("4k4/9/9/9/9/9/7gp/9/7NK b GS 1"), 1), None);
}

#[test]
fn the_checker_refuses_a_false_claim() {
    let problem = problem("7nl/7k1/6p2/7Pp/9/9/9/9/9 b GS2r2b3g3s3n3l15p 1");
    let strategy = found(&problem, 3).unwrap();
    let verified =
        |strategy| Solver::new(16).verify_hisshi(&problem, &strategy, &Limits::default());
    assert!(matches!(
        verified(Strategy { answers: Vec::new(), ..(*strategy).clone() }),
        Err(Fault::NotMate(_))
    ));
    assert!(matches!(
        verified(Strategy { plies: 1, ..(*strategy).clone() }),
        Err(Fault::Unanswered(_))
    ));
}
