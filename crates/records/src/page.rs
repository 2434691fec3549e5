//! The text of a game being written, and what its format could not hold.

use std::collections::BTreeSet;

use messages::{Message, message};
use shogi::Ending;

use crate::endings::Words;
use crate::printable;
use crate::text::is_unsafe;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    Moves,
    Branches,
    Comments,
    Bookmarks,
    Times,
    Fractions,
    Headers,
    RepeatedHeaders,
    HeaderNames,
    Ending,
    ExactEnding,
    MoveNumber,
    Controls,
    Commas,
}

#[derive(Default)]
pub struct Page {
    pub text: String,
    pub losses: BTreeSet<Loss>,
}

impl Page {
    pub fn line(&mut self, line: &str) {
        self.text.push_str(line);
        self.text.push('\n');
    }

    /// A line that has someone's words in it, which must not become lines of their own.
    pub fn words(&mut self, prefix: &str, words: &str) {
        self.lose_if(words.contains(is_unsafe), Loss::Controls);
        self.text.push_str(prefix);
        self.line(&printable(words));
    }

    pub fn lose_if(&mut self, lost: bool, loss: Loss) {
        if lost {
            self.losses.insert(loss);
        }
    }

    /// A format's word for an ending, or for the nearest that it has.
    pub fn ending(&mut self, words: &Words, ending: Ending) -> &'static str {
        let nearest = match ending {
            Ending::Lost | Ending::LostByDefault => Ending::Resigned,
            _ => Ending::Interrupted,
        };
        let word = words.write(ending);
        self.lose_if(word.is_none(), Loss::ExactEnding);
        word.or(words.write(nearest)).unwrap_or_default()
    }
}

impl Loss {
    pub fn describe(self, format: &str) -> Message {
        let what = match self {
            Self::Moves => return message!("lost.moves", format = format),
            Self::HeaderNames => return message!("lost.header_names", format = format),
            Self::ExactEnding => return message!("lost.exact_ending", format = format),
            Self::Controls => return message!("lost.controls"),
            Self::Commas => return message!("lost.commas"),
            Self::Branches => message!("lost.branches"),
            Self::Comments => message!("lost.comments"),
            Self::Bookmarks => message!("lost.bookmarks"),
            Self::Times => message!("lost.times"),
            Self::Fractions => message!("lost.fractions"),
            Self::Headers => message!("lost.headers"),
            Self::RepeatedHeaders => message!("lost.repeated_headers"),
            Self::Ending => message!("lost.ending"),
            Self::MoveNumber => message!("lost.move_number"),
        };
        message!("lost.left_out", format = format, what = what)
    }
}
