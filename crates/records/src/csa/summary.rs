//! The line in which shogi-server, and so floodgate, gives a game's result:
//! `'summary:CAUSE:BLACK RESULT:WHITE RESULT`.
//!
//! It outranks the `%` line. The server writes none after a loss on time, and `%TORYO` after a
//! disconnection, whoever is to move.

use messages::Error;
use shogi::{Color, Ending};

use crate::builder::Builder;
use crate::fault::Span;

/// Ends the line as `comment` says, if it is a summary.
pub fn read(builder: &mut Builder, comment: &str, found: Span) -> Result<(), Error> {
    let Some((cause, results)) = comment.strip_prefix("summary:").and_then(|it| it.split_once(':'))
    else {
        return Ok(());
    };
    let winner = match results.rsplit(' ').next() {
        Some("win") => Some(Color::White),
        Some("lose") => Some(Color::Black),
        Some("draw") => None,
        _ => return Ok(()),
    };
    let mover_won = winner.map(|winner| winner == builder.board().turn());
    let ending = match (cause, mover_won) {
        ("toryo", Some(false)) => Ending::Resigned,
        ("time up", Some(false)) => Ending::OutOfTime,
        ("kachi", Some(true)) => Ending::DeclaredWin,
        ("sennichite", None) => Ending::Repetition,
        ("max_moves", None) => Ending::MoveLimit,
        (_, Some(true)) if is_foul(cause) => Ending::WonByFoul,
        (_, Some(false)) if is_foul(cause) => Ending::LostByFoul,
        (_, Some(true)) => Ending::Won,
        (_, Some(false)) => Ending::Lost,
        (_, None) => Ending::Draw,
    };
    builder.overrule_ending(ending, found)
}

fn is_foul(cause: &str) -> bool {
    const FOULS: [&str; 6] = [
        "illegal move",
        "illegal kachi",
        "uchifuzume",
        "oute_kaihimore",
        "outori",
        "oute_sennichite",
    ];
    FOULS.contains(&cause)
}
