//! The features of a move that can be read off the board before it is played.

use std::sync::LazyLock;

use shogi::{Bitboard, Color, HandPiece, Move, PieceType, Square, attacks, exchange};

use super::position::PHASES;
use super::survey::THREATS;
use super::view::{self, ACTS, KINDS, Offset, PIECES, SQUARES, window};
use super::writer::{Writer, grade};
use super::{Scene, origin};
use crate::precedents;

pub const EXCHANGES: usize = 12;
const EXCHANGE_STEPS: [i32; EXCHANGES - 1] =
    [-1400, -850, -500, -250, -50, 1, 150, 400, 750, 1150, 1700];

/// How many roles a piece can arrive in: each kind of piece, and a dropped pawn as one more.
pub const ROLES: usize = KINDS + 1;

/// The facts about a move that many features use.
pub struct Candidate {
    pub mv: Move,
    pub from: Option<Square>,
    pub to: Square,
    pub act: usize,
    /// The kind that leaves `from`, or [`KINDS`] for a drop.
    pub kind: usize,
    /// What arrives on `to`, out of [`ROLES`].
    pub role: usize,
    /// The kind taken, or [`KINDS`] for none.
    pub taken: usize,
    pub checks: bool,
}

/// The other squares within two steps of `square`.
pub fn nearby(square: Square) -> Bitboard {
    static NEARBY: LazyLock<[Bitboard; SQUARES]> = LazyLock::new(|| {
        std::array::from_fn(|index| {
            let centre = Square::from_index(index);
            let ring = attacks::KING[centre];
            ring.iter().fold(ring, |all, at| all | attacks::KING[at])
                ^ Bitboard::from_square(centre)
        })
    });
    NEARBY[square.to_index()]
}

