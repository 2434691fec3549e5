//! The paper's three tables for our games, and its future work: each phase, loss and level.

use fallibility::{BLUNDER_LOSS, LOSSES, Phase, Variable, logistic};
use policy::Level;

use super::fitting::{self, Outcome, Score, log_loss};
use super::intervals::{Interval, intervals};
use super::regression::{Sample, solve, weighted_mean};
use super::{FEWEST_MISTAKES, FOLDS, Guess, PAPER_MEANS, Row};

/// Features 1 to 3.
pub const FEATURES: [Variable; 3] =
    [Variable::BestMovePolicy, Variable::LargestPolicy, Variable::PolicyProduct];

pub struct Tables {
    pub positions: usize,
    pub mistakes: usize,
    /// Tables 1 and 2, for each of [`Level::ALL`].
    pub means: [[Means; 2]; 2],
    /// Table 3, for each level that has enough mistakes in its endgames.
    pub regressions: [Option<Regression>; 2],
    pub cells: Vec<Cell>,
    /// The log loss in foretelling the winner of held-out games: by the engine's score at its best
    /// rescaling, and by the practical win rate.
    pub results: [f64; 2],
    pub intervals: Vec<Interval>,
}

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub value: f64,
    pub error: f64,
}

/// For each of [`FEATURES`]: its mean where the move lost that much, and where it did not.
pub type Means = [[Option<Estimate>; 2]; 3];

/// The paper's model, fitted to four fifths of one level's endgame moves and tested on the rest.
pub struct Regression {
    /// For each of [`Variable::ALL`], and then the intercept. The consumption time has none unless
    /// the moves with times hold enough mistakes, and then only those moves are used.
    pub coefficients: Vec<Option<Estimate>>,
    pub positions: usize,
    pub mistakes: usize,
    pub score: Option<Score>,
    /// The paper's own test: the test mistakes that had more than the mean risk, and all of them.
    pub above_mean: [usize; 2],
}

/// One phase and one size of loss.
pub struct Cell {
    pub phase: Phase,
    pub loss: f64,
    pub mistakes: usize,
    /// The share of moves that lose that much, for each of [`Level::ALL`].
    pub rates: [Option<f64>; 2],
    /// On held-out games, where there was that much to lose: the paper's variables fitted to this
    /// cell, and our own forecast.
    pub scores: [Option<Score>; 2],
}

impl Tables {
    /// `guesses` are the rows' [held-out](super::held_out) ones.
    pub fn of(rows: &[&Row], guesses: &[Guess]) -> Self {
        let of_level = Level::ALL.map(|level| kept(rows, |row| row.level == level));
        let cells = Phase::ALL.into_iter().flat_map(|phase| {
            let both = rows.iter().copied().zip(guesses).filter(|it| it.0.evidence.phase == phase);
            let (rows, guesses): (Vec<_>, Vec<_>) = both.unzip();
            [0, 1, 2].map(|size| cell(&rows, phase, size, &guesses))
        });
        Self {
            positions: rows.len(),
            mistakes: mistakes(rows),
            means: PAPER_MEANS.map(|(loss, _)| of_level.each_ref().map(|rows| means(rows, loss))),
            regressions: of_level.each_ref().map(|rows| regression(rows)),
            cells: cells.collect(),
            results: results(rows, guesses),
            intervals: intervals(rows, guesses),
        }
    }
}

fn kept<'a>(rows: &[&'a Row], is_kept: impl Fn(&Row) -> bool) -> Vec<&'a Row> {
    rows.iter().copied().filter(|row| is_kept(row)).collect()
}

fn mistakes(rows: &[&Row]) -> usize {
    rows.iter().filter(|row| row.is_mistake()).count()
}

/// For each fifth of the players, a model that has not seen it.
fn folds<Model>(rows: &[&Row], fit: impl Fn(&[&Row]) -> Model) -> [Model; FOLDS] {
    std::array::from_fn(|fold| fit(&kept(rows, |row| row.fold() != fold)))
}

fn means(rows: &[&Row], loss: f64) -> Means {
    let groups = [true, false].map(|lost| kept(rows, |row| (row.loss >= loss) == lost));
    FEATURES.map(|feature| {
        groups.each_ref().map(|rows| {
            let values = || rows.iter().map(|row| (row.variables[feature], row.weight));
            let (value, total) = (weighted_mean(values()), values().map(|it| it.1).sum::<f64>());
            let squares: f64 = values().map(|(it, weight)| (weight * (it - value)).powi(2)).sum();
            (rows.len() > 1).then(|| Estimate { value, error: squares.sqrt() / total })
        })
    })
}

