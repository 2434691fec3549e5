//! `kansosen._native`: the library's jobs for Python. `python/kansosen` holds the part that users
//! call, and `_native.pyi` there has this module's types.

mod ayo;
mod input;
mod job;
mod report;
mod shogi;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::ayo::{AyoAnalyser, AyoGame, read_ayo};
    #[pymodule_export]
    use crate::input::{Record, read_bytes, read_path};
    #[pymodule_export]
    use crate::report::{GameReport, Report};
    #[pymodule_export]
    use crate::shogi::{Formations, Predictor, Reviewer, Solver, convert};
}
