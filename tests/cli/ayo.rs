use std::fs;

use crate::strict::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::run::{Ran, kansosen};

/// A game from the Mind-Sports-Games/strategygames test suite (MIT). North ends unable to feed.
pub const GAME: &str = "DdFbEeBcCbAaFaAeAfAdAbFcBdCfDaAbBeEbDaBfCcEbFbDcEdF";

/// A folder of its own for tables and files.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    /// Runs `kansosen ayo` with tables small enough to build at once.
    fn ayo(&self, args: &[&str], input: &str) -> Ran {
        let size = if args[0] == "tables" { "--seeds" } else { "--table-seeds" };
        kansosen(&[&["ayo"], args, &["--tables", &self.path("tables"), size, "7"]].concat(), input)
    }

    fn json(&self, args: &[&str]) -> Vec<Value> {
        self.ayo(&[args, &["--format", "json"]].concat(), "").json()
    }
}

#[test]
fn perft_prints_the_count_and_cdg_the_ten_games() {
    assert_eq!(kansosen(&["ayo", "perft", "7", "--rules", "awari"], "").out, "139157\n");
    let games = kansosen(&["ayo", "cdg", "--format", "json"], "").json();
    assert_eq!(games[0], json!({ "seeds": 21, "row": [7, 5, 3, 1, 2, 2], "sow": 6 }));
    assert_eq!(games.len(), 10);
}

#[test]
fn analyse_is_exact_in_the_tables_and_estimates_beyond() {
    let determined = "0-0-0-0-3-1-0-1-0-0-0-0-20-23-S";
    let largest = "1-0-0-0-0-0-7-5-3-1-2-2";
    let found = Desk::new().json(&["analyse", determined, "FfEa", largest, "--nodes", "5000"]);
    let fields = |one: &Value| json!([one["best"], one["value"], one["exact"], one["cdg"]]);
    assert_eq!(fields(&found[0]), json!(["E", 3, true, true]));
    assert_eq!(fields(&found[2]), json!(["A", -19, true, true]));
    assert_eq!(json!([found[1]["exact"], found[1]["cdg"]]), json!([false, false]));
    assert_eq!(found[1]["best"], found[1]["moves"][0]["move"]);
}

#[test]
fn bad_input_is_explained_and_the_rest_is_done() {
    let too_many = "5-4-4-4-4-4-4-4-4-4-4-4-0-0-S";
    let ran = Desk::new().ayo(&["analyse", too_many, "AbA", "Ab", "--nodes", "100"], "");
    assert_eq!(ran.code, Some(1));
    assert!(ran.err.contains("the position has 49 seeds, but a set has 48"), "{}", ran.err);
    assert!(ran.err.contains("move 3: A is not legal: the pit is empty"), "{}", ran.err);
    assert_eq!(ran.out.matches("South's best move is").count(), 1);
    assert!(kansosen(&["ayo", "analyse", too_many, "--lang", "ja"], "").err.contains("種が49個"));
}

#[test]
fn a_damaged_table_is_named_and_built_again_once_deleted() {
    let desk = Desk::new();
    let sums = desk.json(&["tables", "--rules", "awari"]);
    assert_eq!(json!([sums[7]["positive"], sums[7]["sum_of_values"]]), json!([14921, 19081]));
    let table = desk.path("tables/awari-06.table");
    fs::write(&table, &fs::read(&table).unwrap()[..5000]).unwrap();
    let ran = desk.ayo(&["analyse", "startpos"], "");
    assert!(ran.code == Some(1) && ran.err.contains("awari-06.table: this ayo-table file is cut"));
    fs::remove_file(&table).unwrap();
    assert_eq!(desk.json(&["tables", "--rules", "awari", "--jobs", "3"]), sums);
}

