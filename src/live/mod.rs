//! Following a game as it is played: what has changed, and the figures to show for it.

mod follower;
mod headline;

use messages::{Error, Text};
use serde::Serialize;

pub use self::follower::Follower;
use crate::formations::Formations;
use crate::view::{self, EntryView, GameView};
use crate::{Levels, Monitor, Record, Reviewer};

/// For each of the dozen searches behind a first figure, which may share a core with a full search.
const FIRST_LOOK_NODES: u64 = 4_000;
/// For a rough pass over the moves that were played before anyone watched.
const PAST_NODES: u64 = 15_000;

/// The game as it now stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LiveGame {
    /// The game.
    pub game: GameView,
    /// How many positions it shares with the game as it last stood. Their figures hold until others come.
    pub kept: usize,
    /// The game as a KIF.
    pub record: String,
}

/// Asks [`Reviewer::live_figures`] for one position's figures. [`LiveRequest::plan`] makes them.
#[derive(Clone, Debug)]
pub struct LiveRequest {
    record: Record,
    level: Levels,
    nodes: u64,
    subject: Subject,
}

/// Tells requests apart: those with equal keys can share an answer, even as the game goes on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LiveKey {
    /// The moves that the figures depend on.
    history: String,
    level: Levels,
    nodes: u64,
    subject: Subject,
    /// For the last position, how the game ended, which changes the headline.
    result: Option<Text>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Subject {
    FirstLook,
    Standing,
    /// The move with this number.
    Move(usize),
}

/// One position's figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LiveFigures {
    /// The figures.
    pub entry: EntryView,
    /// For the last position, one sentence on how the game stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub headline: Option<Text>,
}

impl LiveGame {
    /// `before` is the game as it last stood, if it has been shown.
    pub fn new(record: &Record, before: Option<&Record>, formations: &Formations) -> Self {
        let game = &record.game;
        let before = before.filter(|before| before.game.start().sfen() == game.start().sfen());
        let shared = |before: &Record| {
            before.game.moves().zip(game.moves()).take_while(|(old, new)| old == new).count()
        };
        Self {
            game: formations.view(record),
            kept: before.map_or(0, |before| 1 + shared(before)),
            record: view::kifu(game),
        }
    }
}

impl LiveRequest {
    /// What to ask, in order, each time the game changes: a first look at the last position, and then
    /// a search of `nodes` there. With `kept`, as in [`LiveGame::kept`], each move follows from the
    /// latest back, as a review would judge it. Where many are new, a rough pass over those comes first.
    pub fn plan(record: &Record, level: Levels, nodes: u64, kept: Option<usize>) -> Vec<Self> {
        let moves = record.game.moves().count();
        let mut steps = vec![(Subject::FirstLook, nodes.min(FIRST_LOOK_NODES))];
        steps.extend((nodes > FIRST_LOOK_NODES).then_some((Subject::Standing, nodes)));
        if let Some(kept) = kept {
            let rough = (kept.max(1)..moves).rev().filter(|_| nodes > PAST_NODES);
            let mut full = (1..=moves).rev().map(|ply| (Subject::Move(ply), nodes));
            steps.extend(full.next());
            steps.extend(rough.map(|ply| (Subject::Move(ply), PAST_NODES)).chain(full));
        }
        steps
            .into_iter()
            .map(|(subject, nodes)| Self { record: record.clone(), level, nodes, subject })
            .collect()
    }

    /// Whether this is the quick first figure, which should not wait behind a long search.
    pub fn is_first_look(&self) -> bool {
        self.subject == Subject::FirstLook
    }

    /// The key to keep its answer under.
    pub fn key(&self) -> LiveKey {
        let game = &self.record.game;
        let (moves, result) = match self.subject {
            Subject::Move(ply) => (ply + review::REACH_AHEAD, None),
            _ => (usize::MAX, game.ending().map(|_| view::result(game).into())),
        };
        let Self { level, nodes, subject, .. } = *self;
        LiveKey { history: game.history(moves).usi(), level, nodes, subject, result }
    }
}

impl Reviewer {
    /// Finds one position's figures.
    pub fn live_figures(
        &self,
        request: &LiveRequest,
        monitor: Monitor<'_>,
    ) -> Result<LiveFigures, Error> {
        let (game, level, tracker) = (&request.record.game, request.level, monitor.tracker());
        // At the reviewer's own nodes, the figures must be those of its reviews.
        let nodes = Some(request.nodes).filter(|&nodes| nodes != self.options().nodes);
        self.run((Some(level), nodes, Default::default()), monitor, |reviewer| {
            let formations = self.formations().recognise(game);
            if let Subject::Move(ply) = request.subject {
                let entry = reviewer.entry(game, ply - 1, &formations, &tracker)?;
                return Ok(LiveFigures {
                    entry: EntryView::new(&entry, game.history(ply - 1).position()),
                    headline: None,
                });
            }
            let history = game.history(usize::MAX);
            let explanation =
                reviewer.explain(game, history.moves().len(), &formations, &tracker)?;
            Ok(LiveFigures {
                entry: EntryView::new(&explanation.entry, history.position()),
                headline: Some(headline::headline(game, &explanation).into()),
            })
        })
    }
}
