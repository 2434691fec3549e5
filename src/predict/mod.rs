//! The moves that a person would probably play, in each position of a game.

mod text;

use std::fmt;

use fallibility::informed::{self, Evidence, Weights};
use messages::Error;
use policy::{MoveProbability, Policy};
use review::{EnginePool, Progress as _};
use serde::Serialize;
use shogi::{Game, History, Move};

use crate::options::load_policy;
use crate::reviewer::with_notes;
use crate::{EngineChoice, HumanMove, Level, Levels, Model, Monitor, Record};

/// How to predict. Start from the default, which is the command's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Whose moves to predict.
    pub level: Levels,
    /// How many of the likeliest moves to list.
    pub top: usize,
    /// A human move policy in place of the built-in one.
    pub policy: Option<Model>,
    /// Blends `policy` with the built-in one, giving it this share, from 0 to 1.
    pub blend: Option<f64>,
    /// Searches the likely moves too, which is slower and right more often.
    pub informed: Option<SearchOptions>,
}

/// How an informed prediction searches.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchOptions {
    /// What searches the positions.
    pub engine: EngineChoice,
    /// The most nodes to search in a position.
    pub nodes: u64,
    /// How many searches to run at once. It changes only the time.
    pub jobs: usize,
    /// Weights made by `kansosen study informed`, in place of the built-in ones.
    pub weights: Option<Model>,
}

/// The policy, and any engines, ready to predict.
pub struct Predictor {
    policy: Policy,
    search: Option<Search>,
    level: Levels,
    top: usize,
}

struct Search {
    engines: EnginePool,
    weights: Weights,
    nodes: u64,
}

/// Asks [`Predictor::predict`] about each position of a game's main line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PredictRequest<'a> {
    /// The game, or a position alone.
    pub record: &'a Record,
    /// A level in place of the predictor's.
    pub level: Option<Levels>,
}

/// A game's predictions. Serialised, it is a line of `kansosen predict --format json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PredictReport {
    /// The name that its collection gives the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Whose moves are predicted.
    pub level: Level,
    /// The search behind an informed prediction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub informed: Option<Informed>,
    /// The position before each move.
    pub moves: Vec<Prediction>,
    /// The last position.
    #[serde(rename = "final")]
    pub last: Prediction,
    /// The game as it was read. It is not in the JSON.
    #[serde(skip)]
    pub record: Record,
}

/// The search behind an informed prediction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Informed {
    /// The engine's name.
    pub engine: String,
    /// The most nodes searched in a position.
    pub nodes: u64,
}

/// The prediction for one position.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Prediction {
    /// The number of the move to be played, from 1 at the record's start.
    pub ply: usize,
    /// The move played. The last position has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played: Option<String>,
    /// The chance that a person plays it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played_probability: Option<f64>,
    /// Its place among all the legal moves, from 1 for the likeliest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played_place: Option<usize>,
    /// The likeliest moves, likeliest first.
    pub human: Vec<HumanMove>,
}

impl Default for Options {
    fn default() -> Self {
        let crate::Options { top, .. } = crate::Options::default();
        Self { level: Levels::default(), top, policy: None, blend: None, informed: None }
    }
}

impl Default for SearchOptions {
    fn default() -> Self {
        Self {
            engine: EngineChoice::default(),
            nodes: informed::DEFAULT_NODES,
            jobs: engine::cores(),
            weights: None,
        }
    }
}

impl<'a> PredictRequest<'a> {
    /// A prediction at the predictor's own level.
    pub fn new(record: &'a Record) -> Self {
        Self { record, level: None }
    }
}

impl Predictor {
    /// Loads the models, and starts any engines.
    pub fn new(options: &Options) -> Result<Self, Error> {
        let search = options.informed.as_ref().map(Search::new).transpose()?;
        let policy = load_policy(options.policy.as_ref(), options.blend)?;
        Ok(Self { policy, search, level: options.level, top: options.top })
    }

    /// Predicts the move in each position, the last one included.
    pub fn predict(
        &self,
        request: &PredictRequest<'_>,
        monitor: Monitor<'_>,
    ) -> Result<PredictReport, Error> {
        let (game, level) = (
            &request.record.game,
            request.level.unwrap_or(self.level).nearer(&request.record.game),
        );
        let mut moves = match &self.search {
            Some(search) => self.with_search(search, game, level, monitor)?,
            None => self.without_search(game, level, monitor)?,
        };
        let last = moves.pop().expect("a game has its last position");
        let informed = self
            .search
            .as_ref()
            .map(|search| Informed { engine: search.engines.name(), nodes: search.nodes });
        Ok(PredictReport {
            id: game.id.clone(),
            level: Level::of(level),
            informed,
            moves,
            last,
            record: request.record.clone(),
        })
    }

    fn without_search(
        &self,
        game: &Game,
        level: policy::Level,
        monitor: Monitor<'_>,
    ) -> Result<Vec<Prediction>, Error> {
        let (mut history, tracker) = (History::new(game.start().clone()), monitor.tracker());
        tracker.planned(game.moves().count() as u64 + 1);
        let predict = |played: Option<Move>| {
            monitor.check()?;
            let prediction =
                self.prediction(&history, &self.policy.predict(&history, level), played);
            played.into_iter().for_each(|mv| history.play(mv));
            tracker.done(1);
            Ok(prediction)
        };
        game.moves().map(Some).chain([None]).map(predict).collect()
    }

    fn with_search(
        &self,
        search: &Search,
        game: &Game,
        level: policy::Level,
        monitor: Monitor<'_>,
    ) -> Result<Vec<Prediction>, Error> {
        let turns: Vec<_> = game.moves().map(Some).chain([None]).enumerate().collect();
        with_notes(&search.engines, monitor, || {
            search.engines.map(&turns, (&monitor.tracker(), 1), |analyser, &(before, played)| {
                let history = game.history(before);
                let evidence =
                    Evidence::gather(analyser, &self.policy, &history, level, search.nodes)?;
                Ok(self.prediction(&history, &search.weights.predict(&evidence, level), played))
            })
        })
    }

    /// `ranked` has every legal move, likeliest first.
    fn prediction(
        &self,
        history: &History,
        ranked: &[MoveProbability],
        played: Option<Move>,
    ) -> Prediction {
        let place = ranked.iter().position(|candidate| Some(candidate.mv) == played);
        Prediction {
            ply: history.moves().len() + 1,
            played: played.map(Move::to_usi),
            played_probability: place.map(|place| ranked[place].probability),
            played_place: place.map(|place| place + 1),
            human: ranked.iter().take(self.top).map(HumanMove::predicted).collect(),
        }
    }
}

impl fmt::Debug for Predictor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Predictor").field("level", &self.level).finish_non_exhaustive()
    }
}

impl Search {
    fn new(options: &SearchOptions) -> Result<Self, Error> {
        let weights = options.weights.as_ref().map(|model| model.load(Weights::from_bytes));
        let weights = weights.transpose()?.unwrap_or_else(Weights::embedded);
        Ok(Self { weights, engines: options.engine.pool(options.jobs)?, nodes: options.nodes })
    }
}
