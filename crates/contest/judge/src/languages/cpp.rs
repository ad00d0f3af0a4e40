use super::gcc;
use super::language::{Checks, Language, Syntax};
use super::workshop::Tool;

pub static CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    hello: "#include <cstdio>\nint main() { std::printf(\"%d\\n\", *new int(7)); }\n",
    tool: Tool { names: &["c++", "g++"], package: "g++", question: &["--version"] },
    syntax: Syntax::C,
    // C++20 refuses some right programs, such as one with a global called `numbers`.
    build: |shop| {
        gcc::build(shop, &shop.tool(&CPP.tool)?, "c++", &["-std=gnu++20", "-std=gnu++17"])
    },
    checks: Checks::Rebuild,
    line_pattern: gcc::LINE_PATTERN,
    faults: gcc::FAULTS,
};
