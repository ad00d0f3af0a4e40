//! What counts as work, which right programs must pass, and grading again.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::json;

use crate::harness::*;

const SUM: &str = "read a b; echo $((a + b))";
const GRADE: &str = "grade work --out out --force --time-limit 30 --problem A=./p";

/// The task is to add two numbers.
fn sum_problem(files: TextFiles) -> TestDir {
    let tests = [("p/3.in", "1 2\n"), ("p/3.ans", "3\n"), ("p/9.in", "5 4\n"), ("p/9.ans", "9\n")];
    TestDir::new(&[&tests, files].concat())
}

/// A zip that holds `A.sh` inside another zip.
fn nested_zip() -> Vec<u8> {
    zip_of(&[("дз.zip", &zip_of(&[("дз/A.sh", SUM.as_bytes())]))])
}

#[test]
fn what_a_tool_made_is_not_work() {
    let dir = sum_problem(&[
        ("work/Ким/A/main.sh", ""),
        ("work/Ким/A/env/pyvenv.cfg", ""),
        ("work/Ким/A/env/a.sh", &format!("{SUM}; true")),
        ("work/Ким/A/env/bin/activate.sh", SUM),
        ("work/Цой/A.sh", SUM),
    ]);
    dir.assert_marks("--no-sandbox", "Ким 100, Цой 100", &[]);
    // Taken for work, `activate.sh` would be a copy of Цой's program.
    assert_empty(&dir.results()["copies"]);
}

#[test]
fn a_problem_among_the_work_is_not_a_pupil() {
    let dir = sum_problem(&[("work/Ким/A.sh", SUM), ("work/Цой/A.sh", SUM)]);
    dir.write(&[("work/tests/1.in", "2 2"), ("work/tests/1.ans", "4"), ("work/tests/B.sh", SUM)]);
    dir.assert_marks("--no-sandbox --problem B=work/tests", "Ким 100, Цой 100", &[]);
}

#[test]
fn a_program_in_a_nested_zip_is_treated_as_any_other() {
    let dir = sum_problem(&[("work/Цой/A.sh", &edited(SUM, " ", "  "))]);
    dir.put("work/Ли.zip", nested_zip());
    dir.assert_marks("--no-sandbox", "Ли 100, Цой 100", &[]);
    assert_eq!(dir.results()["copies"], json!([["Ли.zip/дз.zip/дз/A.sh", "Цой/A.sh"]]));
}

#[test]
fn an_archive_that_cannot_be_opened_is_not_judged() {
    let dir = sum_problem(&[("work/Пак/A.rar", ""), ("work/Цой/A.sh", SUM)]);
    dir.write(&[("q/1.in", "2 2"), ("q/1.ans", "4")]);
    let mut with_one_name_twice = zip_of(&[("A.sh", b""), ("B.sh", b"")]);
    replace_bytes(&mut with_one_name_twice, b"B.sh", b"A.sh");
    dir.put("work/Ян.zip", with_one_name_twice);
    let reasons = ["holds A.sh twice", "only zip"];
    dir.assert_marks("--no-sandbox --problem B=./q", "Пак -, Цой 100, Ян -", &reasons);
    has(dir.table(), &["Пак,not judged,0,0\n", "Ян,not judged,not judged,0\n"]);
}

/// A zip of one program, with `bits` set at `offset` in its entry in the central directory.
fn patched_zip(offset: usize, bits: u8) -> Vec<u8> {
    let mut bytes = zip_of(&[("Ли/A.sh", SUM.as_bytes())]);
    let entry = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
    bytes[entry + offset] |= bits;
    bytes
}

#[track_caller]
fn assert_upload_is_refused(upload: Vec<u8>, reason: &str) {
    let dir = sum_problem(&[]);
    dir.put("work", upload);
    dir.enable_shell();
    dir.refuses(GRADE, reason);
    assert!(!dir.path("out").exists());
}

#[test]
fn a_zip_with_a_password_is_refused() {
    const FLAGS_OFFSET: usize = 8;
    const IS_ENCRYPTED: u8 = 1;
    assert_upload_is_refused(patched_zip(FLAGS_OFFSET, IS_ENCRYPTED), "password");
}

