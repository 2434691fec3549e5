//! Learns the weights that order the engine's quiet moves, from the quiet moves that people chose.

use engine::ordering::{self, TRAITS, WEIGHTS};
use messages::{Error, error};
use shogi::Game;

/// Openings repeat, and would outweigh the positions where order matters.
const SKIPPED_MOVES: usize = 20;
const EPOCHS: usize = 2;
/// For AdaGrad. The starting sum keeps a rare weight from leaping at its first example.
const RATE: f32 = 0.2;
const FIRST_SQUARES: f32 = 0.3;

pub struct Learned {
    pub file: Vec<u8>,
    pub positions: usize,
    /// How often the move played came first in the last epoch, before it was learned from.
    pub agreement: f64,
}

/// A softmax over each position's quiet moves. The same games give the same file.
pub fn learn(games: &[Game]) -> Result<Learned, Error> {
    let (mut weights, mut squares) = (vec![0.0; WEIGHTS], vec![FIRST_SQUARES; WEIGHTS]);
    let (mut order, mut random) = (Vec::from_iter(games), fastrand::Rng::with_seed(1));
    let (mut positions, mut agreed) = (0, 0);
    for _ in 0..EPOCHS {
        (positions, agreed) = (0, 0);
        random.shuffle(&mut order);
        for game in &order {
            let mut position = game.start().clone();
            for (index, played) in game.moves().enumerate() {
                let (moves, traits): (Vec<_>, Vec<_>) =
                    ordering::quiet_moves(&position).into_iter().unzip();
                let chosen = moves.iter().position(|&mv| mv == played);
                if let Some(chosen) = chosen.filter(|_| index >= SKIPPED_MOVES) {
                    agreed += usize::from(step(&mut weights, &mut squares, &traits, chosen));
                    positions += 1;
                }
                position.play(played);
            }
        }
    }
    if positions == 0 {
        return Err(error!(NotEnoughData, "training.no_quiet_moves", skipped = SKIPPED_MOVES));
    }
    let agreement = agreed as f64 / positions as f64;
    Ok(Learned { file: ordering::to_bytes(&weights), positions, agreement })
}

/// Returns whether the `chosen` move was already the likeliest.
fn step(weights: &mut [f32], squares: &mut [f32], moves: &[[u16; TRAITS]], chosen: usize) -> bool {
    let odds = |traits: &[u16; TRAITS]| {
        traits.iter().map(|&number| weights[usize::from(number)]).sum::<f32>().exp()
    };
    let odds: Vec<_> = moves.iter().map(odds).collect();
    let total: f32 = odds.iter().sum();
    for (index, traits) in moves.iter().enumerate() {
        let error = odds[index] / total - f32::from(index == chosen);
        for number in traits.map(usize::from) {
            squares[number] += error * error;
            weights[number] -= RATE * error / squares[number].sqrt();
        }
    }
    odds.iter().filter(|&&other| other >= odds[chosen]).count() == 1
}

#[cfg(test)]
mod tests {
    use messages::ErrorKind;
    use shogi::{Position, Step};

    use super::*;

    /// Both rooks go to and fro.
    fn shuffle(moves: usize) -> Game {
        let (mut game, mut position) = (Game::new(Position::start()), Position::start());
        let cycle = ["2h3h", "8b7b", "3h2h", "7b8b"].into_iter().cycle();
        cycle.take(moves).fold(Game::ROOT, |node, usi| {
            let mv = position.parse_move(usi).unwrap();
            position.play(mv);
            game.add(node, Step::Move(mv))
        });
        game
    }

    #[test]
    fn a_habit_is_learned() {
        let learned = learn(&vec![shuffle(SKIPPED_MOVES + 6); 20]).unwrap();
        assert_eq!((learned.positions, learned.agreement), (120, 1.0));
    }

    #[test]
    fn openings_alone_are_refused() {
        let refusal = learn(&[shuffle(SKIPPED_MOVES)]).err().unwrap();
        assert_eq!(refusal.kind(), ErrorKind::NotEnoughData);
    }
}
