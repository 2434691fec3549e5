//! Bonuses that steer a search towards a plan, on top of any evaluation.

use std::hash::{DefaultHasher, Hash, Hasher};

use shogi::Move;

use crate::board::Board;
use crate::value::Value;
use shogi::bitboards::each;

/// The bonuses are in reported points.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bias {
    /// What a piece earns its owner on a square, by `Piece::to_index` and `Square::to_index`.
    pub squares: Box<[[i16; 81]; 32]>,
    /// Added to these moves' values at the root, unless the game is decided.
    pub root: Vec<(Move, i32)>,
}

impl Default for Bias {
    fn default() -> Self {
        Self { squares: Box::new([[0; 81]; 32]), root: Vec::new() }
    }
}

impl Bias {
    /// The same bonuses for an evaluation that reports `scale` points to its unit.
    pub(crate) fn in_units(&self, scale: f32) -> Self {
        let mut scaled = self.clone();
        scaled
            .squares
            .as_flattened_mut()
            .iter_mut()
            .for_each(|bonus| *bonus = (f32::from(*bonus) / scale) as i16);
        scaled.root.iter_mut().for_each(|(_, bonus)| *bonus = (*bonus as f32 / scale) as i32);
        scaled
    }

    /// The mover's bonuses less the opponent's.
    pub(crate) fn balance(&self, board: &Board) -> Value {
        let bonus = |square: usize| Value::from(self.squares[board.piece_on(square)][square]);
        let total = |side: usize| each(board.sides[side]).map(bonus).sum::<Value>();
        total(board.us) - total(board.us ^ 1)
    }

    /// The bonus for playing `mv` at the root.
    pub fn at_root(&self, mv: Move) -> Value {
        let bonuses = self.root.iter().filter(|(known, _)| known.to_move() == mv.to_move());
        bonuses.map(|(_, bonus)| bonus).sum()
    }

    /// Mixed into the table's keys, so that values found under another bias are not reused.
    pub(crate) fn salt(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.squares.hash(&mut hasher);
        hasher.finish()
    }
}
