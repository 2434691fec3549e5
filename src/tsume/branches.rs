//! An answer's other lines: as JSON, as text, and as the branches of a record.

use messages::{Lang, Message, message};
use serde::Serialize;
use shogi::notation::line_text;
use shogi::{Game, Move, NodeId, Position, Step};
use tsume::Problem;

use crate::review::usi;

/// A line that leaves another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Branch {
    /// What it shows.
    pub kind: BranchKind,
    /// The number of its first move, counted from the problem's.
    pub ply: usize,
    /// Its moves.
    pub moves: Vec<String>,
    /// The lines that leave this one.
    pub branches: Vec<Branch>,
}

id_enum! {
    /// What a branch shows.
    BranchKind mirrors tsume::BranchKind {
        /// Another defence, and the mate that follows it (変化).
        Defence = "defence",
        /// Another check, and the defence that escapes (紛れ).
        Try = "try",
        /// A defence, and the play to a new brinkmate.
        Brinkmate = "hisshi",
        /// A move that a limit left unsettled.
        Unsettled = "unsettled",
    }
}

/// A branch with its name, which every way of showing one starts from.
pub(super) struct Named {
    /// How many moves of its parent's line come before it.
    pub after: usize,
    pub name: Message,
    pub moves: Vec<Move>,
    pub branches: Vec<Named>,
}

impl Branch {
    /// `before` is the number of moves before the line that they leave.
    pub(super) fn all(branches: &[tsume::Branch], before: usize) -> Vec<Self> {
        let one = |branch: &tsume::Branch| Self {
            kind: BranchKind::of(branch.kind),
            ply: before + branch.after + 1,
            moves: usi(&branch.moves),
            branches: Self::all(&branch.branches, before + branch.after),
        };
        branches.iter().map(one).collect()
    }
}

impl Named {
    pub fn all<'a>(
        branches: impl IntoIterator<Item = &'a tsume::Branch>,
        before: usize,
    ) -> Vec<Self> {
        let one = |tsume::Branch { kind, after, moves, branches }: &tsume::Branch| {
            let ply = before + after + 1;
            let name = match BranchKind::of(*kind) {
                BranchKind::Defence => message!("tsume_tree.defence", ply = ply),
                BranchKind::Try => message!("tsume_tree.try", ply = ply),
                BranchKind::Brinkmate => message!("tsume_tree.brinkmate", ply = ply),
                BranchKind::Unsettled => message!("tsume_tree.unsettled", ply = ply),
            };
            Self {
                after: *after,
                name,
                moves: moves.clone(),
                branches: Self::all(branches, before + after),
            }
        };
        branches.into_iter().map(one).collect()
    }
}

/// A line of text for each branch of `line`, and under it those of its own.
pub(super) fn text(
    problem: &Problem,
    line: &[Move],
    branches: &[Named],
    lang: Lang,
) -> Vec<String> {
    let one = |branch: &Named| {
        let start = problem.after(&line[..branch.after]);
        let (name, moves) =
            (branch.name.text(lang), line_text(start.position(), &branch.moves, lang));
        let own = if moves.is_empty() { name } else { format!("{name}: {moves}") };
        let below = text(&start, &branch.moves, &branch.branches, lang);
        [own].into_iter().chain(below.into_iter().map(|line| format!("  {line}")))
    };
    branches.iter().flat_map(one).collect()
}

/// A record of `line` and its branches, each with its name as a comment. `remarks` go on the start.
pub(super) fn game(
    start: &Position,
    remarks: &[Message],
    line: &[Move],
    branches: &[Named],
    lang: Lang,
) -> Game {
    let mut game = Game::new(start.clone());
    game.node_mut(Game::ROOT).comments = remarks.iter().map(|remark| remark.text(lang)).collect();
    add(&mut game, Game::ROOT, line, branches, lang);
    game
}

/// Returns the node of the line's first move, or `parent` if it has none. A move that is there
/// already is shared.
fn add(game: &mut Game, parent: NodeId, line: &[Move], branches: &[Named], lang: Lang) -> NodeId {
    let mut nodes = vec![parent];
    for &mv in line {
        let last = nodes[nodes.len() - 1];
        let known =
            game.node(last).children().iter().find(|&&id| game.node(id).step() == Step::Move(mv));
        nodes.push(known.copied().unwrap_or_else(|| game.add(last, Step::Move(mv))));
    }
    for branch in branches {
        let first = add(game, nodes[branch.after], &branch.moves, &branch.branches, lang);
        game.node_mut(first).comments.push(branch.name.text(lang));
    }
    nodes[nodes.len().min(2) - 1]
}
