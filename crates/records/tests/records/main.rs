//! Reading and writing through the crate's public face.

mod annotate;
mod encodings;
mod kif;
mod limits;
mod lines;
mod other_formats;
mod quirks;
mod round_trip;
mod writing;

use kansosen_records::{Format, Reader, Writer};
use messages::Error;
use shogi::{Game, Step};

fn read(text: impl AsRef<[u8]>) -> Vec<Result<Game, Error>> {
    Reader::new(text.as_ref()).collect()
}

/// The only game in `text`.
fn game(text: impl AsRef<[u8]>) -> Game {
    let mut games = read(text);
    assert_eq!(games.len(), 1, "{games:?}");
    games.remove(0).unwrap_or_else(|fault| panic!("{fault}"))
}

/// Why the only game in `text` is refused.
fn refusal(text: impl AsRef<[u8]>) -> String {
    let mut games = read(text);
    assert_eq!(games.len(), 1, "{games:?}");
    games.remove(0).expect_err("a refusal").to_string()
}

fn moves(game: &Game) -> String {
    game.moves().map(|mv| mv.to_usi()).collect::<Vec<_>>().join(" ")
}

/// What the reader remarks about the first game in `text`.
fn notes(text: &str) -> String {
    let mut reader = Reader::new(text.as_bytes());
    reader.next().unwrap().unwrap();
    reader.notes().map(|note| note.to_string()).collect()
}

fn written(game: &Game, format: Format) -> String {
    String::from_utf8(Writer::new(format).in_utf8().write(game).bytes).unwrap()
}

/// The moves from the start to the end of each line, the main line first.
fn lines(game: &Game) -> Vec<String> {
    let line = |leaf| {
        let path = std::iter::successors(Some(leaf), |&id| game.node(id).parent());
        let usi =
            |id| if let Step::Move(mv) = game.node(id).step() { Some(mv.to_usi()) } else { None };
        let mut moves: Vec<_> = path.filter_map(usi).collect();
        moves.reverse();
        moves.join(" ")
    };
    game.walk().filter(|&id| game.node(id).children().is_empty()).map(line).collect()
}

fn comments(game: &Game) -> Vec<&str> {
    game.walk().flat_map(|id| &game.node(id).comments).map(String::as_str).collect()
}
