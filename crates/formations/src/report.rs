//! What a game shows of openings, castles and the book, as plain data.

use messages::{Text, message};
use shogi::notation::move_text;
use shogi::{Color, Handicap, Move, Position, Sides};

use crate::army::Army;
use crate::recognise::{Reached, Watcher};
use crate::route::route;
use crate::tesuji::Scene;
use crate::{Book, Catalogue, Family, Formation, Kind};

/// A game may return to the book by transposition, but not after this many moves away.
const MOVES_OUT_OF_BOOK: usize = 16;
const BOOK_MOVES_SHOWN: usize = 3;
/// A castle further off than this, or less than half built, was not what the player was building.
const MOST_STEPS_MISSING: usize = 4;
/// Each missing step counts against a castle as much as this many made count for it.
const MISSING_WEIGHT: i32 = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// `Other` in a handicap game, where the even game's openings do not apply.
    pub family: Family,
    pub sides: Sides,
    /// The handicap that the game starts with, if it is one that has a name.
    pub handicap: Option<&'static Handicap>,
    /// Whether there are any moves, and a book to compare them with.
    pub has_moves: bool,
    pub black: Side,
    pub white: Side,
    /// `None` if the game ends within the book.
    pub left_book: Option<BookExit>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    /// The most particular of `openings`.
    pub opening: Option<Completed>,
    /// The one of `openings` that it went into from another family, such as 筋違い角.
    pub gambit: Option<Completed>,
    /// In the order reached.
    pub openings: Vec<Completed>,
    /// In the order built.
    pub castles: Vec<Completed>,
    pub unfinished: Option<Unfinished>,
    /// In the order played, whether or not they were good moves.
    pub tesuji: Vec<Completed>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Completed {
    pub id: String,
    pub name: Text,
    /// The completing move, counted from 1; 0 if the formation stood at the start.
    pub ply: usize,
    pub played: Option<Step>,
}

/// The castle that a side was building when the fight began or the record ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Unfinished {
    pub id: String,
    pub name: Text,
    /// The steps start from the position after this many moves.
    pub ply: usize,
    /// The side's own moves, in an order that can be played.
    pub missing: Vec<Step>,
}

/// The move after the game's last book move.
#[derive(Clone, Debug, PartialEq)]
pub struct BookExit {
    pub ply: usize,
    pub played: Step,
    /// The likeliest first; none if the book ends here.
    pub book_moves: Vec<Step>,
}

/// A move, with its notation in both languages.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub usi: String,
    pub text: Text,
}

struct Record<'a> {
    start: &'a Position,
    moves: &'a [Move],
}

impl Report {
    /// Looks at the legal `moves` from `start`.
    pub fn new(catalogue: &Catalogue, book: &Book, start: &Position, moves: &[Move]) -> Self {
        Self::with_sides(catalogue, Some(book), (start, Sides::starting_at(start)), moves)
    }

    /// The same for a game's main line, whose record may say that it is a handicap game. Without
    /// a book, nothing is said of one.
    pub fn of_game(catalogue: &Catalogue, book: Option<&Book>, game: &shogi::Game) -> Self {
        let moves: Vec<_> = game.moves().collect();
        Self::with_sides(catalogue, book, (game.start(), Sides::of(game)), &moves)
    }

    pub fn side(&self, side: Color) -> &Side {
        if side == Color::Black { &self.black } else { &self.white }
    }

    /// The handicap's name, if this is a handicap game.
    pub fn handicap_name(&self) -> Option<Text> {
        let unnamed = || message!("formations.some_handicap").into();
        (self.sides == Sides::Handicap).then(|| self.handicap.map_or_else(unnamed, Handicap::name))
    }

    /// What kind of game it is: the handicap, or else the family.
    pub fn kind_name(&self) -> Text {
        let named = |handicap: &Handicap| message!("formations.handicap", name = &handicap.name());
        match (self.sides, self.handicap) {
            (Sides::Even, _) => self.family.name().into(),
            (Sides::Handicap, None) => message!("formations.some_handicap").into(),
            (Sides::Handicap, Some(handicap)) => named(handicap).into(),
        }
    }

    fn with_sides(
        catalogue: &Catalogue,
        book: Option<&Book>,
        (start, sides): (&Position, Sides),
        moves: &[Move],
    ) -> Self {
        let (record, is_even) = (Record { start, moves }, sides == Sides::Even);
        let watcher = Watcher::after(catalogue, start, moves);
        let named = |opening: Reached| is_even.then(|| record.completed(opening, Color::Black));
        let openings = |side| {
            let mut all: Vec<_> = watcher.openings(side).chain(watcher.gambits(side)).collect();
            all.sort_by_key(|opening| opening.ply);
            all.into_iter().filter_map(named).collect()
        };
        let tesuji = record.tesuji(catalogue);
        let side = |side: Color| Side {
            opening: watcher.opening(side).or(watcher.gambits(side).next()).and_then(named),
            gambit: watcher.opening(side).and(watcher.gambits(side).next()).and_then(named),
            openings: openings(side),
            tesuji: tesuji[side.to_index()].clone(),
            castles: watcher.castles(side).map(|castle| record.completed(castle, side)).collect(),
            unfinished: watcher
                .last_quiet
                .and_then(|ply| record.unfinished(catalogue, watcher.all_castles(side), side, ply)),
        };
        let (black, white) = (side(Color::Black), side(Color::White));
        Self {
            family: if is_even { watcher.family() } else { Family::Other },
            sides,
            handicap: (!is_even).then(|| Handicap::of(start)).flatten(),
            has_moves: book.is_some() && !moves.is_empty(),
            black,
            white,
            left_book: book.and_then(|book| record.book_exit(book)),
        }
    }
}

