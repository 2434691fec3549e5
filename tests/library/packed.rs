//! A library as one file.

use std::fs;
use std::io::{Cursor, Write};

use kansosen::library::{DrillRequest, Library, MemoryStorage, StoredReviewRequest, UnpackReport};
use kansosen::{ErrorKind, Level, Monitor};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{GIFT, reviewer};

const OTHER: &str = "position startpos moves 2g2f 8c8d";

fn empty() -> Library {
    Library::new(MemoryStorage::default())
}

fn add(library: &Library, record: &str) -> StoredReviewRequest {
    let id = library.add(record.as_bytes(), reviewer().formations()).unwrap().games.remove(0).id;
    StoredReviewRequest::new(&id, Level::Amateur)
}

fn carry(from: &Library, to: &Library) -> UnpackReport {
    to.unpack(Cursor::new(from.pack().unwrap().bytes)).unwrap()
}

#[test]
fn unpacking_brings_games_reviews_and_tries_and_removes_nothing() {
    let (phone, laptop, monitor) = (empty(), empty(), Monitor::default());
    let request = add(&phone, GIFT);
    let review = phone.review(&request, &reviewer(), monitor).unwrap();
    let drill = phone.drills().unwrap().drills.remove(0);
    let wrong = DrillRequest::new(&drill.id, vec!["8h3c+".to_owned()]);
    phone.try_drill(&wrong, &reviewer(), monitor).unwrap();
    add(&laptop, GIFT);
    add(&laptop, OTHER);

    let report = carry(&phone, &laptop);
    assert_eq!((report.new_games, report.known_games, report.notes), (0, 1, Vec::new()));
    assert_eq!(laptop.saved_review(&request, monitor), Ok(Some(review)));
    assert_eq!(laptop.try_drill(&wrong, &reviewer(), monitor).unwrap().tries, 2);

    // The phone's one try is the older, so it does not undo the laptop's.
    carry(&phone, &laptop);
    assert_eq!(carry(&laptop, &phone).new_games, 1);
    assert_eq!(phone.try_drill(&wrong, &reviewer(), monitor).unwrap().tries, 3);
}

#[test]
fn a_folder_that_somebody_zipped_opens_and_its_damaged_game_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let library = Library::open(folder.path()).unwrap();
    let [sound, damaged] = [GIFT, OTHER].map(|record| add(&library, record).id);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (id, cut) in [(&sound, 0), (&damaged, 1)] {
        let bytes = fs::read(folder.path().join(format!("games/{id}.game"))).unwrap();
        // As Windows PowerShell names them.
        zip.start_file(format!(r"棋譜\games\{id}.game"), SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes[..bytes.len() - cut]).unwrap();
    }

    let other = empty();
    let report = other.unpack(zip.finish().unwrap()).unwrap();
    assert_eq!((report.new_games, report.notes.len()), (1, 1));
    assert!(format!("{:?}", report.notes).contains(&damaged));
    assert_eq!(other.games().unwrap().games[0].id, sound);
}

#[test]
fn what_is_not_a_library_is_refused() {
    let mut photos = ZipWriter::new(Cursor::new(Vec::new()));
    photos.start_file("board.jpg", SimpleFileOptions::default()).unwrap();
    for file in [photos.finish().unwrap(), Cursor::new(GIFT.into())] {
        assert_eq!(empty().unpack(file).unwrap_err().kind(), ErrorKind::UnknownFormat);
    }
}
