//! Finds problems with one solution in self-play games, and grades them by the player model.

use std::collections::{BTreeMap, BTreeSet};

use fallibility::{FULL_READING, Finding, Rank};
use messages::Error;
use review::Reviewer;
use review::stock::Problem;
use shogi::{Analyser, Candidate, History, Move, Position, Query};
use tsume::{Length, Limits, Outcome, Solver};

use crate::network::{Folder, PlayedGame};

/// Mates are looked for among this many of a game's last positions, and have at most this many plies.
const LAST_PLIES: usize = 6;
const LONGEST_MATE: usize = 9;
const MATE_NODES: u64 = 30_000;
/// A next-move problem is looked for where the mover's score has just risen by this much, into this
/// range.
const RISE: i16 = 250;
const SCORES: std::ops::Range<i16> = 150..2000;
/// The best move must keep this win rate, and the second best lose this much, in a short search and
/// then in the reviewer's own.
const LEAST_RATE: f64 = 0.55;
const LEAST_GAP: f64 = 0.2;
const SHORT_NODES: u64 = 2_000;
const SOLUTION_PLIES: usize = 7;
/// The moves that are kept before a problem, since the policy looks at them.
const CONTEXT_PLIES: usize = 4;
/// A problem that even the weakest find this often is too plain.
const TOO_PLAIN: f64 = 0.8;
/// The ranks at which the groups of problems begin. No group of a kind gets more than its share.
const BANDS: [Rank; 4] = [Rank::LOWEST, Rank::kyu(9), Rank::kyu(3), Rank::dan(3)];
const BAND_SHARE: f64 = 0.2;
const GAMES_AT_ONCE: usize = 100;

/// Up to `count` problems, half of them mates, the easiest first. `found` hears how many there are.
pub fn collect(
    reviewer: &Reviewer,
    folders: &[Folder],
    count: usize,
    found: impl Fn(usize),
) -> Result<Vec<Problem>, Error> {
    let games = folders.iter().map(Folder::games).collect::<Result<Vec<_>, _>>()?.concat();
    let (mut problems, mut seen) = (Vec::<Problem>::new(), BTreeSet::new());
    let mut counts = BTreeMap::<_, usize>::new();
    for games in games.chunks(GAMES_AT_ONCE) {
        let room = |problems: &[Problem], is_mate: bool| {
            problems.iter().filter(|it| it.is_mate() == is_mate).count()
                < (count + usize::from(is_mate)) / 2
        };
        let has_room = |problem: &Problem| {
            counts.get(&group(problem)).is_none_or(|&had| (had as f64) < BAND_SHARE * count as f64)
        };
        let wanted = [true, false].map(|is_mate| room(&problems, is_mate));
        let mined = reviewer.engines.map(games, (&(), 1), |analyser, game| {
            Miner { reviewer, analyser, has_room: &has_room }.mine(game, wanted)
        })?;
        for problem in mined.into_iter().flatten() {
            if room(&problems, problem.is_mate()) && seen.insert(problem.history.position().sfen())
            {
                *counts.entry(group(&problem)).or_default() += 1;
                problems.push(problem);
            }
        }
        found(problems.len());
        if problems.len() == count {
            break;
        }
    }
    problems.sort_by_key(|problem| problem.rank);
    Ok(problems)
}

fn group(problem: &Problem) -> (bool, usize) {
    (problem.is_mate(), BANDS.partition_point(|&first| first <= problem.rank))
}

struct Miner<'a> {
    reviewer: &'a Reviewer,
    analyser: &'a mut dyn Analyser,
    has_room: &'a (dyn Fn(&Problem) -> bool + Sync),
}

