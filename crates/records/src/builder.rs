//! Replaying a record into a [`Game`]. Every format goes through here, so the rules for illegal
//! moves, endings and limits are the same in all of them.

use messages::{Error, error, message};
use shogi::{
    Board, Color, Ending, Game, IllegalMove, Node, NodeId, Position, ShortMove, Square, Step,
    Verdict,
};

use crate::fault::Span;
use crate::text::comment_lines;
use crate::{MAX_GAME_STEPS, foul};

/// The most notes that one game gets.
const MAX_NOTES: usize = 10;
/// Not many games have more moves.
const USUAL_LENGTH: usize = 160;

pub struct Builder {
    pub game: Game,
    /// From the root to the node that was read last, and the board after each.
    path: Vec<NodeId>,
    boards: Vec<Board>,
    foul: Option<Foul>,
    notes: Vec<Error>,
    steps: usize,
}

/// An illegal move, which stands only if it turns out to have ended the game.
struct Foul {
    fault: Error,
    rule: IllegalMove,
    /// The move, if it is known, until the king that it left in check has been taken.
    mv: Option<ShortMove>,
}

impl Builder {
    pub fn new(start: Position) -> Self {
        let (mut path, mut boards) =
            (Vec::with_capacity(USUAL_LENGTH), Vec::with_capacity(USUAL_LENGTH));
        path.push(Game::ROOT);
        boards.push(Board::of(&start));
        let mut game = Game::new(start);
        game.reserve(USUAL_LENGTH);
        Self { game, path, boards, foul: None, notes: Vec::new(), steps: 0 }
    }

