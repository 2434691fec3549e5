//! Files as servers, apps and spreadsheets really write them.

use std::fs;

use tempfile::tempdir;

use crate::run::{input, kansosen};

/// The heading of a record's review, and the notes.
fn heading(file: &str, text: &str) -> (String, String) {
    let ran = kansosen(&["review", file, "--nodes", "50"], text);
    assert_eq!(ran.code, Some(0), "{file}: {}", ran.err);
    (ran.out.split("\n\n").next().unwrap().to_owned(), ran.err)
}

fn usi(file: &str, text: &str) -> String {
    let ran = kansosen(&["convert", file, "--to", "usi"], text);
    assert_eq!(ran.code, Some(0), "{file}: {}", ran.err);
    ran.out.trim().to_owned()
}

#[test]
fn each_record_has_its_true_result() {
    for (name, result) in [
        ("floodgate_abnormal.csa", "White won"),
        ("floodgate_time_up.csa", "White won (time forfeit)."),
        ("dojo_time_up.kif", "2 moves. White won (time forfeit)."),
        ("dojo_raw.csa", "2 moves. White won (resignation)."),
        ("king_captured.kif", "3 moves. Black won (foul: king left in check)."),
        ("nifu-last.usi", "8 moves. White won (foul: two pawns on one file)."),
        ("variation-selector.ki2", "4 moves."),
        ("euc-jp.csa", "Black: 山田太郎\nWhite: 佐藤花子"),
    ] {
        let (heading, _) = heading(&input(name), "");
        assert!(heading.contains(result), "{name}: {heading}");
    }
}

#[test]
fn every_result_of_shogi_server_is_read() {
    for (cause, black, result) in [
        ("toryo", "lose", "White won (resignation)"),
        ("time up", "lose", "White won (time forfeit)"),
        ("abnormal", "win", "Black won"),
        ("illegal move", "lose", "White won (foul)"),
        ("illegal kachi", "lose", "White won (foul)"),
        ("uchifuzume", "lose", "White won (foul"),
        ("oute_kaihimore", "lose", "White won (foul"),
        ("oute_sennichite", "win", "Black won (foul"),
        ("kachi", "win", "Black won (entering-king declaration)"),
        ("sennichite", "draw", "2 moves (repetition)"),
        ("max_moves", "draw", "2 moves (move limit)"),
    ] {
        let white = match black {
            "win" => "lose",
            "lose" => "win",
            draw => draw,
        };
        let text =
            format!("N+a\nN-b\nPI\n+\n+7776FU\n-3334FU\n'summary:{cause}:a {black}:b {white}\n");
        let (heading, _) = heading("-", &text);
        assert!(heading.contains(result), "{cause}: {heading}");
    }
}

#[test]
fn perpetual_check_recorded_as_a_repetition_loses() {
    let circle = "-4151OU\n+4858HI\n-5141OU\n+5848HI\n";
    let text = format!("P-41OU\nP+99OU28HI\n+\n+2848HI\n{}%SENNICHITE\n", circle.repeat(3));
    let (heading, _) = heading("-", &text);
    assert!(heading.contains("White won (foul: perpetual check)"), "{heading}");
}

#[test]
fn a_time_written_twice_is_read_once() {
    let text =
        "1 ７六歩(77) ( 0:07/00:00:07) ( 0:07/00:00:07)\n2 ３四歩(33) ( 0:02/00:00:02) (0:02)\n";
    let report = kansosen(&["review", "-", "--nodes", "50", "--format", "json"], text).json();
    let seconds: Vec<_> =
        report[0]["moves"].items().iter().map(|it| it["seconds"].number()).collect();
    assert_eq!(seconds, [7.0, 2.0]);
}

#[test]
fn a_wrapped_line_is_pointed_out() {
    let ran = kansosen(&["convert", &input("wrapped.usi"), "--to", "usi"], "");
    assert!(
        ran.err.contains("line 2") && ran.err.contains("may continue the line before"),
        "{}",
        ran.err
    );
}

