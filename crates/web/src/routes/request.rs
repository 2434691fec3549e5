//! Reading what a request says.

use std::collections::HashMap;

use axum::extract::Query;
use messages::{Lang, Message, message};
use policy::Level;
use serde::de::DeserializeOwned;
use shogi::{Game, History, Move};

use crate::app::App;
use crate::words::lang_code;

/// Games are under 600 moves. The longest composed problem has 1,525.
pub const MAX_MOVES: usize = 2000;

#[derive(serde::Deserialize)]
#[serde(transparent)]
pub struct Parameters(HashMap<String, String>);

pub type Asked = Query<Parameters>;

impl Parameters {
    /// The value of the choice that the parameter names, if it is given.
    pub fn one_of<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>, Message> {
        let chosen = |found: &String| {
            let choice = choices.iter().find(|(id, _)| id == found);
            choice
                .map(|choice| choice.1)
                .ok_or_else(|| no_choice(name, found, choices.iter().map(|it| it.0)))
        };
        self.0.get(name).map(chosen).transpose()
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>, Message> {
        self.one_of(name, &[("true", true), ("false", false)])
    }

    pub fn level(&self, app: &App) -> Result<Level, Message> {
        Ok(self
            .one_of("level", &Level::ALL.map(|level| (level.name(), level)))?
            .unwrap_or(app.level))
    }

    pub fn lang(&self, app: &App) -> Result<Lang, Message> {
        let langs = [Lang::English, Lang::Japanese].map(|lang| (lang_code(lang), lang));
        Ok(self.one_of("lang", &langs)?.unwrap_or(app.lang))
    }
}

pub fn no_choice<'a>(name: &str, found: &str, known: impl Iterator<Item = &'a str>) -> Message {
    message!(
        "usi.option_choice",
        name = name,
        found = found,
        choices = known.collect::<Vec<_>>().join(", ")
    )
}

pub fn json<T: DeserializeOwned>(body: &[u8]) -> Result<T, Message> {
    serde_json::from_slice(body)
        .map_err(|error| message!("record.json", detail = error.to_string()))
}

/// The first game of a record in any format.
pub fn game(body: &[u8]) -> Result<Game, Message> {
    records::Reader::new(body)
        .next()
        .unwrap_or_else(|| Err(message!("record.empty")))
        .and_then(not_too_long)
}

pub fn not_too_long(game: Game) -> Result<Game, Message> {
    if game.moves().count() > MAX_MOVES {
        return Err(message!("move.too_long", limit = MAX_MOVES));
    }
    Ok(game)
}

/// A record's moves, of which the last must be legal too: a reader would take it for a foul.
pub fn moves(body: &[u8]) -> Result<History, Message> {
    let mut reader = records::Reader::new(body);
    let game = not_too_long(reader.next().unwrap_or_else(|| Err(message!("record.empty")))?)?;
    match reader.notes().find(|note| note.key() == "record.read_as_foul") {
        Some(foul) => Err(foul),
        None => Ok(game.history(MAX_MOVES)),
    }
}

/// The game before its last move, and that move.
pub fn last_move(body: &[u8]) -> Result<(History, Move), Message> {
    let mut history = moves(body)?;
    let last = history.undo().ok_or_else(|| message!("web.no_move"))?;
    Ok((history, last))
}
