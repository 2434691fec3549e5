//! How likely a player is to find a whole line, such as a mate.

use messages::Error;
use shogi::{History, Move};

use crate::player::Options;
use crate::{Clock, Mark, PlayerModel, Reading};

/// Each of the mover's turns in a line: its reading, and the moves that will do.
pub struct Finding(Vec<(Reading, Options, Vec<Move>)>);

impl Finding {
    /// Has `read` read the position before each of the mover's moves in `line`. There, any move that
    /// mates by force will do as well. It is asked for all of them, even if one fails.
    pub fn of(
        model: &PlayerModel,
        start: &History,
        line: &[Move],
        mut read: impl FnMut(&History) -> Result<Reading, Error>,
    ) -> Result<Self, Error> {
        let (mut history, mut turns) = (start.clone(), Vec::new());
        for pair in line.chunks(2) {
            turns.push(read(&history).map(|reading| {
                let probes = reading.evidence.probes.iter().zip(&reading.lines);
                let mating = probes.filter(|(probe, _)| probe.is(Mark::Mates));
                let moves = mating.map(|(_, line)| line.first_move()).chain([pair[0]]).collect();
                let options = model.options(&reading.evidence, Clock::default());
                (reading, options, moves)
            }));
            pair.iter().for_each(|&mv| history.play(mv));
        }
        turns.into_iter().collect::<Result<_, _>>().map(Self)
    }

    pub fn chance(&self, strength: f64) -> f64 {
        let turn = |(reading, options, moves): &(Reading, Options, Vec<Move>)| -> f64 {
            let all = reading.spread(&options.chances(strength));
            all.iter().filter(|it| moves.contains(&it.0)).map(|it| it.2).sum()
        };
        self.0.iter().map(turn).product()
    }
}
