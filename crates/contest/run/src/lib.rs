//! Builds programs, and runs them within limits. This crate knows nothing of tests or verdicts.
//!
//! A [`Source`] is a file in some [`Language`]. [`compile`] turns a source into a [`Program`], or
//! into a [`CompileError`]. Running a program gives an [`Execution`], which holds the output and a
//! [`Finished`] that says how the process ended and what it used. A [`Sandbox`] confines both the
//! compiler and the program. The two processes of an interactive problem are started with a
//! [`RunSettings`] each, and share a pair of [`IdleDetector`]s.
//!
//! The crate uses these words:
//!
//! - A *jury program* is a checker, an interactor, a validator or a generator.
//! - A *grader* is code from the problem that is built together with a solution, as at the IOI.
//! - A *checked build* has run-time checks, such as those for bounds and overflow.
//! - A *draft* is an edited copy of a source, built quickly to try out a possible fix.
//! - A *dialect* is a variant of a language, such as a C++ standard or a Rust edition.
//! - A *bare command* is a command line that we run as it is, with no source and no build.
//! - A *confined* process runs in the sandbox, which limits its files and system calls.
//! - A *tick* is one periodic check of a running process, and a *sample* is what a tick measures.
//! - A *trace* is the stack trace that we make a program print when its time runs out.
//! - A *key*, as in `tr!("key")`, names a translated message in the `contest_texts` crate.

#[macro_use]
extern crate contest_texts;

mod advice;
mod build_failure;
mod build_job;
mod building;
mod cache;
mod compile;
mod context;
mod execution;
mod finished;
mod idle;
pub mod interrupt;
mod language;
pub mod languages;
mod linking;
#[cfg_attr(unix, path = "os/unix.rs")]
#[cfg_attr(windows, path = "os/windows.rs")]
mod os;
pub mod parallel;
mod pattern;
pub mod printed;
mod process;
mod program;
mod request;
mod runnable;
mod sandbox;
pub mod scratch;
mod source;
mod supervisor;
pub mod tokens;
mod tool;
mod trace;
mod user_commands;
mod watch;

pub use self::advice::{has_void_main, sample_language_entry};
pub use self::build_job::BuildMode;
pub use self::building::Compiled;
pub use self::cache::Cache;
pub use self::compile::{CompileError, check_toolchain, compile};
pub use self::context::RunContext;
pub use self::execution::{Execution, RunSettings, RunningProgram};
pub use self::finished::Finished;
pub use self::idle::IdleDetector;
pub use self::language::{Checks, Crash, Language};
pub use self::linking::with_other_sources;
pub use self::os::{
    CAVEAT, judge_peak_memory, launch_if_asked, make_executable, named_pipe, open_named_pipe,
    shell_limits, terminal, wide_pipe,
};
pub use self::pattern::holds;
pub use self::process::Streams;
pub use self::program::Program;
pub use self::request::{Limit, MAX_FILE_BYTES, TICK};
pub use self::runnable::Warning;
pub use self::sandbox::Sandbox;
pub use self::source::{NoGrader, Source};
