//! How each drill has gone, and when it comes back. The intervals are those of FSRS, the Free Spaced
//! Repetition Scheduler.

use std::collections::BTreeMap;

use chrono::DateTime;
use messages::{Error, Text};
use rs_fsrs::{Card, FSRS, Parameters, Rating, State};
use serde::{Deserialize, Serialize};
use storage::Format;

use super::Library;
use crate::Monitor;
use crate::monitor::noting;

const PROGRESS: Format = Format { kind: "drill-progress", version: 1 };
pub(super) const PROGRESS_KEY: &str = "drills.progress";

/// By the drill's id.
pub(super) type Progress = BTreeMap<String, Tries>;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Tries {
    pub tries: u32,
    pub solved: bool,
    /// A drill without one is due, even if it was solved before drills had schedules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    schedule: Option<Schedule>,
}

/// Times are in seconds since 1970.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Schedule {
    tried: u64,
    due: u64,
    stability: f64,
    difficulty: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Try {
    Right,
    Hinted,
    Wrong,
    /// The answer was asked for.
    Shown,
}

impl Try {
    pub fn finished(is_right: bool, hinted: bool) -> Self {
        match (is_right, hinted) {
            (false, _) => Self::Wrong,
            (true, true) => Self::Hinted,
            (true, false) => Self::Right,
        }
    }
}

impl Tries {
    pub fn due(&self) -> Option<u64> {
        self.schedule.map(|schedule| schedule.due)
    }

    /// Only the first try at a drill that is due tests the memory, so only that moves its date.
    fn after(self, attempt: Try, now: u64) -> Self {
        let is_due = self.due().is_none_or(|due| due <= now);
        if attempt == Try::Shown && self.solved && !is_due {
            return self;
        }
        Self {
            tries: self.tries.saturating_add(1),
            solved: matches!(attempt, Try::Right | Try::Hinted),
            schedule: if is_due { Some(next(self.schedule, attempt, now)) } else { self.schedule },
        }
    }
}

fn next(last: Option<Schedule>, attempt: Try, now: u64) -> Schedule {
    let time = |seconds| DateTime::from_timestamp(seconds as i64, 0).unwrap_or_default();
    let card = last.map_or_else(Card::default, |last| Card {
        state: State::Review,
        last_review: time(last.tried),
        stability: last.stability,
        difficulty: last.difficulty,
        ..Card::default()
    });
    let rating = match attempt {
        Try::Right => Rating::Good,
        Try::Hinted => Rating::Hard,
        Try::Wrong | Try::Shown => Rating::Again,
    };
    let in_days = FSRS::new(Parameters { enable_short_term: false, ..Parameters::default() });
    let Card { due, stability, difficulty, .. } = in_days.next(card, time(now), rating).card;
    Schedule { tried: now, due: due.timestamp() as u64, stability, difficulty }
}

impl Library {
    pub(super) fn count_try(&self, id: &str, attempt: Try) -> Result<(Tries, Vec<Text>), Error> {
        let _lock = self.write_lock()?;
        let (mut all, notes) = noting(|monitor| self.progress(monitor))?;
        let tries = all.get(id).copied().unwrap_or_default().after(attempt, super::games::now());
        all.insert(id.to_owned(), tries);
        self.save(PROGRESS, PROGRESS_KEY, &all).map(|()| (tries, notes))
    }

    pub(super) fn progress(&self, monitor: Monitor<'_>) -> Result<Progress, Error> {
        Ok(self.load_or_set_aside(PROGRESS, PROGRESS_KEY, monitor)?.unwrap_or_default())
    }

    /// Takes another library's tries at each drill that was tried there last. The caller holds the
    /// write lock.
    pub(super) fn take_tries(&self, other: &Self) -> Result<(), Error> {
        let Some(theirs) = other.load::<Progress>(PROGRESS, PROGRESS_KEY)? else { return Ok(()) };
        let recency = |tries: &Tries| (tries.schedule.map(|schedule| schedule.tried), tries.tries);
        let mut all = self.progress(Monitor::default())?;
        for (id, tries) in theirs {
            let kept = all.entry(id).or_insert(tries);
            *kept = std::cmp::max_by_key(tries, *kept, recency);
        }
        self.save(PROGRESS, PROGRESS_KEY, &all)
    }

    /// The caller holds the write lock. A file that cannot be read is left for the drills to report.
    pub(super) fn forget_tries(&self, game: &str) -> Result<(), Error> {
        let Ok(Some(mut all)) = self.load::<Progress>(PROGRESS, PROGRESS_KEY) else {
            return Ok(());
        };
        all.retain(|id, _| !id.starts_with(game));
        self.save(PROGRESS, PROGRESS_KEY, &all)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAY: u64 = 86_400;

    /// The days until the drill is due, after each try made on the day that it was.
    fn intervals(attempts: &[Try]) -> Vec<u64> {
        let (mut tries, mut now) = (Tries::default(), 20_000 * DAY);
        let interval = |&attempt: &Try| {
            tries = tries.after(attempt, now);
            let tried = std::mem::replace(&mut now, tries.due().unwrap());
            (now - tried) / DAY
        };
        attempts.iter().map(interval).collect()
    }

    #[test]
    fn a_drill_comes_back_later_each_time_until_it_is_forgotten() {
        let days = intervals(&[Try::Right, Try::Right, Try::Right, Try::Wrong]);
        assert!(1 < days[0] && days[0] < days[1] && days[1] < days[2], "{days:?}");
        assert!(days[3] < days[1], "{days:?}");
        assert_eq!(intervals(&[Try::Shown]), [1]);
        assert!(intervals(&[Try::Hinted])[0] < days[0]);
    }

    #[test]
    fn trying_again_at_once_does_not_put_a_drill_off() {
        let failed = Tries::default().after(Try::Wrong, DAY);
        let again = failed.after(Try::Right, DAY + 60);
        assert_eq!((again.tries, again.solved, again.due()), (2, true, Some(2 * DAY)));
        assert_eq!(again.after(Try::Shown, DAY + 90).tries, 2);
    }

    #[test]
    fn progress_without_a_schedule_is_kept_and_is_due() {
        let old: Tries = serde_json::from_str(r#"{"tries":3,"solved":true}"#).unwrap();
        assert_eq!((old.tries, old.solved, old.due()), (3, true, None));
        assert_eq!(old.after(Try::Right, DAY).tries, 4);
    }
}
