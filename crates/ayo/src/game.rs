//! A game: its moves, and how it ended.

use std::cmp::Ordering;

use messages::{Error, Message, error, message};

use crate::board::total;
use crate::{Pit, Position, Rules, Side, Turn};

/// The `Termination` tag after a resignation, and the `Result` when South or North has resigned.
const RESIGNATION: &str = "resignation";
const WON_AGAINST: [&str; 2] = ["0-1", "1-0"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// OGN's tags in their order, such as `South` and `Date`. The game itself supplies `Variant`
    /// and `FEN`, and `Result` once it is over.
    pub tags: Vec<(String, String)>,
    /// A record's comments and variations as it wrote them, each with the number of moves before it.
    pub asides: Vec<(usize, String)>,
    rules: Rules,
    /// One more than the moves.
    positions: Vec<Position>,
    moves: Vec<Pit>,
    outcome: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// A player has 25 seeds.
    Majority,
    /// The mover has no seeds, or cannot feed an opponent who has none.
    NoMove,
    /// A position came again with the same player to move.
    Repetition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub ending: Ending,
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// South's and North's, with any that the ending gave them from the board.
    pub seeds: [u8; 2],
    /// How many moves had been played. A record may go on, as people do.
    pub ply: usize,
}

impl Game {
    pub fn new(rules: Rules) -> Self {
        Self::from_position(Position::default(), rules)
    }

