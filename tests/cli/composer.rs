//! `kansosen tsume --check` and `--tree`, `kansosen hisshi`, and brinkmates in a review.

use std::fs;

use tempfile::tempdir;

use crate::run::kansosen;
use crate::served::Served;
use crate::strict::{Value, json};

const CLASSIC: &str = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1";
/// Number 5 of the collection 待宵 (public domain), with its published line, which a defence outlasts.
const OUTLASTED: &str = "sfen 7nl/5+R3/7k1/6p1p/9/6P1P/9/9/9 b 2GSr2b2g3s3n3l14p 1 moves G*3c 2a3c G*1c 1a1c S*1b 2c2d 4b2b";
const BRINKMATE: &str = "7nl/7k1/6p2/7Pp/9/9/9/9/9 b GS2r2b3g3s3n3l15p 1";

fn answer(args: &[&str]) -> Value {
    kansosen(&[args, &["--format", "json"]].concat(), "").json().remove(0)
}

/// Whether it is sound, and the first finding's kind and ply.
fn checked(problem: &str) -> Value {
    let found = answer(&["tsume", problem, "--check"]);
    let first = found["findings"].items().first().map(|it| json!([it["kind"], it["ply"]]));
    json!([found["sound"], first])
}

#[test]
fn the_authors_line_is_what_is_judged() {
    let with = |moves: &str| checked(&format!("sfen {CLASSIC} moves {moves}"));
    assert_eq!(with("1f5b+ 4a5b S*4b")[0], true);
    assert_eq!(with("S*5b 4a5b 5c5b+ 6a5b"), json!([false, ["wrong_solution", 1]]));
    assert_eq!(with("1f2e"), json!([false, ["wrong_solution", 1]]));
    assert_eq!(with("1f5b+"), json!([false, ["wrong_solution", 1]]));
    assert_eq!(checked(OUTLASTED)[1][0], "longer_defence");
    assert_eq!(checked("4k4/9/9/4P4/9/9/9/9/9 b - 1"), json!([false, ["nomate", 0]]));
    assert_eq!(checked("4k4/9/4P4/9/9/9/9/9/9 b GP 1"), json!([false, ["spare_piece", 1]]));
    let idle = answer(&["tsume", "4k4/9/4P4/9/9/9/p8/9/9 b G 1", "--check"]);
    assert_eq!(json!([idle["sound"], idle["findings"][0]["square"]]), json!([true, "9g"]));
}

#[test]
fn what_a_limit_leaves_open_is_said() {
    let hard = "4k4/9/PPPPPPPPP/9/9/9/9/9/9 b B4L2rb4g4s4n9p 1";
    let found = answer(&["tsume", hard, "--check", "--nodes", "200000"]);
    assert!(found["sound"] == json!(null) && !found["unsettled"].items().is_empty());
    let text = kansosen(&["tsume", hard, "--check", "--nodes", "200000"], "").out;
    assert!(text.contains("not settled") && text.contains("possible second solution"), "{text}");
    let long = "1pG1B4/Gs+P6/pP7/n1ls5/3k5/nL4+r1b/1+p1p+R4/1S7/2N6 b SP2gn2l11p 1";
    let text = kansosen(&["tsume", long, "--duals", "--nodes", "600000"], "").out;
    assert!(text.contains("Second solutions were not looked for"), "{text}");
}

#[test]
fn a_folder_gives_one_table_and_a_tree_is_saved_with_its_branches() {
    let folder = tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    fs::write(path("a.sfen"), CLASSIC).unwrap();
    fs::write(path("b.usi"), OUTLASTED).unwrap();
    let table = kansosen(&["tsume", &path(""), "--check"], "").out;
    let rows: Vec<_> = table.lines().collect();
    assert!(
        rows.len() == 3 && rows[1].contains("  sound") && rows[2].contains("longer defence"),
        "{table}"
    );

    let tree = answer(&["tsume", CLASSIC, "--tree"])["tree"].clone();
    let count = |kind: &str| tree.items().iter().filter(|it| it["kind"] == kind).count();
    assert!(count("defence") == 1 && count("try") > 5);
    kansosen(
        &["tsume", CLASSIC, "--format", "kif", "-o", &path("answer.kifu"), "--lang", "ja"],
        "",
    );
    let kif = fs::read_to_string(path("answer.kifu")).unwrap();
    assert_eq!(kif.matches("変化：").count(), tree.items().len());
    assert!(kif.contains("*1手目 紛れ"), "{kif}");
    assert_eq!(checked(&path("answer.kifu"))[0], true);
}

#[test]
fn hisshi_tells_its_four_results_apart() {
    let result = |args: &[&str]| answer(&[&["hisshi"], args].concat())["result"].clone();
    assert_eq!(result(&[CLASSIC]), "mate");
    assert_eq!(result(&[BRINKMATE, "--plies", "1"]), "none");
    assert_eq!(result(&[BRINKMATE, "--nodes", "100"]), "unknown");
    let found = answer(&["hisshi", BRINKMATE, "--verify"]);
    assert_eq!(
        json!([found["result"], found["moves"], found["shortest"]]),
        json!(["hisshi", ["S*2c", "2b1c", "2c3d+"], true])
    );
    assert!(found["checked_positions"].number() > 100.0);
    let text = kansosen(&["hisshi", BRINKMATE, "--lang", "ja"], "").out;
    assert!(text.contains("3手必至") && text.contains("4手目 変化"), "{text}");
    let ran = kansosen(&["hisshi", "4k4/9/9/9/9/9/9/9/9 w GS 1"], "");
    assert!(ran.code == Some(1) && ran.err.contains("starts with the attacker's move"));
}

#[test]
fn a_review_tells_of_a_brinkmate_played_missed_or_allowed_and_drills_the_miss() {
    // White is far ahead, but has no check, and no defence to S*32.
    let start = "5+B1nl/7k1/6pp1/8p/9/9/9/PPPPPPPPP/LNSGKGSNL b S2rb2gs 1";
    let first = |start: &str, moves: &str| {
        let game = format!("sfen {start} moves {moves}");
        (answer(&["review", &game, "--nodes", "30000"])["moves"][0].clone(), game)
    };
    assert_eq!(first(start, "S*3b").0["hisshi"], true);
    let (missed, game) = first(start, "9h9g");
    assert_eq!(
        missed["reasons"],
        json!([{ "kind": "missed_hisshi", "moves": ["S*3b"], "squares": ["3b", "2b"], "shown_after": 1 }])
    );

    let library = tempdir().unwrap();
    let server = Served::start(library.path(), &["--nodes", "30000"]);
    server.post(&format!("{}/review", server.add(&game)), "").json();
    let drill = server.get("/api/drills").json()["drills"][0].clone();
    let solved = server
        .post(&format!("/api/drills/{}", drill["id"].text()), json!({ "moves": ["S*3b"] }))
        .json();
    assert_eq!(json!([drill["hisshi"], solved["outcome"]]), json!([true, "right"]));
}
