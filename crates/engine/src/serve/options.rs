//! The engine's USI options. `setoption` only records a value; the costly ones take effect together,
//! so their order does not matter.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use messages::{Lang, Message, message};
use usi::{Kind, OptionSpec};

use crate::{Engine, Evaluation};

const THREADS: &str = "Threads";
const HASH: &str = "USI_Hash";
const MULTI_PV: &str = "MultiPV";
const OVERHEAD: &str = "MoveOverhead";
const EVALUATION: &str = "Evaluation";
const EVAL_FILE: &str = "EvalFile";
const FV_SCALE: &str = "FV_SCALE";
const LANGUAGE: &str = "Language";

const HAND_WRITTEN: &str = "hand-written";

pub struct Options {
    specs: Vec<OptionSpec>,
    values: HashMap<String, String>,
    /// The options set since they last took effect.
    changed: Vec<String>,
    failed: Vec<String>,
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
    vec![
        spin(THREADS, 1, 1, 256),
        spin(HASH, 64, 1, 1 << 20),
        // Only says that the GUI will send `go ponder`.
        spec("USI_Ponder", Kind::Check, "false"),
        spin(MULTI_PV, 1, 1, 600),
        spin(OVERHEAD, 30, 0, 60_000),
        spec(EVALUATION, combo(&["network", HAND_WRITTEN]), "network"),
        spec(EVAL_FILE, Kind::Filename, ""),
        spin(FV_SCALE, Evaluation::DEFAULT_FV_SCALE.into(), 1, 128),
        spec(LANGUAGE, combo(&["en", "ja"]), if lang == Lang::Japanese { "ja" } else { "en" }),
    ]
}

impl Options {
    pub fn new(lang: Lang) -> Self {
        let specs = specs(lang);
        let values = specs.iter().map(|spec| (spec.name.clone(), spec.default.clone())).collect();
        Self { specs, values, changed: vec![HASH.to_owned()], failed: Vec::new() }
    }

    pub fn specs(&self) -> &[OptionSpec] {
        &self.specs
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Message> {
        let spec = OptionSpec::find(&self.specs, name)?;
        self.values.insert(spec.name.clone(), spec.check(value)?);
        self.changed.push(spec.name.clone());
        Ok(())
    }

    /// A file that could not be read may have been put right since.
    pub fn retry_failures(&mut self) {
        self.changed.append(&mut self.failed);
    }

    /// Gives the engine what has changed. Where that fails, it keeps what it had.
    pub fn apply(&mut self, engine: &mut Engine) -> Vec<Message> {
        let changed = std::mem::take(&mut self.changed);
        let any = |names: &[&str]| changed.iter().any(|name| names.contains(&name.as_str()));
        let mut results = Vec::new();
        engine.set_threads(self.number(THREADS));
        if any(&[HASH]) {
            results.push((HASH, engine.set_hash(self.number(HASH))));
        }
        if any(&[EVALUATION, EVAL_FILE, FV_SCALE]) {
            let loaded = self.evaluation().map(|evaluation| engine.set_evaluation(evaluation));
            results.push((EVAL_FILE, loaded));
        }
        let failures = results.into_iter().filter_map(|(name, result)| Some((name, result.err()?)));
        failures
            .map(|(name, cause)| {
                self.failed.push(name.to_owned());
                message!("serve.not_applied", name = name, cause = cause)
            })
            .collect()
    }

    pub fn lines(&self) -> usize {
        self.number(MULTI_PV)
    }

    pub fn overhead(&self) -> Duration {
        Duration::from_millis(self.number(OVERHEAD) as u64)
    }

    pub fn lang(&self) -> Lang {
        if self.values[LANGUAGE] == "ja" { Lang::Japanese } else { Lang::English }
    }

    fn evaluation(&self) -> Result<Evaluation, Message> {
        match self.path(EVAL_FILE) {
            _ if self.values[EVALUATION] == HAND_WRITTEN => Ok(Evaluation::hand_written()),
            None => Ok(Evaluation::embedded()),
            Some(path) => {
                // YaneuraOu's users know a network by its folder.
                let file = if path.is_dir() { path.join("nn.bin") } else { path };
                Evaluation::load(&file, self.number(FV_SCALE) as u16)
            }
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
