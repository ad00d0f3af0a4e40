//! Reads the settings files of groups and tests in the folder `data` of a Kattis package.
//!
//! A *group path* is the path of a folder within `data`, with a `/` at its end, such as
//! `secret/easy/`. The group path of `data` itself is empty.

use anyhow::{Result, bail};
use contest_files::Folder;
use contest_problem::GroupName;
use yaml_rust2::Yaml;

use crate::yaml;

const LEGACY_FILE: &str = "testdata.yaml";
const NEWER_FILE: &str = "test_group.yaml";

/// The keys that every version of the format allows.
const SHARED_KEYS: &str = "description full_feedback hint input_validator_args input_validator_flags \
    input_visualizer_args output_validator_args output_validator_flags output_visualizer_args";
const LEGACY_KEYS: &str = "accept_score grader_flags grading on_reject range reject_score";
const NEWER_KEYS: &str = "max_score require_pass score_aggregation";

/// Reads the settings of groups and tests, in the version of the format that the package uses.
pub struct GroupSettingsFiles<'a> {
    data: &'a Folder,
    /// The name of a group's settings file.
    file_name: &'static str,
    /// Whether groups use the legacy scoring keys, such as `grader_flags`, rather than the newer
    /// keys, such as `score_aggregation`.
    pub is_legacy: bool,
}

impl<'a> GroupSettingsFiles<'a> {
    /// Works out which file name and which keys the package uses. `version` is its
    /// `problem_format_version`. Fails if `data` has a settings file of another version.
    pub fn detect(data: &'a Folder, version: &str) -> Result<Self> {
        let files_named = |name| data.files().filter(move |file| file.name() == name);
        let mut is_legacy = version.starts_with("legacy");
        let mut uses_legacy_file = is_legacy;
        // Versions such as `2023-07-draft` changed over the years without a new name, so we go by
        // the files and the keys that the package has.
        if version.ends_with("draft") {
            for file in files_named(LEGACY_FILE) {
                let settings = yaml::read(data, &file.path)?;
                uses_legacy_file = true;
                is_legacy |= LEGACY_KEYS.split(' ').any(|key| yaml::has_key(&settings, key));
            }
        }
        let file_name = if uses_legacy_file { LEGACY_FILE } else { NEWER_FILE };
        let wrong_name = if uses_legacy_file { NEWER_FILE } else { LEGACY_FILE };
        if let Some(file) = files_named(wrong_name).next() {
            bail!(tr!("file-of-other-version", file = file.path, version));
        }
        Ok(GroupSettingsFiles { data, file_name, is_legacy })
    }

    /// Whether the folder at `group_path` has a settings file.
    pub fn exist_for(&self, group_path: &str) -> bool {
        self.data.find(&format!("{group_path}{}", self.file_name)).is_some()
    }

    /// A group's own settings, without those that it inherits.
    pub fn of_group(&self, group_path: &str) -> Result<Yaml> {
        self.read(&format!("{group_path}{}", self.file_name))
    }

    /// A test's own settings. `test_path` is the path of the test's input, without the extension.
    pub fn of_test(&self, test_path: &str) -> Result<Yaml> {
        self.read(&format!("{test_path}.yaml"))
    }

    fn read(&self, path: &str) -> Result<Yaml> {
        let settings = yaml::read(self.data, path)?;
        let version_keys = if self.is_legacy { LEGACY_KEYS } else { NEWER_KEYS };
        yaml::refuse_unknown_keys(&settings, &format!("{SHARED_KEYS} {version_keys}"))?;
        Ok(settings)
    }
}

/// Returns the name of the group at `group_path`. A subgroup of `secret` is named by its path
/// within `secret`.
pub fn group_name(group_path: &str) -> GroupName {
    match group_path.trim_end_matches('/') {
        "" | "secret" => GroupName::Tests,
        "sample" => GroupName::Samples,
        path => GroupName::Named(path.strip_prefix("secret/").unwrap_or(path).into()),
    }
}
