//! One small file for each kind of fault that users have reported against other readers.

use std::path::Path;

use kansosen_records::Format;
use shogi::{Color, Game};

use crate::{comments, game, moves, read, refusal, written};

fn quirk(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/quirks").join(name)).unwrap()
}

fn ending(game: &Game) -> String {
    let row: serde_json::Value = serde_json::from_str(&written(game, Format::Jsonl)).unwrap();
    row["end"].as_str().unwrap_or("none").replace("sealed", "interrupted")
}

#[test]
fn each_quirk_is_read_or_refused_as_expected() {
    let table = String::from_utf8(quirk("expected.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(rows.len() > 50);
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let (name, bytes) = (rows[0][0], quirk(rows[0][0]));
        if rows[0][4] == "refuse" {
            let line = rows[0][5].split(':').next().unwrap().trim_matches('-');
            let said = refusal(bytes);
            assert!(line.is_empty() || said.starts_with(&format!("{line}: “")), "{name}: {said}");
            continue;
        }
        let games = read(bytes);
        assert_eq!(games.len(), rows.len(), "{name}");
        for (game, row) in games.into_iter().zip(rows) {
            let game = game.unwrap_or_else(|fault| panic!("{name}: {fault}"));
            let board = |sfen: &str| sfen.rsplit_once(' ').unwrap().0.to_owned();
            assert_eq!(board(&game.start().sfen()), board(row[1]), "{name}");
            assert_eq!(
                [moves(&game), game.branches().to_string(), ending(&game)],
                row[2..5],
                "{name}"
            );
            check_note(&game, row[5], name);
        }
    }
}

fn check_note(game: &Game, note: &str, name: &str) {
    for (words, winner) in [("Black wins", Color::Black), ("White wins", Color::White)] {
        assert!(!note.contains(words) || game.winner() == Some(winner), "{name}");
    }
    if note.contains("4 s on every move") {
        let mut nodes = game.main_line().skip(1).take(game.moves().count());
        assert!(nodes.all(|id| game.node(id).time.unwrap().spent.as_secs() == 4), "{name}");
    }
}

#[test]
fn comments_bookmarks_and_fractions_are_kept() {
    let marks = game(quirk("piece_marks_in_comment_and_moves.ki2u"));
    assert_eq!(comments(&marks), ["☗は飛車先、☖も同じ。"]);
    assert_eq!(comments(&game(quirk("comment_before_headers.kif"))), ["練習の一局"]);
    assert_eq!(comments(&game(quirk("last_move_double_pawn_foul.kif"))), ["反則手：５五歩打"]);
    assert!(written(&game(quirk("bookmark_line.kif")), Format::Kifu).contains("(77)\n&しおり\n"));
    let csa = game(quirk("csa_v3_fraction_times_and_eval.csa"));
    assert!(written(&csa, Format::Csa).contains("+2726FU\nT1.25\n'** 40 -8384FU +2625FU #1000\n"));
}

#[test]
fn files_joined_into_one_stream_read_as_they_do_alone() {
    let names = [
        "time_fields.kif",
        "style_81dojo.kif",
        "csa_three_games.csa",
        "ki2_sideways_gold.ki2",
        "ki2_digit_styles.ki2",
        "sfen_bare_list.sfen",
        "standalone_board.bod",
        "standalone_board.bod",
        "jkf_fork_off_resignation.jkf",
        "tsume_move_count_header.kif",
        "utf8_bom.kifu",
        "refuse_illegal_move_mid_game.kif",
        "style_shogi_wars_impasse.csa",
        "style_shogi_wars.kif",
    ];
    let text = |game: Result<Game, _>| game.ok().map(|game| written(&game, Format::Kifu));
    let alone: Vec<_> = names.iter().flat_map(|name| read(quirk(name))).map(text).collect();
    let joined: Vec<_> = read(names.map(quirk).concat()).into_iter().map(text).collect();
    assert_eq!(joined, alone);
}

#[test]
fn no_cut_of_any_file_panics_or_invents_a_move() {
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/quirks").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let bytes = std::fs::read(&path).unwrap();
        let Some(Ok(whole)) = (!path.ends_with("expected.tsv")).then(|| read(&bytes).remove(0))
        else {
            continue;
        };
        // A KI2 move cut before its 成, 打 or 不成 is another move, and nothing shows it.
        let is_ki2 = path.extension().unwrap() == "ki2";
        for end in 0..bytes.len() {
            if let Ok(part) = read(&bytes[..end]).remove(0) {
                let is_start = part.moves().eq(whole.moves().take(part.moves().count()));
                assert!(is_ki2 || is_start, "{path:?} {end}");
            }
        }
    }
}
