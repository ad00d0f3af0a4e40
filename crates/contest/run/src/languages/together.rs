//! Builds many versions of a C or C++ program as one, whose argument says which of them to run.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use regex_lite::Regex;

use crate::build_job::{BuildJob, Built, Compiled};
use crate::tokens::{Syntax, is_among, tokens};

const C_KEYWORDS: &str = "int long short char double float unsigned signed void const static \
    struct union enum sizeof __attribute__";

/// `apart` gets a name such as `draft7` and a version. It gives a text that no other version's
/// names clash with, and what `main` is called there.
pub fn build(
    job: &BuildJob,
    versions: &[(usize, &str)],
    apart: fn(&str, &str) -> (String, String),
    build: fn(&BuildJob, &Path) -> Result<Compiled>,
) -> Result<Compiled<Vec<Built>>> {
    // Headers are read once, before every version.
    let is_include = |line: &&str| line.trim_start().starts_with("#include");
    let includes = versions[0].1.lines().filter(is_include);
    let mut text: String = includes.flat_map(|line| [line, "\n"]).collect();
    let mut cases = String::new();
    let defines = Regex::new(r"#\s*define\s+(\w+)")?;
    for (number, version) in versions {
        let version = with_return(version);
        let lines: Vec<&str> = version.lines().filter(|line| !is_include(line)).collect();
        let (version, main) = apart(&format!("draft{number}"), &lines.join("\n"));
        text += &format!("#line 1 \"draft{number}\"\n{version}\n");
        text.extend(defines.captures_iter(&version).map(|found| format!("#undef {}\n", &found[1])));
        cases += &format!("case {number}: return ((int (*)(int, char **)) {main})(1, words);\n");
    }
    text += &format!(
        "#line 1 \"all\"\nint main(int count, char **words) {{ int number = 0;\n\
        for (char *digit = words[1]; *digit; digit++) number = 10 * number + *digit - '0';\n\
        switch (number) {{\n{cases}}} }}\n"
    );
    let built = build(job, &job.write("all.txt", text)?)?;
    Ok(built.map(|built| {
        let version = |(number, _): &(usize, &str)| Built {
            command: vec![job.binary().into(), number.to_string().into()],
            ..built.clone()
        };
        versions.iter().map(version).collect()
    }))
}

pub fn in_namespace(name: &str, version: &str) -> (String, String) {
    (format!("namespace {name} {{\n{version}\n}}"), format!("{name}::main"))
}

/// C has no namespaces, so a macro renames whatever is declared outside all brackets. If it
/// misses a name, the build fails, and the versions are built one by one.
pub fn with_prefix(name: &str, version: &str) -> (String, String) {
    let code: Vec<&str> =
        version.lines().filter(|line| !line.trim_start().starts_with('#')).collect();
    let code = code.join("\n");
    let words: Vec<&str> = tokens(Syntax::C, &code).map(|token| token.text).collect();
    let mut declared = BTreeSet::new();
    let mut depth = 0;
    let mut is_in_value = false;
    for pair in words.windows(2) {
        depth += i32::from(is_among("( [ {", pair[0])) - i32::from(is_among(") ] }", pair[0]));
        if depth == 0 && is_among("= , ;", pair[0]) {
            is_in_value = pair[0] == "=";
        }
        let is_name = pair[0].starts_with(|c: char| c.is_alphabetic() || c == '_')
            && !is_among(C_KEYWORDS, pair[0]);
        if depth == 0 && is_name && !is_in_value && is_among("( [ { = , ;", pair[1]) {
            declared.insert(pair[0]);
        }
    }
    let macros: String =
        declared.iter().map(|word| format!("#define {word} {name}_{word}\n")).collect();
    (macros + version, format!("{name}_main"))
}

/// Only the real `main` may end without a `return`, so any other is given one.
fn with_return(source: &str) -> String {
    let mut depth = 0;
    let end = tokens(Syntax::C, source).skip_while(|token| token.text != "main").find(|token| {
        depth += i32::from(token.text == "{") - i32::from(token.text == "}");
        token.text == "}" && depth == 0
    });
    end.map_or(source.into(), |end| [&source[..end.at], "return 0;", &source[end.at..]].concat())
}
