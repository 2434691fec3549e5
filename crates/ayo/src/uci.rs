//! The engine behind Aalina's dialect of UCI, which the Aualé program speaks: positions as
//! [`Position`] writes them, moves as one string, and `bestmove 0000` once the game is over.

use std::io::BufRead;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};

use messages::{Error, Lang, error};

use crate::engine::{HASH_MEGABYTES, Question, Thought};
use crate::rules::quoted;
use crate::{Engine, Game, Limits, Position, Rules, Tables, letters};

const MOST_MEGABYTES: usize = 4096;
/// More gain nothing in so small a game, and their stacks can exhaust the memory.
const MOST_THREADS: usize = 32;
/// The time to think after a `go` that sets no limit.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Long enough to open tables that are on disk. Those that must be built are not waited for.
const TABLES_WAIT: Duration = Duration::from_millis(300);

type Opened = Result<Arc<Tables>, Error>;

/// What the server needs from its surroundings.
pub struct Host<'a> {
    /// Until the `Rules` option changes them.
    pub rules: Rules,
    /// Called on a thread of its own at the first `isready` or `go`, since it may take seconds.
    pub tables: Arc<dyn Fn(Rules) -> Opened + Send + Sync>,
    pub say: &'a (dyn Fn(&str) + Sync),
}

struct Server<'scope, 'env> {
    host: Host<'env>,
    scope: &'scope Scope<'scope, 'env>,
    /// `None` while a search has it.
    engine: Option<Engine>,
    /// Where the tables will arrive, once they have been asked for.
    tables: Option<Receiver<Opened>>,
    /// The last position and moves, which are judged at `go` under the rules of that moment.
    position: String,
    search: Option<Search<'scope>>,
}

struct Search<'scope> {
    thread: ScopedJoinHandle<'scope, (Engine, Option<String>)>,
    stop: Arc<AtomicBool>,
    /// For a search that has no end of its own: the limits that `ponderhit` would give it.
    deferred: Option<Limits>,
}

/// Answers commands until `quit` or the end of the input.
pub fn serve(mut input: impl BufRead, host: Host) {
    thread::scope(|scope| {
        let engine = Some(Engine::new(Arc::new(Tables::in_memory(host.rules, 0))));
        let position = "startpos".into();
        let mut server = Server { host, scope, engine, tables: None, position, search: None };
        while let Some(line) = arena::read_line(&mut input) {
            let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            if command == "quit" {
                server.stop();
                break;
            }
            if let Err(failure) = server.obey(command, rest.trim()) {
                server.complain(&failure);
            }
        }
        server.idle();
    });
}

impl Server<'_, '_> {
    fn obey(&mut self, command: &str, rest: &str) -> Result<(), Error> {
        match command {
            "uci" => self.introduce(),
            "isready" => {
                self.load_tables();
                (self.host.say)("readyok");
            }
            "setoption" => self.set_option(rest)?,
            "ucinewgame" => self.idle().clear(),
            "position" => {
                self.idle();
                self.position = rest.to_owned();
                self.game()?;
            }
            "go" => {
                let (limits, endless) = parse_go(rest).inspect_err(|_| self.decline())?;
                self.go(limits, endless)?;
            }
            "stop" => self.stop(),
            "ponderhit" => self.ponder_hit()?,
            "" | "debug" | "register" => {}
            _ => return Err(error!(Syntax, "ayo.unknown_command", found = quoted(command))),
        }
        Ok(())
    }

    fn introduce(&self) {
        let rules = self.host.rules.name();
        let lines = [
            concat!("id name Kansosen Ayo ", env!("CARGO_PKG_VERSION")),
            "id author the Kansosen project",
            &format!(
                "option name Hash type spin default {HASH_MEGABYTES} min 1 max {MOST_MEGABYTES}"
            ),
            &format!("option name Threads type spin default 1 min 1 max {MOST_THREADS}"),
            &format!("option name Rules type combo default {rules} var ayo var abapa var awari"),
            "option name Ponder type check default true",
            "uciok",
        ];
        lines.into_iter().for_each(self.host.say);
    }

