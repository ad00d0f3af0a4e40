//! User-defined languages, from the file that `--languages` names.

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

/// One `[[language]]` table. The error for a value of another type quotes `expecting`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "struct Written")]
struct LanguageEntry {
    name: String,
    extensions: Vec<String>,
    build: Option<String>,
    run: String,
}

/// Reads the user's file of languages, which then hold for the rest of this process. A language
/// falls back on the one among `built_in` that has the same extension.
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
            languages.push(Box::leak(Box::new(define(name, extension, commands, built_in))));
        }
    }
    LOADED.get_or_init(|| languages);
    Ok(())
}

/// The user-defined language for a lower-case extension.
pub(super) fn with_extension(extension: &str) -> Option<&'static Language> {
    LOADED.get()?.iter().copied().find(|language| language.extension == extension)
}

/// Splits a command into words as a shell would, but keeps backslashes, as paths on Windows do.
fn split_command(command: &str) -> Result<Vec<String>> {
    let words = shlex::split(&command.replace('\\', "\\\\"));
    words.with_context(|| tr!("wrong-setting", setting = command))
}

fn define(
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

/// Replaces `{source}` and `{stem}` in a command, and finds its program on the `PATH`. A confined
/// process may then read the toolchain of that program, and of each absolute path in the command.
fn expand(job: &BuildJob, words: &[String], source: &Path) -> Result<Vec<OsString>> {
    let stem = source.with_extension("");
    let mut command = Vec::new();
    for word in words {
        let expanded = word
            .replace("{source}", &source.to_string_lossy())
            .replace("{stem}", &stem.to_string_lossy());
        let is_literal = expanded == *word;
        let is_program = command.is_empty();
        let mut path = PathBuf::from(expanded);
        if is_literal && is_program {
            path = find_program(word)?;
            job.allow_toolchain(&path);
        } else if is_literal && path.is_absolute() && path.exists() {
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
