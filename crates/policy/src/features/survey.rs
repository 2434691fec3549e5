//! What a player takes in at a glance: who covers which square, what hangs, how safe the kings are.

use shogi::{Bitboard, Color, Piece, PieceType, Position, Square, attacks, exchange};

use super::writer::grade;

/// The number of grades of a material threat.
pub const THREATS: usize = 7;
const THREAT_STEPS: [i32; THREATS - 1] = [1, 120, 280, 450, 700, 950];

/// The number of [`Survey::measures`], and the number of values that each is told apart into.
pub const MEASURES: usize = 11;
pub const MEASURE_SIZE: usize = 6;

/// Attackers in classes of about equal worth, cheapest first, with that worth.
const CLASSES: [(&[PieceType], i32); 5] = [
    (&[PieceType::PAWN], 90),
    (&[PieceType::LANCE, PieceType::KNIGHT], 400),
    (&[PieceType::SILVER, PieceType::GOLD_LIKE], 520),
    (&[PieceType::BISHOP, PieceType::ROOK, PieceType::HORSE, PieceType::DRAGON], 950),
    (&[PieceType::KING], 10_000),
];
const MAJOR_CLASS: usize = 3;

/// The squares that one side attacks.
#[derive(Default)]
pub struct Cover {
    /// The squares attacked at least once, at least twice, and at least three times.
    times: [Bitboard; 3],
    by_class: [Bitboard; CLASSES.len()],
    /// The squares attacked by a pawn, bishop or rook that has yet to promote.
    by_promoter: Bitboard,
}

pub struct Survey {
    covers: [Cover; 2],
    /// The pieces of either side that can be taken with profit.
    pub hanging: Bitboard,
    threats: [u8; Square::COUNT],
}

/// Where `side`'s king stands, or in a problem without one, where it would start.
pub fn king(position: &Position, side: Color) -> Square {
    const HOMES: [usize; 2] = [44, 36];
    let square = position.king_square(side);
    if square.is_none() { Square::from_index(HOMES[side.to_index()]) } else { square }
}

impl Cover {
    fn of(position: &Position, side: Color) -> Self {
        let mut cover = Self::default();
        let (occupied, ours) = (position.pieces(), position.pieces_by_color(side));
        for (class, (kinds, _)) in CLASSES.iter().enumerate() {
            for &kind in *kinds {
                let golden = kind == PieceType::GOLD_LIKE;
                let pieces = if golden { position.golds() } else { position.pieces_by_type(kind) };
                let piece = Piece::from_parts(side, if golden { PieceType::GOLD } else { kind });
                let mut all = Bitboard::EMPTY;
                for square in &(pieces & ours) {
                    let reach = attacks::of(piece, square, occupied);
                    cover.times[2] |= cover.times[1] & reach;
                    cover.times[1] |= cover.times[0] & reach;
                    cover.times[0] |= reach;
                    all |= reach;
                }
                cover.by_class[class] |= all;
                if matches!(kind, PieceType::PAWN | PieceType::BISHOP | PieceType::ROOK) {
                    cover.by_promoter |= all;
                }
            }
        }
        cover
    }

    pub fn any(&self) -> Bitboard {
        self.times[0]
    }

    /// The number of attackers, up to three.
    pub fn on(&self, square: Square) -> usize {
        self.times.iter().filter(|squares| squares.test(square)).count()
    }

    /// The squares where this side has more attackers than `other`.
    fn outnumbers(&self, other: &Self) -> Bitboard {
        (0..3).fold(Bitboard::EMPTY, |more, n| more | self.times[n].and_not(other.times[n]))
    }

    /// The squares that no piece but perhaps the king attacks.
    fn left_to_king(&self) -> Bitboard {
        !self.times[0] | self.by_class[CLASSES.len() - 1].and_not(self.times[1])
    }
}

impl Survey {
    pub fn of(position: &Position) -> Self {
        let covers = [Color::Black, Color::White].map(|side| Cover::of(position, side));
        let mut survey = Self { covers, hanging: Bitboard::EMPTY, threats: [0; Square::COUNT] };
        for side in [Color::Black, Color::White] {
            let prey = position.pieces_for(PieceType::KING, side) ^ position.pieces_by_color(side);
            for square in &(prey & survey.cover(!side).any()) {
                let threat = grade(survey.profit(position.piece_on(square), square), THREAT_STEPS);
                if threat > 0 {
                    survey.hanging.set(square);
                    survey.threats[square.to_index()] = threat as u8;
                }
            }
        }
        survey
    }

    pub fn cover(&self, side: Color) -> &Cover {
        &self.covers[side.to_index()]
    }

    /// The grade of what taking the piece on `square` would win.
    pub fn threat(&self, square: Square) -> usize {
        usize::from(self.threats[square.to_index()])
    }

    /// The two gravest threats to `pieces`.
    pub fn gravest(&self, pieces: Bitboard) -> [usize; 2] {
        (self.hanging & pieces)
            .iter()
            .map(|square| self.threat(square))
            .fold([0, 0], |[first, second], threat| {
                [first.max(threat), second.max(first.min(threat))]
            })
    }

