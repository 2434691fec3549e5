//! One player's report, from the reviews that a library holds.

use std::collections::BTreeMap;

use messages::{Error, Text, message};
use review::Profile;
use review::profile::PlayedGame;
use serde::Serialize;

use super::Library;
use crate::Level;
use crate::view::PlayerView;

/// Asks [`Library::player`] about one player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredPlayerRequest {
    /// The player's name, matched as in [`PlayerRequest`](crate::player::PlayerRequest). By default,
    /// the name that has most games.
    pub name: Option<String>,
    /// The reviews to count.
    pub level: Level,
}

/// A library's answer about one player. Serialised, it is the answer to `GET /api/player`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct StoredPlayerReport {
    /// Every name in the library, those with most games first.
    pub players: Vec<String>,
    /// The one reported on.
    pub name: Option<String>,
    /// `None` if none of their games is reviewed at that level.
    pub report: Option<PlayerView>,
    /// How many of their games are left out, and what could not be read.
    pub notes: Vec<Text>,
}

impl StoredPlayerRequest {
    /// A report from the reviews at `level`, on whoever has most games.
    pub fn new(level: Level) -> Self {
        Self { name: None, level }
    }
}

impl Library {
    /// Sums up a player's reviewed games. Nothing is searched.
    pub fn player(&self, request: &StoredPlayerRequest) -> Result<StoredPlayerReport, Error> {
        let (games, mut notes) = self.each_game(|mut game| {
            let digest = game.reviews.remove(request.level.id());
            (game.id, game.heading, digest.and_then(|digest| digest.performances))
        })?;
        let mut counts = BTreeMap::<_, usize>::new();
        for name in games.iter().flat_map(|(_, it, _)| [&it.black, &it.white]).flatten() {
            *counts.entry(name.clone()).or_default() += 1;
        }
        let mut players: Vec<_> = counts.keys().cloned().collect();
        players.sort_by_key(|name| std::cmp::Reverse(counts[name]));
        let name = request.name.clone().or_else(|| players.first().cloned());

        let (mut profile, mut left_out) = (Profile::default(), 0usize);
        for (id, heading, performances) in games.into_iter().rev() {
            let names = [heading.black.as_deref(), heading.white.as_deref()];
            let side = name.as_ref().and_then(|name| Profile::side_among(names, name));
            let Some(side) = side.map(|side| side.to_index()) else { continue };
            let Some(performance) = performances.and_then(|both| both.into_iter().nth(side)) else {
                left_out += 1;
                continue;
            };
            profile.names.extend(names[side].map(String::from));
            let title = names.map(|name| name.unwrap_or("?")).join(" – ");
            profile.games.push(PlayedGame { title, id: Some(id), date: heading.date, performance });
        }
        notes.extend((left_out > 0).then(|| message!("web.left_out", count = left_out).into()));
        let report = (!profile.games.is_empty()).then(|| PlayerView::new(&profile, request.level));
        Ok(StoredPlayerReport { players, name, report, notes })
    }
}
