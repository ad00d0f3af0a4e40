use anyhow::Result;
use contest_problem::Fault;

use super::language::{Checks, Language};
use crate::languages::workshop::{Built, Compiled, Workshop};

pub static PYTHON: Language = Language {
    name: "Python",
    extensions: &["py", "py3"],
    hello: "print(7)\n",
    build: |shop| build(shop, if cfg!(windows) { "python" } else { "python3" }, "python3"),
    checks: Checks::Always,
    // The innermost call is the last.
    line_pattern: r#"(?s).*FILE", line (\d+)"#,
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
};

pub static PYPY: Language =
    Language { name: "PyPy", build: |shop| build(shop, "pypy3", "pypy3"), ..PYTHON };

fn build(shop: &Workshop, tool: &'static str, package: &'static str) -> Result<Compiled> {
    const WHERE: &str = "import os, sys; print(os.path.realpath(sys.executable))";
    let python = &shop.real_tool(tool, package, &["-Xutf8", "-c", WHERE], "")?;
    // `compile` lets bad bytes in a comment pass, which running the file does not, so the text
    // is decoded first. The interpreter names itself, which saves a launcher on every test.
    const CHECK: &str = "import sys, tokenize; sys.tracebacklimit = 0; \
        compile(tokenize.open(sys.argv[1]).read(), sys.argv[1], 'exec'); print(sys.executable)";
    let printed = shop.run(python, "-Xutf8 -c", &[&CHECK, &shop.source])?;
    Ok(printed.map(|[path, _]| Built::new(shop.source, &[&path.trim_end(), &"-B", &shop.source])))
}
