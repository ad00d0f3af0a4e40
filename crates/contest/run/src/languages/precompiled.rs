//! Precompiles `bits/stdc++.h`, which cuts a typical C++ build from seconds to a fraction of one.
//!
//! GCC looks for `bits/stdc++.h.gch` in each `-I` folder before it looks for the header. It uses
//! that file only if the same compiler made it with the same flags, so a stale one does no harm.

use std::path::{Path, PathBuf};

use anyhow::Result;
use contest_files::fingerprint;

use crate::cache::Cache;
use crate::{scratch, tool};

pub const HEADER: &str = "bits/stdc++.h";
/// A copy takes about 120 MB. We build in three ways, and this leaves one to spare.
const MAX_BYTES: u64 = 550 << 20;

/// The folder for `-I`. There is none if it cannot be made, and the build is then only slower.
pub fn folder(compiler: &Path, flags: &str) -> Option<PathBuf> {
    let real = compiler.canonicalize().ok()?;
    let key = fingerprint(&(&real, real.metadata().ok()?.modified().ok()?, flags));
    let cache = Cache::of_user("headers", Some(MAX_BYTES))?;
    cache.get_or_put(key, |folder| make(compiler, flags, folder))
}

fn make(compiler: &Path, flags: &str, folder: &Path) -> Result<()> {
    scratch::write(&folder.join("bits/all.h"), &format!("#include <{HEADER}>\n").into())?;
    let flags = format!("{flags} -xc++-header bits/all.h -o {HEADER}.gch");
    let command = tool::command(compiler, &flags, &[]);
    tool::run(command, &[], folder, None)?.map(drop).map_err(anyhow::Error::msg)
}
