//! What the policy and the searches say of each move, as numbers to weigh.

use messages::Error;
use policy::{Level, MoveProbability, Policy};
use shogi::{Analyser, Candidate, History, Move};

use super::reading::{Reading, deficit};

/// People tell good moves from bad on several scales, in points.
const SCALES: [f64; 3] = [60.0, 250.0, 1000.0];
/// The policy counts for less and the search for more as a game goes on, until about this move.
const LATE_PLY: f64 = 80.0;
const OF_A_SEARCH: usize = 4 + SCALES.len();
pub const FEATURES: usize = 6 + 2 * OF_A_SEARCH;

/// The first is the log of the policy's probability. Any change is a new version of the weights.
pub type Features = [f64; FEATURES];

/// Every legal move, in the policy's order, and its features.
#[derive(Clone)]
pub struct Evidence {
    pub moves: Vec<Move>,
    pub features: Vec<Features>,
}

impl Evidence {
    /// Searches `nodes` nodes at most.
    pub fn gather(
        analyser: &mut dyn Analyser,
        policy: &Policy,
        history: &History,
        level: Level,
        nodes: u64,
    ) -> Result<Self, Error> {
        let predictions = policy.predict(history, level);
        let reading = Reading::of(analyser, history, &predictions, nodes)?;
        let lateness = (f64::from(history.position().game_ply()) / LATE_PLY).min(1.0);
        Ok(Self {
            moves: predictions.iter().map(|prediction| prediction.mv).collect(),
            features: predictions
                .iter()
                .map(|prediction| describe(prediction, &reading, lateness))
                .collect(),
        })
    }
}

fn describe(prediction: &MoveProbability, reading: &Reading, lateness: f64) -> Features {
    let (mv, habit) = (prediction.mv, prediction.probability.max(f64::MIN_POSITIVE).ln());
    let is_best = f64::from(reading.glance.first().is_some_and(|best| best.first_move() == mv));
    let mates = |line: &Candidate| line.score.mate_plies().is_some() && line.score.points() > 0;
    let mates = reading.shortlist.iter().any(|line| line.first_move() == mv && mates(line));
    let deferred = deferred(&reading.glance, mv);
    let own = [habit, habit * lateness, is_best, is_best * lateness, deferred, f64::from(mates)];
    let searches = [&reading.shortlist, &reading.run_off].map(|lines| standing(lines, mv));
    let mut all = own.iter().chain(searches.as_flattened());
    std::array::from_fn(|_| all.next().copied().unwrap_or_default())
}

/// How a move fared in one search.
fn standing(lines: &[Candidate], mv: Move) -> [f64; OF_A_SEARCH] {
    let line = lines.iter().find(|line| line.first_move() == mv);
    let is_best = line.is_some() && lines[0].first_move() == mv;
    let loss = line.map_or(0.0, |line| lines[0].score.win_rate().loss_to(line.score.win_rate()));
    let behind = line.map_or(0.0, |line| deficit(lines, line));
    let [near, middle, far] = SCALES.map(|scale| 1.0 - (-behind / scale).exp());
    [f64::from(line.is_some()), f64::from(is_best), deferred(lines, mv), loss, near, middle, far]
}

/// The share of the lines in which the mover plays `mv` on a later turn. People often play the
/// engine's moves in another order.
fn deferred(lines: &[Candidate], mv: Move) -> f64 {
    let has = |line: &&Candidate| line.line.iter().skip(2).step_by(2).any(|&later| later == mv);
    lines.iter().filter(has).count() as f64 / lines.len().max(1) as f64
}

#[cfg(test)]
mod tests {
    use shogi::{Query, Score};

    use super::*;
    use crate::informed::Weights;

    /// An engine that scores one move high and the rest low, and records each query's nodes and
    /// number of moves.
    struct Partial(&'static str, Vec<(u64, usize)>);

    impl Analyser for Partial {
        fn name(&self) -> String {
            String::new()
        }

        fn analyse(&mut self, at: &History, query: Query<'_>) -> Result<Vec<Candidate>, Error> {
            self.1.push((query.nodes, query.only.len()));
            let loved = at.position().parse_move(self.0)?;
            let score = |mv| Score::from_points(if mv == loved { 0 } else { -600 });
            let moves = if query.only.is_empty() { &[loved] } else { query.only };
            let mut lines: Vec<_> =
                moves.iter().map(|&mv| Candidate { score: score(mv), line: vec![mv] }).collect();
            lines.sort_by_key(|line| -line.score);
            Ok(lines)
        }
    }

    fn predict(analyser: &mut Partial, position: &str) -> Vec<MoveProbability> {
        let (history, policy) = (usi::parse_position(position).unwrap(), Policy::embedded());
        let evidence = Evidence::gather(analyser, &policy, &history, Level::Pro, 800).unwrap();
        Weights::embedded().predict(&evidence, Level::Pro)
    }

    #[test]
    fn the_search_decides_between_likely_moves_but_makes_no_odd_one_likely() {
        let likeliest = |loved| {
            let predictions = predict(&mut Partial(loved, Vec::new()), "startpos");
            assert!(
                (predictions.iter().map(|prediction| prediction.probability).sum::<f64>() - 1.0)
                    .abs()
                    < 1e-9
            );
            predictions[0].mv.to_usi()
        };
        assert_eq!(["7g7f", "2g2f"].map(likeliest), ["7g7f", "2g2f"]);
        assert_ne!(likeliest("1i1h"), "1i1h");
    }

    #[test]
    fn only_a_close_call_gets_the_run_off() {
        let queries = |loved, position| {
            let mut analyser = Partial(loved, Vec::new());
            predict(&mut analyser, position);
            analyser.1
        };
        assert_eq!(queries("3a2b", "startpos moves 7g7f 3c3d 8h2b+"), [(80, 0), (100, 2)]);
        assert_eq!(queries("1i1h", "startpos")[2..], [(620, 2)]);
        assert_eq!(queries("5a5b", "sfen 4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1"), []);
    }
}
