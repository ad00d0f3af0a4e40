//! Remembers which version of a file each of the coach's own rows was written for.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::row::DecisionRow;
use crate::store::STORE_FOLDER;

/// For each row that the coach added without being asked, the checksum that its file had when we
/// first obeyed the row. The rows that we write carry their checksums themselves.
#[derive(Default)]
pub struct AnsweredVersions {
    /// The checksums that the last run saved, by the cells of their rows.
    earlier: BTreeMap<String, u32>,
    /// The checksums of the rows that this run has met.
    in_use: BTreeMap<String, u32>,
}

impl AnsweredVersions {
    fn path(results: &Path) -> PathBuf {
        results.join(STORE_FOLDER).join("answered.json")
    }

    /// Reads the checksums that are kept among the results. A missing or damaged file gives none.
    pub fn load(results: &Path) -> AnsweredVersions {
        let bytes = fs::read(AnsweredVersions::path(results)).unwrap_or_default();
        AnsweredVersions {
            earlier: serde_json::from_slice(&bytes).unwrap_or_default(),
            ..AnsweredVersions::default()
        }
    }

    /// Writes the checksums of the rows that are still there.
    pub fn save(&self, results: &Path) -> Result<()> {
        let path = AnsweredVersions::path(results);
        fs::write(&path, serde_json::to_vec(&self.in_use)?)
            .with_context(|| tr!("cannot-write", path = path.display()))
    }

    /// The checksum that the row's file had when we first met the row, which is `current` for a new
    /// row. It is remembered for the next run.
    pub(super) fn first_seen(&mut self, row: &DecisionRow, current: u32) -> u32 {
        let DecisionRow { file, is_not_work, pupil, problem, points, .. } = row;
        let key = format!("{file}|{is_not_work}|{pupil}|{problem}|{}", points.unwrap_or(-1.0));
        let first = self.earlier.get(&key).copied().unwrap_or(current);
        self.in_use.insert(key, first);
        first
    }
}
