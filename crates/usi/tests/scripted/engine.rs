//! An engine that misbehaves to order.
//!
//! Its first run follows `1.txt` in its working folder, its second `2.txt`, and so on. A line
//! `> TEXT` waits for a command that starts with the text, answering `isready` meanwhile;
//! `! sleep`, `! hang`, `! babble` and `! crash` do as they say; any other line is written out
//! byte for byte. The commands that it hears are added to `heard.txt`.

use std::fs::{self, File};
use std::io::{self, BufRead, Write};
use std::time::Duration;

fn main() -> io::Result<()> {
    let path = (1..10).map(|run| format!("{run}.txt")).find(|path| fs::metadata(path).is_ok());
    let path = path.ok_or(io::ErrorKind::NotFound)?;
    let script = fs::read(&path)?;
    fs::remove_file(&path)?;
    for line in script.split(|&byte| byte == b'\n') {
        match line {
            [b'>', b' ', awaited @ ..] => wait_for(awaited)?,
            b"! sleep" => std::thread::sleep(Duration::from_millis(300)),
            b"! hang" => std::thread::sleep(Duration::from_secs(600)),
            b"! babble" => loop {
                writeln!(io::stdout(), "info string thinking")?;
                std::thread::sleep(Duration::from_millis(1));
            },
            b"! crash" => {
                eprintln!("out of memory");
                std::process::exit(3);
            }
            _ => io::stdout().write_all(&[line, b"\r\n"].concat())?,
        }
    }
    wait_for(b"quit")
}

fn wait_for(awaited: &[u8]) -> io::Result<()> {
    let mut heard = File::options().create(true).append(true).open("heard.txt")?;
    for command in io::stdin().lock().split(b'\n') {
        let command = command?;
        heard.write_all(&[&command[..], b"\n"].concat())?;
        if command.starts_with(awaited) {
            return Ok(());
        } else if command == b"isready" {
            writeln!(io::stdout(), "readyok")?;
        }
    }
    Err(io::ErrorKind::UnexpectedEof.into())
}
