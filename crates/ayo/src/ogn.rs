//! Oware Game Notation, as the Aualé program writes it: PGN's tags, then `1. F f 2. B e+3`.

use messages::{Error, error};

use crate::rules::quoted;
use crate::{Game, Pit, Position, Rules, Side};

const LINE_WIDTH: usize = 79;
const ROSTER: [&str; 6] = ["Event", "Site", "Date", "Round", "South", "North"];

/// The other tags that mean something here.
const KNOWN: [&str; 4] = ["Variant", "FEN", "Result", "Termination"];
/// Text that starts with this many moves is taken for a game, even if it then goes wrong.
const TELLING_MOVES: usize = 4;

enum Token<'a> {
    /// A comment or a variation, with its brackets.
    Aside(&'a str),
    Tag(&'a str, String),
    /// With the capture that the record claims for it.
    Move(Pit, Option<u32>),
    Result,
    Bad(Error),
}

/// Each game in OGN text, or in text with a move string such as `FfEa` on each line. `rules`
/// overrides the `Variant` tag; with neither, a game is Ayo.
pub fn read(text: &str, rules: Option<Rules>) -> Vec<Result<Game, Error>> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let one_a_line = !text.contains(['[', '.', '{']);
    let (mut games, mut tokens) = (Vec::new(), Vec::<(usize, Token)>::new());
    let mut in_moves = false;
    for (line, token) in (Scanner { rest: &text, line: 1 }) {
        let follows = |(last_line, last): &(usize, Token)| match token {
            Token::Aside(_) => false,
            Token::Tag(..) => in_moves,
            _ => matches!(last, Token::Result) || (one_a_line && *last_line != line),
        };
        if tokens.iter().rfind(|(_, token)| !token.is_aside()).is_some_and(follows) {
            games.push(build(&std::mem::take(&mut tokens), rules));
        }
        in_moves = match token {
            Token::Bad(_) | Token::Aside(_) => in_moves,
            _ => !matches!(token, Token::Tag(..)),
        };
        tokens.push((line, token));
    }
    games.extend(tokens.iter().any(|(_, token)| !token.is_aside()).then(|| build(&tokens, rules)));
    games
}

/// Whether the start of some text is that of a game of Ayo, and not of another game's record.
pub fn is_start(text: &str) -> bool {
    let scanner = Scanner { rest: text.trim_start_matches('\u{feff}'), line: 1 };
    let tokens = scanner.map(|(_, token)| token).filter(|token| !token.is_aside());
    let tokens: Vec<_> = tokens.take(TELLING_MOVES).collect();
    match tokens.first() {
        Some(Token::Move(..)) => !tokens.iter().any(|token| matches!(token, Token::Bad(_))),
        first => matches!(first, Some(Token::Tag(..))),
    }
}

impl Token<'_> {
    fn is_aside(&self) -> bool {
        matches!(self, Self::Aside(_))
    }
}

fn build(tokens: &[(usize, Token)], chosen: Option<Rules>) -> Result<Game, Error> {
    let at = |line: usize| move |cause: Error| cause.at_line(line as u64);
    let (mut rules, mut start, mut tags) = (chosen, Position::default(), Vec::new());
    for (line, token) in tokens {
        match token {
            Token::Tag("Variant", name) if chosen.is_none() => {
                rules = Some(variant(name).map_err(at(*line))?);
            }
            Token::Tag("Variant", _) => {}
            Token::Tag("FEN", text) => start = text.parse().map_err(at(*line))?,
            Token::Tag(name, value) => tags.push((name.to_string(), value.clone())),
            _ => {}
        }
    }
    let mut game = Game::from_position(start, rules.unwrap_or_default());
    game.tags = tags;
    for (line, token) in tokens {
        match token {
            Token::Move(pit, claimed) => play(&mut game, *pit, *claimed).map_err(at(*line))?,
            Token::Aside(text) => game.asides.push((game.moves().len(), (*text).to_owned())),
            Token::Bad(cause) => return Err(at(*line)(cause.clone())),
            _ => {}
        }
    }
    Ok(game)
}

fn variant(name: &str) -> Result<Rules, Error> {
    match name.trim().to_lowercase().as_str() {
        "oware" | "oware abapa" => Ok(Rules::Abapa),
        _ => name.trim().parse(),
    }
}

fn play(game: &mut Game, pit: Pit, claimed: Option<u32>) -> Result<(), Error> {
    let before = game.position().seeds();
    game.play_on(pit).map_err(|cause| game.at_next_move(cause))?;
    let taken = before - game.position().seeds();
    match claimed {
        // A record may credit the move that ends a game with the seeds left on the board.
        Some(claimed) if claimed != u32::from(taken) && game.outcome().is_none() => {
            game.undo();
            let pit = pit.letter();
            let cause =
                error!(Syntax, "ayo.wrong_capture", pit = pit, claimed = claimed, taken = taken);
            Err(game.at_next_move(cause))
        }
        _ => Ok(()),
    }
}