    /// Counts that measure the strength of `side`'s attack.
    pub fn measures(&self, position: &Position, side: Color) -> [usize; MEASURES] {
        let (ours, theirs) = (self.cover(side), self.cover(!side));
        let (around, camp) = (attacks::KING[king(position, !side)], Bitboard::promotion_zone(side));
        let (won, open) = (ours.outnumbers(theirs), !position.pieces_by_color(side));
        let flights = around.and_not(position.pieces_by_color(!side) | ours.any());
        let holes = (camp & position.empties()).and_not(theirs.any()).count();
        let holds = |kind| position.hand(side).has(kind);
        let invades = holds(PieceType::BISHOP) || holds(PieceType::ROOK);
        let (checks, forks) = self.drops(position, side);
        let loose = position
            .pieces_by_color(!side)
            .and_not(theirs.any() | position.pieces_by_type(PieceType::PAWN));
        [
            flights.count() as usize,
            (around & ours.any()).count() as usize,
            (around & ours.any() & (won | theirs.left_to_king())).count() as usize,
            (camp & ours.by_promoter & won & open).count() as usize,
            if invades { grade(holes, [1, 2, 4, 6, 9]) } else { 0 },
            checks,
            forks,
            loose.count() as usize,
            position.blockers_for_king(!side).count() as usize,
            self.pawn_blows(position, side),
            self.checks_on_board(position, side),
        ]
    }

    /// How many pieces, pawns aside, `side` can attack by dropping a pawn that is not simply lost.
    fn pawn_blows(&self, position: &Position, side: Color) -> usize {
        if !position.hand(side).has(PieceType::PAWN) {
            return 0;
        }
        let (ours, theirs) = (self.cover(side), self.cover(!side));
        let safe = position.empties().and_not(theirs.outnumbers(ours));
        let targets =
            position.pieces_by_color(!side).and_not(position.pieces_by_type(PieceType::PAWN));
        let open = |at: &Square| {
            attacks::PAWN[*at][(!side).to_index()].intersects(safe)
                && !position.has_pawn_on_file(side, at.file())
        };
        targets.iter().filter(open).count()
    }

    /// How many of `side`'s bishops and rooks, promoted or not, can give a safe check.
    fn checks_on_board(&self, position: &Position, side: Color) -> usize {
        let (king, occupied) = (king(position, !side), position.pieces());
        let ours = position.pieces_by_color(side);
        let safe = !(ours | self.cover(!side).any());
        let checks = |at: &Square| {
            let reach = |from| attacks::of(position.piece_on(*at), from, occupied);
            (reach(*at) & reach(king)).intersects(safe)
        };
        ((position.bishop_horse() | position.rook_dragon()) & ours).iter().filter(checks).count()
    }

    /// A rough exchange count, from the cheapest attacker and the numbers on each side.
    fn profit(&self, victim: Piece, square: Square) -> i32 {
        let (attack, defence) = (self.cover(!victim.color()), self.cover(victim.color()));
        let worth = exchange::value(victim.piece_type());
        let cheapest = |cover: &Cover| {
            let class = cover.by_class.iter().position(|squares| squares.test(square));
            class.map(|class| CLASSES[class].1)
        };
        match (cheapest(attack), cheapest(defence)) {
            (Some(taker), Some(retaker)) if attack.on(square) > defence.on(square) => {
                worth.min(worth - taker + retaker)
            }
            (Some(taker), Some(_)) => worth - taker,
            _ => worth,
        }
    }

    /// How many kinds in `side`'s hand have a safe check, and how many a safe fork.
    fn drops(&self, position: &Position, side: Color) -> (usize, usize) {
        let (ours, theirs) = (self.cover(side), self.cover(!side));
        let safe = position.empties() & (!theirs.any() | theirs.left_to_king() & ours.any());
        let (king, occupied) = (king(position, !side), position.pieces());
        let of = |kinds: &[PieceType]| {
            kinds.iter().fold(Bitboard::EMPTY, |all, &kind| all | position.pieces_for(kind, !side))
        };
        let majors = of(CLASSES[MAJOR_CLASS].0);
        let generals = of(&[PieceType::SILVER, PieceType::GOLD]);
        let loose = (generals | majors | of(&[PieceType::KNIGHT])).and_not(theirs.any());
        let (mut checks, mut forks) = (0, 0);
        for kind in PieceType::hand_pieces().filter(|&kind| kind != PieceType::PAWN) {
            if !position.hand(side).has(kind) {
                continue;
            }
            // A piece attacks a square from wherever the opponent's would attack from that square.
            let posts =
                |target| attacks::of(Piece::from_parts(!side, kind), target, occupied) & safe;
            let targets = match kind {
                PieceType::LANCE => Bitboard::EMPTY,
                PieceType::KNIGHT => majors | generals,
                PieceType::ROOK => loose,
                _ => majors | loose,
            };
            let (mut once, mut twice) = (posts(king), Bitboard::EMPTY);
            checks += usize::from(once.any());
            for posts in targets.iter().map(posts) {
                twice |= once & posts;
                once |= posts;
            }
            forks += usize::from(twice.any());
        }
        (checks, forks)
    }
}
