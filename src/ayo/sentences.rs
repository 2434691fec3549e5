//! Endings, prospects, verdicts and reasons in a player's words. The terminal and the page share them.

use ayo::cdg::Reach;
use ayo::reasons::{Kind, Reason};
use ayo::{Assessment, Ending, Expected, Game, Pit, Prospect, Rules, Seeds, Side, Turn};
use messages::{Lang, Message, Text, message};

/// A whole number: the estimates are no finer than that.
pub(crate) fn whole(seeds: Seeds) -> u32 {
    seeds.get().abs().round() as u32
}

/// The difference between two prospects as they are shown.
pub(crate) fn shown_cost(best: Prospect, played: Prospect) -> u32 {
    (best.margin.get().round() - played.margin.get().round()).max(0.0) as u32
}

/// Sentences run together.
pub(crate) fn paragraph(sentences: impl IntoIterator<Item = Message>) -> Text {
    let sentences = Vec::from_iter(sentences);
    Text::from_fn(|lang| {
        let texts: Vec<_> = sentences.iter().map(|sentence| sentence.text(lang)).collect();
        texts.join(if lang == Lang::Japanese { "" } else { " " })
    })
}

pub(crate) fn rules_name(rules: Rules) -> Message {
    match rules {
        Rules::Ayo => message!("web_ayo.ayo"),
        Rules::Abapa => message!("web_ayo.abapa"),
        Rules::Awari => message!("web_ayo.awari"),
    }
}

pub(crate) fn move_name(&Turn { pit, seeds, .. }: &Turn, mover: &Text) -> Text {
    Text::from(match seeds {
        0 => message!("web_ayo.sows", side = mover, pit = pit.letter()),
        _ => message!("web_ayo.takes", side = mover, pit = pit.letter(), seeds = seeds),
    })
}

/// How a game ended, or how it stands where its record stops.
pub(crate) fn result(game: &Game) -> Message {
    let [south, north] = game.position().stores();
    let stated = game.tag("Result").filter(|result| !matches!(*result, "" | "*" | "?"));
    match (game.outcome(), game.resigner(), stated) {
        (Some(outcome), ..) => outcome.sentence(),
        (_, Some(side), _) => {
            message!("ayo.resigned", side = side.name(), other = side.opponent().name())
        }
        (.., Some(result)) => message!("ayo.stated_result", result = records::printable(result)),
        _ if game.moves().is_empty() => message!("web.position"),
        _ => message!("ayo.unfinished", south = south, north = north),
    }
}

/// The rule that ended a game, and what became of the seeds on the board.
pub(crate) fn ending(game: &Game) -> Option<Text> {
    let outcome = game.outcome()?;
    let (position, [south, north]) = (game.positions()[outcome.ply], game.leftover());
    let (mover, other) = (position.side().name(), position.side().opponent().name());
    let mover_takes = game.leftover()[position.side() as usize] > 0;
    let rule = match outcome.ending {
        Ending::Majority => message!("ayo_rule.majority", side = outcome.winner?.name()),
        Ending::NoMove if position.seeds() == 0 => message!("ayo_rule.empty_board"),
        Ending::NoMove if mover_takes => {
            message!("ayo_rule.cannot_feed", side = mover, other = other, seeds = south + north)
        }
        Ending::NoMove => {
            message!("ayo_rule.no_seeds", side = mover, other = other, seeds = south + north)
        }
        Ending::Repetition if game.rules() == Rules::Awari => {
            message!("ayo_rule.split", seeds = south)
        }
        Ending::Repetition => message!("ayo_rule.own_rows", south = south, north = north),
    };
    let is_odd = outcome.ending == Ending::Repetition && south + north < position.seeds();
    let odd = is_odd.then(|| message!("ayo_rule.odd_seed"));
    let goes_on = (outcome.ply < game.moves().len()).then(|| message!("ayo_rule.played_on"));
    Some(paragraph([rule].into_iter().chain(odd).chain(goes_on)))
}

