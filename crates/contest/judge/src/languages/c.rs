use super::gcc;
use super::language::{Checks, Language};

pub static C: Language = Language {
    name: "C",
    extensions: &["c"],
    hello: "#include <stdio.h>\nint main(void) { puts(\"7\"); }\n",
    build: |shop| gcc::build(shop, &shop.tool("cc", "gcc")?, "-xc"),
    checks: Checks::Rebuild,
    line_pattern: gcc::LINE_PATTERN,
    faults: gcc::FAULTS,
};
