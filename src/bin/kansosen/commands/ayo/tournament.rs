//! `kansosen ayo tournament`.

use std::num::{NonZeroU16, NonZeroU32, NonZeroU64};
use std::path::PathBuf;
use std::time::Duration;

use arena::{Elo, Tally};
use ayo::Limits;
use ayo::tournament::{Bout, Entrant, Kind, Tournament};
use kansosen::ayo::Rules;
use kansosen::internal::ayo_rules;
use messages::{Error, Lang, message};
use serde::Serialize;

use super::tables::TableArgs;
use crate::commands::TextOrJson;
use crate::console::Console;
use crate::engine_args::option;
use crate::output::{Output, printable};

const MOVETIME: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct Args {
    /// engine; cbpd, the paper's player at a fixed depth; whole, the same with tables and a clock;
    /// random-ties or whole-random-ties, those two without their clusters; a level from initiation
    /// to grandmaster; or the path of a UCI engine
    first: String,

    /// Its opponent, named in the same way
    second: String,

    /// [default: abapa if an outside engine plays, or else ayo]
    #[arg(long, value_parser = super::rules())]
    rules: Option<Rules>,

    /// Rounded up to even: each opening is played from both sides
    #[arg(long, value_name = "N", default_value = "100")]
    games: NonZeroU32,

    /// Milliseconds a move for engines [default: 100, unless they have another limit]
    #[arg(long, value_name = "MS")]
    movetime: Option<NonZeroU32>,

    /// Milliseconds a move for the second player, if they differ
    #[arg(long, value_name = "MS")]
    second_movetime: Option<NonZeroU32>,
    /// Positions a move for engines
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,

    /// Plies for the first player, unless it is a level [default for cbpd: 12]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=120))]
    first_depth: Option<u32>,

    /// The same for the second
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=120))]
    second_depth: Option<u32>,

    /// Set an option of the outside engines
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    option: Vec<(String, String)>,

    /// Orders the openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Games to play at once
    #[arg(long, value_name = "N", default_value = "1")]
    jobs: NonZeroU16,

    /// Keep the games in this JSON Lines file, and go on from those already in it
    #[arg(long, value_name = "PATH")]
    save: Option<PathBuf>,

    #[command(flatten)]
    tables: TableArgs,

    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
}

/// One player's totals.
#[derive(Default, Serialize)]
struct Conduct {
    name: String,
    seeds: u64,
    forfeits: u32,
    searches: u32,
    seconds: f64,
}

/// For the first player. An infinite Elo becomes `null`.
#[derive(Serialize)]
struct Report {
    rules: Rules,
    games: u64,
    #[serde(flatten)]
    tally: Tally,
    score: f64,
    elo: Elo,
    first: Conduct,
    second: Conduct,
}

impl Args {
    fn entrant(&self, name: &str, depth: Option<u32>, movetime: Option<NonZeroU32>) -> Entrant {
        let time = movetime.map(|time| Duration::from_millis(time.get().into()));
        let mut limits = Limits { depth, nodes: self.nodes.map(NonZeroU64::get), time };
        if limits == Limits::default() {
            limits.time = Some(MOVETIME);
        }
        let options = self.option.clone();
        Entrant { name: printable(name), kind: Kind::named(name), limits, options }
    }
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let entrants = [
        args.entrant(&args.first, args.first_depth, args.movetime),
        args.entrant(&args.second, args.second_depth, args.second_movetime.or(args.movetime)),
    ];
    let outside = entrants.iter().any(|entrant| matches!(entrant.kind, Kind::Outside(_)));
    let rules = args.rules.unwrap_or(if outside { Rules::Abapa } else { Rules::Ayo });
    let needed =
        if entrants.iter().any(|entrant| entrant.kind.uses_tables()) { u8::MAX } else { 0 };
    let tables = args.tables.open(ayo_rules(rules), needed, console)?;
    let mut conduct =
        entrants.each_ref().map(|one| Conduct { name: one.name.clone(), ..Conduct::default() });
    let (pairs, jobs) = (args.games.get().div_ceil(2) as usize, args.jobs.get().into());
    let tournament = Tournament {
        entrants,
        rules: ayo_rules(rules),
        pairs,
        jobs,
        seed: args.seed,
        save: args.save,
    };

    let bar = console.progress(Some(2 * pairs as u64));
    let tally = tournament.play(&tables, |tally, pair| {
        pair.iter().for_each(|bout| count(bout, &mut conduct, console));
        bar.set_position(tally.games());
        bar.set_message(format!("+{} ={} -{}", tally.wins, tally.draws, tally.losses));
    })?;
    drop(bar);

    let mut out = Output::stdout(console);
    match args.format {
        TextOrJson::Text => out.line(&text(&tally, &conduct, console.lang))?,
        TextOrJson::Json => {
            let (games, score, elo) = (tally.games(), tally.score(), tally.elo());
            let [first, second] = conduct;
            out.json(&Report { rules, games, tally, score, elo, first, second })?;
        }
    }
    out.finish()
}

fn count(bout: &Bout, conduct: &mut [Conduct; 2], console: &Console) {
    let loser = usize::from(bout.outcome == arena::Outcome::Win);
    for (player, conduct) in conduct.iter_mut().enumerate() {
        conduct.seeds += u64::from(bout.seeds[player]);
        conduct.searches += bout.searches[player];
        conduct.seconds += bout.seconds[player];
        conduct.forfeits += u32::from(bout.forfeit && player == loser);
    }
    if let Some(fault) = bout.fault.clone() {
        let name = &conduct[loser].name;
        console.note(&message!("match.forfeit", game = bout.id, name = name, fault = fault));
    }
}

fn text(tally: &Tally, conduct: &[Conduct; 2], lang: Lang) -> String {
    let ([first, second], games) = (conduct.each_ref().map(|one| &one.name), tally.games());
    let (Tally { wins, draws, losses, .. }, elo) = (*tally, tally.elo());
    let percent = format!("{:.1}", 100.0 * tally.score());
    let [estimate, low, high] = [elo.estimate, elo.low, elo.high]
        .map(|elo| format!("{:+}", elo.round() + 0.0).replace("inf", "∞"));
    let average = |one: &Conduct| {
        let seeds = format!("{:.1}", one.seeds as f64 / games as f64);
        let time = format!("{:.1}", 1000.0 * one.seconds / f64::from(one.searches.max(1)));
        message!(
            "ayo.conduct",
            name = &one.name,
            seeds = seeds,
            time = time,
            forfeits = one.forfeits
        )
    };
    let lines = [
        message!("match.heading", first = first, second = second, games = games),
        message!(
            "match.score",
            name = first,
            percent = percent,
            wins = wins,
            draws = draws,
            losses = losses
        ),
        message!("match.elo", estimate = estimate, low = low, high = high),
        average(&conduct[0]),
        average(&conduct[1]),
    ];
    lines.map(|line| line.text(lang)).join("\n")
}
