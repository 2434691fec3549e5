//! Mates, brinkmates and threats of mate, each proved by the solver; and a castle that is broken.
//!
//! They are looked for only where the engine's figures already point to them.

use shogi::{Color, Move, PieceType, Position, Square};
use tsume::{Hisshi, Length, Limits, Mate, Problem, Solver};

use super::line::Line;
use super::{Detail, Lines, Mistake, Reason, ReasonKind};

/// The attacker's least win rate for a long mate or a brinkmate to be looked for, and for a threat
/// of mate to be a reason.
const WINNING: f64 = 0.9;
const AHEAD: f64 = 0.6;
/// The nodes for a long mate or a brinkmate, and for a threat.
const NODES: u64 = 40_000;
const THREAT_NODES: u64 = 3000;
const MEGABYTES: usize = 4;
const HISSHI_PLIES: usize = 3;
/// An attack counts if it comes within this many moves of the mistake.
const ATTACK_PLIES: usize = 7;
/// A guard stands at most this far from its king, and a whole castle has this many.
const GUARD_DISTANCE: i8 = 2;
const CASTLE_GUARDS: u32 = 3;

fn within(nodes: u64) -> Limits<'static> {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

pub(super) fn king(position: &Position, side: Color) -> Option<Square> {
    position.pieces_for(PieceType::KING, side).lsb()
}

/// Any mate for the side to move.
fn solve(position: &Position, nodes: u64) -> Option<Mate> {
    let problem = Problem::with_attacker(position, position.turn()).ok()?;
    Solver::new(MEGABYTES).solve(&problem, Length::First, &within(nodes)).outcome.into_mate()
}

/// The mate that the side to move is threatened with (詰めろ).
pub(super) fn threat(position: &Position) -> Option<Mate> {
    let mut passed = Some(position.clone()).filter(|it| !it.is_in_check())?;
    passed.pass();
    solve(&passed, THREAT_NODES)
}

/// The brinkmate that starts with `first`.
fn hisshi(position: &Position, first: Move, plies: usize) -> Option<Vec<Move>> {
    let problem = Problem::with_attacker(position, position.turn()).ok()?;
    let found = Solver::new(MEGABYTES).hisshi(&problem, Some(first), plies, &within(NODES));
    let (Hisshi::Found { strategy, .. }, _) = found else { return None };
    // A line that ends in check is a mate.
    Some(strategy.line()).filter(|line| !problem.after(line).position().is_in_check())
}

/// Whether `mv`, which threatens mate and leaves its player this `win_rate`, is a brinkmate (必至).
pub(crate) fn is_hisshi(position: &Position, mv: Move, win_rate: f64) -> bool {
    win_rate >= WINNING && hisshi(position, mv, 1).is_some()
}

/// A reason that ends with the last move of its line aimed at the king.
fn attack(kind: ReasonKind, start: &Position, moves: Vec<Move>, detail: Detail) -> Reason {
    let mut end = start.clone();
    moves.iter().for_each(|&mv| end.play(mv));
    let squares = moves.last().map(|mv| mv.to_sq()).into_iter().chain(king(&end, end.turn()));
    Reason { kind, shown_after: moves.len(), squares: squares.collect(), moves, detail }
}

pub(super) fn mate(kind: ReasonKind, start: &Position, mate: Mate) -> Reason {
    attack(kind, start, mate.moves.clone(), Detail::Mate(mate))
}

pub(super) fn allowed_mate(mistake: &Mistake, lines: &Lines) -> Option<Reason> {
    let (after, is_lost) = (lines.punishment.after(0), mistake.win_rates.1 <= 1.0 - WINNING);
    let found = mistake.allowed_mate.clone().or_else(|| is_lost.then(|| solve(after, NODES))?)?;
    let kind = match threat(mistake.position) {
        Some(_) => ReasonKind::IgnoredThreat,
        None => ReasonKind::AllowedMate,
    };
    Some(mate(kind, after, found))
}

