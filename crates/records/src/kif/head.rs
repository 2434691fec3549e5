//! The lines that give the start position: a handicap's name, or a diagram with its hands.

use messages::{Error, error};
use shogi::{Color, HandPiece, Handicap, MAX_PLY, Piece, Position, Square};

use super::line::Line;
use super::steps;
use crate::fault::Span;
use crate::spoken::{Spoken, digit, skip, take, take_piece};
use crate::start::{Diagram, handicap_named};

#[derive(Default)]
pub struct Head<'a> {
    diagram: Diagram<'a>,
    label: Option<(&'a str, Span<'a>)>,
    ranks: usize,
    turn: Option<Color>,
    /// Where the move before the diagram went, which 同 may refer to.
    pub earlier: Option<Square>,
}

impl<'a> Head<'a> {
    /// Takes in a line, if it is about the start.
    pub fn read(&mut self, line: Line<'a>, span: Span<'a>) -> Result<(), Error> {
        match line {
            Line::Handicap(name) => self.label = Some((name, span)),
            Line::Turn(side) => self.turn = Some(side),
            Line::Played(text) => self.read_played(text, span)?,
            Line::Hand(side, pieces) => {
                self.read_hand(side, pieces)
                    .ok_or_else(|| span.fault(error!(Syntax, "record.hand")))?;
                self.diagram.record(span);
            }
            Line::Rank(text) => {
                self.ranks += 1;
                let (pieces, _) = read_rank(text)
                    .filter(|(_, label)| label.is_none_or(|rank| rank == self.ranks))
                    .ok_or_else(|| span.fault(error!(Syntax, "record.rank", rank = self.ranks)))?;
                self.diagram.set_rank(self.ranks, pieces);
                self.diagram.record(span);
            }
            _ => {}
        }
        Ok(())
    }

    pub fn has_diagram(&self) -> bool {
        self.ranks > 0
    }

    pub fn gives_position(&self) -> bool {
        self.label.is_some() || self.has_diagram()
    }

    /// A diagram beats the handicap's name. With a diagram and no word on the turn, the side of
    /// the first move has it.
    pub fn finish(&mut self, first: Option<Spoken>, span: Span) -> Result<Position, Error> {
        let name = self.label.map_or("", |label| label.0);
        let handicap = if name.is_empty() { Some(Handicap::EVEN) } else { handicap_named(name) };
        let usual_turn = handicap.map_or(Color::Black, |handicap| handicap.setup().turn);
        let span = self.label.map_or(span, |label| label.1);
        let setup = &mut self.diagram.setup;
        let turn = match (self.ranks, handicap) {
            (9, _) => first.and_then(|first| mover(first, &setup.board)).unwrap_or(usual_turn),
            (0, Some(handicap)) => {
                setup.board = handicap.setup().board;
                usual_turn
            }
            (0, None) => return Err(span.fault(error!(Syntax, "record.handicap"))),
            (ranks, _) => {
                let last = self.diagram.last_line().unwrap_or(span);
                return Err(last.fault(error!(Syntax, "record.ranks", ranks = ranks)));
            }
        };
        setup.turn = self.turn.unwrap_or(turn);
        self.diagram.finish(span)
    }

    /// `3  ▲２二角成  まで`
    fn read_played(&mut self, text: &str, span: Span) -> Result<(), Error> {
        let (moves, rest) = steps::count(text).unwrap_or((0, text));
        if moves >= MAX_PLY.into() {
            return Err(span.fault(error!(
                IllegalPosition,
                "position.move_number",
                limit = MAX_PLY
            )));
        }
        self.diagram.setup.ply = moves as u16 + 1;
        if let Some((last, _)) = Spoken::parse(rest.trim_start()) {
            self.earlier = last.to;
            self.turn = self.turn.or(last.side.map(Color::flip));
        }
        Ok(())
    }

    fn read_hand(&mut self, side: Color, mut text: &str) -> Option<()> {
        if ["残り", "残駒", "全部"].iter().any(|word| text.starts_with(word)) {
            self.diagram.holds_rest = Some(side);
            return (!text.contains(['除', '外'])).then_some(());
        }
        if ["なし", "無し", "無", "ナシ", "-"].contains(&text) {
            return Some(());
        }
        while !text.is_empty() {
            let piece = HandPiece::from_piece_type(
                take_piece(&mut text).filter(|kind| kind.is_hand_piece())?,
            )?;
            self.diagram.hold(side, piece, take_count(&mut text)?);
            text = text.trim_start_matches(|c: char| c.is_whitespace() || "、，,・".contains(c));
        }
        Some(())
    }
}

fn mover(spoken: Spoken, board: &[Piece; 81]) -> Option<Color> {
    let piece = spoken.from.map(|from| board[from.to_index()]).filter(|piece| !piece.is_empty());
    spoken.side.or(piece.map(Piece::color))
}

/// 二, 十七 or 17; one if there is none.
fn take_count(text: &mut &str) -> Option<u32> {
    if let Some((count, rest)) = steps::count(text) {
        *text = rest;
        return count.try_into().ok();
    }
    let tens = if skip(text, ['十']) { 10 } else { 0 };
    Some((tens + take(text, digit).unwrap_or(0) as u32).max(1))
}

/// The pieces from file 9 down, and the rank's number if it is written after them.
pub fn read_rank(mut text: &str) -> Option<([Piece; 9], Option<usize>)> {
    let mut pieces = [Piece::NONE; 9];
    for piece in &mut pieces {
        text = text.trim_start();
        if !skip(&mut text, ['・', '･', '·', '.', '*', '□']) {
            let white = skip(&mut text, ['v', 'V', 'ｖ']);
            skip(&mut text, ['^']);
            let owner = if white { Color::White } else { Color::Black };
            *piece = Piece::from_parts(owner, take_piece(&mut text)?);
        }
    }
    let label = text.trim_start().strip_prefix(['|', '｜'])?;
    Some((pieces, take(&mut label.trim_start(), digit)))
}
