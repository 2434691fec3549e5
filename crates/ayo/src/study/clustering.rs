//! Probabilistic distance clustering, adjusted for cluster size: the paper's equations 2 to 7.

use nalgebra::{DMatrix, DVector};

use crate::cbpd::clusters::{Cluster, Pair};
use crate::cbpd::features::{Case, FEATURES};

const ROUNDS: usize = 10;
/// Added to each variance. Features that sum to a constant would make a covariance singular.
const RIDGE: f64 = 0.01;

#[derive(Clone, Copy)]
pub struct Labelled {
    pub case: Case,
    pub good: bool,
}

/// The good and the bad cases as they are labelled, before any clustering.
pub fn classes(cases: &[Labelled]) -> Pair {
    [true, false].map(|good| {
        weighted(cases, &cases.iter().map(|one| f64::from(one.good == good)).collect::<Vec<_>>())
    })
}

/// Starts from the classes. Nothing in the equations keeps one cluster good and the other bad, so
/// each membership is mixed with the case's label, which has the weight `anchor`.
pub fn cluster(cases: &[Labelled], anchor: f64) -> Pair {
    let mut pair = classes(cases);
    let good = cases.iter().filter(|one| one.good).count();
    let mut sizes = [good as f64, (cases.len() - good) as f64];
    for _ in 0..ROUNDS {
        let (mut weights, mut spreads) = ([Vec::new(), Vec::new()], [0.0; 2]);
        for one in cases {
            let distances = pair.each_ref().map(|cluster| cluster.distance(&one.case));
            let pulls = [0, 1].map(|k| sizes[k] / distances[k]);
            for k in 0..2 {
                let label = f64::from(one.good == (k == 0));
                let membership = anchor * label + (1.0 - anchor) * pulls[k] / (pulls[0] + pulls[1]);
                spreads[k] += distances[k] * membership * membership;
                weights[k].push(membership * membership / distances[k]);
            }
        }
        let roots = spreads.map(f64::sqrt);
        sizes = roots.map(|root| cases.len() as f64 * root / (roots[0] + roots[1]));
        pair = weights.map(|weights| weighted(cases, &weights));
    }
    pair
}

/// The weighted mean and covariance. The covariance is scaled to determinant 1: otherwise the wider
/// cluster is nearer to everything, grows, and empties the other.
fn weighted(cases: &[Labelled], weights: &[f64]) -> Cluster {
    let total: f64 = weights.iter().sum();
    let shares = || cases.iter().zip(weights).map(|(one, weight)| (&one.case, weight / total));
    let mut centre = [0.0; FEATURES];
    for (case, share) in shares() {
        centre.iter_mut().zip(case).for_each(|(sum, x)| *sum += share * x);
    }
    let mut covariance = DMatrix::identity(FEATURES, FEATURES) * RIDGE;
    for (case, share) in shares() {
        let offsets = DVector::from_fn(FEATURES, |at, _| case[at] - centre[at]);
        covariance.ger(share, &offsets, &offsets, 1.0);
    }
    let factor = covariance.cholesky().expect("the ridge makes it positive definite").unpack();
    let scale =
        ((0..FEATURES).map(|at| factor[(at, at)].ln()).sum::<f64>() / FEATURES as f64).exp();
    Cluster {
        centre,
        factor: std::array::from_fn(|row| std::array::from_fn(|at| factor[(row, at)] / scale)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cbpd::clusters::aggregate_distance;

    #[test]
    fn clustering_finds_two_clouds_through_wrong_labels() {
        let mut random = fastrand::Rng::with_seed(7);
        let cloud = |index: usize| if index.is_multiple_of(3) { 1.0 } else { -1.0 };
        let case = |index| Labelled {
            case: [(); FEATURES].map(|()| cloud(index) + 4.0 * (random.f64() - 0.5)),
            good: (cloud(index) > 0.0) != (random.f64() < 0.1),
        };
        let cases: Vec<_> = (0..1500).map(case).collect();
        let (before, after) = (classes(&cases), cluster(&cases, 0.5));
        let offset =
            |pair: &Pair| (pair[0].centre.iter().sum::<f64>() / FEATURES as f64 - 1.0).abs();
        assert!(offset(&before) < 0.5 && offset(&after) < 0.7);
        let agrees = |(index, one): &(usize, &Labelled)| {
            (aggregate_distance(&after, &one.case) > 0.5) == (cloud(*index) > 0.0)
        };
        assert!(cases.iter().enumerate().filter(agrees).count() > 1425);
    }
}
