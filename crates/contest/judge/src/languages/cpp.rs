use super::gcc;
use super::language::{Checks, Language};

pub static CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    hello: "#include <cstdio>\nint main() { std::printf(\"%d\\n\", *new int(7)); }\n",
    build: |shop| gcc::build(shop, &shop.tool("c++", "g++")?, "-std=gnu++20 -xc++"),
    checks: Checks::Rebuild,
    line_pattern: gcc::LINE_PATTERN,
    faults: gcc::FAULTS,
};
