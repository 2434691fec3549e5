//! Mating problems (詰将棋) and brinkmates (必至): solving one, checking one, and judging a person's attempt.
//!
//! ```
//! use kansosen::Monitor;
//! use kansosen::tsume::{Outcome, Solver, TsumeRequest};
//!
//! let record = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1".parse()?;
//! let report = Solver::default().solve(&TsumeRequest::new(&record), Monitor::default())?;
//! assert_eq!((report.result, report.moves.len()), (Outcome::Mate, 3));
//! # Ok::<(), kansosen::Error>(())
//! ```

mod attempt;
mod branches;
mod check;
mod hisshi;
mod report;
mod stream;
mod text;
mod views;

use std::fmt;
use std::time::Duration;

pub(crate) use attempt::judge;
pub use attempt::{Attempt, AttemptOutcome, AttemptRequest, Goal, attempt};
pub use branches::{Branch, BranchKind};
pub use check::{Check, Finding, FindingKind};
pub use hisshi::{HisshiOutcome, HisshiReport, HisshiRequest};
use messages::{Error, error};
pub use report::{Dual, DualKind, Duals, MateDetails, Outcome, TsumeReport};
use shogi::{Move, Position};
pub use stream::{DualView, DualsView, SolutionView, StreamRequest, TsumeEvent};
pub use text::table;
use tsume::patterns::Patterns;
use tsume::{Limits, PatternSolver, Problem, REFINING_NODES, checker};
pub use views::{BranchView, CheckView, TreeView};
use web_time::Instant;

use self::check::Checked;
use self::report::Findings;
use crate::{Model, Monitor, Record};

const DFPN_TIME: Duration = Duration::from_secs(60);

/// How to make a [`Solver`]. Start from the default, which is the command's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The most memory for its table, in megabytes. It takes only what a problem needs.
    pub hash: usize,
    /// For [`Method::Patterns`], a file of patterns in place of the built-in ones.
    pub patterns: Option<Model>,
}

/// Solves problems, one at a time. No answer depends on an earlier one.
pub struct Solver {
    dfpn: tsume::Solver,
    patterns: Option<Patterns>,
}

/// Asks [`Solver::solve`] for a mate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TsumeRequest<'a> {
    /// A problem, a position or a game.
    pub record: &'a Record,
    /// Solves the position before this move. By default, the one that [`position`] gives.
    pub ply: Option<usize>,
    /// How the position becomes a problem.
    pub reading: Reading,
    /// Which solver to use.
    pub method: Method,
    /// Which answer to give. By default the composer's if that is quickly found, and else a proof
    /// that has been shortened.
    pub length: Option<Length>,
    /// Looks for second solutions (余詰) along the answer.
    pub duals: bool,
    /// Judges the problem by the composers' rules, with the record's solution if it has one.
    pub check: bool,
    /// Gives each other defence with its mate, and each other check with its refutation.
    pub tree: bool,
    /// Gives up after this long: by default 60 seconds, or 600 with [`Method::Patterns`].
    pub time: Option<Duration>,
    /// Gives up after this many nodes: by default never, or 60,000 with [`Method::Patterns`].
    pub nodes: Option<u64>,
    /// Has a plain checker walk the whole proof of a short mate.
    pub verify: bool,
    /// With [`Method::Patterns`], leaves out the position evaluation.
    pub no_evaluation: bool,
}

/// How a position becomes a problem.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// Mates the side to move, as is done anyway when it has the only king.
    pub defender_to_move: bool,
    /// Accepts two pawns on a file, or a piece that can never move.
    pub allow_impossible: bool,
}

id_enum! {
    /// A solver.
    Method {
        /// Proof-number search.
        Dfpn = "dfpn",
        /// Grimbergen's pattern recognition and selective deepening, for short problems.
        Patterns = "patterns",
    }
}

id_enum! {
    /// Which mate is wanted, or what a line is known to be.
    Length mirrors tsume::Length {
        /// Any proof. Either side may have done better than its line.
        First = "first",
        /// The shortest mate, with every interposition counted.
        Shortest = "shortest",
        /// The shortest mate, with futile interpositions left out.
        Composer = "composer",
    }
}

