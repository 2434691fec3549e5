//! Another program that speaks Aalina's dialect of UCI.

use std::path::Path;
use std::time::{Duration, Instant};

use arena::{Process, Silence};
use messages::{Error, ErrorKind, error};

use crate::{Game, Limits, Pit, Rules, letters};

/// How long to wait for start-up, which may mean building tables, and for a search that has no time
/// limit.
const LONG_WAIT: Duration = Duration::from_secs(300);
/// How far a search may overrun its time before it counts as hung.
const GRACE: Duration = Duration::from_secs(10);

pub struct Outside {
    process: Process,
}

impl Outside {
    pub fn start(
        program: &Path,
        options: &[(String, String)],
        rules: Rules,
    ) -> Result<Self, Error> {
        let mut outside = Self { process: Process::start(program)? };
        let greeting = outside.ask("uci", "uciok", LONG_WAIT)?;
        let offers = |name: &str| {
            let start = format!("option name {name} type").to_lowercase();
            greeting.iter().any(|line| line.to_lowercase().starts_with(&start))
        };
        if offers("Rules") {
            outside.process.send(&format!("setoption name Rules value {}", rules.name()));
        }
        for (name, value) in options {
            if !offers(name) {
                return Err(error!(InvalidArgument, "ayo.no_such_option", name = name));
            }
            outside.process.send(&format!("setoption name {name} value {value}"));
        }
        Ok(outside)
    }

    pub fn new_game(&mut self) -> Result<(), Error> {
        self.process.send("ucinewgame");
        self.ask("isready", "readyok", LONG_WAIT).map(drop)
    }

    /// Asks the program for its move. The game must have begun from the usual start.
    pub fn choose(&mut self, game: &Game, limits: Limits) -> Result<Pit, Error> {
        self.process.send(&format!("position startpos moves {}", letters(game.moves())));
        let words = [
            Some("go".to_owned()),
            limits.depth.map(|depth| format!("depth {depth}")),
            limits.nodes.map(|nodes| format!("nodes {nodes}")),
            limits.time.map(|time| format!("movetime {}", time.as_millis())),
        ];
        let go = words.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let lines =
            self.ask(&go, "bestmove", limits.time.map_or(LONG_WAIT, |time| time + GRACE))?;
        lines.last().and_then(|line| line.split_whitespace().nth(1)).unwrap_or_default().parse()
    }

    /// The options offered on the way to a line that starts with `answer`, and that line.
    fn ask(&mut self, command: &str, answer: &str, wait: Duration) -> Result<Vec<String>, Error> {
        self.process.send(command);
        let (deadline, mut lines) = (Instant::now() + wait, Vec::new());
        loop {
            match self.process.receive(deadline) {
                Ok(line) if line.starts_with(answer) => return Ok([lines, vec![line]].concat()),
                Ok(line) => lines.extend(line.starts_with("option").then_some(line)),
                Err(Silence::Exited) => {
                    return Err(Error::new(ErrorKind::Engine, self.process.exit_message()));
                }
                Err(Silence::TimedOut) => {
                    let seconds = wait.as_secs();
                    return Err(error!(
                        Engine,
                        "ayo.no_answer",
                        command = command,
                        seconds = seconds
                    ));
                }
            }
        }
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        self.process.send("quit");
    }
}
