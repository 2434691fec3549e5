//! How the interval of a player's strength narrows with more of their games.

use std::collections::BTreeMap;

use fallibility::Belief;

use super::{Guess, Row};

const GAMES: [usize; 4] = [1, 2, 5, 10];

#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub games: usize,
    /// The ranked players who have that many.
    pub players: usize,
    /// The means over those: the width in ranks, and whether the stated rank is within it.
    pub width: f64,
    pub coverage: f64,
}

pub(super) fn intervals(rows: &[&Row], guesses: &[Guess]) -> Vec<Interval> {
    let mut players = BTreeMap::<_, BTreeMap<usize, (f64, Belief)>>::new();
    for (row, guess) in rows.iter().zip(guesses) {
        if let Some(stated) = row.stated_strength() {
            players.entry(row.who()).or_default().insert(row.number, (stated, guess.shown));
        }
    }
    let interval = |games: usize| {
        let each = players.values().filter(|own| own.len() >= games).map(|own| {
            let first = || own.values().take(games);
            let stated = first().map(|game| game.0).sum::<f64>() / games as f64;
            let it = Belief::pooled(first().map(|game| game.1)).estimate();
            [it.high - it.low, f64::from((it.low - 0.5..=it.high + 0.5).contains(&stated))]
        });
        let each: Vec<_> = each.collect();
        let [width, coverage] =
            [0, 1].map(|it| each.iter().map(|own| own[it]).sum::<f64>() / each.len() as f64);
        (!each.is_empty()).then_some(Interval { games, players: each.len(), width, coverage })
    };
    GAMES.into_iter().filter_map(interval).collect()
}
