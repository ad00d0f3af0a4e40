//! Runs one process within limits.
//!
//! Its streams are nameless files, not pipes. So nothing blocks on a program
//! that never reads, or on a child that keeps the output open.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use contest_problem::{Limits, Verdict};

use super::os;
use crate::interrupt;

/// The most bytes in each of a program's outputs.
pub const OUTPUT_LIMIT: u64 = 8 << 20;
/// How much of an output is worth keeping for the report.
pub const KEPT_BYTES: usize = 4096;
/// How often a running program is checked against its limits.
pub const TICK: Duration = Duration::from_millis(5);

/// For compilers: only a runaway meets these.
pub const GENEROUS: Limits = Limits::new(60, 4096);

pub struct Finished {
    pub status: ExitStatus,
    /// The limit that it broke, if any.
    pub broke: Option<Verdict>,
    pub time: Duration,
    /// Peak bytes, where they can be measured.
    pub memory: Option<u64>,
    pub stdout: String,
    pub stderr: String,
}

/// `output_file` is a file that the program may write, held to the output limit too.
pub fn run(
    mut command: Command,
    input: &str,
    output_file: Option<&Path>,
    limits: Limits,
) -> Result<Finished> {
    interrupt::check()?;
    let nameless = || tempfile::tempfile().context("cannot make a temporary file");
    let (mut stdin, stdout, stderr) = (nameless()?, nameless()?, nameless()?);
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);

    let start = Instant::now();
    let child = os::spawn(&mut command)
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let broken_limit = |memory: u64, time: Duration| {
        let sizes = [stdout.metadata(), stderr.metadata()]
            .into_iter()
            .chain(output_file.map(Path::metadata));
        if sizes.flatten().any(|file| file.len() > OUTPUT_LIMIT) {
            Some(Verdict::OutputLimit)
        } else if memory > limits.memory {
            Some(Verdict::MemoryLimit)
        } else {
            (time > limits.time).then_some(Verdict::TimeLimit)
        }
    };
    let (mut broke, mut seen) = (None, 0);
    let ended = os::wait(child, |memory| {
        seen = seen.max(memory);
        broke = broken_limit(memory, start.elapsed());
        broke.is_some() || interrupt::check().is_err()
    })?;
    interrupt::check()?;

    let time = ended.at - start;
    // A peak that is no more than our own may be our own: a child starts from it.
    let peak = ended.memory.filter(|&peak| peak > limits.memory && peak > os::memory_floor());
    Ok(Finished {
        status: ended.status,
        broke: broke.or_else(|| broken_limit(peak.unwrap_or(0), time)),
        time,
        memory: ended.memory.map(|peak| peak.max(seen)),
        stdout: text_of(&stdout)?,
        stderr: text_of(&stderr)?,
    })
}

/// What `os::wait` found out.
pub struct Ended {
    pub status: ExitStatus,
    pub at: Instant,
    pub memory: Option<u64>,
}

pub fn text_of(mut file: &File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    // Of a flood, the start is enough.
    let wanted =
        if file.metadata()?.len() > OUTPUT_LIMIT { KEPT_BYTES as u64 } else { OUTPUT_LIMIT };
    file.take(wanted).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
