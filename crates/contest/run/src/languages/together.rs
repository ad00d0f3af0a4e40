//! Builds many drafts (edited copies of one C or C++ source) as one binary, which is much faster
//! than building each alone. The binary takes a draft's number as its argument, and runs that
//! draft.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use regex_lite::Regex;

use crate::build_failure::BuildResult;
use crate::build_job::BuildJob;
use crate::runnable::Runnable;
use crate::tokens::{Syntax, brace_depth_change, bracket_depth_change, is_among, tokens};

/// The keywords that can appear in a global declaration, and must not be mistaken for its name.
const C_KEYWORDS: &str = "int long short char double float unsigned signed void const static \
    struct union enum sizeof __attribute__";

/// A draft that has been rewritten so that its global names cannot clash with another draft's.
pub struct IsolatedDraft {
    code: String,
    /// The name of the draft's `main` after the rewriting.
    main_function: String,
}

/// A function that rewrites `code` so that its global names are qualified by `name`, such as
/// `draft7`.
type Isolate = fn(name: &str, code: &str) -> IsolatedDraft;

/// Joins `drafts`, each a number and a text, into one source, and builds that with `build_source`.
/// Returns one `Runnable` for each draft, in the same order.
pub fn build(
    job: &BuildJob,
    drafts: &[(usize, &str)],
    isolate: Isolate,
    build_source: fn(&BuildJob, &Path) -> Result<BuildResult<Runnable>>,
) -> Result<BuildResult<Vec<Runnable>>> {
    let source = job.write("all.txt", joined_source(drafts, isolate)?)?;
    let joined = match build_source(job, &source)? {
        Ok(runnable) => runnable,
        Err(failure) => return Ok(Err(failure)),
    };
    let mut runnables = Vec::new();
    for (number, _) in drafts {
        let command = vec![job.binary().into(), number.to_string().into()];
        runnables.push(Runnable { command, ..joined.clone() });
    }
    Ok(Ok(runnables))
}

/// Returns one source that holds the `#include` lines, then each draft, and then a `main` that
/// calls the draft whose number is its first argument.
fn joined_source(drafts: &[(usize, &str)], isolate: Isolate) -> Result<String> {
    // We assume that all drafts include the same headers as the first.
    let (_, first_draft) = drafts[0];
    let includes = first_draft.lines().filter(|line| is_include(line));
    let mut source: String = includes.flat_map(|line| [line, "\n"]).collect();

    let macro_definition = Regex::new(r"#\s*define\s+(\w+)")?;
    let mut cases = String::new();
    for (number, text) in drafts {
        let name = format!("draft{number}");
        let code = without_lines(&with_final_return(text), is_include);
        let IsolatedDraft { code, main_function } = isolate(&name, &code);
        // `#line` makes the compiler's errors name the draft that they are in.
        source += &format!("#line 1 \"{name}\"\n{code}\n");
        // One draft's macros must not affect the next draft.
        for definition in macro_definition.captures_iter(&code) {
            source += &format!("#undef {}\n", &definition[1]);
        }
        cases += &format!(
            "case {number}: return ((int (*)(int, char **)) {main_function})(1, words);\n"
        );
    }
    source += &format!(
        "#line 1 \"all\"\nint main(int count, char **words) {{ int number = 0;\n\
        for (char *digit = words[1]; *digit; digit++) number = 10 * number + *digit - '0';\n\
        switch (number) {{\n{cases}}} }}\n"
    );
    Ok(source)
}

fn is_include(line: &str) -> bool {
    line.trim_start().starts_with("#include")
}

fn is_directive(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

fn without_lines(code: &str, is_unwanted: fn(&str) -> bool) -> String {
    let lines: Vec<&str> = code.lines().filter(|line| !is_unwanted(line)).collect();
    lines.join("\n")
}

/// Isolates a C++ draft in a namespace.
pub fn in_namespace(name: &str, code: &str) -> IsolatedDraft {
    IsolatedDraft {
        code: format!("namespace {name} {{\n{code}\n}}"),
        main_function: format!("{name}::main"),
    }
}

/// Isolates a C draft. C has no namespaces, so we define macros that prefix each global name. If we
/// miss a name, the joined build fails, and the drafts are then built one by one.
pub fn with_prefix(name: &str, code: &str) -> IsolatedDraft {
    let mut macros = String::new();
    for global in global_names(&without_lines(code, is_directive)) {
        macros += &format!("#define {global} {name}_{global}\n");
    }
    IsolatedDraft { code: macros + code, main_function: format!("{name}_main") }
}

/// The names that C code declares outside all brackets.
fn global_names(code: &str) -> BTreeSet<&str> {
    let words: Vec<&str> = tokens(Syntax::C, code).map(|token| token.text).collect();
    let mut names = BTreeSet::new();
    let mut depth = 0;
    let mut is_in_initialiser = false;
    for &[word, next_word] in words.array_windows() {
        depth += bracket_depth_change(word);
        if depth != 0 {
            continue;
        }
        match word {
            "=" => is_in_initialiser = true,
            "," | ";" => is_in_initialiser = false,
            _ => {}
        }
        // In a declaration, one of these tokens follows the declared name.
        let ends_declared_name = matches!(next_word, "(" | "[" | "{" | "=" | "," | ";");
        if is_identifier(word) && !is_in_initialiser && ends_declared_name {
            names.insert(word);
        }
    }
    names
}

fn is_identifier(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || c == '_') && !is_among(C_KEYWORDS, word)
}

/// Adds `return 0;` to the end of `main`. A draft's `main` becomes an ordinary function, which no
/// longer returns 0 implicitly.
fn with_final_return(code: &str) -> String {
    let mut depth = 0;
    for token in tokens(Syntax::C, code).skip_while(|token| token.text != "main") {
        depth += brace_depth_change(token.text);
        if token.text == "}" && depth == 0 {
            let (before, after) = code.split_at(token.at);
            return format!("{before}return 0;{after}");
        }
    }
    code.into()
}
