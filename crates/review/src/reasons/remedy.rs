//! What the best move does, where the board shows it.

use shogi::{Move, Position, Square};

use super::{Detail, Lines, Reason, ReasonKind, king};

/// Squares are those of the position before the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Remedy {
    /// It stops the mate that was threatened.
    Parries,
    Threatens,
    /// It takes the piece that would have punished the move played.
    Removes(Square),
    /// It moves the piece that would have been lost.
    Saves(Square),
    /// It covers the square that the punishment begins on.
    Covers(Square),
}

pub(super) fn find(lines: &Lines, reasons: &[Reason]) -> Option<Remedy> {
    let Lines { played, best, .. } = lines;
    let (mv, before, after) = (*best.moves.first()?, best.after(0), best.after(1));
    if reasons.iter().any(|reason| reason.kind.is_missed()) {
        return None;
    }
    let (reason, is_check) = (&reasons[0], after.is_in_check());
    if reason.kind == ReasonKind::IgnoredThreat {
        return (!is_check).then_some(Remedy::Parries);
    }
    let is_concrete = reason.kind != ReasonKind::Positional;
    let answer = reason.moves.first().filter(|_| is_concrete).and_then(|&punishing| {
        let targets = reason.squares.iter().filter(|_| matches!(reason.detail, Detail::Gain(_)));
        let mut at_risk = targets.filter_map(|&it| {
            // A piece that the mistake itself put in harm's way was in no danger.
            played.trace(it, reason.shown_after + 1, 0).filter(|&origin| origin == it)
        });
        if !punishing.is_drop() && mv.to_sq() == punishing.from_sq() {
            Some(Remedy::Removes(mv.to_sq()))
        } else if !mv.is_drop()
            && at_risk.any(|it| it == mv.from_sq())
            && !after.is_attacked_by(mv.to_sq(), after.turn())
        {
            Some(Remedy::Saves(mv.from_sq()))
        } else {
            let is_elsewhere = punishing.to_sq() != played.moves[0].to_sq();
            let is_quiet = !is_check && best.captured(0).is_none();
            (is_elsewhere && is_quiet && covers(before, after, punishing))
                .then_some(Remedy::Covers(punishing.to_sq()))
        }
    });
    answer.or_else(|| king::threat(after).map(|_| Remedy::Threatens))
}

/// Whether the move between the two positions adds a defender to the square that `punishing` goes to.
fn covers(before: &Position, after: &Position, punishing: Move) -> bool {
    let defenders = |it: &Position| it.attackers_to_color_current(before.turn(), punishing.to_sq());
    defenders(after).count() > defenders(before).count()
}
