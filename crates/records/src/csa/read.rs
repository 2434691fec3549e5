//! Reading one game of CSA.

use messages::{Error, error};
use shogi::{Color, HandPiece, Handicap, IllegalMove, Piece, PieceType, ShortMove, Square};

use super::{HEADERS, is_server_line, piece, read_ending, side, summary};
use crate::builder::Builder;
use crate::fault::Span;
use crate::spoken::{expect_piece, skip, take};
use crate::start::{Diagram, square};
use crate::text::worth_keeping;
use crate::{header, jsonl};

pub fn read(text: Span) -> Result<Builder, Error> {
    let mut start = Start::default();
    let mut first_mover = None;
    for statement in statements(text) {
        match statement.text.as_bytes() {
            [b'P', ..] => start.read(statement)?,
            [b'+' | b'-', ..] => {
                first_mover = statement.text.chars().next().and_then(side);
                break;
            }
            _ => {}
        }
    }
    let mut builder = Builder::new(start.finish(first_mover, text)?);
    for statement in statements(text) {
        read_statement(&mut builder, statement)?;
    }
    Ok(builder)
}

/// Commas join statements on one line. Names, headers and comments run to its end.
fn statements(text: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    let (mut lines, mut rest) = (text.lines(), text.part(""));
    std::iter::from_fn(move || {
        if rest.text.is_empty() {
            rest = lines.next()?;
        }
        let (line, runs_on) =
            (rest.text, matches!(rest.text.as_bytes()[0], b'\'' | b'N' | b'I' | b'$' | b'#'));
        let comma = line.bytes().position(|byte| byte == b',').filter(|_| !runs_on);
        rest.text = comma.map_or("", |at| line[at + 1..].trim_start());
        Some(rest.part(if runs_on { line } else { line[..comma.unwrap_or(line.len())].trim_end() }))
    })
}

pub fn read_statement(builder: &mut Builder, found: Span) -> Result<(), Error> {
    let mut rest = found.text;
    let at_start = builder.depth() == 0;
    match take(&mut rest, Some) {
        None => {}
        Some('+' | '-') if rest.is_empty() && at_start => {}
        Some(sign @ ('+' | '-')) => read_move(builder, side(sign), rest, found)?,
        Some('T') if rest.starts_with(|c: char| c.is_ascii_digit()) && !at_start => {
            let time = rest.parse().ok().and_then(jsonl::time_of);
            builder.node().time =
                Some(time.ok_or_else(|| found.fault(error!(Syntax, "record.seconds")))?);
        }
        Some('%') => read_ending(builder, rest, found)?,
        Some('\'' | '#') => {
            if let Some(comment) = rest.strip_prefix('*').or_else(|| worth_keeping(rest)) {
                summary::read(builder, comment, found)?;
                builder.comment(comment);
            }
        }
        Some('N') if let Some(side) = take(&mut rest, side) => {
            let name = [header::BLACK, header::WHITE][side.to_index()];
            header::add(&mut builder.game, name, rest.trim());
        }
        Some('$') if let Some((key, value)) = rest.split_once(':') => {
            let name = HEADERS.iter().find(|known| known.0 == key).map_or(key, |known| known.1);
            header::add(&mut builder.game, name, value.trim());
        }
        Some('V' | 'P') if at_start => {}
        _ if builder.ending().is_some() || is_server_line(found.text) => {
            builder.comment(found.text)
        }
        _ => return Err(found.fault(error!(Syntax, "record.csa_line"))),
    }
    Ok(())
}

/// `7776FU`: the piece is named as it is after the move.
fn read_move(
    builder: &mut Builder,
    side: Option<Color>,
    text: &str,
    found: Span,
) -> Result<(), Error> {
    let parts = || Some((place(text.get(..2)?)?, place(text.get(2..4)?)??, piece(text.get(4..)?)?));
    let (from, to, kind) = parts().ok_or_else(|| found.fault(error!(Syntax, "record.csa_move")))?;
    if builder.takes_king(Some(to), found) {
        return Ok(());
    }
    builder.expect_move(side, found)?;
    let mv = match from {
        None if kind.is_hand_piece() => ShortMove::drop(kind, to),
        None => return builder.commit_foul(IllegalMove::NotInHand, found),
        Some(from)
            if kind.is_promoted()
                && builder.board().piece_on(from).piece_type() == kind.demote() =>
        {
            ShortMove::promotion(from, to)
        }
        Some(from) => {
            expect_piece(builder.board(), from, kind).map_err(|cause| found.fault(cause))?;
            ShortMove::normal(from, to)
        }
    };
    builder.play(mv, found)
}

