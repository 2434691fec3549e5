//! The crate as a whole, on games written for the purpose.

mod files;
mod plans;
mod recognition;
mod tesuji;

use shogi::{History, Position};

use crate::{Book, Catalogue, Report};

/// Black builds Fourth-file Rook and a Mino; White, a Boat.
const MINO_GAME: &str =
    "7g7f 3c3d 6g6f 8c8d 2h6h 7a6b 5i4h 5a4b 4h3h 4b3b 3h2h 6a5b 3i3h 5c5d 6i5h";

fn history(moves: &str) -> History {
    let mut history = History::new(Position::start());
    for usi in moves.split_whitespace() {
        history.play(history.position().parse_move(usi).expect(usi));
    }
    history
}

fn report(moves: &str) -> Report {
    Report::new(Catalogue::built_in(), Book::built_in(), &Position::start(), history(moves).moves())
}
