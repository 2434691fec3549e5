//! Ayo, Oware and Awari: analysing a position, reviewing a game, and choosing a move.
//!
//! A move is a pit's letter: `A` to `F` for South, and `a` to `f` for North. A position is written
//! as `4-4-4-4-4-4-4-4-4-4-4-4-0-0-S`: the pits, the two stores and the side to move. Values are the
//! mover's net seeds from those on the board, with the best play to the very end.
//!
//! ```
//! use kansosen::Monitor;
//! use kansosen::ayo::{AnalyseRequest, Analyser, Game, Options, Rules, TableStore};
//!
//! let mut options = Options::default();
//! (options.tables, options.table_seeds) = (TableStore::Memory, Some(6));
//! let game = Game::parse("0-0-0-0-0-1-1-0-0-0-0-2-22-22-S", Rules::Ayo)?;
//! let report = Analyser::new(&options).analyse(&AnalyseRequest::new(&game), Monitor::default())?;
//! assert_eq!((report.best, report.exact), (Some('F'), true));
//! # Ok::<(), kansosen::Error>(())
//! ```

mod analysis;
mod frame;
mod game;
mod lesson;
mod review;
pub(crate) mod sentences;
mod tables;
mod text;
mod view;

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ayo::{Engine, Tables};
use messages::Error;
use serde::Serializer;

pub use self::analysis::{
    AnalyseReport, AnalyseRequest, AyoHint, DeterminedGame, MoveValue, determined_games,
};
pub use self::frame::{AyoFrame, AyoMove};
pub use self::game::{Ending, Game, Outcome, Rules, Side};
pub use self::lesson::{LessonAnswer, LessonStep, lesson};
pub use self::review::{
    DeterminedLine, Expectation, Expected, MoveReport, Reason, ReasonKind, ReviewReport,
    ReviewRequest, Severity,
};
pub(crate) use self::review::{mistakes, summary};
pub use self::tables::{TableStore, TableSummary, TablesReport, TablesRequest, build_tables};
pub use self::view::{
    AyoChoice, AyoGameView, AyoHeading, AyoInspection, AyoLine, AyoPositionView, AyoReviewView,
    AyoVerdictView, InspectRequest,
};
use crate::Monitor;

/// How to make an [`Analyser`]. Start from the default, which is the commands'.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Where the endgame tables are kept. Those that are missing are built when first needed.
    pub tables: TableStore,
    /// Uses the tables up to this many seeds. By default 16, or all that have been built.
    pub table_seeds: Option<u8>,
}

/// The Ayo engine with its endgame tables. Several threads may use it at once.
pub struct Analyser {
    options: Options,
    loaded: Mutex<HashMap<ayo::Rules, Loaded>>,
}

struct Loaded {
    tables: Arc<Tables>,
    /// The most seeds that the tables were opened for.
    covers: u8,
    /// Engines on those tables that are not in use.
    idle: Vec<Engine>,
}

id_enum! {
    /// An opponent. The first three are the paper's player at growing depths.
    Level mirrors ayo::Level {
        /// It looks one move ahead.
        Initiation = "initiation",
        /// It looks three moves ahead.
        Beginner = "beginner",
        /// It looks eight moves ahead.
        Amateur = "amateur",
        /// The full engine.
        Grandmaster = "grandmaster",
    }
}

/// Asks [`Analyser::choose`] for the computer's move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ChooseRequest<'a> {
    /// The game so far.
    pub game: &'a Game,
    /// Who is to choose.
    pub level: Level,
    /// Below Grandmaster, the first move of a game is drawn with this.
    pub seed: u64,
}

impl Level {
    /// What people call it.
    pub fn name(self) -> messages::Text {
        self.inner().name().into()
    }
}

impl<'a> ChooseRequest<'a> {
    /// A move by `level`, with a seed of 0.
    pub fn new(game: &'a Game, level: Level) -> Self {
        Self { game, level, seed: 0 }
    }
}

impl Analyser {
    /// Opens nothing until it is asked something.
    pub fn new(options: &Options) -> Self {
        Self { options: options.clone(), loaded: Mutex::default() }
    }

    /// The computer's move, in a second at most once the tables are there; `None` if the game is over.
    pub fn choose(
        &self,
        request: &ChooseRequest<'_>,
        monitor: Monitor<'_>,
    ) -> Result<Option<char>, Error> {
        let game = &request.game.inner;
        let choose = |engine: &mut Engine| {
            request.level.inner().choose(game, engine, request.seed, monitor.stop())
        };
        // The other levels use no tables, so they need not wait for any.
        let seeds = if request.level == Level::Grandmaster { game.position().seeds() } else { 0 };
        Ok(self.with_engine(game.rules(), seeds, monitor, choose)?.map(ayo::Pit::letter))
    }

    /// Does `work` with an engine whose tables serve boards of up to `seeds` seeds.
    fn with_engine<T>(
        &self,
        rules: ayo::Rules,
        seeds: u8,
        monitor: Monitor<'_>,
        work: impl FnOnce(&mut Engine) -> T,
    ) -> Result<T, Error> {
        let mut all = self.loaded();
        if all.get(&rules).is_none_or(|loaded| loaded.covers < seeds) {
            let tables = Arc::new(self.options.open_tables(rules, seeds, monitor)?);
            // Tables that stop short of what was needed are all that there will be.
            let covers = if tables.seeds() < seeds { u8::MAX } else { seeds };
            all.insert(rules, Loaded { tables, covers, idle: Vec::new() });
        }
        let loaded = all.get_mut(&rules).expect("they have just been opened");
        let (idle, tables) = (loaded.idle.pop(), Arc::clone(&loaded.tables));
        drop(all);

        let mut engine = idle.unwrap_or_else(|| Engine::new(Arc::clone(&tables)));
        let done = work(&mut engine);
        if let Some(loaded) =
            self.loaded().get_mut(&rules).filter(|now| Arc::ptr_eq(&now.tables, &tables))
        {
            loaded.idle.push(engine);
        }
        monitor.check().map(|()| done)
    }

    fn loaded(&self) -> MutexGuard<'_, HashMap<ayo::Rules, Loaded>> {
        self.loaded.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for Analyser {
    fn default() -> Self {
        Self::new(&Options::default())
    }
}

impl fmt::Debug for Analyser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analyser").field("options", &self.options).finish_non_exhaustive()
    }
}

/// To a tenth, and never the negative zero that would print with a sign.
pub(crate) fn to_tenths(seeds: f64) -> f64 {
    (seeds * 10.0).round() / 10.0 + 0.0
}

/// In JSON, a whole number of seeds is an integer.
fn seeds<S: Serializer>(seeds: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if seeds.fract() == 0.0 {
        serializer.serialize_i32(*seeds as i32)
    } else {
        serializer.serialize_f64(*seeds)
    }
}
