//! Making a stored game's review, keeping it, and handing it out as a file.

use messages::{Error, Lang, Text, error};
use review::performance::Performance;
use serde::{Deserialize, Serialize};
use storage::Format;

use super::games::game_key;
use super::stored_game::{Digest, GAME, StoredGame, read_kifu};
use super::{Library, drills};
use crate::convert::{self, ConvertRequest, Converter};
use crate::formations::Formations;
use crate::review::{Lesson, ReviewRequest};
use crate::trial::{TrialReport, TrialRequest};
use crate::view::{self, ReviewView};
use crate::{GameReport, Levels, Monitor, Note, Record, Reviewer, Side};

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
    pub level: Levels,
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
    /// What its format could not hold.
    pub losses: Vec<Note>,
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
    pub fn new(id: &str, level: impl Into<Levels>) -> Self {
        Self { id: id.to_owned(), level: level.into() }
    }
}

impl ExportRequest {
    /// That review in `format`, in English.
    pub fn new(review: StoredReviewRequest, format: ExportFormat) -> Self {
        Self { review, format, lang: Lang::English }
    }
}

impl Library {
    /// The review that is saved, if there is one. A damaged one is set aside, with a note.
    pub fn saved_review(
        &self,
        request: &StoredReviewRequest,
        monitor: Monitor<'_>,
    ) -> Result<Option<ReviewView>, Error> {
        let review = self.stored_review(&self.stored(&request.id)?, request.level, monitor)?;
        Ok(review.map(|review| review.analysis))
    }

    /// Judges a move as [`Reviewer::try_move`] does. If the request has no baseline, and a game
    /// that is reviewed here came to that position by the same moves, its review is the baseline.
    pub fn try_move(
        &self,
        request: &TrialRequest<'_>,
        reviewer: &Reviewer,
        monitor: Monitor<'_>,
    ) -> Result<TrialReport, Error> {
        if request.baseline.is_some() {
            return reviewer.try_move(request, monitor);
        }
        let (history, level) = (
            request.record.before(request.ply)?,
            request.level.unwrap_or(reviewer.options().chosen_levels()),
        );
        let (ply, wanted) = (history.moves().len() + 1, history.usi());
        let reached = reviewer.inner.engines.once(|| {
            let (reached, _) = self.each_game(|game| {
                let drills = &game.reviews.get(&level.to_string())?.drills;
                let is_drilled = drills.iter().any(|drill| drill.ply == ply);
                (game.record().ok()?.game.history(ply - 1).usi() == wanted)
                    .then_some((is_drilled, game.id))
            })?;
            // Of the games that share an opening, the newest in which this move mattered.
            Ok(reached.into_iter().flatten().min_by_key(|(is_drilled, _)| !is_drilled))
        })?;
        match reached {
            Some((_, id)) => {
                self.try_in(&self.stored(&id)?, (ply, level), request, reviewer, monitor)
            }
            None => reviewer.try_move(request, monitor),
        }
    }

    /// Judges the request's move in a game's position before move `ply`, against its saved review.
    pub(super) fn try_in(
        &self,
        game: &StoredGame,
        (ply, level): (usize, Levels),
        request: &TrialRequest<'_>,
        reviewer: &Reviewer,
        monitor: Monitor<'_>,
    ) -> Result<TrialReport, Error> {
        let (baseline, earlier) = reviewer.inner.engines.once(|| {
            let review = self.stored_review(game, level, monitor)?;
            Ok((review.and_then(|it| it.analysis.baseline(ply)), self.earlier_than(game, level)?))
        })?;
        let (record, ply, level) = (&game.record()?, Some(ply), Some(level));
        reviewer.try_move(
            &TrialRequest { record, ply, level, earlier, baseline, ..request.clone() },
            monitor,
        )
    }

    /// Reviews a game, and saves the review and its drills in place of any earlier ones.
    pub fn review(
        &self,
        request: &StoredReviewRequest,
        reviewer: &Reviewer,
        monitor: Monitor<'_>,
    ) -> Result<ReviewView, Error> {
        let StoredReviewRequest { id, level } = request;
        let report = self.report(request, None, reviewer, monitor)?;
        let annotated = Text::from_fn(|lang| view::kifu(&report.annotated(lang).game));
        let review = StoredReview { analysis: report.view(), annotated };

        // A review counts once its game lists it, so the game is written last.
        let _lock = self.write_lock()?;
        let mut game = self.stored(id)?;
        self.save(REVIEW, &review_key(id, *level)?, &review)?;
        game.reviews.insert(level.to_string(), digest(&report));
        self.save(GAME, &game_key(id, "game")?, &game)?;
        Ok(review.analysis)
    }

