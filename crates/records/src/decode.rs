//! Bytes to lines, whatever the encoding and the line ending.
//!
//! Shift_JIS and UTF-8 are told apart line by line, so that files joined with `cat` can mix them.

use std::io::{self, Read};

use encoding_rs::{Decoder, SHIFT_JIS, UTF_16BE, UTF_16LE};

use crate::MAX_GAME_BYTES;

const BLOCK: usize = 64 << 10;
/// How many bytes are looked at for UTF-16.
const SNIFFED: usize = 256;
/// The lowest first byte of a three-byte UTF-8 character, as all of Japanese is.
const UTF8_WIDE: u8 = 0xe0;

/// Why a line is not text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Encoding,
    Binary,
    TooLong,
}

pub struct Lines<R> {
    source: R,
    /// Bytes read and not yet used start at `start`. UTF-16 is held here as UTF-8.
    bytes: Vec<u8>,
    start: usize,
    utf16: Option<Decoder>,
    begun: bool,
    shift_jis: bool,
    after_return: bool,
    inside_long_line: bool,
    /// The current line, its number from 1, and what is wrong with it.
    pub text: String,
    pub number: u64,
    pub flaw: Option<Flaw>,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            bytes: Vec::new(),
            start: 0,
            utf16: None,
            begun: false,
            shift_jis: false,
            after_return: false,
            inside_long_line: false,
            text: String::new(),
            number: 0,
            flaw: None,
        }
    }

    /// Moves to the next line, if there is one.
    pub fn advance(&mut self) -> io::Result<bool> {
        while self.inside_long_line {
            self.next_line()?;
        }
        let Some(line) = self.next_line()? else { return Ok(false) };
        self.number += 1;
        self.text.clear();
        self.flaw = decode(&self.bytes[line], &mut self.shift_jis, &mut self.text);
        if self.inside_long_line {
            self.flaw = Some(Flaw::TooLong);
        }
        Ok(true)
    }

    /// Where the next line lies in `bytes`; of one that is too long, only a part.
    fn next_line(&mut self) -> io::Result<Option<std::ops::Range<usize>>> {
        if self.after_return && (self.start < self.bytes.len() || self.fill()?) {
            self.start += usize::from(self.bytes.get(self.start) == Some(&b'\n'));
        }
        let mut length = 0;
        let ending = loop {
            let unseen = &self.bytes[self.start + length..];
            let found = memchr::memchr2(b'\n', b'\r', unseen);
            length += found.unwrap_or(unseen.len());
            if found.is_some() || length > MAX_GAME_BYTES || !self.fill()? {
                break found.map(|_| self.bytes[self.start + length]);
            }
        };
        let line = self.start..self.start + length;
        self.start = line.end + usize::from(ending.is_some());
        self.after_return = ending == Some(b'\r');
        self.inside_long_line = ending.is_none() && length > MAX_GAME_BYTES;
        Ok((ending.is_some() || length > 0).then_some(line))
    }

    /// Reads until there are more bytes, and says whether there were any.
    fn fill(&mut self) -> io::Result<bool> {
        self.bytes.drain(..std::mem::take(&mut self.start));
        let known = self.bytes.len();
        while self.bytes.len() == known {
            let ended = self.read_block()?;
            if !std::mem::replace(&mut self.begun, true) {
                while self.bytes.len() < 4 && !self.read_block()? {}
                self.utf16 = utf16_decoder(&self.bytes);
            }
            if let Some(decoder) = &mut self.utf16 {
                let raw = self.bytes.split_off(known);
                let mut text = String::with_capacity(2 * raw.len() + 16);
                let _ = decoder.decode_to_string(&raw, &mut text, ended);
                self.bytes.extend(text.bytes());
            }
            if ended {
                self.utf16 = None;
                break;
            }
        }
        Ok(self.bytes.len() > known)
    }

    /// Appends whatever is ready, and says whether the source has ended.
    fn read_block(&mut self) -> io::Result<bool> {
        let known = self.bytes.len();
        self.bytes.resize(known + BLOCK, 0);
        let read = loop {
            match self.source.read(&mut self.bytes[known..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                read => break read,
            }
        };
        self.bytes.truncate(known + read.as_ref().unwrap_or(&0));
        Ok(read? == 0)
    }
}

/// UTF-16 shows by its mark, or by the zero byte in its spaces, digits and line endings.
fn utf16_decoder(bytes: &[u8]) -> Option<Decoder> {
    let pairs = bytes[..bytes.len().min(SNIFFED)].as_chunks::<2>().0;
    let is_plain = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let little = pairs.iter().filter(|&&[low, high]| high == 0 && is_plain(low)).count();
    let big = pairs.iter().filter(|&&[high, low]| high == 0 && is_plain(low)).count();
    let encoding = match pairs.first()? {
        [0xff, 0xfe] => UTF_16LE,
        [0xfe, 0xff] => UTF_16BE,
        _ if little.max(big) < 2 || pairs.contains(&[0, 0]) => return None,
        _ if little >= big => UTF_16LE,
        _ => UTF_16BE,
    };
    Some(encoding.new_decoder_with_bom_removal())
}

fn decode(bytes: &[u8], shift_jis: &mut bool, text: &mut String) -> Option<Flaw> {
    // Ctrl-Z ends the files of old Windows editors.
    let bytes = bytes.strip_suffix(b"\x1a").unwrap_or(bytes);
    let is_wide = |bytes: &[u8]| bytes.iter().any(|&byte| byte >= UTF8_WIDE);
    let damaged = match str::from_utf8(bytes) {
        // Two half-width katakana in Shift_JIS can pass for one short UTF-8 character.
        Ok(line) if !*shift_jis || line.is_ascii() || is_wide(bytes) => {
            *shift_jis &= line.is_ascii();
            text.push_str(line.trim_start_matches('\u{feff}'));
            false
        }
        Err(error) if !*shift_jis && is_mostly_utf8(bytes, error.valid_up_to()) => {
            text.push_str(&String::from_utf8_lossy(bytes));
            true
        }
        _ => {
            text.reserve(3 * bytes.len() + 16);
            let mut decoder = SHIFT_JIS.new_decoder_without_bom_handling();
            let (_, _, damaged) = decoder.decode_to_string(bytes, text, true);
            *shift_jis |= !damaged;
            damaged
        }
    };
    if bytes.contains(&0) { Some(Flaw::Binary) } else { damaged.then_some(Flaw::Encoding) }
}

/// Whether a line is UTF-8 that was cut or damaged: Shift_JIS all but never passes for two wide
/// characters.
fn is_mostly_utf8(bytes: &[u8], valid: usize) -> bool {
    bytes[..valid].iter().filter(|&&byte| byte >= UTF8_WIDE).count() >= 2
}
