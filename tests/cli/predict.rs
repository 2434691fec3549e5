//! `kansosen predict`, and `kansosen study policy`, which makes its model.

use crate::strict::Value;

use crate::run::kansosen;

const BISHOP_EXCHANGE: &str = "7g7f 3c3d 8h2b+ 3a2b B*4e";

fn game(moves: &str) -> String {
    format!("position startpos moves {moves}\n")
}

fn predict(options: &[&str], input: &str) -> Vec<Value> {
    kansosen(&[&["predict", "-", "--format", "json"], options].concat(), input).json()
}

fn probabilities(entry: &Value) -> Vec<f64> {
    let human = entry["human"].items();
    human.iter().map(|human| human["probability"].number()).collect()
}

#[test]
fn json_lists_the_likeliest_moves_of_every_position() {
    let input = format!(r#"{{"id": "g1", "start": "startpos", "moves": "{BISHOP_EXCHANGE}"}}"#);
    let game = &predict(&[], &input)[0];
    assert_eq!((&game["id"], &game["level"]), (&"g1".into(), &"pro".into()));
    assert_eq!(game["moves"].items().len(), 5);
    let recapture = &game["moves"][3];
    assert_eq!((&recapture["ply"], &recapture["played"]), (&4.into(), &"3a2b".into()));
    assert_eq!(recapture["human"][0]["move"], "3a2b");
    assert_eq!(recapture["human"][0]["probability"], recapture["played_probability"]);
    assert_eq!((&game["final"]["ply"], probabilities(&game["final"]).len()), (&6.into(), 5));

    let all = probabilities(&predict(&["--top", "600"], &input)[0]["moves"][0]);
    assert_eq!(all.len(), 30);
    assert!((all.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    assert_ne!(predict(&["--level", "amateur"], &input)[0]["moves"], game["moves"]);
}

#[test]
fn later_moves_and_jobs_change_nothing() {
    let input = [BISHOP_EXCHANGE, "7g7f 3c3d 8h2b+", "7g7f 3c3d 8h2b+ 8b2b"].map(game).concat();
    let games = predict(&["--jobs", "1"], &input);
    assert_eq!(predict(&["--jobs", "3"], &input), games);
    assert_eq!(games[0]["moves"][3]["human"], games[1]["final"]["human"]);
    assert_eq!(games[0]["moves"][3]["human"], games[2]["moves"][3]["human"]);
}

#[test]
fn the_text_speaks_the_readers_language() {
    let english = kansosen(&["predict", "-", "--level", "amateur"], &game(BISHOP_EXCHANGE)).out;
    assert!(
        english.contains("not a beginner") && english.contains("Moves played: 5."),
        "{english}"
    );
    assert!(english.lines().any(|line| line.starts_with("   1  P-76 ")), "{english}");
    let japanese = kansosen(&["predict", "-", "--lang", "ja"], &game(BISHOP_EXCHANGE)).out;
    assert!(japanese.contains("▲７六歩") && japanese.contains("次の一手"), "{japanese}");
}

#[test]
fn a_mated_side_has_nothing_to_play() {
    let ran = kansosen(&["predict", "4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1"], "");
    assert!(ran.code == Some(0) && ran.out.contains("no legal move"), "{}{}", ran.out, ran.err);
}

#[test]
fn a_bad_game_is_reported_and_the_rest_are_predicted() {
    let ran = kansosen(&["predict", "-", "--format", "json"], &["7g7e", "7g7f"].map(game).concat());
    assert_eq!((ran.code, ran.out.lines().count()), (Some(1), 1));
    assert!(ran.err.contains("7g7e"), "{}", ran.err);
}

#[test]
fn a_wrong_policy_file_is_named() {
    for path in ["Cargo.toml", "no-such-policy.bin"] {
        let ran = kansosen(&["predict", "-", "--policy", path], &game("7g7f"));
        assert!(ran.code == Some(1) && ran.out.is_empty() && ran.err.contains(path), "{}", ran.err);
    }
}

#[test]
fn a_retrained_policy_plays_like_its_games() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a.bin", "b.bin"].map(|name| folder.path().join(name).display().to_string());
    let games = game("1i1h 9a9b 5i5h 5a5b").repeat(20);
    for path in &paths {
        let ran =
            kansosen(&["study", "policy", "--pro", "-", "--epochs", "30", "-o", path], &games);
        assert!(ran.code == Some(0) && ran.err.contains("top-1 100.0%"), "{}", ran.err);
    }
    assert!(std::fs::read(&paths[0]).unwrap() == std::fs::read(&paths[1]).unwrap());
    let first_move =
        |options: &[&str]| predict(options, &game("7g7f"))[0]["moves"][0]["human"][0].clone();
    assert_eq!(first_move(&["--policy", &paths[0]])["move"], "1i1h");
    assert_ne!(first_move(&[])["move"], "1i1h");
}

#[test]
fn training_without_moves_says_so_and_keeps_the_old_policy() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("policy.bin").display().to_string();
    std::fs::write(&path, "old").unwrap();
    let ran = kansosen(&["study", "policy", "--amateur", "-", "-o", &path], "position startpos\n");
    assert!(ran.code == Some(1) && ran.err.contains("no moves to learn from"), "{}", ran.err);
    assert_eq!(std::fs::read(&path).unwrap(), b"old");
    assert_eq!(kansosen(&["study", "policy", "-o", &path], "").code, Some(2));
}

/// A game, a tiny network, and what PyTorch made of them. The folder's README says how.
fn parity(name: &str) -> String {
    format!("{}/tests/parity/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn parity_game() -> String {
    std::fs::read_to_string(parity("game.usi")).unwrap()
}

fn played_probabilities(game: &Value) -> Vec<f64> {
    let moves = game["moves"].items();
    moves.iter().map(|entry| entry["played_probability"].number()).collect()
}

#[test]
fn a_network_gives_what_pytorch_gave() {
    let ours =
        played_probabilities(&predict(&["--policy", &parity("policy.onnx")], &parity_game())[0]);
    let theirs = std::fs::read_to_string(parity("chances.txt")).unwrap();
    assert_eq!(ours.len(), theirs.lines().count());
    for (ours, theirs) in ours.into_iter().zip(theirs.lines()) {
        assert!((ours / theirs.parse::<f64>().unwrap() - 1.0).abs() < 1e-4, "{ours}, {theirs}");
    }
}

#[test]
fn a_blend_is_a_geometric_mean() {
    let (network, input) = (parity("policy.onnx"), game("7g7f"));
    let log_odds = |options: &[&str]| {
        let first = predict(&[options, &["--top", "30"]].concat(), &input)[0]["moves"][0].clone();
        let predicted = first["human"].items();
        let edge = predicted.iter().find(|human| human["move"] == "1g1f").unwrap();
        (first["played_probability"].number() / edge["probability"].number()).ln()
    };
    let expected = 0.25 * log_odds(&["--policy", &network]) + 0.75 * log_odds(&[]);
    assert!((log_odds(&["--policy", &network, "--blend", "0.25"]) - expected).abs() < 1e-4);
    assert_eq!(kansosen(&["predict", "-", "--policy", &network, "--blend", "2"], "").code, Some(2));
}

#[test]
fn a_wrong_network_is_refused_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("policy.onnx").display().to_string();
    let sound = std::fs::read(parity("policy.onnx")).unwrap();
    // The metadata comes last: the key, two bytes of protobuf, and the version.
    let changed = |from_end: usize, byte| {
        let mut bytes = sound.clone();
        bytes[sound.len() - from_end] = byte;
        bytes
    };
    for (bytes, told) in [
        (sound[..sound.len() / 2].to_vec(), "damaged"),
        (changed(4, b'x'), "Kansosen's planes"),
        (changed(1, b'2'), "version 2"),
        (Vec::new(), "not a policy"),
    ] {
        std::fs::write(&path, bytes).unwrap();
        let ran = kansosen(&["predict", "-", "--policy", &path], &game("7g7f"));
        assert!(ran.code == Some(1) && ran.err.contains(told), "{told}: {}", ran.err);
    }
}

#[test]
fn planes_are_what_the_trainer_was_given_less_odd_endings() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("planes.bin").display().to_string();
    let games = parity_game().repeat(10) + &game("7g7f timeout");
    let planes = |options: &[&str]| {
        let ran =
            kansosen(&[&["study", "planes", "--pro", "-", "-o", &path], options].concat(), &games);
        assert_eq!(ran.code, Some(0), "{}", ran.err);
        (std::fs::read(&path).unwrap(), ran.err)
    };
    let (filtered, said) = planes(&[]);
    assert!(said.contains("1 of 11 games is left out"), "{said}");
    assert_eq!(storage::fingerprint(&filtered), "85f6f05a");
    assert_eq!(planes(&["--endings", "any"]).0.len() - filtered.len(), 951, "one more row");
}

