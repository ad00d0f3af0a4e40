//! A class's work on our own problems, as it really arrives.

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::harness::*;

const GRADE: &str = "grade --out out --no-sandbox --time-limit 30";

const GRADE_IN_RUSSIAN: &str =
    "grade --out out --no-sandbox --time-limit 30 class --problem B=runner --lang ru";

/// A class with a folder for each pupil, and what a real upload has besides programs.
fn class_in_pupils_folders() -> TestDir {
    let right = own_file("problems/runner-up/solutions/short.rs");
    let wrong = own_file("problems/runner-up/solutions/wrong/counts_from_zero.rs");
    let with_markup = oscar_solution_that_ignores_ties() + "// </pre><script>";
    let dir = TestDir::new(&[
        ("class/7B/Әлия/В.rs.txt", &wrong),
        ("class/7B/Әлия/В (2).rs", &right),
        ("class/7B/Әлия/main.rs", &with_markup),
        ("class/7B/=Ким/notes.docx", ""),
        ("class/7B/Ли/x.sh", "echo '?'"),
        ("class/7B/Ли/b.rs", &wrong),
        ("class/7B/Пак/photo.jpg", ""),
        ("class/__MACOSX/7B/._b.rs", ""),
    ]);
    dir.put("class/7B/=Ким/B/main.rs", dir.run("bundle runner --files input.txt output.txt", 0));
    dir
}

/// What one run of `grade` wrote about that class.
struct ClassReports {
    screen: String,
    table: String,
    results: Value,
    index: String,
    aliyas_page: String,
    kims_page: String,
}

/// Grading builds several Rust programs, so the tests share one run.
static REPORTS: LazyLock<ClassReports> = LazyLock::new(|| {
    let dir = class_in_pupils_folders();
    let screen = dir.says(GRADE_IN_RUSSIAN, 2, &[]);
    ClassReports {
        screen,
        table: dir.table(),
        results: dir.results(),
        index: dir.read("out/index.html"),
        aliyas_page: dir.read("out/pupils/Әлия.html"),
        kims_page: dir.read("out/pupils/Ким.html"),
    }
});

#[test]
fn a_folder_for_each_pupil_gives_a_row_for_each_pupil() {
    let table = "name;runner-up;oscar-votes;total\nӘлия;100;97;197\nКим;100;не проверено;100\n\
        Ли;0;не проверено;0\nПак;не проверено;не проверено;0\n";
    assert_eq!(REPORTS.table, table);
    has(&REPORTS.screen, &["6/6 "]);
}

#[test]
fn files_without_a_mark_are_accounted_for() {
    has(&REPORTS.screen, &["Ли/x.sh"]);
    assert_eq!(REPORTS.results["unclear"], json!(["Ли/x.sh"]));
    assert_eq!(REPORTS.results["not_judged"], json!(["=Ким/notes.docx", "Пак/photo.jpg"]));
    assert_eq!(column(&REPORTS.results["skipped"], "reason"), ["litter"]);
}

#[test]
fn a_pupils_page_explains_each_attempt() {
    has(&REPORTS.aliyas_page, &["counts-from-zero", "22111"]);
    has(&REPORTS.kims_page, &["input.txt, output.txt"]);
}

#[test]
fn a_pupils_page_escapes_markup_in_a_source() {
    lacks(has(&REPORTS.aliyas_page, &["&lt;script&gt;"]), &["<script"]);
}

#[test]
fn a_pupils_page_names_no_classmate() {
    lacks(&REPORTS.aliyas_page, &["Ким", "Ли/"]);
}

#[test]
fn the_index_names_the_pupils_with_the_same_wrong_program() {
    has(&REPORTS.index, &["Ли, Әлия"]);
}

#[test]
fn grading_into_the_same_folder_again_needs_force() {
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, [1], &[("class/Ли/A.sh", "cat")]);
    let line = format!("{GRADE} class --problem A=./p");
    dir.run(&line, 0);
    dir.refuses(&line, "--force");
}

#[test]
fn a_folder_for_each_problem_is_understood() {
    let dir = TestDir::new(&[]);
    for file in ["В/Ким.sh", "В/Ким_oscar.sh", "В/Ли.sh", "oscar/Ли/main.sh", "list.txt"]
    {
        dir.put(&format!("class/7B/{file}"), "");
    }
    let rows =
        ["Ким  runner-up    В/Ким.sh", "Ким  ?            В/Ким_oscar.sh", "Ли   oscar-votes"];
    dir.says("grade class --list --problem B=runner", 0, &rows);
}

#[test]
fn a_pupil_may_have_the_name_of_a_problem() {
    let dir = TestDir::new(&[("class/Oscar/runner.sh", "")]);
    dir.says("grade class --list", 0, &["Oscar  runner-up"]);
}

#[test]
fn flat_files_in_a_zip_from_russian_windows_find_their_pupils() {
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, [1], &[]);
    let options = zip::write::SimpleFileOptions::default();
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in ["w\\QQQ_A.sh", "w\\Petrov_A.pas", "../../Escape_A.sh"] {
        archive.start_file(name, options).unwrap();
        archive.write_all(b"cat").unwrap();
    }
    archive.add_symlink("w/Link_A.sh", "../class.zip", options).unwrap();
    let mut bytes = archive.finish().unwrap().into_inner();
    let kim_in_cp866 = b"\x8A\xA8\xAC";
    replace_bytes(&mut bytes, b"QQQ", kim_in_cp866);
    dir.put("class.zip", bytes);
    dir.enable_shell();
    let mut command = dir.command(&format!("{GRADE} class.zip --problem A=./p"));
    dir.execute(command.env("PATH", dir.search_path_with_broken_pascal())).with_status(2);
    let unjudged = "Escape,not judged,0\nLink,not judged,0\nPetrov,not judged,0\n";
    assert_eq!(dir.table(), format!("name,A,total\n{unjudged}Ким,100,100\n"));
}
