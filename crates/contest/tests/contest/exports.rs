//! `bundle`, `gen` and `package`, and what they may overwrite.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use contest_files::Folder;

use crate::harness::*;

/// The files in a folder or a zip, by their paths there.
fn tree(dir: &TestDir, name: &str) -> BTreeMap<String, String> {
    let folder = Folder::open(&dir.path(name), false).unwrap();
    folder
        .entries()
        .iter()
        .filter_map(|file| Some((file.path.clone(), file.text().ok()?)))
        .collect()
}

#[test]
fn any_file_name_stays_a_string_in_a_bundle() {
    let dir = TestDir::new(&[]);
    let names = "--files 'вход \"); panic!(\"{}\\\n.txt' {answer}\u{202e}.txt";
    dir.run(&format!("bundle runner --out files.rs {names}"), 0);
    assert!(dir.read("files.rs").is_ascii());
    dir.judge(&format!("runner --samples {names} -- {}", dir.build("files.rs")), "AC");
}

#[test]
fn nothing_of_the_users_is_overwritten() {
    let mine = ["mine.rs", "cup.zip", "tests/42-seats-team-32.ans"].map(|name| (name, "mine"));
    let dir = TestDir::echoes(PLAIN, [1], &mine);
    let before = tree(&dir, "");
    for (command, out) in
        [("bundle", "mine.rs"), ("package", "cup"), ("package", "mine.rs"), ("gen", "tests")]
    {
        dir.refuses(&format!("{command} runner --out {out}"), out);
        dir.refuses(&format!("{command} runner --out {out} --force"), out);
    }
    dir.refuses("package runner --out new --scored", "points");
    dir.refuses("gen ./p --out p", "outside");
    dir.refuses("gen ./p --out p/copy", "outside");
    assert_eq!(tree(&dir, ""), before);
}

#[test]
fn force_renews_an_export_and_keeps_an_edit() {
    let dir = TestDir::new(&[]);
    dir.run("bundle runner --out main.rs", 0);
    dir.refuses("bundle pens --out main.rs", "--force");
    dir.run("bundle pens --out main.rs --force", 0);
    assert_eq!(dir.read("main.rs"), dir.run("bundle pens", 0));
    let edited = dir.read("main.rs") + "// mine";
    dir.put("main.rs", &edited);
    dir.run("bundle pens --out main.rs --force", 0);
    assert_eq!(dir.read("main-edited-1.rs"), edited);

    dir.run("package oscar --out old", 0);
    dir.put("old/data/notes", "mine");
    dir.refuses("package oscar --out old --scored", "--force");
    dir.run("package oscar --out old --scored --force", 0);
    dir.run("package oscar --out new --scored", 0);
    let mut renewed = tree(&dir, "old");
    assert_eq!(renewed.remove("data/notes").unwrap(), "mine");
    assert_eq!(renewed, tree(&dir, "new"));
}

#[test]
fn gen_writes_pairs_and_can_be_repeated() {
    let dir = TestDir::new(&[]);
    dir.run("gen oscar --out a/b", 0);
    dir.run("gen oscar --out a/b/", 0);
    let files = tree(&dir, "a/b");
    let count = |end| files.keys().filter(|name| name.ends_with(end)).count();
    assert_eq!((count(".in"), files.len()), (count(".ans"), 2 * count(".in") + 1));
    assert_eq!(files["56-ties-first-two.in"], "7\n22111\n");
    assert_eq!(files["56-ties-first-two.ans"], "-1\n");
}

#[test]
fn a_package_is_reproducible_and_zipped_whole() {
    let dir = TestDir::new(&[]);
    for format in ["polygon", "dmoj", "kattis"] {
        dir.run(&format!("package oscar --scored --format {format} --out one --force"), 0);
        dir.run(
            &format!("package oscar --scored --format {format} --out v1.0/ --force --lang kk"),
            0,
        );
        assert!(fs::read(dir.path("one.zip")).unwrap() == fs::read(dir.path("v1.0.zip")).unwrap());
    }
    let mut files = tree(&dir, "one");
    files.remove("contest-files.txt");
    assert_eq!(tree(&dir, "one.zip"), files);
    assert!(files.keys().map(|path| format!("one/{path}")).eq(tree(&dir, "one.kpp").into_keys()));
    // DOMjudge pays each folder of tests once.
    let inputs = files.keys().filter(|path| path.ends_with(".in"));
    let paid = BTreeSet::from_iter(inputs.map(|path| path.rsplit_once('/').unwrap().0));
    let settings = paid.iter().map(|folder| &files[&format!("{folder}/testdata.yaml")]);
    let points = settings.map(|text| text.split_whitespace().nth(1).unwrap().parse::<u32>());
    assert_eq!(points.sum::<Result<u32, _>>(), Ok(100));
    has(&files["data/testdata.yaml"], &["range: 0 100"]);
    has(&files["problem.html"], &["2304432"]);
}

#[test]
#[ignore = "needs Python"]
fn each_validator_agrees_with_its_strict_solver() {
    let edges = [
        format!("50000\n{}1000000000\n", "1 ".repeat(49_999)),
        format!("50001\n{}1\n", "1 ".repeat(50_000)),
        "1\n1000000001\n".into(),
        "5\n11111\n".into(),
        "1000000000\n9999999961111\n".into(),
        "1000000001\n9999999971111\n".into(),
    ];
    for problem in contest_problems::ALL {
        let validator = problem.file("validator.py").unwrap();
        let sample = problem.file("samples/1.in").unwrap();
        let mut inputs = [&edges[..], &[sample.into(), sample.trim().into()]].concat();
        for (old, new) in
            [("\n", "\r\n"), ("\n", " \n"), ("\n", " 9\n"), ("\n", "\n0"), ("3", "03")]
        {
            inputs.push(sample.replacen(old, new, 1));
        }
        inputs.extend(["0", "2", "1000", "1001"].map(|new| sample.replacen('1', new, 1)));
        for input in inputs {
            let run = snapbox::cmd::Command::new("python3").args(["-c", validator]).stdin(&input);
            let is_valid = contest_problem::TestSource::validate(problem, &input).is_ok();
            assert_eq!(run.output().unwrap().status.success(), is_valid, "{input:.60}");
        }
    }
}
