//! Other people's folders and zips, and the text in them.
#![allow(missing_docs)]

#[macro_use]
extern crate contest_texts;

mod data;
pub mod encoding;
mod entry;
mod folder;
mod machine;
mod shared_file;
mod tar_file;
mod zip_file;

pub use self::data::{Data, fingerprint};
pub use self::entry::{Entry, Kind, check_totals, crc32};
pub use self::folder::{Folder, is_litter, natural_order};
pub use self::machine::MachineFault;