/// The position that a record is asked about, as an SFEN. Moves with which one side checks
/// throughout are a problem's own solution, so that is its first position. Any other record is a
/// game, and that is its last.
pub fn position(record: &Record) -> String {
    default_position(&record.game).sfen()
}

/// The solution that a record gives for its problem, in USI; none if it is a game.
pub fn solution(record: &Record) -> Vec<String> {
    composed_position(&record.game, None)
        .map(|found| crate::review::usi(&found.1))
        .unwrap_or_default()
}

/// The position before move `ply`, or else the problem's, with the moves that the record gives from
/// there. Where the attacker has no king, they are the author's even if they are not all checks.
fn composed_position(
    game: &shogi::Game,
    ply: Option<usize>,
) -> Result<(Position, Vec<Move>), Error> {
    let (start, last) = (game.start(), game.moves().count() + 1);
    let is_composed = || {
        start.king_square(Problem::usual_attacker(start)).is_none()
            || default_position(game).sfen() == start.sfen()
    };
    match ply {
        None if is_composed() => Ok((start.clone(), game.moves().collect())),
        Some(ply) if !(1..=last).contains(&ply) => {
            Err(error!(InvalidArgument, "tsume.no_ply", last = last))
        }
        _ => Ok((game.history(ply.unwrap_or(last) - 1).position().clone(), Vec::new())),
    }
}

/// The limits of one request, and when it began.
struct Clock<'a> {
    started: Instant,
    limits: Limits<'a>,
}

impl<'a> Clock<'a> {
    fn start(time: Option<Duration>, nodes: Option<u64>, monitor: Monitor<'a>) -> Self {
        let (time, stop) = (Some(time.unwrap_or(DFPN_TIME)), Some(monitor.stop()));
        Self { started: Instant::now(), limits: Limits { nodes, time, stop, refining_nodes: None } }
    }

    /// What is left after `spent` nodes.
    fn rest(&self, spent: u64) -> Limits<'a> {
        let nodes = self.limits.nodes.map(|nodes| nodes.saturating_sub(spent));
        let time = self.limits.time.map(|time| time.saturating_sub(self.started.elapsed()));
        Limits { nodes, time, ..self.limits }
    }

    /// For showing an answer, which should not fail because finding it took all the time.
    fn afresh(&self) -> Limits<'a> {
        self.limits
    }
}

fn default_position(game: &shogi::Game) -> Position {
    let (attacker, mut last) = (Problem::usual_attacker(game.start()), game.start().clone());
    let mut is_solution = true;
    for mv in game.moves() {
        last.play(mv);
        is_solution &= last.turn() == attacker || last.is_in_check();
    }
    if is_solution { game.start().clone() } else { last }
}

pub(crate) fn patterns(model: &Model) -> Result<Patterns, Error> {
    model.load(|bytes| Patterns::parse(&encoding_rs::UTF_8.decode(bytes).0))
}

impl Default for Options {
    fn default() -> Self {
        Self { hash: 256, patterns: None }
    }
}

impl Reading {
    pub(crate) fn problem(self, position: &Position) -> Result<Problem, Error> {
        let attacker = match self.defender_to_move {
            true => position.turn().flip(),
            false => Problem::usual_attacker(position),
        };
        match self.allow_impossible {
            true => Problem::as_it_stands(position, attacker),
            false => Problem::with_attacker(position, attacker),
        }
    }
}

impl Method {
    /// Refuses what this solver cannot be asked, as [`Solver::solve`] would.
    pub fn check(
        self,
        length: Option<Length>,
        duals: bool,
        uses_patterns: bool,
    ) -> Result<(), Error> {
        let refines = duals || length.is_some_and(|length| length != Length::First);
        match self {
            Self::Patterns if refines => Err(error!(InvalidArgument, "tsume.needs_dfpn")),
            Self::Dfpn if uses_patterns => Err(error!(InvalidArgument, "tsume.needs_patterns")),
            _ => Ok(()),
        }
    }
}

