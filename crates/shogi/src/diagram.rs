//! A position drawn in text. The Japanese drawing is a BOD record, which shogi apps can paste.

use messages::{Lang, message};

use crate::notation::{KANJI_DIGITS, piece_text};
use crate::{Color, File, Hand, HandPiece, Piece, PieceType, Position, Rank, Sides, Square};

const BORDER: &str = "+---------------------------+";
const HAND_ORDER: [HandPiece; 7] = [
    HandPiece::ROOK,
    HandPiece::BISHOP,
    HandPiece::GOLD,
    HandPiece::SILVER,
    HandPiece::KNIGHT,
    HandPiece::LANCE,
    HandPiece::PAWN,
];

/// The hands, the board from Black's side, and the turn, each line ended. White's pieces have a `v`
/// in Japanese and are in lower case in English.
pub fn diagram(position: &Position, sides: Sides, lang: Lang) -> String {
    let hand = |color| {
        let pieces = hand_text(position.hand(color), lang);
        match pieces.is_empty() {
            true => message!("diagram.empty_hand", side = sides.name(color)).text(lang),
            false => message!("diagram.hand", side = sides.name(color), pieces = pieces).text(lang),
        }
    };
    let mut lines = vec![hand(Color::White), message!("diagram.files").text(lang), BORDER.into()];
    for rank in Rank::iter() {
        let piece = |file| position.piece_on(Square::from_file_rank(file, rank));
        let cells: String = File::iter().rev().map(|file| cell(piece(file), lang)).collect();
        lines.push(match lang {
            Lang::Japanese => format!("|{cells}|{}", KANJI_DIGITS[rank.to_index()]),
            _ => format!("|{cells}| {}", rank.to_index() + 1),
        });
    }
    let turn = message!("diagram.turn", side = sides.name(position.turn())).text(lang);
    lines.extend([BORDER.into(), hand(Color::Black), turn]);
    lines.join("\n") + "\n"
}

fn cell(piece: Piece, lang: Lang) -> String {
    let white = !piece.is_empty() && piece.color() == Color::White;
    let name = match (lang, piece.piece_type()) {
        (Lang::English, PieceType::NONE) => ".",
        (Lang::Japanese, PieceType::NONE) => "・",
        (Lang::Japanese, PieceType::PRO_LANCE) => "杏",
        (Lang::Japanese, PieceType::PRO_KNIGHT) => "圭",
        (Lang::Japanese, PieceType::PRO_SILVER) => "全",
        (_, kind) => piece_text(kind, lang),
    };
    match lang {
        Lang::Japanese => format!("{}{name}", if white { 'v' } else { ' ' }),
        _ if white => format!("{:>2} ", name.to_lowercase()),
        _ => format!("{name:>2} "),
    }
}

fn hand_text(hand: Hand, lang: Lang) -> String {
    let held = HAND_ORDER.into_iter().filter(|&piece| hand.count(piece) > 0).map(|piece| {
        let name = piece_text(piece.to_piece_type(), lang);
        match (lang, hand.count(piece) as usize) {
            (_, 1) => name.to_owned(),

            (Lang::Japanese, 10) => format!("{name}十"),
            (Lang::Japanese, count @ ..10) => format!("{name}{}", KANJI_DIGITS[count - 1]),
            (Lang::Japanese, count) => format!("{name}十{}", KANJI_DIGITS[count - 11]),
            (_, count) => format!("{count}{name}"),
        }
    });
    held.collect::<Vec<_>>().join(if lang == Lang::Japanese { "　" } else { " " })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_languages_show_hands_owners_and_the_turn() {
        let position = Position::from_sfen("+s3k4/9/9/9/9/9/9/9/4K4 w r17p 1").unwrap();
        let shown = |lang| {
            let drawn = diagram(&position, Sides::Even, lang);
            [0, 3, 13, 14].map(|line| drawn.lines().nth(line).unwrap().to_owned()).join("\n")
        };
        assert_eq!(
            shown(Lang::Japanese),
            "後手の持駒：飛　歩十七\n|v全 ・ ・ ・v玉 ・ ・ ・ ・|一\n先手の持駒：なし\n後手番"
        );
        assert_eq!(
            shown(Lang::English),
            "White's hand: R 17P\n|+s  .  .  .  k  .  .  .  . | 1\nBlack's hand: none\nWhite to move"
        );
    }
}
