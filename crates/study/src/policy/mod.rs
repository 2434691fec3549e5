//! Trains the human move policy on recorded games.

mod examples;
mod informed;
mod learner;
mod planes;
mod selection;
mod shortlist;
mod validation;

use fastrand::Rng;
use messages::{Error, error};
use policy::{Level, Model};

pub use self::informed::{Fit, Fitter};
pub use examples::Record;
use examples::{Example, Lesson};
use learner::Learner;
pub use planes::{Written, write_planes};
pub use selection::Selection;
use shortlist::Shortlist;
pub use validation::Agreement;

/// Examples take about 300 kB a game, and are made for at most this many games at once. Making them
/// is the slow part, so a collection that fits keeps its examples for every epoch.
const GAMES_AT_ONCE: usize = 12_000;
const BATCH: usize = 256;
/// The last epochs, which have no self-play.
const PEOPLES_EPOCHS: usize = 2;
/// After each epoch but the last, one held-out position in this many is scored.
const INTERIM_STRIDE: usize = 15;
/// The level with more moves is thinned towards the other's number, but no further than this.
const LEAST_SHARE: f32 = 0.5;

pub struct Settings {
    pub epochs: usize,
    pub selection: Selection,
    pub seed: u64,
}

/// How training stands after an epoch.
pub struct Epoch {
    /// From 1.
    pub number: usize,
    /// The mean loss on the shortlists, which is lower than a loss over all legal moves.
    pub shortlist_loss: f64,
    /// On the held-out games, for each level that has some.
    pub validation: Vec<(Level, Agreement)>,
}

/// Trains a policy, calibrated on the held-out games. Each `self_play` game is learned from once,
/// among people's games, and the last epochs are people's alone. The result depends only on the
/// arguments, not on the number of threads.
pub fn train(
    records: &[Record],
    self_play: &[Record],
    settings: &Settings,
    mut report: impl FnMut(&Epoch),
) -> Result<Model, Error> {
    let (held_out, training) = settings.selection.split(records);
    if training.iter().all(|record| record.moves.is_empty()) {
        return Err(error!(NotEnoughData, "policy.no_moves"));
    }
    let mut random = Rng::with_seed(settings.seed);
    let shares = shares(&training);
    let (mut lessons, precedents) = Lesson::prepare(&training);
    random.shuffle(&mut lessons);
    let shortlist = Shortlist::fit(&lessons, &precedents);
    let mut learner = Learner::new(random.fork());
    let mut model = Model { network: learner.network(), precedents, inverse_temperature: [1.0; 2] };
    let groups = lessons.len().div_ceil(GAMES_AT_ONCE);
    let (mut examples, rounds) = (Vec::new(), (groups * settings.epochs) as f32);
    let mut self_play: Vec<_> = self_play.iter().map(Lesson::apart).collect();
    random.shuffle(&mut self_play);
    let mixed_rounds = groups * settings.epochs.saturating_sub(PEOPLES_EPOCHS).max(1);
    let mut self_play = self_play.chunks(self_play.len().div_ceil(mixed_rounds).max(1));
    for epoch in 0..settings.epochs {
        let mut shortlist_loss = 0.0;
        for (n, group) in lessons.chunks(lessons.len().div_ceil(groups)).enumerate() {
            if epoch == 0 || groups > 1 {
                examples.clear();
                examples = Example::draw(group, &model.precedents, &shortlist, random.u64(..));
            }
            let progress = |share| ((epoch * groups + n) as f32 + share) / rounds;
            let added = self_play.next().map_or_else(Vec::new, |games| {
                Example::draw(games, &model.precedents, &shortlist, random.u64(..))
            });
            let both = examples.iter().chain(&added);
            shortlist_loss +=
                pass(both, shares, &mut learner, &mut random, progress) / groups as f64;
        }
        model.network = learner.network();
        let stride = if epoch + 1 == settings.epochs { 1 } else { INTERIM_STRIDE };
        let validation = validation::calibrate(&mut model, &held_out, stride);
        report(&Epoch { number: epoch + 1, shortlist_loss, validation });
    }
    Ok(model)
}

/// Learns from each level's share of `examples`, and returns the mean loss. `progress` turns a share
/// of this pass into a share of all training.
fn pass<'a>(
    examples: impl Iterator<Item = &'a Example>,
    shares: [f32; 2],
    learner: &mut Learner,
    random: &mut Rng,
    progress: impl Fn(f32) -> f32,
) -> f64 {
    let mut chosen: Vec<_> =
        examples.filter(|example| random.f32() < shares[example.level as usize]).collect();
    random.shuffle(&mut chosen);
    let learn =
        |(n, batch)| learner.learn(batch, progress((n * BATCH) as f32 / chosen.len() as f32));
    chosen.chunks(BATCH).enumerate().map(learn).sum::<f64>() / chosen.len().max(1) as f64
}

fn shares(training: &[&Record]) -> [f32; 2] {
    let [pro, amateur] = Level::ALL.map(|level| {
        let games = training.iter().filter(|record| record.level == level);
        games.map(|record| record.moves.len()).sum::<usize>() as f32
    });
    if pro == 0.0 || amateur == 0.0 {
        return [1.0; 2];
    }
    [amateur / pro, pro / amateur].map(|share| share.clamp(LEAST_SHARE, 1.0))
}

#[cfg(test)]
mod tests {
    use policy::precedents::Key;
    use shogi::{Game, History, Position, Step};

    use super::*;

    fn record(first_move: &str, level: Level) -> Record {
        let mut game = Game::new(Position::start());
        game.add(Game::ROOT, Step::Move(game.start().parse_move(first_move).unwrap()));
        Record::new(&game, level)
    }

    #[test]
    fn the_first_games_of_each_level_are_held_out_up_to_a_tenth() {
        let records: Vec<_> =
            (0..60).map(|n| record("7g7f", Level::ALL[usize::from(n % 3 == 0)])).collect();
        let (held_out, training) = Selection { hold_out: 3, papers_endings: false }.split(&records);
        let places =
            held_out.iter().map(|&held| records.iter().position(|it| std::ptr::eq(it, held)));
        assert_eq!(places.flatten().collect::<Vec<_>>(), [1, 2, 4, 0, 3]);
        assert_eq!(training.len(), 55);
    }

    #[test]
    fn a_game_is_no_precedent_for_itself() {
        let records =
            ["7g7f", "7g7f", "7g7f", "2g2f", "2g2f", "5g5f"].map(|mv| record(mv, Level::Pro));
        let (lessons, precedents) = Lesson::prepare(&records.each_ref());
        let start = History::new(Position::start());
        let keys = [0, 3, 5]
            .map(|n| Key::of_step(&start, Level::Pro, records[n].moves[0]).next().unwrap());
        assert_eq!(keys.map(|key| precedents.all().games(key)), [3, 2, 0]);
        assert_eq!(keys.map(|key| lessons[0].precedent_view(&precedents).games(key)), [2, 2, 0]);
        assert_eq!(keys.map(|key| lessons[3].precedent_view(&precedents).games(key)), [3, 0, 0]);
    }
}
