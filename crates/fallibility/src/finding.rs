//! How likely a player is to find a whole line, such as a mate.

use messages::Error;
use policy::Policy;
use shogi::{Analyser, History, Move};

use crate::player::Options;
use crate::{Clock, Mark, PlayerModel, Reading, instincts};

/// Each of the mover's turns in a line: its reading, and the moves that will do.
pub struct Finding(Vec<(Reading, Options, Vec<Move>)>);

impl Finding {
    /// Reads the position before each of the mover's moves in `line`. There, any move that mates by
    /// force will do as well. `nodes` are as in [`Reading::of`].
    pub fn of(
        analyser: &mut dyn Analyser,
        (policy, model): (&Policy, &PlayerModel),
        start: &History,
        (line, nodes): (&[Move], u64),
    ) -> Result<Self, Error> {
        let (mut history, mut turns) = (start.clone(), Vec::new());
        for pair in line.chunks(2) {
            let reading =
                Reading::of(analyser, (policy, &history), instincts(policy, &history), nodes)?;
            let probes = reading.evidence.probes.iter().zip(&reading.lines);
            let mating = probes.filter(|(probe, _)| probe.is(Mark::Mates));
            let moves = mating.map(|(_, line)| line.first_move()).chain([pair[0]]).collect();
            let options = model.options(&reading.evidence, Clock::default());
            turns.push((reading, options, moves));
            pair.iter().for_each(|&mv| history.play(mv));
        }
        Ok(Self(turns))
    }

    pub fn chance(&self, strength: f64) -> f64 {
        let turn = |(reading, options, moves): &(Reading, Options, Vec<Move>)| -> f64 {
            let all = reading.spread(&options.chances(strength));
            all.iter().filter(|it| moves.contains(&it.0)).map(|it| it.2).sum()
        };
        self.0.iter().map(turn).product()
    }
}
