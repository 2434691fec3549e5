//! `kansosen explain`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use kansosen::explain::ExplainRequest;
use kansosen::{Error, ErrorKind, Reviewer};

use super::TextOrJson;
use crate::console::Console;
use crate::engine_args::ReviewArgs;
use crate::input;
use crate::output::Target;

#[derive(clap::Args)]
pub struct Args {
    /// A game record in any format, an SFEN in quotes, a folder of records, or - for standard input
    #[arg(required = true, value_name = "FILE|SFEN")]
    files: Vec<PathBuf>,

    /// Explain the position before this move, as `review` numbers it [default: the last position]
    #[arg(long, value_name = "N")]
    ply: Option<NonZeroUsize>,

    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,

    #[command(flatten)]
    target: Target,

    #[command(flatten)]
    review: ReviewArgs,
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let reviewer = Reviewer::new(&args.review.options())?;
    let mut out = args.target.open(&args.files, console)?;
    for record in input::games_or_positions(&args.files, console) {
        let mut request = ExplainRequest::new(&record);
        request.ply = args.ply.map(NonZeroUsize::get);
        match (console.watch("", |monitor| reviewer.explain(&request, monitor)), args.format) {
            (Ok(report), TextOrJson::Json) => out.json(&report)?,
            (Ok(report), TextOrJson::Text) => out.paragraph(&report.text(console.lang))?,
            // A game that is too short does not stop the others, as a failed engine does.
            (Err(failure), _) if failure.kind() == ErrorKind::InvalidArgument => {
                console.fail(&failure)
            }
            (Err(failure), _) => return Err(failure),
        }
    }
    out.finish()
}
