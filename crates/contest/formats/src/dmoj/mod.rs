//! Reads and writes problems in the format of the DMOJ judge: a folder with an `init.yml`.

mod archive;
mod cases;
mod programs;
mod read;
mod write;

pub use self::read::read;
pub use self::write::write;
