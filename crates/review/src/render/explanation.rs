//! One position's explanation, for a player.

use fallibility::Driver;
use messages::{Lang, message};
use records::printable;
use shogi::notation::move_text;
use shogi::{Position, side_name};

use super::sentences::{self, chance, percent, players, points, short_line};
use super::table;
use crate::{Alternative, Explanation};

const DRIVERS_SHOWN: usize = 5;

pub fn explanation(
    title: &str,
    position: &Position,
    explanation: &Explanation,
    lang: Lang,
) -> String {
    let Explanation { entry, method, .. } = explanation;
    let mut lines = vec![title.to_owned()];
    lines.extend(shogi::diagram(position, lang).lines().map(String::from));
    let standing = message!(
        "explain.standing",
        ply = entry.ply,
        side = side_name(entry.mover),
        rate = percent(entry.win_rate())
    );
    lines.extend([String::new(), standing.text(lang)]);
    lines.extend(sentences::mate(entry, position, lang).map(|mate| mate.text(lang)));

    if entry.variables.is_some() {
        let titles =
            |message: messages::Message| message.text(lang).split('|').map(String::from).collect();
        let mut rows = vec![titles(message!("explain.columns"))];
        rows.extend(
            explanation
                .alternatives
                .iter()
                .map(|alternative| row(explanation, alternative, position, lang)),
        );
        lines.push(String::new());
        lines.extend(table("<>>><<", &rows));

        let risk =
            message!("explain.risk", players = players(method.level), risk = chance(entry.risk));
        let mut rows = vec![titles(message!("explain.driver_columns"))];
        rows.extend(
            explanation.drivers.iter().take(DRIVERS_SHOWN).map(|driver| driver_row(driver, lang)),
        );
        lines.extend([String::new(), risk.text(lang)]);
        lines.extend(table("<>>>", &rows).into_iter().map(|line| format!("  {line}")));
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
    let played = (explanation.played == Some(mv)).then(|| message!("explain.played").text(lang));
    vec![
        move_text(position, mv, lang),
        chance(alternative.probability),
        percent(alternative.score.win_rate().fraction()),
        points(explanation.loss(alternative)),
        best.into_iter().chain(played).collect::<Vec<_>>().join(", "),
        short_line(&after, &alternative.line[1..], lang),
    ]
}

fn driver_row(driver: &Driver, lang: Lang) -> Vec<String> {
    let figure = |value: f64, decimals: usize| {
        if driver.variable.is_fraction() { chance(value) } else { format!("{value:.decimals$}") }
    };
    let name = driver.variable.name().text(lang);
    vec![
        name,
        figure(driver.value, 0),
        figure(driver.usual, 1),
        format!("x{:.2}", driver.odds_ratio),
    ]
}