/// How the game should end, as a phrase. `prospect` is `side`'s.
pub(crate) fn prospect(prospect: Prospect, side: Side) -> Message {
    let (seeds, is_ahead) = (whole(prospect.margin), prospect.margin.get() > 0.0);
    let side = if is_ahead { side } else { side.opponent() }.name();
    match prospect.expected {
        Expected::Draw => message!("ayo_prospect.draw"),
        Expected::Close if seeds == 0 => message!("ayo_prospect.level"),
        Expected::Close => message!("ayo_prospect.close", side = side, seeds = seeds),
        _ if prospect.exact => message!("ayo_prospect.exact", side = side, seeds = seeds),
        _ if prospect.proved => message!("ayo_prospect.proved", side = side, seeds = seeds),
        _ => message!("ayo_prospect.likely", side = side, seeds = seeds),
    }
}

/// Whether the search after a move expects another result than the move was judged by.
pub(crate) fn is_revised(before: &Assessment, played: Pit, after: &Assessment) -> bool {
    let decided =
        |it: Prospect| [Expected::Win, Expected::Loss].map(|result| it.expected == result);
    before.of_move(played).is_some_and(|own| decided(own.flipped()) != decided(after.prospect))
}

/// The verdict on the move that took `game` from the position assessed.
pub(crate) fn verdict(game: &Game, ply: usize, assessment: &Assessment) -> Option<Text> {
    let played = game.moves()[ply - 1];
    let (before, after) = (assessment.prospect, assessment.of_move(played)?);
    let (pit, best, side) = (played.letter(), assessment.best()?.letter(), played.side());
    let (seeds, outcome) = (shown_cost(before, after), game.outcome());
    if outcome.is_some_and(|outcome| outcome.ply < ply) {
        return None;
    } else if outcome.is_some_and(|outcome| outcome.ply == ply && outcome.winner == Some(side)) {
        return Some(message!("ayo_verdict.wins", pit = pit).into());
    }
    let cost = match before.exact && after.exact {
        true => message!("ayo_verdict.exactly", seeds = seeds),
        false => message!("ayo_verdict.about", seeds = seeds),
    };
    let name = |one: Prospect| match (one.expected, one.proved) {
        (Expected::Win, true) => message!("ayo_result.win"),
        (Expected::Win, false) => message!("ayo_result.likely_win"),
        (Expected::Draw, _) => message!("ayo_result.draw"),
        (Expected::Close, _) => message!("ayo_result.close"),
        (Expected::Loss, false) => message!("ayo_result.likely_loss"),
        (Expected::Loss, true) => message!("ayo_result.loss"),
    };
    Some(Text::from(match after.severity(before) {
        Some(ayo::Severity::Slip) => {
            message!("ayo_verdict.slip", pit = pit, best = best, cost = cost)
        }
        Some(_) => {
            let (before, after) = (name(before), name(after));
            message!(
                "ayo_verdict.turns",
                pit = pit,
                best = best,
                cost = cost,
                before = before,
                after = after
            )
        }
        None if assessment.moves.len() == 1 => message!("ayo_verdict.forced", pit = pit),
        None if pit == best || after == assessment.moves[0].1 => {
            message!("ayo_verdict.best", pit = pit)
        }
        None if seeds < 2 => message!("ayo_verdict.as_good", pit = pit, best = best),
        None => message!("ayo_verdict.same_result", pit = pit, best = best, cost = cost),
    }))
}

