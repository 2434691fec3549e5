//! The verdict on a move that somebody tries, against the position's one analysis.

use fallibility::Judgement;
use messages::Error;
use shogi::{Game, Move};

use crate::main_line::MainLine;
use crate::weighing::{credit, may_earn_credit};
use crate::{Entry, Progress, Reviewer};

/// A position's analysis as somebody has already been shown it.
#[derive(Clone, Debug)]
pub struct Baseline {
    pub best: Judgement,
    /// Where the game's own move led, as in [`Played::outcome`](crate::Played::outcome).
    pub played: Option<Judgement>,
}

impl Reviewer {
    /// The entry for the position after `index` moves, with the legal move `mv` as the one played.
    /// Its judgement is the `baseline`'s, or else the one that a review of the game has.
    pub fn try_move(
        &self,
        game: &Game,
        (index, mv): (usize, Move),
        baseline: Option<Baseline>,
        progress: &dyn Progress,
    ) -> Result<Entry, Error> {
        let line = MainLine::new(game, index == game.moves().count());
        let (mut entry, features) = match baseline {
            Some(Baseline { best, played }) => {
                let read = self.read(&line, index..=index, progress)?.positions.remove(0);
                let (mut entry, features) = self
                    .engines
                    .map(&[index], (progress, 1), |analyser, &index| {
                        self.look(analyser, (&line, index), read.clone())
                    })?
                    .remove(0);
                entry.judge(best, &features);
                entry.played = played.map(|outcome| entry.verdict(outcome, &features));
                (entry, features)
            }
            None => {
                let (mut entries, mut features) = self.analyse(&line, index..=index, progress)?;
                (entries.remove(0), features.remove(0))
            }
        };
        let tried = self.alternatives(&line, &[(&entry, vec![mv])], progress)?.remove(0).remove(0);
        let outcome = Judgement { score: tried.score, line: tried.line.clone() };
        let mut played = entry.verdict(outcome, &features);
        if may_earn_credit(&entry, &played) {
            let asked = [(&entry, self.weighed(&entry, &features))];
            let mut all = self.alternatives(&line, &asked, progress)?.remove(0);
            all.extend(all.iter().all(|other| other.line[0] != mv).then_some(tried));
            played.credit = credit(&entry, &played, all);
        }
        entry.played = Some(played);
        entry.mates = self.examine(line.history(index).position(), Some(mv))?;
        entry.settle_mates();
        self.diagnose(&line, std::slice::from_mut(&mut entry), progress)?;
        Ok(entry)
    }
}