#[test]
fn a_zip_over_the_size_limit_is_refused() {
    const TOP_BYTE_OF_SIZE_OFFSET: usize = 27;
    assert_upload_is_refused(patched_zip(TOP_BYTE_OF_SIZE_OFFSET, 0xC0), "limit of 2 GB");
}

#[test]
fn a_zip_with_too_many_files_is_refused() {
    assert_upload_is_refused(zip_with_too_many_files("", &[]), "limit of 50000 files");
}

const GRADE_CONTEST: &str =
    "grade work --problems c --pupils list.csv --no-sandbox --time-limit 30";

/// Three problems, of which B has subtasks and C cannot be built, and two pupils of one name.
fn contest_of_two_classes() -> TestDir {
    let subtasks = "[[group]]\nname = 'a'\npoints = 2.5\n[[group]]\nname = 'b'\npoints = 5";
    let dir = TestDir::new(&[
        ("work/7А/Ли/A.sh", SUM),
        ("work/7Б/Ли/B.sh", SUM),
        ("list.csv", "Ли;7А\nЛи;7Б\n=Цой Иван"),
        ("c/B/problem.toml", subtasks),
        ("c/C/interactor.cpp", ""),
    ]);
    for (test, answer) in [("A/1", "2"), ("B/a/1", "2"), ("B/b/1", "1")] {
        dir.write(&[(&format!("c/{test}.in"), "1 1"), (&format!("c/{test}.ans"), answer)]);
    }
    dir
}

#[test]
fn the_list_shows_whose_each_file_is() {
    let rows = ["\nЛи (7А)    A  7А/Ли/A.sh\nЛи (7Б)    B  7Б/Ли/B.sh\n", "=Цой Иван  -  -"];
    contest_of_two_classes().says(&format!("{GRADE_CONTEST} --list"), 0, &rows);
}

#[test]
fn a_contest_has_a_column_for_each_problem() {
    let dir = contest_of_two_classes();
    dir.run(&format!("{GRADE_CONTEST} --out out --lang ru"), 0);
    let table = "name;A;B;C;total\n'=Цой Иван;0;0;0;0\nЛи (7А);100;0;0;100\nЛи (7Б);0;2,5;0;2,5\n";
    assert_eq!(dir.table(), table);
    assert_eq!(dir.results()["pupils"][2]["class"], "7Б");
    has(dir.read("out/pupils/Ли__7Б_.html"), &["2,5 из 2,5"]);
}

/// A class in which Ли's program writes the file `log` whenever it runs.
fn class_with_logging_program() -> TestDir {
    let dir = sum_problem(&[]);
    dir.put("work/Ли_A.sh", format!("echo >> {:?}; {SUM}", dir.path("log")));
    dir
}

fn grading_runs_the_logging_program(dir: &TestDir, options: &str) -> bool {
    dir.grade(&format!("--no-sandbox {options}"));
    fs::remove_file(dir.path("log")).is_ok()
}

#[test]
fn grading_again_runs_only_what_is_new() {
    let dir = class_with_logging_program();
    assert!(grading_runs_the_logging_program(&dir, ""));
    dir.put("work/Ким_A.sh", SUM);
    assert!(!grading_runs_the_logging_program(&dir, "--lang kk"));
    for options in ["--fresh", "--memory-limit 100", "--time-limit 7"] {
        assert!(grading_runs_the_logging_program(&dir, options), "{options}");
    }
    dir.put("p/9.ans", "8\n");
    assert!(grading_runs_the_logging_program(&dir, ""));
    assert_eq!(dir.table(), "name,A,total\nКим,0,0\nЛи,0,0\n");
}

#[test]
fn an_unwritable_output_folder_is_refused_before_any_program_runs() {
    let dir = class_with_logging_program();
    dir.refuses("grade work --problem A=./p --no-sandbox --out p/9.in/results", "cannot write");
    assert!(!dir.path("log").exists());
}

fn class_graded_once() -> TestDir {
    let dir = sum_problem(&[("work/Kim/A.sh", SUM)]);
    dir.assert_marks("--no-sandbox", "Kim 100", &[]);
    dir
}

fn mark_store(dir: &TestDir) -> PathBuf {
    dir.path("out/.contest-reports")
}

