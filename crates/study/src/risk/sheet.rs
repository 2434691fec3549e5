//! Rows as CSV, which pandas and R open. An empty cell is a missing value.

use std::fmt::Display;
use std::str::FromStr;

use csv::StringRecord;
use fallibility::{Conditions, Evidence, Phase, Probe, Variable, Variables};
use messages::{Error, error};
use policy::Level;

use super::Row;

const VERSION: u32 = 1;
/// What R writes in an empty cell.
const MISSING: &str = "NA";

type Column = (&'static str, fn(&Conditions, &Row) -> String);

/// The paper's variables follow these.
const COLUMNS: [Column; 23] = [
    ("version", |_, _| VERSION.to_string()),
    ("engine", |conditions, _| conditions.engine.clone()),
    ("nodes", |conditions, _| conditions.nodes.to_string()),
    ("policy", |conditions, _| conditions.policy.clone()),
    ("level", |_, row| row.level().name().into()),
    ("game", |_, row| records::spreadsheet_text(&row.game)),
    ("game_number", |_, row| row.number.to_string()),
    ("ply", |_, row| row.ply.to_string()),
    ("sfen", |_, row| row.sfen.clone()),
    ("phase", |_, row| row.evidence.phase.id().into()),
    ("weight", |_, row| row.weight.to_string()),
    ("played", |_, row| row.played.clone()),
    ("win_rate", |_, row| row.win_rate.to_string()),
    ("loss", |_, row| row.loss.to_string()),
    ("won", |_, row| cell(row.won.map(u8::from))),
    ("score", |_, row| row.evidence.score.to_string()),
    ("mate_chance", |_, row| cell(row.evidence.mate_chance)),
    ("own_danger", |_, row| row.evidence.own_danger.to_string()),
    ("enemy_danger", |_, row| row.evidence.enemy_danger.to_string()),
    ("guards", |_, row| row.evidence.guards.to_string()),
    ("likely_moves", |_, row| list(row, |probe| probe.usi.clone())),
    ("likely_probabilities", |_, row| list(row, |probe| probe.probability.to_string())),
    ("likely_scores", |_, row| list(row, |probe| probe.score.to_string())),
];

struct Line<'a> {
    names: &'a StringRecord,
    cells: &'a StringRecord,
}

