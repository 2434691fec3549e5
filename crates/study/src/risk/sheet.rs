//! Rows as CSV, which pandas and R open. An empty cell is a missing value.

use std::fmt::Display;
use std::str::FromStr;

use csv::StringRecord;
use fallibility::{
    Clock, Conditions, Evidence, MainSearch, Mark, Phase, Probe, Variable, Variables,
};
use messages::{Error, error};
use policy::Level;

use super::Row;

/// Version 1 has one search of each likely move, and nothing of the players.
const VERSION: u32 = 2;
/// What R writes in an empty cell.
const MISSING: &str = "NA";

type Column = (&'static str, fn(&Conditions, &Row) -> String);

/// The paper's variables follow these.
const COLUMNS: [Column; 45] = [
    ("version", |_, _| VERSION.to_string()),
    ("engine", |conditions, _| conditions.engine.clone()),
    ("nodes", |conditions, _| conditions.nodes.to_string()),
    ("policy", |conditions, _| conditions.policy.clone()),
    ("level", |_, row| row.level.name().into()),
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
    ("score", |_, row| row.evidence.best_score().to_string()),
    ("mate_chance", |_, row| cell(row.evidence.mate_chance)),
    ("own_danger", |_, row| row.evidence.own_danger.to_string()),
    ("enemy_danger", |_, row| row.evidence.enemy_danger.to_string()),
    ("guards", |_, row| row.evidence.guards.to_string()),
    ("likely_moves", |_, row| list(row, |probe| probe.usi.clone())),
    ("likely_probabilities", |_, row| list(row, |probe| probe.probability(row.level).to_string())),
    ("likely_scores", |_, row| list(row, |probe| probe.score().to_string())),
    ("player", |_, row| cell(row.player.as_deref().map(records::spreadsheet_text))),
    ("rank", |_, row| cell(row.rank.as_deref().map(records::spreadsheet_text))),
    ("main_time", |_, row| cell(row.main_time)),
    ("handicap", |_, row| u8::from(row.is_handicap).to_string()),
    ("allowance", |_, row| cell(row.clock.allowance)),
    ("pace", |_, row| cell(row.clock.pace)),
    ("option", |_, row| row.place.to_string()),
    ("first_loss", |_, row| row.first_loss.to_string()),
    ("in_check", |_, row| u8::from(row.evidence.in_check).to_string()),
    ("reading_score", |_, row| row.evidence.score.to_string()),
    ("short_score", |_, row| cell(row.evidence.main.map(|main| main.short_score))),
    ("follow_up", |_, row| cell(row.evidence.main.map(|main| main.follow_up))),
    ("others_pro", |_, row| row.evidence.others.map(|it| it[0].to_string()).join(" ")),
    ("others_amateur", |_, row| row.evidence.others.map(|it| it[1].to_string()).join(" ")),
    ("likely_pro", |_, row| list(row, |probe| probe.instinct[0].to_string())),
    ("likely_amateur", |_, row| list(row, |probe| probe.instinct[1].to_string())),
    ("likely_glances", |_, row| list(row, |probe| probe.scores[0].to_string())),
    ("likely_looks", |_, row| list(row, |probe| probe.scores[1].to_string())),
    ("likely_short_scores", |_, row| {
        list(row, |probe| probe.short_score.map_or(MISSING.into(), |score| score.to_string()))
    }),
    ("likely_replies", |_, row| list(row, |probe| probe.reply_chance.to_string())),
    ("likely_later", |_, row| list(row, |probe| probe.later.to_string())),
    ("likely_marks", |_, row| list(row, marks)),
];

struct Line<'a> {
    names: &'a StringRecord,
    cells: &'a StringRecord,
}

