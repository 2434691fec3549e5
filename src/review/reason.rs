//! Why a move was bad.

use serde::Serialize;

use super::usi;

/// One thing that a bad move allowed or missed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// What it is.
    pub kind: ReasonKind,
    /// The line that shows it: from the position before the move if it was missed, and otherwise from
    /// the position after.
    pub moves: Vec<String>,
    /// The attacking piece's square, and then those of its targets.
    pub squares: Vec<String>,
    /// The `squares` are those of the position after this many of the `moves`.
    pub shown_after: usize,
    /// For a threat that was allowed or missed, the mate that follows the line if the defender passes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub threat: Vec<String>,
}

id_enum! {
    /// What a bad move allowed or missed.
    ReasonKind mirrors review::ReasonKind {
        /// The opponent now has a mate (頓死).
        AllowedMate = "allowed_mate",
        /// The opponent threatened mate (詰めろ), and still has one.
        IgnoredThreat = "ignored_threat",
        /// The opponent now has a brinkmate (必至).
        AllowedHisshi = "allowed_hisshi",
        /// The opponent gets in a threat of mate.
        AllowedThreat = "allowed_threat",
        /// The king loses a gold or a silver of its castle.
        BrokenCastle = "broken_castle",
        /// A piece can be taken at once, for less than it is worth.
        HungPiece = "hung_piece",
        /// The move began an exchange that loses material.
        BadTrade = "bad_trade",
        /// Two pieces are attacked at once, and one is lost.
        Fork = "fork",
        /// A piece is lost because it shields another.
        Pin = "pin",
        /// A piece moves, and the one behind it is lost.
        Skewer = "skewer",
        /// One piece uncovers another's attack, and material is lost.
        DiscoveredAttack = "discovered_attack",
        /// A piece is lost because it has nowhere to go.
        TrappedPiece = "trapped_piece",
        /// Material is lost in some other way.
        LostMaterial = "lost_material",
        /// The opponent makes a dragon, a horse or a tokin.
        AllowedPromotion = "allowed_promotion",
        /// The mover had a mate.
        MissedMate = "missed_mate",
        /// The mover had a brinkmate.
        MissedHisshi = "missed_hisshi",
        /// The mover could have got in a threat of mate.
        MissedThreat = "missed_threat",
        /// The mover could have won material at once.
        MissedCapture = "missed_capture",
        /// The mover could have won material in a few moves.
        MissedTactic = "missed_tactic",
        /// None of the others was found.
        Positional = "positional",
    }
}

impl ReasonKind {
    /// What players call it.
    pub fn name(self) -> messages::Text {
        self.inner().name().into()
    }
}

impl Reason {
    pub(super) fn of(reason: &review::Reason) -> Self {
        Self {
            kind: ReasonKind::of(reason.kind),
            moves: usi(&reason.moves),
            squares: reason.squares.iter().map(ToString::to_string).collect(),
            shown_after: reason.shown_after,
            threat: usi(reason.threat()),
        }
    }
}
