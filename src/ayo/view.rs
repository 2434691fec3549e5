//! A game, its review and a tried move as a page shows them, in both languages.

use ayo::reasons::Reason;
use ayo::{Assessment, Limits, Pit, Review};
use messages::{Error, Text};
use serde::Serialize;

use super::{Analyser, AyoFrame, Game, Rules, Severity, Side, sentences};
use crate::Monitor;

/// Who played a game of Ayo, and how it ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AyoHeading {
    /// South's name.
    pub south: Option<String>,
    /// North's name.
    pub north: Option<String>,
    /// The event, or else the place.
    pub event: Option<String>,
    /// As the record writes it.
    pub date: Option<String>,
    /// The rules.
    #[cfg_attr(test, ts(inline))]
    pub rules: Rules,
    /// What people call those.
    pub rules_name: Text,
    /// How it ended, or how it stands.
    pub result: Text,
}

/// A game of Ayo. Serialised, it is the answer to `GET /api/ayo/games/ID`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AyoGameView {
    /// Who played, and how it ended.
    #[serde(flatten)]
    pub heading: AyoHeading,
    /// The first position.
    pub start: String,
    /// That, and the position after each move.
    pub frames: Vec<AyoFrame>,
    /// The game as OGN.
    pub record: String,
}

/// A game's review.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AyoReviewView {
    /// One for each frame of the game.
    pub positions: Vec<AyoPositionView>,
    /// A sentence on each side's mistakes.
    pub summary: Vec<Text>,
}

/// What is known of a position, and of the move that led there.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AyoPositionView {
    /// South's lead at the very end, with the best play.
    pub margin: f64,
    /// Each move, the best first; none once the game is over.
    pub choices: Vec<AyoChoice>,
    /// A completely determined game that is on the board or within reach, played out.
    pub determined: Option<AyoLine>,
    /// On the move that led here.
    pub verdict: Option<AyoVerdictView>,
}

/// A move that could be played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AyoChoice {
    /// The pit's letter.
    #[serde(rename = "move")]
    pub pit: char,
    /// How the game should then end.
    pub prospect: Text,
    /// How bad it would be.
    #[cfg_attr(test, ts(inline))]
    pub severity: Option<Severity>,
}

/// The verdict on a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AyoVerdictView {
    /// How bad it was.
    #[cfg_attr(test, ts(inline))]
    pub severity: Option<Severity>,
    /// Whether the search of the position after it expects another result than the verdict rests on.
    pub revised: bool,
    /// The verdict in words.
    pub sentence: Text,
    /// Why it was bad. Each line starts from the position before it.
    pub reasons: Vec<AyoLine>,
}

/// Some moves, and what they show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AyoLine {
    /// What they show.
    pub sentence: Text,
    /// The position after each.
    pub frames: Vec<AyoFrame>,
}

/// Asks [`Analyser::inspect`] about a game's present position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct InspectRequest<'a> {
    /// The game.
    pub game: &'a Game,
    /// The positions to search, here and before the last move.
    pub nodes: u64,
}

/// A position that is not part of a review. Serialised, it is the answer to `POST /api/ayo/position`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AyoInspection {
    /// The position.
    pub frame: AyoFrame,
    /// What is known of it.
    pub position: AyoPositionView,
}

impl<'a> InspectRequest<'a> {
    /// With a review's usual effort.
    pub fn new(game: &'a Game) -> Self {
        Self { game, nodes: super::ReviewRequest::DEFAULT_NODES }
    }
}

impl Game {
    /// Who played, and how it ended.
    pub fn heading(&self) -> AyoHeading {
        let known =
            |name| self.inner.tag(name).filter(|text| !text.trim_matches(['?', '.']).is_empty());
        AyoHeading {
            south: self.player(Side::South).map(String::from),
            north: self.player(Side::North).map(String::from),
            event: known("Event").or(known("Site")).map(String::from),
            date: known("Date").map(String::from),
            rules: self.rules(),
            rules_name: sentences::rules_name(self.inner.rules()).into(),
            result: sentences::result(&self.inner).into(),
        }
    }

    /// The whole game, for a page.
    pub fn view(&self) -> AyoGameView {
        AyoGameView {
            heading: self.heading(),
            start: self.inner.positions()[0].to_string(),
            frames: AyoFrame::all(&self.inner, 0),
            record: self.ogn(),
        }
    }
}

impl Analyser {
    /// Values each move of a game's present position, and judges the move that led there.
    pub fn inspect(
        &self,
        request: &InspectRequest<'_>,
        monitor: Monitor<'_>,
    ) -> Result<AyoInspection, Error> {
        self.inspect_beside(request, |_| None, monitor)
    }

