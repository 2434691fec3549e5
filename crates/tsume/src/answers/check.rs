//! Judges a problem and its solution by the rules of the composers' magazines.

use std::collections::HashMap;

use shogi::{HandPiece, Move, Piece, PieceType, Position, Square};

use super::duals::{self, DualKind};
use super::lines::{self, Played};
use super::rounds;
use crate::board::piece::{ATTACKER, DEFENDER};
use crate::board::{Board, Play};
use crate::dfpn::{Node, Plies, Search, UNBOUNDED};
use crate::limits::{Budget, Spent};
use crate::problem::Problem;

/// The most nodes for one question about a defence, so that the second solutions get their turn.
const DEFENCE_NODES: u64 = 1 << 20;
/// The most nodes for one question once the problem is known to be unsound.
const AFTERTHOUGHT_NODES: u64 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FindingKind {
    /// 不詰.
    NoMate,
    /// The author's line is not a solution.
    WrongSolution,
    /// 早詰: another check mates sooner than the line does.
    ShorterMate,
    /// 余詰: another check mates too.
    Cook,
    /// 変長: a defence outlasts the line.
    LongerDefence,
    /// 駒余り: the line ends with a piece in hand.
    SparePiece,
    /// 変同: a defence lasts as long as the line, and leaves nothing in hand either.
    EqualDefence,
    /// 飾り駒: without this piece the problem is no worse.
    IdlePiece,
    /// The harmless kinds of [`DualKind`].
    Square,
    Promotion,
    LastMove,
    Detour,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub kind: FindingKind,
    /// The move of the line that it concerns, from 1; or 0 for the position itself.
    pub ply: usize,
    /// From the position before that move.
    pub moves: Vec<Move>,
    /// Where an idle piece stands.
    pub square: Option<Square>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Judgement {
    /// The faults first.
    pub findings: Vec<Finding>,
    /// What a limit left open, each under the worst kind that it could prove to be.
    pub unsettled: Vec<Finding>,
}

impl FindingKind {
    /// Whether it makes a problem unsound (不完全).
    pub fn is_fatal(self) -> bool {
        self as u8 <= Self::SparePiece as u8
    }

    pub fn is_harmless(self) -> bool {
        self as u8 >= Self::Square as u8
    }
}

impl Finding {
    pub fn new(kind: FindingKind, ply: usize, moves: Vec<Move>) -> Self {
        Self { kind, ply, moves, square: None }
    }
}

impl Judgement {
    /// `None` if nothing spoils the problem, but something that could was left open.
    pub fn is_sound(&self) -> Option<bool> {
        let has_fatal = |all: &[Finding]| all.iter().any(|finding| finding.kind.is_fatal());
        if has_fatal(&self.findings) {
            Some(false)
        } else {
            (!has_fatal(&self.unsettled)).then_some(true)
        }
    }
}

/// `moves` is the line to judge, which is legal but may be no solution. The problem has a mate.
pub fn judge(
    search: &mut Search,
    problem: &Problem,
    moves: &[Move],
    budget: &mut Budget,
) -> Judgement {
    let mut judgement = flaws(search, problem, moves, None, budget);
    if judgement.is_sound() == Some(true) {
        let known = judgement.findings.len() + judgement.unsettled.len();
        let ask = |(square, without): &(Square, Problem), budget: &mut Budget| {
            let Judgement { findings, unsettled } =
                flaws(search, without, moves, Some(known), budget);
            let is_needed = findings.len() > known || findings.iter().any(|it| it.kind.is_fatal());
            (is_needed || unsettled.is_empty())
                .then_some((!is_needed).then_some(*square))
                .ok_or(Spent)
        };
        let (idle, open) =
            rounds::settle(without_each_piece(problem, moves), budget, |_, _| true, ask);
        let finding = |square| Finding {
            square: Some(square),
            ..Finding::new(FindingKind::IdlePiece, 0, Vec::new())
        };
        judgement.findings.extend(idle.into_iter().map(finding));
        judgement.unsettled.extend(open.into_iter().map(|open| finding(open.0)));
    }
    judgement.findings.sort_by_key(|it| (!it.kind.is_fatal(), it.kind.is_harmless(), it.ply));
    judgement
}

/// See [`Solver::intended`](super::Solver::intended).
pub fn intended(
    search: &mut Search,
    problem: &Problem,
    moves: &[Move],
    budget: &mut Budget,
) -> Vec<Move> {
    let (line, has_spare) =
        (Played::new(problem, moves), |board: &Board| board.hands()[ATTACKER].total() > 0);
    let tidy = |(index, play): (usize, Play)| {
        let (after, left) = (line.boards[index].after(play), (moves.len() - index) as Plies - 3);
        let is_quicker = |budget: &mut Budget| {
            search.settle(Node::after_defence(&line.boards[index], play, left - 2), budget)
        };
        budget.share(AFTERTHOUGHT_NODES, is_quicker).ok().filter(|value| !value.is_mate())?;
        let (rest, _) = lines::good(search, &after, budget).ok()??;
        let end = rest.iter().fold(after, |board, &play| board.after(play));
        let plays = [&line.plays[..index], &[play], &rest].concat();
        (plays.len() + 2 == moves.len() && !has_spare(&end)).then(|| problem.moves(&plays))
    };
    let others =
        line.others(DEFENDER).filter(|it| has_spare(line.end()) && it.0 + 4 <= moves.len());
    { others }.find_map(tidy).unwrap_or_else(|| moves.to_vec())
}

/// All but the idle pieces. With `tolerated`, it stops at a fault or at more findings than that.
fn flaws(
    search: &mut Search,
    problem: &Problem,
    moves: &[Move],
    tolerated: Option<usize>,
    budget: &mut Budget,
) -> Judgement {
    let (line, mut judgement) = (Played::new(problem, moves), Judgement::default());
    let wrong = |ply, moves| Finding::new(FindingKind::WrongSolution, ply, moves);
    match wrong_move(search, &line, moves.len(), budget) {
        Ok(None) => {}
        Ok(Some((index, escape))) => {
            let mut shown = Vec::from_iter(moves.get(index).copied());
            shown.extend(escape.map(|play| line.moves_from(problem, index + 1, &[play])[0]));
            judgement.findings.push(wrong(index + 1, shown));
            return judgement;
        }
        Err(Spent) => {
            return Judgement { findings: Vec::new(), unsettled: vec![wrong(0, Vec::new())] };
        }
    }
    if line.end().hands()[ATTACKER].total() > 0 && !moves.is_empty() {
        judgement.findings.push(Finding::new(FindingKind::SparePiece, moves.len(), Vec::new()));
    }
    let goes_on = |earlier: &[Finding], now: &mut dyn Iterator<Item = FindingKind>, nodes| {
        let kinds: Vec<_> = earlier.iter().map(|finding| finding.kind).chain(now).collect();
        let is_spoiled = kinds.iter().any(|kind| kind.is_fatal());
        match tolerated {
            Some(count) => !is_spoiled && kinds.len() <= count,
            None => !is_spoiled || nodes <= AFTERTHOUGHT_NODES,
        }
    };

    let ask = |&(index, play): &(usize, Play), budget: &mut Budget| {
        let left = (line.plays.len() - index - 1) as Plies;
        let Some(kind) = defence(search, &line.boards[index], play, left, budget)? else {
            return Ok(None);
        };
        let (rest, _) =
            lines::good(search, &line.boards[index].after(play), budget)?.ok_or(Spent)?;
        Ok(Some(Finding::new(
            kind,
            index + 1,
            line.moves_from(problem, index, &[vec![play], rest].concat()),
        )))
    };
    let is_another = |&(index, play): &(usize, Play)| {
        (play.from, play.to) != (line.plays[index].from, line.plays[index].to) || play.is_drop()
    };
    let others = line.others(DEFENDER).filter(is_another).collect();
    let patience = |now: &[Finding], nodes| {
        nodes <= DEFENCE_NODES
            && goes_on(&judgement.findings, &mut now.iter().map(|it| it.kind), nodes)
    };
    let (found, open) = rounds::settle(others, budget, patience, ask);
    judgement.findings.extend(found);
    let unsettled = |kind, (index, play): (usize, Play)| {
        Finding::new(kind, index + 1, line.moves_from(problem, index, &[play]))
    };
    judgement
        .unsettled
        .extend(open.into_iter().map(|open| unsettled(FindingKind::LongerDefence, open)));

    let ask = |&(index, play): &(usize, Play), budget: &mut Budget| {
        let Some((kind, rest)) = duals::judge(search, &line, index, play, budget)? else {
            return Ok(None);
        };
        let (kind, rest) = graded(search, &line, (index, play), (kind, rest), budget)?;
        Ok(Some(Finding::new(
            kind,
            index + 1,
            line.moves_from(problem, index, &[vec![play], rest].concat()),
        )))
    };
    let patience = |now: &[Finding], nodes| {
        goes_on(&judgement.findings, &mut now.iter().map(|it| it.kind), nodes)
    };
    let (found, open) = rounds::settle(line.others(ATTACKER).collect(), budget, patience, ask);
    judgement.findings.extend(found);
    judgement.unsettled.extend(open.into_iter().map(|open| unsettled(FindingKind::Cook, open)));
    judgement
}

/// The index of the first move that is no check or that lets the king go, or else of the last if the
/// line stops short of mate; and a defence to that move.
fn wrong_move(
    search: &mut Search,
    line: &Played,
    plies: usize,
    budget: &mut Budget,
) -> Result<Option<(usize, Option<Play>)>, Spent> {
    for (index, board) in
        line.boards.iter().enumerate().skip(1).filter(|it| it.1.turn() == DEFENDER)
    {
        if !search.settle(Node::new(board, UNBOUNDED), budget)?.is_mate() {
            return Ok(Some((index - 1, search.decide(Node::new(board, UNBOUNDED), budget)?.1)));
        }
    }
    let end = line.end();
    if line.plays.len() < plies || end.turn() == ATTACKER {
        return Ok(Some((line.plays.len(), None)));
    }
    let (value, defence) = search.decide(Node::new(end, 0), budget)?;
    Ok((!value.is_mate()).then_some((plies.saturating_sub(1), defence.filter(|_| plies > 0))))
}

/// What is amiss with a defence, where the line takes `left` more plies after its own.
fn defence(
    search: &mut Search,
    board: &Board,
    play: Play,
    left: Plies,
    budget: &mut Budget,
) -> Result<Option<FindingKind>, Spent> {
    let mut mates = |node| search.settle(node, budget).map(|value| value.is_mate());
    Ok(if mates(Node::after_defence(board, play, left - 2))? {
        None
    } else if !mates(Node::after_defence(board, play, left))? {
        Some(FindingKind::LongerDefence)
    } else if !mates(Node::new(&board.after(play), left))? {
        // It lasts as long only because it is futile.
        None
    } else {
        let mut ending = Ending { search, budget, known: HashMap::new() };
        (!ending.leaves_a_piece(&board.after(play), left)?).then_some(FindingKind::EqualDefence)
    })
}

/// A second solution that is also quicker is a shorter mate.
fn graded(
    search: &mut Search,
    line: &Played,
    (index, play): (usize, Play),
    (kind, rest): (DualKind, Vec<Play>),
    budget: &mut Budget,
) -> Result<(FindingKind, Vec<Play>), Spent> {
    let (after, shorter) =
        (line.boards[index].after(play), (line.plays.len() - index) as Plies - 3);
    if shorter >= 0
        && kind != DualKind::Detour
        && search.settle(Node::new(&after, shorter), budget)?.is_mate()
    {
        let (quickest, _) = lines::good(search, &after, budget)?.ok_or(Spent)?;
        return Ok((FindingKind::ShorterMate, quickest));
    }
    let kind = match kind {
        DualKind::Square => FindingKind::Square,
        DualKind::Promotion => FindingKind::Promotion,
        // In a problem of one move, the last move is the whole solution.
        DualKind::LastMove if line.plays.len() > 1 => FindingKind::LastMove,
        DualKind::Detour => FindingKind::Detour,
        _ => FindingKind::Cook,
    };
    Ok((kind, rest))
}

/// Asks how the best play ends.
struct Ending<'a, 'b> {
    search: &'a mut Search,
    budget: &'a mut Budget<'b>,
    known: HashMap<u64, bool>,
}

impl Ending<'_, '_> {
    /// Whether the attacker can keep a piece in hand against each longest defence. `board` is mate in
    /// exactly `left`, which `DEEPEST` keeps within the stack.
    fn leaves_a_piece(&mut self, board: &Board, left: Plies) -> Result<bool, Spent> {
        const DEEPEST: Plies = 200;
        if left == 0 {
            return Ok(board.hands()[ATTACKER].total() > 0);
        } else if let Some(&known) = self.known.get(&board.full_key()) {
            return Ok(known);
        } else if left > DEEPEST {
            return Err(Spent);
        }
        let is_attack = board.turn() == ATTACKER;
        let mut result = !is_attack;
        for play in board.plays() {
            let after = board.after(play);
            let mut mates = |node| self.search.settle(node, self.budget).map(|it| it.is_mate());
            let is_best = (is_attack || !mates(Node::after_defence(board, play, left - 3))?)
                && mates(Node::new(&after, left - 1))?;
            if is_best && self.leaves_a_piece(&after, left - 1)? == is_attack {
                result = is_attack;
                break;
            }
        }
        self.known.insert(board.full_key(), result);
        Ok(result)
    }
}

/// For each piece that the line neither moves nor captures, the problem with that piece in the
/// defender's hand instead, if the line can still be played there.
fn without_each_piece(problem: &Problem, moves: &[Move]) -> Vec<(Square, Problem)> {
    let (setup, defender) = (problem.position().setup(), problem.attacker().flip());
    let without = |index: usize| {
        let (square, piece) = (Square::from_index(index), setup.board[index]);
        let is_touched =
            moves.iter().any(|mv| mv.to_sq() == square || !mv.is_drop() && mv.from_sq() == square);
        if piece.is_empty() || piece.piece_type() == PieceType::KING || is_touched {
            return None;
        }
        let mut setup = setup.clone();
        setup.board[index] = Piece::NONE;
        let held = HandPiece::from_piece_type(PieceType::new(piece.piece_type().raw() & 7))?;
        setup.hands[defender.to_index()][held.to_index()] += 1;
        let problem =
            Problem::as_it_stands(&Position::from_setup(&setup).ok()?, problem.attacker()).ok()?;
        (Played::new(&problem, moves).plays.len() == moves.len()).then_some((square, problem))
    };
    (0..setup.board.len()).filter_map(without).collect()
}
