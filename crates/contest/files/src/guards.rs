//! Guards against a hostile archive: limits on its size, and a check of the names in it.

use anyhow::{Result, ensure};

const MAX_ENTRIES: usize = 50_000;
pub const MAX_UNPACKED_BYTES: u64 = 2 << 30;

/// Fails if `entry_count` or `unpacked_bytes` exceeds the limit for one folder or archive. Pass 0
/// for a total that need not be checked.
pub fn check_totals(entry_count: usize, unpacked_bytes: u64) -> Result<()> {
    ensure!(entry_count <= MAX_ENTRIES, tr!("too-many-files", count = MAX_ENTRIES));
    let gigabytes = MAX_UNPACKED_BYTES >> 30;
    ensure!(unpacked_bytes <= MAX_UNPACKED_BYTES, tr!("zip-too-large", gigabytes));
    Ok(())
}

/// Normalises an entry's `name` by dropping its empty and `.` parts. Returns `None` if the name
/// could point outside the archive: it is absolute, starts with a drive letter, or has a `..` part.
pub fn path_in_archive(name: &str) -> Option<String> {
    let parts: Vec<&str> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
    let has_drive_letter = name.get(1..3) == Some(":/");
    let leads_out = name.starts_with('/') || parts.contains(&"..") || has_drive_letter;
    if leads_out { None } else { Some(parts.join("/")) }
}
