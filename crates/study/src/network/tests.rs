//! The trainer against the engine's own reading of its files, and against being interrupted.

use engine::Evaluation;
use fastrand::Rng;
use messages::ErrorKind;
use shogi::{Game, Position, Step};

use super::model::{WEIGHTS, Weights};
use super::samples::Seen;
use super::*;

const TRAINING: Training = Training {
    window: 2000,
    samples: 2 * 8192,
    rate: 0.001,
    decay: 0.1,
    preference: 0.1,
    lessons: 0.5,
};

fn random_game(plies: usize) -> HumanGame {
    let (mut game, mut position, mut random) =
        (Game::new(Position::start()), Position::start(), Rng::with_seed(5));
    let mut node = Game::ROOT;
    for _ in 0..plies {
        let mv = *random.choice(position.legal_moves().iter()).unwrap();
        position.play(mv);
        node = game.add(node, Step::Move(mv));
    }
    HumanGame::new(&game)
}

fn merged(weights: &Weights) -> Weights {
    let mut merged = Weights::zero();
    weights.merge_into(&mut merged);
    merged
}

#[test]
fn the_engine_scores_a_quantised_network_as_the_trainer_does() {
    let mut random = Rng::with_seed(1);
    let mut weights = Weights::initial(&mut random);
    weights[model::REGIONAL.start..model::PRESSURE.end].fill_with(|| 0.1 * (random.f32() - 0.5));
    let weights = merged(&weights);
    let evaluation = Evaluation::from_bytes(&weights.quantised().to_file(), 16).unwrap();
    let game = random_game(80);
    for position in (0..80).map(|plies| game.after(plies)) {
        let expected = 600.0 * weights.forward(&Seen::of(&position)).output;
        assert!((evaluation.score(&position) as f32 - expected).abs() < 15.0, "{position:?}");
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_output() {
    let mut weights = merged(&Weights::initial(&mut Rng::with_seed(2)));
    let position = Seen::of(&random_game(40).after(40));
    let (pass, mut gradient) = (weights.forward(&position), Weights::zero());
    weights.backward(&pass, 1.0, &mut gradient);
    let length: f32 = gradient.iter().map(|slope| slope * slope).sum();
    (0..WEIGHTS).for_each(|index| weights[index] += 1e-3 * gradient[index] / length);
    assert!((weights.forward(&position).output - pass.output - 1e-3).abs() < 2e-5);
}

#[test]
fn an_interrupted_run_ends_with_the_same_network() {
    let starts = [random_game(40)];
    let run = |interrupted: bool| {
        let directory = tempfile::tempdir().unwrap();
        let folder = Folder::open(directory.path()).unwrap();
        assert_eq!(
            train(&folder, &starts, TRAINING, |_, _| ()).unwrap_err().kind(),
            ErrorKind::NotEnoughData
        );
        let plan = Play { games: 4, nodes: 30, informed: false };
        play(&folder, &starts, plan, |_| ()).unwrap();
        assert_eq!(train(&folder, &starts, TRAINING, |_, _| ()).unwrap().held_out, None);
        if interrupted {
            std::fs::remove_file(folder.network(1)).unwrap();
            play(&folder, &[], plan, |_| ()).unwrap();
            train(&folder, &starts, TRAINING, |_, _| panic!("every step was saved")).unwrap();
        }
        assert_eq!(folder.generation(), 2);
        std::fs::read(folder.network(1)).unwrap()
    };
    assert!(run(true) == run(false));
}

#[test]
fn a_trainer_of_version_1_resumes_with_no_weights_for_attacks() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("trainer.bin");
    let mut words = vec![2u32.to_le_bytes(), 7u32.to_le_bytes()];
    words.resize(2 + 3 * (WEIGHTS - model::PRESSURE.len()), 0.5f32.to_le_bytes());
    storage::Format { kind: "network-trainer", version: 1 }
        .save(&path, words.as_flattened())
        .unwrap();
    let adam = adam::Adam::resume(&path).unwrap();
    assert_eq!((adam.generation, adam.step), (2, 7));
    for (index, &weight) in adam.weights.iter().enumerate() {
        assert_eq!(weight, if model::PRESSURE.contains(&index) { 0.0 } else { 0.5 });
    }
}

#[test]
fn the_scale_makes_forecasts_match_results() {
    let forecasts = [(0.5, 0.7311), (-1.0, 0.1192)];
    assert!((scale::best_scale(&forecasts) - 2.0).abs() < 0.01);
}
