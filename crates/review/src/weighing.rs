//! What else people would have played: which moves hold, whether a mistake was easy to avoid, and
//! whether a good move was hard to find.

use fallibility::{Choice, Judgement, PositionFeatures, judge};
use messages::Error;
use shogi::{Analyser, History, Move, Score};

use crate::findings::{HOLDS, TURNING_POINT};
use crate::main_line::MainLine;
use crate::render::sentences::LOST;
use crate::verdicts::proved;
use crate::{Alternative, Avoidance, Credit, Entry, Overturn, Played, Progress, Reviewer};

/// At least this many of the likeliest moves are searched.
const MOVES_WEIGHED: usize = 5;
/// A move earns credit if three things are true. It loses less than `CREDIT_LOSS`. Few players
/// would play any move that holds. And many would play one that does not.
const CREDIT_LOSS: f64 = 0.04;
const FEW: f64 = 0.35;
const MANY: f64 = 0.5;
/// The moves are searched for credit only where the short searches see this share go wrong.
const DOUBT: f64 = 0.35;
const TESUJI_LOSS: f64 = 0.02;

/// The moves that lose less than 10 points.
#[derive(Clone, Debug)]
pub struct Holding {
    /// Likeliest first.
    pub moves: Vec<Move>,
    /// How many were searched to find them.
    pub searched: usize,
    /// The share of players who would play one of them.
    pub probability: f64,
}

impl Holding {
    pub(crate) fn among(searched: &[Alternative], entry: &Entry) -> Self {
        let holding = || searched.iter().filter(|alternative| entry.loss(alternative) < HOLDS);
        let moves: Vec<_> = holding().map(|alternative| alternative.line[0]).collect();
        let share: f64 = holding().map(|alternative| alternative.probability).sum();
        // Where only a missed mate holds, its first move is not enough: all of it must be found.
        let first = entry.mates.mate.as_ref().map(|mate| &mate.moves[..1]);
        let whole = entry.mate_chance.filter(|_| first == Some(&moves));
        Self { moves, searched: searched.len(), probability: share.min(whole.unwrap_or(1.0)) }
    }
}

impl Reviewer {
    /// Gives each turning point its avoidance, and the good moves that few would find their credit.
    pub(crate) fn weigh(
        &self,
        line: &MainLine,
        entries: &mut [Entry],
        all_features: &[PositionFeatures],
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let is_notable = |&index: &usize| {
            entries[index].played.as_ref().is_some_and(|played| {
                played.loss >= TURNING_POINT || may_earn_credit(&entries[index], played)
            })
        };
        let notable: Vec<_> = (0..entries.len()).filter(is_notable).collect();
        let ask =
            |&index: &usize| (&entries[index], self.weighed(&entries[index], &all_features[index]));
        let searched =
            self.alternatives(line, &notable.iter().map(ask).collect::<Vec<_>>(), progress)?;
        for (index, searched) in notable.into_iter().zip(searched) {
            entries[index].weigh(searched);
        }
        Ok(())
    }

    /// The moves that are searched to tell which hold, likeliest first: the likeliest, the first
    /// thoughts, the best, the one played, and those that the short search put near the best.
    pub(crate) fn weighed(&self, entry: &Entry, features: &PositionFeatures) -> Vec<Move> {
        let candidates = &features.candidates;
        let near = candidates
            .iter()
            .filter(|it| candidates[0].score.win_rate().loss_to(it.score.win_rate()) < HOLDS);
        let thoughts = entry.human.iter().map(|thought| thought.mv);
        let named: Vec<_> =
            near.map(|it| it.first_move()).chain(thoughts).chain(entry.named_moves()).collect();
        entry.likeliest_and(self.top.max(MOVES_WEIGHED), &named)
    }

    /// Where each of some moves leads, in each of some positions.
    pub(crate) fn alternatives(
        &self,
        line: &MainLine,
        asked: &[(&Entry, Vec<Move>)],
        progress: &dyn Progress,
    ) -> Result<Vec<Vec<Alternative>>, Error> {
        let each =
            asked.iter().flat_map(|(entry, moves)| moves.iter().map(move |it| (*entry, *it)));
        let found = self.engines.map(
            &each.collect::<Vec<_>>(),
            (progress, 1),
            |analyser, &(entry, mv)| {
                let played = entry.played.as_ref().map(|played| &played.outcome);
                let known =
                    [&entry.judgement].into_iter().chain(played).find(|it| it.best() == Some(mv));
                let Judgement { score, line } = match known {
                    Some(known) => known.clone(),
                    None => self.search_move(analyser, line.history(entry.ply - 1), entry, mv)?,
                };
                // A shorter search does not overrule the position's own.
                let score = score.min(entry.judgement.score);
                Ok(Alternative { probability: entry.chance(mv), score, line })
            },
        )?;
        let mut found = found.into_iter();
        Ok(asked.iter().map(|(_, moves)| found.by_ref().take(moves.len()).collect()).collect())
    }

