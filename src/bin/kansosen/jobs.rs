//! Work shared among threads, with its results kept in input order.

use std::num::NonZeroUsize;
use std::sync::{Mutex, mpsc};
use std::thread;

use messages::Error;

/// How many items a thread may run ahead of the oldest unfinished one. This bounds the memory.
const BACKLOG_PER_JOB: usize = 64;

/// The number of threads for `--jobs`: as asked, or one for each core.
pub fn count(asked: Option<NonZeroUsize>) -> usize {
    asked.map_or_else(engine::cores, NonZeroUsize::get)
}

/// Refuses too large a `--jobs` or `--threads`, in whichever command has one.
pub fn check_limit(matches: &clap::ArgMatches) -> Result<(), Error> {
    let given = ["jobs", "threads"].into_iter().filter_map(|id| matches.try_get_raw(id).ok()?);
    for count in given.flatten().filter_map(|text| text.to_str()?.parse().ok()) {
        engine::check_threads(count)?;
    }
    matches.subcommand().map_or(Ok(()), |(_, matches)| check_limit(matches))
}

/// Runs `work` on each item, on one thread for each of the `tools`, and hands the results to
/// `deliver` in the order of the items, even while the next item is awaited. A failure of `deliver`
/// ends the run.
pub fn in_order<Tool: Send, Item: Send, Done: Send>(
    tools: impl IntoIterator<Item = Tool>,
    items: impl Iterator<Item = Item>,
    work: impl Fn(&mut Tool, Item) -> Done + Sync,
    mut deliver: impl FnMut(Done) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let (queue, queued) = mpsc::channel::<(Item, mpsc::SyncSender<Done>)>();
    let queued = Mutex::new(queued);
    let take = || queued.lock().ok()?.recv().ok();
    thread::scope(|scope| {
        let mut backlog = 0;
        for mut tool in tools {
            let (take, work) = (&take, &work);
            backlog += BACKLOG_PER_JOB;
            scope.spawn(move || {
                while let Some((item, reply)) = take() {
                    if reply.send(work(&mut tool, item)).is_err() {
                        break;
                    }
                }
            });
        }
        // Dropping the replies, or the queue, is what tells the other threads to stop.
        let (order, replies) = mpsc::sync_channel::<mpsc::Receiver<Done>>(backlog);
        let delivery = scope.spawn(move || {
            // A missing reply means that its thread panicked, which the scope passes on.
            replies.iter().map_while(|awaited| awaited.recv().ok()).try_for_each(&mut deliver)
        });
        for item in items {
            let (reply, awaited) = mpsc::sync_channel(1);
            if order.send(awaited).is_err() {
                break;
            }
            queue.send((item, reply)).expect("the queue outlives the threads");
        }
        drop((order, queue));
        delivery.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn results_keep_the_order_of_the_items() {
        let mut squares = Vec::new();
        let keep = |square| {
            squares.push(square);
            Ok(())
        };
        in_order([(); 3], 0..1000, |(), n| n * n, keep).unwrap();
        assert_eq!(squares, (0..1000).map(|n| n * n).collect::<Vec<_>>());
    }

    #[test]
    fn a_failed_delivery_ends_an_endless_input() {
        let worked = AtomicUsize::new(0);
        let work = |(): &mut (), _| worked.fetch_add(1, Ordering::Relaxed);
        let refuse = |_| Err(Error::cancelled());
        assert!(in_order([(); 2], 0.., work, refuse).is_err());
        assert!(worked.into_inner() <= 2 * BACKLOG_PER_JOB + 1);
    }
}
