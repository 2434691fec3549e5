//! One position in depth: what each likely move costs, and what drives the risk.

use fallibility::{Driver, Forecast, Influence, Judgement, Observer, PositionFeatures};
use messages::Error;
use policy::{Level, MoveProbability};
use shogi::{History, Move};

use crate::findings::HOLDS;
use crate::weighing::price;
use crate::{Alternative, Entry, Method, Progress, Reviewer};

/// A move tempts nobody unless this share of players would think of it first.
const TEMPTING_SHARE: f64 = 0.03;

#[derive(Clone, Debug)]
pub struct Explanation {
    pub method: Method,
    pub entry: Entry,
    /// The likeliest human moves, and then the best move and the one played if they are not those.
    pub alternatives: Vec<Alternative>,
    pub played: Option<Move>,
    /// The losing move that costs people most. Its line goes on with the refutation.
    pub tempting: Option<Alternative>,
    pub holding: Holding,
    /// The forecasts for each of [`Level::ALL`].
    pub levels: [Forecast; 2],
    /// What makes the risk what it is, the strongest first.
    pub causes: Vec<Influence>,
    /// What drives the paper's risk, the strongest first.
    pub drivers: Vec<Driver>,
}

/// The moves that lose less than 10 points.
#[derive(Clone, Debug)]
pub struct Holding {
    /// Likeliest first.
    pub moves: Vec<Move>,
    /// How many were searched: the alternatives, and the engine's other candidates.
    pub searched: usize,
    /// The share of players who would think of one of them first.
    pub probability: f64,
}

impl Explanation {
    pub fn loss(&self, alternative: &Alternative) -> f64 {
        self.entry.loss(alternative)
    }
}

impl Reviewer {
    /// `played` is the move that the game went on with, if it did.
    pub fn explain(
        &self,
        history: &History,
        played: Option<Move>,
        progress: &dyn Progress,
    ) -> Result<Explanation, Error> {
        let mates = tsume::examine(history.position(), None);
        let all_features = self.engines.map(&Level::ALL, (progress, 1), |analyser, &level| {
            Observer { level, ..self.observer() }.look(analyser, history, mates.mate.as_ref())
        })?;
        let features = &all_features[self.level as usize];
        let proof = mates.mate.as_ref().map(Judgement::of_mate);
        let mut entry = self.entry(history, features, mates);

        let mut singled_out =
            vec![played, features.judgement.best(), proof.as_ref().and_then(Judgement::best)];
        let rivals = features.candidates.iter().map(|candidate| Some(candidate.first_move()));
        let predictions = self
            .predictions(features, &singled_out.iter().copied().chain(rivals).collect::<Vec<_>>());
        let mut searched =
            self.engines.map(&predictions, (progress, 1), |analyser, &prediction| {
                let searched = price(analyser, history, prediction, self.nodes)?;
                Ok(match &proof {
                    Some(proof)
                        if proof.best() == Some(prediction.mv) && proof.score > searched.score =>
                    {
                        Alternative { score: proof.score, line: proof.line.clone(), ..searched }
                    }
                    _ => searched,
                })
            })?;
        // Each move has now had a whole search of its own, so the best of them is the better guide.
        let best = searched.iter().rev().max_by_key(|alternative| alternative.score);
        if let Some(best) = best.filter(|_| features.variables.is_some()) {
            entry.judge(Judgement { score: best.score, line: best.line.clone() }, features);
        }
        let (holding, tempting) = (holding(&entry, &searched), tempting(&entry, &searched));
        singled_out.push(entry.judgement.best());
        entry.human = self.predictions(features, &singled_out);
        searched.retain(|it| entry.human.iter().any(|prediction| prediction.mv == it.line[0]));

        let drivers = features.variables.map(|variables| self.risk.formula.drivers(&variables));
        Ok(Explanation {
            method: self.method(),
            entry,
            alternatives: searched,
            played,
            tempting,
            holding,
            levels: [0, 1].map(|level| self.risk.forecast(&all_features[level])),
            causes: self.risk.influences(features),
            drivers: drivers.unwrap_or_default(),
        })
    }

    /// The likeliest moves and those `singled_out`, likeliest first.
    fn predictions(
        &self,
        features: &PositionFeatures,
        singled_out: &[Option<Move>],
    ) -> Vec<MoveProbability> {
        let is_listed = |(rank, prediction): &(usize, &MoveProbability)| {
            *rank < self.top || singled_out.contains(&Some(prediction.mv))
        };
        features
            .human
            .iter()
            .enumerate()
            .filter(is_listed)
            .map(|(_, &prediction)| prediction)
            .collect()
    }
}

fn holding(entry: &Entry, searched: &[Alternative]) -> Holding {
    let holding = || searched.iter().filter(|alternative| entry.loss(alternative) < HOLDS);
    Holding {
        moves: holding().map(|alternative| alternative.line[0]).collect(),
        searched: searched.len(),
        probability: holding().map(|alternative| alternative.probability).sum(),
    }
}

fn tempting(entry: &Entry, searched: &[Alternative]) -> Option<Alternative> {
    let toll = |alternative: &Alternative| alternative.probability * entry.loss(alternative);
    let tempts = |it: &&Alternative| entry.loss(it) >= HOLDS && it.probability >= TEMPTING_SHARE;
    searched.iter().filter(tempts).max_by(|a, b| toll(a).total_cmp(&toll(b))).cloned()
}
