//! The crate's own text, for judges that take a single file.

macro_rules! modules {
    ($folder:literal: $($name:literal)*) => {
        concat!($("pub mod ", $name, " {\n", include_str!(concat!($folder, $name, ".rs")), "}\n"),*)
    };
}

/// The reader as the text of one `lib.rs`, without the `cli` feature. A program that has to be a
/// single file can hold it as a module, once each `crate::` in it leads to that module, and
/// that module has each exported macro under its own name.
pub const SOURCE: &str = concat!(
    modules!("":
        "bulk" "cursor" "digits" "error" "grid" "layout" "macros" "marker" "message" "number"
        "plain" "quick" "readable" "reader" "stdin" "strict" "text" "types" "utf16"
    ),
    "mod lenient {\n",
    modules!("lenient/": "cells" "gap" "hints" "rules" "table" "title" "token"),
    "}\n",
    "pub use self::{error::{Error, ErrorKind, Position}, readable::Readable, reader::Reader};\n",
    "pub use self::{stdin::{is_stdin_empty, lock_stdin}, types::Number};\n",
    "pub use self::readable::{start_list as __start_list, Kind as __Kind, Name as __Name};\n",
    "pub use self::stdin::or_panic as __or_panic;\n",
);