impl<'a> TsumeRequest<'a> {
    /// Asks as the command does by default.
    pub fn new(record: &'a Record) -> Self {
        Self {
            record,
            ply: None,
            reading: Reading::default(),
            method: Method::Dfpn,
            length: None,
            duals: false,
            check: false,
            tree: false,
            time: None,
            nodes: None,
            verify: false,
            no_evaluation: false,
        }
    }

    /// With the record's own solution.
    fn problem(&self) -> Result<(Problem, Vec<Move>), Error> {
        let (position, authors) = match self.ply {
            None if !self.check => (default_position(&self.record.game), Vec::new()),
            ply => composed_position(&self.record.game, ply)?,
        };
        Ok((self.reading.problem(&position)?, authors))
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self { dfpn: tsume::Solver::new(Options::default().hash), patterns: None }
    }
}

impl Solver {
    /// Fails only if its own patterns cannot be read.
    pub fn new(options: &Options) -> Result<Self, Error> {
        let patterns = options.patterns.as_ref().map(patterns).transpose()?;
        Ok(Self { dfpn: tsume::Solver::new(options.hash), patterns })
    }

    /// Solves one problem. Reaching a limit is no error: the result is then unknown.
    pub fn solve(
        &mut self,
        request: &TsumeRequest<'_>,
        monitor: Monitor<'_>,
    ) -> Result<TsumeReport, Error> {
        let asks_more = request.duals || request.check || request.tree;
        request.method.check(request.length, asks_more, request.no_evaluation)?;
        let ((problem, authors), clock) =
            (request.problem()?, Clock::start(request.time, request.nodes, monitor));
        let rest = |spent| clock.rest(spent);
        // Whoever names a length, or wants duals, waits for it; otherwise it is worth a moment only.
        let insists = request.length.is_some() || request.duals;
        let length = match request.method {
            Method::Patterns => tsume::Length::First,
            Method::Dfpn => request.length.unwrap_or(Length::Composer).inner(),
        };
        let solution = if request.method == Method::Patterns {
            let patterns = self.patterns.as_ref().unwrap_or_else(|| Patterns::embedded());
            let solver = PatternSolver { patterns, evaluates_position: !request.no_evaluation };
            solver.solve(&problem, &Limits { time: request.time, ..rest(0) })
        } else {
            let refining_nodes = (!insists).then_some(REFINING_NODES);
            self.dfpn.solve(&problem, length, &Limits { refining_nodes, ..rest(0) })
        };
        let (mut duals, mut checked, mut falls_short, mut tree) = (None, None, false, None);
        let check = request.check.then(|| {
            let (outcome, rest) = (&solution.outcome, || rest(solution.nodes));
            let mut check = Checked::new(&mut self.dfpn, &problem, outcome, &authors, &rest());
            check.judge(&mut self.dfpn, &problem, outcome, rest);
            check
        });
        if let tsume::Outcome::Mate(mate) = &solution.outcome {
            let futile = mate.length == tsume::Length::Composer || mate.is_shortened;
            checker::replay(problem.position(), problem.attacker(), &mate.moves, futile)?;
            falls_short = insists && mate.length != length;
            if request.duals && !falls_short {
                duals = Some(self.dfpn.duals(&problem, mate, &rest(solution.nodes)));
            }
            if request.tree && check.as_ref().is_none_or(Checked::is_solution) {
                let line = check.as_ref().map_or(&mate.moves, |check| &check.line);
                tree = Some(self.dfpn.tree(&problem, line, &clock.afresh()));
            }
            if request.verify {
                checked = Some(self.dfpn.verify(&problem, mate, &rest(solution.nodes))?);
            }
        }
        monitor.check()?;
        Ok(TsumeReport::new(
            request.record,
            Findings {
                problem,
                solution,
                falls_short,
                skips_duals: falls_short && request.duals,
                duals,
                check,
                tree,
                checked,
            },
        ))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}
