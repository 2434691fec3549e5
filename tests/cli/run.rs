//! Running `kansosen` and reading what it printed.

use std::io::Write;
use std::process::{Command, Stdio};

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

/// The binary, in an English locale.
pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kansosen"));
    command.env("LC_ALL", "C");
    command
}

/// Runs it to the end, with `input` on standard input.
pub fn kansosen(args: &[&str], input: &str) -> Ran {
    let mut command = command();
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran { code: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
}

/// The path of a file in `inputs`, each of which once went wrong.
pub fn input(name: &str) -> String {
    format!("{}/tests/cli/inputs/{name}", env!("CARGO_MANIFEST_DIR"))
}

impl Ran {
    /// The JSON lines of a run that succeeded.
    pub fn json(&self) -> Vec<crate::strict::Value> {
        assert_eq!(self.code, Some(0), "{}", self.err);
        self.out.lines().map(crate::strict::Value::parse).collect()
    }
}
