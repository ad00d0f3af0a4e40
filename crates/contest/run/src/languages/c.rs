use super::gcc;
use crate::language::{Checks, Language};
use crate::tokens::Syntax;
use crate::tool::Tool;

pub static C: Language = Language {
    name: "C",
    extensions: &["c"],
    hello: "#include <stdio.h>\nint main(void) { puts(\"7\"); }\n",
    tool: Tool { names: &["cc", "gcc"], package: "gcc", question: &["--version"] },
    syntax: Syntax::C,
    // GCC 14 and 15 refuse much that the judges' older compilers only warn of.
    build: |job| {
        gcc::build(job, job.source, &job.tool(&C.tool)?, "c", &["", "-std=gnu17 -fpermissive"])
    },
    checks: Checks::Rebuild,
    flush: "fflush(stdout);",
    takes_graders: true,
    line_pattern: gcc::LINE_PATTERN,
    faults: gcc::FAULTS,
    ..Language::BASE
};
