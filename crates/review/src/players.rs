//! Who is playing: what the record says of each side, and what their moves show.

use std::ops::RangeInclusive;

use fallibility::player::first_loss;
use fallibility::{
    Belief, Clock, Estimate, FULL_READING, PlayerLevel, Reading, Situation, Strengths, instincts,
};
use messages::Error;
use records::clock::{TimeControl, seconds_left, seconds_spent};
use records::header;
use shogi::{Analyser, Color, Game, History, Sides};

use crate::main_line::MainLine;
use crate::render::sentences::LOST;
use crate::{Entry, Progress, Reviewer, names};

/// A player is taken to spread the main time over this many more moves.
const MOVES_TO_COME: f64 = 20.0;
/// A player's pace is the mean time of this many of their last moves.
const PACE_MOVES: usize = 3;
/// A move that loses this much is 1/e accurate.
const ACCURACY_SCALE: f64 = 0.1;

/// How one side played in one game.
#[derive(Clone, Copy, Debug)]
pub struct Assessment {
    /// What the side's moves alone say of its strength.
    pub shown: Belief,
    pub moves: usize,
    /// From 0 to 1, over the moves made while the game was open, if there were any.
    pub accuracy: Option<f64>,
}

/// Some positions of a game, read in order.
pub(crate) struct Course {
    pub positions: Vec<(Reading, Situation)>,
    /// What each side's moves have shown, from the first position read to the last.
    pub shown: [Belief; 2],
}

/// The rank that a record gives a side, in a header of its own or after the name.
pub fn written_rank(game: &Game, side: Color) -> Option<&str> {
    let own = game.header([header::BLACK_RANK, header::WHITE_RANK][side.to_index()]);
    own.or_else(|| names::rank_in(game.player(side)?))
}

/// What a record says of a side's strength, if anything.
pub fn stated(game: &Game, side: Color) -> Option<Belief> {
    Belief::stated(written_rank(game, side), TimeControl::of(game).map(|control| control.main))
}

/// The mover's clock in each position.
pub(crate) fn clocks(game: &Game) -> Vec<Clock> {
    let (control, spent) = (TimeControl::of(game), seconds_spent(game));
    let clock = |(index, left): (usize, Option<f64>)| {
        let own = spent[..index].iter().rev().skip(1).step_by(2).take(PACE_MOVES);
        let own: Vec<f64> = own.flatten().copied().collect();
        let is_timed = !own.is_empty() && spent[..index].iter().flatten().any(|&time| time > 0.0);
        Clock {
            allowance: control
                .zip(left)
                .map(|(it, left)| left / MOVES_TO_COME + it.byoyomi + it.increment),
            pace: is_timed.then(|| own.iter().sum::<f64>() / own.len() as f64),
        }
    };
    seconds_left(game).into_iter().enumerate().map(clock).collect()
}

impl Reviewer {
    /// The short searches of one position, for a main search of `nodes`.
    pub fn reading(
        &self,
        analyser: &mut dyn Analyser,
        history: &History,
        nodes: u64,
    ) -> Result<Reading, Error> {
        let (policy, nodes) = (&self.policy, nodes.min(FULL_READING));
        self.engines.memo.read((history, policy.fingerprint(), nodes), || {
            Reading::of(analyser, (policy, history), instincts(policy, history), nodes)
        })
    }

    /// Reads the `wanted` positions, and all before them if a side's strength is to be judged.
    pub(crate) fn read(
        &self,
        line: &MainLine,
        wanted: RangeInclusive<usize>,
        progress: &dyn Progress,
    ) -> Result<Course, Error> {
        let first = if self.levels.contains(&PlayerLevel::Auto) { 0 } else { *wanted.start() };
        let indices: Vec<_> = (first..=*wanted.end()).collect();
        let readings = self.engines.map(&indices, (progress, 0), |analyser, &index| {
            let history = line.history(index);
            Ok((history.position().turn(), self.reading(analyser, &history, self.effort.nodes())?))
        })?;

        let priors = [0, 1].map(|side| {
            let mut prior = line.stated[side].unwrap_or_else(Belief::anyone);
            prior *= self.earlier[side];
            prior
        });
        let mut strengths = Strengths::new(self.levels, priors, line.sides != Sides::Handicap);
        let mut positions = Vec::new();
        for (offset, (mover, reading)) in readings.iter().enumerate() {
            let index = first + offset;
            if wanted.contains(&index) {
                let situation =
                    Situation { strengths: strengths.assumed(*mover), clock: line.clocks[index] };
                positions.push((reading.clone(), situation));
            }
            if let Some((_, next)) = readings.get(offset + 1)
                && let Some(place) = reading.place(line.moves[index])
            {
                let loss = first_loss(&reading.evidence, &next.evidence);
                strengths
                    .observe(*mover, self.risk.player().judge_move(&reading.evidence, place, loss));
            }
        }
        Ok(Course { positions, shown: strengths.shown() })
    }
}

impl Assessment {
    pub(crate) fn of(entries: &[Entry], side: Color, shown: Belief) -> Self {
        let own = || entries.iter().filter(|entry| entry.mover == side && entry.played.is_some());
        let is_open = |entry: &&Entry| entry.win_rate() >= LOST;
        let losses = own().filter(is_open).filter_map(|entry| Some(entry.played.as_ref()?.loss));
        let scores: Vec<_> = losses.map(|loss| (-loss / ACCURACY_SCALE).exp()).collect();
        let accuracy =
            (!scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64);
        Self { shown, moves: own().count(), accuracy }
    }

    pub fn estimate(&self) -> Estimate {
        self.shown.estimate()
    }
}
