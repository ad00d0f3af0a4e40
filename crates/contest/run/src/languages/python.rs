//! Defines the languages Python and PyPy. Their build only checks the syntax and prepares the
//! command line.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use contest_files::MachineFault;
use contest_problem::Fault;

use crate::build_failure::{BuildFailure, BuildResult};
use crate::build_job::{BuildJob, BuildMode};
use crate::language::Language;
use crate::pattern::holds;
use crate::request::{CRASH_CODE, TraceSignal};
use crate::runnable::Runnable;
use crate::sandbox::Sandbox;
use crate::tokens::Syntax;
use crate::tool::{self, Tool, ToolOutput};

/// These arguments make Python print the following, each on its own line: its executable, its
/// version with the modification times of its package folders, `sys.prefix`, `sys.base_prefix`, and
/// then each folder of `sys.path`.
const VERSION_ARGUMENTS: &[&str] = &[
    "-Xutf8",
    "-c",
    "import os, sys; folders = [p for p in sys.path if os.path.isdir(p)]; \
    print(sys.executable, (sys.version, [os.path.getmtime(p) for p in folders]), sys.prefix, sys.base_prefix, *folders, sep='\\n')",
];
/// The index of the line with `sys.prefix` in the output for `VERSION_ARGUMENTS`.
const PREFIXES_LINE: usize = 2;
/// The index of the line with the first folder of `sys.path` in the same output.
const SYS_PATH_LINE: usize = 4;

/// On Windows, `python` may be a stub that only opens the Microsoft Store, so `py` comes first.
const NAMES: &[&str] = if cfg!(windows) { &["py", "python"] } else { &["python3"] };

pub static PYTHON: Language = Language {
    name: "Python",
    extension: "py",
    hello_program: "print(7)\n",
    tool: Tool { names: NAMES, package: "python3", version_arguments: VERSION_ARGUMENTS },
    syntax: Syntax::Python,
    build: |job| build(job, &PYTHON.tool),
    draft_millis: 0,
    flush: "sys.stdout.flush()",
    supports_graders: true,
    // We want the innermost call. The dump after a signal ("most recent call first") lists it
    // first, and an ordinary traceback lists it last.
    line_pattern: r#"(?s)^.*?most recent call first.*?FILE", line (\d+)|.*FILE", line (\d+)"#,
    faults: &[
        ("\nRecursionError", Fault::RecursionLimit),
        ("\nMemoryError", Fault::Memory),
        ("\nIndexError", Fault::Index),
        ("\nKeyError", Fault::Key),
        ("\nZeroDivisionError", Fault::DivisionByZero),
        ("\nEOFError", Fault::InputEnded),
        ("\nFileNotFoundError", Fault::MissingFile),
        ("\nNameError", Fault::Name),
        ("\nUnboundLocalError", Fault::Uninitialised),
        ("\nTypeError", Fault::Type),
        ("\nValueError: invalid literal", Fault::Conversion),
        ("values to unpack", Fault::Unpack),
        ("empty sequence", Fault::Empty),
        ("argument is empty", Fault::Empty),
    ],
    accepts_legacy_encoding: declares_legacy_encoding,
    ..Language::DEFAULTS
};

pub static PYPY: Language = Language {
    name: "PyPy",
    tool: Tool { names: &["pypy3"], package: "pypy3", version_arguments: VERSION_ARGUMENTS },
    build: |job| build(job, &PYPY.tool),
    ..PYTHON
};

/// Only jury programs (checkers, generators and the like) may use Python 2. The generators in older
/// problem archives need it.
const PYTHON_2: Tool = Tool {
    names: &["python2", "pypy"],
    package: "python2",
    version_arguments: &["-c", "import sys; print(sys.executable)"],
};

/// Whether `source` declares an encoding other than UTF-8, as in `# coding: cp1251`. Python looks
/// for such a declaration only in the first two lines.
fn declares_legacy_encoding(source: &str) -> bool {
    source
        .lines()
        .take(2)
        .any(|line| line.contains("coding") && !line.to_lowercase().contains("utf"))
}

fn build(job: &BuildJob, python_3: &Tool) -> Result<BuildResult<Runnable>> {
    let text = job.read_source_lossy()?;
    let asks_for_python_2 =
        job.is_jury_program && holds(&text, r"^#!.*(python2[.\d]*|pypy2?)[ \r]*\n");
    let uses_python_2 = asks_for_python_2 && matches!(PYTHON_2.version_info(), Ok(Some(_)));
    let tool = if uses_python_2 { &PYTHON_2 } else { python_3 };
    let python = job.find_tool_behind_shim(tool, "")?;

    // A grader is the problem's own main program, which imports the source as a module.
    let source = match job.grader_main() {
        Some(grader) => copy_as_imported_module(job, &python, &grader)?,
        None => job.source.into(),
    };
    let mut runnable = runnable(job, &python, &source);
    let module_folders = match job.sandbox {
        Some(sandbox) => confined_module_folders(job, sandbox, tool, &text)?,
        None => unconfined_module_folders(job),
    };
    if !module_folders.is_empty() {
        runnable = runnable.with_variable("PYTHONPATH", std::env::join_paths(module_folders)?);
    }
    // Skip the syntax check for a draft, which must build quickly, and for Python 2, which cannot
    // run our checking script.
    if job.mode == BuildMode::Draft || uses_python_2 {
        return Ok(Ok(runnable));
    }
    Ok(match check_syntax(job, &python, &source)? {
        Ok(_) => Ok(runnable),
        Err(failure) if asks_for_python_2 => Err(BuildFailure::NeedsPython2(Box::new(failure))),
        Err(failure) => Err(failure),
    })
}

