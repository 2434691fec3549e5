//! `kansosen study network`: self-play, lessons, training and scaling.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use messages::{Error, message};
use study::network::{self, Folder, HumanGame, Play, Training};

use crate::console::Console;
use crate::{input, jobs};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Play the next generation's games, with the newest network or else the hand-written evaluation
    Play {
        #[command(flatten)]
        run: Run,
        #[arg(long, value_name = "N", default_value_t = 5000)]
        games: u32,
        /// About how many nodes to search for each move
        #[arg(long, value_name = "N", default_value_t = 150, value_parser = clap::value_parser!(u64).range(1..))]
        nodes: u64,
        /// Play the moves that `predict --informed` finds likeliest, for `study policy --self-play`
        #[arg(long)]
        informed: bool,
        /// [default: one for each core]
        #[arg(long, value_name = "N")]
        jobs: Option<NonZeroUsize>,
    },
    /// Have another program score positions near those of the games, as lessons to train on
    Teach {
        #[command(flatten)]
        run: Run,
        /// A program that answers each `position` line with the mover's scores, at its start and after each move
        #[arg(long, value_name = "PATH")]
        teacher: PathBuf,
        /// How many short random walks to have scored; each gives about four positions
        #[arg(long, value_name = "N", default_value_t = 2_000_000)]
        walks: usize,
    },
    /// Train the next generation's network on the newest games, and quantise it
    Train {
        #[command(flatten)]
        run: Run,
        /// How many of the newest positions to learn from; each takes about 100 bytes of memory
        #[arg(long, value_name = "N", default_value_t = 20_000_000)]
        window: usize,
        /// How many positions to show the network, repeats included
        #[arg(long, value_name = "N", default_value_t = 6_000_000)]
        samples: usize,
        /// The learning rate, which falls to zero
        #[arg(long, value_name = "X", default_value_t = 0.0015)]
        rate: f32,
        /// The weight decay
        #[arg(long, value_name = "X", default_value_t = 35.0)]
        decay: f32,
        /// How much a person's choice of move weighs against a self-play position
        #[arg(long, value_name = "X", default_value_t = 3.0)]
        preference: f32,
        /// The share of samples that are lessons, if the folder has any
        #[arg(long, value_name = "X", default_value_t = 0.75)]
        lessons: f32,
        /// The percentage of a self-play position's target that is the game's result
        #[arg(long, value_name = "PERCENT", default_value_t = 5, value_parser = clap::value_parser!(u8).range(..=100))]
        result_share: u8,
    },
    /// Scale the newest network so that the 1/600 win rate fits the results of its own games
    Scale {
        #[command(flatten)]
        run: Run,
        #[arg(long, value_name = "N", default_value_t = 400)]
        games: u32,
        #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u64).range(1..))]
        nodes: u64,
        /// Write the scaled network to this file
        #[arg(short, long, value_name = "PATH")]
        output: PathBuf,
    },
}

#[derive(clap::Args)]
struct Run {
    /// People's games, which self-play starts from
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Where the games and networks are kept; a step that was killed carries on from there
    #[arg(long, value_name = "DIR")]
    folder: PathBuf,

    /// Leave out the first N games, as a validation set
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: usize,
}

impl Run {
    fn open(&self, console: &Console) -> Result<(Folder, Vec<HumanGame>), Error> {
        let games = input::games(&self.files, console).skip(self.skip);
        Ok((Folder::open(&self.folder)?, games.map(|game| HumanGame::new(&game)).collect()))
    }
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    match args.step {
        Step::Play { run, games, nodes, informed, jobs } => {
            let ((folder, humans), bar) =
                (run.open(console)?, console.progress(Some(games.into())));
            // Where threads cannot be had, the pool's default serves.
            let _ = rayon::ThreadPoolBuilder::new().num_threads(jobs::count(jobs)).build_global();
            let plan = Play { games, nodes, informed };
            network::play(&folder, &humans, plan, |done| bar.inc(done.into()))
        }
        Step::Teach { run, teacher, walks } => {
            let ((folder, humans), bar) =
                (run.open(console)?, console.progress(Some(walks as u64)));
            network::teach(&folder, &humans, &teacher, walks, |done| bar.inc(done as u64))
        }
        Step::Train { run, window, samples, rate, decay, preference, lessons, result_share } => {
            let ((folder, humans), bar) = (run.open(console)?, console.progress(Some(1)));
            let path = folder.network(folder.generation());
            let result_share = f32::from(result_share) / 100.0;
            let plan = Training { window, samples, rate, decay, preference, lessons, result_share };
            let losses = network::train(&folder, &humans, plan, |done, steps| {
                bar.set_length(steps.into());
                bar.set_position(done.into());
            })?;
            console.note(&message!(
                "training.trained",
                path = path.as_path(),
                positions = losses.positions,
                training = format!("{:.4}", losses.training),
            ));
            console.note(&match losses.held_out {
                Some(error) => message!("training.held_out", error = format!("{error:.4}")),
                None => message!("training.none_held_out"),
            });
            Ok(())
        }
        Step::Scale { run, games, nodes, output } => {
            let ((folder, humans), bar) =
                (run.open(console)?, console.progress(Some(games.into())));
            let path = folder.network((folder.generation() - 1).max(1));
            let file = std::fs::read(&path).map_err(|error| storage::io_error(&path, &error))?;
            let plan = Play { games, nodes, informed: false };
            let scaling = network::fit_scale(&file, &humans, plan, |done| bar.inc(done.into()))?;
            storage::write_whole(&output, &scaling.file)
                .map_err(|error| storage::io_error(&output, &error))?;
            let scale = format!("{:.3}", scaling.scale);
            console.note(&message!(
                "training.scaled",
                scale = scale,
                positions = scaling.positions
            ));
            Ok(())
        }
    }
}
