//! One thread's alpha-beta search, and the steps that all its nodes share.

mod history;
mod history_updates;
mod moves;
mod node;
pub mod ordering;
mod picker;
mod pruning;
mod quiescence;
mod root;
mod technique;
mod tuning;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use shogi::{Move, Position, Repetition};

pub use root::{Findings, Line};
pub use technique::Technique;

use crate::board::{Board, Cycle, Parts};
use crate::eval::Evaluator;
use crate::table::{Entry, TranspositionTable};
use crate::timing::Allowance;
use crate::value::{self, DRAW, MAX_EVALUATION, MAX_HEIGHT, UNKNOWN, Value, WON_REPETITION};
use crate::{Limits, Signals};
use history::Histories;
use shogi::bitboards::{PAWN, PROMOTED};

/// How many nodes pass between looks at the clock and the signals.
const POLL_NODES: u64 = 512;

/// What the threads of one search share.
pub struct Shared<'a> {
    pub table: &'a TranspositionTable,
    pub limits: &'a Limits,
    pub signals: &'a Signals,
    allowance: Option<Allowance>,
    without: Option<Technique>,
    pub nodes: AtomicU64,
    /// Set by the main thread when it is done.
    pub finished: AtomicBool,
    /// A caller's own flag, which ends the search as [`Signals::stop`] does.
    pub cancel: Option<&'a AtomicBool>,
}

/// What a thread keeps from one search to the next.
pub struct ThreadData {
    pub evaluator: Evaluator,
    histories: Histories,
    frames: Box<[Frame; MAX_HEIGHT + 3]>,
    /// A move list for each ply from the root.
    lists: Box<[picker::List; MAX_HEIGHT + 1]>,
    /// The moves that failed low at the nodes of the current line.
    tried: Vec<Move>,
}

/// What is known of one node on the current line.
#[derive(Clone)]
struct Frame {
    /// The move being searched from here, and whether it is quiet.
    played: Move,
    quiet: bool,
    /// Its key for continuation history.
    piece_to: usize,
    evaluation: Value,
    killer: Move,
    /// How many nodes at this height have failed high since their grandparent began.
    cutoff_count: i32,
    line: Vec<Move>,
}

pub struct Search<'a> {
    shared: &'a Shared<'a>,
    table: &'a TranspositionTable,
    thread: &'a mut ThreadData,
    root: &'a Position,
    board: Board,
    /// The positions that the game has reached three times, which a fourth would end.
    thrice: Vec<(u64, Cycle)>,
    salt: u64,
    /// Plies from the root.
    height: usize,
    root_depth: i32,
    sel_depth: usize,
    /// During a verification search, null moves are not tried nearer the root than this.
    nmp_min_ply: usize,
    nodes: u64,
    nodes_shared: u64,
    next_poll: u64,
    /// Whether there is an answer to give, without which no limit applies.
    answered: bool,
    aborted: bool,
}

impl<'a> Shared<'a> {
    pub fn new(
        table: &'a mut TranspositionTable,
        position: &Position,
        limits: &'a Limits,
        signals: &'a Signals,
        without: Option<Technique>,
    ) -> Self {
        table.new_search();
        let allowance = Allowance::new(limits, position.game_ply());
        let (nodes, finished) = Default::default();
        Self { table, limits, signals, allowance, without, nodes, finished, cancel: None }
    }
}

impl Frame {
    const NEW: Self = Self {
        played: Move::MOVE_NONE,
        quiet: false,
        piece_to: 0,
        evaluation: UNKNOWN,
        killer: Move::MOVE_NONE,
        cutoff_count: 0,
        line: Vec::new(),
    };
}

impl ThreadData {
    pub fn new(evaluator: Evaluator) -> Self {
        let frames = Box::new([Frame::NEW; MAX_HEIGHT + 3]);
        Self {
            evaluator,
            histories: Histories::new(),
            frames,
            lists: history::filled(picker::List::EMPTY),
            tried: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.histories.clear();
    }
}

impl<'a> Search<'a> {
    pub fn new(shared: &'a Shared<'a>, thread: &'a mut ThreadData, position: &'a Position) -> Self {
        thread.frames[..2].fill(Frame::NEW);
        Self {
            shared,
            table: shared.table,
            thread,
            root: position,
            board: Board::new(position).under(shared.limits.entering_king),
            thrice: Vec::new(),
            salt: shared.limits.bias.as_ref().map_or(0, crate::Bias::salt),
            height: 0,
            root_depth: 0,
            sel_depth: 0,
            nmp_min_ply: 0,
            nodes: 0,
            nodes_shared: 0,
            next_poll: 0,
            answered: false,
            aborted: false,
        }
    }

    #[inline]
    fn uses(&self, technique: Technique) -> bool {
        self.shared.without != Some(technique)
    }

    #[inline]
    fn frame(&mut self) -> &mut Frame {
        &mut self.thread.frames[self.height]
    }

    #[inline]
    fn frame_before(&self, plies: usize) -> Option<&Frame> {
        self.thread.frames.get(self.height.wrapping_sub(plies))
    }

    #[inline]
    fn last_move(&self) -> Move {
        self.frame_before(1).map_or_else(|| self.root.last_move(), |frame| frame.played)
    }

    #[inline]
    fn piece_to_before(&self, plies: usize) -> usize {
        self.frame_before(plies).map_or(0, |frame| frame.piece_to)
    }

