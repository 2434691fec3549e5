//! What the referee asks of a player, and an outside engine as one.

use std::path::Path;

use arena::Outcome;
use messages::Error;
use shogi::{History, Move, Score};
use usi::{BestMove, Client, Failure, Go, Patience};

/// Something that plays moves. It is trusted with nothing: the referee checks the move and the time.
pub trait Player {
    /// Forgets earlier games. An error here ends the match.
    fn new_game(&mut self) -> Result<(), Error> {
        Ok(())
    }

    /// Moves within the limits of `go`. It is not asked where the board has ended the game, but it
    /// must declare an entering-king win itself. A failure loses this game only.
    fn choose(&mut self, history: &History, go: &Go) -> Result<Reply, Failure>;

    fn game_over(&mut self, _outcome: Outcome) {}
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    pub best: BestMove,
    /// From the player's side. Adjudication needs it.
    pub score: Option<Score>,
    pub nodes: u64,
}

/// A USI engine in a process of its own, restarted for the next game if it hangs or crashes.
pub struct OutsidePlayer {
    client: Client,
    broken: bool,
}

impl Reply {
    pub fn playing(mv: Move, score: Option<Score>) -> Self {
        Self { best: BestMove::Move { mv: mv.to_move(), ponder: None }, score, nodes: 0 }
    }
}

impl OutsidePlayer {
    pub fn start(path: &Path, options: &[(String, String)]) -> Result<Self, Error> {
        Ok(Self { client: Client::start(path, options, Patience::default())?, broken: false })
    }

    pub fn name(&self) -> &str {
        self.client.name()
    }

    /// The second wait keeps the clearing of tables off the clock.
    fn prepare(&mut self) -> Result<(), Failure> {
        self.client.new_game()?;
        self.client.wait_until_ready().map(drop)
    }
}

impl Player for OutsidePlayer {
    fn new_game(&mut self) -> Result<(), Error> {
        if std::mem::take(&mut self.broken) || self.prepare().is_err() {
            self.client.restart()?;
            self.prepare().map_err(|failure| self.client.blame(failure.into()))?;
        }
        Ok(())
    }

    fn choose(&mut self, history: &History, go: &Go) -> Result<Reply, Failure> {
        let (mut score, mut nodes) = (None, 0);
        let best = self.client.search(history, go, |info| {
            nodes = info.nodes.unwrap_or(nodes);
            if info.multipv.unwrap_or(1) <= 1 {
                score = info.score.map(|(score, _)| score).or(score);
            }
        });
        self.broken = best.is_err();
        Ok(Reply { best: best?, score, nodes })
    }

    fn game_over(&mut self, outcome: Outcome) {
        self.client.game_over(outcome);
    }
}
