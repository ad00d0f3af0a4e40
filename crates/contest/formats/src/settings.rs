//! Helpers that the readers of all formats share: they parse numbers, set limits, and build the
//! errors about settings.

use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use anyhow::{Error, Result, anyhow, ensure};
use contest_problem::{ProblemAsRead, Rule, TestGroup};

/// We refuse YAML or XML that is nested deeper than this. Real settings come nowhere near it.
pub const MAX_DEPTH: usize = 64;
pub const BYTES_PER_MEGABYTE: f64 = 1024.0 * 1024.0;
/// If a package states a higher output limit, we use this limit instead.
pub const MAX_OUTPUT_MEGABYTES: f64 = 512.0;

const VALID_SECONDS: RangeInclusive<f64> = 0.001..=3600.0;
const VALID_MEGABYTES: RangeInclusive<f64> = 1.0..=1024.0 * 1024.0;
/// The range of any number in a setting. Limits on time and memory must also lie in the ranges above.
const VALID_AMOUNTS: Range<f64> = 0.0..1e15;

/// The error for a setting that could change a score, and that we do not implement.
pub fn unsupported(setting: &str) -> Error {
    anyhow!(tr!("refused-setting", setting))
}

/// The error for a setting that is missing or has an impossible value.
pub fn invalid(setting: &str) -> Error {
    anyhow!(tr!("wrong-setting", setting))
}

/// Whether `name` is in `list`, whose items are separated by white space.
pub fn is_listed(name: &str, list: &str) -> bool {
    list.split_whitespace().any(|word| word == name)
}

/// Parses points, a limit or a tolerance. The error names `setting`.
pub fn parse_amount(text: &str, setting: &str) -> Result<f64> {
    match text.trim().parse() {
        Ok(value) if VALID_AMOUNTS.contains(&value) => Ok(value),
        _ => Err(invalid(setting)),
    }
}

/// Sets the time and memory limits. A limit that is `None` keeps its default.
pub fn set_limits(
    problem: &mut ProblemAsRead,
    seconds: Option<f64>,
    megabytes: Option<f64>,
) -> Result<()> {
    if let Some(seconds) = seconds {
        ensure!(VALID_SECONDS.contains(&seconds), tr!("wrong-time-limit"));
        problem.limits.time = Duration::from_secs_f64(seconds);
        problem.states_time_limit = true;
    }
    if let Some(megabytes) = megabytes {
        ensure!(VALID_MEGABYTES.contains(&megabytes), tr!("wrong-memory-limit"));
        problem.limits.memory = (megabytes * BYTES_PER_MEGABYTE) as u64;
    }
    Ok(())
}

/// Whether `group` is a subtask, which earns the points of its worst test.
pub fn is_subtask<T>(group: &TestGroup<T>) -> bool {
    group.scoring.rule == Rule::Min
}

/// What follows the last `/` of a path.
pub fn last_component(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}
