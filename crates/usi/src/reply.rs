//! What an engine says during a search, and at its end.

use std::fmt;
use std::time::Duration;

use shogi::{Score, ShortMove};

use crate::go::parse_move;

/// Starts the line with which an engine refuses a command.
pub const ERROR_PREFIX: &str = "info string Error: ";

/// An `info` line. Any part may be missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    pub depth: Option<u32>,
    pub seldepth: Option<u32>,
    /// The rank of this line, from 1.
    pub multipv: Option<usize>,
    pub score: Option<(Score, Bound)>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    /// How full the hash table is, in thousandths.
    pub hashfull: Option<u32>,
    /// Up to the first word that is no move, such as `resign`, `win` or `rep_inf`.
    pub pv: Vec<ShortMove>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    /// The true score is this or higher.
    Lower,
    Upper,
}

/// A `bestmove` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BestMove {
    Move {
        mv: ShortMove,
        ponder: Option<ShortMove>,
    },
    Resign,
    /// Declares an entering-king win.
    Win,
    Unreadable(String),
}

impl Info {
    /// Reads what follows `info`, skipping whatever makes no sense.
    pub fn parse(text: &str) -> Self {
        let mut info = Self::default();
        let words: Vec<_> = text.split_whitespace().take_while(|&word| word != "string").collect();
        let bound = match words.iter().find(|word| word.ends_with("bound")) {
            Some(&"lowerbound") => Bound::Lower,
            Some(&"upperbound") => Bound::Upper,
            _ => Bound::Exact,
        };
        for (index, &word) in words.iter().enumerate() {
            let rest = &words[index + 1..];
            let next = rest.first().copied().unwrap_or_default();
            match word {
                "depth" => info.depth = next.parse().ok(),
                "seldepth" => info.seldepth = next.parse().ok(),
                "multipv" => info.multipv = next.parse().ok(),
                "nodes" => info.nodes = next.parse().ok(),
                "time" => info.time = next.parse().ok().map(Duration::from_millis),
                "hashfull" => info.hashfull = next.parse().ok(),
                "score" => info.score = parse_score(rest).map(|score| (score, bound)),
                "pv" => info.pv = rest.iter().map_while(|word| parse_move(word)).collect(),
                _ => {}
            }
        }
        info
    }
}

fn parse_score(words: &[&str]) -> Option<Score> {
    match *words {
        ["cp", points, ..] => Some(Score::from_points(points.parse::<f64>().ok()? as i32)),
        // A mate of unknown length is as good as a score can be without naming one.
        ["mate", "+", ..] => Some(Score::from_points(Score::MAX_POINTS)),
        ["mate", "-", ..] => Some(Score::from_points(-Score::MAX_POINTS)),
        ["mate", "0", ..] => Some(Score::mated_in(0)),
        // The sign is read as text, because `-0` has one.
        ["mate", plies, ..] => Some(match plies.strip_prefix('-') {
            Some(plies) => Score::mated_in(plies.parse().ok()?),
            None => Score::mate_in(plies.parse().ok()?),
        }),
        _ => None,
    }
}

impl BestMove {
    /// Reads what follows `bestmove`.
    pub fn parse(text: &str) -> Self {
        let mut words = text.split_whitespace();
        match words.next().unwrap_or_default() {
            // Engines that come from chess have no word for resigning.
            "resign" | "(none)" | "none" => Self::Resign,
            "win" => Self::Win,
            word => match parse_move(word) {
                Some(mv) => Self::Move { mv, ponder: words.nth(1).and_then(parse_move) },
                None => Self::Unreadable(word.to_owned()),
            },
        }
    }
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn field(name: &str, value: Option<impl fmt::Display>) -> String {
            value.map(|value| format!(" {name} {value}")).unwrap_or_default()
        }
        let speed = self.nodes.zip(self.time.filter(|time| !time.is_zero()));
        let moves: Vec<_> = self.pv.iter().map(|mv| mv.to_usi()).collect();
        let fields = [
            field("depth", self.depth),
            field("seldepth", self.seldepth),
            field("multipv", self.multipv),
            field("score", self.score.map(|(score, bound)| score_text(score, bound))),
            field("nodes", self.nodes),
            field("nps", speed.map(|(nodes, time)| (nodes as f64 / time.as_secs_f64()) as u64)),
            field("hashfull", self.hashfull),
            field("time", self.time.map(|time| time.as_millis())),
            field("pv", (!moves.is_empty()).then(|| moves.join(" "))),
        ];
        write!(f, "info{}", fields.concat())
    }
}

fn score_text(score: Score, bound: Bound) -> String {
    let bound = match bound {
        Bound::Exact => "",
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
    };
    match score.mate_plies() {
        Some(plies) if score > Score::DRAW => format!("mate {plies}{bound}"),
        Some(plies) => format!("mate -{plies}{bound}"),
        None => format!("cp {}{bound}", score.points()),
    }
}

impl fmt::Display for BestMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move { mv, ponder: None } => write!(f, "bestmove {}", mv.to_usi()),
            Self::Move { mv, ponder: Some(reply) } => {
                write!(f, "bestmove {} ponder {}", mv.to_usi(), reply.to_usi())
            }
            Self::Resign => f.write_str("bestmove resign"),
            Self::Win => f.write_str("bestmove win"),
            Self::Unreadable(word) => write!(f, "bestmove {word}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_read_is_written_back() {
        for text in [
            "depth 3 seldepth 5 multipv 2 score cp -40 upperbound nodes 500 nps 250 time 2000 pv 7g7f",
            "score mate -0",
            "score mate 7 lowerbound hashfull 12 pv G*5b 8h2b+",
        ] {
            assert_eq!(Info::parse(text).to_string(), format!("info {text}"));
        }
        for text in ["7g7f", "7g7f ponder 3c3d", "resign", "win", "7g7z"] {
            assert_eq!(BestMove::parse(text).to_string(), format!("bestmove {text}"));
        }
    }

    #[test]
    fn odd_lines_give_what_they_can() {
        for (text, understood) in [
            ("score mate + pv 7g7f win", "score cp 31111 pv 7g7f"),
            ("score mate - pv resign", "score cp -31111"),
            ("score mate +3 pv 7g7f rep_inf 3c3d", "score mate 3 pv 7g7f"),
            ("pv 7g7f (32.5%) score cp +12.0 depth 0", "depth 0 score cp 12 pv 7g7f"),
            ("score cp 99999999999 nodes", "score cp 31111"),
            ("depth 2 string score cp 5 pv 7g7f", "depth 2"),
            ("depth 4 score cp", "depth 4"),
        ] {
            assert_eq!(Info::parse(text).to_string(), format!("info {understood}"));
        }
    }
}
