//! The engine as a player of the experiments.

use engine::{Engine, Evaluation, Limits};
use messages::Error;
use opponent::plan::Advice;
use shogi::History;
use usi::{Failure, Go};

use crate::matches::{Player, Reply};

/// Asks `advise` before each search. Equal games give equal moves.
pub struct Advised<F> {
    engine: Engine,
    advise: F,
}

impl<F: FnMut(&History) -> Advice + 'static> Advised<F> {
    pub fn boxed(evaluation: &Evaluation, advise: F) -> Box<dyn Player> {
        Box::new(Self { engine: Engine::new(evaluation.clone()), advise })
    }
}

impl<F: FnMut(&History) -> Advice> Player for Advised<F> {
    fn new_game(&mut self) -> Result<(), Error> {
        self.engine.clear();
        Ok(())
    }

    fn choose(&mut self, history: &History, go: &Go) -> Result<Reply, Failure> {
        let bias = match (self.advise)(history) {
            Advice::Book(mv) => return Ok(Reply::playing(mv, None)),
            Advice::Search(bias) => bias,
        };
        let limits = Limits { nodes: go.nodes, bias, ..Limits::default() };
        Ok(self.engine.think(history.position(), &limits).into())
    }
}
