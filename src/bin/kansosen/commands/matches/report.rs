//! A match's result, for people and for programs.

use arena::{Hypothesis, Sprt, Tally};
use messages::{Lang, Message, message};
use serde_json::{Value, json};
use study::matches::{Conduct, Match, Reason, Standing};

/// For the progress bar.
pub fn brief(plan: &Match, standing: &Standing) -> String {
    let tally = &standing.tally;
    let llr = plan.sprt.map(|sprt| format!("  LLR {:+.2}", sprt.llr(tally))).unwrap_or_default();
    let elo = signed(tally.elo().estimate);
    format!("+{} ={} -{}  Elo {elo}{llr}", tally.wins, tally.draws, tally.losses)
}

pub fn text(plan: &Match, standing: &Standing, lang: Lang) -> String {
    let (tally, elo) = (&standing.tally, standing.tally.elo());
    let [first, second] = &plan.names;
    let pairs = tally.pairs.map(|count| count.to_string()).join(", ");
    let count = |(&reason, count)| format!("{} {count}", name(reason).text(lang));
    let reasons: Vec<_> = standing.reasons.iter().map(count).collect();
    let mut lines = vec![
        message!("match.heading", first = first, second = second, games = tally.games()),
        message!(
            "match.score",
            name = first,
            percent = format!("{:.1}", 100.0 * tally.score()),
            wins = tally.wins,
            draws = tally.draws,
            losses = tally.losses
        ),
        message!(
            "match.elo",
            estimate = signed(elo.estimate),
            low = signed(elo.low),
            high = signed(elo.high)
        ),
        message!("match.pairs", pairs = pairs),
    ];
    lines.extend(plan.sprt.map(|sprt| verdict(sprt, tally)));
    lines.push(message!("match.reasons", reasons = reasons.join(", ")));
    lines.extend(plan.names.iter().zip(&standing.conduct).map(|(name, one)| conduct(name, one)));
    lines.iter().map(|line| line.text(lang)).collect::<Vec<_>>().join("\n")
}

/// An infinite Elo becomes `null`.
pub fn json(plan: &Match, standing: &Standing) -> Value {
    let tally = &standing.tally;
    let engine = |engine: usize| {
        let mut fields = json!(standing.conduct[engine]);
        fields["name"] = json!(plan.names[engine]);
        fields
    };
    json!({
        "games": tally.games(),
        "wins": tally.wins,
        "draws": tally.draws,
        "losses": tally.losses,
        "score": tally.score(),
        "pairs": tally.pairs,
        "elo": tally.elo(),
        "sprt": plan.sprt.map(|sprt| json!({
            "elo0": sprt.elo0,
            "elo1": sprt.elo1,
            "llr": sprt.llr(tally),
            "bound": Sprt::bound(),
            "accepted": sprt.accepted(tally),
        })),
        "reasons": standing.reasons,
        "first": engine(0),
        "second": engine(1),
    })
}

fn signed(elo: f64) -> String {
    format!("{:+}", elo.round() + 0.0).replace("inf", "∞")
}

fn verdict(sprt: Sprt, tally: &Tally) -> Message {
    let [elo0, elo1] = [sprt.elo0, sprt.elo1].map(|elo| format!("{elo:+}"));
    let decision = match sprt.accepted(tally) {
        Some(Hypothesis::H1) => message!("match.sprt_passed", elo0 = elo0, elo1 = elo1),
        Some(Hypothesis::H0) => message!("match.sprt_failed", elo0 = elo0, elo1 = elo1),
        None => message!("match.sprt_open", elo0 = elo0, elo1 = elo1),
    };
    let (llr, bound) = (format!("{:+.2}", sprt.llr(tally)), format!("{:.2}", Sprt::bound()));
    message!("match.sprt", decision = decision, llr = llr, bound = bound)
}

fn conduct(name: &str, conduct: &Conduct) -> Message {
    let searches = conduct.searches.max(1);
    message!(
        "match.conduct",
        name = name,
        illegal = conduct.illegal_moves,
        late = conduct.time_losses,
        crashes = conduct.crashes,
        milliseconds = format!("{:.0}", 1000.0 * conduct.seconds / searches as f64),
        nodes = conduct.nodes / searches
    )
}

fn name(reason: Reason) -> Message {
    match reason {
        Reason::Mate => message!("match.by_mate"),
        Reason::Resignation => message!("match.by_resignation"),
        Reason::Declaration => message!("match.by_declaration"),
        Reason::Adjudication => message!("match.by_adjudication"),
        Reason::Repetition => message!("match.by_repetition"),
        Reason::MoveLimit => message!("match.by_move_limit"),
        Reason::PerpetualCheck => message!("match.by_perpetual_check"),
        Reason::IllegalMove => message!("match.by_illegal_move"),
        Reason::Time => message!("match.by_time"),
        Reason::Crash => message!("match.by_crash"),
    }
}
