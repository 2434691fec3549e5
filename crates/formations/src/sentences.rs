//! A report in words.

use messages::{Message, Value, message};
use shogi::{Color, Sides};

use crate::{BookExit, Completed, Report, Side, Step};

impl Report {
    /// One line each: the family or the handicap, each side's opening and castles, and the book.
    pub fn summary(&self) -> Vec<Message> {
        self.lines(|_| Vec::new())
    }

    /// The same, with each unfinished castle and each tesuji.
    pub fn sentences(&self) -> Vec<Message> {
        self.lines(|side| {
            let and = |first, next| message!("formations.and", first = first, next = next);
            let all = self.side(side).tesuji.iter().map(Completed::phrase).reduce(and);
            let name = self.sides.name(side);
            let tesuji = all.map(|all| message!("formations.tesuji", side = name, tesuji = all));
            self.unfinished(side).map(|(_, sentence)| sentence).into_iter().chain(tesuji).collect()
        })
    }

    /// What `side`'s unfinished castle still needed, and after how many moves.
    pub fn unfinished(&self, side: Color) -> Option<(usize, Message)> {
        let castle = self.side(side).unfinished.as_ref()?;
        let (side, name, ply) = (self.sides.name(side), &castle.name, castle.ply);
        let steps = list(&castle.missing);
        Some((
            ply,
            message!("formations.unfinished", side = side, name = name, ply = ply, steps = steps),
        ))
    }

    fn lines(&self, more: impl Fn(Color) -> Vec<Message>) -> Vec<Message> {
        let mut lines = vec![match self.sides {
            Sides::Even => message!("formations.family", family = self.family.name()),
            Sides::Handicap => message!("formations.start", start = &self.kind_name()),
        }];
        for side in Color::iter() {
            lines.extend(self.side(side).sentences(self.sides, side).into_iter().chain(more(side)));
        }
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
        let opening = message!("formations.opening", side = side(), opening = opening);
        let castles = message!("formations.castles", side = side(), castles = castles);
        let opening = (sides == Sides::Even).then_some(opening);
        opening.into_iter().chain([castles]).collect()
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
