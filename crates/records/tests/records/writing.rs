//! What is written, and what is said about what could not be.

use std::path::Path;

use kansosen_records::{Format, Writer};
use shogi::{Color, Game};

use crate::{game, lines, written};

const RICH: &str =
    "先手：太郎\n1 ７六歩(77) ( 0:04/00:00:04)+\n*良い\n&印\n2 投了\n変化：1手\n1 ２六歩(27)";

#[test]
fn kif_is_laid_out_as_apps_write_it() {
    let expected = "#KIF version=2.0 encoding=UTF-8\n手合割：平手\n先手：太郎\n\
        手数----指手---------消費時間--\n   1 ７六歩(77)   ( 0:04/00:00:04)+\n*良い\n&印\n   2 投了\n\
        まで1手で先手の勝ち\n\n変化：1手\n   1 ２六歩(27)\n";
    assert_eq!(written(&game(RICH), Format::Kifu), expected);
    let expected = expected.replace("UTF-8", "Shift_JIS").replace('\n', "\r\n");
    let bytes = Writer::new(Format::Kif).write(&game(RICH)).bytes;
    assert_eq!(bytes, *encoding_rs::SHIFT_JIS.encode(&expected).0);
}

#[test]
fn the_extension_chooses_the_encoding_but_not_the_format() {
    assert_eq!(Format::Kif.for_path(Path::new("a.KIFU")), Format::Kifu);
    assert_eq!(Format::Kifu.for_path(Path::new("a.kif")), Format::Kif);
    assert_eq!(Format::Kif.for_path(Path::new("a.csa")), Format::Kif);
}

#[test]
fn each_format_says_what_it_cannot_hold() {
    let losses = |text: &str, format| -> Vec<_> {
        Writer::new(format).write(&game(text)).losses.iter().map(ToString::to_string).collect()
    };
    assert!(losses(RICH, Format::Kif).is_empty());
    assert_eq!(losses(RICH, Format::Ki2), ["KI2 cannot hold thinking times: left out"]);
    assert_eq!(losses(RICH, Format::Jkf), ["JKF cannot hold bookmarks: left out"]);
    assert_eq!(
        [Format::Csa, Format::Jsonl, Format::Usi, Format::Bod].map(|to| losses(RICH, to).len()),
        [2, 3, 6, 7]
    );
    assert!(losses("+7776FU,T1.5", Format::Kifu)[0].contains("fractions of a second"));
    assert!(losses("1 封じ手", Format::Csa)[0].contains("no word for this ending"));
    assert!(losses("先手：𠮷田\n▲７六歩", Format::Kif)[0].contains("“𠮷” was written as “?”"));
    assert!(losses("先手：𠮷田\n▲７六歩", Format::Kifu).is_empty());
}

#[test]
fn names_and_comments_cannot_forge_lines_or_steer_a_terminal() {
    let forged = "x\n2 ３四歩(33)\r-3334FU\u{2028}%TORYO,-3334FU\u{1b}[2J\u{9b}2J\u{202e}";
    let mut hostile = game("▲７六歩");
    hostile.id = Some(forged.into());
    let names = [
        "先手",
        forged,
        "手合割",
        "変化",
        "後手の持駒",
        "手番",
        "2 ３四歩(33) ",
        "=SUM(A1)",
        "まで1手で中断",
        "",
        "投了",
    ];
    hostile.headers = names.map(|name| (name.into(), forged.into())).into();
    hostile.headers.push(("手番".into(), "後手".into()));
    let first = hostile.main_line().last().unwrap();
    hostile.node_mut(first).comments.push(forged.into());
    hostile.node_mut(Game::ROOT).bookmarks.push(forged.into());
    for format in [Format::Kifu, Format::Ki2u, Format::Csa, Format::Jkf, Format::Jsonl] {
        let text = written(&hostile, format);
        assert!(!text.contains(['\r', '\u{1b}', '\u{9b}', '\u{2028}', '\u{202e}']), "{format:?}");
        assert!(!text.lines().any(|line| line.starts_with('=')), "{format:?}");
        let again = game(text);
        assert_eq!((lines(&again), again.ending()), (vec!["7g7f".to_owned()], None), "{format:?}");
        assert!(again.player(Color::Black).unwrap().contains("３四歩"), "{format:?}");
    }
    assert!(written(&hostile, Format::Csa).contains("N+x 2 ３四歩(33) -3334FU %TORYO，-3334FU"));
}
