//! Remembers, between runs, which version of a file each of the coach's own rows in `decisions.csv`
//! was written for. This lets us ask again if the pupil later replaces the file.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::row::DecisionRow;
use crate::store::STORE_FOLDER;

/// For each row that the coach added without being asked, the checksum that the row's file had when
/// we first applied the row. Rows that we wrote need no entry, since they contain their checksums.
#[derive(Default)]
pub struct AnsweredVersions {
    /// The checksums that the last run saved. The key is the row's answer cells, joined together.
    earlier: BTreeMap<String, u32>,
    /// The checksums of the rows seen in this run, with the same keys.
    in_use: BTreeMap<String, u32>,
}

impl AnsweredVersions {
    fn path(results: &Path) -> PathBuf {
        results.join(STORE_FOLDER).join("answered.json")
    }

    /// Reads the saved checksums from the folder `results`. A missing or damaged file counts as
    /// empty.
    pub fn load(results: &Path) -> AnsweredVersions {
        let bytes = fs::read(AnsweredVersions::path(results)).unwrap_or_default();
        AnsweredVersions {
            earlier: serde_json::from_slice(&bytes).unwrap_or_default(),
            ..AnsweredVersions::default()
        }
    }

    /// Saves the checksums of the rows seen in this run, so that deleted rows are forgotten.
    pub fn save(&self, results: &Path) -> Result<()> {
        let path = AnsweredVersions::path(results);
        fs::write(&path, serde_json::to_vec(&self.in_use)?)
            .with_context(|| tr!("cannot-write", path = path.display()))
    }

    /// Returns the checksum that the file of `row` had when we first saw the row, and keeps it for
    /// the next run. For a new row this is `current`, the file's checksum now.
    pub(super) fn first_seen(&mut self, row: &DecisionRow, current: u32) -> u32 {
        let DecisionRow { file, is_not_work, pupil, problem, points, .. } = row;
        let key = format!("{file}|{is_not_work}|{pupil}|{problem}|{}", points.unwrap_or(-1.0));
        let first = self.earlier.get(&key).copied().unwrap_or(current);
        self.in_use.insert(key, first);
        first
    }
}