#[test]
fn review_reads_files_and_move_strings_alike() {
    let desk = Desk::new();
    fs::write(desk.path("a.ogn"), format!("[Variant \"Oware Abapa\"]\n[South \"Adé\"]\n{GAME}"))
        .unwrap();
    let file = &desk.json(&["review", &desk.path(""), "--nodes", "2000"])[0];
    let string = &desk.json(&["review", GAME, "--rules", "abapa", "--nodes", "2000"])[0];
    assert_eq!((&file["south"], &file["moves"]), (&json!("Adé"), &string["moves"]));
    assert_eq!(file["outcome"]["seeds"], json!([24, 24]));
    let moves = file["moves"].items();
    assert!(moves.len() == 51 && moves[0]["exact"] == false && moves[50]["exact"] == true);
    assert!(moves.iter().all(|one| (one["cost"] == 0) == (one["best"] == one["played"])));
    assert!(moves.iter().any(|one| one["cost"].number() > 2.0));
    let text = desk.ayo(&["review", "-", "--nodes", "2000"], GAME).out;
    for said in
        ["A draw, with 24 seeds each", "Before move", "|  North has", "  Line: ", "cannot give any"]
    {
        assert!(text.contains(said), "{said}: {text}");
    }
}

#[test]
fn verdicts_go_by_the_result_and_give_their_reason() {
    let desk = Desk::new();
    let review = |start: &str, moves: &str| {
        fs::write(desk.path("a.ogn"), format!("[variant \"Awari\"]\n[fen \"{start}\"]\n{moves}"))
            .unwrap();
        let review = &desk.json(&["review", &desk.path("a.ogn"), "--nodes", "20000"])[0];
        assert_eq!(review["rules"], "awari");
        review["moves"][0].clone()
    };
    // E takes the 25th seed, though D would begin a determined game.
    let wins = review("0-0-0-4-2-0-0-1-0-0-0-0-23-18-S", "E");
    assert_eq!(
        json!([wins["severity"], wins["determined"]["moves"]]),
        json!([null, ["D", "a", "E", "a", "F"]])
    );
    assert!(wins["cost"].number() > 0.0);
    let slips = review("0-0-0-4-2-0-0-1-0-0-0-0-19-22-S", "E");
    let results = json!([slips["before"], slips["after"]["result"], slips["severity"]]);
    assert_eq!(results, json!([{ "result": "win", "proved": true }, "loss", "blunder"]));
    assert_eq!(
        json!([slips["reasons"][0]["kind"], slips["reasons"][0]["missed"]]),
        json!(["determined", true])
    );
}

#[test]
fn a_repetition_gives_out_the_seeds_and_a_resignation_is_saved() {
    let (desk, repeated) = (Desk::new(), "EeDbFcEbDeBdBfBaAcCdBeEbAaDaCdFcEfFdEfBbCaEeDfEaF");
    let out = desk.ayo(&["play", "--from", repeated], "").out;
    for said in ["South has 22", "North has 26", "North wins by 26 seeds to 22"] {
        assert!(out.contains(said), "{said}: {out}");
    }
    let file = desk.path("game.ogn");
    let out = desk.ayo(&["play", "--level", "initiation", "--save", &file], "f\nresign\na\n").out;
    assert!(
        out.contains("North wins, as South resigned") && out.contains("the game is over"),
        "{out}"
    );
    assert!(fs::read_to_string(&file).unwrap().contains("[Result \"0-1\"]"));
}

#[test]
fn uci_speaks_ascii_and_is_ready_before_its_tables_are() {
    let desk = Desk::new();
    let script =
        "uci\nsetoption name OwnBook value false\nsetoption name 色 value 1\nisready\nquit\n";
    let tables = desk.path("tables");
    let out = kansosen(
        &["ayo", "uci", "--lang", "ja", "--tables", &tables, "--table-seeds", "20"],
        script,
    )
    .out;
    assert!(
        out.is_ascii() && out.ends_with("readyok\n") && out.matches("info string").count() == 1,
        "{out}"
    );
    assert!(!fs::exists(desk.path("tables/abapa-20.table")).unwrap());
}

