//! Proving a value beyond the tables, where the lines are short or forced enough to allow it.

use crate::board::Board;
use crate::{Position, Rules, Tables};

const DEPTHS: [u32; 4] = [4, 8, 14, 24];
const NODES: u32 = 20_000;

struct Prover<'a> {
    rules: Rules,
    tables: &'a Tables,
    nodes_left: u32,
}

/// Whether the mover's net seeds from `board` are shown to be `value`, no more and no less.
pub fn proves(board: Board, value: i32, rules: Rules, tables: &Tables) -> bool {
    shows(board, value, true, rules, tables) && shows(board, value + 1, false, rules, tables)
}

/// Whether the mover is shown to win, by whatever margin.
pub fn wins(position: &Position, rules: Rules, tables: &Tables) -> bool {
    shows(position.board, 1 - position.lead(), true, rules, tables)
}

/// Whether the mover is shown to lose.
pub fn loses(position: &Position, rules: Rules, tables: &Tables) -> bool {
    shows(position.board, -position.lead(), false, rules, tables)
}

/// Whether it is shown that the mover can gain `need`, or that they cannot, as is `hoped`.
fn shows(board: Board, need: i32, hoped: bool, rules: Rules, tables: &Tables) -> bool {
    let mut prover = Prover { rules, tables, nodes_left: NODES };
    DEPTHS.into_iter().any(|depth| prover.gains(board, need, depth, !hoped) == hoped)
}

impl Prover<'_> {
    /// Whether the mover can gain `need`. What lies beyond the horizon counts as `unknown`, which
    /// the caller sets against what it hopes to show.
    fn gains(&mut self, board: Board, need: i32, depth: u32, unknown: bool) -> bool {
        let mut moves = board.moves(self.rules);
        if need <= -board.seeds() || need > board.seeds() {
            return need <= 0;
        }
        if let Some(value) = self.tables.probe(board).or(moves.is_empty().then(|| board.row_lead()))
        {
            return value >= need;
        }
        if depth == 0 || self.nodes_left == 0 {
            return unknown;
        }
        self.nodes_left -= 1;
        moves.any(|place| {
            let (next, taken) = board.play(place, self.rules);
            !self.gains(next, taken - need + 1, depth - 1, !unknown)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::random_board;

    #[test]
    fn only_the_true_value_is_ever_proved() {
        let [small, large] = [5, 8].map(|seeds| Tables::in_memory(Rules::Abapa, seeds));
        let (mut random, mut proved) = (fastrand::Rng::with_seed(5), 0);
        for _ in 0..60 {
            let board = random_board(&mut random, 8);
            let truth = large.probe(board).unwrap();
            let proves = |value| proves(board, value, Rules::Abapa, &small);
            assert!(!proves(truth - 1) && !proves(truth + 1));
            proved += usize::from(proves(truth));
        }
        assert!(proved >= 10, "{proved}");
    }
}
