//! `kansosen predict`: the moves a person would probably play, in each position of a game.

use std::iter::repeat_n;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use intuition::{Guess, Level, Policy};
use messages::{Lang, Message, message};
use serde_json::{Value, json};
use shogi::notation::move_text;
use shogi::{Game, History, Move, Position};
use unicode_width::UnicodeWidthStr;

use super::TextOrJson;
use crate::console::Console;
use crate::input::{self, Record};
use crate::jobs;
use crate::output::Target;
use crate::policy_args::PolicyArgs;

/// The columns of a move in the text form: enough for all but the rarest Japanese ones.
const MOVE_COLUMNS: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    /// Game records, folders of them, `-` for standard input, or an SFEN in quotes
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    policy: PolicyArgs,

    /// A table to read, or one line of JSON for each game
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,

    #[command(flatten)]
    target: Target,

    /// How many games to work on at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

struct Predictor {
    policy: Policy,
    level: Level,
    top: usize,
}

/// The prediction for one position.
struct Turn<'a> {
    /// From 1.
    ply: usize,
    position: &'a Position,
    likeliest: &'a [Guess],
    /// The move played, and how many were likelier. The last position has none.
    played: Option<(Guess, usize)>,
}

enum Report {
    Text(String),
    Json(Value),
}

pub fn run(args: Args, console: &Console) -> Result<(), Message> {
    let policy = args.policy.load()?;
    let predictor = Predictor { policy, level: args.policy.level(), top: args.policy.top() };
    let mut out = args.target.open(&args.files, console)?;
    // Results on the terminal show the progress themselves.
    let progress = args.target.path().map(|_| console.progress(None));
    let mut first = true;
    jobs::in_order(
        repeat_n((), jobs::count(args.jobs)),
        input::games_or_positions(&args.files, console),
        |(), record| match args.format {
            TextOrJson::Text => Report::Text(predictor.text(&record, console.lang)),
            TextOrJson::Json => Report::Json(predictor.json(&record.game)),
        },
        |report| {
            progress.iter().for_each(|progress| progress.inc(1));
            match report {
                Report::Json(game) => out.json(&game),
                Report::Text(text) if std::mem::take(&mut first) => out.line(&text),
                Report::Text(text) => out.line(&format!("\n{text}")),
            }
        },
    )?;
    out.finish()
}

impl Predictor {
    /// Visits each position of the main line, the last one included.
    fn walk(&self, game: &Game, mut visit: impl FnMut(Turn)) {
        let mut history = History::new(game.start().clone());
        for next in game.moves().map(Some).chain([None]) {
            let guesses = self.policy.predict(&history, self.level);
            let rank = guesses.iter().position(|guess| Some(guess.mv) == next);
            visit(Turn {
                ply: history.moves().len() + 1,
                position: history.position(),
                likeliest: &guesses[..self.top.min(guesses.len())],
                played: rank.map(|rank| (guesses[rank], rank)),
            });
            next.into_iter().for_each(|mv| history.play(mv));
        }
    }

    fn json(&self, game: &Game) -> Value {
        let mut entries = Vec::new();
        self.walk(game, |turn| entries.push(turn.json()));
        let mut object = game.id.as_ref().map_or_else(|| json!({}), |id| json!({ "id": id }));
        let last = entries.pop();
        object["level"] = self.level.name().into();
        object["moves"] = entries.into();
        object["final"] = last.into();
        object
    }

    fn text(&self, record: &Record, lang: Lang) -> String {
        let heading = match self.level {
            Level::Pro => message!("policy.heading_pro"),
            Level::Amateur => message!("policy.heading_amateur"),
        };
        let mut lines = vec![record.name(), heading.text(lang), columns(lang)];
        let mut ranks = Vec::new();
        self.walk(&record.game, |turn| {
            ranks.extend(turn.played.map(|(_, rank)| rank));
            lines.push(turn.text(lang));
        });
        if !ranks.is_empty() {
            let within = |places| ranks.iter().filter(|&&rank| rank < places).count();
            let (moves, first, three) = (ranks.len(), within(1), within(3));
            let summary = message!("policy.summary", moves = moves, first = first, three = three);
            lines.push(summary.text(lang));
        }
        lines.join("\n")
    }
}

impl Turn<'_> {
    fn json(&self) -> Value {
        let guess = |it: &Guess| json!({ "move": it.mv.to_usi(), "probability": it.probability });
        let mut entry = json!({ "ply": self.ply });
        if let Some((played, _)) = self.played {
            entry["played"] = played.mv.to_usi().into();
            entry["played_probability"] = played.probability.into();
        }
        entry["human"] = self.likeliest.iter().map(guess).collect();
        entry
    }

    fn text(&self, lang: Lang) -> String {
        let name = |mv: Move| move_text(self.position, mv, lang);
        let cell = |guess: &Guess| format!("{} {}", name(guess.mv), percent(guess.probability));
        let played = match self.played {
            Some((guess, _)) => format!(
                "{}{:>4}",
                padded(&name(guess.mv), MOVE_COLUMNS),
                percent(guess.probability)
            ),
            None => message!("policy.next").text(lang),
        };
        let likeliest = match self.likeliest {
            [] => message!("policy.no_legal_move").text(lang),
            guesses => guesses.iter().map(cell).collect::<Vec<_>>().join("  "),
        };
        row(&self.ply.to_string(), &played, &likeliest)
    }
}

fn columns(lang: Lang) -> String {
    row("", &message!("policy.played").text(lang), &message!("policy.likeliest").text(lang))
}

fn row(ply: &str, played: &str, likeliest: &str) -> String {
    format!("{ply:>4}  {} | {likeliest}", padded(played, MOVE_COLUMNS + "100%".len()))
}

fn padded(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

fn percent(probability: f64) -> String {
    if probability < 0.005 { "<1%".to_owned() } else { format!("{:.0}%", probability * 100.0) }
}
