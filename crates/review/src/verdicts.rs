//! How each position of a game stood. A swing is searched again, deeper, before it is believed.

use std::collections::HashMap;

use fallibility::{Judgement, judge};
use messages::Error;
use shogi::{Game, Move, Score, WinRate};
use tsume::{Fate, Moment};

use crate::findings::TURNING_POINT;
use crate::{EnginePool, Progress};

/// Pairs of a swing in win rate and a factor. The positions before and after such a swing are
/// searched again, with the nodes multiplied by that factor.
const LADDER: [(f64, u64); 2] = [(0.12, 3), (0.20, 12)];
/// A repeated search gets at most this many nodes, or twice the first search's if that is more.
/// Otherwise such searches would take most of a review's time.
const ENOUGH_NODES: u64 = 500_000;
/// Scores are noisy from one depth to the next, so the shallower search keeps this weight in the
/// result.
const SHALLOWER_WEIGHT: f64 = 0.25;
/// Before a move is said to lose this much, the better move and the refutation are searched too.
const GRAVE_LOSS: f64 = 0.25;

pub struct Verdicts<'a> {
    game: &'a Game,
    moves: &'a [Move],
    mates: &'a [Moment],
    pub judgements: Vec<Judgement>,
    /// The nodes with which each position has been searched again.
    efforts: Vec<u64>,
}

impl<'a> Verdicts<'a> {
    pub fn new(
        game: &'a Game,
        moves: &'a [Move],
        mates: &'a [Moment],
        first: Vec<Judgement>,
    ) -> Self {
        let mut verdicts =
            Self { game, moves, mates, efforts: vec![0; first.len()], judgements: first };
        (0..mates.len()).for_each(|index| verdicts.trust_mates(index));
        verdicts
    }

    /// The win rate that the move played at `index` gave up.
    pub fn loss(&self, index: usize) -> f64 {
        if self.is_best(index) { 0.0 } else { self.swing(index).max(0.0) }
    }

    fn is_best(&self, index: usize) -> bool {
        self.judgements[index].best() == Some(self.moves[index])
    }

    fn swing(&self, index: usize) -> f64 {
        let rate = |index: usize| self.judgements[index].score.win_rate();
        rate(index).fraction() - rate(index + 1).flipped().fraction()
    }

    /// A proof outranks a search that has not seen it.
    fn trust_mates(&mut self, index: usize) {
        let judgement = &mut self.judgements[index];
        if let Some(mate) = &self.mates[index].mate {
            let score = Score::mate_in(mate.moves.len() as u32);
            if score > judgement.score {
                *judgement = Judgement { score, line: mate.moves.clone() };
            }
        } else if index > 0 && self.mates[index - 1].fate == Some(Fate::Kept) {
            judgement.score = judgement.score.min(Score::from_points(-Score::MAX_POINTS));
        }
    }

    pub fn confirm(
        &mut self,
        engines: &EnginePool,
        nodes: u64,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let ladder = LADDER.map(|(swing, times)| (swing, deeper(nodes, times)));
        let mut searched = HashMap::new();
        // A deeper search can move a swing to the next move, so this goes on until none is left.
        while let Some((effort, doubtful)) = ladder.iter().find_map(|&step| self.doubtful(step)) {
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
                    judge(analyser, &self.game.history(index), effort, &[])
                })?;
            searched.extend(round.into_iter().map(|index| (index, effort)).zip(judgements));
            for index in doubtful {
                let mut deeper = searched[&(index, effort)].clone();
                if !is_decided(deeper.score) && !deeper.line.is_empty() {
                    deeper.score =
                        blend(deeper.score, self.judgements[index].score, SHALLOWER_WEIGHT);
                }
                (self.judgements[index], self.efforts[index]) = (deeper, effort);
                self.trust_mates(index);
            }
        }
        self.learn_from_the_game();
        self.look_past_the_horizon(engines, ladder[0].1, progress)?;
        self.try_the_claims(engines, ladder[1].1, progress)
    }

    /// No move can improve a position. One that still seems to was better than the engine knew, and
    /// the position was worth as much before it.
    fn learn_from_the_game(&mut self) {
        for index in (0..self.moves.len()).rev() {
            if -self.swing(index) >= LADDER[0].0 {
                self.judgements[index] = before(&self.judgements[index + 1], self.moves[index]);
            }
        }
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
            let mut history = self.game.history(index);
            history.play(best);
            judge(analyser, &history, nodes, &[])
        })?;
        for ((index, best), reply) in claims.into_iter().zip(replies) {
            let second = before(&reply, best);
            let score = blend(self.judgements[index].score, second.score, 0.5);
            self.judgements[index] = Judgement { score, ..second };
        }
        Ok(())
    }

    /// The positions that a step of the ladder has yet to search, if there are any.
    fn doubtful(&self, (swing, effort): (f64, u64)) -> Option<(u64, Vec<usize>)> {
        let swings = (0..self.moves.len()).filter(|&index| self.swing(index).abs() >= swing);
        let mut doubtful: Vec<_> = swings.flat_map(|index| [index, index + 1]).collect();
        doubtful.dedup();
        doubtful.retain(|&index| self.efforts[index] < effort);
        (!doubtful.is_empty()).then_some((effort, doubtful))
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
            let history = self.game.history(index);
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

/// The judgement of a position from which `mv` leads to the one judged.
fn before(after: &Judgement, mv: Move) -> Judgement {
    Judgement { score: after.score.before_move(), line: [&[mv], &after.line[..]].concat() }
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
    let rate = from + share * (to - from);
    Score::from_points((WinRate::SCALE * (rate / (1.0 - rate)).ln()).round() as i32)
}

fn deeper(nodes: u64, times: u64) -> u64 {
    nodes.saturating_mul(times).min(ENOUGH_NODES.max(nodes.saturating_mul(2)))
}

#[cfg(test)]
mod tests;
