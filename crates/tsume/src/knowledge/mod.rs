//! What df-pn knows before it searches: the patterns, and a network that weighs their features.

pub mod estimate;
pub mod inputs;

use std::sync::{Arc, LazyLock};

use crate::board::Board;
use crate::board::view::View;
use crate::patterns::{Contacts, Nearest, Patterns};
use crate::tuning;
use estimate::{Estimator, Odds};

pub struct Knowledge {
    pub(crate) contacts: Contacts,
    estimator: Option<Estimator>,
    /// The first proof and disproof numbers, by odds.
    numbers: [[u32; 2]; 256],
}

impl Knowledge {
    /// Without an estimator, every position starts with the same numbers.
    pub fn new(patterns: &Patterns, estimator: Option<Estimator>) -> Self {
        let numbers = std::array::from_fn(|odds| first_numbers(estimate::logit(odds as Odds)));
        Self { contacts: Contacts::new(patterns), estimator, numbers }
    }

    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Knowledge>> = LazyLock::new(|| {
            Arc::new(Knowledge::new(Patterns::embedded(), Some(Estimator::embedded())))
        });
        EMBEDDED.clone()
    }

    /// The estimator's inputs for `board`.
    pub fn inputs(&self, board: &Board) -> Vec<u16> {
        let view = board.view();
        inputs::Inputs::new(board, &view, &self.nearest(board, &view)).rows().to_vec()
    }

    /// The log-odds that `board` is mate.
    pub fn logit(&self, board: &Board) -> f32 {
        let view = board.view();
        estimate::logit(self.odds(board, &view, &self.nearest(board, &view)))
    }

    #[inline]
    pub(crate) fn nearest(&self, board: &Board, view: &View) -> Nearest {
        if board.turn() == crate::board::piece::ATTACKER {
            self.contacts.nearest(board, view)
        } else {
            Nearest::NONE
        }
    }

    #[inline]
    pub(crate) fn odds(&self, board: &Board, view: &View, nearest: &Nearest) -> Odds {
        self.estimator.as_ref().map_or(estimate::EVEN, |it| it.odds(board, view, nearest))
    }

    #[inline]
    pub(crate) fn numbers(&self, odds: Odds) -> [u32; 2] {
        self.numbers[odds as usize]
    }
}

/// Each number is minus the logarithm of that side's chance, so that adding the numbers of several
/// defences multiplies the chances of mating them all.
fn first_numbers(logit: f32) -> [u32; 2] {
    let surprise = |logit: f32| (-logit).exp().ln_1p();
    [
        (tuning::PROOF_BASE + tuning::PROOF_SLOPE * surprise(logit)) as u32,
        (tuning::DISPROOF_BASE + tuning::DISPROOF_SLOPE * surprise(-logit)) as u32,
    ]
}
