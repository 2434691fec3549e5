//! Ayo against the four levels, with hints and a review.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use messages::{Error, Lang, Message, Text, error, message};
use serde::Serialize;

use super::session::{self, Board, Contest, RESIGN, Setting, Settings};
use super::{Action, Lobby, PlayReport, PlayRequest};
use crate::Monitor;
use crate::ayo::{
    Analyser, AyoFrame, ChooseRequest, Game, Level, MoveReport, ReviewRequest, Rules, Side,
    sentences, summary,
};
use crate::library::Library;

/// Plays Ayo against a person.
#[derive(Debug, Default)]
pub struct AyoPlay {
    analyser: Arc<Analyser>,
}

/// The verdicts on a game's moves.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AyoVerdicts {
    /// One for each move.
    pub moves: Vec<AyoVerdict>,
    /// The player's own mistakes, in a sentence.
    pub summary: Text,
}

/// The verdict on one move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AyoVerdict {
    /// The best pit's letter.
    pub best: char,
    /// The seeds that the move gave up, or 0 if it was neither a slip nor a mistake.
    pub loss: f64,
    /// Whether that is proved, and not an estimate.
    pub exact: bool,
    /// The verdict in words.
    pub sentence: Text,
}

struct AyoGame {
    game: Game,
    player: Side,
    level: Level,
}

impl AyoPlay {
    /// An opponent that uses this engine and its tables.
    pub fn new(analyser: Arc<Analyser>) -> Self {
        Self { analyser }
    }
    /// The settings, and the library's game in progress. `lang` is that of the names in its record.
    pub fn lobby(&self, library: &Library, lang: Lang) -> Result<Lobby<AyoFrame>, Error> {
        session::lobby::<AyoGame>(library, lang)
    }

    /// Does one thing in the library's game. An action that does not fit it is a
    /// [`Conflict`](crate::ErrorKind::Conflict).
    pub fn act(
        &mut self,
        library: &Library,
        request: &PlayRequest,
        lang: Lang,
        monitor: Monitor<'_>,
    ) -> Result<PlayReport<AyoFrame>, Error> {
        session::act::<AyoGame>(library, request, self, lang, monitor)
    }
}

impl Contest for AyoGame {
    const KEY: &'static str = super::KEYS[1];
    type Engines = AyoPlay;
    type Frame = AyoFrame;

    fn settings() -> Vec<Setting> {
        let sides = [("south", message!("web_ayo.south")), ("north", message!("web_ayo.north"))];
        let rules = Rules::ALL.iter().map(|it| (it.id(), sentences::rules_name(it.inner())));
        vec![
            Setting::new(
                "level",
                Level::Beginner.id(),
                Level::ALL.iter().map(|it| (it.id(), it.name())),
            ),
            Setting::new("side", "south", sides),
            Setting::new("rules", Rules::Ayo.id(), rules),
        ]
    }

    fn start(settings: &Settings) -> Result<Self, Error> {
        Ok(Self {
            game: Game::new(settings["rules"].parse()?),
            player: settings["side"].parse()?,
            level: settings["level"].parse()?,
        })
    }

    fn keep(&self, library: &Library, lang: Lang) -> Result<(), Error> {
        library.store_played_ayo(self.named(lang))
    }

    fn play(&mut self, mv: &str) -> Result<(), Error> {
        match mv {
            RESIGN => self.game.resign(),
            _ => self.game.inner.play(mv.parse()?).map(drop),
        }
    }

    fn moves(&self) -> usize {
        self.game.inner.moves().len()
    }

    fn is_players_turn(&self) -> bool {
        self.game.turn() == self.player
    }

    fn result(&self) -> Option<Message> {
        if self.game.inner.resigner().is_some() {
            return Some(session::result(Some(false), message!("ending.resigned")));
        }
        let outcome = self.game.outcome()?;
        let [own, other] =
            [self.player, self.player.opponent()].map(|side| outcome.seeds[side as usize]);
        let ending = message!("web_ayo.score", own = own, other = other);
        Some(session::result(outcome.winner.map(|winner| winner == self.player), ending))
    }

    fn reply(&self, engines: &mut AyoPlay, seed: u64, stop: &AtomicBool) -> Result<String, Error> {
        let request = ChooseRequest { seed, ..ChooseRequest::new(&self.game, self.level) };
        let pit = engines.analyser.choose(&request, Monitor::default().cancel_on(stop))?;
        pit.map(String::from).ok_or_else(|| error!(Conflict, "explain.over"))
    }

    fn board(&self, lang: Lang) -> Board<AyoFrame> {
        let mut frames = AyoFrame::all(&self.game.inner, 0);
        for (frame, turn) in frames[1..].iter_mut().zip(self.game.inner.turns()) {
            let is_own = turn.pit.side() == self.player.inner();
            let mover = if is_own { message!("web.you") } else { message!("page_ayo.computer") };
            frame.text = Some(sentences::move_name(&turn, &mover.into()));
        }
        Board {
            frames,
            legal: self.game.legal_moves().into_iter().map(String::from).collect(),
            can_declare: false,
            ending: self.game.ending(),
            opponent: self.opponent().into(),
            record: self.named(lang).ogn(),
        }
    }

    fn advise(
        &self,
        action: Action,
        AyoPlay { analyser }: &mut AyoPlay,
        monitor: Monitor<'_>,
    ) -> Result<Option<PlayReport<AyoFrame>>, Error> {
        if action == Action::Hint {
            return Ok(analyser.hint(&self.game, monitor)?.map(PlayReport::Hint));
        }
        let report = analyser.review(&ReviewRequest::new(&self.game), monitor)?;
        let verdict = |one: &MoveReport| AyoVerdict {
            best: one.best,
            loss: if one.severity.is_some() { one.cost } else { 0.0 },
            exact: one.exact,
            sentence: sentences::verdict(
                &self.game.inner,
                one.ply,
                &report.review.positions[one.ply - 1],
            )
            .unwrap_or_default(),
        };
        let summary = summary(&self.game, &report.review, self.player).into();
        Ok(Some(PlayReport::Review(AyoVerdicts {
            moves: report.moves.iter().map(verdict).collect(),
            summary,
        })))
    }
}

impl AyoGame {
    fn opponent(&self) -> Message {
        message!("web_play.opponent", strength = &self.level.name())
    }

    /// The game with its players' names in `lang`.
    fn named(&self, lang: Lang) -> Game {
        let mut named = self.game.clone();
        named.set_player(self.player, &message!("web.you").text(lang));
        named.set_player(self.player.opponent(), &self.opponent().text(lang));
        named
    }
}
