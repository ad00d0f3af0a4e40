//! Compiles one pupil's source for the tasks that it is tried on. Tasks share one build, unless
//! they differ in something that affects it, such as the memory limit or a grader.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use contest_run::{CompileError, Language, Program, Source, scratch};
use tempfile::TempDir;

use crate::grading::Grading;
use crate::support_files::SupportFile;

type BuildResult = Result<Program, CompileError>;

/// A pupil's source in a scratch folder, and its builds so far.
pub struct Builds<'a> {
    grading: &'a Grading<'a>,
    language: &'static Language,
    /// The pupil's other files that the source may import or include.
    support_files: &'a [SupportFile<'a>],
    folder: Arc<TempDir>,
    /// The path of our copy of the source, inside `folder`.
    path: PathBuf,
    /// Each build so far, with the index of the task that it was made for.
    builds_by_task: Vec<(usize, BuildResult)>,
}

impl<'a> Builds<'a> {
    /// Writes `source` and `support_files` into a new scratch folder. Compiles nothing yet.
    pub fn new(
        grading: &'a Grading,
        language: &'static Language,
        source: &[u8],
        support_files: &'a [SupportFile],
    ) -> Result<Self> {
        let folder = scratch::folder()?;
        // Nest the source deeply enough that a header such as `../calc.h` stays inside the scratch
        // folder.
        let depth =
            support_files.iter().map(|file| file.name.matches("../").count()).max().unwrap_or(0);
        let source_folder = folder.path().join("own-folder/".repeat(depth));
        std::fs::create_dir_all(&source_folder)?;
        for file in support_files {
            scratch::write(&source_folder.join(&file.name), &file.bytes.into())?;
        }
        // We name the source ourselves, so that the pupil's file name never reaches a command line.
        let is_name_taken =
            support_files.iter().any(|file| file.name.to_lowercase().starts_with("solution."));
        let name = if is_name_taken { "solution_main" } else { "solution" };
        let path = source_folder.join(name).with_extension(language.extension);
        scratch::write(&path, &source.into())?;

        Ok(Builds {
            grading,
            language,
            support_files,
            folder: Arc::new(folder),
            path,
            builds_by_task: Vec::new(),
        })
    }

    /// The name that we gave the source.
    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// Returns the program built for `task`, compiling it if needed. The inner error is the pupil's
    /// compile error, and the outer error means that we could not attempt the build.
    pub fn for_task(&mut self, task: usize) -> Result<BuildResult> {
        for (built_for, build) in &self.builds_by_task {
            if self.can_share_build(task, *built_for) {
                return Ok(build.clone());
            }
        }
        let build = self.compile(task)?;
        self.builds_by_task.push((task, build.clone()));
        Ok(build)
    }

    fn can_share_build(&self, task: usize, other_task: usize) -> bool {
        let first = &self.grading.tasks[task].problem;
        let second = &self.grading.tasks[other_task].problem;
        // Some runtimes are told the memory limit when the program is built.
        task == other_task
            || first.limits.memory == second.limits.memory
                && first.is_folder == second.is_folder
                && first.graders.is_empty()
                && second.graders.is_empty()
    }

    fn compile(&self, task: usize) -> Result<BuildResult> {
        let problem = &self.grading.tasks[task].problem;
        let sandbox = self.grading.context.sandbox.clone();
        let mut source = Source::read(&self.path, self.language, problem.limits, sandbox)?;
        if !self.support_files.is_empty() {
            source = source.with_neighbours(self.folder.clone());
        }
        // A plain folder of tests follows no other judge's rules, so we are lenient: a source in an
        // encoding that the compiler cannot read is converted to UTF-8.
        if problem.is_folder {
            source = source.in_compilable_encoding()?;
        }
        contest_run::compile(&source.with_graders(&problem.graders)?, 1)
    }
}
