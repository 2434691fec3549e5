//! A problem's answer as a few lines to read.

use messages::{Lang, Message, message};
use shogi::notation::{line_text, piece_text};
use tsume::{Dual, Length, Mate, Outcome};

use super::TsumeReport;
use super::report::{Findings, after, duals_verdict};

impl TsumeReport {
    /// The lines that `kansosen tsume` prints.
    pub fn text(&self, lang: Lang) -> String {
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

fn remarks(findings: &Findings, mate: &Mate, lang: Lang) -> Vec<Message> {
    let mut remarks: Vec<_> =
        mate.pattern.iter().map(|name| message!("tsume_report.pattern", name = name)).collect();
    let piece = |(kind, _, count)| match count {
        1 => piece_text(kind, lang).to_owned(),
        _ => format!("{}×{count}", piece_text(kind, lang)),
    };
    let pieces: Vec<_> = findings.left_in_hand(mate).map(piece).collect();
    if mate.length == Length::Composer && !pieces.is_empty() {
        remarks.push(message!("tsume_report.left_in_hand", pieces = pieces.join(" ")));
    }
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
    remarks.extend(findings.checked.map(|checked| match checked {
        Some(positions) => message!("tsume_report.checked", positions = positions),
        None => message!("tsume_report.replayed"),
    }));
    remarks
}
