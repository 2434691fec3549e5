//! The engine behind the USI protocol.
//!
//! The caller's thread reads commands and never waits for a search, so that `stop`, `isready` and
//! the end of the input are always heard. A search borrows the engine on a thread of its own.

mod job;
mod mate;
mod options;
mod think;
mod voice;

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::io::{BufRead, Write};
use std::time::Duration;

use messages::{Error, Lang, error};
use shogi::{History, Position};
use usi::{BestMove, Clock, Command, Go};

use crate::Opponent;
use engine::{Engine, Evaluation};
use job::{Controls, Worker};
use options::Options;
use voice::Voice;

struct Server {
    worker: Worker,
    options: Options,
    opponent: Option<Opponent>,
    voice: Voice,
    /// `None` after a bad `position`: to search the one before would answer the wrong question.
    history: Option<History>,
    /// Picks this game's book moves and human-like moves, unless the user has fixed a seed.
    seed: u64,
    /// Whether the engine has searched since it was last cleared.
    searched: bool,
    /// The last `go`, if it was to ponder and has not been hit.
    pondering: Option<Go>,
}

/// Answers commands until `quit` or the end of `input`. Complaints start out in `lang`.
pub fn serve(mut input: impl BufRead, output: impl Write + Send + 'static, lang: Lang) {
    let voice = Voice::new(output, lang);
    let mut server = Server {
        worker: Worker::new(Engine::new(Evaluation::embedded()), voice.clone()),
        options: Options::new(lang),
        opponent: None,
        voice,
        history: Some(History::new(Position::start())),
        seed: fresh_seed(),
        searched: false,
        pondering: None,
    };
    while let Some(line) = usi::read_line(&mut input) {
        match Command::parse(&line) {
            _ if line.is_empty() => {}
            Ok(Command::Quit) => break,
            command => {
                if let Err(fault) = command.and_then(|command| server.obey(command)) {
                    server.voice.complain(&fault);
                }
            }
        }
    }
    server.worker.stop();
}

impl Server {
    fn obey(&mut self, command: Command) -> Result<(), Error> {
        match command {
            Command::Usi => self.introduce(),
            Command::IsReady => {
                if !self.worker.is_busy() {
                    self.options.retry_failures();
                    self.prepare();
                }
                self.voice.say("readyok");
            }
            Command::SetOption { name, value } => {
                self.options.set(&name, &value)?;
                self.voice.lang = self.options.lang();
            }
            Command::NewGame | Command::GameOver => self.forget_game(),
            Command::Position(history) => {
                self.history = None;
                self.history = Some(*history?);
            }
            Command::Go(go, fault) => self.go(go, fault),
            Command::GoMate(time) => self.go_mate(time),
            Command::PonderHit(clock) => self.ponder_hit(clock),
            Command::Stop | Command::Quit => drop(self.worker.stop()),
            Command::Eval => {
                self.prepare();
                let position = self.history()?.position().clone();
                let score = self.worker.stop().evaluation().score(&position);
                self.voice.say(format_args!("eval {score}"));
            }
        }
        Ok(())
    }

    fn introduce(&self) {
        self.voice.say(concat!("id name Kansosen ", env!("CARGO_PKG_VERSION")));
        self.voice.say("id author the Kansosen developers");
        self.options.specs().iter().for_each(|spec| self.voice.say(spec));
        self.voice.say("usiok");
    }

    /// Ends any search, and brings the engine up to date with the options.
    fn prepare(&mut self) {
        let faults = self.options.apply(self.worker.stop());
        faults.iter().for_each(|fault| self.voice.complain(fault));
        // Made now, so that the policy is not read on the clock.
        self.opponent = self.options.opponent(self.worker.stop().evaluation());
    }

    /// A GUI starts the clock straight after `usinewgame`, and a large table is slow to clear. So
    /// it is cleared at `gameover` if there is one, and not again.
    fn forget_game(&mut self) {
        let engine = self.worker.stop();
        if std::mem::take(&mut self.searched) {
            engine.clear();
        }
        self.seed = fresh_seed();
    }

    fn history(&self) -> Result<&History, Error> {
        self.history.as_ref().ok_or_else(|| error!(Conflict, "serve.no_position"))
    }

    fn go(&mut self, mut go: Go, fault: Option<Error>) {
        let controls = Controls::default();
        self.pondering = go.ponder.then(|| go.clone());
        self.prepare();
        if let Some(fault) = fault {
            self.voice.complain(&fault);
            // The limit that was meant may be the one that was lost.
            if (Go { only: Vec::new(), ..go.clone() }) == Go::default() {
                go.depth = Some(1);
            }
        }
        let history = match self.history() {
            Ok(history) => history,
            Err(fault) => return self.refuse(&fault, BestMove::Resign),
        };
        let (position, voice) = (history.position().clone(), self.voice.clone());
        let mut limits = think::limits(&go, &position, &self.options, &voice);
        // Analysis stays free of the book, of a plan's bonuses and of human error.
        let plays = !go.infinite && go.only.is_empty() && limits.lines == 1;
        let seed = self.options.seed().unwrap_or(self.seed);
        let opponent = self.opponent.clone().filter(|_| plays);
        let is_advised = plays && (opponent.is_none() || self.options.has_wishes());
        let planner = self.options.planner().filter(|_| is_advised);
        let advice = planner.map(|planner| planner.advise(history, seed));
        if let Some(opponent) = opponent {
            let history = history.clone();
            return self.worker.start(controls, move |_, controls| {
                let outcome = opponent.think(&history, advice, seed, &limits, &controls.signals);
                think::answer(&outcome, &limits, &voice).to_string()
            });
        }
        if let Some(advice) = advice {
            think::follow(advice, &mut limits, &voice);
        }
        self.searched = true;
        self.worker.start(controls, move |engine, controls| {
            think::search(engine, &position, &limits, &controls.signals, &voice).to_string()
        });
    }

    /// A search cannot change its clock, so with a new one it starts again. Its table is kept.
    fn ponder_hit(&mut self, clock: Option<Clock>) {
        match self.pondering.take().filter(|_| clock.is_some() && self.worker.is_busy()) {
            Some(go) => {
                self.worker.withdraw();
                self.go(Go { ponder: false, clock, ..go }, None);
            }
            None => self.worker.ponder_hit(),
        }
    }

    fn go_mate(&mut self, time: Result<Option<Duration>, Error>) {
        self.pondering = None;
        self.worker.stop();
        let problem = self.history().and_then(|history| tsume::Problem::new(history.position()));
        let (problem, time) = match problem.and_then(|problem| Ok((problem, time?))) {
            Ok(task) => task,
            Err(fault) => return self.refuse(&fault, mate::UNKNOWN),
        };
        let (megabytes, voice) = (self.options.hash(), self.voice.clone());
        self.worker.start(Controls::default(), move |_, controls| {
            mate::solve(&problem, time, megabytes, &controls.stopped, &voice)
        });
    }

    /// A GUI waits for an answer to `go`, even to one that cannot be obeyed.
    fn refuse(&self, fault: &Error, answer: impl Display) {
        self.voice.complain(fault);
        self.voice.say(answer);
    }
}

fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}
