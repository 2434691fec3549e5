//! One position in depth: what each likely move costs, and what drives the risk.

use fallibility::{Driver, Forecast, Influence, Observer};
use messages::Error;
use policy::Level;
use shogi::Game;

use crate::findings::HOLDS;
use crate::main_line::MainLine;
use crate::weighing::{credit_tesuji, likeliest_and};
use crate::{Alternative, Entry, Holding, Method, Progress, Reviewer};

/// A move tempts nobody unless this share of players would think of it first.
const TEMPTING_SHARE: f64 = 0.03;

#[derive(Clone, Debug)]
pub struct Explanation {
    pub method: Method,
    /// As a review of the game has it.
    pub entry: Entry,
    /// The likeliest human moves, and then the best move and the one played if they are not those.
    pub alternatives: Vec<Alternative>,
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
        let levels = self.engines.map(&Level::ALL, (progress, 1), |analyser, &level| {
            let (observer, mate) =
                (Observer { level, ..self.observer() }, entry.mates.mate.as_ref());
            Ok(self.risk.forecast(&observer.look(analyser, &line.history(index), mate)?))
        })?;

        let asked = [(&entry, self.weighed(&entry, &features))];
        let mut searched = self.alternatives(&line, &asked, progress)?.remove(0);
        let (holding, tempting) = (Holding::among(&searched, &entry), tempting(&entry, &searched));
        entry.weigh(searched.clone(), &features);
        entry.human = likeliest_and(&features, self.top, &entry.named_moves().collect::<Vec<_>>());
        searched.retain(|it| entry.human.iter().any(|prediction| prediction.mv == it.line[0]));

        let drivers = features.variables.map(|variables| self.risk.formula.drivers(&variables));
        Ok(Explanation {
            method: self.method(),
            entry,
            alternatives: searched,
            tempting,
            holding,
            levels: [levels[0], levels[1]],
            causes: self.risk.influences(&features),
            drivers: drivers.unwrap_or_default(),
        })
    }
}

fn tempting(entry: &Entry, searched: &[Alternative]) -> Option<Alternative> {
    let toll = |alternative: &Alternative| alternative.probability * entry.loss(alternative);
    let tempts = |it: &&Alternative| entry.loss(it) >= HOLDS && it.probability >= TEMPTING_SHARE;
    searched.iter().filter(tempts).max_by(|a, b| toll(a).total_cmp(&toll(b))).cloned()
}
