//! A review, as plain data.

use fallibility::{
    BLUNDER_LOSS, Choice, Conditions, Forecast, Judgement, LOSSES, Phase, PlayerLevel,
    PositionFeatures, Rank, Situation, Variables, nearer_level,
};
use messages::{Message, Text};
use policy::{Level, MoveProbability};
use shogi::{Color, Move, Score, Sides};

use crate::players::Assessment;
use crate::{Diagnosis, Effort, KeyMoment, Overturn, ReasonKind};

/// The least loss of win rate that makes a turning point, and the least that is called a mistake.
pub const TURNING_POINT: f64 = 0.15;
const SLIP: f64 = 0.08;
/// A move holds if it loses less than this.
pub const HOLDS: f64 = LOSSES[0];
/// A mistake is easy to avoid if at least the first share of such players play a move that holds, and
/// hard if less than the second would. A mate is within reach if that second share would carry it out.
const EASY_SHARE: f64 = 0.4;
const HARD_SHARE: f64 = 0.15;
/// A mate of up to this many plies is within anyone's reach: those who miss it gain most by the drill.
const SHORT_MATE_PLIES: usize = 3;
/// The ranks for which each candidate's chance is charted.
pub const CHART_RANKS: [Rank; 9] = [
    Rank::kyu(10),
    Rank::kyu(8),
    Rank::kyu(6),
    Rank::kyu(4),
    Rank::kyu(2),
    Rank::dan(1),
    Rank::dan(3),
    Rank::dan(5),
    Rank::PRO,
];

#[derive(Clone, Debug)]
pub struct Review {
    pub method: Method,
    /// The position before each move, and then the last position.
    pub entries: Vec<Entry>,
    /// In the order of the game.
    pub key_moments: Vec<KeyMoment>,
    pub formations: formations::Report,
    /// Black and White.
    pub players: [Assessment; 2],
}

/// How a review was made.
#[derive(Clone, Debug)]
pub struct Method {
    /// As they were asked for: Black's and White's.
    pub levels: [PlayerLevel; 2],
    /// What those came to in the last position.
    pub strengths: [f64; 2],
    pub sides: Sides,
    pub used: Conditions,
    pub effort: Effort,
    /// What the risk model was fitted to.
    pub fitted_to: Conditions,
}

/// One position, from the mover's side.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The number of the move to be played, from 1 at the record's start.
    pub ply: usize,
    pub mover: Color,
    pub sides: Sides,
    pub phase: Phase,
    /// May come from a deeper search that later moves prompted.
    pub judgement: Judgement,
    /// The chance that a person thinks first of its best move.
    pub best_probability: f64,
    /// Who the forecasts are for. Those know nothing of this move or later ones.
    pub level: PlayerLevel,
    pub situation: Situation,
    pub forecast: Forecast,
    /// The engine's win rate, likewise without hindsight.
    pub first_win_rate: f64,
    /// Every legal move, likeliest first, and how many of them reports list.
    pub choices: Vec<Choice>,
    pub listed: usize,
    /// The share of them that the short searches see lose.
    pub(crate) temptation: f64,
    /// The chief candidates, each with its chance at each of [`CHART_RANKS`].
    pub by_rank: Vec<(Move, [f64; CHART_RANKS.len()])>,
    /// Given where the moves were searched more deeply, and that contradicts the forecast.
    pub overturn: Option<Overturn>,
    /// For a mate that was missed, the chance that such a player carries it out.
    pub mate_chance: Option<f64>,
    pub variables: Option<Variables>,
    pub human: Vec<MoveProbability>,
    pub mates: tsume::Moment,
    /// Whether the move played is a brinkmate (必至).
    pub is_hisshi: bool,
    pub diagnosis: Diagnosis,
    pub played: Option<Played>,
}

#[derive(Clone, Debug)]
pub struct Played {
    pub mv: Move,
    pub probability: f64,
    /// The next position's judgement, from the side of this move and with a line that starts with it.
    pub outcome: Judgement,
    /// Nothing for the best move, even where the next position is judged worse.
    pub loss: f64,
    /// Given for turning points.
    pub avoidance: Option<Avoidance>,
    /// Given for a good move that few would find.
    pub credit: Option<Credit>,
    /// The names of the tesuji that it is, if it is a good move. A move that is only tried has none.
    pub tesuji: Vec<Text>,
}

#[derive(Clone, Debug)]
pub struct Credit {
    /// The chance that such a player plays this move, or another that holds.
    pub share: f64,
    /// The likeliest move that does not hold.
    pub tempting: Alternative,
}

/// Whether people would have kept clear of a mistake.
#[derive(Clone, Copy, Debug)]
pub struct Avoidance {
    /// The chance that such a player plays a move that holds.
    pub share: f64,
}

/// A move that could be played, and where it leads.
#[derive(Clone, Debug)]
pub struct Alternative {
    /// The chance that such a player plays it.
    pub probability: f64,
    /// For the player who makes it.
    pub score: Score,
    /// The move, and the best play after it.
    pub line: Vec<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Moderate,
    Hard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Slip,
    Mistake,
    Blunder,
}

