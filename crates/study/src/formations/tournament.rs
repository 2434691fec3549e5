//! The paper's two round robins (its Tables 1 to 4), over the hand-written evaluation.

use arena::Tally;
use engine::Evaluation;
use formations::{Catalogue, Plan, Selection};
use messages::{Error, error};
use opponent::plan::{Advice, bias};
use serde::Serialize;
use shogi::{Game, History, STARTPOS};

use super::player::Advised;
use super::{ADJUDICATION, Results};
use crate::matches::{self, Limits, Match, Player};

/// Games begin after this many moves of a real game.
pub const START_MOVES: [usize; 2] = [10, 30];

/// The paper's programs. As it describes them, D is A again and E is C again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Type {
    /// One table, for Yagura, whatever the opponent does.
    A,
    /// Many tables, chosen by the file of the opponent's rook.
    B,
    /// Many tables, chosen by sample formations.
    C,
    D,
    E,
    /// E, with separate tables for the middle game.
    F,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Pairing {
    /// The paper's table.
    pub table: usize,
    /// Shares are those of the second.
    pub types: [Type; 2],
    /// From each of [`START_MOVES`], then overall.
    pub paper: [f64; 3],
}

pub const PAIRINGS: [Pairing; 6] = [
    Pairing { table: 2, types: [Type::A, Type::B], paper: [0.42, 0.23, 0.33] },
    Pairing { table: 2, types: [Type::A, Type::C], paper: [0.92, 0.38, 0.65] },
    Pairing { table: 2, types: [Type::B, Type::C], paper: [0.59, 0.52, 0.56] },
    Pairing { table: 4, types: [Type::D, Type::E], paper: [0.81, 0.52, 0.67] },
    Pairing { table: 4, types: [Type::D, Type::F], paper: [0.54, 0.57, 0.55] },
    Pairing { table: 4, types: [Type::E, Type::F], paper: [0.47, 0.59, 0.53] },
];

/// A pairing's results, in the order of [`Pairing::paper`].
#[derive(Debug, Serialize)]
pub struct Cell {
    #[serde(flatten)]
    pub pairing: Pairing,
    pub results: [Results; 3],
}

pub struct Tournament {
    /// By [`START_MOVES`]. The second round robin takes them from the other end, since with the same
    /// positions D against E would repeat A against C move for move.
    starts: [Vec<History>; 2],
    pairs: usize,
    nodes: u64,
    jobs: usize,
}

impl Type {
    fn plan(self) -> Plan {
        let (yagura, open) =
            (Some("yagura".to_owned()), Plan { undivided: true, ..Plan::default() });
        match self {
            Self::A | Self::D => Plan { opening: yagura.clone(), castle: yagura, ..open },
            Self::B => Plan { selection: Selection::RookFile, ..open },
            Self::C | Self::E => open,
            Self::F => Plan::default(),
        }
    }

    fn player(self) -> Box<dyn Player> {
        let plan = self.plan();
        Advised::boxed(&Evaluation::hand_written(), move |history| {
            Advice::Search(Some(bias(plan.guide(Catalogue::built_in(), history))))
        })
    }
}

impl Tournament {
    /// Each of `pairs` distinct positions is played with both colours.
    pub fn new(games: &[Game], pairs: usize, nodes: u64, jobs: usize) -> Result<Self, Error> {
        let starts = START_MOVES.map(|moves| {
            let is_long = |game: &&Game| game.moves().count() > moves;
            let even = games.iter().filter(|game| game.start().sfen() == STARTPOS);
            matches::openings(even.filter(is_long).cloned(), moves, 0)
        });
        let found = starts.iter().map(Vec::len).min().unwrap_or(0);
        if found < pairs {
            return Err(error!(
                NotEnoughData,
                "tacos.few_positions",
                found = found,
                needed = pairs
            ));
        }
        Ok(Self { starts, pairs, nodes, jobs })
    }

    /// Plays one pairing from both starts, calling `progress` after each pair of games.
    pub fn play(&self, pairing: Pairing, mut progress: impl FnMut()) -> Result<Cell, Error> {
        let [earlier, later] = pairing.types;
        let mut tallies = [Tally::default(); 2];
        for (tally, starts) in tallies.iter_mut().zip(&self.starts) {
            let skipped =
                if pairing.table == PAIRINGS[0].table { 0 } else { starts.len() - self.pairs };
            let names = [later, earlier].map(|kind| format!("{kind:?}"));
            let mut games = Match::new(names, [Limits::nodes(self.nodes); 2]);
            games.openings = starts[skipped..][..self.pairs].to_vec();
            (games.pairs, games.jobs) = (self.pairs, self.jobs);
            games.rules.adjudicate = Some(ADJUDICATION);
            *tally =
                games.play(|| Ok([later.player(), earlier.player()]), |_, _| progress())?.tally;
        }
        let [early, late] = &tallies;
        let results =
            [Results::pooled([early]), Results::pooled([late]), Results::pooled(&tallies)];
        Ok(Cell { pairing, results })
    }
}
