//! The options that `judge`, `stress` and `grade` share.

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
use contest_run::{RunContext, Source, languages, lines_to_write};

/// Each job may run a program that takes all the memory it is allowed.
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

/// Reads a number in a range. Its error, unlike clap's own, is in the user's language.
pub fn within<T: FromStr + PartialOrd + Display + Clone>(
    range: RangeInclusive<T>,
) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| tr!("expected-number", low = range.start(), high = range.end()))
    }
}

impl Options {
    /// Replaces the problem's own settings with those that were given.
    pub fn apply(&self, problem: &mut ProblemAsRead) -> Result<()> {
        let limits = &mut problem.limits;
        limits.time = self.time_limit.map_or(limits.time, Duration::from_secs_f64);
        limits.memory = self.memory_limit.map_or(limits.memory, |megabytes| megabytes << 20);
        problem.states_time_limit |= self.time_limit.is_some();
        if let Some(names) = &self.files {
            ensure!(problem.interactor.is_none(), tr!("dialogue-has-no-files"));
            problem.files = NamedFiles::new(&names[0], &names[1])?;
        }
        if let Some(path) = &self.checker {
            let checker = contest_formats::jury_program_on_disk(path)?;
            problem.checker = Checker::Program(checker, Protocol::Testlib(PartialPoints::Points));
        } else if self.tolerance.is_some() || self.ignore_case {
            let own = match problem.checker {
                Checker::Words(how) => how,
                Checker::Program(..) => Comparison::default(),
            };
            let how = Comparison { ignores_case: own.ignores_case || self.ignore_case, ..own };
            problem.checker = Checker::Words(self.tolerance.map_or(how, |error| how.within(error)));
        } else {
            return Ok(());
        }
        for test in problem.tests.all_tests_mut() {
            test.comparison = None;
            test.checker_arguments.clear();
        }
        Ok(())
    }

    /// For one of several problems. A way to compare that is meant for one of them must not replace
    /// another's checker, nor let a whole number be nearly right.
    pub fn apply_among_others(&self, problem: &mut ProblemAsRead) -> Result<()> {
        let has_checker = matches!(problem.checker, Checker::Program(..));
        problem.tolerance_for_fractions = self.tolerance;
        Options { tolerance: None, ignore_case: self.ignore_case && !has_checker, ..self.clone() }
            .apply(problem)
    }

    /// Programs run unconfined in it.
    pub fn context(&self) -> RunContext {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let jobs = self.jobs.unwrap_or_else(|| cores().min(MAX_JOBS_BY_DEFAULT));
        RunContext { sandbox: None, jobs, tell: Arc::new(crate::terminal::tell) }
    }

    /// How long to look for a small change that puts a program right.
    pub fn search(&self, default_seconds: f64) -> Duration {
        Duration::from_secs_f64(self.search.unwrap_or(default_seconds))
    }

    /// A file of the user's own, which is to run unconfined.
    pub fn source(&self, source: &Path, limits: Limits) -> Result<Source> {
        let language = languages::of(source, self.pypy).with_context(|| {
            let known = languages::ALL.map(|language| format!(".{}", language.extension));
            format!(
                "{}\n  {}\n{}",
                tr!("unknown-language", file = source.display()),
                tr!("known-languages", extensions = known.join(", ")),
                lines_to_write("...", &languages::extension_of(source).unwrap_or("...".into()))
            )
        })?;
        Source::read(source, language, limits, None)
    }
}
