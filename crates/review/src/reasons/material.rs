//! Material that a line wins, and promotions that it allows.

use shogi::{Color, HandPiece, PieceType, Position, Square, exchange};

use super::line::Line;
use super::motifs::{self, Motif};
use super::{Detail, Lines, Reason, ReasonKind};

/// The least gain that is a reason: a lance, or a bishop for a gold. A pawn is 90.
pub(super) const LEAST_GAIN: i32 = 300;
/// The gain must be made in this many moves, to be something that a player could have seen.
const GAIN_PLIES: usize = 8;
const PROMOTION_PLIES: usize = 3;

/// The most valuable first.
const KINDS: [PieceType; 7] = [
    PieceType::ROOK,
    PieceType::BISHOP,
    PieceType::GOLD,
    PieceType::SILVER,
    PieceType::KNIGHT,
    PieceType::LANCE,
    PieceType::PAWN,
];

/// What one side has more and fewer of, after a line. Promotions do not count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Gain {
    /// In the order of [`KINDS`].
    change: [i32; 7],
    pub motif: Option<Motif>,
    /// Whether the same first move was already threatened before the mistake.
    pub was_threatened: bool,
}

/// A gain that a line makes and keeps.
struct Win {
    gain: Gain,
    plies: usize,
    /// The index of the move that takes the best of the pieces won.
    capture: usize,
}

impl Gain {
    pub(super) fn between(before: &Position, after: &Position, side: Color) -> Self {
        let change = KINDS.map(|kind| owned(after, side, kind) - owned(before, side, kind));
        Self { change, motif: None, was_threatened: false }
    }

    pub fn worth(&self) -> i32 {
        KINDS.iter().zip(self.change).map(|(&kind, count)| count * exchange::value(kind)).sum()
    }

    /// Each kind of piece won, and how many.
    pub fn won(&self) -> Vec<(PieceType, i32)> {
        KINDS.into_iter().zip(self.change).filter(|(_, count)| *count > 0).collect()
    }

    /// The same for those given in return.
    pub fn given(&self) -> Vec<(PieceType, i32)> {
        let lost = KINDS.into_iter().zip(self.change.map(|count| -count));
        lost.filter(|(_, count)| *count > 0).collect()
    }
}

fn owned(position: &Position, side: Color, kind: PieceType) -> i32 {
    let is_kind = |square: &Square| position.piece_on(*square).base_piece_type() == kind;
    let held = HandPiece::iter().find(|held| held.to_piece_type() == kind);
    let on_board = position.pieces_by_color(side).iter().filter(is_kind).count() as i32;
    on_board + held.map_or(0, |held| position.hand(side).count(held) as i32)
}

/// What the side that moves first in `line` gains over `origin`, if it keeps it.
fn win(line: &Line, origin: &Position) -> Option<Win> {
    let side = line.mover();
    let gain = |plies| Gain::between(origin, line.after(plies), side);
    // Pawns that are thrown in afterwards do not undo a gain.
    let least_kept = LEAST_GAIN - 2 * exchange::value(PieceType::PAWN);
    let is_kept = |from| line.rests().all(|rest| rest < from || gain(rest).worth() >= least_kept);
    let plies = line
        .rests()
        .take_while(|&plies| plies <= GAIN_PLIES)
        .find(|&plies| gain(plies).worth() >= LEAST_GAIN && is_kept(plies))?;
    let gain = gain(plies);
    let prize = gain.won()[0].0;
    let takes_prize = |index: &usize| line.captured(*index).is_some_and(|it| it.demote() == prize);
    let capture = line.turns_of(side, plies).find(takes_prize)?;
    (!is_sacrifice(line, capture)).then_some(Win { gain, plies, capture })
}

/// Whether the piece taken was put there of its owner's own accord. An engine that is losing gives
/// pieces away to put off worse, and they are not the cause.
fn is_sacrifice(line: &Line, capture: usize) -> bool {
    capture.checked_sub(1).is_some_and(|last| {
        let (mv, before) = (line.moves[last], line.after(last));
        let was_attacked =
            !mv.is_drop() && before.is_attacked_by(mv.from_sq(), before.turn().flip());
        mv.to_sq() == line.moves[capture].to_sq() && !before.is_in_check() && !was_attacked
    })
}

/// What the side that moves first has gained once the line has settled.
fn settled(line: &Line) -> i32 {
    let end = line.after(line.rest_within(GAIN_PLIES + 1));
    Gain::between(line.after(0), end, line.mover()).worth()
}

