//! Builds one pupil's source, once for each task that needs a build of its own.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use contest_run::{CompileError, Language, Program, Source, scratch};
use tempfile::TempDir;

use crate::grading::Grading;
use crate::parts::Part;

type Build = Result<Program, CompileError>;

pub struct Builds<'a> {
    grading: &'a Grading<'a>,
    language: &'static Language,
    parts: &'a [Part<'a>],
    folder: Arc<TempDir>,
    path: PathBuf,
    done: Vec<(usize, Build)>,
}

impl<'a> Builds<'a> {
    pub fn new(
        grading: &'a Grading,
        language: &'static Language,
        source: &[u8],
        parts: &'a [Part],
    ) -> Result<Self> {
        // The pupil's own file name never reaches a command line.
        let folder = scratch::folder()?;
        // It lies deep enough for the headers above it to stay inside.
        let depth = parts.iter().map(|part| part.name.matches("../").count()).max().unwrap_or(0);
        let home = folder.path().join("own-folder/".repeat(depth));
        std::fs::create_dir_all(&home)?;
        for part in parts {
            scratch::write(&home.join(&part.name), &part.bytes.into())?;
        }
        let has_part =
            |name: &str| parts.iter().any(|part| part.name.to_lowercase().starts_with(name));
        let name = if has_part("solution.") { "solution_main" } else { "solution" };
        let path = home.join(name).with_extension(language.extension);
        scratch::write(&path, &source.into())?;

        Ok(Builds { grading, language, parts, folder: Arc::new(folder), path, done: Vec::new() })
    }

    /// What we call the source.
    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub fn for_task(&mut self, task: usize) -> Result<Build> {
        // Some runtimes are told the memory limit when they are built.
        let is_alike = |other: usize| {
            let [a, b] = [task, other].map(|at| &self.grading.tasks[at].problem);
            task == other
                || a.limits.memory == b.limits.memory
                    && a.is_folder == b.is_folder
                    && a.graders.is_empty()
                    && b.graders.is_empty()
        };
        if let Some((_, build)) = self.done.iter().find(|(other, _)| is_alike(*other)) {
            return Ok(build.clone());
        }
        let build = self.compile(task)?;
        self.done.push((task, build.clone()));
        Ok(build)
    }

    fn compile(&self, task: usize) -> Result<Build> {
        let (problem, sandbox) = (&self.grading.tasks[task].problem, &self.grading.context.sandbox);
        let mut source = Source::read(&self.path, self.language, problem.limits, sandbox.clone())?;
        if !self.parts.is_empty() {
            source = source.among(self.folder.clone());
        }
        if problem.is_folder {
            source = source.in_any_encoding()?;
        }
        contest_run::compile(&source.with_graders(&problem.graders)?, 1)
    }
}
