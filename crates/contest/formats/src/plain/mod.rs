//! Reads a plain folder, which is our own format: tests in any naming, and perhaps a checker and a
//! `problem.toml`.

mod groups;
mod programs;
mod read;
mod settings;
mod statements;

pub use self::groups::EXTRA_TESTS;
pub use self::read::read;
pub use self::settings::{SETTINGS_FILE, parses_as_settings};
