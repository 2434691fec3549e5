//! Where the deeper searches of a position's moves contradict its forecast.

use fallibility::LOSSES;

use crate::{Alternative, Entry};

/// The sizes of loss that are compared, by their place in [`LOSSES`]. The first that differs is told.
const SIZES: [usize; 3] = [1, 0, 2];
/// A share overturns a forecast if it is this much more than twice the forecast's.
const MARGIN: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overturn {
    /// One of [`LOSSES`].
    pub loss: f64,
    /// The forecast chance of losing that much.
    pub forecast: f64,
    /// By the deeper searches: the least that the chance can be if that is more, or else the most.
    pub checked: f64,
}

impl Overturn {
    pub(crate) fn of(entry: &Entry, searched: &[Alternative]) -> Option<Self> {
        SIZES.into_iter().find_map(|size| {
            let (loss, forecast) = (LOSSES[size], entry.forecast.risks[size]);
            let share = |loses: bool| -> f64 {
                let moves = searched.iter().filter(|it| (entry.loss(it) >= loss) == loses);
                moves.map(|it| it.probability).sum()
            };
            let (least, most) = (share(true), 1.0 - share(false));
            let checked = match () {
                () if least > 2.0 * forecast + MARGIN => least,
                () if forecast > 2.0 * most + MARGIN => most.max(0.0),
                () => return None,
            };
            Some(Self { loss, forecast, checked })
        })
    }
}
