//! What is known of a player's strength: a weight for each whole strength from 15 kyu to professional.

use std::ops::MulAssign;

use serde::{Deserialize, Serialize};

use crate::Rank;
use crate::rank::written_strength;

pub const STRENGTHS: usize = (Rank::PRO.strength() - Rank::LOWEST.strength()) as usize + 1;

/// An interval holds the strength with this chance.
const COVERAGE: f64 = 0.8;
/// Standard deviations, in ranks: of a player about the rank that some site gives them, of one game
/// about the player, of what any number of games show about the player's rank, and between two people
/// who play each other.
const SITE_SPREAD: f64 = 1.5;
const FORM_SPREAD: f64 = 1.5;
const STYLE_SPREAD: f64 = 1.5;
const PAIRING_SPREAD: f64 = 2.5;
/// The chances that a record's rank says nothing, that a game is unlike its player, and that two
/// opponents are not matched by strength.
const WRONG_RANK: f64 = 0.05;
const ODD_GAME: f64 = 0.02;
const UNMATCHED: f64 = 0.2;
/// Each marks a professional's title.
const TITLES: [&str; 8] = ["名人", "王", "棋聖", "冠", "女流", "清麗", "白玲", "プロ"];
/// Only professionals have this many seconds each, as a rule.
const LONG_GAME: f64 = 3600.0;
/// A rating on Shogi Club 24's scale: the one between 1 kyu and 1 dan, and the points to a rank.
const RATING_OF_DAN: f64 = 1200.0;
const RATING_STEP: f64 = 200.0;

/// The weights, the weakest strength's first. They sum to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Belief([f64; STRENGTHS]);

/// A strength, and its 80% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub strength: f64,
    pub low: f64,
    pub high: f64,
}

fn strength_at(index: usize) -> f64 {
    Rank::LOWEST.strength() + index as f64
}

impl Default for Belief {
    /// No evidence at all.
    fn default() -> Self {
        Self::from_fn(|_| 1.0)
    }
}

impl Belief {
    pub fn from_fn(weight: impl Fn(f64) -> f64) -> Self {
        let weights =
            std::array::from_fn(|index| weight(strength_at(index)).max(f64::MIN_POSITIVE));
        let total: f64 = weights.iter().sum();
        Self(weights.map(|weight| weight / total))
    }

    pub fn around(strength: f64, spread: f64) -> Self {
        Self::from_fn(|other| (-0.5 * ((other - strength) / spread).powi(2)).exp())
    }

    pub fn professional() -> Self {
        Self::from_fn(|strength| f64::from(strength == Rank::PRO.strength()))
    }

    /// Whoever may be behind a record that says nothing of its players.
    pub fn anyone() -> Self {
        let amateurs =
            Self::around(0.0, 4.5).mixed(Self::around(Rank::AMATEUR.strength(), 1.5), 0.3);
        amateurs.mixed(Self::professional(), 0.2)
    }

    /// The strength that an amateur's rank or rating stands for. Ranks below 15 kyu are those of new
    /// accounts, and stand for none.
    pub fn amateur_strength(rank: &str) -> Option<f64> {
        let rating = rank.trim().parse::<u16>().ok();
        let rated = rating.map(|rating| (f64::from(rating) - RATING_OF_DAN) / RATING_STEP + 0.5);
        let strength = rated.or_else(|| written_strength(rank).map(f64::from))?;
        (strength >= Rank::LOWEST.strength()).then_some(strength.min(Rank::dan(7).strength()))
    }

    /// From what a record says of a player's rank and of each side's `seconds`, if that tells anything.
    pub fn stated(rank: Option<&str>, seconds: Option<f64>) -> Option<Self> {
        let is_long = seconds.map(|seconds| seconds >= LONG_GAME);
        let believed =
            match (rank.and_then(Self::amateur_strength), rank.and_then(written_strength)) {
                _ if rank.is_some_and(|rank| TITLES.iter().any(|title| rank.contains(title))) => {
                    Self::professional()
                }
                // Professionals' dan ranks start at 4, and are written like amateurs'.
                (Some(strength), Some(dan @ 4..)) => {
                    let share = match is_long {
                        Some(true) => 0.95,
                        _ if dan >= 8 => 0.9,
                        Some(false) => 0.02,
                        None => 0.5,
                    };
                    Self::around(strength, SITE_SPREAD).mixed(Self::professional(), share)
                }
                (Some(strength), _) => Self::around(strength, SITE_SPREAD),
                _ if is_long == Some(true) => Self::anyone().mixed(Self::professional(), 0.8),
                _ => return None,
            };
        Some(believed.mixed(Self::anyone(), WRONG_RANK))
    }

