//! What the reports say about a move, in words that they share.

use messages::{Lang, Message, message};
use policy::Level;
use shogi::notation::{line_text, move_text};
use shogi::{Move, Position};
use tsume::{Fate, Mate};

pub use super::coaching::{LOST, causes, credit, key_moment, lesson, looking_back, trial};
pub use super::players::{assessments, forecast_for, overturn, strength};
use super::reasons::{punishment, remedy};
pub use super::story::{advice, story};
use crate::{Difficulty, Effort, Entry, Method, ReasonKind, Severity};

/// How much of an engine's line is shown. Its later moves come from shallow search.
pub const LINE_MOVES: usize = 7;

pub fn percent(fraction: f64) -> String {
    format!("{:.0}%", fraction * 100.0)
}

/// A chance, with a decimal where it is small.
pub fn chance(fraction: f64) -> String {
    match fraction {
        ..0.0005 => "<0.1%".to_owned(),
        ..0.0995 => format!("{:.1}%", fraction * 100.0),
        _ => percent(fraction),
    }
}

pub fn points(loss: f64) -> String {
    format!("{:.0}", loss * 100.0)
}

/// A loss from the position's win rate, as the difference of the two rates that a reader sees.
pub fn cost(entry: &Entry, loss: f64) -> String {
    let [before, after] = [0.0, loss].map(|loss| ((entry.win_rate() - loss) * 100.0).round());
    format!("{:.0}", before - after)
}

pub fn short_line(position: &Position, line: &[Move], lang: Lang) -> String {
    line_text(position, &line[..line.len().min(LINE_MOVES)], lang)
}

pub fn players(level: Level) -> Message {
    match level {
        Level::Pro => message!("review.pros"),
        Level::Amateur => message!("review.amateurs"),
    }
}

pub fn severity(severity: Severity) -> Message {
    match severity {
        Severity::Slip => message!("review.slip"),
        Severity::Mistake => message!("review.mistake"),
        Severity::Blunder => message!("review.blunder"),
    }
}

/// The best move's name, or that of a declaration.
pub fn best(entry: &Entry, position: &Position, lang: Lang) -> String {
    match entry.judgement.best() {
        Some(mv) => move_text(position, mv, lang),
        None if entry.declares() => message!("review.declare").text(lang),
        None => String::new(),
    }
}

pub fn likeliest(entry: &Entry, position: &Position, count: usize, lang: Lang) -> String {
    let predictions = entry.choices.iter().take(count);
    let predictions = predictions.map(|prediction| {
        format!("{} {}", move_text(position, prediction.mv, lang), percent(prediction.probability))
    });
    predictions.collect::<Vec<_>>().join(", ")
}

/// For a turning point: what it cost and whether it was easy to avoid, and then its [`reasons`].
pub fn turning_point(entry: &Entry, position: &Position, lang: Lang) -> Vec<Message> {
    let Some(played) = &entry.played else { return Vec::new() };
    let (Some(grade), Some(avoidance)) = (played.severity(), played.avoidance) else {
        return Vec::new();
    };
    let (severity, side) = (severity(grade), entry.side());
    let grade = match avoidance.difficulty() {
        Difficulty::Easy => message!("review.easy", severity = severity),
        Difficulty::Moderate => message!("review.moderate", severity = severity),
        Difficulty::Hard => message!("review.hard", severity = severity),
    };
    let (before, after) = (percent(entry.win_rate()), percent(played.win_rate()));
    let cost = message!("review.cost", grade = grade, side = side, before = before, after = after);
    [vec![cost], reasons(entry, position, lang), Vec::from_iter(overturn(entry))].concat()
}

/// Why a mistake was one: the punishment, and then the better move.
pub fn reasons(entry: &Entry, position: &Position, lang: Lang) -> Vec<Message> {
    let remedy = entry.diagnosis.main().map(|_| remedy(entry, position, lang));
    punishment(entry, position, lang).into_iter().chain(remedy).collect()
}

/// The tesuji that a good move is, by name.
pub fn tesuji_names(entry: &Entry) -> Option<Message> {
    let mut names = entry.played.as_ref()?.tesuji.iter();
    let first = message!("review.mark_tesuji", name = names.next()?);
    Some(names.fold(first, |first, next| message!("formations.and", first = first, next = next)))
}

