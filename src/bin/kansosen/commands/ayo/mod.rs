//! `kansosen ayo`.

mod analyse;
mod games;
mod play;
mod review;
#[cfg(feature = "study")]
mod study;
mod tables;
mod tournament;

use std::io::Write;
use std::str::FromStr;
use std::sync::Arc;

use ayo::{Position, uci};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use kansosen::ayo::{Options, Rules, determined_games};
use kansosen::internal::{ayo_rules, ayo_tables};
use kansosen::{Error, Monitor, Note};
use messages::message;
pub use tables::TableArgs;

use super::TextOrJson;
use crate::console::Console;
use crate::output::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play against the computer in the terminal
    Play(play::Args),
    /// Value a position and each move from it
    Analyse(analyse::Args),
    /// Find the moves that changed a game's result, and say why
    Review(review::Args),
    /// Build endgame tables
    Tables(tables::Args),
    /// Play a match between our players or UCI engines
    Tournament(tournament::Args),
    /// Run as an engine, in Aalina's dialect of UCI
    Uci {
        /// Programs that speak this dialect play Abapa
        #[arg(long, value_parser = rules(), default_value = "abapa")]
        rules: Rules,

        #[command(flatten)]
        tables: TableArgs,
    },
    /// List the completely determined games, from the largest down
    Cdg {
        /// Pits on each side
        #[arg(long, value_name = "N", default_value_t = 6, value_parser = clap::value_parser!(u16).range(2..=1000))]
        pits: u16,

        #[arg(long, value_enum, default_value = "text")]
        format: TextOrJson,
    },
    /// Count the lines of play of some length
    Perft {
        #[arg(value_parser = clap::value_parser!(u32).range(..=64))]
        depth: u32,

        #[arg(long, value_parser = rules(), default_value = "ayo")]
        rules: Rules,

        /// Start here, rather than at the start of a game
        #[arg(long)]
        position: Option<String>,
    },
    /// Train the models and repeat the paper's experiment
    #[command(subcommand)]
    #[cfg(feature = "study")]
    Study(study::Command),
}

impl Command {
    pub fn run(self, console: &Console) -> Result<(), Error> {
        match self {
            Self::Play(args) => play::run(args, console),
            Self::Analyse(args) => analyse::run(args, console),
            Self::Review(args) => review::run(args, console),
            Self::Tables(args) => tables::run(args, console),
            Self::Tournament(args) => tournament::run(args, console),
            Self::Uci { rules, tables } => {
                serve(ayo_rules(rules), tables.options());
                Ok(())
            }
            Self::Cdg { pits, format } => list_determined(pits, format, console),
            Self::Perft { depth, rules, position } => {
                let start = position.map_or(Ok(Position::default()), |text| text.parse())?;
                let mut out = Output::stdout(console);
                out.line(&start.perft(ayo_rules(rules), depth).to_string())?;
                out.finish()
            }
            #[cfg(feature = "study")]
            Self::Study(command) => command.run(console),
        }
    }
}

fn serve(rules: ayo::Rules, options: Options) {
    // With standard output closed, the input soon ends too.
    let say = &|line: &str| drop(writeln!(std::io::stdout(), "{line}"));
    let tables = Arc::new(move |rules| {
        let warn = |note: &Note| eprintln!("kansosen: {note}");
        ayo_tables(&options, rules, u8::MAX, Monitor::default().on_note(&warn))
    });
    uci::serve(std::io::stdin().lock(), uci::Host { rules, tables, say });
}

fn list_determined(pits: u16, format: TextOrJson, console: &Console) -> Result<(), Error> {
    let mut out = Output::stdout(console);
    for game in determined_games(pits) {
        match format {
            TextOrJson::Json => out.json(&game)?,
            TextOrJson::Text => {
                let row: Vec<_> = game.row.iter().map(u32::to_string).collect();
                let line = message!(
                    "ayo.cdg_row",
                    seeds = game.seeds,
                    row = row.join("-"),
                    pit = game.sow
                );
                out.line(&line.text(console.lang))?;
            }
        }
    }
    out.finish()
}

fn rules() -> impl TypedValueParser<Value = Rules> {
    one_of(Rules::ALL.iter().map(|rules| rules.id()))
}

/// Lets `--help` and usage errors list the names.
fn one_of<T>(names: impl IntoIterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}
