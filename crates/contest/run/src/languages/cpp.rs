use std::path::Path;

use anyhow::Result;
use regex_lite::Regex;

use super::gcc;
use crate::build_job::{BuildJob, Built, Compiled};
use crate::language::{Checks, Language};
use crate::tokens::Syntax;
use crate::tokens::tokens;
use crate::tool::Tool;

pub static CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    hello: "#include <cstdio>\nint main() { std::printf(\"%d\\n\", *new int(7)); }\n",
    tool: Tool { names: &["c++", "g++"], package: "g++", question: &["--version"] },
    syntax: Syntax::C,
    build: |job| build(job, job.source),
    build_together: Some(build_together),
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

/// One program, whose argument says which version to run.
fn build_together(job: &BuildJob, versions: &[(usize, &str)]) -> Result<Compiled<Vec<Built>>> {
    // Headers are read once, outside every namespace.
    let is_include = |line: &&str| line.trim_start().starts_with("#include");
    let includes = versions[0].1.lines().filter(is_include);
    let mut text: String = includes.flat_map(|line| [line, "\n"]).collect();
    let mut cases = String::new();
    let defines = Regex::new(r"#\s*define\s+(\w+)")?;
    for (number, version) in versions {
        let version = with_return(version);
        let lines: Vec<&str> = version.lines().filter(|line| !is_include(line)).collect();
        text += &format!(
            "namespace draft{number} {{\n#line 1 \"draft{number}\"\n{}\n}}\n",
            lines.join("\n")
        );
        text.extend(defines.captures_iter(&version).map(|found| format!("#undef {}\n", &found[1])));
        cases += &format!(
            "case {number}: return ((int (*)(int, char **)) draft{number}::main)(1, words);\n"
        );
    }
    text += &format!(
        "#line 1 \"all\"\n#include <cstdlib>\n\
        int main(int, char **words) {{ switch (std::atoi(words[1])) {{\n{cases}}} }}\n"
    );
    let source = job.write("all.cpp", text)?;
    let built = build(job, &source)?;
    Ok(built.map(|built| {
        let version = |(number, _): &(usize, &str)| Built {
            command: vec![job.binary().into(), number.to_string().into()],
            ..built.clone()
        };
        versions.iter().map(version).collect()
    }))
}

/// Only the real `main` may end without a `return`, so the one in a namespace is given one.
fn with_return(source: &str) -> String {
    let mut depth = 0;
    let end = tokens(Syntax::C, source).skip_while(|token| token.text != "main").find(|token| {
        depth += i32::from(token.text == "{") - i32::from(token.text == "}");
        token.text == "}" && depth == 0
    });
    end.map_or(source.into(), |end| [&source[..end.at], "return 0;", &source[end.at..]].concat())
}
