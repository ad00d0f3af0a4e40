//! Reads other people's folders and archives, and the text in them. A [`Folder`] gives the same
//! view of a folder on disk, a zip or a tar, with an [`Entry`] for each file. [`Data`] is the
//! contents of a test, in memory or in such a file, and [`encoding`] turns bytes into text. A
//! [`MachineFault`] is an error for which the judged program must not be blamed. The crate uses
//! these words:
//!
//! - To *list* a folder is to collect its entries, without reading their contents.
//! - A *link* is a symbolic link.
//! - An *unsafe* entry is listed but never read: a device, a link that is not followed, or a name
//!   that points outside its archive.
//! - *Litter* is what an operating system or an editor leaves behind, such as `Thumbs.db`.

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
