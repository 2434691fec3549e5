//! Refereed matches. Each opening is played twice, with the sides exchanged.

mod entrant;
mod outside;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use arena::{Journal, Outcome, Played, Series, Tally};
use messages::Error;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Game, Rules, Side, Tables, letters};
use entrant::Player;
pub use entrant::{Entrant, Kind};

/// There are 1,014 openings of this many moves.
const OPENING_PLIES: usize = 4;

pub struct Tournament {
    pub entrants: [Entrant; 2],
    pub rules: Rules,
    pub pairs: usize,
    pub jobs: usize,
    /// Orders the openings and draws the lots.
    pub seed: u64,
    /// The games go here, one a line, and a later run goes on from them.
    pub save: Option<PathBuf>,
}

/// A finished game. Its pairs give the first entrant's figure first.
#[derive(Serialize, Deserialize)]
pub struct Bout {
    pub id: usize,
    pub first_is_south: bool,
    pub moves: String,
    /// For the first entrant.
    pub outcome: Outcome,
    pub seeds: [u8; 2],
    pub forfeit: bool,
    /// The moves that were not forced, and the time that they took.
    pub searches: [u32; 2],
    pub seconds: [f64; 2],
    /// Why it was forfeited, if that has only just happened.
    #[serde(skip)]
    pub fault: Option<Error>,
}

impl Played for Bout {
    fn outcome(&self) -> Outcome {
        self.outcome
    }
}

impl Tournament {
    /// `counted` sees every pair in order, saved ones included.
    pub fn play(
        &self,
        tables: &Arc<Tables>,
        counted: impl FnMut(&Tally, &[Bout; 2]),
    ) -> Result<Tally, Error> {
        let openings = &openings(self.rules, self.seed);
        let journal = self.save.as_ref().map(|path| Journal::open(path, self.settings()));
        let new_table = || {
            let mut players = self.entrants.each_ref().map(|entrant| Player::new(entrant, tables));
            Ok(move |pair: usize| {
                let opening = &openings[pair % openings.len()];
                let mut bout = |id| self.bout(&mut players, opening.clone(), id);
                Ok([bout(2 * pair + 1)?, bout(2 * pair + 2)?])
            })
        };
        let series = Series { pairs: self.pairs, jobs: self.jobs, sprt: None };
        series.play(journal.transpose()?, new_table, counted)
    }

    fn settings(&self) -> Value {
        let entrant = |Entrant { name, limits, options, .. }: &Entrant| {
            let milliseconds = limits.time.map(|time| time.as_millis() as u64);
            let (depth, nodes) = (limits.depth, limits.nodes);
            json!({ "name": name, "depth": depth, "nodes": nodes, "movetime": milliseconds, "options": options })
        };
        let [first, second] = self.entrants.each_ref().map(entrant);
        json!({ "rules": self.rules.name(), "seed": self.seed, "first": first, "second": second })
    }

    fn bout(&self, players: &mut [Player; 2], mut game: Game, id: usize) -> Result<Bout, Error> {
        players.iter_mut().try_for_each(|player| player.new_game(self.rules))?;
        let first = if id % 2 == 1 { Side::South } else { Side::North };
        let mut random = fastrand::Rng::with_seed(self.seed.rotate_left(32) ^ id as u64);
        let (mut searches, mut seconds) = ([0; 2], [0.0; 2]);
        let (winner, seeds, fault) = loop {
            if let Some(outcome) = game.outcome() {
                break (outcome.winner, outcome.seeds, None);
            }
            if let [forced] = game.legal_moves()[..] {
                game.push(forced);
                continue;
            }
            let (position, started) = (game.position(), Instant::now());
            let mover = usize::from(position.side() != first);
            let played = players[mover].play(&mut game, random.u64(..));
            searches[mover] += 1;
            seconds[mover] += started.elapsed().as_secs_f64();
            if let Err(fault) = played {
                break (Some(position.side().opponent()), position.stores(), Some(fault));
            }
        };
        Ok(Bout {
            id,
            first_is_south: first == Side::South,
            moves: letters(game.moves()),
            outcome: match winner {
                None => Outcome::Draw,
                Some(side) if side == first => Outcome::Win,
                Some(_) => Outcome::Loss,
            },
            seeds: [first, first.opponent()].map(|side| seeds[side as usize]),
            forfeit: fault.is_some(),
            searches,
            seconds,
            fault,
        })
    }
}

/// Every opening, shuffled.
fn openings(rules: Rules, seed: u64) -> Vec<Game> {
    let longer = |game: Game| game.legal_moves().into_iter().map(move |pit| game.after(pit));
    let extend = |games: Vec<Game>, _| games.into_iter().flat_map(longer).collect();
    let mut games = (0..OPENING_PLIES).fold(vec![Game::new(rules)], extend);
    fastrand::Rng::with_seed(seed).shuffle(&mut games);
    games
}
