//! Mate-in-one patterns, after Grimbergen: features relative to the king, and the move they suggest.

mod contacts;
mod facts;
mod names;
mod text;

use std::sync::LazyLock;

use crate::board::piece::{self, Piece};
use crate::board::{Board, Play};
pub use contacts::{Contacts, Nearest};
pub use facts::Facts;
use messages::Text;

/// The distance of a position that has the essential features of no pattern.
pub const UNKNOWN_DISTANCE: u32 = 10;

/// Files to the side of the king, and ranks in front of it.
pub type Offset = (i8, i8);

/// Pieces are the attacker's, by `piece::role`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Feature {
    Hand(Piece),
    /// Such a piece can move there.
    Reaches(Piece, Offset),
    At(Piece, Offset),
    /// An attacker other than the piece that moves covers the square.
    Protected(Offset),
    /// The square is off the board.
    Wall(Offset),
    Free(Offset),
    /// No defender but the king covers the square.
    Undefended(Offset),
    /// The king cannot move there.
    Closed(Offset),
    /// The defender has nothing to drop.
    EmptyHand,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern {
    /// Where the suggested move goes.
    pub to: Offset,
    pub promotes: bool,
    /// The attacker's shape. The first is the piece that moves: `Hand`, `Reaches` or `At`.
    pub essential: Vec<Feature>,
    /// What may yet come about. Each one missing adds one to the distance.
    pub other: Vec<Feature>,
    pub name: Option<Text>,
}

impl Feature {
    fn mirrored(self) -> Self {
        let flip = |(files, ranks): Offset| (-files, ranks);
        match self {
            Self::Hand(_) | Self::EmptyHand => self,
            Self::Reaches(kind, at) => Self::Reaches(kind, flip(at)),
            Self::At(kind, at) => Self::At(kind, flip(at)),
            Self::Protected(at) => Self::Protected(flip(at)),
            Self::Wall(at) => Self::Wall(flip(at)),
            Self::Free(at) => Self::Free(flip(at)),
            Self::Undefended(at) => Self::Undefended(flip(at)),
            Self::Closed(at) => Self::Closed(flip(at)),
        }
    }
}

impl Pattern {
    /// The piece that moves, as it stands before.
    pub fn mover(&self) -> Piece {
        match self.essential.first() {
            Some(&(Feature::Hand(kind) | Feature::Reaches(kind, _) | Feature::At(kind, _))) => kind,
            _ => piece::EMPTY,
        }
    }

    pub fn is_drop(&self) -> bool {
        matches!(self.essential.first(), Some(Feature::Hand(_)))
    }

    /// The piece that moves, as it stands afterwards.
    fn result(&self) -> Piece {
        piece::role(if self.promotes { piece::promoted(self.mover()) } else { self.mover() })
    }

    /// With its features in their usual order, so that equal patterns compare equal.
    pub fn sorted(mut self) -> Self {
        self.essential[1..].sort();
        self.other.sort();
        self
    }

    pub fn mirrored(&self) -> Self {
        let flip = |features: &[Feature]| features.iter().map(|it| it.mirrored()).collect();
        let (essential, other) = (flip(&self.essential), flip(&self.other));
        Self { to: (-self.to.0, self.to.1), essential, other, ..self.clone() }.sorted()
    }

    /// How many of its other features are missing, if it has all the essential ones.
    #[inline]
    pub fn distance(&self, facts: &Facts) -> Option<u32> {
        let holds = |feature: &&Feature| facts.hold(**feature, self.is_drop());
        let fits = self.essential.iter().all(|feature| holds(&feature));
        fits.then(|| (self.other.len() - self.other.iter().filter(holds).count()) as u32)
    }

    /// Whether `play` is the move that it suggests.
    pub fn suggests(&self, board: &Board, play: Play) -> bool {
        self.leads_like(board, play)
            && (play.is_drop(), play.promotes) == (self.is_drop(), self.promotes)
            && (play.is_drop() || piece::role(board.at(play.from)) == self.mover())
    }

    /// Whether `play` leaves the same piece on the same square, and comes from the square named.
    fn leads_like(&self, board: &Board, play: Play) -> bool {
        let offset = |square| crate::board::geometry::offset(board.king(), square);
        (offset(play.to), piece::role(play.piece)) == (self.to, self.result())
            && match self.essential[0] {
                Feature::At(_, from) => !play.is_drop() && offset(play.from) == from,
                _ => true,
            }
    }
}

/// A set of patterns. Each also stands for its mirror image.
#[derive(Clone, Debug, Default)]
pub struct Patterns {
    written: Vec<Pattern>,
    /// With the mirror images.
    all: Vec<Pattern>,
}

impl Patterns {
    pub fn new(written: Vec<Pattern>) -> Self {
        let both = |pattern: &Pattern| {
            let mirror = Some(pattern.mirrored()).filter(|mirror| mirror != pattern);
            [pattern.clone()].into_iter().chain(mirror)
        };
        Self { all: written.iter().flat_map(both).collect(), written }
    }

    pub fn embedded() -> &'static Self {
        static EMBEDDED: LazyLock<Patterns> = LazyLock::new(|| {
            Patterns::parse(&String::from_utf8_lossy(&models::tsume_patterns()))
                .expect("the embedded patterns are well formed")
        });
        &EMBEDDED
    }

    /// The patterns without their mirror images.
    pub fn written(&self) -> &[Pattern] {
        &self.written
    }

    /// The least distance to any pattern, and a mate that one at no distance suggests.
    pub fn nearest(&self, facts: &Facts) -> (u32, Option<Play>) {
        let (board, mut least) = (facts.board(), UNKNOWN_DISTANCE);
        let mut checks = None;
        for pattern in &self.all {
            let Some(distance) = pattern.distance(facts) else { continue };
            least = least.min(distance);
            if distance == 0 {
                let checks: &Vec<_> = checks.get_or_insert_with(|| board.plays());
                let mates =
                    |&&play: &&Play| pattern.suggests(board, play) && board.after(play).is_mated();
                if let Some(&mate) = checks.iter().find(mates) {
                    return (0, Some(mate));
                }
            }
        }
        (least, None)
    }

    /// Just these, without their mirror images.
    #[cfg(test)]
    pub(crate) fn one_sided(&self) -> Self {
        Self { written: self.written.clone(), all: self.written.clone() }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn there_are_three_hundred_patterns_even_without_mirror_images() {
        let patterns = Patterns::embedded();
        let shapes: HashSet<_> =
            patterns.all.iter().map(|it| (it.to, it.promotes, &it.essential, &it.other)).collect();
        assert_eq!(shapes.len(), patterns.all.len());
        assert!(patterns.written.len() >= 300, "{}", patterns.written.len());
    }
}
