//! The score of a paired match, and the difference in strength that it shows.

use serde::{Deserialize, Serialize};

/// The normal quantile that leaves 2.5% on each side.
const Z_95: f64 = 1.959_964;
/// This many Elo points multiply the odds of winning by ten.
const ELO_SCALE: f64 = 400.0;

/// How a game went for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Loss,
    Draw,
    Win,
}

/// The first player's results. The two games of a pair share an opening, so they are not
/// independent, and every estimate of error is made from whole pairs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// How many pairs gave 0, ½, 1, 1½ and 2 points.
    pub pairs: [u64; 5],
}

/// The first player's lead, with its 95% interval. A clean sweep makes two of the three infinite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Elo {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

impl Outcome {
    /// The same game, for the opponent.
    pub fn flipped(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

impl Tally {
    pub fn add(&mut self, pair: [Outcome; 2]) {
        for outcome in pair {
            match outcome {
                Outcome::Loss => self.losses += 1,
                Outcome::Draw => self.draws += 1,
                Outcome::Win => self.wins += 1,
            }
        }
        self.pairs[pair[0] as usize + pair[1] as usize] += 1;
    }

    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, from 0 to 1; a half before any game.
    pub fn score(&self) -> f64 {
        match self.games() {
            0 => 0.5,
            games => (self.wins as f64 + self.draws as f64 / 2.0) / games as f64,
        }
    }

    /// The interval is Wilson's, which stays sound in short and one-sided matches. Its sample size
    /// is the number of independent wins and losses that would vary as much as these pairs do.
    pub fn elo(&self) -> Elo {
        if self.games() == 0 {
            return Elo { estimate: 0.0, low: f64::NEG_INFINITY, high: f64::INFINITY };
        }
        let (score, (mean, variance)) = (self.score(), self.moments());
        let size = self.pair_count() * mean * (1.0 - mean) / variance;
        let pull = Z_95 * Z_95 / size;
        let centre = (score + pull / 2.0) / (1.0 + pull);
        let reach = (pull * score * (1.0 - score) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        let low = if score == 0.0 { 0.0 } else { centre - reach };
        let high = if score == 1.0 { 1.0 } else { centre + reach };
        Elo { estimate: elo_of(score), low: elo_of(low), high: elo_of(high) }
    }

    pub(crate) fn pair_count(&self) -> f64 {
        self.games() as f64 / 2.0
    }

    /// The mean and variance of a pair's share of its points. Half an imaginary pair at each
    /// extreme keeps a run of equal results from passing for certainty.
    pub(crate) fn moments(&self) -> (f64, f64) {
        let mut counts = self.pairs.map(|count| count as f64);
        counts[0] += 0.5;
        counts[4] += 0.5;
        let average = |of: &dyn Fn(f64) -> f64| {
            let shares = [0.0, 0.25, 0.5, 0.75, 1.0];
            let sum: f64 = shares.iter().zip(counts).map(|(&share, count)| of(share) * count).sum();
            sum / (self.pair_count() + 1.0)
        };
        let mean = average(&|share| share);
        (mean, average(&|share| (share - mean).powi(2)))
    }
}

fn elo_of(score: f64) -> f64 {
    ELO_SCALE * (score / (1.0 - score)).log10()
}

/// The share of the points that a lead of `elo` earns.
pub(crate) fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / ELO_SCALE))
}

#[cfg(test)]
pub(crate) mod tests {
    use super::Outcome::{Draw, Loss, Win};
    use super::*;

    /// A pair between players `elo` apart, from an opening that favours one colour.
    pub fn random_pair(random: &mut fastrand::Rng, elo: f64) -> [Outcome; 2] {
        let bias = 0.3 * random.f64();
        [bias, -bias].map(|bias| if random.f64() < score_of(elo) + bias { Win } else { Loss })
    }

    fn tally(pairs: &[([Outcome; 2], usize)]) -> Tally {
        let mut tally = Tally::default();
        for &(pair, times) in pairs {
            (0..times).for_each(|_| tally.add(pair));
        }
        tally
    }

    #[test]
    fn three_points_in_four_are_191_elo() {
        let tally = tally(&[([Win, Win], 10), ([Win, Draw], 10), ([Loss, Win], 10)]);
        assert_eq!(tally, Tally { wins: 40, draws: 10, losses: 10, pairs: [0, 0, 10, 10, 10] });
        assert!((tally.elo().estimate - 190.85).abs() < 0.01);
    }

    #[test]
    fn pairs_that_split_narrow_the_interval() {
        let split = tally(&[([Win, Loss], 80), ([Win, Win], 10), ([Loss, Loss], 10)]).elo();
        let swept = tally(&[([Win, Win], 50), ([Loss, Loss], 50)]).elo();
        assert!(split.high < swept.high / 2.0, "{split:?} {swept:?}");
    }

    #[test]
    fn a_sweep_has_only_a_lower_bound() {
        let elo = tally(&[([Win, Win], 10)]).elo();
        assert!((100.0..250.0).contains(&elo.low) && elo.high == f64::INFINITY, "{elo:?}");
    }

    #[test]
    fn the_interval_holds_the_truth_19_times_in_20() {
        let mut random = fastrand::Rng::with_seed(1);
        let holds = |_: &u32| {
            let mut tally = Tally::default();
            (0..100).for_each(|_| tally.add(random_pair(&mut random, 100.0)));
            (tally.elo().low..tally.elo().high).contains(&100.0)
        };
        let held = (0..2000).filter(holds).count();
        assert!((1870..1940).contains(&held), "{held}");
    }
}
