//! Gathers what the reasons for each mistake rest on.

use fallibility::{Finding, judge};
use messages::Error;
use shogi::{Analyser, History, Move};

use crate::findings::TURNING_POINT;
use crate::main_line::MainLine;
use crate::reasons::{Mistake, is_hisshi};
use crate::{Entry, Progress, Reviewer};

/// An engine's line often stops short of what it has seen. At a mistake, each line is played on to
/// this many moves, by at most this many searches with this fraction of the nodes.
const LINE_PLIES: usize = 10;
const SEARCHES: usize = 3;
const NODES_DIVISOR: u64 = 4;

impl Reviewer {
    /// Says of each move that is judged whether it is a brinkmate, or why it is a mistake.
    pub(crate) fn diagnose(
        &self,
        line: &MainLine,
        entries: &mut [Entry],
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let is_notable = |entry: &&mut Entry| {
            let is_mistake = entry.played.as_ref().is_some_and(|it| it.loss >= TURNING_POINT);
            is_mistake
                || entry.mates.is_missed()
                || (entry.mates.threat.is_some() && entry.mates.mate.is_none())
        };
        let notable: Vec<_> = entries.iter_mut().filter(is_notable).collect();
        let diagnosed = self.engines.map(&notable, (progress, 1), |analyser, entry| {
            self.diagnosed(analyser, Entry::clone(entry), &line.history(entry.ply - 1))
        })?;
        notable.into_iter().zip(diagnosed).for_each(|(entry, diagnosed)| *entry = diagnosed);
        Ok(())
    }

    fn diagnosed(
        &self,
        analyser: &mut dyn Analyser,
        mut entry: Entry,
        history: &History,
    ) -> Result<Entry, Error> {
        let (position, win_rate) = (history.position(), entry.win_rate());
        let Some(played) = &mut entry.played else { return Ok(entry) };
        if let Some(mate) = entry.mates.mate.as_ref().filter(|_| entry.mates.is_missed()) {
            let read = |turn: &History| self.reading(analyser, turn, self.effort.nodes());
            let finding = Finding::of(self.risk.player(), history, &mate.moves, read)?;
            entry.mate_chance = Some(finding.chance(entry.situation.strengths[0]));
        }
        if played.loss < TURNING_POINT {
            let only_threatens = entry.mates.threat.is_some() && entry.mates.mate.is_none();
            entry.is_hisshi = only_threatens && is_hisshi(position, played.mv, played.win_rate());
            return Ok(entry);
        }
        self.play_on(analyser, history, &mut played.outcome.line)?;
        if !entry.judgement.line.is_empty() {
            self.play_on(analyser, history, &mut entry.judgement.line)?;
        }
        let mut after = position.clone();
        after.play(played.mv);
        let mistake = Mistake {
            position,
            played: &played.outcome.line,
            best: &entry.judgement.line,
            win_rates: (win_rate, played.win_rate()),
            missed_mate: entry.mates.mate.as_ref().filter(|_| entry.mates.is_missed()),
            allowed_mate: self.examine(&after, None)?.mate,
        };
        entry.diagnosis = mistake.diagnose();
        Ok(entry)
    }

    fn play_on(
        &self,
        analyser: &mut dyn Analyser,
        start: &History,
        line: &mut Vec<Move>,
    ) -> Result<(), Error> {
        for _ in 0..SEARCHES {
            if line.len() >= LINE_PLIES {
                break;
            }
            let mut end = start.clone();
            line.iter().for_each(|&mv| end.play(mv));
            line.extend(
                judge(analyser, &end, self.effort.nodes().div_ceil(NODES_DIVISOR), &[])?.line,
            );
        }
        Ok(())
    }
}