#[test]
fn a_table_that_the_coach_edited_is_kept() {
    let dir = class_graded_once();
    dir.put("out/results.csv", "my own marks");
    dir.grade("--no-sandbox --lang kk");
    assert_eq!(dir.read("out/results-edited-1.csv"), "my own marks");
}

#[test]
fn a_corrupted_stored_mark_is_not_used() {
    let dir = class_graded_once();
    let entries = mark_store(&dir).read_dir().unwrap();
    let mut mark_files = entries.map(|entry| entry.unwrap().path().join("mark.json"));
    let mark_file = mark_files.find(|file| file.exists()).unwrap();
    let corrupted = edited(&fs::read_to_string(&mark_file).unwrap(), "100.0", "900.0");
    fs::write(mark_file, corrupted).unwrap();
    dir.assert_marks("--no-sandbox", "Kim 100", &[]);
}

#[test]
fn an_answer_that_changes_during_grading_gives_no_mark() {
    let dir = class_graded_once();
    dir.put("work/Kim/A.sh", format!("echo 2 | tee {:?}", dir.path("p/3.ans")));
    dir.assert_marks("--no-sandbox", "Kim -", &["3.ans changed"]);
}

#[test]
fn two_runs_cannot_share_the_stored_marks() {
    let dir = class_graded_once();
    let lock = fs::File::create(mark_store(&dir).join("lock")).unwrap();
    lock.lock().unwrap();
    dir.refuses(&format!("{GRADE} --no-sandbox"), "another run");
}

#[test]
fn file_names_are_learnt_from_what_a_program_does() {
    let computes_names = r#"fn main() { let name = |end| "route".to_string() + end;
        std::fs::write(name(".out"), std::fs::read(name(".in")).unwrap()).unwrap() }"#;
    let crashes_unless_empty = ": 'a.txt'; read a && exit 1; echo 1";
    let files = [("work/Ли/A.rs", computes_names), ("work/Ким/A.sh", crashes_unless_empty)];
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, 1..=2, &files);
    dir.assert_marks("--no-sandbox", "Ким 0, Ли 100", &["RE: ", "route.in"]);
}

/// A C++ program that adds two numbers, after some `declarations` and a `first_statement`.
fn cpp_sum(declarations: &str, first_statement: &str) -> String {
    format!(
        "#include <bits/stdc++.h>\nusing namespace std;\n{declarations}\n\
         int main() {{ {first_statement} int a, b; cin >> a >> b; cout << a + b; }}"
    )
}

/// Checks the points in a pupil's row of the table, and a part of the pupil's page.
#[track_caller]
fn assert_pupil(dir: &TestDir, pupil: &str, points: &str, part_of_page: &str) {
    has(dir.table(), &[&format!("\n{pupil},{points},")]);
    has(dir.read(&format!("out/pupils/{pupil}.html")), &[part_of_page]);
}

