//! Which games are learnt from, and which are held out.

use policy::Level;
use shogi::Ending;

use super::Record;

/// No more than one game in this many is held out.
const HELD_OUT_SHARE: usize = 10;

#[derive(Clone, Copy)]
pub struct Selection {
    /// How many games at the start of each level's collection are kept for validation.
    pub hold_out: usize,
    /// Whether to leave out the games that Mizuta, Kinebuchi and Ito (2025) did.
    pub papers_endings: bool,
}

impl Selection {
    /// The held-out games, and those to learn from. The filter does not move the line between them.
    pub(super) fn split(self, records: &[Record]) -> (Vec<&Record>, Vec<&Record>) {
        let (mut held_out, mut training) = (Vec::new(), Vec::new());
        for level in Level::ALL {
            let games: Vec<_> = records.iter().filter(|record| record.level == level).collect();
            let (first, rest) = games.split_at(self.hold_out.min(games.len() / HELD_OUT_SHARE));
            held_out.extend(first.iter().filter(|record| self.keeps(record)));
            training.extend(rest.iter().filter(|record| self.keeps(record)));
        }
        (held_out, training)
    }

    /// The paper kept resignations, repetitions and declared wins. A game played out to the mate
    /// is as good as resigned, and so is nearly every one whose record gives no cause.
    pub fn keeps(self, record: &Record) -> bool {
        use Ending::*;
        let is_usual = |ending| {
            matches!(ending, Resigned | Repetition | DeclaredWin | Mated | Won | Lost | Unknown)
        };
        !self.papers_endings || record.ending.is_none_or(is_usual)
    }
}
