//! One thread's alpha-beta search, and the steps that all its nodes share.

mod history;
mod learning;
mod moves;
mod node;
mod picker;
mod quiescence;
mod root;
mod technique;
mod tuning;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use shogi::{Move, Piece, Position, Repetition, ShortMove};

pub use root::{Findings, Line};
pub use technique::Technique;

use crate::eval::Evaluator;
use crate::table::{Entry, Table};
use crate::timing::Allowance;
use crate::value::{self, DRAW, MAX_EVALUATION, MAX_HEIGHT, UNKNOWN, Value, WON_REPETITION};
use crate::{Limits, Signals, mate};
use history::Histories;

/// How many nodes pass between looks at the clock and the signals.
const POLL_NODES: u64 = 512;

/// What the threads of one search share.
pub struct Shared<'a> {
    pub table: &'a Table,
    pub limits: &'a Limits,
    pub signals: &'a Signals,
    allowance: Option<Allowance>,
    without: Option<Technique>,
    pub nodes: AtomicU64,
    /// Set by the main thread when it is done.
    pub finished: AtomicBool,
}

/// What a thread keeps from one search to the next.
pub struct Memory {
    pub evaluator: Evaluator,
    histories: Histories,
    frames: Box<[Frame; MAX_HEIGHT + 3]>,
    ranked: Vec<picker::Ranked>,
    /// Moves that the nodes on the current line have tried in vain.
    tried: Vec<Move>,
}

/// What is known of one node on the current line.
#[derive(Clone)]
struct Frame {
    /// The move being searched from here, and whether it is quiet.
    played: Move,
    quiet: bool,
    /// Its key for continuation history.
    arrival: usize,
    evaluation: Value,
    killer: Move,
    /// How many nodes at this height have failed high since their grandparent began.
    cuts: i32,
    line: Vec<Move>,
}

pub struct Search<'a> {
    shared: &'a Shared<'a>,
    table: &'a Table,
    memory: &'a mut Memory,
    position: Position,
    salt: u64,
    height: usize,
    root_depth: i32,
    deepest: usize,
    /// Null moves are not tried below this height.
    null_moves_from: usize,
    nodes: u64,
    nodes_shared: u64,
    next_poll: u64,
    /// Whether there is an answer to give, without which no limit applies.
    answered: bool,
    aborted: bool,
}

impl<'a> Shared<'a> {
    pub fn new(
        table: &'a mut Table,
        position: &Position,
        limits: &'a Limits,
        signals: &'a Signals,
        without: Option<Technique>,
    ) -> Self {
        table.grow_older();
        let allowance = Allowance::new(limits, position.game_ply());
        let (nodes, finished) = Default::default();
        Self { table, limits, signals, allowance, without, nodes, finished }
    }
}

impl Frame {
    const NEW: Self = Self {
        played: Move::MOVE_NONE,
        quiet: false,
        arrival: 0,
        evaluation: UNKNOWN,
        killer: Move::MOVE_NONE,
        cuts: 0,
        line: Vec::new(),
    };
}