#[test]
fn a_game_can_be_played_taken_back_saved_and_resumed() {
    let (desk, level) = (Desk::new(), ["play", "--level", "initiation"]);
    let (file, notes) = (desk.path("my game.ogn"), desk.path("notes.txt"));
    fs::write(&notes, "mine").unwrap();
    let script = format!("undo\nx\na\nundo\nf\nsave {notes}\nsave {file}\nquit\n");
    let ran = desk.ayo(&level, &script);
    for said in ["no move to take back", "is not a pit", "South sows A.", "already exists"] {
        assert!(ran.out.contains(said), "{said}: {}", ran.out);
    }
    assert_eq!(fs::read_to_string(&notes).unwrap(), "mine");
    assert!(fs::read_to_string(&file).unwrap().contains("\n1. F "));
    let rest = "a\nb\nc\nd\ne\nf\n".repeat(200);
    let ran = desk.ayo(&[&level[..], &["--from", &file, "--save", &file]].concat(), &rest);
    assert!(ran.out.contains("You can still undo"));
    assert!(desk.json(&["review", &file, "--nodes", "10"])[0]["outcome"].has("winner"));
}

#[test]
fn a_hint_finds_the_determined_line() {
    let ran = Desk::new().ayo(&["play", "--from", "0-0-0-4-2-0-0-1-0-0-0-0-20-21-S"], "hint\n");
    assert!(
        ["Sow D. It captures 2", "South wins by 4", "Line: DaEaF"]
            .iter()
            .all(|said| ran.out.contains(said)),
        "{}",
        ran.out
    );
}

#[test]
fn uci_answers_every_go_once() {
    let script = format!(
        "uci\nisready\nposition startpos moves FfEa\ngo depth 4\n\
         position fen 3-3-3-0-0-2-1-2-4-4-0-0-20-6-S\ngo ponder movetime 50\nponderhit\n\
         go infinite\nstop\nposition startpos moves {GAME}\ngo\n\
         position startpos moves AA\ngo\nsetoption name Hash value 0\nquit\n"
    );
    let out = Desk::new().ayo(&["uci"], &script).out;
    let answers = out.lines().filter_map(|line| line.strip_prefix("bestmove "));
    let answers: Vec<_> = answers.filter_map(|answer| answer.split(' ').next()).collect();
    assert!("ABCDEF".contains(answers[0]) && answers[1..] == ["F", "F", "0000", "0000"], "{out}");
    for said in ["uciok\nreadyok", "info depth 4 score cp", "it is North's turn", "Hash must be"] {
        assert!(out.contains(said), "{said}: {out}");
    }
}

#[test]
fn the_players_rank_as_they_should_and_a_match_resumes() {
    let desk = Desk::new();
    for pair in [
        ["beginner", "initiation"],
        ["amateur", "beginner"],
        ["engine", "amateur"],
        ["whole", "beginner"],
    ] {
        let args = ["tournament", pair[0], pair[1], "--games", "16", "--nodes", "4000"];
        assert!(desk.json(&args)[0]["score"].number() > 0.6, "{pair:?}");
    }
    let (args, save) = (["tournament", "cbpd", "random-ties"], desk.path("games.jsonl"));
    let play = |more: &[&str]| {
        let result = &desk.json(&[&args[..], &["--first-depth", "3"], more].concat())[0];
        json!([result["pairs"], result["first"]["seeds"]])
    };
    play(&["--games", "2", "--save", &save]);
    assert_eq!(play(&["--games", "4", "--save", &save]), play(&["--games", "4", "--jobs", "2"]));
}

#[cfg(unix)]
#[test]
fn an_outside_engine_plays_and_forfeits_an_illegal_move() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::new();
    let forfeits = |name: &str, body: &str| {
        let path = desk.path(name);
        fs::write(&path, format!("#!/bin/sh\n{body}\n")).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        let args = ["tournament", "initiation", &path, "--games", "2", "--nodes", "500"];
        desk.json(&args)[0]["second"]["forfeits"].clone()
    };
    let (program, tables) = (env!("CARGO_BIN_EXE_kansosen"), desk.path("tables"));
    let ours = format!("exec '{program}' ayo uci --tables '{tables}' --table-seeds 3");
    assert_eq!(forfeits("ours", &ours), 0);
    let stubborn = "while read a b; do case $a in uci) echo uciok;; isready) echo readyok;; \
                    go) echo bestmove Z;; esac; done";
    assert_eq!(forfeits("stubborn", stubborn), 2);
}
