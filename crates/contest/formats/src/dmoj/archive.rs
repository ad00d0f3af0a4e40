//! Finds the cases of a problem whose `init.yml` lists none, by the numbers in its archive's names.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use contest_files::{Folder, natural_order};
use regex_lite::Regex;
use yaml_rust2::Yaml;
use yaml_rust2::yaml::Hash;

use crate::settings::{invalid, unsupported};

/// By default, the last number in a path is that of the case, and one before it is that of the
/// batch.
const DEFAULT_PATTERN: &str = r".*?(?:(?:^|\W)(?P<batch>\d+)[^\d\s]+)?(?P<case>\d+)[^\d\s]*$";

/// Sorts the number of a batch or a case in natural order.
type NumberKey = Vec<(usize, Vec<u32>)>;

/// The files that make one item of `test_cases`: a batch, or a single case.
#[derive(Default)]
struct DiscoveredItem {
    is_batch: bool,
    /// Each case is a map with the keys `in` and `out`, as `init.yml` would have it.
    cases: BTreeMap<NumberKey, Hash>,
}

/// The list of `test_cases` that DMOJ would derive from `archive`. `settings` stands in the place
/// of that list, and may give the patterns of the names and the points of each item.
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

/// Adds the inputs or the answers to `items`, as `case_key` says: it is `in` or `out`. The setting
/// `pattern_key` may replace the default pattern of their names.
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
        // The default pattern finds only the numbers, so the path has to show the file's role too.
        let lowercase = file.path.to_lowercase();
        let shows_role =
            lowercase.starts_with(case_key) || lowercase.contains(&format!(".{case_key}"));
        if custom_pattern.is_none() && !shows_role {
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
    /// The item as `init.yml` would have it. Fails if a case has only one of its two files.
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
