//! Generates a C++ checker that compares words as we do, for judges that cannot do so themselves.

use contest_problem::{Comparison, JuryProgram, Spacing};

/// Returns `check.cpp`, with its constants set to match `comparison`.
///
/// `compares_logs` is for an interactive problem, where the checker gets the interactor's log in
/// place of the solution's output.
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