fn hisshi_reason(kind: ReasonKind, line: &Line, win_rate: f64) -> Option<Reason> {
    let first = *line.moves.first().filter(|_| win_rate >= WINNING)?;
    let moves = hisshi(line.after(0), first, HISSHI_PLIES)?;
    Some(attack(kind, line.after(0), moves, Detail::Hisshi))
}

pub(super) fn allowed_hisshi(mistake: &Mistake, lines: &Lines) -> Option<Reason> {
    hisshi_reason(ReasonKind::AllowedHisshi, &lines.punishment, 1.0 - mistake.win_rates.1)
}

pub(super) fn missed_hisshi(mistake: &Mistake, lines: &Lines) -> Option<Reason> {
    hisshi_reason(ReasonKind::MissedHisshi, &lines.best, mistake.win_rates.0)
}

/// The side that moves first in `line` gets in a threat of mate, and does not as soon in `other`.
fn threat_reason(kind: ReasonKind, (line, other): (&Line, &Line), win_rate: f64) -> Option<Reason> {
    let first_threat = |of: &Line, plies| {
        let mut turns = of.turns_of(line.mover(), plies);
        turns.find_map(|index| Some((index, threat(of.after(index + 1))?)))
    };
    let (index, mate) = (win_rate >= AHEAD).then(|| first_threat(line, ATTACK_PLIES))??;
    first_threat(other, index + 2).is_none().then(|| {
        attack(kind, line.after(0), line.moves[..=index].to_vec(), Detail::Threat(mate.moves))
    })
}

pub(super) fn allowed_threat(mistake: &Mistake, lines: &Lines) -> Option<Reason> {
    let compared = (&lines.punishment, &lines.best);
    threat_reason(ReasonKind::AllowedThreat, compared, 1.0 - mistake.win_rates.1)
}

pub(super) fn missed_threat(mistake: &Mistake, lines: &Lines) -> Option<Reason> {
    threat_reason(ReasonKind::MissedThreat, (&lines.best, &lines.played), mistake.win_rates.0)
}

fn is_guard(position: &Position, side: Color, square: Square) -> bool {
    let (piece, Some(king)) = (position.piece_on(square), king(position, side)) else {
        return false;
    };
    let (across, along) = shogi::notation::stride(side, king, square);
    matches!(piece.piece_type(), PieceType::GOLD | PieceType::SILVER)
        && piece.color() == side
        && across.abs().max(along.abs()) <= GUARD_DISTANCE
}

fn guards(position: &Position, side: Color) -> u32 {
    position.pieces_by_color(side).iter().filter(|&it| is_guard(position, side, it)).count() as u32
}

/// The opponent takes one of the king's golds or silvers, and it stays shorter of them than it would
/// after the best move.
pub(super) fn broken_castle(Lines { best, punishment: line, .. }: &Lines) -> Option<Reason> {
    let side = best.mover();
    let takes_guard = |&index: &usize| is_guard(line.after(index), side, line.moves[index].to_sq());
    let capture = line.turns_of(line.mover(), ATTACK_PLIES).find(takes_guard)?;
    let plies = line.rests().find(|&rest| rest > capture && rest <= ATTACK_PLIES + 1)?;
    let (before, after) = (guards(best.after(0), side), guards(line.after(plies), side));
    let settled = |line: &Line| guards(line.after(line.rest_within(ATTACK_PLIES + 2)), side);
    let mv = line.moves[capture];
    (before > 1 && after < before.min(CASTLE_GUARDS) && settled(line) < settled(best)).then(|| {
        Reason {
            kind: ReasonKind::BrokenCastle,
            moves: line.moves[..plies].to_vec(),
            shown_after: capture,
            squares: vec![mv.from_sq(), mv.to_sq()],
            detail: Detail::Guards(before, after),
        }
    })
}
