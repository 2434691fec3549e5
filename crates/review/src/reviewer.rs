//! Reviews a game: a look at every position, verdicts on its moves, and its key moments.
//!
//! A position has one analysis. It depends only on the moves near it, so a job that wants one
//! position searches those, and finds exactly what the whole review finds.

use std::ops::RangeInclusive;

use fallibility::{Conditions, Observer, Phase, PositionFeatures, RiskModel, judge};
use messages::Error;
use policy::{Level, Policy};
use shogi::{Analyser, Game, Move, Position};
use tsume::{Fate, Moment};

use crate::findings::TURNING_POINT;
use crate::lessons::key_moments;
use crate::main_line::MainLine;
use crate::verdicts::{REACH_AHEAD, REACH_BACK, Verdicts};
use crate::weighing::credit_tesuji;
use crate::{Diagnosis, EnginePool, Entry, Method, Progress, Review};

/// The nodes of each position's main search, unless the user chooses.
pub const DEFAULT_NODES: u64 = 250_000;
/// The most nodes that go into showing that a mate is the shortest.
const MOST_SHORTENING_NODES: u64 = 200_000;

/// Reviews games with a pool of engines and the models. Clones share the engines.
#[derive(Clone)]
pub struct Reviewer {
    pub engines: EnginePool,
    pub policy: Policy,
    pub risk: RiskModel,
    pub level: Level,
    /// The nodes for the main search of each position.
    pub nodes: u64,
    /// How many of the likeliest human moves to list.
    pub top: usize,
}

impl Reviewer {
    pub fn method(&self) -> Method {
        let (engine, policy) = (self.engines.name(), self.policy.fingerprint().to_owned());
        let used = Conditions { engine, nodes: self.nodes, policy };
        Method { level: self.level, used, fitted_to: self.risk.fitted_to.clone() }
    }

    pub fn review(
        &self,
        game: &Game,
        formations: formations::Report,
        progress: &dyn Progress,
    ) -> Result<Review, Error> {
        let line = MainLine::new(game, false);
        let (mut entries, all_features) = self.analyse(&line, 0..=line.moves.len(), progress)?;
        self.diagnose(&line, &mut entries, progress)?;
        self.weigh(&line, &mut entries, &all_features, progress)?;
        credit_tesuji(&mut entries, &formations);
        let key_moments = key_moments(&entries, game.ending());
        Ok(Review { method: self.method(), entries, key_moments, formations })
    }

    /// The review's entry for the position after `index` moves.
    pub fn entry(
        &self,
        game: &Game,
        index: usize,
        formations: &formations::Report,
        progress: &dyn Progress,
    ) -> Result<Entry, Error> {
        let line = MainLine::new(game, false);
        let (mut entries, features) = self.analyse(&line, index..=index, progress)?;
        self.diagnose(&line, &mut entries, progress)?;
        self.weigh(&line, &mut entries, &features, progress)?;
        credit_tesuji(&mut entries, formations);
        Ok(entries.remove(0))
    }

    /// Each position's forecasts and each move's loss, after the first `skipped` moves.
    pub fn survey(
        &self,
        game: &Game,
        skipped: usize,
        progress: &dyn Progress,
    ) -> Result<(Vec<Entry>, Vec<PositionFeatures>), Error> {
        let line = MainLine::new(game, false);
        self.analyse(&line, skipped.min(line.moves.len())..=line.moves.len(), progress)
    }

    /// The same for the positions after each of the `wanted` numbers of moves.
    pub(crate) fn analyse(
        &self,
        line: &MainLine,
        wanted: RangeInclusive<usize>,
        progress: &dyn Progress,
    ) -> Result<(Vec<Entry>, Vec<PositionFeatures>), Error> {
        let first = wanted.start().saturating_sub(REACH_BACK);
        let near: Vec<_> = (first..=line.moves.len().min(wanted.end() + REACH_AHEAD)).collect();
        let seen = self.engines.map(&near, (progress, 1), |analyser, &index| {
            if wanted.contains(&index) {
                let (entry, features) = self.look(analyser, line, index)?;
                progress.entry(&entry);
                return Ok((
                    (features.judgement.clone(), entry.mates.clone()),
                    Some((entry, features)),
                ));
            }
            let history = line.history(index);
            let mates = self.examine(history.position(), line.moves.get(index).copied());
            Ok(((judge(analyser, &history, self.nodes, &[])?, mates), None))
        })?;
        let (first_looks, seen): (Vec<_>, Vec<_>) = seen.into_iter().unzip();
        let mut verdicts = Verdicts::new(line, first, first_looks);
        verdicts.confirm(&self.engines, self.nodes, progress)?;

        let (mut entries, all_features): (Vec<_>, Vec<_>) = seen.into_iter().flatten().unzip();
        for (entry, features) in entries.iter_mut().zip(&all_features) {
            let index = entry.ply - 1 - first;
            entry.judge(verdicts.judgements[index].clone(), features);
            entry.played = verdicts.outcome(index).map(|outcome| entry.verdict(outcome, features));
            entry.settle_mates();
        }
        Ok((entries, all_features))
    }

    /// A position as its first search leaves it.
    pub(crate) fn look(
        &self,
        analyser: &mut dyn Analyser,
        line: &MainLine,
        index: usize,
    ) -> Result<(Entry, PositionFeatures), Error> {
        let history = line.history(index);
        let mates = self.examine(history.position(), line.moves.get(index).copied());
        let features = self.observer().look(analyser, &history, mates.mate.as_ref())?;
        let mut entry = Entry {
            ply: index + 1,
            mover: history.position().turn(),
            sides: line.sides,
            phase: Phase::of(history.position()),
            judgement: features.judgement.clone(),
            best_probability: 0.0,
            forecast: self.risk.forecast(&features),
            variables: features.variables,
            human: features.human.iter().take(self.top).copied().collect(),
            mates,
            is_hisshi: false,
            diagnosis: Diagnosis::default(),
            played: None,
        };
        entry.judge(
            crate::verdicts::proved(features.judgement.clone(), &entry.mates, None),
            &features,
        );
        Ok((entry, features))
    }

    pub(crate) fn observer(&self) -> Observer<'_> {
        Observer { policy: &self.policy, level: self.level, nodes: self.nodes }
    }

    /// What the mate solver says of a position, and of the move played there.
    pub(crate) fn examine(&self, position: &Position, played: Option<Move>) -> Moment {
        if position.verdict().is_some() {
            return Moment::default();
        }
        self.engines.memo.examine(position, played, (self.nodes / 2).min(MOST_SHORTENING_NODES))
    }
}

impl Entry {
    /// Where the solver ran out of nodes on the check played, the engine may have refuted that.
    pub(crate) fn settle_mates(&mut self) {
        let is_refuted = self.played.as_ref().is_some_and(|played| played.loss >= TURNING_POINT);
        if self.mates.fate == Some(Fate::Unknown) && is_refuted {
            self.mates.fate = Some(Fate::Missed);
        }
    }
}
