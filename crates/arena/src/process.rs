//! A child process that talks in lines, and that can never make its caller wait for ever.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8};
use messages::{Error, Message, error, message};

/// A longer line is cut into pieces, so that endless output cannot fill the memory.
const LONGEST_LINE: u64 = 1 << 20;
const UNREAD_LINES: usize = 1024;
/// How long a process may take to exit by itself.
const EXIT_WAIT: Duration = Duration::from_millis(500);
const EXIT_POLL: Duration = Duration::from_millis(2);
const QUOTED_CHARACTERS: usize = 200;

/// A running program. Dropping it closes its input, and kills it if it lingers.
pub struct Process {
    child: Child,
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<(String, &'static Encoding)>,
    /// Shift_JIS once the program has written any: it then expects the same.
    encoding: &'static Encoding,
    last_output: String,
    last_error: Arc<Mutex<String>>,
}

/// Why no line came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Silence {
    TimedOut,
    Exited,
}

impl Process {
    /// Starts a program in its own folder, where engines look for their files. A bare name that is
    /// no file here is looked for on the `PATH`.
    pub fn start(path: &Path) -> Result<Self, Error> {
        let mut child = spawn(path).map_err(|error| {
            error!(Engine, "process.cannot_start", path = path, cause = error.to_string())
                .with_file(path)
        })?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three are piped")
        };

        // Even writing has a thread: a hung program stops reading, and its pipe fills.
        let (input, to_write) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || to_write.iter().try_for_each(|bytes| stdin.write_all(&bytes)));
        let (read, output) = mpsc::sync_channel(UNREAD_LINES);
        thread::spawn(move || lines(stdout).try_for_each(|line| read.send(line)));
        let last_error = Arc::new(Mutex::new(String::new()));
        let shared = Arc::clone(&last_error);
        thread::spawn(move || {
            for (line, _) in lines(stderr).filter(|(line, _)| !line.is_empty()) {
                *shared.lock().expect("no holder panics") = line;
            }
        });
        let (input, last_output) = (Some(input), String::new());
        Ok(Self { child, input, output, encoding: UTF_8, last_output, last_error })
    }

    /// Sends a line. If the program has gone, the next [`Process::receive`] says so.
    pub fn send(&self, line: &str) {
        let bytes = [&self.encoding.encode(line).0[..], b"\n"].concat();
        if let Some(input) = &self.input {
            let _ = input.send(bytes);
        }
    }

    /// The next line, trimmed. The deadline holds even while lines keep coming.
    pub fn receive(&mut self, deadline: Instant) -> Result<String, Silence> {
        let wait = deadline.checked_duration_since(Instant::now()).ok_or(Silence::TimedOut)?;
        let (line, encoding) = self.output.recv_timeout(wait).map_err(|error| match error {
            RecvTimeoutError::Timeout => Silence::TimedOut,
            RecvTimeoutError::Disconnected => Silence::Exited,
        })?;
        if encoding == SHIFT_JIS {
            self.encoding = SHIFT_JIS;
        }
        if !line.is_empty() {
            self.last_output.clone_from(&line);
        }
        Ok(line)
    }

    /// Says how the program ended, with its last line of output, which often names a missing file.
    pub fn exit_message(&mut self) -> Message {
        let ending = match self.wait_briefly() {
            Some(status) => message!("process.exited", status = status.to_string()),
            None => message!("process.closed_output"),
        };
        // Let the last of standard error arrive. Its reader holds the other reference.
        poll(|| (Arc::strong_count(&self.last_error) == 1).then_some(()));
        let error = self.last_error.lock().expect("no holder panics");
        let words = if error.is_empty() { &self.last_output } else { &*error };
        let words: String = words.chars().take(QUOTED_CHARACTERS).collect();
        if words.is_empty() {
            return ending;
        }
        message!("process.last_words", ending = ending, words = words)
    }

    fn wait_briefly(&mut self) -> Option<std::process::ExitStatus> {
        poll(|| self.child.try_wait().ok().flatten())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.input = None;
        if self.wait_briefly().is_none() && self.child.kill().is_ok() {
            let _ = self.child.wait();
        }
    }
}

fn spawn(path: &Path) -> io::Result<Child> {
    let on_path = path.parent() == Some(Path::new("")) && !path.is_file();
    let program = if on_path { path.to_owned() } else { std::path::absolute(path)? };
    let mut command = Command::new(&program);
    if let Some(folder) = program.parent().filter(|_| !on_path) {
        command.current_dir(folder);
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
}

fn poll<T>(mut ready: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        match ready() {
            None if started.elapsed() < EXIT_WAIT => thread::sleep(EXIT_POLL),
            found => return found,
        }
    }
}

fn lines(pipe: impl Read) -> impl Iterator<Item = (String, &'static Encoding)> {
    let mut reader = BufReader::new(pipe);
    std::iter::from_fn(move || read_encoded(&mut reader))
}

/// The next line, trimmed, whether it is UTF-8 or Shift_JIS; `None` once the input has closed.
pub fn read_line(reader: &mut impl BufRead) -> Option<String> {
    read_encoded(reader).map(|(line, _)| line)
}

fn read_encoded(reader: &mut impl BufRead) -> Option<(String, &'static Encoding)> {
    let mut bytes = Vec::new();
    reader.take(LONGEST_LINE).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
    let encoding = if str::from_utf8(&bytes).is_ok() { UTF_8 } else { SHIFT_JIS };
    Some((encoding.decode_with_bom_removal(&bytes).0.trim().to_owned(), encoding))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_line_may_have_its_own_encoding_and_ending() {
        let mut bytes = &b"\xef\xbb\xbfusi\r\n\x8f\xab\x8a\xfb\n\xe5\xb0\x86\xe6\xa3\x8b"[..];
        let lines: Vec<_> = std::iter::from_fn(|| read_line(&mut bytes)).collect();
        assert_eq!(lines, ["usi", "将棋", "将棋"]);
    }

    #[test]
    fn a_missing_program_is_named() {
        let error = Process::start(Path::new("no folder/no engine")).err().unwrap();
        assert!(error.to_string().contains("no folder/no engine"), "{error}");
    }
}
