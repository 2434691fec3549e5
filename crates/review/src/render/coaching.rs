//! What a coach would say of a key moment, a move tried, or one position.

use messages::{Lang, Message, message};
use shogi::notation::move_text;
use shogi::{Move, Position, Verdict};
use tsume::Fate;

use super::sentences::{
    best, chance, cost, mate, overturn, percent, short_line, threat, turning_point,
};
use crate::{Alternative, Entry, Explanation, KeyMoment, Lesson, Review};

/// Below this win rate every move "holds", which is not worth saying.
pub const LOST: f64 = 0.15;
/// A cause is named if it multiplies or divides the odds by this much. At most this many are.
const TELLING_RATIO: f64 = 1.3;
const CAUSES_TOLD: usize = 4;
/// Of more moves that hold, only the number is given.
const MOVES_NAMED: usize = 3;

/// `position` is the one before the moment's move.
pub fn key_moment(
    review: &Review,
    moment: KeyMoment,
    position: &Position,
    lang: Lang,
) -> Vec<Message> {
    let entry = &review.entries[moment.ply - 1];
    match moment.kind {
        Lesson::GoodMove => credit(entry, position, lang),
        Lesson::EarlyResignation => vec![resignation(entry, position, lang)],
        _ => mate(entry, position, lang)
            .into_iter()
            .chain(turning_point(entry, position, lang))
            .collect(),
    }
}

/// The verdict on a move tried in `position`, which `entry` has as the move played.
pub fn trial(entry: &Entry, position: &Position, lang: Lang) -> Vec<Message> {
    let Some(played) = &entry.played else { return Vec::new() };
    let (name, best) = (move_text(position, played.mv, lang), best(entry, position, lang));
    let (loss, mut after) = (cost(entry, played.loss), position.clone());
    after.play(played.mv);
    let verdict = if after.verdict() == Some(Verdict::Mated) {
        return vec![message!("coach.mates", name = name)];
    } else if !played.holds() {
        message!("coach.fails", name = name, loss = loss)
    } else if entry.judgement.best() == Some(played.mv) {
        message!("coach.is_best", name = name)
    } else if loss == "0" {
        message!("coach.as_good", name = name, best = best)
    } else {
        message!("coach.holds", name = name, loss = loss, best = best)
    };
    let mut said = vec![verdict];
    let why = super::reasons::punishment(entry, position, lang);
    said.extend(why.or_else(|| punishment(entry, position, lang).filter(|_| !played.holds())));
    said.extend(entry.diagnosis.missed().map(|_| super::reasons::remedy(entry, position, lang)));
    said.extend(threat(entry, position, lang).filter(|_| entry.is_hisshi));
    said.extend(match entry.mates.is_missed() {
        true => mate(entry, position, lang),
        false => (entry.mates.fate == Some(Fate::Kept)).then(|| message!("coach.keeps_mate")),
    });
    said.extend(credit(entry, position, lang));
    said
}

/// What went wrong in the game, for somebody who has just found or been shown the better move.
pub fn looking_back(entry: &Entry, position: &Position, lang: Lang) -> Vec<Message> {
    let Some(played) = entry.played.as_ref().filter(|_| entry.diagnosis.main().is_some()) else {
        return Vec::new();
    };
    let (name, loss) = (move_text(position, played.mv, lang), cost(entry, played.loss));
    let game = message!("coach.in_the_game", name = name, loss = loss);
    [vec![game], super::sentences::reasons(entry, position, lang)].concat()
}

/// The tempting move and its refutation, and how many moves hold.
pub fn lesson(explanation: &Explanation, position: &Position, lang: Lang) -> Vec<Message> {
    let Explanation { entry, holding, .. } = explanation;
    if entry.variables.is_none() {
        return Vec::new();
    } else if entry.win_rate() < LOST {
        return vec![message!("coach.lost", side = entry.side())];
    }
    let trap = match &explanation.tempting {
        Some(it) => tempting(entry, it, position, lang),
        None => message!("coach.no_trap"),
    };
    let names: Vec<_> = holding.moves.iter().map(|&mv| move_text(position, mv, lang)).collect();
    let (count, searched) = (names.len(), holding.searched);
    let moves = match count {
        1 => message!("coach.only_move", searched = searched, name = &names[0]),
        ..=MOVES_NAMED => {
            message!(
                "coach.few_moves",
                searched = searched,
                count = count,
                names = names.join(", ")
            )
        }
        _ => message!("coach.many_moves", searched = searched, count = count),
    };
    let finding = message!(
        "coach.finding",
        players = entry.players(),
        instinct = chance(holding.probability)
    );
    [trap, moves, finding].into_iter().chain(overturn(entry)).collect()
}

/// What moves the risk most, each with the factor that it puts on the odds.
pub fn causes(explanation: &Explanation) -> Vec<(Message, f64)> {
    let causes = explanation.causes.iter().take(CAUSES_TOLD);
    causes
        .filter(|it| !(1.0 / TELLING_RATIO..TELLING_RATIO).contains(&it.odds_ratio))
        .map(|it| (it.cause.sentence(it.odds_ratio > 1.0), it.odds_ratio))
        .collect()
}

/// For a good move that few would find.
pub fn credit(entry: &Entry, position: &Position, lang: Lang) -> Vec<Message> {
    let credit = entry.played.as_ref().and_then(|played| played.credit.as_ref());
    credit.map_or_else(Vec::new, |credit| {
        vec![
            message!("coach.credit", players = entry.players(), share = chance(credit.share)),
            tempting(entry, &credit.tempting, position, lang),
        ]
    })
}

fn tempting(entry: &Entry, tempting: &Alternative, position: &Position, lang: Lang) -> Message {
    let (mv, rate) = (tempting.line[0], percent(tempting.score.win_rate().fraction()));
    let outcome = match &tempting.line[1..] {
        [] => message!("coach.falls", rate = rate),
        line => message!("coach.refuted", line = reply(position, mv, line, lang), rate = rate),
    };
    message!(
        "coach.tempting",
        name = move_text(position, mv, lang),
        share = chance(tempting.probability),
        players = entry.players(),
        outcome = outcome,
    )
}

fn punishment(entry: &Entry, position: &Position, lang: Lang) -> Option<Message> {
    let played = entry.played.as_ref()?;
    let line = &played.outcome.line[1..];
    let line = (!line.is_empty()).then(|| reply(position, played.mv, line, lang))?;
    Some(message!("coach.punished", line = line))
}

fn reply(position: &Position, mv: Move, line: &[Move], lang: Lang) -> String {
    let mut after = position.clone();
    after.play(mv);
    short_line(&after, line, lang)
}

fn resignation(entry: &Entry, position: &Position, lang: Lang) -> Message {
    message!(
        "coach.resigned",
        side = entry.side(),
        rate = percent(entry.win_rate()),
        best = best(entry, position, lang),
        players = entry.players(),
        practical = percent(entry.forecast.practical_win_rate),
    )
}
