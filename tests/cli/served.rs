//! A running `kansosen serve` on loopback, and a plain HTTP/1.0 client for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::strict::Value;

/// Only so that a hang ends as a failure.
const PATIENCE: Duration = Duration::from_secs(120);

/// Killed without warning when dropped.
pub struct Served {
    child: Child,
    pub host: String,
    /// What follows the host in the printed link.
    pub path: String,
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    body: BufReader<TcpStream>,
}

impl Served {
    pub fn start(library: &Path, args: &[&str]) -> Self {
        let mut command = crate::run::command();
        command.args(["serve", "--port", "0", "--jobs", "1", "--library"]).arg(library).args(args);
        command
            .args(["--table-seeds", "7"])
            .env("KANSOSEN_TABLES", library)
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let (mut child, mut link) = (command.spawn().unwrap(), String::new());
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut link).unwrap();
        let (host, path) = link.trim().strip_prefix("http://").unwrap().split_once('/').unwrap();
        Self { child, host: host.to_owned(), path: format!("/{path}") }
    }

    /// `request` is a method and a path. The Host is ours, unless `headers` has another.
    pub fn send(&self, request: &str, headers: &[&str], body: &[u8]) -> Answer {
        let mut head = format!("{request} HTTP/1.0\r\nContent-Length: {}\r\n", body.len());
        if !headers.iter().any(|header| header.starts_with("Host:")) {
            head += &format!("Host: {}\r\n", self.host);
        }
        head.extend(headers.iter().chain(&[""]).map(|header| format!("{header}\r\n")));
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let (mut body, mut head) = (BufReader::new(stream), String::new());
        while !head.ends_with("\r\n\r\n") {
            assert!(body.read_line(&mut head).unwrap() > 0, "{head}");
        }
        Answer { status: head[9..12].parse().unwrap(), head, body }
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path}"), &[], b"")
    }

    pub fn post(&self, path: &str, body: impl ToString) -> Answer {
        self.send(&format!("POST {path}"), &[], body.to_string().as_bytes())
    }

    /// Shelves a game, and gives its path.
    pub fn add(&self, record: &str) -> String {
        let added = self.post("/api/games", record).json();
        format!("/api/games/{}", added["games"][0]["id"].text())
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Answer {
    pub fn bytes(mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.body.read_to_end(&mut bytes).unwrap();
        bytes
    }

    pub fn text(self) -> String {
        String::from_utf8(self.bytes()).unwrap()
    }

    /// The last line of an answer that succeeded.
    pub fn json(self) -> Value {
        assert!(self.status == 200, "{}", self.text());
        self.last().unwrap()
    }

    /// The status of a refusal, and its reason in English.
    pub fn refusal(mut self) -> (u16, String) {
        (self.status, self.next().unwrap()["error"]["en"].text().to_owned())
    }
}

/// Its lines of JSON, as they arrive.
impl Iterator for Answer {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        let mut line = String::new();
        (self.body.read_line(&mut line).unwrap() > 0).then(|| crate::strict::Value::parse(&line))
    }
}