    /// `saved` gives what a review already says of the position after so many moves: its assessment,
    /// and the reasons against the move that led there.
    pub(crate) fn inspect_beside<'a>(
        &self,
        &InspectRequest { game: Game { inner: game, .. }, nodes }: &InspectRequest<'_>,
        saved: impl Fn(usize) -> Option<(&'a Assessment, &'a [Reason])>,
        monitor: Monitor<'_>,
    ) -> Result<AyoInspection, Error> {
        let (moves, stop) = (game.moves().len(), monitor.stop());
        let position =
            self.with_engine(game.rules(), game.positions()[0].seeds(), monitor, |engine| {
                let mut assess = |game: &ayo::Game| {
                    saved(game.moves().len()).map(|known| known.0.clone()).unwrap_or_else(|| {
                        engine.clear();
                        engine.assess(game, None, Limits::nodes(nodes), stop)
                    })
                };
                let Some(&played) = game.moves().last() else {
                    return AyoPositionView::new(game, 0, &assess(game), None);
                };
                let earlier = game.up_to(moves - 1);
                let (before, here) = (assess(&earlier), assess(game));
                let reasons = saved(moves).map(|known| known.1.to_vec()).unwrap_or_else(|| {
                    engine.reasons(&earlier, &before, (played, here.best()), nodes, stop)
                });
                AyoPositionView::new(game, moves, &here, Some((&before, &reasons)))
            })?;
        Ok(AyoInspection { frame: AyoFrame::last(game), position })
    }
}

impl AyoReviewView {
    pub(crate) fn new(game: &Game, review: &Review) -> Self {
        let position = |(moves, here): (usize, &Assessment)| {
            let before =
                moves.checked_sub(1).map(|at| (&review.positions[at], &review.reasons[at][..]));
            AyoPositionView::new(&game.inner, moves, here, before)
        };
        Self {
            positions: review.positions.iter().enumerate().map(position).collect(),
            summary: Text::all(
                Side::ALL.iter().map(|&side| super::review::summary(game, review, side)),
            ),
        }
    }
}

impl AyoPositionView {
    /// For the position after `moves` moves. `before` is what was said of the one before it.
    fn new(
        game: &ayo::Game,
        moves: usize,
        here: &Assessment,
        before: Option<(&Assessment, &[Reason])>,
    ) -> Self {
        let side = game.positions()[moves].side();
        let is_open = game.outcome().is_none_or(|outcome| moves < outcome.ply);
        let choice = |&(pit, prospect): &(Pit, ayo::Prospect)| AyoChoice {
            pit: pit.letter(),
            prospect: sentences::prospect(prospect, side).into(),
            severity: prospect.severity(here.prospect).map(Severity::of),
        };
        let verdict = |(assessment, reasons): (&Assessment, &[Reason])| {
            let played = game.moves()[moves - 1];
            let (prospect, sentence) =
                (assessment.of_move(played)?, sentences::verdict(game, moves, assessment)?);
            let line = |reason| {
                AyoLine::new(sentences::reason(reason, played), game, moves - 1, &reason.moves)
            };
            Some(AyoVerdictView {
                severity: prospect.severity(assessment.prospect).map(Severity::of),
                revised: sentences::is_revised(assessment, played, here),
                sentence,
                reasons: reasons.iter().map(line).collect(),
            })
        };
        let determined =
            |reach| AyoLine::new(sentences::determined(reach).into(), game, moves, &reach.line);
        let south = if side == ayo::Side::South { here.prospect } else { here.prospect.flipped() };
        Self {
            margin: south.margin.get(),
            choices: here.moves.iter().filter(|_| is_open).map(choice).collect(),
            determined: here.determined.as_ref().map(determined),
            verdict: before.and_then(verdict),
        }
    }
}

impl AyoLine {
    fn new(sentence: Text, game: &ayo::Game, from: usize, moves: &[Pit]) -> Self {
        let mut line = game.up_to(from);
        // A line stops short only if a library's file was edited.
        let _ = line.replay(&ayo::letters(moves));
        Self { sentence, frames: AyoFrame::all(&line, from + 1) }
    }
}

impl AyoVerdictView {
    /// The verdict and each reason.
    pub(crate) fn sentences(&self) -> Vec<Text> {
        let reasons = self.reasons.iter().map(|reason| &reason.sentence);
        [&self.sentence].into_iter().chain(reasons).cloned().collect()
    }
}
