//! Beyond the search's depth: captures and answers to check, until the position is quiet.

use shogi::Move;

use super::picker::MovePicker;
use super::{Search, tuning};
use crate::board::Parts;
use crate::table::{Bound, Entry};
use crate::value::{self, UNKNOWN, Value, is_decided, is_loss};

impl Search<'_> {
    /// `plies` counts the moves since the main search ended.
    pub(super) fn qsearch<const PV: bool>(
        &mut self,
        mut alpha: Value,
        beta: Value,
        plies: i32,
    ) -> Value {
        if PV {
            self.frame().line.clear();
            self.sel_depth = self.sel_depth.max(self.height);
        }
        if let Some(value) = self.ending() {
            return value;
        }
        let entry = self.tt_probe();
        if let Some(entry) = entry.filter(|entry| !PV && entry.cuts_off(beta)) {
            return entry.value;
        }

        let in_check = self.board.in_check();
        let (mut evaluation, mut stand_pat) = (UNKNOWN, -value::mate_at(self.height));
        if !in_check {
            evaluation = match entry {
                Some(entry) if entry.evaluation != UNKNOWN => entry.evaluation,
                _ => match self.immediate_win() {
                    Some(mv) => return self.win_by(mv, PV),
                    None => self.evaluate(),
                },
            };
            stand_pat = self.corrected(evaluation);
        }
        let mut best_value = match entry {
            Some(entry) if !in_check && !is_decided(entry.value) && entry.cuts_off(stand_pat) => {
                entry.value
            }
            _ => stand_pat,
        };

        // Nothing has tested a lead that rests on standing pat, so only half of it is claimed.
        if best_value > beta && !is_decided(best_value) && !is_decided(beta) {
            best_value = (best_value + beta) / 2;
        }

        let mut best = Move::MOVE_NONE;
        if best_value < beta {
            alpha = alpha.max(best_value);
            let tt_move = Some(self.tt_move(entry)).filter(|&mv| in_check || self.is_noisy(mv));
            let mut picker = MovePicker::new(tt_move.unwrap_or(Move::MOVE_NONE), 0);
            let threats = self.board.threats();
            let mut move_count = 0;
            while let Some(mv) = picker.next(self, &threats) {
                self.prefetch(mv);
                if !self.board.is_legal(&threats, mv) {
                    continue;
                }
                move_count += 1;
                let gives_check = self.board.gives_check(&threats, mv);
                if !is_loss(best_value) {
                    let is_recapture =
                        self.frame_before(1).is_some_and(|last| last.played.to() == mv.to());
                    let futility_value =
                        stand_pat + self.board.material_won(mv) + tuning::QUIESCENCE_FUTILITY;
                    if in_check {
                        if self.captured_by(mv) == 0 {
                            break;
                        }
                    } else if !is_recapture {
                        if plies >= tuning::RECAPTURES_AFTER || !gives_check && move_count > 1 {
                            continue;
                        }
                        if !gives_check && futility_value <= alpha {
                            best_value = best_value.max(futility_value);
                            continue;
                        }
                    }
                    if !self.board.see_ge(mv, 0) {
                        continue;
                    }
                }
                self.play(mv, gives_check, false);
                let value = -self.qsearch::<PV>(-beta, -alpha, plies + 1);
                self.undo(mv);
                best_value = best_value.max(value);
                if value > alpha {
                    (alpha, best) = (value, mv);
                    if PV {
                        self.update_pv(mv);
                    }
                }
                if value >= beta || self.aborted {
                    break;
                }
            }
        }

        if !self.aborted {
            let bound = if best_value >= beta { Bound::Lower } else { Bound::Upper };
            let tt_pv = entry.is_some_and(|entry| entry.tt_pv);
            self.tt_store(Entry {
                best: best.to_move(),
                value: best_value,
                evaluation,
                depth: 0,
                bound,
                tt_pv,
            });
        }
        best_value
    }
}
