//! A plain folder: tests in any naming, and perhaps a checker and a `problem.toml`.

mod groups;
mod read;
mod settings;

pub use self::groups::EXTRA_TESTS;
pub use self::read::read;
pub use self::settings::{SETTINGS, are_settings};
