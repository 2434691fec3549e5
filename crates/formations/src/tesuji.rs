//! A tesuji (手筋) as a list of conditions on one move. `docs/formations.md` gives the format.

use messages::{Error, error};
use shogi::notation::stride;
use shogi::{Bitboard, Color, File, Move, Piece, PieceType, Position, Rank, Square, attacks};

use crate::army::seen;
use crate::diagram::read_squares;

const KEYS: &str = "en, ja, also, piece, move, ranks, files, is, attacks, attacked by, \
    defended by, front, two ahead, side, back, diagonally behind, first behind, second ahead";

type Test = fn(&Scene) -> bool;

const MANNERS: [(&str, Test); 3] = [
    ("drop", |it| it.mv.is_drop()),
    ("step", |it| !it.mv.is_drop() && !it.mv.is_promotion() && !it.is_capture()),
    ("promotion", |it| it.mv.is_promotion() && !it.is_capture()),
];

const FACTS: [(&str, Test); 9] = [
    ("check", |it| it.after.is_in_check()),
    ("no check", |it| !it.after.is_in_check()),
    ("in check", |it| it.before.is_in_check()),
    ("not in check", |it| !it.before.is_in_check()),
    ("safe", |it| it.attackers(it.after.turn()).is_empty()),
    ("undefended", |it| it.attackers(it.before.turn()).is_empty()),
    ("flight", |it| it.danger(it.after) < it.danger(it.before) && it.danger(it.before) >= 2),
    ("repeated", |it| it.near.iter().flatten().any(|&other| it.is_pawn_on_file(other))),
    ("after a pawn was given", |it| it.follows_a_sacrifice()),
];

/// Every condition must hold. Within one, any of its choices will do.
#[derive(Clone, Debug, Default)]
pub struct Tesuji(Vec<Condition>);

#[derive(Clone, Debug)]
enum Condition {
    Piece(Vec<Piece>),
    Ranks(Vec<Rank>),
    Files(Vec<File>),
    AnyOf(Vec<Test>),
    /// At least this many of these pieces are among the squares.
    Among(fn(&Scene) -> Bitboard, usize, Vec<Piece>),
}

/// One move of a game.
pub struct Scene<'a> {
    pub before: &'a Position,
    pub after: &'a Position,
    pub mv: Move,
    /// The mover's last move and next one.
    pub near: [Option<Move>; 2],
}

impl Tesuji {
    pub fn is_blank(&self) -> bool {
        !self.0.iter().any(|condition| matches!(condition, Condition::Piece(_)))
    }

    /// Adds the condition of one line.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        let bad = |right: &str| {
            error!(Syntax, "catalogue.bad_value", key = key, found = value, right = right)
        };
        let one_of = |known: &[(&str, Test)]| {
            let right = || bad(&known.iter().map(|it| it.0).collect::<Vec<_>>().join(", "));
            let test = |word: &str| Some(known.iter().find(|it| it.0 == word.trim())?.1);
            value.split(" or ").map(test).collect::<Option<_>>().ok_or_else(right)
        };
        let numbers = || {
            let number =
                |word: &str| Some(word.parse::<i8>().ok().filter(|it| (1..=9).contains(it))? - 1);
            value
                .split_whitespace()
                .map(number)
                .collect::<Option<Vec<_>>>()
                .ok_or_else(|| bad("1 2 3 …"))
        };
        let among = |squares| {
            let (count, pieces) =
                value.strip_prefix("two of ").map_or((1, value), |rest| (2, rest));
            read_squares(pieces).map(|pieces| Condition::Among(squares, count, pieces))
        };
        self.0.push(match key {
            "piece" => Condition::Piece(read_squares(value)?),
            "move" => Condition::AnyOf(one_of(&MANNERS)?),
            "is" => Condition::AnyOf(one_of(&FACTS)?),
            "ranks" => Condition::Ranks(numbers()?.into_iter().map(Rank::new).collect()),
            "files" => Condition::Files(numbers()?.into_iter().map(File::new).collect()),
            "attacks" => among(|it| it.reach(it.after.pieces()))?,
            "attacked by" => among(|it| it.attackers(it.after.turn()))?,
            "defended by" => among(|it| it.attackers(it.before.turn()))?,
            "first behind" => among(|it| it.ray(it.after.turn(), it.after.pieces()))?,
            "second ahead" => among(|it| it.second_ahead())?,
            "front" => among(|it| it.neighbours(0, 1))?,
            "two ahead" => among(|it| it.neighbours(0, 2))?,
            "side" => among(|it| it.neighbours(1, 0))?,
            "back" => among(|it| it.neighbours(0, -1))?,
            "diagonally behind" => among(|it| it.neighbours(1, -1))?,
            _ => return Err(error!(Syntax, "catalogue.bad_key", found = key, keys = KEYS)),
        });
        Ok(())
    }

    pub fn fits(&self, scene: &Scene) -> bool {
        let (side, to) = (scene.before.turn(), seen(scene.before.turn(), scene.mv.to_sq()));
        // As in a diagram, the mover's own pieces are Black's.
        let on = |square: Square| match scene.after.piece_on(square) {
            piece if piece.is_empty() || side == Color::Black => piece,
            piece => Piece::from_parts(piece.color().flip(), piece.piece_type()),
        };
        self.0.iter().all(|condition| match condition {
            Condition::Piece(pieces) => pieces.iter().any(|it| it.piece_type() == scene.moved()),
            Condition::Ranks(ranks) => ranks.contains(&to.rank()),
            Condition::Files(files) => files.contains(&to.file()),
            Condition::AnyOf(tests) => tests.iter().any(|test| test(scene)),
            Condition::Among(squares, count, pieces) => {
                squares(scene).iter().filter(|&it| pieces.contains(&on(it))).count() >= *count
            }
        })
    }
}

