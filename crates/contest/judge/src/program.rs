//! A program that is ready to be run.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, bail};
use contest_problem::{Data, Limits, NamedFiles, Test, Verdict, tr};
use tempfile::TempDir;

use crate::languages::Language;
use crate::languages::workshop::{Built, Compiled, Mode, Workshop};
use crate::run::process::{self, Finished};
use crate::run::request::Run;
use crate::run::sandbox::Sandbox;
use crate::run::scratch;
use crate::verdict::checker::Referee;
use crate::verdict::outcome::{self, Outcome};

/// The least that a program may print. A test with a long answer allows twice that answer.
const OUTPUT_LIMIT: u64 = 8 << 20;

#[derive(Clone)]
pub(crate) struct Source {
    pub path: PathBuf,
    pub text: String,
    pub language: &'static Language,
    pub limits: Limits,
    pub sandbox: Option<Arc<Sandbox>>,
    /// The temporary folder that holds `path`, if we wrote the file.
    pub folder: Option<Arc<TempDir>>,
    /// Whether it may use the headers and modules that lie beside it.
    pub has_neighbours: bool,
    /// Which of its language's dialects it is in, once it has been built.
    pub dialect: Option<usize>,
}

#[derive(Clone)]
pub struct Program {
    pub files: NamedFiles,
    pub(crate) built: Built,
    /// A bare command has none.
    pub(crate) source: Option<Source>,
    pub(crate) sandbox: Option<Arc<Sandbox>>,
    pub(crate) scratch: Arc<TempDir>,
    /// The same source with run-time checks, if that has been built already.
    pub(crate) checked: Option<Box<Program>>,
    /// Whether the toolchain is broken, once a crash has made us ask.
    pub(crate) toolchain_fault: Arc<OnceLock<Option<String>>>,
}

/// A finished run. What the program wrote lasts as long as `folder`.
pub(crate) struct Execution {
    pub finished: Finished,
    /// `None` if it did not write its output file.
    pub output: Option<File>,
    pub folder: TempDir,
}

impl Source {
    /// Builds another text with the same tools.
    pub(crate) fn build_instead(&self, text: &str, mode: Mode) -> Result<Compiled<Program>> {
        let folder = scratch::folder()?;
        let path = folder.path().join("solution").with_extension(self.language.extensions[0]);
        fs::write(&path, text).with_context(scratch::full)?;
        Program::build(Source { path, folder: Some(Arc::new(folder)), ..self.clone() }, mode)
    }

    /// Fails unless a right program builds and runs.
    pub(crate) fn check_toolchain(&self) -> Result<()> {
        let any_dialect = Source { dialect: None, ..self.clone() };
        let printed = match any_dialect.build_instead(self.language.hello, Mode::Normal)? {
            Err(messages) => messages,
            Ok(hello) => match hello.run(
                &Test::new("", "", "", "7"),
                Limits::new(30, 4096),
                &Referee::default(),
            )? {
                outcome if outcome.failed() => outcome.stderr + &outcome.output,
                _ => return Ok(()),
            },
        };
        bail!("{}\n{printed}", tr!("toolchain-broken", language = self.language.name))
    }
}

impl Program {
    pub fn from_command(command: &[OsString]) -> Result<Program> {
        Ok(Program {
            files: NamedFiles::default(),
            built: Built { command: command.to_vec(), ..Built::default() },
            source: None,
            sandbox: None,
            scratch: Arc::new(scratch::folder()?),
            checked: None,
            toolchain_fault: Arc::default(),
        })
    }

    pub(crate) fn build(source: Source, mode: Mode) -> Result<Compiled<Program>> {
        let build = source.language.build;
        let built =
            Program::build_with(source, mode, |shop| Ok(build(shop)?.map(|one| vec![one])))?;
        Ok(built.map(|mut programs| programs.remove(0)))
    }

    /// The programs that `build` makes in a fresh workshop.
    pub(crate) fn build_with(
        source: Source,
        mode: Mode,
        build: impl FnOnce(&Workshop) -> Result<Compiled<Vec<Built>>>,
    ) -> Result<Compiled<Vec<Program>>> {
        let empty = Program::from_command(&[])?;
        let own = source.folder.as_ref().map_or(&*source.path, |folder| folder.path());
        let shop = Workshop {
            source: &source.path,
            folder: empty.scratch.path(),
            limits: source.limits,
            mode,
            has_neighbours: source.has_neighbours,
            sandbox: source.sandbox.as_deref(),
            readable: vec![own.into(), empty.scratch.path().into()].into(),
            dialect: source.dialect.into(),
        };
        let built = build(&shop)?;
        let program = |built: Built| Program {
            built: Built { readable: shop.readable.borrow().clone(), ..built }
                .with_variable("ONLINE_JUDGE", "1"),
            sandbox: source.sandbox.clone(),
            source: Some(Source { dialect: shop.dialect.get(), ..source.clone() }),
            ..empty.clone()
        };
        Ok(built.map(|all| all.into_iter().map(program).collect()))
    }

