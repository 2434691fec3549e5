//! Each reason's name, and what a player can do about it.

use std::collections::BTreeMap;

use messages::{Message, message};

use super::ReasonKind;

impl ReasonKind {
    pub fn name(self) -> Message {
        match self {
            Self::AllowedMate => message!("reason.allowed_mate"),
            Self::IgnoredThreat => message!("reason.ignored_threat"),
            Self::AllowedHisshi => message!("reason.allowed_hisshi"),
            Self::AllowedThreat => message!("reason.allowed_threat"),
            Self::BrokenCastle => message!("reason.broken_castle"),
            Self::HungPiece => message!("reason.hung_piece"),
            Self::BadTrade => message!("reason.bad_trade"),
            Self::Fork => message!("reason.fork"),
            Self::Pin => message!("reason.pin"),
            Self::Skewer => message!("reason.skewer"),
            Self::DiscoveredAttack => message!("reason.discovered_attack"),
            Self::TrappedPiece => message!("reason.trapped_piece"),
            Self::LostMaterial => message!("reason.lost_material"),
            Self::AllowedPromotion => message!("reason.allowed_promotion"),
            Self::MissedMate => message!("reason.missed_mate"),
            Self::MissedHisshi => message!("reason.missed_hisshi"),
            Self::MissedThreat => message!("reason.missed_threat"),
            Self::MissedCapture => message!("reason.missed_capture"),
            Self::MissedTactic => message!("reason.missed_tactic"),
            Self::Positional => message!("reason.positional"),
        }
    }

    /// The habit that prevents it. A positional mistake has none that is known.
    pub fn advice(self) -> Option<Message> {
        Some(match self {
            Self::AllowedMate => message!("advice.allowed_mate"),
            Self::IgnoredThreat => message!("advice.ignored_threat"),
            Self::AllowedHisshi => message!("advice.allowed_hisshi"),
            Self::AllowedThreat => message!("advice.allowed_threat"),
            Self::BrokenCastle => message!("advice.broken_castle"),
            Self::HungPiece => message!("advice.hung_piece"),
            Self::BadTrade => message!("advice.bad_trade"),
            Self::Fork => message!("advice.fork"),
            Self::Pin | Self::Skewer => message!("advice.pin"),
            Self::DiscoveredAttack => message!("advice.discovered_attack"),
            Self::TrappedPiece => message!("advice.trapped_piece"),
            Self::LostMaterial => message!("advice.lost_material"),
            Self::AllowedPromotion => message!("advice.allowed_promotion"),
            Self::MissedMate => message!("advice.missed_mate"),
            Self::MissedHisshi => message!("advice.missed_hisshi"),
            Self::MissedThreat => message!("advice.missed_threat"),
            Self::MissedCapture => message!("advice.missed_capture"),
            Self::MissedTactic => message!("advice.missed_tactic"),
            Self::Positional => return None,
        })
    }

    /// The kinds to practise, the most rewarding first. Each mistake comes with what avoiding it is
    /// worth: its loss, times the chance of thinking of a move that holds.
    pub fn to_practise(mistakes: impl Iterator<Item = (Self, f64)>) -> Vec<Self> {
        let mut sums = BTreeMap::new();
        for (kind, worth) in mistakes.filter(|(kind, _)| kind.advice().is_some()) {
            *sums.entry(kind).or_insert(0.0) += worth;
        }
        let mut ranked: Vec<(Self, f64)> = sums.into_iter().collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked.into_iter().map(|(kind, _)| kind).collect()
    }
}
