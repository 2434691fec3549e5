//! A composer's check of a problem: which line is judged, and what was found.

use messages::{Lang, Message, Text, message};
use serde::Serialize;
use shogi::Move;
use shogi::notation::{piece_text, square_text};
use tsume::{Judgement, Length, Limits, Outcome, Problem};

use super::branches::Named;
use crate::review::usi;

/// How often the solver's own line is replaced by a shorter one that the check comes upon.
const MOST_CORRECTIONS: usize = 8;

/// A problem judged by the rules of the composers' magazines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// Whether it is sound (完全), unless a limit left that open.
    pub sound: Option<bool>,
    /// The line that was judged.
    pub solution: Vec<String>,
    /// Whether that is the record's own. Otherwise the solver found it.
    pub by_author: bool,
    /// The faults, then the blemishes, then what is harmless.
    pub findings: Vec<Finding>,
    /// What a limit left open, each under the worst kind that it could prove to be.
    pub unsettled: Vec<Finding>,
}

/// One thing found in a problem.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What it is.
    pub kind: FindingKind,
    /// The number of the solution's move that it concerns, or 0 for the position itself.
    pub ply: usize,
    /// The line that shows it, from the position before that move.
    pub moves: Vec<String>,
    /// Where an idle piece stands, in USI.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub square: Option<String>,
}

id_enum! {
    /// What can be found in a problem. The first six make it unsound.
    FindingKind mirrors tsume::FindingKind {
        /// There is no mate (不詰).
        NoMate = "nomate",
        /// The record's line is not a solution.
        WrongSolution = "wrong_solution",
        /// Another check mates sooner (早詰).
        ShorterMate = "shorter_mate",
        /// Another check mates too (余詰).
        Cook = "cook",
        /// A defence outlasts the solution (変長).
        LongerDefence = "longer_defence",
        /// The solution ends with a piece in hand (駒余り).
        SparePiece = "spare_piece",
        /// A defence lasts as long as the solution, and leaves nothing in hand either (変同).
        EqualDefence = "equal_defence",
        /// The problem is no worse without this piece (飾り駒).
        IdlePiece = "idle_piece",
        /// As [`DualKind::Square`](super::DualKind::Square).
        Square = "square",
        /// As [`DualKind::Promotion`](super::DualKind::Promotion).
        Promotion = "promotion",
        /// As [`DualKind::LastMove`](super::DualKind::LastMove).
        LastMove = "last-move",
        /// As [`DualKind::Detour`](super::DualKind::Detour).
        Detour = "detour",
    }
}

/// The solver's own form of a [`Check`].
#[derive(Clone)]
pub(super) struct Checked {
    pub line: Vec<Move>,
    pub by_author: bool,
    /// The line is the solver's, and may not be the best play.
    pub is_doubtful: bool,
    pub judgement: Judgement,
}

impl Checked {
    /// The line to judge, with nothing found yet. `authors` is the record's, and may be empty.
    pub fn new(
        solver: &mut tsume::Solver,
        problem: &Problem,
        outcome: &Outcome,
        authors: &[Move],
        limits: &Limits,
    ) -> Self {
        let (by_author, mut is_doubtful) = (!authors.is_empty(), false);
        let line = match outcome {
            Outcome::Mate(mate) if !by_author => {
                is_doubtful = mate.length == Length::First;
                solver.intended(problem, mate, limits)
            }
            _ => authors.to_vec(),
        };
        Self { line, by_author, is_doubtful, judgement: Judgement::default() }
    }

