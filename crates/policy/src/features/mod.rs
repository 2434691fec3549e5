//! Describes a position, and each of its moves, as rows of the network.
//!
//! Nothing here searches. A move is judged by the board before it, the board after it, and the board
//! after the cheapest piece takes it back; the one thing read out is a mate in one. Tactical features
//! are mirrored towards the nearer king, so what is learnt on one wing serves on the other.

mod consequences;
mod moves;
mod position;
mod survey;
mod view;
mod writer;

use std::sync::LazyLock;

use shogi::movegen::MoveList;
use shogi::{Color, History, Move, Position, Square};

use crate::Level;
use crate::kernels::RowId;
use crate::network::{CONTEXT_PARTS, DENSE_ROWS};
use crate::precedents::{CIRCUMSTANCES, Circumstances, PrecedentView, Precedents};
use survey::{MEASURES, Survey};
pub(crate) use view::View;
use writer::Writer;

/// The number of moves back to the mover's previous turn.
const ROUND: usize = 2;

/// One position, ready to be described.
pub struct Scene<'a> {
    position: Position,
    played: &'a [Move],
    level: Level,
    us: Color,
    view: View,
    /// Like every pair here, this has the mover's value first and the opponent's second.
    kings: [Square; 2],
    survey: Survey,
    measures: [[usize; MEASURES]; 2],
    /// The opponent would mate at once if it were their turn.
    under_mate_threat: bool,
    /// The mover's previous turn. What was passed over then is seldom played now.
    earlier: Option<(Survey, MoveList)>,
    /// How many moves ago each square last changed.
    ages: [u8; Square::COUNT],
    precedents: PrecedentView<'a>,
    circumstances: Circumstances,
    /// How many games have met each circumstance.
    familiarity: [u32; CIRCUMSTANCES],
}

/// Where the features lie in the network's table, after the dense layers.
#[derive(Clone, Copy)]
pub struct Layout {
    /// The first row of a move's features. A position's come before it.
    pub moves: usize,
    pub rows: usize,
}

pub fn layout() -> Layout {
    static LAYOUT: LazyLock<Layout> = LazyLock::new(|| {
        let (history, none) = (History::new(Position::start()), Precedents::count(Vec::new()));
        let mut scene = Scene::new(&history, Level::Pro, none.all());
        let mut writer = Writer { ids: &mut Vec::new(), next: DENSE_ROWS, stride: CONTEXT_PARTS };
        scene.write_position(&mut writer);
        let moves = writer.next;
        writer.stride = 1;
        let mv = history.position().parse_move("7g7f").expect("the move is legal");
        scene.write_move(mv, &mut writer);
        assert!(RowId::try_from(writer.next).is_ok(), "every row has an id");
        Layout { moves, rows: writer.next }
    });
    *LAYOUT
}

impl<'a> Scene<'a> {
    pub fn new(history: &'a History, level: Level, precedents: PrecedentView<'a>) -> Self {
        let (mut position, played) = (history.position().clone(), history.moves());
        let us = position.turn();
        let earlier = played.last_chunk::<ROUND>().map(|round| {
            round.iter().rev().for_each(|&mv| position.undo(mv));
            let earlier = (Survey::of(&position), position.legal_moves());
            round.iter().for_each(|&mv| position.play(mv));
            earlier
        });
        let survey = Survey::of(&position);
        let circumstances = Circumstances::new(history, level);
        Self {
            played,
            level,
            us,
            view: View::of(us),
            kings: [us, !us].map(|side| survey::king(&position, side)),
            measures: [us, !us].map(|side| survey.measures(&position, side)),
            under_mate_threat: consequences::is_under_mate_threat(&mut position, &survey),
            survey,
            earlier,
            ages: ages(played),
            precedents,
            familiarity: circumstances.keys.map(|key| precedents.games(key)),
            circumstances,
            position,
        }
    }

    /// Appends the position's features, each as the first of its rows.
    pub fn describe_position(&self, ids: &mut Vec<RowId>) {
        self.write_position(&mut Writer { ids, next: DENSE_ROWS, stride: CONTEXT_PARTS });
    }

    /// Appends the features of a legal move.
    pub fn describe_move(&mut self, mv: Move, ids: &mut Vec<RowId>) {
        let mut writer = Writer { ids, next: layout().moves, stride: 1 };
        self.write_move(mv, &mut writer);
        debug_assert_eq!(writer.next, layout().rows);
    }

    /// Appends only the first few features of a legal move, which cost next to nothing.
    pub fn outline_move(&self, mv: Move, ids: &mut Vec<RowId>) {
        let mut writer = Writer { ids, next: layout().moves, stride: 1 };
        self.write_outline(&self.candidate(mv), &mut writer);
    }

    /// The move `back` moves before the last one.
    fn past(&self, back: usize) -> Option<Move> {
        self.played.iter().nth_back(back).copied()
    }

    fn piece(&self, square: Square) -> usize {
        self.view.piece(self.position.piece_on(square))
    }
}

fn ages(played: &[Move]) -> [u8; Square::COUNT] {
    const REMEMBERED: u8 = 32;
    let mut ages = [REMEMBERED; Square::COUNT];
    for (age, mv) in (0..REMEMBERED).zip(played.iter().rev()) {
        for square in [Some(mv.to_sq()), origin(*mv)].into_iter().flatten() {
            ages[square.to_index()] = ages[square.to_index()].min(age);
        }
    }
    ages
}

fn origin(mv: Move) -> Option<Square> {
    (!mv.is_drop()).then(|| mv.from_sq())
}
