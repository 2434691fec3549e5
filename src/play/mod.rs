//! Games against the computer.
//!
//! A library has one game of each kind in progress. It lives in its file alone: each action reads
//! it, and saves it before answering. So another device and a restarted program find the same game.
//!
//! ```
//! use kansosen::library::{Library, MemoryStorage};
//! use kansosen::play::{Action, PlayReport, PlayRequest, ShogiPlay};
//! use kansosen::{Lang, Monitor};
//!
//! let (library, mut play) = (Library::new(MemoryStorage::default()), ShogiPlay::default());
//! let mut act = |request| play.act(&library, &request, Lang::English, Monitor::default());
//! act(PlayRequest::new(Action::New))?;
//! act(PlayRequest::play("7g7f"))?;
//! let PlayReport::Game(state) = act(PlayRequest::new(Action::Reply))? else { unreachable!() };
//! assert!(state.game.your_turn && state.game.frames.len() == 3);
//! # Ok::<(), kansosen::Error>(())
//! ```

mod ayo;
mod session;
mod shogi;

use std::collections::BTreeMap;

use messages::Text;
use serde::{Deserialize, Serialize};

pub use self::ayo::{AyoPlay, AyoVerdict, AyoVerdicts};
pub use self::shogi::ShogiPlay;
use crate::ayo::AyoHint;

/// Where a library keeps the games in progress: of shogi, and of Ayo.
pub(crate) const KEYS: [&str; 2] = ["shogi.play", "ayo.play"];

/// What a player needs to start a game or go on with one. `F` is the kind of position. Serialised,
/// it is the answer to `GET /api/play/shogi` or `/api/play/ayo`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Lobby<F> {
    /// The choices for each setting of a new game.
    pub choices: BTreeMap<String, Vec<Choice>>,
    /// The id of each setting's default choice.
    pub defaults: BTreeMap<String, String>,
    /// The first position of a game with those.
    pub start: F,
    /// The game in progress, if there is one.
    pub game: Option<GameInProgress<F>>,
    /// Why the game in progress could not be read. A new one can still be started.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub notice: Option<Text>,
}

/// One choice for a setting.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Choice {
    /// What a request calls it.
    pub id: String,
    /// What people call it.
    pub name: Text,
}

/// A game against the computer as it stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GameInProgress<F> {
    /// Tells this game, as it now stands, from any other. See [`PlayRequest::version`].
    pub version: String,
    /// The settings that it was started with.
    pub settings: BTreeMap<String, String>,
    /// The start, and the position after each move.
    pub frames: Vec<F>,
    /// The player's legal moves; none unless it is their turn.
    pub legal: Vec<String>,
    /// Whether the game goes on with the player's move.
    pub your_turn: bool,
    /// Whether the player has a move to take back.
    pub can_undo: bool,
    /// Whether the player may declare an entering-king win.
    pub can_declare: bool,
    /// How it ended for the player, if it has.
    pub result: Option<Text>,
    /// In Ayo, the rule that ended it, and what became of the seeds on the board.
    pub ending: Option<Text>,
    /// The opponent's name.
    pub opponent: Text,
    /// The game as a KIF or as OGN.
    pub record: String,
}

/// One thing to do in a game. It deserialises from the body of `POST /api/play/...`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PlayRequest {
    /// What to do.
    pub action: Action,
    /// How many moves the caller believes have been played. If that is wrong, nothing is done.
    pub moves: Option<usize>,
    /// The [version](GameInProgress::version) of the game that the caller shows, or `""` if it shows
    /// none. If the library has another, nothing is done, and no new game is started in its place.
    pub version: Option<String>,
    /// For [`Action::Move`]: a USI move, or a pit's letter.
    #[serde(rename = "move", default)]
    pub mv: String,
    /// For [`Action::New`]: a choice's id for each setting that is not to have its default.
    #[serde(default)]
    pub settings: BTreeMap<String, String>,
}

id_enum! {
    /// Something to do in a game.
    Action {
        /// Starts a game. The one that it replaces is kept in the library, if it has any moves.
        New = "new",
        /// Plays the player's move.
        Move = "move",
        /// Has the computer play its move.
        Reply = "reply",
        /// Takes back the player's last move, and any reply.
        Undo = "undo",
        /// Resigns for the player.
        Resign = "resign",
        /// In shogi, declares an entering-king win for the player.
        Declare = "declare",
        /// In Ayo, suggests a move.
        Hint = "hint",
        /// In Ayo, judges each move so far.
        Review = "review",
    }
}

/// What an action gives. Serialised, it is the answer to `POST /api/play/...`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum PlayReport<F> {
    /// After any action that changes the game.
    Game(Box<Changed<F>>),
    /// After [`Action::Hint`].
    Hint(AyoHint),
    /// After [`Action::Review`].
    Review(AyoVerdicts),
}

/// A game after an action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Changed<F> {
    /// The game, which is saved already.
    pub game: GameInProgress<F>,
    /// For a new game, what became of the one before.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub notice: Option<Text>,
}

impl PlayRequest {
    /// An action that needs nothing more, or a new game with the default settings.
    pub fn new(action: Action) -> Self {
        Self { action, moves: None, version: None, mv: String::new(), settings: BTreeMap::new() }
    }

    /// The player's move.
    pub fn play(mv: &str) -> Self {
        Self { mv: mv.to_owned(), ..Self::new(Action::Move) }
    }
}
