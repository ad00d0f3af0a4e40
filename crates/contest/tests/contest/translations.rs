//! Help and errors in Russian and Kazakh.

use std::collections::BTreeSet;

use contest_texts::{Lang, Texts};

use crate::harness::*;

const COMMANDS: &str = "statement judge stress hint solution grade check gen bundle package";
/// Hardly any English sentence does without all of these words.
const COMMON_ENGLISH_WORDS: &str = "a an and are be cannot default error expected for found has in is it no not of on or print the this to usage use with";

/// Command lines with a common mistake each.
const WRONG_COMMANDS: &[&str] = &[
    "chess",
    "judge",
    "judge pens x.py --what",
    "judge pens x.py --jobs 0",
    "judge pens x.py --time-limit x",
    "judge pens x.py --jobs",
    "judge pens x.py --samples --stress 1",
    "judge pens x.py --all --all",
    "judge pens x.py --files x",
    "judge pens x.py --files ../x y",
    "judge chess x.py",
    "judge r x.py",
    "judge ручки x.py",
    "judge pens my.txt",
    "judge pens -- ./nothing",
    "judge my.txt x.py",
    "judge half x.py",
    "judge ./t x.py",
    "judge w x.py",
    "judge ./p x.py --samples",
    "judge ./p x.py --stress 5",
    "judge pens x.py --input zero.txt",
    "judge pens x.py --input few.txt",
    "judge pens x.py --input nothing",
    "stress x.py",
    "stress x.py --shape n=1.5",
    "stress x.py --shape x[5]=1..3distinct",
    "stress x.py --shape n=1..2 --ignore-case",
    "hint pens 9",
    "hint pens x",
    "hint chess",
    "solution pens go",
    "statement pens --out x.pdf",
    "statement pens --out my.txt",
    "grade w",
    "grade nothing --out o",
    "grade p --out o",
    "grade w --out o --problem x",
    "grade w --list --layout x",
    "grade w --list --layout {pupil}-z",
    "grade w --list --pupils my.txt",
    "grade w --out my.txt/o",
    "grade w --list --problem X=pens --problem X=oscar",
    "gen pens --out my.txt",
    "bundle x.rs",
    "package pens --out o --scored",
    "package pens --out o --format x",
];

fn first_english_word(text: &str) -> Option<&str> {
    let mut words = text.split_whitespace().map(|word| word.trim_matches([':', ',', '[']));
    words.find(|word| COMMON_ENGLISH_WORDS.split(' ').any(|english| english == *word))
}

/// A missing text shows as its key in braces, and a missing variable as its name after a `$`.
fn first_unfilled_placeholder(text: &str) -> Option<&str> {
    let mut in_braces = text.split('{').skip(1).map(|rest| rest.split('}').next().unwrap());
    in_braces.find(|name| name.trim_matches('-').contains(['-', '$']))
}

#[track_caller]
fn assert_output_is_translated(dir: &TestDir, line: &str, status: i32) {
    for lang in ["ru", "kk"] {
        let screen = dir.says(&format!("--lang {lang} {line}"), status, &[]).to_lowercase();
        assert!(!screen.is_ascii(), "{line}: {screen}");
        assert_eq!(first_english_word(&screen), None, "{line}: {screen}");
        assert_eq!(first_unfilled_placeholder(&screen), None, "{line}: {screen}");
    }
}

#[test]
fn no_help_has_an_english_sentence() {
    let dir = TestDir::new(&[]);
    assert_output_is_translated(&dir, "--help", 0);
    for command in COMMANDS.split(' ') {
        assert_output_is_translated(&dir, &format!("{command} --help"), 0);
    }
}

#[test]
fn no_common_error_has_an_english_sentence() {
    let files = [
        ("half/1.in", ""),
        ("t/problem.toml", "x = 1"),
        ("my.txt", ""),
        ("zero.txt", "3\n3 3 0"),
        ("few.txt", "3\n3 3"),
        ("w/Li/B.rs", ""),
    ];
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, [1], &files);
    for line in WRONG_COMMANDS {
        assert_output_is_translated(&dir, line, 2);
    }
}

/// The Rust sources of the tool's crates, joined.
fn tool_source_code() -> String {
    let tool = contest_files::Folder::open(path_in_crate("").as_ref(), false).unwrap();
    let sources =
        tool.files().filter(|file| file.path.contains("src/") && file.extension() == "rs");
    sources.map(|file| file.text().unwrap()).collect()
}

/// The string literal that `code` starts with, if any.
fn leading_literal(code: &str) -> Option<&str> {
    code.trim_start().strip_prefix('"')?.split('"').next()
}

/// This test reads the sources, so it also covers the errors that are hard to cause.
#[test]
fn every_key_in_the_code_has_a_text() {
    // `include_str!(` ends in `tr!(` too.
    let code = tool_source_code().replace("str!(", "");
    let mut keys: Vec<&str> = code.split("tr!(").skip(1).filter_map(leading_literal).collect();
    for arguments in code.split("say!(").skip(1) {
        if let Some((_texts, after_texts)) = arguments.split_once(',') {
            keys.extend(leading_literal(after_texts));
        }
    }
    assert!(keys.len() > 150);
    // `key` is an example in a comment, and `file-names` is among the texts of each problem.
    let exempt = ["key", "file-names"];
    keys.retain(|key| !Texts::shared(Lang::En).has(key) && !exempt.contains(key));
    assert_eq!(keys, [""; 0]);
}

/// A text of a Fluent file, without its words.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct TextOutline {
    key: String,
    variables: BTreeSet<String>,
}

/// The texts in the Fluent file at `path`, in which `#` stands for the code of the language.
fn outlines(path: &str, lang: Lang) -> BTreeSet<TextOutline> {
    let source = own_file(&path.replace('#', lang.code()));
    let first_word = |text: &str| text.split(' ').next().unwrap().to_string();
    let mut outlines = Vec::new();
    for line in source.lines().filter(|line| !line.starts_with('#') && !line.is_empty()) {
        if line.starts_with(char::is_alphabetic) {
            outlines.push(TextOutline { key: first_word(line), variables: BTreeSet::new() });
        }
        outlines.last_mut().unwrap().variables.extend(line.split("{ $").skip(1).map(first_word));
    }
    assert!(!outlines.is_empty(), "{path} holds no text");
    outlines.into_iter().collect()
}

#[test]
fn each_language_has_every_text_with_the_same_variables() {
    let shared = ["errors", "help", "reports"].map(|kind| format!("texts/#/{kind}.ftl"));
    let statements = BUILT_IN_PROBLEMS.map(|name| format!("problems/{name}/statement/#.ftl"));
    for path in shared.iter().chain(&statements) {
        let english = outlines(path, Lang::En);
        for lang in Lang::ALL {
            assert_eq!(english.symmetric_difference(&outlines(path, lang)).next(), None, "{path}");
        }
    }
}
