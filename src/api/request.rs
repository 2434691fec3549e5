//! Reading what a request says.

use std::collections::HashMap;
use std::str::FromStr;

use messages::{Error, Lang, error};
use serde::de::DeserializeOwned;

use super::Api;
use crate::library::MAX_MOVES;
use crate::{Levels, Record};

#[derive(Default)]
pub struct Request {
    /// The part of the path that stands for `{id}`.
    pub id: String,
    pub query: HashMap<String, String>,
    pub body: Vec<u8>,
}

impl Request {
    /// The value of the choice that the parameter names, if it is given.
    pub fn one_of<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>, Error> {
        let chosen = |found: &String| {
            let choice = choices.iter().find(|(id, _)| id == found).map(|choice| choice.1);
            choice
                .ok_or_else(|| Error::no_choice(name, found, choices.iter().map(|choice| choice.0)))
        };
        self.query.get(name).map(chosen).transpose()
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.query.get(name).map(String::as_str)
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>, Error> {
        self.one_of(name, &[("true", true), ("false", false)])
    }

    pub fn level(&self, api: &Api) -> Result<Levels, Error> {
        self.parsed("level", api.options.chosen_levels())
    }

    pub fn lang(&self, api: &Api) -> Result<Lang, Error> {
        self.parsed("lang", api.lang)
    }

    fn parsed<T: FromStr<Err = Error>>(&self, name: &str, default: T) -> Result<T, Error> {
        self.text(name).map_or(Ok(default), str::parse)
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Error> {
        serde_json::from_slice(&self.body)
            .map_err(|cause| error!(Syntax, "record.json", detail = cause.to_string()))
    }

    /// The body's first game, in any format.
    pub fn record(&self) -> Result<Record, Error> {
        Record::read(&self.body[..])?.at_most(MAX_MOVES)
    }

    /// The same, where the last move must be legal too.
    pub fn legal_record(&self) -> Result<Record, Error> {
        self.record()?.without_foul()
    }
}