struct Scanner<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Iterator for Scanner<'a> {
    type Item = (usize, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.take_while(|c| c.is_whitespace() || ".!?".contains(c));
            let line = self.line;
            let token = match self.rest.chars().next()? {
                '[' => Some(self.tag()),
                '{' | '(' => Some(self.aside()),
                ';' | '#' | '%' => {
                    self.take_while(|c| c != '\n');
                    None
                }
                '0'..='9' | '*' | '$' => self.number(),
                first => Some(self.sowing(first)),
            };
            if let Some(token) = token {
                return Some((line, token));
            }
        }
    }
}

impl<'a> Scanner<'a> {
    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        self.line += taken.matches('\n').count();
        taken
    }

    fn take_while(&mut self, mut wanted: impl FnMut(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()))
    }

    fn tag(&mut self) -> Token<'a> {
        let Some((name, value, rest)) = split_tag(&self.rest[1..]) else {
            let found = quoted(self.take_while(|c| c != '\n'));
            return Token::Bad(error!(Syntax, "ayo.bad_tag", found = found));
        };
        self.take(self.rest.len() - rest.len());
        let known = ROSTER.into_iter().chain(KNOWN).find(|known| known.eq_ignore_ascii_case(name));
        Token::Tag(known.unwrap_or(name), value)
    }

    /// A comment, or a variation with all that is inside it.
    fn aside(&mut self) -> Token<'a> {
        let (mut depth, mut in_comment) = (0, false);
        let end = self.rest.find(|c| {
            match c {
                '{' | '}' => in_comment = c == '{',
                '(' if !in_comment => depth += 1,
                ')' if !in_comment => depth -= 1,
                _ => {}
            }
            depth == 0 && !in_comment
        });
        let text = self.take(end.map_or(self.rest.len(), |end| end + 1));
        match end {
            Some(_) => Token::Aside(text),
            None => Token::Bad(error!(Syntax, "ayo.unclosed", bracket = &text[..1])),
        }
    }

    /// A result; or a move number or an annotation glyph, which say nothing.
    fn number(&mut self) -> Option<Token<'a>> {
        let word = self.take_while(|c| c.is_ascii_digit() || "*$-/".contains(c));
        match word.matches('-').count() {
            0 if word != "*" => None,
            0 | 1 => Some(Token::Result),
            _ => Some(Token::Bad(error!(Syntax, "ayo.not_a_pit", found = quoted(word)))),
        }
    }

    fn sowing(&mut self, first: char) -> Token<'a> {
        let Some(pit) = Pit::from_letter(first) else {
            let found = quoted(self.take_while(|c| !c.is_whitespace()));
            return Token::Bad(error!(Syntax, "ayo.not_a_pit", found = found));
        };
        self.take(1);
        let claim = self.rest.starts_with('+').then(|| self.take(1));
        Token::Move(pit, claim.and_then(|_| self.take_while(|c| c.is_ascii_digit()).parse().ok()))
    }
}

/// The name and value in `Name "value"]`, and what follows.
fn split_tag(text: &str) -> Option<(&str, String, &str)> {
    let text = text.trim_start_matches(' ');
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_')?);
    let mut rest = rest.trim_start_matches([' ', '\t']).strip_prefix('"')?.chars();
    let mut value = String::new();
    loop {
        match rest.next()? {
            '"' => break,
            '\n' => return None,
            '\\' => value.push(rest.next()?),
            other => value.push(other),
        }
    }
    Some((name, value, rest.as_str().trim_start_matches(' ').strip_prefix(']')?))
}

pub fn write(game: &Game) -> String {
    let variant = match game.rules() {
        Rules::Ayo => "Ayo",
        Rules::Abapa => "Oware Abapa",
        Rules::Awari => "Awari",
    };
    let result = game.outcome().map(|outcome| format!("{}-{}", outcome.seeds[0], outcome.seeds[1]));
    let start = game.positions()[0];
    let fen = start.to_string();
    let mut tags = vec![("Variant", variant)];
    tags.extend(ROSTER.map(|name| (name, game.tag(name).unwrap_or("?"))));
    tags.push(("Result", result.as_deref().or(game.tag("Result")).unwrap_or("*")));
    tags.extend((start != Position::default()).then_some(("FEN", fen.as_str())));
    let written = tags.clone();
    let others = game.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    tags.extend(others.filter(|(name, _)| written.iter().all(|(known, _)| known != name)));

    let escaped = |value: &str| {
        value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ")
    };
    let head = tags.iter().map(|(name, value)| format!("[{name} \"{}\"]\n", escaped(value)));
    head.collect::<String>() + "\n" + &move_text(game)
}

