//! Derives a verdict from how a program's run ended (normally, by a crash or at a limit), and adds
//! a [`Note`] on the likely cause. The output is checked later, elsewhere.

use std::fs;

use anyhow::Result;
use contest_problem::{Fault, Limits, Verdict};
use contest_run::printed::{self, KEPT_BYTES};
use contest_run::{Crash, Execution, Finished, Limit, Program, Source, has_void_main, holds};

use crate::outcome::{Note, Outcome};

/// Windows ends a program whose stack overflows with this code.
const WINDOWS_STACK_OVERFLOW: i32 = 0xC000_00FD_u32 as i32;
const MAX_CREATED_FILES: usize = 8;

// Regular expressions for `holds`, which searches a text for a match. The first two apply to a
// program's standard error, and the last applies to its source.
const ACCESS_DENIED: &str =
    "Permission denied|Access ?[dD]enied|EACCES|Operation not permitted|EPERM";
const PYTHON_CALL_FAILED: &str = "\nImportError|\nAttributeError: module|positional argument";
const USES_SHARED_FOLDER: &str = r#""(/tmp|/var/tmp|/dev/shm)|tmpnam"#;

/// Builds the outcome of a run before its output is checked. A program that exited normally gets
/// `Accepted` with no points, until the checker's result replaces that.
pub fn outcome_of(program: &Program, execution: &Execution, limits: Limits) -> Result<Outcome> {
    let finished = &execution.finished;
    let crash =
        if finished.status.success() { None } else { Some(program.read_crash(&finished.stderr)) };
    let (verdict, note) = verdict_and_note(program, finished, crash, limits);
    let mut output = match &execution.output {
        // A few more bytes are read than are kept, so that the last character is decoded whole.
        Some(file) => {
            printed::kept(&printed::bytes(file, (KEPT_BYTES + char::MAX_LEN_UTF8) as u64)?)
        }
        None => String::new(),
    };
    let mut stderr = printed::kept(finished.stderr.as_bytes());
    if let Some(trace) = &finished.trace {
        // When time runs out, we ask the program for a stack trace. Drop whatever it printed after
        // that request.
        truncate(&mut output, trace.stdout_before);
        truncate(&mut stderr, trace.stderr_before);
    }
    Ok(Outcome {
        verdict,
        points: 0.0,
        passes_in_part: false,
        cpu: finished.cpu,
        wall: finished.wall,
        memory: finished.memory,
        output,
        stderr,
        crash: crash_to_report(program, finished, crash, note.as_ref()),
        note,
        difference: None,
        checker_message: String::new(),
        dialogue: None,
        created: Vec::new(),
    })
}

fn truncate(text: &mut String, bytes: u64) {
    text.truncate(text.floor_char_boundary(bytes as usize));
}

/// Chooses the crash that a report shows. `crash` is `Some` for every unsuccessful exit, even if we
/// killed the program at a limit, which is no real crash. For a timeout with a stack trace, the
/// result says where the program was.
fn crash_to_report(
    program: &Program,
    finished: &Finished,
    crash: Option<Crash>,
    note: Option<&Note>,
) -> Option<Crash> {
    if let Some(trace) = &finished.trace {
        Some(Crash { fault: Fault::TimeRanOut, ..program.read_crash(&trace.text) })
    } else if finished.exceeded_limit.is_some() && note != Some(&Note::StackOverflow) {
        None
    } else if crash.is_none() && finished.stderr.contains("Exception in thread") {
        // In Python and Java a thread may die, and the program still end well.
        Some(program.read_crash(&finished.stderr))
    } else {
        crash
    }
}

fn verdict_and_note(
    program: &Program,
    finished: &Finished,
    crash: Option<Crash>,
    limits: Limits,
) -> (Verdict, Option<Note>) {
    if has_stack_overflowed(finished, crash, limits) {
        return (Verdict::RuntimeError, Some(Note::StackOverflow));
    }
    match (finished.exceeded_limit, crash) {
        (Some(Limit::Time), _) if finished.was_idle => (Verdict::TimeLimit, Some(Note::Waited)),
        (Some(Limit::Time), _) => (Verdict::TimeLimit, None),
        (Some(Limit::Memory), _) => (Verdict::MemoryLimit, None),
        (Some(Limit::Output), _) => (Verdict::OutputLimit, None),
        (None, Some(crash)) if crash.fault == Fault::Memory => (Verdict::MemoryLimit, None),
        (None, Some(_)) => (Verdict::RuntimeError, crash_note(program, finished)),
        (None, None) => (Verdict::Accepted, None),
    }
}

