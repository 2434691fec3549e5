//! Judges a person's attempt at a mate, and answers it with the longest defence.

use messages::{Error, Message, Text, message};
use serde::Serialize;
use shogi::{Color, Move, Position};
use tsume::{Length, Limits, Outcome, Problem, REFINING_NODES, Solver};

use crate::view::{self, Frame};
use crate::{Monitor, Record};

const MEGABYTES: usize = 32;
const NODES: u64 = 2_000_000;
/// For each reply, in looking for one that escapes.
const ESCAPE_NODES: u64 = 100_000;

/// Asks [`attempt`] about a person's moves so far.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AttemptRequest<'a> {
    /// The problem, and both sides' moves up to the person's latest.
    pub record: &'a Record,
}

/// The verdict on a person's latest move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Attempt {
    /// Whether it was right.
    pub outcome: AttemptOutcome,
    /// The verdict in words.
    pub sentences: Vec<Text>,
    /// How play goes on after the move.
    pub reply: Vec<Frame>,
}

id_enum! {
    /// Whether a person's move was right.
    AttemptOutcome {
        /// It solves the problem.
        Right = "right",
        /// It fails.
        Wrong = "wrong",
        /// It is right so far.
        Continue = "continue",
        /// The solver could not settle it.
        Unknown = "unknown",
    }
}

impl<'a> AttemptRequest<'a> {
    /// Judges the record's last move.
    pub fn new(record: &'a Record) -> Self {
        Self { record }
    }
}

/// Judges a person's attempt at a mate, and answers it with the longest defence.
pub fn attempt(request: &AttemptRequest<'_>, monitor: Monitor<'_>) -> Result<Attempt, Error> {
    let game = &request.record.game;
    judge(game.history(usize::MAX).position(), Problem::usual_attacker(game.start()), monitor)
}

/// `position` is the one after the person's latest move.
pub(crate) fn judge(
    position: &Position,
    attacker: Color,
    monitor: Monitor<'_>,
) -> Result<Attempt, Error> {
    let attempt = |outcome, sentence: Option<Message>, reply: Option<Move>| Attempt {
        outcome,
        sentences: Text::all(sentence),
        reply: view::line(position, reply.as_slice()),
    };
    if position.turn() == attacker {
        return Ok(attempt(AttemptOutcome::Continue, None, None));
    } else if !position.is_in_check() {
        return Ok(attempt(AttemptOutcome::Wrong, Some(message!("web.no_check")), None));
    }
    let mut solver = Solver::new(MEGABYTES);
    let mut solve = |position: &Position, length, nodes| {
        let (nodes, refining_nodes) = (Some(nodes), Some(REFINING_NODES));
        let limits = Limits { nodes, refining_nodes, time: None, stop: Some(monitor.stop()) };
        let problem = Problem::as_it_stands(position, attacker);
        let outcome = solver.solve(&problem?, length, &limits).outcome;
        monitor.check().map(|()| outcome)
    };
    Ok(match solve(position, Length::Composer, NODES)? {
        Outcome::Mate(mate) => match mate.moves.first() {
            Some(&reply) => attempt(AttemptOutcome::Continue, None, Some(reply)),
            None => attempt(AttemptOutcome::Right, Some(message!("web.mated")), None),
        },
        Outcome::NoMate => {
            let escape = position.legal_moves().iter().copied().find(|&reply| {
                let mut after = position.clone();
                after.play(reply);
                solve(&after, Length::First, ESCAPE_NODES) == Ok(Outcome::NoMate)
            });
            let name = escape.map(|reply| view::move_name(position, reply));
            let sentence = name
                .map_or(message!("web.escapes"), |name| message!("web.escapes_by", name = &name));
            attempt(AttemptOutcome::Wrong, Some(sentence), escape)
        }
        Outcome::Unknown => attempt(AttemptOutcome::Unknown, None, None),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mate_is_played_out_and_a_wrong_check_is_escaped() {
        let outcome = |moves: &str| {
            let mut position =
                Position::from_sfen("3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p").unwrap();
            moves.split(' ').for_each(|usi| position.play(position.parse_move(usi).unwrap()));
            let attempt = judge(&position, Color::Black, Monitor::default()).unwrap();
            (attempt.outcome, attempt.reply.len())
        };
        assert_eq!(outcome("1f5b+"), (AttemptOutcome::Continue, 1));
        assert_eq!(outcome("1f5b+ 4a5b S*4b"), (AttemptOutcome::Right, 0));
        assert_eq!(outcome("S*5b"), (AttemptOutcome::Wrong, 1));
        assert_eq!(outcome("S*9i"), (AttemptOutcome::Wrong, 0));
    }
}
