//! Brinkmate (必至): finding one, and saying what was found.

use std::sync::Arc;
use std::time::Duration;

use messages::{Error, Lang, Message, Text, error, message};
use serde::Serialize;
use shogi::Move;
use shogi::notation::line_text;
use tsume::{Defences, Hisshi, Problem};

use super::branches::{self, Branch, Named};
use super::{Clock, Reading, Solver, composed_position};
use crate::review::usi;
use crate::{Monitor, Record};

/// Asks [`Solver::hisshi`] for the shortest brinkmate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HisshiRequest<'a> {
    /// A problem, a position or a game.
    pub record: &'a Record,
    /// Takes the position before this move. By default a problem's first, or a game's last.
    pub ply: Option<usize>,
    /// Accepts two pawns on a file, or a piece that can never move.
    pub allow_impossible: bool,
    /// The longest brinkmate to look for, up to [`HisshiRequest::MOST_PLIES`].
    pub plies: usize,
    /// Gives up after this long: by default 60 seconds.
    pub time: Option<Duration>,
    /// Gives up after this many nodes.
    pub nodes: Option<u64>,
    /// Has a plain checker try every legal defence.
    pub verify: bool,
}

/// Serialised, it is a line of `kansosen hisshi --format json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HisshiReport {
    /// The name that its collection gives the problem.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The position.
    pub sfen: String,
    /// What there is.
    pub result: HisshiOutcome,
    /// The mate, or the moves to brinkmate against the longest defence.
    pub moves: Vec<String>,
    /// Whether it is shown that nothing is quicker than `moves`.
    pub shortest: bool,
    /// The mate that a brinkmate's last move threatens.
    pub threat: Vec<String>,
    /// Each other defence, with its mate or its new brinkmate. Those that leave a threat's first move
    /// working are not listed.
    pub defences: Vec<Branch>,
    /// The nodes that finding it took.
    pub nodes: u64,
    /// If a brinkmate was to be verified: the positions that the checker walked, or `None` within if
    /// a mate was too long or a limit was reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checked_positions: Option<Option<usize>>,
    /// The record as it was read. It is not in the JSON.
    #[serde(skip)]
    pub record: Record,
    #[serde(skip)]
    pub(super) answer: Arc<Answer>,
}

id_enum! {
    /// What a search for brinkmate finds.
    HisshiOutcome {
        /// The attacker can mate at once.
        Mate = "mate",
        /// There is a brinkmate.
        Hisshi = "hisshi",
        /// There is neither, within the plies asked for.
        None = "none",
        /// A limit was reached first.
        Unknown = "unknown",
    }
}

/// The solver's own form of a report.
pub(super) struct Answer {
    pub problem: Problem,
    pub line: Vec<Move>,
    pub defences: Defences,
    /// The result, and how sure it is.
    pub heading: Message,
}

impl<'a> HisshiRequest<'a> {
    /// The longest brinkmate that is looked for, unless another length is asked for.
    pub const DEFAULT_PLIES: usize = 5;
    /// The longest that can be asked for.
    pub const MOST_PLIES: usize = 31;

    /// Asks as the command does by default.
    pub fn new(record: &'a Record) -> Self {
        let plies = Self::DEFAULT_PLIES;
        Self {
            record,
            ply: None,
            allow_impossible: false,
            plies,
            time: None,
            nodes: None,
            verify: false,
        }
    }
}

