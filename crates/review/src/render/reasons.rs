//! Why a move was bad, in words: the punishment, and then the better move and what it does.

use messages::{Lang, Message, message};
use shogi::notation::{line_text, move_text, square_text};
use shogi::{PieceType, Position, Square};

use super::sentences::{best, mate_name, short_line};
use crate::reasons::{Aspect, Detail, Fork, Gain, Motif, Remedy};
use crate::{Entry, Reason, ReasonKind};

/// What tells one reason: its line's first position, and the reader's language.
struct Teller<'a> {
    entry: &'a Entry,
    reason: &'a Reason,
    start: Position,
    lang: Lang,
}

/// What the move played in `position` allows, if it was a mistake.
pub fn punishment(entry: &Entry, position: &Position, lang: Lang) -> Option<Message> {
    let (reason, mut start) = (entry.diagnosis.allowed()?, position.clone());
    start.play(entry.played.as_ref()?.mv);
    Some(Teller { entry, reason, start, lang }.tell())
}

/// The better move at a mistake, with what it does.
pub fn remedy(entry: &Entry, position: &Position, lang: Lang) -> Message {
    let (best, line) = (best(entry, position, lang), &entry.judgement.line);
    if let Some(reason) = entry.diagnosis.missed() {
        return Teller { entry, reason, start: position.clone(), lang }.tell();
    } else if line.is_empty() {
        return message!("review.better_alone", best = best);
    }
    let (line, piece) = (short_line(position, line, lang), |at| placed(position, at, lang));
    match entry.diagnosis.remedy {
        None => message!("review.better", best = best, line = line),
        Some(Remedy::Parries) => message!("remedy.parries", best = best, line = line),
        Some(Remedy::Threatens) => message!("remedy.threatens", best = best, line = line),
        Some(Remedy::Removes(at)) => {
            message!("remedy.removes", best = best, piece = piece(at), line = line)
        }
        Some(Remedy::Saves(at)) => {
            message!("remedy.saves", best = best, piece = piece(at), line = line)
        }
        Some(Remedy::Covers(at)) => {
            message!("remedy.covers", best = best, square = square_text(at, lang), line = line)
        }
    }
}

