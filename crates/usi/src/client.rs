//! The GUI's side of a conversation with an engine process.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use arena::{Outcome, Process, Silence};
use messages::{Error, error, message};
use shogi::History;

use crate::command::split_word;
use crate::{BestMove, ERROR_PREFIX, Go, Info, Kind, OptionSpec};

/// Set wherever an engine has the option and the user does not say otherwise. One thread makes a
/// search repeatable; a small table is quick to clear; a book move has no score; and some engines
/// hold back their lines during short searches.
const PRESETS: [(&str, &str); 6] = [
    ("Threads", "1"),
    ("USI_Hash", "32"),
    ("USI_Ponder", "false"),
    ("USI_OwnBook", "false"),
    ("BookFile", "no_book"),
    ("PvInterval", "0"),
];
/// Every engine must accept these, declared or not.
const STANDARD_OPTIONS: [&str; 2] = ["name USI_Hash type spin min 1", "name USI_Ponder type check"];
/// A search that is limited by nodes is given the time that it needs at this speed.
const SLOWEST_NODES_PER_SECOND: u64 = 10_000;
/// An engine that reports this many times its node limit, and the slack, is ignoring it.
const NODE_OVERRUN: u64 = 2;
const NODE_SLACK: u64 = 10_000;

/// How long to wait for an engine.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    /// The wait for `usiok`.
    pub greeting: Duration,
    /// The wait for `readyok`, before which an engine may load or compile a large network.
    pub ready: Duration,
    /// The wait for `bestmove` beyond what the limits allow, and again after `stop`.
    pub search: Duration,
}

/// Why an engine gave no answer. It is of no more use until [`Client::restart`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    Hung(Error),
    Crashed(Error),
}

/// An engine that has started, taken its options and said that it is ready.
pub struct Client {
    process: Process,
    path: PathBuf,
    settings: Vec<(String, String)>,
    patience: Patience,
    name: String,
    options: Vec<OptionSpec>,
}

impl Default for Patience {
    fn default() -> Self {
        let [greeting, ready, search] = [60, 300, 15].map(Duration::from_secs);
        Self { greeting, ready, search }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        let (Failure::Hung(message) | Failure::Crashed(message)) = failure;
        message
    }
}

impl Client {
    pub fn start(
        path: &Path,
        settings: &[(String, String)],
        patience: Patience,
    ) -> Result<Self, Error> {
        let mut client = Self {
            process: Process::start(path)?,
            path: path.to_owned(),
            settings: settings.to_vec(),
            patience,
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            options: Vec::new(),
        };
        client.prepare().map_err(|cause| client.blame(cause))?;
        Ok(client)
    }

    pub fn restart(&mut self) -> Result<(), Error> {
        *self = Self::start(&self.path, &self.settings, self.patience)?;
        Ok(())
    }

    /// The name that the engine gives, or else its file's.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Says which engine a problem is about.
    pub fn blame(&self, cause: Error) -> Error {
        let path = self.path.as_path();
        cause
            .context(|cause| message!("outside.engine", path = path, cause = cause))
            .with_file(path)
    }

    /// Makes the engine forget earlier searches. Some do so on `isready`, others on `usinewgame`.
    pub fn new_game(&mut self) -> Result<(), Failure> {
        self.offer("Clear Hash", "");
        self.wait_until_ready()?;
        self.process.send("usinewgame");
        Ok(())
    }

    /// Waits until the engine has done all that it was told, and returns its first complaint.
    pub fn wait_until_ready(&mut self) -> Result<Option<String>, Failure> {
        let lines = self.ask("isready", "readyok", self.patience.ready)?;
        Ok(lines.iter().find_map(|line| line.strip_prefix(ERROR_PREFIX)).map(str::to_owned))
    }

    pub fn game_over(&self, outcome: Outcome) {
        self.process.send(match outcome {
            Outcome::Win => "gameover win",
            Outcome::Draw => "gameover draw",
            Outcome::Loss => "gameover lose",
        });
    }

