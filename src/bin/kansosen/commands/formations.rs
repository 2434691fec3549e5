//! `kansosen formations`.

use std::path::PathBuf;

use kansosen::Error;
use kansosen::formations::{Formation, Formations, FormationsRequest, Kind, Sources};
use messages::message;

use super::TextOrJson;
use crate::console::Console;
use crate::input;
use crate::output::{self, Output, printable};

#[derive(clap::Args)]
pub struct Args {
    /// Game records, folders of them, an SFEN, or - for standard input
    #[arg(required_unless_present_any = ["list", "list_tesuji", "show"], value_name = "FILE")]
    files: Vec<PathBuf>,

    /// List the openings and castles that are known
    #[arg(long, conflicts_with_all = ["files", "show"])]
    list: bool,

    /// List the tesuji that are known
    #[arg(long, conflicts_with_all = ["files", "list", "show"])]
    list_tesuji: bool,

    /// Print the entry of an opening, castle or tesuji, ready to copy into a file of your own
    #[arg(long, value_name = "NAME", conflicts_with_all = ["files", "format"])]
    show: Option<String>,

    /// Form of the output
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,

    #[command(flatten)]
    sources: SourceArgs,

    #[command(flatten)]
    target: output::Target,
}

/// Where the diagrams and the book come from, for every command that names formations.
#[derive(clap::Args)]
pub struct SourceArgs {
    /// A file or folder of your own castle and opening diagrams; may be repeated
    #[arg(long, value_name = "PATH")]
    diagrams: Vec<PathBuf>,

    /// A YaneuraOu .db book to use in place of the built-in one
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
}

impl SourceArgs {
    pub fn sources(&self) -> Sources {
        let mut sources = Sources::default();
        (sources.diagrams, sources.book) = (self.diagrams.clone(), self.book.clone());
        sources
    }
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let formations = Formations::new(&args.sources.sources())?;
    formations.notes().iter().for_each(|note| console.relay(note));
    let shown = args.show.as_deref().map(|name| formations.find(name)).transpose()?;
    let inputs = [&args.files, &args.sources.diagrams, args.sources.book.as_slice()].concat();
    let mut out = args.target.open(&inputs, console)?;
    if let Some(shown) = shown {
        let diagrams: Vec<_> = shown.into_iter().map(|formation| formation.diagram).collect();
        out.write(diagrams.join("\n").as_bytes())?;
    } else if args.list {
        let kinds = [
            (Kind::Opening, message!("formations.openings_title")),
            (Kind::Castle, message!("formations.castles_title")),
        ];
        list(&formations, &kinds, args.format, &mut out, console)?;
    } else if args.list_tesuji {
        let kinds = [(Kind::Tesuji, message!("formations.tesuji_title"))];
        list(&formations, &kinds, args.format, &mut out, console)?;
    } else {
        name_games(&args, &formations, &mut out, console)?;
    }
    out.finish()
}

fn name_games(
    args: &Args,
    formations: &Formations,
    out: &mut Output,
    console: &Console,
) -> Result<(), Error> {
    for record in input::games_or_positions(&args.files, console) {
        let report = formations.name(&FormationsRequest::new(&record));
        match args.format {
            TextOrJson::Json => out.json(&report)?,
            TextOrJson::Text => {
                out.paragraph(&record.name())?;
                for sentence in report.sentences() {
                    out.line(&format!("  {}", printable(sentence.get(console.lang))))?;
                }
            }
        }
    }
    Ok(())
}

fn list(
    formations: &Formations,
    kinds: &[(Kind, messages::Message)],
    format: TextOrJson,
    out: &mut Output,
    console: &Console,
) -> Result<(), Error> {
    for (kind, title) in kinds {
        if matches!(format, TextOrJson::Text) {
            out.line(&title.text(console.lang))?;
        }
        for formation in formations.list(*kind) {
            let Formation { id, name, .. } = &formation;
            match format {
                TextOrJson::Text => {
                    out.line(&printable(&format!("  {id:29}{:37}{}", name.en, name.ja)))?
                }
                TextOrJson::Json => out.json(&formation)?,
            }
        }
    }
    Ok(())
}
