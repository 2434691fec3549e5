//! Staged move generation, for searches. Elsewhere, use [`crate::Position::legal_moves`].
//!
//! The kinds without `All` leave out the non-promotions that only help in tsume. All but `Legal` and
//! `LegalAll` may leave the mover's king in check: test with `is_legal_after_pseudo_move32`.

pub use rsshogi::board::{
    CapturePlusPro, Captures, CapturesAll, Checks, ChecksAll, Evasions, EvasionsAll, Legal,
    LegalAll, Move32List as MoveList, Move32Sink as MoveSink, MoveGenType as MoveKind, QuietChecks,
    QuietsProMinus, generate_moves_move32 as generate, generate_moves_move32_into as generate_into,
};
