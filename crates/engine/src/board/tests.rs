//! The search's board against `shogi::Position`, on seeded random games.

use shogi::movegen::{Legal, MoveList, generate};
use shogi::{Repetition, STARTPOS, ShortMove};

use super::*;

const STARTS: [&str; 4] = [
    STARTPOS,
    "4k4/9/9/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
    "7nk/9/7G1/9/9/9/9/9/9 b RBGSNL2Prb3p 1",
    "+R+R+B+BK4/GGGG5/PPP6/9/9/9/4npppp/4lllls/8k b 2S2N3Ps8p 1",
];

/// Calls `visit` on each position, with the board that has been played along with it.
fn walk(games: usize, mut visit: impl FnMut(&mut Position, &mut Board)) {
    let mut random = fastrand::Rng::with_seed(2);
    for start in STARTS.iter().cycle().take(games) {
        let mut position = Position::from_sfen(start).unwrap();
        let mut board = Board::new(&position);
        for _ in 0..250 {
            visit(&mut position, &mut board);
            let Some(&mv) = random.choice(position.legal_moves().iter()) else { break };
            position.play(mv);
            let foreseen = board.key_after(mv);
            board.play(mv, position.is_in_check());
            assert_eq!(board.key(), foreseen);
        }
    }
}

fn contents(board: &Board) -> impl PartialEq + std::fmt::Debug + use<> {
    let state = board.state;
    let pieces = (board.snapshot, board.us, board.kings, board.sides, board.groups[1..].to_vec());
    (pieces, board.key(), board.partial_keys(), state.hand, state.checkers)
}

#[test]
fn it_generates_the_legal_moves_and_knows_their_checks() {
    walk(60, |position, board| {
        let (threats, mut ours, mut theirs) = (board.threats(), Vec::new(), MoveList::new());
        if board.in_check() {
            board.evasions(&mut |mv| ours.push(mv));
        } else {
            board.noisy_moves(&mut |mv| ours.push(mv));
            board.quiet_moves(|_| ALL, &mut |mv| ours.push(mv));
            board.drops(|_| ALL, &mut |mv| ours.push(mv));
        }
        ours.retain(|&mv| board.is_legal(&threats, mv));
        generate::<Legal>(position, &mut theirs);
        ours.sort_by_key(|mv| mv.raw());
        theirs.as_mut_slice().sort_by_key(|mv| mv.raw());
        assert_eq!(ours, theirs.as_slice(), "{position:?}");
        for mv in ours {
            assert_eq!(
                board.gives_check(&threats, mv),
                position.gives_check_move32(mv),
                "{position:?} {mv}"
            );
        }
    });
}

#[test]
fn playing_and_undoing_keep_it_whole() {
    walk(8, |position, board| {
        let before = contents(board);
        assert_eq!(before, contents(&Board::new(position)));
        for &mv in position.legal_moves().iter() {
            board.play(mv, position.gives_check_move32(mv));
            board.undo(mv);
        }
        assert_eq!(before, contents(board));
    });
}

#[test]
fn a_move_from_another_position_is_completed_only_if_it_is_legal() {
    let mut seen: Vec<ShortMove> = Vec::new();
    walk(12, |position, board| {
        seen.extend(position.legal_moves().iter().map(|mv| mv.to_move()));
        let threats = board.threats();
        for &short in seen.iter().rev().take(600) {
            let completed = board.complete(short).filter(|&mv| board.is_legal(&threats, mv));
            assert_eq!(completed, position.check_move(short).ok(), "{position:?} {short}");
        }
    });
}

#[test]
fn a_lance_behind_its_king_does_not_excuse_a_pawn_drop_mate() {
    let sfen = "8l/6+S+N1/7pk/7s1/9/7N1/9/9/K8 b P 1";
    let position = Position::from_sfen(sfen).unwrap();
    let board = Board::new(&position);
    let drop = super::generate::drop_move(PAWN, 3);
    assert!(position.check_move(drop.to_move()).is_err());
    assert!(!board.is_legal(&board.threats(), drop));
}

#[test]
fn exchanges_agree() {
    let (mut all, mut differing) = (0, 0);
    walk(12, |position, board| {
        for &mv in position.legal_moves().iter() {
            let gain = shogi::exchange::gain(position, mv);
            all += 1;
            differing += u32::from(!board.see_ge(mv, gain) || board.see_ge(mv, gain + 1));
        }
    });
    assert!(all > 50_000 && differing == 0, "{differing} of {all}");
}

#[test]
fn it_finds_most_mates_in_one_and_no_false_one() {
    let (mut mates, mut found) = (0, 0);
    walk(300, |position, board| {
        mates += u32::from(!board.in_check() && position.mate_in_one().is_some());
        if let Some(mv) = board.mate_in_one().filter(|_| !board.in_check()) {
            assert!(position.is_legal_move32(mv), "{position:?} {mv}");
            position.play(mv);
            assert!(position.is_mated(), "{position:?}");
            position.undo(mv);
            found += 1;
        }
    });
    assert!(mates > 500 && found * 10 > mates * 8, "{found} of {mates}");
}

#[test]
fn declarations_and_short_cycles_agree() {
    let (mut declarations, mut cycles) = (0, 0);
    walk(200, |position, board| {
        if !board.kings.contains(&NOWHERE) {
            let declares = !board.in_check() && board.can_declare_win();
            assert_eq!(declares, position.can_declare_win(), "{position:?}");
            declarations += u32::from(declares);
        }
        let expected = match position.repetition_type() {
            _ if position.repetition_distance().abs() > rules::LONGEST_CYCLE.into() => None,
            Repetition::Draw => Some(Cycle::Drawn),
            Repetition::Win | Repetition::Superior => Some(Cycle::Won),
            Repetition::Lose | Repetition::Inferior => Some(Cycle::Lost),
            _ => None,
        };
        assert_eq!(board.cycle(), expected, "{position:?}");
        cycles += u32::from(expected.is_some());
    });
    assert!(declarations > 10 && cycles > 3, "{declarations} {cycles}");
}
