//! A game as rows, one for each move, and a collection of them.

use std::num::NonZeroU32;
use std::path::Path;

use fallibility::player::first_loss;
use fallibility::{BLUNDER_LOSS, Belief, Clock, Conditions, Evidence, Variable, Variables};
use messages::{Error, error};
use policy::Level;
use records::clock::TimeControl;
use review::players::written_rank;
use review::{Cache, Reviewer};
use serde::Deserialize;
use shogi::{Color, Game, Sides};
use storage::Format;

use super::{FOLDS, sheet};

/// What `study risk --cache` used to keep: the paper's variables alone. It is only read.
const FIRST_FORMAT: Format = Format { kind: "risk-rows", version: 1 };
/// Thinning passes over this many moves at the start of most games.
const EARLY_MOVES: usize = 50;

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub level: Level,
    pub game: String,
    /// The game's place among those of its level, from 1.
    pub number: usize,
    pub ply: usize,
    pub sfen: String,
    /// How many positions of the collection this one stands for.
    pub weight: f64,
    /// The mover's name and rank, and each side's seconds, as the record has them.
    pub player: Option<String>,
    pub rank: Option<String>,
    pub main_time: Option<f64>,
    pub is_handicap: bool,
    pub clock: Clock,
    pub played: String,
    /// Its place among the evidence's options, and what it lost as in [`first_loss`].
    pub place: usize,
    pub first_loss: f64,
    /// As a review gives them, after confirming swings.
    pub win_rate: f64,
    pub loss: f64,
    /// Whether the mover won, if anybody did.
    pub won: Option<bool>,
    /// Whether the record gives the move's consumption time.
    pub timed: bool,
    pub variables: Variables,
    pub evidence: Evidence,
}

/// All that the paper's regression needs of a row.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) struct Case {
    pub variables: Variables,
    pub amateur: bool,
    pub mistake: bool,
    #[serde(default = "one")]
    pub weight: f64,
}

#[derive(Default)]
pub struct Collection {
    pub(super) conditions: Option<Conditions>,
    pub(super) rows: Vec<Row>,
    /// From files of the first format.
    pub(super) cases: Vec<Case>,
}

/// How to analyse a collection's games.
pub struct Plan<'a> {
    pub reviewer: &'a Reviewer,
    pub level: Level,
    pub cache: Option<&'a Cache>,
    /// One game in this many has its early moves analysed.
    pub thinning: NonZeroU32,
}

fn one() -> f64 {
    1.0
}

/// `number` is the game's place among those of its level.
pub fn analyse(plan: &Plan, game: &Game, name: &str, number: usize) -> Result<Vec<Row>, Error> {
    let history = game.history(usize::MAX);
    // By its moves, so that the choice does not fall in step with the shards.
    let is_whole = crc32fast::hash(history.usi().as_bytes()).is_multiple_of(plan.thinning.get());
    let skipped = if is_whole { 0 } else { EARLY_MOVES.min(history.moves().len()) };
    let (entries, all_features) = Cache::around(plan.cache, plan.reviewer, game, |reviewer| {
        reviewer.survey(game, skipped, &())
    })?;
    let times = game.main_line().skip(1 + skipped).map(|id| game.node(id).time);
    let rows = entries.iter().zip(all_features.windows(2)).zip(times).filter_map(
        |((entry, pair), time)| {
            let (reading, next) = (&pair[0].reading, &pair[1].reading);
            let (mut variables, played) = (entry.variables?, entry.played.as_ref()?);
            variables[Variable::ConsumptionTime] =
                time.map_or(0.0, |it| it.spent.as_secs_f64() / 60.0);
            Some(Row {
                level: plan.level,
                game: name.to_owned(),
                number,
                ply: entry.ply,
                sfen: game.history(entry.ply - 1).position().sfen(),
                weight: if entry.ply <= EARLY_MOVES { plan.thinning.get().into() } else { 1.0 },
                player: game.player(entry.mover).map(String::from),
                rank: written_rank(game, entry.mover).map(String::from),
                main_time: TimeControl::of(game).map(|control| control.main),
                is_handicap: entry.sides == Sides::Handicap,
                clock: entry.situation.clock,
                played: played.mv.to_usi(),
                place: reading.place(played.mv)?,
                first_loss: first_loss(&reading.evidence, &next.evidence),
                win_rate: entry.win_rate(),
                loss: played.loss,
                won: game.winner().map(|winner| winner == entry.mover),
                timed: time.is_some(),
                variables,
                evidence: reading.evidence.clone(),
            })
        },
    );
    Ok(rows.collect())
}

