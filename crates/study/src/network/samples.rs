//! What the network learns from: win rates from self-play, and people's choices between moves.

use engine::network::Snapshot;
use fastrand::Rng;
use messages::Error;
use shogi::movegen::{self, Captures, MoveList};
use shogi::{Color, Move, Position, Score, exchange};

use super::HumanGame;
use super::games::PlayedGame;

/// A target is this much the next position's target, and the rest its own search's win rate: TD(λ).
/// It looks further ahead than one shallow search does, with less noise than the result has.
const LOOKAHEAD: f32 = 0.6;

#[derive(Clone, Copy)]
pub struct Seen {
    pub snapshot: Snapshot,
    pub turn: Color,
}

#[derive(Clone, Copy)]
pub struct Valued {
    pub position: Seen,
    /// The mover's chance of winning.
    pub target: f32,
}

/// The positions after a person's move, and after another that they could have played.
#[derive(Clone, Copy)]
pub struct Preference {
    pub chosen: Seen,
    pub other: Seen,
}

impl Seen {
    pub fn of(position: &Position) -> Self {
        Self { snapshot: Snapshot::of(position), turn: position.turn() }
    }
}

/// Adds the quiet positions of a game. The result counts only where no random move came between.
pub fn add_values(
    game: &PlayedGame,
    mut result_share: f32,
    samples: &mut Vec<Valued>,
) -> Result<(), Error> {
    let mut targets = vec![0.0; game.plies.len()];
    let mut ahead = None::<f32>;
    for (index, ply) in game.plies.iter().enumerate().rev() {
        let own = Score::from_points(ply.points.into()).win_rate().fraction() as f32;
        if ply.random {
            (ahead, result_share) = (None, 0.0);
        }
        let smoothed = ahead.map_or(own, |ahead| own + LOOKAHEAD * (1.0 - ahead - own));
        targets[index] = smoothed + result_share * (game.outcome(index) - smoothed);
        ahead = Some(smoothed);
    }
    game.replay(|index, position| {
        if game.plies[index].quiet {
            samples.push(Valued { position: Seen::of(position), target: targets[index] });
        }
    })
}

/// Up to `count` choices between quiet moves, in random order. Shallow self-play is slow to learn
/// good shape, and these show it directly, as in Hoki's Bonanza method.
pub fn preferences(games: &[HumanGame], count: usize, random: &mut Rng) -> Vec<Preference> {
    let mut found = Vec::new();
    // Nearly every game gives several, so this bound ends only a search of games that give none.
    for _ in 0..count {
        let Some(game) = random.choice(games).filter(|_| found.len() < count) else { break };
        let mut position = game.after(0);
        for &mv in &game.moves {
            found.extend(preference(&mut position, mv, random));
            position.play(mv);
        }
    }
    random.shuffle(&mut found);
    found
}

fn preference(position: &mut Position, played: Move, random: &mut Rng) -> Option<Preference> {
    const TRIES: usize = 4;
    let chosen = quiet_sequel(position, played)?;
    let moves = position.legal_moves();
    let other = (0..TRIES).find_map(|_| {
        let mv = random.choice(moves.iter()).filter(|&&mv| mv != played)?;
        quiet_sequel(position, *mv)
    })?;
    Some(Preference { chosen, other })
}

/// The position after a move that takes nothing, gives no check, and leaves nothing to be won.
fn quiet_sequel(position: &mut Position, mv: Move) -> Option<Seen> {
    if position.is_capture_move32(mv) || position.gives_check_move32(mv) {
        return None;
    }
    position.play(mv);
    let sequel = winning_capture(position).is_none().then(|| Seen::of(position));
    position.undo(mv);
    sequel
}

/// The legal capture that wins the most material, if any wins some.
pub fn winning_capture(position: &Position) -> Option<Move> {
    let mut captures = MoveList::new();
    movegen::generate::<Captures>(position, &mut captures);
    let winning = captures.iter().filter(|&&mv| exchange::see_ge(position, mv, 1));
    let legal = winning.filter(|mv| position.check_move(mv.to_move()).is_ok());
    legal.max_by_key(|&&mv| exchange::gain(position, mv)).copied()
}

#[cfg(test)]
mod tests {
    use super::super::games::Ply;
    use super::*;

    #[test]
    fn the_result_counts_by_its_share_and_not_across_a_random_move() {
        let (mut position, mut plies) = (Position::start(), Vec::new());
        for random in [true, false, false] {
            let mv = position.legal_moves()[0];
            plies.push(Ply { played: mv.to_move(), points: 0, quiet: true, random });
            position.play(mv);
        }
        let game = PlayedGame { start: Position::start().sfen(), plies, result: 1 };
        let mut samples = Vec::new();
        add_values(&game, 0.5, &mut samples).unwrap();
        let targets: Vec<f32> = samples.iter().map(|sample| sample.target).collect();
        assert_eq!(targets, [0.5, 0.25, 0.75]);
    }
}
