//! Each format's words for the ways a game ends.

use shogi::Ending::{self, *};

/// A format's words. The first word for an ending is the one written, and the first ending for a
/// word is the one read.
pub struct Words(&'static [(&'static str, Ending)]);

pub const JSONL: Words = Words(&[
    ("resign", Resigned),
    ("mate", Mated),
    ("timeout", OutOfTime),
    ("repetition", Repetition),
    ("impasse", Impasse),
    ("move-limit", MoveLimit),
    ("declare", DeclaredWin),
    ("foul", LostByFoul),
    ("foul", WonByFoul),
    ("interrupted", Interrupted),
    ("sealed", Sealed),
    ("draw", Draw),
    ("nomate", NoMate),
    ("default", LostByDefault),
    ("default", WonByDefault),
    ("taken-back", TakenBack),
    ("error", Error),
    ("other", Unknown),
    ("other", Won),
    ("other", Lost),
]);

/// What GUIs put after the moves of a `position` command.
pub const USI: Words = Words(&[
    ("resign", Resigned),
    ("win", DeclaredWin),
    ("rep_draw", Repetition),
    ("draw", Draw),
    ("timeout", OutOfTime),
    ("break", Interrupted),
]);

impl Words {
    pub fn read(&self, word: &str) -> Option<Ending> {
        self.0.iter().find(|(known, _)| *known == word).map(|&(_, ending)| ending)
    }

    /// Every word, for a message.
    pub fn list(&self) -> String {
        let mut words: Vec<_> = self.0.iter().map(|&(word, _)| word).collect();
        words.dedup();
        words.join(", ")
    }
}
