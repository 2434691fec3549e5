use std::fs;

use super::index::Boards;
use super::*;

#[test]
fn awari_has_the_sums_of_an_independent_solver() {
    let ten = Tables::in_memory(Rules::Awari, 10).summaries().last().unwrap();
    let sums = (ten.positions, ten.positive, ten.zero, ten.sum_of_values);
    assert_eq!(sums, (352_716, 157_721, 93_743, 394_988));
}

/// Sweeping from zero until nothing changes finds the same values by another road.
#[test]
fn every_value_is_the_one_that_plain_sweeps_find() {
    for rules in [Rules::Ayo, Rules::Abapa] {
        let tables = Tables::in_memory(rules, 7);
        for boards in (0..=7).map(Boards::new) {
            let all: Vec<_> = (0..boards.index.len() as u32).map(|n| boards.board(n)).collect();
            let (mut values, mut before) = (vec![0; all.len()], vec![]);
            while values != before {
                before = values;
                let value = |(next, taken): (Board, i32)| match taken {
                    0 => -before[boards.index.number(next) as usize],
                    _ => taken - tables.probe(next).unwrap(),
                };
                let best = |board: &Board| {
                    let moves = board.moves(rules).map(|place| board.play(place, rules));
                    moves.map(value).max().unwrap_or(board.row_lead())
                };
                values = all.iter().map(best).collect();
            }
            assert!(all.iter().map(|&board| tables.probe(board).unwrap()).eq(values));
        }
    }
}

#[test]
fn a_build_goes_on_from_the_tables_that_are_there() {
    let folder = tempfile::tempdir().unwrap();
    let solved = std::sync::Mutex::new(Vec::new());
    let note =
        |progress: Progress| solved.lock().unwrap().push((progress.seeds, progress.fraction));
    Tables::open(folder.path(), Rules::Abapa, 4, &Default::default(), &|_| ()).unwrap();
    let tables = Tables::open(folder.path(), Rules::Abapa, 6, &Default::default(), &note).unwrap();
    let solved = solved.into_inner().unwrap();
    assert_eq!((solved[0].0, solved[solved.len() - 1]), (5, (6, 1.0)));
    assert!(tables.summaries().eq(Tables::in_memory(Rules::Abapa, 6).summaries()));
}

#[test]
fn a_damaged_or_misplaced_table_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let open =
        |rules| Tables::open(folder.path(), rules, 3, &Default::default(), &|_| ()).map(drop);
    open(Rules::Abapa).and(open(Rules::Awari)).unwrap();
    let path = folder.path().join("abapa-03.table");
    let sound = fs::read(&path).unwrap();
    let mut flipped = sound.clone();
    flipped[100] ^= 1;
    let other = fs::read(folder.path().join("awari-03.table")).unwrap();
    for bytes in [&flipped, &sound[..200], &[], &other] {
        fs::write(&path, bytes).unwrap();
        assert!(open(Rules::Abapa).unwrap_err().to_string().contains("abapa-03.table"));
    }
}
