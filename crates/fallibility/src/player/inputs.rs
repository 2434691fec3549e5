//! The numbers that the player model sees of each option. All are bounded and of about unit size.

use crate::evidence::{DEPTHS, Instinct, group_of, lead, mean, win_rate};
use crate::{Cause, Clock, Evidence, Mark, Phase, Probe};

pub const INPUTS: usize = OF_OPTION + OF_POSITION;
const OF_OPTION: usize = 4 + OF_PROBE;
const OF_PROBE: usize = 3 * DEPTHS + 9 + Mark::ALL.len();
const OF_POSITION: usize = 27;

/// Any change to them is a new version of the risk file.
pub type Inputs = [f32; INPUTS];

/// An input, and the cause that it measures.
type Input = (f64, Option<Cause>);

/// Beyond this many points, one move is as won or as lost as another.
const DECIDED: i32 = 3_000;
/// The main searches that the model was fitted to.
const NODES: (f64, f64) = (4_000.0, 20_000.0);
const LEAST_CHANCE: f64 = 1e-4;

/// The inputs of each option: the probes, and then the groups of other moves. A group that has no
/// move has none. With `usual`, that cause's inputs are replaced by those given.
pub fn of(
    evidence: &Evidence,
    clock: Clock,
    usual: Option<(Cause, &[f32])>,
) -> Vec<Option<Inputs>> {
    let position = of_position(evidence, clock);
    let inputs = |instinct: Instinct, group: Option<usize>, probe: [Input; OF_PROBE]| {
        let [pro, amateur] = instinct.map(|chance| chance.max(LEAST_CHANCE).ln());
        let own =
            [1.0 + amateur / 2.0, pro - amateur, flag(group == Some(0)), flag(group == Some(1))];
        let mut all = own.map(|value| (value, None)).into_iter().chain(probe).chain(position);
        std::array::from_fn(|index| match (all.next().unwrap_or_default(), usual) {
            ((_, Some(cause)), Some((wanted, usual))) if cause == wanted => usual[index],
            ((value, _), _) => value as f32,
        })
    };
    let mut others = evidence.others;
    for added in evidence.probes.iter().filter(|probe| probe.is(Mark::Added)) {
        let sum = &mut others[group_of(added.instinct)];
        *sum = [sum[0] - added.instinct[0], sum[1] - added.instinct[1]];
    }
    let probes =
        evidence.probes.iter().map(|it| Some(inputs(it.instinct, None, of_probe(evidence, it))));
    let groups = others.into_iter().enumerate().map(|(group, instinct)| {
        (mean(instinct) > 1e-12).then(|| inputs(instinct, Some(group), [(0.0, None); OF_PROBE]))
    });
    probes.chain(groups).collect()
}

fn flag(is_so: bool) -> f64 {
    f64::from(is_so)
}

/// How far a score is behind a better one: in points on a scale of logarithms, and in win rate.
fn behind(top: i32, score: i32) -> [f64; 2] {
    let points = (top.clamp(-DECIDED, DECIDED) - score.clamp(-DECIDED, DECIDED)).max(0);
    [(f64::from(points) / 20.0).ln_1p() / 2.5, 4.0 * (win_rate(top) - win_rate(score)).max(0.0)]
}

fn top(evidence: &Evidence, depth: usize) -> i32 {
    let searched = evidence.probes.iter().filter(|probe| !probe.is(Mark::Added));
    searched.map(|probe| probe.scores[depth]).max().unwrap_or(evidence.score)
}

/// The main search's nodes, from 0 to 1.
pub(super) fn effort(evidence: &Evidence) -> f64 {
    let nodes = evidence.main.map_or(0.0, |main| main.nodes as f64).clamp(NODES.0, NODES.1);
    (nodes / NODES.0).ln() / (NODES.1 / NODES.0).ln()
}

