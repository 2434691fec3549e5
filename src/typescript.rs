//! Writes the page's types from the Rust ones, and fails if the file in the repository differs.

use std::path::Path;

use ts_rs::{Config, TS};

use crate::{ayo, library, live, play, review, trial, tsume, view};

const FILE: &str = "crates/page/assets/types.d.ts";
const HEADER: &str = "// Generated from the Rust types. To write it again: KANSOSEN_UPDATE=1 cargo test --lib typescript\n";

macro_rules! declarations {
    ($config:expr; $($type:ty),* $(,)?) => {
        [$(format!("\n{}export {}\n", <$type>::docs().unwrap_or_default(), <$type>::decl($config))),*]
    };
}

#[test]
fn the_pages_types_are_those_of_the_library() {
    let declarations = declarations! {
        &Config::new().with_large_int("number");
        crate::Lang, crate::Text, crate::Level, crate::Levels, crate::Side, review::Lesson, review::Severity,
        view::Boot, view::Frame, view::BoardView, view::Heading, view::GameView, view::FormationView,
        view::ReviewView, view::EntryView, view::CandidateView, view::PlayedView, view::PlayerForecastView, view::CurveView, view::MomentView,
        review::ReasonKind, view::ReasonView, view::PlayerView, view::HabitView, view::ExampleView,
        view::TableView, library::StoredPlayerReport,
        trial::TrialReport, live::LiveGame, live::LiveFigures,
        library::GameList, library::GameSummary, library::DrillList, library::Drill, library::DrillReport,
        library::UnpackReport, library::StockList, library::StockDrill,
        tsume::Attempt, tsume::AttemptOutcome, tsume::Outcome, tsume::TsumeEvent, tsume::SolutionView,
        tsume::DualsView, tsume::DualView, tsume::CheckView, tsume::TreeView, tsume::BranchView,
        play::Lobby<view::Frame>, play::Choice, play::GameInProgress<view::Frame>, play::Changed<view::Frame>,
        ayo::AyoFrame, ayo::AyoMove, ayo::AyoHint, ayo::AyoHeading, ayo::AyoGameView, ayo::AyoReviewView,
        ayo::AyoPositionView, ayo::AyoChoice, ayo::AyoVerdictView, ayo::AyoLine, ayo::AyoInspection,
        ayo::LessonStep, ayo::LessonAnswer, library::AyoSummary, library::AyoDrill, library::AyoDrillReport,
    };
    let generated = HEADER.to_owned() + &declarations.concat();
    let generated: String = generated.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(FILE);
    if std::env::var_os("KANSOSEN_UPDATE").is_some() {
        std::fs::write(&path, &generated).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == generated,
        "{FILE} is stale: its first line says what to do"
    );
}
