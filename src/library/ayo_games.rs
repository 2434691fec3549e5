//! A library's games of Ayo, each in one file with its review.

use ayo::Review;
use messages::{Error, ErrorKind, Text, error, message};
use serde::{Deserialize, Serialize};
use storage::Format;

use super::games::{GAMES_AT_ONCE, game_key, no_game, now};
use super::{GameList, Library, MAX_MOVES, id_of};
use crate::Monitor;
use crate::ayo::{
    Analyser, AyoHeading, AyoInspection, AyoReviewView, Game, InspectRequest, ReviewRequest, Rules,
};

const FORMAT: Format = Format { kind: "ayo-game", version: 1 };
pub(super) const EXTENSION: &str = "ayo";

/// A game of Ayo as a list shows it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AyoSummary {
    /// Who played, and how it ended.
    #[serde(flatten)]
    pub heading: AyoHeading,
    /// Its id in the library. The same record always gets the same one.
    pub id: String,
    /// When it was added, in seconds since 1970.
    pub added: u64,
    /// South's final lead as it looked in each position, if the game has been reviewed.
    pub margins: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    id: String,
    added: u64,
    ogn: String,
    review: Option<Review>,
}

/// A stored game, read.
pub(super) struct Kept {
    pub id: String,
    added: u64,
    pub game: Game,
    pub review: Option<Review>,
}

impl Library {
    /// The game of Ayo with this id.
    pub fn ayo_game(&self, id: &str) -> Result<Game, Error> {
        Ok(self.kept_ayo(id)?.game)
    }

    /// Its saved review. If it has none, or if `again`, it is reviewed, and that is saved.
    pub fn review_ayo(
        &self,
        id: &str,
        again: bool,
        analyser: &Analyser,
        monitor: Monitor<'_>,
    ) -> Result<AyoReviewView, Error> {
        let mut kept = self.kept_ayo(id)?;
        if let Some(review) = kept.review.as_ref().filter(|_| !again) {
            return Ok(AyoReviewView::new(&kept.game, review));
        }
        let report = analyser.review(&ReviewRequest::new(&kept.game), monitor)?;
        let (view, _lock) = (report.view(), self.write_lock()?);
        // A game that was deleted meanwhile stays deleted.
        self.kept_ayo(id)?;
        kept.review = Some(report.review);
        self.save_ayo(&kept).map(|()| view)
    }

    /// As [`Analyser::inspect`]. As far as the request's moves are those of the game `id`, what its
    /// review says stands.
    pub fn inspect_ayo(
        &self,
        id: &str,
        request: &InspectRequest<'_>,
        analyser: &Analyser,
        monitor: Monitor<'_>,
    ) -> Result<AyoInspection, Error> {
        self.kept_ayo(id)?.inspect(request, analyser, monitor)
    }

    /// Adds each game of an OGN record, or of move strings; or one position.
    pub(super) fn add_ayo(&self, record: &[u8]) -> Result<GameList, Error> {
        let (mut list, mut first_fault) = (GameList::default(), None);
        let games = Game::read(record, None, None);
        if games.len() > GAMES_AT_ONCE {
            list.notes.push(message!("web.too_many_games", limit = GAMES_AT_ONCE).into());
        }
        // Moves alone name no rules, and only Abapa's allow a grand slam.
        let as_abapa = Game::read(record, None, Some(Rules::Abapa));
        let names_rules = record.contains(&b'[');
        for (game, abapa) in games.into_iter().zip(as_abapa).take(GAMES_AT_ONCE) {
            let is_abapa = game.is_err() && abapa.is_ok() && !names_rules;
            list.notes.extend(is_abapa.then(|| message!("web_ayo.read_as_abapa").into()));
            match if is_abapa { abapa } else { game }.and_then(within_limit) {
                Ok(game) => {
                    let _lock = self.write_lock()?;
                    let (kept, is_new) = self.store_ayo(game)?;
                    list.new_games += usize::from(is_new);
                    list.ayo_games.push(kept.summary());
                }
                Err(fault) => {
                    list.notes.push(Text::from(&fault));
                    first_fault.get_or_insert(fault);
                }
            }
        }
        first_fault.filter(|_| list.ayo_games.is_empty()).map_or(Ok(list), Err)
    }

