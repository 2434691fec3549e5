//! One position in depth: what each likely move costs, and what drives the risk.

use fallibility::{Driver, Forecast, Influence, Judgement, Observer, PositionFeatures};
use messages::Message;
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
    /// The same for the paper's risk.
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
    pub instinct: f64,
    /// The forecast that a player loses less than 10 points, having thought it over.
    pub chance: f64,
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
    ) -> Result<Explanation, Message> {
        let mates = tsume::examine(history.position(), None);
        let outlooks = self.analysts.map(&Level::ALL, (progress, 1), |analyser, &level| {
            Observer { level, ..self.observer() }.look(analyser, history, mates.mate.as_ref())
        })?;
        let outlook = &outlooks[self.level as usize];
        let proof = mates.mate.as_ref().map(Judgement::of_mate);
        let mut entry = self.entry(history, outlook, mates);

        let mut singled_out =
            vec![played, outlook.judgement.best(), proof.as_ref().and_then(Judgement::best)];
        let rivals = outlook.candidates.iter().map(|candidate| Some(candidate.first_move()));
        let guesses =
            self.guesses(outlook, &singled_out.iter().copied().chain(rivals).collect::<Vec<_>>());
        let mut searched = self.analysts.map(&guesses, (progress, 1), |analyser, &guess| {
            let searched = price(analyser, history, guess, self.nodes)?;
            Ok(match &proof {
                Some(proof) if proof.best() == Some(guess.mv) && proof.score > searched.score => {
                    Alternative { score: proof.score, line: proof.line.clone(), ..searched }
                }
                _ => searched,
            })
        })?;
        // Each move has now had a whole search of its own, so the best of them is the better guide.
        let best = searched.iter().rev().max_by_key(|alternative| alternative.score);
        if let Some(best) = best.filter(|_| outlook.variables.is_some()) {
            entry.judge(Judgement { score: best.score, line: best.line.clone() }, outlook);
        }
        let (holding, tempting) = (holding(&entry, &searched), tempting(&entry, &searched));
        singled_out.push(entry.judgement.best());
        entry.human = self.guesses(outlook, &singled_out);
        searched.retain(|it| entry.human.iter().any(|guess| guess.mv == it.line[0]));

        let drivers = outlook.variables.map(|variables| self.risk.formula.drivers(&variables));
        Ok(Explanation {
            method: self.method(),
            entry,
            alternatives: searched,
            played,
            tempting,
            holding,
            levels: [0, 1].map(|level| self.risk.forecast(&outlooks[level])),
            causes: self.risk.influences(outlook),
            drivers: drivers.unwrap_or_default(),
        })
    }

    /// The likeliest moves and those `singled_out`, likeliest first.
    fn guesses(
        &self,
        outlook: &PositionFeatures,
        singled_out: &[Option<Move>],
    ) -> Vec<MoveProbability> {
        let is_listed = |(rank, guess): &(usize, &MoveProbability)| {
            *rank < self.top || singled_out.contains(&Some(guess.mv))
        };
        outlook.human.iter().enumerate().filter(is_listed).map(|(_, &guess)| guess).collect()
    }
}

fn holding(entry: &Entry, searched: &[Alternative]) -> Holding {
    let holding = || searched.iter().filter(|alternative| entry.loss(alternative) < HOLDS);
    Holding {
        moves: holding().map(|alternative| alternative.line[0]).collect(),
        searched: searched.len(),
        instinct: holding().map(|alternative| alternative.probability).sum(),
        chance: 1.0 - entry.forecast.risks[0],
    }
}

fn tempting(entry: &Entry, searched: &[Alternative]) -> Option<Alternative> {
    let toll = |alternative: &Alternative| alternative.probability * entry.loss(alternative);
    let tempts = |it: &&Alternative| entry.loss(it) >= HOLDS && it.probability >= TEMPTING_SHARE;
    searched.iter().filter(tempts).max_by(|a, b| toll(a).total_cmp(&toll(b))).cloned()
}
