//! `kansosen match`, with our own engine on both sides.

use std::fs;

use crate::run::{Ran, kansosen};

const ENGINE: &str = env!("CARGO_BIN_EXE_kansosen-usi");
const OPENINGS: &str = "position startpos moves 7g7f 3c3d 2g2f
position startpos moves 2g2f 8c8d 2f2e
position startpos moves 5g5f 3c3d 2h5h
";

fn play(args: &[&str]) -> Ran {
    let common = ["match", ENGINE, ENGINE, "--openings", "-", "--option", "Hash=1"];
    kansosen(&[&common, args].concat(), OPENINGS)
}

#[test]
fn more_nodes_win_and_the_report_says_so() {
    let ran = play(&["--nodes", "3000,10", "--games", "4", "--names", "deep,shallow"]);
    assert_eq!(ran.code, Some(0), "{}", ran.err);
    for line in ["deep against shallow, 4 games", "100.0% for deep", "Elo: +∞", "illegal moves 0"]
    {
        assert!(ran.out.contains(line), "{}", ran.out);
    }
}

#[test]
fn a_match_cut_short_goes_on_to_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.jsonl");
    let run = |more: &[&str]| {
        let save = ["--save", path.to_str().unwrap(), "--games", "6", "--max-moves", "30"];
        play(&[&save, more, &["--format", "json"]].concat())
    };
    let moves = || -> Vec<crate::strict::Value> {
        let game = |line| crate::strict::Value::parse(line)["moves"].clone();
        fs::read_to_string(&path).unwrap().lines().map(game).collect()
    };
    assert_eq!(run(&["--nodes", "200,100"]).json()[0]["games"], 6);
    let (whole, bytes) = (moves(), fs::read(&path).unwrap());
    fs::write(&path, &bytes[..bytes.len() * 3 / 5]).unwrap();
    assert_eq!(run(&["--nodes", "200,100", "--jobs", "2"]).json()[0]["games"], 6);
    assert_eq!(moves(), whole);

    let changed = run(&["--nodes", "200"]);
    assert!(changed.code == Some(1) && changed.err.contains("other settings: limits"));
    let saved: Vec<_> = records::open(&path).unwrap().map(Result::unwrap).collect();
    assert_eq!(saved.len(), 6);
    assert_eq!(saved[0].player(shogi::Color::Black), saved[1].player(shogi::Color::White));
}

#[test]
fn each_engine_may_have_its_own_kind_of_clock() {
    let clocks = ["--time", "0,50ms", "--byoyomi", "40ms,0", "--increment", "0,40ms"];
    let rest = ["--games", "2", "--max-moves", "9", "--margin", "20s", "--format", "json"];
    let result = &play(&[&clocks[..], &rest].concat()).json()[0];
    assert_eq!(result["reasons"], crate::strict::json!({ "move-limit": 2 }));
    assert_eq!(result["first"]["searches"], 6);
}

#[test]
fn bad_usage_and_bad_options_stop_it_before_any_game() {
    for (args, code, told) in [
        (&[][..], 2, "the first engine needs --nodes"),
        (&["--nodes", "100,0"], 2, "the second engine needs --nodes"),
        (&["--nodes", "20,000"], 2, "whole number"),
        (&["--movetime", "100"], 2, "with its unit"),
        (&["--byoyomi", "1s", "--increment", "1s"], 2, "cannot have both"),
        (&["--nodes", "9", "--sprt", "5,0"], 2, "the smaller first"),
        (&["--nodes", "9", "--second-option", "Thread=2"], 1, "no option “Thread”"),
        (&["--nodes", "9", "--first-option", "EvalFile=absent.bin"], 1, "absent.bin"),
    ] {
        let ran = play(args);
        assert!(ran.code == Some(code) && ran.err.contains(told), "{args:?}: {}", ran.err);
        assert_eq!(ran.out, "");
    }
}
