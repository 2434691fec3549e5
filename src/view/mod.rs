//! Games and reviews as a screen shows them: every position spelled out, and every sentence in both
//! languages. A front end that has these needs no rules of shogi.

mod game;
mod player;
mod review;
mod tree;

use messages::{Lang, Text};
use serde::{Deserialize, Serialize};
use shogi::notation::{move_text, turn_mark};
use shogi::{Move, Position};

pub use self::game::{FormationView, GameView, Heading};
pub(crate) use self::game::{result, without_annotations};
pub use self::player::{ExampleView, HabitView, PlayerView, TableView};
pub(crate) use self::review::best_line;
pub use self::review::{
    CandidateView, CurveView, EntryView, MomentView, PlayedView, PlayerForecastView, ReasonView,
    ReviewView,
};
use crate::play::Choice;
use crate::{Levels, Record};

/// A position, and the move that led to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Frame {
    /// The position.
    pub sfen: String,
    /// The move.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub usi: Option<String>,
    /// The move as players write it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub text: Option<Text>,
    /// Whether the side to move is in check.
    pub check: bool,
    /// Whether the rules end the game here, by mate or by repetition.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub over: bool,
    /// The record's comments here.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<String>,
    /// The record's own alternatives to the next move, which may have comments and branches too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub branches: Vec<Vec<Frame>>,
}

/// A position with the moves that can be played in it. Serialised, it is the answer to
/// `POST /api/position`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct BoardView {
    /// The position.
    pub frame: Frame,
    /// The legal moves; none once the game is over.
    pub legal: Vec<String>,
}

/// What the page is given before it starts.
#[doc(hidden)]
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Boot {
    pub lang: Lang,
    /// Whether somebody chose `lang`. If not, the page prefers the browser's language.
    pub lang_chosen: bool,
    pub level: Levels,
    /// The levels to choose from.
    pub levels: Vec<Choice>,
    /// Whether the server follows a live game.
    pub following: bool,
    /// Whether the page runs from static files, with no server.
    pub site: bool,
    pub token: Option<String>,
    /// The most that a request may hold: a record, and a whole library.
    pub megabytes: Option<(usize, usize)>,
    /// Only an offline review has these two.
    pub game: Option<GameView>,
    pub analysis: Option<ReviewView>,
    /// Only an offline report on a player has this.
    pub player: Option<PlayerView>,
}

impl Frame {
    pub(crate) fn of(position: &Position) -> Self {
        let (sfen, check) = (position.sfen(), position.is_in_check());
        let over = position.verdict().is_some();
        Self {
            sfen,
            usi: None,
            text: None,
            check,
            over,
            comments: Vec::new(),
            branches: Vec::new(),
        }
    }

    /// Plays a legal move.
    pub(crate) fn after(position: &mut Position, mv: Move) -> Self {
        let text = Some(move_name(position, mv));
        position.play(mv);
        Self { usi: Some(mv.to_usi()), text, ..Self::of(position) }
    }

    /// The last position of `history`.
    pub(crate) fn last(mut history: shogi::History) -> Self {
        match history.undo() {
            Some(mv) => Self::after(&mut history.position().clone(), mv),
            None => Self::of(history.position()),
        }
    }
}

impl BoardView {
    /// The record's last position.
    pub fn new(record: &Record) -> Self {
        Self::of(record.game.history(usize::MAX))
    }

    /// The position after one more move. If that is a foul, the error says which.
    pub fn after(record: &Record, usi: &str) -> Result<Self, messages::Error> {
        let mut history = record.game.history(usize::MAX);
        history.play(history.position().parse_move(usi)?);
        Ok(Self::of(history))
    }

    fn of(history: shogi::History) -> Self {
        Self { legal: legal_moves(history.position()), frame: Frame::last(history) }
    }
}

impl Boot {
    pub fn new(lang: Lang, level: Levels) -> Self {
        Self {
            lang,
            lang_chosen: true,
            level,
            levels: level_choices(),
            following: false,
            site: false,
            token: None,
            megabytes: None,
            game: None,
            analysis: None,
            player: None,
        }
    }
}

fn level_choices() -> Vec<Choice> {
    let ranks = fallibility::Rank::all().map(|rank| (rank.to_string(), rank.name()));
    let auto = ("auto".to_owned(), messages::message!("page.auto"));
    let amateur = ("amateur".to_owned(), messages::message!("page.amateur"));
    [auto]
        .into_iter()
        .chain(ranks)
        .chain([amateur])
        .map(|(id, name)| Choice { id, name: name.into() })
        .collect()
}

/// A review as one file that needs no server. `text` is shown where scripts do not run.
pub(crate) fn offline_page(game: GameView, review: ReviewView, text: &str, lang: Lang) -> String {
    let boot = Boot::new(lang, review.level.into());
    page::offline(&Boot { game: Some(game), analysis: Some(review), ..boot }, text)
}

/// A move with its player's mark, which Western notation lacks and a lone move needs.
pub(crate) fn move_name(position: &Position, mv: Move) -> Text {
    let [en, ja] = [Lang::English, Lang::Japanese].map(|lang| move_text(position, mv, lang));
    Text::new(format!("{}{en}", turn_mark(position.turn())), ja)
}

/// The position after each of some legal moves.
pub(crate) fn line(position: &Position, moves: &[Move]) -> Vec<Frame> {
    let mut position = position.clone();
    moves.iter().map(|&mv| Frame::after(&mut position, mv)).collect()
}

pub(crate) fn legal_moves(position: &Position) -> Vec<String> {
    match position.verdict() {
        Some(_) => Vec::new(),
        None => position.legal_moves().iter().map(|mv| mv.to_usi()).collect(),
    }
}

/// The game as a KIF in UTF-8.
pub(crate) fn kifu(game: &shogi::Game) -> String {
    String::from_utf8_lossy(&records::Writer::new(records::Format::Kifu).write(game).bytes)
        .into_owned()
}
