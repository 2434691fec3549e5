//! Stalled clients, absurd thread counts, open pipes and Ctrl-C.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use tempfile::tempdir;

use crate::run::{command, kansosen};
use crate::served::Served;

const PROBLEM: &str = "4k4/9/4P4/9/9/9/9/9/4K4 b G 1";

#[test]
fn stalled_uploads_hold_nobody_up_and_time_out() {
    let library = tempdir().unwrap();
    let server = Served::start(library.path(), &[]);
    let stall = |sent: String| {
        let mut stream = TcpStream::connect(&server.host).unwrap();
        stream.set_read_timeout(Some(std::time::Duration::from_secs(120))).unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        stream
    };
    let head =
        format!("POST /api/games HTTP/1.1\r\nHost: {}\r\nContent-Length: 99\r\n", server.host);
    let uploads: Vec<_> = (0..70).map(|_| stall(format!("{head}\r\nhalf"))).collect();
    let mut headless = stall(head);
    assert_eq!(server.get("/api/games").status, 200);
    for upload in uploads {
        let status = BufReader::new(upload).lines().next().unwrap().unwrap();
        assert!(status.contains(" 408 "), "{status}");
    }
    assert!(headless.read_to_end(&mut Vec::new()).is_ok(), "the connection is closed");
}

#[test]
fn absurd_thread_counts_are_refused_with_the_limit() {
    let limit = format!("allows up to {}", engine::most_threads());
    for args in [
        &["review", PROBLEM, "--jobs"][..],
        &["predict", PROBLEM, "--jobs"],
        &["tsume", PROBLEM, "--jobs"],
        &["serve", "--jobs"],
        &["bench", "--threads"],
        &["ayo", "tables", "--jobs"],
    ] {
        let ran = kansosen(&[args, &["60000"]].concat(), "");
        assert!(ran.code == Some(1) && ran.err.contains(&limit), "{args:?}: {}", ran.err);
    }
}

#[test]
fn each_answer_comes_while_the_input_is_still_open() {
    for args in [&["tsume"][..], &["predict"], &["review", "--nodes", "50"]] {
        let mut command = command();
        command
            .args(args)
            .args(["-", "--format", "json"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (send, answers) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(output).lines().try_for_each(|line| send.send(line))
        });
        for _ in 0..3 {
            writeln!(input, "{PROBLEM}").unwrap();
            let answer = answers.recv_timeout(std::time::Duration::from_secs(60));
            assert!(answer.is_ok_and(|line| line.unwrap().contains("G*5b")), "{args:?}");
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_no_draft_and_the_next_run_clears_one_left_by_a_kill() {
    // A background job ignores the signal, and its children would inherit that. A handler is not inherited.
    ctrlc::set_handler(|| std::process::exit(130)).unwrap();
    let folder = tempdir().unwrap();
    let out = folder.path().join("out.json");
    let files = || folder.path().read_dir().unwrap().count();
    let ended_by = |signal| {
        let mut child =
            command().args(["review", "-", "-o"]).arg(&out).stdin(Stdio::piped()).spawn().unwrap();
        let _open = child.stdin.take();
        while files() == 0 {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap();
        child.wait().unwrap().code()
    };
    assert_eq!((ended_by("INT"), files()), (Some(130), 0));
    assert_eq!((ended_by("KILL"), files()), (None, 1));
    kansosen(&["convert", PROBLEM, "--to", "sfen", "-o", out.to_str().unwrap()], "");
    assert!(out.exists() && files() == 1);
}
