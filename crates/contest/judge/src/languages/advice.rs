//! Habits from other compilers that ours refuse, and what to write in their place.

use regex_lite::Regex;

/// What a source that did not build holds, what the compiler said, and the key of the advice.
const HABITS: [(&str, &str, &str); 6] = [
    (r#"#\s*include\s*["<](pch|stdafx)\.h"#, r"pch\.h|stdafx\.h", "advice-pch"),
    (r"\b(scanf|printf|gets|fopen|freopen|strcpy)_s\b", r"_s\b|pch\.h|stdafx\.h", "advice-scanf-s"),
    (r"#\s*include\s*.(conio|[wW]indows)\.h", r"(conio|[wW]indows|pch|stdafx)\.h", "advice-conio"),
    (VOID_MAIN, r"must return|(conio|pch|stdafx)\.h", "advice-void-main"),
    (r"\b__int64\b", r"__int64", "advice-int64"),
    (r"(?i)\buses\b[^;]*\bwincrt\b", r"(?i)wincrt", "advice-wincrt"),
];
const VOID_MAIN: &str = r"(?m)^\s*void\s+main\s*\(";

/// Words and forms that Free Pascal does not have.
const PASCAL_ABC: &str = r"(?im)^\s*##|\b(read(ln)?(integer|int64|real|string|char|arr|biginteger|matr)\w*|println|foreach|biginteger|graphabc|arrfill|arrgen)\b|\bprint\s*\(|\.print\b|\bfor\s+var\b|\bvar\s+(\(|\w+(\s*:\s*\w+)?\s*:=)|\bloop\s+\w+\s+do\b|\bnew\s+\w+\s*[\[<]";

fn holds(text: &str, pattern: &str) -> bool {
    Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(text))
}

pub fn for_compile_error(source: &str, messages: &str) -> Vec<String> {
    let habits =
        HABITS.iter().filter(|(written, said, _)| holds(source, written) && holds(messages, said));
    habits.map(|habit| habit.2.into()).collect()
}

pub fn has_void_main(source: &str) -> bool {
    holds(source, VOID_MAIN)
}

/// The key of the reason, if the source is in a form of its language that our compiler is not
/// for. It may well be right, so it gets no verdict.
pub fn other_dialect(language: &str, source: &str, messages: &str) -> Option<&'static str> {
    match language {
        "Pascal" => {
            let ignored = Regex::new(r"(?s)\{.*?\}|\(\*.*?\*\)|//[^\n]*|'[^'\n]*'").ok()?;
            let code = ignored.replace_all(source, " ");
            // A routine that the program declares itself says nothing of its dialect.
            let is_foreign = |word: &str| {
                let name = regex_lite::escape(word.trim_end_matches(['(', ' ']));
                !holds(&code, &format!(r"(?i)\b(procedure|function)\s+{name}\b|\b{name}\s*="))
            };
            Regex::new(PASCAL_ABC)
                .ok()?
                .find_iter(&code)
                .any(|found| is_foreign(found.as_str()))
                .then_some("needs-pascal-abc")
        }
        "Java"
            if super::java::has_no_class(source)
                && holds(messages, "class, interface|preview feature") =>
        {
            Some("needs-java-25")
        }
        _ => None,
    }
}

#[test]
fn pascal_abc_is_told_from_a_slip_in_free_pascal() {
    let is_abc = |source| other_dialect("Pascal", source, "").is_some();
    for source in [
        "##\nPrint(1)",
        "begin var a := 1; end.",
        "begin for var i := 1 to 2 do end.",
        "begin a := ReadInteger end.",
    ] {
        assert!(is_abc(source), "{source}");
    }
    for source in [
        "var a: integer begin a := 1 end.",
        "{ println } begin write('for var') end",
        "procedure Print(a: byte); begin end; begin print(1) end",
    ] {
        assert!(!is_abc(source), "{source}");
    }
}
