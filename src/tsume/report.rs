//! What was found about one problem.

use std::fmt;
use std::sync::Arc;

use messages::{Message, Text, message};
use serde::{Serialize, Serializer};
use shogi::{HandPiece, Move, PieceType, Position};
use tsume::{Problem, Solution};

use super::check::Checked;
use super::{Branch, Check, Length};
use crate::Record;
use crate::review::usi;

/// In the order that a hand is written, with their letters in SFEN.
const HELD: [(PieceType, char); 7] = [
    (PieceType::ROOK, 'R'),
    (PieceType::BISHOP, 'B'),
    (PieceType::GOLD, 'G'),
    (PieceType::SILVER, 'S'),
    (PieceType::KNIGHT, 'N'),
    (PieceType::LANCE, 'L'),
    (PieceType::PAWN, 'P'),
];

/// One problem's answer. Serialised, it is a line of `kansosen tsume --format json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TsumeReport {
    /// The name that its collection gives the problem.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The position that was solved.
    pub sfen: String,
    /// Whether there is a mate.
    pub result: Outcome,
    /// The answer, if there is a mate.
    pub moves: Vec<String>,
    /// The nodes that finding it took.
    pub nodes: u64,
    /// A mate that was proved before a limit cut off the search for the length asked for. The result
    /// is then unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Vec<String>>,
    /// More about the answer, if there is one.
    #[serde(flatten)]
    pub mate: Option<MateDetails>,
    /// The second solutions, if they were asked for and there is an answer.
    #[serde(flatten)]
    pub duals: Option<Duals>,
    /// The composer's check, if it was asked for.
    #[serde(flatten)]
    pub check: Option<Check>,
    /// The other defences and checks along the answer, or along the solution that was checked, if they
    /// were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tree: Option<Vec<Branch>>,
    /// If a mate was to be verified: the positions that the checker walked, or `None` within if the
    /// whole proof was too large and only the line was replayed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checked_positions: Option<Option<usize>>,
    /// The record as it was read. It is not in the JSON.
    #[serde(skip)]
    pub record: Record,
    #[serde(skip)]
    pub(super) findings: Arc<Findings>,
}

/// What is known of an answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MateDetails {
    /// What the line is known to be.
    pub length: Length,
    /// For [`Length::First`]: whether a search for shorter mates and longer defences chose the line.
    pub shortened: bool,
    /// The attacker's hand at the end: each piece's letter in SFEN, and its count.
    #[serde(serialize_with = "as_map")]
    pub left_in_hand: Vec<(char, u32)>,
    /// What players call the final shape.
    pub pattern: Option<Text>,
}

/// The attacker's other ways to mate along the answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Duals {
    /// Whether there is a second solution (余詰), unless a limit left that open.
    pub cooked: Option<bool>,
    /// The other checks that mate.
    #[serde(rename = "duals")]
    pub found: Vec<Dual>,
    /// The other checks that a limit left unsettled.
    pub undecided: Vec<Dual>,
}

/// Another check in place of one of the answer's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Dual {
    /// The number of the move that it replaces.
    pub ply: usize,
    /// The check.
    #[serde(rename = "move")]
    pub usi: String,
    /// Whether it spoils the problem.
    pub kind: DualKind,
    /// The line that starts with it.
    pub moves: Vec<String>,
}

id_enum! {
    /// Whether there is a mate.
    Outcome {
        /// There is.
        Mate = "mate",
        /// There is none.
        NoMate = "nomate",
        /// A limit was reached first.
        Unknown = "unknown",
    }
}

id_enum! {
    /// How another check relates to the answer.
    DualKind mirrors tsume::DualKind {
        /// A second solution, which spoils a problem.
        Cook = "cook",
        /// The same piece on another square, to the same effect and mating as quickly.
        Square = "square",
        /// The same move with or without promotion, mating as quickly.
        Promotion = "promotion",
        /// Another check in place of the last move.
        LastMove = "last-move",
        /// It mates only by coming back to a position that the line has already passed.
        Detour = "detour",
        /// A limit came before it was settled.
        Unknown = "unknown",
    }
}

