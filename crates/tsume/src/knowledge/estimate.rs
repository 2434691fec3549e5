//! The odds that a position is mate, by a network of one small hidden layer for each side to move.

use messages::Error;
use storage::Format;

use super::inputs::{Inputs, ROWS};
use crate::board::Board;
use crate::board::view::View;
use crate::patterns::Nearest;

pub const FORMAT: Format = Format { kind: "tsume-estimator", version: 1 };
pub const HIDDEN: usize = 32;
/// A weight of 1, as stored.
pub const UNIT: f32 = 256.0;

/// Log-odds in eighths, counted from `EVEN`.
pub type Odds = u8;
pub const EVEN: Odds = 128;
const STEPS_PER_LOGIT: f32 = 8.0;

pub fn logit(odds: Odds) -> f32 {
    (f32::from(odds) - f32::from(EVEN)) / STEPS_PER_LOGIT
}

pub type Row = [i16; HIDDEN];

/// For each side to move: a row for each input, the output weights, then the output bias as the
/// first of a row.
#[derive(Clone)]
pub struct Estimator(Vec<Aligned>);

/// A row is one cache line.
#[derive(Clone)]
#[repr(align(64))]
struct Aligned(Row);

impl Estimator {
    pub const ROWS_PER_SIDE: usize = ROWS + 2;

    /// `None` unless there are `ROWS_PER_SIDE` for each side.
    pub fn new(rows: Vec<Row>) -> Option<Self> {
        (rows.len() == 2 * Self::ROWS_PER_SIDE)
            .then(|| Self(rows.into_iter().map(Aligned).collect()))
    }

    pub fn embedded() -> Self {
        Self::from_bytes(&models::tsume_estimator()).expect("the embedded estimator is sound")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (pairs, _) = FORMAT.open(bytes)?.as_chunks::<2>();
        let rows = pairs.as_chunks::<HIDDEN>().0.iter().map(|row| row.map(i16::from_le_bytes));
        Self::new(rows.collect()).ok_or_else(|| FORMAT.damaged())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.seal(
            &self
                .0
                .iter()
                .flat_map(|row| row.0)
                .flat_map(|weight| weight.to_le_bytes())
                .collect::<Vec<_>>(),
        )
    }

    #[inline]
    pub(super) fn odds(&self, board: &Board, view: &View, nearest: &Nearest) -> Odds {
        let rows = &self.0[board.turn() * Self::ROWS_PER_SIDE..][..Self::ROWS_PER_SIDE];
        let mut hidden: Row = [0; HIDDEN];
        for &row in Inputs::new(board, view, nearest).rows() {
            let row = &rows[row as usize].0;
            hidden = std::array::from_fn(|unit| hidden[unit].wrapping_add(row[unit]));
        }
        let products =
            hidden.into_iter().zip(rows[ROWS].0).map(|(a, b)| i32::from(a.max(0)) * i32::from(b));
        let sum = products.fold(i32::from(rows[ROWS + 1].0[0]) * UNIT as i32, i32::wrapping_add);
        let steps = sum / (UNIT * UNIT / STEPS_PER_LOGIT) as i32;
        (steps + i32::from(EVEN)).clamp(0, Odds::MAX.into()) as Odds
    }
}
