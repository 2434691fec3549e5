//! `kansosen formations`.

use crate::strict::json;

use crate::run::kansosen;

const GAME: &str = r#"{"id": "g", "start": "startpos", "moves": "7g7f 3c3d 6g6f 8c8d 2h6h 7a6b 5i4h 5a4b 4h3h 4b3b 3h2h 9a9b 3i3h"}"#;

#[test]
fn json_names_the_formations_and_their_moves() {
    let game = kansosen(&["formations", "-", "--format", "json"], GAME).json().remove(0);
    assert_eq!((&game["id"], &game["family"]), (&json!("g"), &json!("fourth-file")));
    assert_eq!(game["black"]["opening"]["id"], "fourth-file");
    let name = json!({"en": "Half Mino", "ja": "片美濃囲い"});
    let castle = json!({"id": "half-mino", "name": name, "ply": 13, "move": "3i3h"});
    assert_eq!(game["black"]["castles"], json!([castle]));
    assert_eq!(game["white"]["unfinished"]["missing"], json!(["6a5b"]));
    assert!(game["left_book"]["ply"].number() <= 12.0);
}

#[test]
fn text_follows_the_language() {
    let english = kansosen(&["formations", "-"], GAME).out;
    assert!(english.contains("Black's castles: Half Mino (move 13, S-38)"), "{english}");
    let japanese = kansosen(&["formations", "-", "--lang", "ja"], GAME).out;
    assert!(
        japanese.contains("後手の舟囲いは13手目の時点で未完成でした。残りの手順：△５二金右"),
        "{japanese}"
    );
}

#[test]
fn a_shown_diagram_can_be_edited_and_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.txt");
    let shown = kansosen(&["formations", "--show", "片美濃"], "").out;
    let args = ["formations", "-", "--diagrams", path.to_str().unwrap()];
    std::fs::write(&path, shown.replace("Half Mino", "My Mino")).unwrap();
    assert!(kansosen(&args, GAME).out.contains("My Mino (move 13"));

    std::fs::write(&path, shown.replace('銀', "象")).unwrap();
    let ran = kansosen(&args, GAME);
    assert_eq!((ran.code, ran.out.as_str()), (Some(1), ""));
    assert!(ran.err.contains("mine.txt: line 6: “象” is not a square"), "{}", ran.err);
}

#[test]
fn an_unknown_name_gets_the_nearest_of_those_listed() {
    let ran = kansosen(&["formations", "--show", "silver crwn"], "");
    assert_eq!(ran.code, Some(1));
    assert!(ran.err.contains("The nearest are silver-crown (銀冠)"), "{}", ran.err);
    let listed = kansosen(&["formations", "--list", "--format", "json"], "").json();
    assert!(listed.iter().any(|one| one["id"] == "silver-crown" && one["kind"] == "castle"));
}

#[test]
fn a_book_learnt_from_games_or_written_for_yaneuraou_replaces_ours() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let exit = |book: &str| {
        let args = ["formations", "-", "--format", "json", "--book", &path(book)];
        kansosen(&args, GAME).json().remove(0)["left_book"].clone()
    };
    std::fs::write(path("user.db"), format!("sfen {}\n2g2f none 0 0 1\n", shogi::STARTPOS))
        .unwrap();
    assert_eq!(exit("user.db"), json!({"ply": 1, "played": "7g7f", "book_moves": ["2g2f"]}));

    let learnt = kansosen(
        &["study", "formations", "learn", "-", "-o", &path("")],
        &format!("{GAME}\n{GAME}\n"),
    );
    assert_eq!(learnt.code, Some(0), "{}", learnt.err);
    assert!(exit("book.bin").is_null());
}

#[test]
fn the_plan_study_counts_its_games() {
    let args = "study formations plans --plan fourth-file mino --pairs 1 --cost-pairs 1 --nodes 200 --format json";
    let plan = kansosen(&args.split(' ').collect::<Vec<_>>(), "").json().remove(0);
    assert_eq!(plan["completion"]["games"], 2);
    let games: f64 =
        ["wins", "draws", "losses"].iter().map(|&key| plan["cost"][key].number()).sum();
    assert_eq!(games, 2.0);
}
