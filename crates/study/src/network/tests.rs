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
    result_share: 0.05,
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
    let (pass, mut gradient) = (weights.forward(&position), gradient::Gradient::zero());
    weights.backward(&pass, 1.0, &mut gradient);
    let gradient = gradient.settled();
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
fn a_trainer_of_an_earlier_version_resumes_with_the_network_that_it_had() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("trainer.bin");
    let position = Seen::of(&random_game(40).after(40));
    // The outputs are those of the trainer of version 2.
    for (version, weights, output) in [(1, 2_102_752, 0.34947), (2, 2_293_216, -0.13819)] {
        let mut random = Rng::with_seed(7);
        let mut words = vec![2u32.to_le_bytes(), 7u32.to_le_bytes()];
        words.resize_with(2 + 3 * weights, || (0.3 * (random.f32() - 0.5)).to_le_bytes());
        let format = storage::Format { kind: "network-trainer", version };
        format.save(&path, words.as_flattened()).unwrap();
        let adam = adam::Adam::resume(&path, &path).unwrap();
        assert_eq!((adam.generation, adam.step), (2, 7));
        let found = merged(&adam.weights).forward(&position).output;
        assert!((found - output).abs() < 1e-4, "{found}");
    }
}

#[test]
fn training_can_start_from_a_network_file() {
    let directory = tempfile::tempdir().unwrap();
    let (state, last) = (directory.path().join("trainer.bin"), directory.path().join("last.bin"));
    let mut random = Rng::with_seed(1);
    let mut weights = Weights::initial(&mut random);
    weights[model::REGIONAL].fill_with(|| 0.1 * (random.f32() - 0.5));
    let file = merged(&weights).quantised().to_file();
    std::fs::write(&last, &file).unwrap();
    let resumed = adam::Adam::resume(&state, &last).unwrap().weights;
    assert!(merged(&resumed).quantised().to_file() == file);
}

#[test]
fn varied_starts_have_handicaps_and_others_have_none() {
    let games = [random_game(20)];
    let lacking = |is_varied| {
        let (starts, mut random) = (starts::Starts::new(&games, is_varied), Rng::with_seed(0));
        let drawn = (0..500).map(|_| starts.draw(&mut random).unwrap().setup());
        drawn.filter(|setup| setup.count(shogi::PieceType::ROOK) < 2).count()
    };
    assert!(lacking(true) > 5 && lacking(false) == 0);
}

#[test]
fn the_scale_makes_forecasts_match_results() {
    let forecasts = [(0.5, 0.7311), (-1.0, 0.1192)];
    assert!((scale::best_scale(&forecasts) - 2.0).abs() < 0.01);
}