impl Scene<'_> {
    /// The kind of piece, before any promotion.
    fn moved(&self) -> PieceType {
        let kind = self.mv.piece_after_move().piece_type();
        if self.mv.is_promotion() { kind.demote() } else { kind }
    }

    fn is_capture(&self) -> bool {
        !self.before.piece_on(self.mv.to_sq()).is_empty()
    }

    fn attackers(&self, side: Color) -> Bitboard {
        self.after.attackers_to_color_current(side, self.mv.to_sq())
    }

    /// The squares this far to either side, and this far forward.
    fn neighbours(&self, across: i8, forward: i8) -> Bitboard {
        let is_there = |square: &Square| {
            let (aside, ahead) = stride(self.before.turn(), self.mv.to_sq(), *square);
            (aside.abs(), ahead) == (across, forward)
        };
        let squares = Square::iter().filter(is_there).map(Bitboard::from_square);
        squares.fold(Bitboard::EMPTY, |all, square| all | square)
    }

    fn reach(&self, occupied: Bitboard) -> Bitboard {
        attacks::of(self.mv.piece_after_move(), self.mv.to_sq(), occupied)
    }

    /// Along the file, the way that `side` advances.
    fn ray(&self, side: Color, occupied: Bitboard) -> Bitboard {
        attacks::lance(self.mv.to_sq(), occupied, side)
    }

    fn second_ahead(&self) -> Bitboard {
        let (side, all) = (self.before.turn(), self.after.pieces());
        let first = self.ray(side, all);
        self.ray(side, all.and_not(first)).and_not(first)
    }

    /// The enemy's attacks on the squares within two of the mover's king.
    fn danger(&self, position: &Position) -> u32 {
        let side = self.before.turn();
        let beside = position
            .pieces_for(PieceType::KING, side)
            .lsb()
            .into_iter()
            .flat_map(|it| attacks::KING[it].iter());
        let zone = beside.fold(Bitboard::EMPTY, |zone, it| zone | attacks::KING[it]);
        zone.iter().map(|it| position.attackers_to_color_current(side.flip(), it).count()).sum()
    }

    fn is_pawn_on_file(&self, other: Move) -> bool {
        other.is_drop()
            && other.piece_after_move().piece_type() == PieceType::PAWN
            && other.to_sq().file() == self.mv.to_sq().file()
    }

    /// Whether the mover's last move put a pawn just ahead of this square, and it has been taken.
    fn follows_a_sacrifice(&self) -> bool {
        self.near[0].is_some_and(|last| {
            last.piece_after_move().piece_type() == PieceType::PAWN
                && self.reach(Bitboard::EMPTY).test(last.to_sq())
        })
    }
}