    pub fn from_position(start: Position, rules: Rules) -> Self {
        let mut game = Self {
            tags: vec![],
            asides: vec![],
            rules,
            positions: vec![start],
            moves: vec![],
            outcome: None,
        };
        game.outcome = game.judge();
        game
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn position(&self) -> Position {
        self.positions[self.moves.len()]
    }

    /// The start, and the position after each move.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    pub fn moves(&self) -> &[Pit] {
        &self.moves
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// What each move did.
    pub fn turns(&self) -> impl Iterator<Item = Turn> {
        self.moves.iter().zip(&self.positions).map(|(&pit, before)| before.turn(pit, self.rules))
    }

    /// The seeds that the ending gave South and North from the board.
    pub fn leftover(&self) -> [u8; 2] {
        self.outcome.map_or([0; 2], |Outcome { seeds, ply, .. }| {
            [0, 1].map(|side| seeds[side] - self.positions[ply].stores()[side])
        })
    }

    /// Who resigned, if the tags say that one side did.
    pub fn resigner(&self) -> Option<Side> {
        self.tag("Termination").filter(|how| how.eq_ignore_ascii_case(RESIGNATION))?;
        let loser = WON_AGAINST.iter().position(|&result| self.tag("Result") == Some(result))?;
        Some([Side::South, Side::North][loser]).filter(|_| self.outcome.is_none())
    }

    /// Records in the tags that `side` has resigned.
    pub fn resign(&mut self, side: Side) {
        self.set_tag("Result", WON_AGAINST[side as usize]);
        self.set_tag("Termination", RESIGNATION);
    }

    /// Takes the result and its cause out of the tags.
    pub fn forget_result(&mut self) {
        self.tags.retain(|(name, _)| name != "Result" && name != "Termination");
    }

    pub fn set_tag(&mut self, name: &str, value: &str) {
        self.tags.retain(|(known, _)| known != name);
        self.tags.push((name.to_owned(), value.to_owned()));
    }

    /// The game as it stood after `moves` moves.
    #[must_use]
    pub fn up_to(&self, moves: usize) -> Self {
        let mut game = self.clone();
        while game.moves.len() > moves && game.undo().is_some() {
            game.forget_result();
        }
        game
    }

    /// The game after a move that is known to be legal.
    #[must_use]
    pub(crate) fn after(&self, pit: Pit) -> Self {
        let mut game = self.clone();
        game.push(pit);
        game
    }

    /// Empty exactly when the game is over.
    pub fn legal_moves(&self) -> Vec<Pit> {
        self.position().moves(self.rules).filter(|_| self.outcome.is_none()).collect()
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub fn play(&mut self, pit: Pit) -> Result<Turn, Error> {
        if self.outcome.is_some() {
            return Err(error!(IllegalMove, "ayo.game_over", pit = pit.letter()));
        }
        let before = self.position();
        self.play_on(pit).map(|()| before.turn(pit, self.rules))
    }

    /// Plays a move string such as `FfEa`. Like a record, it may go on after 25 seeds or a
    /// repetition.
    pub fn replay(&mut self, moves: &str) -> Result<(), Error> {
        moves.chars().filter(|letter| !letter.is_whitespace()).try_for_each(|letter| {
            let played = letter.to_string().parse().and_then(|pit| self.play_on(pit));
            played.map_err(|cause| self.at_next_move(cause))
        })
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Pit> {
        let pit = self.moves.pop()?;
        self.positions.pop();
        self.asides.retain(|aside| aside.0 <= self.moves.len());
        self.outcome = self.outcome.filter(|outcome| outcome.ply <= self.moves.len());
        Some(pit)
    }

    pub(crate) fn play_on(&mut self, pit: Pit) -> Result<(), Error> {
        let position = self.position();
        if position.board.moves(self.rules).is_empty() {
            return Err(error!(IllegalMove, "ayo.game_over", pit = pit.letter()));
        }
        position.check(pit, self.rules)?;
        self.push(pit);
        Ok(())
    }

    /// Adds a move that is known to be legal.
    pub(crate) fn push(&mut self, pit: Pit) {
        self.positions.push(self.position().after(pit, self.rules));
        self.moves.push(pit);
        self.outcome = self.outcome.or_else(|| self.judge());
    }

    pub(crate) fn at_next_move(&self, cause: Error) -> Error {
        cause.context(|cause| message!("ayo.at_move", ply = self.moves.len() + 1, cause = cause))
    }

    /// The positions since the last capture, which alone can come again. The last is the present.
    pub(crate) fn repeatable(&self) -> &[Position] {
        let seeds = self.position().seeds();
        &self.positions[self.positions.partition_point(|earlier| earlier.seeds() > seeds)..]
    }

    fn judge(&self) -> Option<Outcome> {
        let (position, earlier) = self.repeatable().split_last()?;
        let board = position.board;
        let rows = [total(board.own), total(board.other)];
        let (ending, shares) = if position.has_majority() {
            (Ending::Majority, [0; 2])
        } else if board.moves(self.rules).is_empty() {
            (Ending::NoMove, rows)
        } else if !earlier.contains(position) {
            return None;
        } else if self.rules == Rules::Awari {
            (Ending::Repetition, [board.seeds() / 2; 2])
        } else {
            (Ending::Repetition, rows)
        };
        let mut seeds = position.stores();
        seeds[position.side() as usize] += shares[0] as u8;
        seeds[position.side().opponent() as usize] += shares[1] as u8;
        let winner = match seeds[0].cmp(&seeds[1]) {
            Ordering::Greater => Some(Side::South),
            Ordering::Less => Some(Side::North),
            Ordering::Equal => None,
        };
        Some(Outcome { ending, winner, seeds, ply: self.moves.len() })
    }
}

impl Outcome {
    pub fn sentence(&self) -> Message {
        let ending = match self.ending {
            Ending::Majority => message!("ayo.by_majority"),
            Ending::NoMove => message!("ayo.by_no_move"),
            Ending::Repetition => message!("ayo.by_repetition"),
        };
        let (most, least) = (self.seeds[0].max(self.seeds[1]), self.seeds[0].min(self.seeds[1]));
        match self.winner.map(Side::name) {
            Some(side) => {
                message!("ayo.won", side = side, most = most, least = least, ending = ending)
            }
            None => message!("ayo.drawn", seeds = most, ending = ending),
        }
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn game(position: &str, rules: Rules) -> Game {
        Game::from_position(position.parse().unwrap(), rules)
    }

    pub fn random_game(random: &mut fastrand::Rng, rules: Rules) -> Game {
        let mut game = Game::new(rules);
        while let Some(pit) = random.choice(game.legal_moves()) {
            game.play(pit).unwrap();
        }
        game
    }

    #[test]
    fn every_game_ends_with_a_result_and_can_be_undone() {
        let mut random = fastrand::Rng::with_seed(2);
        for rules in Rules::ALL.into_iter().cycle().take(900) {
            let mut game = random_game(&mut random, rules);
            let Outcome { ending, seeds, .. } = game.outcome().unwrap();
            assert!(ending == Ending::Majority || matches!(seeds[0] + seeds[1], 47 | 48));
            while game.undo().is_some() {}
            assert_eq!(game, Game::new(rules));
        }
    }

    #[test]
    fn each_rule_set_has_its_own_grand_slam() {
        let slam = |position, rules| game(position, rules).play("F".parse().unwrap());
        let (avoidable, forced) = ("1-0-0-0-0-2-1-2-0-0-0-0", "0-0-0-0-0-2-1-2-0-0-0-0");
        assert_eq!(slam(avoidable, Rules::Abapa).unwrap().seeds, 0);
        for rules in [Rules::Ayo, Rules::Awari] {
            assert!(slam(avoidable, rules).unwrap_err().to_string().contains("capture all"));
            assert_eq!(slam(forced, rules).unwrap().seeds, 5);
        }
    }

    #[test]
    fn a_player_feeds_or_else_takes_the_rest() {
        assert_eq!(game("1-0-0-0-2-0-0-0-0-0-0-0", Rules::Ayo).legal_moves().len(), 1);
        let starved = game("1-0-0-2-0-0-0-0-0-0-0-0-22-23-S", Rules::Ayo).outcome().unwrap();
        assert_eq!((starved.ending, starved.seeds), (Ending::NoMove, [25, 23]));
    }

    #[test]
    fn a_repetition_leaves_each_their_row_except_in_awari() {
        for (rules, seeds) in [(Rules::Ayo, [22, 26]), (Rules::Awari, [23, 25])] {
            let mut game = game("1-0-0-0-0-0-0-2-1-0-0-0-21-23-S", rules);
            game.replay(&"AbBcCdDeEfFa".repeat(2)).unwrap();
            let outcome = game.outcome().unwrap();
            assert_eq!((outcome.ending, outcome.seeds), (Ending::Repetition, seeds));
        }
    }
}
