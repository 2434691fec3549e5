//! Choosing the positions that a match starts from.

use std::collections::HashSet;

use shogi::{Color, Game, History};

/// The distinct positions after `plies` moves of the games, in an order that `seed` decides. A
/// shorter record, such as a bare position, gives its last position unless the game ended there.
pub fn openings(games: impl IntoIterator<Item = Game>, plies: usize, seed: u64) -> Vec<History> {
    let mut seen = HashSet::new();
    let mut openings = Vec::new();
    for game in games {
        let history = game.history(plies);
        let position = history.position();
        let decided = game.winner().is_some() && game.moves().nth(plies).is_none();
        let kings = [Color::Black, Color::White].map(|color| position.king_square(color));
        let playable = kings.iter().all(|king| !king.is_none()) && position.verdict().is_none();
        if playable && !decided && seen.insert(position.sfen()) {
            openings.push(history);
        }
    }
    fastrand::Rng::with_seed(seed).shuffle(&mut openings);
    openings
}

/// Tells one list of openings from another.
pub(super) fn fingerprint(openings: &[History]) -> String {
    let mut checksum = crc32fast::Hasher::new();
    openings.iter().for_each(|opening| checksum.update(opening.usi().as_bytes()));
    format!("{}:{:08x}", openings.len(), checksum.finalize())
}

#[cfg(test)]
mod tests {
    use shogi::{Ending, Position, Step};

    use super::*;

    fn game(moves: &str, ending: Option<Ending>) -> Game {
        let history = usi::parse_position(&format!("startpos moves {moves}")).unwrap();
        let steps = history.moves().iter().map(|&mv| Step::Move(mv)).chain(ending.map(Step::End));
        let mut game = Game::new(Position::start());
        steps.fold(Game::ROOT, |node, step| game.add(node, step));
        game
    }

    #[test]
    fn transpositions_finished_games_and_problems_are_left_out() {
        let games = [
            game("7g7f 3c3d 2g2f 8c8d", Some(Ending::Resigned)),
            game("2g2f 3c3d 7g7f 4c4d", None),
            game("5g5f 5c5d", Some(Ending::Resigned)),
            game("1g1f", None),
            Game::new(Position::from_sfen("4k4/9/4P4/9/9/9/9/9/9 b G").unwrap()),
        ];
        let mut found: Vec<_> = openings(games, 3, 0).iter().map(History::usi).collect();
        found.sort();
        assert_eq!(
            found,
            ["position startpos moves 1g1f", "position startpos moves 7g7f 3c3d 2g2f"]
        );
    }
}
