//! `kansosen ayo play`.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use kansosen::Error;
use kansosen::ayo::{Analyser, ChooseRequest, Game, Level, Rules, Side};
use messages::{Message, error, message};

use super::games;
use super::tables::TableArgs;
use crate::console::Console;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_parser = super::one_of::<Level>(Level::ALL.iter().map(|level| level.id())), default_value = "beginner")]
    level: Level,

    /// Your side. South moves first [default: south, or the side to move in --from]
    #[arg(long, value_enum)]
    side: Option<Seat>,

    /// [default: those of --from, or else ayo]
    #[arg(long, value_parser = super::rules())]
    rules: Option<Rules>,

    /// Go on from an OGN file, a position, or moves such as FfEa
    #[arg(long, value_name = "GAME")]
    from: Option<PathBuf>,

    /// Keep the game in this OGN file, after every move
    #[arg(long, value_name = "PATH")]
    save: Option<PathBuf>,

    #[command(flatten)]
    tables: TableArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Seat {
    South,
    North,
}

struct Session<'a> {
    game: Game,
    person: Side,
    level: Level,
    analyser: Analyser,
    /// The file that this game is kept in.
    file: Option<PathBuf>,
    /// The file that it came from, if it was alone there and so may replace it.
    source: Option<PathBuf>,
    out: Output<'a>,
    console: &'a Console,
}

pub fn run(args: Args, console: &Console) -> Result<(), Error> {
    let mut found =
        args.from.as_ref().map(|from| games::read(from, args.rules)).unwrap_or_default();
    let source = args.from.filter(|_| found.len() == 1);
    let mut game =
        found.pop().unwrap_or_else(|| Ok(Game::new(args.rules.unwrap_or(Rules::Ayo))))?;
    let person = match args.side {
        Some(Seat::South) => Side::South,
        Some(Seat::North) => Side::North,
        None => game.turn(),
    };
    if game.player(person.opponent()).is_none() {
        game.set_player(person.opponent(), &format!("Kansosen ({})", args.level.id()));
    }
    let (analyser, level, out) =
        (Analyser::new(&args.tables.options()), args.level, Output::stdout(console));
    let mut session = Session { game, person, level, analyser, file: None, source, out, console };
    if let Some(path) = &args.save {
        session.keep_in(path)?;
    }
    session.converse()?;
    session.out.finish()
}

impl Session<'_> {
    fn converse(&mut self) -> Result<(), Error> {
        let (level, rules) = (&self.level.name(), self.game.rules().id());
        self.say(&message!(
            "ayo.welcome",
            side = &self.person.name(),
            level = level,
            rules = rules
        ))?;
        self.say(&message!("ayo.help"))?;
        self.advance()?;
        while let Some(line) = arena::read_line(&mut std::io::stdin().lock()) {
            let (command, rest) = line.split_once(' ').unwrap_or((&line, ""));
            let obeyed = match command.to_lowercase().as_str() {
                "quit" | "q" | "exit" => break,
                "hint" | "h" => self.hint(),
                "undo" | "u" => self.undo(),
                "resign" => self.game.resign().and_then(|()| self.advance()),
                "save" | "s" => self.save(rest.trim().trim_matches('"')),
                "" => self.advance(),
                letter if letter.len() == 1 && letter != "?" => {
                    self.sow(letter.as_bytes()[0].into())
                }
                _ => self.say(&message!("ayo.help")),
            };
            obeyed.or_else(|refusal| self.say(refusal.message()))?;
        }
        self.say(&message!("ayo.moves_so_far", moves = self.game.moves()))
    }

    /// Either case names the person's own pit.
    fn sow(&mut self, letter: char) -> Result<(), Error> {
        self.play(if self.person == Side::South { letter.to_ascii_uppercase() } else { letter })?;
        self.advance()
    }

    fn play(&mut self, pit: char) -> Result<(), Error> {
        let (side, seeds) = (self.game.turn().name(), self.game.play(pit)?);
        self.say(&match seeds {
            0 => message!("ayo.sows", side = &side, pit = pit),
            _ => message!("ayo.captures", side = &side, pit = pit, seeds = seeds),
        })
    }

    /// Lets the computer move if it is its turn, shows the board, and keeps the game.
    fn advance(&mut self) -> Result<(), Error> {
        if self.game.turn() != self.person && self.game.result().is_none() {
            let mut request = ChooseRequest::new(&self.game, self.level);
            request.seed = RandomState::new().hash_one(());
            if let Some(pit) =
                self.console.watch("", |monitor| self.analyser.choose(&request, monitor))?
            {
                self.play(pit)?;
            }
        }
        self.out.line(&format!("\n{}", self.game.diagram(self.person, self.console.lang)))?;
        if let Some(ending) = self.game.ending() {
            self.out.line(ending.get(self.console.lang))?;
        }
        let legal: Vec<_> = self.game.legal_moves().iter().map(char::to_string).collect();
        self.say(&match self.game.result() {
            Some(result) => message!("ayo.over", result = &result),
            None => message!("ayo.your_move", legal = legal.join(" ")),
        })?;
        self.file.as_deref().map_or(Ok(()), |path| self.write(path))
    }

    fn hint(&mut self) -> Result<(), Error> {
        let hint = self.console.watch("", |monitor| self.analyser.hint(&self.game, monitor))?;
        let hint = hint.ok_or_else(|| error!(Conflict, "explain.over"))?;
        self.out.line(hint.sentence.get(self.console.lang))
    }

    fn undo(&mut self) -> Result<(), Error> {
        self.game.take_back(self.person)?;
        self.advance()
    }

    fn save(&mut self, name: &str) -> Result<(), Error> {
        let named = Some(PathBuf::from(name)).filter(|_| !name.is_empty());
        let path =
            named.or(self.file.clone()).ok_or_else(|| error!(InvalidArgument, "ayo.save_where"))?;
        self.keep_in(&path)?;
        self.say(&message!("ayo.saved", path = path.as_path()))
    }

    /// Never replaces a file that holds anything but this game.
    fn keep_in(&mut self, path: &Path) -> Result<(), Error> {
        let is_own = |own: &PathBuf| same_file::is_same_file(own, path).unwrap_or(false);
        let holds_something = path.metadata().is_ok_and(|found| found.len() > 0);
        if holds_something && !self.file.iter().chain(&self.source).any(is_own) {
            return Err(error!(Conflict, "ayo.file_exists", path = path));
        }
        self.write(path)?;
        self.file = Some(path.to_owned());
        Ok(())
    }

    fn write(&self, path: &Path) -> Result<(), Error> {
        let mut file = Output::file(path, self.console)?;
        file.write(self.game.ogn().as_bytes())?;
        file.finish()
    }

    fn say(&mut self, message: &Message) -> Result<(), Error> {
        self.out.line(&crate::output::printable(&message.text(self.console.lang)))
    }
}
