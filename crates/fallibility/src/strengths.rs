//! The two sides' strengths as a game goes on.

use shogi::Color;

use crate::{Belief, PlayerLevel};

/// Arrays are Black's and White's.
#[derive(Clone, Debug)]
pub struct Strengths {
    levels: [PlayerLevel; 2],
    /// What was believed before the game.
    priors: [Belief; 2],
    /// Whether the two are likely to be of a strength, as they are not in a handicap game.
    is_even: bool,
    /// What each side's moves have shown.
    shown: [Belief; 2],
}

impl Strengths {
    pub fn new(levels: [PlayerLevel; 2], priors: [Belief; 2], is_even: bool) -> Self {
        Self { levels, priors, is_even, shown: Default::default() }
    }

    /// Counts what one move has shown.
    pub fn observe(&mut self, side: Color, shown: Belief) {
        self.shown[side.to_index()] *= shown;
    }

    pub fn shown(&self) -> [Belief; 2] {
        self.shown
    }

    /// The strengths to forecast for now: the mover's, and the opponent's.
    pub fn assumed(&self, mover: Color) -> [f64; 2] {
        [mover, mover.flip()].map(|side| {
            let (own, other) = (side.to_index(), side.flip().to_index());
            self.levels[own].strength().unwrap_or_else(|| {
                let mut belief = self.priors[own];
                belief *= self.shown[own];
                if self.is_even {
                    belief *= self.shown[other].of_the_opponent();
                }
                belief.mean()
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rank;

    #[test]
    fn moves_correct_a_stated_rank_but_not_one_that_the_user_set() {
        let levels = [PlayerLevel::Auto, PlayerLevel::Rank(Rank::kyu(3))];
        let stated = Belief::stated(Some("3級"), None).unwrap();
        let mut strengths = Strengths::new(levels, [stated; 2], true);
        let [before, _] = strengths.assumed(Color::Black);
        Color::iter().for_each(|side| strengths.observe(side, Belief::around(4.0, 2.0)));
        let [white, black] = strengths.assumed(Color::White);
        assert!((before + 2.0).abs() < 0.5 && black > before + 2.0, "{before} {black}");
        assert_eq!(white, -2.0);
    }
}
