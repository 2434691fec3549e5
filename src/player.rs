//! One player's errors over many games, and what to practise.

use std::collections::BTreeMap;
use std::sync::Arc;

use messages::{Error, Lang, Text, error};
use review::performance::{self, Performance};
use review::{Profile, profile, render};
use serde::Serialize;

use crate::review::{EarlierGames, Method, ReasonKind, ReviewRequest, Strength};
use crate::view::{Boot, PlayerView};
use crate::{GameReport, Levels, Monitor, Record, Reviewer, Side};

/// How many names are offered when the one asked for matches none.
const NAMES_OFFERED: usize = 5;

/// Asks [`Reviewer::player_report`] about one player.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayerRequest<'a> {
    /// The games, of which only this player's are reviewed.
    pub records: &'a [Record],
    /// The player's name. Spaces and case do not count, and a rank may follow it in the records.
    pub name: String,
    /// A level in place of the reviewer's.
    pub level: Option<Levels>,
    /// Nodes for each position in place of the reviewer's.
    pub nodes: Option<u64>,
}

/// Builds a [`PlayerReport`] a game at a time, for a collection too large to hold.
#[derive(Clone, Debug)]
pub struct PlayerTally {
    name: String,
    /// How many games each name has, to offer the commonest if `name` has none.
    seen: BTreeMap<String, usize>,
    profile: Profile,
    method: Option<review::Method>,
}

/// One player's errors. Serialised, it is the line of `kansosen review --player NAME --format json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayerReport {
    /// How the games were reviewed.
    #[serde(flatten)]
    pub method: Method,
    /// The names in the records that matched.
    pub names: Vec<String>,
    /// The figures for all the games.
    #[serde(flatten)]
    pub overall: Results,
    /// The same for each opening, the most played first.
    pub openings: Vec<Opening>,
    /// The same for each opening that the opponents played.
    pub opponents_openings: Vec<Opening>,
    /// The mistakes by their main reason, the costliest first.
    pub reasons: Vec<ReasonCount>,
    /// The mates that the player had, by their length.
    pub mates: Vec<MateCount>,
    /// Up to three reasons, the most rewarding to practise first.
    pub practise: Vec<ReasonKind>,
    /// The avoidable mistakes that cost most.
    pub lessons: Vec<Mistake>,
    #[serde(skip)]
    source: Arc<(Profile, review::Method)>,
}

/// A player's results and errors in some games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// How many games there were.
    pub games: usize,
    /// How many the player won.
    pub wins: usize,
    /// How many the player lost.
    pub losses: usize,
    /// How strongly the games were played.
    #[serde(flatten)]
    pub strength: Strength,
    /// The mean of their [accuracies](crate::review::Player::accuracy).
    pub accuracy: Option<f64>,
    /// The errors in every phase together.
    pub all: Errors,
    /// Those in the opening.
    pub opening: Errors,
    /// Those in the middle game.
    pub middle: Errors,
    /// Those in the endgame.
    pub endgame: Errors,
    /// Where the clock is known: the errors with 5 minutes or more left, with 1 to 5, with under a
    /// minute, and in byoyomi.
    pub by_time_left: Vec<Errors>,
}

/// A player's games in one opening.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Opening {
    /// The id of the player's own opening, or else of the game's family.
    pub id: String,
    /// Its name.
    pub name: Text,
    /// The figures for these games.
    #[serde(flatten)]
    pub results: Results,
}

/// Counts over some of a player's moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Errors {
    /// How many moves there were.
    pub moves: usize,
    /// The sum of their losses.
    pub total_loss: f64,
    /// How many lost 0.15 or more, blunders included.
    pub mistakes: usize,
    /// How many of those were not hard to avoid.
    pub avoidable: usize,
    /// How many lost 0.3 or more.
    pub blunders: usize,
    /// The sum of the risks: the blunders that were forecast.
    pub expected_blunders: f64,
    /// How many were good moves that few would find.
    pub good_moves: usize,
}

/// An avoidable mistake.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// The game's [name](Record::name).
    pub game: String,
    /// The move's number.
    pub ply: usize,
    /// The move.
    pub played: String,
    /// The win rate that it gave up.
    pub loss: f64,
    /// The chance that such a player plays a move that holds.
    pub probability: f64,
    /// Why it was bad.
    pub reason: ReasonKind,
}

/// The mistakes that have one main reason.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ReasonCount {
    /// The reason.
    pub kind: ReasonKind,
    /// How many there were.
    pub mistakes: usize,
    /// How many of them were not hard to avoid.
    pub avoidable: usize,
    /// The sum of their losses.
    pub total_loss: f64,
}

/// The mates of one length that a player had. One that is being carried out counts once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MateCount {
    /// The length, or `None` for those whose length is not established.
    pub plies: Option<usize>,
    /// How many there were.
    pub chances: usize,
    /// How many the player let go.
    pub missed: usize,
}

impl<'a> PlayerRequest<'a> {
    /// A report on `name`, with the reviewer's own options.
    pub fn new(records: &'a [Record], name: &str) -> Self {
        Self { records, name: name.to_owned(), level: None, nodes: None }
    }
}

impl Reviewer {
    /// Reviews one player's games, and sums them up. Progress starts again with each game.
    pub fn player_report(
        &self,
        request: &PlayerRequest<'_>,
        monitor: Monitor<'_>,
    ) -> Result<PlayerReport, Error> {
        let (mut tally, level, nodes) =
            (PlayerTally::new(&request.name), request.level, request.nodes);
        for record in request.records {
            if tally.wants(record) {
                let earlier = tally.earlier(record);
                tally.add(
                    &self.review_game(&ReviewRequest { record, level, earlier, nodes }, monitor)?,
                );
            }
        }
        tally.finish()
    }
}

