//! The commands of a user-defined language.

use std::time::SystemTime;

use contest_files::fingerprint;

/// How a user-defined language builds and runs a source. Each command is split into words before
/// any path is put into it, and no shell sees it.
pub struct UserCommands {
    /// The list is empty for a language that needs no build.
    pub build: Vec<String>,
    pub run: Vec<String>,
}

impl UserCommands {
    /// A text that changes when the commands do, or when the programs that they start do.
    pub fn toolchain(&self) -> String {
        let dates = [program_date(&self.build), program_date(&self.run)];
        fingerprint(&(&self.build, &self.run, dates)).to_string()
    }
}

/// When the program that `command` starts was last modified.
fn program_date(command: &[String]) -> Option<SystemTime> {
    let program = which::which(command.first()?).ok()?;
    program.metadata().ok()?.modified().ok()
}
