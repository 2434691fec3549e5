//! Reading one game of KIF, KI2 or BOD.

use std::collections::HashSet;

use messages::Lang::Japanese;
use messages::{Error, error};
use shogi::{Ending, Game, NodeId, Square};

use super::head::Head;
use super::line::Line;
use super::steps::{self, Closing, Entry, Said};
use crate::builder::Builder;
use crate::fault::Span;
use crate::header;
use crate::spoken::Spoken;
use crate::text::worth_keeping;

pub fn read(text: Span) -> Result<Builder, Error> {
    let first = text.lines().find_map(|span| match Line::of(span.text) {
        Line::Steps(number, mut steps) if steps::are_sound(steps) => {
            Some((span.line, number, steps::take_entry(&mut steps)))
        }
        Line::Closing(_) | Line::Branch(_) => Some((span.line, None, None)),
        _ => None,
    });
    let (moves_from, first_number, first_entry) = first.unwrap_or((u64::MAX, None, None));
    let first_move = first_entry.and_then(|entry| match entry.said {
        Said::Move(spoken) => Some(spoken),
        Said::End(_) => None,
    });

    let (mut head, mut is_game, mut head_end) = (Head::default(), moves_from != u64::MAX, 0);
    for span in text.lines().take_while(|span| span.line < moves_from) {
        let line = Line::of(span.text);
        head.read(line, span)?;
        is_game |= line == Line::Heading;
        if matches!(line, Line::Header(..) | Line::Handicap(_) | Line::Rank(_) | Line::Heading) {
            head_end = span.line;
        }
    }
    if !is_game && !head.gives_position() {
        return Err(text.fault(error!(Empty, "record.only_headers")));
    }
    let builder = Builder::new(head.finish(first_move, text)?);
    // After a diagram, some programs number on from the moves that led to it.
    let uncounted = match first_number {
        Some(number) if head.has_diagram() => number.saturating_sub(1),
        _ => 0,
    };
    let mut body = Body::new(builder, text, head.earlier, uncounted);
    for span in text.lines() {
        match Line::of(span.text) {
            Line::Steps(..) | Line::Prose if span.line < head_end => {
                body.builder.comment(span.text)
            }
            line => body.read(line, span)?,
        }
    }
    body.leave_line()?;
    Ok(body.builder)
}

struct Body<'a> {
    builder: Builder,
    text: Span<'a>,
    last_line: u64,
    earlier: Option<Square>,
    /// What is written as a move's number, less its depth.
    uncounted: usize,
    /// How many numbers of the current line were written twice.
    repeats: usize,
    /// A line among the moves that made no sense. It may have been a move.
    stray: Option<Span<'a>>,
    /// The 変化 line of a branch that has no move yet.
    empty_branch: Option<Span<'a>>,
    /// The latest node at each depth, and the latest that was marked with `+`.
    latest: Vec<(NodeId, Option<NodeId>)>,
    marked: HashSet<NodeId>,
    gives_origins: Option<bool>,
}

impl<'a> Body<'a> {
    fn new(builder: Builder, text: Span<'a>, earlier: Option<Square>, uncounted: usize) -> Self {
        Self {
            builder,
            text,
            last_line: text.line + memchr::memchr_iter(b'\n', text.text.as_bytes()).count() as u64
                - 1,
            earlier,
            uncounted,
            repeats: 0,
            stray: None,
            empty_branch: None,
            latest: vec![(Game::ROOT, None)],
            marked: HashSet::new(),
            gives_origins: None,
        }
    }

    fn read(&mut self, line: Line<'a>, span: Span<'a>) -> Result<(), Error> {
        let ended = self.builder.ending().is_some();
        match line {
            Line::Comment(text) => self.builder.comment(text),
            Line::Remark(text) => {
                worth_keeping(text).into_iter().for_each(|text| self.builder.comment(text))
            }
            Line::Bookmark(name) => self.builder.node().bookmarks.push(name.to_owned()),
            Line::Header(name, value) if ended || self.latest.len() == 1 => {
                header::add(&mut self.builder.game, name, value);
            }
            Line::Steps(_, text) if ended && !steps::are_sound(text) => self.keep_stray(span),
            Line::Steps(number, text) => self.read_steps(number, text, span)?,
            Line::Closing(text) => self.read_closing(text, span)?,
            Line::Branch(text) => self.open_branch(text, span)?,
            Line::Header(..) | Line::Prose => self.keep_stray(span),
            _ => {}
        }
        Ok(())
    }

