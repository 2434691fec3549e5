//! What shogi and Ayo share: the settings, the saved moves, and whose turn allows which action.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use messages::{Error, ErrorKind, Lang, Message, Text, error, message};
use serde::{Deserialize, Serialize};
use storage::Format;

use super::{Action, Changed, Choice, GameInProgress, Lobby, PlayReport, PlayRequest};
use crate::Monitor;
use crate::library::{Library, id_of};

const FORMAT: Format = Format { kind: "game-in-progress", version: 1 };
/// Among the moves, these end a game for the side to move.
pub const RESIGN: &str = "resign";
pub const DECLARE: &str = "win";

pub type Settings = BTreeMap<String, String>;

/// One setting of a new game.
pub struct Setting {
    name: &'static str,
    choices: Vec<Choice>,
    default: String,
}

/// The rules and the opponent of one kind of game.
pub trait Contest: Sized {
    /// The key of its file in the library.
    const KEY: &'static str;
    /// What its opponent keeps between moves.
    type Engines;
    type Frame;

    fn settings() -> Vec<Setting>;
    /// `settings` has one of the choices for each setting.
    fn start(settings: &Settings) -> Result<Self, Error>;
    /// Refuses settings that do not go together. A game that was saved with them still opens.
    fn check(_: &Settings) -> Result<(), Error> {
        Ok(())
    }

    /// Keeps the game in the library, whose write lock is held.
    fn keep(&self, library: &Library, lang: Lang) -> Result<(), Error>;
    /// Is never given a move once the game is over.
    fn play(&mut self, mv: &str) -> Result<(), Error>;
    fn moves(&self) -> usize;
    fn is_players_turn(&self) -> bool;
    /// How the game ended, if it has.
    fn result(&self) -> Option<Message>;
    fn reply(
        &self,
        engines: &mut Self::Engines,
        seed: u64,
        stop: &AtomicBool,
    ) -> Result<String, Error>;
    fn board(&self, lang: Lang) -> Board<Self::Frame>;

    /// Answers a hint or a review, if this game has them and can give one now.
    fn advise(
        &self,
        _: Action,
        _: &mut Self::Engines,
        _: Monitor<'_>,
    ) -> Result<Option<PlayReport<Self::Frame>>, Error> {
        Ok(None)
    }
}

/// The fields of [`GameInProgress`] that depend on the kind of game.
pub struct Board<F> {
    pub frames: Vec<F>,
    pub legal: Vec<String>,
    pub can_declare: bool,
    pub ending: Option<Text>,
    pub opponent: Text,
    pub record: String,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    settings: Settings,
    seed: u64,
    moves: Vec<String>,
}

/// A saved game, played through.
struct Session<C> {
    saved: Saved,
    game: C,
    /// How many moves there were before the player's last.
    before_own: Option<usize>,
}

impl Setting {
    pub fn new<Id: ToString, Name: Into<Text>>(
        name: &'static str,
        default: &str,
        choices: impl IntoIterator<Item = (Id, Name)>,
    ) -> Self {
        let choice = |(id, name): (Id, Name)| Choice { id: id.to_string(), name: name.into() };
        Self {
            name,
            choices: choices.into_iter().map(choice).collect(),
            default: default.to_owned(),
        }
    }
}

pub fn lobby<C: Contest>(library: &Library, lang: Lang) -> Result<Lobby<C::Frame>, Error> {
    let choices =
        C::settings().into_iter().map(|setting| (setting.name.to_owned(), setting.choices));
    let defaults = complete::<C>(Settings::new())?;
    let start = C::start(&defaults)?.board(lang).frames.swap_remove(0);
    // A file that cannot be read must not stand in the way of a new game.
    let (game, notice) = match Session::<C>::load(library) {
        Ok(session) => (session.map(|session| session.view(lang)), None),
        Err(fault) => (None, Some(Text::from(&fault))),
    };
    Ok(Lobby { choices: choices.collect(), defaults, start, game, notice })
}

pub fn act<C: Contest>(
    library: &Library,
    request: &PlayRequest,
    engines: &mut C::Engines,
    lang: Lang,
    monitor: Monitor<'_>,
) -> Result<PlayReport<C::Frame>, Error> {
    if request.action == Action::New {
        return start::<C>(library, request, lang);
    }
    let is_current = |session: &Session<C>| {
        request.moves.is_none_or(|moves| moves == session.game.moves())
            && request.version.as_ref().is_none_or(|version| *version == session.saved.version())
    };
    let session = Session::<C>::load(library)?.filter(is_current).ok_or_else(not_now)?;
    if matches!(request.action, Action::Hint | Action::Review) {
        return session.game.advise(request.action, engines, monitor)?.ok_or_else(not_now);
    }
    let version = session.saved.version();
    let session = Session::<C>::new(session.after(request, engines, monitor)?)?;
    // Another program may have changed the game during the search.
    let _lock = library.write_lock()?;
    library
        .load(FORMAT, C::KEY)?
        .filter(|it: &Saved| it.version() == version)
        .ok_or_else(not_now)?;
    session.save(library, None, lang)
}

