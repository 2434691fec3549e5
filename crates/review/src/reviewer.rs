//! Reviews a game: a look at every position, verdicts on its moves, and its key moments.
//!
//! A position has one analysis. It depends only on the moves near it, so a job that wants one
//! position searches those, and finds exactly what the whole review finds.

use std::ops::RangeInclusive;

use fallibility::{
    Belief, Choice, Conditions, Observer, Phase, PlayerLevel, PositionFeatures, Reading, RiskModel,
    Situation, judge, nearer_level,
};
use messages::Error;
use policy::Policy;
use shogi::{Analyser, Color, Game, Move, Position};
use tsume::{Fate, Moment};

use crate::findings::TURNING_POINT;
use crate::lessons::key_moments;
use crate::main_line::MainLine;
use crate::players::{Assessment, Course};
use crate::verdicts::{REACH_AHEAD, REACH_BACK, Verdicts};
use crate::weighing::{credit_tesuji, temptation};
use crate::{CHART_RANKS, Diagnosis, Effort, EnginePool, Entry, Method, Progress, Review};

/// How many moves are charted by rank, besides the one played.
const CHARTED: usize = 4;

/// Reviews games with a pool of engines and the models. Clones share the engines.
#[derive(Clone)]
pub struct Reviewer {
    pub engines: EnginePool,
    pub policy: Policy,
    pub risk: RiskModel,
    /// Black's and White's.
    pub levels: [PlayerLevel; 2],
    /// What each side's earlier games have shown of its strength.
    pub earlier: [Belief; 2],
    pub effort: Effort,
    /// How many of the likeliest human moves to list.
    pub top: usize,
}

impl Reviewer {
    pub fn conditions(&self) -> Conditions {
        let (engine, policy) = (self.engines.name(), self.policy.fingerprint().to_owned());
        Conditions { engine, nodes: self.effort.nodes(), policy }
    }

    pub(crate) fn method(&self, last: &Entry) -> Method {
        let mut strengths = last.situation.strengths;
        strengths.rotate_left(last.mover.to_index());
        let fitted_to = self.risk.fitted_to.clone();
        Method {
            levels: self.levels,
            strengths,
            sides: last.sides,
            used: self.conditions(),
            effort: self.effort,
            fitted_to,
        }
    }

    pub fn review(
        &self,
        game: &Game,
        formations: formations::Report,
        progress: &dyn Progress,
    ) -> Result<Review, Error> {
        let line = MainLine::new(game, false);
        let course = self.read(&line, 0..=line.moves.len(), progress)?;
        let (mut entries, all_features) = self.analyse_read(&line, (0, &course), progress)?;
        self.diagnose(&line, &mut entries, progress)?;
        self.weigh(&line, &mut entries, &all_features, progress)?;
        credit_tesuji(&mut entries, &formations);
        let key_moments = key_moments(&entries, game.ending());
        let players = [Color::Black, Color::White]
            .map(|side| Assessment::of(&entries, side, course.shown[side.to_index()]));
        let method = self.method(&entries[line.moves.len()]);
        Ok(Review { method, entries, key_moments, formations, players })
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
        let start = *wanted.start();
        self.analyse_read(line, (start, &self.read(line, wanted, progress)?), progress)
    }

    /// The same for the positions of a `course`, whose first comes after `start` moves.
    fn analyse_read(
        &self,
        line: &MainLine,
        (start, course): (usize, &Course),
        progress: &dyn Progress,
    ) -> Result<(Vec<Entry>, Vec<PositionFeatures>), Error> {
        let wanted = start..=start + course.positions.len() - 1;
        let first = start.saturating_sub(REACH_BACK);
        let near: Vec<_> = (first..=line.moves.len().min(wanted.end() + REACH_AHEAD)).collect();
        let seen = self.engines.map(&near, (progress, 1), |analyser, &index| {
            if wanted.contains(&index) {
                let read = course.positions[index - start].clone();
                let (entry, features) = self.look(analyser, (line, index), read)?;
                progress.entry(&entry);
                return Ok((
                    (features.judgement.clone(), entry.mates.clone()),
                    Some((entry, features)),
                ));
            }
            let history = line.history(index);
            let mates = self.examine(history.position(), line.moves.get(index).copied())?;
            let nodes = self.effort.nodes_in(history.position());
            Ok(((judge(analyser, &history, nodes, &[])?, mates), None))
        })?;
        let (first_looks, seen): (Vec<_>, Vec<_>) = seen.into_iter().unzip();
        let mut verdicts = Verdicts::new(line, first, first_looks);
        verdicts.confirm(&self.engines, self.effort, progress)?;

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
        (line, index): (&MainLine, usize),
        (reading, situation): (Reading, Situation),
    ) -> Result<(Entry, PositionFeatures), Error> {
        let history = line.history(index);
        let mates = self.examine(history.position(), line.moves.get(index).copied())?;
        let observer = self.observer(history.position(), situation.strengths[0]);
        let features = observer.look(analyser, &history, reading, mates.mate.as_ref())?;
        let first = crate::verdicts::proved(features.judgement.clone(), &mates, None);
        let choices = self.risk.choices(&features, situation);
        let mut entry = Entry {
            ply: index + 1,
            mover: history.position().turn(),
            sides: line.sides,
            phase: Phase::of(history.position()),
            judgement: features.judgement.clone(),
            best_probability: 0.0,
            level: self.levels[history.position().turn().to_index()],
            situation,
            forecast: self.risk.forecast(&features, situation),
            first_win_rate: first.score.win_rate().fraction(),
            temptation: temptation(&features, &choices),
            choices,
            listed: self.top,
            by_rank: self.by_rank(&features, situation, line.moves.get(index).copied()),
            overturn: None,
            mate_chance: None,
            variables: features.variables,
            human: features.human.iter().take(self.top).copied().collect(),
            mates,
            is_hisshi: false,
            diagnosis: Diagnosis::default(),
            played: None,
        };
        entry.judge(first, &features);
        Ok((entry, features))
    }

    /// The moves that are likeliest at some rank, and the one `played`.
    fn by_rank(
        &self,
        features: &PositionFeatures,
        situation: Situation,
        played: Option<Move>,
    ) -> Vec<(Move, [f64; CHART_RANKS.len()])> {
        let options = self.risk.player().options(&features.reading.evidence, situation.clock);
        let all = CHART_RANKS.map(|rank| Choice::all(&features.reading, &options, rank.strength()));
        let curve = |mv| (mv, all.each_ref().map(|choices| Choice::chance(choices, mv)));
        let probed = features.reading.lines.iter().map(|line| curve(line.first_move()));
        let mut curves: Vec<_> = probed.collect();
        let peak = |curve: &[f64]| curve.iter().copied().fold(0.0, f64::max);
        curves.sort_by(|a, b| peak(&b.1).total_cmp(&peak(&a.1)));
        curves.truncate(CHARTED);
        let is_new = |mv: &Move| !curves.is_empty() && curves.iter().all(|it| it.0 != *mv);
        curves.extend(played.filter(is_new).map(curve));
        curves
    }

    pub(crate) fn observer(&self, position: &Position, strength: f64) -> Observer<'_> {
        let nodes = self.effort.nodes_in(position);
        Observer { policy: &self.policy, level: nearer_level(strength), nodes }
    }

    /// What the mate solver says of a position, and of the move played there.
    pub(crate) fn examine(
        &self,
        position: &Position,
        played: Option<Move>,
    ) -> Result<Moment, Error> {
        if position.verdict().is_some() {
            return Ok(Moment::default());
        }
        self.engines.memo.examine(position, played, self.effort.for_shortening_a_mate())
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
