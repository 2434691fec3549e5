//! Which rule a game's foul broke.

use messages::{Message, message};
use shogi::{Ending, Game, IllegalMove, Verdict};

use crate::builder::Builder;
use crate::fault::Span;
use crate::spoken::Spoken;
use crate::{csa, usi};

/// Starts the comment that keeps an illegal move as it was written, which every format can carry.
pub const MARK: &str = "反則手：";

/// How the main line ended, in a few words. A foul is named, if the record shows which it was.
pub fn ending_name(game: &Game) -> Option<Message> {
    let ending = game.ending()?;
    let is_foul = matches!(ending, Ending::WonByFoul | Ending::LostByFoul);
    Some(match is_foul.then(|| broken_rule(game)).flatten() {
        Some(rule) => message!("ending.named_foul", rule = rule),
        None => ending.name(),
    })
}

fn broken_rule(game: &Game) -> Option<Message> {
    let history = game.history(usize::MAX);
    if let Some(Verdict::PerpetualCheck { .. }) = history.position().verdict() {
        return Some(message!("foul.perpetual_check"));
    }
    let comments = &game.node(game.main_line().last()?).comments;
    let text = comments.iter().find_map(|comment| comment.strip_prefix(MARK))?;
    let (mut builder, found) = (Builder::new(history.position().clone()), Span { line: 1, text });
    let last_square = history.moves().last().map(|mv| mv.to_sq());
    match Spoken::parse(text) {
        Some((spoken, _)) => spoken.play(&mut builder, last_square, found),
        None if text.starts_with(['+', '-']) => csa::read_statement(&mut builder, found),
        None => usi::play(&mut builder, found, Builder::play),
    }
    .ok()?;
    builder.broken_rule().map(IllegalMove::name)
}
