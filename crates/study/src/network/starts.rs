//! The positions that self-play starts from: those of people's games, some with a handicap.

use fastrand::Rng;
use shogi::{Color, Game, Handicap, Move, Piece, Position};

/// One start in this many has an entering king, and one in this many a handicap, as few games do.
const ENTERED_ODDS: u32 = 25;
const HANDICAP_ODDS: u32 = 25;
/// The handicaps up to six pieces, and the moves within which a game can do without those pieces.
const HANDICAPS: std::ops::Range<usize> = 1..13;
const HANDICAP_PLIES: usize = 36;

/// The main line of a training game.
pub struct HumanGame {
    start: String,
    pub(super) moves: Vec<Move>,
    /// After how many moves a king has first entered.
    entered: Option<usize>,
}

pub(super) struct Starts<'a> {
    games: &'a [HumanGame],
    entering: Vec<&'a HumanGame>,
    is_varied: bool,
}

impl HumanGame {
    pub fn new(game: &Game) -> Self {
        let (mut position, moves) = (game.start().clone(), Vec::from_iter(game.moves()));
        let entered = moves.iter().position(|&mv| {
            position.play(mv);
            has_entered(&position)
        });
        Self { start: game.start().sfen(), moves, entered }
    }

    pub(super) fn after(&self, plies: usize) -> Position {
        let mut position = Position::from_sfen(&self.start).expect("it came from a position");
        self.moves[..plies].iter().for_each(|&mv| position.play(mv));
        position
    }
}

/// Whether a king has crossed the middle of the board.
pub(super) fn has_entered(position: &Position) -> bool {
    let rank = |side| position.king_square(side).to_index() % 9;
    rank(Color::Black) < 4 || rank(Color::White) > 4
}

impl<'a> Starts<'a> {
    /// Only varied ones have more entering kings and handicaps than the games do.
    pub fn new(games: &'a [HumanGame], is_varied: bool) -> Self {
        let entering = games.iter().filter(|game| is_varied && game.entered.is_some()).collect();
        Self { games, entering, is_varied }
    }

    pub fn draw(&self, random: &mut Rng) -> Option<Position> {
        if let Some(game) =
            random.choice(&self.entering).filter(|_| random.u32(..ENTERED_ODDS) == 0)
        {
            return Some(game.after(random.usize(game.entered?..game.moves.len())));
        }
        let game = random.choice(self.games)?;
        if self.is_varied && random.u32(..HANDICAP_ODDS) == 0 {
            let early = game.after(random.usize(..=game.moves.len().min(HANDICAP_PLIES)));
            return Some(
                with_handicap(&early, &Handicap::ALL[random.usize(HANDICAPS)]).unwrap_or(early),
            );
        }
        // Self-play reaches late positions by itself.
        let tenths = [5, 9, 9][random.usize(..3)];
        Some(game.after(random.usize(..=game.moves.len() * tenths / 10)))
    }
}

/// Without such pieces as the handicap takes away, if that leaves a legal position.
fn with_handicap(position: &Position, handicap: &Handicap) -> Option<Position> {
    let mut setup = position.setup();
    for (whole, left) in Handicap::EVEN.setup().board.into_iter().zip(handicap.setup().board) {
        if whole != left {
            *setup.board.iter_mut().find(|piece| **piece == whole)? = Piece::NONE;
        }
    }
    Position::from_setup(&setup).ok()
}
