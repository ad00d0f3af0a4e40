//! Habits from other compilers that ours refuse, and what to write in their place.

use regex_lite::Regex;

use crate::tokens::Syntax;

/// What a source that did not build holds, what the compiler said, and the key of the advice.
const HABITS: [(&str, &str, &str); 7] = [
    (r#"#\s*include\s*["<](pch|stdafx)\.h"#, r"pch\.h|stdafx\.h", "advice-pch"),
    (r"\b(scanf|printf|gets|fopen|freopen|strcpy)_s\b", r"_s\b|pch\.h|stdafx\.h", "advice-scanf-s"),
    (r"#\s*include\s*.(conio|[wW]indows)\.h", r"(conio|[wW]indows|pch|stdafx)\.h", "advice-conio"),
    (r"bits/stdc\+\+\.h", LACKS_BITS, "advice-bits"),
    (VOID_MAIN, r"must return|(conio|pch|stdafx)\.h", "advice-void-main"),
    (r"\b__int64\b", r"__int64", "advice-int64"),
    (r"(?i)\buses\b[^;]*\bwincrt\b", r"(?i)wincrt", "advice-wincrt"),
];
/// Only GCC comes with this header.
pub const LACKS_BITS: &str = r"bits/stdc\+\+\.h.{0,3} (No such file|file not found)";
const VOID_MAIN: &str = r"(?m)^\s*void\s+main\s*\(";

pub fn holds(text: &str, pattern: &str) -> bool {
    Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(text))
}

pub fn for_compile_error(source: &str, messages: &str) -> Vec<String> {
    let habits =
        HABITS.iter().filter(|(written, said, _)| holds(source, written) && holds(messages, said));
    habits.map(|habit| habit.2.into()).collect()
}

/// Why a source may not fit the grader whose main file has this name.
pub fn with_grader(
    syntax: Syntax,
    source: &str,
    messages: &str,
    grader: &str,
) -> Option<&'static str> {
    let is_whole_program = match syntax {
        Syntax::Pascal => !holds(source, r"(?im)^\W*unit\s"),
        _ => holds(messages, r"(multiple definition of|duplicate symbol) ._?main|duplicate class"),
    };
    if is_whole_program {
        return Some("advice-own-main");
    }
    let is_mismatch =
        holds(messages, "(?i)undefined (reference|symbol)|conflicting types|ambiguating new");
    (is_mismatch || messages.contains(grader)).then_some("advice-signature")
}

/// The lines to write for a language that we do not run.
pub fn lines_to_write(name: &str, extension: &str) -> String {
    let commands = match extension {
        "pas" => "build = \"pabcnetcclear {source}\"\nrun = \"mono {stem}.exe\"",
        "kt" => {
            "build = \"kotlinc {source} -include-runtime -d {stem}.jar\"\nrun = \"java -Xss256m -Xmx256m -jar {stem}.jar\""
        }
        _ => "build = \"COMPILER {source} -o {stem}\"\nrun = \"{stem}\"",
    };
    let heading = tr!("languages-to-write");
    format!("{heading}\n[[language]]\nname = {name:?}\nextensions = [{extension:?}]\n{commands}")
}

pub fn has_void_main(source: &str) -> bool {
    holds(source, VOID_MAIN)
}
