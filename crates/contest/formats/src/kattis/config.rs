//! Reads the top-level settings of a Kattis package: `problem.yaml`, and DOMjudge's
//! `domjudge-problem.ini`.
//!
//! In this file, *validator* means Kattis's output validator, which is the checker or the
//! interactor.

use anyhow::{Result, ensure};
use contest_files::Folder;
use contest_problem::{ProblemAsRead, TimeRule};
use yaml_rust2::Yaml;

use crate::settings::{
    self, BYTES_PER_MEGABYTE, MAX_OUTPUT_MEGABYTES, is_listed, parse_amount, unsupported,
};
use crate::yaml::{self, is_set, number, refuse_unknown_keys, words};

/// The memory limit that the format's reference tools use by default.
const DEFAULT_MEGABYTES: f64 = 2048.0;
/// By default, the time limit is this many times what the slowest accepted solution takes.
const DEFAULT_TIME_FACTOR: f64 = 2.0;
const DEFAULT_LEGACY_TIME_FACTOR: f64 = 5.0;
/// A finer `time_resolution` is raised to this many seconds.
const MIN_TIME_RESOLUTION: f64 = 0.001;

const YAML_KEYS: &str = "allow_file_writing author constants credits embargo_until grading keywords \
    languages license limits name oj_metadata problem_format_version rights_owner scoring source \
    source_url type uuid validation validator_flags version";
const LIMIT_KEYS: &str = "code compilation_memory compilation_time memory output time_limit \
    time_multiplier time_multipliers time_resolution time_safety_margin validation_memory \
    validation_output validation_passes validation_time";
const INI_KEYS: &str = "allow_judge allow_submit color externalid name points probid short-name \
    special_compare special_compare_args special_run timelimit";
const SUPPORTED_MODES: &str = "custom default interactive pass-fail score scoring";

/// The contents of `problem.yaml` and `domjudge-problem.ini`. Either file may be missing.
pub struct KattisConfig {
    yaml: Yaml,
    ini: String,
}

impl KattisConfig {
    pub fn read(package: &Folder) -> Result<KattisConfig> {
        Ok(KattisConfig {
            yaml: yaml::read(package, "problem.yaml")?,
            ini: package.text("domjudge-problem.ini")?.unwrap_or_default(),
        })
    }

    /// Returns the value of `key` in `domjudge-problem.ini`, without its quotes. An empty value
    /// counts as missing.
    fn ini_value(&self, key: &str) -> Option<&str> {
        let mut entries = self.ini.lines().filter_map(|line| line.split_once('='));
        let (_, value) = entries.find(|(name, _)| name.trim() == key)?;
        let value = value.trim().trim_matches(['\'', '"']);
        if value.is_empty() { None } else { Some(value) }
    }

    /// Returns the problem's modes: words such as `interactive` or `scoring`. Depending on the
    /// version of the format, they appear under `type` or under `validation`.
    fn modes(&self) -> Vec<String> {
        [words(&self.yaml["type"]), words(&self.yaml["validation"])].concat()
    }

    pub fn has_mode(&self, mode: &str) -> bool {
        self.modes().iter().any(|word| word == mode)
    }

    pub fn version(&self) -> &str {
        self.yaml["problem_format_version"].as_str().unwrap_or("legacy")
    }

    fn is_legacy(&self) -> bool {
        self.version().starts_with("legacy")
    }

    /// Whether the validator may report each test's score. A legacy package must enable this with
    /// the mode `score`.
    pub fn lets_validator_score(&self) -> bool {
        self.has_mode("scoring") && (self.has_mode("score") || !self.is_legacy())
    }

    /// Returns the problem's title. The key `name` holds either one string, or a map from languages
    /// to strings.
    pub fn title(&self) -> Option<&str> {
        let name = &self.yaml["name"];
        name.as_str().or(name["ru"].as_str()).or(name["en"].as_str()).or(self.ini_value("name"))
    }

    /// The arguments that the output validator gets on every test.
    pub fn checker_arguments(&self) -> Vec<String> {
        let mut arguments = words(&self.yaml["validator_flags"]);
        let from_ini = self.ini_value("special_compare_args").unwrap_or_default();
        arguments.extend(from_ini.split_whitespace().map(String::from));
        arguments
    }