    fn keep_stray(&mut self, span: Span<'a>) {
        self.builder.comment(span.text);
        if self.stray.is_none() || steps::mention_move(span.text) {
            self.stray = Some(span);
        }
    }

    /// Says that a stray line was kept, unless it only followed the end of the game.
    fn settle_stray(&mut self) {
        if let Some(stray) = self.stray.take().filter(|_| self.builder.ending().is_none()) {
            self.builder.note(stray.fault(error!(Syntax, "record.read_as_comment")));
        }
    }

    /// Where no move number shows otherwise, stray text may be moves that would be lost.
    fn doubt_stray(&mut self, between_moves: bool) -> Result<(), Error> {
        match self.stray.filter(|_| self.builder.ending().is_none()) {
            Some(stray) if between_moves || steps::mention_move(stray.text) => {
                return Err(stray.fault(error!(Syntax, "record.stray")));
            }
            _ => self.settle_stray(),
        }
        Ok(())
    }

    /// 81Dojo gives these endings only in a comment on the last move.
    fn read_ending_in_comments(&mut self) -> Result<(), Error> {
        let after_foul = self.builder.awaits_foul();
        let ending = |comment: &String| match comment.trim().strip_suffix("にて終局")? {
            "時間切れ" => Some(Ending::OutOfTime),
            "反則手" if after_foul => Some(Ending::LostByFoul),
            "反則手" => Some(Ending::WonByFoul),
            "接続切れ" => Some(Ending::Unknown),
            _ => None,
        };
        match self.builder.node().comments.iter().find_map(ending) {
            Some(ending) if after_foul || self.builder.ending().is_none() => {
                self.builder.end(ending, self.text.part(ending.name().text(Japanese).as_str()))
            }
            _ => Ok(()),
        }
    }

    fn leave_line(&mut self) -> Result<(), Error> {
        self.read_ending_in_comments()?;
        self.doubt_stray(false)?;
        self.empty_branch
            .map_or(Ok(()), |span| Err(span.fault(error!(Syntax, "record.empty_branch"))))
    }

    fn read_steps(
        &mut self,
        number: Option<usize>,
        mut text: &str,
        span: Span,
    ) -> Result<(), Error> {
        match number {
            Some(number) => self.check_number(number, span)?,
            None => self.doubt_stray(self.latest.len() > 1)?,
        }
        loop {
            let entry = steps::take_entry(&mut text);
            let entry = entry.ok_or_else(|| span.fault(error!(Syntax, "record.kif_move")))?;
            self.take_step(entry, number.is_some(), span)?;
            if let Some(closing) = text.strip_prefix("まで") {
                return self.read_closing(closing, span.part(text));
            } else if text.is_empty() {
                return Ok(());
            }
        }
    }

    /// The numbers show that no move is missing, whatever stray text came between.
    fn check_number(&mut self, number: usize, span: Span) -> Result<(), Error> {
        let expected = (self.builder.depth() + 1 - self.repeats).saturating_add(self.uncounted);
        if number == expected || self.builder.ending().is_some() {
            self.settle_stray();
        } else if number == expected - 1 && self.empty_branch.is_none() && self.builder.depth() > 0
        {
            self.builder.note(span.fault(error!(Syntax, "record.number_repeated")));
            self.repeats += 1;
        } else {
            let cause = error!(Syntax, "record.number", expected = expected);
            return Err(self
                .stray
                .map_or(span.fault(cause), |stray| stray.fault(error!(Syntax, "record.stray"))));
        }
        Ok(())
    }

    fn take_step(&mut self, entry: Entry, numbered: bool, span: Span) -> Result<(), Error> {
        let found = span.part(entry.text);
        match entry.said {
            Said::Move(mut spoken) => {
                if numbered && self.lacks_origin(&spoken) {
                    spoken.drop = self.is_drop(&spoken, found)?;
                }
                spoken.play(&mut self.builder, self.earlier, found)?;
            }
            Said::End(Ending::Unknown) => self.builder.end_somehow(found)?,
            Said::End(ending) => self.builder.end(ending, found)?,
        }
        let node = self.builder.node();
        node.time = node.time.or(entry.time);
        entry.remark.iter().for_each(|remark| self.builder.comment(remark));
        self.remember(entry.forks);
        Ok(())
    }

