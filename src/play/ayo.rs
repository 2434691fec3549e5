//! Ayo against the four levels, with hints and a review.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use ayo::{
    Engine, Game, Level, Limits, Position, Reviewed, Rules, Side, Tables, Turn, ogn, tables,
};
use messages::{Error, Lang, Message, Text, error, message};
use serde::Serialize;

use super::session::{self, Board, Contest, RESIGN, Setting, Settings};
use super::{Action, Lobby, PlayReport, PlayRequest};
use crate::Monitor;
use crate::ayo::to_tenths;
use crate::library::{GAMES_FOLDER, Library, id_of};

const HINT_NODES: u64 = 2_000_000;
const REVIEW_NODES: u64 = 300_000;
/// Solved on the spot, unless `kansosen ayo` has left larger tables on disk.
const SEEDS_IN_MEMORY: u8 = 10;
/// An estimated loss below this is within the engine's own error.
const LEAST_LOSS: f64 = 1.0;

/// Plays Ayo against a person. It uses the user's endgame tables if they have been built.
#[derive(Default)]
pub struct AyoPlay {
    engines: HashMap<Rules, Engine>,
}

/// A position in Ayo, and the move that led to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AyoFrame {
    /// The seeds in South's six pits and then in North's, in the order of sowing.
    pub pits: Vec<u8>,
    /// South's captured seeds and North's.
    pub stores: Vec<u8>,
    /// The side to move.
    #[cfg_attr(test, ts(inline))]
    pub turn: crate::ayo::Side,
    /// The move.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub mv: Option<AyoMove>,
    /// The move in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub text: Option<Text>,
}

/// What a move did. Each number is an index of [`AyoFrame::pits`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AyoMove {
    /// The pit that was sown.
    pub pit: usize,
    /// Where each seed fell, in order.
    pub sown: Vec<usize>,
    /// The pits that were captured, from the last seed backwards.
    pub captured: Vec<usize>,
}

/// A suggested move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AyoHint {
    /// The pit's letter.
    #[serde(rename = "move")]
    pub pit: char,
    /// What it should gain.
    pub sentence: Text,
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
    /// The seeds that the move gave up, or 0 if that is less than one.
    pub loss: f64,
    /// Whether that is proved, and not an estimate.
    pub exact: bool,
    /// The verdict in words.
    pub sentence: Text,
}

struct AyoGame {
    game: Game,
    turns: Vec<Turn>,
    resigned: bool,
    player: Side,
    level: Level,
}

impl AyoPlay {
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

    fn engine(&mut self, rules: Rules) -> &mut Engine {
        self.engines.entry(rules).or_insert_with(|| {
            let on_disk = tables::folder().ok().and_then(|folder| {
                let seeds = Some(Tables::built(&folder, rules))
                    .filter(|&seeds| seeds >= tables::SMALL_SEEDS)?;
                Tables::open(&folder, rules, seeds, Monitor::default().stop(), &|_| ()).ok()
            });
            Engine::new(Arc::new(
                on_disk.unwrap_or_else(|| Tables::in_memory(rules, SEEDS_IN_MEMORY)),
            ))
        })
    }
}

impl fmt::Debug for AyoPlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AyoPlay").finish_non_exhaustive()
    }
}

impl Contest for AyoGame {
    const KEY: &'static str = "ayo.play";
    type Engines = AyoPlay;
    type Frame = AyoFrame;

    fn settings() -> Vec<Setting> {
        let sides = [("south", message!("web_ayo.south")), ("north", message!("web_ayo.north"))];
        vec![
            Setting::new("level", Level::default().id(), Level::ALL.map(|it| (it.id(), it.name()))),
            Setting::new("side", "south", sides),
            Setting::new(
                "rules",
                Rules::default().name(),
                Rules::ALL.map(|it| (it.name(), rules_name(it))),
            ),
        ]
    }

    fn start(settings: &Settings) -> Result<Self, Error> {
        Ok(Self {
            game: Game::new(settings["rules"].parse()?),
            turns: Vec::new(),
            resigned: false,
            player: settings["side"].parse::<crate::ayo::Side>()?.inner(),
            level: settings["level"].parse()?,
        })
    }

    fn keep(&self, library: &Library, lang: Lang) -> Result<Message, Error> {
        let record = self.board(lang).record.into_bytes();
        let path = library.keep(&format!("{GAMES_FOLDER}/{}.ogn", id_of(&record)), &record)?;
        Ok(message!("web_play.kept_as", path = path.as_path()))
    }

    fn play(&mut self, mv: &str) -> Result<(), Error> {
        match mv {
            RESIGN => self.resigned = true,
            _ => self.turns.push(self.game.play(mv.parse()?)?),
        }
        Ok(())
    }

    fn moves(&self) -> usize {
        self.turns.len()
    }

    fn is_players_turn(&self) -> bool {
        self.game.position().side() == self.player
    }

    fn result(&self) -> Option<Message> {
        if self.resigned {
            return Some(session::result(Some(false), message!("ending.resigned")));
        }
        let outcome = self.game.outcome()?;
        let [own, other] =
            [self.player, self.player.opponent()].map(|side| outcome.seeds[side as usize]);
        let ending = message!("web_ayo.score", own = own, other = other);
        Some(session::result(outcome.winner.map(|winner| winner == self.player), ending))
    }

