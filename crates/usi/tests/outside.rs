//! Outside engines that misbehave. `scripted/engine.rs` explains the scripts.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use encoding_rs::SHIFT_JIS;
use kansosen_usi::{OutsideEngine, Patience, parse_position};
use messages::Error;
use shogi::{Analyser, Query};
use tempfile::TempDir;

const PLAIN: &str = "> usi\nid name Plain\nusiok\n";
const MULTI: &str = "> usi\noption name MultiPV type spin default 1 min 1 max 9\nusiok\n";
const ANSWER: &str = "> go\ninfo score cp 7 pv 7g7f\nbestmove 7g7f\n";

/// A folder with spaces in its name, holding the engine and a script for each run.
struct Stage(TempDir);

impl Stage {
    fn new(runs: &[&[&str]]) -> Self {
        let folder =
            tempfile::Builder::new().prefix("my 将棋 ").tempdir_in(env!("CARGO_TARGET_TMPDIR"));
        let stage = Self(folder.unwrap());
        fs::hard_link(env!("CARGO_BIN_EXE_scripted-engine"), stage.program()).unwrap();
        for (index, parts) in runs.iter().enumerate() {
            let path = stage.0.path().join(format!("{}.txt", index + 1));
            fs::write(path, SHIFT_JIS.encode(&parts.concat()).0).unwrap();
        }
        stage
    }

    fn program(&self) -> PathBuf {
        self.0.path().join("the engine.exe")
    }

    fn start(&self, options: &[(&str, &str)]) -> Result<OutsideEngine, Error> {
        let options: Vec<_> = options.iter().map(|&(name, to)| (name.into(), to.into())).collect();
        OutsideEngine::start(&self.program(), &options)
    }

    fn start_impatiently(&self) -> OutsideEngine {
        let patience = Patience { search: Duration::from_secs(1), ..Patience::default() };
        OutsideEngine::with_patience(&self.program(), &[], patience).unwrap()
    }

    fn heard(&self) -> String {
        SHIFT_JIS.decode(&fs::read(self.0.path().join("heard.txt")).unwrap()).0.into_owned()
    }
}

/// Each candidate as `POINTS LINE`.
fn ask_at(
    engine: &mut OutsideEngine,
    position: &str,
    lines: usize,
    only: &[&str],
) -> Result<Vec<String>, Error> {
    let history = parse_position(position).unwrap();
    let only: Vec<_> = only.iter().map(|mv| history.position().parse_move(mv).unwrap()).collect();
    let candidates = engine.analyse(&history, Query { nodes: 1000, lines, only: &only })?;
    Ok(candidates
        .iter()
        .map(|candidate| {
            let moves: Vec<_> = candidate.line.iter().map(|mv| mv.to_usi()).collect();
            format!("{} {}", candidate.score.points(), moves.join(" "))
        })
        .collect())
}

fn ask(engine: &mut OutsideEngine, lines: usize) -> Result<Vec<String>, Error> {
    ask_at(engine, "startpos", lines, &[])
}

#[test]
fn lines_come_in_any_order_with_odd_scores_and_words() {
    let search = "> go
info string 探索開始 score cp 999 pv 1g1f
info depth 1 multipv 3 score mate -0 pv 9g9f resign
info currmove 5g5f nodes 40
info multipv 2 depth 1 pv 2g2f 8c8d rep_inf score cp 15 upperbound
info depth 1 multipv 1 score mate + pv 7g7f win
info depth
bestmove 7g7f ponder resign";
    let stage = Stage::new(&[&[MULTI, search]]);
    let found = ask(&mut stage.start(&[]).unwrap(), 3).unwrap();
    assert_eq!(found, ["31111 7g7f", "15 2g2f 8c8d", "-31112 9g9f"]);
}

#[test]
fn a_slow_shift_jis_engine_gets_its_options_and_a_fresh_start() {
    let greeting = "! sleep
> usi
id name 将棋エンジン
option name Threads type spin default 4 min 1 max 8
option name Hash type spin default 1024 min 1 max 4096
option name Eval Dir type string default 評価
usiok
> isready
! sleep

readyok
";
    let stage = Stage::new(&[&[greeting, ANSWER]]);
    let mut engine = stage.start(&[("eval dir", "水匠 5"), ("USI_Hash", "8")]).unwrap();
    assert_eq!(engine.name(), "将棋エンジン");
    assert_eq!(ask(&mut engine, 1).unwrap(), ["7 7g7f"]);
    drop(engine);
    let expected = "usi
setoption name Threads value 1
setoption name USI_Ponder value false
setoption name Eval Dir value 水匠 5
setoption name Hash value 8
isready
isready
usinewgame
position startpos
go nodes 1000
quit
";
    assert_eq!(stage.heard(), expected);
}

