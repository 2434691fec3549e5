//! Hands out a node's moves, likeliest first, generating them only when they are needed.

use shogi::Move;

use super::ordering::Scene;
use super::{Search, Technique, tuning};
use crate::board::exchange::{SWING, VALUE};
use crate::board::{Cover, Parts, Threats, drop_move};
use shogi::bitboards::{ALL, Bitboard, KING, PAWN, WHITE, each};

/// No position has more than 593 moves.
const INDEX_BITS: u32 = 10;
const CAPACITY: usize = 1 << INDEX_BITS;
/// Taken from the key of a losing capture, which then comes after every quiet move.
const BAD_CAPTURE: i32 = 1 << 30;
const USED: i32 = i32::MIN;
const LANES: usize = 8;

/// A node's moves. Each has a key, its score above its index, so that the largest key names the
/// best move. Most nodes need only a few, and a vector unit finds a maximum sooner than it sorts.
#[derive(Clone)]
pub struct List {
    keys: [i32; CAPACITY],
    moves: [Move; CAPACITY],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    Generate,
    GoodCaptures,
    Quiets,
    Remaining,
}

pub struct MovePicker {
    stage: Stage,
    tt_move: Move,
    /// Zero in a quiescence search, which puts nothing off.
    depth: i32,
    /// The killer move, once it has been handed out.
    killer: Move,
    /// Squares that the opponent is known not to attack.
    pub safe: Bitboard,
    /// The list holds the captures or the evasions, and then any quiet moves.
    noisy: usize,
    length: usize,
    /// Whether the quiet moves that do not check are left out. No answer to a check ever is.
    only_checks: bool,
    /// The best quiet move's score, and how far that of the last move handed out fell short of it.
    top_score: i32,
    pub shortfall: i32,
}

impl List {
    pub const EMPTY: Self = Self { keys: [USED; CAPACITY], moves: [Move::MOVE_NONE; CAPACITY] };

    #[inline(always)]
    fn push(&mut self, length: &mut usize, mv: Move, score: i32) {
        let index = *length % CAPACITY;
        (self.keys[index], self.moves[index]) = (score << INDEX_BITS | index as i32, mv);
        *length += 1;
    }

    /// Pads the keys to a whole number of vectors.
    #[inline(always)]
    fn end_at(&mut self, length: usize) {
        self.keys[length..length + LANES].fill(USED);
    }

    #[inline(always)]
    fn best(&self, length: usize) -> i32 {
        if length <= LANES {
            return self.keys[..length].iter().fold(USED, |best, &key| best.max(key));
        }
        self.keys[..length.next_multiple_of(LANES)].iter().fold(USED, |best, &key| best.max(key))
    }
}

impl MovePicker {
    /// `tt_move` is the table's move, if it is possible here, or `MOVE_NONE`.
    #[inline]
    pub fn new(tt_move: Move, depth: i32) -> Self {
        let stage = if tt_move == Move::MOVE_NONE { Stage::Generate } else { Stage::TtMove };
        Self {
            stage,
            tt_move,
            depth,
            killer: Move::MOVE_NONE,
            safe: 0,
            noisy: 0,
            length: 0,
            only_checks: false,
            top_score: 0,
            shortfall: 0,
        }
    }

    /// From now on, the only quiet moves handed out are checks.
    #[inline]
    pub fn skip_quiets(&mut self, list: &mut List, threats: &Threats) {
        if !std::mem::replace(&mut self.only_checks, true) {
            for index in self.noisy..self.length {
                if !threats.is_direct_check(list.moves[index]) {
                    list.keys[index] = USED;
                }
            }
        }
    }

    /// The next move, which may not be legal.
    #[inline]
    pub fn next(&mut self, search: &mut Search<'_>, threats: &Threats) -> Option<Move> {
        match self.stage {
            Stage::TtMove => {
                self.stage = Stage::Generate;
                return Some(self.tt_move);
            }
            Stage::Generate => {
                let in_check = search.board.in_check();
                self.noisy = if in_check { search.list_evasions() } else { search.list_captures() };
                self.length = self.noisy;
                self.stage = if self.depth > 0 && !in_check {
                    Stage::GoodCaptures
                } else {
                    Stage::Remaining
                };
            }
            _ => {}
        }
        loop {
            if self.stage == Stage::Quiets {
                self.stage = Stage::Remaining;
                let theirs = search.board.cover(search.board.us ^ 1);
                self.safe = !theirs.once;
                self.length = search.list_quiets(self, threats, theirs);
                self.top_score = search.thread.lists[search.height].best(self.length) >> INDEX_BITS;
            }
            let list = &mut search.thread.lists[search.height];
            let key = list.best(self.length);
            let index = key as usize % CAPACITY;
            let mv = list.moves[index];
            if self.stage == Stage::GoodCaptures {
                if key < -BAD_CAPTURE / 2 {
                    self.stage = Stage::Quiets;
                    if let Some(killer) = search
                        .killer()
                        .filter(|&killer| killer != self.tt_move && !self.only_checks)
                    {
                        self.killer = killer;
                        return Some(killer);
                    }
                    continue;
                }
                let tolerance = (key >> INDEX_BITS) / tuning::CAPTURE_TOLERANCE_DIVISOR;
                if mv != self.tt_move && !search.board.see_ge(mv, -tolerance) {
                    list.keys[index] -= BAD_CAPTURE;
                    continue;
                }
            } else if key == USED {
                return None;
            }
            list.keys[index] = USED;
            if mv != self.tt_move && mv != self.killer {
                self.shortfall =
                    if index < self.noisy { 0 } else { self.top_score - (key >> INDEX_BITS) };
                return Some(mv);
            }
        }
    }
}

