//! A problem's folder for DMOJ's judge.

mod read;
mod write;

pub(crate) use self::read::read;
pub use self::write::write;