fn start<C: Contest>(
    library: &Library,
    request: &PlayRequest,
    lang: Lang,
) -> Result<PlayReport<C::Frame>, Error> {
    let saved = Saved { settings: request.settings.clone(), seed: new_seed(), moves: Vec::new() };
    let session = Session::<C>::new(saved)?;
    C::check(&session.saved.settings)?;
    let _lock = library.write_lock()?;
    let is_unseen =
        |old: &Session<C>| request.version.as_ref().is_some_and(|it| *it != old.saved.version());
    let notice = match Session::<C>::load(library) {
        Ok(Some(old)) if is_unseen(&old) => return Err(error!(Conflict, "web.other_game")),
        Ok(Some(old)) if old.game.moves() > 0 => {
            old.game.keep(library, lang)?;
            Some(message!("web_play.kept").into())
        }
        Ok(_) => None,
        Err(fault) if fault.kind() == ErrorKind::Io => return Err(fault),
        Err(_) => Some(Text::from(&library.set_aside(C::KEY)?)),
    };
    session.save(library, notice, lang)
}

/// How a game ended for the player, who `won` unless it was a draw.
pub fn result(won: Option<bool>, ending: Message) -> Message {
    match won {
        Some(true) => message!("web_play.you_won", ending = ending),
        Some(false) => message!("web_play.you_lost", ending = ending),
        None => message!("web_play.drawn", ending = ending),
    }
}

/// The time is mixed in because a browser gives `fastrand` the same start at every visit.
fn new_seed() -> u64 {
    let now = web_time::SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    fastrand::u64(..) ^ now.as_millis() as u64
}

fn not_now() -> Error {
    error!(Conflict, "web.not_now")
}

/// Checks each setting, and supplies those left out.
fn complete<C: Contest>(mut chosen: Settings) -> Result<Settings, Error> {
    let settings = C::settings();
    let names = || settings.iter().map(|setting| setting.name);
    if let Some(unknown) = chosen.keys().find(|name| names().all(|known| known != *name)) {
        return Err(Error::no_choice("settings", unknown, names()));
    }
    for Setting { name, choices, default } in &settings {
        let id = chosen.entry((*name).to_owned()).or_insert_with(|| (*default).to_owned());
        if choices.iter().all(|choice| choice.id != *id) {
            return Err(Error::no_choice(
                name,
                id,
                choices.iter().map(|choice| choice.id.as_str()),
            ));
        }
    }
    Ok(chosen)
}

impl Saved {
    fn version(&self) -> String {
        id_of(format!("{} {}", self.seed, self.moves.join(" ")))
    }
}

impl<C: Contest> Session<C> {
    fn new(mut saved: Saved) -> Result<Self, Error> {
        saved.settings = complete::<C>(saved.settings)?;
        let (mut game, mut before_own) = (C::start(&saved.settings)?, None);
        for (index, mv) in saved.moves.iter().enumerate() {
            if game.result().is_some() {
                return Err(error!(IllegalMove, "record.after_ending"));
            } else if game.is_players_turn() {
                before_own = Some(index);
            }
            game.play(mv)?;
        }
        Ok(Self { saved, game, before_own })
    }

    fn load(library: &Library) -> Result<Option<Self>, Error> {
        let replayed = library.load(FORMAT, C::KEY)?.map(Self::new).transpose();
        replayed.map_err(|fault| fault.with_kind(ErrorKind::Damaged))
    }

    fn save(
        &self,
        library: &Library,
        notice: Option<Text>,
        lang: Lang,
    ) -> Result<PlayReport<C::Frame>, Error> {
        library.save(FORMAT, C::KEY, &self.saved)?;
        Ok(PlayReport::Game(Box::new(Changed { game: self.view(lang), notice })))
    }

    fn after(
        self,
        request: &PlayRequest,
        engines: &mut C::Engines,
        monitor: Monitor<'_>,
    ) -> Result<Saved, Error> {
        let Self { mut saved, game, before_own } = self;
        let players_turn = game.result().is_none().then(|| game.is_players_turn());
        match (request.action, players_turn) {
            (Action::Undo, _) => saved.moves.truncate(before_own.ok_or_else(not_now)?),
            (Action::Move, Some(true)) => saved.moves.push(request.mv.clone()),
            (Action::Resign, Some(true)) => saved.moves.push(RESIGN.to_owned()),
            (Action::Declare, Some(true)) => saved.moves.push(DECLARE.to_owned()),
            (Action::Reply, Some(false)) => {
                let reply = game.reply(engines, saved.seed, monitor.stop());
                // A search that was cut short is not the opponent's move.
                saved.moves.push(monitor.check().and(reply)?);
            }
            _ => return Err(not_now()),
        }
        Ok(saved)
    }

    fn view(&self, lang: Lang) -> GameInProgress<C::Frame> {
        let Board { frames, legal, can_declare, ending, opponent, record } = self.game.board(lang);
        let result = self.game.result().map(Text::from);
        let your_turn = result.is_none() && self.game.is_players_turn();
        GameInProgress {
            version: self.saved.version(),
            settings: self.saved.settings.clone(),
            frames,
            legal: if your_turn { legal } else { Vec::new() },
            your_turn,
            can_undo: self.before_own.is_some(),
            can_declare: your_turn && can_declare,
            result,
            ending,
            opponent,
            record,
        }
    }
}
