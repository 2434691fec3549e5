//! The model of a player: the first thought, corrected by what searches of growing depth see.
//!
//! For any strength it gives each option's chance, and the chances that the option then proves to
//! lose. Every other human figure is a sum over those.

pub mod doubt;
pub mod inputs;
pub mod network;

use serde::{Deserialize, Serialize};

use self::doubt::Doubt;
use self::inputs::{INPUTS, Inputs, effort};
use self::network::{Network, Outputs, STEPS, basis};
use crate::evidence::{lead, win_rate};
use crate::{Belief, Cause, Clock, Evidence, LOSSES, logistic};

/// The mean loss of a move that reaches none of [`STEPS`].
const SMALL_LOSS: f64 = 0.008;
pub const RESULT_TERMS: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerModel {
    pub network: Network,
    pub doubt: Doubt,
    /// The mean inputs of the moves played.
    pub usual: Vec<f32>,
    /// How much one move counts as evidence of strength. It is under 1, since one game's moves are
    /// not independent.
    pub trust: f64,
    /// The log odds of winning for each unit of the [`result_terms`].
    pub result: [f64; RESULT_TERMS],
}

/// One position as the model sees it, for players of every strength.
#[derive(Clone, Debug)]
pub struct Options {
    /// As in [`inputs::of`].
    pub outputs: Vec<Option<Outputs>>,
    win_rate: f64,
    /// With the [`doubt::board`]. Only a forecast has it, and only where there is a choice.
    doubt: Option<(Doubt, [f64; 3])>,
}

impl PlayerModel {
    pub(crate) fn is_sound(&self) -> bool {
        self.network.is_sound() && self.usual.len() == INPUTS && (0.0..=1.0).contains(&self.trust)
    }

    pub fn options(&self, evidence: &Evidence, clock: Clock) -> Options {
        self.options_with(evidence, clock, None)
    }

    /// The same, were one cause as usual.
    pub(crate) fn options_with(
        &self,
        evidence: &Evidence,
        clock: Clock,
        usual: Option<Cause>,
    ) -> Options {
        let inputs = inputs::of(evidence, clock, usual.map(|cause| (cause, &self.usual[..])));
        let is_doubted = evidence.main.is_some() && inputs.iter().flatten().count() > 1;
        let doubt = is_doubted.then(|| (self.doubt, doubt::board(evidence)));
        Options { doubt, ..Options::of(&self.network, &inputs, win_rate(evidence.best_score())) }
    }

    /// What a move says of its player's strength. `evidence` is from before the main search, `place`
    /// is the move's option there, and `loss` is as in [`first_loss`].
    pub fn judge_move(&self, evidence: &Evidence, place: usize, loss: f64) -> Belief {
        let options = self.options(evidence, Clock::default());
        Belief::from_fn(|strength| options.likelihood(place, loss, strength)).counted(self.trust)
    }

    /// `strengths` are the mover's and the opponent's.
    pub fn practical_win_rate(
        &self,
        evidence: &Evidence,
        options: &Options,
        strengths: [f64; 2],
    ) -> f64 {
        let terms = result_terms(evidence, options, strengths);
        logistic(terms.iter().zip(self.result).map(|(term, weight)| term * weight).sum())
    }
}

/// What a move lost by the readings of the positions before and after it, which know no later move.
pub fn first_loss(before: &Evidence, after: &Evidence) -> f64 {
    (win_rate(before.score) - win_rate(-after.score)).max(0.0)
}

/// What the practical win rate rests on: the lead, which is worth more between stronger players; what
/// the shorter searches make of it; what the mover is expected to give away; who is the stronger; and
/// whose king is safer.
pub fn result_terms(
    evidence: &Evidence,
    options: &Options,
    strengths: [f64; 2],
) -> [f64; RESULT_TERMS] {
    let short = evidence.main.map_or(evidence.score, |main| main.short_score);
    let (lead, shorter) = (lead(evidence.best_score()), lead(short).midpoint(lead(evidence.score)));
    let [amateur, pro] = basis(strengths[0].midpoint(strengths[1]));
    let safety = f64::from(evidence.enemy_danger).ln_1p() - f64::from(evidence.own_danger).ln_1p();
    [
        1.0,
        lead,
        lead.powi(3) / 4.0,
        lead * amateur.max(-1.0),
        lead * pro,
        lead.powi(3) / 4.0 * pro,
        shorter - lead,
        (shorter - lead) * effort(evidence),
        options.expected_loss(strengths[0]).sqrt(),
        ((strengths[0] - strengths[1]) / 4.0).clamp(-3.0, 3.0) * (1.0 - pro),
        safety,
        safety * pro,
    ]
}

