//! JSON Lines: one object a game, with its main line in USI.

use std::time::Duration;

use messages::{Error, error};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use shogi::{Color, Ending, Game, Position, STARTPOS, Time};

use crate::builder::Builder;
use crate::fault::{Span, quote};
use crate::page::{Loss, Page};
use crate::{endings, header, printable_json, usi};

/// The most for a line of JSON Lines, or for the header of a JKF game.
const MAX_JSON_BYTES: usize = 4 << 20;

/// Fields, and the headers that they fill.
const HEADERS: [(&str, &str); 9] = [
    ("source", header::SOURCE),
    ("date", header::DATE),
    ("event", header::EVENT),
    ("black", header::BLACK),
    ("white", header::WHITE),
    ("black_rank", header::BLACK_RANK),
    ("white_rank", header::WHITE_RANK),
    ("time_control", header::TIME_CONTROL),
    ("opening", header::OPENING),
];

#[derive(Deserialize)]
struct Row {
    #[serde(default)]
    id: Value,
    #[serde(alias = "sfen")]
    start: Option<String>,
    moves: Option<Moves>,
    seconds: Option<Vec<Option<f64>>>,
    end: Option<String>,
    winner: Option<Side>,
    /// The headers that have no field of their own.
    headers: Option<Map<String, Value>>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected \"moves\" to be USI moves, in a string or a list")]
enum Moves {
    Spaced(String),
    Listed(Vec<String>),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    Black,
    White,
}

pub fn read(span: Span) -> Result<Builder, Error> {
    let row: Row = parse(span)?;
    let start = match (&row.start, &row.moves) {
        (Some(start), _) => usi::read_start(span.part(start))?,
        (None, Some(_)) => Position::start(),
        (None, None) => return Err(span.fault(error!(Syntax, "record.json_no_game"))),
    };
    let mut builder = Builder::new(start);
    read_moves(&row, &mut builder, span)?;
    read_ending(&row, &mut builder, span)?;
    builder.game.id = as_text(row.id);
    for (field, value) in row.others {
        let Some(value) = as_text(value) else { continue };
        builder.game.headers.push(match HEADERS.iter().find(|(known, _)| *known == field) {
            Some(&(_, header::DATE)) => (header::DATE.into(), with_separator(&value, "-", "/")),
            Some(&(_, name)) => (name.into(), value),
            None => (field, value),
        });
    }
    let named = row.headers.into_iter().flatten();
    builder.game.headers.extend(named.filter_map(|(name, value)| Some((name, as_text(value)?))));
    Ok(builder)
}

fn read_moves(row: &Row, builder: &mut Builder, span: Span) -> Result<(), Error> {
    let words: Vec<&str> = match &row.moves {
        Some(Moves::Spaced(moves)) => moves.split_whitespace().collect(),
        Some(Moves::Listed(moves)) => moves.iter().map(String::as_str).collect(),
        None => Vec::new(),
    };
    let seconds = row.seconds.as_deref().unwrap_or_default();
    if !seconds.is_empty() && seconds.len() != words.len() {
        let cause =
            error!(Syntax, "record.json_seconds", times = seconds.len(), moves = words.len());
        return Err(span.fault(cause));
    }
    for (index, word) in words.iter().enumerate() {
        let may_be_foul = index + 1 == words.len() && row.end.as_deref() == Some("foul");
        let play = if may_be_foul { Builder::play } else { Builder::play_legal };
        usi::play(builder, span.part(word), play)?;
        if let Some(&Some(seconds)) = seconds.get(index) {
            let fault = || span.part(&seconds.to_string()).fault(error!(Syntax, "record.seconds"));
            builder.node().time = Some(time_of(seconds).ok_or_else(fault)?);
        }
    }
    Ok(())
}

fn read_ending(row: &Row, builder: &mut Builder, span: Span) -> Result<(), Error> {
    let found = span.part(row.end.as_deref().unwrap_or("other"));
    let fault = || found.fault(error!(Syntax, "record.ending", known = endings::JSONL.list()));
    let ending: Ending = endings::JSONL.read(found.text).ok_or_else(fault)?;
    if row.end.is_some() || row.winner.is_some() {
        builder.end(ending, found)?;
    }
    match row.winner {
        Some(Side::Black) => builder.name_winner(Color::Black, found),
        Some(Side::White) => builder.name_winner(Color::White, found),
        None => {}
    }
    Ok(())
}

