//! The reviewer as the page uses it, with an engine whose opinions are scripted.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use fallibility::RiskModel;
use formations::{Book, Catalogue, Report};
use kansosen_review::render::sentences;
use kansosen_review::{EnginePool, Entry, KeyMoment, Lesson, Progress, Reviewer};
use messages::{Error, Lang, Message};
use policy::Policy;
use shogi::{Analyser, Candidate, Color, Game, History, Move, Position, Query, Score, Step};

const RARE: &str = "9g9f";

/// Holds that Black is lost after any first move but [`RARE`], and level after that one. A glance
/// sees nothing.
struct Eccentric;

impl Analyser for Eccentric {
    fn name(&self) -> String {
        "eccentric".into()
    }

    fn analyse(&mut self, history: &History, query: Query<'_>) -> Result<Vec<Candidate>, Error> {
        let (position, legal) = (history.position(), history.position().legal_moves().to_vec());
        let candidate = |&mv: &Move| {
            let first = history.moves().first().unwrap_or(&mv);
            let black = Score::from_points(if first.to_usi() == RARE || query.nodes < 600 {
                0
            } else {
                -2000
            });
            let score = if position.turn() == Color::Black { black } else { -black };
            Candidate { score, line: vec![mv] }
        };
        let moves = if query.only.is_empty() { &legal } else { query.only };
        let mut candidates: Vec<_> = moves.iter().map(candidate).collect();
        candidates.sort_by_key(|candidate| -candidate.score);
        candidates.truncate(query.lines);
        Ok(candidates)
    }
}

/// Notes each position that it is told of, and cancels after `patience` of them.
struct Watcher {
    plies: Mutex<Vec<usize>>,
    patience: usize,
    stop: AtomicBool,
}

impl Progress for Watcher {
    fn entry(&self, entry: &Entry) {
        let mut plies = self.plies.lock().unwrap();
        plies.push(entry.ply);
        self.stop.store(plies.len() >= self.patience, Ordering::Relaxed);
    }

    fn stop(&self) -> &AtomicBool {
        &self.stop
    }
}

fn reviewer() -> Reviewer {
    let engines = EnginePool::new(1, || Ok(Box::new(Eccentric))).unwrap();
    let (policy, risk) = (Policy::embedded(), RiskModel::embedded());
    Reviewer {
        engines,
        policy,
        risk,
        levels: ["8k".parse().unwrap(); 2],
        earlier: Default::default(),
        effort: kansosen_review::Effort::Even(20_000),
        top: 3,
    }
}

fn key_moments(moves: &str, progress: &dyn Progress) -> Result<Vec<KeyMoment>, Error> {
    let (mut game, mut node) = (Game::new(Position::start()), Game::ROOT);
    for usi in moves.split(' ') {
        node = game.add(node, Step::Move(game.history(usize::MAX).position().parse_move(usi)?));
    }
    let formations = Report::new(Catalogue::built_in(), Book::built_in(), game.start(), &[]);
    Ok(reviewer().review(&game, formations, progress)?.key_moments)
}

#[test]
fn a_rare_only_move_is_credited_and_the_natural_mistake_excused() {
    let moment = |kind| vec![KeyMoment { ply: 1, kind }];
    assert_eq!(key_moments("9g9f 3c3d", &()), Ok(moment(Lesson::GoodMove)));
    assert_eq!(key_moments("7g7f 3c3d", &()), Ok(moment(Lesson::HardMistake)));
}

#[test]
fn positions_arrive_in_order_until_the_review_is_cancelled() {
    let watcher = Watcher { plies: Mutex::default(), patience: 2, stop: AtomicBool::new(false) };
    assert_eq!(key_moments("7g7f 3c3d 2g2f 8c8d", &watcher), Err(Error::cancelled()));
    assert_eq!(watcher.plies.into_inner().unwrap(), [1, 2]);
}

#[test]
fn a_move_tried_gets_a_verdict_and_its_punishment() {
    let history = History::new(Position::start());
    let verdict = |usi| {
        let mv = history.position().parse_move(usi).unwrap();
        let trial = reviewer().try_move(&Game::new(Position::start()), (0, mv), None, &()).unwrap();
        let said = sentences::trial(&trial, history.position(), Lang::English);
        (
            trial.played.unwrap().holds(),
            said.iter().map(Message::to_string).collect::<Vec<_>>().join("\n"),
        )
    };
    let (holds, said) = verdict("7g7f");
    assert!(
        !holds && said.contains("does not hold") && said.contains("\nNo short tactic explains it"),
        "{said}"
    );
    let (holds, said) = verdict(RARE);
    assert!(holds && said.contains("is the best move.\nWell found."), "{said}");
    assert!(said.contains("\nThe tempting move is"), "{said}");
}
