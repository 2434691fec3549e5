//! Moves as players write them: the Japan Shogi Association's style, and Hodges's Western style.

use messages::Lang;

use crate::{Board, Color, Move, Piece, PieceType, Position, Square, may_promote};

/// Files 1 to 9.
pub const WIDE_DIGITS: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];
/// Ranks 1 to 9, and counts in hand.
pub const KANJI_DIGITS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// By `PieceType::to_index`.
const JAPANESE_PIECES: [&str; 15] =
    ["", "歩", "香", "桂", "銀", "角", "飛", "金", "玉", "と", "成香", "成桂", "成銀", "馬", "龍"];
const WESTERN_PIECES: [&str; 15] =
    ["", "P", "L", "N", "S", "B", "R", "G", "K", "+P", "+L", "+N", "+S", "+B", "+R"];

/// 成銀 or +S.
pub fn piece_text(kind: PieceType, lang: Lang) -> &'static str {
    match lang {
        Lang::Japanese => JAPANESE_PIECES[kind.to_index()],
        _ => WESTERN_PIECES[kind.to_index()],
    }
}

/// ７六 or 76.
pub fn square_text(square: Square, lang: Lang) -> String {
    let (file, rank) = (square.file().to_index(), square.rank().to_index());
    match lang {
        Lang::Japanese => [WIDE_DIGITS[file], KANJI_DIGITS[rank]].iter().collect(),
        _ => format!("{}{}", file + 1, rank + 1),
    }
}

/// ▲ or △.
pub fn turn_mark(color: Color) -> char {
    ['▲', '△'][color.to_index()]
}

/// A legal move from `position`: ▲７六歩 or P-76. 同 refers to the position's last move.
pub fn move_text(position: &Position, mv: Move, lang: Lang) -> String {
    Board::of(position).move_text(mv, lang)
}

/// Moves in a row from `position`, as far as they are legal.
pub fn line_text(position: &Position, moves: &[Move], lang: Lang) -> String {
    let mut board = Board::of(position);
    let texts = moves.iter().map_while(|mv| {
        let before = board;
        Some(before.move_text(board.try_play(mv.to_move()).ok()?, lang))
    });
    texts.collect::<Vec<_>>().join(" ")
}

impl Board {
    /// As [`move_text`].
    pub fn move_text(&self, mv: Move, lang: Lang) -> String {
        match lang {
            Lang::Japanese => japanese(self, mv),
            _ => western(self, mv),
        }
    }
}

/// How far right and forward a piece moves, as its owner sees it.
pub fn stride(color: Color, from: Square, to: Square) -> (i8, i8) {
    let sign = if color == Color::Black { 1 } else { -1 };
    (sign * (from.file().raw() - to.file().raw()), sign * (from.rank().raw() - to.rank().raw()))
}

/// Whether a piece can cross more than one file, so that 左 and 右 compare it with its rival rather
/// than with the destination.
pub fn is_ranging(kind: PieceType) -> bool {
    matches!(kind.demote(), PieceType::BISHOP | PieceType::ROOK)
}

// `rsshogi` has a writer, but without 左寄 and 右寄 it leaves some gold moves ambiguous.
fn japanese(board: &Board, mv: Move) -> String {
    let (to, piece) = (mv.to_sq(), board.mover(mv));
    let mut rest = piece_text(piece.piece_type(), Lang::Japanese).to_owned();
    if !mv.is_drop() {
        rest += &distinction(board, mv.from_sq(), to);
        rest += promotion_mark(piece, mv, ["成", "不成"]);
    } else if board.origins(piece.piece_type(), to).next().is_some() {
        rest += "打";
    }
    let place = match board.last_square() == Some(to) {
        true if rest.chars().count() == 1 => "同　".to_owned(),
        true => "同".to_owned(),
        false => square_text(to, Lang::Japanese),
    };
    format!("{}{place}{rest}", turn_mark(board.turn()))
}

