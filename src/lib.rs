//! Reviews shogi games as a person sees them.
//!
//! ```
//! use kansosen::{Options, Reviewer};
//!
//! let mut options = Options::default();
//! options.nodes = 2000;
//! let reviewer = Reviewer::new(&options)?;
//! for game in reviewer.review("position startpos moves 7g7f 3c3d 8h3c+ 2b3c".as_bytes()) {
//!     let gift = &game?.moves[2];
//!     assert!(gift.loss > Some(0.2) && gift.human[0].usi != "8h3c+");
//! }
//! # Ok::<(), kansosen::Error>(())
//! ```

#![warn(missing_docs)]

use std::fmt;
use std::io::Read;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};

use engine::{Engine, Evaluation};
use formations::{Book, Catalogue, Report};
use messages::{Lang, Message};

pub use review::render::json::{GameReport, HumanMove, PositionReport};

/// Whose moves and mistakes to forecast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Professionals.
    Pro,
    /// Keen online players in fast games, not beginners.
    Amateur,
}

/// How to review. Start from the default, which is the command's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Whose moves and mistakes to forecast.
    pub level: Level,
    /// The nodes for each position; doubtful ones get more.
    pub nodes: u64,
    /// How many searches to run at once. It changes only the time.
    pub jobs: usize,
    /// How many of the likeliest human moves to list.
    pub top: usize,
}

/// The built-in engine and models, ready to review games.
pub struct Reviewer(review::Reviewer);

/// What went wrong, with the line of the record where there is one. It displays in English.
#[derive(Clone, Debug)]
pub struct Error(Message);

struct Until<'a>(&'a AtomicBool);

impl review::Progress for Until<'_> {
    fn cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl Default for Options {
    fn default() -> Self {
        let jobs = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self { level: Level::Pro, nodes: review::DEFAULT_NODES, jobs, top: 5 }
    }
}

impl Reviewer {
    /// Fails only if the threads cannot be started.
    pub fn new(options: &Options) -> Result<Self, Error> {
        let analysts = review::EnginePool::new(options.jobs, || {
            Ok(Box::new(Engine::new(Evaluation::embedded())))
        });
        Ok(Self(review::Reviewer {
            analysts: analysts.map_err(Error)?,
            policy: policy::Policy::embedded(),
            risk: fallibility::RiskModel::embedded(),
            level: match options.level {
                Level::Pro => policy::Level::Pro,
                Level::Amateur => policy::Level::Amateur,
            },
            nodes: options.nodes,
            top: options.top,
        }))
    }

    /// Reviews each game of a record in any format and encoding. A game that cannot be read gives
    /// an error, and the others go on.
    pub fn review(&self, record: impl Read) -> impl Iterator<Item = Result<GameReport, Error>> {
        static NEVER: AtomicBool = AtomicBool::new(false);
        self.review_until(record, &NEVER)
    }

    /// The same, until another thread sets `cancel`. The game under way then gives an error that
    /// [`is_cancelled`](Error::is_cancelled), within one search, and no other is begun.
    ///
    /// ```
    /// # use std::sync::atomic::AtomicBool;
    /// let reviewer = kansosen::Reviewer::new(&Default::default())?;
    /// let (games, cancel) = ("startpos moves 7g7f\nstartpos moves 2g2f", AtomicBool::new(true));
    /// let reports: Vec<_> = reviewer.review_until(games.as_bytes(), &cancel).collect();
    /// assert!(matches!(&reports[..], [Err(error)] if error.is_cancelled()));
    /// # Ok::<(), kansosen::Error>(())
    /// ```
    pub fn review_until(
        &self,
        record: impl Read,
        cancel: &AtomicBool,
    ) -> impl Iterator<Item = Result<GameReport, Error>> {
        let reports = records::Reader::new(record).map(|game| {
            let game = game.map_err(Error)?;
            let moves: Vec<_> = game.moves().collect();
            let formations =
                Report::new(Catalogue::built_in(), Book::built_in(), game.start(), &moves);
            let review = self.0.review(&game, formations, &Until(cancel)).map_err(Error)?;
            Ok(review::render::json::review(game.id.as_deref(), &review))
        });
        let mut reports = Some(reports);
        std::iter::from_fn(move || {
            let report = reports.as_mut()?.next()?;
            reports.take_if(|_| report.as_ref().is_err_and(Error::is_cancelled));
            Some(report)
        })
    }
}

impl Error {
    /// Whether the review was called off, and nothing is wrong.
    pub fn is_cancelled(&self) -> bool {
        self.0 == review::cancelled()
    }

    /// The same message in Japanese.
    pub fn in_japanese(&self) -> String {
        self.0.text(Lang::Japanese)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}
