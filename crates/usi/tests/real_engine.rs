//! A real engine as an analyser. `USI_ENGINE` is its path, and `USI_OPTIONS` may hold `NAME=VALUE`s.

use std::env;
use std::path::Path;

use kansosen_usi::{OutsideEngine, parse_position};
use shogi::{Analyser, Candidate, Query};

#[test]
#[ignore = "needs an engine; .ci/checks/usi.sh runs it with Fairy-Stockfish"]
fn it_answers_each_kind_of_query_and_forgets_the_last() {
    let options = env::var("USI_OPTIONS").unwrap_or_default();
    let options = options.split_whitespace().filter_map(|option| option.split_once('='));
    let options: Vec<_> = options.map(|(name, value)| (name.into(), value.into())).collect();
    let path = env::var("USI_ENGINE").unwrap();
    let mut engine = OutsideEngine::start(Path::new(&path), &options).unwrap();
    let mut ask = |position: &str, lines, only: &[&str]| {
        let history = parse_position(position).unwrap();
        let only: Vec<_> =
            only.iter().map(|mv| history.position().parse_move(mv).unwrap()).collect();
        engine.analyse(&history, Query { nodes: 5000, lines, only: &only }).unwrap()
    };
    let moves = |found: &[Candidate]| -> Vec<_> {
        found.iter().map(|candidate| candidate.first_move().to_usi()).collect()
    };

    let loose_bishop = "startpos moves 7g7f 3c3d 1g1f 2b3c 1f1e 3c5e";
    let first = ask(loose_bishop, 4, &[]);
    assert!(first.len() == 4 && moves(&first)[0] == "8h5e" && first[0].score.points() > 500);

    // Most engines never generate a bishop's move that could promote and does not.
    let unpromoted = ask("startpos moves 7g7f 3c3d", 2, &["8h3c", "2g2f"]);
    assert_eq!(moves(&unpromoted), ["2g2f", "8h3c"]);

    let mate = ask("sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1", 1, &[]);
    assert!(moves(&mate) == ["G*5b"] && mate[0].score.mate_plies() == Some(1), "{mate:?}");
    let mated = ask("sfen 8k/9/7G1/9/9/9/9/9/K8 w G 1", 3, &[]);
    assert!(moves(&mated) == ["1a2a"] && mated[0].score.points() < -1000, "{mated:?}");
    let pawn_drop_mate = ask("sfen 7nk/9/7G1/9/9/9/9/9/4K4 b P 1", 1, &[]);
    assert_ne!(moves(&pawn_drop_mate), ["P*1b"]);

    assert_eq!(ask(loose_bishop, 4, &[]), first);
}
