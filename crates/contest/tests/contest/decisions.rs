//! Questions to the coach, their answers, and what grading again keeps.

use std::fs;

use crate::harness::*;

const GRADE: &str = "grade work --out out --force --no-sandbox --problem A=./p --pupils list.csv";
const CLASS_LIST: &str = "Сейтқали Әсел\nОспанов Ержан\nЛи Олег";
const RIGHT: &str = "cat";
const WRONG: &str = "echo 0";

fn class_with(files: TextFiles) -> TestDir {
    TestDir::with_echo_tests(PLAIN_PATHS, 1..=2, &[&[("list.csv", CLASS_LIST)], files].concat())
}

/// Checks the marks, which are in the order of the names: Ли, Оспанов, Сейтқали.
#[track_caller]
fn assert_marks_in_table(dir: &TestDir, expected: [&str; 3]) {
    let table = dir.table();
    let marks: Vec<&str> = table.lines().skip(1).filter_map(|row| row.split(',').nth(1)).collect();
    assert_eq!(marks, expected, "{table}");
}

/// Fills in the pupil, the problem and the points in the question about `file`.
fn answer_question(dir: &TestDir, file: &str, cells: &str) {
    let questions = dir.read("out/decisions.csv");
    let answered = edited(&questions, &format!("{file},,,,"), &format!("{file},{cells},"));
    dir.put("out/decisions.csv", answered);
}

#[test]
fn a_question_is_asked_once() {
    let dir = class_with(&[("work/Асель/A.sh", RIGHT), ("work/Ospanov/A.sh", RIGHT)]);
    dir.says(GRADE, 2, &["Асель/A.sh: Whose is it? ", "Suggested: Сейтқали Әсел."]);
    let asked = has(dir.read("out/decisions.csv"), &["> Оспанов Ержан"]);
    dir.says(GRADE, 2, &["open: 2."]);
    assert_eq!(asked.lines().count(), 3, "{asked}");
    assert_eq!(dir.read("out/decisions.csv"), asked);
    assert_marks_in_table(&dir, ["0", "not judged", "not judged"]);
}

/// The coach gives one file an owner, strikes out another, and sets a mark by hand.
const COACHS_ANSWERS: &str =
    "файл;ученик;задача;баллы;\r\n;;;;\r\nАсель/A.sh;Әсел\r\nЛи/old.sh;-\r\n;Ли;A;62,5;<appeal>";

/// A class that was graded once, and then got the coach's answers.
fn class_with_answers() -> TestDir {
    let files = ["work/Асель/A.sh", "work/Ospanov/A.sh", "work/Ли/old.sh"];
    let dir = class_with(&files.map(|file| (file, RIGHT)));
    dir.run(GRADE, 2);
    dir.put("out/decisions.csv", COACHS_ANSWERS);
    dir
}

#[test]
fn answers_are_obeyed() {
    let dir = class_with_answers();
    dir.says(GRADE, 2, &["Ли Олег, A: 100 → 62.5", "open: 1."]);
    assert_marks_in_table(&dir, ["62.5", "not judged", "100"]);
    assert_eq!(dir.results()["pupils"][0]["by_hand"]["A"]["comment"], "<appeal>");
    lacks(has(dir.read("out/index.html"), &["&lt;appeal&gt;"]), &["class list"]);
    has(dir.read("out/pupils/Ли_Олег.html"), &["by hand"]);
    has(dir.read("out/pupils/Сейтқали_Әсел.html"), &["<td>2</td><td>AC</td>"]);
}

#[test]
fn answers_are_kept_as_the_coach_wrote_them() {
    let dir = class_with_answers();
    dir.run(GRADE, 2);
    let decisions = dir.read("out/decisions.csv");
    assert!(decisions.starts_with(&format!("{COACHS_ANSWERS}\r\nOspanov/A.sh;;;;")), "{decisions}");
}

#[test]
fn a_page_that_the_coach_edited_is_kept() {
    let dir = class_with(&[("work/Ли/A.sh", RIGHT)]);
    dir.run(GRADE, 0);
    dir.put("out/pupils/Ли_Олег.html", "well done");
    dir.run(GRADE, 0);
    assert_eq!(dir.read("out/pupils/Ли_Олег-edited-1.html"), "well done");
}

#[test]
fn a_row_that_is_no_answer_is_an_error_with_its_line() {
    let dir = class_with(&[("work/Ли/A.sh", RIGHT)]);
    dir.run(GRADE, 0);
    for (row, reason) in [
        ("x.rs,Ли", "no file x.rs"),
        (",Пак,A,5", "no pupil called Пак"),
        (",Ли,Z,5", "no problem called Z"),
        (",Ли,A,101", "more than"),
        (",Ли,A,62,5,appeal", "62.5"),
        (",Ли,A", "needs a pupil, a problem"),
        (",Ли,A,five", "five"),
        ("Ли/A.sh,,,,not work", "no question of ours"),
        ("Ли/,,,50", "folder"),
    ] {
        dir.put("out/decisions.csv", format!("file,pupil,problem,points\r\n\r\n{row}"));
        dir.says(GRADE, 2, &["decisions.csv:3: ", reason]);
    }
}

#[test]
fn only_suggestions_that_an_earlier_run_wrote_are_accepted() {
    let dir = class_with(&[("work/Асель/A.sh", RIGHT), ("work/Ли/A.sh", WRONG)]);
    let grade_accepting = &format!("{GRADE} --accept-suggestions");
    dir.run(grade_accepting, 2);
    dir.put("work/Ospanov/A.sh", RIGHT);
    dir.says(grade_accepting, 2, &["Accepted: Асель/A.sh: Сейтқали Әсел"]);
    assert_marks_in_table(&dir, ["0", "not judged", "100"]);
    dir.run(grade_accepting, 0);
    dir.run(GRADE, 0);
    assert_marks_in_table(&dir, ["0", "100", "100"]);
}