pub fn write(game: &Game, page: &mut Page) {
    let mut row = Map::new();
    let mut others = Map::new();
    if let Some(id) = &game.id {
        row.insert("id".into(), id.as_str().into());
    }
    for (name, value) in &game.headers {
        let replaced = match HEADERS.iter().find(|(_, known)| *known == header::usual(name)) {
            Some(&(field, header::DATE)) => {
                row.insert(field.into(), with_separator(value, "/", "-").into())
            }
            Some(&(field, _)) => row.insert(field.into(), value.as_str().into()),
            None => others.insert(name.clone(), value.as_str().into()),
        };
        page.lose_if(replaced.is_some(), Loss::RepeatedHeaders);
    }
    let start = game.start().sfen();
    row.insert("start".into(), if start == STARTPOS { "startpos".into() } else { start.into() });
    row.insert("moves".into(), usi::moves_text(game).into());
    let seconds = |id| game.node(id).time.map_or(Value::Null, |time| seconds_value(time.spent));
    let times: Vec<_> = game.main_line().skip(1).take(game.moves().count()).map(seconds).collect();
    if times.iter().any(|time| !time.is_null()) {
        row.insert("seconds".into(), times.into());
    }
    if let Some(ending) = game.ending() {
        row.insert("end".into(), endings::JSONL.write(ending).into());
    }
    if let Some(winner) = game.winner() {
        row.insert("winner".into(), ["black", "white"][winner.to_index()].into());
    }
    if !others.is_empty() {
        row.insert("headers".into(), others.into());
    }
    page.line(&printable_json(Value::from(row).to_string()));
}

fn seconds_value(time: Duration) -> Value {
    match time.subsec_millis() {
        0 => time.as_secs().into(),
        _ => (time.as_millis() as f64 / 1000.0).into(),
    }
}

/// A thinking time, to the millisecond.
pub fn time_of(seconds: f64) -> Option<Time> {
    let spent = Duration::from_millis((seconds * 1000.0).round() as u64);
    (0.0..=f64::from(u32::MAX)).contains(&seconds).then_some(Time { spent, total: None })
}

/// Reads JSON that is held in memory whole, where it may take a hundred times its length.
pub fn parse<T: DeserializeOwned>(span: Span) -> Result<T, Error> {
    if span.text.len() > MAX_JSON_BYTES {
        return Err(span.fault(error!(
            TooLarge,
            "record.json_too_big",
            limit = MAX_JSON_BYTES >> 20
        )));
    }
    serde_json::from_str(span.text).map_err(|error| json_fault(span, &error))
}

/// Points at the place in `span` where `serde_json` stopped.
pub fn json_fault(span: Span, error: &serde_json::Error) -> Error {
    const CONTEXT_BYTES: usize = 40;
    let skipped = error.line().saturating_sub(1);
    let line = span.text.split('\n').nth(skipped).unwrap_or_default();
    let text = &line[line.floor_char_boundary(error.column().saturating_sub(CONTEXT_BYTES))..];
    let detail = error.to_string();
    let cause = match error.is_eof() {
        true => error!(Syntax, "record.json_cut"),
        false => error!(
            Syntax,
            "record.json",
            detail = quote(detail.split(" at line ").next().unwrap_or_default())
        ),
    };
    Span { line: span.line + skipped as u64, text }.fault(cause)
}

/// Lists and objects are some program's own data, and no header.
pub fn as_text(value: Value) -> Option<String> {
    match value {
        Value::Null | Value::Array(_) | Value::Object(_) => None,
        Value::String(text) => Some(text),
        other => Some(other.to_string()),
    }
}

/// Changes the separator in a date that starts with its year.
fn with_separator(date: &str, old: &str, new: &str) -> String {
    match date.split_at_checked(4) {
        Some((year, rest)) if year.parse::<u16>().is_ok() && rest.starts_with(old) => {
            date.replacen(old, new, 2)
        }
        _ => date.to_owned(),
    }
}
