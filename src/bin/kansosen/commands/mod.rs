//! One module for each command.

mod answers;
mod ayo;
mod bench;
mod convert;
mod explain;
mod formations;
mod hisshi;
#[cfg(feature = "study")]
mod matches;
mod predict;
mod review;
#[cfg(feature = "server")]
mod serve;
#[cfg(feature = "study")]
mod study;
mod tsume;
mod usi;

use clap::Subcommand;
use messages::Error;

use crate::console::Console;

#[derive(Subcommand)]
pub enum Command {
    /// Review games: how each stood, what each move cost, and how likely a person was to err
    Review(review::Args),
    /// Open reviews, drills, a live game, tsume and play in a browser
    #[cfg(feature = "server")]
    Serve(serve::Args),
    /// Explain one position: the moves a person would consider, and why it is risky or not
    Explain(explain::Args),
    /// Predict the move a person would play in each position, without search
    Predict(predict::Args),
    /// Name each side's opening and castles
    Formations(formations::Args),
    /// Solve mating problems, or check them as a composer would
    Tsume(tsume::Args),
    /// Find the shortest brinkmate (必至)
    Hisshi(hisshi::Args),
    /// Convert game records between formats
    Convert(convert::Args),
    /// Run as a USI engine
    Usi(usi::Args),
    /// Play a refereed match between two USI engines
    #[cfg(feature = "study")]
    Match(Box<matches::Args>),
    /// Play, analyse and review Ayo (Oware)
    #[command(subcommand)]
    Ayo(ayo::Command),
    /// Print the engine's node signature and speed
    Bench(bench::Args),
    /// Train the models and repeat the papers' experiments
    #[command(subcommand)]
    #[cfg(feature = "study")]
    Study(study::Command),
}

impl Command {
    pub fn run(self, console: &Console) -> Result<(), Error> {
        match self {
            Self::Review(args) => review::run(args, console),
            #[cfg(feature = "server")]
            Self::Serve(args) => serve::run(args, console),
            Self::Explain(args) => explain::run(args, console),
            Self::Predict(args) => predict::run(args, console),
            Self::Formations(args) => formations::run(args, console),
            Self::Tsume(args) => tsume::run(args, console),
            Self::Hisshi(args) => hisshi::run(args, console),
            Self::Convert(args) => convert::run(args, console),
            Self::Usi(args) => usi::run(args, console),
            #[cfg(feature = "study")]
            Self::Match(args) => matches::run(*args, console),
            Self::Ayo(command) => command.run(console),
            Self::Bench(args) => bench::run(args, console),
            #[cfg(feature = "study")]
            Self::Study(command) => command.run(console),
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum TextOrJson {
    /// To read
    Text,
    /// One object a line
    Json,
}
