//! `kansosen serve`.

use std::io::IsTerminal;
use std::net::IpAddr;
use std::path::PathBuf;

use kansosen::Error;
use messages::message;
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use super::ayo::TableArgs;
use super::formations::SourceArgs;
use crate::console::Console;
use crate::engine_args::ReviewArgs;
use crate::output::Output;
use crate::server::{self, Options, Server};

#[derive(clap::Args)]
pub struct Args {
    /// Follow this record as another program writes it, for the live page and the stream overlay
    #[arg(long, value_name = "FILE")]
    follow: Option<PathBuf>,

    /// Open the page to a phone on the same network, behind a random token; on one address of this
    /// computer, or by default on all
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "0.0.0.0")]
    lan: Option<IpAddr>,

    /// The port to listen on, or 0 for any [default: 7676, or the next that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Where reviews, drills and games in progress are kept [default: kansosen, in your data folder]
    #[arg(long, value_name = "FOLDER")]
    library: Option<PathBuf>,

    /// Print the link, but do not open it in a browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    review: ReviewArgs,

    #[command(flatten)]
    sources: SourceArgs,
    #[command(flatten, next_help_heading = "Ayo")]
    tables: TableArgs,
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let library = args.library.map_or_else(server::default_library, Ok)?;
    let mut notes = vec![message!("web.library", path = library.as_path())];
    let (follows, mut review) = (args.follow.is_some(), args.review.options());
    review.formations = args.sources.sources();
    let (lan, port, lang) = (args.lan, args.port, console.lang);
    let (follow, lang_chosen) = (args.follow, console.lang_chosen);
    let ayo = args.tables.options();
    let server =
        Server::bind(Options { lan, port, library, follow, lang, lang_chosen, review, ayo })?;
    server.notes().iter().for_each(|note| console.relay(note));
    let (link, lan_links) = (server.link("/"), server.lan_links());
    notes.extend(follows.then(|| message!("web.overlay", link = server.link("/overlay"))));
    notes.extend(lan_links.iter().map(|link| message!("web.lan", link = link)));
    notes.extend((lan.is_some() && lan_links.is_empty()).then(|| message!("web.no_network")));
    notes.push(message!("web.running"));
    let mut out = Output::stdout(console);
    out.line(&link)?;
    out.finish()?;
    notes.iter().for_each(|note| console.note(note));
    if std::io::stdout().is_terminal() {
        if let Some(code) = lan_links.first().and_then(|link| qr_code(link)) {
            println!("{code}");
        }
        if !args.no_open {
            // Without a browser, the printed link serves.
            let _ = open::that_detached(link + if follows { "#/live" } else { "" });
        }
    }
    server.run()
}

/// Light on dark, as most terminals are. Cameras read it either way round.
fn qr_code(link: &str) -> Option<String> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
    Some(code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build())
}
