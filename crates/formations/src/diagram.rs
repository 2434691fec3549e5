//! A part of the board as a player draws it, and whether a position fits it.

use messages::{Error, error};
use shogi::{Color, File, Piece, PieceType, Position, Rank, Square};

use crate::army::{Placement, seen};

/// By `PieceType::to_index`.
const KANJI: [&str; 15] =
    ["空_", "歩", "香", "桂", "銀", "角", "飛", "金", "玉王", "と", "杏", "圭", "全", "馬", "龍竜"];
const LETTERS: &str = "_PLNSBRGK";
const RANKS: [&str; 2] = ["一二三四五六七八九", "abcdefghi"];

#[derive(Clone, Debug, Default)]
pub struct Diagram {
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug)]
struct Cell {
    square: Square,
    /// Black's are the side's own; `Piece::NONE` is an empty square.
    piece: Piece,
    rule: Rule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rule {
    Required,
    /// Part of the shape that the engine builds, but not needed for the name.
    Wanted,
    Forbidden,
}

impl Diagram {
    pub fn fits(&self, position: &Position, side: Color) -> bool {
        self.cells.iter().all(|cell| cell.holds(position, side))
    }

    /// Whether the opponent's pieces stand as drawn.
    pub fn opponent_fits(&self, position: &Position, side: Color) -> bool {
        let theirs = |cell: &&Cell| !cell.piece.is_empty() && cell.piece.color() == Color::White;
        self.cells.iter().filter(theirs).all(|cell| cell.holds(position, side))
    }

    /// The side's own pieces that the name needs.
    pub fn required(&self) -> impl Iterator<Item = Placement> + '_ {
        self.own(Rule::Required)
    }

    pub fn wanted(&self) -> impl Iterator<Item = Placement> + '_ {
        self.own(Rule::Wanted)
    }

    /// Whether this needs every piece that `other` needs, and more.
    pub fn extends(&self, other: &Self) -> bool {
        self.required().count() > other.required().count()
            && other.required().all(|theirs| self.required().any(|ours| ours == theirs))
    }

    fn own(&self, rule: Rule) -> impl Iterator<Item = Placement> + '_ {
        let own = move |cell: &&Cell| {
            cell.rule == rule && !cell.piece.is_empty() && cell.piece.color() == Color::Black
        };
        self.cells.iter().filter(own).map(|cell| (cell.piece.piece_type(), cell.square))
    }

    /// Adds a row: one cell for each of `files`, then the rank. Returns the rank.
    pub fn add_row(&mut self, files: &[File], row: &str) -> Result<Rank, Error> {
        let mut signs: Vec<char> =
            row.chars().filter(|&sign| !sign.is_whitespace() && sign != '|').collect();
        let rank = signs.pop().and_then(rank_of);
        let rank = rank.ok_or_else(|| error!(Syntax, "catalogue.no_rank", found = row))?;
        let mut signs = signs.into_iter();
        let mut cells = Vec::new();
        while signs.len() > 0 {
            cells.push(read_cell(&mut signs)?);
        }
        if cells.len() != files.len() {
            return Err(error!(
                Syntax,
                "catalogue.row_width",
                found = cells.len(),
                files = files.len()
            ));
        }
        for (&file, cell) in files.iter().zip(cells) {
            let square = Square::from_file_rank(file, rank);
            self.cells.extend(cell.map(|(piece, rule)| Cell { square, piece, rule }));
        }
        // Most positions fail on a required piece, so those are tried first.
        self.cells.sort_by_key(|cell| (cell.rule != Rule::Required, cell.piece == Piece::B_PAWN));
        Ok(rank)
    }
}

impl Cell {
    fn holds(&self, position: &Position, side: Color) -> bool {
        let found = position.piece_on(seen(side, self.square));
        let same = found.piece_type() == self.piece.piece_type()
            && (found.is_empty()
                || (found.color() == side) == (self.piece.color() == Color::Black));
        match self.rule {
            Rule::Required => same,
            Rule::Wanted => true,
            Rule::Forbidden => !same,
        }
    }
}

/// The files named by a line that has nothing but their numbers.
pub fn read_files(line: &str) -> Option<Vec<File>> {
    let file = |sign| {
        let place = |digits: &str| digits.chars().position(|digit| digit == sign);
        place("123456789").or_else(|| place("１２３４５６７８９")).map(|at| File::new(at as i8))
    };
    line.chars().filter(|sign| !sign.is_whitespace()).map(file).collect()
}

/// Pieces written as in a row, such as `角 v角`.
pub fn read_pieces(text: &str) -> Result<Vec<Piece>, Error> {
    let piece = |word: &str| {
        let mut signs = word.chars();
        match read_cell(&mut signs)? {
            Some((piece, Rule::Required))
                if piece.piece_type().is_hand_piece() && signs.next().is_none() =>
            {
                Ok(piece)
            }
            _ => Err(error!(Syntax, "catalogue.bad_hand", found = word)),
        }
    };
    text.split_whitespace().map(piece).collect()
}

/// Pieces or empty squares written as in a row, such as `金 v飛 空`.
pub fn read_squares(text: &str) -> Result<Vec<Piece>, Error> {
    let square = |word: &str| {
        let mut signs = word.chars();
        match read_cell(&mut signs)? {
            Some((piece, Rule::Required)) if signs.next().is_none() => Ok(piece),
            _ => Err(error!(Syntax, "catalogue.bad_cell", found = word)),
        }
    };
    text.split_whitespace().map(square).collect()
}

fn rank_of(sign: char) -> Option<Rank> {
    let place = RANKS.iter().find_map(|names| names.chars().position(|name| name == sign))?;
    Some(Rank::new(place as i8))
}

/// The next cell, or `None` for one that may hold anything.
fn read_cell(signs: &mut impl Iterator<Item = char>) -> Result<Option<(Piece, Rule)>, Error> {
    let (mut rule, mut owner, mut promoted) = (Rule::Required, Color::Black, false);
    let mut read = String::new();
    for sign in signs {
        read.push(sign);
        match sign {
            '・' | '･' | '·' | '.' | '．' if read.chars().count() == 1 => return Ok(None),
            '?' | '？' => rule = Rule::Wanted,
            '!' | '！' => rule = Rule::Forbidden,
            'v' | 'ｖ' => owner = Color::White,
            '+' | '成' => promoted = true,
            _ => {
                let index = KANJI.iter().position(|names| names.contains(sign));
                let Some(index) = index.or_else(|| LETTERS.find(sign.to_ascii_uppercase())) else {
                    break;
                };
                let kind = PieceType::new(index as i8);
                if promoted && !kind.is_promotable() {
                    break;
                } else if index == 0 {
                    return Ok(Some((Piece::NONE, rule)));
                }
                let owner = if sign.is_ascii_lowercase() { Color::White } else { owner };
                let kind = if promoted { kind.promote() } else { kind };
                return Ok(Some((Piece::from_parts(owner, kind), rule)));
            }
        }
    }
    Err(error!(Syntax, "catalogue.bad_cell", found = read))
}
