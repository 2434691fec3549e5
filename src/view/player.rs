//! A player's report as a screen shows it.

use messages::{Lang, Text};
use review::Profile;
use review::profile::Example;
use review::render::profile as words;
use serde::Serialize;

use crate::review::ReasonKind;

/// One player's errors over many games. Serialised, it is the `report` of `GET /api/player`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PlayerView {
    /// The player's name and results.
    pub heading: Text,
    /// The player's strength and accuracy, in a sentence.
    pub assessment: Option<Text>,
    /// The things to practise, the most rewarding first.
    pub habits: Vec<HabitView>,
    /// The figures.
    pub tables: Vec<TableView>,
    /// What the figures mean.
    pub notes: Vec<Text>,
}

/// A kind of mistake to practise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct HabitView {
    /// Its reason.
    pub kind: ReasonKind,
    /// That reason's name.
    pub name: Text,
    /// How to avoid it.
    pub advice: Text,
    /// Where the player made it.
    pub examples: Vec<ExampleView>,
}

/// A mistake from one of the player's games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ExampleView {
    /// The game's id, if it is in a library.
    pub game: Option<String>,
    /// The move's number.
    pub ply: usize,
    /// The position before it.
    pub sfen: String,
    /// The move.
    pub played: String,
    /// The engine's move.
    pub best: Option<String>,
    /// The game, the move and its cost.
    pub title: Text,
    /// Why it was bad.
    pub sentences: Vec<Text>,
}

/// A table of figures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TableView {
    /// What it counts.
    pub title: Text,
    /// The headings, and then each row. A row begins with its name.
    pub rows: Vec<Vec<Text>>,
}

impl PlayerView {
    pub(crate) fn new(profile: &Profile) -> Self {
        let example = |example @ (game, slip): Example| ExampleView {
            game: game.id.clone(),
            ply: slip.ply,
            sfen: slip.sfen.clone(),
            played: slip.played.clone(),
            best: slip.best.clone(),
            title: words::example(example).into(),
            sentences: slip.sentences.clone(),
        };
        let habits = profile.habits().into_iter().filter_map(|(kind, examples)| {
            Some(HabitView {
                kind: ReasonKind::of(kind),
                name: kind.name().into(),
                advice: kind.advice()?.into(),
                examples: examples.into_iter().map(example).collect(),
            })
        });
        let [en, ja] = [Lang::English, Lang::Japanese].map(|lang| words::tables(profile, lang));
        let row = |(en, ja): (Vec<_>, Vec<_>)| {
            en.into_iter().zip(ja).map(|(en, ja)| Text::new(en, ja)).collect()
        };
        let tables = en.into_iter().zip(ja).map(|(en, ja)| TableView {
            title: en.title.into(),
            rows: en.rows.into_iter().zip(ja.rows).map(row).collect(),
        });
        Self {
            heading: words::heading(profile).into(),
            assessment: words::assessment(profile).map(Text::from),
            habits: habits.collect(),
            tables: tables.collect(),
            notes: Text::all(words::legend()),
        }
    }
}
