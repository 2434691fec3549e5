//! What our own forecast rests on: a search of the moves that people are likely to play, how hard
//! any mate is to see, and how safe the kings are.

use messages::Error;
use policy::Level;
use shogi::{Analyser, History, Move, Query, Score};
use tsume::Mate;

use crate::phase::{king_danger, king_guards};
use crate::{Judgement, Observer, Phase, PositionFeatures};

/// The likeliest moves are searched until they make up this share, or number this many.
const SHARE_SEARCHED: f64 = 0.9;
const MOST_SEARCHED: usize = 6;
/// The nodes for searching the likely moves in the endgame. The number is fixed, whatever the main
/// search gets, so that the risk model stays calibrated. The middle game gets half as many, and the
/// opening an eighth.
const NODES: u64 = 8_000;
/// Below this win rate there is nothing left to lose, and nothing more is searched.
const HOPELESS: f64 = 0.04;
/// How many of a mate's checks the player must see. The later ones are mostly plain.
const CHECKS_TO_SEE: usize = 4;

/// Scores are in points, from the mover's side.
#[derive(Clone, Debug, PartialEq)]
pub struct Evidence {
    pub level: Level,
    pub phase: Phase,
    /// The main search's, or a mate's if the solver proved one.
    pub score: i32,
    /// The best move and the likeliest ones, best first. None in a hopeless position.
    pub probes: Vec<Probe>,
    /// If the mover has a mate, the chance that a person's instinct follows it.
    pub mate_chance: Option<f64>,
    /// The attacks on and around the mover's king, and the opponent's.
    pub own_danger: u32,
    pub enemy_danger: u32,
    /// The golds and silvers within two squares of their own king, on both sides.
    pub guards: u32,
}

/// One move, searched as deeply as the others.
#[derive(Clone, Debug, PartialEq)]
pub struct Probe {
    pub usi: String,
    pub probability: f64,
    pub score: i32,
}

pub(crate) fn win_rate(points: i32) -> f64 {
    Score::from_points(points).win_rate().fraction()
}

impl Observer<'_> {
    pub(crate) fn evidence(
        &self,
        analyser: &mut dyn Analyser,
        history: &History,
        features: &PositionFeatures,
        mate: Option<&Mate>,
    ) -> Result<Evidence, Error> {
        let (position, proof) = (history.position(), mate.map(Judgement::of_mate));
        let best = proof.as_ref().unwrap_or(&features.judgement);
        let mates = best.score > Score::DRAW && best.score.mate_plies().is_some();
        let mut evidence = Evidence {
            level: self.level,
            phase: Phase::of(position),
            score: best.score.points(),
            probes: Vec::new(),
            mate_chance: mates.then(|| self.mate_chance(history, &best.line)),
            own_danger: king_danger(position, position.turn()),
            enemy_danger: king_danger(position, position.turn().flip()),
            guards: king_guards(position),
        };
        if win_rate(evidence.score) >= HOPELESS {
            let divisor = match evidence.phase {
                Phase::Opening => 8,
                Phase::Middle => 2,
                Phase::Endgame => 1,
            };
            let nodes = self.nodes.min(NODES).div_ceil(divisor);
            let only = likely_moves(features, best.best());
            let query = Query { nodes, lines: only.len(), only: &only };
            for candidate in analyser.analyse(history, query)? {
                let (mv, score) = (candidate.first_move(), candidate.score.points());
                evidence.probes.push(Probe {
                    usi: mv.to_usi(),
                    probability: features.probability(mv),
                    score,
                });
            }
        }
        Ok(evidence)
    }

    fn mate_chance(&self, history: &History, line: &[Move]) -> f64 {
        (0..CHECKS_TO_SEE).map(|check| self.chance_in_line(history, line, 2 * check)).product()
    }
}

fn likely_moves(features: &PositionFeatures, best: Option<Move>) -> Vec<Move> {
    let (mut moves, mut share) = (Vec::from_iter(best), 0.0);
    for prediction in features.human.iter().take(MOST_SEARCHED) {
        if share < SHARE_SEARCHED && Some(prediction.mv) != best {
            moves.push(prediction.mv);
        }
        share += prediction.probability;
    }
    moves
}
