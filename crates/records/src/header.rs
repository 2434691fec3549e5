//! The names in [`shogi::Game::headers`]. They are KIF's, whatever format a game came from.

use shogi::Game;

pub const BLACK: &str = "先手";
pub const WHITE: &str = "後手";
pub const BLACK_RANK: &str = "先手段級";
pub const WHITE_RANK: &str = "後手段級";
/// Written as 2025/01/31, with the time of day if it is known.
pub const DATE: &str = "開始日時";
pub const EVENT: &str = "棋戦";
pub const OPENING: &str = "戦型";
pub const SOURCE: &str = "出典";
pub const TIME_CONTROL: &str = "持ち時間";

/// Where the formats that have only headers keep [`shogi::Game::id`].
pub(crate) const ID: &str = "棋譜ID";

pub(crate) fn add(game: &mut Game, name: &str, value: &str) {
    match name {
        _ if value.is_empty() => {}
        ID if game.id.is_none() => game.id = Some(value.to_owned()),
        _ => game.headers.push((name.to_owned(), value.to_owned())),
    }
}

/// The id and the headers, to be written.
pub(crate) fn all(game: &Game) -> impl Iterator<Item = (&str, &str)> {
    let headers = game.headers.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    game.id.iter().map(|id| (ID, id.as_str())).chain(headers)
}

/// The usual name of a header that has two: a handicap game calls its players 下手 and 上手.
pub(crate) fn usual(name: &str) -> &str {
    match name {
        "下手" => BLACK,
        "上手" => WHITE,
        _ => name,
    }
}
