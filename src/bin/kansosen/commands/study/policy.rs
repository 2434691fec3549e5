//! `kansosen study policy`: trains a human move policy on game records.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use messages::{Error, Message, error, message};
use policy::Level;
use study::network::Folder;
use study::policy::{Agreement, Epoch, Record, Selection, Settings, train};

use crate::console::Console;
use crate::input;
use crate::output::{Output, Target};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    collection: Collection,

    /// Learn first from the games in these folders of `study network play`
    #[arg(long, num_args = 1.., value_name = "DIR")]
    self_play: Vec<PathBuf>,

    /// How many times to go through the games
    #[arg(long, value_name = "N", default_value = "5")]
    epochs: NonZeroUsize,

    /// The same games, options and seed give the same policy
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

/// The games that a command learns human moves from, and the file that it writes.
#[derive(clap::Args)]
#[command(mut_arg("output", |arg| arg.required(true).help("Write to this file")))]
pub struct Collection {
    /// Professionals' games: records in any format, or folders of them
    #[arg(long, num_args = 1.., value_name = "FILE", required_unless_present = "amateur")]
    pro: Vec<PathBuf>,

    /// Amateurs' games, likewise
    #[arg(long, num_args = 1.., value_name = "FILE")]
    amateur: Vec<PathBuf>,

    /// Which games to use, by how they ended
    #[arg(long, value_enum, default_value = "any")]
    endings: Endings,

    /// Keep each level's first N games, a tenth at most, out of training, to calibrate and measure on
    #[arg(long, value_name = "N", default_value_t = 250)]
    hold_out: usize,

    #[command(flatten)]
    target: Target,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Endings {
    /// As in the paper: no games lost on time or by a foul, broken off, or ended by impasse
    Paper,
    /// Every game
    Any,
}

impl Collection {
    /// To be called first, so that a wrong path shows now and not after the work.
    pub fn open<'a>(&self, console: &'a Console) -> Result<(Output<'a>, &Path), Error> {
        let path =
            self.target.path().ok_or_else(|| error!(InvalidArgument, "policy.needs_file"))?;
        Ok((self.target.open(&[self.pro.as_slice(), &self.amateur].concat(), console)?, path))
    }

    pub fn files(&self, level: Level) -> &[PathBuf] {
        match level {
            Level::Pro => &self.pro,
            Level::Amateur => &self.amateur,
        }
    }

    pub fn read(&self, console: &Console) -> Vec<Record> {
        let mut records = Vec::new();
        for level in Level::ALL {
            let games = input::games(self.files(level), console);
            records.extend(games.map(|game| Record::new(&game, level)));
        }
        let left_out = records.iter().filter(|record| !self.selection().keeps(record)).count();
        if left_out > 0 {
            console.note(&message!("planes.left_out", count = left_out, games = records.len()));
        }
        records
    }

    pub fn selection(&self) -> Selection {
        Selection { hold_out: self.hold_out, papers_endings: self.endings == Endings::Paper }
    }
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let (mut out, path) = args.collection.open(console)?;
    let (records, selection) = (args.collection.read(console), args.collection.selection());
    let mut self_play = Vec::new();
    for folder in &args.self_play {
        let games = Record::all_in(&Folder::open(folder)?)?;
        if games.is_empty() {
            return Err(error!(NotEnoughData, "training.no_games").in_file(folder));
        }
        self_play.extend(games);
    }
    let settings = Settings { epochs: args.epochs.get(), selection, seed: args.seed };
    let progress = console.progress(Some(settings.epochs as u64));
    progress.set_message(message!("policy.training", games = records.len()).text(console.lang));
    progress.enable_steady_tick(Duration::from_secs(1));
    let mut measured = false;
    let model = train(&records, &self_play, &settings, |epoch| {
        progress.inc(1);
        measured = !epoch.validation.is_empty();
        report(epoch, console);
    })?;
    out.write(&model.to_bytes())?;
    out.finish()?;
    if !measured {
        console.note(&message!("policy.unmeasured"));
    }
    console.note(&message!("policy.written", games = records.len(), path = path));
    Ok(())
}

fn report(epoch: &Epoch, console: &Console) {
    let loss = format!("{:.3}", epoch.shortlist_loss);
    console.note(&message!("policy.epoch", epoch = epoch.number, loss = loss));
    epoch.validation.iter().for_each(|(level, found)| console.note(&agreement(*level, found)));
}

pub fn agreement(level: Level, found: &Agreement) -> Message {
    let percent = |share: f64| format!("{:.1}", share * 100.0);
    message!(
        "policy.validation",
        level = level.name(),
        positions = found.positions,
        loss = format!("{:.3}", found.loss),
        top1 = percent(found.top1),
        top3 = percent(found.top3),
    )
}