    fn reply(&self, engines: &mut AyoPlay, seed: u64, stop: &AtomicBool) -> Result<String, Error> {
        let pit = self.level.choose(&self.game, engines.engine(self.game.rules()), seed, stop);
        pit.map(|pit| pit.to_string()).ok_or_else(|| error!(Conflict, "explain.over"))
    }

    fn board(&self, lang: Lang) -> Board<AyoFrame> {
        let turns = [None].into_iter().chain(self.turns.iter().map(Some));
        let frames =
            self.game.positions().iter().zip(turns).map(|(position, turn)| frame(position, turn));
        let opponent = message!("web_play.opponent", strength = self.level.name());
        let mut named = self.game.clone();
        for (side, tag) in [(Side::South, "South"), (Side::North, "North")] {
            let name = if side == self.player { message!("web.you") } else { opponent.clone() };
            named.tags.push((tag.to_owned(), name.text(lang)));
        }
        Board {
            frames: frames.collect(),
            legal: self.game.legal_moves().iter().map(ToString::to_string).collect(),
            can_declare: false,
            ending: self.game.outcome().map(|outcome| outcome.sentence().into()),
            opponent: opponent.into(),
            record: ogn::write(&named),
        }
    }

    fn advise(
        &self,
        action: Action,
        engines: &mut AyoPlay,
        stop: &AtomicBool,
    ) -> Option<PlayReport<AyoFrame>> {
        let engine = engines.engine(self.game.rules());
        if action == Action::Hint {
            return self.hint(engine, stop).map(PlayReport::Hint);
        }
        let moves = engine.review(&self.game, Limits::nodes(REVIEW_NODES), stop, |_| ())?.moves;
        let summary = self.summary(&moves).into();
        Some(PlayReport::Review(AyoVerdicts {
            moves: moves.iter().map(verdict).collect(),
            summary,
        }))
    }
}

impl AyoGame {
    fn hint(&self, engine: &mut Engine, stop: &AtomicBool) -> Option<AyoHint> {
        if self.game.outcome().is_some() {
            return None;
        }
        let analysis = engine.analyse(&self.game, Limits::nodes(HINT_NODES), stop);
        let (pit, seeds) =
            (analysis.best?.letter(), format!("{:+}", to_tenths(analysis.value.get())));
        let sentence = match analysis.exact {
            true => message!("web_ayo.hint_exact", pit = pit, seeds = seeds),
            false => message!("web_ayo.hint", pit = pit, seeds = seeds),
        };
        Some(AyoHint { pit, sentence: sentence.into() })
    }

    fn summary(&self, moves: &[Reviewed]) -> Message {
        let own = moves.iter().filter(|it| it.side == self.player && loss(it) > 0.0);
        match own.clone().max_by_key(|it| it.cost) {
            Some(worst) => {
                let seeds = loss(worst).to_string();
                message!("web_ayo.summary", count = own.count(), ply = worst.ply, seeds = seeds)
            }
            None => message!("web_ayo.flawless"),
        }
    }
}

fn rules_name(rules: Rules) -> Message {
    match rules {
        Rules::Ayo => message!("web_ayo.ayo"),
        Rules::Abapa => message!("web_ayo.abapa"),
        Rules::Awari => message!("web_ayo.awari"),
    }
}

fn frame(position: &Position, turn: Option<&Turn>) -> AyoFrame {
    let indices = |pits: &[ayo::Pit]| pits.iter().map(|pit| pit.index()).collect();
    let text = |&Turn { pit, seeds, .. }: &Turn| match seeds {
        0 => message!("web_ayo.sows", side = pit.side().name(), pit = pit.letter()),
        _ => message!("web_ayo.takes", side = pit.side().name(), pit = pit.letter(), seeds = seeds),
    };
    AyoFrame {
        pits: position.pits().into(),
        stores: position.stores().into(),
        turn: crate::ayo::Side::of(position.side()),
        mv: turn.map(|turn| AyoMove {
            pit: turn.pit.index(),
            sown: indices(&turn.sown),
            captured: indices(&turn.captured),
        }),
        text: turn.map(|turn| text(turn).into()),
    }
}

fn loss(reviewed: &Reviewed) -> f64 {
    Some(to_tenths(reviewed.cost.get())).filter(|&loss| loss >= LEAST_LOSS).unwrap_or(0.0)
}

fn verdict(reviewed: &Reviewed) -> AyoVerdict {
    let (played, best, loss) = (reviewed.played.letter(), reviewed.best.letter(), loss(reviewed));
    let seeds = loss.to_string();
    let sentence = match (played == best, loss > 0.0, reviewed.exact) {
        (true, ..) => message!("web_ayo.best", played = played),
        (_, false, _) => message!("web_ayo.as_good", played = played, best = best),
        (.., true) => message!("web_ayo.cost_exact", played = played, best = best, seeds = seeds),
        _ => message!("web_ayo.cost", played = played, best = best, seeds = seeds),
    };
    AyoVerdict { best, loss, exact: reviewed.exact, sentence: sentence.into() }
}
