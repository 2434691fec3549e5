//! Formation diagrams and opening books: whatever is accepted is then used on a game.
#![no_main]

use std::sync::LazyLock;

use formations::{Book, Catalogue, Plan, Report};
use shogi::{History, Position};
use storage::Format;
use tempfile::NamedTempFile;

const BOOK: Format = Format { kind: "book", version: 1 };

static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());

fn try_out(catalogue: &Catalogue, book: &Book) {
    let mut history = History::new(Position::start());
    for usi in ["7g7f", "3c3d", "2h6h", "8c8d"] {
        book.moves(history.position());
        history.play(history.position().parse_move(usi).unwrap());
    }
    Plan::default().guide(catalogue, &history);
    Report::new(catalogue, book, &Position::start(), history.moves());
}

// The first byte chooses the kind of file.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (file, path) = (FILE.as_file(), FILE.path());
    let save = |bytes: &[u8]| {
        std::os::unix::fs::FileExt::write_all_at(file, bytes, 0).unwrap();
        file.set_len(bytes.len() as u64).unwrap();
    };
    match bytes.split_first() {
        Some((b'k', _)) => {
            save(bytes);
            if let Ok(catalogue) = Catalogue::with_files(&[path.to_owned()]) {
                try_out(&catalogue, &Book::default());
            }
        }
        Some((first, rest)) => {
            // Sealing it gets a payload past the checksum, to the parser behind.
            save(&if *first == b'#' { bytes.to_vec() } else { BOOK.seal(rest) });
            if let Ok(book) = Book::open(path) {
                try_out(Catalogue::built_in(), &book);
            }
        }
        None => {}
    }
});
