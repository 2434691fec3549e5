//! `kansosen hisshi`.

use std::path::PathBuf;
use std::time::Duration;

use kansosen::tsume::{self, HisshiRequest};
use kansosen::{Error, Monitor};

use super::answers::{Answers, Format};
use super::tsume::{Batch, seconds};
use crate::console::Console;
use crate::output::Target;
use crate::{input, jobs};

#[derive(clap::Args)]
pub struct Args {
    /// Problems or games, folders of them, `-` for standard input, or an SFEN in quotes
    #[arg(required = true, value_name = "FILE|SFEN")]
    files: Vec<PathBuf>,
    /// The longest brinkmate to look for
    #[arg(long, value_name = "N", default_value_t = HisshiRequest::DEFAULT_PLIES as u8, value_parser = clap::value_parser!(u8).range(1..=HisshiRequest::MOST_PLIES as i64))]
    plies: u8,
    /// Give up on a problem after this long [default: 60]
    #[arg(long, value_parser = seconds)]
    seconds: Option<Duration>,
    /// Give up on a problem after this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    #[command(flatten)]
    batch: Batch,
    /// Accept a position even if it has two pawns on a file or a piece that can never move
    #[arg(long)]
    allow_impossible: bool,
    /// Have the plain checker try every legal defence, and walk each mate
    #[arg(long)]
    verify: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    target: Target,
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let solvers = args.batch.solvers(None)?;
    let mut answers = Answers::open(args.format, &args.files, &args.target, console)?;
    jobs::in_order(
        solvers,
        input::games_or_positions(&args.files, console),
        |solver, record| {
            let mut request = HisshiRequest::new(&record);
            (request.ply, request.plies) = (args.batch.ply(), args.plies.into());
            (request.time, request.nodes) = (args.seconds, args.nodes);
            (request.allow_impossible, request.verify) = (args.allow_impossible, args.verify);
            solver
                .hisshi(&request, Monitor::default())
                .map_err(|cause| cause.in_file(record.name().as_ref()))
        },
        |report| answers.add(report, tsume::HisshiReport::text, tsume::HisshiReport::to_record),
    )?;
    answers.finish()
}
