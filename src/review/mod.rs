//! A game's review: how each position stood, what each move cost, and how likely a person was to err.

mod players;
mod position;
mod reason;
mod rows;

use std::sync::Arc;

use messages::{Error, Lang};
pub use players::{EarlierGames, Player, Players, Strength};
pub use position::{
    Avoidance, Choice, Credit, Difficulty, Fate, HumanMove, Mate, Overturn, Phase, PositionReport,
    Severity,
};
pub use reason::{Reason, ReasonKind};
use review::{Cache, render};
pub use rows::PositionRow;
use serde::Serialize;

use crate::formations::FormationsReport;
use crate::view::{GameView, ReviewView, offline_page};
use crate::{Level, Levels, Monitor, Record, Reviewer};

/// Asks [`Reviewer::review_game`] for a review of a game's main line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewRequest<'a> {
    /// The game.
    pub record: &'a Record,
    /// A level in place of the reviewer's.
    pub level: Option<Levels>,
    /// What the players' earlier games have shown, for a side whose level is `auto`.
    pub earlier: EarlierGames,
    /// Nodes for each position in place of the reviewer's.
    pub nodes: Option<u64>,
}

/// One game's review. Serialised, it is a line of `kansosen review --format json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameReport {
    /// The name that its collection gives the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// How the review was made.
    #[serde(flatten)]
    pub method: Method,
    /// How each side played.
    pub players: Players,
    /// The position before each move.
    pub moves: Vec<PositionReport>,
    /// The last position: where a player resigned, or where a live game stands.
    #[serde(rename = "final")]
    pub last: PositionReport,
    /// The few moments that a coach would go back to, in the order of the game.
    pub key_moments: Vec<KeyMoment>,
    /// Each side's opening and castles.
    pub formations: FormationsReport,
    /// The game as it was read, with its players and the reader's notes. It is not in the JSON.
    #[serde(skip)]
    pub record: Record,
    #[serde(skip)]
    pub(crate) review: Arc<review::Review>,
}

/// How a report's figures were made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Method {
    /// Professional or amateur, whichever is nearer to the players that the forecasts are for.
    pub level: Level,
    /// The levels that were asked for.
    pub levels: Levels,
    /// What the positions were measured with.
    #[serde(flatten)]
    pub used: Conditions,
    /// Whether long searches were kept for where the verdict was in doubt.
    pub adaptive: bool,
    /// What the risk model was fitted to. Its forecasts are rougher where this differs.
    pub risk_fitted_to: Conditions,
}

/// An engine, its effort and a policy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Conditions {
    /// The engine's name, with its network's fingerprint.
    pub engine: String,
    /// The nodes of each position's main search. An adaptive review gives the opening fewer.
    pub nodes: u64,
    /// The policy's fingerprint.
    pub policy: String,
}

/// A moment worth going back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct KeyMoment {
    /// As in [`PositionReport::ply`].
    pub ply: usize,
    /// What it has to teach.
    pub kind: Lesson,
}

id_enum! {
    /// What a key moment has to teach.
    Lesson mirrors review::Lesson {
        /// A turning point where a fair share of such players would hold.
        AvoidableMistake = "avoidable_mistake",
        /// A turning point where nearly all would go wrong.
        HardMistake = "hard_mistake",
        /// A move that holds, where most would go wrong.
        GoodMove = "good_move",
        /// The mover had a forced mate and let it go, or passed over a mate in one.
        MissedMate = "missed_mate",
        /// The mover found a forced mate.
        FoundMate = "found_mate",
        /// A resignation in a position that was still playable.
        EarlyResignation = "early_resignation",
    }
}

impl<'a> ReviewRequest<'a> {
    /// A review with the reviewer's own options.
    pub fn new(record: &'a Record) -> Self {
        Self { record, level: None, earlier: EarlierGames::default(), nodes: None }
    }
}

impl Reviewer {
    /// Reviews one game.
    pub fn review_game(
        &self,
        request: &ReviewRequest<'_>,
        monitor: Monitor<'_>,
    ) -> Result<GameReport, Error> {
        let (record, game) = (request.record, &request.record.game);
        let review =
            self.run((request.level, request.nodes, request.earlier), monitor, |reviewer| {
                let tracker = monitor.tracker().previewing(record);
                Cache::around(self.cache.as_deref(), reviewer, game, |reviewer| {
                    let named = reviewer.engines.once(|| Ok(self.formations().recognise(game)))?;
                    reviewer.review(game, named, &tracker)
                })
            })?;
        Ok(GameReport::new(record, review))
    }
}

impl GameReport {
    fn new(record: &Record, review: review::Review) -> Self {
        let mut moves = Vec::new();
        let mut times = record.game.main_line().skip(1).map(|id| record.game.node(id).time);
        render::sentences::walk(record.game.start(), &review.entries, |entry, position| {
            let time = times.next().flatten().filter(|_| entry.played.is_some());
            let seconds = time.map(|time| time.spent.as_secs_f64());
            moves.push(PositionReport { seconds, ..PositionReport::new(entry, position) });
        });
        let last = moves.pop().expect("a review has its last position");
        let moment = |moment: &review::KeyMoment| KeyMoment {
            ply: moment.ply,
            kind: Lesson::of(moment.kind),
        };
        Self {
            id: record.game.id.clone(),
            method: Method::of(&review.method),
            players: Players::of(record, &review),
            moves,
            last,
            key_moments: review.key_moments.iter().map(moment).collect(),
            formations: FormationsReport::new(None, review.formations.clone()),
            record: record.clone(),
            review: Arc::new(review),
        }
    }

    /// The report that `kansosen review` prints.
    pub fn text(&self, lang: Lang) -> String {
        render::text(&self.record.name(), &self.record.game, &self.review, lang)
    }

    /// The game with the review as comments and branches, ready to [convert](crate::convert).
    pub fn annotated(&self, lang: Lang) -> Record {
        let mut game = shogi::Game::clone(&self.record.game);
        render::annotate(&mut game, &self.review, lang);
        self.record.with_game(game)
    }

    /// One web page that steps through the game and works offline. It opens in `lang`.
    pub fn html(&self, lang: Lang) -> String {
        let text = render::text("", &self.record.game, &self.review, lang);
        offline_page(
            GameView::new(&self.record.game, &self.review.formations),
            self.view(),
            text.trim(),
            lang,
        )
    }

    /// The review as a screen shows it, with its sentences in both languages.
    pub fn view(&self) -> ReviewView {
        ReviewView::new(&self.record.game, &self.review)
    }
}

impl Method {
    pub(crate) fn of(method: &review::Method) -> Self {
        let conditions = |of: &fallibility::Conditions| Conditions {
            engine: of.engine.clone(),
            nodes: of.nodes,
            policy: of.policy.clone(),
        };
        Self {
            level: Level::of(method.level()),
            levels: Levels(method.levels),
            used: conditions(&method.used),
            adaptive: method.effort == review::Effort::Adaptive,
            risk_fitted_to: conditions(&method.fitted_to),
        }
    }
}

pub(crate) fn usi(moves: &[shogi::Move]) -> Vec<String> {
    moves.iter().map(|mv| mv.to_usi()).collect()
}
