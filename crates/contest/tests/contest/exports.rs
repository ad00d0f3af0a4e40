//! `bundle`, `gen` and `package`, and what they may overwrite.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use contest_files::Folder;

use crate::harness::*;

/// The text files in a folder or a zip, by their paths there.
fn text_files(dir: &TestDir, name: &str) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for entry in Folder::open(&dir.path(name), false).unwrap().entries() {
        if let Ok(text) = entry.text() {
            files.insert(entry.path.clone(), text);
        }
    }
    assert!(!files.is_empty(), "{name} is empty");
    files
}

#[test]
fn any_file_name_stays_a_string_in_a_bundle() {
    let dir = TestDir::new(&[]);
    let names = "--files 'вход \"); panic!(\"{}\\\n.txt' {answer}\u{202e}.txt";
    dir.run(&format!("bundle runner --out files.rs {names}"), 0);
    assert!(dir.read("files.rs").is_ascii());
    dir.judge(&format!("runner --samples {names} -- {}", dir.build_rust("files.rs")), "AC");
}

#[test]
fn nothing_of_the_users_is_overwritten() {
    let users_files =
        ["mine.rs", "cup.zip", "tests/42-seats-team-32.ans"].map(|name| (name, "mine"));
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, [1], &users_files);
    let before = text_files(&dir, "");
    for (command, out) in
        [("bundle", "mine.rs"), ("package", "cup"), ("package", "mine.rs"), ("gen", "tests")]
    {
        dir.refuses(&format!("{command} runner --out {out}"), out);
        dir.refuses(&format!("{command} runner --out {out} --force"), out);
    }
    dir.refuses("gen ./p --out p", "outside");
    dir.refuses("gen ./p --out p/copy", "outside");
    assert_eq!(text_files(&dir, ""), before);
}

#[test]
fn a_problem_without_points_gives_no_scored_package() {
    let dir = TestDir::new(&[]);
    dir.refuses("package runner --out new --scored", "points");
    assert_eq!(dir.file_names(""), ["tmp"]);
}

#[test]
fn force_renews_a_bundle() {
    let dir = TestDir::new(&[]);
    dir.run("bundle runner --out main.rs", 0);
    dir.refuses("bundle pens --out main.rs", "--force");
    dir.run("bundle pens --out main.rs --force", 0);
    assert_eq!(has(dir.read("main.rs"), &["fn main"]), dir.run("bundle pens", 0));
}

#[test]
fn force_keeps_a_copy_of_an_edited_bundle() {
    let dir = TestDir::new(&[]);
    dir.run("bundle pens --out main.rs", 0);
    let users_version = dir.read("main.rs") + "// mine";
    dir.put("main.rs", &users_version);
    dir.run("bundle pens --out main.rs --force", 0);
    assert_eq!(dir.read("main-edited-1.rs"), users_version);
}

#[test]
fn force_renews_only_our_own_files_in_a_package() {
    let dir = TestDir::new(&[]);
    dir.run("package oscar --out old", 0);
    dir.put("old/data/notes", "mine");
    dir.refuses("package oscar --out old --scored", "--force");
    dir.run("package oscar --out old --scored --force", 0);
    dir.run("package oscar --out new --scored", 0);
    let mut renewed = text_files(&dir, "old");
    assert_eq!(renewed.remove("data/notes").unwrap(), "mine");
    assert_eq!(renewed, text_files(&dir, "new"));
}

#[test]
fn gen_writes_each_test_as_a_pair_even_when_repeated() {
    let dir = TestDir::new(&[]);
    dir.run("gen oscar --out a/b", 0);
    dir.run("gen oscar --out a/b/", 0);
    let files = text_files(&dir, "a/b");
    let count = |extension| files.keys().filter(|name| name.ends_with(extension)).count();
    assert_eq!(count(".in"), count(".ans"));
    // The one other file is the list of what was written.
    assert_eq!(files.len(), 2 * count(".in") + 1);
    assert_eq!(files["56-ties-first-two.in"], "7\n22111\n");
    assert_eq!(files["56-ties-first-two.ans"], "-1\n");
}

#[test]
fn a_package_is_reproducible() {
    let dir = TestDir::new(&[]);
    for format in ["polygon", "dmoj", "kattis"] {
        let package = format!("package oscar --scored --format {format} --force");
        dir.run(&format!("{package} --out first"), 0);
        dir.run(&format!("{package} --out v1.0/ --lang kk"), 0);
        let first = fs::read(dir.path("first.zip")).unwrap();
        let second = fs::read(dir.path("v1.0.zip")).unwrap();
        assert!(first == second, "the two {format} packages differ");
    }
}

#[test]
fn a_package_is_zipped_whole() {
    let dir = TestDir::new(&[]);
    // No file of the earlier format may stay behind.
    dir.run("package oscar --scored --format dmoj --out out", 0);
    dir.run("package oscar --scored --format kattis --out out --force", 0);
    let mut files = text_files(&dir, "out");
    files.remove("contest-files.txt");
    has(&files["problem.html"], &["2304432"]);
    assert_eq!(text_files(&dir, "out.zip"), files);
    let paths_in_kpp = files.keys().map(|path| format!("out/{path}"));
    assert!(paths_in_kpp.eq(text_files(&dir, "out.kpp").into_keys()));
}

/// DOMjudge awards the points of each folder of tests once.
#[test]
fn the_folders_of_a_scored_kattis_package_add_up_to_its_maximum_score() {
    let dir = TestDir::new(&[]);
    dir.run("package oscar --scored --format kattis --out out", 0);
    let files = text_files(&dir, "out");
    let inputs = files.keys().filter(|path| path.ends_with(".in"));
    let folders: BTreeSet<&str> = inputs.map(|path| path.rsplit_once('/').unwrap().0).collect();
    let mut total = 0;
    for folder in folders {
        // The first line is `accept_score: N`.
        let settings = &files[&format!("{folder}/testdata.yaml")];
        total += settings.split_whitespace().nth(1).unwrap().parse::<u32>().unwrap();
    }
    assert_eq!(total, 100);
    has(&files["data/testdata.yaml"], &["range: 0 100"]);
}

#[test]
#[ignore = "needs Python"]
fn each_validator_agrees_with_its_strict_solver() {
    let inputs_at_the_bounds = [
        format!("50000\n{}1000000000\n", "1 ".repeat(49_999)),
        format!("50001\n{}1\n", "1 ".repeat(50_000)),
        "1\n1000000001\n".into(),
        "5\n11111\n".into(),
        "1000000000\n9999999961111\n".into(),
        "1000000001\n9999999971111\n".into(),
    ];
    assert!(contest_problems::ALL.len() >= BUILT_IN_PROBLEMS.len());
    for problem in contest_problems::ALL {
        let validator = problem.file("validator.py").unwrap();
        let sample = problem.file("samples/1.in").unwrap();
        let mut inputs = inputs_at_the_bounds.to_vec();
        inputs.extend([sample.to_string(), sample.trim().to_string()]);
        for (old, new) in
            [("\n", "\r\n"), ("\n", " \n"), ("\n", " 9\n"), ("\n", "\n0"), ("3", "03")]
        {
            inputs.push(sample.replacen(old, new, 1));
        }
        inputs.extend(["0", "2", "1000", "1001"].map(|new| sample.replacen('1', new, 1)));
        for input in inputs {
            let python =
                snapbox::cmd::Command::new("python3").args(["-c", validator]).stdin(&input);
            let is_valid = contest_problem::TestSource::validate(problem, &input).is_ok();
            assert_eq!(python.output().unwrap().status.success(), is_valid, "{input:.60}");
        }
    }
}
