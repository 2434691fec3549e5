//! What the reports say of the players' strengths.

use fallibility::{Estimate, PlayerLevel, Rank};
use messages::{Message, message};
use shogi::Color;

use super::sentences::{chance, percent, points};
use crate::{Entry, Method, Review};

/// Fewer moves say too little of a strength to be worth telling.
const FEWEST_MOVES: usize = 10;

/// Such as "3 kyu (6 kyu to 1 dan)".
pub fn strength(Estimate { strength, low, high }: Estimate) -> Message {
    let [rank, low, high] = [strength, low, high].map(Rank::nearest);
    match low == high {
        true => rank.name(),
        false => {
            message!("rank.interval", rank = rank.name(), low = low.name(), high = high.name())
        }
    }
}

/// How each side played.
pub fn assessments(review: &Review) -> Vec<Message> {
    let told = |side: Color| {
        let own = review.players[side.to_index()];
        let accuracy = percent(own.accuracy.filter(|_| own.moves >= FEWEST_MOVES)?);
        let (side, strength) = (review.entries[0].sides.name(side), strength(own.estimate()));
        Some(message!("rank.assessment", side = side, strength = strength, accuracy = accuracy))
    };
    Color::iter().filter_map(told).collect()
}

/// Who a whole game's forecasts are for.
pub fn forecast_for(method: &Method) -> Message {
    match method.levels {
        [black, white] if black == white && black != PlayerLevel::Auto => {
            black.players(method.strengths[0])
        }
        _ => message!("rank.movers"),
    }
}

/// What the ranks in a report mean, and how far they can be trusted.
pub(super) fn notes(Method { levels, strengths, sides, .. }: &Method) -> Vec<Message> {
    let [black, white] = [Color::Black, Color::White].map(|side| {
        let players = levels[side.to_index()].players(strengths[side.to_index()]);
        message!("rank.for_side", side = sides.name(side), players = players)
    });
    let is_measured = |&strength: &f64| {
        let rank = Rank::nearest(strength);
        rank >= Rank::LOWEST_MEASURED && !(Rank::dan(6)..Rank::PRO).contains(&rank)
    };
    let notes = [
        (
            levels.contains(&PlayerLevel::Auto),
            message!("rank.auto", black = black.clone(), white = white.clone()),
        ),
        (
            !levels.contains(&PlayerLevel::Auto) && levels[0] != levels[1],
            message!("rank.set", black = black, white = white),
        ),
        (levels.contains(&PlayerLevel::Amateur), message!("review.amateur_note")),
        (!strengths.iter().all(is_measured), message!("rank.extrapolated")),
        (true, message!("rank.sites")),
    ];
    notes.into_iter().filter(|note| note.0).map(|note| note.1).collect()
}

/// That deeper searches contradict the forecast, if they do.
pub fn overturn(entry: &Entry) -> Option<Message> {
    let found = entry.overturn?;
    let (loss, forecast, checked) =
        (points(found.loss), chance(found.forecast), chance(found.checked));
    Some(match found.checked > found.forecast {
        true => {
            message!("coach.worse_than_seen", loss = loss, forecast = forecast, checked = checked)
        }
        false => {
            message!("coach.better_than_seen", loss = loss, forecast = forecast, checked = checked)
        }
    })
}
