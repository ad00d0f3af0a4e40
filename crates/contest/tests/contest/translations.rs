//! Help and errors in Russian and Kazakh.

use std::collections::BTreeSet;

use contest_texts::{Lang, Texts};

use crate::harness::*;

const COMMANDS: &str = "statement judge stress hint solution grade check gen bundle package";
/// Hardly any English sentence does without all of these.
const ENGLISH: &str = "a an and are be cannot default error expected for found has in is it no not of on or print the this to usage use with";

#[test]
fn no_help_and_no_common_error_has_an_english_sentence() {
    let dir = TestDir::echoes(PLAIN, [1], &[("half/1.in", ""), ("t/problem.toml", "x = 1")]);
    dir.write(&[
        ("my.txt", ""),
        ("zero.txt", "3\n3 3 0"),
        ("few.txt", "3\n3 3"),
        ("w/Li/B.rs", ""),
    ]);
    let errors = [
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
    let helps = COMMANDS.split(' ').chain([""]).map(|command| (format!("{command} --help"), 0));
    for (line, status) in helps.chain(errors.map(|line| (line.into(), 2))) {
        for lang in ["ru", "kk"] {
            let said = dir.says(&format!("--lang {lang} {line}"), status, &[]).to_lowercase();
            let mut words = said.split_whitespace().map(|word| word.trim_matches([':', ',', '[']));
            let english = words.find(|word| ENGLISH.split(' ').any(|other| other == *word));
            // A text that is missing shows as its key in braces.
            let mut keys = said.split('{').skip(1).map(|rest| rest.split('}').next().unwrap());
            let lacking = keys.find(|key| key.trim_matches('-').contains(['-', '$']));
            assert!(!said.is_ascii() && english.or(lacking).is_none(), "{line}: {said}");
        }
    }
}

/// It reads the sources, so it also covers the errors that are hard to cause.
#[test]
fn every_key_in_the_code_has_a_text() {
    let tool = contest_files::Folder::open(in_crate("").as_ref(), false).unwrap();
    let sources =
        tool.files().filter(|file| file.path.contains("src/") && file.extension() == "rs");
    let code = String::from_iter(sources.map(|file| file.text().unwrap())).replace("str!(", "");
    let sayings = code.split("say!(").skip(1).filter_map(|call| Some(call.split_once(',')?.1));
    let calls = code.split("tr!(").skip(1).chain(sayings);
    let mut keys = Vec::from_iter(
        calls.filter_map(|call| call.trim_start().strip_prefix('"')?.split('"').next()),
    );
    assert!(keys.len() > 150);
    keys.retain(|key| !Texts::shared(Lang::En).has(key) && !["key", "file-names"].contains(key));
    assert_eq!(keys, [""; 0]);
}

#[test]
fn each_language_has_every_text_with_the_same_variables() {
    // Each key, and the variables in its text.
    let outline = |source: &str| {
        let mut outline: Vec<(String, BTreeSet<String>)> = Vec::new();
        for line in source.lines().filter(|line| !line.starts_with('#') && !line.is_empty()) {
            if line.starts_with(char::is_alphabetic) {
                outline.push((line.split(' ').next().unwrap().into(), BTreeSet::new()));
            }
            let variables =
                line.split("{ $").skip(1).map(|rest| rest.split(' ').next().unwrap().into());
            outline.last_mut().unwrap().1.extend(variables);
        }
        outline.into_iter().collect::<BTreeSet<_>>()
    };
    let shared = ["errors", "help", "reports"].map(|kind| format!("texts/#/{kind}.ftl"));
    for path in [shared, PROBLEMS.map(|name| format!("problems/{name}/statement/#.ftl"))].concat() {
        let [english, others @ ..] =
            Lang::ALL.map(|lang| outline(&own_file(&path.replace('#', lang.code()))));
        for other in others {
            assert_eq!(english.symmetric_difference(&other).next(), None, "{path}");
        }
    }
}
