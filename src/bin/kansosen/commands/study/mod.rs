//! `kansosen study`: all that makes or judges a model.

mod analyse;
mod formations;
mod informed;
mod network;
mod ordering;
mod patterns;
mod planes;
mod policy;
mod risk;
mod search;
mod stock;

use clap::Subcommand;
use messages::Error;

use crate::console::Console;

#[derive(Subcommand)]
pub enum Command {
    /// Train the human move policy
    Policy(policy::Args),
    /// Write games as input planes, to train a convolutional policy on
    Planes(planes::Args),
    /// Fit the weights with which `predict --informed` blends policy and search
    Informed(informed::Args),
    /// Make the engine's evaluation network
    Network(network::Args),
    /// Learn the weights that order the engine's quiet moves
    Ordering(ordering::Args),
    /// Measure in matches what each technique of the search is worth
    Search(search::Args),
    /// Analyse a collection into CSV, with one row a position
    Analyse(analyse::Args),
    /// Fit the player model, and repeat the fallibility paper's tables
    Risk(risk::Args),
    /// Find graded problems with one solution in self-play games
    Stock(stock::Args),
    /// Learn mating patterns, and repeat the tsume paper's experiment
    Patterns(patterns::Args),
    /// Build the opening book and tables, and repeat the formations paper's experiments
    Formations(formations::Args),
}

impl Command {
    pub fn run(self, console: &Console) -> Result<(), Error> {
        match self {
            Self::Policy(args) => policy::run(args, console),
            Self::Planes(args) => planes::run(args, console),
            Self::Informed(args) => informed::run(args, console),
            Self::Network(args) => network::run(args, console),
            Self::Ordering(args) => ordering::run(args, console),
            Self::Search(args) => search::run(args, console),
            Self::Analyse(args) => analyse::run(args, console),
            Self::Risk(args) => risk::run(args, console),
            Self::Stock(args) => stock::run(args, console),
            Self::Patterns(args) => patterns::run(args, console),
            Self::Formations(args) => formations::run(args, console),
        }
    }
}
