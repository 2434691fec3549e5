//! One position as the engine and a person see it, before the move.

use messages::Error;
use policy::{Level, MoveProbability, Policy};
use shogi::{Analyser, Candidate, History, Move, Position, Query, Score, Verdict};
use tsume::Mate;

use crate::reading::chance_in_line;
use crate::terms::Seen;
use crate::{Reading, Variable, Variables};

/// The paper compares two node counts, and scores five candidates. One short search serves for
/// both. Its nodes are the main search's divided by this.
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
pub struct PositionFeatures {
    pub judgement: Judgement,
    /// Whose first thought `human` is.
    pub level: Level,
    /// Every legal move, likeliest first.
    pub human: Vec<MoveProbability>,
    /// `None` where there is no move to choose. The consumption time is left at zero.
    pub variables: Option<Variables>,
    /// It has the main search in it whenever there are `variables`.
    pub reading: Reading,
    /// The short search's best moves.
    pub candidates: Vec<Candidate>,
}

/// The policy, level and node count with which positions are measured.
#[derive(Clone, Copy)]
pub struct Observer<'a> {
    pub policy: &'a Policy,
    pub level: Level,
    /// The nodes of the main search.
    pub nodes: u64,
}

impl Judgement {
    pub fn best(&self) -> Option<Move> {
        self.line.first().copied()
    }

    /// The judgement of the position from which `mv` leads to this one.
    pub fn before(&self, mv: Move) -> Self {
        Self { score: self.score.before_move(), line: [&[mv], &self.line[..]].concat() }
    }

    /// The solver's proof, as a judgement.
    pub fn of_mate(mate: &Mate) -> Self {
        Self { score: Score::mate_in(mate.moves.len() as u32), line: mate.moves.clone() }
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

impl PositionFeatures {
    pub(crate) fn seen(&self) -> Option<Seen<'_>> {
        Some((self.variables.as_ref()?, &self.reading.evidence, self.level))
    }

    /// The chance that a person thinks first of `mv`.
    pub fn probability(&self, mv: Move) -> f64 {
        probability(&self.human, mv)
    }
}

fn probability(predictions: &[MoveProbability], mv: Move) -> f64 {
    predictions
        .iter()
        .find(|prediction| prediction.mv == mv)
        .map_or(0.0, |prediction| prediction.probability)
}

/// Scores any position: by the rules where they settle it, and otherwise by a search of `nodes`
/// among the moves in `only`, or all of them if it is empty.
pub fn judge(
    analyser: &mut dyn Analyser,
    history: &History,
    nodes: u64,
    only: &[Move],
) -> Result<Judgement, Error> {
    if let Some(settled) = Judgement::by_rule(history.position()) {
        return Ok(settled);
    }
    let best = analyser.analyse(history, Query { nodes, lines: 1, only })?.into_iter().next();
    let resigned = Judgement { score: Score::mated_in(0), line: Vec::new() };
    Ok(best.map_or(resigned, |best| Judgement { score: best.score, line: best.line }))
}

impl Observer<'_> {
    /// Searches a position that has been read, and measures all else that the forecasts rest on.
    /// `mate` is the mover's forced mate, if the solver has found one.
    pub fn look(
        &self,
        analyser: &mut dyn Analyser,
        history: &History,
        reading: Reading,
        mate: Option<&Mate>,
    ) -> Result<PositionFeatures, Error> {
        let mut features = PositionFeatures {
            judgement: judge(analyser, history, self.nodes, &[])?,
            human: self.policy.predict(history, self.level),
            level: self.level,
            variables: None,
            reading,
            candidates: Vec::new(),
        };
        if let Some(best) = features.judgement.best() {
            let nodes = self.nodes.div_ceil(SHORT_SEARCH_DIVISOR);
            features.candidates =
                analyser.analyse(history, Query { nodes, lines: CANDIDATES, only: &[] })?;
            features.variables = Some(self.variables(history, &features, best));
            let proof = mate.map(Judgement::of_mate);
            let main = (proof.as_ref().unwrap_or(&features.judgement), self.nodes);
            features.reading =
                features.reading.with_main((self.policy, history), main, &features.candidates);
        }
        Ok(features)
    }

    fn variables(&self, history: &History, features: &PositionFeatures, best: Move) -> Variables {
        let PositionFeatures { judgement, human, candidates, .. } = features;
        let rates: Vec<_> =
            candidates.iter().map(|candidate| candidate.score.win_rate().fraction()).collect();
        let rate = judgement.score.win_rate().fraction();
        let short_rate = rates.first().copied().unwrap_or(rate);
        let below_best = |other: Option<&f64>| other.map_or(0.0, |other| short_rate - other);

        let position = history.position();
        let (best_policy, largest) =
            (probability(human, best), human.first().map_or(0.0, |top| top.probability));
        let follow_up = chance_in_line((self.policy, self.level), history, &judgement.line, 2);

        let mut variables = Variables::default();
        for variable in Variable::ALL {
            variables[variable] = match variable {
                Variable::WinRateChange => (rate - short_rate).abs(),
                Variable::BestMoveChange => {
                    f64::from(candidates.first().is_some_and(|short| short.first_move() != best))
                }
                Variable::MoveNumber => position.game_ply().into(),
                Variable::LegalMoves => human.len() as f64,
                Variable::LegalChecks => human
                    .iter()
                    .filter(|prediction| position.gives_check_move32(prediction.mv))
                    .count() as f64,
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
        variables
    }
}

#[cfg(test)]
mod tests {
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
        ) -> Result<Vec<Candidate>, Error> {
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

    fn features(sfen: &str) -> PositionFeatures {
        let history = History::new(Position::from_sfen(sfen).unwrap());
        let observer = Observer { policy: &Policy::embedded(), level: Level::Pro, nodes: 100 };
        let instincts = crate::instincts(observer.policy, &history);
        let reading = Reading::of(&mut Scripted, (observer.policy, &history), instincts, 100);
        observer.look(&mut Scripted, &history, reading.unwrap(), None).unwrap()
    }

    #[test]
    fn the_variables_follow_the_papers_definitions() {
        let features = features(shogi::STARTPOS);
        let (first, second) =
            (features.probability(features.judgement.line[0]), features.human[0].probability);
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
            assert!(
                (features.variables.unwrap()[variable] - expected).abs() < 1e-3,
                "{variable:?}"
            );
        }
    }

    #[test]
    fn a_mated_player_is_not_searched_for() {
        let mated = features("4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1");
        assert_eq!((mated.judgement.score, mated.variables), (Score::mated_in(0), None));
    }
}
