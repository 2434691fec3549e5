//! The names in [`shogi::Game::headers`]. They are KIF's, whatever format a game came from.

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

/// The usual name of a header that has two: a handicap game calls its players 下手 and 上手.
pub(crate) fn usual(name: &str) -> &str {
    match name {
        "下手" => BLACK,
        "上手" => WHITE,
        _ => name,
    }
}
