//! A review as a table, with a row for each position.

use std::time::Duration;

use records::{header, spreadsheet_text};
use serde::Serialize;

use super::{Difficulty, GameReport, Lesson, Phase, ReasonKind, Severity};
use crate::{Level, Side};

/// One position with its game's players and clocks, for a spreadsheet or a data frame. The fields
/// that are not described here are those of [`PositionReport`](super::PositionReport).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PositionRow {
    /// The game's [name](crate::Record::name).
    pub game: String,
    /// Black's name.
    pub black: Option<String>,
    /// White's name.
    pub white: Option<String>,
    /// Black's rank, as the record writes it.
    pub black_rank: Option<String>,
    /// White's rank, likewise.
    pub white_rank: Option<String>,
    /// When the game began, likewise.
    pub date: Option<String>,
    /// The time control, likewise.
    pub time_control: Option<String>,
    /// Who won, if anybody did.
    pub winner: Option<Side>,
    /// The number of the move to be played.
    pub ply: usize,
    /// The side to move.
    pub side: Side,
    /// The position.
    pub sfen: String,
    /// The stage of the game.
    pub phase: Phase,
    /// The move played. The last row has none.
    pub played: Option<String>,
    /// The time spent on it.
    pub seconds: Option<f64>,
    /// The mover's time so far, with this move.
    pub total_seconds: Option<f64>,
    /// The engine's move.
    pub best: Option<String>,
    /// The engine's score.
    pub score: i32,
    /// The mover's win rate.
    pub win_rate: f64,
    /// The same from Black's side, for a chart.
    pub black_win_rate: f64,
    /// The win rate that the move played gave up.
    pub loss: Option<f64>,
    /// What that loss is called.
    pub severity: Option<Severity>,
    /// At a turning point, how hard it was to avoid.
    pub difficulty: Option<Difficulty>,
    /// At a turning point, its main reason.
    pub reason: Option<ReasonKind>,
    /// The kind of key moment that this is, if it is one.
    pub key_moment: Option<Lesson>,
    /// The likeliest human move.
    pub human_move: Option<String>,
    /// The chance that a person thinks first of it.
    pub human_probability: Option<f64>,
    /// The same for the move played.
    pub played_probability: Option<f64>,
    /// The same for the engine's move.
    pub best_probability: f64,
    /// The strength that the forecasts are for.
    pub strength: f64,
    /// What such a player most likely plays after thinking.
    pub choice: Option<String>,
    /// The chance of that.
    pub choice_probability: Option<f64>,
    /// The chance of losing 0.05 or more.
    pub hardness: f64,
    /// The chance of losing 0.1 or more.
    pub risk_10: f64,
    /// The chance of losing 0.3 or more.
    pub risk: f64,
    /// The chance of losing 0.5 or more.
    pub risk_50: f64,
    /// `risk` by the paper's variables.
    pub paper_risk: f64,
    /// The mover's chance of winning when people play on.
    pub practical_win_rate: f64,
    /// Professional or amateur, whichever is nearer.
    pub level: Level,
    /// The engine's name.
    pub engine: String,
    /// The nodes of each position's main search.
    pub nodes: u64,
}

impl GameReport {
    /// A row for the position before each move, and one for the last position.
    pub fn rows(&self) -> Vec<PositionRow> {
        let (record, game) = (&self.record, &self.record.game);
        let text = |text: Option<&str>| text.map(String::from);
        let mut times = game.main_line().skip(1).map(|id| game.node(id).time);
        let mut clocks = [Some(Duration::ZERO); 2];
        let positions = self.moves.iter().chain([&self.last]).zip(&self.review.entries);
        let rows = positions.map(|(position, entry)| {
            let time = times.next().flatten().filter(|_| position.played.is_some());
            // Where the record has no total, it is the sum, for as long as no move lacks its time.
            let clock = &mut clocks[entry.mover.to_index()];
            *clock = time
                .and_then(|time| time.total.or(clock.and_then(|sum| sum.checked_add(time.spent))));
            let moment = self.key_moments.iter().find(|moment| moment.ply == position.ply);
            PositionRow {
                game: record.name(),
                black: text(record.player(Side::Black)),
                white: text(record.player(Side::White)),
                black_rank: text(record.rank(Side::Black)),
                white_rank: text(record.rank(Side::White)),
                date: text(game.header(header::DATE)),
                time_control: text(game.header(header::TIME_CONTROL)),
                winner: record.winner(),
                ply: position.ply,
                side: Side::of(entry.mover),
                sfen: position.sfen.clone(),
                phase: position.phase,
                played: position.played.clone(),
                seconds: position.seconds,
                total_seconds: clock.map(|total| total.as_secs_f64()),
                best: position.best.clone(),
                score: position.score,
                win_rate: position.win_rate,
                black_win_rate: entry.black_win_rate(),
                loss: position.loss,
                severity: position.severity,
                difficulty: position.avoidance.as_ref().map(|avoidance| avoidance.difficulty),
                reason: position.reasons.first().map(|reason| reason.kind),
                key_moment: moment.map(|moment| moment.kind),
                human_move: position.human.first().map(|human| human.usi.clone()),
                human_probability: position.human.first().map(|human| human.probability),
                played_probability: position.played_probability,
                best_probability: position.best_probability,
                strength: position.strength,
                choice: position.choices.first().map(|choice| choice.usi.clone()),
                choice_probability: position.choices.first().map(|choice| choice.probability),
                hardness: position.hardness,
                risk_10: position.risk_10,
                risk: position.risk,
                risk_50: position.risk_50,
                paper_risk: position.paper_risk,
                practical_win_rate: position.practical_win_rate,
                level: self.method.level,
                engine: self.method.used.engine.clone(),
                nodes: self.method.used.nodes,
            }
        });
        rows.collect()
    }

    /// The [rows](Self::rows) as CSV. Leave out the `header` to append a game to others. A name that
    /// a spreadsheet would run as a formula gets an apostrophe before it.
    pub fn csv(&self, header: bool) -> String {
        let mut writer = csv::WriterBuilder::new().has_headers(header).from_writer(Vec::new());
        for mut row in self.rows() {
            let PositionRow {
                game,
                engine,
                black,
                white,
                black_rank,
                white_rank,
                date,
                time_control,
                ..
            } = &mut row;
            let headers = [black, white, black_rank, white_rank, date, time_control];
            for text in headers.into_iter().flatten().chain([game, engine]) {
                *text = spreadsheet_text(text);
            }
            writer.serialize(row).expect("a row is flat");
        }
        let bytes = writer.into_inner().expect("memory takes every write");
        String::from_utf8(bytes).expect("the cells are text")
    }
}
