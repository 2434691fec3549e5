//! Each kind of reason on a small board, with the lines that an engine would give.

use super::ReasonKind::*;
use super::*;

/// Black's mistake, after which the game is still open.
fn diagnose(sfen: &str, played: &str, best: &str) -> Diagnosis {
    diagnose_at((0.58, 0.42), sfen, played, best)
}

fn diagnose_at(win_rates: (f64, f64), sfen: &str, played: &str, best: &str) -> Diagnosis {
    let position = &Position::from_sfen(&format!("{sfen} 1")).unwrap();
    let [played, best] = &[played, best].map(|line| {
        let mut position = position.clone();
        let play = |usi| position.parse_move(usi).inspect(|&mv| position.play(mv)).unwrap();
        line.split(' ').map(play).collect::<Vec<_>>()
    });
    Mistake { position, played, best, win_rates, missed_mate: None, allowed_mate: None }.diagnose()
}

fn main_reason(sfen: &str, played: &str, best: &str) -> (ReasonKind, String) {
    let reason = diagnose(sfen, played, best).reasons.remove(0);
    (reason.kind, reason.squares.iter().map(Square::to_string).collect::<Vec<_>>().join(" "))
}

#[test]
fn each_way_of_losing_a_piece_is_named_with_its_squares() {
    let cases = [
        (HungPiece, "5c 5d", "4k4/9/4p4/9/4S4/9/9/9/4K4 b -", "5e5d 5c5d", "5e4f"),
        (BadTrade, "5c 5d", "4k4/9/4g4/4p4/4S4/9/9/9/4K4 b -", "5e5d 5c5d", "5e4f"),
        (Fork, "4f 6h 2h", "4k4/9/9/9/9/9/9/7R1/4K4 b b", "5i6h B*4f 6h7h 4f2h+", "5i5h"),
        (Pin, "1e 3g 5i", "k8/9/9/9/8b/9/6S2/9/5K3 b p", "4i5i P*3f 5i5h 3f3g+", "3g4f"),
        (Skewer, "5c 5f 5i", "k8/9/9/9/9/5K3/9/9/4R4 b l", "4f5f L*5c 5f4f 5c5i+", "4f4g"),
        (
            DiscoveredAttack,
            "5a 5i",
            "k3r4/9/9/4s4/9/5R3/9/9/5K3 b -",
            "4i5i 5d4e 5i6h 4e4f",
            "4i3h",
        ),
        (TrappedPiece, "4e", "k8/5g3/5p3/9/9/9/6N2/9/K8 b -", "3g4e 4c4d 9i9h 4d4e", "9i9h"),
        (
            LostMaterial,
            "1g 1i",
            "k8/9/9/7r1/9/9/9/9/K7L b -",
            "9i9h 2d2g+ 9h9i 2g1g 9i9h 1g1i",
            "1i1e",
        ),
    ];
    for (kind, squares, sfen, played, best) in cases {
        assert_eq!(main_reason(sfen, played, best), (kind, squares.into()), "{sfen}");
    }
}

#[test]
fn a_move_that_has_nothing_to_do_with_a_pin_is_not_credited_with_it() {
    let idle = main_reason("k8/9/9/9/8b/9/6S2/9/5K3 b -", "4i5i 9a9b 5i5h 1e3g+", "3g4f");
    assert_eq!(idle.0, LostMaterial);
}

#[test]
fn a_fork_has_the_name_that_players_give_it() {
    use motifs::Fork::{KingAndRook, Knight, Plain, Silver};
    let cases = [
        (KingAndRook, "4k4/9/9/9/9/9/9/7R1/4K4 b b", "5i6h B*4f 6h7h 4f2h+", "5i5h"),
        (Silver, "4k4/9/9/9/9/9/9/3R5/K4G3 b s", "4i4h S*5i 6h6g 5i4h+", "9i9h"),
        (Knight, "4k4/9/9/9/9/9/9/3G5/K4G3 b n", "4i4h N*5f 4h4g 5f6h+", "9i9h"),
        (Plain, "4k4/9/9/9/9/9/9/3G5/K6G1 b b", "2i2h B*4f 2h1h 4f6h+", "9i9h"),
    ];
    for (name, sfen, played, best) in cases {
        let Detail::Gain(gain) = diagnose(sfen, played, best).reasons.remove(0).detail else {
            panic!("{sfen}")
        };
        assert!(matches!(gain.motif, Some(Motif::Fork { name: found, .. }) if found == name));
    }
}