    /// Each strength with its weight.
    pub fn weights(&self) -> impl Iterator<Item = (f64, f64)> {
        self.0.iter().enumerate().map(|(index, &weight)| (strength_at(index), weight))
    }

    fn at(&self, strength: f64) -> f64 {
        self.0[(strength - Rank::LOWEST.strength()) as usize]
    }

    fn mixed(self, other: Self, share: f64) -> Self {
        Self::from_fn(|it| self.at(it) + share * (other.at(it) - self.at(it)))
    }

    /// What this says of a strength that lies about `spread` away, but for a share of `strays`.
    fn blurred(self, spread: f64, strays: f64) -> Self {
        let kernel: [f64; STRENGTHS] =
            std::array::from_fn(|gap| (-0.5 * (gap as f64 / spread).powi(2)).exp());
        let near = |centre: f64| {
            let closeness = |strength: f64| kernel[(strength - centre).abs() as usize];
            let sum: f64 = self.weights().map(|(it, weight)| closeness(it) * weight).sum();
            sum / self.weights().map(|(it, _)| closeness(it)).sum::<f64>()
        };
        Self::from_fn(near).mixed(Self::default(), strays)
    }

    /// What the evidence of some games says of their player. A style or a time control that misleads
    /// does so in all of them, so the interval never narrows to nothing.
    pub fn pooled(games: impl IntoIterator<Item = Self>) -> Self {
        let mut all = Self::default();
        games.into_iter().for_each(|game| all *= game.blurred(FORM_SPREAD, ODD_GAME));
        all.blurred(STYLE_SPREAD, 0.0)
    }

    /// What evidence of one player says of the opponent in an even game.
    pub(crate) fn of_the_opponent(self) -> Self {
        self.blurred(PAIRING_SPREAD, UNMATCHED)
    }

    /// The same evidence, counted `times` over.
    pub fn counted(self, times: f64) -> Self {
        Self::from_fn(|strength| self.at(strength).powf(times))
    }

    pub fn mean(&self) -> f64 {
        self.weights().map(|(strength, weight)| strength * weight).sum()
    }

    /// The strength below which `share` of the weight lies. Each weight covers one step.
    pub fn quantile(&self, share: f64) -> f64 {
        let mut below = 0.0;
        let inside = self.weights().find_map(|(strength, weight)| {
            below += weight;
            (below >= share).then(|| strength + 0.5 - (below - share) / weight)
        });
        inside.unwrap_or(f64::MAX).clamp(Rank::LOWEST.strength(), Rank::PRO.strength())
    }

    /// What this evidence alone says of a player who might be anyone.
    pub fn estimate(mut self) -> Estimate {
        self *= Self::anyone();
        let [low, strength, high] =
            [-0.5, 0.0, 0.5].map(|side| self.quantile(0.5 + side * COVERAGE));
        Estimate { strength, low, high }
    }
}

impl MulAssign for Belief {
    fn mul_assign(&mut self, other: Self) {
        *self = Self::from_fn(|strength| self.at(strength) * other.at(strength));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stated(rank: &str, seconds: Option<f64>) -> Option<String> {
        Belief::stated(Some(rank), seconds).map(|it| Rank::nearest(it.quantile(0.5)).to_string())
    }

    #[test]
    fn a_dan_rank_is_a_professionals_in_a_long_game_and_an_amateurs_in_a_short_one() {
        assert_eq!(stated("五段", Some(21_600.0)).unwrap(), "pro");
        assert_eq!(stated("五段", Some(180.0)).unwrap(), "5d");
        assert_eq!(stated("女流初段", None).unwrap(), "pro");
        assert_eq!(stated("3級", None).unwrap(), "3k");
        assert_eq!(stated("700", None).unwrap(), "3k");
        assert_eq!([stated("30級", None), stated("?", Some(600.0))], [None, None]);
    }

    #[test]
    fn more_games_narrow_the_interval_and_one_odd_game_barely_moves_it() {
        let games = [Belief::around(-2.0, 2.5); 10];
        let [one, ten] = [1, 10].map(|count| Belief::pooled(games[..count].to_vec()).estimate());
        let width = |it: Estimate| it.high - it.low;
        assert!(width(ten) < 0.7 * width(one));
        let odd = Belief::pooled(games.into_iter().chain([Belief::professional()])).estimate();
        assert!((odd.strength - ten.strength).abs() < 0.1, "{odd:?}");
    }
}
