//! A game of Ayo: reading one, playing moves in it, and writing it.

use std::path::Path;

use ayo::ogn;
use messages::{Error, Lang, Text, error};
use records::printable;
use serde::Serialize;

use super::{AyoFrame, sentences};

/// A game, or a position with no moves yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(crate) inner: ayo::Game,
    name: String,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The rule that ended it.
    pub ending: Ending,
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// South's seeds and North's, with any that the ending gave them from the board.
    pub seeds: [u8; 2],
    /// How many moves had been played. A record may go on, as people do.
    pub ply: usize,
}

id_enum! {
    /// A rule set. They differ only in grand slams, which would capture all the opponent's seeds,
    /// and in what a repeated position means.
    Rules mirrors ayo::Rules {
        /// A grand slam is illegal unless every move is one. After a repetition each keeps their row.
        Ayo = "ayo",
        /// A grand slam is legal and captures nothing. After a repetition each keeps their row.
        Abapa = "abapa",
        /// A grand slam is illegal unless every move is one. A repetition splits the seeds evenly.
        Awari = "awari",
    }
}

id_enum! {
    /// A side in Ayo.
    Side mirrors ayo::Side {
        /// It owns pits A to F, and moves first.
        South = "south",
        /// It owns pits a to f.
        North = "north",
    }
}

id_enum! {
    /// A rule that ends a game.
    Ending mirrors ayo::Ending {
        /// A player has 25 seeds.
        Majority = "majority",
        /// The mover has no seeds, or cannot feed an opponent who has none.
        NoMove = "no_move",
        /// A position came again with the same player to move.
        Repetition = "repetition",
    }
}

impl Game {
    /// The start of a game.
    pub fn new(rules: Rules) -> Self {
        Self { inner: ayo::Game::new(rules.inner()), name: "startpos".to_owned() }
    }

    /// A position, `startpos`, or moves from the start such as `FfEa`. The text becomes its name.
    pub fn parse(text: &str, rules: Rules) -> Result<Self, Error> {
        let mut inner = ayo::Game::new(rules.inner());
        match text.trim() {
            "startpos" => {}
            moves if is_move_string(moves) => inner.replay(moves)?,
            position => inner = ayo::Game::from_position(position.parse()?, rules.inner()),
        }
        Ok(Self { inner, name: printable(text) })
    }

    /// Whether `text` has the shape that [`Game::parse`] reads, rather than that of a file's name.
    pub fn is_literal(text: &str) -> bool {
        is_move_string(text) || is_position(text)
    }

    /// Whether bytes are the start of what [`Game::read`] reads, and not of a record of shogi.
    pub fn is_record(start: &[u8]) -> bool {
        let text = decode(start);
        ogn::is_start(&text) || is_position(text.trim())
    }

    /// Each game of an OGN record or of move strings, or why it cannot be read. A position alone is
    /// a game with no moves. `file` names the games and the errors.
    /// `rules` overrides the record's `Variant` tag.
    pub fn read(
        record: &[u8],
        file: Option<&Path>,
        rules: Option<Rules>,
    ) -> Vec<Result<Self, Error>> {
        let text = decode(record);
        let mut games = match is_position(text.trim()) {
            true => vec![Self::parse(&text, rules.unwrap_or(Rules::Ayo)).map(|game| game.inner)],
            false => ogn::read(&text, rules.map(Rules::inner)),
        };
        if games.is_empty() {
            games.push(Err(error!(Empty, "ayo.no_game")));
        }
        let label =
            file.map_or_else(|| "game".to_owned(), |file| printable(&file.to_string_lossy()));
        let named = |(game, number): (Result<ayo::Game, Error>, usize)| match (game, file) {
            (Ok(inner), _) if number == 1 => Ok(Self { inner, name: label.clone() }),
            (Ok(inner), _) => Ok(Self { inner, name: format!("{label}#{number}") }),
            (Err(cause), Some(file)) => Err(cause.in_file(file)),
            (Err(cause), None) => Err(cause),
        };
        games.into_iter().zip(1..).map(named).collect()
    }

