//! Positions to learn from: the ends of games, generated problems, and lines of checks from them.

use fastrand::Rng;
use shogi::{Game, Position};
use tsume::board::Board;
use tsume::board::piece::{self, ATTACKER, EMPTY};
use tsume::knowledge::Knowledge;
use tsume::{Solver, random};

/// How far before the end of a game mates are looked for.
const LAST_PLIES: usize = 24;
const MEGABYTES: usize = 64;
const LONGEST_WALK: usize = 20;
/// The noise, in log-odds, with which a walk chooses its moves.
const WALK_NOISE: f32 = 1.5;
const PIECES: std::ops::Range<usize> = 4..30;

/// The last positions of a game in which the mover has a check.
pub fn endgames(game: &Game) -> Vec<Board> {
    let (mut position, moves) = (game.start().clone(), game.moves().collect::<Vec<_>>());
    let mut boards = Vec::new();
    for index in 0..=moves.len() {
        if index + LAST_PLIES > moves.len() {
            boards
                .extend(Board::new(&position, position.turn()).filter(|it| !it.plays().is_empty()));
        }
        moves.get(index).into_iter().for_each(|&mv| position.play(mv));
    }
    boards
}

/// A starting position: from a game as it is, from a game as a composer would set it, or random.
pub fn start(endgames: &[Board], rng: &mut Rng) -> Board {
    let as_problem = |board: &Board| {
        let squares = board.squares().map(|piece| if piece == piece::KING { EMPTY } else { piece });
        random::legal(squares, board.hands()[ATTACKER])
    };
    let from_game = match rng.u8(..4) {
        0 => rng.choice(endgames).cloned(),
        1 => rng.choice(endgames).and_then(as_problem),
        _ => None,
    };
    from_game.unwrap_or_else(|| {
        let pieces = rng.usize(PIECES);
        random::problem(rng, pieces)
    })
}

/// A mate made harder by `steps` random changes, but still proved within `nodes`. Like a composed
/// problem, it tends to have few pieces to spare and moves that look poor.
pub fn compose(solver: &mut Solver, steps: usize, nodes: u64, rng: &mut Rng) -> Board {
    let mut hardness = |board: &Board, nodes| {
        let (found, spent) = solver.probe(board, nodes);
        found.flatten().map(|plies| plies as u64 * spent)
    };
    let (mut best, mut hardest) = loop {
        let board = start(&[], rng);
        if let Some(score) = hardness(&board, nodes.min(200)) {
            break (board, score);
        }
    };
    for _ in 0..steps {
        let Some(board) = random::changed(rng, &best) else { continue };
        if let Some(score) =
            hardness(&board, nodes.min(100 + hardest)).filter(|&score| score >= hardest)
        {
            (best, hardest) = (board, score);
        }
    }
    best
}

/// Hard mates without end, each made by [`compose`].
pub fn composed(steps: usize, nodes: u64, seed: u64) -> impl Iterator<Item = Position> {
    let (mut solver, mut rng) = (Solver::new(MEGABYTES), Rng::with_seed(seed));
    let boards = std::iter::repeat_with(move || compose(&mut solver, steps, nodes, &mut rng));
    boards.filter_map(|board| Position::from_setup(&board.setup()).ok())
}

/// The positions of one plausible line of checks from `start`, each with a sibling taken at random:
/// what a search meets.
pub fn walk(start: &Board, knowledge: &Knowledge, rng: &mut Rng) -> Vec<Board> {
    let (mut board, mut met) = (start.clone(), Vec::new());
    for _ in 0..rng.usize(2..=LONGEST_WALK) {
        let sign = if board.turn() == ATTACKER { 1.0 } else { -1.0 };
        let mut children: Vec<_> = (board.plays().into_iter().map(|play| board.after(play)))
            .map(|child| {
                (sign * knowledge.logit(&child) - WALK_NOISE * (-rng.f32().ln()).ln(), child)
            })
            .collect();
        children.sort_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, best)) = children.pop() else { break };
        met.extend(rng.choice(children).map(|(_, sibling)| sibling));
        met.push(best.clone());
        board = best;
    }
    met
}
