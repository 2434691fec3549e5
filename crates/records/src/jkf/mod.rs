//! JSON Kifu Format.
//!
//! Specification: <https://github.com/na2hiro/Kifu-for-JS/tree/master/packages/json-kifu-format>

mod read;
mod scan;
mod shapes;
mod write;

pub use read::read;
pub use scan::depth_after;
pub use write::write;

/// Whether a JSON object is JKF, whose moves are objects, rather than a line of JSON Lines.
pub fn claims(json: &str) -> bool {
    let value = |key| {
        json.match_indices(key).find_map(|(at, key): (_, &str)| {
            json[at + key.len()..].trim_start().strip_prefix(':').map(str::trim_start)
        })
    };
    let first_move = value("\"moves\"").and_then(|moves| moves.strip_prefix('['));
    first_move.is_some_and(|first| first.trim_start().starts_with('{'))
        || (value("\"header\"").or(value("\"initial\"")).is_some() && value("\"start\"").is_none())
}
