//! The confirming searches, with an engine whose opinions are scripted.

use std::sync::{Arc, Mutex};

use shogi::{Analyser, Candidate, Game, Position, Query, Step};

use super::*;

const NODES: u64 = 1000;

/// After this last move and with at least these nodes: the mover's score, and the best move. The
/// last opinion that applies wins.
type Opinion = (&'static str, u64, i32, &'static str);

/// Each search that was asked for: the last move, and the nodes.
type Log = Arc<Mutex<Vec<(String, u64)>>>;

struct Scripted(&'static [Opinion], Log);

struct Confirmed {
    /// In points of win rate.
    losses: Vec<f64>,
    best: Vec<String>,
    /// The searches after the first, in order.
    searches: Vec<(String, u64)>,
}

impl Analyser for Scripted {
    fn name(&self) -> String {
        "scripted".into()
    }

    fn analyse(&mut self, history: &History, query: Query<'_>) -> Result<Vec<Candidate>, Error> {
        let last = history.moves().last().map_or(String::new(), |mv| mv.to_usi());
        let is_allowed =
            |best| query.only.is_empty() || query.only.iter().any(|mv| mv.to_usi() == best);
        let applies = |opinion: &&Opinion| {
            opinion.0 == last && opinion.1 <= query.nodes && is_allowed(opinion.3)
        };
        let &(.., points, best) =
            self.0.iter().rfind(applies).unwrap_or_else(|| panic!("no opinion after {last}"));
        self.1.lock().unwrap().push((last, query.nodes));
        Ok(vec![Candidate {
            score: Score::from_points(points),
            line: vec![history.position().parse_move(best)?],
        }])
    }
}

fn confirm_with(
    moves: &str,
    opinions: &'static [Opinion],
    effort: Effort,
    engines: usize,
) -> Confirmed {
    let (mut game, mut node) = (Game::new(Position::start()), Game::ROOT);
    for usi in moves.split(' ') {
        node = game
            .add(node, Step::Move(game.history(usize::MAX).position().parse_move(usi).unwrap()));
    }
    let line = MainLine::new(&game, false);
    let moves = &line.moves;
    let look = |index| {
        let mut engine = Scripted(opinions, Log::default());
        (judge(&mut engine, &line.history(index), effort.nodes(), &[]).unwrap(), Moment::default())
    };
    let mut verdicts = Verdicts::new(&line, 0, (0..=moves.len()).map(look).collect());
    let log = Log::default();
    let pool = EnginePool::new(engines, || Ok(Box::new(Scripted(opinions, log.clone())))).unwrap();
    verdicts.confirm(&pool, effort, &()).unwrap();
    Confirmed {
        losses: (0..moves.len()).map(|index| (100.0 * verdicts.loss(index)).round()).collect(),
        best: verdicts
            .judgements
            .iter()
            .map(|judgement| judgement.best().unwrap().to_usi())
            .collect(),
        searches: log.lock().unwrap().clone(),
    }
}

fn confirm(moves: &str, opinions: &'static [Opinion]) -> Confirmed {
    confirm_with(moves, opinions, Effort::Even(NODES), 1)
}

fn searches(expected: &[(&str, u64)]) -> Vec<(String, u64)> {
    expected.iter().map(|&(last, nodes)| (last.to_owned(), nodes)).collect()
}

#[test]
fn a_small_swing_is_believed_without_another_search() {
    let found = confirm("7g7f", &[("", 0, 0, "2g2f"), ("7g7f", 0, 270, "3c3d")]);
    assert_eq!((found.losses, found.searches), (vec![11.0], vec![]));
}

#[test]
fn a_swing_of_12_points_gets_three_times_the_nodes_on_both_sides_and_nowhere_else() {
    let opinions = &[("", 0, 0, "2g2f"), ("7g7f", 0, 350, "3c3d"), ("3c3d", 0, -350, "2g2f")];
    let found = confirm("7g7f 3c3d", opinions);
    assert_eq!(found.losses, [14.0, 0.0]);
    assert_eq!(found.searches, searches(&[("", 3 * NODES), ("7g7f", 3 * NODES)]));
}

#[test]
fn an_adaptive_review_searches_longer_the_graver_the_verdict() {
    let efforts = |opinions| {
        let found = confirm_with("7g7f", opinions, Effort::Adaptive, 1);
        Vec::from_iter(found.searches.iter().step_by(2).map(|search| search.1))
    };
    assert_eq!(efforts(&[("", 0, 0, "2g2f"), ("7g7f", 0, 100, "3c3d")]), [0; 0]);
    assert_eq!(efforts(&[("", 0, 0, "2g2f"), ("7g7f", 0, 200, "3c3d")]), [100_000]);
    assert_eq!(efforts(&[("", 0, 0, "2g2f"), ("7g7f", 0, 400, "3c3d")]), [100_000, 400_000]);
    let refuted = &[("", 0, 0, "2g2f"), ("7g7f", 0, 400, "3c3d"), ("7g7f", 100_000, 0, "3c3d")];
    assert_eq!(efforts(refuted), [100_000]);
}

#[test]
fn a_swing_of_20_points_then_gets_twelve_times_up_to_a_limit() {
    let opinions = &[("", 0, 0, "2g2f"), ("7g7f", 0, 600, "3c3d")];
    for (nodes, efforts) in [
        (NODES, &[3000, 12_000][..]),
        (100_000, &[300_000, 500_000]),
        (250_000, &[500_000]),
        (400_000, &[800_000]),
    ] {
        let found = confirm_with("7g7f", opinions, Effort::Even(nodes), 1);
        let expected: Vec<_> =
            efforts.iter().flat_map(|&effort| [("", effort), ("7g7f", effort)]).collect();
        assert_eq!((found.losses, found.searches), (vec![23.0], searches(&expected)), "{nodes}");
    }
}

#[test]
fn a_swing_that_the_deeper_search_denies_keeps_a_quarter_of_its_size() {
    let found = confirm(
        "7g7f",
        &[("", 0, 0, "2g2f"), ("7g7f", 0, 1200, "3c3d"), ("7g7f", 3000, 0, "3c3d")],
    );
    assert_eq!((found.losses, found.searches.len()), (vec![10.0], 2));
}

/// The deeper search finds that 3c3d was no worse than the move before it.
const SHIFTING: &[Opinion] = &[
    ("", 0, 0, "2g2f"),
    ("7g7f", 0, 0, "8c8d"),
    ("7g7f", 3000, -600, "8c8d"),
    ("3c3d", 0, 400, "2g2f"),
    ("", 3000, 400, "7g7f"),
];

#[test]
fn a_swing_that_a_deeper_search_moves_is_followed() {
    let found = confirm("7g7f 3c3d", SHIFTING);
    assert_eq!(found.searches, searches(&[("7g7f", 3000), ("3c3d", 3000), ("", 3000)]));
    assert_eq!((found.losses, found.best[0].as_str()), (vec![0.0, 0.0], "7g7f"));
}

#[test]
fn the_number_of_engines_changes_no_verdict() {
    let alone = confirm("7g7f 3c3d", SHIFTING);
    for engines in 2..=4 {
        let together = confirm_with("7g7f 3c3d", SHIFTING, Effort::Even(NODES), engines);
        assert_eq!((&together.losses, &together.best), (&alone.losses, &alone.best));
    }
}

#[test]
fn the_engines_own_move_is_blamed_when_another_avoids_what_it_saw_too_late() {
    let opinions = &[("", 0, -50, "2g2f"), ("", 0, 0, "7g7f"), ("7g7f", 0, 500, "3c3d")];
    let found = confirm("7g7f", opinions);
    assert_eq!((found.losses, found.best[0].as_str()), (vec![18.0], "2g2f"));
}

#[test]
fn but_not_when_every_other_move_is_as_bad() {
    let opinions = &[("", 0, -700, "2g2f"), ("", 0, 0, "7g7f"), ("7g7f", 0, 500, "3c3d")];
    let found = confirm("7g7f", opinions);
    assert_eq!((found.losses, found.best[0].as_str()), (vec![0.0], "7g7f"));
}

#[test]
fn a_refutation_that_only_the_player_saw_is_charged_to_the_move_that_allowed_it() {
    let opinions = &[("", 0, 0, "2g2f"), ("7g7f", 0, 0, "8c8d"), ("3c3d", 0, -600, "2g2f")];
    assert_eq!(confirm("7g7f 3c3d", opinions).losses, [23.0, 0.0]);
}

#[test]
fn a_better_move_that_disappoints_when_played_halves_the_loss() {
    let opinions = &[
        ("", 0, 1200, "2g2f"),
        ("2g2f", 0, 0, "8c8d"),
        ("7g7f", 0, 0, "3c3d"),
        ("3c3d", 0, 0, "2g2f"),
    ];
    assert_eq!(confirm("7g7f 3c3d", opinions).losses, [19.0, 0.0]);
}

#[test]
fn so_does_a_refutation() {
    let opinions = &[
        ("", 0, 0, "2g2f"),
        ("2g2f", 0, 0, "8c8d"),
        ("7g7f", 0, 1200, "8c8d"),
        ("8c8d", 0, 0, "2g2f"),
        ("3c3d", 0, -1200, "2g2f"),
    ];
    assert_eq!(confirm("7g7f 3c3d", opinions).losses, [19.0, 0.0]);
}
