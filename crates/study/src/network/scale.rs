//! Scales a network's scores so that the win rate 1 / (1 + e^(-x/600)) fits its own games.

use engine::Evaluation;
use messages::{Error, error};
use rayon::prelude::*;
use shogi::WinRate;

use super::selfplay::series;
use super::{HumanGame, Play};

const SERIES_GAMES: u32 = 10;
/// Larger scores say nothing of the scale, as every scale calls them won.
const TELLING_POINTS: i16 = 2500;

pub struct Scaling {
    /// The network's file, scaled.
    pub file: Vec<u8>,
    /// Reported points to the unit.
    pub scale: f32,
    pub positions: usize,
}

/// Plays games with one of our network files, calling `played` with each number of games done.
pub fn fit_scale(
    file: &[u8],
    starts: &[HumanGame],
    plan: Play,
    played: impl Fn(u32) + Sync,
) -> Result<Scaling, Error> {
    let unscaled = Evaluation::from_bytes(
        &engine::network::rescale(file, 1.0)?,
        Evaluation::DEFAULT_FV_SCALE,
    )?;
    let games: Vec<_> = (0..plan.games.div_ceil(SERIES_GAMES))
        .into_par_iter()
        .map(|seed| {
            let games =
                series(&unscaled, starts, Play { games: SERIES_GAMES, ..plan }, seed.into(), false);
            games.inspect(|_| played(SERIES_GAMES))
        })
        .collect::<Result<_, _>>()?;
    let mut forecasts = Vec::new();
    for game in games.iter().flatten() {
        let telling =
            game.plies.iter().enumerate().filter(|(_, ply)| ply.points.abs() <= TELLING_POINTS);
        forecasts.extend(telling.map(|(index, ply)| {
            (f64::from(ply.points) / WinRate::SCALE, game.outcome(index).into())
        }));
    }
    if forecasts.is_empty() {
        return Err(error!(NotEnoughData, "training.no_games"));
    }
    let scale = best_scale(&forecasts) as f32;
    Ok(Scaling { file: engine::network::rescale(file, scale)?, scale, positions: forecasts.len() })
}

/// The factor on the log odds with the least log loss, found by halving: the slope only rises.
pub(super) fn best_scale(forecasts: &[(f64, f64)]) -> f64 {
    let (mut low, mut high) = (0.1_f64, 10.0);
    while high - low > 1e-4 {
        let scale = low.midpoint(high);
        let slope: f64 = forecasts
            .iter()
            .map(|(odds, won)| odds * (1.0 / (1.0 + (-scale * odds).exp()) - won))
            .sum();
        *(if slope > 0.0 { &mut high } else { &mut low }) = scale;
    }
    low
}
