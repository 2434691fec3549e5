//! Replaying a record into a [`Game`]. Every format goes through here, so the rules for illegal
//! moves, endings and limits are the same in all of them.

use messages::{Message, message};
use shogi::{Color, Ending, Game, IllegalMove, Node, NodeId, Position, ShortMove, Step};

use crate::MAX_GAME_STEPS;
use crate::fault::Span;

/// The most notes that one game gets.
const MAX_NOTES: usize = 10;

pub struct Builder {
    pub game: Game,
    /// After the last move on `path`.
    position: Position,
    /// From the root to the node that was read last.
    path: Vec<NodeId>,
    foul: Option<Foul>,
    notes: Vec<Message>,
    steps: usize,
}

/// An illegal move, which stands only if it turns out to have ended the game.
struct Foul {
    fault: Message,
    /// Whether players do this by oversight. The other illegal moves are slips of the pen.
    plausible: bool,
}

impl Builder {
    pub fn new(start: Position) -> Self {
        let (position, game) = (start.clone(), Game::new(start));
        Self { game, position, path: vec![Game::ROOT], foul: None, notes: Vec::new(), steps: 0 }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How many steps lead to the current node.
    pub fn depth(&self) -> usize {
        self.path.len() - 1
    }

    pub fn here(&self) -> NodeId {
        self.path[self.depth()]
    }

    pub fn node(&mut self) -> &mut Node {
        self.game.node_mut(self.here())
    }

    pub fn ending(&self) -> Option<Ending> {
        match self.game.node(self.here()).step() {
            Step::End(ending) => Some(ending),
            _ => None,
        }
    }

    /// Tells the user how something odd was read.
    pub fn note(&mut self, note: Message) {
        if self.notes.len() < MAX_NOTES {
            self.notes.push(note);
        }
    }

    /// Refuses a move after the line has ended, or by the wrong side.
    pub fn expect_move(&self, side: Option<Color>, found: Span) -> Result<(), Message> {
        let turn = self.position.turn();
        match &self.foul {
            Some(foul) => Err(foul.fault.clone()),
            None if self.ending().is_some() => Err(found.fault(message!("record.after_ending"))),
            None if side.is_some_and(|side| side != turn) => {
                Err(found.fault(message!("record.wrong_side", side = shogi::side_name(turn))))
            }
            None => Ok(()),
        }
    }

    /// Plays a move that must be legal.
    pub fn play_legal(&mut self, mv: ShortMove, found: Span) -> Result<(), Message> {
        self.play(mv, found)?;
        self.foul.take().map_or(Ok(()), |foul| Err(foul.fault))
    }

    /// Plays a move. An illegal one ends the line as a foul, and is kept in a comment.
    pub fn play(&mut self, mv: ShortMove, found: Span) -> Result<(), Message> {
        self.expect_move(None, found)?;
        match self.position.check_move(mv) {
            Ok(mv) => {
                self.position.play(mv);
                self.add(Step::Move(mv), found)
            }
            Err(IllegalMove::TooLong) => Err(found.fault(IllegalMove::TooLong)),
            Err(illegal) => self.commit_foul(illegal, found),
        }
    }

    pub fn commit_foul(&mut self, illegal: IllegalMove, found: Span) -> Result<(), Message> {
        use IllegalMove::*;
        let plausible = matches!(illegal, DoublePawn | PawnDropMate | KingInCheck | DeadPiece);
        let fault = found.fault(message!("record.illegal", cause = Message::from(illegal)));
        self.add(Step::End(Ending::LostByFoul), found)?;
        self.node().comments.push(format!("反則手：{}", found.text));
        self.foul = Some(Foul { fault, plausible });
        Ok(())
    }

    /// Ends the line. A second ending is kept as a comment.
    pub fn end(&mut self, ending: Ending, found: Span) -> Result<(), Message> {
        let Some(first) = self.ending() else { return self.add(Step::End(ending), found) };
        let is_foul = matches!(ending, Ending::WonByFoul | Ending::LostByFoul);
        if (is_foul && self.foul.take().is_some()) || ending == first {
            return Ok(());
        }
        if self.foul.is_none() {
            self.note(found.fault(message!("record.second_ending", first = first.name())));
        }
        self.node().comments.push(found.text.to_owned());
        Ok(())
    }

    /// Ends the line in a record that names the winner as well, whose word is final.
    pub fn end_with_winner(
        &mut self,
        ending: Ending,
        winner: Color,
        found: Span,
    ) -> Result<(), Message> {
        use Ending::*;
        let turn = self.position.turn();
        let [lost, won] = match ending {
            _ if ending.winner(turn) == Some(winner) => [ending; 2],
            // Only perpetual check makes a repetition decisive.
            WonByFoul | LostByFoul | Repetition => [LostByFoul, WonByFoul],
            WonByDefault | LostByDefault => [LostByDefault, WonByDefault],
            Won | Lost | Unknown => [Lost, Won],
            _ => {
                let side = shogi::side_name(winner);
                self.note(found.fault(message!("record.odd_winner", side = side)));
                self.end(if winner == turn { Won } else { Lost }, found)?;
                self.node().comments.push(found.text.to_owned());
                return Ok(());
            }
        };
        self.end(if winner == turn { won } else { lost }, found)
    }

    pub fn finish(mut self) -> Result<(Game, Vec<Message>), Message> {
        self.leave_line()?;
        Ok((self.game, self.notes))
    }

    /// Settles an illegal last move that the record did not call a foul.
    fn leave_line(&mut self) -> Result<(), Message> {
        match self.foul.take() {
            Some(Foul { fault, plausible: false }) => return Err(fault),
            Some(Foul { fault, .. }) => self.note(message!("record.read_as_foul", fault = fault)),
            None => {}
        }
        Ok(())
    }

    fn add(&mut self, step: Step, found: Span) -> Result<(), Message> {
        self.count_step(found)?;
        let id = self.game.add(self.here(), step);
        self.path.push(id);
        Ok(())
    }

    fn count_step(&mut self, found: Span) -> Result<(), Message> {
        self.steps += 1;
        if self.steps > MAX_GAME_STEPS {
            return Err(found.fault(message!("record.too_many_moves", limit = MAX_GAME_STEPS)));
        }
        Ok(())
    }
}
