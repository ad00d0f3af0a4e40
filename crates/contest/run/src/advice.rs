//! Advice for a source that does not build: what to write in place of what our compilers refuse.

use crate::pattern::holds;
use crate::tokens::Syntax;

/// Matches the error of a compiler that has no `bits/stdc++.h`. Only GCC comes with that header.
pub const LACKS_BITS_HEADER: &str = r"bits/stdc\+\+\.h.{0,3} (No such file|file not found)";
const VOID_MAIN: &str = r"(?m)^\s*void\s+main\s*\(";

/// Code that another compiler accepts and ours refuses. Both patterns have to match.
struct Habit {
    source_pattern: &'static str,
    error_pattern: &'static str,
    advice_key: &'static str,
}

/// A missing header stops the compiler before it sees later errors, so some error patterns accept
/// the name of such a header too.
const HABITS: &[Habit] = &[
    Habit {
        source_pattern: r#"#\s*include\s*["<](pch|stdafx)\.h"#,
        error_pattern: r"pch\.h|stdafx\.h",
        advice_key: "advice-pch",
    },
    Habit {
        source_pattern: r"\b(scanf|printf|gets|fopen|freopen|strcpy)_s\b",
        error_pattern: r"_s\b|pch\.h|stdafx\.h",
        advice_key: "advice-scanf-s",
    },
    Habit {
        source_pattern: r"#\s*include\s*.(conio|[wW]indows)\.h",
        error_pattern: r"(conio|[wW]indows|pch|stdafx)\.h",
        advice_key: "advice-conio",
    },
    Habit {
        source_pattern: r"bits/stdc\+\+\.h",
        error_pattern: LACKS_BITS_HEADER,
        advice_key: "advice-bits",
    },
    Habit {
        source_pattern: VOID_MAIN,
        error_pattern: r"must return|(conio|pch|stdafx)\.h",
        advice_key: "advice-void-main",
    },
    Habit { source_pattern: r"\b__int64\b", error_pattern: r"__int64", advice_key: "advice-int64" },
    Habit {
        source_pattern: r"(?i)\buses\b[^;]*\bwincrt\b",
        error_pattern: r"(?i)wincrt",
        advice_key: "advice-wincrt",
    },
];

/// The keys of the advice for each habit that may have caused the compiler's `messages`.
pub fn for_habits(source: &str, messages: &str) -> Vec<String> {
    HABITS
        .iter()
        .filter(|habit| holds(source, habit.source_pattern) && holds(messages, habit.error_pattern))
        .map(|habit| habit.advice_key.into())
        .collect()
}

/// The key of the advice for a source that does not fit the grader in the file `grader_name`.
pub fn for_grader(
    syntax: Syntax,
    source: &str,
    messages: &str,
    grader_name: &str,
) -> Option<&'static str> {
    const SECOND_MAIN: &str = r"(multiple definition of|duplicate symbol) ._?main|duplicate class";
    const MISMATCH: &str = "(?i)undefined (reference|symbol)|conflicting types|ambiguating new";

    let is_whole_program = match syntax {
        Syntax::Pascal => !holds(source, r"(?im)^\W*unit\s"),
        _ => holds(messages, SECOND_MAIN),
    };
    if is_whole_program {
        Some("advice-own-main")
    } else if holds(messages, MISMATCH) || messages.contains(grader_name) {
        Some("advice-signature")
    } else {
        None
    }
}

/// A heading and a sample entry for the user's file of languages, to add a language that we lack.
pub fn sample_language_entry(name: &str, extension: &str) -> String {
    let (build, run) = match extension {
        "pas" => ("pabcnetcclear {source}", "mono {stem}.exe"),
        "kt" => (
            "kotlinc {source} -include-runtime -d {stem}.jar",
            "java -Xss256m -Xmx256m -jar {stem}.jar",
        ),
        _ => ("COMPILER {source} -o {stem}", "{stem}"),
    };
    let heading = tr!("languages-to-write");
    format!(
        "{heading}\n\
        [[language]]\n\
        name = {name:?}\n\
        extensions = [{extension:?}]\n\
        build = \"{build}\"\n\
        run = \"{run}\""
    )
}

/// Whether a C or C++ source declares `void main(`, which leaves its exit code undefined.
pub fn has_void_main(source: &str) -> bool {
    holds(source, VOID_MAIN)
}
