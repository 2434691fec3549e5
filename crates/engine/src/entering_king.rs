//! The rules by which an entering king (入玉) wins, under the names that YaneuraOu gives them.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EnteringKingRule {
    /// No such win.
    None,
    /// A declaration needs 31 points.
    Points24,
    Points24Handicap,
    /// Black needs 28 points, and White 27.
    Points27,
    /// As with the other handicap rule, White is credited with the pieces that it gave.
    #[default]
    Points27Handicap,
    /// A king wins by reaching the square where the other king started.
    Try,
}

impl EnteringKingRule {
    pub const ALL: [Self; 6] = {
        use EnteringKingRule::*;
        [None, Points24, Points24Handicap, Points27, Points27Handicap, Try]
    };

    /// Its value in the USI option.
    pub fn id(self) -> &'static str {
        ["NoEnteringKing", "CSARule24", "CSARule24H", "CSARule27", "CSARule27H", "TryRule"]
            [self as usize]
    }

    /// What Black and White need to declare a win, when pieces worth `missing` points were given.
    pub(crate) fn points_needed(self, missing: i32) -> [i32; 2] {
        match self {
            Self::None | Self::Try => [i32::MAX; 2],
            Self::Points24 => [31, 31],
            Self::Points24Handicap => [31, 31 - missing],
            Self::Points27 => [28, 27],
            Self::Points27Handicap => [28, 27 - missing],
        }
    }
}
