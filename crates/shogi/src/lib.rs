//! Positions, moves, games and scores. The only crate that depends on `rsshogi`.

mod analyser;
pub mod attacks;
pub mod bitboards;
mod board;
mod diagram;
pub mod exchange;
mod game;
mod handicap;
mod history;
pub mod movegen;
pub mod notation;
mod position;
pub mod raw_moves;
mod rules;
mod score;

pub use analyser::{Analyser, Candidate, Query};
pub use board::{Board, may_promote};
pub use diagram::diagram;
pub use game::{Ending, Game, Node, NodeId, Step, Time};
pub use handicap::{Handicap, Sides};
pub use history::History;
pub use position::{MAX_PLY, Position, PositionError, STARTPOS, Setup};
pub use rsshogi::types::{
    Bitboard, Color, File, Hand, HandPiece, Move as ShortMove, Move32 as Move, Piece, PieceType,
    Rank, RepetitionState as Repetition, Square,
};
pub use rules::{IllegalMove, Verdict};
pub use score::{Score, WinRate};

use messages::{Message, message};

/// "Black" or "White", in the reader's language. Within a game, use [`Sides::name`].
pub fn side_name(color: Color) -> Message {
    match color {
        Color::Black => message!("side.black"),
        Color::White => message!("side.white"),
    }
}