fn cell(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A point, and then a letter for each.
fn marks(probe: &Probe) -> String {
    let letters = Mark::ALL.into_iter().filter(|it| probe.is(it.0)).map(|it| it.1);
    ['.'].into_iter().chain(letters).collect()
}

fn list(row: &Row, of: impl Fn(&Probe) -> String) -> String {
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
        let (evidence, played) = (self.evidence(&variables)?, self.text("played")?);
        let searched = evidence.probes.iter().position(|probe| probe.usi == played);
        let row = Row {
            level: self.get("level", |text| Level::ALL.into_iter().find(|it| it.name() == text))?,
            game: self.text("game")?,
            number: self.get("game_number", whole)?,
            ply: self.get("ply", whole)?,
            sfen: self.text("sfen")?,
            weight: self.get("weight", |text| number(text).filter(|weight| *weight > 0.0))?,
            player: None,
            rank: None,
            main_time: None,
            is_handicap: false,
            clock: Clock::default(),
            played,
            place: searched.unwrap_or(evidence.probes.len()),
            first_loss: self.get("loss", share)?,
            win_rate: self.get("win_rate", share)?,
            loss: self.get("loss", share)?,
            won: self.get("won", maybe(share))?.map(|won| won > 0.5),
            timed: minutes.is_some(),
            variables,
            evidence,
        };
        if self.get("version", whole::<u32>)? == 1 { Ok(row) } else { self.with_player(row) }
    }

    /// The evidence as far as version 1 has it.
    fn evidence(&self, variables: &Variables) -> Result<Evidence, Error> {
        let probe = |(index, usi): (usize, &str)| {
            Ok(Probe {
                usi: usi.to_owned(),
                instinct: [self.get("likely_probabilities", nth(index, share))?; _],
                scores: [self.get("likely_scores", nth(index, whole))?; _],
                reply_chance: 0.0,
                later: 0.0,
                short_score: None,
                marks: Vec::from_iter((index == 0).then_some(Mark::Best)),
            })
        };
        let moves = self.text("likely_moves")?;
        let moves = moves.split_whitespace().filter(|usi| *usi != MISSING);
        let probes: Vec<Probe> = moves.enumerate().map(probe).collect::<Result<_, Error>>()?;
        let rest = 1.0 - probes.iter().map(|probe| probe.instinct[0]).sum::<f64>();
        let (nodes, score) = (self.get("nodes", whole)?, self.get("score", whole)?);
        Ok(Evidence {
            phase: self.get("phase", |text| Phase::ALL.into_iter().find(|it| it.id() == text))?,
            move_number: variables[Variable::MoveNumber] as u32,
            in_check: false,
            own_danger: self.get("own_danger", whole)?,
            enemy_danger: self.get("enemy_danger", whole)?,
            guards: self.get("guards", whole)?,
            score: probes.first().map_or(score, Probe::score),
            mate_chance: self.get("mate_chance", maybe(share))?,
            probes,
            others: [[rest.max(1e-6); _], [0.0; _]],
            main: Some(MainSearch { nodes, score, short_score: score, follow_up: 1.0 }),
        })
    }

    /// Adds the columns that came with the player model.
    fn with_player(&self, mut row: Row) -> Result<Row, Error> {
        let text = |text: &str| Some(text.strip_suffix(".0").unwrap_or(text).to_owned());
        (row.player, row.rank) = (self.get("player", maybe(text))?, self.get("rank", maybe(text))?);
        row.main_time = self.get("main_time", maybe(number))?;
        row.is_handicap = self.get("handicap", share)? > 0.5;
        row.clock.allowance = self.get("allowance", maybe(number))?;
        row.clock.pace = self.get("pace", maybe(number))?;
        let Evidence { in_check, score, probes, others, main, .. } = &mut row.evidence;
        row.place =
            self.get("option", |text| whole(text).filter(|&it| it < probes.len() + others.len()))?;
        row.first_loss = self.get("first_loss", share)?;
        (*in_check, *score) =
            (self.get("in_check", share)? > 0.5, self.get("reading_score", whole)?);
        if let Some(main) = main {
            (main.short_score, main.follow_up) =
                (self.get("short_score", whole)?, self.get("follow_up", share)?);
        }
        for (index, group) in others.iter_mut().enumerate() {
            *group = [
                self.get("others_pro", nth(index, number))?,
                self.get("others_amateur", nth(index, number))?,
            ];
        }
        let marks = |text: &str| {
            let mark = |letter| Mark::ALL.into_iter().find(|it| it.1 == letter).map(|it| it.0);
            text.strip_prefix('.')?.chars().map(mark).collect()
        };
        for (index, probe) in probes.iter_mut().enumerate() {
            let chance = |name| self.get(name, nth(index, share));
            probe.instinct = [chance("likely_pro")?, chance("likely_amateur")?];
            (probe.reply_chance, probe.later) =
                (chance("likely_replies")?, chance("likely_later")?);
            probe.scores[0] = self.get("likely_glances", nth(index, whole))?;
            probe.scores[1] = self.get("likely_looks", nth(index, whole))?;
            probe.short_score = self.get("likely_short_scores", nth(index, maybe(whole)))?;
            probe.marks = self.get("likely_marks", nth(index, marks))?;
        }
        Ok(row)
    }
}

/// One item of a cell that lists several.
fn nth<T>(index: usize, parse: impl Fn(&str) -> Option<T>) -> impl Fn(&str) -> Option<T> {
    move |text| parse(text.split(' ').nth(index)?)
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
