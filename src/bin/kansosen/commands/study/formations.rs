//! `kansosen study formations`.

use std::path::PathBuf;

use engine::Evaluation;
use formations::{Catalogue, Kind};
use messages::{Error, Message, error, message};
use serde_json::json;
use study::formations::{
    COMMON_PLANS, Cell, PAIRINGS, PlanTrial, Results, START_MOVES, Tournament,
};

use crate::console::Console;
use crate::input;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Make the opening book and the maps from games
    Learn(Learn),
    /// Play the TACOS paper's two round robins, and print them beside its Tables 2 and 4
    Tournament(RoundRobins),
    /// Measure how often the engine completes the castle asked of it, and what a plan costs
    Plans(Plans),
}

#[derive(clap::Args)]
struct Learn {
    /// The games for the book and the maps
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Leave out this many of them from the beginning
    #[arg(long, default_value_t = 0, value_name = "GAMES")]
    skip: usize,
    /// More games, for the maps alone; may be repeated
    #[arg(long, value_name = "FILE")]
    amateur: Vec<PathBuf>,
    /// The folder to write book.bin and formation-maps.bin in
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
}

#[derive(clap::Args)]
struct RoundRobins {
    /// The games whose positions after moves 10 and 30 are played from
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Pairs of games in each cell
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    pairs: u32,
    /// Nodes for each move
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
struct Plans {
    /// A plan to try in place of the ten common ones; may be repeated
    #[arg(long, num_args = 2, value_names = ["OPENING", "CASTLE"])]
    plan: Vec<String>,
    /// Pairs of 50-move games for each plan's completion
    #[arg(long, default_value_t = 30)]
    pairs: usize,
    /// Pairs of whole games for each plan's cost
    #[arg(long, default_value_t = 25, value_parser = clap::value_parser!(u8).range(..=225))]
    cost_pairs: u8,
    /// Nodes for each move
    #[arg(long, default_value_t = 3000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Use the hand-written evaluation, not the network
    #[arg(long)]
    hand_written: bool,
    /// Use this network, not the built-in one
    #[arg(long, value_name = "NN_BIN", conflicts_with = "hand_written")]
    eval: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
struct Common {
    /// Games played at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    jobs: u16,
    /// Form of the output
    #[arg(long, default_value = "text", value_parser = ["text", "json"])]
    format: String,
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let mut out = Output::stdout(console);
    match args.task {
        Task::Learn(args) => learn(&args, console)?,
        Task::Tournament(args) => tournament(&args, &mut out, console)?,
        Task::Plans(args) => plans(&args, &mut out, console)?,
    }
    out.finish()
}

fn read(files: &[PathBuf], console: &Console) -> Vec<shogi::Game> {
    input::games(files, console).collect()
}

fn learn(args: &Learn, console: &Console) -> Result<(), Error> {
    let (games, amateur) = (read(&args.files, console), read(&args.amateur, console));
    let games = games.get(args.skip..).unwrap_or_default();
    let learnt = formations::learn::learn(Catalogue::built_in(), games, &amateur);
    if learnt.book_moves == 0 {
        return Err(error!(NotEnoughData, "tacos.few_games"));
    }
    for (name, bytes) in [("book.bin", &learnt.book), ("formation-maps.bin", &learnt.maps)] {
        let path = args.output.join(name);
        storage::write_whole(&path, bytes).map_err(|error| storage::io_error(&path, &error))?;
    }
    console.note(&message!("tacos.learnt", games = games.len(), moves = learnt.book_moves));
    Ok(())
}

fn tournament(args: &RoundRobins, out: &mut Output, console: &Console) -> Result<(), Error> {
    let (pairs, jobs) = (args.pairs as usize, args.common.jobs.into());
    let tournament = Tournament::new(&read(&args.files, console), pairs, args.nodes, jobs)?;
    let bar = console.progress(Some((PAIRINGS.len() * START_MOVES.len() * pairs) as u64));
    let is_text = args.common.format == "text";
    if is_text {
        out.line(
            &message!("tacos.title", games = 2 * pairs, nodes = args.nodes).text(console.lang),
        )?;
    }
    for pairing in PAIRINGS {
        let cell = tournament.play(pairing, || bar.inc(1))?;
        if is_text { out.line(&cell_row(&cell).text(console.lang))? } else { out.json(&cell)? }
    }
    Ok(())
}

fn cell_row(cell: &Cell) -> Message {
    let [early, late, overall] = [0, 1, 2].map(|at| {
        let Results { share, share_95: [low, high], .. } = cell.results[at];
        let [share, low, high, paper] = [share, low, high, cell.pairing.paper[at]]
            .map(|share| format!("{:2.0}", 100.0 * share));
        message!("tacos.share", share = share, low = low, high = high, paper = paper)
    });
    let (table, [first, second]) = (cell.pairing.table, cell.pairing.types);
    let types = format!("{first:?}–{second:?}");
    message!(
        "tacos.row",
        table = table,
        types = types,
        early = early,
        late = late,
        overall = overall
    )
}

fn plans(args: &Plans, out: &mut Output, console: &Console) -> Result<(), Error> {
    let id = |kind, name| Catalogue::built_in().find(kind, name).map(|found| found.id.as_str());
    let asked = args
        .plan
        .chunks(2)
        .map(|plan| Ok([id(Kind::Opening, &plan[0])?, id(Kind::Castle, &plan[1])?]));
    let asked: Vec<_> = asked.collect::<Result<_, Error>>()?;
    let plans = if asked.is_empty() { &COMMON_PLANS[..] } else { &asked };
    let evaluation = &match &args.eval {
        Some(path) => Evaluation::load(path, None)?,
        None if args.hand_written => Evaluation::hand_written(),
        None => Evaluation::embedded(),
    };
    let (cost_pairs, is_text) = (usize::from(args.cost_pairs), args.common.format == "text");
    let bar = console.progress(Some((plans.len() * args.pairs.saturating_add(cost_pairs)) as u64));
    let mut tallies = Vec::new();
    for &plan in plans {
        let trial =
            PlanTrial { plan, evaluation, nodes: args.nodes, jobs: args.common.jobs.into() };
        let completion = trial.completion(args.pairs, || bar.inc(1))?;
        let tally = trial.cost(cost_pairs, || bar.inc(1))?;
        let (cost, [opening, castle]) = (Results::pooled([&tally]), plan);
        tallies.push(tally);
        if is_text {
            let row = message!(
                "tacos.plan",
                plan = format!("{:30}", plan.join(" + ")),
                completed = completion.completed,
                opened = completion.opened,
                quiet = completion.quiet,
                any = completion.completed_in_all,
                games = completion.games,
                cost = elo(&cost)
            );
            out.line(&row.text(console.lang))?;
        } else {
            out.json(&json!({"opening": opening, "castle": castle, "completion": completion, "cost": cost}))?;
        }
    }
    if is_text {
        let all = message!(
            "tacos.all_plans",
            cost = elo(&Results::pooled(&tallies)),
            evaluation = evaluation.name()
        );
        out.line(&all.text(console.lang))?;
    }
    Ok(())
}

fn elo(results: &Results) -> Message {
    let games = results.wins + results.draws + results.losses;
    let [elo, low, high] =
        [results.elo.estimate, results.elo.low, results.elo.high].map(|elo| format!("{elo:+.0}"));
    message!("tacos.elo", elo = elo, low = low, high = high, games = games)
}
