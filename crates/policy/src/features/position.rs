//! The features that all moves of a position share.

use shogi::{HandPiece, exchange};

use super::Scene;
use super::survey::{MEASURE_SIZE, MEASURES, THREATS};
use super::view::{self, ACTS, KINDS, PIECES, SQUARES, window};
use super::writer::{Writer, grade};

pub const PHASES: usize = 10;

impl Scene<'_> {
    pub(super) fn write_position(&self, out: &mut Writer) {
        let (position, view) = (&self.position, self.view);
        out.one([2], [self.level as usize]);
        out.one([2, 2, PHASES], [self.level as usize, self.us.to_index(), self.phase()]);
        out.one([2, 2], [position.is_in_check().into(), self.under_mate_threat.into()]);
        out.one([9], [grade(self.material(), [-2500, -1400, -700, -150, 150, 700, 1400, 2500])]);
        let pieces = position.pieces().iter().map(|at| [self.piece(at), view.square(at)]);
        out.each([PIECES - 1, SQUARES], pieces);
        for (n, side) in [self.us, !self.us].into_iter().enumerate() {
            // One feature for each piece held, so that two pawns are one pawn and more.
            let held = HandPiece::iter().flat_map(|kind| {
                (0..position.hand(side).count(kind).min(4))
                    .map(move |n| [kind.to_index(), n as usize])
            });
            out.each([HandPiece::COUNT, 4], held);
            let guards = (super::moves::nearby(self.kings[n]) & position.pieces()).iter();
            let guard = |at| [self.piece(at), view.beside_king(self.kings[n], at).cell(2)];
            out.each([PIECES - 1, window(2)], guards.map(guard));
            out.each([MEASURES, MEASURE_SIZE], (0..MEASURES).map(|i| [i, self.measures[n][i]]));
            out.one([THREATS, THREATS], self.survey.gravest(position.pieces_by_color(side)));
        }
        for back in 0..2 {
            let past = self.past(back);
            out.each([ACTS], past.map(|mv| [view::act(mv)]));
            let arrival = |mv: shogi::Move| {
                [view::kind(mv.piece_after_move().piece_type()), view.square(mv.to_sq())]
            };
            out.each([KINDS, SQUARES], past.map(arrival));
        }
        out.each(
            [KINDS + 1],
            self.past(0).map(|_| [view::kind(position.captured_piece().piece_type())]),
        );
    }

    pub(super) fn phase(&self) -> usize {
        grade(self.position.game_ply(), [8, 16, 24, 34, 46, 60, 76, 96, 120])
    }

    /// The mover's lead in material.
    fn material(&self) -> i32 {
        let position = &self.position;
        let owned = |side| {
            let board = position.pieces_by_color(side).iter();
            let held = |kind| {
                position.hand(side).count(kind) as i32 * exchange::value(kind.to_piece_type())
            };
            board.map(|at| exchange::value(position.piece_on(at).piece_type())).sum::<i32>()
                + HandPiece::iter().map(held).sum::<i32>()
        };
        owned(self.us) - owned(!self.us)
    }
}