impl PlayerTally {
    /// An empty tally for the player called `name`.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            seen: BTreeMap::new(),
            profile: Profile::default(),
            method: None,
        }
    }

    /// Whether the game is this player's, and so worth reviewing. Its names are remembered, for the
    /// error if no game is.
    pub fn wants(&mut self, record: &Record) -> bool {
        for name in Side::ALL.iter().filter_map(|&side| record.player(side)) {
            *self.seen.entry(name.to_owned()).or_default() += 1;
        }
        Profile::side_of(&record.game, &self.name).is_some()
    }

    /// What the games counted so far show of the player, for the review of one more.
    pub fn earlier(&self, record: &Record) -> EarlierGames {
        let mut earlier = EarlierGames::default();
        if let Some(side) = Profile::side_of(&record.game, &self.name) {
            earlier.0[side.to_index()] =
                self.profile.before(record.game.header(records::header::DATE));
        }
        earlier
    }

    /// Counts a game, if it is this player's.
    pub fn add(&mut self, report: &GameReport) {
        let GameReport { record, review, .. } = report;
        if let Some(side) = Profile::side_of(&record.game, &self.name) {
            self.profile.names.extend(record.game.player(side).map(String::from));
            self.profile.games.push(profile::PlayedGame {
                title: record.name(),
                id: None,
                date: record.game.header(records::header::DATE).map(String::from),
                performance: Performance::of(&record.game, review, side),
            });
            self.method.get_or_insert_with(|| review.method.clone());
        }
    }

    /// Fails if no game was counted.
    pub fn finish(self) -> Result<PlayerReport, Error> {
        let Some(method) = self.method else {
            let mut names: Vec<_> = self.seen.into_iter().collect();
            names.sort_by_key(|(_, games)| std::cmp::Reverse(*games));
            let names: Vec<_> =
                names.into_iter().take(NAMES_OFFERED).map(|(name, _)| name).collect();
            return Err(match names.is_empty() {
                true => error!(NotFound, "profile.no_names"),
                false => error!(
                    NotFound,
                    "profile.no_games",
                    player = self.name,
                    names = names.join(", ")
                ),
            });
        };
        let profile = self.profile;
        let opening = |opening: profile::Opening| Opening {
            results: Results::of(&opening.record),
            id: opening.id,
            name: opening.name,
        };
        let mistake = |(game, slip): profile::Example| Mistake {
            game: game.title.clone(),
            ply: slip.ply,
            played: slip.played.clone(),
            loss: slip.loss,
            probability: slip.probability.unwrap_or_default(),
            reason: ReasonKind::of(slip.reason),
        };
        let reason = |profile::ReasonCount { kind, mistakes, avoidable, total_loss }| ReasonCount {
            kind: ReasonKind::of(kind),
            mistakes,
            avoidable,
            total_loss,
        };
        let mate =
            |profile::MateCount { plies, chances, missed }| MateCount { plies, chances, missed };
        Ok(PlayerReport {
            method: Method::of(&method),
            names: profile.names.iter().cloned().collect(),
            overall: Results::of(&profile.overall()),
            openings: profile.openings().into_iter().map(opening).collect(),
            opponents_openings: profile.opponents_openings().into_iter().map(opening).collect(),
            reasons: profile.reasons().into_iter().map(reason).collect(),
            mates: profile.mates().into_iter().map(mate).collect(),
            practise: profile.habits().iter().map(|(kind, _)| ReasonKind::of(*kind)).collect(),
            lessons: profile.lessons().into_iter().map(mistake).collect(),
            source: Arc::new((profile, method)),
        })
    }
}

impl PlayerReport {
    /// The report that `kansosen review --player NAME` prints.
    pub fn text(&self, lang: Lang) -> String {
        render::profile::text(&self.source.0, &self.source.1, lang)
    }

    /// The report as a screen shows it, with its sentences in both languages.
    pub fn view(&self) -> PlayerView {
        let mut view = PlayerView::new(&self.source.0);
        view.notes.extend(Text::all(render::sentences::conditions(&self.source.1)));
        view
    }

    /// One web page, with boards, that works offline. It opens in `lang`.
    pub fn html(&self, lang: Lang) -> String {
        let boot = Boot { player: Some(self.view()), ..Boot::new(lang, self.method.levels) };
        page::offline(&boot, &self.text(lang))
    }
}

impl Results {
    fn of(record: &profile::Record) -> Self {
        let errors = |errors: performance::Errors| Errors {
            moves: errors.moves,
            total_loss: errors.total_loss,
            mistakes: errors.mistakes,
            avoidable: errors.avoidable,
            blunders: errors.blunders,
            expected_blunders: errors.expected_blunders,
            good_moves: errors.good_moves,
        };
        let [opening, middle, endgame] = record.phases.map(errors);
        let profile::Record { games, wins, losses, all, accuracy, .. } = *record;
        let (strength, by_time_left) =
            (Strength::of(record.shown.estimate()), record.by_time.map(errors).into());
        Self {
            games,
            wins,
            losses,
            strength,
            accuracy,
            all: errors(all),
            opening,
            middle,
            endgame,
            by_time_left,
        }
    }
}
