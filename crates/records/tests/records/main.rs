//! Reading and writing through the crate's public face.

mod lines;

use kansosen_records::Reader;
use messages::Message;
use shogi::Game;

fn read(text: impl AsRef<[u8]>) -> Vec<Result<Game, Message>> {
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
