//! Second solutions (余詰), and the alternatives that composers forgive.

use messages::{Message, message};
use shogi::Move;

use super::lines::{self, Played};
use super::rounds;
use crate::board::geometry::{Square, between, bit, ray_through};
use crate::board::piece::{self, ATTACKER};
use crate::board::{Board, Play};
use crate::dfpn::{Node, Plies, Search, UNBOUNDED};
use crate::limits::{Budget, Spent};
use crate::problem::Problem;

/// The nodes spent on finding the shortest line of a second solution.
const SHORTENING_NODES: u64 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DualKind {
    /// A second solution, which spoils a problem.
    Cook,
    /// The same piece on another square, to the same effect and mating as quickly.
    Square,
    /// The same move with or without promotion, mating as quickly.
    Promotion,
    /// Another check in place of the last move.
    LastMove,
    /// It mates only by coming back to a position that the line has already passed.
    Detour,
    /// A limit came before it was settled.
    Unknown,
}

impl DualKind {
    pub fn name(self) -> Message {
        match self {
            Self::Cook => message!("tsume_dual.cook"),
            Self::Square => message!("tsume_dual.square"),
            Self::Promotion => message!("tsume_dual.promotion"),
            Self::LastMove => message!("tsume_dual.last_move"),
            Self::Detour => message!("tsume_dual.detour"),
            Self::Unknown => message!("tsume_dual.unknown"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dual {
    /// The move of the line that it replaces, from 1.
    pub ply: usize,
    pub kind: DualKind,
    /// The other check, then some mate that follows if it is a cook.
    pub moves: Vec<Move>,
}

pub fn find(
    search: &mut Search,
    problem: &Problem,
    moves: &[Move],
    budget: &mut Budget,
) -> Vec<Dual> {
    let line = Played::new(problem, moves);
    let dual = |(index, play): (usize, Play), kind, rest: Vec<Play>| Dual {
        ply: index + 1,
        kind,
        moves: line.moves_from(problem, index, &[vec![play], rest].concat()),
    };
    let ask = |&(index, play): &(usize, Play), budget: &mut Budget| {
        Ok(judge(search, &line, index, play, budget)?
            .map(|(kind, rest)| dual((index, play), kind, rest)))
    };
    let (mut found, open) =
        rounds::settle(line.others(ATTACKER).collect(), budget, |_, _| true, ask);
    found.extend(open.into_iter().map(|other| dual(other, DualKind::Unknown, Vec::new())));
    found.sort_by_key(|dual| dual.ply);
    found
}

/// If `play` mates in place of the line's move `index`: its kind, and for a cook the rest of a mate.
/// `search` leaves futile interpositions out.
pub fn judge(
    search: &mut Search,
    Played { boards, plays }: &Played,
    index: usize,
    play: Play,
    budget: &mut Budget,
) -> Result<Option<(DualKind, Vec<Play>)>, Spent> {
    let (after, left) = (boards[index].after(play), (plays.len() - index - 1) as Plies);
    if !search.settle(Node::new(&after, UNBOUNDED), budget)?.is_mate() {
        return Ok(None);
    }
    let free_choice = free_choice(&boards[index], &plays[index..], play);
    if left == 0 {
        return Ok(Some((free_choice.unwrap_or(DualKind::LastMove), Vec::new())));
    } else if let Some(kind) = free_choice
        && search.settle(Node::new(&after, left), budget)?.is_mate()
    {
        return Ok(Some((kind, Vec::new())));
    }
    // The proofs in the table may pass through the line's own positions.
    let (mut fresh, earlier) = (search.aside(), &boards[..=index]);
    let value = fresh.settle_avoiding(Node::new(&after, UNBOUNDED), earlier, budget)?;
    Ok(Some(match value.is_mate() {
        true => (DualKind::Cook, cook_line(&mut fresh, &after, value.plies, earlier, budget)?),
        false => (DualKind::Detour, Vec::new()),
    }))
}

/// The shortest mate on `board` if that is soon found and is no detour, or else any.
fn cook_line(
    search: &mut Search,
    board: &Board,
    plies: Plies,
    earlier: &[Board],
    budget: &mut Budget,
) -> Result<Vec<Play>, Spent> {
    let any = lines::any(search, board, plies, budget)?;
    let goes_on = |line: &Vec<Play>| {
        let mut board = board.clone();
        line.iter().all(|&play| {
            board.play(play);
            earlier.iter().all(|passed| passed.full_key() != board.full_key())
        })
    };
    let best =
        budget.share(SHORTENING_NODES, |budget| lines::best(search, board, plies, false, budget));
    Ok(best.ok().filter(goes_on).unwrap_or(any))
}

/// How `other` differs from the first move of `line`, if only in a way left to the solver's taste.
fn free_choice(board: &Board, line: &[Play], other: Play) -> Option<DualKind> {
    let intended = line[0];
    if intended.from != other.from
        || piece::captured(intended.piece) != piece::captured(other.piece)
    {
        return None;
    }
    if intended.to == other.to {
        return Some(DualKind::Promotion);
    }
    let quiet = board.occupied() & (bit(intended.to) | bit(other.to)) == 0;
    let same_ray = ray_through(board.king(), intended.to) & bit(other.to) != 0;
    let distant = [intended, other].iter().all(|play| between(board.king(), play.to) != 0);
    let same_effect = match line.len() {
        1 => same_ray,
        _ => {
            same_ray && distant
                || still_plays(&board.after(other), &line[1..], intended.to, other.to)
        }
    };
    (quiet && same_effect).then_some(DualKind::Square)
}

/// Whether `line` can be played out on `board`, where a piece stands on `instead` and not on `square`.
fn still_plays(board: &Board, line: &[Play], square: Square, instead: Square) -> bool {
    let (mut board, mut displaced) = (board.clone(), true);
    line.iter().all(|play| {
        let moved = |it| if displaced && it == square { instead } else { it };
        let wanted = (moved(play.from), moved(play.to), piece::captured(play.piece));
        displaced &= play.from != square && play.to != square;
        let same = board
            .plays()
            .into_iter()
            .filter(|it| (it.from, it.to, piece::captured(it.piece)) == wanted);
        same.max_by_key(|it| it.piece == play.piece).map(|it| board.play(it)).is_some()
    })
}
