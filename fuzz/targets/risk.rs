//! Risk models, sealed so that the checksum does not hide the parser. One that loads must also run.
#![no_main]

use fallibility::{RiskModel, Variables};
use intuition::Level;
use storage::Format;

const RISK: Format = Format { kind: "risk", version: 1 };

libfuzzer_sys::fuzz_target!(|payload: &[u8]| {
    if let Ok(model) = RiskModel::from_bytes(&RISK.seal(payload)) {
        for variables in [&Variables::default(), &model.formula.highest] {
            model.formula.chance(variables, Level::Amateur);
            model.formula.drivers(variables);
        }
    }
});
