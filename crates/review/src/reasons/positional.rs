//! What is worse after a mistake that no tactic explains. The two lines are compared where they rest.

use shogi::{Color, PieceType, Position, attacks, exchange};

use super::king::king;
use super::material::Gain;
use super::{Detail, Lines, Reason, ReasonKind};

const PLIES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aspect {
    KingSafety,
    Attack,
    Material,
    /// The squares that the rooks and bishops reach.
    Activity,
}

impl Aspect {
    /// How well `side` stands, in units of the least difference that is worth telling.
    fn measure(self, origin: &Position, position: &Position, side: Color) -> f64 {
        let (figure, unit) = match self {
            Self::KingSafety => (-pressure(position, side), 3),
            Self::Attack => (pressure(position, side.flip()), 3),
            Self::Material => {
                (Gain::between(origin, position, side).worth(), exchange::value(PieceType::KNIGHT))
            }
            Self::Activity => (reach(position, side), 8),
        };
        f64::from(figure) / f64::from(unit)
    }
}

/// The opponent's attacks on the squares around `side`'s king.
fn pressure(position: &Position, side: Color) -> i32 {
    let around = king(position, side).into_iter().flat_map(|king| attacks::KING[king].iter());
    around.map(|it| position.attackers_to_color_current(side.flip(), it).count() as i32).sum()
}

fn reach(position: &Position, side: Color) -> i32 {
    let own = position.pieces_by_color(side);
    let squares = |square| {
        let piece = position.piece_on(square);
        let is_major = shogi::notation::is_ranging(piece.piece_type());
        is_major.then(|| attacks::of(piece, square, position.pieces()).and_not(own).count() as i32)
    };
    own.iter().filter_map(squares).sum()
}

pub(super) fn reason(Lines { played, best, punishment }: &Lines) -> Reason {
    let (origin, side) = (played.after(0), played.mover());
    let ends = [best, played].map(|line| line.rest_within(PLIES));
    let fall = |aspect: Aspect| {
        aspect.measure(origin, best.after(ends[0]), side)
            - aspect.measure(origin, played.after(ends[1]), side)
    };
    let worst = [Aspect::KingSafety, Aspect::Attack, Aspect::Material, Aspect::Activity]
        .into_iter()
        .filter(|&aspect| ends.iter().all(|&end| end > 1) && fall(aspect) >= 1.0)
        .max_by(|&a, &b| fall(a).total_cmp(&fall(b)));
    let plies = if worst.is_some() { ends[1] } else { PLIES.min(played.moves.len()) } - 1;
    Reason {
        kind: ReasonKind::Positional,
        moves: punishment.moves[..plies].to_vec(),
        shown_after: 0,
        squares: Vec::new(),
        detail: Detail::Worse(worst),
    }
}
