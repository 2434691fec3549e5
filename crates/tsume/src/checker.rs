//! A plain checker of mates. It shares nothing with the solvers: not their board, their move
//! generator or their table.

use std::collections::HashMap;

use messages::{Error, error};
use shogi::{Color, Move, Position, ShortMove};

use crate::{Answer, Strategy};

/// Why a claimed mate is none, with the position where that shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Illegal(String),
    NoCheck(String),
    NotMate(String),
    /// No move was proposed.
    Unanswered(String),
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Illegal(sfen) => error!(Internal, "tsume_check.illegal", sfen = sfen),
            Fault::NoCheck(sfen) => error!(Internal, "tsume_check.no_check", sfen = sfen),
            Fault::NotMate(sfen) => error!(Internal, "tsume_check.not_mate", sfen = sfen),
            Fault::Unanswered(sfen) => error!(Internal, "tsume_check.unanswered", sfen = sfen),
        }
    }
}

/// Replays a line: every move legal, every move of `attacker` a check, and mate at the end. With
/// `futile`, the defender may still have interpositions there, if each can be captured to mate.
pub fn replay(
    start: &Position,
    attacker: Color,
    moves: &[Move],
    futile: bool,
) -> Result<(), Fault> {
    let mut position = start.clone();
    for mv in moves {
        play(&mut position, attacker, mv.to_move())?;
    }
    let mated = position.turn() != attacker && is_mate(&mut position, futile);
    if mated { Ok(()) } else { Err(Fault::NotMate(position.sfen())) }
}

fn play(position: &mut Position, attacker: Color, mv: ShortMove) -> Result<Move, Fault> {
    let mv = position.check_move(mv).map_err(|_| Fault::Illegal(position.sfen()))?;
    position.play(mv);
    if position.turn() != attacker && !position.is_in_check() {
        return Err(Fault::NoCheck(position.sfen()));
    }
    Ok(mv)
}

fn is_mate(position: &mut Position, futile: bool) -> bool {
    let mut tried = Vec::new();
    position.legal_moves().iter().all(|&defence| {
        let to = defence.to_sq();
        let king_moves =
            !defence.is_drop() && defence.from_sq() == position.king_square(position.turn());
        if !futile || king_moves || !position.is_square_empty(to) {
            return false;
        }
        // Which piece was dropped makes no difference once it has been captured.
        if defence.is_drop() && tried.contains(&to) {
            return true;
        }
        tried.extend(defence.is_drop().then_some(to));
        after(position, defence, |position| {
            position.legal_moves().iter().filter(|capture| capture.to_sq() == to).any(|&capture| {
                after(position, capture, |position| {
                    position.is_in_check() && is_mate(position, true)
                })
            })
        })
    })
}

fn after<T>(position: &mut Position, mv: Move, look: impl FnOnce(&mut Position) -> T) -> T {
    position.play(mv);
    let seen = look(position);
    position.undo(mv);
    seen
}

/// Walks a whole proof tree: tries every legal defence, and asks `propose` for the attacker's move,
/// given a position and the plies left. Returns the number of the attacker's positions in it.
pub fn verify_tree(
    start: &Position,
    attacker: Color,
    plies: usize,
    propose: &mut dyn FnMut(&Position, usize) -> Option<ShortMove>,
) -> Result<usize, Fault> {
    let mut walk = Walk { attacker, propose, proved: HashMap::new() };
    walk.visit(&mut start.clone(), plies)?;
    Ok(walk.proved.len())
}

/// Walks a brinkmate: each of the attacker's moves must give check or threaten mate, and every legal
/// defence must have its answer within the plies claimed, or else allow a mate. `mate` verifies one
/// of those, and says how many positions that took. Returns their sum.
pub fn verify_brinkmate(
    start: &Position,
    strategy: &Strategy,
    mate: &mut dyn FnMut(&Position) -> Result<usize, Fault>,
) -> Result<usize, Fault> {
    visit_brinkmate(&mut start.clone(), strategy, strategy.plies, &[], mate)
}

