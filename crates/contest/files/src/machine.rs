//! Faults of the machine, which are never held against a program.

use std::fmt;

/// An error that is the machine's fault. A caller can tell it from others with `downcast_ref`.
#[derive(Clone, Debug, PartialEq)]
pub enum MachineFault {
    /// The temporary folder is full, or cannot be written.
    NoRoom,
    /// The program with this name wanted to run, and for minutes was given next to no CPU or no disk.
    TooBusy(String),
    /// The shell that started us allows less than the problem does. The text is the flag of
    /// `ulimit` for that limit.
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
