//! Reads other people's folders and archives, and the text in them. A [`Folder`] lists a folder on
//! disk, a zip or a tar in one way, with an [`Entry`] for each file. [`Data`] is the contents of a
//! test, in memory or in such a file, and [`encoding`] turns bytes into text. A [`MachineFault`] is
//! an error that must not be held against a program.

#[macro_use]
extern crate contest_texts;

mod data;
mod disk;
pub mod encoding;
mod entry;
mod folder;
mod guards;
mod machine;
mod order;
mod plain_text;
mod shared_file;
mod tar_file;
mod zip_file;

pub use self::data::{Data, fingerprint};
pub use self::entry::{Entry, EntryKind, crc32};
pub use self::folder::{Folder, is_litter};
pub use self::guards::check_totals;
pub use self::machine::MachineFault;
pub use self::order::natural_order;
