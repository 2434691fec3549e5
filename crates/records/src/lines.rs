//! Bytes to lines, whatever the encoding and the line ending.
//!
//! Each line is decoded by itself, so that files joined with `cat` can mix UTF-8 and Shift_JIS.

use std::io::{self, Read};
use std::ops::Range;

use encoding_rs::{Decoder, Encoding};

use crate::{MAX_GAME_BYTES, encoding};

const BLOCK: usize = 16 << 10;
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
    /// The encoding of the latest lines, unless it is UTF-8.
    legacy: Option<&'static Encoding>,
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
            legacy: None,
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
        self.flaw = self.decode(line);
        if self.inside_long_line {
            self.flaw = Some(Flaw::TooLong);
        }
        Ok(true)
    }

    fn decode(&mut self, line: Range<usize>) -> Option<Flaw> {
        let mut bytes = &self.bytes[line.clone()];
        // Old editors end a file with Ctrl-Z, and clipboards with a zero.
        while let [rest @ .., 0 | 0x1a] = bytes {
            bytes = rest;
        }
        let wide = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte >= UTF8_WIDE).count();
        let damaged = match str::from_utf8(bytes) {
            // Two half-width katakana in Shift_JIS can pass for one short UTF-8 character.
            Ok(text) if self.legacy.is_none() || text.is_ascii() || wide(bytes) > 0 => {
                self.legacy = self.legacy.filter(|_| text.is_ascii());
                self.text.push_str(text.trim_start_matches('\u{feff}'));
                false
            }
            // Shift_JIS all but never passes for two wide characters, so this is UTF-8 cut short.
            Err(error) if self.legacy.is_none() && wide(&bytes[..error.valid_up_to()]) >= 2 => {
                self.text.push_str(&String::from_utf8_lossy(bytes));
                true
            }
            _ => {
                let ahead = &self.bytes[line.start..];
                let mut decode = |encoding: &'static Encoding| {
                    self.text.clear();
                    self.text.reserve(3 * bytes.len() + 16);
                    encoding
                        .new_decoder_without_bom_handling()
                        .decode_to_string(bytes, &mut self.text, true)
                        .2
                };
                // An encoding holds for as long as it fits.
                self.legacy.is_none_or(&mut decode)
                    && decode(self.legacy.insert(encoding::legacy(bytes, ahead)))
            }
        };
        if bytes.contains(&0) { Some(Flaw::Binary) } else { damaged.then_some(Flaw::Encoding) }
    }

    /// Where the next line lies in `bytes`; of one that is too long, only a part.
    fn next_line(&mut self) -> io::Result<Option<Range<usize>>> {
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
            let mut ended = self.read_block()?;
            if !std::mem::replace(&mut self.begun, true) {
                // A whole line of plain text is enough, and may be all that a pipe has for now.
                let is_enough = |bytes: &[u8]| {
                    bytes.len() >= encoding::HEAD || (bytes.ends_with(b"\n") && !bytes.contains(&0))
                };
                while !ended && !is_enough(&self.bytes) {
                    ended = self.read_block()?;
                }
                self.utf16 =
                    encoding::utf16(&self.bytes).map(Encoding::new_decoder_with_bom_removal);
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
