//! Visiting a game's steps in the order that KIF lists them, with the board before each.

use std::time::Duration;

use shogi::{Board, Game, Node, NodeId, Step};

pub struct Stop<'a> {
    pub id: NodeId,
    pub node: &'a Node,
    pub before: &'a Board,
    /// The step's number, from 1.
    pub number: usize,
    pub opens_branch: bool,
    /// Whether a later branch starts in its place.
    pub forks: bool,
    /// The player's time up to and with this step.
    pub total: Duration,
}

/// Visits the main line, then its branches from the last to the first, each followed by its own.
pub fn tour(game: &Game, mut visit: impl FnMut(Stop)) {
    // The board after each step so far, and its player's total time.
    let mut path = vec![(Board::of(game.start()), Duration::ZERO)];
    // A parent, its depth, and which of its children is next.
    let mut waiting = vec![(Game::ROOT, 0, 0)];
    while let Some((mut parent, depth, mut index)) = waiting.pop() {
        path.truncate(depth + 1);
        while let Some(&id) = game.node(parent).children().get(index) {
            let (node, forks) = (game.node(id), index + 1 < game.node(parent).children().len());
            let (number, before) = (path.len(), &path[path.len() - 1].0);
            if forks {
                waiting.push((parent, number - 1, index + 1));
            }
            let earlier = path.iter().nth_back(1).map_or(Duration::ZERO, |&(_, total)| total);
            let total =
                node.time.map_or(earlier, |time| time.total.unwrap_or(earlier + time.spent));

            visit(Stop { id, node, before, number, opens_branch: index > 0, forks, total });
            let after = if let Step::Move(mv) = node.step() { before.after(mv) } else { *before };
            path.push((after, total));
            (parent, index) = (id, 0);
        }
    }
}
