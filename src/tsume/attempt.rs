//! Judges a person's attempt at a mate, and answers it with the longest defence.

use messages::{Error, Message, Text, message};
use serde::Serialize;
use shogi::{Color, History, Move, Position, Setup};
use tsume::{Hisshi, Length, Limits, Outcome, Problem, REFINING_NODES, Solver};

use super::HisshiRequest;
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
    /// What the person is to find.
    pub goal: Goal,
}

id_enum! {
    /// What a person is to find.
    Goal {
        /// The shortest mate, as in a composed problem.
        Mate = "mate",
        /// A mate of any length, as in a game.
        AnyMate = "any_mate",
        /// The shortest brinkmate.
        Hisshi = "hisshi",
    }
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
        Self { record, goal: Goal::Mate }
    }
}

/// Judges a person's attempt at a mate, and answers it with the longest defence.
pub fn attempt(request: &AttemptRequest<'_>, monitor: Monitor<'_>) -> Result<Attempt, Error> {
    let game = &request.record.game;
    judge(&game.history(usize::MAX), Problem::usual_attacker(game.start()), request.goal, monitor)
}

/// `history` runs from the problem to the person's latest move.
pub(crate) fn judge(
    history: &History,
    attacker: Color,
    goal: Goal,
    monitor: Monitor<'_>,
) -> Result<Attempt, Error> {
    let (position, mut earlier) = (history.position(), history.clone());
    let attempt = |outcome, sentence: Option<Message>, reply: Option<Move>| Attempt {
        outcome,
        sentences: Text::all(sentence),
        reply: view::line(position, reply.as_slice()),
    };
    let Some(played) = earlier.undo().filter(|_| position.turn() != attacker) else {
        return Ok(attempt(AttemptOutcome::Continue, None, None));
    };
    let (before, mut solver) =
        (Problem::as_it_stands(earlier.position(), attacker)?, Solver::new(MEGABYTES));
    let limits = |nodes| Limits {
        nodes: Some(nodes),
        refining_nodes: Some(REFINING_NODES),
        time: None,
        stop: Some(monitor.stop()),
    };
    let unnumbered = |position: &Position| Setup { ply: 1, ..position.setup() };
    while earlier.undo().is_some() {
        if unnumbered(earlier.position()) == unnumbered(position) {
            return Ok(attempt(AttemptOutcome::Wrong, Some(message!("web_tsume.circle")), None));
        }
    }
    if goal == Goal::Hisshi {
        let judged = judge_brinkmate(&mut solver, &before, played, &limits(NODES));
        if let Some((outcome, sentence, reply)) = monitor.check().map(|()| judged)? {
            return Ok(attempt(outcome, sentence, reply));
        }
    }
    if !position.is_in_check() {
        return Ok(attempt(AttemptOutcome::Wrong, Some(message!("web.no_check")), None));
    }
    let mut solve = |position: &Position, length, nodes| {
        let outcome = solver
            .solve(&Problem::as_it_stands(position, attacker)?, length, &limits(nodes))
            .outcome;
        monitor.check().map(|()| outcome)
    };
    Ok(match solve(position, Length::Composer, NODES)? {
        Outcome::Mate(mate) if mate.moves.is_empty() => {
            attempt(AttemptOutcome::Right, Some(message!("web.mated")), None)
        }
        Outcome::Mate(mate) => {
            let is_strict = goal == Goal::Mate && mate.length == Length::Composer;
            let best =
                is_strict.then(|| solve(before.position(), Length::Composer, NODES)).transpose()?;
            let others = best.and_then(Outcome::into_mate).filter(|best| best.moves[0] != played);
            match others
                .and_then(|best| best.established_plies())
                .filter(|&plies| plies <= mate.moves.len())
            {
                Some(plies) => {
                    let slower =
                        message!("web_tsume.slower", taken = mate.moves.len() + 1, plies = plies);
                    attempt(AttemptOutcome::Wrong, Some(slower), Some(mate.moves[0]))
                }
                None => attempt(AttemptOutcome::Continue, None, Some(mate.moves[0])),
            }
        }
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

/// The outcome, a sentence and the defender's reply; or `None` if there is a mate to play out instead.
fn judge_brinkmate(
    solver: &mut Solver,
    before: &Problem,
    played: Move,
    limits: &Limits,
) -> Option<(AttemptOutcome, Option<Message>, Option<Move>)> {
    use AttemptOutcome::{Continue, Right, Unknown, Wrong};
    let (after, most) = (before.after(&[played]), HisshiRequest::DEFAULT_PLIES);
    let plies = match solver.hisshi(before, None, most, limits).0 {
        Hisshi::Mate(_) if after.position().is_in_check() => return None,
        Hisshi::Mate(_) => 1,
        Hisshi::Found { strategy, .. } => strategy.plies,
        Hisshi::None(_) => return Some((Wrong, Some(message!("hisshi.none", plies = most)), None)),
        Hisshi::Unknown => most,
    };
    Some(match solver.hisshi(before, Some(played), plies, limits).0 {
        Hisshi::Found { strategy, .. } if strategy.plies > 1 => {
            (Continue, None, strategy.line().get(1).copied())
        }
        Hisshi::Found { .. } => (Right, Some(message!("hisshi.right")), None),
        Hisshi::None(None) => (Wrong, Some(message!("hisshi.no_threat")), None),
        Hisshi::None(Some(defence)) => {
            let name = &view::move_name(after.position(), defence);
            (Wrong, Some(message!("hisshi.defended", name = name)), Some(defence))
        }
        _ => (Unknown, None, None),
    })
}

#[cfg(test)]
mod tests {
    use super::AttemptOutcome::*;
    use super::*;

    fn judged(sfen: &str, goal: Goal, moves: &str) -> Attempt {
        let record = format!("position sfen {sfen} 1 moves {moves}").parse().unwrap();
        attempt(&AttemptRequest { record: &record, goal }, Monitor::default()).unwrap()
    }

    #[test]
    fn a_problem_wants_its_shortest_mate_and_no_drill_a_circle() {
        let sfen = "7s1/7k1/7p1/8R/8+B/9/9/9/+p8 b Srb4g2s4n4l16p";
        let circle = judged(sfen, Goal::AnyMate, "S*3c 2b3a 3c4b 3a2b 4b3c");
        assert!(
            circle.outcome == Wrong && circle.sentences[0].en.contains("come back"),
            "{circle:?}"
        );
        let slow = |goal| judged("4k4/9/3PPP3/9/9/9/9/9/9 b 3G", goal, "G*6b");
        assert!(
            slow(Goal::Mate).sentences[0].en.ends_with("in 3 moves from here, where 1 will do.")
        );
        assert_eq!([Goal::Mate, Goal::AnyMate].map(|goal| slow(goal).outcome), [Wrong, Continue]);
    }

    #[test]
    fn a_brinkmate_is_played_out_and_a_mere_threat_is_defended() {
        let sfen = "7nl/7k1/6p2/7Pp/9/9/9/9/9 b GS2r2b3g3s3n3l15p";
        let judged = |moves| judged(sfen, Goal::Hisshi, moves);
        assert_eq!(judged("S*2c").reply[0].usi.as_deref(), Some("2b1c"));
        assert_eq!(judged("S*2c 2b1c 2c3d+").outcome, Right);
        assert!(judged("S*9i").sentences[0].en.contains("neither gives check nor threatens"));
        assert_eq!((judged("G*2c").outcome, judged("G*2c").reply.len()), (Wrong, 1));
    }

    #[test]
    fn a_mate_is_played_out_and_a_wrong_check_is_escaped() {
        let outcome = |moves: &str| {
            let attempt = judged("3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p", Goal::Mate, moves);
            (attempt.outcome, attempt.reply.len())
        };
        assert_eq!(outcome("1f5b+"), (AttemptOutcome::Continue, 1));
        assert_eq!(outcome("1f5b+ 4a5b S*4b"), (AttemptOutcome::Right, 0));
        assert_eq!(outcome("S*5b"), (AttemptOutcome::Wrong, 1));
        assert_eq!(outcome("S*9i"), (AttemptOutcome::Wrong, 0));
    }
}
