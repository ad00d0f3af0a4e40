//! Defines the languages C and C++. `gcc.rs` runs the compiler for both.
//!
//! `build_together` compiles many drafts (edited copies of one source) into one binary. To keep
//! their names apart, C drafts get a prefix, and C++ drafts get a namespace.

use std::path::Path;

use anyhow::Result;

use super::{gcc, together};
use crate::build_failure::BuildResult;
use crate::build_job::BuildJob;
use crate::language::{Checks, Language};
use crate::runnable::Runnable;
use crate::tool::Tool;

pub static C: Language = Language {
    name: "C",
    extension: "c",
    hello_program: "#include <stdio.h>\nint main(void) { puts(\"7\"); }\n",
    tool: Tool { names: &["cc", "gcc"], package: "gcc", version_arguments: &["--version"] },
    build: |job| build_c(job, job.source),
    build_together: Some(|job, drafts| {
        together::build(job, drafts, together::with_prefix, build_c)
    }),
    draft_millis: 40,
    checks: Checks::Rebuild,
    flush: "fflush(stdout);",
    supports_graders: true,
    faults: gcc::FAULTS,
    ..Language::DEFAULTS
};

pub static CPP: Language = Language {
    name: "C++",
    extension: "cpp",
    hello_program: "#include <cstdio>\nint main() { std::printf(\"%d\\n\", *new int(7)); }\n",
    tool: Tool { names: &["c++", "g++"], package: "g++", version_arguments: &["--version"] },
    build: |job| build_cpp(job, job.source),
    build_together: Some(|job, drafts| {
        together::build(job, drafts, together::in_namespace, build_cpp)
    }),
    draft_millis: 400,
    flush: "std::cout.flush(); fflush(stdout);",
    unbuffered: "\n#include <iostream>\nstatic auto &unbuffered_output = std::cout << std::unitbuf;\n",
    ..C
};

fn build_c(job: &BuildJob, source: &Path) -> Result<BuildResult<Runnable>> {
    // We try the compiler's default standard (the empty flag) first, and then a lenient one. GCC 14
    // and 15 reject much code that the older compilers of online judges only warn about.
    gcc::build(job, source, &job.find_tool(&C.tool)?, "c", &["", "-std=gnu17 -fpermissive"])
}

fn build_cpp(job: &BuildJob, source: &Path) -> Result<BuildResult<Runnable>> {
    // We try each standard in turn, because C++20 rejects some programs that C++17 accepts, such as
    // one whose global `numbers` clashes with `std::numbers`.
    let standards = ["-std=gnu++20", "-std=gnu++17", "-std=gnu++23"];
    gcc::build(job, source, &job.find_tool(&CPP.tool)?, "c++", &standards)
}
