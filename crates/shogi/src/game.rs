//! A recorded game: headers, and a tree of moves with their times and comments.

use std::time::Duration;

use messages::{Message, message};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{Color, History, Move, Position};

/// A game with its branches. The nodes are kept flat, so that no depth of nesting recurses.
#[derive(Clone, Debug)]
pub struct Game {
    /// The name that a collection gives this game.
    pub id: Option<String>,
    /// In the order written, under their KIF names (先手, 棋戦 and so on) where they have one.
    pub headers: Vec<(String, String)>,
    start: Position,
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    step: Step,
    pub time: Option<Time>,
    /// One line each.
    pub comments: Vec<String>,
    pub bookmarks: Vec<String>,
    parent: Option<NodeId>,
    children: SmallVec<[NodeId; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Start,
    Move(Move),
    End(Ending),
}

/// The thinking time for one move, and the player's total with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time {
    pub spent: Duration,
    pub total: Option<Duration>,
}

/// How a line ends. Each is said of the side to move. Libraries store these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Resigned,
    Mated,
    OutOfTime,
    Repetition,
    Impasse,
    MoveLimit,
    DeclaredWin,
    WonByFoul,
    LostByFoul,
    Interrupted,
    /// Adjourned overnight, with the next move sealed.
    Sealed,
    Draw,
    /// A problem has no mate.
    NoMate,
    WonByDefault,
    LostByDefault,
    TakenBack,
    /// A program or a server failed.
    Error,
    /// The record names the winner, but not the cause.
    Won,
    Lost,
    /// The record says only that the game is over.
    Unknown,
}

impl Ending {
    pub fn winner(self, to_move: Color) -> Option<Color> {
        use Ending::*;
        match self {
            DeclaredWin | WonByFoul | WonByDefault | Won => Some(to_move),
            Resigned | Mated | OutOfTime | LostByFoul | LostByDefault | Lost => {
                Some(to_move.flip())
            }
            _ => None,
        }
    }

    /// The cause in a word or two, without the winner.
    pub fn name(self) -> Message {
        match self {
            Self::Resigned => message!("ending.resigned"),
            Self::Mated => message!("ending.mated"),
            Self::OutOfTime => message!("ending.out_of_time"),
            Self::Repetition => message!("ending.repetition"),
            Self::Impasse => message!("ending.impasse"),
            Self::MoveLimit => message!("ending.move_limit"),
            Self::DeclaredWin => message!("ending.declared"),
            Self::WonByFoul | Self::LostByFoul => message!("ending.foul"),
            Self::Interrupted => message!("ending.interrupted"),
            Self::Sealed => message!("ending.sealed"),
            Self::Draw => message!("ending.draw"),
            Self::NoMate => message!("ending.no_mate"),
            Self::WonByDefault | Self::LostByDefault => message!("ending.default"),
            Self::TakenBack => message!("ending.taken_back"),
            Self::Error => message!("ending.error"),
            Self::Won | Self::Lost | Self::Unknown => message!("ending.unknown"),
        }
    }
}

impl Game {
    pub const ROOT: NodeId = NodeId(0);

    pub fn new(start: Position) -> Self {
        Self { id: None, headers: Vec::new(), start, nodes: vec![Node::new(Step::Start, None)] }
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }

    pub fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }

    /// Adds a step after `parent`: its main continuation, or a branch if it has one already.
    /// A move must be legal there.
    #[inline]
    pub fn add(&mut self, parent: NodeId, step: Step) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        self.nodes.push(Node::new(step, Some(parent)));
        self.node_mut(parent).children.push(id);
        id
    }

    /// Makes room for more steps.
    pub fn reserve(&mut self, steps: usize) {
        self.nodes.reserve(steps);
    }

    /// Cuts a node off, with all that follows it.
    pub fn remove(&mut self, id: NodeId) {
        let Some(parent) = self.node(id).parent else { return };
        let children = &mut self.node_mut(parent).children;
        if let Some(index) = children.iter().rposition(|&child| child == id) {
            children.remove(index);
        }
    }

    /// Makes the line through a node the main line.
    pub fn promote(&mut self, mut id: NodeId) {
        while let Some(parent) = self.node(id).parent {
            let children = &mut self.node_mut(parent).children;
            let place = children.iter().position(|&child| child == id).unwrap_or(0);
            children[..=place].rotate_right(1);
            id = parent;
        }
    }

    /// Every node, each before its continuation and its continuation before its branches.
    pub fn walk(&self) -> impl Iterator<Item = NodeId> + '_ {
        let mut waiting = vec![Self::ROOT];
        std::iter::from_fn(move || {
            waiting.pop().inspect(|&id| waiting.extend(self.node(id).children().iter().rev()))
        })
    }

    /// How many branches there are, nested ones included.
    pub fn branches(&self) -> usize {
        self.walk().map(|id| self.node(id).children().len().saturating_sub(1)).sum()
    }

    /// The nodes of the main line, from the root to the ending.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(Self::ROOT), |&id| self.node(id).children.first().copied())
    }

    /// The moves of the main line.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.main_line().filter_map(|id| match self.node(id).step {
            Step::Move(mv) => Some(mv),
            _ => None,
        })
    }

    /// The main line up to its first `plies` moves.
    pub fn history(&self, plies: usize) -> History {
        let mut history = History::new(self.start.clone());
        self.moves().take(plies).for_each(|mv| history.play(mv));
        history
    }

    pub fn ending(&self) -> Option<Ending> {
        match self.node(self.main_line().last()?).step {
            Step::End(ending) => Some(ending),
            _ => None,
        }
    }

    pub fn winner(&self) -> Option<Color> {
        let first = self.start.turn();
        let to_move = if self.moves().count().is_multiple_of(2) { first } else { first.flip() };
        self.ending()?.winner(to_move)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn player(&self, color: Color) -> Option<&str> {
        let names = [["先手", "下手"], ["後手", "上手"]][color.to_index()];
        names.into_iter().find_map(|name| self.header(name)).filter(|name| !name.is_empty())
    }
}

impl Node {
    fn new(step: Step, parent: Option<NodeId>) -> Self {
        let (comments, bookmarks, children) = Default::default();
        Self { step, time: None, comments, bookmarks, parent, children }
    }

    pub fn step(&self) -> Step {
        self.step
    }

    /// Corrects how a line ends. Other nodes stay as they are.
    pub fn set_ending(&mut self, ending: Ending) {
        if let Step::End(known) = &mut self.step {
            *known = ending;
        }
    }

    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// The main continuation first, then the branches.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }
}