fn of_probe(evidence: &Evidence, probe: &Probe) -> [Input; OF_PROBE] {
    let tempts = |value| (value, Some(Cause::Temptation));
    let depths = (0..DEPTHS).flat_map(|depth| {
        let (top, score) = (top(evidence, depth), probe.scores[depth]);
        let [points, rate] = behind(top, score);
        [tempts(points), tempts(rate), (flag(score >= top), None)]
    });
    let [_, loss] = behind(evidence.score, probe.score());
    // A move that the short search does not list is no better than the last that it does.
    let listed = evidence.probes.iter().filter_map(|it| it.short_score).min();
    let short = evidence.main.zip(probe.short_score.or(listed));
    let short = short.map_or([0.0; 2], |(main, score)| behind(main.short_score, score));
    let gap = evidence.main.map_or(0.0, |main| win_rate(main.score) - win_rate(probe.score()));
    let facts = [
        (probe.reply_chance, None),
        tempts(loss * (1.0 - probe.reply_chance)),
        (probe.later, None),
        (flag(evidence.mate_chance.is_some() && !probe.is(Mark::Mates)), Some(Cause::Mate)),
        (flag(probe.short_score.is_some()), None),
        tempts(short[0]),
        tempts(short[1]),
        tempts(4.0 * gap),
        (flag(probe.is(Mark::Best)) * effort(evidence), None),
    ];
    let marks = Mark::ALL.map(|(mark, _)| {
        (flag(probe.is(mark)), (mark == Mark::AllowsMate).then_some(Cause::Temptation))
    });
    let mut all = depths.chain(facts).chain(marks);
    std::array::from_fn(|_| all.next().unwrap_or_default())
}

fn of_position(evidence: &Evidence, clock: Clock) -> [Input; OF_POSITION] {
    use Cause::{Depth, FollowUp, Kings, Mate, Stage, Stakes};
    let Evidence { main, probes, .. } = evidence;
    let (score, rate) = (evidence.best_score(), win_rate(evidence.best_score()));
    let apart =
        |one: i32, other: i32| (40.0 * (win_rate(one) - win_rate(other)).abs()).ln_1p() / 2.0;
    let best = probes.iter().find(|probe| probe.is(Mark::Best)).or(probes.first());
    let hidden = |chance: f64| -(0.02 + chance).ln() / 2.0;
    let holds = |probe: &&Probe| win_rate(evidence.score) - win_rate(probe.score()) < 0.1;
    let holding: f64 = probes.iter().filter(holds).map(|probe| mean(probe.instinct)).sum();
    let seconds = |time: Option<f64>| time.map_or(0.0, |time| time.clamp(0.0, 120.0).ln_1p() - 2.0);
    [
        (1.0, None),
        (2.0 * rate - 1.0, Some(Stakes)),
        (4.0 * rate * (1.0 - rate), Some(Stakes)),
        (lead(score) / 2.0, Some(Stakes)),
        (lead(score).abs() / 2.0, Some(Stakes)),
        (f64::from(evidence.move_number.clamp(10, 200)).ln() - 4.0, Some(Stage)),
        (flag(evidence.phase == Phase::Opening), Some(Stage)),
        (flag(evidence.phase == Phase::Endgame), Some(Stage)),
        (f64::from(evidence.own_danger).ln_1p() - 1.0, Some(Kings)),
        (f64::from(evidence.enemy_danger).ln_1p() - 1.0, Some(Kings)),
        (f64::from(evidence.guards) / 3.0 - 1.5, Some(Kings)),
        (flag(evidence.in_check), None),
        (flag(evidence.mate_chance.is_some()), None),
        (evidence.mate_chance.map_or(0.0, |chance| 1.0 - chance), Some(Mate)),
        (apart(top(evidence, 0), top(evidence, 1)), Some(Depth)),
        (apart(top(evidence, 1), top(evidence, 2)), Some(Depth)),
        (best.map_or(0.0, |best| hidden(mean(best.instinct))), Some(FollowUp)),
        (1.0 - holding, Some(Cause::Temptation)),
        (flag(main.is_some()), None),
        (effort(evidence), None),
        (apart(score, evidence.score), Some(Depth)),
        (main.map_or(0.0, |main| apart(main.score, main.short_score)), Some(Depth)),
        (main.map_or(0.0, |main| hidden(main.follow_up)), Some(FollowUp)),
        (flag(clock.allowance.is_some()), None),
        (seconds(clock.allowance), None),
        (flag(clock.pace.is_some()), None),
        (seconds(clock.pace), None),
    ]
}
