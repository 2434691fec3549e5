//! `kansosen-usi`, driven as a GUI drives it.

use std::path::Path;
use std::time::{Duration, Instant};

use arena::{Process, Silence};
use shogi::{Analyser, Query};
use usi::OutsideEngine;

use crate::run::kansosen;

const ENGINE: &str = env!("CARGO_BIN_EXE_kansosen-usi");
/// Only a broken engine takes this long.
const PATIENCE: Duration = Duration::from_secs(60);
const MATE_IN_ONE: &str = "position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1";

struct Gui(Process);

impl Gui {
    fn new() -> Self {
        let mut gui = Self(Process::start(Path::new(ENGINE)).unwrap());
        let setup = "usi\nsetoption name USI_Hash value 1\nsetoption name USI_OwnBook value false";
        gui.ask(&format!("{setup}\nisready"), "readyok");
        gui
    }

    /// Sends commands, and returns all that is said up to a line that starts with `answer`.
    fn ask(&mut self, commands: &str, answer: &str) -> String {
        self.0.send(commands);
        let mut heard = String::new();
        loop {
            let line = self.0.receive(Instant::now() + PATIENCE);
            let line = line.unwrap_or_else(|why| panic!("{why:?} after {commands}:\n{heard}"));
            heard += &format!("{line}\n");
            if line.starts_with(answer) {
                return heard;
            }
        }
    }

    fn assert_no_move_yet(&mut self) {
        let deadline = Instant::now() + Duration::from_millis(100);
        while let Ok(line) = self.0.receive(deadline) {
            assert!(!line.starts_with("bestmove"));
        }
        assert!(!self.ask("isready", "readyok").contains("bestmove"));
    }

    fn assert_alive(&mut self) {
        let heard = self.ask(&format!("{MATE_IN_ONE}\ngo depth 2"), "bestmove");
        assert!(heard.contains("score mate 1 ") && heard.ends_with("bestmove G*5b\n"), "{heard}");
    }
}

#[test]
fn it_introduces_itself_in_ascii() {
    let ran = kansosen(&["usi"], "usi\r\n\r\nisready\r\nquit\r\nusi\r\n");
    assert!(ran.out.starts_with("id name Kansosen") && ran.out.ends_with("usiok\nreadyok\n"));
    for option in ["Threads type spin", "USI_Hash", "MultiPV", "EvalFile type filename"] {
        assert!(ran.out.contains(&format!("option name {option}")), "{}", ran.out);
    }
    assert!(ran.out.is_ascii() && ran.code == Some(0));
}

#[test]
fn every_kind_of_limit_ends_in_a_move() {
    let mut gui = Gui::new();
    for limit in [
        "nodes 500",
        "depth 3",
        "movetime 20",
        "btime 0 wtime 0 byoyomi 50",
        "btime 999999999 wtime 200 binc 10 winc 10",
        "btime -5 wtime -5 byoyomi 0",
    ] {
        let heard = gui.ask(&format!("position startpos moves 7g7f\ngo {limit}"), "bestmove");
        let best = heard.rsplit("bestmove ").next().unwrap().replace("ponder", "");
        usi::parse_position(&format!("startpos moves 7g7f {best}")).unwrap();
    }
}

#[test]
fn infinite_and_ponder_hold_even_a_mate_until_asked() {
    let mut gui = Gui::new();
    for (go, release) in [
        ("go infinite", "stop"),
        ("go ponder btime 0 wtime 0 byoyomi 50", "ponderhit"),
        ("go ponder btime 0 wtime 0 byoyomi 50", "stop"),
        ("go ponder btime 0 wtime 0 byoyomi 50", "gameover win"),
    ] {
        gui.0.send(&format!("{MATE_IN_ONE}\n{go}"));
        gui.assert_no_move_yet();
        assert!(gui.ask(release, "bestmove").ends_with("bestmove G*5b\n"));
    }
    assert_eq!(gui.ask("stop\nponderhit\nisready", "readyok"), "readyok\n");
}

#[test]
fn options_set_during_a_search_wait_for_the_next() {
    let mut gui = Gui::new();
    gui.0.send("go infinite\nsetoption name Threads value 2\nsetoption name MultiPV value 3");
    gui.assert_no_move_yet();
    assert!(!gui.ask("stop", "bestmove").contains("multipv"));
    let heard = gui.ask("go depth 4 searchmoves 1g1f 9g9f 5e5d", "bestmove");
    assert!(heard.contains("Error: searchmoves 5e5d") && heard.contains("multipv 2"), "{heard}");
    let lines = heard.lines().filter_map(|line| line.split(" pv ").nth(1));
    assert!(lines.into_iter().all(|line| line.starts_with("1g1f") || line.starts_with("9g9f")));
}

