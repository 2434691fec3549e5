//! `kansosen study patterns`. Its results are JSON, one line for each.

use std::path::{Path, PathBuf};
use std::time::Duration;

use kansosen::{Model, Record, internal};
use messages::Error;
use study::patterns;
use tsume::Problem;
use tsume::board::Board;
use tsume::knowledge::estimate::Estimator;
use tsume::patterns::Patterns;

use crate::commands::tsume::{Reading, seconds};
use crate::console::Console;
use crate::input;
use crate::output::{Output, Target};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    task: Task,

    /// Use the patterns in this file, not the built-in ones
    #[arg(long, global = true, value_name = "FILE")]
    patterns: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Learn mate-in-one patterns from the ends of games and from generated positions
    Learn {
        #[command(flatten)]
        training: Training,
        /// Lines of checks to draw mates from
        #[arg(long, default_value_t = 120_000)]
        walks: usize,
    },
    /// Train the estimator that turns patterns into df-pn's first proof numbers
    Estimator {
        #[command(flatten)]
        training: Training,
        /// Positions to label
        #[arg(long, default_value_t = 600_000, value_parser = clap::value_parser!(u32).range(1..))]
        positions: u32,
    },
    /// Generate hard mates to tune on, as SFEN
    Compose {
        #[arg(long, default_value_t = 100)]
        count: usize,
        /// Changes tried on each
        #[arg(long, default_value_t = 150)]
        steps: usize,
        /// The most nodes that a proof may take
        #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u64).range(1..))]
        nodes: u64,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Repeat the paper's two tables on these problems
    Paper(Problems),
    /// Measure what the patterns gain in df-pn on these problems
    Gain {
        #[command(flatten)]
        problems: Problems,
        /// The time for each problem
        #[arg(long, default_value = "5", value_parser = seconds)]
        seconds: Duration,
    },
}

#[derive(clap::Args)]
struct Training {
    /// The games to learn from
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Leave out this many of them from the beginning
    #[arg(long, default_value_t = 0, value_name = "GAMES")]
    skip: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The file to write
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
}

#[derive(clap::Args)]
struct Problems {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

impl Problems {
    fn read(&self, console: &Console) -> Vec<Problem> {
        let problem = |record: Record| {
            let refuse = |cause: Error| console.fail(&cause.in_file(Path::new(&record.name())));
            internal::problem(internal::game(&record).start(), self.reading.reading())
                .map_err(refuse)
                .ok()
        };
        input::games_or_positions(&self.files, console).filter_map(problem).collect()
    }
}

impl Training {
    fn endgames(&self, console: &Console) -> Vec<Board> {
        let games = input::games(&self.files, console).skip(self.skip);
        games.flat_map(|game| patterns::endgames(&game)).collect()
    }

    fn open<'a>(&self, console: &'a Console) -> Result<Output<'a>, Error> {
        let target = Target { output: Some(self.output.clone()), overwrite: false };
        target.open(&self.files, console)
    }
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let own = args.patterns.map(|path| internal::patterns(&Model::File(path))).transpose()?;
    let known = own.as_ref().unwrap_or_else(|| Patterns::embedded());
    let mut out = Output::stdout(console);
    match args.task {
        Task::Learn { training, walks } => {
            let mut file = training.open(console)?;
            let learned = patterns::learn(&training.endgames(console), walks, training.seed);
            file.write(learned.patterns.to_string().as_bytes())?;
            file.finish()?;
            out.json(&learned)?;
        }
        Task::Estimator { training, positions } => {
            let (mut file, endgames) = (training.open(console)?, training.endgames(console));
            let (estimator, fits) =
                patterns::train(known, &endgames, positions as usize, training.seed);
            file.write(&estimator.to_bytes())?;
            file.finish()?;
            fits.iter().try_for_each(|fit| out.json(fit))?;
        }
        Task::Compose { count, steps, nodes, seed } => {
            let mut problems = patterns::composed(steps, nodes, seed).take(count);
            problems.try_for_each(|position| out.line(&position.sfen()))?;
        }
        Task::Paper(problems) => {
            let tallies = patterns::paper_tables(known, &problems.read(console));
            tallies.iter().try_for_each(|tally| out.json(tally))?;
        }
        Task::Gain { problems, seconds } => {
            let tallies =
                patterns::gains(known, Estimator::embedded(), &problems.read(console), seconds);
            tallies.iter().try_for_each(|tally| out.json(tally))?;
        }
    }
    out.finish()
}
