//! `kansosen match`.

mod args;
mod report;

use std::sync::Mutex;

use messages::{Error, Message, message};
use serde_json::json;
use study::matches::{self, Match, OutsidePlayer, PlayedGame, Player, Rules, Save};

use super::TextOrJson;
use crate::console::Console;
use crate::input;
use crate::output::{Output, printable};

/// Boxed, being far larger than the other commands' arguments.
pub type Args = Box<args::Args>;

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let (paths, options) = ([&args.first, &args.second], args.options());
    let start = || -> Result<_, Error> {
        let start = |engine: usize| OutsidePlayer::start(paths[engine], &options[engine]);
        Ok([start(0)?, start(1)?])
    };
    let limits = args.limits();
    let engines = start()?;
    let mut plan = Match {
        pairs: args.games.get().div_ceil(2),
        jobs: args.jobs.get(),
        rules: Rules {
            max_moves: args.max_moves.into(),
            margin: args.margin,
            adjudicate: args.adjudicate,
        },
        sprt: args.sprt,
        save: args.save.clone().map(|path| {
            let paths = paths.map(|path| path.display().to_string());
            Save { path, players: json!({ "paths": paths, "options": options }) }
        }),
        ..Match::new(args.names.clone().unwrap_or_else(|| names(&engines)), limits)
    };
    if !args.openings.is_empty() {
        let games = input::games(&args.openings, console);
        plan.openings = matches::openings(games, args.ply, args.seed);
    }
    if (1..plan.pairs).contains(&plan.openings.len()) {
        let (openings, pairs) = (plan.openings.len(), plan.pairs);
        console.note(&message!("match.few_openings", openings = openings, pairs = pairs));
    }

    // The first job takes over the engines that were started for their names.
    let started = Mutex::new(Some(engines));
    let players = || {
        let engines = started.lock().expect("no holder panics").take();
        Ok(engines.map_or_else(start, Ok)?.map(|engine| Box::new(engine) as Box<dyn Player>))
    };
    let bar = console.progress(Some(2 * plan.pairs as u64));
    let standing = plan.play(players, |standing, pair| {
        let notes = pair.iter().filter_map(|game| forfeit(game, &plan.names));
        notes.for_each(|note| console.note(&note));
        bar.set_position(standing.tally.games());
        bar.set_message(report::brief(&plan, standing));
    })?;
    drop(bar);

    let mut out = Output::stdout(console);
    match args.format {
        TextOrJson::Text => out.line(&report::text(&plan, &standing, console.lang))?,
        TextOrJson::Json => out.json(&report::json(&plan, &standing))?,
    }
    out.finish()
}

/// The engines' own names, numbered if they are the same.
fn names(engines: &[OutsidePlayer; 2]) -> [String; 2] {
    let [first, second] = engines.each_ref().map(|engine| printable(engine.name()));
    if first == second {
        [format!("{first} (1)"), format!("{second} (2)")]
    } else {
        [first, second]
    }
}

fn forfeit(game: &PlayedGame, names: &[String; 2]) -> Option<Message> {
    let (name, fault) = (&names[game.loser()?], game.fault.clone()?);
    Some(message!("match.forfeit", game = &game.id, name = name, fault = fault))
}
