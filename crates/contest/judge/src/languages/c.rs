use super::gcc;
use super::language::{Checks, Language, Syntax};
use super::workshop::Tool;

pub static C: Language = Language {
    name: "C",
    extensions: &["c"],
    hello: "#include <stdio.h>\nint main(void) { puts(\"7\"); }\n",
    tool: Tool { names: &["cc", "gcc"], package: "gcc", question: &["--version"] },
    syntax: Syntax::C,
    // GCC 14 and 15 refuse much that the judges' older compilers only warn of.
    build: |shop| {
        gcc::build(shop, shop.source, &shop.tool(&C.tool)?, "c", &["", "-std=gnu17 -fpermissive"])
    },
    build_together: None,
    checks: Checks::Rebuild,
    line_pattern: gcc::LINE_PATTERN,
    faults: gcc::FAULTS,
};
