//! Any USI engine as an [`Analyser`].

use std::cmp::Reverse;
use std::path::Path;

use messages::{Error, error, message};
use shogi::{History, Move, Position, Score, Verdict};

use crate::findings::Findings;
use crate::{BestMove, Client, Failure, Go, Patience};
use shogi::{Analyser, Candidate, Query};

/// An engine in a process of its own.
///
/// If it hangs or crashes, it is restarted and asked again. A second failure on the same query is
/// the error; the next query starts it afresh.
pub struct OutsideEngine {
    client: Client,
    broken: bool,
    notes: Vec<Error>,
}

impl OutsideEngine {
    /// Starts the engine in its own folder, and sets the options, which it must have.
    pub fn start(path: &Path, options: &[(String, String)]) -> Result<Self, Error> {
        Self::with_patience(path, options, Patience::default())
    }

    pub fn with_patience(
        path: &Path,
        options: &[(String, String)],
        patience: Patience,
    ) -> Result<Self, Error> {
        Ok(Self {
            client: Client::start(path, options, patience)?,
            broken: false,
            notes: Vec::new(),
        })
    }

    fn restart(&mut self) -> Result<(), Error> {
        self.broken = true;
        self.client.restart()?;
        self.broken = false;
        Ok(())
    }

    /// Asks for as many lines at a time as the engine gives, leaving out the moves already scored.
    /// Whether it obeys `searchmoves` is found out anew each time, so that nothing is remembered.
    fn candidates(&mut self, history: &History, query: Query) -> Result<Vec<Candidate>, Failure> {
        let mut rest = match query.only {
            [] => history.position().legal_moves().iter().copied().collect(),
            only => only.to_vec(),
        };
        let wanted = query.lines.max(1).min(rest.len());
        let at_once = self.client.most_lines();
        let nodes = query.nodes / wanted.div_ceil(at_once).max(1) as u64;
        let (mut found, mut restricted) = (Vec::new(), !query.only.is_empty());
        while found.len() < wanted {
            let lines = at_once.min(wanted - found.len());
            let only = if restricted { &rest[..] } else { &[] };
            let (findings, best) = self.search(history, Query { nodes, lines, only })?;
            let mut new = findings.candidates(history.position(), &best);
            new.retain(|candidate| rest.contains(&candidate.first_move()));
            if restricted && new.is_empty() {
                break;
            }
            rest.retain(|&mv| new.iter().all(|candidate| candidate.first_move() != mv));
            found.extend(new);
            restricted = true;
        }
        // The engine ignores `searchmoves`, or resigns without a line: it can still score replies.
        if found.is_empty() || (found.len() < wanted && !query.only.is_empty()) {
            for &mv in &rest {
                found.extend(self.score_by_reply(history, mv, query.nodes / rest.len() as u64)?);
            }
        }
        found.sort_by_key(|candidate| Reverse(candidate.score));
        found.truncate(wanted);
        Ok(found)
    }

    fn score_by_reply(
        &mut self,
        history: &History,
        mv: Move,
        nodes: u64,
    ) -> Result<Option<Candidate>, Failure> {
        let mut after = history.clone();
        after.play(mv);
        let reply = match final_score(after.position()) {
            Some(score) => Some((score, Vec::new())),
            None => {
                let (findings, best) = self.search(&after, Query { nodes, lines: 1, only: &[] })?;
                let decided = match best {
                    BestMove::Resign => Some(Score::from_points(-Score::MAX_POINTS)),
                    BestMove::Win => Some(Score::from_points(Score::MAX_POINTS)),
                    _ => None,
                };
                match findings.candidates(after.position(), &best).into_iter().next() {
                    Some(reply) => Some((reply.score, reply.line)),
                    None => findings.score().or(decided).map(|score| (score, Vec::new())),
                }
            }
        };
        Ok(reply.map(|(score, line)| Candidate {
            score: score.before_move(),
            line: [vec![mv], line].concat(),
        }))
    }

    fn search(&mut self, history: &History, query: Query) -> Result<(Findings, BestMove), Failure> {
        // Contempt for draws would tilt every score towards the side to move.
        self.client.offer("Contempt", "0");
        self.client.set_lines(query.lines);
        self.client.new_game()?;
        let only = query.only.iter().map(|mv| mv.to_move()).collect();
        // To most engines, a limit of 0 is no limit.
        let go = Go { nodes: Some(query.nodes.max(1)), only, ..Go::default() };
        let mut findings = Findings::default();
        let best = self.client.search(history, &go, |info| findings.add(info))?;
        Ok((findings, best))
    }
}

impl Analyser for OutsideEngine {
    fn name(&self) -> String {
        self.client.name().to_owned()
    }

    fn analyse(&mut self, history: &History, query: Query<'_>) -> Result<Vec<Candidate>, Error> {
        if self.broken {
            self.restart()?;
        }
        let sfen = history.position().sfen();
        let candidates = match self.candidates(history, query) {
            Ok(candidates) => candidates,
            Err(first) => {
                self.restart()?;
                let again = self.candidates(history, query).map_err(|second| {
                    self.broken = true;
                    let twice =
                        |cause| message!("outside.failed_twice", cause = cause, sfen = &sfen);
                    self.client.blame(Error::from(second).context(twice))
                })?;
                let note = Error::from(first)
                    .context(|cause| message!("outside.restarted", cause = cause));
                self.notes.push(self.client.blame(note));
                again
            }
        };
        if candidates.is_empty() {
            return Err(self.client.blame(error!(Engine, "outside.no_score", sfen = sfen)));
        }
        Ok(candidates)
    }

    fn take_notes(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.notes)
    }
}

/// The mover's score where the rules leave nothing to search.
fn final_score(position: &Position) -> Option<Score> {
    match position.verdict() {
        Some(Verdict::Repetition) => Some(Score::DRAW),
        Some(Verdict::PerpetualCheck { checker }) if checker != position.turn() => {
            Some(Score::mate_in(0))
        }
        Some(_) => Some(Score::mated_in(0)),
        None => position.can_declare_win().then(|| Score::mate_in(1)),
    }
}
