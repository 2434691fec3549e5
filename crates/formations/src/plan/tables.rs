//! The piece-square tables and root bonuses for one search. Points are the engine's: taking a pawn
//! swings 180.

use shogi::{Color, File, Move, Piece, PieceType, Position, Rank, Square, exchange};

use crate::army::{Army, KINDS, Placement, Stride, seen, seen_all};
use crate::maps::Maps;
use crate::route::can_lead;
use crate::{Catalogue, Formation, Kind};

/// What the next steps of a route gain on the table. The first three are the paper's Figure 1.
const GAINS: [i16; 4] = [8, 6, 4, 2];
/// At the root a step earns its gain this many times more. The paper adds it once, which orders
/// paths of one length. Here two steps' margins differ by more than the whole table can pay, so that
/// no line wins merely by being searched deeper.
const MARGIN_WEIGHT: i32 = 20;
/// With `Plan::insistent`, `MARGIN_WEIGHT` rises by one every `HURRY_MOVES` moves, up to a limit.
/// From about move 20 the next step then comes before a response.
const HURRY_MOVES: u16 = 7;
const MOST_HURRY: u16 = 6;
/// With `Plan::insistent`, each step after the first earns only this many tenths of its margin.
const LATER_TENTHS: i32 = 6;
/// And the first earns this many where no material is at stake. Networks dislike the middle steps of
/// a long castle by more than a pawn.
const CALM_TENTHS: i32 = 20;
/// What a piece loses by straying from its place or its route.
const HOLD: i16 = 90;
/// The bonus for a rook that has ranged as planned. Networks score it about 150 below a static
/// rook, which would cancel the step's margin. Every line that ranges earns this, however late, so
/// it does not change the order of moves.
const RANGING: i16 = 200;
/// A prior or response move comes before the next step, but is worth less than a pawn.
const RESPONSE: i32 = 175;
/// The bonus for a piece on a square where it always stands in people's middle games, as in the
/// paper's Figures 6 and 8.
const KING_STATION: f32 = 125.0;
const GENERAL_STATION: f32 = 50.0;
/// The castle takes in the pieces this many files and ranks from its king.
const CASTLE_REACH: i8 = 2;
/// What a move of the assault gains if every game of the opening has it.
const ASSAULT_GAIN: i16 = 30;
const ASSAULT_MARGIN_WEIGHT: i32 = 2;

const _: () = assert!(
    (GAINS[0] - GAINS[1]) as i32 * MARGIN_WEIGHT
        > (GAINS[0] + GAINS[1] + GAINS[2] + GAINS[3]) as i32
);

/// Bonuses for the side to move, to add to any evaluation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Guide {
    /// What a piece earns on a square. As the pieces stand now, these sum to zero.
    pub squares: Vec<(Piece, Square, i16)>,
    /// What a legal move earns at the root.
    pub moves: Vec<(Move, i32)>,
}

/// Builds a [`Guide`]. Squares are seen from Black's side.
pub(super) struct Tables<'a> {
    position: &'a Position,
    side: Color,
    army: Army,
    /// The pieces that already stand where the plan wants them.
    kept: Army,
    heights: [[i16; 81]; KINDS],
    moves: Vec<(Move, i32)>,
    margin_weight: i32,
    insists: bool,
}

impl Guide {
    /// Whether `mv` is one of the moves asked for, or none is.
    pub(super) fn favours(&self, mv: Move) -> bool {
        self.moves.is_empty() || self.moves.iter().any(|(known, _)| known.to_move() == mv.to_move())
    }
}

impl<'a> Tables<'a> {
    pub fn new(position: &'a Position) -> Self {
        let side = position.turn();
        let (army, heights) = (Army::of(position, side), [[0; 81]; KINDS]);
        Self {
            position,
            side,
            army,
            kept: Army::from_iter([]),
            heights,
            moves: Vec::new(),
            margin_weight: MARGIN_WEIGHT,
            insists: false,
        }
    }

    pub fn insist(&mut self) {
        self.insists = true;
        self.margin_weight += i32::from((self.position.game_ply() / HURRY_MOVES).min(MOST_HURRY));
    }

