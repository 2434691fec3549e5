//! A node's move loop: pruning, extensions and late move reductions.

use std::ops::ControlFlow;

use shogi::Move;

use super::node::{Node, Window};
use super::picker::MovePicker;
use super::{Search, Technique, tuning};
use crate::board::{Parts, Threats};
use crate::table::{Bound, Entry};
use crate::value::{self, INFINITE, Value, is_decided, is_loss};
use shogi::bitboards::{Bitboard, bit};

/// A legal move, about to be searched.
#[derive(Clone, Copy)]
pub struct MoveInfo {
    pub mv: Move,
    /// How many legal moves have been tried at this node, this one included.
    pub move_count: i32,
    pub quiet: bool,
    pub gives_check: bool,
    pub history: i32,
    /// Its late move reduction, in units of which [`tuning::PLY`] make a ply.
    pub reduction: i32,
}

impl Search<'_> {
    #[inline]
    pub(super) fn search_moves<const PV: bool>(&mut self, node: &Node) -> Value {
        let Window { mut alpha, beta, depth, excluded, .. } = node.window;
        let (mut best_value, mut best, mut move_count) = (-INFINITE, Move::MOVE_NONE, 0);
        let first_tried = self.thread.tried.len();
        let (mut picker, threats) = (MovePicker::new(node.tt_move, depth), self.board.threats());
        // Where the evaluation is far too low for a quiet move to help, only checks are generated.
        let only_checks = !node.in_check
            && node.evaluation + tuning::futility_margin(depth - 1) <= alpha
            && !is_decided(alpha)
            && self.uses(Technique::Futility);
        if only_checks {
            picker.skip_quiets(&mut self.thread.lists[self.height], &threats);
            best_value = node.evaluation;
        }
        while let Some(mv) = picker.next(self, &threats) {
            self.prefetch(mv);
            if mv == excluded || !self.board.is_legal(&threats, mv) {
                continue;
            }
            move_count += 1;
            let mut info = self.move_info::<PV>(node, &threats, mv, move_count);
            info.reduction += picker.shortfall * tuning::LMR_SHORTFALL / 1024;
            if !node.in_check {
                info.reduction += tuning::deficit_reduction(alpha - node.evaluation);
            }
            // Nothing is skipped until some move is known to avoid mate.
            if !is_loss(best_value) {
                if move_count >= tuning::late_move_count(depth, node.improving)
                    && self.uses(Technique::LateMoves)
                {
                    picker.skip_quiets(&mut self.thread.lists[self.height], &threats);
                }
                if self.prune_move(node, &info, alpha, picker.safe) {
                    continue;
                }
            }
            let extension = match self.extension(node, &info) {
                ControlFlow::Continue(plies) => plies,
                ControlFlow::Break(value) => return value,
            };
            let window = Window { alpha, depth: depth - 1 + extension, ..node.window };
            let value = self.search_move::<PV>(&info, window);
            if self.aborted {
                break;
            }
            best_value = best_value.max(value);
            if value > alpha {
                (alpha, best) = (value, mv);
                if PV {
                    self.update_pv(mv);
                }
                if value >= beta {
                    self.frame().cutoff_count += 1;
                    break;
                }
            } else {
                self.thread.tried.push(mv);
            }
        }

        if best_value == -INFINITE {
            best_value =
                if node.window.has_all_moves() { -value::mate_at(self.height) } else { alpha };
        }
        if !self.aborted {
            self.update_and_store(node, best, best_value, first_tried);
        }
        self.thread.tried.truncate(first_tried);
        best_value
    }

    #[inline]
    pub(super) fn move_info<const PV: bool>(
        &self,
        node: &Node,
        threats: &Threats,
        mv: Move,
        move_count: i32,
    ) -> MoveInfo {
        let histories = &self.thread.histories;
        let quiet = !self.is_noisy(mv);
        let gives_check = self.board.gives_check(threats, mv);
        let history = if quiet {
            histories.quiet_scorer(self.board.us, self.continuation_keys())(mv)
        } else {
            histories.capture_score(mv, self.captured_by(mv))
        };
        let when = |condition: bool, parts: i32| i32::from(condition) * parts;
        let reduction = tuning::base_reduction(node.window.depth, move_count)
            + when(node.window.cut_node, tuning::LMR_CUT_NODE)
            + when(!node.improving, tuning::LMR_NOT_IMPROVING)
            + when(self.thread.frames[self.height + 1].cutoff_count > 2, tuning::LMR_CUTOFF_COUNT)
            - when(node.tt_pv, tuning::LMR_PV)
            - when(PV, tuning::LMR_PV / 2)
            - when(gives_check || !quiet, tuning::LMR_FORCING)
            - history * tuning::PLY / tuning::HISTORY_PER_PLY;
        MoveInfo { mv, move_count, quiet, gives_check, history, reduction }
    }

    #[inline]
    fn prune_move(&self, node: &Node, info: &MoveInfo, alpha: Value, safe: Bitboard) -> bool {
        let depth = node.window.depth;
        let reduced = (depth - 1 - info.reduction.max(0) / tuning::PLY).max(0);
        if info.quiet && !info.gives_check && info.history < tuning::history_floor(depth) {
            return true;
        }
        if !node.in_check && !info.gives_check && reduced < tuning::FUTILITY_DEPTH {
            let futility_value = node.evaluation
                + self.board.material_won(info.mv)
                + tuning::futility_margin(reduced);
            if futility_value <= alpha && self.uses(Technique::Futility) {
                return true;
            }
        }
        let margin = tuning::see_margin(depth, reduced, info.gives_check || !info.quiet);
        safe & bit(info.mv.to()) == 0
            && self.uses(Technique::Exchanges)
            && !self.board.see_ge(info.mv, -margin)
    }

    /// The singular or check extension, in plies; or the node's value on a multi-cut, where even the
    /// other moves fail high.
    #[inline]
    fn extension(&mut self, node: &Node, info: &MoveInfo) -> ControlFlow<Value, i32> {
        let Window { beta, depth, cut_node, .. } = node.window;
        if self.height as i32 >= 2 * self.root_depth {
            return ControlFlow::Continue(0);
        }
        if depth >= tuning::SINGULAR_DEPTH
            && info.mv == node.tt_move
            && node.window.has_all_moves()
            && let Some(entry) = node.entry
            && entry.is_lower_bound()
            && entry.depth >= depth - 3
            && !is_decided(entry.value)
            && self.uses(Technique::Singular)
        {
            let singular_beta = entry.value - tuning::singular_margin(depth);
            let others = Window {
                excluded: info.mv,
                ..Window::null(singular_beta, (depth - 1) / 2, cut_node)
            };
            let value = self.search::<false>(others);
            return if value < singular_beta {
                let far_ahead =
                    !node.tt_pv && value < singular_beta - tuning::DOUBLE_EXTENSION_MARGIN;
                ControlFlow::Continue(1 + i32::from(far_ahead))
            } else if value >= beta && !is_decided(value) && node.window.alpha + 1 == beta {
                ControlFlow::Break(value)
            } else {
                ControlFlow::Continue(-i32::from(entry.value >= beta || cut_node))
            };
        }
        let is_safe_check = info.gives_check
            && !node.in_check
            && depth <= tuning::CHECK_EXTENSION_DEPTH
            && self.uses(Technique::CheckExtension)
            && self.board.see_ge(info.mv, 0);
        ControlFlow::Continue(i32::from(is_safe_check))
    }

    /// Searches a move to `window.depth`: a later one first reduced and with a null window, and
    /// again only if it then looks better than `window.alpha`.
    #[inline]
    pub(super) fn search_move<const PV: bool>(&mut self, info: &MoveInfo, window: Window) -> Value {
        let Window { alpha, beta, depth, cut_node, .. } = window;
        self.play(info.mv, info.gives_check, info.quiet);
        let mut value = INFINITE;
        if info.move_count > 1 && depth > 1 && self.uses(Technique::Reductions) {
            let reduced = (depth - info.reduction / tuning::PLY).clamp(1, depth);
            if reduced < depth {
                value = -self.search::<false>(Window::null(-alpha, reduced, true));
                if value > alpha && info.quiet {
                    self.reward_quiet_before(1, info.mv, tuning::REDUCED_MOVE_BONUS);
                }
            }
        }
        if value > alpha && (!PV || info.move_count > 1) {
            value = -self.search::<false>(Window::null(-alpha, depth, !cut_node));
        }
        if PV && value > alpha {
            value = -self.search::<true>(Window::new(-beta, -alpha, depth));
        }
        self.undo(info.mv);
        value
    }

    #[inline]
    fn update_and_store(&mut self, node: &Node, best: Move, value: Value, first_tried: usize) {
        let Window { beta, depth, .. } = node.window;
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
        if node.window.has_all_moves() {
            let (evaluation, tt_pv) = (node.raw_evaluation, node.tt_pv);
            self.tt_store(Entry { best: best.to_move(), value, evaluation, depth, bound, tt_pv });
            self.learn_correction(node, best, value, bound);
        }
    }
}
