//! The moves that changed a game's result, and why.

use ayo::reasons::Kind;
use ayo::{Pit, Review};
use messages::{Error, Message, Text, message};
use records::printable;
use review::Progress as _;
use serde::Serialize;

use super::{Analyser, AyoReviewView, Game, Outcome, Rules, Side, sentences};
use crate::Monitor;

/// Asks [`Analyser::review`] about each move of a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewRequest<'a> {
    /// The game.
    pub game: &'a Game,
    /// The positions to search for each move.
    pub nodes: u64,
}

/// A game's review. Serialised, it is a line of `kansosen ayo review --format json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ReviewReport {
    /// The game's [name](Game::name).
    pub id: String,
    /// South's name.
    pub south: Option<String>,
    /// North's name.
    pub north: Option<String>,
    /// The rules that it was played by.
    pub rules: Rules,
    /// Each move.
    pub moves: Vec<MoveReport>,
    /// The position after the last move.
    #[serde(rename = "final")]
    pub last: String,
    /// `None` if the record stops before the end.
    pub outcome: Option<Outcome>,
    /// The game that was asked about. It is not in the JSON.
    #[serde(skip)]
    pub game: Game,
    #[serde(skip)]
    pub(crate) review: Review,
}

/// One move, from its player's side.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MoveReport {
    /// Its number, from 1.
    pub ply: usize,
    /// Who played it.
    pub side: Side,
    /// The position before it.
    pub position: String,
    /// The move.
    pub played: char,
    /// The seeds that it captured.
    pub captured: u8,
    /// The best move, which is `played` itself if nothing was better.
    pub best: char,
    /// The net seeds from those on the board, with the best move.
    #[serde(serialize_with = "super::seeds")]
    pub value: f64,
    /// `value` and the lead in the stores together: how the game should end.
    #[serde(serialize_with = "super::seeds")]
    pub margin: f64,
    /// The seeds that the move gave up.
    #[serde(serialize_with = "super::seeds")]
    pub cost: f64,
    /// Whether both `value` and `cost` are from the tables or proved.
    pub exact: bool,
    /// Whether the position is part of a completely determined game.
    pub cdg: bool,
    /// The result to expect with the best move.
    pub before: Expectation,
    /// The result to expect with the move played.
    pub after: Expectation,
    /// How bad the move was. A move after the end of the game is never bad.
    pub severity: Option<Severity>,
    /// Why it was bad, the main reason first.
    pub reasons: Vec<Reason>,
    /// A completely determined game that is on the board before the move, or within reach.
    pub determined: Option<DeterminedLine>,
}

/// A result, and how sure it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Expectation {
    /// The result.
    pub result: Expected,
    /// Whether it is from the tables or proved.
    pub proved: bool,
}

/// Why a move was bad.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// What happens.
    pub kind: ReasonKind,
    /// Whether the best move does it to the opponent. Otherwise the move played lets the opponent do it.
    pub missed: bool,
    /// The line that shows it, from the position before the move. It happens on the last move.
    pub moves: Vec<char>,
    /// The pits that that last move captures.
    pub pits: Vec<char>,
    /// The seeds in them; or those that the ending or the determined game gives.
    pub seeds: u8,
    /// The reason in words.
    pub sentence: Text,
}

/// The way to a completely determined game, and how it is played out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DeterminedLine {
    /// Who takes every seed but one.
    pub winner: Side,
    /// How many of the moves lead up to it.
    pub approach: usize,
    /// Both sides' moves, to the end.
    pub moves: Vec<char>,
}

id_enum! {
    /// A result to expect, with the best play on both sides.
    Expected mirrors ayo::Expected {
        /// A proved win, or an estimated lead of 2.5 seeds or more.
        Win = "win",
        /// A proved draw.
        Draw = "draw",
        /// An estimate nearer a draw than that.
        Close = "close",
        /// The opposite of a win.
        Loss = "loss",
    }
}

id_enum! {
    /// How bad a move is.
    Severity mirrors ayo::Severity {
        /// It gives up two seeds or more while the result is in doubt.
        Slip = "slip",
        /// It turns a win into a draw or a close game, or one of those into a loss.
        Mistake = "mistake",
        /// It turns a win into a loss.
        Blunder = "blunder",
    }
}

id_enum! {
    /// What happens in a reason's line.
    ReasonKind mirrors Kind {
        /// Pits of one or two seeds are left open to capture.
        OpenPit = "open_pit",
        /// The capture of one pit was missed.
        Capture = "capture",
        /// The capture of several pits at once was missed.
        Chain = "chain",
        /// A pit of twelve seeds or more goes round the board and captures.
        BigHouse = "big_house",
        /// The move sowed such a pit, which would have captured more later.
        EarlyHouse = "early_house",
        /// A player is left with no move that keeps their seeds in their own row.
        OutOfMoves = "out_of_moves",
        /// A player must feed an empty row, though another move would keep the seeds.
        ForcedFeed = "forced_feed",
        /// A player is left with no seeds, and the other takes the rest.
        Starved = "starved",
        /// A position is repeated, and the seeds left are given out.
        Repetition = "repetition",
        /// A completely determined game is reached.
        Determined = "determined",
        /// None of those. The line only shows how play may go.
        Positional = "positional",
    }
}