impl Scene<'_> {
    pub(super) fn candidate(&self, mv: Move) -> Candidate {
        let kind_on = |square| view::kind(self.position.piece_on(square).piece_type());
        let (from, to, after) = (origin(mv), mv.to_sq(), mv.piece_after_move().piece_type());
        Candidate {
            mv,
            from,
            to,
            act: view::act(mv),
            kind: from.map_or(KINDS, kind_on),
            role: if mv.is_drop() && after == PieceType::PAWN { KINDS } else { view::kind(after) },
            taken: kind_on(to),
            checks: self.position.gives_check_move32(mv),
        }
    }

    pub(super) fn write_move(&mut self, mv: Move, out: &mut Writer) {
        let it = self.candidate(mv);
        self.write_outline(&it, out);
        let exchange = grade(exchange::gain(&self.position, mv), EXCHANGE_STEPS);
        self.write_material(&it, exchange, out);
        self.write_geometry(&it, out);
        self.write_surroundings(&it, out);
        self.write_history(&it, out);
        self.write_precedents(mv, out);
        self.write_consequences(&it, exchange, out);
    }

    pub(super) fn write_outline(&self, it: &Candidate, out: &mut Writer) {
        let view = self.view;
        let (to, from) = (view.square(it.to), it.from.map_or(SQUARES, |from| view.square(from)));
        let step = view.offset(it.from.unwrap_or(it.to), it.to);
        // The features that say which move this is.
        out.one([ACTS, SQUARES], [it.act, to]);
        out.one([KINDS + 1, SQUARES + 1], [it.kind, from]);
        out.one([SQUARES + 1, window(1)], [from, step.cell(1)]);
        let [near, far] = self.kings.map(|king| view.offset(king, it.to).distance());
        let (captures, in_check) = (usize::from(it.taken < KINDS), self.position.is_in_check());
        out.one([ACTS, 2, 4, 4], [it.act, captures, near.saturating_sub(1), far.saturating_sub(1)]);

        out.one([ACTS, SQUARES], [it.act, to]);
        out.one([ACTS, window(2)], [it.act, step.folded().cell(2)]);
        let [ours, theirs] = [self.us, !self.us].map(|side| self.survey.cover(side).on(it.to));
        out.one([ACTS, 4, 3, 2], [it.act, ours, theirs, captures]);
        let last = self.past(0).map_or(8, |last| view.offset(last.to_sq(), it.to).distance());
        out.one([5, KINDS + 1, 2, 2], [last, it.taken, it.checks.into(), in_check.into()]);
        let threat = it.from.map_or(0, |from| self.survey.threat(from));
        out.one([KINDS + 1, THREATS, 2], [it.kind, threat, theirs]);
    }

    fn write_material(&self, it: &Candidate, exchange: usize, out: &mut Writer) {
        let position = &self.position;
        out.one([ACTS, EXCHANGES, 2], [it.act, exchange, it.checks.into()]);
        out.when(it.taken < KINDS, [ACTS, KINDS], [it.act, it.taken]);
        out.one([ACTS, 2, PHASES], [it.act, self.level as usize, self.phase()]);
        let sides = [self.us, !self.us];
        let pawns = sides.map(|side| position.hand(side).count(HandPiece::PAWN) as usize);
        let filed = sides.map(|side| usize::from(position.has_pawn_on_file(side, it.to.file())));
        out.one([ROLES, 4, 2, 2, 2], [it.role, pawns[0], pawns[1], filed[0], filed[1]]);
        let dropped = it.mv.dropped_piece().and_then(HandPiece::from_piece_type);
        let held = |kind: HandPiece| [kind.to_index(), position.hand(self.us).count(kind) as usize];
        out.each([HandPiece::COUNT, 4], dropped.map(held));
    }

    fn write_geometry(&self, it: &Candidate, out: &mut Writer) {
        let view = self.view;
        for king in self.kings {
            out.one([ACTS, window(4)], [it.act, view.beside_king(king, it.to).cell(4)]);
            let left = it.from.map(|from| [it.kind, view.beside_king(king, from).cell(3)]);
            out.each([KINDS, window(3)], left);
        }
        // The rooks mark the wings where each side attacks.
        let rooks = self.position.rook_dragon().iter().map(|at| {
            let files = view.offset(at, it.to).files.unsigned_abs() as usize;
            [self.piece(at) / KINDS, it.role, files, view.square(it.to) % 9 / 2]
        });
        out.each([2, ROLES, 4, 5], rooks);
        // The first piece up the file and down it: a rook behind a pawn, a knight's head before it.
        for way in [self.us, !self.us] {
            let seen = self.along_file(it, way).map(|at| {
                [it.role, self.piece(at), view.offset(it.to, at).distance().saturating_sub(1)]
            });
            out.each([ROLES, PIECES - 1, 3], seen);
        }
    }

    fn along_file(&self, it: &Candidate, way: Color) -> Option<Square> {
        let mut others = self.position.pieces();
        it.from.inspect(|&from| others.clear(from));
        (attacks::lance(it.to, others, way) & others).lsb()
    }

    fn write_surroundings(&self, it: &Candidate, out: &mut Writer) {
        let (position, occupied) = (&self.position, self.position.pieces());
        let around = self.around(it.to);
        let neighbour = |at| [it.role, around(at).cell(2), self.piece(at)];
        out.each([ROLES, window(2), PIECES - 1], (nearby(it.to) & occupied).iter().map(neighbour));
        let left = it.from.into_iter().flat_map(|from| {
            let around = self.around(from);
            let neighbour = move |at| [it.kind, around(at).cell(1), self.piece(at)];
            (attacks::KING[from] & occupied).iter().map(neighbour)
        });
        out.each([KINDS, window(1), PIECES - 1], left);
        let attackers =
            it.from.map_or(Bitboard::EMPTY, |from| position.attackers_to(from, occupied));
        out.each([KINDS, PIECES - 1], attackers.iter().map(|at| [it.kind, self.piece(at)]));
    }

    /// Offsets from `centre`, mirrored so that the nearer king is always on one side.
    pub(super) fn around(&self, centre: Square) -> impl Fn(Square) -> Offset + Copy + use<> {
        let view = self.view;
        let [ours, theirs] = self.kings.map(|king| view.offset(centre, king));
        let nearer = if ours.distance() < theirs.distance() { ours } else { theirs };
        let mirror = nearer.files < 0 || nearer.files == 0 && view.square(centre) / 9 > 4;
        move |square| view.offset(centre, square).mirrored_if(mirror)
    }

    fn write_history(&self, it: &Candidate, out: &mut Writer) {
        let cell = |from, to, reach| self.view.offset(from, to).folded().cell(reach);
        for past in [self.past(0), self.past(1)] {
            let arrival = past.map(Move::to_sq);
            out.each([ROLES, window(3)], arrival.map(|at| [it.role, cell(at, it.to, 3)]));
            let both = arrival.zip(it.from);
            out.each([KINDS, window(2)], both.map(|(at, from)| [it.kind, cell(at, from, 2)]));
            let again = usize::from(arrival == it.from);
            out.each([2, window(2)], past.and_then(origin).map(|at| [again, cell(at, it.to, 2)]));
        }
        // A plan outlasts an exchange: the two moves before those are often still being pursued.
        for past in [self.past(2), self.past(3)] {
            out.each(
                [2, window(2)],
                past.map(|past| {
                    [usize::from(Some(past.to_sq()) == it.from), cell(past.to_sq(), it.to, 2)]
                }),
            );
        }
        let age = |square: Square| grade(self.ages[square.to_index()], [1, 2, 3, 4, 8, 16, 32]);
        out.one([9, 8, 2], [it.from.map_or(8, age), age(it.to), usize::from(it.taken < KINDS)]);
        let earlier = self.earlier.as_ref();
        let was_legal = earlier.map(|(_, moves)| usize::from(moves.iter().any(|&mv| mv == it.mv)));
        out.each([ACTS, 2], was_legal.map(|legal| [it.act, legal]));
        let cover = earlier.map(|(then, _)| {
            let on = |survey: &super::Survey, side| survey.cover(side).on(it.to);
            let (us, now) = (self.us, &self.survey);
            [on(then, us), on(now, us), on(then, !us), on(now, !us), was_legal.unwrap_or(0)]
        });
        out.each([3, 3, 3, 3, 2], cover);
        for square in [it.from, Some(it.to)] {
            let threats = earlier
                .zip(square)
                .map(|((then, _), at)| [then.threat(at), self.survey.threat(at)]);
            out.each([THREATS, THREATS], threats.filter(|&threats| threats != [0, 0]));
        }
    }

    fn write_precedents(&self, mv: Move, out: &mut Writer) {
        let known = self.circumstances.of_move(mv).map(|(circumstance, key)| {
            (self.precedents.games(key), self.familiarity[circumstance])
        });
        let graded = known.into_iter().enumerate().filter(|&(_, counts)| counts != (0, 0));
        let graded = graded.map(|(kind, (played, met))| {
            let percent = 100 * played / met.max(played);
            let share =
                usize::from(played > 0) + grade(percent, [1, 3, 6, 12, 20, 30, 42, 55, 70, 85]);
            [kind, grade(met, [1, 9, 20, 60, 250]), share]
        });
        out.each([precedents::KINDS, 6, 12], graded);
    }
}
