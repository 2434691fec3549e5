//! The engine's USI options. `setoption` only records a value; the costly ones take effect together,
//! so their order does not matter.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::time::Duration;

use formations::Catalogue;
use messages::{Error, Lang, message};
use policy::{Level, Policy};
use usi::{Kind, OptionSpec};

use crate::plan::{BookChoice, Planner, Wishes};
use crate::{Opponent, Strength};
use engine::{Engine, EnteringKingRule, Evaluation};

const THREADS: &str = "Threads";
const HASH: &str = "USI_Hash";
const MULTI_PV: &str = "MultiPV";
const OVERHEAD: &str = "MoveOverhead";
const ENTERING_KING: &str = "EnteringKingRule";
const EVALUATION: &str = "Evaluation";
const EVAL_FILE: &str = "EvalFile";
const FV_SCALE: &str = "FV_SCALE";
const OWN_BOOK: &str = "USI_OwnBook";
const BOOK_FILE: &str = "BookFile";
const BOOK_MOVES: &str = "BookMoves";
const OPENING: &str = "Opening";
const CASTLE: &str = "Castle";
const DIAGRAM_FILE: &str = "DiagramFile";
const HUMAN_LEVEL: &str = "HumanLevel";
const HUMAN_STRENGTH: &str = "HumanStrength";
const HUMAN_POLICY: &str = "HumanPolicy";
const SEED: &str = "Seed";
const LANGUAGE: &str = "Language";

const HAND_WRITTEN: &str = "hand-written";

pub struct Options {
    specs: Vec<OptionSpec>,
    values: HashMap<String, String>,
    changed: BTreeSet<Group>,
    failed: BTreeSet<Group>,
    planner: Option<Planner>,
    /// `None` for the built-in one, which is not read until it is needed.
    policy: Option<Policy>,
}

/// Options that take effect together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Table,
    Evaluation,
    Plan,
    Policy,
}

fn specs(lang: Lang) -> Vec<OptionSpec> {
    let spec = |name: &str, kind, default: &str| OptionSpec {
        name: name.to_owned(),
        kind,
        default: default.to_owned(),
    };
    let spin =
        |name, default: i64, min, max| spec(name, Kind::Spin { min, max }, &default.to_string());
    let combo =
        |choices: &[&str]| Kind::Combo(choices.iter().map(|&choice| choice.into()).collect());
    let formations = |kind| {
        let ids = Catalogue::built_in().all(kind).map(|formation| formation.id.as_str());
        combo(&["none", "auto"].into_iter().chain(ids).collect::<Vec<_>>())
    };
    let usual = Wishes::default();
    vec![
        spin(THREADS, 1, 1, engine::most_threads() as i64),
        spin(HASH, 64, 1, 1 << 20),
        // Only says that the GUI will send `go ponder`.
        spec("USI_Ponder", Kind::Check, "false"),
        spin(MULTI_PV, 1, 1, 600),
        spin(OVERHEAD, 30, 0, 60_000),
        spec(
            ENTERING_KING,
            combo(&EnteringKingRule::ALL.map(EnteringKingRule::id)),
            EnteringKingRule::default().id(),
        ),
        spec(EVALUATION, combo(&["network", HAND_WRITTEN]), "network"),
        spec(EVAL_FILE, Kind::Filename, ""),
        spin(FV_SCALE, Evaluation::DEFAULT_FV_SCALE.into(), 1, 128),
        spec(OWN_BOOK, Kind::Check, "true"),
        spec(BOOK_FILE, Kind::Filename, ""),
        spin(BOOK_MOVES, usual.book_moves as i64, 0, 1000),
        spec(OPENING, formations(formations::Kind::Opening), &usual.opening),
        spec(CASTLE, formations(formations::Kind::Castle), &usual.castle),
        spec(DIAGRAM_FILE, Kind::Filename, ""),
        spec(HUMAN_LEVEL, combo(&["off", Level::Pro.name(), Level::Amateur.name()]), "off"),
        spec(
            HUMAN_STRENGTH,
            Kind::Combo(Strength::all().map(Strength::id).collect()),
            &Strength::default().id(),
        ),
        spec(HUMAN_POLICY, Kind::Filename, ""),
        spin(SEED, 0, 0, i32::MAX.into()),
        spec(LANGUAGE, combo(&["en", "ja"]), if lang == Lang::Japanese { "ja" } else { "en" }),
    ]
}

impl Options {
    pub fn new(lang: Lang) -> Self {
        let specs = specs(lang);
        let values = specs.iter().map(|spec| (spec.name.clone(), spec.default.clone())).collect();
        let changed = BTreeSet::from([Group::Table, Group::Plan]);
        Self { specs, values, changed, failed: BTreeSet::new(), planner: None, policy: None }
    }

    pub fn specs(&self) -> &[OptionSpec] {
        &self.specs
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let spec = OptionSpec::find(&self.specs, name)?;
        let value = match spec.name.as_str() {
            // The planner also knows these by their names, and knows the user's own diagrams.
            OPENING | CASTLE => value.to_owned(),
            _ => spec.check(value)?,
        };
        self.values.insert(spec.name.clone(), value);
        self.changed.extend(match spec.name.as_str() {
            HASH => Some(Group::Table),
            EVALUATION | EVAL_FILE | FV_SCALE => Some(Group::Evaluation),
            OWN_BOOK | BOOK_FILE | BOOK_MOVES | OPENING | CASTLE | DIAGRAM_FILE => {
                Some(Group::Plan)
            }
            HUMAN_POLICY => Some(Group::Policy),
            _ => None,
        });
        Ok(())
    }

