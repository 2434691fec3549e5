//! Reads a record that another program is still writing.
//!
//! That program may add a line in pieces, or empty the file and write it again. So a change is
//! believed at once only if it adds whole lines, and otherwise once the file has been still a while.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use kansosen::{Record, Records};
use messages::{Error, error};

const REWRITE_PAUSE: Duration = Duration::from_millis(250);
/// Some programs end their last line only when they write the next.
const OPEN_LINE_PAUSE: Duration = Duration::from_millis(600);
/// A file that is never still is read this often all the same.
const LONGEST_WAIT: Duration = Duration::from_millis(1200);
const MAX_MEGABYTES: usize = 8;

type Content = Result<Vec<u8>, Error>;

pub struct Tail {
    path: PathBuf,
    believed: Option<Content>,
    change: Option<Change>,
}

struct Change {
    content: Content,
    first_seen: Instant,
    last_changed: Instant,
}

impl Tail {
    pub fn new(path: PathBuf) -> Self {
        Self { path, believed: None, change: None }
    }

    /// The file's last game, or why it cannot be read, if there is news.
    pub fn poll(&mut self, now: Instant) -> Option<Result<Record, Error>> {
        let content = read(&self.path);
        let earlier = self.change.take();
        if self.believed.as_ref() == Some(&content) {
            return None;
        }
        let first_seen = earlier.as_ref().map_or(now, |change| change.first_seen);
        let last_changed =
            earlier.filter(|it| it.content == content).map_or(now, |it| it.last_changed);
        if now - last_changed < self.pause_for(&content) && now - first_seen < LONGEST_WAIT {
            self.change = Some(Change { content, first_seen, last_changed });
            return None;
        }
        let game = self.believed.insert(content).as_deref().map_err(Clone::clone).and_then(parse);
        let name = Path::new(self.path.file_name().unwrap_or_default());
        Some(game.map_err(|cause| cause.in_file(name)))
    }

    fn pause_for(&self, content: &Content) -> Duration {
        match (content, &self.believed) {
            (Ok(bytes), _) if !bytes.ends_with(b"\n") => OPEN_LINE_PAUSE,
            (Ok(bytes), Some(Ok(old))) if bytes.starts_with(old) => Duration::ZERO,
            (_, None) => Duration::ZERO,
            _ => REWRITE_PAUSE,
        }
    }
}

fn read(path: &Path) -> Content {
    let (mut bytes, limit) = (Vec::new(), MAX_MEGABYTES << 20);
    match File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes)) {
        Ok(length) if length > limit => {
            Err(error!(TooLarge, "web.too_large", limit = MAX_MEGABYTES))
        }
        Ok(_) => Ok(bytes),
        Err(error) => Err(error!(Io, "record.unreadable", cause = error.to_string())),
    }
}

/// An open last line counts only if it reads cleanly.
fn parse(bytes: &[u8]) -> Result<Record, Error> {
    let whole_lines =
        &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1)];
    let all = last_game(bytes);
    let doubts = |read: &Result<(Record, usize), _>| read.as_ref().map_or(usize::MAX, |it| it.1);
    let cut = (whole_lines.len() < bytes.len()).then(|| last_game(whole_lines));
    cut.filter(|cut| doubts(cut) < doubts(&all)).unwrap_or(all).map(|(game, _)| game)
}

/// The last game, and the number of notes that reading it gave.
fn last_game(bytes: &[u8]) -> Result<(Record, usize), Error> {
    let last = Records::new(bytes).last().unwrap_or_else(|| Err(error!(Empty, "record.empty")))?;
    let oddities = last.notes().len();
    Ok((last, oddities))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TWO_MOVES: &str = "手合割：平手\n   1 ７六歩(77)\n   2 ３四歩(33)\n";

    #[test]
    fn a_line_cut_at_any_byte_never_loses_or_ends_the_game() {
        let whole = format!("{TWO_MOVES}   3 ２二角成(88)   ( 0:04/00:00:04)\n");
        for end in TWO_MOVES.len()..=whole.len() {
            let game = parse(&whole.as_bytes()[..end]).unwrap();
            assert!(
                (2..=3).contains(&game.moves().len())
                    && kansosen::internal::game(&game).ending().is_none(),
                "{end}"
            );
        }
    }

    #[test]
    fn whole_lines_count_at_once_and_a_take_back_after_a_pause() {
        let folder = tempfile::tempdir().unwrap();
        let (path, start) = (folder.path().join("game.kif"), Instant::now());
        let mut tail = Tail::new(path.clone());
        assert!(tail.poll(start).unwrap().is_err());
        let mut moves = |text: &str, ms| {
            std::fs::write(&path, text).unwrap();
            tail.poll(start + Duration::from_millis(ms)).map(|game| game.unwrap().moves().len())
        };
        let three = format!("{TWO_MOVES}   3 ２六歩(27)\n");
        assert_eq!([moves(TWO_MOVES, 0), moves(TWO_MOVES, 300)], [None, Some(2)]);
        assert_eq!(moves(&three, 400), Some(3));
        // Emptied and written again, it is caught half way.
        assert_eq!([moves("", 500), moves(TWO_MOVES, 600), moves(&three, 700)], [None; 3]);
        assert_eq!([moves(TWO_MOVES, 800), moves(TWO_MOVES, 1100)], [None, Some(2)]);
        assert_eq!([moves(three.trim_end(), 1200), moves(three.trim_end(), 1800)], [None, Some(3)]);
    }
}
