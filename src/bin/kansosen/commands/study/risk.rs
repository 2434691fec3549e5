//! `kansosen study risk`: analyses games, fits the paper's regression, and prints it beside Table 3.

use std::iter::repeat_n;
use std::path::PathBuf;

use fallibility::{Formula, RiskModel, Variable};
use intuition::{Level, Policy};
use messages::{Lang, Message, message};
use review::Reviewer;
use study::risk::{self, Cache, Fit, PAPER_COEFFICIENTS, PAPER_INTERCEPT};

use crate::console::Console;
use crate::output::{Output, Target};
use crate::review_args::EngineArgs;
use crate::{input, jobs};

#[derive(clap::Args)]
#[command(mut_arg("output", |arg| arg.required(true).help("Write the risk model to this file")))]
pub struct Args {
    /// Professionals' games: records in any format, or folders of them
    #[arg(long, num_args = 1.., value_name = "FILE", required_unless_present = "amateur")]
    pro: Vec<PathBuf>,

    /// Amateurs' games, likewise
    #[arg(long, num_args = 1.., value_name = "FILE")]
    amateur: Vec<PathBuf>,

    /// Use only the first N games of each level
    #[arg(long, value_name = "N")]
    games: Option<usize>,

    /// Keep each game's analysis in this folder, so that a killed run carries on
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,

    /// The human move policy that the model is for [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    target: Target,
}

pub fn run(args: Args, console: &Console) -> Result<(), Message> {
    let mut file = args.target.open(&[args.pro.as_slice(), &args.amateur].concat(), console)?;
    let cache = args.cache.as_deref().map(Cache::open).transpose()?;
    let mut reviewer = Reviewer {
        policy: args.policy.as_deref().map_or_else(|| Ok(Policy::embedded()), Policy::load)?,
        analysts: args.engine.analysts()?,
        risk: RiskModel::embedded(),
        level: Level::Pro,
        nodes: args.engine.nodes.get(),
        top: 1,
    };
    let (mut games, progress) = (Vec::new(), console.progress(None));
    for (level, files) in [(Level::Pro, &args.pro), (Level::Amateur, &args.amateur)] {
        reviewer.level = level;
        jobs::in_order(
            repeat_n((), jobs::count(args.engine.jobs)),
            input::games(files, console).take(args.games.unwrap_or(usize::MAX)),
            |(), record| risk::analyse(&reviewer, &record.game, cache.as_ref()),
            |rows| {
                progress.inc(1);
                rows.map(|rows| games.push(rows))
            },
        )?;
    }
    drop(progress);
    let fit = risk::fit(&games)?;
    file.write(
        &RiskModel { fitted_to: reviewer.method().used, formula: fit.forecast.clone() }.to_bytes(),
    )?;
    file.finish()?;
    let mut out = Output::stdout(console);
    out.line(&report(&fit, console.lang).join("\n"))?;
    out.finish()
}

fn report(fit: &Fit, lang: Lang) -> Vec<String> {
    let figure = |value: Option<f64>| value.map_or("-".to_owned(), |value| format!("{value:.3}"));
    let row = |name: Message, known: bool, of: &dyn Fn(&Formula) -> f64, paper| {
        vec![
            name.text(lang),
            figure(known.then(|| of(&fit.forecast))),
            figure(fit.with_clocks.as_ref().map(of)),
            figure(paper),
        ]
    };
    let mut rows = vec![message!("risk.columns").text(lang).split('|').map(String::from).collect()];
    for (variable, paper) in Variable::ALL.into_iter().zip(PAPER_COEFFICIENTS) {
        rows.push(row(
            variable.name(),
            variable.is_known_beforehand(),
            &|formula| formula.coefficients[variable],
            Some(paper),
        ));
    }
    rows.push(row(
        message!("risk.pro_intercept"),
        true,
        &|formula| formula.pro_intercept,
        Some(PAPER_INTERCEPT),
    ));
    rows.push(row(
        message!("risk.amateur_intercept"),
        true,
        &|formula| formula.amateur_intercept,
        None,
    ));
    let summary = message!(
        "risk.summary",
        positions = fit.positions,
        mistakes = fit.mistakes,
        auc = figure(fit.held_out_auc)
    );
    [review::render::table("<>>>", &rows), vec![summary.text(lang)]].concat()
}
