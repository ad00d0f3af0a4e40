//! How a program did on one test.

use std::fs;
use std::time::Duration;

use anyhow::Result;
use contest_problem::{Fault, Limits, Test, Verdict};
use serde::{Deserialize, Serialize};

use crate::languages::{self, Crash, advice};
use crate::program::{Execution, Program};
use crate::run::os;
use crate::run::process::{self, Finished, KEPT_BYTES};
use crate::verdict::checker::{Referee, Ruling};
use crate::verdict::compare::Difference;

/// Windows ends a program whose stack overflows with this code.
const WINDOWS_STACK_OVERFLOW: i32 = 0xC000_00FD_u32 as i32;

#[derive(Clone, Serialize, Deserialize)]
pub struct Outcome {
    pub verdict: Verdict,
    /// What it earned on this test, before the rule of its group is applied.
    pub points: f64,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: Option<u64>,
    /// The start of each output.
    pub output: String,
    pub stderr: String,
    pub note: Option<Note>,
    pub difference: Option<Difference>,
    pub checker_message: String,
    pub(crate) crash: Option<Crash>,
    /// The files that it left in its folder, if it failed.
    pub(crate) created: Vec<String>,
}

/// What the verdict alone does not say.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Note {
    ExitCode(i32),
    Signal(String),
    VoidMain,
    Confined,
    StackOverflow,
    Waited,
    NoOutputFile,
    ByteOrderMark,
    Invisible,
    Prompt,
    Rounding,
    LetterCase,
    AnswerEncoding,
    PartlyRight,
}

impl Outcome {
    pub fn failed(&self) -> bool {
        self.verdict != Verdict::Accepted
    }

    /// Whether it used up a limit. Such a run is slow to repeat, and says nothing of the answer.
    pub(crate) fn hit_a_limit(&self) -> bool {
        matches!(self.verdict, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit)
            || self.note == Some(Note::StackOverflow)
    }

    pub(crate) fn fault(&self) -> Option<Fault> {
        self.crash.map(|crash| crash.fault)
    }
}

pub fn start(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(KEPT_BYTES + 4)]);
    text[..text.floor_char_boundary(KEPT_BYTES)].to_string()
}

fn read_crash(program: &Program, printed: &str) -> Crash {
    if let Some(source) = &program.source {
        return source.language.read_crash(&program.built.file_name, printed);
    }
    // A command may be in any language, so only what changes the verdict is believed.
    let words = languages::ALL.iter().flat_map(|language| language.faults);
    let mut known =
        words.filter(|(_, fault)| matches!(fault, Fault::Memory | Fault::StackOverflow));
    Crash {
        line: None,
        fault: known
            .find(|(words, _)| printed.contains(words))
            .map_or(Fault::Crash, |known| known.1),
    }
}

fn why_it_crashed(program: &Program, finished: &Finished) -> Option<Note> {
    let is_c = |source: &&crate::program::Source| source.language.name == "C";
    let was_refused = ["Permission denied", "Access denied", "EACCES"]
        .iter()
        .any(|words| finished.stderr.contains(words));
    match os::signal_of(finished.status) {
        Some(signal) => Some(Note::Signal(signal)),
        None if program.sandbox.is_some() && was_refused => Some(Note::Confined),
        None if program
            .source
            .as_ref()
            .filter(is_c)
            .is_some_and(|source| advice::has_void_main(&source.text)) =>
        {
            Some(Note::VoidMain)
        }
        None => finished.status.code().map(Note::ExitCode),
    }
}

pub fn assess(
    program: &Program,
    execution: Execution,
    test: &Test,
    limits: Limits,
    referee: &Referee,
) -> Result<Outcome> {
    let Execution { finished, output, folder } = execution;
    let mut crash = (!finished.status.success()).then(|| read_crash(program, &finished.stderr));
    let fault = crash.map(|crash| crash.fault);
    // A stack that fills the memory ends in a signal or at the limit, whichever we see first.
    let is_full = finished.broke == Some(Verdict::MemoryLimit)
        || crash.is_some() && finished.memory.is_some_and(|peak| peak > limits.memory / 10 * 9);
    let overflowed = fault == Some(Fault::StackOverflow)
        && finished.broke != Some(Verdict::TimeLimit)
        || is_full && finished.stack > limits.memory / 2
        || finished.status.code() == Some(WINDOWS_STACK_OVERFLOW);
    let failure = |verdict, note| (verdict, Ruling { note, ..Ruling::default() });
    let (verdict, ruling) = match (finished.broke, &output) {
        _ if overflowed => failure(Verdict::RuntimeError, Some(Note::StackOverflow)),
        (Some(limit), _) => failure(limit, finished.waited.then_some(Note::Waited)),
        _ if fault == Some(Fault::Memory) => failure(Verdict::MemoryLimit, None),
        _ if crash.is_some() => failure(Verdict::RuntimeError, why_it_crashed(program, &finished)),
        (_, None) => failure(Verdict::WrongAnswer, Some(Note::NoOutputFile)),
        (_, Some(output)) => {
            let ruling = referee.rule(test, output)?;
            (if ruling.is_right { Verdict::Accepted } else { Verdict::WrongAnswer }, ruling)
        }
    };
    let mut shown = output
        .map_or(Ok(Vec::new()), |file| process::start_of(&file, KEPT_BYTES as u64 + 4))
        .map(|bytes| start(&bytes))?;
    let mut stderr = start(finished.stderr.as_bytes());
    if let Some(trace) = &finished.trace {
        // What it printed at our signal is no part of its output.
        (crash, shown, stderr) = (
            Some(Crash { fault: Fault::TimeRanOut, ..read_crash(program, &trace.text) }),
            cut(shown, trace.stdout_before),
            cut(stderr, trace.stderr_before),
        );
    } else if finished.broke.is_some() && !overflowed {
        crash = None;
    }
    let files = (verdict != Verdict::Accepted)
        .then(|| fs::read_dir(folder.path()))
        .into_iter()
        .flatten()
        .flatten()
        .flatten();
    let mut created: Vec<String> =
        files.take(8).filter_map(|file| file.file_name().into_string().ok()).collect();
    created.retain(|name| Some(name) != program.files.input.as_ref());
    created.sort();
    Ok(Outcome {
        verdict,
        points: ruling.points,
        cpu: finished.cpu,
        wall: finished.wall,
        memory: finished.memory,
        output: shown,
        stderr,
        note: ruling.note,
        difference: ruling.difference,
        checker_message: ruling.message,
        crash,
        created,
    })
}

fn cut(mut text: String, bytes: u64) -> String {
    text.truncate(text.floor_char_boundary(bytes as usize));
    text
}
