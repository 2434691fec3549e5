//! The search for a brinkmate: minimax over every legal move, with the mate solver at its leaves.
//!
//! Each question to the solver has a small budget, so a result may be open. The caller asks again
//! with more effort, and what was settled is remembered.

use std::collections::HashMap;
use std::sync::Arc;

use shogi::{Color, Move, Position, ShortMove, Square};

use super::{Answer, Strategy};
use crate::board::Board;
use crate::dfpn::{Node, Search, UNBOUNDED};
use crate::limits::{Budget, Spent};

/// Few moves threaten mate, so the mates after their defences can be given this many times the effort.
const DEFENCE_EFFORT: u64 = 8;
/// After this many open defences, a move is left for a later round.
const MOST_OPEN: usize = 2;
const KILLERS: usize = 8;

pub enum Verdict {
    Won(Arc<Strategy>),
    /// With the defence that holds, if the move made a threat or gave check.
    Lost(Option<Move>),
    Open,
}

#[derive(Default)]
struct Known {
    won: Option<Arc<Strategy>>,
    /// There is no brinkmate in this many plies.
    lost: usize,
    /// The plies and the effort with which it was last left open.
    open: (usize, u64),
}

pub struct Hunt<'a> {
    pub search: &'a mut Search,
    pub attacker: Color,
    /// The nodes for asking whether a move threatens mate.
    pub effort: u64,
    known: HashMap<u64, Known>,
    /// The defences that last held.
    killers: Vec<ShortMove>,
    /// The positions since the defender's last move that was no check, with the attacker in check.
    checked: Vec<u64>,
    /// The earliest of those that the present result has repeated. It holds only below that one.
    repeated: usize,
}

/// The king's steps between two squares.
fn distance(one: Square, other: Square) -> usize {
    let (one, other) = (one.to_index(), other.to_index());
    (one / 9).abs_diff(other / 9).max((one % 9).abs_diff(other % 9))
}

impl<'a> Hunt<'a> {
    pub fn new(search: &'a mut Search, attacker: Color) -> Self {
        let (known, killers, checked) = Default::default();
        Self { search, attacker, effort: 0, known, killers, checked, repeated: usize::MAX }
    }

    pub fn board(&self, position: &Position) -> Board {
        Board::new(position, self.attacker).expect("no legal move takes the defender's king")
    }

    /// Whether there is a mate, if `nodes` can tell.
    pub fn mates(
        &mut self,
        position: &Position,
        nodes: u64,
        budget: &mut Budget,
    ) -> Result<Option<bool>, Spent> {
        let (node, search) = (Node::new(&self.board(position), UNBOUNDED), &mut *self.search);
        let value = budget.share(nodes, |budget| search.settle(node, budget));
        budget.spend().map(|()| value.ok().map(|value| value.is_mate()))
    }

    /// A search from the root. An earlier one may have been cut off anywhere.
    pub fn start(
        &mut self,
        position: &Position,
        only: Option<Move>,
        plies: usize,
        budget: &mut Budget,
    ) -> Result<Verdict, Spent> {
        (self.checked, self.repeated) = (Vec::new(), usize::MAX);
        match only {
            Some(mv) => self.try_move(&mut position.clone(), mv, plies, budget),
            None => self.attack(&mut position.clone(), plies, budget),
        }
    }

    /// The shortest brinkmate of at most `plies`, with the attacker to move.
    fn attack(
        &mut self,
        position: &mut Position,
        plies: usize,
        budget: &mut Budget,
    ) -> Result<Verdict, Spent> {
        let key = self.board(position).full_key();
        let known = self.known.entry(key).or_default();
        if let Some(won) = known.won.clone().filter(|won| won.plies <= plies) {
            return Ok(Verdict::Won(won));
        } else if known.lost >= plies {
            return Ok(Verdict::Lost(None));
        } else if known.open == (plies, self.effort) {
            return Ok(Verdict::Open);
        }
        let (first, king) = ((known.lost + 1) | 1, position.king_square(self.attacker.flip()));
        let mut moves = position.legal_moves().to_vec();
        moves.sort_by_key(|mv| distance(mv.to_sq(), king));
        let (depth, outer) =
            (self.checked.len(), std::mem::replace(&mut self.repeated, usize::MAX));
        for within in (first..=plies).step_by(2) {
            let mut is_open = false;
            for &mv in &moves {
                // A check that needs no further threat is a mate, which has been looked for.
                if within == 1 && position.gives_check_move32(mv) && !position.is_in_check() {
                    continue;
                }
                match self.try_move(position, mv, within, budget)? {
                    Verdict::Won(strategy) => {
                        if self.repeated.saturating_add(1) >= depth {
                            self.known.entry(key).or_default().won = Some(strategy.clone());
                        }
                        self.repeated = self.repeated.min(outer);
                        return Ok(Verdict::Won(strategy));
                    }
                    result => is_open |= matches!(result, Verdict::Open),
                }
            }
            if !is_open {
                self.known.entry(key).or_default().lost = within;
            }
        }
        let known = self.known.entry(key).or_default();
        (known.open, self.repeated) = ((plies, self.effort), outer);
        Ok(if known.lost >= plies { Verdict::Lost(None) } else { Verdict::Open })
    }