fn regression(rows: &[&Row]) -> Option<Regression> {
    let endgame = kept(rows, |row| row.evidence.phase == Phase::Endgame);
    let timed = kept(&endgame, |row| row.timed);
    let has_clocks = mistakes(&timed) >= FEWEST_MISTAKES;
    let rows = if has_clocks { timed } else { endgame };
    if mistakes(&rows) < FEWEST_MISTAKES {
        return None;
    }
    // As in the paper, the mistakes and the other moves are each split 80 to 20.
    let mut seen = [0, 0];
    let (test, training): (Vec<&Row>, Vec<&Row>) = rows.iter().partition(|row| {
        let seen = &mut seen[usize::from(row.is_mistake())];
        *seen += 1;
        *seen % FOLDS == 0
    });
    let is_used = |variable: Variable| has_clocks || variable.is_known_beforehand();
    let cases: Vec<_> = training.iter().map(|row| row.case(BLUNDER_LOSS)).collect();
    let (formula, solution) = fitting::paper(&cases, is_used);
    let outcome =
        |row: &&Row| (formula.chance(&row.variables, row.level), row.is_mistake(), row.weight);
    let outcomes: Vec<Outcome> = test.iter().map(outcome).collect();
    let mean = weighted_mean(outcomes.iter().map(|outcome| (outcome.0, outcome.2)));
    let above = outcomes.iter().filter(|outcome| outcome.1 && outcome.0 > mean).count();
    let slopes = Variable::ALL.into_iter().zip(&solution.slopes).map(|(variable, slope)| {
        is_used(variable).then_some(Estimate { value: slope.coefficient, error: slope.error })
    });
    let (value, error) = solution.intercept;
    Some(Regression {
        coefficients: slopes.chain([Some(Estimate { value, error })]).collect(),
        positions: rows.len(),
        mistakes: mistakes(&rows),
        score: Score::of(outcomes),
        above_mean: [above, mistakes(&test)],
    })
}

fn cell(rows: &[&Row], phase: Phase, size: usize, guesses: &[&Guess]) -> Cell {
    let loss = LOSSES[size];
    let rates = Level::ALL.map(|level| {
        let rows = kept(rows, |row| row.level == level);
        let lost = rows.iter().map(|row| (f64::from(row.loss >= loss), row.weight));
        (!rows.is_empty()).then(|| weighted_mean(lost))
    });
    let mistakes = rows.iter().filter(|row| row.loss >= loss).count();
    if mistakes < FEWEST_MISTAKES {
        return Cell { phase, loss, mistakes, rates, scores: [None; 2] };
    }
    let formulas = folds(rows, |rows| {
        let cases: Vec<_> = rows.iter().map(|row| row.case(loss)).collect();
        fitting::paper(&cases, Variable::is_known_beforehand).0
    });
    let score = |chance: &dyn Fn(&Row, &Guess) -> f64| {
        let live = rows.iter().zip(guesses).filter(|(row, _)| row.win_rate >= loss);
        Score::of(
            live.map(|(row, guess)| (chance(row, guess), row.loss >= loss, row.weight)).collect(),
        )
    };
    let scores = [
        score(&|row, _| formulas[row.fold()].chance(&row.variables, row.level)),
        score(&|_, guess| guess.risks[size]),
    ];
    Cell { phase, loss, mistakes, rates, scores }
}

fn results(rows: &[&Row], guesses: &[Guess]) -> [f64; 2] {
    const LARGEST_LEAD: i32 = 5000;
    let lead = |row: &Row| f64::from(row.evidence.best_score().clamp(-LARGEST_LEAD, LARGEST_LEAD));
    let sample = |row: &&Row| {
        Some(Sample { values: vec![lead(row)], outcome: row.won?.into(), weight: 1.0 })
    };
    let slope = solve(&rows.iter().filter_map(sample).collect::<Vec<_>>(), 1).slopes[0].per_unit();
    let loss = |chance: &dyn Fn(&Row, &Guess) -> f64| {
        let both = rows.iter().zip(guesses);
        log_loss(both.filter_map(|(row, guess)| Some((chance(row, guess), row.won?, row.weight))))
    };
    [loss(&|row, _| logistic(slope * lead(row))), loss(&|_, guess| guess.practical_win_rate)]
}
