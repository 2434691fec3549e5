//! Who can play in a tournament.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use messages::{Error, message};

use super::outside::Outside;
use crate::cbpd::{self, Ties, WholePlayer};
use crate::{Engine, Game, Level, Limits, Pit, Rules, Tables};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One of the four levels, which keeps its own depth or time whatever the match's limits.
    Level(Level),
    Engine,
    /// The paper's player, at its usual depth unless the limits give one.
    Paper,
    /// The same, choosing among equal moves by lot.
    RandomTies,
    /// The paper's whole player, with the tables and the match's limits.
    Whole,
    /// The same, choosing among equal moves by lot.
    WholeRandomTies,
    /// A UCI program.
    Outside(PathBuf),
}

#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    pub kind: Kind,
    pub limits: Limits,
    /// UCI options, for an outside program.
    pub options: Vec<(String, String)>,
}

impl Kind {
    /// One of our players by name; anything else is a program's path.
    pub fn named(name: &str) -> Self {
        match name {
            "engine" => Self::Engine,
            "cbpd" => Self::Paper,
            "random-ties" => Self::RandomTies,
            "whole" => Self::Whole,
            "whole-random-ties" => Self::WholeRandomTies,
            _ => name.parse().map_or_else(|_| Self::Outside(name.into()), Self::Level),
        }
    }

    pub fn uses_tables(&self) -> bool {
        matches!(
            self,
            Self::Engine | Self::Whole | Self::WholeRandomTies | Self::Level(Level::Grandmaster)
        )
    }
}

/// An entrant at the board.
pub(super) struct Player<'a> {
    entrant: &'a Entrant,
    engine: Engine,
    whole: WholePlayer,
    /// Dropped after a fault, so that the next game starts the program afresh.
    outside: Option<Outside>,
}

impl<'a> Player<'a> {
    pub fn new(entrant: &'a Entrant, tables: &Arc<Tables>) -> Self {
        let (engine, whole) =
            (Engine::new(Arc::clone(tables)), WholePlayer::new(Arc::clone(tables)));
        Self { entrant, engine, whole, outside: None }
    }

    pub fn new_game(&mut self, rules: Rules) -> Result<(), Error> {
        let Entrant { name, kind, options, .. } = self.entrant;
        let Kind::Outside(path) = kind else {
            self.engine.clear();
            self.whole.clear();
            return Ok(());
        };
        let started = self.outside.take().map_or_else(|| Outside::start(path, options, rules), Ok);
        let ready = started.and_then(|mut outside| outside.new_game().map(|()| outside));
        let named = |cause: Error| {
            cause.context(|cause| message!("ayo.player_failed", name = name, cause = cause))
        };
        self.outside = Some(ready.map_err(named)?);
        Ok(())
    }

    /// Makes a move in a game that is not over. An error is the player's fault.
    pub fn play(&mut self, game: &mut Game, seed: u64) -> Result<(), Error> {
        let played = self.choose(game, seed).and_then(|pit| game.play(pit));
        played.map(drop).inspect_err(|_| self.outside = None)
    }

    fn choose(&mut self, game: &Game, seed: u64) -> Result<Pit, Error> {
        let (limits, stop) = (self.entrant.limits, &AtomicBool::new(false));
        let depth = limits.depth.unwrap_or(cbpd::DEPTH);
        let choice = match (&self.entrant.kind, &mut self.outside) {
            (_, Some(outside)) => return outside.choose(game, limits),
            (Kind::Level(level), _) => level.choose(game, &mut self.engine, seed, stop),
            (Kind::Paper, _) => cbpd::choose(game, depth, Ties::Clusters),
            (Kind::RandomTies, _) => cbpd::choose(game, depth, Ties::Random(seed)),
            (Kind::Whole, _) => self.whole.choose(game, limits, Ties::Clusters),
            (Kind::WholeRandomTies, _) => self.whole.choose(game, limits, Ties::Random(seed)),
            _ => self.engine.choose(game, limits, stop),
        };
        Ok(choice.expect("a game that is not over has a move"))
    }
}
