//! Risk models, sealed so that the checksum does not hide the parser. One that loads must also run.
#![no_main]

use fallibility::{
    Clock, Evidence, Judgement, Phase, PositionFeatures, Reading, RiskModel, Situation, Variables,
};
use policy::Level;
use storage::Format;

const RISK: Format = Format { kind: "risk", version: 4 };

libfuzzer_sys::fuzz_target!(|payload: &[u8]| {
    if let Ok(model) = RiskModel::from_bytes(&RISK.seal(payload)) {
        let evidence = Evidence {
            phase: Phase::Endgame,
            move_number: 90,
            in_check: false,
            own_danger: 3,
            enemy_danger: 4,
            guards: 2,
            score: 300,
            mate_chance: Some(0.5),
            probes: Vec::new(),
            others: [[0.5; 2]; 2],
            main: None,
        };
        model.player().judge_move(&evidence, 0, 0.4);
        let reading = Reading { evidence, lines: Vec::new(), others: Vec::new() };
        for variables in [Variables::default(), model.formula.highest] {
            let features = PositionFeatures {
                judgement: Judgement { score: shogi::Score::DRAW, line: Vec::new() },
                level: Level::Amateur,
                human: Vec::new(),
                variables: Some(variables),
                reading: reading.clone(),
                candidates: Vec::new(),
            };
            let situation = Situation { strengths: [-3.0, 2.0], clock: Clock::default() };
            model.formula.drivers(&variables);
            model.forecast(&features, situation);
            model.influences(&features, situation);
        }
    }
});
