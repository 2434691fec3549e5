//! How strongly the opponent plays.

use fallibility::Rank;
use messages::{Message, message};

/// The strengths that have names, and the ranks that they play at.
const NAMED: [(&str, Rank); 4] = [
    ("gentle", Rank::kyu(12)),
    ("casual", Rank::kyu(5)),
    ("steady", Rank::dan(1)),
    ("strong", Rank::dan(5)),
];

/// A rank, which may have been chosen by a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strength {
    pub rank: Rank,
    name: Option<&'static str>,
}

impl Default for Strength {
    fn default() -> Self {
        Self::named(NAMED[1])
    }
}

impl From<Rank> for Strength {
    fn from(rank: Rank) -> Self {
        Self { rank, name: None }
    }
}

impl Strength {
    fn named((name, rank): (&'static str, Rank)) -> Self {
        Self { rank, name: Some(name) }
    }

    /// The named ones, and then every rank, each from the weakest.
    pub fn all() -> impl Iterator<Item = Self> {
        NAMED.into_iter().map(Self::named).chain(Rank::all().map(Self::from))
    }

    /// The name in options and in JSON.
    pub fn id(self) -> String {
        self.name.map_or_else(|| self.rank.to_string(), String::from)
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::all().find(|strength| strength.id() == id)
    }

    pub fn name(self) -> Message {
        let rank = self.rank.name();
        match self.name {
            Some("gentle") => message!("opponent.gentle", rank = rank),
            Some("casual") => message!("opponent.casual", rank = rank),
            Some("steady") => message!("opponent.steady", rank = rank),
            Some(_) => message!("opponent.strong", rank = rank),
            None => rank,
        }
    }

    /// The strength at which the player model's moves are judged to be of this rank. Dan players see
    /// more than the model's short searches do, so it takes a higher one to play like them.
    pub(super) fn in_the_model(self) -> f64 {
        let above = self.rank.strength() - Rank::kyu(2).strength();
        (self.rank.strength() + (0.75 * above).clamp(0.0, 3.0)).min(Rank::PRO.strength())
    }

    /// It resigns on seeing that it is mated within this many plies.
    pub(super) fn resigns(self) -> u32 {
        [Rank::kyu(9), Rank::dan(1), Rank::dan(4)].iter().filter(|&&from| self.rank >= from).count()
            as u32
            * 2
    }
}
