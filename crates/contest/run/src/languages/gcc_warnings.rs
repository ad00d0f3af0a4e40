//! Parses GCC's messages, and extracts the warnings that indicate likely bugs.

use contest_problem::Fault;
use regex_lite::Regex;

use crate::runnable::Warning;

/// One kind of warning that is worth showing.
struct WarningRule {
    /// A regular expression for the end of the warning.
    pattern: &'static str,
    fault: Fault,
    /// Whether the warning always means a bug. If not, we show it only when a run confirms the bug.
    is_sure: bool,
}

const fn sure(fault: Fault, pattern: &'static str) -> WarningRule {
    WarningRule { pattern, fault, is_sure: true }
}

const fn unsure(fault: Fault, pattern: &'static str) -> WarningRule {
    WarningRule { pattern, fault, is_sure: false }
}

const RULES: &[WarningRule] = &[
    // GCC quotes the offending code on the next line. We report only an assignment in an `if`,
    // because one in a loop, such as `while (c = *s++)`, is often intended.
    sure(Fault::AssignmentAsCondition, r"assignment used as truth value.*\n.*\bif *\("),
    sure(Fault::PointerAsNumber, r"comparison between pointer and integer"),
    sure(Fault::PointerAsNumber, r"makes integer from pointer"),
    sure(Fault::NumberAsPointer, r"makes pointer from integer"),
    sure(Fault::NumberAsPointer, r"expects .*\*., but argument \d+ has type .[a-z ]+. \["),
    sure(Fault::Uninitialised, r"is used uninitialized.*"),
    unsure(Fault::Uninitialised, r"may be used uninitialized.*"),
    // A `printf` or `scanf` format counts as wrong only if the integer's size differs, as with `%d`
    // for a `long long`. A mismatch in signedness, or between types of one size, is harmless.
    sure(Fault::Format, r"format .%[diu]. expects .*int\*., but argument \d+ has type .*long.*"),
    sure(Fault::Format, r"%ll?[diu]. expects .*\*., but argument \d+ has type .(unsigned )?int\*"),
];

/// The warnings in `messages` that are about the source called `file_name`.
pub fn parse(file_name: &str, messages: &str) -> Vec<Warning> {
    let file_name = regex_lite::escape(file_name);
    let mut warnings = Vec::new();
    for &WarningRule { pattern, fault, is_sure } in RULES {
        let pattern = format!(r"{file_name}:(\d+):\d+: warning: .*{pattern}");
        let Ok(regex) = Regex::new(&pattern) else { continue };
        let lines = regex.captures_iter(messages).filter_map(|groups| groups[1].parse().ok());
        warnings.extend(lines.map(|line| Warning { line, fault, is_sure }));
    }
    warnings
}
