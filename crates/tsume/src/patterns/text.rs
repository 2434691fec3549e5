//! The pattern file: after its first line, one pattern a line, in the form
//! `move | essential features | other features`, then perhaps `| Japanese name | English name`.

use std::fmt;

use messages::{Error, Text, error};

use super::{Feature, Offset, Pattern, Patterns};
use crate::board::piece::{self, Piece};

/// People edit this file, so it has a version but no checksum.
const HEADER: &str = "kansosen tsume-patterns 1";
const LETTERS: [(Piece, &str); 10] = [
    (piece::PAWN, "P"),
    (piece::LANCE, "L"),
    (piece::KNIGHT, "N"),
    (piece::SILVER, "S"),
    (piece::GOLD, "G"),
    (piece::BISHOP, "B"),
    (piece::ROOK, "R"),
    (piece::KING, "K"),
    (piece::HORSE, "+B"),
    (piece::DRAGON, "+R"),
];

impl Patterns {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let mut lines = (1usize..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
        if lines.next() != Some((1, HEADER)) {
            return Err(error!(UnknownFormat, "tsume.pattern_header", header = HEADER));
        }
        let pattern = |(line, text)| {
            parse_pattern(text).ok_or_else(|| {
                error!(Syntax, "tsume.pattern_syntax", found = text).at_line(line as u64)
            })
        };
        let written = lines.filter(|(_, text)| !text.is_empty() && !text.starts_with('#'));
        Ok(Self::new(written.map(pattern).collect::<Result<_, _>>()?))
    }
}

fn parse_pattern(line: &str) -> Option<Pattern> {
    let fields: Vec<_> = line.split('|').map(str::trim).collect();
    let name = match *fields.get(3..)? {
        [] => None,
        [japanese, english] => Some(Text::new(english, japanese)),
        _ => return None,
    };
    let features =
        |text: &str| text.split_whitespace().map(parse_feature).collect::<Option<Vec<_>>>();
    let (verb, rest) = fields[0].split_once(' ')?;
    let (kind, to) = parse_placed(rest, ' ')?;
    let (essential, other) = (features(fields[1])?, features(fields[2])?);
    let consistent = match (verb, *essential.first()?) {
        ("drop", Feature::Hand(held)) => held == kind,
        ("move" | "promote", Feature::Reaches(mover, at)) => (mover, at) == (kind, to),
        ("move" | "promote", Feature::At(mover, _)) => mover == kind,
        _ => false,
    };
    let promotes = verb == "promote";
    (consistent && (!promotes || piece::can_promote(kind)))
        .then(|| Pattern { to, promotes, essential, other, name }.sorted())
}

fn parse_feature(text: &str) -> Option<Feature> {
    let (word, inside) = text.strip_suffix(')')?.split_once('(')?;
    match word {
        "hand" => parse_piece(inside).filter(|kind| piece::HELD.contains(kind)).map(Feature::Hand),
        "reaches" => parse_placed(inside, ',').map(|(kind, at)| Feature::Reaches(kind, at)),
        "at" => parse_placed(inside, ',').map(|(kind, at)| Feature::At(kind, at)),
        "protected" => parse_offset(inside).map(Feature::Protected),
        "wall" => parse_offset(inside).map(Feature::Wall),
        "free" => parse_offset(inside).map(Feature::Free),
        "undefended" => parse_offset(inside).map(Feature::Undefended),
        "closed" => parse_offset(inside).map(Feature::Closed),
        "empty-hand" if inside.is_empty() => Some(Feature::EmptyHand),
        _ => None,
    }
}

fn parse_piece(text: &str) -> Option<Piece> {
    LETTERS.iter().find(|(_, letter)| *letter == text).map(|&(kind, _)| kind)
}

fn parse_offset(text: &str) -> Option<Offset> {
    let number = |text: &str| text.trim().parse().ok().filter(|number| (-9..=9).contains(number));
    let (files, ranks) = text.split_once(',')?;
    Some((number(files)?, number(ranks)?))
}

fn parse_placed(text: &str, separator: char) -> Option<(Piece, Offset)> {
    let (kind, at) = text.split_once(separator)?;
    Some((parse_piece(kind)?, parse_offset(at)?))
}

fn letter(kind: Piece) -> &'static str {
    LETTERS.iter().find(|(known, _)| *known == kind).map_or("?", |&(_, letter)| letter)
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Hand(kind) => write!(f, "hand({})", letter(kind)),
            Self::Reaches(kind, (x, y)) => write!(f, "reaches({},{x},{y})", letter(kind)),
            Self::At(kind, (x, y)) => write!(f, "at({},{x},{y})", letter(kind)),
            Self::Protected((x, y)) => write!(f, "protected({x},{y})"),
            Self::Wall((x, y)) => write!(f, "wall({x},{y})"),
            Self::Free((x, y)) => write!(f, "free({x},{y})"),
            Self::Undefended((x, y)) => write!(f, "undefended({x},{y})"),
            Self::Closed((x, y)) => write!(f, "closed({x},{y})"),
            Self::EmptyHand => write!(f, "empty-hand()"),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = match (self.is_drop(), self.promotes) {
            (true, _) => "drop",
            (false, false) => "move",
            (false, true) => "promote",
        };
        write!(f, "{verb} {} {},{}", letter(self.mover()), self.to.0, self.to.1)?;
        for features in [&self.essential, &self.other] {
            write!(f, " |")?;
            features.iter().try_for_each(|feature| write!(f, " {feature}"))?;
        }
        self.name.iter().try_for_each(|name| write!(f, " | {} | {}", name.ja, name.en))
    }
}

impl fmt::Display for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        writeln!(f, "# move | essential features | other features | names. See docs/tsume.md.")?;
        writeln!(f, "# A square is files to the side of the king, then ranks in front of it.")?;
        self.written.iter().try_for_each(|pattern| writeln!(f, "{pattern}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use messages::ErrorKind;

    #[test]
    fn the_embedded_patterns_are_written_as_they_are_read() {
        let patterns = Patterns::embedded();
        assert_eq!(Patterns::parse(&patterns.to_string()).unwrap().written, patterns.written);
    }

    #[test]
    fn a_bad_line_is_named() {
        for line in [
            "drop G 0,1",
            "drop G 0,1 | hand(S) |",
            "drop K 0,1 | hand(K) |",
            "move G 0,99 | at(G,0,2) |",
        ] {
            let error = Patterns::parse(&format!("{HEADER}\n\n{line}")).unwrap_err();
            assert!(error.to_string().starts_with("line 3"), "{error}");
        }
        assert_eq!(Patterns::parse("hello").unwrap_err().kind(), ErrorKind::UnknownFormat);
    }
}
