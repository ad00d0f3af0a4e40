//! Defines the errors that the judging machine causes, such as a full disk. They must never become
//! a verdict against the judged program.

use std::fmt;

/// An error that is the machine's fault. A caller can tell it from others with `downcast_ref`.
#[derive(Clone, Debug, PartialEq)]
pub enum MachineFault {
    /// The temporary folder is full, or cannot be written.
    NoRoom,
    /// The machine is so overloaded that a program got almost no CPU or disk time for minutes. The
    /// text is the program's name.
    TooBusy(String),
    /// A `ulimit` setting inherited from the shell is lower than the problem's limit. The text is
    /// the `ulimit` flag, such as `-s`.
    ShellLimit(&'static str),
}

impl fmt::Display for MachineFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            MachineFault::NoRoom => tr!("temporary-folder-full"),
            MachineFault::ShellLimit(flag) => tr!("shell-limit", flag),
            MachineFault::TooBusy(program) => tr!("machine-too-busy", program),
        })
    }
}

impl std::error::Error for MachineFault {}
