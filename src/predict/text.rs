//! Predictions as a table to read.

use messages::{Lang, message};
use records::printable;
use shogi::Position;
use shogi::notation::move_text;
use unicode_width::UnicodeWidthStr;

use super::{Informed, PredictReport, Prediction};
use crate::{HumanMove, Level};

/// The columns of a move: enough for all but the rarest Japanese ones.
const MOVE_COLUMNS: usize = 12;

impl PredictReport {
    /// The table that `kansosen predict` prints.
    pub fn text(&self, lang: Lang) -> String {
        let mut heading = match self.level {
            Level::Pro => message!("policy.heading_pro"),
            _ => message!("policy.heading_amateur"),
        };
        if let Some(Informed { engine, nodes }) = &self.informed {
            heading = message!(
                "informed.heading",
                heading = heading,
                nodes = *nodes,
                engine = printable(engine)
            );
        }
        let titles =
            [message!("policy.played"), message!("policy.likeliest")].map(|title| title.text(lang));
        let mut lines =
            vec![self.record.name(), heading.text(lang), row("", &titles[0], &titles[1])];
        let (mut position, mut moves) =
            (self.record.game.start().clone(), self.record.game.moves());
        for prediction in self.moves.iter().chain([&self.last]) {
            lines.push(prediction.row(&position, lang));
            moves.next().into_iter().for_each(|mv| position.play(mv));
        }
        if !self.moves.is_empty() {
            let places = || self.moves.iter().filter_map(|prediction| prediction.played_place);
            let within = |limit| places().filter(|&place| place <= limit).count();
            let (moves, first, three) = (self.moves.len(), within(1), within(3));
            lines.push(
                message!("policy.summary", moves = moves, first = first, three = three).text(lang),
            );
        }
        lines.join("\n")
    }
}

impl Prediction {
    fn row(&self, position: &Position, lang: Lang) -> String {
        let name = |usi: &str| {
            position
                .parse_move(usi)
                .map_or_else(|_| usi.to_owned(), |mv| move_text(position, mv, lang))
        };
        let cell =
            |human: &HumanMove| format!("{} {}", name(&human.usi), percent(human.probability));
        let played = match self.played.as_deref().zip(self.played_probability) {
            Some((usi, probability)) => {
                format!("{}{:>4}", padded(&name(usi), MOVE_COLUMNS), percent(probability))
            }
            None => message!("policy.next").text(lang),
        };
        let likeliest = match &self.human[..] {
            [] => message!("policy.no_legal_move").text(lang),
            moves => moves.iter().map(cell).collect::<Vec<_>>().join("  "),
        };
        row(&self.ply.to_string(), &played, &likeliest)
    }
}

fn row(ply: &str, played: &str, likeliest: &str) -> String {
    format!("{ply:>4}  {} | {likeliest}", padded(played, MOVE_COLUMNS + "100%".len()))
}

fn padded(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

fn percent(probability: f64) -> String {
    if probability < 0.005 { "<1%".to_owned() } else { format!("{:.0}%", probability * 100.0) }
}
