//! The board, analyses and reviews, as text for a terminal.

use ayo::{cdg, letters};
use messages::{Lang, message};

use super::{
    AnalyseReport, AyoFrame, MoveReport, MoveValue, ReviewReport, Severity, Side, sentences,
    summary, to_tenths,
};

/// The board with `near`'s row at the bottom, so that sowing runs anticlockwise.
pub fn board(AyoFrame { pits, stores, .. }: &AyoFrame, near: ayo::Side, lang: Lang) -> String {
    let row = |side: ayo::Side| {
        let (letters, first) =
            if side == ayo::Side::South { ('A'..='F', 0) } else { ('a'..='f', 6) };
        let mut cells: Vec<_> = letters.zip(&pits[first..]).collect();
        if side != near {
            cells.reverse();
        }
        let letters: String = cells.iter().map(|(letter, _)| format!("   {letter} ")).collect();
        let seeds: String = cells.iter().map(|(_, seeds)| format!("| {seeds:>2} ")).collect();
        let store = message!("ayo.store", side = side.name(), seeds = stores[side as usize]);
        (letters.trim_end().to_owned(), format!("{seeds}|  {}", store.text(lang)))
    };
    let ((far_letters, far), (near_letters, near)) = (row(near.opponent()), row(near));
    let rule = "+----".repeat(6) + "+";
    [&far_letters, &rule, &far, &rule, &near, &rule, &near_letters].map(String::as_str).join("\n")
}

/// A whole number if it is exact; an estimate is marked as one.
fn signed(seeds: f64, exact: bool) -> String {
    let tenths = to_tenths(seeds);
    if exact { format!("{tenths:+.0}") } else { format!("~{tenths:+.1}") }
}

impl AnalyseReport {
    /// The best move and the value, each move's value, and how play may go. `kansosen ayo analyse`
    /// prints it under the [board](super::Game::diagram).
    pub fn text(&self, lang: Lang) -> String {
        let (game, position) = (&self.game.inner, self.game.inner.position());
        let mut lines: Vec<_> =
            game.outcome().map(|outcome| outcome.sentence()).into_iter().collect();
        if let Some(pit) = self.best {
            let (side, value) = (position.side().name(), signed(self.value, self.exact));
            lines.push(match self.exact {
                true => message!("ayo.best_exact", side = side, pit = pit, value = value),
                false => message!(
                    "ayo.best_estimate",
                    side = side,
                    pit = pit,
                    value = value,
                    depth = self.depth
                ),
            });
            let valued = |one: &MoveValue| format!("{} {}", one.pit, signed(one.value, one.exact));
            let moves: Vec<_> = self.moves.iter().map(valued).collect();
            lines.push(message!("ayo.each_move", moves = moves.join("  ")));
            lines.push(message!("ayo.line", moves = String::from_iter(&self.line)));
        }
        let determined = cdg::recognise(&position);
        lines.extend(determined.map(|game| message!("ayo.determined", side = game.winner.name())));
        lines.iter().map(|line| line.text(lang)).collect::<Vec<_>>().join("\n")
    }
}

impl ReviewReport {
    /// What `kansosen ayo review` prints: each move, then the board at each mistake and at each
    /// determined game, and the result.
    pub fn text(&self, lang: Lang) -> String {
        let rules = sentences::rules_name(self.rules.inner());
        let heading = message!("ayo.review_heading", name = &self.id, rules = rules);
        let mut table = vec![heading.text(lang), message!("ayo.review_columns").text(lang)];
        table.extend(self.moves.iter().map(|one| self.row(one, lang)));
        let mut parts = vec![table.join("\n")];
        parts.extend(self.moves.iter().filter_map(|one| self.moment(one, lang)));
        let mut close = vec![sentences::result(&self.game.inner).text(lang)];
        close.extend(self.game.ending().map(|ending| ending.get(lang).to_owned()));
        close.extend(
            Side::ALL.iter().map(|&side| summary(&self.game, &self.review, side).text(lang)),
        );
        parts.push(close.join("\n"));
        parts.join("\n\n")
    }

    fn row(&self, one: &MoveReport, lang: Lang) -> String {
        let captured = if one.captured > 0 { format!("+{}", one.captured) } else { String::new() };
        let mark = one.severity.map_or("", |severity| ["?!", "?", "??"][severity as usize]);
        let (played, better) =
            (format!("{}{captured}{mark}", one.played), one.severity.map_or(' ', |_| one.best));
        let game = &self.game.inner;
        let outlook = match game.outcome() {
            Some(outcome) if outcome.ply < one.ply => String::new(),
            Some(outcome) if outcome.ply == one.ply => outcome.sentence().text(lang),
            _ => {
                let side = game.positions()[one.ply].side();
                let [before, after] = [one.ply - 1, one.ply].map(|at| &self.review.positions[at]);
                let prospect = sentences::prospect(after.prospect, side);
                let is_revised = sentences::is_revised(before, game.moves()[one.ply - 1], after);
                if is_revised { message!("ayo.revised", prospect = prospect) } else { prospect }
                    .text(lang)
            }
        };
        format!("{:>4}  {played:<8}{better:<8}{outlook}", one.ply).trim_end().to_owned()
    }

    /// The board before a move that changed the result, or before which a determined game came in reach.
    fn moment(&self, one: &MoveReport, lang: Lang) -> Option<String> {
        let (game, assessment) = (&self.game.inner, &self.review.positions[one.ply - 1]);
        let line = |moves: String| format!("  {}", message!("ayo.line", moves = moves).text(lang));
        let was_in_reach = one.ply > 1 && self.moves[one.ply - 2].determined.is_some();
        let mut told = Vec::new();
        if let Some(reach) = assessment.determined.as_ref().filter(|_| !was_in_reach) {
            told.extend([sentences::determined(reach).text(lang), line(letters(&reach.line))]);
        }
        if one.severity >= Some(Severity::Mistake) {
            told.push(sentences::verdict(game, one.ply, assessment)?.get(lang).to_owned());
            for reason in &one.reasons {
                told.extend([
                    reason.sentence.get(lang).to_owned(),
                    line(String::from_iter(&reason.moves)),
                ]);
            }
        }
        told.first()?;
        let title = message!("ayo.before_move", ply = one.ply, side = &one.side.name()).text(lang);
        let board = self.game.up_to(one.ply - 1).diagram(Side::South, lang);
        Some([vec![title, board], told].concat().join("\n"))
    }
}