    /// Returns the rule that derives a time limit from the running times of the accepted solutions.
    /// The rule applies if the package states no limit.
    pub fn time_rule(&self) -> Result<TimeRule> {
        let limits = &self.yaml["limits"];
        if self.is_legacy() {
            let factor = number(limits, "time_multiplier")?.unwrap_or(DEFAULT_LEGACY_TIME_FACTOR);
            return Ok(TimeRule { factor, step: 1.0, rounds_up: false });
        }
        let factor =
            number(&limits["time_multipliers"], "ac_to_time_limit")?.unwrap_or(DEFAULT_TIME_FACTOR);
        let step = number(limits, "time_resolution")?.unwrap_or(1.0).max(MIN_TIME_RESOLUTION);
        Ok(TimeRule { factor, step, rounds_up: true })
    }

    pub fn set_limits(&self, problem: &mut ProblemAsRead, package: &Folder) -> Result<()> {
        let limits = &self.yaml["limits"];
        problem.limits.output = number(limits, "output")?
            .map(|megabytes| (megabytes.min(MAX_OUTPUT_MEGABYTES) * BYTES_PER_MEGABYTE) as u64);
        let mut seconds = number(limits, "time_limit")?;
        // DOMjudge has two more places for the time limit.
        let timelimit_file = package.text(".timelimit")?;
        if seconds.is_none()
            && let Some(text) = timelimit_file.as_deref().or(self.ini_value("timelimit"))
        {
            seconds = Some(parse_amount(text, "timelimit")?);
        }
        let megabytes = number(limits, "memory")?.unwrap_or(DEFAULT_MEGABYTES);
        settings::set_limits(problem, seconds, Some(megabytes))
    }

    /// Fails if the package asks for anything that could change a score and that we do not
    /// implement.
    pub fn refuse_unsupported(&self, package: &Folder, has_validator: bool) -> Result<()> {
        ensure!(!self.has_mode("multi-pass"), unsupported("multi-pass"));
        if !self.has_mode("interactive") {
            ensure!(self.ini_value("special_run").is_none(), unsupported("special_run"));
        }
        ensure!(!self.has_mode("submit-answer"), unsupported("type: submit-answer"));
        for file in package.files() {
            ensure!(!file.path.starts_with("static_validator"), unsupported("static_validator"));
            ensure!(!file.path.contains(".files/"), unsupported(".files/"));
        }
        for key in ["grading", "scoring"] {
            let scoring = &self.yaml[key];
            ensure!(scoring["objective"].as_str() != Some("min"), unsupported("objective: min"));
            refuse_unknown_keys(scoring, "objective show_test_data_groups")?;
        }
        if has_validator {
            ensure!(!is_set(&self.yaml["constants"]), unsupported("constants"));
        }
        let languages = &self.yaml["languages"];
        ensure!(!is_set(languages) || languages.as_str() == Some("all"), unsupported("languages"));
        self.check_validator_is_declared(has_validator)?;
        self.refuse_unknown_modes_and_keys()
    }

    /// Fails if the settings and the files disagree on whether there is an output validator.
    fn check_validator_is_declared(&self, has_validator: bool) -> Result<()> {
        if has_validator {
            // With `validation: default`, Kattis would not use the validator, and DOMjudge would.
            ensure!(!self.has_mode("default"), tr!("validator-is-unused"));
        } else {
            ensure!(self.ini_value("special_compare").is_none(), unsupported("special_compare"));
            let needs_validator = self.has_mode("custom") || self.has_mode("interactive");
            ensure!(!needs_validator, tr!("program-has-no-source", file = "output_validators"));
        }
        Ok(())
    }

    /// Fails if either file has a mode or a key that we do not know.
    fn refuse_unknown_modes_and_keys(&self) -> Result<()> {
        for mode in self.modes() {
            ensure!(is_listed(&mode, SUPPORTED_MODES), unsupported(&mode));
        }
        let ini_lines = self.ini.lines().filter(|line| !line.starts_with([';', '#']));
        for (key, _) in ini_lines.filter_map(|line| line.split_once('=')) {
            ensure!(is_listed(key.trim(), INI_KEYS), unsupported(key.trim()));
        }
        refuse_unknown_keys(&self.yaml["limits"], LIMIT_KEYS)?;
        refuse_unknown_keys(&self.yaml, YAML_KEYS)
    }
}
