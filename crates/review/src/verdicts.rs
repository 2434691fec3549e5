//! How each position of a game stood. A swing is searched again, deeper, before it is believed.

use std::collections::HashMap;

use fallibility::{Judgement, judge};
use messages::Error;
use shogi::{History, Move, Score};
use tsume::{Fate, Moment};

use crate::findings::TURNING_POINT;
use crate::main_line::MainLine;
use crate::{Effort, EnginePool, Progress};

/// A move that seems to gain this much shows that the position before it was misjudged.
const TELLING_GAIN: f64 = 0.12;
/// The step of [`Effort::ladder`] for each round of searches. A deeper search can move a swing to the
/// next move, which the next round follows.
const ROUNDS: [usize; 6] = [0, 0, 0, 1, 0, 1];
/// What a move has shown is carried back over at most this many moves.
const HINDSIGHT: usize = 4;
/// A position's verdict depends on no position further from it than these. Each round reaches one
/// further in both directions, and so does trying the claims. Going back, a kept mate adds one.
/// Going on, looking past the horizon and the outcome of the move played add one each.
pub(crate) const REACH_BACK: usize = ROUNDS.len() + 2;
pub const REACH_AHEAD: usize = ROUNDS.len() + HINDSIGHT + 3;
/// Scores are noisy from one depth to the next, so the shallower search keeps this weight in the
/// result.
const SHALLOWER_WEIGHT: f64 = 0.25;
/// Before a move is said to lose this much, the better move and the refutation are searched too.
const GRAVE_LOSS: f64 = 0.25;
/// The effort of a position that the solver has settled. No search can add to it.
const PROVED: u64 = u64::MAX;

/// A stretch of a game. Indices count from its first position.
pub(crate) struct Verdicts<'a> {
    line: &'a MainLine,
    /// The number of moves before the stretch.
    first: usize,
    moves: &'a [Move],
    mates: Vec<Moment>,
    pub judgements: Vec<Judgement>,
    /// The nodes with which each position has been searched again.
    efforts: Vec<u64>,
}

impl<'a> Verdicts<'a> {
    /// `looks` has what the first search and the solver say of each position.
    pub fn new(line: &'a MainLine, first: usize, looks: Vec<(Judgement, Moment)>) -> Self {
        let (moves, efforts) = (&line.moves[first..first + looks.len() - 1], vec![0; looks.len()]);
        let (judgements, mates): (Vec<_>, _) = looks.into_iter().unzip();
        let mut verdicts = Self { line, first, moves, mates, judgements, efforts };
        for index in 0..=moves.len() {
            let fate = index.checked_sub(1).and_then(|last| verdicts.mates[last].fate);
            let (judgement, mates) = (&mut verdicts.judgements[index], &verdicts.mates[index]);
            *judgement = proved(judgement.clone(), mates, fate);
            if mates.mate.is_some() || fate == Some(Fate::Kept) {
                verdicts.efforts[index] = PROVED;
            }
        }
        verdicts
    }

    /// Where the move played at `index` led, if there is one.
    pub fn outcome(&self, index: usize) -> Option<Judgement> {
        Some(self.judgements.get(index + 1)?.before(self.moves[index]))
    }

    fn history(&self, index: usize) -> History {
        self.line.history(self.first + index)
    }

    /// The win rate that the move played at `index` gave up.
    fn loss(&self, index: usize) -> f64 {
        if self.is_best(index) { 0.0 } else { self.swing(index).max(0.0) }
    }

    fn is_best(&self, index: usize) -> bool {
        self.judgements[index].best() == Some(self.moves[index])
    }

    fn swing(&self, index: usize) -> f64 {
        swing(&self.judgements[index], &self.judgements[index + 1])
    }

    pub fn confirm(
        &mut self,
        engines: &EnginePool,
        effort: Effort,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let (ladder, nodes) = (effort.ladder(), effort.nodes());
        let mut searched = HashMap::new();
        for (swing, effort) in ROUNDS.map(|step| ladder[step]) {
            let doubtful = self.doubtful(swing, effort);
            let is_new = |index: &usize| {
                self.efforts.get(*index).is_some_and(|&had| had < effort)
                    && !searched.contains_key(&(*index, effort))
            };
            let mut round: Vec<_> = doubtful.iter().copied().filter(is_new).collect();
            // Engines that would stand idle search the neighbours, which may be wanted next. Their
            // answers are used only if they are, so the number of engines changes no verdict.
            let neighbours = doubtful.iter().flat_map(|&index| [index.wrapping_sub(1), index + 1]);
            for index in neighbours.filter(is_new) {
                if !round.len().is_multiple_of(engines.count()) && !round.contains(&index) {
                    round.push(index);
                }
            }
            let judgements =
                engines.map(&round, (progress, effort / nodes.max(1)), |analyser, &index| {
                    judge(analyser, &self.history(index), effort, &[])
                })?;
            searched.extend(round.into_iter().map(|index| (index, effort)).zip(judgements));
            for index in doubtful {
                let mut deeper = searched[&(index, effort)].clone();
                if !is_decided(deeper.score) && !deeper.line.is_empty() {
                    deeper.score =
                        blend(deeper.score, self.judgements[index].score, SHALLOWER_WEIGHT);
                }
                (self.judgements[index], self.efforts[index]) = (deeper, effort);
            }
        }
        self.learn_from_the_game();
        self.look_past_the_horizon(engines, ladder[0].1, progress)?;
        self.try_the_claims(engines, ladder[1].1, progress)
    }

