//! Chooses advice for a source that does not build, by matching the source and the compiler's
//! messages against known mistakes.
//!
//! Each piece of advice is returned as a key, which names a translated message.

use crate::pattern::holds;
use crate::tokens::Syntax;

/// Matches the error of a compiler that has no `bits/stdc++.h`. Only GCC comes with that header.
pub const LACKS_BITS_HEADER: &str = r"bits/stdc\+\+\.h.{0,3} (No such file|file not found)";
const VOID_MAIN: &str = r"(?m)^\s*void\s+main\s*\(";

/// A habit from another compiler, such as Visual C++, that our compilers refuse. We give the advice
/// only if the source matches `source_pattern` and the compiler's messages match `error_pattern`.
struct Habit {
    source_pattern: &'static str,
    error_pattern: &'static str,
    advice_key: &'static str,
}

/// A missing header stops the compiler before it reaches later errors. So some error patterns also
/// match the error about such a header, and the user gets all the advice at once.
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

/// Returns the advice key of each habit that matches both `source` and the compiler's `messages`.
pub fn for_habits(source: &str, messages: &str) -> Vec<String> {
    HABITS
        .iter()
        .filter(|habit| holds(source, habit.source_pattern) && holds(messages, habit.error_pattern))
        .map(|habit| habit.advice_key.into())
        .collect()
}

/// Returns the advice key for a source that does not fit the grader (the problem's code that is
/// built with a solution). Either the source has its own `main`, or its functions have the wrong
/// signatures.
pub fn for_grader(
    syntax: Syntax,
    source: &str,
    messages: &str,
    grader_file_name: &str,
) -> Option<&'static str> {
    const SECOND_MAIN: &str = r"(multiple definition of|duplicate symbol) ._?main|duplicate class";
    const SIGNATURE_MISMATCH: &str =
        "(?i)undefined (reference|symbol)|conflicting types|ambiguating new";

    let has_own_main = match syntax {
        Syntax::Pascal => !holds(source, r"(?im)^\W*unit\s"),
        _ => holds(messages, SECOND_MAIN),
    };
    if has_own_main {
        Some("advice-own-main")
    } else if holds(messages, SIGNATURE_MISMATCH) || messages.contains(grader_file_name) {
        Some("advice-signature")
    } else {
        None
    }
}

/// Returns a heading and an example entry that the user can paste into the `--languages` file, to
/// add a language that we do not support.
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
