//! The four levels of the paper's tournament, as opponents for people.

use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use messages::{Error, Message, error, message};

use crate::cbpd::{self, Ties};
use crate::rules::quoted;
use crate::{Engine, Game, Limits, Pit, Position};

const GRANDMASTER_TIME: Duration = Duration::from_secs(1);

/// The first three are the paper's player at growing depths, and the last is the full engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    Initiation,
    #[default]
    Beginner,
    Amateur,
    Grandmaster,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Initiation, Self::Beginner, Self::Amateur, Self::Grandmaster];

    pub fn id(self) -> &'static str {
        match self {
            Self::Initiation => "initiation",
            Self::Beginner => "beginner",
            Self::Amateur => "amateur",
            Self::Grandmaster => "grandmaster",
        }
    }

    pub fn name(self) -> Message {
        match self {
            Self::Initiation => message!("ayo.initiation"),
            Self::Beginner => message!("ayo.beginner"),
            Self::Amateur => message!("ayo.amateur"),
            Self::Grandmaster => message!("ayo.grandmaster"),
        }
    }

    /// A move, in a second at most; `None` once the game is over. Below Grandmaster the first move
    /// is drawn with `seed`, so that one winning line does not serve for ever.
    pub fn choose(
        self,
        game: &Game,
        engine: &mut Engine,
        seed: u64,
        stop: &AtomicBool,
    ) -> Option<Pit> {
        let depth = match self {
            Self::Initiation => 1,
            Self::Beginner => 3,
            Self::Amateur => 8,
            Self::Grandmaster => {
                let limits = Limits { time: Some(GRANDMASTER_TIME), ..Limits::default() };
                return engine.choose(game, limits, stop);
            }
        };
        if game.moves().len() < 2 && game.positions()[0] == Position::default() {
            return fastrand::Rng::with_seed(seed).choice(game.legal_moves());
        }
        cbpd::choose(game, depth, Ties::Clusters)
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let known = Self::ALL.into_iter().find(|level| text.eq_ignore_ascii_case(level.id()));
        known.ok_or_else(|| error!(InvalidArgument, "ayo.unknown_level", found = quoted(text)))
    }
}
