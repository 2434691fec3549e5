//! `kansosen tsume`.

mod report;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::ValueEnum;
use clap::error::ErrorKind;
use messages::{Message, message};
use shogi::{Game, Position};
use tsume::patterns::Patterns;
use tsume::{Limits, Outcome, PatternSolver, Problem, REFINING_NODES, Solver, checker};

use super::TextOrJson;
use crate::console::Console;
use crate::output::Target;
use crate::{input, jobs};
use report::Report;

const DFPN_TIME: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Args {
    /// Problems or games, folders of them, `-` for standard input, or an SFEN in quotes
    #[arg(required = true, value_name = "FILE|SFEN")]
    files: Vec<PathBuf>,

    /// Which solver to use
    #[arg(long, value_enum, default_value = "dfpn")]
    method: Method,

    /// Which answer to give [default: the composer's if that is quickly found, else the first]
    #[arg(long, value_enum)]
    length: Option<Length>,

    /// Look for second solutions (余詰) along the answer
    #[arg(long)]
    duals: bool,

    /// Give up on a problem after this long [default: 60, or 600 with `--method patterns`]
    #[arg(long, value_parser = seconds)]
    seconds: Option<Duration>,

    /// Give up on a problem after this many nodes [default: 60000 with `--method patterns`]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,

    /// The most memory for each job's table
    #[arg(long, default_value = "256", value_name = "MB")]
    hash: NonZeroUsize,

    /// How many problems to solve at once
    #[arg(long, default_value = "1", value_name = "N")]
    jobs: NonZeroUsize,

    /// Solve the position before this move of each record [default: a problem's first position, a
    /// game's last]
    #[arg(long, value_name = "N")]
    ply: Option<NonZeroUsize>,

    #[command(flatten)]
    reading: Reading,

    /// Have the plain checker walk the whole proof of each short mate
    #[arg(long)]
    verify: bool,

    /// With `--method patterns`: leave out the position evaluation
    #[arg(long)]
    no_evaluation: bool,

    /// With `--method patterns`: use the patterns in this file
    #[arg(long, value_name = "FILE")]
    patterns: Option<PathBuf>,

    /// A few lines to read, or one line of JSON for each problem
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,

    #[command(flatten)]
    target: Target,
}

/// How a position becomes a problem.
#[derive(clap::Args)]
pub struct Reading {
    /// Mate the side to move, as is done anyway when it has the only king
    #[arg(long)]
    defender_to_move: bool,

    /// Solve a problem even if it has two pawns on a file or a piece that can never move
    #[arg(long)]
    allow_impossible: bool,
}

