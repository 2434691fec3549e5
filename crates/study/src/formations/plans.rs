//! Whether the engine builds the castle asked of it, and what that costs.

use std::collections::HashSet;

use arena::Tally;
use engine::Evaluation;
use formations::{Book, Catalogue, Report};
use messages::Error;
use opponent::plan::{Advice, BookChoice, Planner, Wishes};
use serde::Serialize;
use shogi::{Color, History, Move, PieceType, Position};

use super::ADJUDICATION;
use super::player::Advised;
use crate::matches::{Limits, Match, PlayedGame, Player, Side};

/// Openings and castles, by id.
pub const COMMON_PLANS: [[&str; 2]; 10] = [
    ["fourth-file", "mino"],
    ["fourth-file", "ranging-anaguma"],
    ["third-file", "high-mino"],
    ["central", "half-mino"],
    ["opposing", "silver-crown"],
    ["yagura", "yagura"],
    ["snowroof", "snowroof"],
    ["static-rook", "static-anaguma"],
    ["static-rook", "left-mino"],
    ["climbing-silver", "boat"],
];

const DEADLINE: usize = 50;

/// One plan, against the same engine with none.
pub struct PlanTrial<'a> {
    /// The ids of the opening and the castle, or `auto`.
    pub plan: [&'a str; 2],
    pub evaluation: &'a Evaluation,
    pub nodes: u64,
    pub jobs: usize,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Completion {
    pub games: usize,
    /// Those in which nothing but pawns and bishops had been captured by move 50.
    pub quiet: usize,
    /// The quiet games in which the castle was complete by then.
    pub completed: usize,
    /// The quiet games in which the opening was reached.
    pub opened: usize,
    /// The games of any kind in which the castle was complete by then.
    pub completed_in_all: usize,
}

impl PlanTrial<'_> {
    /// Plays the first 50 moves of `pairs` games with each colour. The engine has its book, but the
    /// opponent's first two moves are random, and the first is not in the book.
    pub fn completion(
        &self,
        pairs: usize,
        mut progress: impl FnMut(),
    ) -> Result<Completion, Error> {
        let mut completion = Completion::default();
        for seed in 0..pairs as u64 {
            let mut games = self.games();
            games.rules.max_moves = DEADLINE;
            let players = || {
                let mut random = fastrand::Rng::with_seed(seed);
                let stray =
                    Advised::boxed(self.evaluation, move |history| stray(history, &mut random));
                Ok([self.planner(BookChoice::BuiltIn, seed)?, stray])
            };
            games.play(players, |_, pair| {
                pair.iter().for_each(|game| self.count(game, &mut completion))
            })?;
            progress();
        }
        Ok(completion)
    }

    /// Plays whole games without the book, each pair from a different first two moves of each side.
    pub fn cost(&self, pairs: usize, mut progress: impl FnMut()) -> Result<Tally, Error> {
        let mut games =
            Match { openings: neutral_starts(), pairs, jobs: self.jobs, ..self.games() };
        games.rules.adjudicate = Some(ADJUDICATION);
        let free = || Advised::boxed(self.evaluation, |_| Advice::Search(None));
        let players = || Ok([self.planner(BookChoice::Off, 0)?, free()]);
        Ok(games.play(players, |_, _| progress())?.tally)
    }

    fn games(&self) -> Match {
        Match::new([self.plan.join("+"), "free".to_owned()], [Limits::nodes(self.nodes); 2])
    }

    fn planner(&self, book: BookChoice, seed: u64) -> Result<Box<dyn Player>, Error> {
        let [opening, castle] = self.plan.map(str::to_owned);
        let planner = Planner::new(&Wishes { opening, castle, book, ..Wishes::default() })?;
        Ok(Advised::boxed(self.evaluation, move |history| planner.advise(history, seed)))
    }

    fn count(&self, game: &PlayedGame, completion: &mut Completion) {
        let (mut history, mut is_quiet) = (History::new(Position::start()), true);
        for usi in game.moves.split_whitespace() {
            let mv = history.position().parse_move(usi).expect("the referee allowed the move");
            let taken = history.position().piece_on(mv.to_sq()).base_piece_type();
            is_quiet &= matches!(taken, PieceType::NONE | PieceType::PAWN | PieceType::BISHOP);
            history.play(mv);
        }
        let (catalogue, book) = (Catalogue::built_in(), Book::built_in());
        let report = Report::new(catalogue, book, &Position::start(), history.moves());
        let side = if game.first == Side::Black { report.black } else { report.white };
        let is_opened = side.openings.iter().any(|opening| opening.id == self.plan[0]);
        let is_built = side.castles.iter().any(|castle| castle.id == self.plan[1]);
        completion.games += 1;
        completion.quiet += usize::from(is_quiet);
        completion.completed += usize::from(is_quiet && is_built);
        completion.opened += usize::from(is_quiet && is_opened);
        completion.completed_in_all += usize::from(is_built);
    }
}

/// An opponent who leaves the book at once, but gives nothing away.
fn stray(history: &History, random: &mut fastrand::Rng) -> Advice {
    let position = history.position();
    if history.moves().len() >= 4 {
        return Advice::Search(None);
    }
    let known = Book::built_in().moves(position);
    let is_stray = |mv: &Move| {
        known.iter().all(|known| known.to_move() != mv.to_move())
            && position.is_square_empty(mv.to_sq())
            && !position.is_attacked_by(mv.to_sq(), position.turn().flip())
    };
    let moves: Vec<_> = position.legal_moves().iter().copied().filter(is_stray).collect();
    random.choice(moves).map_or(Advice::Search(None), Advice::Book)
}

/// Positions after four pawn moves that commit neither side to a wing, in a fixed random order.
fn neutral_starts() -> Vec<History> {
    const PUSHES: [&str; 6] = ["7g7f", "1g1f", "9g9f", "5g5f", "4g4f", "3g3f"];
    let mut starts = vec![History::new(Position::start())];
    for side in [Color::Black, Color::White, Color::Black, Color::White] {
        let push = |history: &History, usi| {
            let mv = shogi::ShortMove::from_usi(usi)?;
            let mv =
                history.position().check_move(if side == Color::Black { mv } else { mv.flip() });
            let mut next = history.clone();
            next.play(mv.ok()?);
            Some(next)
        };
        starts =
            starts.iter().flat_map(|start| PUSHES.map(|usi| push(start, usi))).flatten().collect();
    }
    let mut seen = HashSet::new();
    starts.retain(|start| seen.insert(start.position().sfen()));
    fastrand::Rng::with_seed(0).shuffle(&mut starts);
    starts
}
