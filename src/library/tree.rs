//! A whole game as the library stores it. No record format can hold all that a game may have.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use shogi::{Ending, Game, History, NodeId, Position, Step, Time};

#[derive(Serialize, Deserialize)]
pub(super) struct Tree {
    id: Option<String>,
    headers: Vec<(String, String)>,
    /// An SFEN.
    start: String,
    /// The start first. Each comes before its continuation, and its continuation before its branches.
    nodes: Vec<Node>,
}

#[derive(Serialize, Deserialize)]
struct Node {
    /// How many steps from the start it is. Its parent is the last node before it with one fewer.
    depth: usize,
    #[serde(rename = "move", default, skip_serializing_if = "Option::is_none")]
    usi: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ending: Option<Ending>,
    /// The time spent, and the player's total.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    time: Option<(Duration, Option<Duration>)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bookmarks: Vec<String>,
}

impl Tree {
    pub fn of(game: &Game) -> Self {
        let mut path: Vec<NodeId> = Vec::new();
        let nodes = game.walk().map(|id| {
            let node = game.node(id);
            while path.pop_if(|last| Some(*last) != node.parent()).is_some() {}
            path.push(id);
            let (usi, ending) = match node.step() {
                Step::Start => (None, None),
                Step::Move(mv) => (Some(mv.to_usi()), None),
                Step::End(ending) => (None, Some(ending)),
            };
            Node {
                depth: path.len() - 1,
                usi,
                ending,
                time: node.time.map(|time| (time.spent, time.total)),
                comments: node.comments.clone(),
                bookmarks: node.bookmarks.clone(),
            }
        });
        let (id, headers, start) = (game.id.clone(), game.headers.clone(), game.start().sfen());
        Self { id, headers, start, nodes: nodes.collect() }
    }

    /// `None` if it is not a game.
    pub fn game(&self) -> Option<Game> {
        let start = Position::from_sfen(&self.start).ok()?;
        let (mut history, mut game) = (History::new(start.clone()), Game::new(start));
        (game.id, game.headers) = (self.id.clone(), self.headers.clone());
        let mut path = Vec::new();
        for stored in &self.nodes {
            path.truncate(stored.depth);
            while history.moves().len() >= stored.depth && history.undo().is_some() {}
            let id = match (path.last(), &stored.usi, stored.ending) {
                (None, ..) => Game::ROOT,
                (Some(&parent), Some(usi), _) => {
                    let mv = history.position().parse_move(usi).ok()?;
                    history.play(mv);
                    game.add(parent, Step::Move(mv))
                }
                (Some(&parent), None, ending) => game.add(parent, Step::End(ending?)),
            };
            path.push(id);
            let node = game.node_mut(id);
            node.time = stored.time.map(|(spent, total)| Time { spent, total });
            (node.comments, node.bookmarks) = (stored.comments.clone(), stored.bookmarks.clone());
        }
        Some(game)
    }
}
