//! What players call a mate.

use messages::{Message, Text, message};

use super::{Facts, Feature, Pattern, Patterns};
use crate::board::geometry::bit;
use crate::board::piece::{self, DEFENDER};
use crate::board::{Board, Play};

impl Patterns {
    /// The name of the most specific named pattern that the mate `play` fits, or a description.
    pub fn name(&self, board: &Board, play: Play) -> Text {
        self.known_name(board, play).cloned().unwrap_or_else(|| describe(board, play).into())
    }

    /// A name goes with the final shape, whether the piece was dropped, moved or promoted.
    pub fn known_name(&self, board: &Board, play: Play) -> Option<&Text> {
        let facts = Facts::new(board);
        let placed = |feature: &&Feature| matches!(feature, Feature::At(..) | Feature::Wall(_));
        let stays = |feature: &Feature| match *feature {
            Feature::At(_, at) if !play.is_drop() => {
                at != crate::board::geometry::offset(board.king(), play.from)
            }
            _ => true,
        };
        let fits = |pattern: &&Pattern| {
            let mut shape = pattern.essential[1..].iter().filter(placed);
            pattern.name.is_some()
                && pattern.leads_like(board, play)
                && shape.all(|it| facts.hold(*it, true) && stays(it))
        };
        let detail = |pattern: &&Pattern| pattern.essential.iter().filter(placed).count();
        self.all.iter().rev().filter(fits).max_by_key(detail)?.name.as_ref()
    }
}

fn describe(board: &Board, play: Play) -> Message {
    let checkers = board.after(play).checkers(DEFENDER);
    let piece = match piece::kind(play.piece) {
        piece::PAWN => message!("tsume_piece.pawn"),
        piece::LANCE => message!("tsume_piece.lance"),
        piece::KNIGHT => message!("tsume_piece.knight"),
        piece::SILVER => message!("tsume_piece.silver"),
        piece::GOLD => message!("tsume_piece.gold"),
        piece::BISHOP => message!("tsume_piece.bishop"),
        piece::ROOK => message!("tsume_piece.rook"),
        piece::HORSE => message!("tsume_piece.horse"),
        piece::DRAGON => message!("tsume_piece.dragon"),
        _ => message!("tsume_piece.promoted"),
    };
    if checkers.count_ones() > 1 {
        message!("tsume_mate.double_check")
    } else if checkers != bit(play.to) {
        message!("tsume_mate.discovered")
    } else if play.is_drop() {
        message!("tsume_mate.drop", piece = piece)
    } else {
        message!("tsume_mate.move", piece = piece)
    }
}