    /// Keeps a game that was played here. The caller holds the write lock.
    pub(crate) fn store_played_ayo(&self, game: Game) -> Result<(), Error> {
        self.store_ayo(game).map(drop)
    }

    pub(super) fn kept_ayo(&self, id: &str) -> Result<Kept, Error> {
        self.load_ayo(&game_key(id, EXTENSION)?)?.ok_or_else(no_game)
    }

    /// Every game of Ayo, the newest first; and a note for each that cannot be read.
    pub(super) fn all_ayo(&self) -> Result<(Vec<Kept>, Vec<Text>), Error> {
        self.each_file(EXTENSION, |key| {
            Ok(self.load_ayo(key)?.map(|kept| ((kept.added, kept.id.clone()), kept)))
        })
    }

    /// Also says whether it is new. A damaged file is mended by giving its record again.
    fn store_ayo(&self, game: Game) -> Result<(Kept, bool), Error> {
        let id = id_of(game.ogn());
        match self.load_ayo(&game_key(&id, EXTENSION)?) {
            Ok(Some(known)) => Ok((known, false)),
            Err(fault) if fault.kind() != ErrorKind::Damaged => Err(fault),
            _ => {
                let kept = Kept { id, added: now(), game, review: None };
                self.save_ayo(&kept).map(|()| (kept, true))
            }
        }
    }

    /// Copies a game from another library, or only its review, and says whether the game is new. The
    /// caller holds the write lock.
    pub(super) fn take_ayo(&self, other: &Self, key: &str) -> Result<bool, Error> {
        let theirs = other.load_ayo(key)?.ok_or_else(no_game)?;
        let (ours, is_new) = self.store_ayo(theirs.game)?;
        let added = if is_new { theirs.added } else { ours.added };
        let review = ours.review.or(theirs.review);
        self.save_ayo(&Kept { added, review, ..ours }).map(|()| is_new)
    }

    fn load_ayo(&self, key: &str) -> Result<Option<Kept>, Error> {
        let read = |Stored { id, added, ogn, review }| {
            let game = Game::read(ogn.as_bytes(), None, None).swap_remove(0);
            Ok(Kept { id, added, game: game.map_err(|_| FORMAT.damaged())?, review })
        };
        self.load(FORMAT, key)?.map(read).transpose()
    }

    fn save_ayo(&self, Kept { id, added, game, review }: &Kept) -> Result<(), Error> {
        let stored =
            Stored { id: id.clone(), added: *added, ogn: game.ogn(), review: review.clone() };
        self.save(FORMAT, &game_key(id, EXTENSION)?, &stored)
    }
}

impl Kept {
    pub fn summary(&self) -> AyoSummary {
        let assessed = self.review.iter().flat_map(|review| &review.positions);
        let for_south = |(position, assessment): (&ayo::Position, &ayo::Assessment)| {
            let (prospect, is_south) = (assessment.prospect, position.side() == ayo::Side::South);
            if is_south { prospect } else { prospect.flipped() }.margin.get()
        };
        let margins = self.game.inner.positions().iter().zip(assessed).map(for_south).collect();
        AyoSummary { heading: self.game.heading(), id: self.id.clone(), added: self.added, margins }
    }

    pub fn inspect(
        &self,
        request: &InspectRequest<'_>,
        analyser: &Analyser,
        monitor: Monitor<'_>,
    ) -> Result<AyoInspection, Error> {
        let (own, asked) = (&self.game.inner, &request.game.inner);
        let saved = |moves: usize| {
            let review = self.review.as_ref().filter(|_| own.rules() == asked.rules())?;
            let reasons = moves.checked_sub(1).and_then(|last| review.reasons.get(last));
            let is_shared = own.positions().get(..=moves) == Some(&asked.positions()[..=moves]);
            is_shared.then(|| (&review.positions[moves], reasons.map_or(&[][..], Vec::as_slice)))
        };
        analyser.inspect_beside(request, saved, monitor)
    }
}

fn within_limit(game: Game) -> Result<Game, Error> {
    let is_short = game.inner.moves().len() <= MAX_MOVES;
    is_short.then_some(game).ok_or_else(|| error!(TooLarge, "move.too_long", limit = MAX_MOVES))
}
