//! A problem's answer as a few lines to read.

use messages::{Lang, Message, Text, message};
use review::render::titles;
use shogi::Move;
use shogi::notation::{line_text, piece_text};
use tsume::{Dual, Length, Mate, Outcome, Problem};

use super::TsumeReport;
use super::branches::{self, Named};
use super::check::Checked;
use super::report::{Findings, after, duals_verdict, left_in_hand};
use crate::Record;

/// A row for each problem that was [checked](super::TsumeRequest::check): its verdict and its faults.
pub fn table(reports: &[TsumeReport], lang: Lang) -> String {
    let row = |report: &TsumeReport| {
        let check = report.findings.check.as_ref()?;
        let count = |count: usize| if count > 0 { count.to_string() } else { String::new() };
        let (plies, open) = (count(check.line.len()), count(check.judgement.unsettled.len()));
        Some(vec![
            report.record.name(),
            plies,
            check.verdict().text(lang),
            open,
            check.summary(lang),
        ])
    };
    let mut rows = vec![titles(&message!("tsume_check.columns"), lang)];
    rows.extend(reports.iter().filter_map(row));
    review::render::table("<><><", &rows).join("\n")
}

impl TsumeReport {
    /// The answer as a record, with its findings and its tree as branches.
    pub fn to_record(&self, lang: Lang) -> Record {
        let Findings { problem, check, .. } = &*self.findings;
        let remarks = check.as_ref().map(Checked::sentences).unwrap_or_default();
        let (line, branches) = self.findings.line_and_branches();
        self.record.with_game(branches::game(problem.position(), &remarks, line, &branches, lang))
    }

    /// The lines that `kansosen tsume` prints.
    pub fn text(&self, lang: Lang) -> String {
        let Findings { problem, check, tree, .. } = &*self.findings;
        let (mut lines, (line, branches)) =
            (vec![self.answer(lang)], self.findings.line_and_branches());
        if let Some(check) = check {
            let moves = line_text(problem.position(), line, lang);
            let is_answer = line.iter().map(|mv| mv.to_usi()).eq(self.moves.iter().cloned());
            let judged = match (check.by_author, is_answer || line.is_empty()) {
                (true, true) => Some(message!("tsume_check.authors_same")),
                (true, false) => Some(message!("tsume_check.authors", line = moves)),
                (false, true) => None,
                (false, false) => Some(message!("tsume_check.intended", line = moves)),
            };
            lines.extend(judged.into_iter().chain(check.sentences()).map(|it| it.text(lang)));
        }
        lines.extend(branches::text(problem, line, &branches, lang));
        let is_cut = tree.as_ref().is_some_and(|tree| !tree.is_complete);
        lines.extend(is_cut.then(|| message!("tsume_tree.incomplete").text(lang)));
        lines.join("\n  ")
    }

    fn answer(&self, lang: Lang) -> String {
        let (name, findings) = (self.record.name(), &*self.findings);
        let mate = match &findings.solution.outcome {
            Outcome::Mate(mate) => mate,
            Outcome::NoMate => return message!("tsume_report.no_mate", name = name).text(lang),
            Outcome::Unknown => return message!("tsume_report.unknown", name = name).text(lang),
        };
        let plies = mate.moves.len();
        let heading = match mate.length {
            _ if plies == 0 => return message!("tsume_report.mated", name = name).text(lang),
            _ if findings.falls_short => {
                message!("tsume_report.falls_short", name = name, plies = plies)
            }
            _ if mate.is_shortened => {
                message!("tsume_report.shortened", name = name, plies = plies)
            }
            Length::First => message!("tsume_report.first", name = name, plies = plies),
            Length::Shortest => message!("tsume_report.shortest", name = name, plies = plies),
            Length::Composer => message!("tsume_report.composer", name = name, plies = plies),
        };
        let mut lines =
            vec![heading.text(lang), line_text(findings.problem.position(), &mate.moves, lang)];
        lines.extend(remarks(findings, mate, lang).iter().map(|remark| remark.text(lang)));
        lines.join("\n  ")
    }
}

impl Findings {
    /// The line that was judged or else the answer, with the findings and the tree.
    fn line_and_branches(&self) -> (&[Move], Vec<Named>) {
        let mut branches =
            self.check.as_ref().map(|check| check.named(&self.problem)).unwrap_or_default();
        branches.extend(Named::all(self.tree.iter().flat_map(|tree| &tree.branches), 0));
        match (&self.check, &self.solution.outcome) {
            (Some(check), _) => (&check.line, branches),
            (_, Outcome::Mate(mate)) => (&mate.moves, branches),
            _ => (&[], branches),
        }
    }
}

/// The attacker's pieces at the end of a line, if there are any.
pub(super) fn spare_pieces(problem: &Problem, line: &[Move]) -> Option<Message> {
    let pieces = Text::from_fn(|lang| {
        let piece = |(kind, _, count)| match count {
            1 => piece_text(kind, lang).to_owned(),
            _ => format!("{}×{count}", piece_text(kind, lang)),
        };
        left_in_hand(problem, line).map(piece).collect::<Vec<_>>().join(" ")
    });
    (!pieces.en.is_empty()).then(|| message!("tsume_report.left_in_hand", pieces = &pieces))
}

/// What the checker did, given how many positions it walked.
pub(super) fn checked(walked: Option<usize>) -> Message {
    match walked {
        Some(positions) => message!("tsume_report.checked", positions = positions),
        None => message!("tsume_report.replayed"),
    }
}

fn remarks(findings: &Findings, mate: &Mate, lang: Lang) -> Vec<Message> {
    let mut remarks: Vec<_> =
        mate.pattern.iter().map(|name| message!("tsume_report.pattern", name = name)).collect();
    let is_composers = mate.length == Length::Composer || mate.is_shortened;
    remarks.extend(spare_pieces(&findings.problem, &mate.moves).filter(|_| is_composers));
    remarks.extend(findings.skips_duals.then(|| message!("web_tsume.duals_unsought")));
    if let Some(duals) = &findings.duals {
        let remark = |dual: &Dual| {
            let line = line_text(
                &after(&findings.problem, &mate.moves[..dual.ply - 1]),
                &dual.moves,
                lang,
            );
            message!("tsume_dual.line", ply = dual.ply, kind = dual.kind.name(), line = line)
        };
        remarks.push(duals_verdict(duals));
        remarks.extend(duals.iter().map(remark));
    }
    remarks.extend(findings.checked.map(checked));
    remarks
}
