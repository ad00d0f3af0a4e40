//! The checker that we put into a package, where its judge cannot compare words as we do.

use contest_problem::{Comparison, JuryProgram, Spacing};

/// `check.cpp`, with its constants set. `compares_logs` is for an interactive problem.
pub fn program(how: &Comparison, compares_logs: bool) -> JuryProgram {
    let has_tolerance = how.absolute_error.is_some() || how.relative_error.is_some();
    let switches = [
        ("HAS_TOLERANCE", has_tolerance),
        ("IGNORES_CASE", how.ignores_case),
        ("SPACES_COUNT", how.spacing == Spacing::TrimmedLines),
        ("COMPARES_LOGS", compares_logs),
    ];
    let mut source = include_str!("check.cpp").to_string();
    for (name, is_on) in switches {
        source = source.replace(&format!("{name} = false"), &format!("{name} = {is_on}"));
    }
    for (name, error) in
        [("ABSOLUTE_ERROR", how.absolute_error), ("RELATIVE_ERROR", how.relative_error)]
    {
        if let Some(error) = error {
            source = source.replace(&format!("{name} = 0"), &format!("{name} = {error:e}"));
        }
    }
    JuryProgram::of_text("check.cpp", &source)
}
