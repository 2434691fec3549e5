//! The full-strength engine: alpha-beta over a learned evaluation and the endgame tables.

pub(crate) mod network;
mod root;
mod search;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use crate::hash::Hash;
use crate::{Game, Pit, Rules, Tables};
use network::Network;
use root::Root;
use search::{Context, Node, Searcher};

/// Scores are in hundredths of a seed.
pub(crate) const SEED: i32 = 100;
/// A game won now. One won later scores a point less for each ply.
pub(crate) const WIN: i32 = 20_000;
pub(crate) const DECIDED: i32 = WIN - 1000;
const INFINITE: i32 = WIN + 1;
const MOST_DEPTH: u32 = 120;
pub(crate) const HASH_MEGABYTES: usize = 16;

/// A search ends at the first limit that it meets, or when it is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u32>,
    /// The most positions for the main thread to visit.
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
}

impl Limits {
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// To end with more seeds than the opponent, by any margin.
    Win,
    /// To gain the most from the seeds on the board, whatever the stores hold.
    Seeds,
}

/// What a search has found so far.
#[derive(Clone, Debug)]
pub(crate) struct Thought {
    /// The best first.
    pub moves: Vec<Scored>,
    pub line: Vec<Pit>,
    pub depth: u32,
    pub nodes: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scored {
    pub pit: Pit,
    pub score: i32,
    /// The score is from the tables or from the end of the game.
    pub settled: bool,
}

/// One search.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub game: &'a Game,
    pub goal: Goal,
    /// Value each move, not only the best.
    pub every_move: bool,
    pub limits: Limits,
    pub stop: &'a AtomicBool,
}

impl<'a> Question<'a> {
    pub fn to_win(game: &'a Game, limits: Limits, stop: &'a AtomicBool) -> Self {
        // With fewer than 48 seeds in play, a game can be decided before it is over.
        let position = game.position();
        let decided = position.lead().abs() > position.seeds().into();
        let goal = if decided { Goal::Seeds } else { Goal::Win };
        Self { game, goal, every_move: false, limits, stop }
    }
}

pub struct Engine {
    pub(crate) tables: Arc<Tables>,
    /// A network to use in place of the built-in one, while training.
    pub(crate) network: Option<Network>,
    hash: Hash,
    threads: usize,
}

impl Engine {
    /// Tables are ignored in a game whose rules they do not fit.
    pub fn new(tables: Arc<Tables>) -> Self {
        Self { tables, network: None, hash: Hash::new(HASH_MEGABYTES), threads: 1 }
    }

    pub fn set_hash(&mut self, megabytes: usize) {
        self.hash = Hash::new(megabytes);
    }

    /// With more than one, results vary from run to run.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.max(1);
    }

    /// Forgets earlier searches.
    pub fn clear(&mut self) {
        self.hash.clear();
    }

    /// The move likeliest to win; `None` once the game is over.
    pub fn choose(&mut self, game: &Game, limits: Limits, stop: &AtomicBool) -> Option<Pit> {
        match game.legal_moves()[..] {
            [] => None,
            [only] => Some(only),
            _ => self.think(Question::to_win(game, limits, stop), |_| ()).line.first().copied(),
        }
    }

    pub(crate) fn tables_for(&self, rules: Rules) -> Option<&Tables> {
        self.tables.fit(rules).then_some(&self.tables)
    }

    /// `report` hears of each depth. The threads share only the hash table ("lazy SMP").
    pub(crate) fn think(
        &mut self,
        question: Question,
        mut report: impl FnMut(&Thought),
    ) -> Thought {
        self.hash.new_search();
        let Question { game, goal, every_move, limits, .. } = question;
        let position = game.position();
        let lead = if goal == Goal::Win { position.lead() } else { 0 };
        let node = Node { board: position.board, lead, seeds: position.seeds().into() };
        let history = || game.repeatable().iter().map(|position| position.board);
        let start = |context| Root::new(Searcher::new(context, history()), &node);
        let depth = limits.depth.unwrap_or(MOST_DEPTH).min(MOST_DEPTH) as i32;
        let (context, finished) = (self.context(question), AtomicBool::new(false));
        std::thread::scope(|scope| {
            let help = |helper: usize| {
                let mut root = start(Context { stop: &finished, node_limit: u64::MAX, ..context });
                scope.spawn(move || {
                    // Half the helpers run a ply ahead, so that they do not all do the same work.
                    root.depth += helper as i32 % 2;
                    while root.depth < depth && root.deepen(every_move) {}
                    root.searcher.nodes
                })
            };
            let helpers: Vec<_> = (1..self.threads).map(help).collect();
            let mut root = start(context);
            while root.depth < depth && root.deepen(every_move) {
                report(&thought(&root, game));
            }
            finished.store(true, Ordering::Relaxed);
            let mut thought = thought(&root, game);
            thought.nodes += helpers.into_iter().flat_map(|helper| helper.join()).sum::<u64>();
            thought
        })
    }

    fn context<'a>(&'a self, question: Question<'a>) -> Context<'a> {
        let Question { game, goal, limits, stop, .. } = question;
        let table_seeds = self.tables_for(game.rules()).map_or(-1, |tables| tables.seeds().into());
        Context {
            rules: game.rules(),
            goal,
            network: self.network.as_ref().unwrap_or_else(|| &network::BUILT_IN),
            hash: &self.hash,
            tables: &self.tables,
            table_seeds,
            within_tables: goal == Goal::Win && table_seeds >= game.position().seeds().into(),
            deadline: limits.time.and_then(|time| Instant::now().checked_add(time)),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            stop,
        }
    }
}

fn thought(root: &Root, game: &Game) -> Thought {
    let side = game.position().side();
    let scored = |&root::Candidate { child, score }: &root::Candidate| Scored {
        pit: Pit::new(side, child.place.into()),
        score,
        settled: child.settled,
    };
    let places = root.candidates.first().map(|best| root.line(&best.child)).unwrap_or_default();
    let sides = [side, side.opponent()].into_iter().cycle();
    Thought {
        moves: root.candidates.iter().map(scored).collect(),
        line: sides.zip(places).map(|(side, place)| Pit::new(side, place)).collect(),
        depth: root.depth as u32,
        nodes: root.searcher.nodes,
    }
}
