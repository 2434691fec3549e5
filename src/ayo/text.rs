//! The board, analyses and reviews, as text for a terminal.

use ayo::{Position, cdg};
use messages::{Lang, Message, message};
use records::printable;

use super::{AnalyseReport, MoveReport, MoveValue, ReviewReport, Side, to_tenths};

/// A move that costs this many seeds is marked `?`, and twice as many `??`.
const MISTAKE_SEEDS: f64 = 2.0;
/// A smaller estimated cost is within the search's noise, and no better move is shown.
const NOTICEABLE_SEEDS: f64 = 0.5;
const WORST_SHOWN: usize = 3;

/// The board with `near`'s row at the bottom, so that sowing runs anticlockwise.
pub fn board(position: &Position, near: ayo::Side, lang: Lang) -> String {
    let (pits, stores) = (position.pits(), position.stores());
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
    /// The table that `kansosen ayo review` prints.
    pub fn text(&self, lang: Lang) -> String {
        let heading = message!("ayo.review_heading", name = &self.id, rules = self.rules.id());
        let mut lines = vec![heading.text(lang), message!("ayo.review_columns").text(lang)];
        for one in &self.moves {
            if self.outcome.is_some_and(|outcome| outcome.ply + 1 == one.ply) {
                lines.push(message!("ayo.played_on").text(lang));
            }
            lines.push(row(one, self.question_marks(one)));
        }
        let [south, north] = self.game.inner.position().stores();
        let unfinished = message!("ayo.unfinished", south = south, north = north);
        lines.push(
            self.game.inner.outcome().map_or(unfinished, |outcome| outcome.sentence()).text(lang),
        );
        lines.extend(Side::ALL.iter().map(|&side| self.summary(side).text(lang)));
        lines.join("\n")
    }

    /// The move that wins gets none, whatever it gives up.
    fn question_marks(&self, one: &MoveReport) -> usize {
        let wins =
            self.outcome.is_some_and(|end| end.ply == one.ply && end.winner == Some(one.side));
        if wins { 0 } else { ((one.cost / MISTAKE_SEEDS) as usize).min(2) }
    }

    /// A side's mistakes while the game was still open.
    fn summary(&self, side: Side) -> Message {
        let end = self.outcome.map_or(usize::MAX, |outcome| outcome.ply);
        let own = self.moves.iter().filter(|one| one.side == side && one.ply <= end);
        let mut mistakes: Vec<_> = own.filter(|one| self.question_marks(one) > 0).collect();
        mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        let worst = |one: &&MoveReport| format!("{}. {} ({})", one.ply, one.played, cost(one));
        let worst: Vec<_> = mistakes.iter().take(WORST_SHOWN).map(worst).collect();
        let who = match self.game.player(side) {
            Some(name) => message!("ayo.named_side", side = &side.name(), name = printable(name)),
            None => side.inner().name(),
        };
        match mistakes.len() {
            0 => message!("ayo.no_mistakes", who = who),
            count => message!("ayo.mistakes", who = who, count = count, worst = worst.join(", ")),
        }
    }
}

fn row(one: &MoveReport, question_marks: usize) -> String {
    let captured = if one.captured > 0 { format!("+{}", one.captured) } else { String::new() };
    let played = format!("{}{captured}{}", one.played, "?".repeat(question_marks));
    let (value, margin) = (signed(one.value, one.exact), signed(one.margin, one.exact));
    let better = if one.cost >= NOTICEABLE_SEEDS { one.best } else { ' ' };
    let row = format!("{:>4}  {played:<7}{value:>7}{margin:>8}{:>7}  {better}", one.ply, cost(one));
    row.trim_end().to_owned()
}

fn cost(one: &MoveReport) -> String {
    signed(one.cost, one.exact).replace('+', "")
}
