//! What a review says of one position.

use messages::Text;
use policy::MoveProbability;
use review::{Alternative, Entry};
use serde::Serialize;
use shogi::{Move, Position};

use super::{Reason, usi};

/// One position, from the mover's side.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PositionReport {
    /// The number of the move to be played, from 1 at the record's start.
    pub ply: usize,
    /// The position itself.
    pub sfen: String,
    /// The move played. The last position has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played: Option<String>,
    /// The time spent on that move, if the record has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// The engine's move, or `win` for a declaration. `None` where the game is over.
    pub best: Option<String>,
    /// The mover's chance of winning with an engine's play.
    pub win_rate: f64,
    /// The win rate that the move played gave up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loss: Option<f64>,
    /// What such a loss is called, if it is 0.08 or more.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub severity: Option<Severity>,
    /// The strength that the forecasts are for, as in [`Strength`](super::Strength).
    pub strength: f64,
    /// What such a player plays after thinking, likeliest first.
    pub choices: Vec<Choice>,
    /// How hard the position is: the chance that such a player loses 0.05 or more on this move.
    pub hardness: f64,
    /// The engine's win rate as its first search found it, without hindsight.
    pub first_win_rate: f64,
    /// Given where deeper searches of the moves contradict the forecast.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overturn: Option<Overturn>,
    /// The chance that such a player loses 0.3 or more on this move.
    pub risk: f64,
    /// The same chance, by the variables of Mizuta, Kinebuchi and Ito (2025).
    pub paper_risk: f64,
    /// The mover's chance of winning when such people, not engines, play on.
    pub practical_win_rate: f64,
    /// The moves that people think of first, likeliest first.
    pub human: Vec<HumanMove>,
    /// The chance of losing 0.1 or more on this move.
    pub risk_10: f64,
    /// The chance of losing 0.5 or more on this move.
    pub risk_50: f64,
    /// The stage of the game, told from the board and the hands.
    pub phase: Phase,
    /// The engine's score in points, where a pawn is about 100.
    pub score: i32,
    /// The engine's line, starting with `best`.
    pub line: Vec<String>,
    /// The chance that a person thinks first of `best`.
    pub best_probability: f64,
    /// The same for the move played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played_probability: Option<f64>,
    /// Given at a turning point, which is a loss of 0.15 or more.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub avoidance: Option<Avoidance>,
    /// Given for a good move that few would find.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub credit: Option<Credit>,
    /// The mover's forced mate, if one was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mate: Option<Mate>,
    /// The mate that the move played threatens (詰めろ).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threat: Option<Mate>,
    /// Whether the move played is a brinkmate (必至): no defence stops a mate.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub hisshi: bool,
    /// The names of the tesuji that the move played is, if it is a good move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tesuji: Vec<Text>,
    /// Why the move played was bad, if it lost 0.15 or more. The main reason comes first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<Reason>,
}

/// A move that a player might make after thinking.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    #[serde(rename = "move")]
    pub usi: String,
    /// The chance that it is played.
    pub probability: f64,
    /// The win rate that it is expected to give up, allowing for the search's own error.
    pub loss: f64,
}

/// A forecast, and what deeper searches make of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Overturn {
    /// The size of loss: 0.1, 0.3 or 0.5.
    pub loss: f64,
    /// The forecast chance of losing that much.
    pub forecast: f64,
    /// By the deeper searches: the least that the chance can be if that is more, or else the most.
    pub checked: f64,
}

/// A move that a person might play. The last three fields are given where it was searched.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HumanMove {
    /// The move.
    #[serde(rename = "move")]
    pub usi: String,
    /// The chance that a person thinks first of it. For a tempting move, the chance that it is played.
    pub probability: f64,
    /// The mover's win rate after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win_rate: Option<f64>,
    /// The win rate that it gives up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loss: Option<f64>,
    /// The move, and the best play after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<String>>,
}

/// Whether people would have kept clear of a mistake.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Avoidance {
    /// That chance in a word.
    pub difficulty: Difficulty,
    /// The chance that such a player plays a move that holds, which is one that loses less than 0.1.
    pub probability: f64,
}

/// Why a move was hard to find.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Credit {
    /// The chance that such a player plays this move, or another that holds.
    pub probability: f64,
    /// The likeliest move that does not hold.
    pub tempting: HumanMove,
}

/// A forced mate.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mate {
    /// The line, which ends in mate.
    pub moves: Vec<String>,
    /// Whether it is known that there is no shorter one.
    pub shortest: bool,
    /// What players call the final shape.
    pub pattern: Option<Text>,
    /// What the move played did with the mate. A threat has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fate: Option<Fate>,
    /// Whether it is a mate in one that the mover did not play. Its fate may still be `Kept`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub passed_over: bool,
    /// For a mate that was missed, the chance that such a player carries it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probability: Option<f64>,
}