#[test]
fn a_link_gives_its_position_or_says_how_to_get_the_record() {
    assert_eq!(
        usi(&input("url_lishogi_position.txt"), ""),
        "position sfen 3sks3/9/4S4/9/9/B8/9/9/9 b S2rb4g4n4l18p 1"
    );
    assert_eq!(
        usi("-", "https://example.org/?sfen=4k4%2F9%2F4%2BP4%2F9%2F9%2F9%2F9%2F9%2F9%20b%20G%201"),
        "position sfen 4k4/9/4+P4/9/9/9/9/9/9 b G 1"
    );
    assert_eq!(
        usi("-", "https://example.org/?usen=~0.7ku2jm6y2."),
        usi("-", "startpos moves 7g7f 3c3d 2g2f"),
    );
    let wars = kansosen(
        &["convert", "-", "--to", "usi"],
        "https://shogiwars.heroz.jp/games/a-b-20260101_000000",
    );
    assert!(
        wars.code == Some(1) && wars.err.contains("Shogi Wars") && wars.err.contains("copy"),
        "{}",
        wars.err
    );
}

#[test]
fn rows_from_a_spreadsheet_are_read_or_their_separator_is_named() {
    let folder = tempdir().unwrap();
    let model = folder.path().join("risk.bin");
    let fit = |name| {
        kansosen(&["study", "risk", "--rows", &input(name), "-o", model.to_str().unwrap()], "").err
    };
    for name in ["rows-from-r.csv", "rows-blank-row.csv"] {
        assert!(fit(name).contains("positions, and a fit needs"), "{name}: {}", fit(name));
    }
    assert!(fit("rows-semicolons.csv").contains("separated by semicolons"));
}

#[test]
fn a_games_id_is_never_a_formula() {
    let ran =
        kansosen(&["study", "analyse", "--pro", &input("formula-id.jsonl"), "--nodes", "50"], "");
    assert!(ran.out.contains(",'=1+1,") && !ran.out.contains(",=1+1"), "{}{}", ran.out, ran.err);
}

#[test]
fn a_book_loses_only_its_bad_move_and_a_binary_one_is_named() {
    let name = |book| {
        kansosen(
            &["formations", "startpos moves 7g7f", "--format", "json", "--book", &input(book)],
            "",
        )
    };
    let ran = name("one_bad_move.db");
    assert!(ran.err.contains("line 4") && ran.err.contains("skipped"), "{}", ran.err);
    assert_eq!(ran.json()[0]["left_book"]["book_moves"].to_string(), r#"["5g5f"]"#);
    let ran = name("binary_book.ybb");
    assert!(ran.code == Some(1) && ran.err.contains("binary YaneuraOu book"), "{}", ran.err);
}

#[test]
fn a_folder_of_games_is_read_back_in_the_order_written() {
    let folder = tempdir().unwrap();
    let out = format!("{}/", folder.path().join("out").display());
    let games: String = (1..=9)
        .flat_map(|file| {
            ["", " 5c5d"].map(|reply| format!("position startpos moves {file}g{file}f{reply}\n"))
        })
        .collect();
    let source = folder.path().join("g.usi");
    fs::write(&source, &games).unwrap();
    assert_eq!(
        kansosen(&["convert", source.to_str().unwrap(), "--to", "csa", "-o", &out], "").code,
        Some(0)
    );
    assert_eq!(usi(&out, ""), games.trim());
}

#[test]
fn a_name_cannot_turn_the_terminal_round() {
    let ran = kansosen(
        &["review", "-", "--player", "nobody"],
        "先手：a\u{202e}b\n後手：c\u{200f}\n▲７六歩",
    );
    assert!(ran.err.contains("a b") && !ran.err.contains('\u{202e}'), "{:?}", ran.err);
}

#[test]
fn a_hand_copied_from_a_terminal_with_its_colours_is_not_lost_in_silence() {
    let problem = kansosen(&["convert", "-", "--to", "kifu"], "4k4/9/4P4/9/9/9/9/9/9 b G 1").out;
    let read = |hand: &str| {
        let text = problem.replace("先手の持駒：金", hand);
        assert_ne!(text, problem);
        kansosen(&["convert", "-", "--to", "sfen"], &text)
    };
    assert!(read("\x1b[32m先手の持駒：金").out.contains(" b G "));
    let refused = read("\x1b[32m先手の持駒：金\x1b[0m");
    assert!(refused.code == Some(1) && refused.err.contains("hand"), "{}", refused.err);
}
