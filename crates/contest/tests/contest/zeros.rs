//! Every zero and every empty cell is accounted for.

use std::collections::{BTreeMap, BTreeSet};

use contest_problem::Rng;
use contest_problem::rand::seq::IndexedRandom;
use contest_problem::rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::harness::*;

const GRADE: &str = "grade work --out out --force --no-sandbox --time-limit 30 --problems c";
const SUM: &str = "read a b; echo $((a + b))";
const PRODUCT: &str = "read a b; echo $((a * b))";
const NONSENSE: &str = "echo nonsense";

/// Problem A is a sum, and B a product.
fn round_with(files: TextFiles) -> TestDir {
    let dir = TestDir::new(files);
    for (test, (a, b)) in [(1, 2), (5, 4), (7, 3)].into_iter().enumerate() {
        for (problem, answer) in [("A", a + b), ("B", a * b)] {
            dir.put(&format!("c/{problem}/{test}.in"), format!("{a} {b}\n"));
            dir.put(&format!("c/{problem}/{test}.ans"), format!("{answer}\n"));
        }
    }
    dir
}

#[test]
fn swapped_names_are_questions_with_suggestions() {
    let dir =
        round_with(&[("work/Ли/A.sh", PRODUCT), ("work/Ли/B.sh", SUM), ("work/Ким/A.sh", SUM)]);
    dir.run(GRADE, 2);
    assert_eq!(column(&dir.results()["questions"], "suggestion"), ["B", "A"]);
    has(dir.table(), &["Ли,not judged,not judged,0"]);
    dir.run(&format!("{GRADE} --accept-suggestions"), 0);
    has(dir.table(), &["Ли,100,100,200"]);
}

#[test]
fn a_zero_for_passing_no_test_is_listed_for_review() {
    let crash = "no_such_command";
    let dir = round_with(&[("work/Ли/A.sh", NONSENSE), ("work/Ким/A.sh", crash)]);
    dir.run(GRADE, 0);
    // The marks now come from the store.
    dir.says(GRADE, 0, &["Ким/A.sh: RE: A.sh: 1: no_such_command"]);
    assert_eq!(column(&dir.results()["review"], "file"), ["Ким/A.sh", "Ли/A.sh"]);
    has(&dir.results()["review"][1]["text"], &["nonsense", "3"]);
    has(dir.read("out/index.html"), &["no_such_command"]);
}

#[test]
fn an_unused_file_is_asked_about_only_beside_an_empty_cell() {
    let dir = round_with(&[
        ("work/Ли/A.sh", SUM),
        ("work/Ли/B.docx", ""),
        ("work/Ли/photo.jpg", ""),
        ("work/Ким/A.sh", SUM),
        ("work/Ким/B.sh", NONSENSE),
        ("work/Ким/readme.txt", ""),
        ("work/Ким/stub.sh", ""),
    ]);
    dir.run(GRADE, 2);
    assert_eq!(
        column(&dir.results()["questions"], "files"),
        [json!(["Ли/B.docx", "Ли/photo.jpg"])]
    );
    assert_eq!(dir.table(), "name,A,B,total\nКим,100,0,100\nЛи,100,not judged,100\n");
}

#[test]
fn an_environment_of_any_size_hides_no_program() {
    let dir = round_with(&[("work/Ким/A.sh", SUM)]);
    let upload = zip_with_too_many_files(".venv/Lib/site-packages/big/", &[(".venv/A.sh", SUM)]);
    dir.put("work/Ли.zip", upload);
    dir.run(GRADE, 0);
    has(dir.table(), &["Ли,100,0,100"]);
}

#[test]
fn an_ordinary_class_needs_nothing_from_the_coach() {
    let slip = "read a b; [ $a = 7 ] && echo 0 || echo $((a + b))";
    let dir = round_with(&[
        ("work/Ли Олег/A.sh", SUM),
        ("work/Ли Олег/B.sh", PRODUCT),
        ("work/Ким Дина/A.sh", slip),
        ("work/Ким Дина/B.sh", NONSENSE),
        ("work/Ян Пётр/A.sh", "exit 3"),
    ]);
    dir.run(GRADE, 0);
    assert_empty(&dir.results()["questions"]);
    assert_empty(&dir.results()["doubts"]);
}

