//! Start positions: the handicaps, and a diagram put together line by line.

use std::mem::discriminant;
use std::sync::LazyLock;

use messages::Error;
use shogi::{Color, File, HandPiece, Piece, Position, Rank, Setup, Square};

use crate::fault::{Span, impossible};

/// Most games start here, and a copy is quicker than checking it again.
static EVEN: LazyLock<(Setup, Position)> =
    LazyLock::new(|| (Position::start().setup(), Position::start()));

pub struct Handicap {
    pub kif: &'static str,
    pub jkf: &'static str,
    /// White's squares that are empty, as file and rank.
    removed: &'static [u8],
    /// Whether every app knows its name. `tsshogi` 2.2 reads the others as an even game.
    pub well_known: bool,
}

const fn handicap(kif: &'static str, jkf: &'static str, removed: &'static [u8]) -> Handicap {
    Handicap { kif, jkf, removed, well_known: true }
}

const fn rare(kif: &'static str, jkf: &'static str, removed: &'static [u8]) -> Handicap {
    Handicap { kif, jkf, removed, well_known: false }
}

pub const HANDICAPS: [Handicap; 18] = [
    handicap("平手", "HIRATE", &[]),
    handicap("香落ち", "KY", &[11]),
    handicap("右香落ち", "KY_R", &[91]),
    handicap("角落ち", "KA", &[22]),
    handicap("飛車落ち", "HI", &[82]),
    handicap("飛香落ち", "HIKY", &[82, 11]),
    handicap("二枚落ち", "2", &[82, 22]),
    rare("三枚落ち", "3", &[82, 22, 11]),
    handicap("四枚落ち", "4", &[82, 22, 11, 91]),
    rare("五枚落ち", "5", &[82, 22, 11, 91, 81]),
    rare("左五枚落ち", "5_L", &[82, 22, 11, 91, 21]),
    handicap("六枚落ち", "6", &[82, 22, 11, 91, 21, 81]),
    rare("左七枚落ち", "7_L", &[82, 22, 11, 91, 21, 81, 31]),
    rare("右七枚落ち", "7_R", &[82, 22, 11, 91, 21, 81, 71]),
    handicap("八枚落ち", "8", &[82, 22, 11, 91, 21, 81, 31, 71]),
    handicap("十枚落ち", "10", &[82, 22, 11, 91, 21, 81, 31, 71, 41, 61]),
    rare("両香落ち", "", &[11, 91]),
    rare("右五枚落ち", "", &[82, 22, 11, 91, 81]),
];

impl Handicap {
    /// The handicap with this KIF name, however it is spelt.
    pub fn named(name: &str) -> Option<&'static Self> {
        let plain =
            |name: &str| name.replace("10", "十").replace("１０", "十").replace(['ち', '車'], "");
        let kanji = |c| crate::spoken::digit(c).map_or(c, |n| shogi::notation::KANJI_DIGITS[n - 1]);
        let exact = HANDICAPS.iter().find(|handicap| handicap.kif == name);
        exact.or_else(|| {
            let name: String = plain(name).chars().map(kanji).collect();
            HANDICAPS.iter().find(|handicap| plain(handicap.kif) == name)
        })
    }

    pub fn of(position: &Position) -> Option<&'static Self> {
        let setup = position.setup();
        HANDICAPS.iter().find(|handicap| handicap.setup() == setup)
    }

    pub fn setup(&self) -> Setup {
        let mut setup = EVEN.0.clone();
        for square in self.removed.iter().filter_map(|&n| square((n / 10).into(), (n % 10).into()))
        {
            setup.board[square.to_index()] = Piece::NONE;
            setup.turn = Color::White;
        }
        setup
    }
}

/// The square on a file and a rank that count from 1.
pub fn square(file: usize, rank: usize) -> Option<Square> {
    let on_board = (1..=9).contains(&file) && (1..=9).contains(&rank);
    on_board.then(|| Square::from_file_rank(File::new(file as i8 - 1), Rank::new(rank as i8 - 1)))
}

/// The file and the rank, from 1.
pub fn coordinates(square: Square) -> (usize, usize) {
    (square.file().to_index() + 1, square.rank().to_index() + 1)
}

/// A position being read, which remembers its lines so as to blame the right one.
#[derive(Default)]
pub struct Diagram<'a> {
    pub setup: Setup,
    /// The side that holds all the pieces that are nowhere else.
    pub holds_rest: Option<Color>,
    /// Each line, and the setup after it.
    stages: Vec<(Span<'a>, Setup)>,
}

impl<'a> Diagram<'a> {
    /// More lines than any real diagram has.
    const MAX_STAGES: usize = 64;

    /// Fills a rank, counted from 1, with pieces from file 9 down.
    pub fn set_rank(&mut self, rank: usize, pieces: [Piece; 9]) {
        for (square, piece) in (1..=9).rev().filter_map(|file| square(file, rank)).zip(pieces) {
            self.setup.board[square.to_index()] = piece;
        }
    }

    pub fn hold(&mut self, color: Color, piece: HandPiece, count: u32) {
        let held = &mut self.setup.hands[color.to_index()][piece.to_index()];
        *held = held.saturating_add(count);
    }

    /// Call after each line that changes the setup.
    pub fn record(&mut self, line: Span<'a>) {
        self.stages.truncate(Self::MAX_STAGES);
        self.stages.push((line, self.setup.clone()));
    }

    pub fn last_line(&self) -> Option<Span<'a>> {
        self.stages.last().map(|stage| stage.0)
    }

    pub fn finish(&mut self, fallback: Span) -> Result<Position, Error> {
        if let Some(color) = self.holds_rest {
            for piece in HandPiece::iter() {
                let kind = piece.to_piece_type();
                self.hold(
                    color,
                    piece,
                    Setup::full_set(kind).saturating_sub(self.setup.count(kind)),
                );
            }
        }
        if self.setup == EVEN.0 {
            return Ok(EVEN.1.clone());
        }
        Position::from_setup(&self.setup).map_err(|cause| {
            let has_cause = |setup: &Setup| {
                let setup = Setup { turn: self.setup.turn, ..setup.clone() };
                Position::from_setup(&setup)
                    .is_err_and(|other| discriminant(&other) == discriminant(&cause))
            };
            let guilty = self.stages.iter().rev().take_while(|(_, setup)| has_cause(setup)).last();
            let line = guilty.map(|stage| stage.0).or(self.last_line()).unwrap_or(fallback);
            line.fault(impossible(cause))
        })
    }
}
