//! The arguments of `kansosen match`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::error::ErrorKind;
use study::matches::{Limits, Rules, Sprt};

use crate::commands::TextOrJson;
use crate::engine_args::option;

const LIMITS: &str = "Limits (one value for both engines, or FIRST,SECOND with 0 for none)";
const LONGEST_TIME: Duration = Duration::from_secs(1000 * 60 * 60);

#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    kansosen match kansosen-usi ./other-engine --movetime 100ms --games 200 --openings games.kif")]
pub struct Args {
    /// The engine whose results are reported
    pub first: PathBuf,

    /// Its opponent
    pub second: PathBuf,

    /// Games to play, rounded up to whole pairs; with --sprt, the most to play
    #[arg(long, value_name = "N", default_value = "100")]
    pub games: NonZeroUsize,

    /// Games or positions to start from: a file or folder; may be repeated [default: the starting position]
    #[arg(long, value_name = "FILE")]
    pub openings: Vec<PathBuf>,

    /// Start after this many moves of each opening game
    #[arg(long, value_name = "N", default_value_t = 24)]
    pub ply: usize,

    /// Decides the order of the openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,

    /// Set a USI option in both engines; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    option: Vec<(String, String)>,

    /// Set a USI option in the first engine
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    first_option: Vec<(String, String)>,

    /// Set a USI option in the second engine
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    second_option: Vec<(String, String)>,

    /// What to call the engines [default: their own names]
    #[arg(long, value_name = "FIRST,SECOND", value_parser = names)]
    pub names: Option<[String; 2]>,

    /// Stop once it is clear whether the first engine leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1", value_parser = sprt, allow_hyphen_values = true)]
    pub sprt: Option<Sprt>,

    /// End a game once both engines agree, for three moves each, on a lead of this many points
    #[arg(long, value_name = "POINTS", value_parser = clap::value_parser!(u16).range(1..=31_112))]
    pub adjudicate: Option<u16>,

    /// Draw a game after this many moves
    #[arg(long, value_name = "N", default_value_t = Rules::default().max_moves as u16)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=i64::from(shogi::MAX_PLY)))]
    pub max_moves: u16,

    /// How late a move may be without losing on time
    #[arg(long, value_name = "TIME", default_value = "100ms", value_parser = time)]
    pub margin: Duration,

    /// Save the games as JSON Lines. If the file has games of this match, go on from them
    #[arg(long, value_name = "PATH")]
    pub save: Option<PathBuf>,

    /// Games to play at once
    #[arg(long, value_name = "N", default_value = "1")]
    pub jobs: NonZeroUsize,

    /// How to print the result
    #[arg(long, value_enum, default_value = "text")]
    pub format: TextOrJson,

    /// Nodes for each move
    #[arg(long, help_heading = LIMITS, value_name = "N", value_parser = counts)]
    nodes: Option<[u64; 2]>,

    /// A fixed time for each move, such as 100ms or 2s
    #[arg(long, help_heading = LIMITS, value_name = "TIME", value_parser = times)]
    movetime: Option<[Duration; 2]>,

    /// Main time for the game, such as 10s or 5m
    #[arg(long, help_heading = LIMITS, value_name = "TIME", value_parser = times)]
    time: Option<[Duration; 2]>,

    /// Time for each move once the main time has gone
    #[arg(long, help_heading = LIMITS, value_name = "TIME", value_parser = times)]
    byoyomi: Option<[Duration; 2]>,

    /// Time added for each move
    #[arg(long, help_heading = LIMITS, value_name = "TIME", value_parser = times)]
    increment: Option<[Duration; 2]>,
}

impl Args {
    /// Each engine's options, its own last so that they prevail.
    pub fn options(&self) -> [Vec<(String, String)>; 2] {
        [&self.first_option, &self.second_option].map(|own| [&self.option[..], own].concat())
    }

    /// Each engine's limits. Limits that make no time control are bad usage, and end the program.
    pub fn limits(&self) -> [Limits; 2] {
        [0, 1].map(|engine| {
            let [movetime, time, byoyomi, increment] =
                [self.movetime, self.time, self.byoyomi, self.increment]
                    .map(|times| times.unwrap_or_default()[engine]);
            let nodes = self.nodes.unwrap_or_default()[engine];
            let limits = Limits { nodes, movetime, time, byoyomi, increment };
            let fault = if limits == Limits::default() {
                "needs --nodes, --movetime, --time, --byoyomi or --increment"
            } else if !byoyomi.is_zero() && !increment.is_zero() {
                "cannot have both --byoyomi and --increment"
            } else if !movetime.is_zero() && !(time + byoyomi + increment).is_zero() {
                "cannot have both --movetime and a clock"
            } else {
                return limits;
            };
            let engine = ["first", "second"][engine];
            let text = format!("the {engine} engine {fault}\n");
            clap::Error::raw(ErrorKind::ArgumentConflict, text).exit()
        })
    }
}

fn names(text: &str) -> Result<[String; 2], &'static str> {
    let (first, second) = text.split_once(',').ok_or("expected two names, such as new,old")?;
    Ok([first.to_owned(), second.to_owned()])
}

fn sprt(text: &str) -> Result<Sprt, &'static str> {
    let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.is_finite());
    match text.split_once(',').map(|(elo0, elo1)| (elo(elo0), elo(elo1))) {
        Some((Some(elo0), Some(elo1))) if elo0 < elo1 => Ok(Sprt { elo0, elo1 }),
        _ => Err("expected two numbers, the smaller first, such as 0,10"),
    }
}

fn time(text: &str) -> Result<Duration, &'static str> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = match &text[number.len()..] {
        "ms" => Some(1.0),
        "s" => Some(1000.0),
        "m" => Some(60_000.0),
        "h" => Some(3_600_000.0),
        _ => (text == "0").then_some(0.0),
    };
    let number = number.parse::<f64>().ok().filter(|number| *number >= 0.0);
    let time = number.zip(unit).map(|(number, unit)| (number * unit).round() as u64);
    let time = time.map(Duration::from_millis).filter(|&time| time <= LONGEST_TIME);
    time.ok_or("expected a time with its unit, such as 100ms, 1.5s or 10m, up to 1000h")
}

fn times(text: &str) -> Result<[Duration; 2], &'static str> {
    each(text, time)
}

fn counts(text: &str) -> Result<[u64; 2], &'static str> {
    const EXPECTED: &str = "expected a whole number such as 20000, or two such as 20000,10000";
    // `20,000` would otherwise pass for 20 and none.
    each(text, |word| word.parse().ok().filter(|n: &u64| n.to_string() == word).ok_or(EXPECTED))
}

/// One value for both engines, or one each.
fn each<T>(
    text: &str,
    parse: impl Fn(&str) -> Result<T, &'static str>,
) -> Result<[T; 2], &'static str> {
    let (first, second) = text.split_once(',').unwrap_or((text, text));
    Ok([parse(first.trim())?, parse(second.trim())?])
}
