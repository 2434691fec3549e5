//! What to do before each search of a game: play from the book, or steer towards a formation.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use formations::{Book, Catalogue, Guide, Kind, Plan};
use messages::Error;
use shogi::{History, Move, Repetition};

use engine::Bias;

/// What a user asks of the engine's opening play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wishes {
    /// An id or a name, `auto` or `none`. If both this and `castle` are `none` there is no plan;
    /// otherwise whichever is not named is chosen from the opponent's formation.
    pub opening: String,
    pub castle: String,
    /// Files or folders of the user's own diagrams.
    pub diagrams: Vec<PathBuf>,
    pub book: BookChoice,
    /// The last move number at which the book is used.
    pub book_moves: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BookChoice {
    BuiltIn,
    Off,
    File(PathBuf),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    Book(Move),
    Search(Option<Bias>),
}

pub struct Planner {
    catalogue: Catalogue,
    plan: Option<Plan>,
    own_book: Option<Book>,
    book_moves: usize,
}

impl Default for Wishes {
    fn default() -> Self {
        let (opening, castle) = ("none".to_owned(), "none".to_owned());
        Self { opening, castle, diagrams: Vec::new(), book: BookChoice::BuiltIn, book_moves: 60 }
    }
}

impl Planner {
    /// Reads the files and finds the names.
    pub fn new(wishes: &Wishes) -> Result<Self, Error> {
        let catalogue = Catalogue::with_files(&wishes.diagrams)?;
        let is_none = |name: &str| name.is_empty() || name.eq_ignore_ascii_case("none");
        let id = |kind, name: &str| {
            let is_named = !is_none(name) && !name.eq_ignore_ascii_case("auto");
            is_named.then(|| catalogue.find(kind, name).map(|found| found.id.clone())).transpose()
        };
        let opening = id(Kind::Opening, &wishes.opening)?;
        let castle = id(Kind::Castle, &wishes.castle)?;
        let has_plan = !is_none(&wishes.opening) || !is_none(&wishes.castle);
        let plan = has_plan.then(|| Plan { opening, castle, insistent: true, ..Plan::default() });
        let (own_book, book_moves) = match &wishes.book {
            BookChoice::BuiltIn => (None, wishes.book_moves),
            BookChoice::Off => (None, 0),
            BookChoice::File(path) => (Some(Book::open(path)?), wishes.book_moves),
        };
        Ok(Self { catalogue, plan, own_book, book_moves })
    }

    /// What had to be left out of the user's book.
    pub fn notes(&self) -> &[Error] {
        self.own_book.as_ref().map_or(&[], Book::notes)
    }

    /// `seed` picks among the book's moves, each as often as it was played.
    pub fn advise(&self, history: &History, seed: u64) -> Advice {
        match self.book_move(history, seed) {
            Some(mv) => Advice::Book(mv),
            None => Advice::Search(
                self.plan.as_ref().map(|plan| bias(plan.guide(&self.catalogue, history))),
            ),
        }
    }

    fn book_move(&self, history: &History, seed: u64) -> Option<Move> {
        let position = history.position();
        // A book does not know how the game came here, and would walk into a draw by repetition.
        let is_repeat =
            position.repetition_state_with_ply(history.moves().len() + 1) != Repetition::None;
        if usize::from(position.game_ply()) > self.book_moves || is_repeat {
            return None;
        }
        let book = self.own_book.as_ref().unwrap_or_else(|| Book::built_in());
        let moves =
            self.plan.clone().unwrap_or_default().book_moves(&self.catalogue, book, history);
        let total: u64 = moves.iter().map(|&(_, weight)| u64::from(weight)).sum();
        let mut hasher = DefaultHasher::new();
        (seed, position.key().low_u64()).hash(&mut hasher);
        let (draw, mut passed) = (hasher.finish().checked_rem(total)?, 0);
        moves.into_iter().find_map(|(mv, weight)| {
            passed += u64::from(weight);
            (draw < passed).then_some(mv)
        })
    }
}

/// A plan's bonuses, in the form that the search takes.
pub fn bias(guide: Guide) -> Bias {
    let mut bias = Bias { root: guide.moves, ..Bias::default() };
    for (piece, square, bonus) in guide.squares {
        bias.squares[piece.to_index()][square.to_index()] = bonus;
    }
    bias
}

#[cfg(test)]
mod tests {
    use formations::Report;
    use shogi::Position;

    use super::*;
    use engine::{Choice, Engine, Evaluation, Limits};

    fn planner(opening: &str, castle: &str) -> Planner {
        let (opening, castle, book) = (opening.to_owned(), castle.to_owned(), BookChoice::Off);
        Planner::new(&Wishes { opening, castle, book, ..Wishes::default() }).unwrap()
    }

    fn after(moves: &str) -> History {
        usi::parse_position(&format!("startpos moves {moves}")).unwrap()
    }

    fn choose(planner: &Planner, history: &History, limits: Limits) -> Move {
        let Advice::Search(bias) = planner.advise(history, 0) else { panic!("the book is off") };
        let mut engine = Engine::new(Evaluation::hand_written());
        match engine.think(history.position(), &Limits { bias, ..limits }).choice {
            Choice::Play(mv) => mv,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn the_engine_builds_what_it_is_asked() {
        let (planner, mut history) = (planner("四間飛車", "Mino Castle"), after(""));
        for shuffle in ["5a5b", "5b5a"].into_iter().cycle().take(10) {
            history.play(choose(&planner, &history, Limits::nodes(2000)));
            history.play(history.position().parse_move(shuffle).unwrap());
        }
        let (catalogue, start) = (Catalogue::built_in(), Position::start());
        let black = Report::new(catalogue, Book::built_in(), &start, history.moves()).black;
        assert_eq!(black.openings[0].id, "fourth-file", "{}", history.usi());
        assert!(black.castles.iter().any(|castle| castle.id == "mino"), "{}", history.usi());
    }

    #[test]
    fn the_step_chosen_does_not_change_with_the_depth() {
        let (planner, history) =
            (planner("fourth-file", "mino"), after("7g7f 3c3d 6g6f 7a6b 2h6h 5a4b"));
        for depth in 1..=7 {
            let limits = Limits { depth: Some(depth), ..Limits::default() };
            assert_eq!(choose(&planner, &history, limits).to_usi(), "5i4h", "depth {depth}");
        }
    }

    #[test]
    fn tactics_come_before_the_plan() {
        let planner = planner("fourth-file", "mino");
        for (moves, answer) in
            [("7g7f 3c3d 2h6h 2b8h+", "8h"), ("7g7f 3c3d 6g6f 8c8d 2h6h 2b6f", "6f")]
        {
            assert!(
                choose(&planner, &after(moves), Limits::nodes(3000)).to_usi().ends_with(answer)
            );
        }
    }

    #[test]
    fn the_book_varies_with_the_seed_and_ends_where_it_is_told() {
        let planner = Planner::new(&Wishes { book_moves: 2, ..Wishes::default() }).unwrap();
        let first = |seed| planner.book_move(&after(""), seed).unwrap().to_usi();
        assert!((1..20).any(|seed| first(seed) != first(0)));
        assert_eq!(planner.advise(&after("7g7f 3c3d"), 0), Advice::Search(None));
    }
}
