//! Risk models, sealed so that the checksum does not hide the parser. One that loads must also run.
#![no_main]

use fallibility::{Evidence, Phase, RiskModel, Variables};
use policy::Level;
use storage::Format;

const RISK: Format = Format { kind: "risk", version: 2 };

libfuzzer_sys::fuzz_target!(|payload: &[u8]| {
    if let Ok(model) = RiskModel::from_bytes(&RISK.seal(payload)) {
        let evidence = Evidence {
            level: Level::Amateur,
            phase: Phase::Endgame,
            score: 300,
            probes: Vec::new(),
            mate_chance: Some(0.5),
            own_danger: 3,
            enemy_danger: 4,
            guards: 2,
        };
        for variables in [&Variables::default(), &model.formula.highest] {
            model.formula.chance(variables, Level::Amateur);
            model.formula.drivers(variables);
            if let Some(forecaster) = &model.forecaster {
                forecaster.risks(variables, &evidence);
                forecaster.practical_win_rate(variables, &evidence);
            }
        }
    }
});
