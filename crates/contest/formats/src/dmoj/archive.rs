//! Derives the tests of a DMOJ problem from the file names in its archive, if `init.yml` does not
//! list them.
//!
//! DMOJ calls a test a *case*, and a subtask a *batch*.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use contest_files::{Folder, natural_order};
use regex_lite::Regex;
use yaml_rust2::Yaml;
use yaml_rust2::yaml::Hash;

use crate::settings::{invalid, unsupported};

/// The default pattern of a test file's path. The last number in the path is the case number. If
/// another number precedes it, that is the batch number.
const DEFAULT_PATTERN: &str = r".*?(?:(?:^|\W)(?P<batch>\d+)[^\d\s]+)?(?P<case>\d+)[^\d\s]*$";

/// A key that sorts batch numbers or case numbers in natural order (9 before 10).
type NumberKey = Vec<(usize, Vec<u32>)>;

/// The files that make one item of `test_cases`: a batch, or a single case.
#[derive(Default)]
struct DiscoveredItem {
    is_batch: bool,
    /// Each case is a map with the keys `in` and `out`, as `init.yml` would have it.
    cases: BTreeMap<NumberKey, Hash>,
}

/// Returns the `test_cases` list that DMOJ would derive from `archive`.
///
/// `settings` is the value that `init.yml` has under `test_cases` in place of a list. It may give
/// patterns for the file names, and the points of each item.
pub fn discover_cases(archive: &Folder, settings: &Yaml) -> Result<Vec<Yaml>> {
    let mut items = BTreeMap::new();
    add_files(&mut items, archive, "in", settings, "input_format")?;
    add_files(&mut items, archive, "out", settings, "output_format")?;
    let mut cases = Vec::new();
    for (index, item) in items.into_values().enumerate() {
        let mut case = item.into_map()?;
        if let Yaml::Array(all_points) = &settings["case_points"] {
            let points = all_points.get(index).ok_or_else(|| invalid("case_points"))?;
            case.insert(yaml_string("points"), points.clone());
        }
        cases.push(Yaml::Hash(case));
    }
    Ok(cases)
}

/// Adds the inputs (if `case_key` is `in`) or the answers (if it is `out`) from `archive` to
/// `items`. If `settings` has `pattern_key`, its value replaces [`DEFAULT_PATTERN`].
fn add_files(
    items: &mut BTreeMap<NumberKey, DiscoveredItem>,
    archive: &Folder,
    case_key: &str,
    settings: &Yaml,
    pattern_key: &str,
) -> Result<()> {
    let custom_pattern = settings[pattern_key].as_str();
    let pattern = Regex::new(&format!("(?i)^(?:{})", custom_pattern.unwrap_or(DEFAULT_PATTERN)))
        .map_err(|_| unsupported(pattern_key))?;
    for file in archive.files() {
        // The default pattern matches inputs and answers alike, so we also require the path to
        // start with `case_key`, or to have it after a dot.
        let lowercase = file.path.to_lowercase();
        let has_case_key =
            lowercase.starts_with(case_key) || lowercase.contains(&format!(".{case_key}"));
        if custom_pattern.is_none() && !has_case_key {
            continue;
        }
        let Some(captures) = pattern.captures(&file.path) else { continue };
        let number = |group| captures.name(group).map(|found| natural_order(found.as_str()).0);
        let case_number = number("case").ok_or_else(|| invalid(pattern_key))?;
        let batch_number = number("batch");
        let is_in_batch = batch_number.is_some();
        let item = items.entry(batch_number.unwrap_or(case_number.clone())).or_default();
        item.is_batch |= is_in_batch;
        let case = item.cases.entry(case_number).or_default();
        case.insert(yaml_string(case_key), yaml_string(&file.path));
    }
    Ok(())
}

impl DiscoveredItem {
    /// Converts the item to the map that `init.yml` would have for it. Fails if a case lacks its
    /// input or its answer.
    fn into_map(self) -> Result<Hash> {
        for case in self.cases.values() {
            let files: Vec<&Yaml> = case.values().collect();
            if let [lone_file] = files[..] {
                bail!(tr!("test-has-no-answer", file = lone_file.as_str().unwrap_or_default()));
            }
        }
        let mut cases = self.cases.into_values();
        if !self.is_batch {
            return Ok(cases.next().unwrap_or_default());
        }
        let mut batch = Hash::new();
        batch.insert(yaml_string("batched"), Yaml::Array(cases.map(Yaml::Hash).collect()));
        Ok(batch)
    }
}

fn yaml_string(text: &str) -> Yaml {
    Yaml::String(text.into())
}
