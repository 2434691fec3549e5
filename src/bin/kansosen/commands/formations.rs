//! `kansosen formations`.

use std::path::PathBuf;

use formations::{Book, Catalogue, Kind, Report};
use messages::{Message, message};
use serde::Serialize;

use super::TextOrJson;
use crate::console::Console;
use crate::input;
use crate::output::{self, Output, printable};

#[derive(clap::Args)]
pub struct Args {
    /// Game records, folders of them, an SFEN, or - for standard input
    #[arg(required_unless_present_any = ["list", "show"], value_name = "FILE")]
    files: Vec<PathBuf>,

    /// List the openings and castles that are known
    #[arg(long, conflicts_with_all = ["files", "show"])]
    list: bool,

    /// Print the diagram of an opening or castle, ready to copy into a file of your own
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

pub struct Sources {
    pub catalogue: Catalogue,
    book: Option<Book>,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    #[serde(flatten)]
    report: &'a Report,
}

impl SourceArgs {
    pub fn load(&self) -> Result<Sources, Message> {
        let catalogue = Catalogue::with_files(&self.diagrams)?;
        Ok(Sources { catalogue, book: self.book.as_deref().map(Book::open).transpose()? })
    }
}

impl Sources {
    pub fn report(&self, game: &shogi::Game) -> Report {
        let book = self.book.as_ref().unwrap_or_else(|| Book::built_in());
        Report::new(&self.catalogue, book, game.start(), &game.moves().collect::<Vec<_>>())
    }
}

pub fn run(args: Args, console: &Console) -> Result<(), Message> {
    let sources = args.sources.load()?;
    let shown = args.show.as_deref().map(|name| sources.catalogue.find_any(name)).transpose()?;
    let inputs = [&args.files, &args.sources.diagrams, args.sources.book.as_slice()].concat();
    let mut out = args.target.open(&inputs, console)?;
    if let Some(formations) = shown {
        let texts: Vec<_> = formations.iter().map(|formation| formation.text.as_str()).collect();
        out.write(texts.join("\n").as_bytes())?;
    } else if args.list {
        list(&sources.catalogue, args.format, &mut out, console)?;
    } else {
        name_games(&args, &sources, &mut out, console)?;
    }
    out.finish()
}

fn name_games(
    args: &Args,
    sources: &Sources,
    out: &mut Output,
    console: &Console,
) -> Result<(), Message> {
    for (index, record) in input::games_or_positions(&args.files, console).enumerate() {
        let report = sources.report(&record.game);
        match args.format {
            TextOrJson::Json => {
                out.json(&Line { id: record.game.id.as_deref(), report: &report })?
            }
            TextOrJson::Text => {
                if index > 0 {
                    out.line("")?;
                }
                out.line(&printable(&record.name()))?;
                for sentence in report.sentences() {
                    out.line(&format!("  {}", printable(&sentence.text(console.lang))))?;
                }
            }
        }
    }
    Ok(())
}

fn list(
    catalogue: &Catalogue,
    format: TextOrJson,
    out: &mut Output,
    console: &Console,
) -> Result<(), Message> {
    for (kind, tag, title) in [
        (Kind::Opening, "opening", message!("formations.openings_title")),
        (Kind::Castle, "castle", message!("formations.castles_title")),
    ] {
        if matches!(format, TextOrJson::Text) {
            out.line(&title.text(console.lang))?;
        }
        for formation in catalogue.all(kind) {
            let (id, name) = (&formation.id, &formation.name);
            match format {
                TextOrJson::Text => {
                    out.line(&printable(&format!("  {id:29}{:37}{}", name.en, name.ja)))?
                }
                TextOrJson::Json => {
                    out.json(&serde_json::json!({"kind": tag, "id": id, "name": name}))?
                }
            }
        }
    }
    Ok(())
}