#[test]
fn one_question_stands_for_a_whole_folder() {
    let files = ["work/Флешка/A.sh", "work/Флешка/A (2).sh", "work/Ли/A.sh"];
    let dir = class_with(&files.map(|file| (file, RIGHT)));
    dir.run(GRADE, 2);
    assert_eq!(column(&dir.results()["questions"], "file"), ["Флешка/"]);
    answer_question(&dir, "Флешка/", "Оспанов,,");
    dir.run(GRADE, 0);
    assert_marks_in_table(&dir, ["100", "100", "0"]);
}

#[test]
fn an_answer_is_asked_again_when_its_file_changes() {
    let dir = class_with(&[("work/Ли/A.rb", "puts 0")]);
    dir.run(GRADE, 2);
    answer_question(&dir, "Ли/A.rb", ",,30");
    dir.run(GRADE, 0);
    assert_marks_in_table(&dir, ["30", "0", "0"]);
    dir.put("work/Ли/A.rb", "puts gets");
    dir.says(GRADE, 2, &["has changed"]);
    assert_marks_in_table(&dir, ["not judged", "0", "0"]);
}

#[test]
fn an_answer_is_ignored_when_its_file_is_gone() {
    let dir = class_with(&[("work/Ли/A.rb", "puts 0"), ("work/Оспанов/A.sh", RIGHT)]);
    dir.run(GRADE, 2);
    answer_question(&dir, "Ли/A.rb", ",,30");
    fs::remove_file(dir.path("work/Ли/A.rb")).unwrap();
    dir.run(GRADE, 0);
    assert_marks_in_table(&dir, ["0", "100", "0"]);
}

#[test]
fn any_dash_in_any_cell_says_that_a_file_is_not_work() {
    let dir = class_with(&[("work/Ли/A.sh", RIGHT), ("work/Оспанов/A.sh", RIGHT)]);
    dir.run(GRADE, 0);
    for cells in ["-", "—", ",–", ",,-", "'-"] {
        dir.put("out/decisions.csv", format!("Ли/A.sh,{cells}"));
        dir.run(GRADE, 0);
        assert_marks_in_table(&dir, ["0", "100", "0"]);
    }
}

#[test]
fn points_for_a_file_are_one_attempt_among_others() {
    let dir = class_with(&[("work/Ли/A.rb", "puts 0")]);
    dir.run(GRADE, 2);
    answer_question(&dir, "Ли/A.rb", ",,30");
    dir.put("work/Ли/A.sh", RIGHT);
    dir.run(GRADE, 0);
    assert_marks_in_table(&dir, ["100", "0", "0"]);
}

/// Ли's program is right, but the coach gives it 10 points.
fn class_graded_with_a_lowered_mark() -> TestDir {
    let dir = class_with(&[("work/Ли/A.sh", RIGHT), ("marks.csv", ",Ли,A,10,copied")]);
    dir.run(&format!("{GRADE} --decisions marks.csv"), 0);
    dir
}

#[test]
fn a_mark_for_a_pupil_replaces_a_better_one() {
    let dir = class_graded_with_a_lowered_mark();
    assert_marks_in_table(&dir, ["10", "0", "0"]);
    // The first letter of "another" may be a capital.
    lacks(dir.read("out/pupils/Ли_Олег.html"), &["nother attempt"]);
}

#[test]
fn a_lowered_mark_is_listed_for_review() {
    let results = class_graded_with_a_lowered_mark().results();
    assert_eq!(column(&results["review"], "file"), ["Ли/A.sh"]);
}

#[test]
fn a_mistyped_file_of_decisions_is_an_error() {
    class_with(&[("work/Ли/A.sh", RIGHT)])
        .refuses(&format!("{GRADE} --decisions mark.csv"), "mark.csv");
}

/// A question of format 5 has no suggestion and no checksum, and its folder is asked about file by file.
#[test]
fn answers_in_format_5_give_the_same_marks() {
    let files = ["work/Асель/A.sh", "work/Ospanov/A.sh", "work/Ли/A.rb", "work/Ли/notes.txt"];
    let dir = class_with(&files.map(|file| (file, RIGHT)));
    let rows = "\u{feff}file,pupil,problem,points,comment\r\n\
        Ospanov/A.sh,Оспанов,,,? Whose is it? Perhaps: Оспанов Ержан.\r\n\
        Асель/A.sh,-,,,? Whose is it? Perhaps: Сейтқали Әсел.\r\n\
        Ли/A.rb,,,70,? Not judged: it is in Ruby.\r\n\
        Ли/notes.txt,,,,? Is it a program?\r\n";
    dir.put("answers.csv", rows);
    dir.run(&format!("{GRADE} --decisions answers.csv"), 0);
    assert_marks_in_table(&dir, ["70", "100", "0"]);
    assert_eq!(dir.read("answers.csv"), rows);
}

#[test]
fn an_answer_in_the_cell_of_the_suggestion_is_an_error() {
    let dir = class_with(&[("work/Асель/A.sh", RIGHT), ("work/Ли/A.sh", RIGHT)]);
    dir.run(GRADE, 2);
    let questions = dir.read("out/decisions.csv");
    dir.put("out/decisions.csv", edited(&questions, "> Сейтқали Әсел", "> Оспанов"));
    dir.refuses(&format!("{GRADE} --accept-suggestions"), "decisions.csv:2: the suggestion");
}
