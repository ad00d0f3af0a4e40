//! What the way that a program ended says of it, before anybody looks at its output.

use std::fs;

use anyhow::Result;
use contest_problem::{Fault, Limits, Verdict};
use contest_run::printed::{self, KEPT_BYTES};
use contest_run::{Crash, Execution, Finished, Limit, Program, Source, has_void_main, holds};

use crate::outcome::{Note, Outcome};

/// Windows ends a program whose stack overflows with this code.
const WINDOWS_STACK_OVERFLOW: i32 = 0xC000_00FD_u32 as i32;
const MAX_CREATED_FILES: usize = 8;

/// A program that ended well is accepted here, with no points.
pub fn outcome_of(program: &Program, execution: &Execution, limits: Limits) -> Result<Outcome> {
    let finished = &execution.finished;
    let crash = (!finished.status.success()).then(|| program.read_crash(&finished.stderr));
    let (verdict, note) = verdict(program, finished, crash, limits);
    let output = match &execution.output {
        Some(file) => printed::kept(&printed::bytes(file, KEPT_BYTES as u64 + 4)?),
        None => String::new(),
    };
    let mut outcome = Outcome {
        verdict,
        points: 0.0,
        cpu: finished.cpu,
        wall: finished.wall,
        memory: finished.memory,
        output,
        stderr: printed::kept(finished.stderr.as_bytes()),
        note,
        difference: None,
        checker_message: String::new(),
        crash,
        dialogue: None,
        created: Vec::new(),
        passes_in_part: false,
    };
    // In Python and Java a thread may die, and the program still end well.
    if crash.is_none() && finished.stderr.contains("Exception in thread") {
        outcome.crash = Some(program.read_crash(&finished.stderr));
    }
    if let Some(trace) = &finished.trace {
        outcome.crash = Some(Crash { fault: Fault::TimeRanOut, ..program.read_crash(&trace.text) });
        // What it printed at our signal is no part of its output.
        cut(&mut outcome.output, trace.stdout_before);
        cut(&mut outcome.stderr, trace.stderr_before);
    } else if finished.exceeded_limit.is_some() && outcome.note != Some(Note::StackOverflow) {
        outcome.crash = None;
    }
    Ok(outcome)
}

fn cut(text: &mut String, bytes: u64) {
    text.truncate(text.floor_char_boundary(bytes as usize));
}

fn verdict(
    program: &Program,
    finished: &Finished,
    crash: Option<Crash>,
    limits: Limits,
) -> (Verdict, Option<Note>) {
    if has_overflowed(finished, crash, limits) {
        return (Verdict::RuntimeError, Some(Note::StackOverflow));
    }
    match (finished.exceeded_limit, crash) {
        (Some(Limit::Time), _) => (Verdict::TimeLimit, finished.waited.then_some(Note::Waited)),
        (Some(Limit::Memory), _) => (Verdict::MemoryLimit, None),
        (Some(Limit::Output), _) => (Verdict::OutputLimit, None),
        (None, Some(crash)) if crash.fault == Fault::Memory => (Verdict::MemoryLimit, None),
        (None, Some(_)) => (Verdict::RuntimeError, why_it_crashed(program, finished)),
        (None, None) => (Verdict::Accepted, None),
    }
}

fn has_overflowed(finished: &Finished, crash: Option<Crash>, limits: Limits) -> bool {
    let says_so = crash.is_some_and(|crash| crash.fault == Fault::StackOverflow);
    // A stack that fills the memory ends in a signal or at the limit, whichever we see first.
    let is_full = finished.exceeded_limit == Some(Limit::Memory)
        || crash.is_some() && finished.memory.is_some_and(|peak| peak > limits.memory / 10 * 9);
    says_so && finished.exceeded_limit != Some(Limit::Time)
        || is_full && finished.stack > limits.memory / 2
        || finished.status.code() == Some(WINDOWS_STACK_OVERFLOW)
}

fn why_it_crashed(program: &Program, finished: &Finished) -> Option<Note> {
    if let Some(sandbox) = program.sandbox() {
        let refusal = "Permission denied|Access ?[dD]enied|EACCES|Operation not permitted|EPERM";
        let text = program.text();
        // A C program says nothing when a file does not open, and crashes on the null pointer.
        let needs_shared_folder = holds(&text, r#""(/tmp|/var/tmp|/dev/shm)|tmpnam"#);
        if needs_shared_folder && finished.signal().is_some() || holds(&finished.stderr, refusal) {
            // A `../` elsewhere, as in an `#include`, says nothing of what was refused.
            let is_refused_above = |line: &str| line.contains("../") && holds(line, refusal);
            let is_prying = finished.stderr.lines().any(is_refused_above)
                || sandbox.names_a_secret(&finished.stderr)
                || sandbox.names_a_secret(&text);
            return Some(if is_prying { Note::Pried } else { Note::Confined });
        }
    }
    if let Some(package) = missing_package(program, &finished.stderr) {
        return Some(Note::MissingPackage(package.into()));
    }
    if let Some(signal) = finished.signal() {
        return Some(Note::Signal(signal));
    }
    if let Some(source) = &program.source
        && source.language.name == "C"
        && has_void_main(&source.text)
    {
        return Some(Note::VoidMain);
    }
    // The traceback never enters the solution, and ends in the grader's attempt to call it.
    if program.source.as_ref().is_some_and(Source::has_grader)
        && program.read_crash(&finished.stderr).line.is_none()
        && holds(&finished.stderr, "\nImportError|\nAttributeError: module|positional argument")
    {
        return Some(Note::Signature);
    }
    finished.status.code().map(Note::ExitCode)
}

/// The module that Python could not find. If the user has set Python up, its packages are meant.
fn missing_package<'a>(program: &Program, traceback: &'a str) -> Option<&'a str> {
    if program.source.as_ref()?.language.is_user_defined() {
        return None;
    }
    let name = traceback
        .trim_end()
        .lines()
        .next_back()?
        .strip_prefix("ModuleNotFoundError: No module named '")?;
    name.split('\'').next()
}

/// The names of the first few files that a run left in its folder.
pub fn created_files(program: &Program, execution: &Execution) -> Vec<String> {
    let Ok(files) = fs::read_dir(execution.folder.path()) else { return Vec::new() };
    let files = files.flatten().take(MAX_CREATED_FILES);
    let mut names: Vec<String> =
        files.filter_map(|file| file.file_name().into_string().ok()).collect();
    names.retain(|name| Some(name) != program.files.input.as_ref());
    names.sort();
    names
}
