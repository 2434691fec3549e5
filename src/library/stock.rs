//! The built-in problems, graded by rank, with a library's record of tries at them.

use fallibility::Rank;
use messages::{Error, Text, error, message};
use review::stock::Problem;
use serde::Serialize;
use shogi::{Game, History, Step};

use super::{Library, MAX_MOVES, id_of};
use crate::monitor::noting;
use crate::trial::{Baseline, TrialRequest};
use crate::tsume::{Attempt, AttemptOutcome, Goal, judge};
use crate::view::{self, Frame};
use crate::{Levels, Monitor, Record, Reviewer, Side};

pub(super) const PREFIX: &str = "stock-";
/// How many problems that have not been tried are offered at once.
const FRESH: usize = 20;
/// Who practises, where neither the level nor the library's games say.
const NEWCOMER: Rank = Rank::kyu(8);

/// Some of the stock. Serialised, it is the answer to `GET /api/stock`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct StockList {
    /// The rank that they were chosen for.
    pub rank: Text,
    /// Those that have been tried, and then new ones near that rank.
    pub drills: Vec<StockDrill>,
    /// What could not be read.
    pub notes: Vec<Text>,
}

/// A mate or a next-move problem from the engine's own games. Only one first move solves it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct StockDrill {
    /// Its id, for [`Library::try_drill`].
    pub id: String,
    /// The weakest rank at which the player model finds the solution in half its games.
    pub rank: Text,
    /// The length of the mate, if it is one.
    pub mate_plies: Option<usize>,
    /// As in [`Drill::hint`](super::Drill::hint).
    pub hint: String,
    /// The side to move.
    pub side: Side,
    /// The position.
    pub frame: Frame,
    /// How often it has been tried.
    pub tries: u32,
    /// Whether the last try was right.
    pub solved: bool,
    /// As in [`Drill::due`](super::Drill::due).
    pub due: Option<u64>,
}

/// It rests on the position alone, so that tries outlast a change of stock.
fn id(problem: &Problem) -> String {
    format!("{PREFIX}{}", id_of(problem.history.position().sfen()))
}

/// How many ranks a problem is from a player. A long mate of natural checks gets a low grade, but is
/// no place for a weak player to start: 8 kyu is offered mates of 3 plies first, and 1 dan of 7.
fn distance(problem: &Problem, strength: f64) -> u32 {
    let suited = 3.0 + (strength - NEWCOMER.strength()).max(0.0) / 2.0;
    let excess =
        if problem.is_mate() { (problem.solution.len() as f64 - suited).max(0.0) } else { 0.0 };
    ((problem.rank.strength() - strength).abs() + excess).round() as u32
}

impl Library {
    /// Problems for Black's level. At `auto`, they are for the player who has most reviewed games here.
    pub fn stock(&self, level: Levels) -> Result<StockList, Error> {
        let strength = match level.0[0].strength() {
            Some(strength) => strength,
            None => self.usual_players_strength(level)?.unwrap_or(NEWCOMER.strength()),
        };
        let (progress, notes) = noting(|monitor| self.progress(monitor))?;
        let all = Problem::all().iter().map(|problem| (id(problem), problem));
        let (tried, mut fresh): (Vec<_>, Vec<_>) =
            all.partition(|(id, _)| progress.contains_key(id));
        fresh.sort_by_cached_key(|(id, problem)| (distance(problem, strength), id.clone()));
        let describe = |(id, problem): (String, &Problem)| {
            let tries = progress.get(&id).copied().unwrap_or_default();
            StockDrill {
                id,
                rank: problem.rank.name().into(),
                mate_plies: problem.is_mate().then_some(problem.solution.len()),
                hint: problem.solution[0].to_usi()[..2].to_owned(),
                side: Side::of(problem.history.position().turn()),
                frame: Frame::last(problem.history.clone()),
                tries: tries.tries,
                solved: tries.solved,
                due: tries.due(),
            }
        };
        let drills = tried.into_iter().chain(fresh.into_iter().take(FRESH)).map(describe).collect();
        Ok(StockList { rank: Rank::nearest(strength).name().into(), drills, notes })
    }
}

/// Judges `moves`, or shows the answer if there are none.
pub(super) fn attempt(
    wanted: &str,
    moves: &[String],
    reviewer: &Reviewer,
    monitor: Monitor<'_>,
) -> Result<Attempt, Error> {
    use AttemptOutcome::{Right, Wrong};
    let problem = Problem::all().iter().find(|problem| id(problem) == wanted);
    let problem = problem.ok_or_else(|| error!(NotFound, "web.no_drill"))?;
    let position = problem.history.position();
    let answer = view::line(position, &problem.solution);
    let Some(tempting) = problem.tempting else {
        let mut history = History::new(position.clone());
        for usi in moves.iter().take(MAX_MOVES) {
            history.play(history.position().parse_move(usi)?);
        }
        let shown = Attempt {
            outcome: Wrong,
            sentences: vec![message!("web.stock_mate").into()],
            reply: answer,
        };
        return if moves.is_empty() {
            Ok(shown)
        } else {
            judge(&history, position.turn(), Goal::AnyMate, monitor)
        };
    };

    let mut game = Game::new(shogi::Position::from_sfen(problem.history.start_sfen())?);
    problem.history.moves().iter().fold(Game::ROOT, |node, &mv| game.add(node, Step::Move(mv)));
    let (record, line) = (Record::of(game), crate::review::usi(&problem.solution));
    let trial = |usi: &str| {
        let baseline = Some(Baseline::new(problem.win_rate, line.clone()));
        reviewer.try_move(&TrialRequest { baseline, ..TrialRequest::new(&record, usi) }, monitor)
    };
    if let Some(other) = moves.first().filter(|&first| *first != line[0]) {
        let trial = trial(other)?;
        // The later sentences would give the answer away.
        let sentences = trial.sentences.into_iter().take(1).collect();
        return Ok(Attempt {
            outcome: if trial.holds { Right } else { Wrong },
            sentences,
            reply: trial.reply,
        });
    }
    let why = trial(&tempting.to_usi())?;
    let why = if why.holds { Vec::new() } else { why.sentences };
    Ok(match moves.is_empty() {
        true => Attempt { outcome: Wrong, sentences: why, reply: answer },
        false => {
            let sentences = [message!("web.found_best").into()].into_iter().chain(why).collect();
            Attempt { outcome: Right, sentences, reply: answer[1..].to_vec() }
        }
    })
}
