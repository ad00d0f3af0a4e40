//! Defines the ways in which a source can fail to build, and the message for each.

use std::fmt;

use crate::pattern::holds;
use crate::request::{Limit, MAX_FILE_BYTES};

/// Whether a source built. Functions return `anyhow::Result<BuildResult<T>>`: the outer error is
/// the machine's fault, such as a missing compiler or a full disk, and the inner error is a failed
/// build.
pub type BuildResult<T> = Result<T, BuildFailure>;

/// Why a source did not build. `Display` gives the translated message for the user.
#[derive(Debug)]
pub enum BuildFailure {
    /// The compiler refused the source with these messages.
    Refused(String),
    /// The compiler itself broke a limit, and was stopped.
    CompilerStopped { limit: Limit, stderr: String },
    /// The binary would be larger than [`MAX_FILE_BYTES`].
    ProgramTooLarge,
    /// The source is a library, such as a Pascal unit or a Java class with no `main`.
    NoMainProgram,
    /// The source's `#!` line asks for Python 2, which is not installed. The field holds the
    /// failure that we got from Python 3 instead.
    NeedsPython2(Box<BuildFailure>),
}

impl BuildFailure {
    /// Returns only what the compiler printed. Match patterns against this text, because the
    /// `Display` text also holds our own translated words.
    pub fn compiler_messages(&self) -> &str {
        match self {
            BuildFailure::Refused(messages) => messages,
            BuildFailure::CompilerStopped { stderr, .. } => stderr,
            BuildFailure::ProgramTooLarge | BuildFailure::NoMainProgram => "",
            BuildFailure::NeedsPython2(failure) => failure.compiler_messages(),
        }
    }

    /// Whether the compiler may have run out of memory, or have been killed.
    pub fn may_be_lack_of_resources(&self) -> bool {
        match self {
            BuildFailure::CompilerStopped { limit: Limit::Memory, .. } => true,
            BuildFailure::NeedsPython2(failure) => failure.may_be_lack_of_resources(),
            _ => holds(self.compiler_messages(), r"(?i)memory|heap|allocate|signal|terminated"),
        }
    }
}

impl fmt::Display for BuildFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            BuildFailure::Refused(messages) => f.write_str(messages),
            BuildFailure::CompilerStopped { limit, stderr } => {
                write!(f, "{}\n{stderr}", tr!("compiler-stopped", reason = tr!(limit.key())))
            }
            BuildFailure::ProgramTooLarge => {
                f.write_str(&tr!("program-too-large", megabytes = MAX_FILE_BYTES >> 20))
            }
            BuildFailure::NoMainProgram => f.write_str(&tr!("is-a-unit")),
            BuildFailure::NeedsPython2(failure) => {
                write!(f, "{}\n{failure}", tr!("needs-python-2"))
            }
        }
    }
}

#[test]
fn our_words_are_shown_but_are_no_part_of_the_compilers_messages() {
    let failure = BuildFailure::CompilerStopped { limit: Limit::Time, stderr: "cc1plus".into() };
    assert!(failure.to_string().starts_with("The compiler was stopped: "));
    assert_eq!(failure.compiler_messages(), "cc1plus");
}

#[test]
fn a_compiler_that_was_stopped_for_memory_lacked_resources() {
    let stopped = |limit| BuildFailure::CompilerStopped { limit, stderr: String::new() };
    assert!(stopped(Limit::Memory).may_be_lack_of_resources());
    assert!(!stopped(Limit::Output).may_be_lack_of_resources());
}
