//! The ten families of games.

use messages::{Message, message};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Yagura,
    BishopExchange,
    SidePawn,
    DoubleWing,
    FourthFile,
    ThirdFile,
    Central,
    Opposing,
    DoubleRanging,
    Other,
}

impl Family {
    /// Those that one side's opening can decide.
    pub(crate) const OF_OPENINGS: [Self; 8] = [
        Self::Yagura,
        Self::BishopExchange,
        Self::SidePawn,
        Self::DoubleWing,
        Self::FourthFile,
        Self::ThirdFile,
        Self::Central,
        Self::Opposing,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::Yagura => "yagura",
            Self::BishopExchange => "bishop-exchange",
            Self::SidePawn => "side-pawn",
            Self::DoubleWing => "double-wing",
            Self::FourthFile => "fourth-file",
            Self::ThirdFile => "third-file",
            Self::Central => "central",
            Self::Opposing => "opposing",
            Self::DoubleRanging => "double-ranging",
            Self::Other => "other",
        }
    }

    pub fn name(self) -> Message {
        match self {
            Self::Yagura => message!("family.yagura"),
            Self::BishopExchange => message!("family.bishop_exchange"),
            Self::SidePawn => message!("family.side_pawn"),
            Self::DoubleWing => message!("family.double_wing"),
            Self::FourthFile => message!("family.fourth_file"),
            Self::ThirdFile => message!("family.third_file"),
            Self::Central => message!("family.central"),
            Self::Opposing => message!("family.opposing"),
            Self::DoubleRanging => message!("family.double_ranging"),
            Self::Other => message!("family.other"),
        }
    }

    /// Whether a side of this family has ranged its rook.
    pub(crate) fn is_ranging(self) -> bool {
        matches!(self, Self::FourthFile | Self::ThirdFile | Self::Central | Self::Opposing)
    }
}
