//! Players for measuring what one technique of the search is worth.

use engine::{Choice, Engine, Evaluation, Limits, Outcome, Technique};
use messages::Error;
use shogi::History;
use usi::{BestMove, Failure, Go};

use crate::matches::{Player, Reply};

/// The whole engine, and one without `technique`.
pub fn rivals(evaluation: &Evaluation, technique: Technique) -> [Box<dyn Player>; 2] {
    let [whole, mut lacking] = [(); 2].map(|()| Engine::new(evaluation.clone()));
    lacking.leave_out(technique);
    [Box::new(whole), Box::new(lacking)]
}

/// It plays to a node limit, and knows no clock.
impl Player for Engine {
    fn new_game(&mut self) -> Result<(), Error> {
        self.clear();
        Ok(())
    }

    fn choose(&mut self, history: &History, go: &Go) -> Result<Reply, Failure> {
        Ok(self.think(history.position(), &Limits::nodes(go.nodes.unwrap_or(1))).into())
    }
}

impl From<Outcome> for Reply {
    fn from(outcome: Outcome) -> Self {
        let best = match outcome.choice {
            Choice::Play(mv) => BestMove::Move { mv: mv.to_move(), ponder: None },
            Choice::DeclareWin => BestMove::Win,
            Choice::Resign => BestMove::Resign,
        };
        Self { best, score: outcome.lines.first().map(|best| best.score), nodes: outcome.nodes }
    }
}
