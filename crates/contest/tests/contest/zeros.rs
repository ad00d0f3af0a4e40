//! Every zero and every empty cell is accounted for.

use std::collections::BTreeMap;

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
fn round(files: Files) -> TestDir {
    let dir = TestDir::new(files);
    for (at, (a, b)) in [(1, 2), (5, 4), (7, 3)].into_iter().enumerate() {
        for (problem, answer) in [("A", a + b), ("B", a * b)] {
            dir.put(&format!("c/{problem}/{at}.in"), format!("{a} {b}\n"));
            dir.put(&format!("c/{problem}/{at}.ans"), format!("{answer}\n"));
        }
    }
    dir
}

#[test]
fn swapped_names_are_questions_with_suggestions() {
    let dir = round(&[("work/Ли/A.sh", PRODUCT), ("work/Ли/B.sh", SUM), ("work/Ким/A.sh", SUM)]);
    dir.run(GRADE, 2);
    assert_eq!(each(&dir.results()["questions"], "suggestion"), ["B", "A"]);
    has(dir.table(), &["Ли,not judged,not judged,0"]);
    dir.run(&format!("{GRADE} --accept-suggestions"), 0);
    has(dir.table(), &["Ли,100,100,200"]);
}

#[test]
fn a_program_that_passes_no_test_keeps_its_zero_and_is_reviewed() {
    let crash = "no_such_command";
    let dir = round(&[("work/Ли/A.sh", NONSENSE), ("work/Ким/A.sh", crash)]);
    dir.run(GRADE, 0);
    // The marks now come from the store.
    dir.says(GRADE, 0, &["Ким/A.sh: RE: A.sh: 1: no_such_command"]);
    assert_eq!(each(&dir.results()["review"], "file"), ["Ким/A.sh", "Ли/A.sh"]);
    has(&dir.results()["review"][1]["text"], &["nonsense", "3"]);
    has(dir.read("out/index.html"), &["no_such_command"]);
}

#[test]
fn an_unused_file_is_asked_about_only_beside_an_empty_cell() {
    let dir = round(&[
        ("work/Ли/A.sh", SUM),
        ("work/Ли/B.docx", ""),
        ("work/Ли/photo.jpg", ""),
        ("work/Ким/A.sh", SUM),
        ("work/Ким/B.sh", NONSENSE),
        ("work/Ким/readme.txt", ""),
        ("work/Ким/stub.sh", ""),
    ]);
    dir.run(GRADE, 2);
    assert_eq!(each(&dir.results()["questions"], "files"), [json!(["Ли/B.docx", "Ли/photo.jpg"])]);
    assert_eq!(dir.table(), "name,A,B,total\nКим,100,0,100\nЛи,100,not judged,100\n");
}

#[test]
fn an_environment_of_any_size_hides_no_program() {
    let dir = round(&[("work/Ким/A.sh", SUM)]);
    let names: Vec<String> =
        (0..50_001).map(|number| format!(".venv/Lib/site-packages/big/{number}.py")).collect();
    let mut archive = zip::ZipWriter::new(std::fs::File::create(dir.path("work/Ли.zip")).unwrap());
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for name in names.iter().map(String::as_str).chain([".venv/A.sh"]) {
        archive.start_file(name, stored).unwrap();
    }
    std::io::Write::write_all(&mut archive, SUM.as_bytes()).unwrap();
    archive.finish().unwrap();
    dir.run(GRADE, 0);
    has(dir.table(), &["Ли,100,0,100"]);
}

#[test]
fn an_ordinary_class_gets_no_question_and_no_doubt() {
    let slip = "read a b; [ $a = 7 ] && echo 0 || echo $((a + b))";
    let dir = round(&[
        ("work/Ли Олег/A.sh", SUM),
        ("work/Ли Олег/B.sh", PRODUCT),
        ("work/Ким Дина/A.sh", slip),
        ("work/Ким Дина/B.sh", NONSENSE),
        ("work/Ян Пётр/A.sh", "exit 3"),
    ]);
    dir.run(GRADE, 0);
    assert_eq!((&dir.results()["questions"], &dir.results()["doubts"]), (&json!([]), &json!([])));
}

#[test]
fn the_standings_hold_only_a_title_and_the_table() {
    let dir = round(&[("work/Ли/A.sh", NONSENSE), ("work/Ким/A.sh", SUM), ("work/Ян/A.rb", "")]);
    dir.run(&format!("{GRADE} --title '7 <Б>'"), 2);
    let page = has(dir.read("out/standings.html"), &["7 &lt;Б&gt;", "Ким", "Ли"]);
    for private in ["href", "A.sh", "A.rb", "nonsense", "decisions"] {
        assert!(!page.contains(private), "{private} is in {page}");
    }
}

/// How `results.json` accounts for each file. A sound account names a file once.
fn fates(results: &Value) -> BTreeMap<String, Vec<String>> {
    let list = |value: &Value| value.as_array().unwrap().clone();
    let mut fates: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let mut note = |file: &Value, fate: &str| {
        let known = fates.entry(file.as_str().unwrap().into()).or_default();
        // A file may be in two questions: whose it is, and for which problem.
        let is_asked = known.iter().any(|earlier| earlier == "asked");
        if !(is_asked && ["asked", "attempt"].contains(&fate)) {
            known.push(fate.into());
        }
    };
    for question in list(&results["questions"]) {
        list(&question["files"]).iter().for_each(|file| note(file, "asked"));
    }
    for skipped in list(&results["skipped"]) {
        note(&skipped["file"], skipped["reason"].as_str().unwrap());
    }
    for pupil in list(&results["pupils"]) {
        for attempt in list(&pupil["attempts"]) {
            note(&attempt["file"], if attempt["counts"] == true { "counted" } else { "attempt" });
        }
    }
    fates
}

#[test]
fn each_file_of_an_upload_has_exactly_one_fate() {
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
    let rng = &mut Rng::seed_from_u64(3);
    let mut seen = BTreeMap::new();
    for _ in 0..8 {
        let mut files =
            BTreeMap::from([("Пак Ян/A.sh".to_string(), SUM), ("Цой/B.sh".into(), PRODUCT)]);
        for _ in 0..rng.random_range(5..16) {
            let path = format!("{}{}", OWNERS.choose(rng).unwrap(), NAMES.choose(rng).unwrap());
            files.insert(path, [SUM, PRODUCT, NONSENSE, ""].choose(rng).unwrap());
        }
        let dir = round(&[("list.csv", "Ли Олег\nКим Дина\nПак Ян\nЦой Иван")]);
        files.iter().for_each(|(path, text)| dir.put(&format!("work/{path}"), text));
        dir.put(
            "answers.csv",
            format!("{},-", files.keys().nth(rng.random_range(0..files.len())).unwrap()),
        );
        let list = if rng.random() { "--pupils list.csv" } else { "" };
        for accept in ["", "--accept-suggestions"] {
            let line = format!("{GRADE} --decisions answers.csv {list} {accept}");
            let (_, _, errors) = dir.finish(&mut dir.command(&line));
            assert!(!errors.contains("answers.csv:"), "{errors}");
            let fates = fates(&dir.results());
            assert!(fates.keys().eq(files.keys()), "{fates:?} for {files:?}");
            for (file, own) in fates {
                assert_eq!(own.len(), 1, "{file} is {own:?} in {files:?}");
                seen.insert(own[0].clone(), file);
            }
        }
    }
    for fate in ["counted", "attempt", "asked", "decided", "not-a-program"] {
        assert!(seen.contains_key(fate), "no file was {fate}: {seen:?}");
    }
}
