//! How each side played.

use fallibility::{Belief, Estimate, Rank};
use serde::Serialize;

use crate::{Record, Side};

/// Both sides of a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Players {
    /// Black, or the one who receives a handicap.
    pub black: Player,
    /// White.
    pub white: Player,
}

/// One side of a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Player {
    /// The name in the record.
    pub name: Option<String>,
    /// Judged from this side's moves alone, never from a header.
    #[serde(flatten)]
    pub strength: Strength,
    /// From 0 to 1: the mean of e^(−10 × loss) over the moves made with a win rate of 0.15 or more.
    /// `None` if there were no such moves.
    pub accuracy: Option<f64>,
}

/// How strongly some moves were played. A step is one rank: 1 is 1 dan, 0 is 1 kyu, and −2 is 3 kyu.
/// The scale runs from −14 to 10, which is a professional.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Strength {
    /// The median.
    pub strength: f64,
    /// The lower end of the 80% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// The nearest rank, as `--level` writes it: `3k`, `2d` or `pro`.
    pub rank: String,
}

/// What some earlier games have shown of each side's strength. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EarlierGames(pub(crate) [Belief; 2]);

impl Strength {
    pub(crate) fn of(Estimate { strength, low, high }: Estimate) -> Self {
        Self { strength, low, high, rank: Rank::nearest(strength).to_string() }
    }
}

impl Players {
    pub(super) fn of(record: &Record, review: &review::Review) -> Self {
        let [black, white] = [Side::Black, Side::White].map(|side| {
            let own = review.players[side.inner().to_index()];
            let name = record.player(side).map(String::from);
            Player { name, strength: Strength::of(own.estimate()), accuracy: own.accuracy }
        });
        Self { black, white }
    }
}