    /// The building tables: a slope along the route, with the pieces of `kept` held in place.
    pub fn climb(&mut self, kept: impl Iterator<Item = Placement>, strides: &[Stride]) {
        let army = self.army;
        self.kept = kept.filter(|&piece| army.has(piece)).collect();
        let setting_out = strides.iter().map(|stride| (stride.kind, stride.from));
        for piece in self.kept.clone().pieces().chain(setting_out.filter(|&piece| army.has(piece)))
        {
            self.raise(piece, HOLD);
        }
        if strides.iter().all(|stride| stride.kind != PieceType::ROOK) {
            self.hold_rook_file();
        }
        self.slope(strides, self.margin_weight);
    }

    fn slope(&mut self, strides: &[Stride], margin_weight: i32) {
        let enemies = seen_all(self.side, self.position.pieces_by_color(self.side.flip()));
        let mut margins = GAINS.into_iter().chain(std::iter::repeat(GAINS[GAINS.len() - 1]));
        for (at, &stride) in strides.iter().enumerate() {
            self.step_up(stride, GAINS.get(at).copied().unwrap_or(0));
            if can_lead(self.army, enemies, strides, at)
                && let Some(gain) = margins.next()
            {
                let tenths = match (self.insists, gain == GAINS[0]) {
                    (true, true) if self.is_calm(stride) => CALM_TENTHS,
                    (true, false) => LATER_TENTHS,
                    _ => 10,
                };
                self.favour(stride, i32::from(gain) * margin_weight * tenths / 10);
            }
        }
    }

    /// Whether a step passes up no capture that wins material, and allows none.
    fn is_calm(&self, stride: Stride) -> bool {
        let can_win = |position: &Position| {
            position.legal_moves().iter().any(|&mv| exchange::see_ge(position, mv, 1))
        };
        self.position.check_move(stride.played_by(self.side)).is_ok_and(|mv| {
            let mut after = self.position.clone();
            after.play(mv);
            !can_win(self.position) && !can_win(&after)
        })
    }

    /// The judging tables: where the castle's pieces stand in people's middle games. The squares on
    /// the way to it earn nothing.
    pub fn judge(&mut self, castle: &Formation) {
        let diagram = castle.fitting(self.position, self.side).unwrap_or(&castle.diagrams[0]);
        diagram.required().for_each(|piece| self.kept.add(piece));
        let king = diagram.required().find(|&(kind, _)| kind == PieceType::KING);
        let is_near =
            |square: Square| king.is_none_or(|(_, at)| at.distance(square) <= CASTLE_REACH);
        let learnt = Maps::built_in().castles.get(&castle.id).map_or(&[][..], |map| &map.stations);
        let learnt = learnt.iter().map(|&(spot, percent)| (Placement::from(spot), percent));
        let drawn = diagram.required().map(|piece| (piece, 100));
        for (piece, percent) in learnt.filter(|(piece, _)| is_near(piece.1)).chain(drawn) {
            let most = if piece.0 == PieceType::KING { KING_STATION } else { GENERAL_STATION };
            self.raise(piece, (most * (f32::from(percent) / 100.0).sqrt()) as i16);
        }
    }

