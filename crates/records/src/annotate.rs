//! Putting a review into a game as comments and branches, beside the user's own.
//!
//! All that is ours is marked in the text itself, so it is still known after the game has been
//! through a file or another app, and annotating again replaces it.

use std::collections::HashSet;

use shogi::{Color, Game, Move, NodeId, Score, Step};

use crate::text::comment_lines;

/// Starts each of our comment lines.
const PREFIX: &str = "[Kansosen] ";
/// ShogiHome graphs a comment line that starts with one of these. Scores are from Black's side.
const SCORE: &str = "#評価値=";
const MATE: &str = "#詰み=";
/// Follows our score, as ShogiHome's own analysis names its engine.
const SIGNATURE: &str = "#エンジン=Kansosen";
/// On the first move of a branch of ours, followed by the USI moves that we added.
const BRANCH: &str = "#Kansosen=";

/// What a review says at one point of the main line.
#[derive(Clone, Debug, Default)]
pub struct Annotation {
    /// How many moves have been played. The comments go on the last of them.
    pub ply: usize,
    /// The position there, for the side to move.
    pub score: Option<Score>,
    /// If that score is a mate, its length, where that is established.
    pub mate_plies: Option<usize>,
    pub comments: Vec<String>,
    /// Lines of play from that position, each added as a branch as far as it is legal.
    pub lines: Vec<Vec<Move>>,
}

/// Whether a game has annotations of ours.
pub fn is_annotated(game: &Game) -> bool {
    let is_ours = |line: &String| line == SIGNATURE || line.starts_with(PREFIX);
    game.walk().any(|id| game.node(id).comments.iter().any(is_ours))
}

/// Replaces all our earlier annotations by these. The main line never changes, so a line that
/// would only continue an unfinished game is left out.
pub fn annotate(game: &mut Game, annotations: &[Annotation]) {
    let main: Vec<_> = game.main_line().collect();
    let on_main: HashSet<_> = main.iter().copied().collect();
    // Later nodes first, so that a branch off a branch of ours is gone before that one is judged.
    for id in game.walk().collect::<Vec<_>>().into_iter().rev() {
        clear(game, id, &on_main);
    }
    let mut annotations: Vec<_> = annotations.iter().collect();
    annotations.sort_by_key(|annotation| annotation.ply);
    let mut history = game.history(0);
    let moves: Vec<_> = game.moves().collect();
    for annotation in annotations.into_iter().filter(|annotation| annotation.ply <= moves.len()) {
        moves[history.moves().len()..annotation.ply].iter().for_each(|&mv| history.play(mv));
        let id = main[annotation.ply];
        let comments = &mut game.node_mut(id).comments;
        let lines = annotation.comments.iter().flat_map(|comment| comment_lines(comment));
        comments.extend(lines.map(|line| format!("{PREFIX}{line}")));
        if let Some(score) = annotation.score {
            let score = score_comment(score, annotation.mate_plies, history.position().turn());
            comments.extend([score, SIGNATURE.into()]);
        }
        for line in &annotation.lines {
            let legal = line.iter().map_while(|mv| {
                history.position().check_move(mv.to_move()).ok().inspect(|&mv| history.play(mv))
            });
            let legal: Vec<_> = legal.collect();
            for _ in &legal {
                history.undo();
            }
            add_line(game, id, &legal, main[main.len() - 1]);
        }
    }
}

/// A mate needs no count, and must not have a count of zero, which ShogiHome graphs as White's win.
fn score_comment(score: Score, mate_plies: Option<usize>, turn: Color) -> String {
    let score = if turn == Color::Black { score } else { -score };
    match score.mate_plies() {
        Some(_) => {
            let count = mate_plies.filter(|&plies| plies > 0).map(|plies| format!(":{plies}手"));
            let winner = if score.points() > 0 { "先手" } else { "後手" };
            format!("{MATE}{winner}勝ち{}", count.unwrap_or_default())
        }
        None => format!("{SCORE}{}", score.points()),
    }
}

fn child(game: &Game, parent: NodeId, is_wanted: impl Fn(Move) -> bool) -> Option<NodeId> {
    let mut children = game.node(parent).children().iter().copied();
    children.find(|&id| matches!(game.node(id).step(), Step::Move(mv) if is_wanted(mv)))
}

/// Follows the moves that are there already, and adds the rest.
fn add_line(game: &mut Game, mut parent: NodeId, mut line: &[Move], main_end: NodeId) {
    while let Some(id) = line.first().and_then(|&first| child(game, parent, |mv| mv == first)) {
        (parent, line) = (id, &line[1..]);
    }
    let Some((&first, rest)) = line.split_first().filter(|_| parent != main_end) else { return };
    let first = game.add(parent, Step::Move(first));
    let moves: Vec<_> = line.iter().map(|mv| mv.to_usi()).collect();
    game.node_mut(first).comments.push(format!("{BRANCH}{}", moves.join(" ")));
    rest.iter().fold(first, |parent, &mv| game.add(parent, Step::Move(mv)));
}

/// Removes our comments from a node, and our branch if one starts there.
fn clear(game: &mut Game, id: NodeId, on_main: &HashSet<NodeId>) {
    let (mut kept, mut branch) = (Vec::<String>::new(), None);
    for line in std::mem::take(&mut game.node_mut(id).comments) {
        if line == SIGNATURE {
            kept.pop_if(|score| score.starts_with(SCORE) || score.starts_with(MATE));
        } else if let Some(moves) = line.strip_prefix(BRANCH) {
            branch = Some(moves.to_owned());
        } else if !line.starts_with(PREFIX.trim_end()) {
            kept.push(line);
        }
    }
    game.node_mut(id).comments = kept;
    let Some(moves) = branch.filter(|_| !on_main.contains(&id)) else { return };
    let mut ours = vec![id];
    for usi in moves.split(' ').skip(1) {
        let Some(next) = child(game, ours[ours.len() - 1], |mv| mv.to_usi() == usi) else { break };
        ours.push(next);
    }
    // Whatever the user has added to it stays, with the moves that lead there.
    for id in ours.into_iter().rev() {
        let node = game.node(id);
        if !(node.children().is_empty() && node.comments.is_empty() && node.bookmarks.is_empty()) {
            break;
        }
        game.remove(id);
    }
}
