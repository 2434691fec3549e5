//! A node's moves: which to skip, and how deep to search the others.

use std::ops::ControlFlow;

use shogi::Move;

use super::node::{Node, Task};
use super::picker::Picker;
use super::{Search, Technique, tuning};
use crate::board::geometry::{Squares, bit};
use crate::board::{Parts, Threats};
use crate::table::{Bound, Entry};
use crate::value::{self, INFINITE, Value, is_decided, is_loss};

/// A legal move, about to be searched.
#[derive(Clone, Copy)]
pub struct Trial {
    pub mv: Move,
    /// Its place in line, from 1.
    pub place: i32,
    pub quiet: bool,
    pub gives_check: bool,
    pub history: i32,
    /// In parts of a ply.
    pub reduction: i32,
}

impl Search<'_> {
    #[inline]
    pub(super) fn search_moves<const PV: bool>(&mut self, node: &Node) -> Value {
        let Task { mut alpha, beta, depth, excluded, .. } = node.task;
        let (mut best_value, mut best, mut place) = (-INFINITE, Move::MOVE_NONE, 0);
        let first_tried = self.memory.tried.len();
        let (mut picker, threats) = (Picker::new(node.remembered, depth), self.board.threats());
        // Where the evaluation is far too low for a quiet move to help, only checks are generated.
        let only_checks = !node.in_check
            && node.evaluation + tuning::futility_margin(depth - 1) <= alpha
            && !is_decided(alpha)
            && self.uses(Technique::Futility);
        if only_checks {
            picker.skip_quiets(&mut self.memory.lists[self.height], &threats);
            best_value = node.evaluation;
        }
        while let Some(mv) = picker.next(self, &threats) {
            if mv == excluded || !self.board.is_legal(&threats, mv) {
                continue;
            }
            place += 1;
            let mut trial = self.trial::<PV>(node, &threats, mv, place);
            trial.reduction += picker.shortfall * tuning::REDUCE_SHORTFALL / 1024;
            // Nothing is skipped until some move is known to avoid mate.
            if !is_loss(best_value) {
                if place >= tuning::late_move_count(depth, node.improving)
                    && self.uses(Technique::LateMoves)
                {
                    picker.skip_quiets(&mut self.memory.lists[self.height], &threats);
                }
                if self.is_hopeless(node, &trial, alpha, picker.safe) {
                    continue;
                }
            }
            let extension = match self.extension(node, &trial) {
                ControlFlow::Continue(plies) => plies,
                ControlFlow::Break(value) => return value,
            };
            let task = Task { alpha, depth: depth - 1 + extension, ..node.task };
            let value = self.search_move::<PV>(&trial, task);
            if self.aborted {
                break;
            }
            best_value = best_value.max(value);
            if value > alpha {
                (alpha, best) = (value, mv);
                if PV {
                    self.adopt_line(mv);
                }
                if value >= beta {
                    self.frame().cuts += 1;
                    break;
                }
            } else {
                self.memory.tried.push(mv);
            }
        }

        if best_value == -INFINITE {
            best_value = if node.task.is_whole() { -value::mate_at(self.height) } else { alpha };
        }
        if !self.aborted {
            self.conclude(node, best, best_value, first_tried);
        }
        self.memory.tried.truncate(first_tried);
        best_value
    }

    #[inline]
    pub(super) fn trial<const PV: bool>(
        &self,
        node: &Node,
        threats: &Threats,
        mv: Move,
        place: i32,
    ) -> Trial {
        let histories = &self.memory.histories;
        let quiet = !self.is_noisy(mv);
        let gives_check = self.board.gives_check(threats, mv);
        let history = if quiet {
            histories.quiet_scorer(self.board.us, self.last_arrivals())(mv)
        } else {
            histories.capture_score(mv, self.taken_by(mv))
        };
        let when = |condition: bool, parts: i32| i32::from(condition) * parts;
        let reduction = tuning::base_reduction(node.task.depth, place)
            + when(node.task.expect_cut, tuning::REDUCE_EXPECTED_CUT)
            + when(!node.improving, tuning::REDUCE_NOT_IMPROVING)
            + when(self.memory.frames[self.height + 1].cuts > 2, tuning::REDUCE_AFTER_CUTS)
            - when(node.principal, tuning::SPARE_PRINCIPAL)
            - when(PV, tuning::SPARE_PRINCIPAL / 2)
            - when(gives_check || !quiet, tuning::SPARE_FORCING)
            - history * tuning::PLY / tuning::HISTORY_PER_PLY;
        Trial { mv, place, quiet, gives_check, history, reduction }
    }

    #[inline]
    fn is_hopeless(&self, node: &Node, trial: &Trial, alpha: Value, safe: Squares) -> bool {
        let depth = node.task.depth;
        let reduced = (depth - 1 - trial.reduction.max(0) / tuning::PLY).max(0);
        if trial.quiet && !trial.gives_check && trial.history < tuning::history_floor(depth) {
            return true;
        }
        if !node.in_check && !trial.gives_check && reduced < tuning::FUTILITY_DEPTH {
            let hope = node.evaluation
                + self.board.material_won(trial.mv)
                + tuning::futility_margin(reduced);
            if hope <= alpha && self.uses(Technique::Futility) {
                return true;
            }
        }
        let margin = tuning::exchange_margin(depth, reduced, trial.gives_check || !trial.quiet);
        safe & bit(trial.mv.to()) == 0
            && self.uses(Technique::Exchanges)
            && !self.board.see_ge(trial.mv, -margin)
    }

    /// The plies to add to a move's depth; or the node's value, if even the other moves fail high.
    #[inline]
    fn extension(&mut self, node: &Node, trial: &Trial) -> ControlFlow<Value, i32> {
        let Task { beta, depth, expect_cut, .. } = node.task;
        if self.height as i32 >= 2 * self.root_depth {
            return ControlFlow::Continue(0);
        }
        if depth >= tuning::SINGULAR_DEPTH
            && trial.mv == node.remembered
            && node.task.is_whole()
            && let Some(entry) = node.entry
            && entry.is_at_least()
            && entry.depth >= depth - 3
            && !is_decided(entry.value)
            && self.uses(Technique::Singular)
        {
            let bar = entry.value - tuning::singular_margin(depth);
            let others =
                Task { excluded: trial.mv, ..Task::test(bar, (depth - 1) / 2, expect_cut) };
            let value = self.search::<false>(others);
            return if value < bar {
                let far_ahead = !node.principal && value < bar - tuning::DOUBLE_EXTENSION_MARGIN;
                ControlFlow::Continue(1 + i32::from(far_ahead))
            } else if value >= beta && !is_decided(value) && node.task.alpha + 1 == beta {
                ControlFlow::Break(value)
            } else {
                ControlFlow::Continue(-i32::from(entry.value >= beta || expect_cut))
            };
        }
        let presses = trial.gives_check
            && !node.in_check
            && self.uses(Technique::CheckExtension)
            && self.board.see_ge(trial.mv, 0);
        ControlFlow::Continue(i32::from(presses))
    }

    /// Searches a move to `task.depth`: a later one first shallowly and with no window, and again
    /// only if it then looks better than `task.alpha`.
    #[inline]
    pub(super) fn search_move<const PV: bool>(&mut self, trial: &Trial, task: Task) -> Value {
        let Task { alpha, beta, depth, expect_cut, .. } = task;
        self.play(trial.mv, trial.gives_check, trial.quiet);
        let mut value = INFINITE;
        if trial.place > 1 && depth > 1 && self.uses(Technique::Reductions) {
            let reduced = (depth - trial.reduction / tuning::PLY).clamp(1, depth);
            if reduced < depth {
                value = -self.search::<false>(Task::test(-alpha, reduced, true));
            }
        }
        if value > alpha && (!PV || trial.place > 1) {
            value = -self.search::<false>(Task::test(-alpha, depth, !expect_cut));
        }
        if PV && value > alpha {
            value = -self.search::<true>(Task::window(-beta, -alpha, depth));
        }
        self.undo(trial.mv);
        value
    }

    #[inline]
    fn conclude(&mut self, node: &Node, best: Move, value: Value, first_tried: usize) {
        let Task { beta, depth, .. } = node.task;
        let bound = match best {
            Move::MOVE_NONE => Bound::Upper,
            _ if value >= beta => Bound::Lower,
            _ => Bound::Exact,
        };
        if bound == Bound::Upper {
            self.learn_from_failure(node);
        } else {
            self.learn_from_best(best, depth, first_tried);
        }
        if node.task.is_whole() {
            let (evaluation, principal) = (node.raw_evaluation, node.principal);
            self.remember(Entry {
                best: best.to_move(),
                value,
                evaluation,
                depth,
                bound,
                principal,
            });
            self.learn_correction(node, best, value, bound);
        }
    }
}
