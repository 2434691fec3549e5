//! A game up to one position, and nothing after it.

use crate::{Move, Position, STARTPOS};

/// A start, the legal moves since, and the position they reach. A forecast is given only this, so
/// it cannot use hindsight.
#[derive(Clone, Debug)]
pub struct History {
    start: String,
    moves: Vec<Move>,
    position: Position,
}

impl History {
    pub fn new(start: Position) -> Self {
        Self { start: start.sfen(), moves: Vec::new(), position: start }
    }

    pub fn start_sfen(&self) -> &str {
        &self.start
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Plays a legal move.
    pub fn play(&mut self, mv: Move) {
        self.position.play(mv);
        self.moves.push(mv);
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        self.moves.pop().inspect(|&mv| self.position.undo(mv))
    }

    /// The USI command that sets this position.
    pub fn usi(&self) -> String {
        let mut line = match self.start.as_str() {
            STARTPOS => "position startpos".to_owned(),
            sfen => format!("position sfen {sfen}"),
        };
        if !self.moves.is_empty() {
            line += " moves";
        }
        for mv in &self.moves {
            line.push(' ');
            line += &mv.to_usi();
        }
        line
    }
}
