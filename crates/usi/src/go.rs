//! The `go` command: the limits of one search.

use std::fmt;
use std::iter::Peekable;
use std::str::SplitWhitespace;
use std::time::Duration;

use messages::{Error, error};
use shogi::{Color, ShortMove};

/// Longer times are cut to this, so that adding them to an instant cannot overflow.
const LONGEST_MILLISECONDS: i128 = 365 * 24 * 60 * 60 * 1000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    pub ponder: bool,
    pub infinite: bool,
    pub clock: Option<Clock>,
    pub movetime: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    /// `searchmoves`: if not empty, the only moves to consider.
    pub only: Vec<ShortMove>,
}

/// Both players' time, by `Color::to_index`. A move may take the mover's time, increment and
/// byoyomi together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub time: [Duration; 2],
    pub increment: [Duration; 2],
    pub byoyomi: Duration,
}

impl Go {
    /// The longest that `mover` may think, if time is limited.
    pub fn time_allowed(&self, mover: Color) -> Option<Duration> {
        let side = mover.to_index();
        let clock =
            self.clock.map(|clock| clock.time[side] + clock.increment[side] + clock.byoyomi);
        self.movetime.into_iter().chain(clock).min()
    }

    /// Reads what follows `go`. Whatever makes no sense is skipped, and the first such is returned.
    pub(crate) fn parse(text: &str) -> (Self, Option<Error>) {
        let (mut go, mut fault) = (Self::default(), None);
        let (mut words, mut overdrawn) = (text.split_whitespace().peekable(), [Duration::ZERO; 2]);
        while let Some(word) = words.next() {
            if let Some(side) = ["btime", "wtime"].iter().position(|name| *name == word) {
                let debt = words.peek().and_then(|time| time.strip_prefix('-'));
                overdrawn[side] = milliseconds(word, debt).unwrap_or_default();
            }
            fault = fault.or(go.read(word, &mut words).err());
        }
        // ShogiHome takes the increment off the time that it sends, which may then be negative.
        if let Some(clock) = &mut go.clock {
            clock.increment =
                [0, 1].map(|side| clock.increment[side].saturating_sub(overdrawn[side]));
        }
        (go, fault)
    }

    fn read(&mut self, word: &str, words: &mut Peekable<SplitWhitespace>) -> Result<(), Error> {
        let mut time = || milliseconds(word, words.next());
        match word {
            "ponder" => self.ponder = true,
            "infinite" => self.infinite = true,
            "btime" => self.clock.get_or_insert_default().time[0] = time()?,
            "wtime" => self.clock.get_or_insert_default().time[1] = time()?,
            "binc" => self.clock.get_or_insert_default().increment[0] = time()?,
            "winc" => self.clock.get_or_insert_default().increment[1] = time()?,
            "byoyomi" => self.clock.get_or_insert_default().byoyomi = time()?,
            "movetime" => self.movetime = Some(time()?),
            "nodes" => self.nodes = Some(number(word, words.next())?),
            "depth" => self.depth = Some(number(word, words.next())?),
            // Shogi clocks have no move counts, but the protocol inherited the word.
            "movestogo" => drop(number::<u32>(word, words.next())?),
            "searchmoves" => {
                while let Some(mv) = words.peek().and_then(|word| parse_move(word)) {
                    self.only.push(mv);
                    words.next();
                }
            }
            _ => return Err(error!(Syntax, "usi.go_word", found = word)),
        }
        Ok(())
    }
}

/// A move on the board or a drop, and none of the special words that may stand in a line.
pub(crate) fn parse_move(word: &str) -> Option<ShortMove> {
    ShortMove::from_usi(word).filter(|mv| mv.is_normal() && mv.to_usi() == word)
}

fn number<T: std::str::FromStr>(name: &str, word: Option<&str>) -> Result<T, Error> {
    let found = word.unwrap_or_default();
    found.parse().map_err(|_| error!(Syntax, "usi.go_number", name = name, found = found))
}

/// A clock that has run over may be sent as negative.
pub(crate) fn milliseconds(name: &str, word: Option<&str>) -> Result<Duration, Error> {
    Ok(Duration::from_millis(number::<i128>(name, word)?.clamp(0, LONGEST_MILLISECONDS) as u64))
}

impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.ponder { "go ponder" } else { "go" })?;
        if let Some(clock) = self.clock {
            write!(f, " {clock}")?;
        }
        if let Some(time) = self.movetime {
            write!(f, " movetime {}", time.as_millis())?;
        }
        if let Some(nodes) = self.nodes {
            write!(f, " nodes {nodes}")?;
        }
        if let Some(depth) = self.depth {
            write!(f, " depth {depth}")?;
        }
        if self.infinite {
            f.write_str(" infinite")?;
        }
        // Last, because many engines take the rest of the line for moves.
        if !self.only.is_empty() {
            f.write_str(" searchmoves")?;
        }
        self.only.iter().try_for_each(|mv| write!(f, " {}", mv.to_usi()))
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [black, white] = self.time.map(|time| time.as_millis());
        write!(f, "btime {black} wtime {white}")?;
        let [black, white] = self.increment.map(|time| time.as_millis());
        if black + white > 0 {
            write!(f, " binc {black} winc {white}")?;
        }
        if black + white == 0 || !self.byoyomi.is_zero() {
            write!(f, " byoyomi {}", self.byoyomi.as_millis())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use messages::ErrorKind;

    #[test]
    fn what_is_read_is_written_back() {
        for text in [
            "ponder btime 1000 wtime 2000 byoyomi 300",
            "btime 0 wtime 5 binc 10 winc 20",
            "movetime 100 nodes 5000 depth 3",
            "infinite searchmoves 7g7f P*5e 8h2b+",
        ] {
            assert_eq!(Go::parse(text).0.to_string(), format!("go {text}"));
        }
    }

    #[test]
    fn limits_may_follow_the_moves_and_a_negative_clock_is_empty() {
        let go = Go::parse("searchmoves 7g7f btime -20 wtime 9").0;
        assert_eq!(go.to_string(), "go btime 0 wtime 9 byoyomi 0 searchmoves 7g7f");
    }

    #[test]
    fn a_bad_word_or_number_is_named_and_skipped() {
        assert_eq!(Go::parse("quickly nodes 5").0.nodes, Some(5));
        assert_eq!(Go::parse("nodes many").1.unwrap().kind(), ErrorKind::Syntax);
        assert_eq!(Go::parse("byoyomi").1.unwrap().kind(), ErrorKind::Syntax);
        for text in ["quickly", "searchmoves resign", "searchmoves ７六歩", "searchmoves 7g7fx"]
        {
            assert_eq!(Go::parse(text).1.unwrap().kind(), ErrorKind::Syntax);
        }
    }
}
