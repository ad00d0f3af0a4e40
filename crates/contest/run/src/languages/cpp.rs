use std::path::Path;

use super::{gcc, together};
use crate::build_job::{BuildJob, Compiled};
use crate::language::{Checks, Language};
use crate::tokens::Syntax;
use crate::tool::Tool;
use anyhow::Result;

pub static CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    hello: "#include <cstdio>\nint main() { std::printf(\"%d\\n\", *new int(7)); }\n",
    tool: Tool { names: &["c++", "g++"], package: "g++", question: &["--version"] },
    syntax: Syntax::C,
    build: |job| build(job, job.source),
    build_together: Some(|job, versions| {
        together::build(job, versions, together::in_namespace, build)
    }),
    checks: Checks::Rebuild,
    flush: "std::cout.flush(); fflush(stdout);",
    unbuffered: "\n#include <iostream>\nstatic auto &unbuffered_output = std::cout << std::unitbuf;\n",
    takes_graders: true,
    line_pattern: gcc::LINE_PATTERN,
    faults: gcc::FAULTS,
    ..Language::BASE
};

fn build(job: &BuildJob, source: &Path) -> Result<Compiled> {
    // C++20 refuses some right programs, such as one with a global called `numbers`.
    gcc::build(
        job,
        source,
        &job.tool(&CPP.tool)?,
        "c++",
        &["-std=gnu++20", "-std=gnu++17", "-std=gnu++23"],
    )
}
