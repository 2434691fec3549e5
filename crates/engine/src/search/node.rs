//! A node of the main search, up to its move loop: the cutoffs that need no move to be tried.

use shogi::{Move, ShortMove};

use super::{Search, tuning};
use crate::table::{Bound, Entry, UNSEARCHED};
use crate::value::{self, UNKNOWN, Value};

/// The alpha-beta window and the depth with which a node is searched.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: Value,
    pub beta: Value,
    pub depth: i32,
    /// Whether it is expected to fail high.
    pub cut_node: bool,
    /// In a singular search, the move that is left out.
    pub excluded: Move,
}

/// What is known of a node when its moves are tried.
pub struct Node {
    pub window: Window,
    pub entry: Option<Entry>,
    pub tt_move: Move,
    pub in_check: bool,
    /// Whether it is, or has been, on a principal variation.
    pub tt_pv: bool,
    /// The evaluation as the table keeps it, and as corrected. `UNKNOWN` in check.
    pub raw_evaluation: Value,
    pub evaluation: Value,
    /// Whether the evaluation is better than on the mover's last turn.
    pub improving: bool,
}

impl Window {
    #[inline]
    pub fn new(alpha: Value, beta: Value, depth: i32) -> Self {
        Self { alpha, beta, depth, cut_node: false, excluded: Move::MOVE_NONE }
    }

    /// A null window, which asks only whether the value reaches `beta`.
    #[inline]
    pub fn null(beta: Value, depth: i32, cut_node: bool) -> Self {
        Self { cut_node, ..Self::new(beta - 1, beta, depth) }
    }

    #[inline]
    pub fn has_all_moves(&self) -> bool {
        self.excluded == Move::MOVE_NONE
    }
}

impl Search<'_> {
    /// The node's value, or a bound on it beyond the window. `PV` nodes also leave their line.
    #[inline]
    pub(super) fn search<const PV: bool>(&mut self, window: Window) -> Value {
        if window.depth <= 0 {
            self.qsearch::<PV>(window.alpha, window.beta, 0)
        } else {
            self.search_node::<PV>(window)
        }
    }

    fn search_node<const PV: bool>(&mut self, mut window: Window) -> Value {
        if PV {
            self.frame().line.clear();
        }
        // 1. Repetition, and windows that no mate from here can reach.
        if let Some(value) = self.ending() {
            return value;
        }
        window.alpha = window.alpha.max(-value::mate_at(self.height));
        window.beta = window.beta.min(value::mate_at(self.height + 1));
        if window.alpha >= window.beta {
            // A mate at once would be exactly this good, and a principal variation should show it.
            return if PV {
                self.qsearch::<PV>(window.alpha - 1, window.alpha, 0).min(window.alpha)
            } else {
                window.alpha
            };
        }

        // 2. Transposition table cutoff.
        let entry = self.tt_probe();
        let tt_move = self.tt_move(entry);
        if let Some(entry) = entry.filter(|_| !PV && window.has_all_moves())
            && entry.depth >= window.depth
            && entry.cuts_off(window.beta)
        {
            if entry.value >= window.beta && tt_move != Move::MOVE_NONE && !self.is_noisy(tt_move) {
                self.reward_quiet(tt_move, tuning::history_bonus(window.depth) / 2);
            }
            return entry.value;
        }

        // 3. A mate in one, or a declaration. A position in the table has neither.
        let in_check = self.board.in_check();
        if entry.is_none()
            && !in_check
            && let Some(mv) = self.immediate_win()
        {
            return self.win_by(mv, PV);
        }

        // 4. Static evaluation.
        let tt_pv = PV || entry.is_some_and(|entry| entry.tt_pv);
        let (raw_evaluation, evaluation) = self.static_eval(entry, in_check, tt_pv);
        let before = self.frame_before(2).map_or(UNKNOWN, |frame| frame.evaluation);
        let improving = !in_check && (before == UNKNOWN || evaluation > before);
        if !in_check && window.has_all_moves() {
            self.learn_from_evaluation(evaluation);
        }
        self.frame().evaluation = evaluation;
        self.thread.frames[self.height + 1].killer = Move::MOVE_NONE;
        self.thread.frames[self.height + 2].cutoff_count = 0;
        let mut node =
            Node { window, entry, tt_move, in_check, tt_pv, raw_evaluation, evaluation, improving };

        // 5. Pruning, for positions that the opponent would avoid.
        if !PV
            && !in_check
            && window.has_all_moves()
            && let Some(value) = self.prune_node(&node).or_else(|| self.probcut(&node))
        {
            return value;
        }

        // 6. Internal iterative reduction: with no move from the table, ordering is poor and the
        // node was probably unimportant.
        if tt_move == Move::MOVE_NONE
            && window.depth >= tuning::IIR_DEPTH
            && (PV || window.cut_node)
        {
            node.window.depth -= 1;
        }
        self.search_moves::<PV>(&node)
    }

    /// The static evaluation, raw and corrected. A new one is stored, as it is slow to compute.
    #[inline]
    fn static_eval(&mut self, entry: Option<Entry>, in_check: bool, tt_pv: bool) -> (Value, Value) {
        if in_check {
            return (UNKNOWN, UNKNOWN);
        }
        let raw = match entry {
            Some(entry) if entry.evaluation != UNKNOWN => entry.evaluation,
            _ => {
                let evaluation = self.evaluate();
                let (best, value, depth) = (ShortMove::MOVE_NONE, UNKNOWN, UNSEARCHED);
                self.tt_store(Entry { best, value, evaluation, depth, bound: Bound::None, tt_pv });
                evaluation
            }
        };
        (raw, self.corrected(raw))
    }
}