    fn search_move(
        &self,
        analyser: &mut dyn Analyser,
        mut history: History,
        entry: &Entry,
        mv: Move,
    ) -> Result<Judgement, Error> {
        let is_check = history.position().gives_check_move32(mv);
        let fate = if is_check { self.examine(history.position(), Some(mv))?.fate } else { None };
        history.play(mv);
        let mates = self.examine(history.position(), None)?;
        let mut search = |nodes| {
            judge(analyser, &history, nodes, &[])
                .map(|reply| proved(reply, &mates, fate).before(mv))
        };
        let first = search(self.effort.for_other_move())?;
        let loss = entry.judgement.score.win_rate().loss_to(first.score.win_rate());
        self.effort.for_doubtful_move(loss).map_or(Ok(first), search)
    }
}

impl Entry {
    /// The best move, and the one played.
    pub fn named_moves(&self) -> impl Iterator<Item = Move> {
        self.judgement.best().into_iter().chain(self.played.as_ref().map(|played| played.mv))
    }

    /// The `count` likeliest choices and those `named`, likeliest first.
    pub fn likeliest_and(&self, count: usize, named: &[Move]) -> Vec<Move> {
        let ranked = self.choices.iter().map(|choice| choice.mv).enumerate();
        ranked.filter(|(rank, mv)| *rank < count || named.contains(mv)).map(|it| it.1).collect()
    }

    /// Gives the move played its avoidance or its credit, if it has either.
    pub(crate) fn weigh(&mut self, searched: Vec<Alternative>) {
        self.overturn = Overturn::of(self, &searched);
        let Some(mut played) = self.played.take() else { return };
        if played.loss >= TURNING_POINT {
            played.avoidance =
                Some(Avoidance { share: Holding::among(&searched, self).probability });
        } else if may_earn_credit(self, &played) {
            played.credit = credit(self, &played, searched);
        }
        self.played = Some(played);
    }
}

/// Credits each tesuji that was the best move, or nearly as good while the game was still open.
pub(crate) fn credit_tesuji(entries: &mut [Entry], formations: &formations::Report) {
    for tesuji in formations.black.tesuji.iter().chain(&formations.white.tesuji) {
        let Some(entry) = entries.iter_mut().find(|it| it.ply == tesuji.ply) else { continue };
        let (best, rate) = (entry.judgement.best(), entry.win_rate());
        let Some(played) = &mut entry.played else { continue };
        let is_as_good = rate < 1.0 - LOST && played.loss < TESUJI_LOSS;
        if played.win_rate() >= LOST && (best == Some(played.mv) || is_as_good) {
            played.tesuji.push(tesuji.name.clone());
        }
    }
}

pub(crate) fn may_earn_credit(entry: &Entry, played: &Played) -> bool {
    played.loss < CREDIT_LOSS && entry.chance(played.mv) < FEW && entry.temptation >= DOUBT
}

/// The share of `choices` that the reading saw lose.
pub(crate) fn temptation(features: &PositionFeatures, choices: &[Choice]) -> f64 {
    let top = Score::from_points(features.reading.evidence.best_score()).win_rate();
    let losing =
        features.reading.lines.iter().filter(|line| top.loss_to(line.score.win_rate()) >= HOLDS);
    losing.map(|line| Choice::chance(choices, line.first_move())).sum()
}

pub(crate) fn credit(entry: &Entry, played: &Played, searched: Vec<Alternative>) -> Option<Credit> {
    let share = Holding::among(&searched, entry).probability;
    // The engine's own move costs nothing by definition, even where the game then went badly.
    let kept = entry.judgement.score.min(played.outcome.score).win_rate();
    let loss = |other: &Alternative| kept.loss_to(other.score.win_rate());
    let losing: Vec<_> = searched.into_iter().filter(|other| loss(other) >= HOLDS).collect();
    let is_rare = share < FEW && losing.iter().map(|it| it.probability).sum::<f64>() >= MANY;
    let tempting = losing.into_iter().next().filter(|it| is_rare && loss(it) >= TURNING_POINT)?;
    Some(Credit { share, tempting })
}
