//! The rule sets, the two sides and the twelve pits.

use std::fmt;
use std::str::FromStr;

use messages::{Error, Message, error, message};
use serde::{Deserialize, Serialize};

/// Pits in a row.
pub(crate) const ROW: usize = 6;
pub(crate) const PITS: usize = 2 * ROW;
/// Seeds in a set.
pub(crate) const SEEDS: u8 = 48;
/// A store of this many wins.
pub(crate) const MAJORITY: u8 = SEEDS / 2 + 1;
const LETTERS: &[u8; PITS] = b"ABCDEFabcdef";

/// The rule sets differ only in grand slams, which would capture all the opponent's seeds, and in
/// what a repeated position means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rules {
    /// A grand slam is illegal unless every move is one. After a repetition each keeps their row.
    #[default]
    Ayo,
    /// A grand slam is legal and captures nothing. After a repetition each keeps their row.
    Abapa,
    /// A grand slam is illegal unless every move is one. A repetition splits the seeds evenly.
    Awari,
}

impl Rules {
    pub const ALL: [Self; 3] = [Self::Ayo, Self::Abapa, Self::Awari];

    pub fn name(self) -> &'static str {
        match self {
            Self::Ayo => "ayo",
            Self::Abapa => "abapa",
            Self::Awari => "awari",
        }
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let known = Self::ALL.into_iter().find(|rules| text.eq_ignore_ascii_case(rules.name()));
        known.ok_or_else(|| error!(InvalidArgument, "ayo.unknown_rules", found = quoted(text)))
    }
}

/// South owns pits A to F and moves first. `side as usize` indexes pairs, South first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    South,
    North,
}

impl Side {
    pub fn opponent(self) -> Self {
        match self {
            Self::South => Self::North,
            Self::North => Self::South,
        }
    }

    pub fn name(self) -> Message {
        match self {
            Self::South => message!("ayo.south"),
            Self::North => message!("ayo.north"),
        }
    }
}

/// A pit, and so also the move that sows it: A to F, then a to f, in sowing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "char", try_from = "char")]
pub struct Pit(u8);

impl Pit {
    /// `place` counts from the owner's left.
    pub(crate) fn new(side: Side, place: usize) -> Self {
        Self((side as usize * ROW + place) as u8)
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        let index = LETTERS.iter().position(|&known| char::from(known) == letter)?;
        Some(Self(index as u8))
    }

    /// A side's six, from its left.
    pub fn row(side: Side) -> impl Iterator<Item = Self> {
        (0..ROW).map(move |place| Self::new(side, place))
    }

    /// From 0 for A to 11 for f.
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn side(self) -> Side {
        if self.index() < ROW { Side::South } else { Side::North }
    }

    pub fn letter(self) -> char {
        LETTERS[self.index()].into()
    }

    pub(crate) fn place(self) -> usize {
        self.index() % ROW
    }

    /// The pits that seeds from here fall into, lap after lap.
    pub(crate) fn onwards(self) -> impl Iterator<Item = Self> {
        (1..PITS as u8).cycle().map(move |step| Self((self.0 + step) % PITS as u8))
    }
}

impl FromStr for Pit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let pit = text.parse().ok().and_then(Self::from_letter);
        pit.ok_or_else(|| error!(Syntax, "ayo.not_a_pit", found = quoted(text)))
    }
}

impl TryFrom<char> for Pit {
    type Error = Error;

    fn try_from(letter: char) -> Result<Self, Error> {
        letter.to_string().parse()
    }
}

impl From<Pit> for char {
    fn from(pit: Pit) -> Self {
        pit.letter()
    }
}

impl fmt::Display for Pit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// Moves as engines write them: `FfEa`.
pub fn letters(moves: &[Pit]) -> String {
    moves.iter().map(|pit| pit.letter()).collect()
}

/// As much of some bad input as a complaint should repeat.
pub(crate) fn quoted(text: &str) -> String {
    text.chars().take(60).collect()
}
