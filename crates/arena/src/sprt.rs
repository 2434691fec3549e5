//! Wald's sequential probability ratio test, which stops a match once it has shown enough.

use serde::Serialize;

use crate::Tally;
use crate::tally::score_of;

/// The chance of each wrong decision.
const ERROR_RATE: f64 = 0.05;

/// Asks whether the first player's lead is `elo0` or the greater `elo1`, in logistic Elo.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    /// The lead is `elo0` or less.
    H0,
    /// The lead is `elo1` or more.
    H1,
}

impl Sprt {
    /// The test ends when the log-likelihood ratio is this far from zero, either way.
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The log-likelihood ratio, taking the mean score of the pairs to be normal.
    pub fn llr(&self, tally: &Tally) -> f64 {
        let (mean, variance) = tally.moments();
        let (score0, score1) = (score_of(self.elo0), score_of(self.elo1));
        tally.pair_count() * (score1 - score0) * (2.0 * mean - score0 - score1) / (2.0 * variance)
    }

    pub fn accepted(&self, tally: &Tally) -> Option<Hypothesis> {
        let llr = self.llr(tally);
        (llr.abs() >= Self::bound()).then_some(if llr > 0.0 {
            Hypothesis::H1
        } else {
            Hypothesis::H0
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tally::tests::random_pair;

    #[test]
    fn each_wrong_decision_comes_about_once_in_20() {
        let sprt = Sprt { elo0: 0.0, elo1: 30.0 };
        let mut random = fastrand::Rng::with_seed(2);
        for (elo, truth) in [(sprt.elo0, Hypothesis::H0), (sprt.elo1, Hypothesis::H1)] {
            let errs = |_: &u32| {
                let mut tally = Tally::default();
                while sprt.accepted(&tally).is_none() {
                    tally.add(random_pair(&mut random, elo));
                }
                sprt.accepted(&tally) != Some(truth)
            };
            let errors = (0..1000).filter(errs).count();
            assert!((25..65).contains(&errors), "{errors}");
        }
    }
}
