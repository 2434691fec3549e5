//! One player's errors over many games, as sentences and tables.

use fallibility::Phase;
use messages::{Lang, Message, message};
use records::printable;

use super::sentences::{self, chance, percent, points, strength};
use super::table::{table, titles};
use crate::performance::Errors;
use crate::profile::{Example, MateCount, Opening, ReasonCount, Record};
use crate::{Method, Profile};

/// Its first row is the headings, and its first column the only one that is not figures.
pub struct Table {
    pub title: Message,
    pub rows: Vec<Vec<String>>,
}

pub fn text(profile: &Profile, method: &Method, lang: Lang) -> String {
    let mut lines = vec![heading(profile).text(lang)];
    lines.extend(assessment(profile).map(|it| it.text(lang)));
    let mut section = |title: Message, body: Vec<String>| {
        if !body.is_empty() {
            lines.extend([String::new(), title.text(lang)]);
            lines.extend(body.iter().map(|line| format!("  {line}")));
        }
    };
    let habits = (1..).zip(profile.habits()).flat_map(|(number, (kind, examples))| {
        let (name, advice) = (kind.name(), kind.advice().expect("a habit has advice"));
        let habit = message!("profile.habit", number = number, name = name, advice = advice);
        let examples = examples.into_iter().map(|it| format!("   {}", example(it).text(lang)));
        [habit.text(lang)].into_iter().chain(examples)
    });
    section(message!("page_player.practise"), habits.collect());
    for Table { title, rows } in tables(profile, lang) {
        section(title, table(&format!("<{}", ">".repeat(rows[0].len() - 1)), &rows));
    }
    let lesson = |it: Example| {
        let holding = chance(it.1.probability.unwrap_or_default());
        message!("profile.lesson", example = example(it), holding = holding).text(lang)
    };
    section(message!("profile.lessons"), profile.lessons().into_iter().map(lesson).collect());
    lines.push(String::new());
    let notes = legend().into_iter().chain(sentences::conditions(method));
    lines.extend(notes.map(|note| note.text(lang)));
    lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
}

pub fn heading(profile: &Profile) -> Message {
    let names = profile.names.iter().cloned().collect::<Vec<_>>().join(" / ");
    let Record { games, wins, losses, .. } = profile.overall();
    message!("profile.heading", names = names, games = games, wins = wins, losses = losses)
}

/// The player's strength and accuracy over all the games.
pub fn assessment(profile: &Profile) -> Option<Message> {
    let Record { shown, accuracy, .. } = profile.overall();
    let (strength, accuracy) = (strength(shown.estimate()), percent(accuracy?));
    Some(message!("profile.assessment", strength = strength, accuracy = accuracy))
}

pub fn example((game, slip): Example) -> Message {
    let (name, loss) = (&slip.text, points(slip.loss));
    message!("profile.example", game = &game.title, ply = slip.ply, name = name, loss = loss)
}

pub fn legend() -> Vec<Message> {
    vec![message!("profile.legend"), message!("profile.expected"), message!("rank.sites")]
}

/// Those that have any rows.
pub fn tables(profile: &Profile, lang: Lang) -> Vec<Table> {
    let overall = profile.overall();
    let phases = Phase::ALL.into_iter().map(Phase::name).zip(overall.phases);
    let phases = phases.chain([(message!("profile.all"), overall.all)]);
    let times = [
        message!("profile.ample_time"),
        message!("profile.some_time"),
        message!("profile.little_time"),
        message!("profile.no_time"),
    ];
    let times = times.into_iter().zip(overall.by_time).filter(|(_, errors)| errors.moves > 0);
    let openings = |all: Vec<Opening>| all.iter().map(|it| opening_row(it, lang)).collect();
    let tables: [(_, _, Vec<_>); _] = [
        (
            message!("profile.by_reason"),
            message!("profile.reason_columns"),
            profile.reasons().iter().map(|count| reason_row(count, lang)).collect(),
        ),
        (
            message!("profile.by_phase"),
            message!("profile.phase_columns"),
            phases.map(|(name, errors)| phase_row(name.text(lang), errors)).collect(),
        ),
        (
            message!("profile.by_time"),
            message!("profile.time_columns"),
            times.map(|(name, errors)| phase_row(name.text(lang), errors)).collect(),
        ),
        (
            message!("profile.by_length"),
            message!("profile.mate_columns"),
            profile.mates().into_iter().map(|count| mate_row(count, lang)).collect(),
        ),
        (
            message!("profile.by_period"),
            message!("profile.period_columns"),
            profile.periods().iter().map(|period| period_row(period, lang)).collect(),
        ),
        (
            message!("profile.by_opening"),
            message!("profile.opening_columns"),
            openings(profile.openings()),
        ),
        (
            message!("profile.by_opponent"),
            message!("profile.opening_columns"),
            openings(profile.opponents_openings()),
        ),
    ];
    let headed = |(title, columns, rows): (_, Message, _)| Table {
        title,
        rows: [vec![titles(&columns, lang)], rows].concat(),
    };
    tables.into_iter().filter(|(.., rows)| !rows.is_empty()).map(headed).collect()
}

fn mean_cost(errors: Errors) -> String {
    format!("{:.1}", 100.0 * errors.total_loss / errors.moves.max(1) as f64)
}

fn reason_row(count: &ReasonCount, lang: Lang) -> Vec<String> {
    let ReasonCount { kind, mistakes, avoidable, total_loss } = count;
    vec![kind.name().text(lang), mistakes.to_string(), avoidable.to_string(), points(*total_loss)]
}

fn phase_row(name: String, errors: Errors) -> Vec<String> {
    vec![
        name,
        errors.moves.to_string(),
        mean_cost(errors),
        errors.mistakes.to_string(),
        errors.avoidable.to_string(),
        errors.blunders.to_string(),
        format!("{:.1}", errors.expected_blunders),
        errors.good_moves.to_string(),
    ]
}

fn mate_row(MateCount { plies, chances, missed }: MateCount, lang: Lang) -> Vec<String> {
    let length = match plies {
        Some(plies) => message!("profile.mate_in", plies = plies),
        None => message!("profile.unknown_length"),
    };
    vec![length.text(lang), chances.to_string(), missed.to_string()]
}

fn period_row(([first, last], record): &([&str; 2], Record), lang: Lang) -> Vec<String> {
    let dates = if first == last { first.to_string() } else { format!("{first} – {last}") };
    let rate =
        format!("{:.1}", 100.0 * record.all.mistakes as f64 / record.all.moves.max(1) as f64);
    let (games, wins) = (record.games.to_string(), record.wins.to_string());
    vec![
        dates,
        strength(record.shown.estimate()).text(lang),
        games,
        wins,
        mean_cost(record.all),
        rate,
    ]
}

fn opening_row(Opening { name, record, .. }: &Opening, lang: Lang) -> Vec<String> {
    let mut row = vec![name.get(lang).to_owned()];
    row.extend([record.games, record.wins, record.losses].map(|count| count.to_string()));
    row.push(mean_cost(record.all));
    row.extend(record.phases.map(|errors| errors.mistakes.to_string()));
    row
}