impl Miner<'_> {
    /// At most one mate and one next-move problem, of those `wanted`.
    fn mine(
        &mut self,
        game: &PlayedGame,
        [wants_mate, wants_move]: [bool; 2],
    ) -> Result<Vec<Problem>, Error> {
        let mut steps = Vec::new();
        game.replay(|index, position| {
            steps.extend(
                position.check_move(game.plies[index].played).map(|mv| (position.sfen(), mv)),
            );
        })?;
        let history = |index: usize| -> Result<History, Error> {
            let mut history = History::new(Position::from_sfen(&steps[index - CONTEXT_PLIES].0)?);
            steps[index - CONTEXT_PLIES..index].iter().for_each(|step| history.play(step.1));
            Ok(history)
        };
        let (mut mate, mut next_move) = (None, None);
        for index in CONTEXT_PLIES..steps.len() {
            let (points, before) = (game.plies[index].points, game.plies[index - 2].points);
            if wants_mate && mate.is_none() && index + LAST_PLIES >= steps.len() && points > 0 {
                mate = self.mate(history(index)?)?;
            }
            if wants_move
                && next_move.is_none()
                && SCORES.contains(&points)
                && points - RISE >= before
            {
                next_move = self.next_move(history(index)?)?;
            }
        }
        Ok(mate.into_iter().chain(next_move).collect())
    }

    /// The position's mate, or else what is left of it some moves on, where one check alone mates.
    fn mate(&mut self, mut history: History) -> Result<Option<Problem>, Error> {
        let (mut solver, attacker) = (Solver::new(2), history.position().turn());
        let mut solve = |position: &Position, length, nodes| {
            let limits = Limits { nodes: Some(nodes), ..Limits::default() };
            let problem = tsume::Problem::with_attacker(position, attacker);
            problem.map_or(Outcome::Unknown, |it| solver.solve(&it, length, &limits).outcome)
        };
        if solve(history.position(), Length::First, MATE_NODES / 10).into_mate().is_none() {
            return Ok(None);
        }
        let mate = solve(history.position(), Length::Shortest, MATE_NODES).into_mate();
        let Some(mate) = mate.filter(|mate| mate.established_plies().is_some()) else {
            return Ok(None);
        };
        for start in (0..mate.moves.len()).step_by(2) {
            let (solution, position) = (&mate.moves[start..], history.position());
            let mut fails = |&mv: &Move| {
                let mut after = position.clone();
                after.play(mv);
                !after.is_in_check() || solve(&after, Length::First, MATE_NODES) == Outcome::NoMate
            };
            if solution.len() <= LONGEST_MATE
                && position.legal_moves().iter().filter(|&&mv| mv != solution[0]).all(&mut fails)
                && let Some(problem) = self.graded(&history, solution.to_vec(), None)?
            {
                return Ok(Some(problem));
            }
            solution.iter().take(2).for_each(|&mv| history.play(mv));
        }
        Ok(None)
    }

    fn next_move(&mut self, history: History) -> Result<Option<Problem>, Error> {
        let Some([best, second]) = self.only_move(&history, SHORT_NODES)? else { return Ok(None) };
        let first = best.first_move();
        let Some(problem) = self.graded(&history, vec![first], Some(second.first_move()))? else {
            return Ok(None);
        };
        let deep = self.only_move(&history, self.reviewer.effort.nodes())?;
        let Some([mut best, _]) = deep.filter(|[best, _]| best.first_move() == first) else {
            return Ok(None);
        };
        best.line.truncate(SOLUTION_PLIES);
        let thoughts = self.reviewer.policy.predict(&history, policy::Level::Amateur);
        let tempting = thoughts.iter().map(|it| it.mv).find(|&mv| mv != first);
        Ok(Some(Problem {
            win_rate: best.score.win_rate().fraction(),
            solution: best.line,
            tempting,
            ..problem
        }))
    }

    /// The two best moves, if the first stands alone and is neither a mate nor a recapture.
    fn only_move(
        &mut self,
        history: &History,
        nodes: u64,
    ) -> Result<Option<[Candidate; 2]>, Error> {
        if history.position().is_in_check() || history.position().can_declare_win() {
            return Ok(None);
        }
        let lines = self.analyser.analyse(history, Query { nodes, lines: 2, only: &[] })?;
        let is_alone = |[best, second]: &[Candidate; 2]| {
            best.score.mate_plies().is_none()
                && best.score.win_rate().fraction() >= LEAST_RATE
                && best.score.win_rate().loss_to(second.score.win_rate()) >= LEAST_GAP
                && history
                    .moves()
                    .last()
                    .is_none_or(|last| last.to_sq() != best.first_move().to_sq())
        };
        Ok(lines.try_into().ok().filter(is_alone))
    }

    /// The problem with its rank, unless it is too plain, too hard, or of a group that is full.
    fn graded(
        &mut self,
        history: &History,
        solution: Vec<Move>,
        tempting: Option<Move>,
    ) -> Result<Option<Problem>, Error> {
        let finding = Finding::of(self.reviewer.risk.player(), history, &solution, |turn| {
            self.reviewer.reading(self.analyser, turn, FULL_READING)
        })?;
        let rank = Rank::all().find(|rank| finding.chance(rank.strength()) >= 0.5);
        let rank = rank.filter(|_| finding.chance(Rank::LOWEST.strength()) < TOO_PLAIN);
        let problem =
            |rank| Problem { rank, win_rate: 1.0, history: history.clone(), solution, tempting };
        Ok(rank.map(problem).filter(self.has_room))
    }
}
