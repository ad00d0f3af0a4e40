//! Reads and writes Polygon's package format, which ejudge and CMS import too.

mod groups;
mod programs;
mod read;
mod testset;
mod write;

pub use self::read::{CONTEST_FILE, read, read_contest};
pub use self::write::write;