/// `checked` has the positions of the defender's present run of checks.
fn visit_brinkmate(
    position: &mut Position,
    strategy: &Strategy,
    left: usize,
    checked: &[String],
    mate: &mut dyn FnMut(&Position) -> Result<usize, Fault>,
) -> Result<usize, Fault> {
    let play = position
        .check_move(strategy.play.to_move())
        .map_err(|_| Fault::Illegal(position.sfen()))?;
    after(position, play, |position| {
        let mut walked = 0;
        if !position.is_in_check() {
            let mut passed = position.clone();
            passed.pass();
            walked += mate(&passed)?;
        }
        for &defence in position.legal_moves().iter() {
            let answer = strategy.answers.iter().find(|it| it.0 == defence).map(|it| &it.1);
            walked += after(position, defence, |position| {
                let (text, is_check) = (without_move_number(position), position.is_in_check());
                match answer {
                    None => mate(position),
                    Some(Answer::PerpetualCheck) if is_check && checked.contains(&text) => Ok(1),
                    Some(Answer::Next(next)) if is_check => {
                        visit_brinkmate(position, next, left, &[checked, &[text]].concat(), mate)
                    }
                    Some(Answer::Next(next)) if left > 2 => {
                        visit_brinkmate(position, next, left - 2, &[], mate)
                    }
                    Some(_) => Err(Fault::Unanswered(position.sfen())),
                }
            })?;
        }
        Ok(walked)
    })
}

fn without_move_number(position: &Position) -> String {
    position.sfen().trim_end_matches(|c: char| c.is_ascii_digit()).to_owned()
}

struct Walk<'a> {
    attacker: Color,
    propose: &'a mut dyn FnMut(&Position, usize) -> Option<ShortMove>,
    /// The plies within which each position, as text, was shown to be mate.
    proved: HashMap<String, usize>,
}

impl Walk<'_> {
    fn visit(&mut self, position: &mut Position, left: usize) -> Result<(), Fault> {
        if position.turn() != self.attacker {
            return position.legal_moves().iter().try_for_each(|&defence| {
                let left = left.checked_sub(1).ok_or_else(|| Fault::NotMate(position.sfen()))?;
                after(position, defence, |position| self.visit(position, left))
            });
        }
        let text = without_move_number(position);
        if self.proved.get(&text).is_some_and(|&plies| plies <= left) {
            return Ok(());
        }
        let rest = left.checked_sub(1).ok_or_else(|| Fault::NotMate(position.sfen()))?;
        let check =
            (self.propose)(position, left).ok_or_else(|| Fault::Unanswered(position.sfen()))?;
        let check = play(position, self.attacker, check)?;
        self.visit(position, rest)?;
        position.undo(check);
        self.proved.insert(text, left);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replayed(sfen: &str, line: &str, futile: bool) -> Result<(), Fault> {
        let start = Position::from_sfen(sfen).unwrap();
        let moves: Vec<_> = line.split(' ').map(|usi| Move::from_usi(usi).unwrap()).collect();
        replay(&start, Color::Black, &moves, futile)
    }

    #[test]
    fn a_line_must_be_legal_check_throughout_and_end_in_mate() {
        let sfen = "4k4/9/4P4/9/9/9/9/9/9 b G 1";
        assert_eq!(replayed(sfen, "G*5b", false), Ok(()));
        assert!(matches!(replayed(sfen, "S*5b", false), Err(Fault::Illegal(_))));
        assert!(matches!(replayed(sfen, "G*9i", false), Err(Fault::NoCheck(_))));
        assert!(matches!(replayed(sfen, "G*4b", true), Err(Fault::NotMate(_))));
    }

    #[test]
    fn only_a_composers_line_may_end_before_a_futile_interposition() {
        let sfen = "3lkl3/3p1p3/3G4R/9/9/9/9/9/9 b p 1";
        assert_eq!(replayed(sfen, "1c5c", true), Ok(()));
        assert!(matches!(replayed(sfen, "1c5c", false), Err(Fault::NotMate(_))));
    }

    #[test]
    fn a_tree_with_one_escape_is_refused() {
        let start = Position::from_sfen("4k4/9/4P4/9/9/9/9/9/9 b 2G 1").unwrap();
        let walk = |first: &str| {
            let mut propose = |position: &Position, left| match left {
                3 => ShortMove::from_usi(first),
                _ => position.mate_in_one().map(Move::to_move),
            };
            verify_tree(&start, Color::Black, 3, &mut propose)
        };
        assert_eq!(walk("G*5b"), Ok(1));
        assert!(matches!(walk("G*4a"), Err(Fault::Unanswered(_))));
    }
}
