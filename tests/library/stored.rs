//! A library of games, with no server and no files.

use std::io;

use kansosen::formations::Formations;
use kansosen::library::{
    DrillRequest, ExportFormat, ExportRequest, Library, MemoryStorage, Storage, StoredReviewRequest,
};
use kansosen::play::{Action, AyoPlay, PlayReport, PlayRequest};
use kansosen::tsume::AttemptOutcome;
use kansosen::{ErrorKind, Lang, Level, Monitor};

use crate::{GIFT, reviewer};

/// Reads as empty, and has no room.
struct Full;

impl Storage for Full {
    fn read(&self, _: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(None)
    }

    fn write(&self, _: &str, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::StorageFull.into())
    }

    fn remove(&self, _: &str) -> io::Result<()> {
        Ok(())
    }

    fn list(&self, _: &str) -> io::Result<Vec<String>> {
        Ok(Vec::new())
    }
}

#[test]
fn a_game_is_added_reviewed_drilled_exported_and_removed() {
    let (library, reviewer, monitor) =
        (Library::new(MemoryStorage::default()), reviewer(), Monitor::default());
    let id = library.add(GIFT.as_bytes(), reviewer.formations()).unwrap().games.remove(0).id;
    let request = StoredReviewRequest::new(&id, Level::Amateur);
    assert_eq!(library.saved_review(&request, Monitor::default()), Ok(None));
    let review = library.review(&request, &reviewer, monitor).unwrap();
    assert_eq!(library.saved_review(&request, Monitor::default()), Ok(Some(review.clone())));
    assert_eq!(library.games().unwrap().games[0].levels, [Level::Amateur.into()]);

    let drill = library.drills().unwrap().drills.remove(0);
    let answer = |usi: &str| {
        let report = library
            .try_drill(&DrillRequest::new(&drill.id, vec![usi.to_owned()]), &reviewer, monitor)
            .unwrap();
        (report.attempt.outcome, report.tries, report.solved)
    };
    assert_eq!((drill.ply, answer("8h3c+")), (7, (AttemptOutcome::Wrong, 1, false)));
    assert_eq!(
        answer(review.entries[6].line[0].usi.as_ref().unwrap()),
        (AttemptOutcome::Right, 2, true)
    );

    let export = library
        .export(&ExportRequest::new(request, ExportFormat::Kifu), reviewer.formations())
        .unwrap();
    assert_eq!(export.file_name, "review.kifu");
    assert!(String::from_utf8(export.bytes).unwrap().contains("A blunder"));

    library.remove(&id).unwrap();
    assert_eq!(library.game(&id).unwrap_err().kind(), ErrorKind::NotFound);
    assert!(library.drills().unwrap().drills.is_empty());
}

#[test]
fn a_storage_that_fails_is_named() {
    let error = Library::new(Full).add(GIFT.as_bytes(), &Formations::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
    assert!(error.file().unwrap().starts_with("games"), "{error}");
}

#[test]
fn a_game_in_progress_outlives_its_opponent_and_refuses_a_move_out_of_turn() {
    let library = Library::new(MemoryStorage::default());
    let act =
        |request| AyoPlay::default().act(&library, &request, Lang::English, Monitor::default());
    act(PlayRequest::new(Action::New)).unwrap();
    let Ok(PlayReport::Game(moved)) = act(PlayRequest::play("F")) else { panic!("F is legal") };
    assert_eq!(moved.game.frames[1].pits, [4, 4, 4, 4, 4, 0, 5, 5, 5, 5, 4, 4]);
    assert_eq!(act(PlayRequest::play("A")).unwrap_err().kind(), ErrorKind::Conflict);
    assert_eq!(AyoPlay::default().lobby(&library, Lang::English).unwrap().game, Some(moved.game));
}
