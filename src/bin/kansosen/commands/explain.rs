//! `kansosen explain`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use messages::{Message, message};
use review::render;

use super::TextOrJson;
use crate::console::Console;
use crate::input;
use crate::output::Target;
use crate::review_args::{Bar, ReviewArgs};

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

pub fn run(args: Args, console: &Console) -> Result<(), Message> {
    let reviewer = args.review.reviewer()?;
    let mut out = args.target.open(&args.files, console)?;
    let mut separator = "";
    for record in input::games_or_positions(&args.files, console) {
        let (game, moves) = (&record.game, record.game.moves().count());
        let before = args.ply.map_or(moves, |ply| ply.get() - 1);
        if before > moves {
            console.fail(&message!(
                "explain.no_such_ply",
                game = record.name(),
                moves = moves,
                last = moves + 1
            ));
            continue;
        }
        let history = game.history(before);
        let explanation =
            reviewer.explain(&history, game.moves().nth(before), &Bar(console.progress(Some(0))));
        reviewer.analysts.take_notes().iter().for_each(|note| console.note(note));
        let explanation = explanation?;
        match args.format {
            TextOrJson::Json => {
                out.json(&render::json::explanation(
                    game.id.as_deref(),
                    history.position().sfen(),
                    &explanation,
                ))?;
            }
            TextOrJson::Text => {
                let text = render::explanation(
                    &record.name(),
                    history.position(),
                    &explanation,
                    console.lang,
                );
                out.line(&format!("{}{text}", std::mem::replace(&mut separator, "\n")))?;
            }
        }
    }
    out.finish()
}
