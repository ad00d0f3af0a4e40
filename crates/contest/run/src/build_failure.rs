//! Why a source did not build.

use std::fmt;

use crate::pattern::holds;
use crate::request::{Limit, MAX_FILE_BYTES};

/// The outcome of a build that could be attempted. A missing compiler or a full disk is no fault
/// of the source, and goes into an `anyhow::Result` around this one.
pub type BuildResult<T> = Result<T, BuildFailure>;

/// Why a source did not build. `Display` gives the words, in the user's language.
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
    /// The source asks for Python 2, which is not installed. The field is how Python 3 failed.
    NeedsPython2(Box<BuildFailure>),
}

impl BuildFailure {
    /// What the compiler itself printed. Search this text, and never the translated one.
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
