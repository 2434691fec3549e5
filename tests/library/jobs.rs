//! Requests, reports, monitors and errors.

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use kansosen::explain::ExplainRequest;
use kansosen::player::PlayerRequest;
use kansosen::predict::{self, PredictRequest, Predictor};
use kansosen::review::{ReviewRequest, Severity};
use kansosen::trial::TrialRequest;
use kansosen::tsume::{Method, Solver, TsumeRequest};
use kansosen::view::EntryView;
use kansosen::{
    EngineChoice, ErrorKind, Lang, Level, Model, Monitor, Progress, Record, Records, Reviewer, ayo,
};

use crate::{GIFT, options, record, reviewer};

#[test]
fn progress_only_grows_and_ends_complete_and_every_position_is_previewed() {
    let (steps, plies) = (Mutex::new(Vec::new()), Mutex::new(Vec::new()));
    let on_progress =
        |progress: &Progress| steps.lock().unwrap().push((progress.done, progress.total));
    let on_position = |entry: &EntryView| plies.lock().unwrap().push(entry.ply);
    let monitor = Monitor::default().on_progress(&on_progress).on_position(&on_position);
    let report = reviewer().review_game(&ReviewRequest::new(&record(GIFT)), monitor).unwrap();
    assert_eq!(report.moves[6].severity, Some(Severity::Blunder));

    let (steps, mut plies) = (steps.into_inner().unwrap(), plies.into_inner().unwrap());
    assert!(steps.is_sorted() && steps.iter().all(|(done, total)| done <= total));
    assert!(steps.last().is_some_and(|&(done, total)| done == total && total > 10));
    plies.sort_unstable();
    assert_eq!(plies, Vec::from_iter(1..=10));
}

/// Each of these searches would run for hours.
#[test]
fn cancelling_stops_a_search_in_the_middle_and_keeps_nothing_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = options();
    options.cache = Some(folder.path().to_owned());
    let (reviewer, record, cancel) =
        (Reviewer::new(&options).unwrap(), record(GIFT), AtomicBool::new(false));
    let mut request = ReviewRequest::new(&record);
    request.nodes = Some(1 << 40);
    let outcome = std::thread::scope(|scope| {
        let job =
            scope.spawn(|| reviewer.review_game(&request, Monitor::default().cancel_on(&cancel)));
        std::thread::sleep(std::time::Duration::from_millis(500));
        cancel.store(true, Ordering::Relaxed);
        job.join().unwrap()
    });
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
    for file in folder.path().read_dir().unwrap() {
        let kept = std::fs::read(file.unwrap().path()).unwrap();
        assert!(!String::from_utf8_lossy(&kept).contains(&(1u64 << 40).to_string()));
    }
}

#[test]
fn every_kind_of_job_can_be_cancelled() {
    let (cancel, game) = (AtomicBool::new(true), record(GIFT));
    let (monitor, reviewer) = (Monitor::default().cancel_on(&cancel), reviewer());
    let predictor = Predictor::new(&predict::Options::default()).unwrap();
    let mut in_memory = ayo::Options::default();
    (in_memory.tables, in_memory.table_seeds) = (ayo::TableStore::Memory, Some(2));
    let (analyser, ayo_game) =
        (ayo::Analyser::new(&in_memory), ayo::Game::parse("Ff", ayo::Rules::Ayo).unwrap());
    let errors = [
        reviewer.explain(&ExplainRequest::new(&game), monitor).err(),
        reviewer.try_move(&TrialRequest::new(&game, "5a4a"), monitor).err(),
        predictor.predict(&PredictRequest::new(&game), monitor).err(),
        Solver::default().solve(&TsumeRequest::new(&game), monitor).err(),
        analyser.analyse(&ayo::AnalyseRequest::new(&ayo_game), monitor).err(),
        analyser.review(&ayo::ReviewRequest::new(&ayo_game), monitor).err(),
    ];
    assert_eq!(
        errors.map(|error| error.map(|error| error.kind())),
        [Some(ErrorKind::Cancelled); 6]
    );
}

#[test]
fn an_error_has_a_kind_a_file_and_a_line() {
    let path = Path::new("game.kif");
    let cases: [(&[u8], _, _); 6] = [
        ("手合割：平手\n1 ７五歩(77)\n2 ３四歩(33)\n".as_bytes(), ErrorKind::IllegalMove, Some(2)),
        (b"PI\n+\n+77\n", ErrorKind::Syntax, Some(3)),
        (b"4k4/9/9/9/9/9/9/9/K7K b - 1", ErrorKind::IllegalPosition, Some(1)),
        (b"Dear Sir,", ErrorKind::UnknownFormat, Some(1)),
        (b"\x00\x9f\x92\x96", ErrorKind::Encoding, Some(1)),
        (b"", ErrorKind::Empty, None),
    ];
    for (bytes, kind, line) in cases {
        let error = Records::new(bytes).in_file(path).next().unwrap().unwrap_err();
        assert_eq!((error.kind(), error.file(), error.line()), (kind, Some(path), line), "{error}");
    }
    let missing = Records::open("no such.kif").unwrap_err();
    assert_eq!(
        (missing.kind(), missing.file()),
        (ErrorKind::NotFound, Some(Path::new("no such.kif")))
    );
}

