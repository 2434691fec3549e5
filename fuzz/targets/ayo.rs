//! Ayo's positions, records and tables. What is read must be written and read back the same.
#![no_main]

use std::sync::LazyLock;

use ayo::{Position, Rules, Tables, cdg, ogn};
use storage::Format;
use tempfile::TempDir;

const TABLE: Format = Format { kind: "ayo-table", version: 1 };

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match bytes {
        // The start of the payload of Awari's table for one seed, or something close to it.
        [0, ..] => table(bytes),
        _ => text(&String::from_utf8_lossy(bytes)),
    }
});

fn text(text: &str) {
    if let Ok(position) = text.parse::<Position>() {
        assert_eq!(position.to_string().parse(), Ok(position));
        position.perft(Rules::Ayo, 2);
        cdg::recognise(&position);
    }
    for game in ogn::read(text, None).into_iter().flatten() {
        let again = ogn::read(&ogn::write(&game), None);
        let [Ok(again)] = &again[..] else { panic!("{again:?}") };
        assert_eq!((again.positions(), again.outcome()), (game.positions(), game.outcome()));
    }
}

/// Sealed, so that the checksum does not hide the parser.
fn table(payload: &[u8]) {
    std::fs::write(FOLDER.path().join("awari-01.table"), TABLE.seal(payload)).unwrap();
    if let Ok(tables) = Tables::open(FOLDER.path(), Rules::Awari, 1, &Default::default(), &|_| ()) {
        let value = tables.value(&"0-0-0-0-0-0-0-0-0-0-0-1".parse().unwrap());
        assert!(matches!(value, Some(-1..=1)));
    }
}
