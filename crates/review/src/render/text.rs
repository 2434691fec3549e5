//! The report for a player: the game's story, each move's figures, and the moments that mattered.

use messages::{Lang, Message, message};
use records::printable;
use shogi::notation::move_text;
use shogi::{Color, Game, Position};

use super::chart::chart;
use super::sentences::{self, chance, cost, percent, walk};
use super::table::{table, titles};
use crate::{Entry, Lesson, Review};

pub fn text(title: &str, game: &Game, review: &Review, lang: Lang) -> String {
    let page = Page { game, review, lang };
    let method = sentences::method(&review.method);
    let sections = [
        [vec![title.to_owned()], page.heading()].concat(),
        page.all(&sentences::story(game, review, lang)),
        page.all(&sentences::assessments(review)),
        page.all(&sentences::advice(review)),
        page.moves(),
        page.section(message!("review.chart_title", black = page.side(Color::Black)), page.chart()),
        page.section(message!("review.formations_title"), page.all(&review.formations.summary())),
        page.section(message!("review.turning_title"), page.turning_points()),
        page.section(message!("review.mates_title"), page.mates()),
        page.section(message!("review.lessons_title"), page.lessons()),
        page.all(&method),
    ];
    let printed = |lines: &Vec<String>| {
        lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
    };
    sections.iter().filter(|lines| !lines.is_empty()).map(printed).collect::<Vec<_>>().join("\n\n")
}

struct Page<'a> {
    game: &'a Game,
    review: &'a Review,
    lang: Lang,
}

