//! Fits the weights with which search corrects the policy.
//!
//! They are fitted to held-out games. In its own training games the policy knows the answers, and
//! weights fitted there would trust it too far.

use fallibility::informed::{Evidence, FEATURES, Features, chances};
use messages::{Error, error};
use nalgebra::{DMatrix, DVector};
use policy::{Level, Policy};
use review::{EnginePool, Progress};

use super::{Agreement, Record, Selection};

/// With fewer positions than this, the weights would be mostly noise.
const FEWEST: usize = 200;
/// Each part of the games is measured with weights fitted to the others.
const FOLDS: usize = 4;
/// The ridge penalty, which amounts to a standard normal prior about [`POLICY_ALONE`].
const RIDGE: f64 = 1.0;
const NEWTON_STEPS: usize = 12;
/// Far from the answer, a whole step can overshoot.
const LONGEST_STEP: f64 = 1.0;

const POLICY_ALONE: Features = {
    let mut weights = [0.0; FEATURES];
    weights[0] = 1.0;
    weights
};

pub struct Fitter {
    pub engines: EnginePool,
    pub policy: Policy,
    pub nodes: u64,
    /// About how many positions of a level to search, evenly spaced.
    pub positions: usize,
}

pub struct Fit {
    pub weights: Features,
    pub alone: Agreement,
    /// Cross-validated by game.
    pub informed: Agreement,
}

#[derive(Clone)]
struct Case {
    evidence: Evidence,
    played: usize,
    fold: usize,
}

impl Fitter {
    pub fn fit(
        &self,
        (records, selection): (&[Record], Selection),
        level: Level,
        progress: &dyn Progress,
    ) -> Result<Fit, Error> {
        let mut games = selection.split(records).0;
        games.retain(|game| game.level == level);
        let found: usize = games.iter().map(|game| game.moves.len()).sum();
        if found.min(self.positions) < FEWEST {
            let found = found.min(self.positions);
            let level = level.name();
            return Err(error!(
                NotEnoughData,
                "informed.too_few",
                level = level,
                found = found,
                least = FEWEST
            ));
        }
        let cases = self.search(&games, (found / self.positions).max(1), progress)?;
        let weights = solve(&cases.iter().collect::<Vec<_>>());
        let folds: [Features; FOLDS] = std::array::from_fn(|fold| {
            solve(&cases.iter().filter(|case| case.fold != fold).collect::<Vec<_>>())
        });
        let alone = measure(&cases, &[POLICY_ALONE; FOLDS]);
        Ok(Fit { weights, alone, informed: measure(&cases, &folds) })
    }

    fn search(
        &self,
        games: &[&Record],
        stride: usize,
        progress: &dyn Progress,
    ) -> Result<Vec<Case>, Error> {
        let plies = |game: usize| (0..games[game].moves.len()).map(move |ply| (game, ply));
        let places: Vec<_> = (0..games.len()).flat_map(plies).step_by(stride).collect();
        self.engines.map(&places, (progress, 1), |analyser, &(game, ply)| {
            let (record, history) = (games[game], games[game].history(ply));
            let evidence =
                Evidence::gather(analyser, &self.policy, &history, record.level, self.nodes)?;
            let played = evidence.moves.iter().position(|&mv| mv == record.moves[ply]);
            Ok(Case { evidence, played: played.expect("a record is legal"), fold: game % FOLDS })
        })
    }
}

/// The likeliest weights, by Newton's method. The loss is convex.
fn solve(cases: &[&Case]) -> Features {
    let mut weights = POLICY_ALONE;
    for _ in 0..NEWTON_STEPS {
        let mut slope: Features = std::array::from_fn(|i| RIDGE * (POLICY_ALONE[i] - weights[i]));
        let mut curvature = [[0.0; FEATURES]; FEATURES];
        (0..FEATURES).for_each(|i| curvature[i][i] = RIDGE);
        for Case { evidence, played, .. } in cases {
            let mut mean = [0.0; FEATURES];
            for (features, chance) in evidence.features.iter().zip(chances(&weights, evidence)) {
                add(&mut mean, features, chance);
                add_square(&mut curvature, features, chance);
            }
            add_square(&mut curvature, &mean, -1.0);
            add(&mut slope, &evidence.features[*played], 1.0);
            add(&mut slope, &mean, -1.0);
        }
        // The ridge makes the curvature positive definite.
        let Some(factor) =
            DMatrix::from_row_slice(FEATURES, FEATURES, curvature.as_flattened()).cholesky()
        else {
            break;
        };
        let step = factor.solve(&DVector::from_column_slice(&slope));
        add(
            &mut weights,
            &std::array::from_fn(|i| step[i]),
            LONGEST_STEP / step.amax().max(LONGEST_STEP),
        );
    }
    weights
}

fn add(sum: &mut Features, term: &Features, factor: f64) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += factor * term);
}

/// Most moves were not searched, so most of their features are zero.
fn add_square(sum: &mut [Features; FEATURES], term: &Features, factor: f64) {
    let rows = sum.iter_mut().zip(term).filter(|(_, value)| **value != 0.0);
    rows.for_each(|(row, value)| add(row, term, factor * value));
}

fn measure(cases: &[Case], weights: &[Features; FOLDS]) -> Agreement {
    Agreement::of(
        cases.iter().map(|case| (chances(&weights[case.fold], &case.evidence), case.played)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_recovers_the_weights_that_made_the_data() {
        let (mut random, mut truth) = (fastrand::Rng::with_seed(4), [0.0; FEATURES]);
        truth[..3].copy_from_slice(&[0.5, 2.0, -1.0]);
        let mut case = |_| {
            let mut features =
                |_| std::array::from_fn(|i| if i < 4 { 3.0 * random.f64() } else { 0.0 });
            let evidence =
                Evidence { moves: Vec::new(), features: (0..4).map(&mut features).collect() };
            let mut draw = random.f64();
            let played = chances(&truth, &evidence).iter().position(|chance| {
                draw -= chance;
                draw < 0.0
            });
            Case { evidence, played: played.unwrap_or(0), fold: 0 }
        };
        let cases: Vec<_> = (0..4000).map(&mut case).collect();
        let found = solve(&cases.iter().collect::<Vec<_>>());
        assert!(found.iter().zip(truth).all(|(a, b)| (a - b).abs() < 0.12), "{found:?}");
    }
}
