//! Reads the results that criterion leaves in the target folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde_json::Value;

/// Each contender's median time on one input, in nanoseconds.
pub struct Row {
    pub group: String,
    pub input: String,
    pub times: Vec<(String, f64)>,
}

impl Row {
    pub fn time(&self, contender: &str) -> Option<f64> {
        self.times.iter().find(|(name, _)| name == contender).map(|&(_, time)| time)
    }

    pub fn ratio(&self, rival: &str) -> Option<f64> {
        (rival != "ours").then_some(self.time(rival)? / self.time("ours")?)
    }
}

/// What was measured after `since`: by group, and within each in the order of measuring.
pub fn read(folder: &Path, since: SystemTime) -> Result<Vec<Row>> {
    let below =
        |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten().map(|e| e.path());
    let benchmarks = below(folder.to_path_buf()).flat_map(below).flat_map(below);
    let mut results: Vec<(SystemTime, PathBuf)> = benchmarks
        .map(|benchmark| benchmark.join("new"))
        .filter_map(|new| Some((new.join("estimates.json").metadata().ok()?.modified().ok()?, new)))
        .filter(|(measured, _)| *measured >= since)
        .collect();
    results.sort();

    let mut rows: Vec<Row> = Vec::new();
    for (_, result) in results {
        let ([group, contender, input], time) = parse(&result)
            .with_context(|| format!("cannot read the result in {}", result.display()))?;
        match rows.iter_mut().find(|row| row.group == group && row.input == input) {
            Some(row) => row.times.push((contender, time)),
            None => rows.push(Row { group, input, times: vec![(contender, time)] }),
        }
    }
    rows.sort_by(|a, b| a.group.cmp(&b.group));
    Ok(rows)
}

fn parse(result: &Path) -> Option<([String; 3], f64)> {
    let json =
        |name: &str| serde_json::from_slice::<Value>(&fs::read(result.join(name)).ok()?).ok();
    let id = json("benchmark.json")?;
    let part = |key: &str| id[key].as_str().map(String::from);
    let time = json("estimates.json")?["median"]["point_estimate"].as_f64()?;
    Some(([part("group_id")?, part("function_id")?, part("value_str")?], time))
}

/// Three significant digits, or all of a larger whole number.
pub fn figure(value: f64) -> String {
    let decimals = [100.0, 10.0].into_iter().filter(|&bound| value < bound).count();
    format!("{value:.decimals$}")
}

pub fn time(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "us")];
    let (scale, unit) =
        units.into_iter().find(|&(scale, _)| nanoseconds >= scale).unwrap_or((1.0, "ns"));
    format!("{} {unit}", figure(nanoseconds / scale))
}
