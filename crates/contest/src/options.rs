//! The options that `judge`, `stress`, `check` and `grade` share, and how they override a problem's
//! limits and checker.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use contest_problem::{
    Checker, Comparison, Limits, NamedFiles, PartialPoints, ProblemAsRead, Protocol,
};
use contest_run::{RunContext, Source, languages, sample_language_entry};

/// The default number of jobs is capped, because each job's program may fill its memory limit.
const MAX_JOBS_BY_DEFAULT: usize = 8;

#[derive(clap::Args, Clone, Default)]
pub struct Options {
    #[arg(long, value_name = "SECONDS", value_parser = within(0.001..=3600.0))]
    pub time_limit: Option<f64>,
    #[arg(long, value_name = "MB", value_parser = within(1..=1u64 << 20))]
    memory_limit: Option<u64>,
    #[arg(long, value_name = "E", value_parser = within(0.0..=1.0))]
    tolerance: Option<f64>,
    #[arg(long)]
    ignore_case: bool,
    #[arg(long, value_name = "FILE", conflicts_with_all = ["tolerance", "ignore_case"])]
    pub checker: Option<PathBuf>,
    #[arg(long, num_args = 2, value_names = ["INPUT", "OUTPUT"], action = clap::ArgAction::Set)]
    files: Option<Vec<String>>,
    #[arg(long, value_name = "SECONDS", value_parser = within(0.0..=3600.0))]
    search: Option<f64>,
    #[arg(long, value_name = "N", value_parser = within(1..=256usize))]
    jobs: Option<usize>,
    #[arg(long)]
    pub pypy: bool,
}

/// Returns a clap value parser for a number in `range`. Unlike clap's own, it reports errors in the
/// user's language.
pub fn within<T: FromStr + PartialOrd + Display + Clone>(
    range: RangeInclusive<T>,
) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| match text.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(tr!("expected-number", low = range.start(), high = range.end())),
    }
}

impl Options {
    /// Replaces the problem's settings with those from the command line.
    pub fn apply(&self, problem: &mut ProblemAsRead) -> Result<()> {
        if let Some(seconds) = self.time_limit {
            problem.limits.time = Duration::from_secs_f64(seconds);
            problem.states_time_limit = true;
        }
        if let Some(megabytes) = self.memory_limit {
            problem.limits.memory = megabytes << 20;
        }
        if let Some([input, output]) = self.files.as_deref() {
            ensure!(problem.interactor.is_none(), tr!("dialogue-has-no-files"));
            problem.files = NamedFiles::new(input, output)?;
        }
        if let Some(checker) = self.replacement_checker(&problem.checker)? {
            problem.checker = checker;
            // Per-test checker settings were meant for the old checker, so they are cleared.
            for test in problem.tests.all_tests_mut() {
                test.comparison = None;
                test.checker_arguments.clear();
            }
        }
        Ok(())
    }

    /// The checker that the options ask for in place of `current`, if they ask for one.
    fn replacement_checker(&self, current: &Checker) -> Result<Option<Checker>> {
        if let Some(path) = &self.checker {
            let program = contest_formats::jury_program_on_disk(path)?;
            return Ok(Some(Checker::Program(program, Protocol::Testlib(PartialPoints::Points))));
        }
        if self.tolerance.is_none() && !self.ignore_case {
            return Ok(None);
        }
        let mut comparison = match current {
            Checker::Words(comparison) => *comparison,
            Checker::Program(..) => Comparison::default(),
        };
        comparison.ignores_case |= self.ignore_case;
        if let Some(tolerance) = self.tolerance {
            comparison = comparison.within(tolerance);
        }
        Ok(Some(Checker::Words(comparison)))
    }

    /// Like [`Self::apply`], for when `problem` is one of several that share the options.
    /// `--tolerance` and `--ignore-case` may be meant for another problem, so neither replaces a
    /// checker program, and the tolerance applies only if some answer holds a fraction.
    pub fn apply_among_others(&self, problem: &mut ProblemAsRead) -> Result<()> {
        let has_checker = matches!(problem.checker, Checker::Program(..));
        problem.tolerance_for_fractions = self.tolerance;
        Options { tolerance: None, ignore_case: self.ignore_case && !has_checker, ..self.clone() }
            .apply(problem)
    }

    /// Returns the settings for running programs: `--jobs` at a time, no sandbox, and notes to
    /// stderr.
    pub fn context(&self) -> RunContext {
        let jobs = self.jobs.unwrap_or_else(default_jobs);
        RunContext { sandbox: None, jobs, tell: Arc::new(crate::terminal::print_to_stderr) }
    }

    /// How long to search for a small edit that fixes a failing program: `--search`, or else
    /// `default_seconds`.
    pub fn search_time(&self, default_seconds: f64) -> Duration {
        Duration::from_secs_f64(self.search.unwrap_or(default_seconds))
    }

    /// Reads one of the user's own source files, which is built and run with no sandbox.
    pub fn source(&self, path: &Path, limits: Limits) -> Result<Source> {
        let language = languages::of(path, self.pypy).with_context(|| unknown_language(path))?;
        Source::read(path, language, limits, None)
    }
}

fn default_jobs() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    cores.min(MAX_JOBS_BY_DEFAULT)
}

/// The error for a source in an unknown language: the known extensions, and how to add a language.
fn unknown_language(path: &Path) -> String {
    let known = languages::ALL.map(|language| format!(".{}", language.extension));
    format!(
        "{}\n  {}\n{}",
        tr!("unknown-language", file = path.display()),
        tr!("known-languages", extensions = known.join(", ")),
        sample_language_entry("...", &languages::extension_of(path).unwrap_or("...".into()))
    )
}