impl Solver {
    /// Finds the shortest brinkmate. Reaching a limit is no error: the result is then unknown.
    pub fn hisshi(
        &mut self,
        request: &HisshiRequest<'_>,
        monitor: Monitor<'_>,
    ) -> Result<HisshiReport, Error> {
        let (record, plies, most) = (request.record, request.plies, HisshiRequest::MOST_PLIES);
        let reading = Reading { allow_impossible: request.allow_impossible, ..Reading::default() };
        let problem = reading.problem(&composed_position(&record.game, request.ply)?.0)?;
        if !(1..=most).contains(&plies) {
            return Err(error!(InvalidArgument, "hisshi.plies", most = most));
        } else if problem.position().turn() != problem.attacker() {
            return Err(error!(IllegalPosition, "hisshi.wrong_turn"));
        }
        let clock = Clock::start(request.time, request.nodes, monitor);
        let (found, nodes) = self.dfpn.hisshi(&problem, None, plies, &clock.rest(0));
        let (mut defences, mut checked_positions) = (Defences::default(), None);
        let (result, line, shortest) = match &found {
            Hisshi::Mate(mate) => {
                (HisshiOutcome::Mate, mate.moves.clone(), mate.established_plies().is_some())
            }
            Hisshi::Found { strategy, is_shortest } => {
                defences = self.dfpn.defences(&problem, strategy, &clock.afresh());
                if request.verify {
                    checked_positions =
                        Some(self.dfpn.verify_hisshi(&problem, strategy, &clock.afresh())?);
                }
                (HisshiOutcome::Hisshi, strategy.line(), *is_shortest)
            }
            Hisshi::None(_) => (HisshiOutcome::None, Vec::new(), false),
            Hisshi::Unknown => (HisshiOutcome::Unknown, Vec::new(), false),
        };
        let heading = match found {
            Hisshi::Mate(_) => message!("hisshi.mate"),
            Hisshi::Found { strategy, .. } if shortest => {
                message!("hisshi.found", plies = strategy.plies)
            }
            Hisshi::Found { strategy, .. } => message!("hisshi.found_some", plies = strategy.plies),
            Hisshi::None(_) => message!("hisshi.none", plies = plies),
            Hisshi::Unknown => message!("hisshi.unknown"),
        };
        monitor.check()?;
        Ok(HisshiReport {
            id: record.game.id.clone(),
            sfen: problem.position().sfen(),
            result,
            moves: usi(&line),
            shortest,
            threat: usi(&defences.threat),
            defences: Branch::all(&defences.branches, 0),
            nodes,
            checked_positions,
            record: record.clone(),
            answer: Arc::new(Answer { problem, line, defences, heading }),
        })
    }
}

impl HisshiReport {
    /// The lines that `kansosen hisshi` prints.
    pub fn text(&self, lang: Lang) -> String {
        let Answer { problem, line, heading, .. } = &*self.answer;
        let mut lines = vec![format!("{}: {}", self.record.name(), heading.text(lang))];
        lines.extend((!line.is_empty()).then(|| line_text(problem.position(), line, lang)));
        lines.extend(self.answer.threat().map(|threat| threat.text(lang)));
        lines.extend(branches::text(problem, line, &self.answer.named(), lang));
        lines.extend(self.checked_positions.map(|walked| super::text::checked(walked).text(lang)));
        lines.join("\n  ")
    }

    /// The answer as a record, with each defence as a branch.
    pub fn to_record(&self, lang: Lang) -> Record {
        self.record.with_game(self.answer.game(lang))
    }
}

impl Answer {
    pub fn named(&self) -> Vec<Named> {
        Named::all(&self.defences.branches, 0)
    }

    pub fn threat(&self) -> Option<Message> {
        let passed =
            self.problem.after(&self.line).passed().filter(|_| !self.defences.threat.is_empty())?;
        let line = &Text::from_fn(|lang| line_text(passed.position(), &self.defences.threat, lang));
        Some(message!("hisshi.threat", line = line))
    }

    pub fn sentences(&self) -> Vec<Message> {
        [self.heading.clone()].into_iter().chain(self.threat()).collect()
    }

    pub fn game(&self, lang: Lang) -> shogi::Game {
        branches::game(self.problem.position(), &self.sentences(), &self.line, &self.named(), lang)
    }
}

impl std::fmt::Debug for Answer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Answer").finish_non_exhaustive()
    }
}