fn move_text(game: &Game) -> String {
    let asides = |moves: usize| {
        let here = game.asides.iter().filter(move |aside| aside.0 == moves);
        here.map(|aside| aside.1.replace(char::is_control, " "))
    };
    let mut words = Vec::from_iter(asides(0));
    let skipped = game.positions()[0].side() as usize;
    for (ply, (pit, around)) in game.moves().iter().zip(game.positions().windows(2)).enumerate() {
        let mut word = match (pit.side(), ply) {
            (Side::South, _) => format!("{}. {pit}", (ply + skipped) / 2 + 1),
            (Side::North, 0) => format!("1... {pit}"),
            (Side::North, _) => pit.to_string(),
        };
        if let taken @ 1.. = around[0].seeds() - around[1].seeds() {
            word += &format!("+{taken}");
        }
        words.push(word);
        words.extend(asides(ply + 1));
    }
    let mut lines = vec![String::new()];
    for word in words {
        match lines.last_mut() {
            Some(line) if line.is_empty() => *line = word,
            Some(line) if line.len() + word.len() < LINE_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word),
        }
    }
    // Without a result, the tags of a game with no moves would run into the next game's.
    lines.join("\n") + if game.moves().is_empty() { "*\n" } else { "\n" }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::tests::{game, random_game};
    use crate::letters;

    fn moves(text: &str) -> Vec<String> {
        let told = |game: Result<Game, Error>| match game {
            Ok(game) => letters(game.moves()),
            Err(error) => error.to_string(),
        };
        read(text, None).into_iter().map(told).collect()
    }

    #[test]
    fn written_games_are_read_back_from_one_file() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut games = Rules::ALL.map(|rules| random_game(&mut random, rules)).to_vec();
        games.insert(1, Game::new(Rules::Ayo));
        games.push(game("1-2-3-4-5-6-1-1-1-1-1-1-9-9-N", Rules::Abapa));
        games[4].replay("fFa").unwrap();
        games[0].tags.push(("South".into(), "Adé \"]\\ 太郎".into()));
        let text: String = games.iter().map(write).collect();
        let again: Vec<_> = read(&text, None).into_iter().map(Result::unwrap).collect();
        assert_eq!(again[0].tag("South"), games[0].tag("South"));
        let parts = |game: &Game| (game.rules(), game.positions().to_vec());
        assert!(again.iter().map(parts).eq(games.iter().map(parts)));
    }

    #[test]
    fn comments_variations_and_move_strings_are_understood() {
        let text = "\u{feff}[Event \"x\"]\r\n1. F {a :) b} f! (1... e (1... d {)})) 2.B $1 e 25-23";
        assert_eq!(moves(text), ["FfBe"]);
        let written = write(read(text, None)[0].as_ref().unwrap());
        assert!(written.ends_with("1. F {a :) b} f (1... e (1... d {)})) 2. B e\n"), "{written}");
        assert_eq!(moves("FfEa\n\nAb C\n"), ["FfEa", "AbC"]);
    }

    #[test]
    fn tags_are_known_in_any_case_and_a_resignation_is_read_back() {
        let mut game =
            read("[variant \"Oware Abapa\"]\n[SOUTH \"Adé\"]\n1. F", None).remove(0).unwrap();
        assert_eq!((game.rules(), game.tag("South")), (Rules::Abapa, Some("Adé")));
        game.resign(Side::North);
        assert!(write(&game).contains("[Result \"1-0\"]"));
        assert_eq!(read(&write(&game), None)[0].as_ref().unwrap().resigner(), Some(Side::North));
    }

    #[test]
    fn shogi_is_not_taken_for_ayo() {
        for ayo in ["F", "FfEa!x", "1. F f", "{A note} [Event \"?\"]", "\u{feff}[south \"x\"]"] {
            assert!(is_start(ayo), "{ayo}");
        }
        for other in [
            "",
            "7g7f 3c3d",
            "1a1b 7g7f",
            "9/9/9/9/9/9/9/9/9 b - 1",
            "{\"moves\": []}",
            "[{}]",
            "V2.2",
        ] {
            assert!(!is_start(other), "{other}");
        }
    }

    #[test]
    fn a_bad_game_names_its_line_and_spares_the_next() {
        for (bad, complaint) in [
            ("1. A b\n2. A", "line 3: move 3: A is not legal: the pit is empty"),
            ("1. A x", "line 2: “x” is not a pit"),
            ("1. A+2", "line 2: move 1: the record says that A captures 2"),
            ("[Variant \"Kalah\"] 1. A", "line 2: “Kalah” is not a rule set"),
            ("[Site x]\n1. A", "line 2: “[Site x]” is not a tag"),
        ] {
            let told = moves(&format!("[Event \"?\"]\n{bad}\n[Event \"?\"]\n1. F"));
            assert!(told[0].starts_with(complaint) && told[1] == "F", "{told:?}");
        }
        assert!(moves("1. A {b")[0].contains("never closed"));
    }
}
