//! A program written against the first release, which must compile and work in every later one.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::atomic::AtomicBool;

use kansosen::{Error, GameReport, HumanMove, Level, Options, PositionReport, Reviewer};

fn is_plain_data<
    T: Clone + std::fmt::Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static,
>() {
}

fn is_report<T: serde::Serialize>() {}

#[test]
fn its_types_fields_and_methods_are_all_there() {
    let _ = [is_plain_data::<Options>, is_plain_data::<Level>, is_plain_data::<Error>];
    let _ =
        [is_plain_data::<GameReport>, is_plain_data::<PositionReport>, is_plain_data::<HumanMove>];
    let _ = [is_report::<GameReport>, is_report::<PositionReport>, is_report::<HumanMove>];

    let mut options = Options::default();
    (options.level, options.nodes, options.jobs, options.top) =
        (Level::Amateur, 600_u64, 2_usize, 3_usize);
    let reviewer: Reviewer = Reviewer::new(&options).unwrap();
    let games = format!("{}\nposition startpos moves 7g7e 3c3d\n", crate::GIFT);
    let review = || reviewer.review(games.as_bytes()).collect::<Vec<Result<GameReport, Error>>>();
    let reports = std::thread::scope(|scope| scope.spawn(review).join().unwrap());

    let GameReport { id, moves, last, .. }: GameReport = reports[0].clone().unwrap();
    let PositionReport {
        ply,
        played,
        best,
        win_rate,
        loss,
        risk,
        paper_risk,
        practical_win_rate,
        human,
        ..
    } = moves[6].clone();
    let HumanMove { usi, probability, .. } = human[0].clone();
    let texts: (Option<String>, Option<String>, Option<String>, String) = (id, played, best, usi);
    let rates: [f64; 6] =
        [win_rate, loss.unwrap(), risk, paper_risk, practical_win_rate, probability];
    assert_eq!((ply, last.ply, human.len()), (7_usize, 10, 3));
    assert_eq!((texts.0, texts.1.as_deref()), (None, Some("8h3c+")));
    assert!(rates.iter().all(|rate| (0.0..=1.0).contains(rate)) && rates[1] > 0.3);

    let error = reports[1].clone().unwrap_err();
    assert!(!error.is_cancelled() && error.in_japanese().contains("2行目"));
    let boxed: Box<dyn std::error::Error + Send + Sync> = error.into();
    assert!(boxed.to_string().starts_with("line 2: "));

    let cancel = AtomicBool::new(true);
    let cancelled: Vec<_> = reviewer.review_until(games.as_bytes(), &cancel).collect();
    assert!(matches!(&cancelled[..], [Err(error)] if error.is_cancelled()));
}