    /// No move can improve a position. One that still seems to was better than the engine knew, and
    /// the position was worth as much before it.
    fn learn_from_the_game(&mut self) {
        let learn = |later: Judgement, index: usize| match &self.judgements[index] {
            own if self.efforts[index] != PROVED && -swing(own, &later) >= TELLING_GAIN => {
                later.before(self.moves[index])
            }
            own => own.clone(),
        };
        let learned = (0..self.judgements.len()).map(|index| {
            let last = self.moves.len().min(index + HINDSIGHT);
            (index..last).rev().fold(self.judgements[last].clone(), learn)
        });
        self.judgements = learned.collect();
    }

    /// The highest of many noisy scores tends to be too high. A grave loss rests on two such
    /// scores: the better move's, and the refutation's. So each of those moves is played and
    /// searched, and its two scores are averaged.
    fn try_the_claims(
        &mut self,
        engines: &EnginePool,
        nodes: u64,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let is_grave = |index: usize| index < self.moves.len() && self.loss(index) >= GRAVE_LOSS;
        let claims: Vec<_> = (0..self.judgements.len())
            .filter(|&index| is_grave(index) || is_grave(index.wrapping_sub(1)))
            .filter(|&index| !is_decided(self.judgements[index].score))
            .filter_map(|index| Some((index, self.judgements[index].best()?)))
            .collect();
        let replies = engines.map(&claims, (progress, 1), |analyser, &(index, best)| {
            let mut history = self.history(index);
            history.play(best);
            judge(analyser, &history, nodes, &[])
        })?;
        for ((index, best), reply) in claims.into_iter().zip(replies) {
            let second = reply.before(best);
            let score = blend(self.judgements[index].score, second.score, 0.5);
            self.judgements[index] = Judgement { score, ..second };
        }
        Ok(())
    }

    /// The positions that a step of the ladder has yet to search.
    fn doubtful(&self, swing: f64, effort: u64) -> Vec<usize> {
        let swings = (0..self.moves.len()).filter(|&index| self.swing(index).abs() >= swing);
        let mut doubtful: Vec<_> = swings.flat_map(|index| [index, index + 1]).collect();
        doubtful.dedup();
        doubtful.retain(|&index| self.efforts[index] < effort);
        doubtful
    }

    /// Where the engine chose the move played and saw the trouble only a move later, the game has
    /// shown what that move is worth. The others are searched for a better one.
    fn look_past_the_horizon(
        &mut self,
        engines: &EnginePool,
        nodes: u64,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let surprises: Vec<_> = (0..self.moves.len())
            .filter(|&index| self.is_best(index) && self.swing(index) >= TURNING_POINT)
            .collect();
        let rivals = engines.map(&surprises, (progress, 1), |analyser, &index| {
            let history = self.history(index);
            let mut others = history.position().legal_moves().to_vec();
            others.retain(|&mv| mv != self.moves[index]);
            (!others.is_empty()).then(|| judge(analyser, &history, nodes, &others)).transpose()
        })?;
        for (index, rival) in surprises.into_iter().zip(rivals) {
            let played = self.judgements[index + 1].score.before_move();
            if let Some(rival) = rival.filter(|rival| rival.score > played) {
                let score = rival.score.min(self.judgements[index].score);
                self.judgements[index] = Judgement { score, ..rival };
            }
        }
        Ok(())
    }
}

/// A proof outranks a search. `mates` is of the position judged, and `fate` of the move before it.
pub(crate) fn proved(searched: Judgement, mates: &Moment, fate: Option<Fate>) -> Judgement {
    match &mates.mate {
        // Without a line, the game is over or can be declared won.
        Some(mate) if !searched.line.is_empty() => Judgement::of_mate(mate),
        None if fate == Some(Fate::Kept) => {
            Judgement { score: searched.score.min(Score::mated_eventually()), ..searched }
        }
        _ => searched,
    }
}

/// The win rate that the mover gave up between two positions. It is negative for a gain.
fn swing(before: &Judgement, after: &Judgement) -> f64 {
    before.score.win_rate().fraction() - after.score.before_move().win_rate().fraction()
}

fn is_decided(score: Score) -> bool {
    score.points().abs() >= Score::MAX_POINTS
}

/// `share` of the way to `other` in win rate, where a mate does not outweigh everything.
fn blend(one: Score, other: Score, share: f64) -> Score {
    let [from, to] = [one, other].map(|score| score.win_rate().fraction());
    if from == to {
        return one;
    }
    Score::from_win_rate(from + share * (to - from))
}

#[cfg(test)]
mod tests;
