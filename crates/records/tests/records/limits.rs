//! Deep, long and endless input.

use std::io::Read;

use kansosen_records::{Format, MAX_GAME_BYTES, MAX_GAME_NOTES, Reader};
use shogi::{Game, MAX_PLY, Position, Step};

use crate::{game, moves, read, refusal, written};

const SHUFFLE: [&str; 4] = ["5i5h", "5a5b", "5h5i", "5b5a"];

#[test]
fn five_thousand_nested_branches_survive_on_a_small_stack() {
    let (mut nested, mut position, mut id) =
        (Game::new(Position::start()), Position::start(), Game::ROOT);
    for ply in 0..5000 {
        nested.add(id, Step::Move(position.parse_move(["1g1f", "1c1d"][ply % 2]).unwrap()));
        let mv = position.parse_move(SHUFFLE[ply % 4]).unwrap();
        position.play(mv);
        id = nested.add(id, Step::Move(mv));
    }
    let work = move || {
        for format in [Format::Kifu, Format::Ki2u, Format::Jkf] {
            let text = written(&nested, format);
            let again = game(&text);
            assert!(again.branches() == 5000 && written(&again, format) == text, "{format:?}");
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_game_past_the_last_move_number_is_refused() {
    let line = |plies| SHUFFLE.into_iter().cycle().take(plies).collect::<Vec<_>>().join(" ");
    assert_eq!(game(line(MAX_PLY.into())).moves().count(), usize::from(MAX_PLY));
    assert!(refusal(line(usize::from(MAX_PLY) + 1)).contains("goes past move 30000"));
}

#[test]
fn endless_input_is_refused_without_being_read_to_its_end() {
    for byte in [0, b'x'] {
        let said: Vec<_> = Reader::new(std::io::repeat(byte)).map(Result::unwrap_err).collect();
        assert!(said.len() == 1 && said[0].to_string().contains("up to 32 MiB"), "{said:?}");
    }
}

#[test]
fn an_oversized_game_spares_the_next() {
    let comment = std::io::repeat(b'x').take(2 * MAX_GAME_BYTES as u64);
    let source = b"PI\n+\n'".chain(comment).chain(&b"\n+7776FU\n/\nPI\n+\n+2726FU\n"[..]);
    let games: Vec<_> = Reader::new(source).map(|game| game.as_ref().map(moves).ok()).collect();
    assert_eq!(games, [None, Some("2g2f".into())]);
}

#[test]
fn too_many_comments_and_deep_json_are_refused() {
    assert!(
        refusal(format!("▲７六歩\n{}", "*\n".repeat(MAX_GAME_NOTES + 1))).contains("comment lines")
    );
    assert!(read(format!("{{\"moves\": \"\", \"x\": {}", "[".repeat(100_000)))[0].is_err());
}