#[test]
fn a_loss_is_no_reason_if_it_is_not_the_mistakes_doing() {
    let lost_anyway = ("4k4/9/9/4p4/4S4/9/9/9/4K4 b -", "5i5h 5d5e", "5i6h 5d5e");
    let given_away = ("4k4/9/9/9/9/9/9/9/4K4 b G", "5i5h 5a4a G*4b 4a4b", "5i6h");
    let even_trade = ("4k4/9/4g4/4s4/4S4/9/9/9/4K4 b -", "5e5d 5c5d", "5e4f");
    for (sfen, played, best) in [lost_anyway, given_away, even_trade] {
        assert_eq!(main_reason(sfen, played, best), (Positional, String::new()), "{sfen}");
    }
}

#[test]
fn an_attack_that_stood_before_the_move_was_a_threat_and_the_better_move_meets_it() {
    let was_threatened = |diagnosis: &Diagnosis| matches!(&diagnosis.reasons[0].detail, Detail::Gain(gain) if gain.was_threatened);
    let left = diagnose("4k4/9/4g4/4p4/4S4/9/9/9/4K4 b -", "5i5h 5d5e", "5e4f");
    assert!(was_threatened(&left));
    assert_eq!(left.remedy, Some(Remedy::Saves(Square::from_usi("5e").unwrap())));
    let walked_in = diagnose("4k4/9/4p4/9/4S4/9/9/9/4K4 b -", "5e5d 5c5d", "5e4f");
    assert_eq!((was_threatened(&walked_in), walked_in.remedy), (false, None));
}

#[test]
fn a_mate_was_either_threatened_or_walked_into() {
    let ignored = diagnose_at((0.5, 0.0), "4k4/9/9/9/9/9/4p4/9/4K3L b g", "1i1h G*5h", "5i4h");
    assert_eq!((ignored.reasons[0].kind, ignored.remedy), (IgnoredThreat, Some(Remedy::Parries)));
    let walked_in = diagnose_at((0.5, 0.0), "4k4/9/9/9/9/9/4p4/5K3/9 b g", "4h5i G*5h", "4h5g");
    assert_eq!(walked_in.reasons[0].kind, AllowedMate);
}

#[test]
fn a_threat_of_mate_comes_with_its_mate() {
    let sfen = "4k4/9/9/9/9/4p4/9/9/5K3 b g";
    let found = diagnose_at((0.5, 0.3), sfen, "4i5i 5f5g", "4i3h").reasons.remove(0);
    assert_eq!((found.kind, found.threat()[0].to_usi()), (AllowedThreat, "G*5h".into()));
    let sfen = "4k4/9/9/4P4/9/9/9/9/4K4 b G";
    assert_eq!(diagnose_at((0.8, 0.5), sfen, "5i5h", "5d5c").reasons[0].kind, MissedThreat);
}

#[test]
fn a_chance_that_was_missed_starts_before_the_move() {
    let capture = main_reason("4k4/9/9/4s4/4P4/9/9/9/4K4 b -", "5i5h 5d6c", "5e5d 5a5b");
    assert_eq!(capture, (MissedCapture, "5e 5d".into()));
    let fork = main_reason("9/1r3k3/9/9/9/9/9/9/4K4 b B", "5i5h 4b3b", "B*6d 4b3b 6d8b+");
    assert_eq!(fork, (MissedTactic, "6d 4b 8b".into()));
}

#[test]
fn a_promotion_counts_if_the_better_move_stops_it() {
    let sfen = "k8/9/9/9/7r1/9/9/6G2/K8 b -";
    let dragon = main_reason(sfen, "3h4h 2e2g+ 9i9h", "9i9h 9a9b");
    assert_eq!(dragon, (AllowedPromotion, "2g".into()));
    assert_eq!(main_reason(sfen, "3h4h 2e2g+ 9i9h", "3h3i 2e2g+ 9i9h").0, Positional);
}

#[test]
fn a_castle_is_broken_when_its_king_is_left_short_of_guards() {
    let sfen = "k8/9/9/9/9/9/5s3/6SK1/5G3 b -";
    let broken = diagnose_at((0.6, 0.45), sfen, "2h1h 4g3h+ 4i3h", "3h4g").reasons;
    let castle = broken.iter().find(|reason| reason.kind == BrokenCastle).unwrap();
    assert_eq!(castle.detail, Detail::Guards(2, 1));
}
