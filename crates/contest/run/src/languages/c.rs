use std::path::Path;

use anyhow::Result;

use super::{gcc, together};
use crate::build_job::{BuildJob, Compiled};
use crate::language::{Checks, Language};
use crate::tokens::Syntax;
use crate::tool::Tool;

pub static C: Language = Language {
    name: "C",
    extensions: &["c"],
    hello: "#include <stdio.h>\nint main(void) { puts(\"7\"); }\n",
    tool: Tool { names: &["cc", "gcc"], package: "gcc", question: &["--version"] },
    syntax: Syntax::C,
    build: |job| build(job, job.source),
    build_together: Some(|job, versions| {
        together::build(job, versions, together::with_prefix, build)
    }),
    draft_millis: 40,
    checks: Checks::Rebuild,
    flush: "fflush(stdout);",
    takes_graders: true,
    line_pattern: gcc::LINE_PATTERN,
    faults: gcc::FAULTS,
    ..Language::BASE
};

fn build(job: &BuildJob, source: &Path) -> Result<Compiled> {
    // GCC 14 and 15 refuse much that the judges' older compilers only warn of.
    gcc::build(job, source, &job.tool(&C.tool)?, "c", &["", "-std=gnu17 -fpermissive"])
}