    #[inline]
    fn continuation_keys(&self) -> [usize; 2] {
        [self.piece_to_before(1), self.piece_to_before(2)]
    }

    #[inline]
    fn key(&self) -> u64 {
        self.board.key() ^ self.salt
    }

    /// Starts to fetch a move's entry while the search decides whether to play it.
    #[inline(always)]
    fn prefetch(&self, mv: Move) {
        self.table.prefetch(self.board.key_after(mv) ^ self.salt);
    }

    /// Plays a legal move, which counts as a node.
    #[inline]
    fn play(&mut self, mv: Move, gives_check: bool, quiet: bool) {
        self.board.play(mv, gives_check);
        let piece_to = if self.uses(Technique::Continuations) { history::piece_to(mv) } else { 0 };
        let frame = self.frame();
        (frame.played, frame.quiet, frame.piece_to) = (mv, quiet, piece_to);

        self.height += 1;
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    #[inline]
    fn undo(&mut self, mv: Move) {
        self.board.undo(mv);
        self.height -= 1;
    }

    /// Adds this thread's new nodes to the shared count, and returns it.
    fn share_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.nodes_shared, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    #[cold]
    fn poll(&mut self) {
        let Shared { limits, signals, allowance, finished, cancel, .. } = self.shared;
        let stopped = signals.is_stopped() || cancel.is_some_and(|flag| flag.load(Relaxed));
        let nodes_left = limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.share_nodes());
        self.next_poll = self.nodes + nodes_left.min(POLL_NODES);
        let late = allowance.is_some_and(|allowed| signals.on_clock(limits) >= Some(allowed.most));
        self.aborted |=
            finished.load(Relaxed) || self.answered && (nodes_left == 0 || late || stopped);
    }

    /// The value of a node that needs no search: a repetition, or one too deep or too late.
    #[inline]
    fn ending(&mut self) -> Option<Value> {
        if self.aborted {
            return Some(DRAW);
        }
        // Players may repeat twice and then vary. But a cycle within the search shows that neither
        // side had anything better, so it is taken to go on.
        let fourth = self.thrice.iter().find(|(key, _)| *key == self.board.key());
        match fourth.map(|&(_, cycle)| cycle).or_else(|| self.board.cycle()) {
            Some(Cycle::Drawn) => Some(DRAW),
            Some(Cycle::Won) => Some(WON_REPETITION),
            Some(Cycle::Lost) => Some(-WON_REPETITION),
            None => (self.height >= MAX_HEIGHT).then(|| self.evaluate()),
        }
    }

    fn note_repetitions(&mut self) {
        let mut position = self.root.clone();
        while position.plies_from_null() > 0 {
            if position.repetition_times() >= 2 {
                let cycle = match position.repetition_type() {
                    Repetition::Win => Cycle::Won,
                    Repetition::Lose => Cycle::Lost,
                    _ => Cycle::Drawn,
                };
                self.thrice.push((Board::new(&position).key(), cycle));
            }
            position.undo(position.last_move());
        }
    }

    /// A mate in one or a declaration, for a mover who is not in check.
    #[inline]
    fn immediate_win(&mut self) -> Option<Move> {
        if self.board.can_declare_win() || self.board.winning_try().is_some() {
            return Some(Move::MOVE_WIN);
        }
        if self.uses(Technique::MateInOne) { self.board.mate_in_one() } else { None }
    }

    /// Records an immediate win, and returns its value.
    #[cold]
    fn win_by(&mut self, mv: Move, is_pv: bool) -> Value {
        if is_pv && mv != Move::MOVE_WIN {
            self.frame().line.push(mv);
        }
        value::mate_at(self.height + 1)
    }

    #[inline]
    fn evaluate(&mut self) -> Value {
        self.thread.evaluator.evaluate(&self.board)
    }

    /// A static evaluation with any plan's bias and the correction history added.
    #[inline]
    fn corrected(&self, evaluation: Value) -> Value {
        let bias = self.shared.limits.bias.as_ref().map_or(0, |bias| bias.balance(&self.board));
        let correction = self.thread.histories.correction(&self.board, self.piece_to_before(1));
        (evaluation + bias + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    #[inline]
    fn tt_probe(&self) -> Option<Entry> {
        let mut entry = self.table.get(self.key())?;
        entry.value = value::rebased(entry.value, -(self.height as i32));
        Some(entry)
    }

    #[inline]
    fn tt_store(&self, mut entry: Entry) {
        entry.value = value::rebased(entry.value, self.height as i32);
        self.table.put(self.key(), entry);
    }

    /// An entry's move, or `MOVE_NONE` if it has none or another position left it there.
    #[inline]
    fn tt_move(&self, entry: Option<Entry>) -> Move {
        entry.and_then(|entry| self.board.complete(entry.best)).unwrap_or(Move::MOVE_NONE)
    }

    #[inline]
    fn captured_by(&self, mv: Move) -> usize {
        self.board.piece_on(mv.to())
    }

    /// Whether a move is generated with the captures.
    #[inline]
    fn is_noisy(&self, mv: Move) -> bool {
        self.captured_by(mv) != 0 || mv.promotes() && mv.piece() % PROMOTED == PAWN
    }

    /// Makes `mv`, and the line below it, this node's principal variation.
    fn update_pv(&mut self, mv: Move) {
        let [here, below, ..] = &mut self.thread.frames[self.height..] else { return };
        here.line.clear();
        here.line.push(mv);
        here.line.extend_from_slice(&below.line);
    }
}
