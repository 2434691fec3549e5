//! Each format's words for the ways a game ends.

use shogi::Ending::{self, *};

/// A format's words. The first word for an ending is the one written, and the first ending for a
/// word is the one read.
pub struct Words(&'static [(&'static str, Ending)]);

pub const KIF: Words = Words(&[
    ("投了", Resigned),
    ("不詰", NoMate),
    ("不詰み", NoMate),
    ("詰み", Mated),
    ("詰", Mated),
    ("切れ負け", OutOfTime),
    ("時間切れ", OutOfTime),
    ("時間切れ負け", OutOfTime),
    ("時間切", OutOfTime),
    ("Time-up", OutOfTime),
    ("反則勝ち", WonByFoul),
    ("反則負け", LostByFoul),
    ("反則", LostByFoul),
    ("千日手", Repetition),
    ("持将棋", Impasse),
    ("最大手数", MoveLimit),
    ("入玉勝ち", DeclaredWin),
    ("入玉宣言", DeclaredWin),
    ("宣言勝ち", DeclaredWin),
    ("封じ手", Sealed),
    ("中断", Interrupted),
    ("引き分け", Draw),
    ("引分", Draw),
    ("不戦勝", WonByDefault),
    ("不戦敗", LostByDefault),
    ("待った", TakenBack),
    ("エラー", Error),
]);

/// Without their `%`. JKF has the same words.
pub const CSA: Words = Words(&[
    ("TORYO", Resigned),
    ("TSUMI", Mated),
    ("TIME_UP", OutOfTime),
    ("SENNICHITE", Repetition),
    ("JISHOGI", Impasse),
    ("MAX_MOVES", MoveLimit),
    ("KACHI", DeclaredWin),
    ("ILLEGAL_MOVE", LostByFoul),
    ("CHUDAN", Interrupted),
    ("HIKIWAKE", Draw),
    ("FUZUMI", NoMate),
    ("MATTA", TakenBack),
    ("ERROR", Error),
]);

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

    pub fn write(&self, ending: Ending) -> Option<&'static str> {
        self.0.iter().find(|(_, known)| *known == ending).map(|&(word, _)| word)
    }

    /// The ending of the first word in the table that `sentence` contains.
    pub fn find_in(&self, sentence: &str) -> Option<Ending> {
        self.0.iter().find(|(word, _)| sentence.contains(word)).map(|&(_, ending)| ending)
    }

    /// Whether `text` is only the beginning of a word, as when a file is cut short.
    pub fn is_cut(&self, text: &str) -> bool {
        self.0.iter().any(|(word, _)| word.starts_with(text))
    }

    /// Every word, for a message.
    pub fn list(&self) -> String {
        let mut words: Vec<_> = self.0.iter().map(|&(word, _)| word).collect();
        words.dedup();
        words.join(", ")
    }
}
