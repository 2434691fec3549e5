//! The JSON that other programs rely on, which is also what the library returns. Moves are USI
//! text, and rates are fractions from the mover's side.

use fallibility::{Conditions, Driver};
use serde::Serialize;
use shogi::Move;
use tsume::{Fate, Length, Mate};

use crate::{Alternative, Difficulty, Entry, Explanation, Method, Review};

/// One game's review. Serialised, it is a line of `kansosen review --format json`.
#[derive(Clone, Debug, Serialize)]
pub struct GameReport {
    /// The name that its collection gives the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(flatten)]
    method: MethodReport,
    /// The position before each move.
    pub moves: Vec<PositionReport>,
    /// The last position: where a player resigned, or where a live game stands.
    #[serde(rename = "final")]
    pub last: PositionReport,
    formations: formations::Report,
}

/// One position, from the mover's side.
#[derive(Clone, Debug, Serialize)]
pub struct PositionReport {
    /// The number of the move to be played, from 1 at the record's start.
    pub ply: usize,
    /// The move played. The last position has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played: Option<String>,
    /// The engine's move, or `win` for a declaration. `None` where the game is over.
    pub best: Option<String>,
    pub win_rate: f64,
    /// The win rate that the move played gave up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loss: Option<f64>,
    /// The chance that a player of the chosen level loses 0.3 or more on this move.
    pub risk: f64,
    /// The same chance, by the variables of Mizuta, Kinebuchi and Ito (2025).
    pub paper_risk: f64,
    /// The likeliest human moves, likeliest first.
    pub human: Vec<HumanMove>,
    score: i32,
    line: Vec<String>,
    best_probability: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    played_probability: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    avoidance: Option<AvoidanceReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mate: Option<MateReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    threat: Option<MateReport>,
}

/// A move that a person might play.
#[derive(Clone, Debug, Serialize)]
pub struct HumanMove {
    #[serde(rename = "move")]
    pub usi: String,
    pub probability: f64,
    #[serde(flatten)]
    outcome: Option<OutcomeReport>,
}

#[derive(Clone, Debug, Serialize)]
struct OutcomeReport {
    win_rate: f64,
    loss: f64,
    line: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
struct MethodReport {
    level: &'static str,
    #[serde(flatten)]
    used: Conditions,
    risk_fitted_to: Conditions,
}

#[derive(Clone, Debug, Serialize)]
struct AvoidanceReport {
    difficulty: &'static str,
    probability: f64,
}

#[derive(Clone, Debug, Serialize)]
struct MateReport {
    moves: Vec<String>,
    shortest: bool,
    pattern: Option<PatternReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fate: Option<&'static str>,
}

#[derive(Clone, Debug, Serialize)]
struct PatternReport {
    en: String,
    ja: String,
}

#[derive(Serialize)]
struct ExplanationReport<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    #[serde(flatten)]
    method: MethodReport,
    sfen: String,
    #[serde(flatten)]
    position: PositionReport,
    drivers: &'a [Driver],
}

pub fn review(id: Option<&str>, review: &Review) -> GameReport {
    let mut moves: Vec<_> = review.entries.iter().map(position).collect();
    let last = moves.pop().expect("a review has its last position");
    let formations = review.formations.clone();
    GameReport { id: id.map(String::from), method: method(&review.method), moves, last, formations }
}

pub fn explanation<'a>(
    id: Option<&'a str>,
    sfen: String,
    explanation: &'a Explanation,
) -> impl Serialize + 'a {
    let human = |alternative: &Alternative| HumanMove {
        usi: alternative.line[0].to_usi(),
        probability: alternative.probability,
        outcome: Some(OutcomeReport {
            win_rate: alternative.score.win_rate().fraction(),
            loss: explanation.loss(alternative),
            line: usi(&alternative.line),
        }),
    };
    let position = PositionReport {
        played: explanation.played.map(Move::to_usi),
        human: explanation.alternatives.iter().map(human).collect(),
        ..position(&explanation.entry)
    };
    ExplanationReport {
        id,
        method: method(&explanation.method),
        sfen,
        position,
        drivers: &explanation.drivers,
    }
}

fn usi(moves: &[Move]) -> Vec<String> {
    moves.iter().map(|mv| mv.to_usi()).collect()
}

fn method(method: &Method) -> MethodReport {
    MethodReport {
        level: method.level.name(),
        used: method.used.clone(),
        risk_fitted_to: method.fitted_to.clone(),
    }
}

fn position(entry: &Entry) -> PositionReport {
    let played = entry.played.as_ref();
    let human = entry.human.iter().map(|guess| HumanMove {
        usi: guess.mv.to_usi(),
        probability: guess.probability,
        outcome: None,
    });
    let avoidance = played.and_then(|played| played.avoidance).map(|avoidance| AvoidanceReport {
        difficulty: match avoidance.difficulty() {
            Difficulty::Easy => "easy",
            Difficulty::Moderate => "moderate",
            Difficulty::Hard => "hard",
        },
        probability: avoidance.share,
    });
    PositionReport {
        ply: entry.ply,
        played: played.map(|played| played.mv.to_usi()),
        best: entry
            .judgement
            .best()
            .map(Move::to_usi)
            .or_else(|| entry.declares().then(|| "win".to_owned())),
        win_rate: entry.win_rate(),
        loss: played.map(|played| played.loss),
        risk: entry.risk,
        paper_risk: entry.risk,
        human: human.collect(),
        score: entry.judgement.score.points(),
        line: usi(&entry.judgement.line),
        best_probability: entry.best_probability,
        played_probability: played.map(|played| played.probability),
        avoidance,
        mate: entry.mates.mate.as_ref().map(|found| mate(found, entry.mates.fate)),
        threat: entry.mates.threat.as_ref().map(|threat| mate(threat, None)),
    }
}

fn mate(mate: &Mate, fate: Option<Fate>) -> MateReport {
    MateReport {
        moves: usi(&mate.moves),
        shortest: mate.length != Length::First,
        pattern: mate.pattern.as_ref().map(|name| PatternReport {
            en: name.english.to_string(),
            ja: name.japanese.to_string(),
        }),
        fate: fate.map(|fate| match fate {
            Fate::Kept => "kept",
            Fate::Missed => "missed",
            Fate::Unknown => "unknown",
        }),
    }
}
