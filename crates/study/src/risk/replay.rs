//! The forecasts that a review would make of a game, from its rows, by models that never saw its players.

use fallibility::{Belief, PlayerLevel, PlayerModel, Rank, Strengths};
use rayon::prelude::*;
use serde_json::{Value, json};
use shogi::Color;

use super::{FOLDS, Row, player};

/// What was forecast for one row.
#[derive(Clone, Debug)]
pub struct Guess {
    pub risks: [f64; 3],
    pub practical_win_rate: f64,
    /// The searched moves, likeliest first, each with its chance and expected loss.
    pub choices: Vec<(String, f64, f64)>,
    /// What all the mover's moves in that game say of their strength.
    pub shown: Belief,
}

/// The strengths that `--level auto` assumes at each row of one game, and what each side showed.
pub(super) fn replay(model: &PlayerModel, game: &[&Row]) -> (Vec<[f64; 2]>, [Belief; 2]) {
    let prior = |side| {
        let row = game.iter().find(|row| row.mover() == side);
        row.and_then(|row| Belief::stated(row.rank.as_deref(), row.main_time))
            .unwrap_or_else(Belief::anyone)
    };
    let priors = [Color::Black, Color::White].map(prior);
    let mut strengths = Strengths::new([PlayerLevel::Auto; 2], priors, !game[0].is_handicap);
    let each = |row: &&Row| {
        let (assumed, (plain, place)) =
            (strengths.assumed(row.mover()), row.evidence.without_main(row.place));
        strengths.observe(row.mover(), model.judge_move(&plain, place, row.first_loss));
        assumed
    };
    (game.iter().map(each).collect(), strengths.shown())
}

pub fn guesses(model: &PlayerModel, game: &[&Row]) -> Vec<Guess> {
    let (assumed, shown) = replay(model, game);
    let guess = |(row, strengths): (&&Row, [f64; 2])| {
        let options = model.options(&row.evidence, row.clock);
        let probes = row.evidence.probes.iter().zip(options.chances(strengths[0])).enumerate();
        let mut choices: Vec<_> = probes
            .map(|(place, (probe, chance))| {
                (probe.usi.clone(), chance, options.loss(place, strengths[0]))
            })
            .collect();
        choices.sort_by(|a, b| b.1.total_cmp(&a.1));
        Guess {
            risks: options.risks(strengths[0]),
            practical_win_rate: model.practical_win_rate(&row.evidence, &options, strengths),
            choices,
            shown: shown[row.mover().to_index()],
        }
    };
    game.iter().zip(assumed).map(guess).collect()
}

/// Each row's guess, by a model fitted to the other four fifths of the players.
pub fn held_out(rows: &[&Row]) -> Vec<Guess> {
    let of_fold = |fold| {
        let model = player::fit(rows, |row| row.fold() != fold);
        rows.chunk_by(|a, b| a.is_of_game(b)).flat_map(|game| guesses(&model, game)).collect()
    };
    let folds: Vec<Vec<Guess>> = (0..FOLDS).into_par_iter().map(of_fold).collect();
    rows.iter().enumerate().map(|(index, row)| folds[row.fold()][index].clone()).collect()
}

/// A line for each game, with those fields of `review --format json` that the rows can give.
pub fn json_lines(rows: &[&Row], guesses: &[Guess]) -> Vec<Value> {
    let position = |(row, guess): &(&&Row, &Guess)| {
        let choice = |(usi, chance, loss): &(_, _, _)| json!({ "move": usi, "probability": chance, "loss": loss });
        json!({
            "ply": row.ply, "played": row.played, "win_rate": row.win_rate, "loss": row.loss,
            "first_win_rate": shogi::Score::from_points(row.evidence.best_score()).win_rate(),
            "risk_10": guess.risks[0], "risk": guess.risks[1], "risk_50": guess.risks[2],
            "practical_win_rate": guess.practical_win_rate,
            "choices": guess.choices.iter().map(choice).collect::<Vec<_>>(),
        })
    };
    let game = |game: &[(&&Row, &Guess)]| {
        let [black, white] = [Color::Black, Color::White].map(|side| {
            let shown = game.iter().find(|it| it.0.mover() == side).map(|it| it.1.shown);
            let it = shown.unwrap_or_default().estimate();
            let rank = Rank::nearest(it.strength).to_string();
            json!({ "strength": it.strength, "low": it.low, "high": it.high, "rank": rank })
        });
        let moves: Vec<_> = game.iter().map(position).collect();
        json!({ "id": game[0].0.game, "players": { "black": black, "white": white }, "moves": moves })
    };
    let both: Vec<_> = rows.iter().zip(guesses).collect();
    both.chunk_by(|a, b| a.0.is_of_game(b.0)).map(game).collect()
}
