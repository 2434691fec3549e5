//! A game in a few sentences, and the one thing for each player to work on.

use messages::{Lang, Message, message};
use shogi::notation::move_text;
use shogi::{Color, Game};

use super::sentences::{cost, percent};
use crate::{Entry, ReasonKind, Review};

/// A side is ahead from this win rate on, until the other side is.
const AHEAD: f64 = 0.7;
/// An unfinished castle mattered if its king was in trouble within this many moves.
const CASTLE_PLIES: usize = 20;

pub fn story(game: &Game, review: &Review, lang: Lang) -> Vec<Message> {
    let entries = &review.entries;
    if entries.len() < 2 {
        return Vec::new();
    }
    let sentences = [
        openings(review),
        Some(course(entries)),
        costliest(game, entries, lang),
        upset(game, &entries[entries.len() - 1]),
    ];
    sentences.into_iter().flatten().collect()
}

fn openings(Review { formations, .. }: &Review) -> Option<Message> {
    let [black, white] = [&formations.black, &formations.white].map(|side| {
        let opening = &side.opening.as_ref()?.name;
        Some(match side.castles.last() {
            Some(castle) => message!("story.with_castle", opening = opening, castle = &castle.name),
            None => message!("story.no_castle", opening = opening),
        })
    });
    Some(match (black?, white?) {
        (black, white) if black == white => message!("story.same_opening", both = black),
        (black, white) => message!("story.openings", black = black, white = white),
    })
}

fn leader(entry: &Entry) -> Option<Color> {
    let rate = entry.black_win_rate();
    let leads = [(Color::Black, rate), (Color::White, 1.0 - rate)];
    leads.into_iter().find(|(_, rate)| *rate >= AHEAD).map(|(side, _)| side)
}

fn course(entries: &[Entry]) -> Message {
    let mut leads: Vec<_> =
        entries.iter().filter_map(|it| Some((leader(it)?, it.ply - 1))).collect();
    leads.dedup_by_key(|(side, _)| *side);
    let name = |side| entries[0].sides.name(side);
    let first = match leads.first() {
        None => return message!("story.level"),
        Some(&(side, 0)) => message!("story.ahead_at_once", side = name(side)),
        Some(&(side, ply)) => message!("story.ahead", side = name(side), ply = ply),
    };
    match leads[1..] {
        [] => first,
        [(side, ply)] => message!("story.turned", first = first, side = name(side), ply = ply),
        [.., (side, ply)] => {
            let times = leads.len() - 1;
            message!("story.swung", first = first, times = times, side = name(side), ply = ply)
        }
    }
}

fn costliest(game: &Game, entries: &[Entry], lang: Lang) -> Option<Message> {
    let mistakes =
        entries.iter().filter_map(|it| Some((it, it.played.as_ref()?, it.diagnosis.main()?)));
    let (entry, played, reason) = mistakes.max_by(|a, b| a.1.loss.total_cmp(&b.1.loss))?;
    let name = move_text(game.history(entry.ply - 1).position(), played.mv, lang);
    let name = match reason.kind {
        ReasonKind::Positional => message!("story.move", name = name),
        kind => message!("story.move_and_reason", name = name, reason = kind.name()),
    };
    Some(message!(
        "story.costliest",
        side = entry.side(),
        ply = entry.ply,
        name = name,
        loss = cost(entry, played.loss),
    ))
}

/// The loser was ahead on the board, as after a loss on time.
fn upset(game: &Game, last: &Entry) -> Option<Message> {
    let loser = game.winner()?.flip();
    let rate = percent(last.black_win_rate().max(1.0 - last.black_win_rate()));
    (leader(last) == Some(loser))
        .then(|| message!("story.upset", side = last.sides.name(loser), rate = rate))
}

/// For each side, the habit that would have saved it most; and its unfinished castle, if that mattered.
pub fn advice(review: &Review) -> Vec<Message> {
    let each = |side| {
        [
            habit(&review.entries, side).or_else(|| study(&review.entries, side)),
            unfinished_castle(review, side),
        ]
    };
    Color::iter().flat_map(each).flatten().collect()
}

fn habit(entries: &[Entry], side: Color) -> Option<Message> {
    let is_fair = |entry: &&Entry| entry.is_within_reach();
    let own = entries.iter().filter(|entry| entry.mover == side).filter(is_fair);
    let mistakes: Vec<_> = own
        .filter_map(|entry| {
            let (kind, played) = (entry.diagnosis.main()?.kind, entry.played.as_ref()?);
            // A short mate is worth practising even where few would find it.
            let worth = match kind {
                ReasonKind::MissedMate => played.loss * played.avoidance?.share,
                _ => entry.avoidable_loss()?,
            };
            Some((entry, kind, worth))
        })
        .collect();
    let kind = *ReasonKind::to_practise(mistakes.iter().map(|it| (it.1, it.2))).first()?;
    let alike: Vec<_> = mistakes.iter().filter(|it| it.1 == kind).map(|it| it.0.ply).collect();
    let plies: Vec<_> = alike.iter().map(usize::to_string).collect();
    let moves = messages::Text::new(plies.join(", "), plies.join("・"));
    let (side, advice) = (entries[0].sides.name(side), kind.advice()?);
    Some(match alike.len() {
        1 => message!("story.work_on_one", side = side, advice = advice, moves = &moves),
        _ => message!("story.work_on", side = side, advice = advice, moves = &moves),
    })
}

/// Where no habit would have helped, the mistake that was most worth avoiding.
fn study(entries: &[Entry], side: Color) -> Option<Message> {
    let own = entries.iter().filter(|entry| entry.mover == side && !entry.is_mate_out_of_reach());
    let worths = own.filter_map(|entry| {
        let played = entry.played.as_ref()?;
        Some((entry, played.loss * played.avoidance?.share))
    });
    let (entry, _) = worths.max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(message!("story.study", side = entry.side(), ply = entry.ply))
}

fn unfinished_castle(Review { entries, formations, .. }: &Review, side: Color) -> Option<Message> {
    let (ply, sentence) = formations.unfinished(side)?;
    let mut soon = entries.iter().skip(ply).take(CASTLE_PLIES).filter(|it| it.mover == side);
    soon.any(|entry| entry.diagnosis.endangers_king()).then_some(sentence)
}
