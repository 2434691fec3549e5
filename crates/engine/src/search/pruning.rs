//! Cutting a node off on less evidence than a search of its moves.

use shogi::Move;

use super::node::{Node, Window};
use super::picker::MovePicker;
use super::{Search, Technique, tuning};
use crate::table::{Bound, Entry};
use crate::value::{Value, is_decided, is_loss, is_win};

impl Search<'_> {
    /// Reverse futility and null move pruning.
    #[inline]
    pub(super) fn prune_node(&mut self, node: &Node) -> Option<Value> {
        let Window { beta, depth, .. } = node.window;
        let estimate = match node.entry {
            Some(entry) if entry.cuts_off(node.evaluation) => entry.value,
            _ => node.evaluation,
        };
        if estimate < beta || is_loss(beta) || is_win(estimate) {
            return None;
        }
        if !node.tt_pv
            && depth <= tuning::REVERSE_FUTILITY_DEPTH
            && estimate - tuning::reverse_futility_margin(depth, node.improving) >= beta
            && self.uses(Technique::ReverseFutility)
        {
            return Some(beta + (estimate - beta) / 3);
        }
        let after_null_move =
            self.frame_before(1).is_some_and(|frame| frame.played == Move::MOVE_NULL);
        if depth >= tuning::NULL_MOVE_DEPTH
            && !after_null_move
            && self.height >= self.nmp_min_ply
            && self.uses(Technique::NullMove)
        {
            return self.null_move(beta, depth, estimate - beta);
        }
        None
    }

    /// Null move pruning: the value, if the mover could pass and still reach `beta`.
    fn null_move(&mut self, beta: Value, depth: i32, surplus: Value) -> Option<Value> {
        let reduced = depth - tuning::null_move_reduction(depth, surplus);
        let frame = self.frame();
        (frame.played, frame.quiet, frame.piece_to) = (Move::MOVE_NULL, false, 0);
        self.board.pass();
        self.table.prefetch(self.key());
        self.height += 1;
        let value = -self.search::<false>(Window::null(1 - beta, reduced, false));
        self.height -= 1;
        self.board.undo_pass();
        if value < beta {
            return None;
        }
        let value = if is_decided(value) { beta } else { value };
        if depth < tuning::NULL_VERIFICATION_DEPTH || self.nmp_min_ply > 0 {
            return Some(value);
        }
        self.nmp_min_ply = self.height + reduced.max(1) as usize;
        let checked = self.search::<false>(Window::null(beta, reduced, false));
        self.nmp_min_ply = 0;
        (checked >= beta).then_some(value)
    }

    /// ProbCut: the value, if a shallow search finds a capture that is far better than beta.
    #[inline]
    pub(super) fn probcut(&mut self, node: &Node) -> Option<Value> {
        let Window { beta, depth, cut_node, .. } = node.window;
        let (raised, reduced) = (beta + tuning::PROBCUT_MARGIN, depth - tuning::PROBCUT_REDUCTION);
        let falls_short = |entry: Entry| entry.bound != Bound::None && entry.value < raised;
        if reduced < 0
            || is_decided(beta)
            || node.entry.is_some_and(falls_short)
            || !self.uses(Technique::ProbCut)
        {
            return None;
        }
        let first = if self.is_noisy(node.tt_move) { node.tt_move } else { Move::MOVE_NONE };
        let (mut picker, threats) = (MovePicker::new(first, 0), self.board.threats());
        let needed = (raised - node.evaluation).max(0);
        while let Some(mv) = picker.next(self, &threats) {
            if !self.board.is_legal(&threats, mv) || !self.board.see_ge(mv, needed) {
                continue;
            }
            self.play(mv, self.board.gives_check(&threats, mv), false);
            let mut value = -self.qsearch::<false>(-raised, 1 - raised, 0);
            if value >= raised && reduced > 0 {
                value = -self.search::<false>(Window::null(1 - raised, reduced, !cut_node));
            }
            self.undo(mv);
            if self.aborted {
                break;
            }
            if value >= raised {
                self.tt_store(Entry {
                    best: mv.to_move(),
                    value,
                    evaluation: node.raw_evaluation,
                    depth: reduced + 1,
                    bound: Bound::Lower,
                    tt_pv: node.tt_pv,
                });
                return Some(if is_decided(value) {
                    value
                } else {
                    value - tuning::PROBCUT_MARGIN
                });
            }
        }
        None
    }
}
