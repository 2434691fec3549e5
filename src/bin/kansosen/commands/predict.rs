//! `kansosen predict`: the moves a person would probably play, in each position of a game.

use std::iter::repeat_n;
use std::path::PathBuf;
use std::sync::LazyLock;

use fallibility::informed::{Evidence, Weights};
use messages::{Lang, Message, message};
use policy::{Level, MoveProbability, Policy};
use review::EnginePool;
use serde_json::{Value, json};
use shogi::notation::move_text;
use shogi::{Game, History, Move, Position};
use unicode_width::UnicodeWidthStr;

use super::TextOrJson;
use crate::console::Console;
use crate::input::{self, Record};
use crate::jobs;
use crate::output::{Target, printable};
use crate::policy_args::PolicyArgs;
use crate::review_args::EngineArgs;

/// The columns of a move in the text form: enough for all but the rarest Japanese ones.
const MOVE_COLUMNS: usize = 12;

#[derive(clap::Args)]
#[command(mut_arg("nodes", |arg| informed_nodes(arg).requires("informed")))]
#[command(mut_arg("engine", |arg| arg.requires("informed")))]
#[command(mut_arg("eval", |arg| arg.requires("informed")))]
#[command(mut_arg("jobs", |arg| arg.help("How many threads to use [default: one for each core]")))]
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

    /// Search the likely moves too: slower, and right more often
    #[arg(long)]
    informed: bool,

    /// Weights made by `kansosen study informed` [default: the built-in ones]
    #[arg(long, value_name = "FILE", requires = "informed")]
    weights: Option<PathBuf>,

    #[command(flatten)]
    engine: EngineArgs,
}

struct Predictor {
    policy: Policy,
    search: Option<Search>,
    level: Level,
    top: usize,
}

struct Search {
    analysts: EnginePool,
    weights: Weights,
    nodes: u64,
}

/// The prediction for one position.
struct Turn<'a> {
    /// From 1.
    ply: usize,
    position: &'a Position,
    likeliest: &'a [MoveProbability],
    /// The move played, and how many were likelier. The last position has none.
    played: Option<(MoveProbability, usize)>,
}

enum Report {
    Text(String),
    Json(Value),
}

/// `--nodes` as an informed prediction means it.
pub fn informed_nodes(nodes: clap::Arg) -> clap::Arg {
    static DEFAULT: LazyLock<String> =
        LazyLock::new(|| fallibility::informed::DEFAULT_NODES.to_string());
    nodes.default_value(DEFAULT.as_str()).help("The most nodes to search in a position")
}

pub fn run(args: Args, console: &Console) -> Result<(), Message> {
    let search = args.informed.then(|| Search::new(&args)).transpose()?;
    let (policy, level, top) = (args.policy.load()?, args.policy.level(), args.policy.top());
    let predictor = Predictor { policy, search, level, top };
    let mut out = args.target.open(&args.files, console)?;
    // Results on the terminal show the progress themselves.
    let progress = args.target.path().map(|_| console.progress(None));
    // A search shares out each game's positions among its own threads.
    let games_at_once = if args.informed { 1 } else { jobs::count(args.engine.jobs) };
    let mut first = true;
    jobs::in_order(
        repeat_n((), games_at_once),
        input::games_or_positions(&args.files, console),
        |(), record| {
            let report = match args.format {
                TextOrJson::Text => predictor.text(&record, console.lang).map(Report::Text),
                TextOrJson::Json => predictor.json(&record.game).map(Report::Json),
            };
            let notes = predictor.search.iter().flat_map(|search| search.analysts.take_notes());
            notes.for_each(|note| console.note(&note));
            report.map_err(|cause| message!("informed.failed", game = record.name(), cause = cause))
        },
        |report| {
            progress.iter().for_each(|progress| progress.inc(1));
            match report {
                Ok(Report::Json(game)) => out.json(&game)?,
                Ok(Report::Text(text)) if std::mem::take(&mut first) => out.line(&text)?,
                Ok(Report::Text(text)) => out.line(&format!("\n{text}"))?,
                Err(failure) => console.fail(&failure),
            }
            Ok(())
        },
    )?;
    out.finish()
}

