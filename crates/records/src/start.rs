//! Start positions: the handicaps, and a diagram put together line by line.

use std::mem::discriminant;
use std::sync::LazyLock;

use messages::Error;
use shogi::{Color, File, HandPiece, Handicap, Piece, Position, Rank, Setup, Square};

use crate::fault::{Span, impossible};

/// Most games start here, and a copy is quicker than checking it again.
static EVEN: LazyLock<(Setup, Position)> =
    LazyLock::new(|| (Position::start().setup(), Position::start()));

/// JKF's name for a handicap, by its id.
#[rustfmt::skip]
const PRESETS: [(&str, &str); 16] = [
    ("even", "HIRATE"), ("lance", "KY"), ("right-lance", "KY_R"), ("bishop", "KA"), ("rook", "HI"),
    ("rook-lance", "HIKY"), ("two-piece", "2"), ("three-piece", "3"), ("four-piece", "4"),
    ("five-piece", "5"), ("left-five-piece", "5_L"), ("six-piece", "6"), ("left-seven-piece", "7_L"),
    ("right-seven-piece", "7_R"), ("eight-piece", "8"), ("ten-piece", "10"),
];

/// The handicap with this KIF name, however it is spelt.
pub fn handicap_named(name: &str) -> Option<&'static Handicap> {
    let plain =
        |name: &str| name.replace("10", "十").replace("１０", "十").replace(['ち', '車'], "");
    let kanji = |c| crate::spoken::digit(c).map_or(c, |n| shogi::notation::KANJI_DIGITS[n - 1]);
    let exact = Handicap::ALL.iter().find(|handicap| handicap.japanese == name);
    exact.or_else(|| {
        let name = plain(name).chars().map(kanji).collect::<String>().replace("右五", "五");
        Handicap::ALL.iter().find(|handicap| plain(handicap.japanese) == name)
    })
}

pub fn handicap_of_preset(preset: &str) -> Option<&'static Handicap> {
    Handicap::from_id(PRESETS.iter().find(|(_, known)| *known == preset)?.0)
}

/// A handicap's name in JKF, if every app knows it. `tsshogi` 2.2 reads the others as an even game,
/// in KIF too.
pub fn well_known_preset(handicap: &Handicap) -> Option<&'static str> {
    let (_, preset) = PRESETS.iter().find(|(id, _)| *id == handicap.id)?;
    (!preset.starts_with(['3', '5', '7'])).then_some(preset)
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
