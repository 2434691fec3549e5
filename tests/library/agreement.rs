//! A position has one analysis, whichever job asks for it.

use kansosen::explain::ExplainRequest;
use kansosen::live::LiveRequest;
use kansosen::review::ReviewRequest;
use kansosen::trial::{Baseline, TrialRequest};
use kansosen::{Level, Monitor, PositionReport, Record, Reviewer};

use crate::{GIFT, options, record, reviewer};

/// So few that the verdicts swing, and are confirmed and revised at nearly every move.
const NODES: u64 = 40;

#[test]
fn explaining_trying_and_following_all_agree_with_the_review() {
    let record = Record::read(&include_bytes!("../../examples/self-play.kif")[..]).unwrap();
    let (mut options, monitor) = (options(), Monitor::default());
    (options.nodes, options.level) = (NODES, Level::Amateur);
    let review = Reviewer::new(&options)
        .unwrap()
        .review_game(&ReviewRequest::new(&record), monitor)
        .unwrap();
    let other = Reviewer::new(&options).unwrap();
    assert!(review.moves.iter().filter(|position| position.avoidance.is_some()).count() > 3);

    for position in review.moves.iter().chain([&review.last]) {
        let mut request = ExplainRequest::new(&record);
        request.ply = Some(position.ply);
        let explained = other.explain(&request, monitor).unwrap();
        let mut expected: PositionReport = position.clone();
        (expected.human, expected.seconds) = (explained.position.human.clone(), None);
        // A review checks the forecast only where it searches the other moves.
        expected.overturn = expected.overturn.or(explained.position.overturn);
        assert_eq!(explained.position, expected);
        if let Some(avoidance) = &position.avoidance {
            assert_eq!(avoidance.probability, explained.holding.probability);
        }
        for listed in &explained.position.human {
            let mut request = TrialRequest::new(&record, &listed.usi);
            request.ply = Some(position.ply);
            let tried = other.try_move(&request, monitor).unwrap();
            assert_eq!((Some(tried.loss), Some(tried.win_rate)), (listed.loss, listed.win_rate));
            assert_eq!(tried.holds, explained.holding.moves.contains(&listed.usi));
        }
    }

    let entries = review.view().entries;
    for request in LiveRequest::plan(&record, Level::Amateur.into(), NODES, Some(0)) {
        let entry = other.live_figures(&request, monitor).unwrap().entry;
        let reviewed = &entries[entry.ply - 1];
        assert_eq!((&entry.line, entry.win_rate), (&reviewed.line, reviewed.win_rate));
        // The last position's moves are searched too, which may overturn its forecast.
        let overturns =
            usize::from(entry.played.is_none() && entry.notes.len() > reviewed.notes.len());
        assert_eq!(entry.notes[overturns..], reviewed.notes);
    }
}

#[test]
fn a_move_is_judged_against_the_baseline_that_was_shown() {
    let record = record(GIFT);
    let tried = |usi, win_rate| {
        let mut request = TrialRequest::new(&record, usi);
        (request.ply, request.baseline) =
            (Some(1), Some(Baseline::new(win_rate, vec!["9g9f".into()])));
        reviewer().try_move(&request, Monitor::default())
    };
    let (best, other) = (tried("9g9f", 0.9).unwrap(), tried("2g2f", 0.9).unwrap());
    assert_eq!((best.loss, best.sentences[0].en.as_str()), (0.0, "P-96 is the best move."));
    assert!(!other.holds && (other.win_rate + other.loss - 0.9).abs() < 0.001, "{other:?}");
    assert_eq!(tried("2g2f", 1.5).unwrap_err().kind(), kansosen::ErrorKind::InvalidArgument);
}

#[test]
fn a_tried_move_that_mates_is_called_mate() {
    let record = record("8k/9/7GP/9/9/9/9/9/K8 b 2G 1");
    for usi in ["G*1b", "G*2b"] {
        let tried =
            reviewer().try_move(&TrialRequest::new(&record, usi), Monitor::default()).unwrap();
        assert!(tried.sentences[0].en.ends_with(" is mate."), "{:?}", tried.sentences);
    }
}

#[test]
fn a_jump_in_the_chart_after_a_move_that_cost_nothing_is_explained() {
    let record = Record::read(&include_bytes!("../../examples/self-play.kif")[..]).unwrap();
    let mut request = ReviewRequest::new(&record);
    request.nodes = Some(NODES);
    let entries = reviewer().review_game(&request, Monitor::default()).unwrap().view().entries;
    let jumps = entries.windows(2).filter(|pair| {
        let fall = pair[0].win_rate - (1.0 - pair[1].win_rate);
        (fall - pair[0].played.as_ref().unwrap().loss).abs() >= 0.081
    });
    let is_explained: Vec<_> = jumps
        .map(|pair| pair[0].notes.iter().any(|note| note.en.contains("the engine sees further")))
        .collect();
    assert!(!is_explained.is_empty() && !is_explained.contains(&false), "{is_explained:?}");
}

#[test]
fn one_position_is_forecast_for_the_strength_that_the_whole_review_assumes() {
    let record = Record::read(&include_bytes!("../../examples/self-play.kif")[..]).unwrap();
    let (mut options, monitor) = (options(), Monitor::default());
    options.nodes = NODES;
    let reviewer = || Reviewer::new(&options).unwrap();
    let review = reviewer().review_game(&ReviewRequest::new(&record), monitor).unwrap();
    let mut request = ExplainRequest::new(&record);
    request.ply = Some(70);
    let (explained, reviewed) =
        (reviewer().explain(&request, monitor).unwrap().position, &review.moves[69]);
    assert_eq!((explained.strength, &explained.choices), (reviewed.strength, &reviewed.choices));
    assert_ne!(reviewed.strength, review.moves[1].strength);
}
