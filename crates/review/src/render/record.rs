//! The review as comments and branches in the game's own record.

use messages::{Lang, Message, message};
use records::Annotation;
use shogi::{Game, Position};
use tsume::Fate;

use super::sentences::{self, LINE_MOVES, chance, cost, percent, walk};
use crate::{Entry, ReasonKind, Review};

const LIKELIEST: usize = 3;

/// What is said of a move goes on that move; the better line branches off just before it.
pub fn annotate(game: &mut Game, review: &Review, lang: Lang) {
    let texts =
        |messages: Vec<Message>| messages.iter().map(|message| message.text(lang)).collect();
    let mut annotations = Vec::new();
    let mut said = [
        sentences::story(game, review, lang),
        sentences::assessments(review),
        sentences::advice(review),
        review.formations.summary(),
        sentences::method(&review.method),
    ]
    .concat();
    walk(game.start(), &review.entries, |entry, position| {
        let mut comments = std::mem::replace(&mut said, remarks(entry, position, lang));
        if entry.played.is_none() {
            comments.append(&mut said);
        }
        let score = Some(entry.judgement.score);
        annotations.push(Annotation {
            ply: entry.ply - 1,
            score,
            mate_plies: entry.mates.mate.as_ref().and_then(tsume::Mate::established_plies),
            comments: texts(comments),
            lines: branches(entry).into_iter().chain(punishment(&review.entries, entry)).collect(),
        });
    });
    records::annotate(game, &annotations);
}

fn remarks(entry: &Entry, position: &Position, lang: Lang) -> Vec<Message> {
    let (rate, best) = (percent(entry.black_win_rate()), sentences::best(entry, position, lang));
    let black = || entry.sides.name(shogi::Color::Black);
    let mut remarks = vec![match &entry.played {
        Some(played) => {
            message!(
                "review.comment",
                black = black(),
                rate = rate,
                loss = cost(entry, played.loss),
                best = best
            )
        }
        None => message!("review.comment_last", black = black(), rate = rate),
    }];
    if entry.variables.is_some() {
        let (likeliest, players) =
            (sentences::likeliest(entry, position, LIKELIEST, lang), entry.players());
        remarks.push(message!(
            "review.comment_human",
            black = black(),
            players = players,
            likeliest = likeliest,
            hardness = chance(entry.forecast.hardness),
            risk = chance(entry.forecast.risk()),
            practical = percent(entry.black_practical_win_rate()),
        ));
    }
    remarks.extend(sentences::turning_point(entry, position, lang));
    remarks.extend(sentences::revision(entry));
    remarks.extend(sentences::tesuji(entry, position, lang));
    remarks.extend(sentences::credit(entry, position, lang));
    remarks.extend(sentences::mate(entry, position, lang));
    remarks.extend(sentences::threat(entry, position, lang));
    remarks
}

/// The line that punishes the move before this entry's, unless the game itself went that way.
fn punishment(entries: &[Entry], entry: &Entry) -> Option<Vec<shogi::Move>> {
    let reason = entries[entry.ply.checked_sub(2)?].diagnosis.allowed()?;
    let game = entries[entry.ply - 1..].iter().filter_map(|it| Some(it.played.as_ref()?.mv));
    let is_new = reason.kind != ReasonKind::Positional
        && !game.take(reason.moves.len()).eq(reason.moves.iter().copied())
        && !branches(entry).iter().any(|line| line.starts_with(&reason.moves));
    is_new.then(|| reason.moves.clone())
}

fn branches(entry: &Entry) -> Vec<Vec<shogi::Move>> {
    let turned = entry.played.as_ref().is_some_and(|played| played.avoidance.is_some());
    match &entry.mates.mate {
        Some(mate) if entry.mates.is_missed() || entry.mates.fate != Some(Fate::Kept) => {
            vec![mate.moves.clone()]
        }
        _ if turned => vec![entry.judgement.line.iter().take(LINE_MOVES).copied().collect()],
        _ => Vec::new(),
    }
}