impl Record<'_> {
    fn after(&self, plies: usize) -> Position {
        let mut position = self.start.clone();
        self.moves[..plies].iter().for_each(|&mv| position.play(mv));
        position
    }

    /// `named_for` is the side whose squares the name uses. An opening has one name for both.
    fn completed(&self, Reached { formation, ply, .. }: Reached, named_for: Color) -> Completed {
        let played = ply.checked_sub(1).map(|at| Step::new(&self.after(at), self.moves[at]));
        Completed { id: formation.id.clone(), name: formation.name_for(named_for), ply, played }
    }

    /// Black's and White's.
    fn tesuji(&self, catalogue: &Catalogue) -> [Vec<Completed>; 2] {
        let (mut before, mut after, mut found) =
            (self.start.clone(), self.start.clone(), [Vec::new(), Vec::new()]);
        for (index, &mv) in self.moves.iter().enumerate() {
            after.play(mv);
            let near = [index.wrapping_sub(2), index + 2].map(|at| self.moves.get(at).copied());
            let scene = Scene { before: &before, after: &after, mv, near };
            let fits = |it: &&Formation| it.tesuji.fits(&scene);
            found[before.turn().to_index()].extend(catalogue.all(Kind::Tesuji).filter(fits).map(
                |tesuji| Completed {
                    id: tesuji.id.clone(),
                    name: tesuji.name.clone(),
                    ply: index + 1,
                    played: Some(Step::new(&before, mv)),
                },
            ));
            before.play(mv);
        }
        found
    }

    /// The castle with the most done and the least to do, unless a finished one is as large.
    fn unfinished(
        &self,
        catalogue: &Catalogue,
        built: &[Reached],
        side: Color,
        ply: usize,
    ) -> Option<Unfinished> {
        let position = self.after(ply);
        let army = Army::of(&position, side);
        let goal = |castle: &Formation| castle.diagrams[0].required().collect::<Army>();
        let size = |castle: &Formation| Army::home().distance(&goal(castle)) as i32;
        let worth = |castle, missing: usize| size(castle) - (1 + MISSING_WEIGHT) * missing as i32;
        let mut bar = built.iter().map(|castle| size(castle.formation)).max().unwrap_or(i32::MIN);
        let mut best = None;
        for castle in catalogue.all(Kind::Castle) {
            let most_missing = MOST_STEPS_MISSING.min(size(castle) as usize / 2);
            let is_worthy = |missing| missing <= most_missing && worth(castle, missing) > bar;
            if built.iter().all(|known| known.formation.id != castle.id)
                && is_worthy(army.distance(&goal(castle)) as usize)
                && let Some(missing) = steps(&position, side, castle)
                && is_worthy(missing.len())
            {
                bar = worth(castle, missing.len());
                best = Some(Unfinished {
                    id: castle.id.clone(),
                    name: castle.name_for(side),
                    ply,
                    missing,
                });
            }
        }
        best
    }

    fn book_exit(&self, book: &Book) -> Option<BookExit> {
        let (mut position, mut followed) = (self.start.clone(), 0);
        for (index, &mv) in self.moves.iter().enumerate() {
            if book.moves(&position).iter().any(|known| known.to_move() == mv.to_move()) {
                followed = index + 1;
            } else if index >= followed + MOVES_OUT_OF_BOOK {
                break;
            }
            position.play(mv);
        }
        let (&played, position) = (self.moves.get(followed)?, self.after(followed));
        let known = book.moves(&position).into_iter().take(BOOK_MOVES_SHOWN);
        let book_moves = known.map(|mv| Step::new(&position, mv)).collect();
        Some(BookExit { ply: followed + 1, played: Step::new(&position, played), book_moves })
    }
}

/// The moves that would finish `castle`, if there are some and all are legal.
fn steps(position: &Position, side: Color, castle: &Formation) -> Option<Vec<Step>> {
    let mut position = position.clone();
    let mut steps = Vec::new();
    for stride in route(&position, side, castle, |_| false)? {
        if position.turn() != side {
            if position.is_in_check() {
                return None;
            }
            position.pass();
        }
        let mv = position.check_move(stride.played_by(side)).ok()?;
        steps.push(Step::new(&position, mv));
        position.play(mv);
    }
    castle.fitting(&position, side).map(|_| steps).filter(|steps| !steps.is_empty())
}

impl Step {
    fn new(position: &Position, mv: Move) -> Self {
        Self { usi: mv.to_usi(), text: Text::from_fn(|lang| move_text(position, mv, lang)) }
    }
}