/// The solver's own form of a report.
pub(super) struct Findings {
    pub problem: Problem,
    pub solution: Solution,
    /// A mate was proved, but a limit came before the length that was asked for.
    pub falls_short: bool,
    /// Second solutions were asked for, but for that reason not looked for.
    pub skips_duals: bool,
    pub duals: Option<Vec<tsume::Dual>>,
    pub check: Option<Checked>,
    pub tree: Option<tsume::Tree>,
    pub checked: Option<Option<usize>>,
}

impl TsumeReport {
    pub(super) fn new(record: &Record, findings: Findings) -> Self {
        let (result, answer, proof) = match &findings.solution.outcome {
            tsume::Outcome::Mate(mate) if findings.falls_short => {
                (Outcome::Unknown, None, Some(mate))
            }
            tsume::Outcome::Mate(mate) => (Outcome::Mate, Some(mate), None),
            tsume::Outcome::NoMate => (Outcome::NoMate, None, None),
            tsume::Outcome::Unknown => (Outcome::Unknown, None, None),
        };
        Self {
            id: record.game.id.clone(),
            sfen: findings.problem.position().sfen(),
            result,
            moves: answer.map(|mate| usi(&mate.moves)).unwrap_or_default(),
            nodes: findings.solution.nodes,
            proof: proof.map(|mate| usi(&mate.moves)),
            mate: answer.map(|mate| MateDetails {
                length: Length::of(mate.length),
                shortened: mate.is_shortened,
                left_in_hand: left_in_hand(&findings.problem, &mate.moves)
                    .map(|(_, letter, count)| (letter, count))
                    .collect(),
                pattern: mate.pattern.clone(),
            }),
            duals: findings
                .duals
                .as_deref()
                .map(Duals::new)
                .or(findings.skips_duals.then(Duals::unsought)),
            check: findings.check.as_ref().map(Checked::report),
            tree: findings.tree.as_ref().map(|tree| Branch::all(&tree.branches, 0)),
            checked_positions: findings.checked,
            record: record.clone(),
            findings: Arc::new(findings),
        }
    }
}

impl Duals {
    fn unsought() -> Self {
        Self { cooked: None, found: Vec::new(), undecided: Vec::new() }
    }
    fn new(duals: &[tsume::Dual]) -> Self {
        let all = duals.iter().map(|dual| Dual {
            ply: dual.ply,
            usi: dual.moves[0].to_usi(),
            kind: DualKind::of(dual.kind),
            moves: usi(&dual.moves),
        });
        let (undecided, found) = all.partition(|dual| dual.kind == DualKind::Unknown);
        Self { cooked: cooked(duals), found, undecided }
    }
}

pub(super) fn left_in_hand(
    problem: &Problem,
    line: &[Move],
) -> impl Iterator<Item = (PieceType, char, u32)> {
    let hand = after(problem, line).hand(problem.attacker());
    let count = move |kind| HandPiece::from_piece_type(kind).map_or(0, |piece| hand.count(piece));
    HELD.into_iter()
        .map(move |(kind, letter)| (kind, letter, count(kind)))
        .filter(|held| held.2 > 0)
}

impl fmt::Debug for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Findings").finish_non_exhaustive()
    }
}

pub(super) fn after(problem: &Problem, moves: &[Move]) -> Position {
    let mut position = problem.position().clone();
    moves.iter().for_each(|&mv| position.play(mv));
    position
}

/// Whether there is a second solution, if that was settled.
pub(super) fn cooked(duals: &[tsume::Dual]) -> Option<bool> {
    let has = |kind| duals.iter().any(|dual| dual.kind == kind);
    let is_cooked = has(tsume::DualKind::Cook);
    (is_cooked || !has(tsume::DualKind::Unknown)).then_some(is_cooked)
}

/// [`cooked`] as a sentence.
pub(super) fn duals_verdict(duals: &[tsume::Dual]) -> Message {
    match cooked(duals) {
        Some(true) => message!("tsume_dual.cooked"),
        Some(false) => message!("tsume_dual.sound"),
        None => message!("tsume_dual.unfinished"),
    }
}

fn as_map<S: Serializer>(pieces: &[(char, u32)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pieces.iter().copied())
}