/// A square, or no square for `00`, the hand.
fn place(digits: &str) -> Option<Option<Square>> {
    match *digits.as_bytes() {
        [b'0', b'0'] => Some(None),
        [file @ b'1'..=b'9', rank @ b'1'..=b'9'] => {
            Some(square((file - b'0').into(), (rank - b'0').into()))
        }
        _ => None,
    }
}

/// The `P` statements.
#[derive(Default)]
struct Start<'a> {
    diagram: Diagram<'a>,
    ranks: usize,
}

impl<'a> Start<'a> {
    fn read(&mut self, found: Span<'a>) -> Result<(), Error> {
        let mut rest = &found.text[1..];
        match take(&mut rest, Some) {
            Some('I') => self.read_removals(rest),
            Some(rank @ '1'..='9') => self.read_rank(rank as usize - '0' as usize, rest),
            sign => sign.and_then(side).and_then(|side| self.read_pieces(side, rest)),
        }
        .ok_or_else(|| found.fault(error!(Syntax, "record.csa_position")))?;
        self.diagram.record(found);
        Ok(())
    }

    /// With no `P` statement at all, the game is an even one.
    fn finish(&mut self, turn: Option<Color>, text: Span) -> Result<shogi::Position, Error> {
        match self.diagram.last_line() {
            Some(last) if !matches!(self.ranks, 0 | 9) => {
                return Err(last.fault(error!(Syntax, "record.ranks", ranks = self.ranks)));
            }
            Some(_) => {}
            None if turn.is_some() => self.diagram.setup = Handicap::EVEN.setup(),
            None => return Err(text.fault(error!(Empty, "record.only_headers"))),
        }
        self.diagram.setup.turn = turn.unwrap_or(Color::Black);
        self.diagram.finish(text)
    }

    fn read_removals(&mut self, text: &str) -> Option<()> {
        self.diagram.setup.board = Handicap::EVEN.setup().board;
        for (square, code) in groups(text)? {
            let standing = &mut self.diagram.setup.board[square?.to_index()];
            (Some(std::mem::replace(standing, Piece::NONE).piece_type()) == piece(code))
                .then_some(())?;
        }
        Some(())
    }

    fn read_rank(&mut self, rank: usize, mut text: &str) -> Option<()> {
        let mut pieces = [Piece::NONE; 9];
        for cell in &mut pieces {
            text = text.trim_start();
            if !skip(&mut text, ['*']) {
                let owner = take(&mut text, side)?;
                let (code, rest) = text.split_at_checked(2)?;
                (*cell, text) = (Piece::from_parts(owner, piece(code)?), rest);
            }
        }
        self.ranks += 1;
        self.diagram.set_rank(rank, pieces);
        (text.is_empty() && rank == self.ranks).then_some(())
    }

    fn read_pieces(&mut self, side: Color, text: &str) -> Option<()> {
        for (square, code) in groups(text)? {
            match square {
                None if code == "AL" => self.diagram.holds_rest = Some(side),
                None => {
                    let kind = piece(code).filter(|kind| kind.is_hand_piece())?;
                    self.diagram.hold(side, HandPiece::from_piece_type(kind)?, 1);
                }
                Some(square) => {
                    let standing = &mut self.diagram.setup.board[square.to_index()];
                    let was = std::mem::replace(standing, Piece::from_parts(side, piece(code)?));
                    (was.piece_type() == PieceType::NONE).then_some(())?;
                }
            }
        }
        Some(())
    }
}

/// `82HI00FU` as places and piece codes.
fn groups(mut text: &str) -> Option<Vec<(Option<Square>, &str)>> {
    let mut groups = Vec::new();
    while !text.is_empty() {
        groups.push((place(text.get(..2)?)?, text.get(2..4)?));
        text = text[4..].trim_start();
    }
    Some(groups)
}