impl<'a> ReviewRequest<'a> {
    /// The positions searched for each move, unless more or fewer are asked for.
    pub const DEFAULT_NODES: u64 = 500_000;

    /// A review with the default effort.
    pub fn new(game: &'a Game) -> Self {
        Self { game, nodes: Self::DEFAULT_NODES }
    }
}

impl Analyser {
    /// Judges each move by the result at stake, and says why the bad ones were bad. Each position is
    /// a step of progress.
    pub fn review(
        &self,
        request: &ReviewRequest<'_>,
        monitor: Monitor<'_>,
    ) -> Result<ReviewReport, Error> {
        let (named, game, tracker) = (request.game, &request.game.inner, monitor.tracker());
        let review =
            self.with_engine(game.rules(), game.positions()[0].seeds(), monitor, |engine| {
                tracker.planned(game.positions().len() as u64);
                engine.review(game, request.nodes, monitor.stop(), || tracker.done(1))
            })?;
        let review = review.ok_or_else(Error::cancelled)?;
        Ok(ReviewReport {
            id: named.name().to_owned(),
            south: named.player(Side::South).map(String::from),
            north: named.player(Side::North).map(String::from),
            rules: named.rules(),
            moves: (1..=game.moves().len())
                .filter_map(|ply| MoveReport::new(game, ply, &review))
                .collect(),
            last: named.position(),
            outcome: named.outcome(),
            game: named.clone(),
            review,
        })
    }
}

impl ReviewReport {
    /// The review for a page.
    pub fn view(&self) -> AyoReviewView {
        AyoReviewView::new(&self.game, &self.review)
    }
}

impl MoveReport {
    pub(crate) fn new(game: &ayo::Game, ply: usize, review: &Review) -> Option<Self> {
        let (position, played) = (game.positions()[ply - 1], game.moves()[ply - 1]);
        let assessment = &review.positions[ply - 1];
        let (before, after) = (assessment.prospect, assessment.of_move(played)?);
        let letters = |pits: &[Pit]| pits.iter().map(|pit| pit.letter()).collect();
        let expectation = |it: ayo::Prospect| Expectation {
            result: Expected::of(it.expected),
            proved: it.proved,
        };
        let reason = |reason: &ayo::reasons::Reason| Reason {
            kind: ReasonKind::of(reason.kind),
            missed: reason.missed,
            moves: letters(&reason.moves),
            pits: letters(&reason.pits),
            seeds: reason.seeds,
            sentence: sentences::reason(reason, played),
        };
        let (cost, is_open) =
            (after.cost(before).get(), game.outcome().is_none_or(|it| ply <= it.ply));
        Some(Self {
            ply,
            side: Side::of(position.side()),
            position: position.to_string(),
            played: played.letter(),
            captured: position.seeds() - game.positions()[ply].seeds(),
            best: assessment.best().filter(|_| cost > 0.0).unwrap_or(played).letter(),
            value: before.margin.less(position.lead()).get(),
            margin: before.margin.get(),
            cost,
            exact: before.exact && after.exact,
            cdg: ayo::cdg::recognise(&position).is_some(),
            before: expectation(before),
            after: expectation(after),
            severity: after.severity(before).filter(|_| is_open).map(Severity::of),
            reasons: review.reasons[ply - 1].iter().map(reason).collect(),
            determined: assessment.determined.as_ref().map(|reach| DeterminedLine {
                winner: Side::of(reach.winner),
                approach: reach.approach,
                moves: letters(&reach.line),
            }),
        })
    }
}

/// The moves that changed the result.
pub(crate) fn mistakes(game: &Game, review: &Review) -> impl Iterator<Item = MoveReport> {
    let plies = 1..=game.inner.moves().len();
    let moves = plies.filter_map(|ply| MoveReport::new(&game.inner, ply, review));
    moves.filter(|one| one.severity >= Some(Severity::Mistake))
}

pub(crate) fn summary(game: &Game, review: &Review, side: Side) -> Message {
    let who = match game.player(side) {
        Some(name) => message!("ayo.named_side", side = &side.name(), name = printable(name)),
        None => side.inner().name(),
    };
    let mistakes: Vec<_> = mistakes(game, review).filter(|one| one.side == side).collect();
    match mistakes.iter().max_by(|a, b| a.severity.cmp(&b.severity).then(a.cost.total_cmp(&b.cost)))
    {
        None => message!("ayo.no_mistakes", who = who),
        Some(worst) => {
            message!(
                "ayo.mistakes",
                who = who,
                count = mistakes.len(),
                ply = worst.ply,
                pit = worst.played
            )
        }
    }
}
