//! One position in depth: what each likely move costs, and what drives the risk.

use fallibility::{Driver, Forecast, Influence, PlayerLevel, Rank, Situation};
use messages::Error;
use shogi::Game;

use crate::findings::HOLDS;
use crate::main_line::MainLine;
use crate::weighing::credit_tesuji;
use crate::{Alternative, Entry, Holding, Method, Progress, Reviewer};

/// A move tempts nobody unless this share of players would play it.
const TEMPTING_SHARE: f64 = 0.03;
/// The levels that are set side by side, each playing its like.
pub const COMPARED: [PlayerLevel; 4] = [
    PlayerLevel::Rank(Rank::PRO),
    PlayerLevel::Amateur,
    PlayerLevel::Rank(Rank::dan(1)),
    PlayerLevel::Rank(Rank::kyu(5)),
];

#[derive(Clone, Debug)]
pub struct Explanation {
    pub method: Method,
    /// As a review of the game has it.
    pub entry: Entry,
    /// The likeliest choices and first thoughts, the best move and the one played, likeliest first.
    pub alternatives: Vec<Alternative>,
    /// The losing move that costs people most. Its line goes on with the refutation.
    pub tempting: Option<Alternative>,
    pub holding: Holding,
    /// The forecasts for each of [`COMPARED`].
    pub levels: Vec<Forecast>,
    /// What makes the risk what it is, the strongest first.
    pub causes: Vec<Influence>,
    /// What drives the paper's risk, the strongest first.
    pub drivers: Vec<Driver>,
}

impl Explanation {
    pub fn loss(&self, alternative: &Alternative) -> f64 {
        self.entry.loss(alternative)
    }
}

impl Reviewer {
    /// Explains the position after `index` moves.
    pub fn explain(
        &self,
        game: &Game,
        index: usize,
        formations: &formations::Report,
        progress: &dyn Progress,
    ) -> Result<Explanation, Error> {
        let line = MainLine::new(game, false);
        let (mut entries, mut features) = self.analyse(&line, index..=index, progress)?;
        self.diagnose(&line, &mut entries, progress)?;
        credit_tesuji(&mut entries, formations);
        let (mut entry, features) = (entries.remove(0), features.remove(0));
        let (reading, _) = self.read(&line, index..=index, progress)?.positions.remove(0);
        let levels = self.engines.map(&COMPARED, (progress, 1), |analyser, level| {
            let (strength, mate) =
                (level.strength().unwrap_or_default(), entry.mates.mate.as_ref());
            let history = line.history(index);
            let seen = self.observer(history.position(), strength).look(
                analyser,
                &history,
                reading.clone(),
                mate,
            )?;
            Ok(self.risk.forecast(&seen, Situation { strengths: [strength; 2], ..entry.situation }))
        })?;

        let thoughts = entry.human.iter().map(|thought| thought.mv);
        let shown =
            entry.likeliest_and(self.top, &thoughts.chain(entry.named_moves()).collect::<Vec<_>>());
        let asked = [(&entry, self.weighed(&entry, &features))];
        let mut searched = self.alternatives(&line, &asked, progress)?.remove(0);
        let (holding, tempting) = (Holding::among(&searched, &entry), tempting(&entry, &searched));
        entry.weigh(searched.clone());
        searched.retain(|it| shown.contains(&it.line[0]));
        entry.human = features.human.iter().filter(|it| shown.contains(&it.mv)).copied().collect();

        let drivers = features.variables.map(|variables| self.risk.formula.drivers(&variables));
        Ok(Explanation {
            method: self.method(&entry),
            causes: self.risk.influences(&features, entry.situation),
            entry,
            alternatives: searched,
            tempting,
            holding,
            levels,
            drivers: drivers.unwrap_or_default(),
        })
    }
}

fn tempting(entry: &Entry, searched: &[Alternative]) -> Option<Alternative> {
    let toll = |alternative: &Alternative| alternative.probability * entry.loss(alternative);
    let tempts = |it: &&Alternative| entry.loss(it) >= HOLDS && it.probability >= TEMPTING_SHARE;
    searched.iter().filter(tempts).max_by(|a, b| toll(a).total_cmp(&toll(b))).cloned()
}