impl Options {
    /// `win_rate` is the mover's, which no loss can pass.
    pub fn new(outputs: Vec<Option<Outputs>>, win_rate: f64) -> Self {
        Self { outputs, win_rate, doubt: None }
    }

    pub fn of(network: &Network, inputs: &[Option<Inputs>], win_rate: f64) -> Self {
        let outputs = inputs.iter().map(|inputs| inputs.as_ref().map(|it| network.run(it).0));
        Self::new(outputs.collect(), win_rate)
    }

    /// The chance that a player of this strength plays each option.
    pub fn chances(&self, strength: f64) -> Vec<f64> {
        let appeal = |it: &Option<Outputs>| it.map_or(f64::NEG_INFINITY, |it| it.appeal(strength));
        let top = self.outputs.iter().map(appeal).fold(f64::MIN, f64::max);
        let mut weights: Vec<_> = self.outputs.iter().map(|it| (appeal(it) - top).exp()).collect();
        let total = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        weights.iter_mut().for_each(|weight| *weight /= total);
        weights
    }

    /// The chance that an option's loss reaches each of [`STEPS`].
    pub fn loss_chances(&self, place: usize, strength: f64) -> [f64; STEPS.len()] {
        let mut chances =
            self.outputs[place].map(|it| it.loss_chances(strength)).unwrap_or_default();
        if let Some((doubt, board)) = self.doubt {
            doubt.mix(&mut chances, doubt::terms(board, strength), self.win_rate);
        }
        chances
    }

    /// An option's expected loss.
    pub fn loss(&self, place: usize, strength: f64) -> f64 {
        let chances = self.loss_chances(place, strength);
        let mut sum = (1.0 - chances[0]) * SMALL_LOSS;
        for (step, chance) in chances.iter().enumerate() {
            let next = STEPS.get(step + 1).unwrap_or(&1.0).min(self.win_rate.max(STEPS[step]));
            sum += (chance - chances.get(step + 1).unwrap_or(&0.0)) * STEPS[step].midpoint(next);
        }
        sum.min(self.win_rate)
    }

    fn mean(&self, strength: f64, of: impl Fn(usize) -> f64) -> f64 {
        self.chances(strength).iter().enumerate().map(|(place, chance)| chance * of(place)).sum()
    }

    fn expected_loss(&self, strength: f64) -> f64 {
        self.mean(strength, |place| self.loss(place, strength))
    }

    /// The chance of losing each of [`LOSSES`], or more.
    pub fn risks(&self, strength: f64) -> [f64; 3] {
        LOSSES.map(|loss| {
            let step = STEPS.partition_point(|&step| step < loss);
            self.mean(strength, |place| self.loss_chances(place, strength)[step])
        })
    }

    /// How hard the position is: the chance of losing the first of [`STEPS`], or more.
    pub fn hardness(&self, strength: f64) -> f64 {
        self.mean(strength, |place| self.loss_chances(place, strength)[0])
    }

    /// The chance that a player of this strength plays an option, and that it loses about `loss`.
    pub fn likelihood(&self, place: usize, loss: f64, strength: f64) -> f64 {
        let Some(Some(outputs)) = self.outputs.get(place) else { return 1.0 };
        let reached = STEPS.partition_point(|&step| step <= loss);
        let steps = (0..STEPS.len().min(reached + 1)).map(|step| {
            let chance = outputs.step_chance(step, strength);
            if step < reached { chance } else { 1.0 - chance }
        });
        self.chances(strength)[place] * steps.product::<f64>()
    }
}
