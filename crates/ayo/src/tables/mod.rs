//! Endgame tables: the mover's net seeds from those on the board, with best play to the end.
//!
//! Endless play counts as an even split. That is Awari's rule. In Ayo and Abapa each keeps their
//! row, which depends on where the cycle was entered, so there it is the tables' convention. It
//! leaves Ayo and Awari with the same values, and they share their files.

mod file;
pub(crate) mod index;
mod solve;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use etcetera::BaseStrategy;
use messages::{Error, error};

use crate::board::Board;
use crate::{Position, Rules};
use file::Layer;
use index::Index;

/// The tables that are built on first use: 30 MB, in a few seconds.
pub const SMALL_SEEDS: u8 = 16;
/// Boards are numbered in 32 bits.
pub const MOST_SEEDS: u8 = 28;

/// The tables of one rule set, for every count of seeds up to some limit.
pub struct Tables {
    rules: Rules,
    /// By seeds. Never empty, except while the first is being solved.
    layers: Vec<Layer>,
}

/// How far a build has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The table in hand.
    pub seeds: u8,
    /// Of the whole build, from 0 to 1.
    pub fraction: f64,
}

/// Sums over one table, by which it can be compared with another solver's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    pub seeds: u8,
    pub positions: usize,
    pub positive: usize,
    pub zero: usize,
    pub sum_of_values: i64,
}

/// Where this user's tables are kept: `KANSOSEN_TABLES`, or else in the system's cache folder.
pub fn folder() -> Result<PathBuf, Error> {
    if let Some(folder) = std::env::var_os("KANSOSEN_TABLES").filter(|path| !path.is_empty()) {
        return Ok(folder.into());
    }
    let system = etcetera::base_strategy::choose_native_strategy();
    Ok(system.map_err(|_| error!(Io, "ayo.no_home"))?.cache_dir().join("kansosen").join("ayo"))
}

impl Tables {
    /// Solves up to `seeds` seeds, and touches no file. Up to 10 takes a moment.
    pub fn in_memory(rules: Rules, seeds: u8) -> Self {
        let mut tables = Self { rules, layers: Vec::new() };
        for seeds in 0..=seeds.min(MOST_SEEDS) {
            tables.layers.push(Layer::in_memory(seeds, &solve::solve(&tables, &|_| ())));
        }
        tables
    }

    /// Opens the tables in `folder` up to `seeds` seeds, first building any that are missing. Each
    /// is saved whole or not at all, so a build that was stopped goes on from the last. Once
    /// `stop` is set, no further table is begun.
    pub fn open(
        folder: &Path,
        rules: Rules,
        seeds: u8,
        stop: &AtomicBool,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Self, Error> {
        if seeds > MOST_SEEDS {
            return Err(error!(
                InvalidArgument,
                "ayo.tables_too_large",
                found = seeds,
                limit = MOST_SEEDS
            ));
        }
        let missing = (0..=seeds).filter(|&seeds| !file::path(folder, rules, seeds).exists());
        let steps: usize = missing.map(|seeds| 2 * Index::new(seeds).len()).sum();
        let _lock = (steps > 0).then(|| file::lock(folder, rules)).transpose()?;
        let done = AtomicU64::new(0);
        let mut tables = Self { rules, layers: Vec::new() };
        for seeds in 0..=seeds {
            let path = file::path(folder, rules, seeds);
            if !path.exists() {
                if stop.load(Ordering::Relaxed) {
                    return Err(Error::cancelled());
                }
                let advance = |more| {
                    let done = done.fetch_add(more, Ordering::Relaxed) + more;
                    progress(Progress { seeds, fraction: done as f64 / steps as f64 });
                };
                file::save(&path, rules, seeds, solve::solve(&tables, &advance))?;
            }
            tables.layers.push(Layer::open(&path, rules, seeds)?);
        }
        Ok(tables)
    }

    /// The most seeds up to which `folder` has every table.
    pub fn built(folder: &Path, rules: Rules) -> u8 {
        let present = |&seeds: &u8| file::path(folder, rules, seeds).exists();
        (0..=MOST_SEEDS).take_while(present).last().unwrap_or(0)
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether they hold for a game of these rules.
    pub fn fit(&self, rules: Rules) -> bool {
        (rules == Rules::Abapa) == (self.rules == Rules::Abapa)
    }

    /// The most seeds that these tables reach.
    pub fn seeds(&self) -> u8 {
        self.layers.len() as u8 - 1
    }

    pub fn value(&self, position: &Position) -> Option<i32> {
        self.probe(position.board)
    }

    pub fn summaries(&self) -> impl Iterator<Item = Summary> {
        self.layers.iter().zip(0..).map(|(layer, seeds)| {
            let values: &[i8] = bytemuck::cast_slice(layer.values());
            Summary {
                seeds,
                positions: values.len(),
                positive: values.iter().filter(|&&value| value > 0).count(),
                zero: values.iter().filter(|&&value| value == 0).count(),
                sum_of_values: values.iter().map(|&value| i64::from(value)).sum(),
            }
        })
    }

    #[inline]
    pub(crate) fn probe(&self, board: Board) -> Option<i32> {
        ((board.seeds() as usize) < self.layers.len()).then(|| (*self.entry(board) as i8).into())
    }

    #[inline]
    fn entry(&self, board: Board) -> &u8 {
        let layer = &self.layers[board.seeds() as usize];
        &layer.values()[layer.index.number(board) as usize]
    }
}
