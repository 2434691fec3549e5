//! Games and reviews as the page is given them. `page/types.js` has the same shapes.

use messages::{Lang, Message, message};
use policy::Level;
use records::{Format, Writer, header};
use review::render::sentences::{self, LINE_MOVES};
use review::{Entry, Played, Review, Severity};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use shogi::notation::{move_text, turn_mark};
use shogi::{Color, Game, Move, NodeId, Position, Step, side_name};

use crate::words::Words;

/// How much of a record's own branches is shown.
const BRANCHES: usize = 6;
const BRANCH_MOVES: usize = 40;

/// A position, and the move that led to it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Frame {
    sfen: String,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub usi: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<Words>,
    check: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Heading {
    pub black: Option<String>,
    pub white: Option<String>,
    event: Option<String>,
    date: Option<String>,
    result: Words,
}

impl Frame {
    pub fn of(position: &Position) -> Self {
        Self { sfen: position.sfen(), usi: None, text: None, check: position.is_in_check() }
    }

    /// Plays a legal move.
    pub fn after(position: &mut Position, mv: Move) -> Self {
        let text = Some(move_words(position, mv));
        position.play(mv);
        Self { usi: Some(mv.to_usi()), text, ..Self::of(position) }
    }
}

impl Heading {
    pub fn of(game: &Game) -> Self {
        Self {
            black: game.player(Color::Black).map(String::from),
            white: game.player(Color::White).map(String::from),
            event: game.header(header::EVENT).map(String::from),
            date: game.header(header::DATE).map(String::from),
            result: result(game).into(),
        }
    }
}

pub fn result(game: &Game) -> Message {
    let moves = game.moves().count();
    let Some(ending) = game.ending().map(shogi::Ending::name) else {
        return message!("web.unfinished", moves = moves);
    };
    match game.winner().map(side_name) {
        Some(side) => message!("web.won", side = side, moves = moves, ending = ending),
        None => message!("web.ended", moves = moves, ending = ending),
    }
}

pub fn side_id(side: Color) -> &'static str {
    ["black", "white"][side.to_index()]
}

/// The game as a KIF in UTF-8, which is how the library keeps it.
pub fn kifu(game: &Game) -> String {
    String::from_utf8_lossy(&Writer::new(Format::Kifu).write(game).bytes).into_owned()
}

/// A move with its player's mark, which Western notation lacks and a lone move needs.
pub fn move_words(position: &Position, mv: Move) -> Words {
    Words::new(|lang| match lang {
        Lang::English => format!("{}{}", turn_mark(position.turn()), move_text(position, mv, lang)),
        Lang::Japanese => move_text(position, mv, lang),
    })
}

/// The position after each of some legal moves.
pub fn line(position: &Position, moves: &[Move]) -> Vec<Frame> {
    let mut position = position.clone();
    moves.iter().map(|&mv| Frame::after(&mut position, mv)).collect()
}

/// An engine's line as far as it can be trusted, or the whole of a mate.
pub fn best_line(entry: &Entry, position: &Position) -> Vec<Frame> {
    let moves = &entry.judgement.line;
    let shown = if entry.mates.mate.is_some() { moves.len() } else { LINE_MOVES };
    line(position, &moves[..moves.len().min(shown)])
}

pub fn legal_moves(position: &Position) -> Vec<String> {
    let moves = position.legal_moves();
    moves.iter().filter(|_| position.verdict().is_none()).map(|mv| mv.to_usi()).collect()
}

pub fn game(game: &Game, formations: &formations::Report) -> Value {
    let sides = [(Color::Black, &formations.black), (Color::White, &formations.white)];
    let built = sides.into_iter().flat_map(|(side, report)| {
        report.openings.iter().chain(&report.castles).map(move |formation| {
            json!({ "ply": formation.ply, "side": side_id(side), "name": Words::from(&formation.name) })
        })
    });
    let mut view = json!(Heading::of(game));
    view["frames"] = frames(game).into();
    view["formations"] = built.filter(|formation| formation["ply"] != 0).collect();
    view["opening"] = json!(Words::all(formations.sentences()));
    view
}

