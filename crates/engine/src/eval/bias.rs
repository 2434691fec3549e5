//! Bonuses that steer a search towards a plan, on top of any evaluation.

use std::hash::{DefaultHasher, Hash, Hasher};

use shogi::{Move, Position};

use crate::value::Value;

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
    /// The mover's bonuses less the opponent's.
    pub(crate) fn balance(&self, position: &Position) -> Value {
        let bonus = |square: shogi::Square| {
            Value::from(self.squares[position.piece_on(square).to_index()][square.to_index()])
        };
        let total = |side| position.pieces_by_color(side).iter().map(bonus).sum::<Value>();
        total(position.turn()) - total(position.turn().flip())
    }

    pub(crate) fn at_root(&self, mv: Move) -> Value {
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