pub fn tesuji(entry: &Entry, position: &Position, lang: Lang) -> Option<Message> {
    let (tesuji, mv) = (tesuji_names(entry)?, entry.played.as_ref()?.mv);
    Some(message!("review.tesuji", name = move_text(position, mv, lang), tesuji = tesuji))
}

/// Why the win rate changes after a move that cost nothing.
pub fn revision(entry: &Entry) -> Option<Message> {
    let (before, after) = (percent(entry.win_rate()), percent(entry.revised_win_rate()?));
    Some(message!("review.revised", side = entry.side(), before = before, after = after))
}

/// The mover's forced mate, and what became of it; unless missing it is one of the move's [`reasons`].
pub fn mate(entry: &Entry, position: &Position, lang: Lang) -> Option<Message> {
    let is_told = entry.diagnosis.missed().is_some_and(|it| it.kind == ReasonKind::MissedMate);
    let mate = entry.mates.mate.as_ref().filter(|_| !is_told)?;
    let (side, line) = (entry.side(), line_text(position, &mate.moves, lang));
    let went_its_way = entry.played.as_ref().map(|played| played.mv) == mate.moves.first().copied();
    Some(match entry.mates.fate {
        Some(Fate::Kept) if entry.mates.passed_over => {
            message!("review.mate_passed_over", side = side, mate = mate_name(mate), line = line)
        }
        _ if entry.is_mate_out_of_reach() => message!(
            "review.mate_out_of_reach",
            side = side,
            mate = mate_name(mate),
            players = entry.players(),
            line = line
        ),
        _ if entry.mates.is_missed() => {
            message!("review.mate_missed", side = side, mate = mate_name(mate), line = line)
        }
        Some(Fate::Kept) if !went_its_way => {
            message!("review.mate_otherwise", side = side, mate = mate_name(mate), line = line)
        }
        Some(Fate::Kept) => {
            message!("review.mate_found", side = side, mate = mate_name(mate), line = line)
        }
        _ => message!("review.mate_present", side = side, mate = mate_name(mate), line = line),
    })
}

/// The mate that the move played threatens.
pub fn threat(entry: &Entry, position: &Position, lang: Lang) -> Option<Message> {
    let (threat, mut after) = (entry.mates.threat.as_ref()?, position.clone());
    after.play(entry.played.as_ref()?.mv);
    after.pass();
    let (mate, line) = (mate_name(threat), line_text(&after, &threat.moves, lang));
    Some(match entry.is_hisshi {
        true => message!("review.hisshi_played", mate = mate, line = line),
        false => message!("review.threat", mate = mate, line = line),
    })
}

pub(super) fn mate_name(mate: &Mate) -> Message {
    let length = match mate.established_plies() {
        Some(plies) => message!("review.mate_in", plies = plies),
        None => message!("review.some_mate"),
    };
    match &mate.pattern {
        Some(pattern) => message!("review.mate_by", mate = length, pattern = pattern),
        None => length,
    }
}

/// How the figures were made, and who they are for.
pub fn method(method: &Method) -> Vec<Message> {
    [conditions(method), super::players::notes(method)].concat()
}

/// The engine and its effort, and whether the risk model was fitted to the same.
pub fn conditions(method: &Method) -> Vec<Message> {
    let Method { used, fitted_to, effort, .. } = method;
    let mut notes = vec![match *effort {
        Effort::Adaptive => message!(
            "review.adaptive_method",
            engine = &used.engine,
            nodes = used.nodes,
            most = effort.ladder()[1].1
        ),
        Effort::Even(nodes) => message!("review.method", engine = &used.engine, nodes = nodes),
    }];
    if used.engine != fitted_to.engine {
        notes.push(message!("review.other_engine", engine = &fitted_to.engine));
    } else if used.nodes < fitted_to.nodes {
        notes.push(message!("review.other_nodes", nodes = fitted_to.nodes));
    }
    if used.policy != fitted_to.policy {
        notes.push(message!("review.other_policy"));
    }
    notes
}

/// Calls `visit` on each entry with its position.
pub fn walk(start: &Position, entries: &[Entry], mut visit: impl FnMut(&Entry, &Position)) {
    let mut position = start.clone();
    for entry in entries {
        visit(entry, &position);
        entry.played.iter().for_each(|played| position.play(played.mv));
    }
}
