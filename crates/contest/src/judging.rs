//! The options that `judge` and `grade` share.

use std::time::Duration;

use contest_problem::Limits;

/// Each job may run a program that takes all the memory it is allowed.
const MOST_JOBS_BY_DEFAULT: usize = 8;

#[derive(clap::Args)]
pub struct Judging {
    /// CPU time for one test [default: the problem's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Memory for one test [default: the problem's]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    memory_limit: Option<u64>,
    /// How many programs run at once [default: the cores, up to 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Run Python with PyPy
    #[arg(long)]
    pub pypy: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds from 0.001 to 3600")
}

impl Judging {
    pub fn limits(&self, problems: Limits) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(problems.time),
            memory: self.memory_limit.map_or(problems.memory, |megabytes| megabytes << 20),
        }
    }

    pub fn jobs(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.jobs.map_or_else(|| cores().min(MOST_JOBS_BY_DEFAULT), usize::from)
    }
}
