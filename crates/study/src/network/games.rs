//! Self-play games on disk: a start, and five bytes a move.

use std::path::Path;

use messages::Error;
use shogi::{Position, ShortMove};
use storage::Format;

const FORMAT: Format = Format { kind: "self-play", version: 1 };

#[derive(Clone, Debug, PartialEq)]
pub struct PlayedGame {
    pub start: String,
    pub plies: Vec<Ply>,
    /// For the side that moved first: 1 a win, 0 a draw, -1 a loss.
    pub result: i8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ply {
    pub played: ShortMove,
    /// The search's score before the move, for the mover.
    pub points: i16,
    /// Whether the score is one that an evaluation could know: no check, and no material to win.
    pub quiet: bool,
    /// Whether the move was a random one, so that what follows says nothing of the position.
    pub random: bool,
}

impl PlayedGame {
    /// Calls `visit` on the position before each move. Fails on a game that breaks the rules.
    pub fn replay(&self, mut visit: impl FnMut(usize, &Position)) -> Result<(), Error> {
        let mut position = Position::from_sfen(&self.start)?;
        for (index, ply) in self.plies.iter().enumerate() {
            visit(index, &position);
            position.play(position.check_move(ply.played)?);
        }
        Ok(())
    }

    /// The share of the game won by the mover at `index`.
    pub fn outcome(&self, index: usize) -> f32 {
        0.5 + f32::from(self.result) * if index.is_multiple_of(2) { 0.5 } else { -0.5 }
    }
}

pub fn save(path: &Path, games: &[PlayedGame]) -> Result<(), Error> {
    let mut bytes = Vec::new();
    for game in games {
        bytes.extend([game.result as u8, game.start.len() as u8]);
        bytes.extend((game.plies.len() as u16).to_le_bytes());
        bytes.extend(game.start.bytes());
        for ply in &game.plies {
            bytes.extend(ply.played.raw().to_le_bytes());
            bytes.extend(ply.points.to_le_bytes());
            bytes.push(u8::from(ply.quiet) | u8::from(ply.random) << 1);
        }
    }
    FORMAT.save(path, &bytes)
}

pub fn load(path: &Path) -> Result<Vec<PlayedGame>, Error> {
    let bytes = FORMAT.load(path)?;
    let (mut rest, mut games) = (&bytes[..], Vec::new());
    while !rest.is_empty() {
        games.push(take_game(&mut rest).ok_or_else(|| FORMAT.damaged().in_file(path))?);
    }
    Ok(games)
}

fn take_game(rest: &mut &[u8]) -> Option<PlayedGame> {
    let [result, letters, low, high] = *rest.split_off(..4)?.first_chunk()?;
    let start = str::from_utf8(rest.split_off(..usize::from(letters))?).ok()?.to_owned();
    let plies = rest.split_off(..5 * usize::from(u16::from_le_bytes([low, high])))?;
    let plies = plies.as_chunks().0.iter().map(|&[a, b, c, d, flags]| Ply {
        played: ShortMove::from_raw(u16::from_le_bytes([a, b])),
        points: i16::from_le_bytes([c, d]),
        quiet: flags & 1 != 0,
        random: flags & 2 != 0,
    });
    Some(PlayedGame { start, plies: plies.collect(), result: (result as i8).signum() })
}
