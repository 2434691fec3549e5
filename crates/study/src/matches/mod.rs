//! Refereed shogi matches, between engines in this process or outside it.

mod limits;
mod openings;
mod player;
mod record;
mod referee;
mod standing;

use std::path::PathBuf;

use arena::{Journal, Series};
use messages::{Error, error};
use serde_json::{Value, json};
use shogi::{History, Position};

pub use arena::Sprt;
pub use limits::Limits;
pub use openings::openings;
pub use player::{OutsidePlayer, Player, Reply};
pub use record::{PlayedGame, Reason, Side};
pub use referee::Rules;
pub use standing::{Conduct, Standing};

/// A match between a first and a second player. Each opening is played twice, with the colours
/// swapped, and results are the first player's.
pub struct Match {
    pub names: [String; 2],
    pub limits: [Limits; 2],
    /// Used in order, and again from the start if there are more pairs.
    pub openings: Vec<History>,
    pub pairs: usize,
    pub jobs: usize,
    pub rules: Rules,
    pub sprt: Option<Sprt>,
    pub save: Option<Save>,
}

/// Where the games go. If the file has games of the same match, it goes on from them.
pub struct Save {
    pub path: PathBuf,
    /// Whatever tells these players from others of the same names, such as their options.
    pub players: Value,
}

impl Match {
    /// One pair from the starting position, on one thread, not saved.
    pub fn new(names: [String; 2], limits: [Limits; 2]) -> Self {
        let (openings, rules) = (vec![History::new(Position::start())], Rules::default());
        Self { names, limits, openings, pairs: 1, jobs: 1, rules, sprt: None, save: None }
    }

    /// Plays the match. Each job calls `players` once; `progress` hears of each pair in order.
    pub fn play(
        &self,
        players: impl Fn() -> Result<[Box<dyn Player>; 2], Error> + Sync,
        mut progress: impl FnMut(&Standing, &[PlayedGame; 2]),
    ) -> Result<Standing, Error> {
        if self.openings.is_empty() {
            return Err(error!(NotEnoughData, "match.no_openings"));
        }
        let journal = self.save.as_ref().map(|save| Journal::open(&save.path, self.settings(save)));
        let new_table = || {
            let mut players = players()?;
            Ok(move |pair| {
                let mut game = |first| referee::play(self, &mut players, pair, first);
                Ok([game(Side::Black)?, game(Side::White)?])
            })
        };
        let mut standing = Standing::default();
        let series = Series { pairs: self.pairs, jobs: self.jobs, sprt: self.sprt };
        series.play(journal.transpose()?, new_table, |tally, pair| {
            standing.tally = *tally;
            pair.iter().for_each(|game| standing.add(game));
            progress(&standing, pair);
        })?;
        Ok(standing)
    }

    /// The number of pairs and the SPRT are left out, so that a match can be made longer.
    fn settings(&self, save: &Save) -> Value {
        json!({
            "players": save.players,
            "limits": self.limits,
            "rules": self.rules,
            "openings": openings::fingerprint(&self.openings),
        })
    }
}