/// The fewest words that tell a piece from its rivals: its motion, else its side, else both.
fn distinction(board: &Board, from: Square, to: Square) -> String {
    let (kind, us) = (board.piece_on(from).piece_type(), board.turn());
    let others = board.origins(kind, to).filter(|&other| other != from);
    let rivals: Vec<_> = others.map(|other| stride(us, other, to)).collect();
    let (right, forward) = stride(us, from, to);
    let motion = ["引", "寄", "上"][(forward.signum() + 1) as usize];
    let side = |leftmost| if leftmost { "左" } else { "右" };
    if rivals.is_empty() {
        String::new()
    } else if rivals.iter().all(|rival| rival.1.signum() != forward.signum()) {
        motion.into()
    } else if is_ranging(kind) {
        side(right > rivals[0].0).into()
    } else if right == 0 {
        "直".into()
    } else if rivals.iter().all(|rival| rival.0 != right) {
        side(right > 0).into()
    } else {
        [side(right > 0), motion].concat()
    }
}

fn promotion_mark(piece: Piece, mv: Move, [taken, declined]: [&'static str; 2]) -> &'static str {
    match mv.is_promotion() {
        true => taken,
        false if may_promote(piece, mv.from_sq(), mv.to_sq()) => declined,
        false => "",
    }
}

fn western(board: &Board, mv: Move) -> String {
    let square = |square| square_text(square, Lang::English);
    let to = mv.to_sq();
    if let Some(kind) = mv.dropped_piece() {
        return format!("{}*{}", piece_text(kind, Lang::English), square(to));
    }
    let (from, piece) = (mv.from_sq(), board.piece_on(mv.from_sq()));
    let name = piece_text(piece.piece_type(), Lang::English);
    let has_rival = board.origins(piece.piece_type(), to).count() > 1;
    let origin = if has_rival { square(from) } else { String::new() };
    let action = if board.piece_on(to).is_empty() { '-' } else { 'x' };
    let promotion = promotion_mark(piece, mv, ["+", "="]);
    format!("{name}{origin}{action}{}{promotion}", square(to))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(sfen: &str, usi: &str, lang: Lang) -> String {
        let moves: Vec<_> = usi.split(' ').map(|mv| Move::from_usi(mv).unwrap()).collect();
        line_text(&Position::from_sfen(sfen).unwrap(), &moves, lang)
    }

    #[test]
    fn a_line_shows_captures_drops_promotions_and_rivals() {
        let moves = "7g7f 3c3d 8h2b+ 3a2b B*4e 6a5b 4e6c";
        assert_eq!(
            line(crate::STARTPOS, moves, Lang::Japanese),
            "▲７六歩 △３四歩 ▲２二角成 △同　銀 ▲４五角 △５二金右 ▲６三角不成"
        );
        assert_eq!(
            line(crate::STARTPOS, "7g7f 3c3d 8h2b 3a2b B*4e 6a5b 4e6c+", Lang::English),
            "P-76 P-34 Bx22= Sx22 B*45 G61-52 Bx63+"
        );
    }

    #[test]
    fn japanese_tells_rivals_apart() {
        let golds = "4k4/9/9/9/9/9/3G5/3GGG3/K8 b - 1";
        for (usi, text) in [
            ("5h5g", "▲５七金直"),
            ("4h5g", "▲５七金右"),
            ("6h5g", "▲５七金左上"),
            ("6g5g", "▲５七金寄"),
        ] {
            assert_eq!(line(golds, usi, Lang::Japanese), text);
        }
        assert_eq!(line("4k4/9/9/9/9/9/3G1G3/3G5/K8 b - 1", "6g5g", Lang::Japanese), "▲５七金左寄");
        assert_eq!(line("4k4/9/9/9/9/9/9/4G4/K8 b G 1", "G*5g", Lang::Japanese), "▲５七金打");
    }
}
