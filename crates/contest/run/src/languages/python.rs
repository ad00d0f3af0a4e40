//! Python, run with CPython or PyPy. Its build is only a check of the syntax.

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

/// These arguments make Python print, a line each: its executable, its version with the dates of
/// its packages, its two prefixes, and the folders of `sys.path`.
const VERSION_ARGUMENTS: &[&str] = &[
    "-Xutf8",
    "-c",
    "import os, sys; folders = [p for p in sys.path if os.path.isdir(p)]; \
    print(sys.executable, (sys.version, [os.path.getmtime(p) for p in folders]), sys.prefix, sys.base_prefix, *folders, sep='\\n')",
];
/// The lines of that output, counted from 0, at which the prefixes and `sys.path` start.
const PREFIXES_LINE: usize = 2;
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
    // The innermost call is the last in a traceback, and the first after a signal.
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

/// Only jury programs may use Python 2, in which the generators of older archives are written.
const PYTHON_2: Tool = Tool {
    names: &["python2", "pypy"],
    package: "python2",
    version_arguments: &["-c", "import sys; print(sys.executable)"],
};

/// Python reads a declaration such as `# coding: cp1251` from the first two lines.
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

/// The user's folder, if the source is a copy that lies elsewhere. Python by itself looks for
/// modules only beside the file that it runs.
fn home_of_copy(job: &BuildJob) -> Option<PathBuf> {
    let is_copy = job.source.parent() != Some(job.home);
    if is_copy && job.grader.is_none() { Some(job.home.into()) } else { None }
}

/// The folders for `PYTHONPATH`. The list is empty if the user's setting needs no change.
fn unconfined_module_folders(job: &BuildJob) -> Vec<PathBuf> {
    let Some(home) = home_of_copy(job) else { return Vec::new() };
    let inherited = std::env::var_os("PYTHONPATH").unwrap_or_default();
    let mut folders = vec![home];
    folders.extend(std::env::split_paths(&inherited).filter(|path| path.is_dir()));
    folders
}

/// Gives a confined program the same packages as an unconfined one, wherever they are installed.
/// The result is the folders for `PYTHONPATH`.
fn confined_module_folders(
    job: &BuildJob,
    sandbox: &Sandbox,
    tool: &Tool,
    text: &str,
) -> Result<Vec<PathBuf>> {
    let mut folders = vec![job.folder.to_path_buf()];
    folders.extend(home_of_copy(job));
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
    if text.contains("multiprocessing") || text.contains("ProcessPoolExecutor") {
        job.write("sitecustomize.py", include_str!("sitecustomize.py"))?;
    }
    Ok(folders)
}

fn check_syntax(job: &BuildJob, python: &Path, source: &Path) -> Result<BuildResult<ToolOutput>> {
    // `compile` lets bad bytes in a comment pass, which running the file does not, so the text
    // is decoded first.
    const SCRIPT: &str = "import sys, tokenize; sys.tracebacklimit = 0; \
        compile(tokenize.open(sys.argv[1]).read(), sys.argv[1], 'exec')";
    let command = tool::command(python, "-Xutf8 -S -c", &[&SCRIPT, &source]);
    job.run_command(command, &[("PYTHONINTMAXSTRDIGITS", "0".into())])
}

/// Copies the source to the name of the first module that the grader imports and that does not
/// exist, unless the package names the module itself. The result is the path that will be imported.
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
    let is_named_by_package = job.grader.is_some_and(|grader| grader.module.is_some());
    match missing_modules.split_whitespace().next() {
        Some(module) if !is_named_by_package => {
            let path = job.source.with_file_name(format!("{module}.py"));
            std::fs::copy(job.source, &path).context(MachineFault::NoRoom)?;
            Ok(path)
        }
        _ => Ok(job.source.into()),
    }
}
