//! `kansosen study risk`: fits the risk model, and prints our tables beside the paper's.

use std::path::PathBuf;

use fallibility::Variable;
use messages::{Error, Lang, message};
use policy::Level;
use review::render::sentences::{percent, players};
use review::render::{table, titles};
use study::risk::{
    self, Cell, Collection, Estimate, FEATURES, FEWEST_MISTAKES, Interval, Means,
    PAPER_COEFFICIENTS, PAPER_MEANS, Regression, Tables,
};

use super::analyse::{GamesArgs, Shard};
use crate::console::Console;
use crate::output::{Output, Target};

#[derive(clap::Args)]
#[command(mut_arg("output", |arg| arg.required(true).help("Write the risk model to this file")))]
#[command(mut_arg("pro", |arg| arg.required_unless_present_any(["amateur", "rows"])))]
pub struct Args {
    /// Games that `kansosen study analyse` has already analysed
    #[arg(long, num_args = 1.., value_name = "CSV")]
    rows: Vec<PathBuf>,

    /// Also write each game's forecasts as JSON Lines, each made by a model that never saw the mover
    #[arg(long, value_name = "FILE")]
    held_out: Option<PathBuf>,

    #[command(flatten)]
    games: GamesArgs,

    #[command(flatten)]
    target: Target,
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let inputs = [args.games.files(), args.rows.clone()].concat();
    let mut file = args.target.open(&inputs, console)?;
    let forecasts = args
        .held_out
        .map(|path| Target { output: Some(path), overwrite: false }.open(&inputs, console))
        .transpose()?;
    let mut collection = Collection::default();
    args.rows.iter().try_for_each(|path| collection.read(path))?;
    args.games
        .analyse(Shard::WHOLE, console, |conditions, rows| collection.add(conditions, rows))?;
    collection.settle();
    let model = risk::fit(&collection)?;
    file.write(&model.to_bytes())?;
    file.finish()?;
    if model.player.is_none() {
        console.note(&message!("risk.paper_only"));
        return Ok(());
    }
    let rows = collection.rows();
    if !risk::has_ranks(&rows) {
        console.note(&message!("risk.few_ranks"));
    }
    let guesses = risk::held_out(&rows);
    if let Some(mut out) = forecasts {
        risk::json_lines(&rows, &guesses).iter().try_for_each(|game| out.json(game))?;
        out.finish()?;
    }
    let mut out = Output::stdout(console);
    out.line(&report(&Tables::of(&rows, &guesses), console.lang))?;
    out.finish()
}

fn report(tables: &Tables, lang: Lang) -> String {
    let summary =
        message!("risk.summary", positions = tables.positions, mistakes = tables.mistakes);
    let [engine, practical] = tables.results.map(|loss| format!("{loss:.4}"));
    let sections = [
        vec![summary.text(lang)],
        means(0, &tables.means[0], lang),
        means(1, &tables.means[1], lang),
        coefficients(&tables.regressions, lang),
        cells(&tables.cells, lang),
        vec![message!("risk.results", engine = engine, practical = practical).text(lang)],
        intervals(&tables.intervals, lang),
    ];
    sections.map(|lines| lines.join("\n")).join("\n\n").trim_end().to_owned()
}

fn intervals(intervals: &[Interval], lang: Lang) -> Vec<String> {
    if intervals.is_empty() {
        return Vec::new();
    }
    let mut rows = vec![titles(&message!("risk.interval_columns"), lang)];
    rows.extend(intervals.iter().map(|it| {
        vec![
            it.games.to_string(),
            it.players.to_string(),
            format!("{:.1}", it.width),
            percent(it.coverage),
        ]
    }));
    [vec![message!("risk.intervals").text(lang)], table(">>>>", &rows)].concat()
}

fn estimate(estimate: Option<Estimate>) -> String {
    estimate.map_or("-".into(), |it| format!("{:.3} ({:.3})", it.value, it.error))
}

fn figure(value: Option<f64>) -> String {
    value.map_or("-".into(), |value| format!("{value:.3}"))
}

fn means(index: usize, levels: &[Means; 2], lang: Lang) -> Vec<String> {
    let (loss, paper) = PAPER_MEANS[index];
    let loss = format!("{:.0}", loss * 100.0);
    let mut rows = vec![titles(&message!("risk.mean_columns", loss = &loss), lang)];
    for (place, feature) in FEATURES.into_iter().enumerate() {
        let mut row = vec![feature.name().text(lang)];
        row.extend(levels.iter().flat_map(|means| means[place].map(estimate)));
        row.extend(paper[place].map(|mean| figure(Some(mean))));
        rows.push(row);
    }
    let title = message!("risk.means", table = index + 1, loss = loss);
    [vec![title.text(lang)], table("<>>>>>>", &rows)].concat()
}

fn coefficients(regressions: &[Option<Regression>; 2], lang: Lang) -> Vec<String> {
    let mut rows = vec![titles(&message!("risk.columns"), lang)];
    let names = Variable::ALL.into_iter().map(Variable::name).chain([message!("risk.intercept")]);
    for (place, name) in names.enumerate() {
        let ours = regressions
            .iter()
            .map(|fit| estimate(fit.as_ref().and_then(|fit| fit.coefficients[place])));
        let paper = figure(Some(PAPER_COEFFICIENTS[place]));
        rows.push([name.text(lang)].into_iter().chain(ours).chain([paper]).collect());
    }
    let tests = Level::ALL.into_iter().zip(regressions).map(|(level, fit)| match fit {
        None => message!("risk.no_test", players = players(level), needed = FEWEST_MISTAKES),
        Some(fit) => message!(
            "risk.test",
            players = players(level),
            positions = fit.positions,
            mistakes = fit.mistakes,
            above = fit.above_mean[0],
            tested = fit.above_mean[1],
            auc = figure(fit.score.map(|score| score.auc)),
        ),
    });
    let tests = tests.map(|test| test.text(lang)).collect();
    [vec![message!("risk.coefficients").text(lang)], table("<>>>", &rows), tests].concat()
}

fn cells(cells: &[Cell], lang: Lang) -> Vec<String> {
    let mut rows = vec![titles(&message!("risk.cell_columns"), lang)];
    for cell in cells {
        let mut row = vec![
            cell.phase.name().text(lang),
            format!("{:.0}", cell.loss * 100.0),
            cell.mistakes.to_string(),
        ];
        row.extend(
            cell.rates.map(|rate| rate.map_or("-".into(), |it| format!("{:.2}%", it * 100.0))),
        );
        row.extend(cell.scores.map(|score| figure(score.map(|score| score.auc))));
        row.extend(cell.scores.map(|score| figure(score.map(|score| score.skill))));
        rows.push(row);
    }
    [vec![message!("risk.cells").text(lang)], table("<>>>>>>>>", &rows)].concat()
}