#[test]
#[ignore = "needs Landlock and every compiler"]
fn right_programs_pass_whatever_their_habits() {
    let macro_io = r#"freopen(T ".in", "r", stdin); freopen(T ".out", "w", stdout);"#;
    let io_function = r#"void io(string s) { freopen((s + ".in").c_str(), "r", stdin); }"#;
    let implicit = r#"main() { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b); return 0; }"#;
    let reads_result = "var a, b: longint; function f: longint; begin f := a; f := f + b end; \
        begin read(a, b); write(f) end.";
    let python = "print(sum(map(int, input().split())))";
    let dir = sum_problem(&[
        ("work/macro/A.cpp", &cpp_sum("#define T \"sum\"", macro_io)),
        ("work/function/A.cpp", &cpp_sum(io_function, r#"io("route");"#)),
        ("work/older/A.cpp", &cpp_sum("int numbers[2];", "numbers[0] = 1;")),
        ("work/implicit/A.c", implicit),
        ("work/own/A.pas", reads_result),
        ("work/long/A.py", &format!("str(10 ** 5000)\n{python}")),
        ("work/package/A.py", &format!("import coachs_own\n{python}")),
    ]);
    let install = "python3 -m venv --without-pip env && cd env/lib/*/site* && touch coachs_own.py";
    dir.execute(Command::new("sh").args(["-c", install])).with_status(0);
    dir.execute(dir.command(GRADE).env("PATH", dir.search_path_with("env/bin"))).with_status(0);

    assert_pupil(&dir, "macro", "100", "sum.in, sum.out");
    assert_pupil(&dir, "function", "100", "route.in");
    for pupil in ["older", "implicit", "own", "long", "package"] {
        assert_pupil(&dir, pupil, "100", "AC");
    }
}

#[test]
#[ignore = "needs Landlock and every compiler"]
fn a_program_that_cannot_work_here_is_told_why() {
    let dir = sum_problem(&[
        ("work/abc/A.pas", "begin var (a, b) := ReadInteger2; Println(a + b); end."),
        ("work/studio/A.cpp", "#include \"pch.h\"\nint main() { scanf_s(\"\"); }"),
        ("work/conio/A.cpp", "#include <conio.h>\nint main() {}"),
        ("work/void/A.c", "#include <stdio.h>\nvoid main() { printf(\"3\"); }"),
        ("work/huge/A.c", "char a[1 << 30] = {1}; int main() { return a[0]; }"),
    ]);
    dir.run(GRADE, 2);
    assert_pupil(&dir, "abc", "not judged", "PascalABC.NET");
    assert_pupil(&dir, "studio", "0", "Write scanf");
    assert_pupil(&dir, "conio", "0", "getch");
    assert_pupil(&dir, "void", "0", "return 0");
    assert_pupil(&dir, "huge", "0", "huge array");
}

#[test]
fn a_tgz_is_read_as_a_zip_is() {
    let dir = sum_problem(&[("runs/A/12-000001-Ким%20Дина-20260101100000.sh", SUM)]);
    std::os::unix::fs::symlink("/etc/passwd", dir.path("runs/link.sh")).unwrap();
    dir.execute(Command::new("tar").args(["-czf", "work", "runs"])).with_status(0);
    dir.assert_marks("--no-sandbox", "Ким Дина 100", &[]);
    assert_eq!(column(&dir.results()["skipped"], "reason"), ["unsafe"]);
}

/// The rows of a class list in XML, with each cell written by `cell`.
fn class_list_xml(row_tag: &str, cell: fn(&str) -> String) -> String {
    let rows = [["Тегі", "Аты"], ["Қасымов", "Ерлан"], ["Ли", "Олег"]];
    rows.map(|row| format!("<{row_tag}>{}</{row_tag}>", row.map(cell).concat())).concat()
}

#[track_caller]
fn assert_class_list_is_read(name: &str, spreadsheet: Vec<u8>) {
    let dir = sum_problem(&[("work/Касымов_A.sh", SUM)]);
    dir.put(name, spreadsheet);
    dir.assert_marks(&format!("--no-sandbox --pupils {name}"), "Қасымов Ерлан 100, Ли Олег 0", &[]);
}

fn xlsx_relationship(kind: &str, target: &str) -> Vec<u8> {
    let url = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
    format!("<Relationships><Relationship Id='a' Type='{url}' Target='{target}'/></Relationships>")
        .into_bytes()
}

#[test]
fn a_class_list_is_read_from_xlsx() {
    let rows = class_list_xml("row", |text| format!("<c t='inlineStr'><is><t>{text}</t></is></c>"));
    let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    let xlsx = zip_of(&[
        ("_rels/.rels", &xlsx_relationship("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", b"<workbook><sheets><sheet name='7' r:id='a'/></sheets></workbook>"),
        ("xl/_rels/workbook.xml.rels", &xlsx_relationship("worksheet", "worksheets/1.xml")),
        ("xl/worksheets/1.xml", sheet.as_bytes()),
    ]);
    assert_class_list_is_read("list.xlsx", xlsx);
}

fn ods_cell(text: &str) -> String {
    format!(
        "<table:table-cell office:value-type='string'><text:p>{text}</text:p></table:table-cell>"
    )
}

#[test]
fn a_class_list_is_read_from_ods() {
    let rows = class_list_xml("table:table-row", ods_cell);
    let ods = zip_of(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b""),
        ("content.xml", format!("<table:table table:name='7'>{rows}</table:table>").as_bytes()),
    ]);
    assert_class_list_is_read("list.ods", ods);
}
