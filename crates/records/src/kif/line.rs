//! What kind of line a line is.

use shogi::Color;

use super::steps;
use crate::split::{Clue, Kind, Part};
use crate::spoken::{digit, skip, take, take_turn_mark, turn_mark};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line<'a> {
    /// After `#`.
    Remark(&'a str),
    Comment(&'a str),
    Bookmark(&'a str),
    Header(&'a str, &'a str),
    Handicap(&'a str),
    Hand(Color, &'a str),
    /// A rank of a diagram, after its first bar.
    Rank(&'a str),
    /// A diagram's border or file numbers, the wish to see it upside down, or a "move 0".
    Decoration,
    Turn(Color),
    /// After 手数＝: how many moves led to the diagram, and the last of them.
    Played(&'a str),
    /// The 手数----指手---- above the moves.
    Heading,
    /// After 変化：.
    Branch(&'a str),
    /// After まで.
    Closing(&'a str),
    /// One or more moves, the first perhaps numbered.
    Steps(Option<usize>, &'a str),
    Prose,
}

/// Where games begin, as far as a line of these formats shows it.
pub fn clue(text: &str, among_moves: bool) -> Option<Clue> {
    let head = |part| Clue::Head(Kind::Kif, part);
    Some(match Line::of(text) {
        Line::Remark(text) if text.starts_with("KIF v") || text.starts_with("KI2 v") => {
            Clue::Opening(Kind::Kif)
        }
        Line::Remark(_) | Line::Decoration => Clue::Nothing,
        Line::Comment(_) | Line::Bookmark(_) => Clue::Comment,
        Line::Header("先手" | "後手" | "下手" | "上手" | "開始日時", _) => head(None),
        Line::Header(..) => Clue::Loose,
        Line::Handicap(_) => head(Some(Part::Label)),
        Line::Hand(Color::White, _) => head(Some(Part::WhiteHand)),
        Line::Rank(_) => head(Some(Part::Rank)),
        Line::Heading => head(Some(Part::Heading)),
        Line::Hand(..) | Line::Turn(_) | Line::Played(_) => head(None),
        Line::Branch(_) => Clue::Branch,
        Line::Closing(_) => Clue::Closing,
        Line::Steps(Some(1), steps) if steps::are_sound(steps) => Clue::FirstMove,
        // Above the moves, a chat line may well start like one.
        Line::Steps(_, steps) if among_moves || steps::are_sound(steps) => Clue::Moves(Kind::Kif),
        Line::Steps(..) | Line::Prose => return None,
    })
}

pub fn looks_like_moves(text: &str) -> bool {
    matches!(Line::of(text), Line::Steps(..)) && !text.is_ascii()
}

impl<'a> Line<'a> {
    /// `text` has no indent.
    pub fn of(text: &'a str) -> Self {
        let mut rest = text;
        match take(&mut rest, Some) {
            Some('*' | '＊') => Self::Comment(rest),
            Some('#') => Self::Remark(rest),
            Some('&') => Self::Bookmark(rest),
            Some('|' | '｜') if rest.contains(['・', 'v', '･', '歩']) => Self::Rank(rest),
            Some('|' | '｜') if super::head::read_rank(rest).is_some() => Self::Rank(rest),
            Some('+' | '＋') if rest.starts_with("--") => Self::Decoration,
            Some('0' | '=') if text.contains("開始局面") => Self::Decoration,
            Some('9' | '９') if is_file_numbers(text) => Self::Decoration,
            Some('0'..='9' | '０'..='９') => numbered(text).unwrap_or_else(|| Self::worded(text)),
            Some(mark) if turn_mark(mark).is_some() && starts_move(text) => Self::Steps(None, text),
            _ => Self::worded(text),
        }
    }

    fn worded(text: &'a str) -> Self {
        let text = text.trim_end();
        let after_count = text.strip_prefix("手数").map(str::trim_start);
        if let Some(rest) = after_count.and_then(|rest| rest.strip_prefix(['＝', '='])) {
            Self::Played(rest)
        } else if after_count.is_some_and(|rest| rest.starts_with(['-', '－', '―', 'ー', '指']))
        {
            Self::Heading
        } else if let Some(rest) =
            text.strip_prefix("まで").filter(|rest| steps::count(rest).is_some())
        {
            Self::Closing(rest)
        } else if let Some(side) = text.strip_suffix('番').and_then(side) {
            Self::Turn(side)
        } else if text == "盤面反転" || text == "盤面回転" {
            Self::Decoration
        } else if steps::are_sound(text) {
            Self::Steps(None, text)
        } else {
            split_header(text).map_or(Self::Prose, |(name, value)| Self::named(name, value))
        }
    }

    fn named(name: &'a str, value: &'a str) -> Self {
        let holder = ["持駒", "持ち駒"].iter().find_map(|hand| name.strip_suffix(hand));
        let holder = holder.and_then(|name| match name.trim_end_matches('の') {
            "" => Some(Color::Black),
            // With stray characters before the side, it is still a hand and no header.
            name => name.char_indices().find_map(|(at, _)| side(&name[at..])),
        });
        match (name, holder) {
            (_, Some(holder)) => Self::Hand(holder, value),
            ("変化", _) => Self::Branch(value),
            ("手合割" | "手合" | "手合い" | "手合い割", _) => Self::Handicap(value),
            ("手番", _) if let Some(side) = side(value.trim_end_matches('番')) => {
                Self::Turn(side)
            }
            _ => Self::Header(name, value),
        }
    }
}

pub fn side(name: &str) -> Option<Color> {
    match name {
        "先手" | "下手" | "攻方" | "攻め方" => Some(Color::Black),
        "後手" | "上手" | "玉方" | "受方" | "受け方" => Some(Color::White),
        _ => None,
    }
}

fn is_file_numbers(text: &str) -> bool {
    text.chars().filter(|c| !c.is_whitespace()).map(digit).eq((1..=9).rev().map(Some))
}

fn starts_move(mut text: &str) -> bool {
    take_turn_mark(&mut text);
    text.trim_start().chars().next().is_none_or(|c| matches!(c, '0'..='9' | '０'..='９' | '同'))
}

fn numbered(text: &str) -> Option<Line<'_>> {
    // With no space after it, a half-width number ends where the full-width move begins.
    let (number, mut rest) = steps::count(text)?;
    let touches = text.starts_with(|c: char| c.is_ascii_digit())
        && rest.starts_with(|c| matches!(c, '１'..='９' | '同') || turn_mark(c).is_some());
    let apart = skip(&mut rest, ['.', '．']) || rest.chars().next().is_none_or(char::is_whitespace);
    (apart || touches).then(|| Line::Steps(Some(number), rest.trim_start()))
}

/// A half-width colon counts only after a Japanese name, and not in a web address.
fn split_header(text: &str) -> Option<(&str, &str)> {
    let (name, value) = text.split_once(['：', ':'])?;
    let is_name =
        text[name.len()..].starts_with('：') || !(name.is_ascii() || value.starts_with("//"));
    (is_name && !name.is_empty()).then(|| (name.trim_end(), value.trim_start()))
}
