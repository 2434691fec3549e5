//! The lean board against the rules in `shogi`.

use fastrand::Rng;
use shogi::{Color, Position, ShortMove};

use super::geometry::{bit, shifted};
use super::piece::{ATTACKER, DEFENDER};
use super::view::cell_at;
use super::*;
use crate::patterns::Facts;

fn sorted(moves: impl Iterator<Item = ShortMove>) -> Vec<String> {
    let mut moves: Vec<_> = moves.map(ShortMove::to_usi).collect();
    moves.sort();
    moves
}

/// Compares the moves, and what each leads to, with either side as the attacker.
fn compare(position: &Position) {
    for attacker in [Color::Black, Color::White] {
        let Some(board) = Board::new(position, attacker) else { continue };
        let mut after = position.clone();
        let mut wanted = |mv: &shogi::Move| {
            after.play(*mv);
            let checks = after.is_in_check();
            after.undo(*mv);
            checks || board.turn() == DEFENDER
        };
        let legal = position.legal_moves();
        let expected = sorted(legal.iter().filter(|mv| wanted(mv)).map(|mv| mv.to_move()));
        let plays = board.plays();
        assert_eq!(
            sorted(plays.iter().map(|play| play.to_move(attacker))),
            expected,
            "{position:?}"
        );
        assert!(board.turn() == ATTACKER || board.is_mated() == plays.is_empty(), "{position:?}");
        for &play in plays.iter().step_by(5) {
            let mv = position.move32_from_move(play.to_move(attacker));
            after.play(mv);
            let (made, rebuilt) = (board.after(play), Board::new(&after, attacker).unwrap());
            assert_eq!(
                (made.sets, made.squares, made.kings),
                (rebuilt.sets, rebuilt.squares, rebuilt.kings)
            );
            assert_eq!(board.preview(play), (rebuilt.key, rebuilt.hands));
            assert_eq!(made.full_key(), rebuilt.full_key());
            after.undo(mv);
        }
        compare_view(&board);
    }
}

fn compare_view(board: &Board) {
    let (view, facts) = (board.view(), Facts::new(board));
    for (files, ranks) in (-2..=2).flat_map(|files| (-1..=2).map(move |ranks| (files, ranks))) {
        for side in [ATTACKER, DEFENDER] {
            let square = shifted(board.king(), files, ranks);
            let expected = square.is_some_and(|square| facts.covered[side] & bit(square) != 0);
            assert_eq!(view.cover[side].once >> cell_at(files, ranks) & 1 == 1, expected);
        }
    }
}

/// Plays at random, with a liking for checks.
fn wander(mut position: Position, plies: usize, rng: &mut Rng) {
    for _ in 0..plies {
        compare(&position);
        let checks =
            Board::new(&position, position.turn()).map(|board| board.plays()).unwrap_or_default();
        let check =
            rng.choice(checks).filter(|_| rng.bool()).map(|play| play.to_move(position.turn()));
        let any = rng.choice(position.legal_moves().iter().collect::<Vec<_>>()).copied();
        let Some(mv) = check.map(|mv| position.move32_from_move(mv)).or(any) else { return };
        position.play(mv);
    }
}

#[test]
fn moves_agree_with_the_rules_in_random_games() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..40 {
        wander(Position::start(), 300, &mut rng);
    }
}

#[test]
fn moves_agree_with_the_rules_in_random_problems() {
    let mut rng = Rng::with_seed(2);
    for pieces in (2..22).cycle().take(600) {
        let board = crate::random::problem(&mut rng, pieces);
        wander(Position::from_setup(&board.setup()).unwrap(), 6, &mut rng);
    }
}

#[test]
fn neither_side_may_mate_by_dropping_a_pawn() {
    // The second is an interposition that the pinned bishop could not capture.
    for (sfen, drop) in
        [("7nk/9/7G1/9/9/9/9/9/9 b P 1", "P*1b"), ("9/9/9/9/9/2k6/4g4/9/3LKB2r w p 1", "P*5h")]
    {
        let position = Position::from_sfen(sfen).unwrap();
        let plays = Board::new(&position, Color::Black).unwrap().plays();
        assert!(plays.iter().all(|play| play.to_move(Color::Black).to_usi() != drop), "{sfen}");
        compare(&position);
    }
}
