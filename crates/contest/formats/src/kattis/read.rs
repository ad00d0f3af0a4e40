//! Reads `problem.yaml` and the programs of a package.

use anyhow::{Result, bail, ensure};
use contest_files::{Data, Folder};
use contest_problem::{
    Checker, Comparison, DialogueStyle, Example, Expected, Grader, Interactor, JuryProgram,
    ProblemAsRead, Protocol, Rule, Spacing, TimeRule, Verdict,
};
use yaml_rust2::Yaml;

use super::groups::{Reader, Version};
use crate::jury_programs;
use crate::settings::{self, amount, is_set, number, refuse_unknown_keys, refused, words, wrong};

/// What the format's reference tools use.
const DEFAULT_MEGABYTES: f64 = 2048.0;

const KEYS: &str = "allow_file_writing author constants credits embargo_until grading keywords \
    languages license limits name oj_metadata problem_format_version rights_owner scoring source \
    source_url type uuid validation validator_flags version";
const LIMIT_KEYS: &str = "code compilation_memory compilation_time memory output time_limit \
    time_multiplier time_multipliers time_resolution time_safety_margin validation_memory \
    validation_output validation_passes validation_time";
const INI_KEYS: &str = "allow_judge allow_submit color externalid name points probid short-name \
    special_compare special_compare_args special_run timelimit";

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

    fn version(&self) -> &str {
        self.yaml["problem_format_version"].as_str().unwrap_or("legacy")
    }

    fn is_legacy(&self) -> bool {
        self.version().starts_with("legacy")
    }

    fn time_rule(&self) -> Result<TimeRule> {
        let limits = &self.yaml["limits"];
        if self.is_legacy() {
            let factor = number(&[limits], "time_multiplier")?.unwrap_or(5.0);
            return Ok(TimeRule { factor, step: 1.0, rounds_up: false });
        }
        let factor = number(&[&limits["time_multipliers"]], "ac_to_time_limit")?.unwrap_or(2.0);
        let step = number(&[limits], "time_resolution")?.unwrap_or(1.0).max(0.001);
        Ok(TimeRule { factor, step, rounds_up: true })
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
    let gives_score =
        validator.is_some() && config.is("scoring") && (config.is("score") || !config.is_legacy());
    let data = folder.below("data");
    let reader = Reader {
        data: &data,
        arguments: config.checker_arguments(),
        version: Version::of(config.version(), &data)?,
        is_scored: config.is("scoring"),
        gives_score,
    };
    let mut problem = ProblemAsRead::new(reader.read()?);
    problem.title = config.title().map(String::from);
    problem.states_max_score = reader.states_max_score(&problem.tests)?;
    problem.time_rule = Some(config.time_rule()?);
    problem.examples = examples(folder);
    if problem.tests.all_groups().iter().any(|group| matches!(group.scoring.rule, Rule::Scorer(_)))
    {
        problem.scorer =
            Some(program_in(folder, "graders", notes)?.ok_or_else(|| wrong("grading: custom"))?);
    }
    problem.graders = graders(folder)?;
    match validator {
        Some(program) if config.is("interactive") => {
            problem.interactor =
                Some(Interactor { program, style: DialogueStyle::Kattis { gives_score } });
        }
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
    ensure!(!config.is("multi-pass"), refused("multi-pass"));
    ensure!(
        config.is("interactive") || config.ini("special_run").is_none(),
        refused("special_run")
    );
    ensure!(!config.is("submit-answer"), refused("type: submit-answer"));
    for file in folder.files() {
        ensure!(!file.path.starts_with("static_validator"), refused("static_validator"));
        ensure!(!file.path.contains(".files/"), refused(".files/"));
    }
    for key in ["grading", "scoring"] {
        ensure!(yaml[key]["objective"].as_str() != Some("min"), refused("objective: min"));
        refuse_unknown_keys(&yaml[key], "objective show_test_data_groups")?;
    }
    ensure!(!is_set(&yaml["constants"]) || !has_validator, refused("constants"));
    let languages = &yaml["languages"];
    ensure!(!is_set(languages) || languages.as_str() == Some("all"), refused("languages"));
    ensure!(has_validator || config.ini("special_compare").is_none(), refused("special_compare"));
    let needs_one = config.is("custom") || config.is("interactive");
    ensure!(has_validator || !needs_one, tr!("helper-has-no-source", file = "output_validators"));
    // Kattis would not use the validator then, and DOMjudge would.
    ensure!(!has_validator || !config.is("default"), tr!("validator-is-unused"));
    for kind in [words(&yaml["type"]), words(&yaml["validation"])].concat() {
        let known = ["custom", "default", "interactive", "pass-fail", "score", "scoring"];
        ensure!(known.contains(&&*kind), refused(&kind));
    }
    let settings = config.ini.lines().filter(|line| !line.starts_with([';', '#']));
    for (key, _) in settings.filter_map(|line| line.split_once('=')) {
        ensure!(INI_KEYS.split_whitespace().any(|known| known == key.trim()), refused(key.trim()));
    }
    refuse_unknown_keys(&yaml["limits"], LIMIT_KEYS)?;
    refuse_unknown_keys(yaml, KEYS)
}

/// Each folder in `include` is for one language, and `default` for those that have none.
fn graders(package: &Folder) -> Result<Vec<Grader>> {
    let include = package.below("include");
    let mut languages: Vec<&str> = include.files().map(|file| file.parts()[0]).collect();
    languages.dedup();
    // The first grader for a language is the one that counts, and we do not run Python 2.
    languages.retain(|&name| name != "python2");
    languages.sort_by_key(|&name| name == "default");
    let mut graders = Vec::new();
    for language in languages {
        let own = include.below(language);
        let found = jury_programs::graders(&Vec::from_iter(own.files()))?;
        let is_flat = own.files().all(|file| file.parent().is_empty());
        if !is_flat || found.is_empty() {
            ensure!(language != "default", refused("include/default"));
            graders.extend(unusable_grader(language));
            continue;
        }
        for grader in found {
            // A file is the driver only if it is the entry point, which C and C++ know by `main`.
            let (stem, extension) = grader.program.main.split_once('.').unwrap_or_default();
            let has_main =
                || grader.program.files[0].1.text().is_ok_and(|one| one.contains("main"));
            let is_driver = stem.trim_matches('_').eq_ignore_ascii_case("main")
                || extension.starts_with('c') && has_main();
            graders.push(Grader { is_driver, ..grader });
        }
    }
    Ok(graders)
}

/// It keeps the programs in this language from being judged without their files.
fn unusable_grader(language: &str) -> Option<Grader> {
    let extension = match language {
        "python3" => "py",
        "pascal" => "pas",
        "c" | "cpp" | "java" => language,
        _ => return None,
    };
    let program = JuryProgram { main: format!("include.{extension}"), files: Vec::new() };
    Some(Grader { is_driver: false, is_usable: false, ..Grader::new(program) })
}

/// The folder of a submission says what is expected of it. A submission may be a folder too.
fn examples(package: &Folder) -> Vec<Example> {
    use Verdict::{MemoryLimit, RuntimeError, TimeLimit};
    let mut examples: Vec<Example> = Vec::new();
    for file in package.files().filter(|file| jury_programs::is_source(file)) {
        let ["submissions", kind, name, inside @ ..] = &file.parts()[..] else { continue };
        let expected = match *kind {
            "accepted" => Expected::verdict(Verdict::Accepted),
            "partially_accepted" => Expected::SomePoints,
            "wrong_answer" => Expected::verdict(Verdict::WrongAnswer),
            "time_limit_exceeded" => Expected::verdict(TimeLimit),
            "run_time_error" => Expected::Verdicts(vec![RuntimeError, MemoryLimit]),
            "brute_force" => Expected::Verdicts(vec![TimeLimit, RuntimeError, MemoryLimit]),
            "rejected" => Expected::Verdicts(Verdict::FAILURES.into()),
            _ => continue,
        };
        let name = format!("{kind}/{name}");
        let path = format!("submissions/{name}");
        let program = match inside {
            [] => Ok(JuryProgram {
                main: file.name().into(),
                files: vec![(file.name().into(), Data::Raw(file.clone()))],
            }),
            _ => jury_programs::helper_of_folder(&package.below(&path), &name),
        };
        if let Ok(program) = program
            && examples.iter().all(|other| other.name != name)
        {
            examples.push(Example { name, program, expected });
        }
    }
    examples
}

fn read_limits(problem: &mut ProblemAsRead, folder: &Folder, config: &Config) -> Result<()> {
    let limit = |key| number(&[&config.yaml["limits"]], key);
    problem.limits.output =
        limit("output")?.map(|megabytes| (megabytes.min(512.0) * f64::from(1 << 20)) as u64);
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
    let mut how = Comparison { ignores_case: true, is_like_kattis: true, ..Comparison::default() };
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

fn validator(package: &Folder, notes: &mut Vec<String>) -> Result<Option<JuryProgram>> {
    let newer = package.below("output_validator");
    match program_in(package, "output_validators", notes)? {
        None if newer.files().next().is_some() => {
            let newer = newer.only_folder().map(|inner| newer.below(inner)).unwrap_or(newer);
            jury_programs::helper_of_folder(&newer, "output_validator").map(Some)
        }
        legacy => Ok(legacy),
    }
}

/// The first program in a folder of them. Each is a file, or a folder of its own.
fn program_in(
    package: &Folder,
    name: &str,
    notes: &mut Vec<String>,
) -> Result<Option<JuryProgram>> {
    let folder = package.below(name);
    let files =
        folder.files().filter(|file| file.path.contains('/') || jury_programs::is_source(file));
    let mut programs: Vec<&str> = files.map(|file| file.parts()[0]).collect();
    programs.sort_unstable();
    programs.dedup();
    let Some(&first) = programs.first() else {
        return folder
            .files()
            .next()
            .map(|_| jury_programs::helper_of_folder(&folder, name))
            .transpose();
    };
    if programs.len() > 1 {
        notes.push(tr!("note-first-program", folder = name, file = first));
    }
    let of_folder = |_| jury_programs::helper_of_folder(&folder.below(first), first);
    jury_programs::jury_program(&folder, first).or_else(of_folder).map(Some)
}
