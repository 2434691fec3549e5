//! A record's tree of moves as frames, with every comment and branch.

use shogi::{Game, NodeId, Position, Step};

use super::Frame;

/// Past these, a branch is counted and left out. They keep a page within a browser's means.
const DEEPEST_NESTING: usize = 40;
const MOST_FRAMES: usize = 50_000;

struct Walk<'a> {
    game: &'a Game,
    frames: usize,
    omitted: usize,
}

/// The main line's frames, and the number of branches that had to be left out.
pub fn frames(game: &Game) -> (Vec<Frame>, usize) {
    let mut walk = Walk { game, frames: 0, omitted: 0 };
    (walk.line(Game::ROOT, game.start().clone(), 0), walk.omitted)
}

impl Walk<'_> {
    /// `position` is the one before the step of `first`.
    fn line(&mut self, first: NodeId, mut position: Position, nesting: usize) -> Vec<Frame> {
        let (game, mut frames) = (self.game, Vec::new());
        for id in
            std::iter::successors(Some(first), |&id| game.node(id).children().first().copied())
        {
            let node = game.node(id);
            let mut frame = match node.step() {
                Step::Start => Frame::of(&position),
                Step::Move(mv) => Frame::after(&mut position, mv),
                Step::End(_) => break,
            };
            self.frames += 1;
            frame.comments.clone_from(&node.comments);
            for (index, &child) in node.children().iter().enumerate() {
                match game.node(child).step() {
                    // What is said of an ending goes with the last position.
                    Step::End(_) => frame.comments.extend_from_slice(&game.node(child).comments),
                    _ if index == 0 => {}
                    _ if nesting >= DEEPEST_NESTING || self.frames >= MOST_FRAMES => {
                        self.omitted += 1
                    }
                    _ => frame.branches.push(self.line(child, position.clone(), nesting + 1)),
                }
            }
            frames.push(frame);
        }
        frames
    }
}