#[test]
fn a_failed_start_says_why() {
    let why = |script: &[&str], option: &[(&str, &str)]| {
        let error = Stage::new(&[script]).start(option).err().unwrap().to_string();
        assert!(error.contains("the engine.exe"), "{error}");
        error
    };
    assert!(
        why(&[MULTI], &[("Multi", "2")]).contains("no option “Multi”. The options are: MultiPV")
    );
    assert!(why(&[MULTI], &[("MultiPV", "10")]).contains("from 1 to 9"));
    assert!(why(&[PLAIN, "> isready\n! crash"], &[]).contains("out of memory"));
    assert!(why(&[PLAIN, "info string Error: no nn.bin"], &[]).contains("no nn.bin"));
}

#[test]
fn a_program_that_is_no_engine_is_given_up_on() {
    let stage = Stage::new(&[&["! hang"]]);
    let patience = Patience { greeting: Duration::from_millis(50), ..Patience::default() };
    let error = OutsideEngine::with_patience(&stage.program(), &[], patience).err().unwrap();
    assert!(error.to_string().contains("no “usiok”"), "{error}");
}

#[test]
fn without_multipv_the_other_moves_are_searched_in_turn() {
    let second = "> go nodes 500 searchmoves\ninfo score cp 3 pv 2g2f\nbestmove 2g2f";
    let stage = Stage::new(&[&[PLAIN, ANSWER, second]]);
    assert_eq!(ask(&mut stage.start(&[]).unwrap(), 2).unwrap(), ["7 7g7f", "3 2g2f"]);
    assert!(!stage.heard().contains("7g7f") && !stage.heard().contains("MultiPV"));
}

#[test]
fn without_multipv_or_searchmoves_there_is_one_line() {
    let stage = Stage::new(&[&[PLAIN, ANSWER, ANSWER]]);
    assert_eq!(ask(&mut stage.start(&[]).unwrap(), 5).unwrap(), ["7 7g7f"]);
}

#[test]
fn where_searchmoves_is_ignored_the_replies_are_scored() {
    let script = "> go
info score cp 900 pv 5i5h
bestmove 5i5h
> position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves G*4b
> go
info score cp -300 pv 5a6a
bestmove 5a6a
> go
bestmove resign";
    let stage = Stage::new(&[&[MULTI, script]]);
    let position = "sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1";
    let found = ask_at(&mut stage.start(&[]).unwrap(), position, 3, &["G*4b", "G*5b", "G*6b"]);
    assert_eq!(found.unwrap(), ["31112 G*5b", "31111 G*6b", "300 G*4b 5a6a"]);
}

#[test]
fn an_engine_that_resigns_still_yields_a_move() {
    let resign = "> go\ninfo score mate -2 pv resign\nbestmove resign\n";
    let reply = "> go\ninfo score mate 1 pv G*2b\nbestmove G*2b";
    let stage = Stage::new(&[&[PLAIN, resign, resign, reply]]);
    let found = ask_at(&mut stage.start(&[]).unwrap(), "sfen 8k/9/7G1/9/9/9/9/9/K8 w G 1", 1, &[]);
    assert_eq!(found.unwrap(), ["-31112 1a2a G*2b"]);
}

#[test]
fn an_engine_with_no_scores_is_an_error() {
    let stage = Stage::new(&[&[PLAIN, &"> go\nbestmove 7g7f\n".repeat(2)]]);
    let error = ask_at(&mut stage.start(&[]).unwrap(), "startpos", 1, &["7g7f"]).unwrap_err();
    assert!(error.to_string().contains("no score"), "{error}");
}

#[test]
fn an_engine_that_ignores_the_node_limit_is_stopped() {
    let counting = "> go\ninfo nodes 50000 score cp 1 pv 7g7f\n> stop\nbestmove 7g7f\n";
    let silent = "> go\n> stop\ninfo score cp 2 pv 2g2f\nbestmove 2g2f";
    let stage = Stage::new(&[&[PLAIN, counting], &[PLAIN, silent]]);
    assert_eq!(ask(&mut stage.start(&[]).unwrap(), 1).unwrap(), ["1 7g7f"]);
    assert_eq!(ask(&mut stage.start_impatiently(), 1).unwrap(), ["2 2g2f"]);
}

#[test]
fn one_crash_or_hang_costs_only_a_restart() {
    for (fault, told) in
        [("! crash", "out of memory"), ("! hang", "sent no"), ("! babble", "sent no")]
    {
        let stage = Stage::new(&[&[PLAIN, "> go\n", fault], &[PLAIN, ANSWER]]);
        let mut engine = stage.start_impatiently();
        assert_eq!(ask(&mut engine, 1).unwrap(), ["7 7g7f"]);
        let notes = engine.take_notes();
        assert!(notes.len() == 1 && notes[0].to_string().contains(told), "{notes:?}");
    }
}

#[test]
fn a_second_crash_is_reported_and_the_next_query_starts_afresh() {
    let crash = [PLAIN, "> go\n! crash"];
    let stage = Stage::new(&[&crash, &crash, &[PLAIN, ANSWER]]);
    let mut engine = stage.start(&[]).unwrap();
    let error = ask(&mut engine, 1).unwrap_err().to_string();
    for part in ["after a restart", ": 3)", "out of memory", shogi::STARTPOS] {
        assert!(error.contains(part), "{error}");
    }
    assert_eq!(ask(&mut engine, 1).unwrap(), ["7 7g7f"]);
}