    /// A failure that is the machine's fault is an error, and not an outcome.
    pub(crate) fn try_on(&self, test: &Test, limits: Limits, referee: &Referee) -> Result<Outcome> {
        let outcome = self.run(test, limits, referee)?;
        // A traceback through the user's own line shows that the runtime works.
        let is_unexplained = outcome.verdict == Verdict::RuntimeError
            && outcome.crash.is_some_and(|c| c.line.is_none());
        if let Some(source) = self.source.as_ref().filter(|_| is_unexplained) {
            let check = || source.check_toolchain().err().map(|error| format!("{error:#}"));
            self.toolchain_fault
                .get_or_init(check)
                .as_ref()
                .map_or(Ok(()), |fault| Err(anyhow!("{fault}")))?;
        }
        Ok(outcome)
    }

    pub(crate) fn run(&self, test: &Test, limits: Limits, referee: &Referee) -> Result<Outcome> {
        let output_limit =
            OUTPUT_LIMIT.max(2 * test.answer.size()).max(referee.least_output_limit());
        let execution =
            self.execute(self.new_folder()?, Some(&test.input), &[], limits, output_limit)?;
        let outcome = outcome::assess(self, execution, test, limits, referee)?;
        if matches!(outcome.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
            scratch::check_room(64 << 10)?;
        }
        Ok(outcome)
    }

    /// An empty folder for one run.
    pub(crate) fn new_folder(&self) -> Result<TempDir> {
        tempfile::tempdir_in(&*self.scratch).with_context(scratch::full)
    }

    pub(crate) fn execute(
        &self,
        folder: TempDir,
        input: Option<&Data>,
        arguments: &[String],
        limits: Limits,
        output_limit: u64,
    ) -> Result<Execution> {
        // A command stays in the user's folder, unless its files could overwrite theirs.
        let is_users = self.built.file_name.is_empty();
        let stays = is_users && self.files.are_streams();
        let relocate = |part: &OsString| match std::path::absolute(part) {
            Ok(path) if !stays && is_users && self.is_users_path(part) => path.into(),
            _ => part.clone(),
        };
        if let Some((name, input)) = self.files.input.as_ref().zip(input) {
            scratch::write(&folder.path().join(name), input)?;
        }
        let output_file = self.files.output.as_ref().map(|name| folder.path().join(name));
        let command =
            self.built.command.iter().map(relocate).chain(arguments.iter().map(Into::into));
        let finished = process::run(&Run {
            command: &command.collect::<Vec<_>>(),
            environment: &self.built.environment,
            folder: (!stays).then_some(folder.path()),
            temporary_folder: folder.path(),
            input: input.filter(|_| self.files.input.is_none()),
            output_file: output_file.as_deref(),
            limits: Limits { memory: limits.memory + self.built.runtime_memory, ..limits },
            stack: Some(limits.memory),
            output_limit,
            confinement: self
                .sandbox
                .as_ref()
                .map(|sandbox| sandbox.confinement(&self.built.readable, false)),
            trace_signal: self.built.trace_signal,
        })?;
        let output = output_file
            .map_or_else(|| finished.stdout.try_clone().map(Some), |path| Ok(open_plain(&path)))?;
        Ok(Execution { finished, output, folder })
    }

    /// Whether a part of a command names a file in the user's folder.
    fn is_users_path(&self, part: &OsString) -> bool {
        let is_named_file = [&self.files.input, &self.files.output]
            .into_iter()
            .flatten()
            .any(|name| part == &**name);
        // A bare program's name is looked up on the `PATH`.
        let is_on_path =
            *part == self.built.command[0] && Path::new(part).components().count() == 1;
        Path::new(part).exists() && !is_named_file && !is_on_path
    }
}

/// Opens a file that a program wrote. A link could lead to a file that the program may not
/// read, and a named pipe could block, so those count as missing.
pub(crate) fn open_plain(path: &Path) -> Option<File> {
    path.symlink_metadata().ok().filter(fs::Metadata::is_file).and_then(|_| File::open(path).ok())
}
