//! `kansosen ayo study`.

use std::path::PathBuf;

use ayo::tables::SMALL_SEEDS;
use ayo::{Rules, study};
use messages::{Error, error};

use super::tables::TableArgs;
use crate::console::Console;
use crate::output::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Learn the engine's evaluation from the tables and from self-play
    Network {
        #[arg(long, value_name = "N", default_value_t = 40, value_parser = clap::value_parser!(u32).range(1..))]
        rounds: u32,

        #[arg(short, long, value_name = "PATH")]
        output: PathBuf,

        #[command(flatten)]
        tables: TableArgs,
    },
    /// Fit the paper's clusters, and print as JSON how often equation 8 alone picks a best move
    Clusters {
        /// Endgames to fit on, and as many again to test on
        #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = clap::value_parser!(u32).range(100..=1_000_000))]
        positions: u32,

        /// Also fit the clusters for fuller boards, which takes searching, and write the model
        #[arg(short, long, value_name = "PATH")]
        output: Option<PathBuf>,

        #[command(flatten)]
        tables: TableArgs,
    },
}

/// Searched boards are dearer, and there is one for this many endgames.
const SEARCHED_SHARE: usize = 4;

impl Command {
    pub fn run(self, console: &Console) -> Result<(), Error> {
        let mut out = Output::stdout(console);
        match self {
            Self::Network { rounds, output, tables } => {
                let mut file = Output::file(&output, console)?;
                let (tables, mut last) = (tables.open(Rules::Abapa, SMALL_SEEDS, console)?, vec![]);
                for round in study::train_network(tables, rounds as usize) {
                    out.json(&serde_json::json!({ "round": round.number, "error": round.error }))?;
                    last = round.file;
                }
                file.write(&last)?;
                file.finish()?;
            }
            Self::Clusters { positions, output, tables } => {
                let file = output.map(|path| Output::file(&path, console)).transpose()?;
                let tables = tables.open(Rules::Awari, SMALL_SEEDS, console)?;
                if tables.seeds() < SMALL_SEEDS {
                    return Err(error!(InvalidArgument, "ayo.needs_tables", seeds = SMALL_SEEDS));
                }
                let searched = file.as_ref().map_or(0, |_| positions as usize / SEARCHED_SHARE);
                let fitted = study::fit_clusters(tables, positions as usize, searched);
                out.json(&fitted.accuracy)?;
                if let Some(mut file) = file {
                    file.write(&fitted.file)?;
                    file.finish()?;
                }
            }
        }
        out.finish()
    }
}
