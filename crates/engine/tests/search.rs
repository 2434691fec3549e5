//! What the search must know, whatever its evaluation.

use kansosen_engine::{
    Bias, Choice, Engine, Evaluation, Limits, Outcome, Signals, Technique, bench,
};
use shogi::{Analyser, History, Position, Query, STARTPOS, Score};

fn after(sfen: &str, moves: &str) -> History {
    let mut history = History::new(Position::from_sfen(sfen).unwrap());
    for usi in moves.split_whitespace() {
        history.play(history.position().parse_move(usi).unwrap());
    }
    history
}

fn think(history: &History, limits: &Limits) -> Outcome {
    Engine::new(Evaluation::embedded()).think(history.position(), limits)
}

fn score_of(history: &History, usi: &str) -> Score {
    let only = vec![history.position().parse_move(usi).unwrap()];
    think(history, &Limits { only, ..Limits::nodes(3000) }).lines[0].score
}

#[test]
fn it_finds_a_mate_and_shows_it_to_the_end() {
    let mut history = after("3sks3/9/4S4/9/9/8B/9/9/9 b S 1", "");
    let best = think(&history, &Limits::nodes(50_000)).lines.remove(0);
    assert_eq!((best.score, best.line.len()), (Score::mate_in(3), 3));
    best.line.iter().for_each(|&mv| history.play(mv));
    assert_eq!(think(&history, &Limits::nodes(10)).choice, Choice::Resign);
}

#[test]
fn it_does_not_mate_by_dropping_a_pawn() {
    let history = after("7nk/9/7G1/9/9/9/9/9/K8 b P 1", "");
    let lines = think(&history, &Limits { lines: 600, ..Limits::nodes(5000) }).lines;
    assert!(
        lines
            .iter()
            .all(|best| best.first_move().to_usi() != "P*1b" && best.score < Score::mate_in(1))
    );
}

#[test]
fn the_fourth_repetition_draws_and_the_third_does_not() {
    let cycle = "5i5h 5a5b 5h5i 5b5a ";
    let ahead = "4k4/9/9/9/9/9/9/9/4K4 b RBG 1";
    let before = |cycles| after(ahead, &(cycle.repeat(cycles) + "5i5h 5a5b 5h5i"));
    assert_eq!(score_of(&before(2), "5b5a"), Score::DRAW);
    assert!(score_of(&before(1), "5b5a") < Score::from_points(-500));
}

#[test]
fn perpetual_check_loses() {
    let moves = "1a2a 1e2e 2a1a 2e1e ".repeat(2) + "1a2a 1e2e 2a1a";
    let history = after("8k/9/9/9/8R/9/9/9/K8 w - 1", &moves);
    assert!(score_of(&history, "2e1e").win_rate().fraction() < 0.001);
    assert!(think(&history, &Limits::nodes(3000)).lines[0].score > Score::DRAW);
}

#[test]
fn it_declares_a_win_and_sees_one_coming() {
    let entered = "+R+R+B+BK4/GGGGSS3/9/9/9/9/9/9/8k b 2S4N4L18P 1";
    assert_eq!(think(&after(entered, ""), &Limits::nodes(100)).choice, Choice::DeclareWin);
    let waiting = after(&entered.replace(" b ", " w "), "");
    assert_eq!(think(&waiting, &Limits::nodes(3000)).lines[0].score, Score::mated_in(2));
}

#[test]
fn lines_are_legal_distinct_and_in_order_at_any_node_limit() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut engine = Engine::new(Evaluation::embedded());
    let mut history = after(STARTPOS, "");
    while history.moves().len() < 150 && history.position().verdict().is_none() {
        let query = Query { nodes: random.u64(1..3000), lines: 5, only: &[] };
        let lines = engine.analyse(&history, query).unwrap();
        let firsts: std::collections::HashSet<_> =
            lines.iter().map(|line| line.first_move().raw()).collect();
        let mut moves = shogi::movegen::MoveList::new();
        shogi::movegen::generate::<shogi::movegen::Legal>(history.position(), &mut moves);
        let wanted = moves.len().min(5);
        assert_eq!((firsts.len(), lines.len()), (wanted, wanted), "{:?}", history.position());
        assert!(lines.is_sorted_by_key(|line| -line.score));
        for candidate in &lines {
            let mut position = history.position().clone();
            candidate
                .line
                .iter()
                .for_each(|mv| position.play(position.check_move(mv.to_move()).unwrap()));
        }
        history.play(random.choice(&lines).unwrap().first_move());
    }
}

#[test]
fn an_analysis_does_not_depend_on_the_one_before() {
    let (history, other) = (after(STARTPOS, "7g7f 3c3d"), after(STARTPOS, "7g7f 8c8d"));
    let query = Query { nodes: 8000, lines: 3, only: &[] };
    let mut engine = Engine::new(Evaluation::embedded());
    let first = engine.analyse(&history, query).unwrap();
    engine.analyse(&other, Query { nodes: 20_000, ..query }).unwrap();
    assert_eq!(engine.analyse(&history, query).unwrap(), first);
}

#[test]
fn a_node_limit_is_kept() {
    assert!((5000..5020).contains(&think(&after(STARTPOS, ""), &Limits::nodes(5000)).nodes));
}

#[test]
fn a_bias_steers_the_choice_but_not_into_losing_a_rook() {
    let history = after(STARTPOS, "2g2f 3c3d 2f2e 2b3c 2e2d 2c2d");
    let chosen = |usi, bonus| {
        let mv = history.position().parse_move(usi).unwrap();
        let bias = Some(Bias { root: vec![(mv, bonus)], ..Bias::default() });
        think(&history, &Limits { bias, ..Limits::nodes(5000) }).choice == Choice::Play(mv)
    };
    assert!(chosen("9i9h", 500) && !chosen("2h2d", 500));
}

#[test]
fn an_endless_search_on_two_threads_ends_when_it_is_told_to() {
    let mut engine = Engine::new(Evaluation::embedded());
    engine.set_threads(2);
    let (limits, signals) = (Limits { infinite: true, ..Limits::default() }, Signals::default());
    let outcome = engine.search(&Position::start(), &limits, &signals, |outcome| {
        if outcome.depth == 6 {
            signals.stop();
        }
    });
    assert!(outcome.depth >= 6 && matches!(outcome.choice, Choice::Play(_)));
}

fn bench_nodes(depth: u32, without: Option<Technique>) -> u64 {
    let mut engine = Engine::new(Evaluation::embedded());
    engine.set_hash(16).unwrap();
    without.into_iter().for_each(|technique| engine.leave_out(technique));
    bench(&mut engine, depth).0
}

/// A refactor leaves this alone. The last technique to come into play, the verification of a null
/// move, needs a depth of 14 below the root.
#[test]
fn the_node_signature_is_fixed_at_a_depth_where_every_technique_runs() {
    assert_eq!(bench_nodes(16, None), 1_578_441);
}

#[test]
fn every_technique_that_can_be_left_out_changes_the_signature() {
    let whole = bench_nodes(9, None);
    for &technique in Technique::ALL {
        assert_ne!(bench_nodes(9, Some(technique)), whole, "{}", technique.name());
    }
}