#[test]
fn it_resigns_when_mated_and_declares_when_it_may() {
    let mut gui = Gui::new();
    let entered = "position sfen RRBB1GGGG/4K4/PPPP5/9/9/9/9/9/8k b 4S 1";
    for (position, best) in
        [(format!("{MATE_IN_ONE} moves G*5b"), "resign"), (entered.into(), "win")]
    {
        let heard = gui.ask(&format!("{position}\ngo nodes 100"), "bestmove");
        assert!(heard.ends_with(&format!("bestmove {best}\n")), "{heard}");
    }
}

#[test]
fn bad_commands_get_a_message_and_the_engine_lives_on() {
    let mut gui = Gui::new();
    for (command, told) in [
        ("castle", "\"castle\" is not a USI command"),
        ("setoption Threads 2", "setoption name NAME value VALUE"),
        ("setoption name Thread value 2", "The options are: Threads"),
        ("setoption name Threads value 0", &format!("from 1 to {}", engine::most_threads())),
        ("setoption name Evaluation value magic", "one of network, hand-written"),
        ("position sfen 9/9 b", "not an SFEN"),
        ("position startpos moves 7g7f 7g7f", "move 2 of the position, 7g7f"),
        ("eval", "no position"),
    ] {
        let heard = gui.ask(&format!("{command}\nisready"), "readyok");
        assert!(heard.starts_with("info string Error: ") && heard.contains(told), "{heard}");
    }
    assert!(gui.ask("go nodes 100", "bestmove").ends_with("bestmove resign\n"));
    assert!(gui.ask("position startpos\ngo nodes many", "bestmove").contains("whole number"));
    assert!(gui.ask("setoption name Language value ja\nx", "info string").contains("コマンド"));
    gui.assert_alive();
}

#[test]
fn go_mate_gives_a_line_or_says_why_not() {
    let mut gui = Gui::new();
    for (position, answer) in [
        ("sfen 8k/9/7G1/9/9/9/9/9/9 b G2r2b2g4s4n4l18p 1", "checkmate G*"),
        ("startpos", "checkmate nomate"),
        ("sfen 9/9/9/9/9/9/9/9/9 b G 1", "checkmate timeout"),
    ] {
        let heard = gui.ask(&format!("position {position}\ngo mate infinite"), "checkmate");
        assert!(heard.contains(answer), "{heard}");
    }
    gui.assert_alive();
}

#[test]
fn the_book_and_the_plan_steer_games_but_not_analysis() {
    let mut gui = Gui::new();
    let game = "go btime 600000 wtime 600000 byoyomi 0";
    let heard = gui.ask(&format!("setoption name USI_OwnBook value true\n{game}"), "bestmove");
    assert!(heard.starts_with("info string book "), "{heard}");
    assert!(!gui.ask("go infinite\nstop", "bestmove").contains("book"));

    let plan = "setoption name BookMoves value 0\nsetoption name Opening value 四間飛車";
    gui.0.send(&format!("{plan}\nposition startpos moves 7g7f 3c3d 6g6f 7a6b 7i7h 5a4b"));
    assert!(gui.ask("go depth 4", "bestmove").contains("bestmove 2h6h"));
    let heard = gui.ask("setoption name Castle value minno\nisready", "readyok");
    assert!(heard.contains("Error: ") && heard.contains("minno"), "{heard}");
}

#[test]
fn the_human_like_opponent_varies_with_the_seed_and_keeps_the_protocol() {
    let mut gui = Gui::new();
    gui.0
        .send("setoption name HumanLevel value amateur\nsetoption name HumanStrength value gentle");
    let mut answer = |seed: u32| {
        let game = "usinewgame\nposition startpos moves 7g7f\ngo btime 0 wtime 0 byoyomi 60000";
        let heard = gui.ask(&format!("setoption name Seed value {seed}\n{game}"), "bestmove");
        heard.lines().last().unwrap().to_owned()
    };
    let answers: Vec<_> = (1..10).map(&mut answer).collect();
    assert!(answers.iter().any(|other| *other != answers[0]), "{answers:?}");
    assert_eq!((1..10).map(answer).collect::<Vec<_>>(), answers);

    gui.0.send("go ponder btime 0 wtime 0 byoyomi 50");
    gui.assert_no_move_yet();
    gui.ask("ponderhit", "bestmove");
    let heard = gui.ask("setoption name HumanPolicy value Cargo.toml\nisready", "readyok");
    assert!(heard.contains("Error: HumanPolicy was not changed"), "{heard}");
    gui.assert_alive();
}

/// A K-P file whose weights are all zero but the last bias.
fn constant_network(bias: i32) -> Vec<u8> {
    let name = b"Features=K+P[1710->256x2],Network=AffineTransform[1<-32](ClippedReLU[32](\
        AffineTransform[32<-32](ClippedReLU[32](AffineTransform[32<-512](InputSlice[512(0:512)])))))";
    let header = [0x7AF3_2F16, 0, name.len() as u32].map(u32::to_le_bytes).concat();
    let zeros = vec![0; 4 + 2 * 256 * 1711 + 4 + 32 * (4 + 512) + 32 * (4 + 32)];
    [&header[..], name, &zeros, &bias.to_le_bytes(), &[0; 32]].concat()
}