fn runnable(job: &BuildJob, python: &Path, source: &Path) -> Runnable {
    let mut runnable = Runnable::new(source, &[&python, &"-B"])
        .with_variable("PYTHONINTMAXSTRDIGITS", "0")
        .with_variable("PYTHONFAULTHANDLER", "1")
        .with_variable("PYTHONUNBUFFERED", "")
        .with_variable("PYTHONUTF8", "1");
    if job.is_jury_program {
        runnable.command.extend(["-c".into(), jury_start_script().into()]);
    }
    let main_file = job.grader_main().unwrap_or(source.into());
    runnable.command.push(main_file.into());
    // With `PYTHONFAULTHANDLER`, `SIGABRT` prints a traceback, which shows where a slow program
    // was.
    runnable.trace_signal = Some(TraceSignal::Abort);
    runnable
}

/// A script that runs the file in its first argument, and exits with [`CRASH_CODE`] after an
/// uncaught exception. Python's usual code, 1, could be taken for a verdict.
fn jury_start_script() -> String {
    format!(
        "import os, runpy, sys; del sys.argv[0]; sys.path[0] = os.path.dirname(sys.argv[0]); \
        sys.excepthook = lambda *error: (sys.__excepthook__(*error), os._exit({CRASH_CODE})); \
        runpy.run_path(sys.argv[0], run_name='__main__')"
    )
}

/// If the source is a copy in another folder and has no grader, returns the folder of the user's
/// original file. That folder must go on `PYTHONPATH`, or the copy cannot import the user's
/// modules.
fn original_folder_of_copy(job: &BuildJob) -> Option<PathBuf> {
    let is_copy = job.source.parent() != Some(job.home);
    if is_copy && job.grader.is_none() { Some(job.home.into()) } else { None }
}

/// Returns the folders for `PYTHONPATH` outside the sandbox. An empty list means that the inherited
/// value needs no change.
fn unconfined_module_folders(job: &BuildJob) -> Vec<PathBuf> {
    let Some(home) = original_folder_of_copy(job) else { return Vec::new() };
    let inherited = std::env::var_os("PYTHONPATH").unwrap_or_default();
    let mut folders = vec![home];
    folders.extend(std::env::split_paths(&inherited).filter(|path| path.is_dir()));
    folders
}

/// Returns the folders for `PYTHONPATH` in the sandbox, and lets the sandbox read them. The program
/// then finds the same packages as it would outside, wherever they are installed.
fn confined_module_folders(
    job: &BuildJob,
    sandbox: &Sandbox,
    tool: &Tool,
    text: &str,
) -> Result<Vec<PathBuf>> {
    let mut folders = vec![job.folder.to_path_buf()];
    folders.extend(original_folder_of_copy(job));
    let info = tool.version_info()?.unwrap_or_default();
    for (index, line) in info.lines().enumerate().skip(PREFIXES_LINE) {
        let folder = Path::new(line);
        if folder.canonicalize().is_ok_and(|real| sandbox.may_be_readable(&real)) {
            job.allow_reading(folder);
            if index >= SYS_PATH_LINE {
                folders.push(folder.into());
            }
        }
    }
    // Python loads `sitecustomize.py` at start-up. Ours makes `multiprocessing` work in the
    // sandbox.
    if text.contains("multiprocessing") || text.contains("ProcessPoolExecutor") {
        job.write("sitecustomize.py", include_str!("sitecustomize.py"))?;
    }
    Ok(folders)
}

fn check_syntax(job: &BuildJob, python: &Path, source: &Path) -> Result<BuildResult<ToolOutput>> {
    // The script decodes the file before it calls `compile`. Otherwise invalid bytes in a comment
    // would pass this check, and then fail when the program runs.
    const SCRIPT: &str = "import sys, tokenize; sys.tracebacklimit = 0; \
        compile(tokenize.open(sys.argv[1]).read(), sys.argv[1], 'exec')";
    let command = tool::command(python, "-Xutf8 -S -c", &[&SCRIPT, &source]);
    job.run_command(command, &[("PYTHONINTMAXSTRDIGITS", "0".into())])
}

/// Makes the source importable by `grader`, and returns the path that the grader will import.
///
/// If the problem states the module's name, the source has that name already. Otherwise we find the
/// first module that the grader imports and Python cannot find, and copy the source to that name.
fn copy_as_imported_module(job: &BuildJob, python: &Path, grader: &Path) -> Result<PathBuf> {
    const PRINT_MISSING_MODULES: &str = "import ast, importlib.util, os, sys, tokenize; \
        sys.path[0] = os.path.dirname(sys.argv[1]); \
        nodes = list(ast.walk(ast.parse(tokenize.open(sys.argv[1]).read()))); \
        names = [a.name for n in nodes if isinstance(n, ast.Import) for a in n.names]; \
        names += [n.module for n in nodes if isinstance(n, ast.ImportFrom) and n.module]; \
        print(*(name for name in names if '.' not in name and not importlib.util.find_spec(name)))";
    let missing_modules =
        match job.run(python, "-Xutf8 -B -c", &[&PRINT_MISSING_MODULES, &grader])? {
            Ok(output) => output.stdout,
            Err(failure) => bail!("{}\n{failure}", tr!("grader-does-not-build")),
        };
    let problem_names_module = job.grader.is_some_and(|grader| grader.module.is_some());
    match missing_modules.split_whitespace().next() {
        Some(module) if !problem_names_module => {
            let path = job.source.with_file_name(format!("{module}.py"));
            std::fs::copy(job.source, &path).context(MachineFault::NoRoom)?;
            Ok(path)
        }
        _ => Ok(job.source.into()),
    }
}
