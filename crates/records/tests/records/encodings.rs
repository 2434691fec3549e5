//! Encodings and line endings.

use std::io::Read;

use kansosen_records::Reader;
use shogi::Color;

use crate::{game, moves, read, refusal};

const TEXT: &str = "先手：髙橋\n手合割：平手\n1 ７六歩(77)\n\n2 ３四歩(33)";

/// Gives one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn encodings(text: &str) -> [Vec<u8>; 7] {
    let marked = format!("\u{feff}{text}");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    [
        text.into(),
        encoding_rs::SHIFT_JIS.encode(text).0.into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into(),
        utf16(text, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
    ]
}

#[test]
fn every_encoding_and_line_ending_gives_the_same_game_and_line_numbers() {
    for ending in ["\n", "\r\n", "\r"] {
        for bytes in encodings(&TEXT.replace('\n', ending)) {
            let game = game(&bytes);
            assert_eq!(
                (moves(&game).as_str(), game.player(Color::Black)),
                ("7g7f 3c3d", Some("髙橋"))
            );
        }
        for bytes in encodings(&format!("{TEXT}\n3 ７四歩(76)\n").replace('\n', ending)) {
            assert!(refusal(bytes).starts_with("line 6: "));
        }
    }
}

#[test]
fn bytes_may_arrive_one_at_a_time() {
    for bytes in encodings(&TEXT.replace('\n', "\r\n")) {
        assert_eq!(moves(&Reader::new(Trickle(&bytes)).next().unwrap().unwrap()), "7g7f 3c3d");
    }
}

#[test]
fn euc_jp_is_told_from_half_width_katakana() {
    use encoding_rs::{EUC_JP, SHIFT_JIS};
    for (encoding, name) in
        [(EUC_JP, "山田将棋の手番と指し手"), (EUC_JP, "山田太郎"), (SHIFT_JIS, "ﾔﾏﾀﾞｼｮｳｷﾞﾀﾛｳ")]
    {
        let game = game(encoding.encode(&format!("N+{name}\nN-佐藤\nPI\n+\n+7776FU\n")).0);
        assert_eq!(game.player(Color::Black), Some(name));
    }
}

#[test]
fn files_in_different_encodings_can_be_joined() {
    use encoding_rs::{EUC_JP, SHIFT_JIS, UTF_8};
    let order = [SHIFT_JIS, UTF_8, SHIFT_JIS, UTF_8, EUC_JP];
    let joined =
        order.map(|encoding| encoding.encode("N+佐藤花子\nPI\n+\n+7776FU\n/\n").0.into_owned());
    let games: Vec<_> = read(joined.concat()).into_iter().map(Result::unwrap).collect();
    let names: Vec<_> = games.iter().map(|game| game.player(Color::Black)).collect();
    assert_eq!(names, [Some("佐藤花子"); 5]);
}

#[test]
fn damaged_text_refuses_only_its_own_game() {
    let damaged = [b"N+", &"先手太郎".as_bytes()[..10], b"\nPI\n+\n/\nPI\n+\n+7776FU\n"].concat();
    let games = read(damaged);
    assert!(
        games[0]
            .as_ref()
            .unwrap_err()
            .to_string()
            .contains("line 1: “N+先手太\u{fffd}”: the text is damaged")
    );
    assert_eq!(moves(games[1].as_ref().unwrap()), "7g7f");
}
