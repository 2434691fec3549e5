//! The regressions that risk files of versions 2 and 3 hold. A user's own such file still gives its
//! risks and its practical win rate; no new one is fitted.

use serde::{Deserialize, Serialize};

use crate::terms::{Seen, Term};
use crate::{BLUNDER_LOSS, Cause, LOSSES, logistic};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Regressions {
    /// One for each of [`LOSSES`].
    losses: [Linear; 3],
    result: Linear,
    doubt: Option<Doubt>,
}

/// A share of each risk that comes from the board alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Doubt {
    share: f64,
    losses: [Linear; 3],
}

/// Log odds: the intercept, plus each coefficient times its term's distance from its mean.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Linear {
    intercept: f64,
    weights: Vec<Weight>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Weight {
    term: Term,
    mean: f64,
    coefficient: f64,
}

impl Linear {
    /// The terms of a `usual` cause stand at their means.
    fn chance(&self, seen: Seen<'_>, loss: f64, usual: Option<Cause>) -> f64 {
        let weights = self.weights.iter().filter(|it| usual.is_none() || it.term.cause() != usual);
        let parts = weights.map(|it| it.coefficient * (it.term.value(seen, loss) - it.mean));
        logistic(self.intercept + parts.sum::<f64>())
    }
}

impl Regressions {
    pub(crate) fn is_sound(&self) -> bool {
        self.doubt.as_ref().is_none_or(|doubt| (0.0..=1.0).contains(&doubt.share))
    }

    pub(crate) fn risks(&self, seen: Seen<'_>, usual: Option<Cause>) -> [f64; 3] {
        std::array::from_fn(|size| {
            let chance = |losses: &[Linear; 3]| losses[size].chance(seen, LOSSES[size], usual);
            let searched = chance(&self.losses);
            (self.doubt.as_ref()).map_or(searched, |doubt| {
                searched + doubt.share * (chance(&doubt.losses) - searched)
            })
        })
    }

    pub(crate) fn practical_win_rate(&self, seen: Seen<'_>) -> f64 {
        self.result.chance(seen, BLUNDER_LOSS, None)
    }
}