id_enum! {
    /// A stage of the game.
    Phase mirrors fallibility::Phase {
        /// Before the pieces are exchanged in earnest.
        Opening = "opening",
        /// The fight is on, but the kings are not yet under attack.
        Middle = "middle",
        /// The kings are under attack.
        Endgame = "endgame",
    }
}

id_enum! {
    /// How bad a move is.
    Severity mirrors review::Severity {
        /// It loses 0.08 or more.
        Slip = "slip",
        /// It loses 0.15 or more.
        Mistake = "mistake",
        /// It loses 0.3 or more.
        Blunder = "blunder",
    }
}

id_enum! {
    /// How hard a mistake was to avoid.
    Difficulty mirrors review::Difficulty {
        /// 40% of players or more would play a move that holds.
        Easy = "easy",
        /// From 15% to 40% would.
        Moderate = "moderate",
        /// Under 15% would.
        Hard = "hard",
    }
}

id_enum! {
    /// What became of a forced mate.
    Fate mirrors tsume::Fate {
        /// The move played keeps a forced mate.
        Kept = "kept",
        /// The move played lets it go.
        Missed = "missed",
        /// The solver could not settle the move played.
        Unknown = "unknown",
    }
}

impl PositionReport {
    pub(crate) fn new(entry: &Entry, position: &Position) -> Self {
        let played = entry.played.as_ref();
        let declaration = entry.declares().then(|| "win".to_owned());
        Self {
            ply: entry.ply,
            sfen: position.sfen(),
            played: played.map(|played| played.mv.to_usi()),
            seconds: None,
            best: entry.judgement.best().map(Move::to_usi).or(declaration),
            win_rate: entry.win_rate(),
            loss: played.map(|played| played.loss),
            severity: played.and_then(review::Played::severity).map(Severity::of),
            strength: entry.situation.strengths[0],
            choices: (entry.listed_choices().iter())
                .map(|it| Choice {
                    usi: it.mv.to_usi(),
                    probability: it.probability,
                    loss: it.loss,
                })
                .collect(),
            hardness: entry.forecast.hardness,
            first_win_rate: entry.first_win_rate,
            overturn: (entry.overturn).map(|review::Overturn { loss, forecast, checked }| {
                Overturn { loss, forecast, checked }
            }),
            risk: entry.forecast.risk(),
            paper_risk: entry.forecast.paper_risk,
            practical_win_rate: entry.forecast.practical_win_rate,
            human: entry.human.iter().map(HumanMove::predicted).collect(),
            risk_10: entry.forecast.risks[0],
            risk_50: entry.forecast.risks[2],
            phase: Phase::of(entry.phase),
            score: entry.judgement.score.points(),
            line: usi(&entry.judgement.line),
            best_probability: entry.best_probability,
            played_probability: played.map(|played| played.probability),
            avoidance: played.and_then(|played| played.avoidance).map(|avoidance| Avoidance {
                difficulty: Difficulty::of(avoidance.difficulty()),
                probability: avoidance.share,
            }),
            credit: played.and_then(|played| played.credit.as_ref()).map(|credit| Credit {
                probability: credit.share,
                tempting: HumanMove::searched(entry, &credit.tempting),
            }),
            mate: entry.mates.mate.as_ref().map(|mate| Mate {
                passed_over: entry.mates.passed_over,
                probability: entry.mate_chance,
                ..Mate::new(mate, entry.mates.fate)
            }),
            threat: entry.mates.threat.as_ref().map(|threat| Mate::new(threat, None)),
            hisshi: entry.is_hisshi,
            tesuji: played.map(|played| played.tesuji.clone()).unwrap_or_default(),
            reasons: entry.diagnosis.reasons.iter().map(Reason::of).collect(),
        }
    }
}

impl HumanMove {
    pub(crate) fn predicted(&MoveProbability { mv, probability }: &MoveProbability) -> Self {
        Self { usi: mv.to_usi(), probability, win_rate: None, loss: None, line: None }
    }

    pub(crate) fn searched(entry: &Entry, alternative: &Alternative) -> Self {
        Self {
            usi: alternative.line[0].to_usi(),
            probability: alternative.probability,
            win_rate: Some(alternative.score.win_rate().fraction()),
            loss: Some(entry.loss(alternative)),
            line: Some(usi(&alternative.line)),
        }
    }
}

impl Mate {
    fn new(mate: &tsume::Mate, fate: Option<tsume::Fate>) -> Self {
        Self {
            moves: usi(&mate.moves),
            shortest: mate.length != tsume::Length::First,
            pattern: mate.pattern.clone(),
            fate: fate.map(Fate::of),
            passed_over: false,
            probability: None,
        }
    }
}
