//! A problem's limits on time, memory and output, and the names of its input and output files.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

/// The cap on a time limit that a [`TimeRule`] computes.
const MAX_SECONDS: f64 = 3600.0;

/// The resources that a program may use on one test.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    /// The time limit for one test.
    pub time: Duration,
    /// The memory limit, in bytes.
    pub memory: u64,
    /// The limit on the output in bytes, if the problem sets one.
    pub output: Option<u64>,
}

/// How to derive a time limit from the reference solutions' times, for a problem that states none.
#[derive(Clone, Copy, Debug)]
pub struct TimeRule {
    /// The time of the slowest reference solution is multiplied by this.
    pub factor: f64,
    /// The limit is a multiple of this many seconds.
    pub step: f64,
    /// Whether to round up to a multiple of `step`. Otherwise the nearest multiple is taken.
    pub rounds_up: bool,
}

impl TimeRule {
    /// The time limit for a problem whose reference solutions take at most `longest`.
    pub fn limit_for(self, longest: Duration) -> Duration {
        let steps = longest.as_secs_f64() * self.factor / self.step;
        let steps = if self.rounds_up { steps.ceil() } else { steps.round() };
        Duration::from_secs_f64((steps.max(1.0) * self.step).min(MAX_SECONDS))
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits::new(2, 256)
    }
}

impl Limits {
    /// Limits on time and memory, with none on the output.
    pub const fn new(seconds: u64, megabytes: u64) -> Limits {
        Limits { time: Duration::from_secs(seconds), memory: megabytes << 20, output: None }
    }

    /// The memory limit in whole megabytes, of 2^20 bytes each.
    pub fn megabytes(self) -> u64 {
        self.memory >> 20
    }
}

/// The files that a program reads and writes. `None` is the standard stream.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NamedFiles {
    /// The file to read, such as `input.txt`.
    pub input: Option<String>,
    /// The file to write, such as `output.txt`.
    pub output: Option<String>,
    /// Whether the program may use the standard streams instead of the files.
    pub are_optional: bool,
}

impl NamedFiles {
    /// Validates the two file names: each must have no folder in it, and they must differ. An empty
    /// name, or `-`, means the standard stream.
    pub fn new(input: &str, output: &str) -> Result<NamedFiles> {
        let files = NamedFiles {
            input: file_name(input)?,
            output: file_name(output)?,
            are_optional: false,
        };
        ensure!(files.input.is_none() || files.input != files.output, tr!("file-names-equal"));
        Ok(files)
    }

    /// Whether the program uses only standard input and output.
    pub fn are_streams(&self) -> bool {
        *self == NamedFiles::default()
    }
}

/// The name of a file, or `None` for the standard stream.
fn file_name(name: &str) -> Result<Option<String>> {
    if name.is_empty() || name == "-" {
        return Ok(None);
    }
    // A path with folders could lead out of the test's working folder, to one of the user's files.
    let is_plain = Path::new(name).file_name().is_some_and(|last| last == name);
    ensure!(is_plain, tr!("file-name-has-folder", name));
    Ok(Some(name.into()))
}
