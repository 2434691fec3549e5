//! Any bytes are read or refused, and what is read survives being annotated and written.
#![no_main]

use records::{Annotation, Format, Reader, Writer, annotate};
use shogi::{Game, Step};

fn steps(game: &Game, format: Format) -> Vec<Step> {
    use Format::*;
    let ids: Vec<_> = match format {
        Kif | Kifu | Ki2 | Ki2u | Jkf => game.walk().collect(),
        Csa | Jsonl | Usi => game.main_line().collect(),
        Sfen | Bod => Vec::new(),
    };
    let steps = ids.into_iter().map(|id| game.node(id).step());
    steps.filter(|step| matches!(step, Step::Move(_))).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let format = Format::ALL[bytes.len() % Format::ALL.len()];
    for mut game in Reader::new(bytes).flatten().take(3) {
        let lines = vec![game.start().legal_moves().iter().copied().take(1).collect()];
        annotate(&mut game, &[Annotation { lines, ..Annotation::default() }]);
        let written = Writer::new(format).write(&game).bytes;
        let again: Result<Vec<_>, _> = Reader::new(&written[..]).collect();
        let again = again.unwrap_or_else(|fault| panic!("{format:?}: {fault}"));
        assert_eq!(again.len(), 1, "{format:?}");
        assert_eq!(steps(&again[0], format), steps(&game, format), "{format:?}");
    }
});