impl Memory {
    pub fn new(evaluator: Evaluator) -> Self {
        let frames = Box::new([Frame::NEW; MAX_HEIGHT + 3]);
        Self {
            evaluator,
            histories: Histories::new(),
            frames,
            ranked: Vec::new(),
            tried: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.histories.clear();
    }
}

impl<'a> Search<'a> {
    pub fn new(shared: &'a Shared<'a>, memory: &'a mut Memory, position: &Position) -> Self {
        memory.frames[..2].fill(Frame::NEW);
        Self {
            shared,
            table: shared.table,
            memory,
            position: position.for_search(),
            salt: shared.limits.bias.as_ref().map_or(0, crate::Bias::salt),
            height: 0,
            root_depth: 0,
            deepest: 0,
            null_moves_from: 0,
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
        &mut self.memory.frames[self.height]
    }

    #[inline]
    fn frame_before(&self, plies: usize) -> Option<&Frame> {
        self.memory.frames.get(self.height.wrapping_sub(plies))
    }

    #[inline]
    fn arrival_before(&self, plies: usize) -> usize {
        self.frame_before(plies).map_or(0, |frame| frame.arrival)
    }

    #[inline]
    fn key(&self) -> u64 {
        self.position.key().low_u64() ^ self.salt
    }

    /// Plays a legal move, which counts as a node.
    #[inline]
    fn play(&mut self, mv: Move, gives_check: bool, quiet: bool) {
        self.table.prefetch(self.position.hash_after(mv) ^ self.salt);
        let arrival = if self.uses(Technique::Continuations) { history::arrival(mv) } else { 0 };
        let frame = self.frame();
        (frame.played, frame.quiet, frame.arrival) = (mv, quiet, arrival);
        self.position.play_known(mv, gives_check);
        self.height += 1;
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    #[inline]
    fn undo(&mut self, mv: Move) {
        self.position.undo(mv);
        self.height -= 1;
    }

    /// Adds this thread's new nodes to the shared count, and returns it.
    fn share_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.nodes_shared, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    #[cold]
    fn poll(&mut self) {
        let Shared { limits, signals, allowance, finished, .. } = self.shared;
        let nodes_left = limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.share_nodes());
        self.next_poll = self.nodes + nodes_left.min(POLL_NODES);
        let late = allowance.is_some_and(|allowed| signals.on_clock(limits) >= Some(allowed.most));
        self.aborted |= finished.load(Relaxed)
            || self.answered && (nodes_left == 0 || late || signals.is_stopped());
    }

    /// The value of a node that needs no search: a repetition, or one too deep to go on from.
    #[inline]
    fn ending(&mut self) -> Option<Value> {
        let kind = self.position.repetition_type();
        if kind != Repetition::None {
            // Players may repeat twice and then vary. But a cycle within the search shows that
            // neither side had anything better, so it is taken to go on.
            let is_final = self.position.repetition_times() >= 3;
            if is_final || self.position.repetition_distance() as usize <= self.height {
                return Some(match kind {
                    Repetition::Win | Repetition::Superior => WON_REPETITION,
                    Repetition::Lose | Repetition::Inferior => -WON_REPETITION,
                    _ => DRAW,
                });
            }
        }
        (self.height >= MAX_HEIGHT).then(|| self.evaluate())
    }

    /// A mate in one or a declaration, for a mover who is not in check.
    #[inline]
    fn immediate_win(&mut self) -> Option<Move> {
        let position = &self.position;
        let king = position.king_square(position.turn());
        let entered =
            !king.is_none() && shogi::Bitboard::promotion_zone(position.turn()).test(king);
        if entered && position.can_declare_win() {
            return Some(Move::MOVE_WIN);
        }
        if self.uses(Technique::MateInOne) { mate::in_one(position) } else { None }
    }

    /// Records an immediate win, and returns its value.
    #[cold]
    fn win_by(&mut self, mv: Move, principal: bool) -> Value {
        if principal && mv != Move::MOVE_WIN {
            self.frame().line.push(mv);
        }
        value::mate_at(self.height + 1)
    }

    #[inline]
    fn evaluate(&mut self) -> Value {
        self.memory.evaluator.evaluate(&self.position)
    }

    /// An evaluation with the bias, and with what the search has learned of its errors.
    #[inline]
    fn adjusted(&self, evaluation: Value) -> Value {
        let bias = self.shared.limits.bias.as_ref().map_or(0, |bias| bias.balance(&self.position));
        let correction = self.memory.histories.correction(&self.position);
        (evaluation + bias + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    #[inline]
    fn recall(&self) -> Option<Entry> {
        let mut entry = self.table.get(self.key())?;
        entry.value = value::rebased(entry.value, -(self.height as i32));
        Some(entry)
    }

    #[inline]
    fn remember(&self, mut entry: Entry) {
        entry.value = value::rebased(entry.value, self.height as i32);
        self.table.put(self.key(), entry);
    }

    /// An entry's move, or `MOVE_NONE` if it has none or another position left it there.
    #[inline]
    fn remembered_move(&self, entry: Option<Entry>) -> Move {
        let best = entry.map_or(ShortMove::MOVE_NONE, |entry| entry.best);
        if best == ShortMove::MOVE_NONE || !self.position.is_legal_move(best) {
            return Move::MOVE_NONE;
        }
        self.position.move32_from_move(best)
    }

    #[inline]
    fn taken_by(&self, mv: Move) -> Piece {
        self.position.piece_on(mv.to_sq())
    }

    /// Makes `mv`, and the line below it, this node's principal variation.
    fn adopt_line(&mut self, mv: Move) {
        let [here, below, ..] = &mut self.memory.frames[self.height..] else { return };
        here.line.clear();
        here.line.push(mv);
        here.line.extend_from_slice(&below.line);
    }
}
