//! Builds a source, and starts, limits and confines processes. It knows no test and no verdict.
#![allow(missing_docs)]

#[macro_use]
extern crate contest_texts;

mod advice;
mod build_job;
mod cache;
mod compile;
mod context;
mod idle;
pub mod interrupt;
mod language;
pub mod languages;
mod linking;
#[cfg_attr(unix, path = "os/unix.rs")]
#[cfg_attr(windows, path = "os/windows.rs")]
mod os;
pub mod parallel;
pub mod printed;
mod process;
mod program;
mod request;
mod sandbox;
pub mod scratch;
mod source;
pub mod tokens;
mod tool;
mod trace;
mod watch;

pub use self::advice::{has_void_main, holds, lines_to_write};
pub use self::build_job::{Mode, Warning};
pub use self::cache::Cache;
pub use self::compile::{CompileError, check_toolchain, compile};
pub use self::context::RunContext;
pub use self::idle::IdleDetector;
pub use self::language::{Checks, Crash, Language};
pub use self::linking::with_other_sources;
pub use self::os::{
    CAVEAT, launch_if_asked, make_executable, memory_floor, named_pipe, open_named_pipe,
    shell_limits, terminal, wide_pipe,
};
pub use self::process::{Finished, Streams};
pub use self::program::{Call, Execution, Program, Started};
pub use self::request::{Limit, MAX_FILE_BYTES, TICK};
pub use self::sandbox::Sandbox;
pub use self::source::{NoGrader, Source};
pub use self::tool::Compiled;
