//! Whose moves and mistakes to forecast.

use std::fmt;
use std::str::FromStr;

use fallibility::{PlayerLevel, Rank, nearer_level};
use messages::{Error, error};
use serde::{Deserialize, Serialize};
use shogi::{Color, Game};

id_enum! {
    /// A level for both sides. [`Levels`] has ranks too, and one for each side.
    Level {
        /// Professionals.
        Pro = "pro",
        /// Keen online players in fast games, not beginners.
        Amateur = "amateur",
        /// The record's ranks, corrected by the moves so far. A report never has it: it gives the
        /// nearer of the other two.
        Auto = "auto",
    }
}

/// Black's level and White's. It is read from, and written as, the text of `--level`.
///
/// ```
/// let levels: kansosen::Levels = "3級, auto".parse()?;
/// assert_eq!(levels.to_string(), "3k,auto");
/// assert_eq!("amateur".parse(), Ok(kansosen::Levels::from(kansosen::Level::Amateur)));
/// # Ok::<(), kansosen::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(into = "String", try_from = "String")]
pub struct Levels(pub(crate) [PlayerLevel; 2]);

impl Level {
    pub(crate) fn of(level: policy::Level) -> Self {
        match level {
            policy::Level::Pro => Self::Pro,
            policy::Level::Amateur => Self::Amateur,
        }
    }
}

impl Levels {
    /// Whether a side's strength is left to be judged.
    pub fn is_auto(self) -> bool {
        self.0.contains(&PlayerLevel::Auto)
    }

    /// The policy's level that is nearer, where no move is judged. A player of whom the record says
    /// nothing is taken to be a professional.
    pub(crate) fn nearer(self, game: &Game) -> policy::Level {
        let strength = |side: Color| {
            let stated = || Some(review::players::stated(game, side)?.quantile(0.6));
            self.0[side.to_index()].strength().or_else(stated)
        };
        let known: Vec<f64> = Color::iter().filter_map(strength).collect();
        nearer_level(match known.len() {
            0 => Rank::PRO.strength(),
            count => known.iter().sum::<f64>() / count as f64,
        })
    }
}

impl From<Level> for Levels {
    fn from(level: Level) -> Self {
        let each = match level {
            Level::Pro => PlayerLevel::Rank(Rank::PRO),
            Level::Amateur => PlayerLevel::Amateur,
            Level::Auto => PlayerLevel::Auto,
        };
        Self([each; 2])
    }
}

impl FromStr for Levels {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.split([',', '，', '、']).collect::<Vec<_>>()[..] {
            [both] => Ok(Self([both.parse()?; 2])),
            [black, white] => Ok(Self([black.parse()?, white.parse()?])),
            _ => Err(error!(InvalidArgument, "rank.no_level", found = text)),
        }
    }
}

impl fmt::Display for Levels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            [black, white] if black == white => black.fmt(f),
            [black, white] => write!(f, "{black},{white}"),
        }
    }
}

impl From<Levels> for String {
    fn from(levels: Levels) -> Self {
        levels.to_string()
    }
}

impl TryFrom<String> for Levels {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}
