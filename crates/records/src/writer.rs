//! Writing games in a format, and saying what it cannot hold.

use std::path::Path;

use encoding_rs::{EncoderResult, SHIFT_JIS};
use messages::{Message, message};
use shogi::{Game, Node, Step};

use crate::page::{Loss, Page};
use crate::{csa, header, jkf, jsonl, kif, usi};

/// A format with its encoding. `Kif`, `Ki2` and `Bod` are in Shift_JIS, and the rest in UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Usi,
    Sfen,
    Bod,
    Kif,
    Kifu,
    Ki2,
    Ki2u,
    Csa,
    Jkf,
    Jsonl,
}

impl Format {
    pub const ALL: [Self; 10] = {
        use Format::*;
        [Usi, Sfen, Bod, Kif, Kifu, Ki2, Ki2u, Csa, Jkf, Jsonl]
    };

    /// Its name, which is also its files' extension.
    pub fn extension(self) -> &'static str {
        ["usi", "sfen", "bod", "kif", "kifu", "ki2", "ki2u", "csa", "jkf", "jsonl"][self as usize]
    }

    /// The format that a file's extension asks for.
    pub fn from_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// The same format in the encoding that `path`'s extension promises to apps: `Kif` becomes
    /// `Kifu` for a `.kifu` file, and the other way round. Any other extension changes nothing.
    pub fn for_path(self, path: &Path) -> Self {
        Self::from_path(path).filter(|named| named.family() == self.family()).unwrap_or(self)
    }

    /// Whether other programs read more than one game from a file of this format.
    pub fn holds_many(self) -> bool {
        matches!(self, Self::Usi | Self::Sfen | Self::Csa | Self::Jsonl)
    }

    fn family(self) -> Self {
        match self {
            Self::Kifu => Self::Kif,
            Self::Ki2u => Self::Ki2,
            _ => self,
        }
    }

    fn cannot_hold(self) -> &'static [Loss] {
        use Loss::*;
        match self {
            Self::Kif | Self::Kifu => &[Fractions],
            Self::Ki2 | Self::Ki2u => &[Times],
            Self::Jkf => &[Bookmarks, Fractions, MoveNumber],
            Self::Csa => &[Branches, Bookmarks, MoveNumber],
            Self::Jsonl => &[Branches, Comments, Bookmarks],
            Self::Usi => &[Branches, Comments, Bookmarks, Times, Headers, Ending],
            Self::Sfen | Self::Bod => {
                &[Moves, Branches, Comments, Bookmarks, Times, Headers, Ending]
            }
        }
    }
}

/// Writes the games of one file, one after another.
pub struct Writer {
    format: Format,
    shift_jis: bool,
    begun: bool,
}

pub struct Written {
    pub bytes: Vec<u8>,
    /// What the format or the encoding could not hold. Games that lose the same say the same.
    pub losses: Vec<Message>,
}

impl Writer {
    pub fn new(format: Format) -> Self {
        let shift_jis = matches!(format, Format::Kif | Format::Ki2 | Format::Bod);
        Self { format, shift_jis, begun: false }
    }

    /// Writes UTF-8 whatever the format, as a terminal needs.
    pub fn in_utf8(self) -> Self {
        Self { shift_jis: false, ..self }
    }

    /// SFEN and BOD give the last position of the main line.
    pub fn write(&mut self, game: &Game) -> Written {
        let mut page = Page::default();
        match (self.format, std::mem::replace(&mut self.begun, true)) {
            (Format::Csa, false) => page.line("'CSA encoding=UTF-8"),
            (Format::Csa, true) => page.line("/"),
            (Format::Kif | Format::Kifu | Format::Ki2 | Format::Ki2u | Format::Bod, true) => {
                page.line("")
            }
            _ => {}
        }
        let encoding = if self.shift_jis { "Shift_JIS" } else { "UTF-8" };
        let main_line = || game.history(usize::MAX);
        match self.format {
            Format::Usi => usi::write(game, &mut page),
            Format::Sfen => page.line(&main_line().position().sfen()),
            Format::Bod => kif::write_bod(main_line().position(), &mut page),
            Format::Kif | Format::Kifu => kif::write_kif(game, encoding, &mut page),
            Format::Ki2 | Format::Ki2u => kif::write_ki2(game, encoding, &mut page),
            Format::Csa => csa::write(game, &mut page),
            Format::Jkf => jkf::write(game, &mut page),
            Format::Jsonl => jsonl::write(game, &mut page),
        }
        let held = game.walk().fold(0, |held, id| held | held_by(game.node(id)));
        for &loss in self.format.cannot_hold() {
            page.lose_if(has(game, held, loss), loss);
        }
        let name = self.format.family().extension().to_uppercase();
        let mut losses = page.losses.iter().map(|loss| loss.describe(&name)).collect();
        let bytes =
            if self.shift_jis { shift_jis(&page.text, &mut losses) } else { page.text.into() };
        Written { bytes, losses }
    }
}

/// What a node has that could be lost, as a bit for each [`Loss`].
fn held_by(node: &Node) -> u32 {
    let bit = |loss: Loss, has: bool| u32::from(has) << loss as u32;
    let spent = node.time.map(|time| time.spent).unwrap_or_default();
    bit(Loss::Moves, matches!(node.step(), Step::Move(_)))
        | bit(Loss::Ending, matches!(node.step(), Step::End(_)))
        | bit(Loss::Branches, node.children().len() > 1)
        | bit(Loss::Comments, !node.comments.is_empty())
        | bit(Loss::Bookmarks, !node.bookmarks.is_empty())
        | bit(Loss::Times, !spent.is_zero())
        | bit(Loss::Fractions, spent.subsec_millis() > 0)
}

fn has(game: &Game, held: u32, loss: Loss) -> bool {
    match loss {
        Loss::Headers => header::all(game).next().is_some(),
        Loss::MoveNumber => game.start().game_ply() > 1,
        _ => held & (1 << loss as u32) != 0,
    }
}

/// With Windows line endings, since Shift_JIS is for Windows programs.
fn shift_jis(text: &str, losses: &mut Vec<Message>) -> Vec<u8> {
    let text = text.replace('\n', "\r\n");
    let (mut rest, mut bytes) = (text.as_str(), Vec::with_capacity(text.len() + 2));
    let mut encoder = SHIFT_JIS.new_encoder();
    let mut lost = None;
    loop {
        bytes.reserve(2);
        let (result, read) =
            encoder.encode_from_utf8_to_vec_without_replacement(rest, &mut bytes, false);
        rest = &rest[read..];
        match result {
            EncoderResult::InputEmpty => break,
            EncoderResult::OutputFull => {}
            EncoderResult::Unmappable(c) => {
                let stand_in = match c {
                    '☗' => "▲",
                    '☖' => "△",
                    '〜' => "～",
                    '—' | '–' => "―",
                    _ => "?",
                };
                bytes.extend(SHIFT_JIS.encode(stand_in).0.iter());
                lost.get_or_insert_with(|| {
                    message!("lost.characters", character = c, stand_in = stand_in)
                });
            }
        }
    }
    losses.extend(lost);
    bytes
}
