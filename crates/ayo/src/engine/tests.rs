use super::*;
use crate::board::tests::random_board;
use crate::game::tests::game;
use crate::{Position, Side};

static GO_ON: AtomicBool = AtomicBool::new(false);

fn engine(rules: Rules, seeds: u8) -> Engine {
    Engine::new(Arc::new(Tables::in_memory(rules, seeds)))
}

#[test]
fn it_takes_the_winning_capture_on_any_number_of_threads() {
    let game = game("3-3-3-0-0-2-1-2-4-4-0-0-20-6-S", Rules::Abapa);
    for threads in [1, 3] {
        let mut engine = engine(Rules::Abapa, 0);
        engine.set_threads(threads);
        assert_eq!(engine.choose(&game, Limits::default(), &GO_ON), "F".parse().ok());
    }
}

#[test]
fn a_stopped_search_still_has_a_move() {
    let (game, stop) = (Game::new(Rules::Ayo), AtomicBool::new(true));
    assert!(engine(Rules::Ayo, 0).choose(&game, Limits::default(), &stop).is_some());
}

/// The tables alone would let a winner go round in circles.
#[test]
fn it_wins_what_the_tables_say_is_won() {
    let (mut engine, mut random) = (engine(Rules::Awari, 8), fastrand::Rng::with_seed(4));
    let mut played = 0;
    while played < 20 {
        let pits = Position::of(random_board(&mut random, 8)).to_string();
        let mut game = game(&pits.replace("0-0-S", "20-20-S"), Rules::Awari);
        if engine.tables.value(&game.position()).unwrap() > 0 {
            while let Some(pit) = engine.choose(&game, Limits::nodes(20_000), &GO_ON) {
                game.push(pit);
            }
            assert_eq!(game.outcome().unwrap().winner, Some(Side::South), "{pits}");
            played += 1;
        }
    }
}

/// A refactor leaves this alone. A change to the search or the network updates it.
#[test]
fn the_node_signature_is_fixed() {
    let (mut engine, mut game) = (engine(Rules::Abapa, 6), Game::new(Rules::Abapa));
    let (limits, mut nodes) = (Limits { depth: Some(8), ..Limits::default() }, 0);
    while game.outcome().is_none() {
        let thought = engine.think(Question::to_win(&game, limits, &GO_ON), |_| ());
        nodes += thought.nodes;
        game.push(thought.line[0]);
    }
    assert_eq!(nodes, 52_581);
}

#[test]
fn the_network_knows_the_tables_far_better_than_counting_rows_does() {
    let (tables, mut random) = (Tables::in_memory(Rules::Abapa, 9), fastrand::Rng::with_seed(8));
    let (mut learned, mut counted) = (0, 0);
    for board in std::iter::repeat_with(|| random_board(&mut random, 9)).take(2000) {
        let truth = tables.probe(board).unwrap() * SEED;
        learned += (network::BUILT_IN.evaluate(board, 9) - truth).abs();
        counted += (board.row_lead() * SEED - truth).abs();
    }
    assert!(2 * learned < counted, "{learned} {counted}");
}
