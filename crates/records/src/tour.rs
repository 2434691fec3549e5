//! Visiting a game's steps in the order that KIF lists them, with the position before each.

use std::time::Duration;

use shogi::{Game, Node, NodeId, Position, Step};

pub struct Stop<'a> {
    pub id: NodeId,
    pub node: &'a Node,
    pub before: &'a Position,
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
    let mut position = game.start().clone();
    let mut path: Vec<(Step, Duration)> = Vec::new();
    // A parent, its depth, and which of its children is next.
    let mut waiting = vec![(Game::ROOT, 0, 0)];
    while let Some((mut parent, depth, mut index)) = waiting.pop() {
        for (step, _) in path.drain(depth..).rev() {
            if let Step::Move(mv) = step {
                position.undo(mv);
            }
        }
        while let Some(&id) = game.node(parent).children().get(index) {
            let (node, forks) = (game.node(id), index + 1 < game.node(parent).children().len());
            if forks {
                waiting.push((parent, path.len(), index + 1));
            }
            let earlier = path.iter().nth_back(1).map_or(Duration::ZERO, |&(_, total)| total);
            let total =
                node.time.map_or(earlier, |time| time.total.unwrap_or(earlier + time.spent));
            let (number, opens_branch) = (path.len() + 1, index > 0);
            visit(Stop { id, node, before: &position, number, opens_branch, forks, total });
            if let Step::Move(mv) = node.step() {
                position.play(mv);
            }
            path.push((node.step(), total));
            (parent, index) = (id, 0);
        }
    }
}
