//! Updating the history tables from what a node shows.

use shogi::Move;

use super::node::Node;
use super::{Search, Technique, tuning};
use crate::table::Bound;
use crate::value::{UNKNOWN, Value, is_decided};

impl Search<'_> {
    #[inline]
    pub(super) fn reward_quiet(&mut self, mv: Move, bonus: i32) {
        self.reward_quiet_before(0, mv, bonus);
    }

    /// Rewards a move of the node `plies` above this one.
    #[inline]
    pub(super) fn reward_quiet_before(&mut self, plies: usize, mv: Move, bonus: i32) {
        self.thread.histories.reward_quiet(mv, bonus);
        for distance in [1, 2] {
            let earlier = self.piece_to_before(plies + distance);
            self.thread.histories.reward_continuation(earlier, mv, bonus);
        }
    }

    /// Rewards the opponent's last move, if quiet, by what it did to the static evaluation.
    #[inline]
    pub(super) fn learn_from_evaluation(&mut self, evaluation: Value) {
        if let Some(frame) = self.frame_before(1).filter(|it| it.quiet && it.evaluation != UNKNOWN)
        {
            let (mv, gain) = (frame.played, -evaluation - frame.evaluation);
            self.thread.histories.reward_quiet(mv, tuning::evaluation_bonus(gain));
        }
    }

    /// Rewards the best move, at the cost of those tried in vain.
    pub(super) fn learn_from_best(&mut self, best: Move, depth: i32, first_tried: usize) {
        let bonus = tuning::history_bonus(depth);
        let best_is_quiet = !self.is_noisy(best);
        if best_is_quiet {
            self.frame().killer = best;
            self.reward_quiet(best, bonus);
        } else {
            let taken = self.captured_by(best);
            self.thread.histories.reward_capture(best, taken, bonus);
        }
        for index in first_tried..self.thread.tried.len() {
            let mv = self.thread.tried[index];
            if self.is_noisy(mv) {
                let taken = self.captured_by(mv);
                self.thread.histories.reward_capture(mv, taken, -bonus);
            } else if best_is_quiet {
                self.reward_quiet(mv, -tuning::history_malus(depth));
            }
        }
    }

    /// No move was good enough, though one was expected to be: the opponent's last move was.
    pub(super) fn learn_from_failure(&mut self, node: &Node) {
        if let Some(frame) =
            self.frame_before(1).filter(|frame| frame.quiet && node.window.cut_node)
        {
            self.reward_quiet_before(1, frame.played, tuning::history_bonus(node.window.depth) / 2);
        }
    }

    /// Notes how far the evaluation was from the value, where that is known and no capture did it.
    #[inline]
    pub(super) fn learn_correction(&mut self, node: &Node, best: Move, value: Value, bound: Bound) {
        let says_nothing = if value > node.evaluation { Bound::Upper } else { Bound::Lower };
        if !node.in_check
            && bound != says_nothing
            && !is_decided(value)
            && (best == Move::MOVE_NONE || !self.is_noisy(best))
            && self.uses(Technique::Correction)
        {
            let (last, error) = (self.piece_to_before(1), value - node.evaluation);
            self.thread.histories.correct(&self.board, last, error, node.window.depth);
        }
    }
}