fn cell(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn list(row: &Row, of: fn(&Probe) -> String) -> String {
    row.evidence.probes.iter().map(of).collect::<Vec<_>>().join(" ")
}

fn written(lines: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    lines.for_each(|line| writer.write_record(line).expect("the lines are of one length"));
    writer.into_inner().expect("memory takes all that is written")
}

pub fn header() -> Vec<u8> {
    let names = COLUMNS.iter().map(|column| column.0).chain(Variable::ALL.map(Variable::id));
    written(std::iter::once(names.map(String::from).collect()))
}

pub fn lines(conditions: &Conditions, rows: &[Row]) -> Vec<u8> {
    written(rows.iter().map(|row| {
        let variable = |variable: Variable| {
            cell((row.timed || variable.is_known_beforehand()).then_some(row.variables[variable]))
        };
        let own = COLUMNS.iter().map(|column| column.1(conditions, row));
        own.chain(Variable::ALL.map(variable)).collect()
    }))
}

/// Columns are found by name, so a file may have been filtered or added to in pandas or R.
pub(super) fn read(
    bytes: &[u8],
    mut take: impl FnMut(&Conditions, Row) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut reader = csv::Reader::from_reader(bytes);
    let names = reader.headers().cloned().unwrap_or_default();
    if names.iter().all(|name| name != "version") {
        let has = |names_joined: &str| names.iter().any(|name| name.contains(names_joined));
        return Err(
            match (has(";likely_moves") || has(";\"likely_moves"), has("\tlikely_moves")) {
                (true, _) => error!(Syntax, "risk.semicolons"),
                (_, true) => error!(Syntax, "risk.tabs"),
                _ => error!(UnknownFormat, "risk.not_rows"),
            },
        );
    }
    for (index, cells) in reader.records().enumerate() {
        let cells = cells.map_err(|_| error!(Syntax, "risk.ragged", columns = names.len()));
        let taken = cells.and_then(|cells| {
            // Spreadsheets write a row that was cleared as a row of empty cells.
            if cells.iter().all(str::is_empty) {
                return Ok(());
            }
            let line = Line { names: &names, cells: &cells };
            take(&line.conditions()?, line.row()?)
        });
        taken.map_err(|cause| cause.at_line(index as u64 + 2))?;
    }
    Ok(())
}

impl Line<'_> {
    fn get<T>(&self, name: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T, Error> {
        let place = self.names.iter().position(|known| known == name);
        let text =
            &self.cells[place.ok_or_else(|| error!(Syntax, "risk.no_column", column = name))?];
        parse(text).ok_or_else(|| error!(Syntax, "risk.bad_cell", column = name, found = text))
    }

    fn text(&self, name: &str) -> Result<String, Error> {
        self.get(name, |text| Some(text.to_owned()))
    }

    fn conditions(&self) -> Result<Conditions, Error> {
        let found: u32 = self.get("version", whole)?;
        if found > VERSION {
            return Err(error!(
                NewerVersion,
                "storage.newer",
                kind = "rows",
                found = found,
                known = VERSION
            ));
        }
        let (engine, policy) = (self.text("engine")?, self.text("policy")?);
        Ok(Conditions { engine, nodes: self.get("nodes", whole)?, policy })
    }

    fn row(&self) -> Result<Row, Error> {
        let minutes = self.get(Variable::ConsumptionTime.id(), maybe(number))?;
        let mut variables = Variables::default();
        for variable in Variable::ALL {
            variables[variable] = match variable.is_known_beforehand() {
                true => self.get(variable.id(), number)?,
                false => minutes.unwrap_or_default(),
            };
        }
        Ok(Row {
            game: self.text("game")?,
            number: self.get("game_number", whole)?,
            ply: self.get("ply", whole)?,
            sfen: self.text("sfen")?,
            weight: self.get("weight", |text| number(text).filter(|weight| *weight > 0.0))?,
            played: self.text("played")?,
            win_rate: self.get("win_rate", share)?,
            loss: self.get("loss", share)?,
            won: self.get("won", maybe(share))?.map(|won| won > 0.5),
            timed: minutes.is_some(),
            variables,
            evidence: self.evidence()?,
        })
    }

    fn evidence(&self) -> Result<Evidence, Error> {
        Ok(Evidence {
            level: self.get("level", |text| Level::ALL.into_iter().find(|it| it.name() == text))?,
            phase: self.get("phase", |text| Phase::ALL.into_iter().find(|it| it.id() == text))?,
            score: self.get("score", whole)?,
            probes: self.probes()?,
            mate_chance: self.get("mate_chance", maybe(share))?,
            own_danger: self.get("own_danger", whole)?,
            enemy_danger: self.get("enemy_danger", whole)?,
            guards: self.get("guards", whole)?,
        })
    }

    fn probes(&self) -> Result<Vec<Probe>, Error> {
        fn nth<T>(index: usize, parse: impl Fn(&str) -> Option<T>) -> impl Fn(&str) -> Option<T> {
            move |text| parse(text.split(' ').nth(index)?)
        }
        let probe = |(index, usi): (usize, &str)| {
            Ok(Probe {
                usi: usi.to_owned(),
                probability: self.get("likely_probabilities", nth(index, share))?,
                score: self.get("likely_scores", nth(index, whole))?,
            })
        };
        let moves = self.text("likely_moves")?;
        moves.split_whitespace().filter(|usi| *usi != MISSING).enumerate().map(probe).collect()
    }
}

/// pandas may write whole numbers with a decimal.
fn whole<T: FromStr>(text: &str) -> Option<T> {
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number| (0.0..1e9).contains(number))
}

fn share(text: &str) -> Option<f64> {
    number(text).filter(|number| *number <= 1.0)
}

fn maybe<T>(parse: fn(&str) -> Option<T>) -> impl Fn(&str) -> Option<Option<T>> {
    move |text| if ["", MISSING].contains(&text) { Some(None) } else { parse(text).map(Some) }
}
