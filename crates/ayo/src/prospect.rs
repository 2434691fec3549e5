//! How a game should end, and how much of that a move throws away. The result comes first, and the
//! seeds second. Libraries store these types by their names.

use serde::{Deserialize, Serialize};

use crate::engine::SEED;
use crate::{Outcome, Seeds, Side};

/// An estimated lead of this much should win. Rounded, it is three seeds.
const LIKELY: i32 = 5 * SEED / 2;
/// The least lead that wins with a full set, and the least estimated cost that is worth telling.
const CLEAR: Seeds = Seeds(2 * SEED);
/// With an estimated lead of this much, a few seeds more or less do not matter.
const COMFORTABLE: i32 = 6 * SEED;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Expected {
    Win,
    /// Always proved.
    Draw,
    /// Too near a draw for an estimate to tell.
    Close,
    Loss,
}

/// For one player, with the best play on both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prospect {
    pub expected: Expected,
    /// Whether that result is proved.
    pub proved: bool,
    /// The lead at the very end, with the stores, if every seed is played for.
    pub margin: Seeds,
    /// Whether that lead is proved too.
    pub exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// It gives up seeds while the result is in doubt.
    Slip,
    /// It turns a win into a draw or a close game, or one of those into a loss.
    Mistake,
    /// It turns a win into a loss.
    Blunder,
}

impl Expected {
    fn rank(self) -> i32 {
        match self {
            Self::Win => 1,
            Self::Draw | Self::Close => 0,
            Self::Loss => -1,
        }
    }

    /// The result of a game that ends with this lead.
    pub(crate) fn of_lead(lead: i32) -> Self {
        [Self::Loss, Self::Draw, Self::Win][(lead.signum() + 1) as usize]
    }
}

impl Prospect {
    pub(crate) fn new(margin: Seeds, exact: bool) -> Self {
        let is_clear = exact || margin.0.abs() >= LIKELY;
        let expected = if is_clear { Expected::of_lead(margin.0) } else { Expected::Close };
        Self { expected, proved: exact, margin, exact }
    }

    /// For `side`, in a game that has ended with every seed given out.
    pub(crate) fn of_outcome(outcome: &Outcome, side: Side) -> Self {
        let seeds = |side: Side| i32::from(outcome.seeds[side as usize]);
        Self::new(Seeds((seeds(side) - seeds(side.opponent())) * SEED), true)
    }

    /// The same once a win or a loss is proved. An estimate that disagrees gives way.
    pub(crate) fn proving(self, expected: Expected) -> Self {
        let sign = expected.rank();
        if self.exact && self.expected == expected {
            return self;
        }
        let margin = Seeds(sign * (sign * self.margin.0).max(CLEAR.0));
        Self { expected, proved: true, margin, exact: false }
    }

    /// For the other player.
    #[must_use]
    pub fn flipped(self) -> Self {
        let expected = match self.expected {
            Expected::Win => Expected::Loss,
            Expected::Loss => Expected::Win,
            even => even,
        };
        Self { expected, margin: Seeds(-self.margin.0), ..self }
    }

    pub fn is_proved_win(self) -> bool {
        self.proved && self.expected == Expected::Win
    }

    /// The greater is the better.
    pub(crate) fn merit(self) -> impl Ord {
        (self.expected.rank(), self.margin, self.proved)
    }

    /// The seeds that a move with this prospect gives up, where `best` was to be had.
    pub fn cost(self, best: Self) -> Seeds {
        Seeds((best.margin.0 - self.margin.0).max(0))
    }

    /// How bad such a move is, if it is bad at all.
    pub fn severity(self, best: Self) -> Option<Severity> {
        let (is_sure, is_costly) = (best.proved && self.proved, self.cost(best) >= CLEAR);
        let is_in_doubt = self.margin.0 < COMFORTABLE && best.margin.0 > -COMFORTABLE;
        match best.expected.rank() - self.expected.rank() {
            2 => Some(Severity::Blunder),
            1 if is_sure || is_costly => Some(Severity::Mistake),
            _ if is_sure || self.is_proved_win() => None,
            _ => (is_costly && is_in_doubt).then_some(Severity::Slip),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Severity::*;
    use super::*;

    #[test]
    fn the_result_comes_before_the_seeds() {
        let [exact, about] =
            [true, false].map(|exact| move |tenths| Prospect::new(Seeds(tenths * 10), exact));
        for (best, played, severity) in [
            (exact(120), exact(20), None),
            (about(90), about(5).proving(Expected::Win), None),
            (exact(-20), exact(-120), None),
            (exact(10), exact(0), Some(Mistake)),
            (exact(0), exact(-20), Some(Mistake)),
            (exact(20), exact(-20), Some(Blunder)),
            (about(26), about(24), None),
            (about(35), about(10), Some(Mistake)),
            (about(12), about(-12), Some(Slip)),
            (about(140), about(90), None),
        ] {
            assert_eq!(played.severity(best), severity, "{best:?} {played:?}");
        }
    }
}
