//! One player's report, from the reviews that a library holds.

use std::collections::BTreeMap;

use messages::{Error, Text, message};
use review::Profile;
use review::performance::Performance;
use review::profile::{PlayedGame, day};
use serde::Serialize;

use super::Library;
use super::stored_game::StoredGame;
use crate::Levels;
use crate::review::EarlierGames;
use crate::view::PlayerView;

/// Asks [`Library::player`] about one player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredPlayerRequest {
    /// The player's name, matched as in [`PlayerRequest`](crate::player::PlayerRequest). By default,
    /// the name that has most games.
    pub name: Option<String>,
    /// The reviews to count. A game that has none at this level counts with another.
    pub level: Levels,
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
    /// `None` if none of their games is reviewed.
    pub report: Option<PlayerView>,
    /// How many of their games are left out, and what could not be read.
    pub notes: Vec<Text>,
}

impl StoredPlayerRequest {
    /// A report from the reviews at `level`, on whoever has most games.
    pub fn new(level: impl Into<Levels>) -> Self {
        Self { name: None, level: level.into() }
    }
}

impl Library {
    /// Sums up a player's reviewed games. Nothing is searched.
    pub fn player(&self, request: &StoredPlayerRequest) -> Result<StoredPlayerReport, Error> {
        let (mut answer, profile) = self.profile(request)?;
        answer.report = (!profile.games.is_empty()).then(|| PlayerView::new(&profile));
        Ok(answer)
    }

    /// That of the player who has most games, if any of them is reviewed.
    pub(super) fn usual_players_strength(&self, level: Levels) -> Result<Option<f64>, Error> {
        let (_, profile) = self.profile(&StoredPlayerRequest::new(level))?;
        Ok((!profile.games.is_empty()).then(|| profile.before(None).estimate().strength))
    }

    /// The answer without its report, and what that is made from.
    fn profile(
        &self,
        request: &StoredPlayerRequest,
    ) -> Result<(StoredPlayerReport, Profile), Error> {
        let (games, mut notes) = self.each_game(|mut game| {
            let performances = game.take_performances(request.level);
            (game.id, game.heading, performances)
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
        Ok((StoredPlayerReport { players, name, report: None, notes }, profile))
    }

    /// What the reviewed games that came before `game` show of its players. Games are ordered by their
    /// dates, or by when they were added if either has none.
    pub(super) fn earlier_than(
        &self,
        game: &StoredGame,
        level: Levels,
    ) -> Result<EarlierGames, Error> {
        let names = [&game.heading.black, &game.heading.white];
        if !level.is_auto() || names == [&None; 2] {
            return Ok(EarlierGames::default());
        }
        let date = |game: &StoredGame| game.heading.date.as_deref().and_then(day).map(|day| day.0);
        let is_earlier = |other: &StoredGame| match date(other).zip(date(game)) {
            Some((other, own)) if other != own => other < own,
            _ => other.added < game.added,
        };
        let (others, _) = self.each_game(|mut other| {
            let performances = other.take_performances(level).filter(|_| is_earlier(&other))?;
            Some((other.heading, performances))
        })?;
        Ok(EarlierGames(names.map(|name| {
            let games = others.iter().rev().flatten().filter_map(|(heading, performances)| {
                let players = [heading.black.as_deref(), heading.white.as_deref()];
                let performance =
                    performances[Profile::side_among(players, name.as_ref()?)?.to_index()].clone();
                Some(PlayedGame {
                    title: String::new(),
                    id: None,
                    date: heading.date.clone(),
                    performance,
                })
            });
            Profile { games: games.collect(), ..Profile::default() }.before(None)
        })))
    }
}

impl StoredGame {
    /// Those of its review at `level`, or else of another.
    fn take_performances(&mut self, level: Levels) -> Option<[Performance; 2]> {
        let own = self.reviews.get_mut(&level.to_string()).and_then(|it| it.performances.take());
        own.or_else(|| self.reviews.values_mut().find_map(|it| it.performances.take()))
    }
}
