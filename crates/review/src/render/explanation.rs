//! One position's explanation, for a player.

use messages::{Lang, message};
use records::printable;
use shogi::Position;
use shogi::notation::move_text;

use super::sentences::{self, chance, cost, percent, short_line};
use super::table::{table, titles};
use crate::{Alternative, COMPARED, Explanation};

pub fn explanation(
    title: &str,
    position: &Position,
    explanation: &Explanation,
    lang: Lang,
) -> String {
    let Explanation { entry, method, .. } = explanation;
    let mut lines = vec![title.to_owned()];
    lines.extend(shogi::diagram(position, entry.sides, lang).lines().map(String::from));
    let standing = message!(
        "explain.standing",
        ply = entry.ply,
        phase = entry.phase.name(),
        side = entry.side(),
        rate = percent(entry.win_rate())
    );
    lines.extend([String::new(), standing.text(lang)]);
    lines.extend(sentences::mate(entry, position, lang).map(|mate| mate.text(lang)));
    if let Some(played) = entry.played.as_ref().filter(|_| entry.diagnosis.main().is_some()) {
        let name = move_text(position, played.mv, lang);
        lines.extend([String::new(), message!("explain.why", name = name).text(lang)]);
        let reasons = sentences::reasons(entry, position, lang);
        lines.extend(reasons.iter().map(|reason| format!("  {}", reason.text(lang))));
    }

    if entry.variables.is_some() {
        let mut rows = vec![titles(&message!("explain.columns"), lang)];
        rows.extend(
            explanation
                .alternatives
                .iter()
                .map(|alternative| row(explanation, alternative, position, lang)),
        );
        lines.push(String::new());
        lines.extend(table("<>>>><<", &rows));
        lines.push(String::new());
        lines.extend(sentences::lesson(explanation, position, lang).iter().map(|it| it.text(lang)));
        lines.push(String::new());
        lines.extend(levels(explanation, lang));
        lines.push(String::new());
        lines.extend(causes(explanation, lang));
    } else {
        lines.push(
            if entry.declares() { message!("explain.declare") } else { message!("explain.over") }
                .text(lang),
        );
    }
    lines.push(String::new());
    lines.extend(sentences::method(method).iter().map(|note| note.text(lang)));
    lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
}

fn row(
    explanation: &Explanation,
    alternative: &Alternative,
    position: &Position,
    lang: Lang,
) -> Vec<String> {
    let (mv, mut after) = (alternative.line[0], position.clone());
    after.play(mv);
    let best = (explanation.entry.judgement.best() == Some(mv))
        .then(|| message!("explain.best").text(lang));
    let played = explanation
        .entry
        .played
        .as_ref()
        .is_some_and(|played| played.mv == mv)
        .then(|| message!("explain.played").text(lang));
    let thought = explanation.entry.human.iter().find(|thought| thought.mv == mv);
    vec![
        move_text(position, mv, lang),
        chance(thought.map_or(0.0, |thought| thought.probability)),
        chance(alternative.probability),
        percent(alternative.score.win_rate().fraction()),
        cost(&explanation.entry, explanation.loss(alternative)),
        best.into_iter().chain(played).collect::<Vec<_>>().join(", "),
        short_line(&after, &alternative.line[1..], lang),
    ]
}

/// Some levels side by side.
fn levels(explanation: &Explanation, lang: Lang) -> Vec<String> {
    let mut rows = vec![titles(&message!("explain.level_columns"), lang)];
    for (level, forecast) in COMPARED.into_iter().zip(&explanation.levels) {
        let mut row = vec![level.players(level.strength().unwrap_or_default()).text(lang)];
        row.extend(forecast.risks.map(chance));
        row.push(percent(forecast.practical_win_rate));
        rows.push(row);
    }
    table("<>>>>", &rows)
}

fn causes(explanation: &Explanation, lang: Lang) -> Vec<String> {
    let (players, forecast) = (explanation.entry.players(), explanation.entry.forecast);
    let (hardness, risk) = (chance(forecast.hardness), chance(forecast.risk()));
    let chances = message!("explain.risk", players = players, hardness = hardness, risk = risk);
    let mut lines = vec![chances.text(lang)];
    let row = |(cause, ratio): (messages::Message, f64)| {
        let factor =
            if ratio > 1.0 { format!("x{ratio:.1}") } else { format!("/{:.1}", ratio.recip()) };
        vec![String::new(), factor, cause.text(lang)]
    };
    let rows: Vec<_> = sentences::causes(explanation).into_iter().map(row).collect();
    lines.extend((!rows.is_empty()).then(|| message!("explain.causes").text(lang)));
    lines.extend(table("<><", &rows));
    lines
}