/// A reason against `played`.
pub(crate) fn reason(reason: &Reason, played: Pit) -> Text {
    let (first, last) = (reason.moves[0].letter(), reason.moves[reason.moves.len() - 1].letter());
    let gainer = if reason.missed { played.side() } else { played.side().opponent() };
    let (side, other, seeds) = (gainer.name(), gainer.opponent().name(), reason.seeds);
    let pits: Vec<_> = reason.pits.iter().map(Pit::to_string).collect();
    let pits = &Text::from_fn(|lang| pits.join(if lang == Lang::Japanese { "・" } else { ", " }));
    let when = match (reason.moves.len() - 1, reason.missed) {
        (0, _) | (1, false) => message!("ayo_reason.at_once"),
        (count, _) => message!("ayo_reason.later", count = count),
    };
    let capture = message!(
        "ayo_reason.capture",
        when = when.clone(),
        side = side.clone(),
        pit = last,
        seeds = seeds,
        pits = pits
    );
    let what = match (reason.kind, reason.missed) {
        (Kind::OpenPit, _) => message!("ayo_reason.open_pit", capture = capture),
        (Kind::Capture, _) => {
            message!("ayo_reason.missed_capture", best = first, capture = capture)
        }
        (Kind::Chain, _) => message!("ayo_reason.missed_chain", best = first, capture = capture),
        (Kind::BigHouse, true) => {
            message!("ayo_reason.missed_house", best = first, capture = capture)
        }
        (Kind::BigHouse, false) => message!("ayo_reason.house_strikes", capture = capture),
        (Kind::EarlyHouse, _) => {
            message!("ayo_reason.early_house", best = first, capture = capture)
        }
        (Kind::Positional, _) => message!("ayo_reason.positional"),
        (kind, missed) => {
            let event = match kind {
                Kind::OutOfMoves => {
                    message!("ayo_reason.out_of_moves", when = when, other = other, pit = last)
                }
                Kind::ForcedFeed => message!(
                    "ayo_reason.forced_feed",
                    when = when,
                    side = side,
                    other = other,
                    pit = last
                ),
                Kind::Starved => message!(
                    "ayo_reason.starved",
                    when = when,
                    side = side,
                    other = other,
                    seeds = seeds
                ),
                Kind::Repetition => {
                    message!("ayo_reason.repetition", when = when, side = side, seeds = seeds)
                }
                _ => message!("ayo_reason.determined", when = when, side = side, seeds = seeds),
            };
            match missed {
                true => message!("ayo_reason.instead", best = first, event = event),
                false => message!("ayo_reason.leads_to", event = event),
            }
        }
    };
    what.into()
}

pub(crate) fn determined(Reach { winner, approach, .. }: &Reach) -> Message {
    let (side, other) = (winner.name(), winner.opponent().name());
    match approach {
        0 => message!("ayo_reason.determined_now", side = side, other = other),
        &count => message!("ayo_reason.determined_soon", side = side, other = other, count = count),
    }
}

/// The best move, what it does at once, and how the game should end.
pub(crate) fn hint(game: &Game, assessment: &Assessment) -> Option<(Pit, Text)> {
    let &(best, outlook) = assessment.moves.first().filter(|_| game.outcome().is_none())?;
    let play = |game: &Game, pit| {
        let mut after = game.clone();
        after.play(pit).ok().map(|turn| (turn, after))
    };
    let largest_capture = |game: &Game| {
        game.legal_moves().into_iter().filter_map(|pit| Some(play(game, pit)?.0.seeds)).max()
    };
    let (turn, after) = play(game, best)?;
    let others =
        game.legal_moves().into_iter().filter_map(|pit| largest_capture(&play(game, pit)?.1));
    let (risked, pit) = (others.max().unwrap_or(0), best.letter());
    let purpose = if assessment.moves.len() == 1 {
        message!("ayo_hint.forced", pit = pit)
    } else if turn.seeds > 0 {
        message!("ayo_hint.captures", pit = pit, seeds = turn.seeds)
    } else if risked > 0 && largest_capture(&after) == Some(0) {
        message!("ayo_hint.safe", pit = pit, seeds = risked)
    } else if turn.sown.iter().all(|sown| sown.side() == best.side()) {
        message!("ayo_hint.waits", pit = pit)
    } else {
        message!("ayo_hint.plain", pit = pit)
    };
    let outlook = message!("ayo_prospect.sentence", prospect = prospect(outlook, best.side()));
    let plan = assessment.determined.iter().flat_map(|reach| {
        [determined(reach), message!("ayo.line", moves = ayo::letters(&reach.line))]
    });
    Some((best, paragraph([purpose, outlook].into_iter().chain(plan))))
}