impl Row {
    pub(super) fn mover(&self) -> Color {
        if self.sfen.contains(" w ") { Color::White } else { Color::Black }
    }

    pub(super) fn is_of_game(&self, other: &Self) -> bool {
        (self.level, self.number, &self.game) == (other.level, other.number, &other.game)
    }

    /// Tells players apart. One without a name is taken to have played only this game.
    pub(super) fn who(&self) -> String {
        let nameless = || format!("{} {} {}", self.game, self.number, self.mover().to_index());
        let name = self.player.clone().unwrap_or_else(nameless);
        // A CSV file may have put an apostrophe before it.
        format!("{} {}", self.level.name(), name.trim_start_matches('\''))
    }

    pub(super) fn fold(&self) -> usize {
        crc32fast::hash(self.who().as_bytes()) as usize % FOLDS
    }

    /// An amateur's, by the record's rank.
    pub(super) fn stated_strength(&self) -> Option<f64> {
        Belief::amateur_strength(self.rank.as_deref().filter(|_| self.level == Level::Amateur)?)
    }

    pub(super) fn is_mistake(&self) -> bool {
        self.loss >= BLUNDER_LOSS
    }

    /// For a regression on losing `loss` or more.
    pub(super) fn case(&self, loss: f64) -> Case {
        let (variables, amateur) = (self.variables, self.level == Level::Amateur);
        Case { variables, amateur, mistake: self.loss >= loss, weight: self.weight }
    }
}

impl Collection {
    pub fn rows(&self) -> Vec<&Row> {
        self.rows.iter().collect()
    }

    /// Rows of different engines or policies cannot be fitted together. The model knows each row's
    /// nodes, and is said to be fitted to the fewest.
    pub fn add(&mut self, conditions: &Conditions, rows: Vec<Row>) -> Result<(), Error> {
        let known = self.conditions.get_or_insert_with(|| conditions.clone());
        known.nodes = known.nodes.min(conditions.nodes);
        if (&known.engine, &known.policy) != (&conditions.engine, &conditions.policy) {
            let tell = |it: &Conditions| format!("{}, {}", it.engine, it.policy);
            return Err(error!(
                Conflict,
                "risk.mixed",
                found = tell(conditions),
                known = tell(known)
            ));
        }
        self.rows.extend(rows);
        Ok(())
    }

    /// Adds a file that `study analyse` wrote, or one of the first format.
    pub fn read(&mut self, path: &Path) -> Result<(), Error> {
        let bytes = std::fs::read(path).map_err(|error| storage::io_error(path, &error))?;
        let read = match FIRST_FORMAT.claims(&bytes) {
            true => self.read_first_format(&bytes),
            false => sheet::read(&bytes, |conditions, row| self.add(conditions, vec![row])),
        };
        read.map_err(|cause| cause.in_file(path))
    }

    fn read_first_format(&mut self, bytes: &[u8]) -> Result<(), Error> {
        #[derive(Deserialize)]
        struct Kept {
            source: String,
            rows: Vec<Case>,
        }
        let kept = serde_json::from_slice::<Kept>(FIRST_FORMAT.open(bytes)?).ok();
        let kept = kept.ok_or_else(|| FIRST_FORMAT.damaged())?;
        let conditions = first_conditions(&kept.source).ok_or_else(|| FIRST_FORMAT.damaged())?;
        self.cases.extend(kept.rows);
        self.add(&conditions, Vec::new())
    }

    /// Puts the rows in one order, however they were sharded, and drops any that were given twice.
    pub fn settle(&mut self) {
        fn key(row: &Row) -> (usize, usize, &str, usize, &str) {
            (row.level as usize, row.number, &row.game, row.ply, &row.sfen)
        }
        self.rows.sort_by(|a, b| key(a).cmp(&key(b)));
        self.rows.dedup_by(|a, b| key(a) == key(b));
    }
}

/// The first format's source begins with its conditions as Rust's `Debug` wrote them.
fn first_conditions(source: &str) -> Option<Conditions> {
    let (engine, rest) =
        source.strip_prefix("Conditions { engine: \"")?.split_once("\", nodes: ")?;
    let (nodes, rest) = rest.split_once(", policy: \"")?;
    let (policy, _) = rest.split_once('"')?;
    Some(Conditions { engine: engine.into(), nodes: nodes.parse().ok()?, policy: policy.into() })
}