    /// `limits` gives what is left of them.
    pub fn judge<'a>(
        &mut self,
        solver: &mut tsume::Solver,
        problem: &Problem,
        outcome: &Outcome,
        limits: impl Fn() -> Limits<'a>,
    ) {
        use tsume::FindingKind::{LongerDefence, NoMate, ShorterMate};
        let no_mate = vec![tsume::Finding::new(NoMate, 0, Vec::new())];
        self.judgement = match outcome {
            Outcome::Mate(_) => solver.judge(problem, &self.line, &limits()),
            Outcome::NoMate => Judgement { findings: no_mate, unsettled: Vec::new() },
            Outcome::Unknown => Judgement { findings: Vec::new(), unsettled: no_mate },
        };
        for _ in (0..MOST_CORRECTIONS).take_while(|_| self.is_doubtful) {
            let shorter = self.judgement.findings.iter().find(|it| it.kind == ShorterMate);
            let Some(shorter) = shorter else { break };
            self.line = [&self.line[..shorter.ply - 1], &shorter.moves].concat();
            self.judgement = solver.judge(problem, &self.line, &limits());
        }
        let Judgement { findings, unsettled } = &mut self.judgement;
        let is_bettered = findings.iter().any(|it| matches!(it.kind, ShorterMate | LongerDefence));
        self.is_doubtful &= is_bettered || unsettled.iter().any(|it| it.kind.is_fatal());
        // A fault of such a line may be the solver's, or lie in a mere variation.
        unsettled.extend(findings.extract_if(.., |it| {
            self.is_doubtful && it.kind.is_fatal() && (it.ply > 1 || it.kind == ShorterMate)
        }));
    }

    pub fn is_solution(&self) -> bool {
        use tsume::FindingKind::{NoMate, WrongSolution};
        let Judgement { findings, unsettled } = &self.judgement;
        !findings.iter().chain(unsettled).any(|it| matches!(it.kind, NoMate | WrongSolution))
    }

    pub fn verdict(&self) -> Message {
        let is_blemished = self.judgement.findings.iter().any(|it| !it.kind.is_harmless());
        match self.judgement.is_sound() {
            Some(true) if is_blemished => message!("tsume_check.blemished"),
            Some(true) => message!("tsume_check.sound"),
            Some(false) => message!("tsume_check.unsound"),
            None => message!("tsume_check.open"),
        }
    }

    /// The verdict, and what it leaves unsaid.
    pub fn sentences(&self) -> Vec<Message> {
        let count = self.judgement.unsettled.len();
        let open = (count > 0).then(|| message!("tsume_check.unsettled", count = count));
        let doubt = self.is_doubtful.then(|| message!("tsume_check.doubtful"));
        let verdict = message!("tsume_check.verdict", verdict = self.verdict());
        [verdict].into_iter().chain(open).chain(doubt).collect()
    }

    /// Each finding, and then each thing left open, as a branch of the line.
    pub fn named(&self, problem: &Problem) -> Vec<Named> {
        let Judgement { findings, unsettled } = &self.judgement;
        let named = |(finding, is_open): (&tsume::Finding, bool)| {
            let mut name = kind_name(finding.kind);
            if let Some(square) = finding.square {
                let kind = problem.position().piece_on(square).piece_type();
                let square = &Text::from_fn(|lang| square_text(square, lang));
                let piece = &Text::from_fn(|lang| piece_text(kind, lang).to_owned());
                name = message!("tsume_check.piece", kind = name, piece = piece, square = square);
            }
            if is_open {
                name = message!("tsume_check.possible", kind = name);
            }
            if finding.ply > 0 {
                name = message!("web_tsume.dual", ply = finding.ply, kind = name);
            }
            let after = if finding.moves.is_empty() {
                finding.ply.min(self.line.len())
            } else {
                finding.ply - 1
            };
            Named { after, name, moves: finding.moves.clone(), branches: Vec::new() }
        };
        let all =
            findings.iter().map(|it| (it, false)).chain(unsettled.iter().map(|it| (it, true)));
        all.map(named).collect()
    }

    /// The kinds of fault and blemish, each with the first move at which it is found.
    pub fn summary(&self, lang: Lang) -> String {
        let all = &self.judgement.findings;
        let firsts = all.iter().enumerate().filter(|&(index, finding)| {
            !finding.kind.is_harmless() && all[..index].iter().all(|it| it.kind != finding.kind)
        });
        let name = |(_, finding): (usize, &tsume::Finding)| match finding.ply {
            0 => kind_name(finding.kind).text(lang),
            ply => message!("tsume_check.at", kind = kind_name(finding.kind), ply = ply).text(lang),
        };
        firsts.map(name).collect::<Vec<_>>().join(", ")
    }

    pub fn report(&self) -> Check {
        let finding = |it: &tsume::Finding| Finding {
            kind: FindingKind::of(it.kind),
            ply: it.ply,
            moves: usi(&it.moves),
            square: it.square.map(|square| square.to_string()),
        };
        Check {
            sound: self.judgement.is_sound(),
            solution: usi(&self.line),
            by_author: self.by_author,
            findings: self.judgement.findings.iter().map(finding).collect(),
            unsettled: self.judgement.unsettled.iter().map(finding).collect(),
        }
    }
}

fn kind_name(kind: tsume::FindingKind) -> Message {
    match FindingKind::of(kind) {
        FindingKind::NoMate => message!("tsume_finding.no_mate"),
        FindingKind::WrongSolution => message!("tsume_finding.wrong_solution"),
        FindingKind::ShorterMate => message!("tsume_finding.shorter_mate"),
        FindingKind::Cook => message!("tsume_finding.cook"),
        FindingKind::LongerDefence => message!("tsume_finding.longer_defence"),
        FindingKind::SparePiece => message!("tsume_finding.spare_piece"),
        FindingKind::EqualDefence => message!("tsume_finding.equal_defence"),
        FindingKind::IdlePiece => message!("tsume_finding.idle_piece"),
        FindingKind::Square => tsume::DualKind::Square.name(),
        FindingKind::Promotion => tsume::DualKind::Promotion.name(),
        FindingKind::LastMove => tsume::DualKind::LastMove.name(),
        FindingKind::Detour => tsume::DualKind::Detour.name(),
    }
}
