//! A move as a person words it (７六歩, 同銀右不成, ２二角成(88)), and the move that it means.

use messages::{Error, Lang, error};
use shogi::notation::{self, is_ranging, stride};
use shogi::{Board, Color, IllegalMove, PieceType, ShortMove, Square};

use crate::builder::Builder;
use crate::fault::Span;
use crate::start::square;

#[derive(Clone, Copy, Debug, Default)]
pub struct Spoken {
    pub side: Option<Color>,
    /// None for 同.
    pub to: Option<Square>,
    pub kind: PieceType,
    pub from: Option<Square>,
    pub drop: bool,
    pub promote: bool,
    /// 左 is 1, 直 0 and 右 -1: the way that a piece from there moves.
    pub lateral: Option<i8>,
    /// 上 is 1, 寄 0 and 引 -1.
    pub motion: Option<i8>,
}

/// 1 to 9, in half-width, full-width or kanji.
pub fn digit(c: char) -> Option<usize> {
    match c {
        '1'..='9' => Some(c as usize - '0' as usize),
        '１'..='９' => Some(c as usize - '０' as usize),
        _ => notation::KANJI_DIGITS.iter().position(|&kanji| kanji == c).map(|index| index + 1),
    }
}

pub fn turn_mark(c: char) -> Option<Color> {
    match c {
        '▲' | '☗' | '▼' | '⛊' | '■' | '●' | '◆' | '▴' => Some(Color::Black),
        '△' | '☖' | '▽' | '⛉' | '□' | '○' | '◇' | '▵' => Some(Color::White),
        _ => None,
    }
}

/// Takes a turn mark, with the variation selector that phones add so as not to show it as an emoji.
pub fn take_turn_mark(text: &mut &str) -> Option<Color> {
    take(text, turn_mark).inspect(|_| *text = text.trim_start_matches(['\u{fe0e}', '\u{fe0f}']))
}

/// Takes the first character of `text` if `read` knows it.
pub fn take<T>(text: &mut &str, read: impl FnOnce(char) -> Option<T>) -> Option<T> {
    let mut chars = text.chars();
    let value = read(chars.next()?)?;
    *text = chars.as_str();
    Some(value)
}

/// Takes the first character of `text` if it is one of `wanted`.
pub fn skip<const N: usize>(text: &mut &str, wanted: [char; N]) -> bool {
    take(text, |c| wanted.contains(&c).then_some(())).is_some()
}

pub fn take_piece(text: &mut &str) -> Option<PieceType> {
    let promoted = skip(text, ['成']);
    let kind = take(text, |c| {
        Some(match c {
            '歩' => PieceType::PAWN,
            '香' => PieceType::LANCE,
            '桂' => PieceType::KNIGHT,
            '銀' => PieceType::SILVER,
            '金' => PieceType::GOLD,
            '角' => PieceType::BISHOP,
            '飛' => PieceType::ROOK,
            '玉' | '王' => PieceType::KING,
            'と' => PieceType::PRO_PAWN,
            '杏' => PieceType::PRO_LANCE,
            '圭' => PieceType::PRO_KNIGHT,
            '全' => PieceType::PRO_SILVER,
            '馬' => PieceType::HORSE,
            '龍' | '竜' => PieceType::DRAGON,
            _ => return None,
        })
    })?;
    if kind == PieceType::ROOK {
        skip(text, ['車']);
    }
    if promoted { kind.is_promotable().then(|| kind.promote()) } else { Some(kind) }
}

fn take_square(text: &mut &str) -> Option<Square> {
    let mut rest = *text;
    let square = square(take(&mut rest, digit)?, take(&mut rest, digit)?)?;
    *text = rest;
    Some(square)
}

impl Spoken {
    /// Reads a move from the start of `text`, and returns the rest too.
    pub fn parse(mut text: &str) -> Option<(Self, &str)> {
        let rest = &mut text;
        let side = take_turn_mark(rest);
        *rest = rest.trim_start();
        let before = take_square(rest);
        let same = skip(rest, ['同', '仝']);
        *rest = rest.trim_start();
        let to = before.or_else(|| take_square(rest));
        if to.is_none() && !same {
            return None;
        }
        let mut spoken = Self { side, to, kind: take_piece(rest)?, ..Self::default() };
        spoken.take_words(rest);
        spoken.take_origin(rest);
        Some((spoken, text))
    }

    pub fn take_words(&mut self, rest: &mut &str) {
        let among =
            |words: [char; 3], c| words.iter().position(|&word| word == c).map(|n| n as i8 - 1);
        self.lateral = take(rest, |c| among(['右', '直', '左'], c));
        self.motion = take(rest, |c| match c {
            '行' | '入' => Some(1),
            '下' => Some(-1),
            _ => among(['引', '寄', '上'], c),
        });
        self.drop = skip(rest, ['打', '合']);
        match rest.strip_prefix("不成") {
            Some(after) => *rest = after,
            None => self.promote = !skip(rest, ['生']) && skip(rest, ['成']),
        }
    }

