//! The features of a move that come from the board after it.

use shogi::{
    Bitboard, Color, Move, Piece, PieceType, Position, ShortMove, Square, attacks, exchange,
};

use super::Scene;
use super::moves::{Candidate, EXCHANGES, ROLES};
use super::survey::{MEASURE_SIZE, MEASURES, Survey, THREATS};
use super::view::{self, ACTS, KINDS, PIECES, window};
use super::writer::{Writer, grade};

/// Whether the side to move would be mated at once if it passed.
pub fn is_under_mate_threat(position: &mut Position, survey: &Survey) -> bool {
    if position.is_in_check() || !is_pressed(position, survey, position.turn()) {
        return false;
    }
    position.pass();
    let threatened = position.mate_in_one().is_some();
    position.undo_pass();
    threatened
}

/// Whether a square beside `side`'s king is attacked. Otherwise mate is too rare to look for.
fn is_pressed(position: &Position, survey: &Survey, side: Color) -> bool {
    let king = position.king_square(side);
    !king.is_none() && attacks::KING[king].intersects(survey.cover(!side).any())
}

/// The legal capture on `square` by the cheapest piece.
fn cheapest_capture(position: &Position, square: Square) -> Option<Move> {
    let worth = |&from: &Square| match position.piece_on(from).piece_type() {
        PieceType::KING => i32::MAX,
        kind => exchange::value(kind),
    };
    let from =
        position.attackers_to_color_current(position.turn(), square).iter().min_by_key(worth)?;
    let ways = [ShortMove::promotion(from, square), ShortMove::normal(from, square)];
    let legal = ways.into_iter().find(|&mv| position.is_legal_move(mv));
    legal.map(|mv| position.move32_from_move(mv))
}

