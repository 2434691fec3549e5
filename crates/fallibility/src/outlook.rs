//! One position as the engine and a person see it, before the move.

use intuition::{Guess, Level, Policy};
use messages::Message;
use shogi::{History, Move, Position, Score, Verdict};
use usi::{Analyser, Query};

use crate::{Variable, Variables};

/// The paper compares two node counts and five candidates. One short search gives us both: it has
/// this part of the long one's nodes, and scores this many moves.
const SHORT_SEARCH_DIVISOR: u64 = 4;
const CANDIDATES: usize = 5;

/// How a position stands for the mover.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    pub score: Score,
    /// The best play. Empty if the game is over, or the mover can declare a win.
    pub line: Vec<Move>,
}

#[derive(Clone, Debug)]
pub struct Outlook {
    pub judgement: Judgement,
    /// Every legal move, likeliest first.
    pub human: Vec<Guess>,
    /// `None` where there is no move to choose. The consumption time is left at zero.
    pub variables: Option<Variables>,
}

impl Judgement {
    pub fn best(&self) -> Option<Move> {
        self.line.first().copied()
    }

    /// What the rules alone say of a position, if they settle it.
    fn by_rule(position: &Position) -> Option<Self> {
        let score = match position.verdict() {
            Some(Verdict::Repetition) => Score::DRAW,
            Some(Verdict::PerpetualCheck { checker }) if checker != position.turn() => {
                Score::mate_in(0)
            }
            Some(_) => Score::mated_in(0),
            None if position.can_declare_win() => Score::mate_in(1),
            None => return None,
        };
        Some(Self { score, line: Vec::new() })
    }
}

impl Outlook {
    /// The chance that a person plays `mv`.
    pub fn probability(&self, mv: Move) -> f64 {
        probability(&self.human, mv)
    }
}

fn probability(guesses: &[Guess], mv: Move) -> f64 {
    guesses.iter().find(|guess| guess.mv == mv).map_or(0.0, |guess| guess.probability)
}

/// Scores any position: by the rules where they settle it, and otherwise by a search of `nodes`
/// among the moves in `only`, or all of them if it is empty.
pub fn judge(
    analyser: &mut dyn Analyser,
    history: &History,
    nodes: u64,
    only: &[Move],
) -> Result<Judgement, Message> {
    if let Some(settled) = Judgement::by_rule(history.position()) {
        return Ok(settled);
    }
    let best = analyser.analyse(history, Query { nodes, lines: 1, only })?.into_iter().next();
    let resigned = Judgement { score: Score::mated_in(0), line: Vec::new() };
    Ok(best.map_or(resigned, |best| Judgement { score: best.score, line: best.line }))
}

/// Searches a position with `nodes` and a quarter more, and measures the paper's variables.
pub fn look(
    analyser: &mut dyn Analyser,
    history: &History,
    nodes: u64,
    policy: &Policy,
    level: Level,
) -> Result<Outlook, Message> {
    let (judgement, human) =
        (judge(analyser, history, nodes, &[])?, policy.predict(history, level));
    let Some(best) = judgement.best() else {
        return Ok(Outlook { judgement, human, variables: None });
    };
    let query = Query { nodes: nodes.div_ceil(SHORT_SEARCH_DIVISOR), lines: CANDIDATES, only: &[] };
    let candidates = analyser.analyse(history, query)?;
    let rates: Vec<_> =
        candidates.iter().map(|candidate| candidate.score.win_rate().fraction()).collect();
    let rate = judgement.score.win_rate().fraction();
    let short_rate = rates.first().copied().unwrap_or(rate);
    let below_best = |other: Option<&f64>| other.map_or(0.0, |other| short_rate - other);

    let position = history.position();
    let (best_policy, largest) =
        (probability(&human, best), human.first().map_or(0.0, |top| top.probability));
    // Where the line ends sooner, nothing is left to find.
    let follow_up = judgement.line.first_chunk().map_or(1.0, |&[first, reply, third]| {
        let mut later = history.clone();
        later.play(first);
        later.play(reply);
        probability(&policy.predict(&later, level), third)
    });

    let mut variables = Variables::default();
    for variable in Variable::ALL {
        variables[variable] = match variable {
            Variable::WinRateChange => (rate - short_rate).abs(),
            Variable::BestMoveChange => {
                f64::from(candidates.first().is_some_and(|short| short.first_move() != best))
            }
            Variable::MoveNumber => position.game_ply().into(),
            Variable::LegalMoves => human.len() as f64,
            Variable::LegalChecks => {
                human.iter().filter(|guess| position.gives_check_move32(guess.mv)).count() as f64
            }
            Variable::ConsumptionTime => 0.0,
            Variable::CandidateSpread => below_best(rates.last()),
            Variable::SecondBestGap => below_best(rates.get(1)),
            Variable::BestMovePolicy => best_policy,
            Variable::LargestPolicy => largest,
            Variable::PolicyProduct => best_policy * largest,
            Variable::HiddenOnlyMove => (1.0 - best_policy) * below_best(rates.get(1)),
            Variable::FollowUpPolicy => best_policy * follow_up,
        };
    }
    Ok(Outlook { judgement, human, variables: Some(variables) })
}

#[cfg(test)]
mod tests {
    use usi::Candidate;

    use super::*;

    /// Prefers 7g7f when it thinks long, and 2g2f when it thinks short.
    struct Scripted;

    impl Analyser for Scripted {
        fn name(&self) -> String {
            "scripted".into()
        }

        fn analyse(
            &mut self,
            history: &History,
            query: Query<'_>,
        ) -> Result<Vec<Candidate>, Message> {
            let scored: &[_] = if query.lines == 1 {
                &[("7g7f", 600)]
            } else {
                &[("2g2f", 0), ("7g7f", -600), ("1g1f", -1200)]
            };
            let candidate = |&(usi, points)| {
                Ok(Candidate {
                    score: Score::from_points(points),
                    line: vec![history.position().parse_move(usi)?],
                })
            };
            scored.iter().map(candidate).collect()
        }
    }

    fn outlook(sfen: &str) -> Outlook {
        let history = History::new(Position::from_sfen(sfen).unwrap());
        look(&mut Scripted, &history, 100, &Policy::embedded(), Level::Pro).unwrap()
    }

    #[test]
    fn the_variables_follow_the_papers_definitions() {
        let outlook = outlook(shogi::STARTPOS);
        let (first, second) =
            (outlook.probability(outlook.judgement.line[0]), outlook.human[0].probability);
        let gap = 0.2311;
        let expected = [
            gap,
            1.0,
            1.0,
            30.0,
            0.0,
            0.0,
            0.3808,
            gap,
            first,
            second,
            first * second,
            (1.0 - first) * gap,
            first,
        ];
        for (variable, expected) in Variable::ALL.into_iter().zip(expected) {
            assert!((outlook.variables.unwrap()[variable] - expected).abs() < 1e-3, "{variable:?}");
        }
    }

    #[test]
    fn a_mated_player_is_not_searched_for() {
        let mated = outlook("4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1");
        assert_eq!((mated.judgement.score, mated.variables), (Score::mated_in(0), None));
    }
}