impl Reading {
    pub fn problem(&self, position: &Position) -> Result<Problem, Message> {
        let attacker = if self.defender_to_move {
            position.turn().flip()
        } else {
            Problem::usual_attacker(position)
        };
        if self.allow_impossible {
            Problem::as_it_stands(position, attacker)
        } else {
            Problem::with_attacker(position, attacker)
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Method {
    /// Proof-number search
    Dfpn,
    /// Grimbergen's pattern recognition and selective deepening, for short problems
    Patterns,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Length {
    /// Any proof
    First,
    /// The shortest mate, with every interposition counted
    Shortest,
    /// The shortest mate, with futile interpositions left out
    Composer,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

pub fn read_patterns(path: &Path) -> Result<Patterns, Message> {
    let text = std::fs::read_to_string(path).map_err(|error| storage::io_error(path, &error))?;
    Patterns::parse(&text).map_err(|cause| storage::in_file(path, cause))
}

pub fn run(args: Args, console: &Console) -> Result<(), Message> {
    if let Some(conflict) = args.conflict() {
        clap::Error::raw(ErrorKind::ArgumentConflict, conflict.text(console.lang) + "\n").exit();
    }
    let own_patterns = args.patterns.as_deref().map(read_patterns).transpose()?;
    let patterns = own_patterns.as_ref().unwrap_or_else(|| Patterns::embedded());
    let mut out = args.target.open(&args.files, console)?;
    // Results on the terminal show the progress themselves.
    let progress = args.target.path().map(|_| console.progress(None));
    jobs::in_order(
        (0..args.jobs.get()).map(|_| Solver::new(args.hash.get())),
        input::games_or_positions(&args.files, console),
        |solver, record| (args.solve(solver, patterns, &record.game), record),
        |(report, record)| {
            progress.iter().for_each(|progress| progress.inc(1));
            match (report, args.format) {
                (Ok(report), TextOrJson::Json) => {
                    out.json(&report.json(record.game.id.as_deref()))?
                }
                (Ok(report), TextOrJson::Text) => {
                    out.line(&report.text(&record.name(), console.lang))?
                }
                (Err(cause), _) => console.fail(&storage::in_file(record.name().as_ref(), cause)),
            }
            Ok(())
        },
    )?;
    out.finish()
}

impl Args {
    fn conflict(&self) -> Option<Message> {
        let refines = self.duals || self.length.is_some_and(|length| length != Length::First);
        match self.method {
            Method::Patterns if refines => Some(message!("tsume.needs_dfpn")),
            Method::Dfpn if self.no_evaluation || self.patterns.is_some() => {
                Some(message!("tsume.needs_patterns"))
            }
            _ => None,
        }
    }

    fn solve(
        &self,
        solver: &mut Solver,
        patterns: &Patterns,
        game: &Game,
    ) -> Result<Report, Message> {
        let position = position_to_solve(game, self.ply)?;
        let problem = self.reading.problem(&position)?;
        let (started, time) = (Instant::now(), self.seconds.unwrap_or(DFPN_TIME));
        let rest = |spent: u64| Limits {
            nodes: self.nodes.map(|nodes| nodes.saturating_sub(spent)),
            time: Some(time.saturating_sub(started.elapsed())),
            ..Limits::default()
        };
        let length = match (self.length, self.method) {
            (Some(Length::First), _) | (_, Method::Patterns) => tsume::Length::First,
            (Some(Length::Shortest), _) => tsume::Length::Shortest,
            (Some(Length::Composer) | None, _) => tsume::Length::Composer,
        };
        let solution = if self.method == Method::Patterns {
            let solver = PatternSolver { patterns, evaluates_position: !self.no_evaluation };
            solver.solve(&problem, &Limits { time: self.seconds, ..rest(0) })
        } else {
            let refining_nodes = (self.length.is_none() && !self.duals).then_some(REFINING_NODES);
            solver.solve(&problem, length, &Limits { refining_nodes, ..rest(0) })
        };
        let (mut duals, mut checked, mut falls_short) = (None, None, false);
        if let Outcome::Mate(mate) = &solution.outcome {
            let futile = mate.length == tsume::Length::Composer;
            checker::replay(&position, problem.attacker(), &mate.moves, futile)?;
            falls_short = mate.length != length && (self.length.is_some() || self.duals);
            if self.duals && !falls_short {
                duals = Some(solver.duals(&problem, mate, &rest(solution.nodes)));
            }
            if self.verify {
                checked = Some(solver.verify(&problem, mate, &rest(solution.nodes))?);
            }
        }
        Ok(Report { problem, solution, falls_short, duals, checked })
    }
}

/// The moves of a problem's record are its solution, so one side checks throughout. Any other
/// record is a game, which is asked about where it stops.
fn position_to_solve(game: &Game, ply: Option<NonZeroUsize>) -> Result<Position, Message> {
    let (mut position, moves) = (game.start().clone(), game.moves().count());
    if ply.is_some_and(|ply| ply.get() > moves + 1) {
        return Err(message!("tsume.no_ply", last = moves + 1));
    }
    let attacker = Problem::usual_attacker(&position);
    let mut is_solution = ply.is_none();
    for mv in game.moves().take(ply.map_or(moves, |ply| ply.get() - 1)) {
        position.play(mv);
        is_solution &= position.turn() == attacker || position.is_in_check();
    }
    Ok(if is_solution { game.start().clone() } else { position })
}
