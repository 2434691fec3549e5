//! Telling a player's name from a longer name, and from the rank or title that records add to it.

/// Each may stand alone. Where one begins another, the longer comes first.
const TITLES: [&str; 25] = [
    "名人",
    "竜王",
    "龍王",
    "王位",
    "王座",
    "棋王",
    "王将",
    "棋聖",
    "叡王",
    "女王",
    "清麗",
    "白玲",
    "倉敷藤花",
    "女流",
    "永世",
    "名誉",
    "アマチュア",
    "アマ",
    "プロ",
    "奨励会",
    "先生",
    "さん",
    "氏",
    "君",
    "初段",
];
/// Each follows a number.
const UNITS: [&str; 8] = ["段", "級", "冠", "世", "dan", "kyu", "d", "k"];
const KANJI_DIGITS: &str = "一二三四五六七八九";
const BRACKETS: [(char, char); 4] = [('(', ')'), ('（', '）'), ('[', ']'), ('【', '】')];

/// What follows `name` in `written`, in lower case, if that starts with it. Spaces do not count.
pub fn after_name(written: &str, name: &str) -> Option<String> {
    let (written, name) = (written.to_lowercase(), name.to_lowercase());
    let mut letters = name.chars().filter(|c| !c.is_whitespace()).peekable();
    letters.peek()?;
    let rest =
        letters.try_fold(&*written, |rest, letter| rest.trim_start().strip_prefix(letter))?;
    Some(rest.trim_end().to_owned())
}

/// Whether `rest` has only ranks, titles and remarks in brackets.
pub fn is_titles(mut rest: &str) -> bool {
    // In "bob2d", the last two are part of the name.
    if rest.starts_with(|c: char| c.is_ascii_alphanumeric()) && rest.is_ascii() {
        return false;
    }
    while let Some(after) = after_title(rest.trim_start_matches(is_separator)) {
        rest = after;
    }
    rest.is_empty()
}

/// The rank or title with which a name ends, as in "山田 三段" and "藤井聡太竜王・名人".
pub fn rank_in(name: &str) -> Option<&str> {
    let is_rank = |rest: &&str| after_title(rest).is_some() && is_titles(rest);
    let longest = name.char_indices().skip(1).map(|(at, _)| &name[at..]).find(is_rank)?;
    Some(longest.trim_matches(|c| BRACKETS.iter().any(|&(open, close)| c == open || c == close)))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || "・,、".contains(c)
}

fn after_title(text: &str) -> Option<&str> {
    let bracketed =
        |&(open, close)| Some(text.strip_prefix::<char>(open)?.split_once::<char>(close)?.1);
    let rank = || {
        let unit = after_number(text)?.trim_start_matches([' ', '-']);
        UNITS.iter().find_map(|known| unit.strip_prefix(known))
    };
    let title = TITLES.iter().find_map(|title| text.strip_prefix(title));
    title.or_else(|| BRACKETS.iter().find_map(bracketed)).or_else(rank)
}

/// A number is some digits, or one up to 十九 in kanji.
fn after_number(text: &str) -> Option<&str> {
    let after_ten = text.strip_prefix('十').unwrap_or(text);
    let after_kanji = after_ten.strip_prefix(|c| KANJI_DIGITS.contains(c)).unwrap_or(after_ten);
    let after_digits = text.trim_start_matches(|c| matches!(c, '0'..='9' | '０'..='９'));
    [after_kanji, after_digits].into_iter().find(|rest| rest.len() < text.len())
}
