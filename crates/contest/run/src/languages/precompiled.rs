//! Precompiles `bits/stdc++.h`, which cuts a typical C++ build from seconds to a fraction of one.
//!
//! GCC looks for `bits/stdc++.h.gch` in each `-I` folder before it looks for the header. It uses
//! that file only if the same compiler made it with the same flags, so a stale one does no harm.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use contest_files::fingerprint;

use crate::cache::Cache;
use crate::{scratch, tool};

pub const HEADER: &str = "bits/stdc++.h";
/// Room for four precompiled headers of about 120 MB: one for each build mode, and one spare.
const MAX_CACHE_BYTES: u64 = 550 << 20;

/// Returns the folder that holds the header precompiled with `compiler` and `flags`, to pass with
/// `-I`. Returns `None` if precompiling fails, which only makes the caller's build slower.
pub fn folder(compiler: &Path, flags: &str) -> Option<PathBuf> {
    let real_compiler = compiler.canonicalize().ok()?;
    let compiler_modified_time = real_compiler.metadata().ok()?.modified().ok()?;
    let key = fingerprint(&(&real_compiler, compiler_modified_time, flags));
    let cache = Cache::of_user("headers", Some(MAX_CACHE_BYTES))?;
    cache.get_or_put(key, |folder| precompile(compiler, flags, folder))
}

fn precompile(compiler: &Path, flags: &str, folder: &Path) -> Result<()> {
    scratch::write(&folder.join("bits/all.h"), &format!("#include <{HEADER}>\n").into())?;
    let flags = format!("{flags} -xc++-header bits/all.h -o {HEADER}.gch");
    let command = tool::command(compiler, &flags, &[]);
    if let Err(failure) = tool::run(command, &[], folder, None)? {
        bail!(failure);
    }
    Ok(())
}