#[test]
fn an_informed_prediction_depends_on_neither_later_moves_nor_jobs() {
    let input = [BISHOP_EXCHANGE, "7g7f 3c3d 8h2b+ 8b2b"].map(game).concat();
    let informed = |jobs| predict(&["--informed", "--nodes", "2000", "--jobs", jobs], &input);
    let (games, plain) = (informed("1"), predict(&[], &input));
    assert_eq!(informed("3"), games);
    assert_eq!(games[0]["moves"][3]["human"], games[1]["moves"][3]["human"]);
    assert_ne!(games[0]["final"]["human"], plain[0]["final"]["human"]);
    assert!(games[0]["informed"]["nodes"] == 2000 && !plain[0].has("informed"));
    assert_eq!(kansosen(&["predict", "-", "--nodes", "5"], &input).code, Some(2));
}

#[test]
fn informed_weights_are_fitted_to_enough_held_out_moves() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("informed.bin").display().to_string();
    let fit = |copies| {
        let command = ["study", "informed", "--pro", "-", "--nodes", "50", "-o", &path];
        kansosen(&command, &parity_game().repeat(copies))
    };
    let ran = fit(10);
    assert!(ran.code == Some(1) && ran.err.contains("too few pro positions"), "{}", ran.err);
    let ran = fit(40);
    assert!(ran.code == Some(0) && ran.err.contains("cross-validated"), "{}", ran.err);
    let likelihood = |options: &[&str]| {
        let games = predict(&[&["--informed", "--nodes", "50"], options].concat(), &parity_game());
        played_probabilities(&games[0]).into_iter().map(f64::ln).sum::<f64>()
    };
    assert!(likelihood(&["--weights", &path]) > likelihood(&[]));
}
