//! The mistakes of a library's games of Ayo, to be played again.

use messages::{Error, Text, error};
use serde::Serialize;

use super::ayo_games::Kept;
use super::progress::{Progress, Try};
use super::{DrillRequest, Library};
use crate::Monitor;
use crate::ayo::{self, Analyser, AyoFrame, AyoHeading, InspectRequest, MoveReport, Severity};

/// A position of Ayo in which a player changed the result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AyoDrill {
    /// Its id.
    pub id: String,
    /// Its game's id.
    pub game: String,
    /// Who played that game.
    #[serde(flatten)]
    pub heading: AyoHeading,
    /// The number of the move to find.
    pub ply: usize,
    /// A mistake or a blunder.
    #[cfg_attr(test, ts(inline))]
    pub kind: Severity,
    /// The position.
    pub frame: AyoFrame,
    /// The move played in the game.
    pub played: char,
    /// How often it has been tried.
    pub tries: u32,
    /// Whether the last try was right.
    pub solved: bool,
    /// As in [`Drill::due`](super::Drill::due).
    pub due: Option<u64>,
}

/// The verdict on a try. Serialised, it is the answer to `POST /api/ayo/drills/ID`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AyoDrillReport {
    /// Whether the move is neither a slip nor a mistake.
    pub right: bool,
    /// The verdict, and the reasons.
    pub sentences: Vec<Text>,
    /// The position after the move, and then the line that shows what it allows or what it does.
    pub line: Vec<AyoFrame>,
    /// How often the drill has now been tried.
    pub tries: u32,
    /// Whether the last try was right.
    pub solved: bool,
    /// As in [`Drill::due`](super::Drill::due).
    pub due: Option<u64>,
}

impl Library {
    /// Judges a try of one move, and counts it. With no move, the best one is shown, which counts as
    /// a wrong try unless the drill is solved and not yet due.
    pub fn try_ayo_drill(
        &self,
        request: &DrillRequest,
        analyser: &Analyser,
        monitor: Monitor<'_>,
    ) -> Result<AyoDrillReport, Error> {
        let no_drill = || error!(NotFound, "web.no_drill");
        let (game, ply) = request.id.split_once('-').ok_or_else(no_drill)?;
        let kept = self.kept_ayo(game)?;
        let drill =
            drilled(&kept).into_iter().find(|it| it.ply.to_string() == ply).ok_or_else(no_drill)?;
        let inspect = |pit: char| {
            let mut tried = kept.game.up_to(drill.ply - 1);
            tried.play(pit)?;
            let found = kept.inspect(&InspectRequest::new(&tried), analyser, monitor)?;
            Ok::<_, Error>((found.frame, found.position.verdict.ok_or_else(no_drill)?))
        };
        let pit = request
            .moves
            .first()
            .map_or(Ok(drill.best), |text| text.parse().map(::ayo::Pit::letter))?;
        let (frame, verdict) = inspect(pit)?;
        let (right, mut sentences) = (verdict.severity.is_none(), verdict.sentences());
        // What a good move does is what the game's move missed.
        let told = if right { inspect(drill.played)?.1 } else { verdict };
        let line = told.reasons.iter().find(|reason| reason.frames[0].mv == frame.mv);
        let line = line.map_or(vec![frame], |reason| reason.frames.clone());
        if right {
            sentences.extend(told.sentences());
        }
        let counted = if request.moves.is_empty() {
            Try::Shown
        } else {
            Try::finished(right, request.hinted)
        };
        let (tries, notes) = self.count_try(&request.id, counted)?;
        sentences.extend(notes);
        Ok(AyoDrillReport {
            right,
            sentences,
            line,
            tries: tries.tries,
            solved: tries.solved,
            due: tries.due(),
        })
    }

    pub(super) fn ayo_drills(&self, progress: &Progress) -> Result<Vec<AyoDrill>, Error> {
        let describe = |kept: &Kept, mistake: MoveReport| {
            let id = format!("{}-{}", kept.id, mistake.ply);
            let tries = progress.get(&id).copied().unwrap_or_default();
            Some(AyoDrill {
                id,
                game: kept.id.clone(),
                heading: kept.game.heading(),
                ply: mistake.ply,
                kind: mistake.severity?,
                frame: AyoFrame::last(&kept.game.inner.up_to(mistake.ply - 1)),
                played: mistake.played,
                tries: tries.tries,
                solved: tries.solved,
                due: tries.due(),
            })
        };
        let (games, _) = self.all_ayo()?;
        let each = games
            .iter()
            .flat_map(|kept| drilled(kept).into_iter().map(move |it| describe(kept, it)));
        Ok(each.flatten().collect())
    }
}

/// In the order of the game.
fn drilled(Kept { game, review, .. }: &Kept) -> Vec<MoveReport> {
    let Some(review) = review else { return Vec::new() };
    ayo::mistakes(game, review).collect()
}