    /// Whether a move has neither an origin nor 打, in a record that gives origins.
    fn lacks_origin(&mut self, spoken: &Spoken) -> bool {
        let has_origin = |span: Span| match Line::of(span.text) {
            Line::Steps(_, text) => Spoken::parse(text).is_some_and(|(mv, _)| mv.from.is_some()),
            _ => false,
        };
        !spoken.drop
            && spoken.is_bare()
            && *self.gives_origins.get_or_insert_with(|| self.text.lines().any(has_origin))
    }

    /// Such a move is a drop if it can be. At the very end, it may also have been cut short.
    fn is_drop(&self, spoken: &Spoken, found: Span) -> Result<bool, Error> {
        let board = self.builder.board();
        let Some(to) = spoken.to.or(board.last_square()) else { return Ok(false) };
        let is_last =
            found.line == self.last_line && self.text.text.ends_with(&format!("{}\n", found.text));
        if is_last && board.origins(spoken.kind, to).next().is_some() {
            return Err(found.fault(error!(Syntax, "record.kif_move")));
        }
        Ok(board.piece_on(to).is_empty() && board.holds(spoken.kind))
    }

    fn remember(&mut self, forks: bool) {
        let (id, depth) = (self.builder.here(), self.builder.depth());
        self.empty_branch = None;
        if depth == self.latest.len() {
            self.latest.push((id, None));
        }
        self.latest[depth].0 = id;
        if forks {
            self.latest[depth].1 = Some(id);
            self.marked.insert(id);
        }
    }

    fn read_closing(&mut self, text: &str, span: Span) -> Result<(), Error> {
        let closing = Closing::of(text);
        if self.builder.ending().is_none() {
            self.check_total(closing.moves, span)?;
        }
        let turn = self.builder.board().turn();
        let ending = closing.ending.or(match closing.winner {
            Some(winner) if winner != turn && !closing.says_more => Some(Ending::Resigned),
            Some(_) => Some(Ending::Unknown),
            None => None,
        });
        let is_open = self.builder.ending().is_none() || self.builder.awaits_foul();
        match ending {
            Some(ending) if is_open => self.builder.end(ending, span)?,
            None if is_open && closing.says_more => return self.builder.end_somehow(span),
            _ => {}
        }
        if let Some(winner) = closing.winner {
            self.builder.name_winner(winner, span);
        }
        if closing.says_more {
            self.builder.comment(span.text);
        }
        if ending.is_some() {
            self.remember(false);
        }
        Ok(())
    }

    /// Refuses a closing line that counts other moves than were read. Some count the ending too.
    fn check_total(&mut self, total: usize, span: Span) -> Result<(), Error> {
        let moves = self.builder.depth();
        let before = usize::from(self.builder.game.start().game_ply()) - 1;
        let fits = |before| matches!(total.checked_sub(moves.saturating_add(before)), Some(0 | 1));
        if ![0, before, self.uncounted].into_iter().any(fits) {
            return Err(span.fault(error!(Syntax, "record.total", moves = moves)));
        }
        self.settle_stray();
        Ok(())
    }

    /// A branch replaces a move of the line just read, or else of the latest line that was long
    /// enough. Where the record marks its forks with `+`, the marks decide.
    fn open_branch(&mut self, text: &str, span: Span<'a>) -> Result<(), Error> {
        self.leave_line()?;
        let number = steps::count(text).and_then(|(number, _)| number.checked_sub(self.uncounted));
        let depth = number.filter(|&depth| depth > 0 && depth < self.latest.len());
        let depth = depth.ok_or_else(|| span.fault(error!(Syntax, "record.branch")))?;
        let (latest, promised) = self.latest[depth];
        let mut rival = self.builder.on_path(depth).unwrap_or(latest);
        if !self.marked.remove(&rival) {
            rival = promised.filter(|id| self.marked.remove(id)).unwrap_or(rival);
        }
        let parent = self.builder.game.node(rival).parent().unwrap_or(Game::ROOT);
        (self.repeats, self.empty_branch) = (0, Some(span));
        self.builder.go_to(parent, depth - 1, span)
    }
}
