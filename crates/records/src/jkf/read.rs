//! Reading one game of JKF.

use messages::{Error, error};
use shogi::{Game, HandPiece, Piece, Position, Time};

use super::scan::{Entry, scan};
use super::shapes::{Initial, Move, RELATIVE, State};
use crate::builder::Builder;
use crate::fault::Span;
use crate::spoken::Spoken;
use crate::start::{Diagram, handicap_of_preset, square};
use crate::{csa, header, jsonl};

pub fn read(text: Span) -> Result<Builder, Error> {
    let record = scan(text.part(text.text.trim_end()))?;
    let mut builder = Builder::new(match &record.initial {
        Some((initial, span)) => read_start(initial, *span)?,
        None => Position::start(),
    });
    for (name, value) in record.header {
        let value = jsonl::as_text(value).unwrap_or_default();
        // Converters from KIF leave its handicap among the headers, though `initial` says it too.
        if name != "手合割" {
            header::add(&mut builder.game, &name, value.trim());
        }
    }
    let mut moves = record.lines.iter().flatten().filter_map(|entry| entry.mv.as_ref());
    let gives_origins = moves.any(|mv| mv.from.is_some());
    // Each line still to read, with the node that it follows and that node's depth.
    let mut waiting = vec![(0, Game::ROOT, 0)];
    while let Some((line, parent, depth)) = waiting.pop() {
        let entries = &record.lines[line];
        builder.go_to(parent, depth, entries.first().map_or(text, |entry| entry.span))?;
        for entry in entries {
            let (parent, depth) = (builder.here(), builder.depth());
            read_entry(&mut builder, entry, gives_origins)?;
            if builder.depth() == depth && !entry.forks.is_empty() {
                return Err(entry.span.fault(error!(Syntax, "record.branch")));
            }
            waiting.extend(entry.forks.iter().rev().map(|&fork| (fork, parent, depth)));
        }
    }
    Ok(builder)
}

fn read_entry(builder: &mut Builder, entry: &Entry, gives_origins: bool) -> Result<(), Error> {
    let found = entry.span;
    if let Some(mv) = &entry.mv {
        let mut spoken =
            spoken(mv).ok_or_else(|| found.fault(error!(Syntax, "record.jkf_move")))?;
        // Only a record made from KI2, and not yet completed, leaves out a board move's origin.
        spoken.drop |= gives_origins && spoken.is_bare();
        spoken.play(builder, None, found)?;
    }
    if let Some(word) = &entry.special {
        csa::read_ending(builder, word, found.part(word))?;
    }
    if let Some(times) = entry.time.as_ref().filter(|_| builder.depth() > 0) {
        let spent =
            times.now.duration().ok_or_else(|| found.fault(error!(Syntax, "record.seconds")))?;
        let total = times.total.as_ref().and_then(|total| total.duration());
        builder.node().time = Some(Time { spent, total });
    }
    entry.comments.iter().for_each(|comment| builder.comment(comment));
    Ok(())
}

fn spoken(mv: &Move) -> Option<Spoken> {
    let mut spoken = Spoken { kind: csa::piece(&mv.piece)?, ..Spoken::default() };
    let word = |letter| RELATIVE.iter().find(|known| known.0 == letter).map(|known| known.1);
    let words: Option<String> =
        mv.relative.iter().flat_map(|text| text.chars()).map(word).collect();
    spoken.take_words(&mut words?.as_str());
    spoken.side = mv.color.map(|side| side.0);
    spoken.promote = mv.promote == Some(true);
    match mv.to {
        Some(to) => spoken.to = Some(to.square()?),
        None => mv.same.filter(|&same| same).map(drop)?,
    }
    match mv.from {
        Some(from) if from.is_hand() => spoken.drop = true,
        Some(from) => spoken.from = Some(from.square()?),
        None => {}
    }
    Some(spoken)
}

fn read_start(initial: &Initial, span: Span) -> Result<Position, Error> {
    let mut diagram = Diagram::default();
    match (&initial.data, handicap_of_preset(&initial.preset)) {
        (Some(state), _) => fill(&mut diagram, state)
            .ok_or_else(|| span.fault(error!(Syntax, "record.jkf_piece")))?,
        (None, Some(handicap)) => diagram.setup = handicap.setup(),
        (None, None) => {
            return Err(span.part(&initial.preset).fault(error!(Syntax, "record.handicap")));
        }
    }
    diagram.finish(span)
}

fn fill(diagram: &mut Diagram, state: &State) -> Option<()> {
    diagram.setup.turn = state.color.0;
    for (file, cells) in (1..).zip(&state.board) {
        for (rank, cell) in (1..).zip(cells) {
            if let Some(kind) = &cell.kind {
                let piece = Piece::from_parts(cell.color?.0, csa::piece(kind)?);
                diagram.setup.board[square(file, rank)?.to_index()] = piece;
            }
        }
    }
    for (side, hand) in shogi::Color::iter().zip(&state.hands) {
        for (code, &count) in hand.iter().filter(|(_, count)| **count > 0) {
            let kind = csa::piece(code).filter(|kind| kind.is_hand_piece())?;
            diagram.hold(side, HandPiece::from_piece_type(kind)?, count);
        }
    }
    Some(())
}