    fn set_option(&mut self, text: &str) -> Result<(), Error> {
        let unknown = || error!(InvalidArgument, "ayo.unknown_option", found = quoted(text));
        let ["name", name, "value", value] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(unknown());
        };
        let count = |most: usize| {
            let count = value.parse().ok().filter(|count| (1..=most).contains(count));
            count.ok_or_else(|| {
                error!(InvalidArgument, "ayo.option_range", name = name, most = most)
            })
        };
        match name.to_lowercase().as_str() {
            "hash" => self.idle().set_hash(count(MOST_MEGABYTES)?),
            "threads" => self.idle().set_threads(count(MOST_THREADS)?),
            "rules" => {
                self.idle();
                (self.host.rules, self.tables) = (value.parse()?, None);
            }
            // The engine has no book, but Aualé sets this option in any case.
            "ponder" | "ownbook" => {}
            _ => return Err(unknown()),
        }
        Ok(())
    }

    /// An engine that lacks its tables still plays.
    fn load_tables(&mut self) {
        let wait = if self.tables.is_none() { TABLES_WAIT } else { Duration::ZERO };
        let arrival = self.tables.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::channel();
            let (open, rules) = (Arc::clone(&self.host.tables), self.host.rules);
            thread::spawn(move || drop(sender.send(open(rules))));
            receiver
        });
        // `isready` must be answered during a search, without waiting for it.
        if self.engine.is_none() {
            return;
        }
        match arrival.recv_timeout(wait) {
            Ok(Ok(tables)) => self.idle().tables = tables,
            Ok(Err(failure)) => self.complain(&failure),
            Err(_) => {}
        }
    }

    fn game(&self) -> Result<Game, Error> {
        let (start, moves) = self.position.split_once("moves").unwrap_or((&self.position, ""));
        let start = match start.trim() {
            "startpos" => Position::default(),
            start => start.trim_start_matches("fen").parse()?,
        };
        let mut game = Game::from_position(start, self.host.rules);
        game.replay(moves).map(|()| game)
    }

    fn go(&mut self, limits: Limits, endless: bool) -> Result<(), Error> {
        self.idle();
        self.load_tables();
        let game = self.game().inspect_err(|_| self.decline())?;
        let mut engine = self.engine.take().expect("no search is running");
        let (stop, say) = (Arc::new(AtomicBool::new(false)), self.host.say);
        let stopped = Arc::clone(&stop);
        let thread = self.scope.spawn(move || {
            let limits = if endless { Limits::default() } else { limits };
            let answer = answer(&mut engine, Question::to_win(&game, limits, &stopped), say);
            // The protocol holds an endless search's answer back until `stop`.
            if !endless {
                say(&answer);
            }
            (engine, endless.then_some(answer))
        });
        self.search = Some(Search { thread, stop, deferred: endless.then_some(limits) });
        Ok(())
    }

    /// Searches again on the clock. The hash table carries the pondering over.
    fn ponder_hit(&mut self) -> Result<(), Error> {
        let Some(limits) = self.search.as_ref().and_then(|search| search.deferred) else {
            return Ok(());
        };
        self.join();
        self.go(limits, false)
    }

    fn stop(&mut self) {
        self.search.iter().for_each(|search| search.stop.store(true, Ordering::Relaxed));
        self.idle();
    }

    /// The engine, once any search has given its answer.
    fn idle(&mut self) -> &mut Engine {
        self.join().iter().for_each(|answer| (self.host.say)(answer));
        self.engine.as_mut().expect("no search is running")
    }

    /// Waits for a search, stopping it if it is endless. Gives an answer that was held back.
    fn join(&mut self) -> Option<String> {
        let search = self.search.take()?;
        search.stop.fetch_or(search.deferred.is_some(), Ordering::Relaxed);
        let (engine, answer) = search.thread.join().expect("a search does not panic");
        self.engine = Some(engine);
        answer
    }

    /// Answers a `go` that cannot be obeyed, so that nobody waits for ever.
    fn decline(&self) {
        (self.host.say)("bestmove 0000");
    }

    /// In ASCII, since Aualé decodes an engine's output with the system's code page.
    fn complain(&self, failure: &Error) {
        let plain = |letter: char| match letter {
            '“' | '”' => '"',
            ' '..='~' => letter,
            _ => '?',
        };
        let text: String = failure.text(Lang::English).chars().map(plain).collect();
        (self.host.say)(&format!("info string {text}"));
    }
}

/// The limits, and whether they are set aside until `stop` or `ponderhit`.
fn parse_go(text: &str) -> Result<(Limits, bool), Error> {
    let (mut limits, mut endless) = (Limits::default(), false);
    let mut words = text.split_whitespace();
    while let Some(word) = words.next() {
        let mut number = || {
            let number = words.next().and_then(|number| number.parse::<u64>().ok());
            number.ok_or_else(|| error!(Syntax, "ayo.needs_number", word = word))
        };
        match word {
            "depth" => limits.depth = Some(number()?.try_into().unwrap_or(u32::MAX)),
            "nodes" => limits.nodes = Some(number()?),
            "movetime" => limits.time = Some(Duration::from_millis(number()?)),
            "infinite" | "ponder" => endless = true,
            _ => {}
        }
    }
    if limits == Limits::default() {
        limits.time = Some(DEFAULT_TIME);
    }
    Ok((limits, endless))
}

fn answer(engine: &mut Engine, question: Question, say: &(dyn Fn(&str) + Sync)) -> String {
    if question.game.outcome().is_some() {
        return "bestmove 0000".into();
    }
    let started = Instant::now();
    let report = |Thought { moves, line, depth, nodes }: &Thought| {
        let (score, time, pv) = (moves[0].score, started.elapsed().as_millis(), letters(line));
        say(&format!("info depth {depth} score cp {score} nodes {nodes} time {time} pv {pv}"));
    };
    let thought = engine.think(question, report);
    report(&thought);
    let ponder = thought.line.get(1).map(|reply| format!(" ponder {reply}"));
    format!("bestmove {}{}", thought.line[0], ponder.unwrap_or_default())
}