fn frames(game: &Game) -> Vec<Value> {
    let (mut position, mut frames) = (game.start().clone(), Vec::new());
    for node in game.main_line().map(|id| game.node(id)) {
        let mut frame = json!(match node.step() {
            Step::Start => Frame::of(&position),
            Step::Move(mv) => Frame::after(&mut position, mv),
            Step::End(_) => break,
        });
        // What is said of the ending goes with the last position.
        let ending = node.children().first().map(|&id| game.node(id));
        let ending = ending.filter(|next| matches!(next.step(), Step::End(_)));
        let comments = node.comments.iter().chain(ending.iter().flat_map(|end| &end.comments));
        let comments: Vec<_> = comments.collect();
        if !comments.is_empty() {
            frame["comments"] = json!(comments);
        }
        let branches = node.children().iter().skip(1).take(BRANCHES);
        let branches = branches.map(|&id| line(&position, &branch(game, id)));
        let branches: Vec<_> = branches.filter(|line| !line.is_empty()).collect();
        if !branches.is_empty() {
            frame["branches"] = json!(branches);
        }
        frames.push(frame);
    }
    frames
}

fn branch(game: &Game, first: NodeId) -> Vec<Move> {
    let nodes = std::iter::successors(Some(first), |&id| game.node(id).children().first().copied());
    let moves = nodes.map_while(|id| match game.node(id).step() {
        Step::Move(mv) => Some(mv),
        _ => None,
    });
    moves.take(BRANCH_MOVES).collect()
}

pub fn severity(played: &Played) -> Option<&'static str> {
    played.severity().map(|severity| match severity {
        Severity::Slip => "slip",
        Severity::Mistake => "mistake",
        Severity::Blunder => "blunder",
    })
}

pub fn entry(entry: &Entry, position: &Position, level: Level) -> Value {
    let human = entry.human.iter().map(|guess| {
        let text = move_words(position, guess.mv);
        json!({ "move": guess.mv.to_usi(), "text": text, "probability": guess.probability })
    });
    let played = entry.played.as_ref().map(|played| {
        json!({ "probability": played.probability, "loss": played.loss, "severity": severity(played) })
    });
    // What became of a mate can be told only once the move played has been judged.
    let is_settled = entry.played.is_some() || entry.mates.fate.is_none();
    let notes = Words::told(|lang| {
        let mut notes = sentences::turning_point(entry, position, level, lang);
        notes.extend(sentences::mate(entry, position, lang).filter(|_| is_settled));
        notes.extend(sentences::threat(entry, position, lang));
        notes.extend(entry.declares().then(|| message!("explain.declare")));
        notes
    });
    json!({
        "ply": entry.ply,
        "mover": side_id(entry.mover),
        "win_rate": entry.win_rate(),
        "practical_win_rate": entry.forecast.practical_win_rate,
        "risk": entry.forecast.risk(),
        "line": best_line(entry, position),
        "best_probability": entry.best_probability,
        "human": human.collect::<Value>(),
        "played": played,
        "notes": notes,
    })
}

pub fn analysis(game: &Game, review: &Review) -> Value {
    let (level, mut entries, mut moments) = (review.method.level, Vec::new(), Vec::new());
    sentences::walk(game.start(), &review.entries, |seen, position| {
        entries.push(entry(seen, position, level));
        for &moment in review.key_moments.iter().filter(|moment| moment.ply == seen.ply) {
            let told = Words::told(|lang| sentences::key_moment(review, moment, position, lang));
            moments.push(json!({ "ply": moment.ply, "kind": moment.kind.id(), "sentences": told }));
        }
    });
    let method = Words::all(sentences::method(&review.method));
    json!({ "level": level.name(), "entries": entries, "moments": moments, "method": method })
}