impl Search {
    fn new(args: &Args) -> Result<Self, Message> {
        let weights =
            args.weights.as_deref().map_or_else(|| Ok(Weights::embedded()), Weights::load)?;
        Ok(Self { weights, analysts: args.engine.analysts()?, nodes: args.engine.nodes.get() })
    }

    /// The guesses for each position of the main line.
    fn predict(
        &self,
        game: &Game,
        policy: &Policy,
        level: Level,
    ) -> Result<Vec<Vec<MoveProbability>>, Message> {
        let plies: Vec<_> = (0..=game.moves().count()).collect();
        self.analysts.map(&plies, (&(), 1), |analyser, &ply| {
            let evidence =
                Evidence::gather(analyser, policy, &game.history(ply), level, self.nodes)?;
            Ok(self.weights.predict(&evidence, level))
        })
    }
}

impl Predictor {
    /// Visits each position of the main line, the last one included.
    fn walk(&self, game: &Game, mut visit: impl FnMut(Turn)) -> Result<(), Message> {
        let informed = self.search.as_ref().map(|it| it.predict(game, &self.policy, self.level));
        let mut informed = informed.transpose()?.into_iter().flatten();
        let mut history = History::new(game.start().clone());
        for next in game.moves().map(Some).chain([None]) {
            let guesses =
                informed.next().unwrap_or_else(|| self.policy.predict(&history, self.level));
            let rank = guesses.iter().position(|guess| Some(guess.mv) == next);
            visit(Turn {
                ply: history.moves().len() + 1,
                position: history.position(),
                likeliest: &guesses[..self.top.min(guesses.len())],
                played: rank.map(|rank| (guesses[rank], rank)),
            });
            next.into_iter().for_each(|mv| history.play(mv));
        }
        Ok(())
    }

    fn json(&self, game: &Game) -> Result<Value, Message> {
        let mut entries = Vec::new();
        self.walk(game, |turn| entries.push(turn.json()))?;
        let mut object = game.id.as_ref().map_or_else(|| json!({}), |id| json!({ "id": id }));
        let last = entries.pop();
        object["level"] = self.level.name().into();
        if let Some(search) = &self.search {
            object["informed"] = json!({ "engine": search.analysts.name(), "nodes": search.nodes });
        }
        object["moves"] = entries.into();
        object["final"] = last.into();
        Ok(object)
    }

    fn text(&self, record: &Record, lang: Lang) -> Result<String, Message> {
        let mut heading = match self.level {
            Level::Pro => message!("policy.heading_pro"),
            Level::Amateur => message!("policy.heading_amateur"),
        };
        if let Some(Search { analysts, nodes, .. }) = &self.search {
            let engine = printable(&analysts.name());
            heading =
                message!("informed.heading", heading = heading, nodes = *nodes, engine = engine);
        }
        let mut lines = vec![record.name(), heading.text(lang), columns(lang)];
        let mut ranks = Vec::new();
        self.walk(&record.game, |turn| {
            ranks.extend(turn.played.map(|(_, rank)| rank));
            lines.push(turn.text(lang));
        })?;
        if !ranks.is_empty() {
            let within = |places| ranks.iter().filter(|&&rank| rank < places).count();
            let (moves, first, three) = (ranks.len(), within(1), within(3));
            let summary = message!("policy.summary", moves = moves, first = first, three = three);
            lines.push(summary.text(lang));
        }
        Ok(lines.join("\n"))
    }
}

impl Turn<'_> {
    fn json(&self) -> Value {
        let guess =
            |it: &MoveProbability| json!({ "move": it.mv.to_usi(), "probability": it.probability });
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
        let cell =
            |guess: &MoveProbability| format!("{} {}", name(guess.mv), percent(guess.probability));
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