impl Search<'_> {
    #[inline]
    pub(super) fn promise_weight(&self) -> i32 {
        if self.uses(Technique::MoveOrder) { tuning::PROMISE_WEIGHT } else { 0 }
    }

    /// The quiet move that last cut at this height, if it is possible here.
    #[inline]
    fn killer(&self) -> Option<Move> {
        let killer = self.thread.frames[self.height].killer;
        self.board.complete(killer.to_move()).filter(|&mv| mv == killer && !self.is_noisy(mv))
    }

    /// This and the next two write moves to the node's list, and return its new length.
    fn list_captures(&mut self) -> usize {
        let (board, histories) = (&self.board, &self.thread.histories);
        let (list, mut length) = (&mut self.thread.lists[self.height], 0);
        board.noisy_moves(&mut |mv| {
            let taken = board.piece_on(mv.to()) % WHITE;
            let score = tuning::VICTIM_WEIGHT * SWING[taken]
                + tuning::PROMOTION_ORDER * i32::from(mv.promotes())
                + histories.capture_score(mv, taken)
                - VALUE[mv.piece() % WHITE] / 4;
            list.push(&mut length, mv, score);
        });
        list.end_at(length);
        length
    }

    fn list_evasions(&mut self) -> usize {
        const CAPTURES_FIRST: i32 = 1 << 17;
        let board = &self.board;
        let learned = self.thread.histories.quiet_scorer(board.us, self.continuation_keys());
        let (list, mut length) = (&mut self.thread.lists[self.height], 0);
        board.evasions(&mut |mv| {
            let taken = board.piece_on(mv.to()) % WHITE;
            let score = if taken == 0 { learned(mv) } else { CAPTURES_FIRST + 8 * SWING[taken] };
            list.push(&mut length, mv, score - VALUE[mv.piece() % WHITE]);
        });
        list.end_at(length);
        length
    }

    fn list_quiets(&mut self, picker: &MovePicker, threats: &Threats, theirs: Cover) -> usize {
        let (board, mut length) = (&self.board, picker.noisy);
        let scene = Scene::new(board, threats, theirs, self.last_move());
        let weight = self.promise_weight();
        let wanted = |kind| if picker.only_checks { threats.checks[kind] } else { ALL };
        let lost = if picker.depth <= tuning::LOST_DROP_DEPTH { scene.losing_drops() } else { 0 };
        let kept = |kind| if kind == PAWN { ALL } else { !lost | threats.checks[kind] };
        let mut plain = [0; KING];
        if !picker.only_checks {
            for (piece, squares) in board.droppable() {
                plain[piece % KING] = squares & kept(piece % KING) & !scene.forcing_drops(piece);
            }
        }
        let (histories, earlier) = (&self.thread.histories, self.continuation_keys());
        let learned = histories.quiet_scorer(board.us, earlier);
        let (list, first) = (&mut self.thread.lists[self.height], length);
        let mut found = |mv| {
            list.moves[length % CAPACITY] = mv;
            length += 1;
        };
        board.quiet_moves(wanted, &mut found);
        board.drops(|kind| wanted(kind) & kept(kind) & !plain[kind % KING], &mut found);
        for (index, (key, &mv)) in
            list.keys[first..length].iter_mut().zip(&list.moves[first..]).enumerate()
        {
            let score = learned(mv)
                + weight * scene.promise(mv)
                + tuning::CHECK_ORDER * i32::from(threats.is_direct_check(mv));
            *key = score << INDEX_BITS | (first + index) as i32;
        }
        let tactics = scene.plain_tactics();
        for (kind, squares) in plain.into_iter().enumerate().filter(|&(_, squares)| squares != 0) {
            let piece = board.us % 2 * WHITE + kind;
            let learned = histories.drop_scorer(piece, earlier);
            let promise = scene.plain_promise(piece, &tactics);
            for to in each(squares) {
                list.push(&mut length, drop_move(piece, to), learned(to) + weight * promise(to));
            }
        }
        list.end_at(length);
        length
    }
}
