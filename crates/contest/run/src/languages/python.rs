use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use contest_files::MachineFault;
use contest_problem::Fault;

use crate::advice::holds;
use crate::build_job::{BuildJob, Built, Compiled, Mode};
use crate::language::Language;
use crate::request::{CRASH_CODE, TraceSignal};
use crate::tokens::Syntax;
use crate::tool::{Tool, command};

/// It prints the interpreter, its version with the dates of its packages, and then its folders.
const QUESTION: &[&str] = &[
    "-Xutf8",
    "-c",
    "import os, sys; folders = [p for p in sys.path if os.path.isdir(p)]; \
    print(sys.executable, (sys.version, [os.path.getmtime(p) for p in folders]), sys.prefix, sys.base_prefix, *folders, sep='\\n')",
];
/// On Windows, `python` may be a stub that only opens a shop, so `py` comes first.
const NAMES: &[&str] = if cfg!(windows) { &["py", "python"] } else { &["python3"] };

pub static PYTHON: Language = Language {
    name: "Python",
    extension: "py",
    hello: "print(7)\n",
    tool: Tool { names: NAMES, package: "python3", question: QUESTION },
    syntax: Syntax::Python,
    build: |job| build(job, &PYTHON.tool),
    draft_millis: 0,
    flush: "sys.stdout.flush()",
    takes_graders: true,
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
    takes_old_encoding: |source| {
        source
            .lines()
            .take(2)
            .any(|line| line.contains("coding") && !line.to_lowercase().contains("utf"))
    },
    ..Language::BASE
};

pub static PYPY: Language = Language {
    name: "PyPy",
    tool: Tool { names: &["pypy3"], package: "pypy3", question: QUESTION },
    build: |job| build(job, &PYPY.tool),
    ..PYTHON
};

/// Only for a problem's own programs: the generators of older archives are written for it.
const PYTHON_2: Tool = Tool {
    names: &["python2", "pypy"],
    package: "python2",
    question: &["-c", "import sys; print(sys.executable)"],
};

fn build(job: &BuildJob, tool: &Tool) -> Result<Compiled> {
    let source = String::from_utf8_lossy(&job.read_source()?).into_owned();
    let asks_for_2 = job.is_jury_program && holds(&source, r"^#!.*(python2[.\d]*|pypy2?)[ \r]*\n");
    let is_2 = asks_for_2 && matches!(PYTHON_2.answer(), Ok(Some(_)));
    let tool = if is_2 { &PYTHON_2 } else { tool };
    let python = job.real_tool(tool, "")?;

    let mut path = job.source.to_path_buf();
    if let Some(grader) = job.grader_main() {
        path = name_as_imported(job, &python, &grader)?;
    }
    let mut built =
        Built::new(&path, &[&python, &"-B", &job.grader_main().unwrap_or(path.clone())])
            .with_variable("PYTHONINTMAXSTRDIGITS", "0")
            .with_variable("PYTHONFAULTHANDLER", "1")
            .with_variable("PYTHONUNBUFFERED", "")
            .with_variable("PYTHONUTF8", "1");
    built.trace_signal = Some(TraceSignal::Abort);
    if job.is_jury_program {
        let start = format!(
            "import os, runpy, sys; del sys.argv[0]; sys.path[0] = os.path.dirname(sys.argv[0]); \
         sys.excepthook = lambda *error: (sys.__excepthook__(*error), os._exit({CRASH_CODE})); \
         runpy.run_path(sys.argv[0], run_name='__main__')"
        );
        built.command.splice(2..2, ["-c".into(), start.into()]);
    }
    // Python looks beside the file that it runs, and a copy lies elsewhere.
    let home = (job.source.parent() != Some(job.home) && job.grader.is_none()).then_some(job.home);
    if let (Some(home), None) = (home, job.sandbox) {
        let others = std::env::var_os("PYTHONPATH").unwrap_or_default();
        let others = std::env::split_paths(&others).filter(|path| path.is_dir());
        let search = [home.into()].into_iter().chain(others);
        built = built.with_variable("PYTHONPATH", std::env::join_paths(search)?);
    }
    if let Some(sandbox) = job.sandbox {
        // A confined program gets the same packages as a free one, wherever they are installed.
        let answer = tool.answer()?.unwrap_or_default();
        let folders = || answer.lines().skip(2).map(Path::new);
        let may_open =
            |folder: &&Path| folder.canonicalize().is_ok_and(|real| sandbox.may_open(&real));
        job.readable.borrow_mut().extend(folders().filter(may_open).map(Into::into));
        if ["multiprocessing", "ProcessPoolExecutor"].iter().any(|name| source.contains(name)) {
            job.write("sitecustomize.py", include_str!("sitecustomize.py"))?;
        }
        let search = [job.folder].into_iter().chain(home).chain(folders().skip(2).filter(may_open));
        built = built.with_variable("PYTHONPATH", std::env::join_paths(search)?);
    }
    if job.mode == Mode::Draft || is_2 {
        return Ok(Ok(built));
    }
    // `compile` lets bad bytes in a comment pass, which running the file does not, so the text
    // is decoded first.
    const CHECK: &str = "import sys, tokenize; sys.tracebacklimit = 0; \
        compile(tokenize.open(sys.argv[1]).read(), sys.argv[1], 'exec')";
    let long_numbers = [("PYTHONINTMAXSTRDIGITS", "0".into())];
    match job.run_with(&long_numbers, command(&python, "-Xutf8 -S -c", &[&CHECK, &path]))? {
        Err(messages) if asks_for_2 => Ok(Err(format!("{}\n{messages}", tr!("needs-python-2")))),
        checked => Ok(checked.map(|_| built)),
    }
}

/// Gives the source the name of the module that its grader imports and that does not exist.
fn name_as_imported(job: &BuildJob, python: &Path, grader: &Path) -> Result<PathBuf> {
    const MISSING: &str = "import ast, importlib.util, os, sys, tokenize; \
        sys.path[0] = os.path.dirname(sys.argv[1]); \
        nodes = list(ast.walk(ast.parse(tokenize.open(sys.argv[1]).read()))); \
        names = [a.name for n in nodes if isinstance(n, ast.Import) for a in n.names]; \
        names += [n.module for n in nodes if isinstance(n, ast.ImportFrom) and n.module]; \
        print(*(name for name in names if '.' not in name and not importlib.util.find_spec(name)))";
    let [missing, _] = match job.run(python, "-Xutf8 -B -c", &[&MISSING, &grader])? {
        Ok(printed) => printed,
        Err(messages) => bail!("{}\n{messages}", tr!("grader-does-not-build")),
    };
    let is_named = job.grader.is_some_and(|grader| grader.module.is_some());
    let (Some(module), false) = (missing.split_whitespace().next(), is_named) else {
        return Ok(job.source.into());
    };
    let path = job.source.with_file_name(format!("{module}.py"));
    std::fs::copy(job.source, &path).context(MachineFault::NoRoom)?;
    Ok(path)
}
