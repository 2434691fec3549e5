//! A game as rows of the regression, and a folder that keeps them so that a killed run can resume.

use std::path::{Path, PathBuf};

use fallibility::{MISTAKE, Variable, Variables};
use intuition::Level;
use messages::Message;
use review::Reviewer;
use serde::{Deserialize, Serialize};
use shogi::Game;
use storage::Format;

const FORMAT: Format = Format { kind: "risk-rows", version: 1 };

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    pub variables: Variables,
    pub amateur: bool,
    /// Whether the record gives the move's consumption time.
    pub timed: bool,
    pub mistake: bool,
}

pub struct Cache(PathBuf);

#[derive(Serialize, Deserialize)]
struct Kept {
    /// All that the rows depend on.
    source: String,
    rows: Vec<Row>,
}

impl Cache {
    pub fn open(folder: &Path) -> Result<Self, Message> {
        std::fs::create_dir_all(folder).map_err(|error| storage::io_error(folder, &error))?;
        Ok(Self(folder.to_owned()))
    }
}

/// A row for each move of the game, from the cache if it has them.
pub fn analyse(
    reviewer: &Reviewer,
    game: &Game,
    cache: Option<&Cache>,
) -> Result<Vec<Row>, Message> {
    let times: Vec<_> =
        game.main_line().skip(1).map(|id| game.node(id).time.map(|time| time.spent)).collect();
    let moves = game.history(usize::MAX).usi();
    let source =
        format!("{:?} {} {times:?} {moves}", reviewer.method().used, reviewer.level.name());
    let path =
        cache.map(|cache| cache.0.join(format!("{:08x}.bin", crc32fast::hash(source.as_bytes()))));
    let kept = path
        .as_ref()
        .and_then(|path| serde_json::from_slice::<Kept>(&FORMAT.load(path).ok()?).ok());
    if let Some(kept) = kept.filter(|kept| kept.source == source) {
        return Ok(kept.rows);
    }

    let (entries, _) = reviewer.survey(game, &())?;
    let rows = entries.iter().zip(times).filter_map(|(entry, time)| {
        let (mut variables, played) = (entry.variables?, entry.played.as_ref()?);
        variables[Variable::ConsumptionTime] = time.unwrap_or_default().as_secs_f64() / 60.0;
        let amateur = reviewer.level == Level::Amateur;
        Some(Row { variables, amateur, timed: time.is_some(), mistake: played.loss >= MISTAKE })
    });
    let kept = Kept { source, rows: rows.collect() };
    if let Some(path) = path {
        FORMAT.save(&path, &serde_json::to_vec(&kept).expect("numbers and text can be written"))?;
    }
    Ok(kept.rows)
}
