//! Why a move was bad, from the board, the engine's two lines and the mate solver.
//!
//! A reason is something that happens after the move played and not after the best move, or the
//! other way round. It carries the line in which it happens. Those are the lines behind the figures,
//! so a reason does not contradict them.

mod advice;
mod king;
mod line;
mod material;
mod motifs;
mod positional;
mod remedy;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use shogi::{Move, PieceType, Position, Square};
use tsume::Mate;

pub(crate) use king::is_hisshi;
use line::Line;
pub(crate) use material::Gain;
pub(crate) use motifs::{Fork, Motif};
pub(crate) use positional::Aspect;
pub(crate) use remedy::Remedy;

/// No advice is drawn from a longer line, which only a mate has.
const REACH_PLIES: usize = 9;

/// What was wrong with a move. It is empty for a move that was no mistake.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnosis {
    /// What the move allowed and what it missed, the main one first.
    pub reasons: Vec<Reason>,
    pub(crate) remedy: Option<Remedy>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub kind: ReasonKind,
    /// From the position before the move if it was missed, and otherwise from the position after.
    pub moves: Vec<Move>,
    /// The `squares` are those of the position after this many of the `moves`.
    pub shown_after: usize,
    /// The attacking piece's, and then those of its targets.
    pub squares: Vec<Square>,
    pub(crate) detail: Detail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReasonKind {
    AllowedMate,
    IgnoredThreat,
    AllowedHisshi,
    AllowedThreat,
    BrokenCastle,
    HungPiece,
    BadTrade,
    Fork,
    Pin,
    Skewer,
    DiscoveredAttack,
    TrappedPiece,
    LostMaterial,
    AllowedPromotion,
    MissedMate,
    MissedHisshi,
    MissedThreat,
    MissedCapture,
    MissedTactic,
    Positional,
}

/// What a reason's sentence needs beyond its line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    Mate(Mate),
    Hisshi,
    /// The mate that follows the line and a pass.
    Threat(Vec<Move>),
    /// The golds and silvers near the king, before the move and after the line.
    Guards(u32, u32),
    Gain(Gain),
    Promotion(PieceType),
    Worse(Option<Aspect>),
}

/// A mistake, and the best play with it and without it.
pub(crate) struct Mistake<'a> {
    pub position: &'a Position,
    /// Starts with the move played.
    pub played: &'a [Move],
    pub best: &'a [Move],
    /// The mover's, before the move and after it.
    pub win_rates: (f64, f64),
    /// The mover's forced mate, if the move let it go.
    pub missed_mate: Option<&'a Mate>,
    /// The opponent's after the move, as a review of that position has it.
    pub allowed_mate: Option<Mate>,
}

/// The lines that a mistake is judged by.
struct Lines {
    /// From before the move, with the move played and with the best.
    played: Line,
    best: Line,
    /// The rest of `played`, in which the opponent moves first.
    punishment: Line,
}

impl Mistake<'_> {
    pub fn diagnose(self) -> Diagnosis {
        let played = Line::new(self.position, self.played);
        let punishment = Line::new(played.after(1), &self.played[1..]);
        let lines = Lines { played, best: Line::new(self.position, self.best), punishment };

        let (allowed, missed) = (self.allowed(&lines), self.missed(&lines));
        let mut reasons: Vec<_> = allowed.into_iter().chain(missed).collect();
        reasons.sort_by_key(|reason| std::cmp::Reverse(reason.weight()));
        if reasons.is_empty() {
            reasons.push(positional::reason(&lines));
        }
        Diagnosis { remedy: remedy::find(&lines, &reasons), reasons }
    }

    /// The plainest of the things that the move allows.
    fn allowed(&self, lines: &Lines) -> Option<Reason> {
        king::allowed_mate(self, lines).or_else(|| king::allowed_hisshi(self, lines)).or_else(
            || match material::allowed(lines) {
                Some(loss) if loss.kind != ReasonKind::LostMaterial => Some(loss),
                loss => king::allowed_threat(self, lines)
                    .or(loss)
                    .or_else(|| king::broken_castle(lines))
                    .or_else(|| material::allowed_promotion(lines)),
            },
        )
    }

    fn missed(&self, lines: &Lines) -> Option<Reason> {
        match self.missed_mate {
            Some(mate) => Some(king::mate(ReasonKind::MissedMate, self.position, mate.clone())),
            None => king::missed_hisshi(self, lines)
                .or_else(|| material::missed(lines))
                .or_else(|| king::missed_threat(self, lines)),
        }
    }
}

impl Diagnosis {
    pub fn main(&self) -> Option<&Reason> {
        self.reasons.first()
    }

    pub fn allowed(&self) -> Option<&Reason> {
        self.reasons.iter().find(|reason| !reason.kind.is_missed())
    }

    pub fn missed(&self) -> Option<&Reason> {
        self.reasons.iter().find(|reason| reason.kind.is_missed())
    }

    pub(crate) fn endangers_king(&self) -> bool {
        self.allowed().is_some_and(|reason| match reason.detail {
            Detail::Mate(_) | Detail::Hisshi | Detail::Threat(_) | Detail::Guards(..) => true,
            Detail::Worse(aspect) => aspect == Some(Aspect::KingSafety),
            Detail::Gain(_) | Detail::Promotion(_) => false,
        })
    }
}

impl Reason {
    /// Whether its line is short enough for a player to be asked to see it.
    pub fn is_within_reach(&self) -> bool {
        self.moves.len() <= REACH_PLIES
    }

    /// For a threat that was allowed or missed, the mate that follows if the defender passes.
    pub fn threat(&self) -> &[Move] {
        if let Detail::Threat(mate) = &self.detail { mate } else { &[] }
    }

    /// Of a move's two reasons, the weightier is the main one. Material counts by its worth.
    fn weight(&self) -> i32 {
        match &self.detail {
            Detail::Mate(_) => i32::MAX,
            Detail::Hisshi => i32::MAX - 1,
            Detail::Gain(gain) => gain.worth(),
            Detail::Threat(_) => shogi::exchange::value(PieceType::GOLD),
            Detail::Guards(..) | Detail::Promotion(_) | Detail::Worse(_) => 0,
        }
    }
}

impl ReasonKind {
    /// Whether it is a chance of the mover's, and not of the opponent's.
    pub fn is_missed(self) -> bool {
        matches!(
            self,
            Self::MissedMate
                | Self::MissedHisshi
                | Self::MissedThreat
                | Self::MissedCapture
                | Self::MissedTactic
        )
    }
}