#[test]
fn a_request_that_makes_no_sense_is_an_invalid_argument() {
    let (game, monitor) = (record(GIFT), Monitor::default());
    let mut errors = vec!["3 kyu".parse::<Level>().unwrap_err()];
    for ply in [0, 11] {
        let (mut explain, mut tsume) = (ExplainRequest::new(&game), TsumeRequest::new(&game));
        (explain.ply, tsume.ply) = (Some(ply), Some(ply));
        errors.push(reviewer().explain(&explain, monitor).unwrap_err());
        errors.push(Solver::default().solve(&tsume, monitor).unwrap_err());
    }
    let (mut tsume, mut blend) = (TsumeRequest::new(&game), options());
    (tsume.method, tsume.duals, blend.blend) = (Method::Patterns, true, Some(0.5));
    errors.extend([
        Solver::default().solve(&tsume, monitor).unwrap_err(),
        Reviewer::new(&blend).unwrap_err(),
    ]);
    for error in errors {
        assert_eq!(error.kind(), ErrorKind::InvalidArgument, "{error}");
    }
}

#[test]
fn the_readers_notes_reach_the_report() {
    let two_pawns = "手合割：平手\n▲７六歩 △３四歩 ▲２二角成 △同　銀 ▲２六歩 △８四歩 ▲２五歩 △８五歩 ▲２四歩 △同　歩 ▲同　飛\n△８六歩 ▲５五歩打\n";
    let report = reviewer().review(two_pawns.as_bytes()).next().unwrap().unwrap();
    let [note] = &report.record.notes()[..] else { panic!("{:?}", report.record.notes()) };
    assert_eq!(note.line(), Some(3));
    assert!(
        note.to_string().contains("loss by foul") && note.text(Lang::Japanese).contains("反則")
    );
    assert_eq!(report.record.without_foul().unwrap_err().kind(), ErrorKind::IllegalMove);
}

#[test]
fn models_come_from_files_or_from_bytes() {
    let file = |name| Path::new(env!("CARGO_MANIFEST_DIR")).join("models").join(name);
    let json = |reviewer: Reviewer| {
        serde_json::to_string(&reviewer.review(GIFT.as_bytes()).next().unwrap().unwrap()).unwrap()
    };
    let mut own = options();
    own.engine = EngineChoice::network(
        Model::Bytes(std::fs::read(file("network.bin")).unwrap().into()),
        None,
    );
    own.risk = Some(Model::File(file("risk.bin")));
    assert_eq!(json(Reviewer::new(&own).unwrap()), json(reviewer()));

    for (bytes, kind) in [
        (&b"kansosen risk 3\n{}????"[..], ErrorKind::Damaged),
        (b"kansosen risk 99\n{}????", ErrorKind::NewerVersion),
        (b"{}", ErrorKind::UnknownFormat),
    ] {
        own.risk = Some(Model::Bytes(bytes.into()));
        assert_eq!(Reviewer::new(&own).unwrap_err().kind(), kind);
    }
}

#[test]
fn a_move_tried_anywhere_gets_the_verdict_that_it_would_as_the_last() {
    let (whole, cut) = (record(GIFT), record(GIFT.trim_end_matches(" 2b3c 7i8h")));
    let mut within = TrialRequest::new(&whole, "8h3c+");
    within.ply = Some(7);
    let verdict = reviewer().try_move(&within, Monitor::default()).unwrap();
    assert!(!verdict.holds && verdict.loss > 0.3);
    assert_eq!(
        reviewer().try_move(&TrialRequest::last_move(&cut).unwrap(), Monitor::default()),
        Ok(verdict)
    );
}

#[test]
fn a_player_is_found_among_other_peoples_games() {
    let moves = GIFT.trim_start_matches("position startpos moves ");
    let game = |black, white| {
        record(&format!(r#"{{"moves": "{moves}", "black": "{black}", "white": "{white}"}}"#))
    };
    let records: [Record; 2] = [game("ann", "bob"), game("bob", "carl")];
    let report =
        |name| reviewer().player_report(&PlayerRequest::new(&records, name), Monitor::default());
    let ann = report("Ann").unwrap();
    assert_eq!((ann.overall.games, ann.overall.all.blunders, ann.lessons[0].ply), (1, 1, 7));
    assert_eq!(report("dave").unwrap_err().kind(), ErrorKind::NotFound);
}