impl Method {
    /// The policy's level that is nearer to the two players.
    pub fn level(&self) -> Level {
        nearer_level(self.strengths[0].midpoint(self.strengths[1]))
    }
}

impl Entry {
    /// What to call the players that the forecasts are for.
    pub fn players(&self) -> Message {
        self.level.players(self.situation.strengths[0])
    }

    /// The chance that such a player plays `mv`.
    pub fn chance(&self, mv: Move) -> f64 {
        Choice::chance(&self.choices, mv)
    }

    pub fn listed_choices(&self) -> &[Choice] {
        &self.choices[..self.listed.min(self.choices.len())]
    }

    /// Whether a mate was missed that a player of this strength cannot be asked to see.
    pub fn is_mate_out_of_reach(&self) -> bool {
        let plies = self.mates.mate.as_ref().map_or(0, |mate| mate.moves.len());
        plies > SHORT_MATE_PLIES && self.mate_chance.is_some_and(|chance| chance < HARD_SHARE)
    }

    /// Whether the main reason for a mistake is one that such a player can be asked to see.
    pub fn is_within_reach(&self) -> bool {
        self.diagnosis.main().is_some_and(|reason| match reason.kind {
            ReasonKind::MissedMate => !self.is_mate_out_of_reach(),
            _ => reason.is_within_reach(),
        })
    }

    /// Takes a better judgement than the first search's.
    pub(crate) fn judge(&mut self, judgement: Judgement, features: &PositionFeatures) {
        self.best_probability = judgement.best().map_or(0.0, |best| features.probability(best));
        self.judgement = judgement;
    }

    /// The verdict on the move that has this `outcome`.
    pub(crate) fn verdict(&self, outcome: Judgement, features: &PositionFeatures) -> Played {
        let mv = outcome.line[0];
        let loss = match self.judgement.best() == Some(mv) {
            true => 0.0,
            false => self.judgement.score.win_rate().loss_to(outcome.score.win_rate()),
        };
        let probability = features.probability(mv);
        Played { mv, probability, outcome, loss, avoidance: None, credit: None, tesuji: Vec::new() }
    }

    /// At a turning point that was not hard to avoid: its loss, times the chance of avoiding it.
    pub fn avoidable_loss(&self) -> Option<f64> {
        let played = self.played.as_ref()?;
        let avoidance = played.avoidance.filter(|it| it.difficulty() != Difficulty::Hard)?;
        Some(played.loss * avoidance.share)
    }

    /// Whether the mover's last move among `entries` kept a mate, which this one goes on with.
    pub fn continues_mate(&self, entries: &[Self]) -> bool {
        let last_turn = entries.get(self.ply.wrapping_sub(3));
        last_turn.is_some_and(|last| last.mates.fate == Some(tsume::Fate::Kept))
            && !self.mates.is_missed()
    }

    /// What the game calls the mover.
    pub fn side(&self) -> Message {
        self.sides.name(self.mover)
    }

    /// The mover's win rate after a move that cost nothing, if the engine's opinion changed with it.
    pub fn revised_win_rate(&self) -> Option<f64> {
        let played = self.played.as_ref().filter(|played| played.loss == 0.0)?;
        Some(played.win_rate()).filter(|after| (after - self.win_rate()).abs() >= SLIP)
    }

    pub fn loss(&self, alternative: &Alternative) -> f64 {
        self.judgement.score.win_rate().loss_to(alternative.score.win_rate())
    }

    pub fn win_rate(&self) -> f64 {
        self.judgement.score.win_rate().fraction()
    }

    pub fn black_win_rate(&self) -> f64 {
        self.for_black(self.win_rate())
    }

    pub fn black_practical_win_rate(&self) -> f64 {
        self.for_black(self.forecast.practical_win_rate)
    }

    fn for_black(&self, rate: f64) -> f64 {
        if self.mover == Color::Black { rate } else { 1.0 - rate }
    }

    /// Whether the best thing to do is to declare an entering-king win.
    pub fn declares(&self) -> bool {
        self.judgement.line.is_empty() && self.judgement.score == Score::mate_in(1)
    }
}

impl Played {
    pub fn holds(&self) -> bool {
        self.loss < HOLDS
    }

    /// The mover's, after the move.
    pub fn win_rate(&self) -> f64 {
        self.outcome.score.win_rate().fraction()
    }

    pub fn severity(&self) -> Option<Severity> {
        let grades = [
            (BLUNDER_LOSS, Severity::Blunder),
            (TURNING_POINT, Severity::Mistake),
            (SLIP, Severity::Slip),
        ];
        grades.into_iter().find(|(least, _)| self.loss >= *least).map(|(_, severity)| severity)
    }
}

impl Avoidance {
    pub fn difficulty(self) -> Difficulty {
        match self.share {
            EASY_SHARE.. => Difficulty::Easy,
            HARD_SHARE.. => Difficulty::Moderate,
            _ => Difficulty::Hard,
        }
    }
}
