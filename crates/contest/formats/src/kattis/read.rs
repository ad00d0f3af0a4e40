//! Reads `problem.yaml` and the programs of a package.

use anyhow::{Result, bail, ensure};
use contest_problem::folder::Folder;
use contest_problem::{Checker, Comparison, Helper, ProblemAsRead, Protocol, Rule, Spacing, tr};
use yaml_rust2::Yaml;

use super::groups::Reader;
use crate::helpers;
use crate::settings::{self, amount, is_set, number, refuse_unknown_keys, refused, words, wrong};

/// What the format's reference tools use.
const DEFAULT_MEGABYTES: f64 = 2048.0;

/// `problem.yaml`, and the settings that DOMjudge keeps beside it.
struct Config {
    yaml: Yaml,
    ini: String,
}

impl Config {
    fn ini(&self, key: &str) -> Option<&str> {
        let mut settings = self.ini.lines().filter_map(|line| line.split_once('='));
        let (_, value) = settings.find(|(name, _)| name.trim() == key)?;
        Some(value.trim().trim_matches(['\'', '"'])).filter(|value| !value.is_empty())
    }

    fn is(&self, kind: &str) -> bool {
        ["type", "validation"]
            .iter()
            .any(|&key| words(&self.yaml[key]).iter().any(|word| word == kind))
    }

    fn is_legacy(&self) -> bool {
        self.yaml["problem_format_version"]
            .as_str()
            .is_none_or(|version| version.starts_with("legacy"))
    }

    fn title(&self) -> Option<&str> {
        let name = &self.yaml["name"];
        name.as_str().or(name["ru"].as_str()).or(name["en"].as_str()).or(self.ini("name"))
    }

    /// What the checker gets on every test.
    fn checker_arguments(&self) -> Vec<String> {
        let more = self.ini("special_compare_args").unwrap_or_default().split_whitespace();
        words(&self.yaml["validator_flags"]).into_iter().chain(more.map(String::from)).collect()
    }
}

pub fn read(folder: &Folder, notes: &mut Vec<String>) -> Result<ProblemAsRead> {
    let config = Config {
        yaml: settings::yaml(folder, "problem.yaml")?,
        ini: folder.text("domjudge-problem.ini")?.unwrap_or_default(),
    };
    let validator = validator(folder, notes)?;
    refuse_what_we_lack(folder, &config, validator.is_some())?;
    let gives_score = config.is("scoring") && (config.is("score") || !config.is_legacy());
    let reader = Reader {
        data: &folder.below("data"),
        arguments: config.checker_arguments(),
        is_legacy: config.is_legacy(),
        is_scored: config.is("scoring"),
        gives_score,
    };
    let mut problem = ProblemAsRead::new(reader.read()?);
    problem.title = config.title().map(String::from);
    if problem.tests.all_groups().iter().any(|group| matches!(group.scoring.rule, Rule::Scorer(_)))
    {
        problem.scorer =
            Some(program_in(folder, "graders", notes)?.ok_or_else(|| wrong("grading: custom"))?);
    }
    match validator {
        Some(program) => {
            problem.checker = Checker::Program(program, Protocol::Kattis { gives_score })
        }
        None => settle_comparison(&mut problem)?,
    }
    read_limits(&mut problem, folder, &config)?;
    Ok(problem)
}

fn refuse_what_we_lack(folder: &Folder, config: &Config, has_validator: bool) -> Result<()> {
    let yaml = &config.yaml;
    let is_dialogue =
        config.is("interactive") || config.is("multi-pass") || config.ini("special_run").is_some();
    ensure!(!is_dialogue, settings::interactive());
    ensure!(!config.is("submit-answer"), refused("type: submit-answer"));
    for file in folder.files() {
        for start in ["include/", "static_validator"] {
            ensure!(!file.path.starts_with(start), refused(start));
        }
        ensure!(!file.path.contains(".files/"), refused(".files/"));
    }
    for key in ["grading", "scoring"] {
        ensure!(yaml[key]["objective"].as_str() != Some("min"), refused("objective: min"));
    }
    ensure!(!is_set(&yaml["constants"]) || !has_validator, refused("constants"));
    ensure!(
        !is_set(&yaml["languages"]) || yaml["languages"].as_str() == Some("all"),
        refused("languages")
    );
    ensure!(has_validator || config.ini("special_compare").is_none(), refused("special_compare"));
    ensure!(
        has_validator || !config.is("custom"),
        tr!("helper-has-no-source", file = "output_validators")
    );
    refuse_unknown_keys(&yaml["grading"], "objective show_test_data_groups")
}

fn read_limits(problem: &mut ProblemAsRead, folder: &Folder, config: &Config) -> Result<()> {
    let limit = |key| number(&[&config.yaml["limits"]], key);
    let mut seconds = limit("time_limit")?;
    if let (None, Some(text)) =
        (seconds, folder.text(".timelimit")?.as_deref().or(config.ini("timelimit")))
    {
        seconds = Some(amount(text, "timelimit")?);
    }
    settings::set_limits(problem, seconds, limit("memory")?.or(Some(DEFAULT_MEGABYTES)))
}

/// Turns each test's arguments for Kattis's default checker into a way to compare.
fn settle_comparison(problem: &mut ProblemAsRead) -> Result<()> {
    let mut common = None;
    for test in problem.tests.all_tests_mut() {
        let own = comparison(&std::mem::take(&mut test.checker_arguments))?;
        if own != *common.get_or_insert(own) {
            test.comparison = Some(own);
        }
    }
    problem.checker = Checker::Words(common.unwrap_or_default());
    Ok(())
}

fn comparison(flags: &[String]) -> Result<Comparison> {
    let mut how = Comparison { ignores_case: true, ..Comparison::default() };
    let mut words = flags.iter();
    while let Some(flag) = words.next() {
        let mut error = || amount(words.next().map_or("", String::as_str), flag);
        match flag.as_str() {
            "case_sensitive" => how.ignores_case = false,
            "space_change_sensitive" => how.spacing = Spacing::Exact,
            "float_tolerance" => how = how.within(error()?),
            "float_absolute_tolerance" => how.absolute_error = Some(error()?),
            "float_relative_tolerance" => how.relative_error = Some(error()?),
            _ => bail!(refused(flag)),
        }
    }
    Ok(how)
}

fn validator(package: &Folder, notes: &mut Vec<String>) -> Result<Option<Helper>> {
    let newer = package.below("output_validator");
    match program_in(package, "output_validators", notes)? {
        None if newer.files().next().is_some() => {
            helpers::helper_of_folder(&newer, "output_validator").map(Some)
        }
        legacy => Ok(legacy),
    }
}

/// The first program in a folder of them. Each is a file, or a folder of its own.
fn program_in(package: &Folder, name: &str, notes: &mut Vec<String>) -> Result<Option<Helper>> {
    let folder = package.below(name);
    let files = folder.files().filter(|file| file.path.contains('/') || helpers::is_source(file));
    let mut programs: Vec<&str> = files.map(|file| file.parts()[0]).collect();
    programs.sort_unstable();
    programs.dedup();
    let Some(&first) = programs.first() else {
        return folder.files().next().map(|_| helpers::helper_of_folder(&folder, name)).transpose();
    };
    if programs.len() > 1 {
        notes.push(tr!("note-first-program", folder = name, file = first));
    }
    let of_folder = |_| helpers::helper_of_folder(&folder.below(first), first);
    helpers::helper(&folder, first).or_else(of_folder).map(Some)
}
