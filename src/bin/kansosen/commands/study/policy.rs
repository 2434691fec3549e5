//! `kansosen study policy`: trains a human move policy on game records.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use intuition::Level;
use messages::{Message, message};
use study::policy::{Epoch, Record, Settings, train};

use crate::console::Console;
use crate::input;
use crate::output::Target;

#[derive(clap::Args)]
#[command(mut_arg("output", |arg| arg.required(true).help("Write the policy to this file")))]
pub struct Args {
    /// Professionals' games: records in any format, or folders of them
    #[arg(long, num_args = 1.., value_name = "FILE", required_unless_present = "amateur")]
    pro: Vec<PathBuf>,

    /// Amateurs' games, likewise
    #[arg(long, num_args = 1.., value_name = "FILE")]
    amateur: Vec<PathBuf>,

    #[command(flatten)]
    target: Target,

    /// How many times to go through the games
    #[arg(long, value_name = "N", default_value = "5")]
    epochs: NonZeroUsize,

    /// Keep each level's first N games, a tenth at most, out of training, to calibrate and measure on
    #[arg(long, value_name = "N", default_value_t = 250)]
    hold_out: usize,

    /// The same games, options and seed give the same policy
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

pub fn run(args: Args, console: &Console) -> Result<(), Message> {
    let path = args.target.path().ok_or_else(|| message!("policy.needs_file"))?;
    // Opened first, so that a wrong path shows now and not after the training.
    let mut out = args.target.open(&[args.pro.as_slice(), &args.amateur].concat(), console)?;
    let mut records = Vec::new();
    for (level, files) in [(Level::Pro, &args.pro), (Level::Amateur, &args.amateur)] {
        records.extend(input::games(files, console).map(|read| Record::new(&read.game, level)));
    }
    let settings = Settings { epochs: args.epochs.get(), hold_out: args.hold_out, seed: args.seed };
    let progress = console.progress(Some(settings.epochs as u64));
    progress.set_message(message!("policy.training", games = records.len()).text(console.lang));
    progress.enable_steady_tick(Duration::from_secs(1));
    let mut measured = false;
    let model = train(&records, &settings, |epoch| {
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
    let percent = |share: f64| format!("{:.1}", share * 100.0);
    let loss = format!("{:.3}", epoch.shortlist_loss);
    console.note(&message!("policy.epoch", epoch = epoch.number, loss = loss));
    for (level, agreement) in &epoch.validation {
        console.note(&message!(
            "policy.validation",
            level = level.name(),
            positions = agreement.positions,
            loss = format!("{:.3}", agreement.loss),
            top1 = percent(agreement.top1),
            top3 = percent(agreement.top3),
        ));
    }
}
