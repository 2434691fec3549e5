//! Playing the pairs of a match, several at a time.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use messages::Error;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Journal, Outcome, Sprt, Tally};

/// In-process engines recurse deeply, and a thread's default stack is small.
const STACK_BYTES: usize = 64 << 20;

/// A finished game, as it is saved: a JSON object.
pub trait Played: Serialize + DeserializeOwned + Send {
    /// How it went for the match's first player.
    fn outcome(&self) -> Outcome;
}

/// How much to play.
#[derive(Clone, Copy, Debug)]
pub struct Series {
    pub pairs: usize,
    /// How many pairs are played at once.
    pub jobs: usize,
    /// Ends the match early once it decides.
    pub sprt: Option<Sprt>,
}

impl Series {
    /// Plays the pairs that the journal lacks.
    ///
    /// Each job calls `new_table` once, for a function that plays the pair of a given number.
    /// `counted` sees every pair, saved ones included. Pairs count in the order of their numbers,
    /// so neither `jobs` nor a restart changes the result, and short games cannot sway the SPRT.
    pub fn play<G: Played, T: FnMut(usize) -> Result<[G; 2], Error>>(
        &self,
        mut journal: Option<Journal>,
        new_table: impl Fn() -> Result<T, Error> + Sync,
        mut counted: impl FnMut(&Tally, &[G; 2]),
    ) -> Result<Tally, Error> {
        let mut tally = Tally::default();
        let mut count = |tally: &mut Tally, pair: &[G; 2]| {
            tally.add(pair.each_ref().map(G::outcome));
            counted(tally, pair);
        };
        let saved = journal.as_mut().map(Journal::recover).transpose()?.unwrap_or_default();
        saved.iter().for_each(|pair| count(&mut tally, pair));
        if self.is_decided(&tally) {
            return Ok(tally);
        }
        self.in_order(saved.len(), new_table, |pair| {
            if let Some(journal) = &mut journal {
                journal.append(&pair)?;
            }
            count(&mut tally, &pair);
            Ok(!self.is_decided(&tally))
        })?;
        Ok(tally)
    }

    fn is_decided(&self, tally: &Tally) -> bool {
        self.sprt.is_some_and(|sprt| sprt.accepted(tally).is_some())
    }

    /// Hands `take` the pairs from number `first` on, for as long as it returns true.
    fn in_order<P: Send, T: FnMut(usize) -> Result<P, Error>>(
        &self,
        first: usize,
        new_table: impl Fn() -> Result<T, Error> + Sync,
        mut take: impl FnMut(P) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let next = AtomicUsize::new(first);
        let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&n| n < self.pairs);
        thread::scope(|scope| {
            // With no buffer, a job learns that the match is over before it starts another pair.
            let (sender, finished) = mpsc::sync_channel(0);
            for _ in 0..self.jobs.max(1).min(self.pairs.saturating_sub(first)) {
                let (sender, new_table) = (sender.clone(), &new_table);
                let job = move || match new_table() {
                    Ok(mut table) => std::iter::from_fn(claim)
                        .all(|number| sender.send(table(number).map(|p| (number, p))).is_ok()),
                    Err(failure) => sender.send(Err(failure)).is_ok(),
                };
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                builder.spawn_scoped(scope, job).expect("a thread can be started");
            }
            drop(sender);
            let (mut waiting, mut due) = (BTreeMap::new(), first);
            for result in finished {
                waiting.extend([result?]);
                while let Some(pair) = waiting.remove(&due) {
                    due += 1;
                    if !take(pair)? {
                        return Ok(());
                    }
                }
            }
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;
    use crate::tally::tests::random_pair;

    #[derive(Serialize, Deserialize)]
    struct Toss {
        outcome: Outcome,
    }

    impl Played for Toss {
        fn outcome(&self) -> Outcome {
            self.outcome
        }
    }

    fn toss(number: usize) -> Result<[Toss; 2], Error> {
        let pair = random_pair(&mut fastrand::Rng::with_seed(number as u64), 100.0);
        Ok(pair.map(|outcome| Toss { outcome }))
    }

    #[test]
    fn neither_jobs_nor_a_failure_and_restart_change_where_the_sprt_stops() {
        let series = Series { pairs: 1000, jobs: 1, sprt: Some(Sprt { elo0: 0.0, elo1: 20.0 }) };
        let plain = series.play(None, || Ok(toss), |_, _| ()).unwrap();
        assert!((40..1000).contains(&plain.games()), "{plain:?}");

        let folder = tempfile::tempdir().unwrap();
        let journal = || Journal::open(&folder.path().join("games"), serde_json::json!({})).ok();
        let failing = |n| {
            if n < 10 { toss(n) } else { Err(messages::error!(Engine, "process.closed_output")) }
        };
        assert!(series.play(journal(), || Ok(failing), |_, _| ()).is_err());
        let only_new = |n| if n < 10 { panic!("pair {n} is saved") } else { toss(n) };
        let resumed = Series { jobs: 4, ..series }.play(journal(), || Ok(only_new), |_, _| ());
        assert_eq!(resumed.unwrap(), plain);
    }
}