#[test]
fn the_standings_hold_nothing_private() {
    let dir =
        round_with(&[("work/Ли/A.sh", NONSENSE), ("work/Ким/A.sh", SUM), ("work/Ян/A.rb", "")]);
    dir.run(&format!("{GRADE} --title '7 <Б>'"), 2);
    let page = has(dir.read("out/standings.html"), &["7 &lt;Б&gt;", "Ким", "Ли"]);
    lacks(page, &["href", "A.sh", "A.rb", "nonsense", "decisions"]);
}

/// What `results.json` says became of each file. A sound account gives a file one fate.
type FatesByFile = BTreeMap<String, Vec<String>>;

fn add_fate(fates: &mut FatesByFile, file: &Value, fate: &str) {
    let known = fates.entry(string(file).into()).or_default();
    // A file may be in two questions: whose it is, and for which problem. It is also listed among
    // the attempts while it waits for the answer.
    let is_asked = known.iter().any(|earlier| earlier == "asked");
    if !(is_asked && ["asked", "attempt"].contains(&fate)) {
        known.push(fate.into());
    }
}

fn fates_in(results: &Value) -> FatesByFile {
    let mut fates = FatesByFile::new();
    for question in items(&results["questions"]) {
        for file in items(&question["files"]) {
            add_fate(&mut fates, file, "asked");
        }
    }
    for skipped in items(&results["skipped"]) {
        add_fate(&mut fates, &skipped["file"], string(&skipped["reason"]));
    }
    for pupil in items(&results["pupils"]) {
        for attempt in items(&pupil["attempts"]) {
            let fate = if attempt["counts"] == true { "counted" } else { "attempt" };
            add_fate(&mut fates, &attempt["file"], fate);
        }
    }
    fates
}

/// Two plain programs and some random files, each with its text.
fn random_upload(rng: &mut Rng) -> BTreeMap<String, &'static str> {
    const OWNERS: [&str; 6] = ["Ли Олег/", "Ким Дина/", "Ким Дина/дз/", "Ли Олег_", "Ян/", ""];
    const NAMES: [&str; 12] = [
        "A.sh",
        "B.sh",
        "A (2).sh",
        "main.sh",
        "2.sh",
        "A.rb",
        "B.rar",
        "B.zip",
        "notes.txt",
        "calc.h",
        "photo.jpg",
        "Thumbs.db",
    ];
    let mut files =
        BTreeMap::from([("Пак Ян/A.sh".to_string(), SUM), ("Цой/B.sh".into(), PRODUCT)]);
    for _ in 0..rng.random_range(5..16) {
        let path = format!("{}{}", OWNERS.choose(rng).unwrap(), NAMES.choose(rng).unwrap());
        files.insert(path, [SUM, PRODUCT, NONSENSE, ""].choose(rng).unwrap());
    }
    files
}

#[test]
fn each_file_of_an_upload_has_exactly_one_fate() {
    let rng = &mut Rng::seed_from_u64(3);
    let mut fates_seen = BTreeSet::new();
    for _ in 0..8 {
        let files = random_upload(rng);
        let dir = round_with(&[("list.csv", "Ли Олег\nКим Дина\nПак Ян\nЦой Иван")]);
        for (path, text) in &files {
            dir.put(&format!("work/{path}"), text);
        }
        let struck_out = files.keys().nth(rng.random_range(0..files.len())).unwrap();
        dir.put("answers.csv", format!("{struck_out},-"));
        let class_list = if rng.random() { "--pupils list.csv" } else { "" };
        for accept in ["", "--accept-suggestions"] {
            // A run that fails must not be checked against the results of the run before.
            let _ = std::fs::remove_file(dir.path("out/results.json"));
            let line = format!("{GRADE} --decisions answers.csv {class_list} {accept}");
            let output = dir.execute(&mut dir.command(&line));
            lacks(output.stdout + &output.stderr, &["answers.csv:"]);
            let fates = fates_in(&dir.results());
            assert!(fates.keys().eq(files.keys()), "{fates:?} for {files:?}");
            for (file, fates_of_file) in fates {
                assert_eq!(fates_of_file.len(), 1, "{file} is {fates_of_file:?} in {files:?}");
                fates_seen.extend(fates_of_file);
            }
        }
    }
    for fate in ["counted", "attempt", "asked", "decided", "not-a-program"] {
        assert!(fates_seen.contains(fate), "no file was {fate}: {fates_seen:?}");
    }
}
