//! Fits the paper's index of fallibility to games that our engine has analysed.

mod regression;
mod rows;

use fallibility::{Formula, Variable};
use messages::{Message, message};

pub use rows::{Cache, Row, analyse};

/// With fewer, thirteen coefficients would be mostly noise.
const FEWEST_MISTAKES: usize = 20;
/// The paper tests on a fifth of its data. Here that is every fifth game.
const HELD_OUT: usize = 5;

/// The paper's Table 3, in the order of [`Variable::ALL`].
pub const PAPER_COEFFICIENTS: [f64; 13] = [
    0.284, -0.170, -0.157, 0.255, 0.451, -0.341, 0.905, -0.594, -0.409, 0.00694, -0.632, 0.627,
    -0.630,
];
pub const PAPER_INTERCEPT: f64 = -6.12;

pub struct Fit {
    /// Without the consumption time, on all the games.
    pub forecast: Formula,
    /// All thirteen variables, on the moves that have times, if they hold enough mistakes.
    pub with_clocks: Option<Formula>,
    pub positions: usize,
    pub mistakes: usize,
    /// The area under the ROC curve on a fifth of the games, of a forecast fitted to the others.
    pub held_out_auc: Option<f64>,
}

pub fn fit(games: &[Vec<Row>]) -> Result<Fit, Message> {
    let rows = |wanted: fn(usize) -> bool| -> Vec<&Row> {
        games
            .iter()
            .enumerate()
            .filter(|(index, _)| wanted(*index))
            .flat_map(|(_, rows)| rows)
            .collect()
    };
    let mistakes = |rows: &[&Row]| rows.iter().filter(|row| row.mistake).count();
    let all = rows(|_| true);
    if mistakes(&all) < FEWEST_MISTAKES {
        return Err(message!(
            "risk.too_few",
            found = mistakes(&all),
            positions = all.len(),
            needed = FEWEST_MISTAKES
        ));
    }
    let timed: Vec<_> = all.iter().copied().filter(|row| row.timed).collect();
    let trial =
        regression::fit(&rows(|index| index % HELD_OUT != 0), Variable::is_known_beforehand);
    Ok(Fit {
        forecast: regression::fit(&all, Variable::is_known_beforehand),
        with_clocks: (mistakes(&timed) >= FEWEST_MISTAKES)
            .then(|| regression::fit(&timed, |_| true)),
        positions: all.len(),
        mistakes: mistakes(&all),
        held_out_auc: regression::area_under_roc(&trial, &rows(|index| index % HELD_OUT == 0)),
    })
}

#[cfg(test)]
mod tests {
    use fallibility::Variables;

    use super::*;

    #[test]
    fn only_the_fit_with_clocks_uses_the_consumption_time() {
        let row = |index: u32| {
            let (mut variables, hasty) = (Variables::default(), index.is_multiple_of(2));
            variables[Variable::ConsumptionTime] = if hasty { 0.1 } else { 5.0 };
            Row {
                variables,
                amateur: true,
                timed: true,
                mistake: index % if hasty { 8 } else { 50 } < 2,
            }
        };
        let fit = fit(&vec![(0..200).map(row).collect(); 5]).unwrap();
        assert!(fit.with_clocks.unwrap().coefficients[Variable::ConsumptionTime] < -0.5);
        assert_eq!(fit.forecast.coefficients[Variable::ConsumptionTime], 0.0);
    }
}
