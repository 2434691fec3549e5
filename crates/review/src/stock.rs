//! The stock of problems from self-play, which a new user can practise at once.
//!
//! Each is a line of `models/stock.txt`, with `|` between its rank, the mover's win rate, an SFEN, the
//! moves that lead from there to the problem, the solution, and a tempting wrong move. A mate has
//! no such move.

use std::fmt;
use std::sync::LazyLock;

use fallibility::Rank;
use shogi::{History, Move, Position};

#[derive(Clone, Debug)]
pub struct Problem {
    /// The weakest at which the player model finds the solution half the time.
    pub rank: Rank,
    pub win_rate: f64,
    /// It ends at the problem.
    pub history: History,
    pub solution: Vec<Move>,
    pub tempting: Option<Move>,
}

impl Problem {
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Problem>> = LazyLock::new(|| {
            let read = |line: &str| Problem::read(line).expect("the embedded stock is sound");
            String::from_utf8_lossy(&models::stock()).lines().map(read).collect()
        });
        &ALL
    }

    pub fn is_mate(&self) -> bool {
        self.tempting.is_none()
    }

    fn read(line: &str) -> Option<Self> {
        let [rank, win_rate, sfen, before, solution, tempting] =
            line.split('|').collect::<Vec<_>>().try_into().ok()?;
        let play = |history: &mut History, moves: &str| -> Option<Vec<Move>> {
            let each =
                |usi| history.position().parse_move(usi).ok().inspect(|&mv| history.play(mv));
            moves.split_whitespace().map(each).collect()
        };
        let mut history = History::new(Position::from_sfen(sfen).ok()?);
        play(&mut history, before)?;
        Some(Self {
            rank: rank.parse().ok()?,
            win_rate: win_rate.parse().ok()?,
            solution: play(&mut history.clone(), solution)?,
            tempting: play(&mut history.clone(), tempting)?.pop(),
            history,
        })
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rank, win_rate, history, solution, tempting } = self;
        let usi = |moves: &[Move]| moves.iter().map(|mv| mv.to_usi()).collect::<Vec<_>>().join(" ");
        let (start, before) = (history.start_sfen(), usi(history.moves()));
        write!(
            f,
            "{rank}|{win_rate:.3}|{start}|{before}|{}|{}",
            usi(solution),
            usi(tempting.as_slice())
        )
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use shogi::Verdict;

    use super::*;

    #[test]
    fn the_stock_has_a_thousand_different_problems_and_every_mate_ends_in_mate() {
        let all = Problem::all();
        let positions: BTreeSet<_> = all.iter().map(|it| it.history.position().sfen()).collect();
        assert_eq!((all.len(), positions.len()), (1000, 1000));
        for (problem, line) in all.iter().zip(String::from_utf8_lossy(&models::stock()).lines()) {
            let mut end = problem.history.position().clone();
            problem.solution.iter().for_each(|&mv| end.play(mv));
            assert_eq!(end.verdict() == Some(Verdict::Mated), problem.is_mate(), "{line}");
            assert_eq!(problem.to_string(), line);
        }
    }
}
