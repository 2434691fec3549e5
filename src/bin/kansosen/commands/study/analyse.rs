//! `kansosen study analyse`: a collection as CSV, with one row a position.

use std::iter::repeat_n;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use fallibility::Conditions;
use kansosen::{Model, Reviewer, internal};
use messages::Error;
use policy::Level;
use study::risk::{self, Plan, Row};

use crate::console::Console;
use crate::engine_args::EngineArgs;
use crate::output::Target;
use crate::{input, jobs};

#[derive(clap::Args)]
#[command(mut_arg("pro", |arg| arg.required_unless_present("amateur")))]
pub struct Args {
    #[command(flatten)]
    games: GamesArgs,

    /// Analyse only every Nth game, from the Kth, so that N machines can share the work
    #[arg(long, value_name = "K/N", value_parser = shard, default_value = "1/1")]
    shard: Shard,

    #[command(flatten)]
    target: Target,
}

/// The games to analyse, and how.
#[derive(clap::Args)]
pub struct GamesArgs {
    /// Professionals' games: records in any format, or folders of them
    #[arg(long, num_args = 1.., value_name = "FILE")]
    pro: Vec<PathBuf>,

    /// Amateurs' games, likewise
    #[arg(long, num_args = 1.., value_name = "FILE")]
    amateur: Vec<PathBuf>,

    /// Use only the first N games of each level
    #[arg(long, value_name = "N")]
    games: Option<usize>,

    /// Analyse the first 50 moves, where mistakes are rare, in only one game of N, with N times the weight
    #[arg(long, value_name = "N", default_value = "1")]
    thin: NonZeroU32,

    /// Keep each game's searches in this folder, so that a killed run carries on
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,

    /// The human move policy that the model is for [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,

    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Clone, Copy)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let number = |text: &str| text.parse().ok().map(NonZeroUsize::get);
    let parts = text.split_once('/').and_then(|(k, n)| number(k).zip(number(n)));
    let (k, count) =
        parts.filter(|(k, n)| k <= n).ok_or("expected K/N with K from 1 to N, such as 2/8")?;
    Ok(Shard { index: k - 1, count })
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let mut out = args.target.open(&args.games.files(), console)?;
    // The header waits for the engine and the policy, so that a wrong one leaves no output.
    let mut header = risk::header();
    args.games.analyse(args.shard, console, |conditions, rows| {
        out.write(&[std::mem::take(&mut header), risk::lines(conditions, &rows)].concat())
    })?;
    out.write(&header)?;
    out.finish()
}

impl GamesArgs {
    pub fn files(&self) -> Vec<PathBuf> {
        [self.pro.as_slice(), &self.amateur].concat()
    }

    /// Hands each game's rows to `take`, in input order.
    pub fn analyse(
        &self,
        shard: Shard,
        console: &Console,
        mut take: impl FnMut(&Conditions, Vec<Row>) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let mut options = self.engine.options();
        (options.policy, options.cache) =
            (self.policy.clone().map(Model::File), self.cache.clone());
        let loaded = Reviewer::new(&options)?;
        let (reviewer, cache) = internal::reviewer(&loaded);
        let (conditions, progress) = (reviewer.conditions(), console.progress(None));
        for (level, files) in [(Level::Pro, &self.pro), (Level::Amateur, &self.amateur)] {
            let reviewer = review::Reviewer { levels: [level.into(); 2], ..reviewer.clone() };
            let plan = Plan { reviewer: &reviewer, level, cache, thinning: self.thin };
            let records = input::records(files, console).take(self.games.unwrap_or(usize::MAX));
            jobs::in_order(
                repeat_n((), options.jobs),
                records.enumerate().skip(shard.index).step_by(shard.count),
                |(), (index, record)| {
                    risk::analyse(&plan, internal::game(&record), &record.name(), index + 1)
                },
                |rows| {
                    progress.inc(1);
                    console.aside(|| take(&conditions, rows?))
                },
            )?;
        }
        reviewer.engines.take_notes().iter().for_each(|note| console.note(note.message()));
        Ok(())
    }
}