/// The material that the move played loses.
pub(super) fn allowed(Lines { played, best, punishment }: &Lines) -> Option<Reason> {
    let (origin, mv) = (played.after(0), played.moves[0]);
    let is_taken_back = punishment.moves.first()?.to_sq() == mv.to_sq();
    // What the move itself took counts against the loss, unless that hides a loss elsewhere.
    let mut win = win(punishment, origin)
        .or_else(|| win(punishment, punishment.after(0)).filter(|_| !is_taken_back))?;

    let victim = played.trace(punishment.moves[win.capture].to_sq(), win.capture + 1, 0);
    let is_lost_anyway = victim.is_some()
        && best.turns_of(punishment.mover(), GAIN_PLIES + 1).any(|index| {
            best.captured(index).is_some()
                && best.trace(best.moves[index].to_sq(), index, 0) == victim
        });
    let left = Gain::between(origin, punishment.after(win.plies), origin.turn()).worth();
    if settled(best) - left < if is_lost_anyway { LEAST_GAIN } else { 1 } {
        return None;
    }

    win.gain.motif = motifs::find(punishment, win.capture);
    win.gain.was_threatened = was_threatened(origin, punishment, &win);
    let kind = match win.gain.motif {
        Some(Motif::Capture) if is_taken_back && played.captured(0).is_some() => {
            ReasonKind::BadTrade
        }
        Some(Motif::Capture) => ReasonKind::HungPiece,
        Some(Motif::Fork { .. }) => ReasonKind::Fork,
        Some(Motif::Pin { .. }) => ReasonKind::Pin,
        Some(Motif::Skewer { .. }) => ReasonKind::Skewer,
        Some(Motif::Discovery { .. }) => ReasonKind::DiscoveredAttack,
        Some(Motif::Trap { .. }) => ReasonKind::TrappedPiece,
        None => ReasonKind::LostMaterial,
    };
    Some(win.reason(kind, punishment))
}

/// Whether the punishment's first move would have made the same attack had the mover passed.
fn was_threatened(origin: &Position, punishment: &Line, win: &Win) -> bool {
    let Some(motif) = win.gain.motif.filter(|_| !origin.is_in_check()) else { return false };
    let (shown_after, squares) = motif.picture(punishment, win.capture);
    let mut passed = origin.clone();
    passed.pass();
    let stood = |square: &Square| passed.piece_on(*square) == punishment.after(0).piece_on(*square);
    let is_playable = passed.check_move(punishment.moves[0].to_move()).is_ok_and(|mv| {
        let least = if motif == Motif::Capture { LEAST_GAIN } else { 0 };
        exchange::see_ge(&passed, mv, least)
    });
    shown_after <= 1 && is_playable && squares.iter().all(stood)
}

/// The material that the best move wins, and the move played does not.
pub(super) fn missed(Lines { played, best, .. }: &Lines) -> Option<Reason> {
    let mut win = win(best, best.after(0))?;
    let prize = best.trace(best.moves[win.capture].to_sq(), win.capture, 0);
    let is_won_anyway = played.turns_of(best.mover(), GAIN_PLIES).any(|index| {
        played.captured(index).is_some()
            && played.trace(played.moves[index].to_sq(), index, 0) == prize
    });
    if is_won_anyway || win.gain.worth() - settled(played) < LEAST_GAIN {
        return None;
    }
    win.gain.motif = motifs::find(best, win.capture);
    let kind = if win.capture == 0 { ReasonKind::MissedCapture } else { ReasonKind::MissedTactic };
    Some(win.reason(kind, best))
}

impl Win {
    fn reason(self, kind: ReasonKind, line: &Line) -> Reason {
        let (shown_after, squares) =
            self.gain.motif.unwrap_or(Motif::Capture).picture(line, self.capture);
        let moves = line.moves[..self.plies].to_vec();
        Reason { kind, moves, shown_after, squares, detail: Detail::Gain(self.gain) }
    }
}

/// A dragon, a horse or a tokin that the opponent makes and keeps, and would not after the best move.
pub(super) fn allowed_promotion(Lines { best, punishment, .. }: &Lines) -> Option<Reason> {
    let side = punishment.mover();
    let lasting = |line: &Line, index: usize| {
        let (mv, kind) = (line.moves[index], line.moves[index].piece_after_move().piece_type());
        let is_taken = |later: usize| {
            line.captured(later).is_some()
                && line.trace(line.moves[later].to_sq(), later, index + 1) == Some(mv.to_sq())
        };
        let lasts = index + 2 <= line.moves.len()
            && !(index + 1..line.moves.len().min(index + 4)).any(is_taken);
        let matters =
            matches!(kind.demote(), PieceType::ROOK | PieceType::BISHOP | PieceType::PAWN);
        (mv.is_promotion() && matters && lasts).then_some(kind)
    };
    let comes_anyway =
        |kind| best.turns_of(side, GAIN_PLIES).any(|index| lasting(best, index) == Some(kind));
    punishment.turns_of(side, PROMOTION_PLIES).find_map(|index| {
        let kind = lasting(punishment, index).filter(|&kind| !comes_anyway(kind))?;
        Some(Reason {
            kind: ReasonKind::AllowedPromotion,
            moves: punishment.moves[..=index].to_vec(),
            shown_after: index + 1,
            squares: vec![punishment.moves[index].to_sq()],
            detail: Detail::Promotion(kind),
        })
    })
}