    /// Searches, passing on each `info` line. An engine that overruns its limits is told to stop.
    pub fn search(
        &mut self,
        history: &History,
        go: &Go,
        mut on_info: impl FnMut(Info),
    ) -> Result<BestMove, Failure> {
        self.process.send(&history.usi());
        self.process.send(&go.to_string());
        let started = Instant::now();
        let mut deadline = started + longest_search(history, go) + self.patience.search;
        let most_nodes =
            go.nodes.map(|n| n.saturating_mul(NODE_OVERRUN).saturating_add(NODE_SLACK));
        let mut stopped = false;
        loop {
            let overrun = match self.process.receive(deadline) {
                Ok(line) => match split_word(&line) {
                    ("bestmove", rest) => return Ok(BestMove::parse(rest)),
                    ("info", rest) => {
                        let info = Info::parse(rest);
                        let overrun = most_nodes.is_some() && info.nodes > most_nodes;
                        on_info(info);
                        overrun
                    }
                    _ => false,
                },
                Err(Silence::TimedOut) if !stopped => true,
                Err(silence) => return Err(self.failure(silence, "bestmove", started)),
            };
            if overrun && !stopped {
                self.process.send("stop");
                (stopped, deadline) = (true, Instant::now() + self.patience.search);
            }
        }
    }

    /// Sets an option if the engine has it, it takes the value, and the user has not set it.
    pub(crate) fn offer(&self, name: &str, value: &str) {
        let Ok(spec) = OptionSpec::find(&self.options, name) else { return };
        let chosen = |(name, _): &(String, _)| OptionSpec::find(&self.options, name) == Ok(spec);
        // A word such as `no_book` is no file's name.
        if !matches!(spec.kind, Kind::Filename | Kind::String)
            && !self.settings.iter().any(chosen)
            && let Ok(value) = spec.check(value)
        {
            self.process.send(&spec.command(&value));
        }
    }

    /// How many lines one search can give.
    pub(crate) fn most_lines(&self) -> usize {
        match OptionSpec::find(&self.options, "MultiPV").map(|spec| &spec.kind) {
            Ok(&Kind::Spin { max, .. }) => usize::try_from(max.max(1)).unwrap_or(usize::MAX),
            _ => 1,
        }
    }

    pub(crate) fn set_lines(&self, lines: usize) {
        if let Ok(spec) = OptionSpec::find(&self.options, "MultiPV") {
            self.process.send(&spec.command(&lines.to_string()));
        }
    }

    fn prepare(&mut self) -> Result<(), Error> {
        for line in self.ask("usi", "usiok", self.patience.greeting)? {
            match split_word(&line) {
                ("option", rest) => self.options.extend(OptionSpec::parse(rest)),
                ("id", rest) => match split_word(rest) {
                    ("name", name) if !name.is_empty() => self.name = name.to_owned(),
                    _ => {}
                },
                _ => {}
            }
        }
        for spec in STANDARD_OPTIONS.into_iter().filter_map(OptionSpec::parse) {
            if OptionSpec::find(&self.options, &spec.name).is_err() {
                self.options.push(spec);
            }
        }
        PRESETS.iter().for_each(|(name, value)| self.offer(name, value));
        for (name, value) in &self.settings {
            let spec = OptionSpec::find(&self.options, name)?;
            self.process.send(&spec.command(&spec.check(value)?));
        }
        // Going on would silently use, say, another network than the one asked for.
        match self.wait_until_ready()? {
            Some(complaint) => Err(error!(Engine, "outside.complained", complaint = complaint)),
            None => Ok(()),
        }
    }

    /// Sends `command`, and returns the lines that come before `answer`.
    fn ask(&mut self, command: &str, answer: &str, wait: Duration) -> Result<Vec<String>, Failure> {
        const MOST_LINES_KEPT: usize = 10_000;
        self.process.send(command);
        let (started, mut lines) = (Instant::now(), Vec::new());
        loop {
            match self.process.receive(started + wait) {
                Ok(line) if line == answer => return Ok(lines),
                Ok(line) if lines.len() < MOST_LINES_KEPT => lines.push(line),
                Ok(_) => {}
                Err(silence) => return Err(self.failure(silence, answer, started)),
            }
        }
    }

    fn failure(&mut self, silence: Silence, awaited: &str, since: Instant) -> Failure {
        match silence {
            Silence::TimedOut => {
                let seconds = since.elapsed().as_secs();
                Failure::Hung(error!(Engine, "outside.hung", awaited = awaited, seconds = seconds))
            }
            Silence::Exited => {
                let ending = self.process.exit_message();
                Failure::Crashed(error!(
                    Engine,
                    "outside.crashed",
                    awaited = awaited,
                    ending = ending
                ))
            }
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.process.send("quit");
    }
}

/// The most time that an obedient engine would take.
fn longest_search(history: &History, go: &Go) -> Duration {
    let seconds = |nodes: u64| (nodes / SLOWEST_NODES_PER_SECOND).min(u32::MAX.into());
    let on_nodes = go.nodes.map(|nodes| Duration::from_secs(seconds(nodes)));
    go.time_allowed(history.position().turn()).or(on_nodes).unwrap_or_default()
}
