//! Making a stored game's review, keeping it, and handing it out as a file.

use messages::{Error, Lang, Text, error};
use serde::{Deserialize, Serialize};
use storage::Format;

use super::games::{Digest, GAME, StoredGame, game_key, read_kifu};
use super::{Library, drills};
use crate::convert::{self, ConvertRequest, Converter};
use crate::formations::Formations;
use crate::review::ReviewRequest;
use crate::view::{self, ReviewView};
use crate::{GameReport, Level, Monitor, Record, Reviewer, Side};

const REVIEW: Format = Format { kind: "library-review", version: 1 };
/// The most characters of a player's name that go into a file's name.
const LONGEST_NAME: usize = 30;

/// Names one review of a library's game. Each game has one for each level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredReviewRequest {
    /// The game's id.
    pub id: String,
    /// Whose moves and mistakes are forecast.
    pub level: Level,
}

/// Asks [`Library::export`] for a saved review as a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExportRequest {
    /// The review.
    pub review: StoredReviewRequest,
    /// The kind of file.
    pub format: ExportFormat,
    /// The language of its comments, or the one that a page opens in.
    pub lang: Lang,
}

/// A file to hand to the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export {
    /// A name for it, made from the players' names.
    pub file_name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

id_enum! {
    /// A kind of file for a review. Its id is also its extension.
    ExportFormat {
        /// An annotated KIF in Shift_JIS.
        Kif = "kif",
        /// An annotated KIF in UTF-8.
        Kifu = "kifu",
        /// One web page that works offline.
        Html = "html",
    }
}

#[derive(Serialize, Deserialize)]
struct StoredReview {
    analysis: ReviewView,
    /// The record with the review in it, as a KIF.
    annotated: Text,
}

impl StoredReviewRequest {
    /// The review of the game `id` at `level`.
    pub fn new(id: &str, level: Level) -> Self {
        Self { id: id.to_owned(), level }
    }
}

impl ExportRequest {
    /// That review in `format`, in English.
    pub fn new(review: StoredReviewRequest, format: ExportFormat) -> Self {
        Self { review, format, lang: Lang::English }
    }
}

impl Library {
    /// The review that is saved, if there is one.
    pub fn saved_review(&self, request: &StoredReviewRequest) -> Result<Option<ReviewView>, Error> {
        Ok(self
            .stored_review(&self.stored(&request.id)?, request.level)?
            .map(|review| review.analysis))
    }

    /// Reviews a game, and saves the review and its drills in place of any earlier ones.
    pub fn review(
        &self,
        request: &StoredReviewRequest,
        reviewer: &Reviewer,
        monitor: Monitor<'_>,
    ) -> Result<ReviewView, Error> {
        let (StoredReviewRequest { id, level }, record) = (request, self.game(&request.id)?);
        let report = reviewer.review_game(
            &ReviewRequest { level: Some(*level), ..ReviewRequest::new(&record) },
            monitor,
        )?;
        let annotated = Text::from_fn(|lang| view::kifu(&report.annotated(lang).game));
        let review = StoredReview { analysis: report.view(), annotated };

        // A review counts once its game lists it, so the game is written last.
        let _lock = self.write_lock();
        let mut game = self.stored(id)?;
        self.save(REVIEW, &review_key(id, *level)?, &review)?;
        game.reviews.insert(level.id().to_owned(), digest(&report));
        self.save(GAME, &game_key(id, "game")?, &game)?;
        Ok(review.analysis)
    }

    /// A saved review as a file.
    pub fn export(
        &self,
        request: &ExportRequest,
        formations: &Formations,
    ) -> Result<Export, Error> {
        let game = self.stored(&request.review.id)?;
        let (record, review) = (game.record()?, self.stored_review(&game, request.review.level)?);
        let StoredReview { analysis, annotated } =
            review.ok_or_else(|| error!(NotFound, "web.not_reviewed"))?;
        let annotated = annotated.get(request.lang);
        let kif =
            |format| Converter::new(format).convert(&ConvertRequest::new(&read_kifu(annotated)?));
        let bytes = match request.format {
            ExportFormat::Kif => kif(convert::Format::Kif)?.bytes,
            ExportFormat::Kifu => kif(convert::Format::Kifu)?.bytes,
            ExportFormat::Html => {
                view::offline_page(formations.view(&record), analysis, annotated, request.lang)
                    .into_bytes()
            }
        };
        Ok(Export { file_name: format!("{}.{}", file_stem(&record), request.format.id()), bytes })
    }

    fn stored_review(
        &self,
        game: &StoredGame,
        level: Level,
    ) -> Result<Option<StoredReview>, Error> {
        if !game.reviews.contains_key(level.id()) {
            return Ok(None);
        }
        self.load(REVIEW, &review_key(&game.id, level)?)
    }
}

pub(super) fn review_key(id: &str, level: Level) -> Result<String, Error> {
    game_key(id, &format!("{}.review", level.id()))
}

fn digest(report: &GameReport) -> Digest {
    let rounded = |entry: &review::Entry| (entry.black_win_rate() * 100.0).round() / 100.0;
    Digest {
        win_rates: report.review.entries.iter().map(rounded).collect(),
        drills: drills::of(report),
    }
}

fn file_stem(record: &Record) -> String {
    let names = Side::ALL.iter().filter_map(|&side| record.player(side));
    let plain =
        names.map(|name| name.chars().filter(|c| c.is_alphanumeric()).take(LONGEST_NAME).collect());
    plain.chain(["review".to_owned()]).collect::<Vec<String>>().join("-")
}