    /// Reviews a game with `nodes` in place of the reviewer's, and saves nothing.
    pub(crate) fn report(
        &self,
        StoredReviewRequest { id, level }: &StoredReviewRequest,
        nodes: Option<u64>,
        reviewer: &Reviewer,
        monitor: Monitor<'_>,
    ) -> Result<GameReport, Error> {
        let (record, earlier) = reviewer.inner.engines.once(|| {
            let game = self.stored(id)?;
            Ok((game.record()?, self.earlier_than(&game, *level)?))
        })?;
        let request = ReviewRequest { record: &record, level: Some(*level), earlier, nodes };
        reviewer.review_game(&request, monitor)
    }

    /// Copies a review from another library. The caller holds the write lock.
    pub(super) fn take_review(&self, other: &Self, id: &str, level: &str) -> Result<(), Error> {
        let key = review_key(id, level.parse()?)?;
        let review: Option<StoredReview> = other.load(REVIEW, &key)?;
        self.save(REVIEW, &key, &review.ok_or_else(|| REVIEW.damaged().in_file(key.as_ref()))?)
    }

    /// A saved review as a file.
    pub fn export(
        &self,
        request: &ExportRequest,
        formations: &Formations,
    ) -> Result<Export, Error> {
        let game = self.stored(&request.review.id)?;
        let (record, review) =
            (game.record()?, self.stored_review(&game, request.review.level, Monitor::default())?);
        let StoredReview { analysis, annotated } =
            review.ok_or_else(|| error!(NotFound, "web.not_reviewed"))?;
        let annotated = annotated.get(request.lang);
        let kif = |format| {
            let report =
                Converter::new(format).convert(&ConvertRequest::new(&read_kifu(annotated)?))?;
            Ok::<_, Error>((report.bytes, report.losses))
        };
        let (bytes, losses) = match request.format {
            ExportFormat::Kif => kif(convert::Format::Kif)?,
            ExportFormat::Kifu => kif(convert::Format::Kifu)?,
            ExportFormat::Html => {
                let page =
                    view::offline_page(formations.view(&record), analysis, annotated, request.lang);
                (page.into_bytes(), Vec::new())
            }
        };
        Ok(Export {
            file_name: format!("{}.{}", file_stem(&record), request.format.id()),
            bytes,
            losses,
        })
    }

    fn stored_review(
        &self,
        game: &StoredGame,
        level: Levels,
        monitor: Monitor<'_>,
    ) -> Result<Option<StoredReview>, Error> {
        if !game.reviews.contains_key(&level.to_string()) {
            return Ok(None);
        }
        let mut review: Option<StoredReview> =
            self.load_or_set_aside(REVIEW, &review_key(&game.id, level)?, monitor)?;
        // The review may be older than the knowledge that the game did not end in a resignation.
        if let Some(review) = &mut review
            && game.record()?.game.ending() != Some(shogi::Ending::Resigned)
        {
            review.analysis.moments.retain(|moment| moment.kind != Lesson::EarlyResignation);
        }
        Ok(review)
    }
}

fn review_key(id: &str, level: Levels) -> Result<String, Error> {
    game_key(id, &format!("{level}.review"))
}

fn digest(report: &GameReport) -> Digest {
    let rounded = |entry: &review::Entry| (entry.black_win_rate() * 100.0).round() / 100.0;
    Digest {
        win_rates: report.review.entries.iter().map(rounded).collect(),
        drills: drills::of(report),
        performances: Some(
            [Side::Black, Side::White]
                .map(|side| Performance::of(&report.record.game, &report.review, side.inner())),
        ),
    }
}

fn file_stem(record: &Record) -> String {
    let names = Side::ALL.iter().filter_map(|&side| record.player(side));
    let plain =
        names.map(|name| name.chars().filter(|c| c.is_alphanumeric()).take(LONGEST_NAME).collect());
    plain.chain(["review".to_owned()]).collect::<Vec<String>>().join("-")
}
