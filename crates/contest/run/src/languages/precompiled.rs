//! Precompiles `bits/stdc++.h`, which cuts a typical C++ build from seconds to a fraction of one.
//!
//! GCC looks for `bits/stdc++.h.gch` in each `-I` folder before it looks for the header. It uses
//! that file only if the same compiler made it with the same flags, so a stale one does no harm.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cache::Kept;

const HEADER: &str = "bits/stdc++.h";
/// One copy for each way that we build, and one to spare. Each takes about 120 MB.
const COMPILED: Kept = Kept { kind: "headers", file: "bits/stdc++.h.gch", most_copies: 4 };

/// The folder for `-I`.
pub fn folder(compiler: &Path, flags: &str) -> Option<PathBuf> {
    COMPILED.folder(compiler, flags, |job| {
        fs::create_dir(job.folder.join("bits"))?;
        job.write("all.h", format!("#include <{HEADER}>\n"))?;
        let flags = format!("{flags} -xc++-header all.h -o {}", COMPILED.file);
        job.run(compiler, &flags, &[])?.map(drop).map_err(anyhow::Error::msg)
    })
}

pub fn is_used_by(source: &[u8]) -> bool {
    source.windows(HEADER.len()).any(|part| part == HEADER.as_bytes())
}