impl Teller<'_> {
    fn tell(&self) -> Message {
        let Self { entry, reason, start, lang } = self;
        let (side, other) = (entry.side(), entry.sides.name(entry.mover.flip()));
        let line = line_text(start, &reason.moves, *lang);
        match (&reason.detail, reason.kind) {
            (Detail::Mate(mate), ReasonKind::MissedMate) => {
                message!("review.mate_missed", side = side, mate = mate_name(mate), line = line)
            }
            (Detail::Mate(mate), ReasonKind::IgnoredThreat) => {
                message!("why.ignored_threat", other = other, mate = mate_name(mate), line = line)
            }
            (Detail::Mate(mate), _) => message!("why.mate", mate = mate_name(mate), line = line),
            (Detail::Hisshi, ReasonKind::MissedHisshi) => {
                message!("why.missed_hisshi", side = side, line = line)
            }
            (Detail::Hisshi, _) => message!("why.hisshi", line = line),
            (Detail::Threat(mate), _) => {
                let mut passed = self.after(reason.moves.len());
                passed.pass();
                let mate = line_text(&passed, mate, *lang);
                match reason.kind.is_missed() {
                    true => message!("why.missed_threat", side = side, line = line, mate = mate),
                    false => message!("why.threat", other = other, line = line, mate = mate),
                }
            }
            (Detail::Guards(before, after), _) => {
                message!("why.castle", side = side, before = *before, after = *after, line = line)
            }
            (Detail::Promotion(kind), _) => {
                message!("why.promotion", other = other, piece = piece(*kind), line = line)
            }
            (Detail::Gain(gain), _) => self.gain(gain, line),
            (Detail::Worse(None), _) if line.is_empty() => message!("why.unknown_alone"),
            (Detail::Worse(None), _) => message!("why.unknown", line = line),
            (Detail::Worse(Some(aspect)), _) => {
                let what = match aspect {
                    Aspect::KingSafety => message!("why.worse_king", side = side),
                    Aspect::Attack => message!("why.worse_attack", side = side),
                    Aspect::Material => message!("why.worse_material", side = side),
                    Aspect::Activity => message!("why.worse_activity", side = side),
                };
                message!("why.worse", what = what, line = line)
            }
        }
    }

    fn after(&self, plies: usize) -> Position {
        let mut position = self.start.clone();
        self.reason.moves[..plies].iter().for_each(|&mv| position.play(mv));
        position
    }

    fn name(&self, index: usize) -> String {
        move_text(&self.after(index), self.reason.moves[index], self.lang)
    }

    fn gain(&self, gain: &Gain, line: String) -> Message {
        let (side, is_missed) = (self.entry.side(), self.reason.kind.is_missed());
        let (won, given) = (pieces(&gain.won()), pieces(&gain.given()));
        let won = won.expect("a gain wins something");
        let balance = match (is_missed, given) {
            (false, None) => message!("why.loses", side = side, won = won),
            (false, Some(given)) => {
                message!("why.loses_for", side = side, won = won, given = given)
            }
            (true, None) => message!("why.wins", side = side, won = won),
            (true, Some(given)) => message!("why.wins_for", side = side, won = won, given = given),
        };
        let other = self.entry.sides.name(self.entry.mover.flip());
        let opening = match is_missed {
            // The motif's own sentence names the move.
            true if gain.motif.is_some() && self.reason.shown_after == 1 => {
                Some(message!("why.chance", side = self.entry.side()))
            }
            true => Some(message!("review.better_alone", best = self.name(0))),
            false => gain
                .was_threatened
                .then(|| message!("why.threatened", other = other, name = self.name(0))),
        };
        let motif = gain.motif.and_then(|motif| self.motif(motif, gain));
        let ending = message!("why.shown", sentence = balance, line = line);
        let join = |rest, first| message!("why.and_then", first = first, rest = rest);
        motif.into_iter().chain(opening).fold(ending, join)
    }

    fn motif(&self, motif: Motif, gain: &Gain) -> Option<Message> {
        let position = self.after(self.reason.shown_after);
        let on = |square| placed(&position, square, self.lang);
        let is = |square, kind| position.piece_on(square).piece_type() == kind;
        Some(match motif {
            Motif::Capture => {
                let square = self.reason.moves[0].to_sq();
                match self.reason.kind {
                    ReasonKind::MissedCapture => return None,
                    ReasonKind::BadTrade => {
                        message!("motif.bad_trade", square = square_text(square, self.lang))
                    }
                    _ if gain.given().is_empty() && self.reason.moves.len() == 1 => {
                        message!("motif.hanging", piece = on(square))
                    }
                    _ => message!("motif.taken", piece = on(square)),
                }
            }
            Motif::Fork { at, name: fork, targets } => {
                let (name, [one, other]) = (self.name(at), targets.map(on));
                match fork {
                    Fork::KingAndRook => message!("motif.king_and_rook", name = name),
                    Fork::Silver => message!("motif.silver", name = name, one = one, other = other),
                    Fork::Knight => message!("motif.knight", name = name, one = one, other = other),
                    Fork::Plain if is(targets[0], PieceType::KING) => {
                        let piece = piece(position.piece_on(targets[1]).piece_type());
                        message!("motif.with_check", name = name, piece = piece)
                    }
                    Fork::Plain => message!("motif.fork", name = name, one = one, other = other),
                }
            }
            Motif::Pin { at, slider, front, behind } if is(slider, PieceType::LANCE) => {
                message!(
                    "motif.lance",
                    name = self.name(at),
                    front = on(front),
                    behind = on(behind)
                )
            }
            Motif::Pin { at, front, behind, .. } => {
                message!("motif.pin", name = self.name(at), front = on(front), behind = on(behind))
            }
            Motif::Skewer { at, front, behind } => {
                let (name, lance) = (self.name(at), is(self.reason.squares[0], PieceType::LANCE));
                let (front, behind) = (on(front), on(behind));
                match lance {
                    true => message!("motif.lance", name = name, front = front, behind = behind),
                    false => message!("motif.skewer", name = name, front = front, behind = behind),
                }
            }
            Motif::Discovery { at, target, .. } if is(target, PieceType::KING) => {
                message!("motif.discovered_check", name = self.name(at))
            }
            Motif::Discovery { at, slider, target } => {
                let (slider, target) = (on(slider), on(target));
                message!("motif.discovery", name = self.name(at), slider = slider, target = target)
            }
            Motif::Trap { at, victim } => {
                message!("motif.trap", name = self.name(at), piece = on(victim))
            }
        })
    }
}

fn piece(kind: PieceType) -> Message {
    match kind {
        PieceType::PAWN => message!("piece.pawn"),
        PieceType::LANCE => message!("piece.lance"),
        PieceType::KNIGHT => message!("piece.knight"),
        PieceType::SILVER => message!("piece.silver"),
        PieceType::GOLD => message!("piece.gold"),
        PieceType::BISHOP => message!("piece.bishop"),
        PieceType::ROOK => message!("piece.rook"),
        PieceType::KING => message!("piece.king"),
        PieceType::HORSE => message!("piece.horse"),
        PieceType::DRAGON => message!("piece.dragon"),
        PieceType::PRO_PAWN => message!("piece.tokin"),
        _ => message!("piece.promoted", piece = piece(kind.demote())),
    }
}

/// "silver on 45", or ４五の銀.
fn placed(position: &Position, square: Square, lang: Lang) -> Message {
    let piece = piece(position.piece_on(square).piece_type());
    message!("piece.placed", piece = piece, square = square_text(square, lang))
}

/// "a rook and 2 pawns"
fn pieces(counts: &[(PieceType, i32)]) -> Option<Message> {
    let counted = |&(kind, count): &(PieceType, i32)| match count {
        1 => message!("piece.single", piece = piece(kind)),
        _ => message!("piece.several", piece = piece(kind), count = count),
    };
    let (last, others) = counts.split_last()?;
    let comma = |first, next| message!("piece.comma", first = first, next = next);
    Some(match others.iter().map(counted).reduce(comma) {
        Some(first) => message!("piece.and", first = first, next = counted(last)),
        None => counted(last),
    })
}
