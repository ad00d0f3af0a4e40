//! Holds the build and run commands of a language that the user defined with `--languages`.

use std::time::SystemTime;

use contest_files::fingerprint;

/// Each command is a list of words, which may hold the placeholders `{source}` and `{stem}`. No
/// shell is involved, so a path with spaces stays one word.
pub struct UserCommands {
    /// The list is empty for a language that needs no build.
    pub build: Vec<String>,
    pub run: Vec<String>,
}

impl UserCommands {
    /// Returns a hash for cache keys. It changes when a command changes, or when the executable
    /// that a command starts is modified.
    pub fn toolchain(&self) -> String {
        let modified_times =
            [executable_modified_time(&self.build), executable_modified_time(&self.run)];
        fingerprint(&(&self.build, &self.run, modified_times)).to_string()
    }
}

/// When the executable that `command` starts was last modified.
fn executable_modified_time(command: &[String]) -> Option<SystemTime> {
    let program = which::which(command.first()?).ok()?;
    program.metadata().ok()?.modified().ok()
}
