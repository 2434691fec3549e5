//! Handicap games (駒落ち): their starts, their names, and what their players are called.

use std::sync::LazyLock;

use messages::{Message, Text, message};

use crate::{Color, File, Game, Piece, Position, Rank, Setup, Square, side_name};

static EVEN_SETUP: LazyLock<Setup> = LazyLock::new(|| Position::start().setup());

/// A usual way to start a game. White gives the pieces, and moves first.
#[derive(Debug, PartialEq, Eq)]
pub struct Handicap {
    pub id: &'static str,
    /// As KIF writes it.
    pub japanese: &'static str,
    english: &'static str,
    /// White's squares that are empty, as file and rank.
    removed: &'static [u8],
}

/// What a game calls its players. Japanese has other words for them in a handicap game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sides {
    /// 先手 and 後手.
    #[default]
    Even,
    /// 下手 and 上手.
    Handicap,
}

const fn giving(
    id: &'static str,
    japanese: &'static str,
    english: &'static str,
    removed: &'static [u8],
) -> Handicap {
    Handicap { id, japanese, english, removed }
}

impl Handicap {
    pub const EVEN: &Self = &Self::ALL[0];

    /// An even game, and then the handicaps, roughly from the least to the greatest.
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        giving("even", "平手", "Even game", &[]),
        giving("lance", "香落ち", "Lance", &[11]),
        giving("right-lance", "右香落ち", "Right lance", &[91]),
        giving("both-lances", "両香落ち", "Both lances", &[11, 91]),
        giving("bishop", "角落ち", "Bishop", &[22]),
        giving("rook", "飛車落ち", "Rook", &[82]),
        giving("rook-lance", "飛香落ち", "Rook and lance", &[82, 11]),
        giving("two-piece", "二枚落ち", "Two pieces", &[82, 22]),
        giving("three-piece", "三枚落ち", "Three pieces", &[82, 22, 11]),
        giving("four-piece", "四枚落ち", "Four pieces", &[82, 22, 11, 91]),
        giving("five-piece", "五枚落ち", "Five pieces", &[82, 22, 11, 91, 81]),
        giving("left-five-piece", "左五枚落ち", "Five pieces (left)", &[82, 22, 11, 91, 21]),
        giving("six-piece", "六枚落ち", "Six pieces", &[82, 22, 11, 91, 21, 81]),
        giving("left-seven-piece", "左七枚落ち", "Seven pieces (left)", &[82, 22, 11, 91, 21, 81, 31]),
        giving("right-seven-piece", "右七枚落ち", "Seven pieces (right)", &[82, 22, 11, 91, 21, 81, 71]),
        giving("eight-piece", "八枚落ち", "Eight pieces", &[82, 22, 11, 91, 21, 81, 31, 71]),
        giving("ten-piece", "十枚落ち", "Ten pieces", &[82, 22, 11, 91, 21, 81, 31, 71, 41, 61]),
    ];

    pub fn from_id(id: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|handicap| handicap.id == id)
    }

    /// The one that starts in this position.
    pub fn of(position: &Position) -> Option<&'static Self> {
        let setup = position.setup();
        Self::ALL.iter().find(|handicap| handicap.setup() == setup)
    }

    pub fn name(&self) -> Text {
        Text::new(self.english, self.japanese)
    }

    pub fn setup(&self) -> Setup {
        let mut setup = EVEN_SETUP.clone();
        for &digits in self.removed {
            let [file, rank] = [digits / 10, digits % 10].map(|digit| digit as i8 - 1);
            let square = Square::from_file_rank(File::new(file), Rank::new(rank));
            (setup.board[square.to_index()], setup.turn) = (Piece::NONE, Color::White);
        }
        setup
    }

    pub fn start(&self) -> Position {
        Position::from_setup(&self.setup()).expect("taking pieces away leaves a position")
    }
}

impl Sides {
    /// A game is a handicap game if it starts as one, or if its record calls its players so.
    pub fn of(game: &Game) -> Self {
        let is_named_so = ["下手", "上手"].iter().any(|name| game.header(name).is_some());
        if is_named_so && game.start().setup() != *EVEN_SETUP {
            Self::Handicap
        } else {
            Self::starting_at(game.start())
        }
    }

    /// A handicap is the even start less some of White's pieces, whether or not it has a name.
    pub fn starting_at(start: &Position) -> Self {
        let setup = start.setup();
        let is_kept_or_given = |(&now, &even): (&Piece, &Piece)| {
            now == even || (now.is_empty() && even.color() == Color::White)
        };
        let is_handicap = setup.board != EVEN_SETUP.board
            && setup.hands == EVEN_SETUP.hands
            && setup.board.iter().zip(&EVEN_SETUP.board).all(is_kept_or_given);
        if is_handicap { Self::Handicap } else { Self::Even }
    }

    pub fn name(self, color: Color) -> Message {
        match (self, color) {
            (Self::Even, _) => side_name(color),
            (Self::Handicap, Color::Black) => message!("side.receiver"),
            (Self::Handicap, Color::White) => message!("side.giver"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_start_less_some_of_whites_pieces_is_a_handicap() {
        let sides = |sfen| Sides::starting_at(&Position::from_sfen(sfen).unwrap());
        assert_eq!(sides(crate::STARTPOS), Sides::Even);
        assert_eq!(sides("4k4/9/9/9/9/9/9/9/4K4 w - 1"), Sides::Even);
        assert_eq!(sides("4k4/9/9/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"), Sides::Handicap);
        for handicap in &Handicap::ALL[1..] {
            assert_eq!(Sides::starting_at(&handicap.start()), Sides::Handicap);
            assert_eq!(Handicap::of(&handicap.start()), Some(handicap));
        }
    }
}
