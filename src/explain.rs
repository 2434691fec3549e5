//! One position in depth: what each likely move costs, and what drives the risk.

use std::sync::Arc;

use messages::{Error, Lang};
use review::{Explanation, render};
use serde::Serialize;

use crate::review::{EarlierGames, Method, usi};
use crate::{HumanMove, Levels, Monitor, PositionReport, Record, Reviewer};

/// Asks [`Reviewer::explain`] about one position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExplainRequest<'a> {
    /// The game, or a position alone.
    pub record: &'a Record,
    /// Explains the position before this move, as a review numbers it. By default, the last position.
    pub ply: Option<usize>,
    /// A level in place of the reviewer's.
    pub level: Option<Levels>,
    /// What the players' earlier games have shown, for a side whose level is `auto`.
    pub earlier: EarlierGames,
    /// Nodes for each search in place of the reviewer's.
    pub nodes: Option<u64>,
}

/// One position, explained. Serialised, it is a line of `kansosen explain --format json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ExplainReport {
    /// The name that its collection gives the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// How the figures were made.
    #[serde(flatten)]
    pub method: Method,
    /// The position, as a review of the game has it. Each of its `human` moves has a win rate, and the
    /// likeliest choices, the best move and the move played are among them.
    #[serde(flatten)]
    pub position: PositionReport,
    /// The move that does not hold and costs people most. Its line is the refutation.
    pub tempting: Option<HumanMove>,
    /// The moves that lose less than 0.1.
    pub holding: Holding,
    /// The forecasts for professionals.
    pub pro: Forecast,
    /// The forecasts for amateurs.
    pub amateur: Forecast,
    /// What makes the risk what it is, the strongest first.
    pub causes: Vec<Influence>,
    /// What drives the paper's risk, the strongest first.
    pub drivers: Vec<Driver>,
    /// The game as it was read. It is not in the JSON.
    #[serde(skip)]
    pub record: Record,
    #[serde(skip)]
    explanation: Arc<Explanation>,
}

/// The moves that hold.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Holding {
    /// Likeliest first.
    pub moves: Vec<String>,
    /// How many moves were searched to find them.
    pub searched: usize,
    /// The chance that such a player plays one of them.
    pub probability: f64,
}

/// What is expected of a player of one level.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Forecast {
    /// The chance of losing 0.05 or more on this move.
    pub hardness: f64,
    /// The chance of losing 0.1 or more.
    pub risk_10: f64,
    /// The chance of losing 0.3 or more.
    pub risk: f64,
    /// The chance of losing 0.5 or more.
    pub risk_50: f64,
    /// `risk` by the paper's variables.
    pub paper_risk: f64,
    /// The mover's chance of winning when people of this level play on.
    pub practical_win_rate: f64,
}

/// What one cause does to the risk.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Influence {
    /// The cause.
    pub cause: Cause,
    /// The odds of a blunder are this many times what they would be if it were as usual.
    pub odds_ratio: f64,
}

/// What one of the paper's variables does to its risk.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Driver {
    /// The variable's name, as in `docs/fallibility.md`.
    pub variable: String,
    /// Its value here.
    pub value: f64,
    /// Its mean in the games that the model was fitted to.
    pub usual: f64,
    /// The odds of a blunder are this many times what they would be with the usual value.
    pub odds_ratio: f64,
}

id_enum! {
    /// A reason for a high or a low risk.
    Cause mirrors fallibility::Cause {
        /// Whether the natural moves lose.
        Temptation = "temptation",
        /// Whether the best line is hard to see.
        FollowUp = "follow_up",
        /// Whether there is a mate that is hard to see.
        Mate = "mate",
        /// Whether the verdict changes as one reads deeper.
        Depth = "depth",
        /// How exposed the kings are.
        Kings = "kings",
        /// How late in the game it is.
        Stage = "stage",
        /// How much there is to lose.
        Stakes = "stakes",
    }
}

impl<'a> ExplainRequest<'a> {
    /// The record's last position, with the reviewer's own options.
    pub fn new(record: &'a Record) -> Self {
        Self { record, ply: None, level: None, earlier: EarlierGames::default(), nodes: None }
    }
}

impl Reviewer {
    /// Explains one position.
    pub fn explain(
        &self,
        request: &ExplainRequest<'_>,
        monitor: Monitor<'_>,
    ) -> Result<ExplainReport, Error> {
        let (record, history) = (request.record, request.record.before(request.ply)?);
        let explanation =
            self.run((request.level, request.nodes, request.earlier), monitor, |reviewer| {
                let formations = self.formations().recognise(&record.game);
                reviewer.explain(
                    &record.game,
                    history.moves().len(),
                    &formations,
                    &monitor.tracker(),
                )
            })?;
        let Explanation { entry, holding, .. } = &explanation;
        let searched = |alternative| HumanMove::searched(entry, alternative);
        let thought = |thought: &policy::MoveProbability| {
            let found = explanation.alternatives.iter().find(|it| it.line[0] == thought.mv)?;
            Some(HumanMove { probability: thought.probability, ..searched(found) })
        };
        let [pro, amateur] = [0, 1].map(|index| Forecast::of(explanation.levels[index]));
        Ok(ExplainReport {
            id: record.game.id.clone(),
            method: Method::of(&explanation.method),
            position: PositionReport {
                human: entry.human.iter().filter_map(thought).collect(),
                ..PositionReport::new(entry, history.position())
            },
            tempting: explanation.tempting.as_ref().map(searched),
            holding: Holding {
                moves: usi(&holding.moves),
                searched: holding.searched,
                probability: holding.probability,
            },
            pro,
            amateur,
            causes: explanation.causes.iter().map(Influence::of).collect(),
            drivers: explanation.drivers.iter().map(Driver::of).collect(),
            record: record.clone(),
            explanation: Arc::new(explanation),
        })
    }
}

impl ExplainReport {
    /// The report that `kansosen explain` prints.
    pub fn text(&self, lang: Lang) -> String {
        let history = self.record.game.history(self.explanation.entry.ply - 1);
        render::explanation(&self.record.name(), history.position(), &self.explanation, lang)
    }
}

impl Forecast {
    fn of(forecast: fallibility::Forecast) -> Self {
        let fallibility::Forecast {
            risks: [risk_10, risk, risk_50],
            hardness,
            paper_risk,
            practical_win_rate,
        } = forecast;
        Self { hardness, risk_10, risk, risk_50, paper_risk, practical_win_rate }
    }
}

impl Influence {
    fn of(&fallibility::Influence { cause, odds_ratio }: &fallibility::Influence) -> Self {
        Self { cause: Cause::of(cause), odds_ratio }
    }
}

impl Driver {
    fn of(
        &fallibility::Driver { variable, value, usual, odds_ratio }: &fallibility::Driver,
    ) -> Self {
        Self { variable: variable.id().to_owned(), value, usual, odds_ratio }
    }
}
