//! The checker that we put into a package, where its judge cannot compare words as we do.

use contest_problem::{Comparison, JuryProgram, Spacing};

/// `check.cpp`, with its constants set. With `compares_logs`, it compares an interactor's log with
/// the answer.
pub fn program(comparison: &Comparison, compares_logs: bool) -> JuryProgram {
    let has_tolerance = comparison.absolute_error.is_some() || comparison.relative_error.is_some();
    let switches = [
        ("HAS_TOLERANCE", has_tolerance),
        ("IGNORES_CASE", comparison.ignores_case),
        ("SPACES_COUNT", comparison.spacing == Spacing::TrimmedLines),
        ("COMPARES_LOGS", compares_logs),
    ];
    let mut source = include_str!("check.cpp").to_string();
    for (name, is_on) in switches {
        source = source.replace(&format!("{name} = false"), &format!("{name} = {is_on}"));
    }
    let tolerances = [
        ("ABSOLUTE_ERROR", comparison.absolute_error),
        ("RELATIVE_ERROR", comparison.relative_error),
    ];
    for (name, error) in tolerances {
        if let Some(error) = error {
            source = source.replace(&format!("{name} = 0"), &format!("{name} = {error:e}"));
        }
    }
    JuryProgram::of_text("check.cpp", &source)
}