    /// Whether `play` is the first of at most `plies` to a brinkmate. After an error, the position is
    /// left anywhere.
    fn try_move(
        &mut self,
        position: &mut Position,
        play: Move,
        plies: usize,
        budget: &mut Budget,
    ) -> Result<Verdict, Spent> {
        position.play(play);
        let mut threatens = Some(true);
        if !position.is_in_check() {
            position.pass();
            threatens = self.mates(position, self.effort, budget)?;
            position.undo_pass();
        }
        let result = match threatens {
            Some(true) => self.defend(position, play, plies, budget)?,
            Some(false) => Verdict::Lost(None),
            None => Verdict::Open,
        };
        position.undo(play);
        Ok(result)
    }

    fn defend(
        &mut self,
        position: &mut Position,
        play: Move,
        plies: usize,
        budget: &mut Budget,
    ) -> Result<Verdict, Spent> {
        let (mut moves, king) =
            (position.legal_moves().to_vec(), position.king_square(position.turn()));
        moves.sort_by_cached_key(|mv| {
            let killer = self.killers.iter().position(|&it| it == mv.to_move()).unwrap_or(KILLERS);
            (
                mv.to_sq() != play.to_sq(),
                killer,
                position.gives_check_move32(*mv),
                distance(mv.to_sq(), king),
            )
        });
        let (mut strategy, mut open) = (Strategy { play, plies: 1, answers: Vec::new() }, 0);
        for mv in moves {
            position.play(mv);
            let is_check = position.is_in_check();
            let mates = self.mates(position, DEFENCE_EFFORT * self.effort, budget)?;
            let answer = match mates {
                Some(true) => None,
                _ => Some(self.answer(position, plies, budget)?),
            };
            position.undo(mv);
            match answer {
                None => {}
                Some(Ok(answer)) => {
                    if let Answer::Next(next) = &answer {
                        strategy.plies =
                            strategy.plies.max(next.plies + if is_check { 0 } else { 2 });
                    }
                    strategy.answers.push((mv, answer));
                }
                Some(Err(result)) => {
                    self.killers.retain(|&killer| killer != mv.to_move());
                    self.killers.insert(0, mv.to_move());
                    self.killers.truncate(KILLERS);
                    open += 1;
                    if matches!(result, Verdict::Lost(_)) && mates.is_some() {
                        return Ok(Verdict::Lost(Some(mv)));
                    } else if open >= MOST_OPEN {
                        break;
                    }
                }
            }
        }
        Ok(if open > 0 { Verdict::Open } else { Verdict::Won(Arc::new(strategy)) })
    }

    /// How the attacker goes on after a defence that is not known to allow mate. A check and its
    /// answer are not counted, but the longer a run of them, the more effort it waits for.
    fn answer(
        &mut self,
        position: &mut Position,
        plies: usize,
        budget: &mut Budget,
    ) -> Result<Result<Answer, Verdict>, Spent> {
        let result = if position.is_in_check() {
            let key = self.board(position).full_key();
            if let Some(depth) = self.checked.iter().position(|&earlier| earlier == key) {
                self.repeated = self.repeated.min(depth);
                return Ok(Ok(Answer::PerpetualCheck));
            } else if self.checked.len() + 3 >= self.effort.ilog2() as usize {
                return Ok(Err(Verdict::Open));
            }
            self.checked.push(key);
            let result = self.attack(position, plies, budget)?;
            self.checked.pop();
            result
        } else if plies > 1 {
            let run = (std::mem::take(&mut self.checked), self.repeated);
            let result = self.attack(position, plies - 2, budget)?;
            (self.checked, self.repeated) = run;
            result
        } else {
            Verdict::Lost(None)
        };
        Ok(match result {
            Verdict::Won(next) => Ok(Answer::Next(next)),
            failed => Err(failed),
        })
    }
}