impl Page<'_> {
    fn side(&self, color: Color) -> Message {
        self.review.entries[0].sides.name(color)
    }

    fn all(&self, messages: &[Message]) -> Vec<String> {
        messages.iter().map(|message| message.text(self.lang)).collect()
    }

    /// Nothing, if there are no lines to go under the title.
    fn section(&self, title: Message, lines: Vec<String>) -> Vec<String> {
        let title = (!lines.is_empty()).then(|| title.text(self.lang));
        title.into_iter().chain(lines.into_iter().map(|line| format!("  {line}"))).collect()
    }

    fn heading(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for side in [Color::Black, Color::White] {
            lines.extend(
                self.game
                    .player(side)
                    .map(|name| message!("review.player", side = self.side(side), name = name)),
            );
        }
        let moves = self.review.entries.len() - 1;
        lines.push(match (records::ending_name(self.game), self.game.winner()) {
            (Some(ending), Some(winner)) => {
                message!("review.won", moves = moves, ending = ending, side = self.side(winner))
            }
            (Some(ending), None) => message!("review.ended", moves = moves, ending = ending),
            (None, _) if moves == 0 => message!("review.position"),
            (None, _) => message!("review.unfinished", moves = moves),
        });
        self.all(&lines)
    }

    fn moves(&self) -> Vec<String> {
        let mut rows =
            vec![titles(&message!("review.columns", black = self.side(Color::Black)), self.lang)];
        walk(self.game.start(), &self.review.entries, |entry, position| {
            rows.push(self.row(entry, position))
        });
        let (black, players) =
            (self.side(Color::Black), sentences::forecast_for(&self.review.method));
        let legend = message!("review.legend", black = black, players = players).text(self.lang);
        legend
            .lines()
            .map(String::from)
            .chain([String::new()])
            .chain(table("><>>><<>><", &rows))
            .collect()
    }

    fn row(&self, entry: &Entry, position: &Position) -> Vec<String> {
        let played = entry.played.as_ref();
        let is_best = played.is_some_and(|played| Some(played.mv) == entry.judgement.best());
        let mate = entry.mates.mate.as_ref().map(|_| {
            match entry.mates.is_missed() && !entry.is_mate_out_of_reach() {
                true => message!("review.mark_missed"),
                false => message!("review.mark_mate"),
            }
        });
        let threat = entry.mates.threat.as_ref().map(|_| match entry.is_hisshi {
            true => message!("review.mark_hisshi"),
            false => message!("review.mark_threat"),
        });
        let grade = played.and_then(|played| played.severity()).map(sentences::severity);
        let credit = played.and_then(|played| played.credit.as_ref());
        let credit = credit.map(|_| message!("review.mark_good"));
        let revised = entry.revised_win_rate().map(|_| message!("review.mark_revised"));
        let tesuji = sentences::tesuji_names(entry);
        let notes: Vec<_> =
            [grade, credit, tesuji, mate, threat, revised].into_iter().flatten().collect();
        vec![
            entry.ply.to_string(),
            played.map_or_else(
                || message!("review.last").text(self.lang),
                |played| move_text(position, played.mv, self.lang),
            ),
            percent(entry.black_win_rate()),
            percent(entry.black_practical_win_rate()),
            played
                .map(|played| cost(entry, played.loss))
                .filter(|cost| cost != "0")
                .unwrap_or_default(),
            if is_best { "=".to_owned() } else { sentences::best(entry, position, self.lang) },
            sentences::likeliest(entry, position, 1, self.lang),
            entry.variables.map(|_| percent(entry.forecast.hardness)).unwrap_or_default(),
            entry.variables.map(|_| chance(entry.forecast.risk())).unwrap_or_default(),
            self.all(&notes).join(", "),
        ]
    }

    fn chart(&self) -> Vec<String> {
        let entries = &self.review.entries;
        let is_marked =
            |entry: &&Entry| entry.played.as_ref().is_some_and(|played| played.avoidance.is_some());
        let marked: Vec<_> = entries.iter().filter(is_marked).map(|entry| entry.ply).collect();
        let rates: Vec<_> = entries.iter().map(Entry::black_win_rate).collect();
        if rates.len() > 1 { chart(&rates, &marked) } else { Vec::new() }
    }

    fn label(&self, entry: &Entry, position: &Position) -> String {
        match &entry.played {
            Some(played) => message!(
                "review.label",
                ply = entry.ply,
                name = move_text(position, played.mv, self.lang)
            ),
            None => message!("review.label_last"),
        }
        .text(self.lang)
    }

    fn turning_points(&self) -> Vec<String> {
        let mut lines = Vec::new();
        walk(self.game.start(), &self.review.entries, |entry, position| {
            let said = sentences::turning_point(entry, position, self.lang);
            lines.extend(self.paragraph(entry, position, &said));
        });
        if lines.is_empty() && self.review.entries.len() > 1 {
            lines.push(message!("review.no_turning_point").text(self.lang));
        }
        lines
    }

    /// The key moments that the turning points and the mates have not already told in full.
    fn lessons(&self) -> Vec<String> {
        let (mut lines, review, lang) = (Vec::new(), self.review, self.lang);
        for &moment in &review.key_moments {
            let (entry, history) =
                (&review.entries[moment.ply - 1], self.game.history(moment.ply - 1));
            let position = history.position();
            if matches!(moment.kind, Lesson::GoodMove | Lesson::EarlyResignation) {
                let said = sentences::key_moment(review, moment, position, lang);
                lines.extend(self.paragraph(entry, position, &said));
            }
        }
        lines
    }

    /// The first sentence follows the move's name, and the others stand under it.
    fn paragraph(&self, entry: &Entry, position: &Position, said: &[Message]) -> Vec<String> {
        let line = |(index, sentence): (usize, &Message)| match index {
            0 => format!("{} {}", self.label(entry, position), sentence.text(self.lang)),
            _ => format!("    {}", sentence.text(self.lang)),
        };
        said.iter().enumerate().map(line).collect()
    }

    /// A mate that is being carried out is told once, where it begins.
    fn mates(&self) -> Vec<String> {
        let (mut lines, entries) = (Vec::new(), &self.review.entries);
        walk(self.game.start(), entries, |entry, position| {
            let goes_on = entry.continues_mate(entries);
            if let Some(mate) = sentences::mate(entry, position, self.lang).filter(|_| !goes_on) {
                lines.push(format!("{} {}", self.label(entry, position), mate.text(self.lang)));
            }
        });
        lines
    }
}
