//! Samples the moves worth comparing with the one played.
//!
//! Most legal moves are absurd and teach nothing. A linear model of each move's outline is enough to
//! pass over them, so that the network is run on about one move in seven.

use fastrand::Rng;
use policy::features::{Scene, layout};
use policy::kernels::RowId;
use policy::network::softmax;
use policy::precedents::Precedents;
use shogi::{History, Move};

use super::examples::Lesson;

const GAMES_TO_FIT: usize = 1200;
const FIRST_RATE: f32 = 0.08;
/// A move's chance of being sampled is this many times its probability, up to certainty.
const DRAWS: f32 = 14.0;
/// The inverse temperature of the sampling. It is below 1, to sample more of the moves that the
/// linear model underrates.
const INVERSE_TEMPERATURE: f32 = 0.85;

pub struct Shortlist {
    /// By row of the network.
    weights: Vec<f32>,
}

/// The legal moves of a position, each with an equal share of `ids`.
struct Outlines {
    moves: Vec<Move>,
    ids: Vec<RowId>,
}

impl Outlines {
    fn new(scene: &Scene, history: &History) -> Self {
        let moves: Vec<_> = history.position().legal_moves().iter().copied().collect();
        let mut ids = Vec::new();
        moves.iter().for_each(|&mv| scene.outline_move(mv, &mut ids));
        Self { moves, ids }
    }

    fn each(&self) -> impl Iterator<Item = &[RowId]> {
        self.ids.chunks(self.ids.len() / self.moves.len())
    }
}

impl Shortlist {
    pub fn fit(lessons: &[Lesson], precedents: &Precedents) -> Self {
        let mut shortlist = Self { weights: vec![0.0; layout().rows] };
        for (number, lesson) in lessons.iter().take(GAMES_TO_FIT).enumerate() {
            let rate = FIRST_RATE * (1.0 - number as f32 / GAMES_TO_FIT as f32);
            lesson.record.replay(|history, played| {
                shortlist.learn(
                    &Outlines::new(&lesson.scene(history, precedents), history),
                    played,
                    rate,
                );
            });
        }
        shortlist
    }

    /// The move played, then a sample of the others, each with its chance of being sampled.
    pub fn draw(
        &self,
        scene: &Scene,
        history: &History,
        played: Move,
        random: &mut Rng,
    ) -> Vec<(Move, f32)> {
        let outlines = Outlines::new(scene, history);
        let shares = self.probabilities(&outlines, INVERSE_TEMPERATURE);
        let chances = shares.into_iter().map(|share| (DRAWS * share as f32).min(1.0));
        let mut drawn: Vec<_> = (outlines.moves.into_iter().zip(chances))
            .filter(|&(mv, chance)| mv == played || random.f32() < chance)
            .collect();
        drawn.sort_by_key(|&(mv, _)| mv != played);
        drawn
    }

    fn learn(&mut self, outlines: &Outlines, played: Move, rate: f32) {
        let shares = self.probabilities(outlines, 1.0);
        for ((ids, &mv), share) in outlines.each().zip(&outlines.moves).zip(shares) {
            let step = rate * (f32::from(mv == played) - share as f32);
            ids.iter().for_each(|&id| self.weights[usize::from(id)] += step);
        }
    }

    fn probabilities(&self, outlines: &Outlines, inverse_temperature: f32) -> Vec<f64> {
        let score = |ids: &[RowId]| ids.iter().map(|&id| self.weights[usize::from(id)]).sum();
        softmax(&outlines.each().map(score).collect::<Vec<f32>>(), inverse_temperature)
    }
}