fn has_stack_overflowed(finished: &Finished, crash: Option<Crash>, limits: Limits) -> bool {
    let runtime_says_so = crash.is_some_and(|crash| crash.fault == Fault::StackOverflow)
        && finished.exceeded_limit != Some(Limit::Time);
    // Endless recursion may fill the memory with stack. The run then ends either in a crash or at
    // the memory limit, whichever we detect first.
    let is_near_limit = finished.memory.is_some_and(|peak| peak > limits.memory / 10 * 9);
    let is_memory_full =
        finished.exceeded_limit == Some(Limit::Memory) || (crash.is_some() && is_near_limit);
    let has_stack_filled_memory = is_memory_full && finished.stack > limits.memory / 2;
    runtime_says_so
        || has_stack_filled_memory
        || finished.status.code() == Some(WINDOWS_STACK_OVERFLOW)
}

/// The most telling explanation of a run-time error.
fn crash_note(program: &Program, finished: &Finished) -> Option<Note> {
    if let Some(note) = sandbox_note(program, finished) {
        return Some(note);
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
    // The grader is the jury's code that calls the program's function. If that function has the
    // wrong name or parameters, the traceback ends in the grader and names no line of the program.
    if program.source.as_ref().is_some_and(Source::has_grader)
        && program.read_crash(&finished.stderr).line.is_none()
        && holds(&finished.stderr, PYTHON_CALL_FAILED)
    {
        return Some(Note::Signature);
    }
    finished.status.code().map(Note::ExitCode)
}

/// A note if the program seems to have crashed because the sandbox refused it something.
fn sandbox_note(program: &Program, finished: &Finished) -> Option<Note> {
    let sandbox = program.sandbox()?;
    let source_text = program.text();
    // When the sandbox denies a shared folder such as `/tmp`, a C program prints no error. It just
    // crashes on the null pointer from `fopen`.
    let was_refused_silently =
        holds(&source_text, USES_SHARED_FOLDER) && finished.signal().is_some();
    if !was_refused_silently && !holds(&finished.stderr, ACCESS_DENIED) {
        return None;
    }
    // `../` counts only on the same line as the denial, since it also appears in harmless places
    // such as an `#include`.
    let was_refused_a_parent_folder =
        finished.stderr.lines().any(|line| line.contains("../") && holds(line, ACCESS_DENIED));
    // Prying is an attempt to read a secret: the tests, other pupils' work or the results.
    let is_prying = was_refused_a_parent_folder
        || sandbox.names_a_secret(&finished.stderr)
        || sandbox.names_a_secret(&source_text);
    Some(if is_prying { Note::Pried } else { Note::Confined })
}

/// The name of the module that Python failed to import. Returns `None` if the user configured the
/// language, because that user also chose which packages are installed.
fn missing_package<'a>(program: &Program, traceback: &'a str) -> Option<&'a str> {
    if program.source.as_ref()?.language.is_user_defined() {
        return None;
    }
    let last_line = traceback.trim_end().lines().next_back()?;
    let rest = last_line.strip_prefix("ModuleNotFoundError: No module named '")?;
    rest.split('\'').next()
}

/// The names of the first few files that a run left in its folder, apart from its input.
pub fn created_files(program: &Program, execution: &Execution) -> Vec<String> {
    let Ok(files) = fs::read_dir(execution.folder.path()) else { return Vec::new() };
    let mut names = Vec::new();
    for file in files.flatten().take(MAX_CREATED_FILES) {
        if let Ok(name) = file.file_name().into_string()
            && program.files.input.as_ref() != Some(&name)
        {
            names.push(name);
        }
    }
    names.sort();
    names
}
