//! The words of a line of moves: moves, endings, times, and the closing sentence.

use std::time::Duration;

use shogi::{Color, Ending, Time};

use super::line::side;
use crate::endings;
use crate::spoken::{Spoken, skip, take, take_turn_mark, turn_mark};

/// Endings that do not say who won.
const OTHER_ENDINGS: [&str; 4] = ["接続切れ", "切断", "通信切断", "トライ"];

#[derive(Clone, Copy)]
pub enum Said {
    Move(Spoken),
    End(Ending),
}

/// A move or an ending, with what follows it.
pub struct Entry<'a> {
    pub said: Said,
    /// The move or the ending as written.
    pub text: &'a str,
    pub time: Option<Time>,
    /// Whether a `+` promises a branch in its place.
    pub forks: bool,
    /// Whatever else follows its time.
    pub remark: Option<&'a str>,
}

/// Reads one entry, and moves past it.
pub fn take_entry<'a>(text: &mut &'a str) -> Option<Entry<'a>> {
    let (said, mut rest) = match Spoken::parse(text) {
        Some((spoken, rest)) => (Said::Move(spoken), rest),
        None => {
            let mut word = *text;
            take_turn_mark(&mut word);
            let ends = |c: char| c.is_whitespace() || "(（+".contains(c);
            let (word, rest) = word.split_at(word.find(ends).unwrap_or(word.len()));
            let other = OTHER_ENDINGS.contains(&word).then_some(Ending::Unknown);
            (Said::End(endings::KIF.read(word).or(other)?), rest)
        }
    };
    let written = &text[..text.len() - rest.len()];
    let time = take_time(&mut rest);
    // Some apps write the time twice.
    while time.is_some() && take_time(&mut rest).is_some() {}
    rest = rest.trim_start();
    let forks = skip(&mut rest, ['+', '＋']);
    *text = rest.trim_start_matches(|c: char| c.is_whitespace() || "、，,。".contains(c));
    let is_remark = time.is_some() && !text.is_empty() && !goes_on(text);
    let remark = is_remark.then(|| std::mem::take(text));
    Some(Entry { said, text: written, time, forks, remark })
}

/// Whether the rest of a line has a move in it, or starts an ending or the closing sentence.
fn goes_on(rest: &str) -> bool {
    rest.char_indices().any(|(at, _)| Spoken::parse(&rest[at..]).is_some())
        || rest.starts_with("まで")
        || rest.split([' ', '(']).next().is_some_and(|word| endings::KIF.read(word).is_some())
}

/// Whether `text` is nothing but entries.
pub fn are_sound(mut text: &str) -> bool {
    while take_entry(&mut text).is_some() {
        if text.is_empty() || text.starts_with("まで") {
            return true;
        }
    }
    false
}

/// Whether there is a move with its turn mark anywhere in `text`.
pub fn mention_move(text: &str) -> bool {
    let mut marks = text.match_indices(|c| turn_mark(c).is_some());
    marks.any(|(at, _)| Spoken::parse(&text[at..]).is_some())
}

/// A number at the start of `text`, all half-width or all full-width, and the rest.
pub fn count(text: &str) -> Option<(usize, &str)> {
    let mut rest = text.trim_start();
    let zero = if rest.starts_with(|c: char| c.is_ascii()) { '0' } else { '０' };
    let digit = |c: char| (c as usize).checked_sub(zero as usize).filter(|&digit| digit < 10);
    let mut number = take(&mut rest, digit)?;
    while let Some(digit) = take(&mut rest, digit) {
        number = number.saturating_mul(10).saturating_add(digit);
    }
    Some((number, rest))
}

/// `( 0:04/00:01:10)`, with any padding, with or without the total or the brackets.
fn take_time(text: &mut &str) -> Option<Time> {
    let mut rest = text.trim_start();
    let bracketed = skip(&mut rest, ['(', '（']);
    // Without brackets, only a colon tells a time from the next move.
    if !bracketed && !count(rest)?.1.starts_with([':', '：']) {
        return None;
    }
    let spent = take_clock(&mut rest);
    let total = skip(&mut rest, ['/', '／']).then(|| take_clock(&mut rest)).flatten();
    rest = rest.trim_start();
    if bracketed && !skip(&mut rest, [')', '）']) {
        return None;
    }
    *text = rest;
    Some(Time { spent: spent?, total })
}

/// Seconds, minutes and seconds, or hours, minutes and seconds.
fn take_clock(text: &mut &str) -> Option<Duration> {
    let (mut seconds, mut rest) = count(text)?;
    for _ in 0..2 {
        if skip(&mut rest, [':', '：']) {
            let (part, after) = count(rest)?;
            (seconds, rest) = (seconds.checked_mul(60)?.checked_add(part)?, after);
        }
    }
    let mut time = Duration::from_secs(u32::try_from(seconds).ok()?.into());
    if skip(&mut rest, ['.']) {
        let mut place = Duration::from_millis(100);
        while let Some(digit) = take(&mut rest, |c| c.to_digit(10)) {
            time += place * digit;
            place = Duration::from_millis(place.as_millis() as u64 / 10);
        }
    }
    skip(&mut rest, ['秒']);
    *text = rest.trim_start();
    Some(time)
}

/// The sentence that closes a line: まで77手で先手の勝ち.
pub struct Closing {
    pub moves: usize,
    pub ending: Option<Ending>,
    pub winner: Option<Color>,
    /// Whether it says something that is in neither of those.
    pub says_more: bool,
}

impl Closing {
    /// `text` follows まで.
    pub fn of(text: &str) -> Self {
        let (moves, rest) = count(text).unwrap_or((0, text));
        let sentence = rest.trim_matches(|c: char| c.is_whitespace() || "手で、。".contains(c));
        let ending = endings::KIF.find_in(rest);
        let winner = named_winner(rest);
        let is_plain = winner.is_some() && sentence.chars().count() <= "先手の勝ち".chars().count();
        Self {
            moves,
            ending,
            winner,
            says_more: ending.is_none() && !is_plain && !sentence.is_empty(),
        }
    }
}

/// From the last side that the sentence names, and whether it won or lost.
fn named_winner(sentence: &str) -> Option<Color> {
    let (side, after) = sentence.char_indices().rev().find_map(|(at, _)| {
        let (name, after) = sentence[at..].split_at_checked("先手".len())?;
        Some((side(name)?, after))
    })?;
    if after.contains('勝') {
        Some(side)
    } else {
        ["負", "敗", "投了", "時間切", "反則"]
            .iter()
            .any(|word| after.contains(word))
            .then(|| side.flip())
    }
}
