//! The small objects of JKF.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use shogi::{Color, Square};

use crate::start::{coordinates, square};

/// The preset of a start that is given square by square.
pub const OTHER: &str = "OTHER";

#[derive(Deserialize, Serialize)]
pub struct Initial {
    pub preset: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<State>,
}

#[derive(Deserialize, Serialize)]
pub struct State {
    pub color: Side,
    /// By file, then by rank.
    pub board: [[Cell; 9]; 9],
    pub hands: [BTreeMap<String, u32>; 2],
}

#[derive(Default, Deserialize, Serialize)]
pub struct Cell {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<Side>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
}

#[derive(Deserialize, Serialize)]
pub struct Move {
    pub color: Option<Side>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Place>,
    pub to: Option<Place>,
    pub piece: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub same: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub promote: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capture: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relative: Option<String>,
}

/// The letters of `relative`, and the words of KI2 that they stand for.
pub const RELATIVE: [(char, char); 7] =
    [('L', '左'), ('C', '直'), ('R', '右'), ('U', '上'), ('M', '寄'), ('D', '引'), ('H', '打')];

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Side(pub Color);

impl TryFrom<u8> for Side {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Color::iter().nth(number.into()).map(Self).ok_or("expected color 0 or 1")
    }
}

impl From<Side> for u8 {
    fn from(side: Side) -> Self {
        side.0.to_index() as u8
    }
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Place {
    x: usize,
    y: usize,
}

impl Place {
    pub fn of(square: Square) -> Self {
        let (x, y) = coordinates(square);
        Self { x, y }
    }

    pub fn square(self) -> Option<Square> {
        square(self.x, self.y)
    }

    /// Some writers give a drop the origin 0, 0.
    pub fn is_hand(self) -> bool {
        (self.x, self.y) == (0, 0)
    }
}

#[derive(Deserialize, Serialize)]
pub struct Times {
    pub now: Clock,
    pub total: Option<Clock>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Clock {
    #[serde(skip_serializing_if = "Option::is_none")]
    h: Option<u64>,
    m: u64,
    s: Option<serde_json::Number>,
}

impl Clock {
    pub fn minutes(time: Duration) -> Self {
        Self { h: None, m: time.as_secs() / 60, s: Some((time.as_secs() % 60).into()) }
    }

    pub fn hours(time: Duration) -> Self {
        Self { h: Some(time.as_secs() / 3600), m: time.as_secs() / 60 % 60, ..Self::minutes(time) }
    }

    pub fn duration(&self) -> Option<Duration> {
        let seconds = self.s.as_ref().map_or(Some(0.0), serde_json::Number::as_f64)?;
        let minutes = self.h.unwrap_or(0) as f64 * 60.0 + self.m as f64;
        Some(crate::jsonl::time_of(minutes * 60.0 + seconds)?.spent)
    }
}
