//! The fallibility study: games become rows, and rows become models and the paper's tables.

mod fitting;
mod intervals;
mod player;
mod regression;
mod replay;
mod rows;
mod sheet;
mod tables;
mod training;

pub use fitting::{Score, fit};
pub use intervals::Interval;
pub use player::has_ranks;
pub use replay::{Guess, guesses, held_out, json_lines};
pub use rows::{Collection, Plan, Row, analyse};
pub use sheet::{header, lines};
pub use tables::{Cell, Estimate, FEATURES, Means, Regression, Tables};

/// The fewest mistakes to fit to. With fewer, thirteen coefficients would be mostly noise.
pub const FEWEST_MISTAKES: usize = 20;
/// The paper tests on a fifth of its data.
const FOLDS: usize = 5;

/// The paper's Tables 1 and 2: the loss that divides the moves, and the means of Features 1 to 3
/// for those that lose as much and for the rest.
pub const PAPER_MEANS: [(f64, [[f64; 2]; 3]); 2] = [
    (0.1, [[0.186, 0.393], [0.461, 0.599], [0.100, 0.284]]),
    (0.5, [[0.182, 0.395], [0.440, 0.593], [0.102, 0.277]]),
];
/// Its Table 3, in the order of [`fallibility::Variable::ALL`], and then the intercept.
pub const PAPER_COEFFICIENTS: [f64; 14] = [
    0.284, -0.170, -0.157, 0.255, 0.451, -0.341, 0.905, -0.594, -0.409, 0.00694, -0.632, 0.627,
    -0.630, -6.12,
];
