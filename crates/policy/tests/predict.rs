//! The embedded policy, through its public interface.

use kansosen_policy::{Level, Policy};
use messages::ErrorKind;
use shogi::{History, Position, STARTPOS};

fn after(sfen: &str, moves: &str) -> History {
    let mut history = History::new(Position::from_sfen(sfen).unwrap());
    for usi in moves.split_whitespace() {
        history.play(history.position().parse_move(usi).unwrap());
    }
    history
}

fn likeliest(history: &History) -> String {
    Policy::embedded().predict(history, Level::Pro)[0].mv.to_usi()
}

#[test]
fn every_legal_move_gets_a_share_even_without_kings() {
    let mut random = fastrand::Rng::with_seed(1);
    for sfen in [
        STARTPOS,
        "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
        "4k4/9/4P4/9/9/9/9/9/9 b RBGSNLrb3g3s3n3l17p 1",
        "9/9/4g4/9/9/9/4G4/9/9 b RBNLrbsp 1",
        "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1",
    ] {
        let mut history = after(sfen, "");
        for _ in 0..200 {
            let predictions = Policy::embedded().predict(&history, Level::Amateur);
            let mut moves: Vec<_> = predictions.iter().map(|prediction| prediction.mv).collect();
            let mut legal: Vec<_> = history.position().legal_moves().iter().copied().collect();
            moves.sort_by_key(|mv| mv.raw());
            legal.sort_by_key(|mv| mv.raw());
            assert_eq!(moves, legal);
            let Some(&mv) = random.choice(&moves) else { break };
            assert!(predictions.is_sorted_by(|a, b| a.probability >= b.probability));
            assert!(predictions.iter().all(|prediction| prediction.probability > 0.0));
            let total: f64 = predictions.iter().map(|prediction| prediction.probability).sum();
            assert!((total - 1.0).abs() < 1e-9, "{total}");
            history.play(mv);
        }
    }
}

#[test]
fn it_plays_what_any_player_would() {
    assert!(["2g2f", "7g7f"].contains(&likeliest(&after(STARTPOS, "")).as_str()));
    assert_eq!(likeliest(&after(STARTPOS, "7g7f 3c3d 8h2b+")), "3a2b");
    assert_eq!(likeliest(&after(STARTPOS, "2g2f 3c3d 2f2e 4a3b 2e2d")), "2c2d");
}

#[test]
fn the_level_matters_and_nothing_else_does() {
    let (policy, history) = (Policy::embedded(), after(STARTPOS, "7g7f"));
    let pro = policy.predict(&history, Level::Pro);
    assert_ne!(policy.predict(&history, Level::Amateur), pro);
    let mut taken_back = after(STARTPOS, "7g7f 3c3d");
    taken_back.undo();
    assert_eq!(policy.predict(&taken_back, Level::Pro), pro);
}

#[test]
fn a_sealed_file_that_is_no_model_is_refused() {
    let format = storage::Format { kind: "policy", version: 1 };
    let file = models::policy();
    let sound = format.open(&file).unwrap();
    let not_a_number = [&f32::NAN.to_le_bytes(), &sound[4..]].concat();
    for payload in [&[], &sound[..sound.len() / 4], &sound[..sound.len() - 1], &not_a_number] {
        let refusal = Policy::from_bytes(&format.seal(payload)).err().unwrap();
        assert_eq!(refusal.kind(), ErrorKind::Damaged);
    }
}
