//! Completely determined games (section III of the paper). One side has a single seed and only
//! forced moves, while the other captures two seeds with every move until its own row is empty.

use crate::board::Board;
use crate::rules::ROW;
use crate::{Pit, Position, Side};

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
