//! `kansosen tsume`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;
use clap::error::ErrorKind;
use kansosen::tsume::{self, Solver, TsumeReport, TsumeRequest};
use kansosen::{Error, Model, Monitor, Record};

use super::answers::{Answers, Format};
use crate::console::Console;
use crate::output::Target;
use crate::{input, jobs};

#[derive(clap::Args)]
pub struct Args {
    /// Problems or games, folders of them, `-` for standard input, or an SFEN in quotes
    #[arg(required = true, value_name = "FILE|SFEN")]
    files: Vec<PathBuf>,

    /// Which solver to use
    #[arg(long, value_enum, default_value = "dfpn")]
    method: Method,

    /// Which answer to give [default: the composer's if that is quickly found, else a shortened proof]
    #[arg(long, value_enum)]
    length: Option<Length>,

    /// Look for second solutions (余詰) along the answer
    #[arg(long)]
    duals: bool,
    /// Judge each problem by the composers' rules, with the record's solution if it has one. A folder
    /// or several files give one table
    #[arg(long)]
    check: bool,
    /// Give each other defence with its mate (変化), and each other check with its refutation (紛れ)
    #[arg(long)]
    tree: bool,

    /// Give up on a problem after this long [default: 60, or 600 with `--method patterns`]
    #[arg(long, value_parser = seconds)]
    seconds: Option<Duration>,

    /// Give up on a problem after this many nodes [default: 60000 with `--method patterns`]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,

    #[command(flatten)]
    batch: Batch,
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

    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    #[command(flatten)]
    target: Target,
}

/// Which position of each record is solved, and with what.
#[derive(clap::Args)]
pub struct Batch {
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
}

impl Batch {
    /// One for each job.
    pub fn solvers(&self, patterns: Option<Model>) -> Result<Vec<Solver>, Error> {
        let mut options = tsume::Options::default();
        (options.hash, options.patterns) = (self.hash.get(), patterns);
        (0..self.jobs.get()).map(|_| Solver::new(&options)).collect()
    }

    pub fn ply(&self) -> Option<usize> {
        self.ply.map(NonZeroUsize::get)
    }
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
    pub fn reading(&self) -> tsume::Reading {
        let mut reading = tsume::Reading::default();
        reading.defender_to_move = self.defender_to_move;
        reading.allow_impossible = self.allow_impossible;
        reading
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

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let uses_patterns = args.no_evaluation || args.patterns.is_some();
    let asks_more = args.duals || args.check || args.wants_tree();
    if let Err(conflict) = args.method().check(args.length(), asks_more, uses_patterns) {
        clap::Error::raw(ErrorKind::ArgumentConflict, conflict.text(console.lang) + "\n").exit();
    }
    let solvers = args.batch.solvers(args.patterns.clone().map(Model::File))?;
    let mut answers = Answers::open(args.format, &args.files, &args.target, console)?;
    let is_many = args.files.len() > 1 || args.files[0].is_dir();
    let mut rows =
        (args.check && is_many && args.format == Format::Text && !args.tree).then(Vec::new);
    jobs::in_order(
        solvers,
        input::games_or_positions(&args.files, console),
        |solver, record| {
            let report = solver.solve(&args.request(&record), Monitor::default());
            report.map_err(|cause| cause.in_file(record.name().as_ref()))
        },
        |report| match (&mut rows, report) {
            (Some(rows), Ok(report)) => {
                rows.push(report);
                answers.count_unshown();
                Ok(())
            }
            (_, report) => answers.add(report, TsumeReport::text, TsumeReport::to_record),
        },
    )?;
    rows.map_or(Ok(()), |rows| answers.line(&tsume::table(&rows, console.lang)))?;
    answers.finish()
}

impl Args {
    fn wants_tree(&self) -> bool {
        self.tree || self.format == Format::Kif
    }
    fn method(&self) -> tsume::Method {
        match self.method {
            Method::Dfpn => tsume::Method::Dfpn,
            Method::Patterns => tsume::Method::Patterns,
        }
    }

    fn length(&self) -> Option<tsume::Length> {
        self.length.map(|length| match length {
            Length::First => tsume::Length::First,
            Length::Shortest => tsume::Length::Shortest,
            Length::Composer => tsume::Length::Composer,
        })
    }

    fn request<'a>(&self, record: &'a Record) -> TsumeRequest<'a> {
        let mut request = TsumeRequest::new(record);
        (request.ply, request.reading) = (self.batch.ply(), self.reading.reading());
        (request.method, request.length) = (self.method(), self.length());
        (request.time, request.nodes) = (self.seconds, self.nodes);
        (request.duals, request.verify) = (self.duals, self.verify);
        (request.check, request.tree) = (self.check, self.wants_tree());
        request.no_evaluation = self.no_evaluation;
        request
    }
}
