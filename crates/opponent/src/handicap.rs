//! The usual ways to start a game between unequal players.

use messages::{Message, message};
use shogi::{Position, STARTPOS};

/// White gives the pieces, and moves first.
#[derive(Clone, Debug)]
pub struct Handicap {
    pub id: &'static str,
    pub name: Message,
    pub start: Position,
}

impl Handicap {
    /// An even game, and then the handicaps from the least to the greatest.
    pub fn all() -> Vec<Self> {
        let giving = |id, name, back_ranks: &str| {
            let rest = STARTPOS.splitn(3, '/').last().unwrap_or_default().replace(" b ", " w ");
            let start = Position::from_sfen(&format!("{back_ranks}/{rest}"));
            Self { id, name, start: start.expect("taking pieces away leaves a position") }
        };
        vec![
            Self { id: "even", name: message!("handicap.even"), start: Position::start() },
            giving("lance", message!("handicap.lance"), "lnsgkgsn1/1r5b1"),
            giving("bishop", message!("handicap.bishop"), "lnsgkgsnl/1r7"),
            giving("rook", message!("handicap.rook"), "lnsgkgsnl/7b1"),
            giving("rook-lance", message!("handicap.rook_lance"), "lnsgkgsn1/7b1"),
            giving("two-piece", message!("handicap.two"), "lnsgkgsnl/9"),
            giving("four-piece", message!("handicap.four"), "1nsgkgsn1/9"),
            giving("six-piece", message!("handicap.six"), "2sgkgs2/9"),
            giving("eight-piece", message!("handicap.eight"), "3gkg3/9"),
            giving("ten-piece", message!("handicap.ten"), "4k4/9"),
        ]
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::all().into_iter().find(|handicap| handicap.id == id)
    }
}
