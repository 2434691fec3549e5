//! Finding and building the endgame tables.

use std::path::{Path, PathBuf};

use ayo::Tables;
use ayo::tables::SMALL_SEEDS;
use messages::{Error, ErrorKind, message};
use serde::Serialize;

use super::{Options, Rules};
use crate::{Monitor, Progress};

/// A build's progress is told in this many steps.
const STEPS: u64 = 1000;

/// Where endgame tables are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableStore {
    /// The folder that `KANSOSEN_TABLES` names, or else one in the user's cache folder. If it cannot
    /// be used, the tables are built in memory, with a note.
    #[default]
    UserFolder,
    /// This folder, likewise.
    Folder(PathBuf),
    /// Nowhere: they are built anew each time. Up to 10 seeds takes a moment, and 16 a few seconds.
    Memory,
}

/// Asks [`build_tables`] for every table up to some number of seeds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TablesRequest {
    /// The rules. Ayo and Awari share their tables.
    pub rules: Rules,
    /// Up to 28. 16 takes 30 MB, 20 takes 230 MB, and 24 takes 1.3 GB.
    pub seeds: u8,
    /// A folder in place of the user's own.
    pub folder: Option<PathBuf>,
}

/// The tables that are now complete and sound.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TablesReport {
    /// Where they are.
    pub folder: PathBuf,
    /// One for each number of seeds.
    pub tables: Vec<TableSummary>,
}

/// Sums over one table, by which it can be compared with another solver's. Serialised, it is a line
/// of `kansosen ayo tables --format json`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TableSummary {
    /// The seeds on the board.
    pub seeds: u8,
    /// How many boards have that many.
    pub positions: usize,
    /// How many of them favour the mover.
    pub positive: usize,
    /// How many are even.
    pub zero: usize,
    /// The sum of their values.
    pub sum_of_values: i64,
}

impl TablesRequest {
    /// The tables that are otherwise built on first use, in the user's folder.
    pub fn new(rules: Rules) -> Self {
        Self { rules, seeds: SMALL_SEEDS, folder: None }
    }
}

/// Builds the tables that are missing, and checks the others. A build that is cancelled ends after
/// the table in hand, and the next goes on from there.
pub fn build_tables(request: &TablesRequest, monitor: Monitor<'_>) -> Result<TablesReport, Error> {
    let folder = request.folder.clone().map_or_else(ayo::tables::folder, Ok)?;
    let summary = |ayo::tables::Summary { seeds, positions, positive, zero, sum_of_values }| {
        TableSummary { seeds, positions, positive, zero, sum_of_values }
    };
    let tables = open(&folder, request.rules.inner(), request.seeds, monitor)?;
    Ok(TablesReport { folder, tables: tables.summaries().map(summary).collect() })
}

impl Options {
    /// The tables for boards of at most `needed` seeds.
    pub(crate) fn open_tables(
        &self,
        rules: ayo::Rules,
        needed: u8,
        monitor: Monitor<'_>,
    ) -> Result<Tables, Error> {
        let seeds = |built: u8| self.table_seeds.unwrap_or(built.max(SMALL_SEEDS)).min(needed);
        let folder = match &self.tables {
            TableStore::UserFolder => ayo::tables::folder(),
            TableStore::Folder(folder) => Ok(folder.clone()),
            TableStore::Memory => return Ok(Tables::in_memory(rules, seeds(0))),
        };
        match folder
            .and_then(|folder| open(&folder, rules, seeds(Tables::built(&folder, rules)), monitor))
        {
            Err(fault) if fault.kind() == ErrorKind::Io => {
                monitor.note(&fault);
                Ok(Tables::in_memory(rules, seeds(0)))
            }
            opened => opened,
        }
    }
}

fn open(
    folder: &Path,
    rules: ayo::Rules,
    seeds: u8,
    monitor: Monitor<'_>,
) -> Result<Tables, Error> {
    Tables::open(folder, rules, seeds, monitor.stop(), &|progress| {
        let preparing = Some(message!("ayo.building", seeds = progress.seeds).into());
        monitor.report(&Progress {
            done: (progress.fraction * STEPS as f64) as u64,
            total: STEPS,
            preparing,
        });
    })
}
