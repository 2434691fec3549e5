//! Both directions of USI: what a GUI says to us, and what an outside engine replies.
#![no_main]

use shogi::Color;
use usi::{BestMove, Command, Info, OptionSpec};

libfuzzer_sys::fuzz_target!(|line: &str| {
    match Command::parse(line) {
        Ok(Command::Go(go, _)) => drop((go.time_allowed(Color::Black), go.to_string())),
        Ok(Command::Position(Ok(history))) => {
            let Ok(Command::Position(Ok(again))) = Command::parse(&history.usi()) else { panic!() };
            assert_eq!(again.position().sfen(), history.position().sfen());
            again.position().legal_moves();
            again.position().verdict();
        }
        _ => {}
    }
    match line.split_once(' ').unwrap_or_default() {
        ("info", rest) => drop(Info::parse(rest).to_string()),
        ("bestmove", rest) => drop(BestMove::parse(rest).to_string()),
        ("option", rest) => {
            let (spec, value) = rest.split_once('\n').unwrap_or((rest, ""));
            OptionSpec::parse(spec).map(|spec| (spec.check(value), spec.to_string()));
        }
        _ => {}
    }
});