    /// The assault map of the first of `openings` that has one: a slope along each forward move that
    /// people make with the pieces outside the castle, as steep as the move is common.
    pub fn assault<'f>(&mut self, mut openings: impl Iterator<Item = &'f Formation>) {
        let maps = &Maps::built_in().openings;
        let Some(map) = openings.find_map(|opening| maps.get(&opening.id)) else { return };
        let king = self.army.squares(PieceType::KING).lsb();
        let is_attacker = |Stride { kind, from, .. }| match kind {
            PieceType::KING | PieceType::GOLD => false,
            PieceType::ROOK | PieceType::BISHOP => true,
            _ => {
                king.is_none_or(|king| (king.file().raw() - from.file().raw()).abs() > CASTLE_REACH)
            }
        };
        let is_guard = |tables: &Self, piece| tables.army.has(piece) && tables.height(piece) > 0;
        let mut habits = map.assault.clone();
        habits.retain(|habit| {
            let stride = Stride::from(habit.way);
            is_attacker(stride) && !is_guard(self, (stride.kind, stride.from))
        });
        self.hold_rook_file();
        // From the back rank forwards, so that each square is reached before it is left.
        habits.sort_by_key(|habit| -Stride::from(habit.way).from.rank().raw());
        let mut reached = self.army;
        for habit in habits {
            let stride = Stride::from(habit.way);
            if reached.has((stride.kind, stride.from)) && !self.army.has((stride.kind, stride.to)) {
                let gain = ASSAULT_GAIN * i16::from(habit.percent) / 100;
                self.step_up(stride, gain);
                self.favour(stride, i32::from(gain) * ASSAULT_MARGIN_WEIGHT);
                reached.add((stride.kind, stride.to));
            }
        }
    }

    /// The paper's third problem: moves that the tables would put off for too long.
    pub fn respond(&mut self, catalogue: &Catalogue) {
        for response in catalogue.all(Kind::Response) {
            if let Some(mv) = response.response
                && response.fitting(self.position, self.side).is_some()
                && let Ok(mv) =
                    self.position.check_move(if self.side == Color::Black { mv } else { mv.flip() })
                && (mv.is_drop() || !self.kept.occupied().test(seen(self.side, mv.from_sq())))
            {
                self.add_move(mv, RESPONSE);
            }
        }
    }

    /// Favours the captures that bring to hand what an opening needs there.
    pub fn seek_hand(&mut self, opening: &Formation) {
        let own = opening.hand.iter().filter(|piece| piece.color() == Color::Black);
        for kind in own.map(|piece| piece.piece_type()) {
            if !self.position.hand(self.side).has(kind) {
                let takes =
                    |mv: &&Move| self.position.piece_on(mv.to_sq()).base_piece_type() == kind;
                let captures: Vec<_> =
                    self.position.legal_moves().iter().filter(takes).copied().collect();
                captures.into_iter().for_each(|mv| self.add_move(mv, RESPONSE));
            }
        }
    }

    /// Rewards a rook on any of `files`. Comes last, as it adds to the other tables.
    pub fn range(&mut self, files: impl Fn(File) -> bool) {
        for square in Square::iter().filter(|square| files(square.file())) {
            self.heights[PieceType::ROOK.to_index()][square.to_index()] += RANGING;
            self.heights[PieceType::DRAGON.to_index()][square.to_index()] += RANGING;
        }
    }

    pub fn finish(mut self) -> Guide {
        // Taking today's total off the king leaves the engine's scores near those without a plan.
        let total: i16 = self.army.pieces().map(|piece| self.height(piece)).sum();
        self.heights[PieceType::KING.to_index()].iter_mut().for_each(|height| *height -= total);
        let all = crate::army::kinds().flat_map(|kind| Square::iter().map(move |at| (kind, at)));
        let turned = |(kind, square)| {
            (
                Piece::from_parts(self.side, kind),
                seen(self.side, square),
                self.height((kind, square)),
            )
        };
        let squares = all.filter(|&piece| self.height(piece) != 0).map(turned).collect();
        Guide { squares, moves: self.moves }
    }

    fn hold_rook_file(&mut self) {
        let files: Vec<File> =
            self.army.squares(PieceType::ROOK).iter().map(Square::file).collect();
        for (file, rank) in files.into_iter().flat_map(|f| Rank::iter().map(move |rank| (f, rank)))
        {
            let square = Square::from_file_rank(file, rank);
            self.raise((PieceType::ROOK, square), HOLD);
            self.raise((PieceType::DRAGON, square), HOLD);
        }
    }

    fn height(&self, (kind, square): Placement) -> i16 {
        self.heights[kind.to_index()][square.to_index()]
    }

    fn raise(&mut self, (kind, square): Placement, height: i16) {
        let old = &mut self.heights[kind.to_index()][square.to_index()];
        *old = height.max(*old);
    }

    fn step_up(&mut self, Stride { kind, from, to }: Stride, gain: i16) {
        self.raise((kind, to), self.height((kind, from)) + gain);
    }

    fn favour(&mut self, stride: Stride, bonus: i32) {
        if self.army.has((stride.kind, stride.from))
            && let Ok(mv) = self.position.check_move(stride.played_by(self.side))
        {
            self.add_move(mv, bonus);
        }
    }

    /// A move wanted for two reasons earns the greater bonus, so that they never sum to a pawn.
    fn add_move(&mut self, mv: Move, bonus: i32) {
        match self.moves.iter_mut().find(|(known, _)| known.to_move() == mv.to_move()) {
            Some((_, old)) => *old = bonus.max(*old),
            None => self.moves.push((mv, bonus)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Figure 1: the pawn is on 7f, the silver is bound for 7g and the gold for 7h.
    const FIGURE_1: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL b - 1";
    const BY_7H: &str = "S7i7h S7h7g G6i7h";
    const BY_6H: &str = "S7i6h G6i7h S6h7g";

    fn strides(path: &str) -> Vec<Stride> {
        let stride = |word: &str| Stride {
            kind: if word.starts_with('S') { PieceType::SILVER } else { PieceType::GOLD },
            from: Square::from_usi(&word[1..3]).unwrap(),
            to: Square::from_usi(&word[3..5]).unwrap(),
        };
        path.split(' ').map(stride).collect()
    }

    fn figure_1(position: &Position, margin_weight: i32) -> Tables<'_> {
        let mut tables = Tables::new(position);
        tables.slope(&strides(BY_7H), margin_weight);
        tables
    }

    fn gain(tables: &Tables, Stride { kind, from, to }: Stride) -> i32 {
        (tables.height((kind, to)) - tables.height((kind, from))).into()
    }

    fn score(tables: &Tables, path: &[Stride]) -> i32 {
        let first =
            tables.moves.iter().find(|(mv, _)| mv.to_move() == path[0].played_by(Color::Black));
        path.iter().map(|&stride| gain(tables, stride)).sum::<i32>()
            + first.map_or(0, |first| first.1)
    }

    #[test]
    fn climbing_figure_1_gives_the_papers_order() {
        let mut position = Position::from_sfen(FIGURE_1).unwrap();
        let start = position.clone();
        let tables = figure_1(&start, 1);
        let at = |kind, square| tables.height((kind, Square::from_usi(square).unwrap()));
        assert_eq!([at(PieceType::SILVER, "7h"), at(PieceType::SILVER, "7g")], [8, 14]);
        assert_eq!(at(PieceType::GOLD, "7h"), 4);
        for expected in [("7i7h", 8), ("7h7g", 6), ("6i7h", 4)] {
            let gain = |mv: &Move| {
                let kind = mv.piece_after_move().piece_type();
                gain(&tables, Stride { kind, from: mv.from_sq(), to: mv.to_sq() })
            };
            let steepest = position.legal_moves().iter().copied().max_by_key(gain).unwrap();
            assert_eq!((steepest.to_usi().as_str(), gain(&steepest)), expected);
            position.play(steepest);
            position.pass();
        }
    }

    #[test]
    fn the_margin_scores_one_path_26_and_the_other_18() {
        let position = Position::from_sfen(FIGURE_1).unwrap();
        let tables = figure_1(&position, 1);
        assert_eq!([BY_7H, BY_6H].map(|path| score(&tables, &strides(path))), [26, 18]);
    }

    #[test]
    fn the_first_step_wins_however_much_deeper_another_line_is_searched() {
        let position = Position::from_sfen(FIGURE_1).unwrap();
        let shallow_wins = |margin_weight| {
            let tables = figure_1(&position, margin_weight);
            score(&tables, &strides(BY_7H)[..1]) > score(&tables, &strides(BY_6H))
        };
        assert!(!shallow_wins(1), "the paper's own margin is not enough");
        assert!(shallow_wins(MARGIN_WEIGHT));
    }
}