#[test]
fn a_network_file_is_used_or_refused_whole() {
    let folder = tempfile::Builder::new().prefix("my nets ").tempdir().unwrap();
    let path = folder.path().join("nn.bin");
    let mut gui = Gui::new();
    let before = gui.ask("eval", "eval");
    gui.0.send(&format!("setoption name EvalFile value {}", path.display()));
    let network = constant_network(24_000);
    for bytes in [&network[..500_000], b"not a network", b""] {
        std::fs::write(&path, bytes).unwrap();
        let heard = gui.ask("isready", "readyok");
        assert!(heard.contains("Error: the evaluation") && heard.contains("nn.bin"), "{heard}");
        assert_eq!(gui.ask("eval", "eval"), before);
    }
    std::fs::write(&path, network).unwrap();
    assert_eq!(gui.ask("isready\neval", "eval"), "readyok\neval 1500\n");
    assert_eq!(gui.ask("setoption name FV_SCALE value 24\neval", "eval"), "eval 1000\n");
    assert_ne!(
        gui.ask("setoption name Evaluation value hand-written\neval", "eval"),
        "eval 1000\n"
    );
    gui.assert_alive();
}

#[test]
fn it_exits_in_mid_search_on_quit_or_when_its_input_closes() {
    for go in ["go infinite", "go ponder btime 9999999 wtime 0", "go movetime 9999999"] {
        assert_eq!(kansosen(&["usi"], &format!("position startpos\n{go}\n")).code, Some(0));
    }
    let mut gui = Gui::new();
    gui.ask("go infinite", "info");
    gui.ask("quit", "bestmove");
    assert_eq!(gui.0.receive(Instant::now() + PATIENCE), Err(Silence::Exited));
}

#[test]
fn as_an_outside_engine_it_forgets_earlier_queries() {
    let mut engine = OutsideEngine::start(Path::new(ENGINE), &[]).unwrap();
    let mut ask = |moves: &str| {
        let history = usi::parse_position(&format!("startpos moves {moves}")).unwrap();
        engine.analyse(&history, Query { nodes: 3000, lines: 3, only: &[] }).unwrap()
    };
    let first = ask("7g7f");
    ask("7g7f 3c3d");
    assert!(first.len() == 3 && ask("7g7f") == first);
}

fn commands(name: &str) -> String {
    std::fs::read_to_string(crate::run::input(name)).unwrap().trim().to_owned()
}

#[test]
fn a_clock_that_comes_with_ponderhit_ends_the_search() {
    let heard = Gui::new().ask(&commands("early_ponder.txt"), "bestmove");
    assert!(!heard.contains("Error") && !heard.contains("resign"), "{heard}");
}

#[test]
fn an_overdrawn_clock_is_taken_from_the_increment() {
    let go = commands("negative_clock.txt");
    let read = |line: &str| format!("{:?}", usi::Command::parse(line));
    assert_eq!(read(go.lines().last().unwrap()), read("go btime 0 wtime 0 binc 1000 winc 1000"));
}

#[test]
fn twenty_eight_points_declare_under_the_27_point_rule_alone() {
    let under =
        |rule| Gui::new().ask(&commands("rule24.txt").replace("CSARule24", rule), "bestmove");
    assert!(under("CSARule27").ends_with("bestmove win\n"));
    for rule in ["CSARule24", "NoEnteringKing", "TryRule"] {
        let heard = under(rule);
        assert!(!heard.contains("bestmove win") && !heard.contains("Error"), "{rule}: {heard}");
    }
}

#[test]
fn go_mate_answers_as_tsume_does() {
    for name in ["go_mate_defender_first.txt", "go_mate_futile.txt"] {
        let commands = commands(name);
        let solved =
            kansosen(&["tsume", commands.lines().next().unwrap(), "--format", "json"], "").json();
        let moves: Vec<_> = solved[0]["moves"].items().iter().map(|mv| mv.text()).collect();
        let heard = Gui::new().ask(&commands.replace("2000", "60000"), "checkmate");
        assert_eq!(
            heard.lines().last().unwrap().trim(),
            format!("checkmate {}", moves.join(" ")).trim()
        );
    }
}

#[test]
fn too_many_threads_are_refused_and_the_engine_plays_on() {
    let mut gui = Gui::new();
    let heard = gui.ask("setoption name Threads value 60000\nisready", "readyok");
    assert!(heard.contains("Error") && heard.contains("Threads"), "{heard}");
    gui.assert_alive();
}
