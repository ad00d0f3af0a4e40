//! Loads and builds user-defined languages. The user describes each one, with commands to build and
//! run a source, in the TOML file given to `--languages`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use contest_files::Entry;
use serde::Deserialize;

use crate::build_failure::BuildResult;
use crate::build_job::BuildJob;
use crate::language::Language;
use crate::runnable::Runnable;
use crate::user_commands::UserCommands;

/// One `Language` for each extension in the user's file.
static LOADED: OnceLock<Vec<&'static Language>> = OnceLock::new();

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LanguagesFile {
    language: Vec<LanguageEntry>,
}

/// One `[[language]]` table. `expecting` sets the words that serde's error message uses when the
/// value is not a table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "struct Written")]
struct LanguageEntry {
    name: String,
    extensions: Vec<String>,
    build: Option<String>,
    run: String,
}

/// Reads the languages in the file at `path`, and registers them for the rest of this process. The
/// data is leaked, because a `Language` must be `'static`.
///
/// If a language in `built_in` has the same extension as a user-defined one, it becomes the
/// fallback, which we try when the user's commands fail to build a source.
pub fn load(path: &Path, built_in: &[&'static Language]) -> Result<()> {
    let file: LanguagesFile = toml::from_str(&Entry::on_disk(path)?.text()?)?;
    let mut languages: Vec<&'static Language> = Vec::new();
    for entry in file.language {
        let commands: &'static UserCommands = Box::leak(Box::new(UserCommands {
            build: split_command(&entry.build.unwrap_or_default())?,
            run: split_command(&entry.run)?,
        }));
        let is_complete = !commands.run.is_empty() && !entry.extensions.is_empty();
        ensure!(is_complete, tr!("wrong-setting", setting = entry.name));
        let name: &'static str = entry.name.leak();
        for extension in entry.extensions {
            let extension: &'static str = extension.trim_start_matches('.').to_lowercase().leak();
            let is_taken = languages.iter().any(|language| language.extension == extension);
            let is_valid = extension.chars().all(|c| c.is_alphanumeric() || c == '+');
            ensure!(is_valid && !is_taken, tr!("wrong-setting", setting = extension));
            languages.push(Box::leak(Box::new(new_language(name, extension, commands, built_in))));
        }
    }
    LOADED.get_or_init(|| languages);
    Ok(())
}

/// The user-defined language for a lower-case extension.
pub(super) fn with_extension(extension: &str) -> Option<&'static Language> {
    LOADED.get()?.iter().copied().find(|language| language.extension == extension)
}

/// Splits `command` into words as a shell would, but treats backslashes as ordinary characters, so
/// that Windows paths work.
fn split_command(command: &str) -> Result<Vec<String>> {
    let words = shlex::split(&command.replace('\\', "\\\\"));
    words.with_context(|| tr!("wrong-setting", setting = command))
}

fn new_language(
    name: &'static str,
    extension: &'static str,
    commands: &'static UserCommands,
    built_in: &[&'static Language],
) -> Language {
    let fallback = built_in.iter().copied().find(|language| language.matches_file(extension));
    Language {
        name,
        extension,
        syntax: fallback.map_or(Language::DEFAULTS.syntax, |language| language.syntax),
        build,
        // The traceback's format is unknown, so take the first number soon after the file's name.
        line_pattern: r"FILE\D{1,8}(\d+)",
        user_commands: Some(commands),
        built_in_fallback: fallback,
        ..Language::DEFAULTS
    }
}

fn build(job: &BuildJob) -> Result<BuildResult<Runnable>> {
    let commands = job.user_commands.context("not a user's language")?;
    let source = job.copy_source(&format!("solution.{}", job.extension))?;
    let mut runnable = Runnable::new(&source, &[]);
    runnable.command = expand(job, &commands.run, &source)?;
    if commands.build.is_empty() {
        return Ok(Ok(runnable));
    }
    let build_command = expand(job, &commands.build, &source)?;
    Ok(job.run_command(build_command, &[])?.map(|_| runnable))
}

/// Turns the `words` of a user's command into a command line. This replaces `{source}` with the
/// source's path and `{stem}` with that path minus its extension, and finds the executable on the
/// `PATH`.
///
/// It also lets the sandbox read the installation folder of the executable, and of each absolute
/// path that the user wrote in the command.
fn expand(job: &BuildJob, words: &[String], source: &Path) -> Result<Vec<OsString>> {
    let stem = source.with_extension("");
    let mut command = Vec::new();
    for word in words {
        let expanded = word
            .replace("{source}", &source.to_string_lossy())
            .replace("{stem}", &stem.to_string_lossy());
        let has_no_placeholder = expanded == *word;
        let is_first_word = command.is_empty();
        let mut path = PathBuf::from(expanded);
        if has_no_placeholder && is_first_word {
            path = find_program(word)?;
            job.allow_toolchain(&path);
        } else if has_no_placeholder && path.is_absolute() && path.exists() {
            job.allow_toolchain(&path);
        }
        command.push(path.into());
    }
    Ok(command)
}

fn find_program(name: &str) -> Result<PathBuf> {
    let path = which::which(name).ok().with_context(|| tr!("command-is-missing", tool = name))?;
    Ok(std::path::absolute(path)?)
}