    pub fn board(&self) -> &Board {
        &self.boards[self.depth()]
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

    pub fn comment(&mut self, text: &str) {
        self.node().comments.extend(comment_lines(text).map(str::to_owned));
    }

    /// Whether the line ends in an illegal move that the record has not yet called a foul.
    pub fn awaits_foul(&self) -> bool {
        self.foul.is_some()
    }

    /// The rule that that move broke.
    pub fn broken_rule(&self) -> Option<IllegalMove> {
        self.foul.as_ref().map(|foul| foul.rule)
    }

    /// Keeps a move to `to` as a comment, if it takes a king that was just left in check. Some apps
    /// let the game go on that far. With no square, it is 同.
    #[inline]
    pub fn takes_king(&mut self, to: Option<Square>, found: Span) -> bool {
        let Some(Foul { rule: IllegalMove::KingInCheck, mv: Some(mv), .. }) = self.foul else {
            return false;
        };
        let (board, to) = (self.board(), to.unwrap_or(mv.to_sq()));
        let target = if to == mv.to_sq() && !mv.is_drop() { mv.from_sq() } else { to };
        if board.piece_on(target) != shogi::Piece::from_parts(board.turn(), shogi::PieceType::KING)
        {
            return false;
        }
        self.foul.iter_mut().for_each(|foul| foul.mv = None);
        self.comment(found.text);
        true
    }

    /// Tells the user how something odd was read.
    pub fn note(&mut self, note: Error) {
        if self.notes.len() < MAX_NOTES {
            self.notes.push(note);
        }
    }

    /// Refuses a move after the line has ended, or by the wrong side.
    #[inline]
    pub fn expect_move(&self, side: Option<Color>, found: Span) -> Result<(), Error> {
        let turn = self.board().turn();
        match &self.foul {
            Some(foul) => Err(foul.fault.clone()),
            None if self.ending().is_some() => {
                Err(found.fault(error!(IllegalMove, "record.after_ending")))
            }
            None if side.is_some_and(|side| side != turn) => Err(found.fault(error!(
                IllegalMove,
                "record.wrong_side",
                side = shogi::side_name(turn)
            ))),
            None => Ok(()),
        }
    }

    /// Plays a move that must be legal.
    pub fn play_legal(&mut self, mv: ShortMove, found: Span) -> Result<(), Error> {
        self.play(mv, found)?;
        self.foul.take().map_or(Ok(()), |foul| Err(foul.fault))
    }

    /// Plays a move that is legal, or a foul that a player could really have made.
    pub fn play_plausible(&mut self, mv: ShortMove, found: Span) -> Result<(), Error> {
        self.play(mv, found)?;
        self.foul.take_if(|foul| !foul.rule.is_oversight()).map_or(Ok(()), |foul| Err(foul.fault))
    }

    /// Plays a move. An illegal one ends the line as a foul, and is kept in a comment.
    pub fn play(&mut self, mv: ShortMove, found: Span) -> Result<(), Error> {
        if self.takes_king(Some(mv.to_sq()), found) {
            return Ok(());
        }
        self.expect_move(None, found)?;
        let mut board = *self.board();
        match board.try_play(mv) {
            Ok(mv) => self.add(Step::Move(mv), board, found),
            Err(IllegalMove::TooLong) => Err(found.fault(IllegalMove::TooLong)),
            Err(illegal) => {
                self.commit_foul(illegal, found)?;
                self.foul.iter_mut().for_each(|foul| foul.mv = Some(mv));
                Ok(())
            }
        }
    }

    /// Takes a move that cannot be played.
    pub fn commit_foul(&mut self, rule: IllegalMove, found: Span) -> Result<(), Error> {
        let illegal = Error::from(rule).context(|cause| message!("record.illegal", cause = cause));
        let fault = found.fault(illegal);
        self.add(Step::End(Ending::LostByFoul), *self.board(), found)?;
        self.comment(&format!("{}{}", foul::MARK, found.text));
        self.foul = Some(Foul { fault, rule, mv: None });
        Ok(())
    }

    /// Ends the line. A second ending is kept as a comment.
    pub fn end(&mut self, ending: Ending, found: Span) -> Result<(), Error> {
        let ending = if ending == Ending::Repetition { self.repetition(found)? } else { ending };
        let Some(first) = self.ending() else {
            return self.add(Step::End(ending), *self.board(), found);
        };
        let is_foul = matches!(ending, Ending::WonByFoul | Ending::LostByFoul);
        if (is_foul && self.foul.take().is_some()) || ending == first {
            return Ok(());
        }
        if self.foul.is_none() {
            self.note(found.fault(error!(Syntax, "record.second_ending", first = first.name())));
        }
        self.comment(found.text);
        Ok(())
    }

    /// Ends the line as a server's own result says, in place of any ending so far.
    pub fn overrule_ending(&mut self, ending: Ending, found: Span) -> Result<(), Error> {
        if self.ending().is_none() {
            return self.end(ending, found);
        } else if self.foul.take().is_none() {
            self.node().set_ending(ending);
        }
        Ok(())
    }

    /// What a repetition here comes to. Apps record perpetual check as one, but the checker loses.
    fn repetition(&mut self, found: Span) -> Result<Ending, Error> {
        let mut position = self.game.start().clone();
        for depth in 0..self.path.len() {
            self.count_step(found)?;
            if let Step::Move(mv) = self.game.node(self.path[depth]).step() {
                position.play(mv);
            }
        }
        Ok(match position.verdict() {
            Some(Verdict::PerpetualCheck { checker }) if checker == position.turn() => {
                Ending::LostByFoul
            }
            Some(Verdict::PerpetualCheck { .. }) => Ending::WonByFoul,
            _ => Ending::Repetition,
        })
    }

    /// Ends the line with a word that is not known here, and keeps the word.
    pub fn end_somehow(&mut self, found: Span) -> Result<(), Error> {
        if self.ending().is_none() {
            self.note(found.fault(error!(Syntax, "record.unknown_ending")));
            self.end(Ending::Unknown, found)?;
        }
        self.comment(found.text);
        Ok(())
    }

    /// Corrects the line's ending by the winner that the record names. An ending's word speaks of
    /// the side to move, which is wrong when a player resigns or disconnects out of turn.
    pub fn name_winner(&mut self, winner: Color, found: Span) {
        use Ending::*;
        let turn = self.board().turn();
        let [lost, won] = match self.ending() {
            None => return,
            Some(ending) if ending.winner(turn) == Some(winner) => return,
            // Only perpetual check makes a repetition decisive.
            Some(WonByFoul | LostByFoul | Repetition) => [LostByFoul, WonByFoul],
            Some(WonByDefault | LostByDefault) => [LostByDefault, WonByDefault],
            Some(Won | Lost | Unknown | Interrupted) => [Lost, Won],
            Some(ending) => {
                let (ending, side) = (ending.name(), shogi::side_name(winner));
                self.note(found.fault(error!(
                    Syntax,
                    "record.odd_winner",
                    ending = ending,
                    side = side
                )));
                self.comment(found.text);
                [Lost, Won]
            }
        };
        self.node().set_ending(if winner == turn { won } else { lost });
    }

    /// The node at `depth` on the way to the current one.
    pub fn on_path(&self, depth: usize) -> Option<NodeId> {
        self.path.get(depth).copied()
    }

    /// Goes to a node, `depth` steps from the root, to read a branch from it.
    pub fn go_to(&mut self, mut id: NodeId, mut depth: usize, found: Span) -> Result<(), Error> {
        self.leave_line()?;
        let mut detour = Vec::new();
        while self.on_path(depth) != Some(id) {
            // Replaying counts as moves, so that no order of branches makes reading slow.
            self.count_step(found)?;
            detour.push(id);
            (id, depth) = (self.game.node(id).parent().unwrap_or(Game::ROOT), depth - 1);
        }
        self.path.truncate(depth + 1);
        self.boards.truncate(depth + 1);
        for id in detour.into_iter().rev() {
            let after = match self.game.node(id).step() {
                Step::Move(mv) => self.board().after(mv),
                _ => *self.board(),
            };
            self.path.push(id);
            self.boards.push(after);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<(Game, Vec<Error>), Error> {
        self.leave_line()?;
        Ok((self.game, self.notes))
    }

    /// Settles an illegal last move that the record did not call a foul.
    fn leave_line(&mut self) -> Result<(), Error> {
        match self.foul.take() {
            Some(Foul { fault, rule, .. }) if !rule.is_oversight() => return Err(fault),
            Some(Foul { fault, .. }) => {
                self.note(fault.context(|fault| message!("record.read_as_foul", fault = fault)))
            }
            None => {}
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, step: Step, after: Board, found: Span) -> Result<(), Error> {
        self.count_step(found)?;
        let id = self.game.add(self.here(), step);
        self.path.push(id);
        self.boards.push(after);
        Ok(())
    }

    fn count_step(&mut self, found: Span) -> Result<(), Error> {
        self.steps += 1;
        if self.steps > MAX_GAME_STEPS {
            return Err(found.fault(error!(
                TooLarge,
                "record.too_many_moves",
                limit = MAX_GAME_STEPS
            )));
        }
        Ok(())
    }
}
