//! Ranks, and the level that a user sets for a side.
//!
//! A *strength* is a number on the scale of ranks: 1 is 1 dan, 0 is 1 kyu, and −2 is 3 kyu.

use std::fmt;
use std::str::FromStr;

use messages::{Error, Message, error, message};
use policy::Level;

const KANJI_DIGITS: &str = "一二三四五六七八九";
const KYU: [&str; 3] = ["kyu", "k", "級"];
const DAN: [&str; 3] = ["dan", "d", "段"];
const HIGHEST_AMATEUR: i8 = 7;
/// From this strength up, the professionals' policy is the nearer.
const NEARER_PRO: f64 = 7.0;

/// From 15 kyu to 7 dan, or professional.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(i8);

/// Whose moves and mistakes to forecast for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PlayerLevel {
    /// The record's rank, corrected by the moves so far.
    #[default]
    Auto,
    /// Keen online players in fast games.
    Amateur,
    Rank(Rank),
}

impl Rank {
    pub const LOWEST: Self = Self::kyu(15);
    pub const PRO: Self = Self(10);
    /// The keen online players of [`Level::Amateur`] are about this strong.
    pub const AMATEUR: Self = Self::dan(4);
    /// The training games have few players below this rank.
    pub const LOWEST_MEASURED: Self = Self::kyu(5);

    pub const fn kyu(number: i8) -> Self {
        Self(1 - number)
    }

    pub const fn dan(number: i8) -> Self {
        Self(number)
    }

    /// The weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (Self::LOWEST.0..=HIGHEST_AMATEUR).map(Self).chain([Self::PRO])
    }

    pub fn nearest(strength: f64) -> Self {
        let distance = |rank: &Self| (rank.strength() - strength).abs();
        Self::all().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(Self::PRO)
    }

    pub const fn strength(self) -> f64 {
        self.0 as f64
    }

    /// Such as "3 kyu".
    pub fn name(self) -> Message {
        match self.0 {
            _ if self == Self::PRO => message!("rank.pro"),
            ..=0 => message!("rank.kyu", number = (1 - self.0).to_string()),
            dan => {
                let kanji = KANJI_DIGITS.replacen('一', "初", 1).chars().nth(dan as usize - 1);
                let number = messages::Text::new(dan.to_string(), String::from_iter(kanji));
                message!("rank.dan", number = &number)
            }
        }
    }

    /// Such as "3 kyu players".
    pub fn players(self) -> Message {
        match self {
            Self::PRO => message!("review.pros"),
            _ => message!("rank.players", rank = self.name()),
        }
    }
}

/// The policy's level that is nearer to a strength.
pub fn nearer_level(strength: f64) -> Level {
    if strength >= NEARER_PRO { Level::Pro } else { Level::Amateur }
}

/// The strength that a kyu or a dan stands for, however far out: 3k, 3-kyu, ３級, 十二級 or 初段.
pub(crate) fn written_strength(text: &str) -> Option<i32> {
    let text = text.trim().to_lowercase();
    let before = |units: [&str; 3]| {
        let number = units.iter().find_map(|unit| text.strip_suffix(unit))?;
        read_number(number.trim_end_matches([' ', '-'])).filter(|number| (1..100).contains(number))
    };
    before(KYU).map(|kyu| 1 - kyu).or_else(|| before(DAN))
}

fn read_number(text: &str) -> Option<i32> {
    let kanji = |digit: &str| {
        (1..).zip(KANJI_DIGITS.chars()).find(|(_, it)| digit.chars().eq([*it])).map(|it| it.0)
    };
    let or = |digit: &str, absent| if digit.is_empty() { Some(absent) } else { kanji(digit) };
    let narrow = |c: char| match c {
        '０'..='９' => char::from(b'0' + (u32::from(c) - u32::from('０')) as u8),
        _ => c,
    };
    match text.split_once('十') {
        _ if text == "初" => Some(1),
        Some((tens, ones)) => Some(10 * or(tens, 1)? + or(ones, 0)?),
        None => kanji(text).or_else(|| text.chars().map(narrow).collect::<String>().parse().ok()),
    }
}

impl FromStr for Rank {
    type Err = Error;

    /// 8 and 9 dan count as professional.
    fn from_str(text: &str) -> Result<Self, Error> {
        match written_strength(text) {
            None if ["pro", "プロ"].contains(&&*text.trim().to_lowercase()) => Ok(Self::PRO),
            Some(8..=9) => Ok(Self::PRO),
            Some(steps @ -14..=7) => Ok(Self(steps as i8)),
            _ => Err(error!(InvalidArgument, "rank.unreadable", found = text)),
        }
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            _ if *self == Self::PRO => f.write_str("pro"),
            ..=0 => write!(f, "{}k", 1 - self.0),
            dan => write!(f, "{dan}d"),
        }
    }
}

impl PlayerLevel {
    /// `None` where it is to be judged.
    pub fn strength(self) -> Option<f64> {
        match self {
            Self::Auto => None,
            Self::Amateur => Some(Rank::AMATEUR.strength()),
            Self::Rank(rank) => Some(rank.strength()),
        }
    }

    /// What to call the players that a forecast at this level and `strength` is for.
    pub fn players(self, strength: f64) -> Message {
        match self {
            Self::Amateur => message!("review.amateurs"),
            _ => Rank::nearest(strength).players(),
        }
    }
}

impl From<Level> for PlayerLevel {
    fn from(level: Level) -> Self {
        match level {
            Level::Pro => Self::Rank(Rank::PRO),
            Level::Amateur => Self::Amateur,
        }
    }
}

impl FromStr for PlayerLevel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match &*text.trim().to_lowercase() {
            "auto" => Ok(Self::Auto),
            "amateur" => Ok(Self::Amateur),
            _ => text
                .parse()
                .map(Self::Rank)
                .map_err(|_| error!(InvalidArgument, "rank.no_level", found = text)),
        }
    }
}

impl fmt::Display for PlayerLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => f.write_str("auto"),
            Self::Amateur => f.write_str("amateur"),
            Self::Rank(rank) => rank.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use messages::Lang;

    use super::*;

    #[test]
    fn a_rank_is_read_as_people_write_it() {
        let spellings = [
            (-2.0, &["3k", "3K", "3 kyu", "3-kyu", "3級", "３級", "三級"][..]),
            (-11.0, &["12k", "十二級", "１２級"]),
            (-9.0, &["十級"]),
            (1.0, &["1d", "初段", "1 Dan"]),
            (2.0, &["2d", "二段", "2段"]),
            (10.0, &["pro", "プロ", "九段"]),
        ];
        for (strength, texts) in spellings {
            for text in texts {
                assert_eq!(text.parse::<Rank>().map(Rank::strength), Ok(strength), "{text}");
            }
        }
        for text in ["", "k", "0k", "16k", "10d", "-3k", "3", "三十級", "strong"] {
            assert!(text.parse::<PlayerLevel>().unwrap_err().to_string().contains("3級"), "{text}");
        }
    }

    #[test]
    fn every_rank_is_read_back_from_its_id_and_its_japanese_name() {
        for rank in Rank::all() {
            assert_eq!(rank.to_string().parse(), Ok(rank));
            assert_eq!(rank.name().text(Lang::Japanese).parse(), Ok(rank));
            assert_eq!(Rank::nearest(rank.strength() + 0.4), rank);
        }
    }
}