    fn take_origin(&mut self, rest: &mut &str) {
        let mut text = rest.trim_start();
        if !skip(&mut text, ['(', '（']) {
            return;
        }
        let from = take_square(&mut text);
        let in_hand = from.is_none() && (0..2).all(|_| skip(&mut text, ['0', '０']));
        if (from.is_some() || in_hand) && skip(&mut text, [')', '）']) {
            (self.from, self.drop, *rest) = (from, self.drop || in_hand, text);
        }
    }

    /// Whether nothing says where the piece comes from.
    pub fn is_bare(&self) -> bool {
        self.from.is_none() && self.lateral.is_none() && self.motion.is_none() && !self.promote
    }

    /// Plays it. `earlier` is the destination of the move before the start, if that is known.
    pub fn play(
        &self,
        builder: &mut Builder,
        earlier: Option<Square>,
        found: Span,
    ) -> Result<(), Error> {
        if builder.takes_king(self.to, found) {
            return Ok(());
        }
        builder.expect_move(self.side, found)?;
        let board = builder.board();
        let to = self.to.or(board.last_square()).or(earlier);
        let to = to.ok_or_else(|| found.fault(error!(Syntax, "record.same_as_nothing")))?;
        match self.resolve(board, to).map_err(|cause| found.fault(cause))? {
            Ok(mv) => builder.play(mv, found),
            Err(illegal) => builder.commit_foul(illegal, found),
        }
    }

    /// The move meant, or else the rule broken, or else why the words make no sense.
    fn resolve(&self, board: &Board, to: Square) -> Result<Result<ShortMove, IllegalMove>, Error> {
        let step = |from| match self.promote {
            true => ShortMove::promotion(from, to),
            false => ShortMove::normal(from, to),
        };
        let drop = || match self.kind.is_hand_piece() {
            true => Ok(ShortMove::drop(self.kind, to)),
            false => Err(IllegalMove::NotInHand),
        };
        if self.drop {
            return if self.is_bare() {
                Ok(drop())
            } else {
                Err(error!(Syntax, "record.drop_and_move"))
            };
        }
        if let Some(from) = self.from {
            expect_piece(board, from, self.kind)?;
            return Ok(Ok(step(from)));
        }
        let mut origins = self.origins(board, to);
        let may_drop = self.is_bare() && board.holds(self.kind);
        let is_legal = |&from: &Square| { *board }.try_play(step(from)).is_ok();
        if origins.iter().any(is_legal) || (may_drop && board.piece_on(to).is_empty()) {
            origins.retain(is_legal);
        }
        match origins[..] {
            [] if may_drop => Ok(drop()),
            [] => Ok(Err(IllegalMove::Unreachable)),
            [first, second, ..] if is_legal(&first) => {
                let [first, second] = [first, second].map(square_name);
                Err(error!(IllegalMove, "record.ambiguous", first = first, second = second))
            }
            [from, ..] => Ok(Ok(step(from))),
        }
    }

    /// The squares of the pieces that fit the words.
    fn origins(&self, board: &Board, to: Square) -> Vec<Square> {
        let stride = |from: &Square| stride(board.turn(), *from, to);
        let mut origins: Vec<_> = board.origins(self.kind, to).collect();
        origins.retain(|from| self.motion.is_none_or(|motion| stride(from).1.signum() == motion));
        match self.lateral {
            Some(0) => origins.retain(|from| matches!(stride(from), (0, 1..))),
            Some(side) => {
                let outermost = origins.iter().map(|from| side * stride(from).0).max();
                let outermost = outermost.filter(|&far| far >= 0 || is_ranging(self.kind));
                origins.retain(|from| Some(side * stride(from).0) == outermost);
            }
            None => {}
        }
        origins
    }
}

/// Refuses a move that names another piece than the one on its square.
pub fn expect_piece(board: &Board, from: Square, named: PieceType) -> Result<(), Error> {
    let piece = board.piece_on(from);
    if piece.is_empty() || piece.piece_type() == named {
        return Ok(());
    }
    let piece = in_both(|lang| notation::piece_text(piece.piece_type(), lang).into());
    Err(error!(IllegalMove, "record.other_piece", square = square_name(from), piece = piece))
}

fn square_name(square: Square) -> messages::Value {
    in_both(|lang| notation::square_text(square, lang))
}

fn in_both(text: impl Fn(Lang) -> String) -> messages::Value {
    messages::Value::Bilingual(messages::Text::from_fn(text))
}
