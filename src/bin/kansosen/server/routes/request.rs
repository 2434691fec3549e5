//! Reading what a request says.

use std::collections::HashMap;
use std::str::FromStr;

use axum::extract::Query;
use kansosen::library::MAX_MOVES;
use kansosen::{Error, Lang, Levels, Record};
use messages::error;
use serde::de::DeserializeOwned;

use crate::server::app::App;

#[derive(serde::Deserialize)]
#[serde(transparent)]
pub struct Parameters(HashMap<String, String>);

pub type Params = Query<Parameters>;

impl Parameters {
    /// The value of the choice that the parameter names, if it is given.
    pub fn one_of<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>, Error> {
        let chosen = |found: &String| {
            let choice = choices.iter().find(|(id, _)| id == found).map(|choice| choice.1);
            choice
                .ok_or_else(|| Error::no_choice(name, found, choices.iter().map(|choice| choice.0)))
        };
        self.0.get(name).map(chosen).transpose()
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>, Error> {
        self.one_of(name, &[("true", true), ("false", false)])
    }

    pub fn level(&self, app: &App) -> Result<Levels, Error> {
        self.parsed("level", app.reviewer.options().chosen_levels())
    }

    pub fn lang(&self, app: &App) -> Result<Lang, Error> {
        self.parsed("lang", app.lang)
    }

    fn parsed<T: FromStr<Err = Error>>(&self, name: &str, default: T) -> Result<T, Error> {
        self.0.get(name).map_or(Ok(default), |text| text.parse())
    }
}

pub fn json<T: DeserializeOwned>(body: &[u8]) -> Result<T, Error> {
    serde_json::from_slice(body)
        .map_err(|cause| error!(Syntax, "record.json", detail = cause.to_string()))
}

/// The first game of a record in any format.
pub fn record(body: &[u8]) -> Result<Record, Error> {
    Record::read(body)?.at_most(MAX_MOVES)
}

/// The same, where the last move must be legal too.
pub fn legal_record(body: &[u8]) -> Result<Record, Error> {
    record(body)?.without_foul()
}
