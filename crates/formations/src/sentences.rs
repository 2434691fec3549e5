//! A report in words.

use messages::{Message, Value, message};
use shogi::{Color, Sides};

use crate::{BookExit, Completed, Report, Side, Step};

impl Report {
    /// One line each: the family or the handicap, each side's opening and castles, and the book.
    pub fn sentences(&self) -> Vec<Message> {
        let mut lines = vec![match self.sides {
            Sides::Even => message!("formations.family", family = self.family.name()),
            Sides::Handicap => message!("formations.start", start = &self.kind_name()),
        }];
        lines.extend(self.black.sentences(self.sides, Color::Black));
        lines.extend(self.white.sentences(self.sides, Color::White));
        let in_book = self.has_moves.then(|| message!("formations.in_book"));
        lines.extend(self.left_book.as_ref().map(BookExit::sentence).or(in_book));
        lines
    }
}

impl Side {
    fn sentences(&self, sides: Sides, color: Color) -> Vec<Message> {
        let side = || sides.name(color);
        let none = || message!("formations.none");
        let then = |first, next| message!("formations.then", first = first, next = next);
        let openings = self.gambit.iter().chain(&self.opening);
        let opening = openings.map(Completed::phrase).reduce(then).unwrap_or_else(none);
        let castles = self.castles.iter().map(Completed::phrase).reduce(then).unwrap_or_else(none);
        let unfinished = self.unfinished.as_ref().map(|castle| {
            let (name, ply, steps) = (&castle.name, castle.ply, list(&castle.missing));
            message!("formations.unfinished", side = side(), name = name, ply = ply, steps = steps)
        });
        let opening = message!("formations.opening", side = side(), opening = opening);
        let castles = message!("formations.castles", side = side(), castles = castles);
        let opening = (sides == Sides::Even).then_some(opening);
        opening.into_iter().chain([castles]).chain(unfinished).collect()
    }
}

impl Completed {
    fn phrase(&self) -> Message {
        match &self.played {
            Some(Step { text, .. }) => {
                message!("formations.completed", name = &self.name, ply = self.ply, played = text)
            }
            None => message!("formations.from_start", name = &self.name),
        }
    }
}

impl BookExit {
    fn sentence(&self) -> Message {
        let (ply, played, known) = (self.ply, &self.played.text, list(&self.book_moves));
        match (self.book_moves.is_empty(), ply) {
            (true, 1) => message!("formations.no_book"),
            (true, _) => message!("formations.book_ends", ply = ply, played = played),
            _ => message!("formations.left_book", ply = ply, played = played, known = known),
        }
    }
}

fn list(steps: &[Step]) -> Value {
    let english: Vec<_> = steps.iter().map(|step| step.text.en.as_str()).collect();
    let japanese: Vec<_> = steps.iter().map(|step| step.text.ja.as_str()).collect();
    Value::Bilingual(messages::Text::new(english.join(", "), japanese.join("、")))
}