    /// What reports call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> Rules {
        Rules::of(self.inner.rules())
    }

    /// The present position.
    pub fn position(&self) -> String {
        self.inner.position().to_string()
    }

    /// The side to move.
    pub fn turn(&self) -> Side {
        Side::of(self.inner.position().side())
    }

    /// The moves so far, as in `FfEa`.
    pub fn moves(&self) -> String {
        ayo::letters(self.inner.moves())
    }

    /// The game as it stood after `moves` moves.
    #[must_use]
    pub fn up_to(&self, moves: usize) -> Self {
        Self { inner: self.inner.up_to(moves), name: self.name.clone() }
    }

    /// The pits that can be sown; none once the game is over.
    pub fn legal_moves(&self) -> Vec<char> {
        let legal =
            self.inner.legal_moves().into_iter().filter(|_| self.inner.resigner().is_none());
        legal.map(ayo::Pit::letter).collect()
    }

    /// How the rules ended it, if they have.
    pub fn outcome(&self) -> Option<Outcome> {
        self.inner.outcome().map(Outcome::of)
    }

    /// How it ended, in words, if the rules or a resignation have ended it.
    pub fn result(&self) -> Option<Text> {
        self.legal_moves().is_empty().then(|| sentences::result(&self.inner).into())
    }

    /// If the rules ended it, which rule, and what became of the seeds on the board.
    pub fn ending(&self) -> Option<Text> {
        sentences::ending(&self.inner)
    }

    /// Resigns for the side to move.
    pub fn resign(&mut self) -> Result<(), Error> {
        self.result().map_or(Ok(()), |_| Err(error!(Conflict, "explain.over")))?;
        self.inner.resign(self.inner.position().side());
        Ok(())
    }

    /// A player's name, if the record gives it.
    pub fn player(&self, side: Side) -> Option<&str> {
        self.inner.tag(side.tag()).filter(|name| !matches!(*name, "" | "?"))
    }

    /// Names a player.
    pub fn set_player(&mut self, side: Side, name: &str) {
        self.inner.set_tag(side.tag(), name);
    }

    /// Sows a pit, and gives the number of seeds captured.
    pub fn play(&mut self, pit: char) -> Result<u8, Error> {
        if self.inner.resigner().is_some() {
            return Err(error!(IllegalMove, "ayo.game_over", pit = pit));
        }
        Ok(self.inner.play(pit.try_into()?)?.seeds)
    }

    /// Takes back a resignation; or else `side`'s last move, and any reply.
    pub fn take_back(&mut self, side: Side) -> Result<(), Error> {
        if self.inner.resigner().is_none() {
            let own = self.inner.moves().iter().rposition(|pit| pit.side() == side.inner());
            self.inner =
                self.inner.up_to(own.ok_or_else(|| error!(Conflict, "ayo.nothing_to_undo"))?);
        }
        self.inner.forget_result();
        Ok(())
    }

    /// The game as an OGN record.
    pub fn ogn(&self) -> String {
        ogn::write(&self.inner)
    }

    /// The board in plain characters, with `near`'s row at the bottom.
    pub fn diagram(&self, near: Side, lang: Lang) -> String {
        super::text::board(&AyoFrame::last(&self.inner), near.inner(), lang)
    }
}

impl Outcome {
    pub(super) fn of(ayo::Outcome { ending, winner, seeds, ply }: ayo::Outcome) -> Self {
        Self { ending: Ending::of(ending), winner: winner.map(Side::of), seeds, ply }
    }
}

impl Side {
    /// The other side.
    pub fn opponent(self) -> Self {
        Self::of(self.inner().opponent())
    }

    /// What people call it.
    pub fn name(self) -> Text {
        self.inner().name().into()
    }

    /// The OGN tag that names its player.
    fn tag(self) -> &'static str {
        if self == Self::South { "South" } else { "North" }
    }
}

/// This also follows a byte order mark into UTF-16.
fn decode(record: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(record).0
}

fn is_position(text: &str) -> bool {
    let is_one_word = !text.contains(['\n', '.', '/']);
    is_one_word && text.starts_with(|c: char| c.is_ascii_digit()) && text.matches('-').count() > 10
}

fn is_move_string(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphabetic() || c == ' ')
}
