//! A problem's folder for DMOJ's judge.

mod archive;
mod cases;
mod programs;
mod read;
mod write;

pub use self::read::read;
pub use self::write::write;
