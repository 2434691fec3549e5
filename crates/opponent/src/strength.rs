//! How carefully the opponent plays.

use messages::{Message, message};

/// Weakest first. None has been rated against people, so none is named after a rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strength {
    Gentle,
    #[default]
    Casual,
    Steady,
    Strong,
}

/// What a strength sees, and how much it cares.
pub(super) struct Habits {
    /// The power to which the policy's probabilities are raised. Below 1, odd moves come more often.
    pub inverse_temperature: f64,
    /// How many of the moves that come to mind are read, and the nodes for all of them.
    pub candidates: usize,
    pub nodes: u64,
    /// A move that reads this many points worse is played e times less often.
    pub tolerance: f64,
    /// The longest mate that is always taken, in plies.
    pub mates: u32,
    /// It resigns on seeing that it is mated within this many plies.
    pub resigns: u32,
}

impl Strength {
    pub const ALL: [Self; 4] = [Self::Gentle, Self::Casual, Self::Steady, Self::Strong];

    /// The name in options and in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::Gentle => "gentle",
            Self::Casual => "casual",
            Self::Steady => "steady",
            Self::Strong => "strong",
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|strength| strength.id() == id)
    }

    pub fn name(self) -> Message {
        match self {
            Self::Gentle => message!("opponent.gentle"),
            Self::Casual => message!("opponent.casual"),
            Self::Steady => message!("opponent.steady"),
            Self::Strong => message!("opponent.strong"),
        }
    }

    pub(super) fn habits(self) -> Habits {
        let (inverse_temperature, candidates, nodes, tolerance, mates, resigns) = match self {
            Self::Gentle => (0.7, 1, 0, f64::INFINITY, 1, 0),
            Self::Casual => (1.0, 2, 500, 800.0, 3, 2),
            Self::Steady => (1.2, 4, 4_000, 250.0, 5, 4),
            Self::Strong => (1.5, 6, 50_000, 60.0, 11, 6),
        };
        Habits { inverse_temperature, candidates, nodes, tolerance, mates, resigns }
    }
}