    /// A file that could not be read may have been put right since.
    pub fn retry_failures(&mut self) {
        self.changed.append(&mut self.failed);
    }

    /// Puts what has changed into effect. Where that fails, what was there stays.
    pub fn apply(&mut self, engine: &mut Engine) -> Vec<Error> {
        engine.set_threads(self.number(THREADS));
        let mut faults = Vec::new();
        for group in std::mem::take(&mut self.changed) {
            let result = match group {
                Group::Table => engine.set_hash(self.hash()),
                Group::Evaluation => self.evaluation().map(|loaded| engine.set_evaluation(loaded)),
                Group::Plan => Planner::new(&self.wishes())
                    .map(|planner| faults.extend_from_slice(self.planner.insert(planner).notes())),
                Group::Policy => {
                    let loaded = self.path(HUMAN_POLICY).map(|path| Policy::load(&path));
                    loaded.transpose().map(|policy| self.policy = policy)
                }
            };
            if let Err(cause) = result {
                self.failed.insert(group);
                faults.push(cause.context(|cause| match group {
                    Group::Table => message!("serve.table_kept", cause = cause),
                    Group::Evaluation => message!("serve.evaluation_kept", cause = cause),
                    Group::Plan => message!("serve.plan_kept", cause = cause),
                    Group::Policy => message!("opponent.policy_kept", cause = cause),
                }));
            }
        }
        faults
    }

    /// The book and the plan, unless they have never been read without fault.
    pub fn planner(&self) -> Option<&Planner> {
        self.planner.as_ref()
    }

    /// The human-like opponent, if it is switched on.
    pub fn opponent(&self, evaluation: &Evaluation) -> Option<Opponent> {
        Some(Opponent {
            level: Level::ALL.into_iter().find(|level| level.name() == self.values[HUMAN_LEVEL])?,
            strength: Strength::from_id(&self.values[HUMAN_STRENGTH])?,
            policy: self.policy.clone().unwrap_or_else(Policy::embedded),
            evaluation: evaluation.clone(),
        })
    }

    /// Whether the user has chosen an opening, a castle or a book. If not, the human-like opponent
    /// needs no book: its policy knows how its level opens.
    pub fn has_wishes(&self) -> bool {
        let is_named = |name| !["", "none"].contains(&self.values[name].to_lowercase().as_str());
        is_named(OPENING) || is_named(CASTLE) || self.path(BOOK_FILE).is_some()
    }

    /// The seed of every game, if the user has fixed one.
    pub fn seed(&self) -> Option<u64> {
        Some(self.number(SEED) as u64).filter(|&seed| seed != 0)
    }

    pub fn hash(&self) -> usize {
        self.number(HASH)
    }

    pub fn lines(&self) -> usize {
        self.number(MULTI_PV)
    }

    pub fn overhead(&self) -> Duration {
        Duration::from_millis(self.number(OVERHEAD) as u64)
    }

    pub fn entering_king(&self) -> EnteringKingRule {
        let is_chosen = |rule: &EnteringKingRule| rule.id() == self.values[ENTERING_KING];
        EnteringKingRule::ALL.into_iter().find(is_chosen).unwrap_or_default()
    }

    pub fn lang(&self) -> Lang {
        if self.values[LANGUAGE] == "ja" { Lang::Japanese } else { Lang::English }
    }

    fn evaluation(&self) -> Result<Evaluation, Error> {
        match self.path(EVAL_FILE) {
            _ if self.values[EVALUATION] == HAND_WRITTEN => Ok(Evaluation::hand_written()),
            None => Ok(Evaluation::embedded()),
            Some(path) => {
                // YaneuraOu's users know a network by its folder.
                let file = if path.is_dir() { path.join("nn.bin") } else { path };
                // GUIs send every option, so the default is not taken for a choice.
                let chosen = Some(self.number(FV_SCALE) as u16);
                Evaluation::load(&file, chosen.filter(|&it| it != Evaluation::DEFAULT_FV_SCALE))
            }
        }
    }

    fn wishes(&self) -> Wishes {
        Wishes {
            opening: self.values[OPENING].clone(),
            castle: self.values[CASTLE].clone(),
            diagrams: self.path(DIAGRAM_FILE).into_iter().collect(),
            book: match self.values[OWN_BOOK].as_str() {
                "true" => self.path(BOOK_FILE).map_or(BookChoice::BuiltIn, BookChoice::File),
                _ => BookChoice::Off,
            },
            book_moves: self.number(BOOK_MOVES),
        }
    }

    /// Windows puts quotes round a path that it copies.
    fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.values[name].trim_matches('"')).filter(|path| !path.is_empty()).map(PathBuf::from)
    }

    fn number(&self, name: &str) -> usize {
        self.values[name].parse().expect("a value is checked when it is set")
    }
}
