use shogi::Position;

use super::history;
use crate::{Book, Catalogue, Kind, Plan, Report, yaneuraou};

const TOWER: &str = "[castle tower]\nen = Tower\nja = 塔\n6 5 4\n. K . h\nG _ G i\n";
const START: &str = "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 0\n";

fn with(text: &str) -> Result<Catalogue, String> {
    let mut catalogue = Catalogue::built_in().clone();
    catalogue.add(text).map(|()| catalogue).map_err(|error| error.to_string())
}

fn castles(catalogue: &Catalogue, moves: &str) -> Vec<String> {
    let report =
        Report::new(catalogue, Book::built_in(), &Position::start(), history(moves).moves());
    report.black.castles.into_iter().map(|castle| castle.name.en).collect()
}

#[test]
fn a_users_castle_is_read_in_letters_in_kanji_or_as_a_pasted_board() {
    let framed = "[castle tower]\nen＝Tower\nja＝塔\n　６ ５ ４\n+---+\n| ・ 王 ・|八\n| 金 空 金|九 # note\n+---+";
    for text in [TOWER, framed] {
        let catalogue = with(text).unwrap();
        assert_eq!(castles(&catalogue, "5i5h"), ["Tower"]);
        assert!(castles(&catalogue, "5i6h").is_empty());
    }
}

#[test]
fn a_users_entry_replaces_the_built_in_one_of_its_id() {
    let catalogue = with(&TOWER.replace("tower", "mino")).unwrap();
    assert_eq!(catalogue.find(Kind::Castle, "mino").unwrap().name.en, "Tower");
    assert_eq!(castles(&catalogue, super::MINO_GAME), ["Half Mino"]);
}

#[test]
fn files_are_read_as_windows_saves_them() {
    let folder = tempfile::tempdir().unwrap();
    let text = TOWER.replace('\n', "\r\n");
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let shift_jis = encoding_rs::SHIFT_JIS.encode(&text).0.into_owned();
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16, shift_jis] {
        std::fs::write(folder.path().join("mine.TXT"), bytes).unwrap();
        let catalogue = Catalogue::with_files(&[folder.path().to_owned()]).unwrap();
        assert_eq!(catalogue.find(Kind::Castle, "塔").unwrap().id, "tower");
    }
}

#[test]
fn a_bad_diagram_is_refused_with_its_line() {
    let opening = TOWER.replace("castle", "opening");
    for (text, complaint) in [
        (TOWER.replace("castle", "fort"), "line 1: found “[fort tower]”"),
        (TOWER.replace("en =", "name ="), "line 2: “name” is not a key"),
        (TOWER.replace("ja = 塔\n", ""), "line 1: “tower” needs a line “ja = …”"),
        (TOWER.replace("6 5 4", "4 5 6"), "line 4: the files"),
        (TOWER.replace("6 5 4\n", ""), "line 4: found “. K . h”"),
        (TOWER.replace(". K .", ". K"), "line 5: this row has 2 squares"),
        (TOWER.replace(". K .", ". X ."), "line 5: “X” is not a square"),
        (TOWER.replace(". K .", ". +K ."), "line 5: “+K” is not a square"),
        (TOWER.replace(" h", ""), "line 5: the row"),
        (TOWER.replace(" i", " h"), "line 6: the ranks"),
        (TOWER.replace(". K .", "K K ."), "line 1: a diagram of “tower” can never arise"),
        (TOWER.repeat(2), "line 7: “tower” is already on line 1"),
        (format!("{opening}after = yagra"), "The nearest are yagura"),
        (format!("{opening}by = soon"), "line 7: “soon” is not a value of by"),
        (format!("{opening}hand = 玉"), "line 7: “玉” is not a piece in hand"),
        (opening.replace("tower]", "yagura]\nafter = waki"), "would come after itself"),
        (format!("kansosen diagrams 2\n{TOWER}"), "update Kansosen"),
        (String::new(), "there is no diagram here"),
    ] {
        let error = with(&text).unwrap_err();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn names_are_found_loosely_and_unknown_ones_get_the_nearest() {
    let find = |kind, name| Catalogue::built_in().find(kind, name).map(|found| found.id.as_str());
    for name in ["mino", "Mino Castle", "美濃", "美濃囲い", "本美濃"] {
        assert_eq!(find(Kind::Castle, name), Ok("mino"));
    }
    assert_eq!(find(Kind::Opening, "fourth file rook"), Ok("fourth-file"));
    assert_eq!(find(Kind::Opening, "超速3七銀"), Ok("super-speed"));
    assert!(find(Kind::Castle, "mimo").unwrap_err().to_string().contains("are mino (美濃囲い)"));
    assert!(find(Kind::Castle, "anaguma").unwrap_err().to_string().contains("static-anaguma"));
}

#[test]
fn a_yaneuraou_book_offers_its_good_moves_for_either_colour() {
    let moves =
        "7g7f 3c3d 50 20 7 // note\r\n2g2f none 40 20 3\n1g1f none -90 20 5\n9g9f None 45 20 0\n";
    let book =
        yaneuraou::read(format!("\u{feff}#YANEURAOU-DB2016 1.00\n{START}{moves}").as_bytes());
    let book = book.unwrap();
    let offered = |plan: Plan| {
        let moves = plan.book_moves(Catalogue::built_in(), &book, &history(""));
        moves.into_iter().map(|(mv, weight)| (mv.to_usi(), weight)).collect::<Vec<_>>()
    };
    assert_eq!(offered(Plan::default()), [("7g7f".into(), 7), ("2g2f".into(), 3)]);
    let ranging = Plan { opening: Some("fourth-file".into()), ..Plan::default() };
    assert_eq!(offered(ranging), [("7g7f".into(), 7)]);
    assert_eq!(book.moves(&Position::start()).len(), 4);
    let turned = Position::from_sfen(&Position::start().to_sfen_flipped(None)).unwrap();
    assert_eq!(book.moves(&turned)[0].to_usi(), "3c3d");
}

#[test]
fn a_bad_book_is_refused_with_its_line() {
    for (text, complaint) in [
        ("7g7f none 0 0 1".to_owned(), "line 1: found “7g7f none 0 0 1”"),
        ("#\nsfen 9/9 b - 1".to_owned(), "line 2: “9/9 b -” is not an SFEN"),
        (format!("{START}7g7e none"), "line 2: the move “7g7e” cannot be played"),
        (format!("{START}2g2f none high"), "line 2: “high” is not a whole number"),
        (START.to_owned(), "this book has no moves"),
    ] {
        let error = yaneuraou::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}
