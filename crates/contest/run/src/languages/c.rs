//! C and C++. `gcc.rs` holds the build that they share.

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
    // GCC 14 and 15 refuse much that the judges' older compilers only warn of, so a lenient
    // standard is tried after the default one.
    gcc::build(job, source, &job.find_tool(&C.tool)?, "c", &["", "-std=gnu17 -fpermissive"])
}

fn build_cpp(job: &BuildJob, source: &Path) -> Result<BuildResult<Runnable>> {
    // C++20 refuses some correct programs, such as one with a global called `numbers`.
    let standards = ["-std=gnu++20", "-std=gnu++17", "-std=gnu++23"];
    gcc::build(job, source, &job.find_tool(&CPP.tool)?, "c++", &standards)
}
