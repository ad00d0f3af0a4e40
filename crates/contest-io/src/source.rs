//! This crate's own source code as one string, for judges that accept only a single file.

// Concatenates `pub mod NAME { ... }` for each named file in `$folder`.
macro_rules! modules {
    ($folder:literal: $($name:literal)*) => {
        concat!($("pub mod ", $name, " {\n", include_str!(concat!($folder, $name, ".rs")), "}\n"),*)
    };
}

/// This crate as the text of one `lib.rs`, without the `cli` feature. To embed it as a module of a
/// single-file program, rewrite each `crate::` path to lead to that module, and re-export each
/// exported macro from that module.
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
