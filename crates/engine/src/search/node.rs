//! A node of the main search, up to its moves: the ways to settle it without trying them.

use shogi::{Move, ShortMove};

use super::{Search, Technique, tuning};
use crate::table::{Bound, Entry, UNSEARCHED};
use crate::value::{self, UNKNOWN, Value, is_decided, is_loss, is_win};

/// What a node is asked.
#[derive(Clone, Copy)]
pub struct Task {
    pub alpha: Value,
    pub beta: Value,
    pub depth: i32,
    /// Whether it is expected to fail high.
    pub expect_cut: bool,
    /// A move to leave out, to learn whether it is the only good one.
    pub excluded: Move,
}

/// What is known of a node when its moves are tried.
pub struct Node {
    pub task: Task,
    pub entry: Option<Entry>,
    pub remembered: Move,
    pub in_check: bool,
    /// Whether it is, or has been, on a principal variation.
    pub principal: bool,
    /// The evaluation as the table keeps it, and as adjusted. `UNKNOWN` in check.
    pub raw_evaluation: Value,
    pub evaluation: Value,
    /// Whether the evaluation is better than on the mover's last turn.
    pub improving: bool,
}

impl Task {
    #[inline]
    pub fn window(alpha: Value, beta: Value, depth: i32) -> Self {
        Self { alpha, beta, depth, expect_cut: false, excluded: Move::MOVE_NONE }
    }

    /// Asks only whether the value reaches `beta`.
    #[inline]
    pub fn test(beta: Value, depth: i32, expect_cut: bool) -> Self {
        Self { expect_cut, ..Self::window(beta - 1, beta, depth) }
    }

    #[inline]
    pub fn is_whole(&self) -> bool {
        self.excluded == Move::MOVE_NONE
    }
}

impl Search<'_> {
    /// The node's value, or a bound on it beyond the window. `PV` nodes also leave their line.
    #[inline]
    pub(super) fn search<const PV: bool>(&mut self, task: Task) -> Value {
        if task.depth <= 0 {
            self.quiesce::<PV>(task.alpha, task.beta, 0)
        } else {
            self.search_node::<PV>(task)
        }
    }

    fn search_node<const PV: bool>(&mut self, mut task: Task) -> Value {
        if PV {
            self.frame().line.clear();
        }
        // 1. Repetition, and windows that no mate from here can reach.
        if let Some(value) = self.ending() {
            return value;
        }
        task.alpha = task.alpha.max(-value::mate_at(self.height));
        task.beta = task.beta.min(value::mate_at(self.height + 1));
        if task.alpha >= task.beta {
            // A mate at once would be exactly this good, and a principal variation should show it.
            return if PV {
                self.quiesce::<PV>(task.alpha - 1, task.alpha, 0).min(task.alpha)
            } else {
                task.alpha
            };
        }

        // 2. The table.
        let entry = self.recall();
        let remembered = self.remembered_move(entry);
        if let Some(entry) = entry.filter(|_| !PV && task.is_whole())
            && entry.depth >= task.depth
            && entry.settles(task.beta)
        {
            if entry.value >= task.beta
                && remembered != Move::MOVE_NONE
                && !self.is_noisy(remembered)
            {
                self.reward_quiet(remembered, tuning::history_bonus(task.depth) / 2);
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

        // 4. The evaluation.
        let principal = PV || entry.is_some_and(|entry| entry.principal);
        let (raw_evaluation, evaluation) = self.appraise(entry, in_check, principal);
        let before = self.frame_before(2).map_or(UNKNOWN, |frame| frame.evaluation);
        let improving = !in_check && (before == UNKNOWN || evaluation > before);
        self.frame().evaluation = evaluation;
        self.memory.frames[self.height + 1].killer = Move::MOVE_NONE;
        self.memory.frames[self.height + 2].cuts = 0;
        let mut node = Node {
            task,
            entry,
            remembered,
            in_check,
            principal,
            raw_evaluation,
            evaluation,
            improving,
        };

        // 5. Positions so good that the opponent would never allow them.
        if !PV
            && !in_check
            && task.is_whole()
            && let Some(value) = self.cut_early(&node)
        {
            return value;
        }

        // 6. With no move remembered, ordering is poor and the node was probably of no account.
        if remembered == Move::MOVE_NONE
            && task.depth >= tuning::IIR_DEPTH
            && (PV || task.expect_cut)
        {
            node.task.depth -= 1;
        }
        self.search_moves::<PV>(&node)
    }

    /// The evaluation, raw and adjusted. A new one is stored, as it is dear to compute.
    #[inline]
    fn appraise(
        &mut self,
        entry: Option<Entry>,
        in_check: bool,
        principal: bool,
    ) -> (Value, Value) {
        if in_check {
            return (UNKNOWN, UNKNOWN);
        }
        let raw = match entry {
            Some(entry) if entry.evaluation != UNKNOWN => entry.evaluation,
            _ => {
                let evaluation = self.evaluate();
                let (best, value, depth) = (ShortMove::MOVE_NONE, UNKNOWN, UNSEARCHED);
                self.remember(Entry {
                    best,
                    value,
                    evaluation,
                    depth,
                    bound: Bound::None,
                    principal,
                });
                evaluation
            }
        };
        (raw, self.adjusted(raw))
    }

    #[inline]
    fn cut_early(&mut self, node: &Node) -> Option<Value> {
        let Task { beta, depth, .. } = node.task;
        let estimate = match node.entry {
            Some(entry) if entry.settles(node.evaluation) => entry.value,
            _ => node.evaluation,
        };
        if estimate < beta || is_loss(beta) || is_win(estimate) {
            return None;
        }
        if !node.principal
            && depth <= tuning::REVERSE_FUTILITY_DEPTH
            && estimate - tuning::reverse_futility_margin(depth, node.improving) >= beta
            && self.uses(Technique::ReverseFutility)
        {
            return Some(beta + (estimate - beta) / 3);
        }
        let after_pass = self.frame_before(1).is_some_and(|frame| frame.played == Move::MOVE_NULL);
        if depth >= tuning::NULL_MOVE_DEPTH
            && !after_pass
            && self.height >= self.null_moves_from
            && self.uses(Technique::NullMove)
        {
            return self.try_passing(beta, depth, estimate - beta);
        }
        None
    }

    /// The value, if even passing reaches `beta`.
    fn try_passing(&mut self, beta: Value, depth: i32, surplus: Value) -> Option<Value> {
        let reduced = depth - tuning::null_move_reduction(depth, surplus);
        let frame = self.frame();
        (frame.played, frame.quiet, frame.arrival) = (Move::MOVE_NULL, false, 0);
        self.board.pass();
        self.height += 1;
        let value = -self.search::<false>(Task::test(1 - beta, reduced, false));
        self.height -= 1;
        self.board.undo_pass();
        if value < beta {
            return None;
        }
        let value = if is_decided(value) { beta } else { value };
        if depth < tuning::NULL_CHECK_DEPTH || self.null_moves_from > 0 {
            return Some(value);
        }
        self.null_moves_from = self.height + reduced.max(1) as usize;
        let checked = self.search::<false>(Task::test(beta, reduced, false));
        self.null_moves_from = 0;
        (checked >= beta).then_some(value)
    }
}
