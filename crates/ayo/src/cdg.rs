//! Completely determined games (section III of the paper). One side has a single seed and only
//! forced moves, while the other captures two seeds with every move until its own row is empty.

use serde::{Deserialize, Serialize};

use crate::board::{Board, total};
use crate::rules::ROW;
use crate::{Game, Pit, Position, Rules, Side};

/// A determined game that wins fewer seeds than this is only a capture.
pub(crate) const NOTABLE_SEEDS: u8 = 4;
/// One is looked for this many plies ahead, against a row of up to this many seeds.
const REACH_PLIES: usize = 8;
const REACH_SEEDS: i32 = 4;

/// The loser's row before and after its forced move.
const IN_FIRST_PIT: u64 = 1;
const IN_SECOND_PIT: u64 = 1 << 8;

/// A completely determined game, from either side's turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Determined {
    /// Who takes every seed but one.
    pub winner: Side,
    /// Both sides' moves, to the end.
    pub line: Vec<Pit>,
}

/// A completely determined game, and the way to it. Libraries store it by its names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reach {
    pub winner: Side,
    /// How many of the moves lead up to it. The loser holds out as long as they can.
    pub approach: usize,
    /// Both sides' moves, to the end.
    pub line: Vec<Pit>,
}

/// Figure 2.1: the winner's row, from the left, in the largest such game with `pits` pits a side.
pub fn largest(pits: u16) -> Vec<u32> {
    let (mut seeds, mut step) = (i64::from(pits) + 1, 2);
    let mut row = Vec::new();
    for j in (1..=i64::from(pits)).rev() {
        row.push(seeds as u32);
        let laps = (j - (seeds - step)).div_euclid(j);
        seeds += j * laps - step;
        step += 2 * laps;
    }
    row
}

/// Makes the winner's move, the rightmost whose last seed falls in the loser's second pit, and
/// gives its place. A determined row is left a determined row with two seeds fewer.
pub fn reduce(row: &mut [u32]) -> Option<usize> {
    let place = (0..row.len()).rfind(|&place| row[place] as usize == row.len() - place + 1)?;
    row[place] = 0;
    row[place + 1..].iter_mut().for_each(|pit| *pit += 1);
    Some(place)
}

/// The determined game that `position` is part of, if any. It is the same under all the rules.
pub fn recognise(position: &Position) -> Option<Determined> {
    let (board, winner, mut line) = match position.board {
        Board { other: IN_SECOND_PIT, .. } => (position.board, position.side(), vec![]),
        Board { own: IN_FIRST_PIT, .. } => {
            let loser = position.side();
            (position.board.flipped(), loser.opponent(), vec![Pit::new(loser, 0)])
        }
        _ => return None,
    };
    let row = &mut board.pits().map(u32::from)[..ROW];
    loop {
        line.push(Pit::new(winner, reduce(row)?));
        if *row == [0; ROW] {
            return Some(Determined { winner, line });
        }
        line.push(Pit::new(winner.opponent(), 0));
    }
}

/// The determined game that is on the board, or that a player can soon force. A winner who is to move
/// must begin with a move that `is_sound`.
pub(crate) fn within_reach(game: &Game, is_sound: impl Fn(Pit) -> bool) -> Option<Reach> {
    let (position, rules) = (game.position(), game.rules());
    let mover = position.side();
    let on_board =
        recognise(&position).map(|Determined { winner, line }| Reach { winner, approach: 0, line });
    let losers = [(mover, position.board.other), (mover.opponent(), position.board.own)];
    let forced = |(winner, _): (Side, u64)| {
        let first = |pit| winner != mover || is_sound(pit);
        (1..=REACH_PLIES).find_map(|plies| force(&position, rules, winner, plies, &first))
    };
    let soon = || losers.into_iter().filter(|loser| total(loser.1) <= REACH_SEEDS).find_map(forced);
    on_board.or_else(soon).filter(|_| game.outcome().is_none())
}

/// How `winner` reaches a determined game within `plies`, whatever the loser does.
fn force(
    position: &Position,
    rules: Rules,
    winner: Side,
    plies: usize,
    is_allowed: &dyn Fn(Pit) -> bool,
) -> Option<Reach> {
    if position.has_majority() || position.seeds() <= NOTABLE_SEEDS {
        return None;
    } else if let Some(found) = recognise(position).filter(|found| found.winner == winner) {
        return Some(Reach { winner, approach: 0, line: found.line });
    }
    let plies = plies.checked_sub(1)?;
    let ways = position.moves(rules).filter(|&pit| is_allowed(pit)).map(|pit| {
        let rest = force(&position.after(pit, rules), rules, winner, plies, &|_| true)?;
        Some(Reach { winner, approach: rest.approach + 1, line: [vec![pit], rest.line].concat() })
    });
    match position.side() == winner {
        true => ways.flatten().min_by_key(|way| way.approach),
        false => ways.collect::<Option<Vec<_>>>()?.into_iter().max_by_key(|way| way.approach),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::tests::game;
    use crate::{Rules, letters};

    #[test]
    fn the_largest_row_of_any_length_reduces_to_nothing() {
        assert_eq!(largest(6), [7, 5, 3, 1, 2, 2]);
        for pits in 1..40 {
            let mut row = largest(pits);
            // With no empty pit, no move can have led here: nothing larger reduces to it.
            assert!(row.len() == usize::from(pits) && !row.contains(&0));
            while reduce(&mut row).is_some() {}
            assert!(row.iter().all(|&pit| pit == 0), "{pits}");
        }
    }

    #[test]
    fn it_is_recognised_at_every_turn_for_either_side() {
        for (start, winner, line) in [
            ("7-5-3-1-2-2-0-1-0-0-0-0-S", Side::South, "FaAaEaFaBaCaFaDaEaF"),
            ("0-1-0-0-0-0-7-5-3-1-2-2-N", Side::North, "fAaAeAfAbAcAfAdAeAf"),
        ] {
            let mut game = game(start, Rules::Ayo);
            for ply in 0..line.len() {
                let found = recognise(&game.position()).unwrap();
                assert_eq!((found.winner, letters(&found.line).as_str()), (winner, &line[ply..]));
                game.play(found.line[0]).unwrap();
            }
            assert_eq!(game.outcome().unwrap().seeds[winner as usize], 20);
        }
        assert_eq!(recognise(&"7-5-3-1-2-1-0-1-0-0-0-0".parse().unwrap()), None);
    }
}