impl Scene<'_> {
    pub(super) fn write_consequences(&mut self, it: &Candidate, exchange: usize, out: &mut Writer) {
        let position = &self.position;
        let reached = it.from.map_or(Bitboard::EMPTY, |from| {
            attacks::of(position.piece_on(from), from, position.pieces())
        });
        let dangers = self.survey.gravest(position.pieces_by_color(self.us));
        let chances = self.survey.gravest(position.pieces_by_color(!self.us));
        self.position.play_known(it.mv, it.checks);
        let after = Survey::of(&self.position);
        self.write_contacts(it, reached, &after, out);
        self.write_reach(it, reached, &after, out);
        self.write_threats(it, [exchange, dangers[0], chances[0]], &after, out);
        self.write_changes(Some(&after), out);
        self.write_flights(it, &after, out);
        self.write_mates(it, exchange, &after, out);
        self.write_recapture(it, chances[0], out);
        self.position.undo(it.mv);
    }

    /// Features for the pieces that the moved piece now attacks or defends, those that it no longer
    /// does, and those that attack or defend it.
    fn write_contacts(&self, it: &Candidate, reached: Bitboard, after: &Survey, out: &mut Writer) {
        let (piece, occupied) = (it.mv.piece_after_move(), self.position.pieces());
        let covers = |at| [self.us, !self.us].map(|side| after.cover(side).on(at));
        let reach = attacks::of(piece, it.to, occupied);
        let touched = (reach & occupied).iter().map(|at| {
            let [ours, theirs] = covers(at);
            [it.role, self.piece(at), ours.saturating_sub(1), theirs, reached.test(at).into()]
        });
        out.each([ROLES, PIECES - 1, 2, 3, 2], touched);
        let let_go = (reached & occupied).and_not(reach | Bitboard::from_square(it.to)).iter();
        out.each(
            [PIECES - 1, 3, 3],
            let_go.map(|at| [self.piece(at), covers(at)[0], covers(at)[1]]),
        );
        let attackers = self.position.attackers_to(it.to, occupied).iter();
        out.each([ACTS, PIECES - 1], attackers.map(|at| [it.act, self.piece(at)]));
        out.each([3, PIECES - 1, PIECES - 1], self.skewers(piece, it.to, reach));
    }

    /// For a sliding piece: its line, a piece that it hits, and the opponent's piece behind that.
    fn skewers(
        &self,
        piece: Piece,
        square: Square,
        reach: Bitboard,
    ) -> impl Iterator<Item = [usize; 3]> {
        let occupied = self.position.pieces();
        let (line, fronts) = match piece.piece_type() {
            PieceType::LANCE => (0, reach & occupied),
            PieceType::BISHOP | PieceType::HORSE => (1, reach & occupied),
            PieceType::ROOK | PieceType::DRAGON => (2, reach & occupied),
            _ => (0, Bitboard::EMPTY),
        };
        fronts.iter().filter_map(move |front| {
            let through = attacks::of(piece, square, occupied ^ Bitboard::from_square(front));
            let behind =
                (through.and_not(reach) & self.position.pieces_by_color(!self.us)).lsb()?;
            Some([line, self.piece(front), self.piece(behind)])
        })
    }

    /// The squares that the move gains and gives up.
    fn write_reach(&self, it: &Candidate, reached: Bitboard, after: &Survey, out: &mut Writer) {
        let (position, us) = (&self.position, self.us);
        let around = self.around(it.to);
        let beside = attacks::KING[it.to].iter().map(|at| {
            let holder = self.piece(at) / KINDS;
            [around(at).cell(1), holder, after.cover(us).on(at), after.cover(!us).on(at)]
        });
        out.each([window(1), 3, 3, 3], beside);
        let reach = attacks::of(it.mv.piece_after_move(), it.to, position.pieces());
        let unsafe_squares = position.pieces_by_color(us) | after.cover(!us).any();
        let freedom =
            |squares: Bitboard| grade(squares.and_not(unsafe_squares).count(), [1, 2, 3, 5, 8]);
        out.one([ROLES, 6, 6], [it.role, freedom(reached), freedom(reach)]);
        let gained = |side| {
            let [then, now] =
                [&self.survey, after].map(|survey| survey.cover(side).any().count() as i32);
            grade(now - then, [-4, -1, 0, 1, 2, 5])
        };
        out.one([7, 7], [gained(us), gained(!us)]);
        for king in self.kings {
            let [then, now] =
                [reached, reach].map(|squares| (squares & attacks::KING[king]).count() as usize);
            out.when(then + now > 0, [ROLES, 4, 4], [it.role, then, now]);
        }
    }

    /// `before` holds the grades of the move's exchange, and of the gravest threat to each side.
    fn write_threats(&self, it: &Candidate, before: [usize; 3], after: &Survey, out: &mut Writer) {
        let [exchange, danger, chance] = before;
        let moved = Bitboard::from_square(it.to);
        let dangers = after.gravest(self.position.pieces_by_color(self.us).and_not(moved));
        let chances = after.gravest(self.position.pieces_by_color(!self.us));
        out.one([THREATS, THREATS, 2], [danger, dangers[0], dangers[1]]);
        out.one([THREATS, THREATS, 4], [chance, chances[0], chances[1]]);
        out.one([EXCHANGES, THREATS, THREATS], [exchange, dangers[0], chances[0]]);
        let changed = (after.hanging ^ self.survey.hanging) & self.position.pieces();
        let changed = changed.and_not(moved).iter().map(|at| [self.piece(at), after.threat(at)]);
        out.each([PIECES - 1, THREATS], changed);
    }

    /// Each measure that is no longer what it was before the move.
    fn write_changes(&self, survey: Option<&Survey>, out: &mut Writer) {
        for (then, side) in self.measures.iter().zip([self.us, !self.us]) {
            let now = survey.map_or(*then, |survey| survey.measures(&self.position, side));
            let changed =
                (0..MEASURES).filter(|&i| then[i] != now[i]).map(|i| [i, then[i], now[i]]);
            out.each([MEASURES, MEASURE_SIZE, MEASURE_SIZE], changed);
        }
    }

    /// How freely each piece that the move attacks can step away, and each of ours that hangs.
    fn write_flights(&self, it: &Candidate, after: &Survey, out: &mut Writer) {
        let (position, occupied) = (&self.position, self.position.pieces());
        let hit = attacks::of(it.mv.piece_after_move(), it.to, occupied)
            & position.pieces_by_color(!self.us);
        let pressed = (hit | after.hanging.and_not(self.survey.hanging)).iter().map(|at| {
            let piece = position.piece_on(at);
            let barred =
                position.pieces_by_color(piece.color()) | after.cover(!piece.color()).any();
            let flights = attacks::of(piece, at, occupied).and_not(barred).count() as usize;
            let pinned = position.blockers_for_king(piece.color()).test(at);
            [self.piece(at), flights, pinned.into(), after.hanging.test(at).into()]
        });
        out.each([PIECES - 1, 4, 2, 2], pressed);
    }

    fn write_mates(&mut self, it: &Candidate, exchange: usize, after: &Survey, out: &mut Writer) {
        let allows = !it.checks
            && is_pressed(&self.position, after, self.us)
            && self.position.mate_in_one().is_some();
        let faced = self.under_mate_threat;
        out.when(allows || faced, [2, 2, 2], [faced.into(), allows.into(), it.checks.into()]);
        out.when(is_under_mate_threat(&mut self.position, after), [EXCHANGES], [exchange]);
        let evasions = it.checks.then(|| grade(self.position.legal_moves().len(), [1, 2, 3, 4, 6]));
        out.each([6, 2], evasions.map(|evasions| [evasions, usize::from(it.from.is_none())]));
        let repeats = self.position.repetition_counter() > 0;
        out.when(repeats, [2, 2], [self.us.to_index(), it.checks.into()]);
    }

    /// Features of the board after the cheapest recapture, which is where a sacrifice shows its
    /// purpose.
    fn write_recapture(&mut self, it: &Candidate, chance: usize, out: &mut Writer) {
        let reply = cheapest_capture(&self.position, it.to);
        let taker = reply.map(|reply| {
            let step = self.view.offset(it.to, reply.from_sq()).folded().cell(1);
            [view::kind(self.position.piece_on(reply.from_sq()).piece_type()), step]
        });
        out.each([KINDS, window(1)], taker);
        reply.inspect(|&reply| self.position.play(reply));
        let survey = reply.map(|_| Survey::of(&self.position));
        let theirs = self.position.pieces_by_color(!self.us).and_not(Bitboard::from_square(it.to));
        let outcome =
            survey.as_ref().map(|survey| (survey.threat(it.to), survey.gravest(theirs)[0]));
        out.each([ROLES, THREATS], outcome.map(|(retake, _)| [it.role, retake]));
        out.each([THREATS, THREATS], outcome.map(|(_, elsewhere)| [chance, elsewhere]));
        let ours = self.position.pieces_by_color(self.us);
        out.each([THREATS], survey.as_ref().map(|survey| [survey.gravest(ours)[0]]));
        let exposed = survey.iter().flat_map(|survey| {
            let exposed = (survey.hanging & theirs).and_not(self.survey.hanging).iter();
            exposed.map(|at| [self.piece(at), survey.threat(at)])
        });
        out.each([PIECES - 1, THREATS], exposed);
        self.write_changes(survey.as_ref(), out);
        reply.inspect(|&reply| self.position.undo(reply));
    }
}
