//! What counts as work, which right programs must pass, and grading again.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::harness::*;

const SUM: &str = "read a b; echo $((a + b))";
const GRADE: &str = "grade work --out out --force --time-limit 30 --problem A=./p";

fn sums(files: Files) -> TestDir {
    TestDir::echoes(PLAIN, [3, 9], &[&[("p/3.in", "1 2\n"), ("p/9.in", "5 4\n")], files].concat())
}

#[test]
fn zips_are_opened_and_what_tools_made_is_not_work() {
    let dir = sums(&[
        ("work/Ким/A/main.sh", ""),
        ("work/Ким/A/env/pyvenv.cfg", ""),
        ("work/Ким/A/env/a.sh", &format!("{SUM}; true")),
        ("work/Ким/A/env/bin/activate.sh", SUM),
        ("work/Пак/A.rar", ""),
        ("work/tests/1.in", "2 2"),
        ("work/tests/1.ans", "4"),
        ("work/tests/B.sh", SUM),
        ("work/Цой/A.sh", &SUM.replace(' ', "  ")),
    ]);
    dir.put("work/Ли.zip", zip(&[("дз.zip", &zip(&[("дз/A.sh", SUM.as_bytes())]))]));
    let twice = zip(&[("A.sh", b""), ("B.sh", b"")]);
    let rename = |at: usize| if twice[at..].starts_with(b"B.sh") { b'A' } else { twice[at] };
    dir.put("work/Ян.zip", Vec::from_iter((0..twice.len()).map(rename)));
    let marks = "Ким 100, Ли 100, Пак -, Цой 100, Ян -";
    dir.gives("--no-sandbox --problem B=work/tests", marks, &["holds A.sh twice", "only zip"]);
    has(dir.table(), &["Пак,not judged,0,0\n", "Ян,not judged,not judged,0\n"]);
    assert_eq!(dir.results()["copies"], json!([["Ли.zip/дз.zip/дз/A.sh", "Цой/A.sh"]]));
}

#[test]
fn a_zip_with_a_password_or_over_the_limits_is_refused() {
    let dir = sums(&[]);
    // In the zip's list, bit 0 at offset 8 says that a file is encrypted, and its size is at 24.
    for (offset, byte, reason) in [(8, 1, "password"), (27, 0xC0, "limit of 2 GB")] {
        let mut bytes = zip(&[("Ли/A.sh", SUM.as_bytes())]);
        let at = bytes.windows(4).position(|four| four == b"PK\x01\x02").unwrap() + offset;
        bytes[at] |= byte;
        dir.put("work", bytes);
        dir.refuses(GRADE, reason);
    }
    let mut many = zip::ZipWriter::new(fs::File::create(dir.path("work")).unwrap());
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    (0..50_001).for_each(|number| many.start_file(format!("{number}.rs"), stored).unwrap());
    many.finish().unwrap();
    dir.refuses(GRADE, "limit of 50000 files");
    assert!(!dir.path("out").exists());
}

#[test]
fn a_list_runs_nothing_and_a_contest_has_a_column_for_each_problem() {
    let dir = TestDir::new(&[
        ("work/7А/Ли/A.sh", SUM),
        ("work/7Б/Ли/B.sh", SUM),
        ("list.csv", "Ли;7А\nЛи;7Б\n=Цой Иван"),
        (
            "c/B/problem.toml",
            "[[group]]\nname = 'a'\npoints = 2.5\n[[group]]\nname = 'b'\npoints = 5",
        ),
        ("c/C/interactor.cpp", ""),
    ]);
    for (test, answer) in [("A/1", "2"), ("B/a/1", "2"), ("B/b/1", "1")] {
        dir.write(&[(&format!("c/{test}.in"), "1 1"), (&format!("c/{test}.ans"), answer)]);
    }
    let line = "grade work --problems c --pupils list.csv --no-sandbox --time-limit 30";
    let list = "\nЛи (7А)    A  7А/Ли/A.sh\nЛи (7Б)    B  7Б/Ли/B.sh\n";
    dir.says(&format!("{line} --list"), 0, &[list, "=Цой Иван  -  -"]);
    dir.run(&format!("{line} --out out --lang ru"), 0);
    let table = "name;A;B;C;total\n'=Цой Иван;0;0;0;0\nЛи (7А);100;0;0;100\nЛи (7Б);0;2,5;0;2,5\n";
    assert_eq!(dir.table(), table);
    assert_eq!(dir.results()["pupils"][2]["class"], "7Б");
    has(dir.read("out/pupils/Ли__7Б_.html"), &["2,5 из 2,5"]);
}

#[test]
fn grading_again_runs_only_what_is_new_and_keeps_an_edited_table() {
    let dir = sums(&[]);
    dir.put("work/Ли_A.sh", format!("echo >> {:?}; {SUM}", dir.path("log")));
    let ran = |options: &str| {
        dir.marks(&format!("--no-sandbox {options}"));
        fs::remove_file(dir.path("log")).is_ok()
    };
    assert!(ran(""));
    dir.write(&[("work/Ким_A.sh", SUM), ("out/results.csv", "my own marks")]);
    assert!(!ran("--lang kk"));
    assert_eq!(dir.read("out/results-edited-1.csv"), "my own marks");
    assert!(ran("--fresh") && ran("--memory-limit 100") && ran("--time-limit 7"));
    dir.put("p/9.ans", "8\n");
    assert!(ran("") && dir.table() == "name,A,total\nКим,0,0\nЛи,0,0\n");
    dir.refuses("grade work --problem A=./p --no-sandbox --out p/9.in/results", "cannot write");
    assert!(!dir.path("log").exists());
}

#[test]
fn a_stored_mark_is_never_damaged_stale_or_shared() {
    let dir = sums(&[("work/Kim/A.sh", SUM)]);
    dir.gives("--no-sandbox", "Kim 100", &[]);
    let store = dir.path("out/.contest-reports");
    let mut marks = store.read_dir().unwrap().map(|one| one.unwrap().path().join("mark.json"));
    let mark = marks.find(|file| file.exists()).unwrap();
    let stored = has(fs::read_to_string(&mark).unwrap(), &["100.0"]);
    fs::write(mark, stored.replace("100.0", "900.0")).unwrap();
    dir.gives("--no-sandbox", "Kim 100", &[]);

    dir.put("work/Kim/A.sh", format!("echo 2 | tee {:?}", dir.path("p/3.ans")));
    dir.gives("--no-sandbox", "Kim -", &["3.ans changed"]);
    let lock = fs::File::create(store.join("lock")).unwrap();
    lock.lock().unwrap();
    dir.refuses(&format!("{GRADE} --no-sandbox"), "another run");
}

#[test]
fn file_names_are_learnt_from_what_a_program_does() {
    let named = r#"fn main() { let name = |end| "route".to_string() + end;
        std::fs::write(name(".out"), std::fs::read(name(".in")).unwrap()).unwrap() }"#;
    let crashes_unless_empty = ": 'a.txt'; read a && exit 1; echo 1";
    let files = [("work/Ли/A.rs", named), ("work/Ким/A.sh", crashes_unless_empty)];
    TestDir::echoes(PLAIN, 1..=2, &files).gives(
        "--no-sandbox",
        "Ким 0, Ли 100",
        &["RE: ", "route.in"],
    );
}

#[test]
#[ignore = "needs Landlock and every compiler"]
fn right_programs_pass_and_a_zero_has_its_reason() {
    let cpp = |top: &str, first: &str| {
        let main = format!("int main() {{ {first} int a, b; cin >> a >> b; cout << a + b; }}");
        format!("#include <bits/stdc++.h>\nusing namespace std;\n{top}\n{main}")
    };
    let python = "print(sum(map(int, input().split())))";
    let programs = [
        ("macro.cpp", cpp("#define T \"sum\"", r#"freopen(T ".in", "r", stdin); freopen(T ".out", "w", stdout);"#), "100", "sum.in, sum.out"),
        ("function.cpp", cpp(r#"void io(string s) { freopen((s + ".in").c_str(), "r", stdin); }"#, r#"io("route");"#), "100", "route.in"),
        ("older.cpp", cpp("int numbers[2];", "numbers[0] = 1;"), "100", "AC"),
        ("implicit.c", r#"main() { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b); return 0; }"#.into(), "100", "AC"),
        ("own.pas", "var a, b: longint; function f: longint; begin f := a; f := f + b end; begin read(a, b); write(f) end.".into(), "100", "AC"),
        ("long.py", format!("str(10 ** 5000)\n{python}"), "100", "AC"),
        ("package.py", format!("import coachs_own\n{python}"), "100", "AC"),
        ("abc.pas", "begin var (a, b) := ReadInteger2; Println(a + b); end.".into(), "not judged", "PascalABC.NET"),
        ("studio.cpp", "#include \"pch.h\"\nint main() { scanf_s(\"\"); }".into(), "0", "Write scanf"),
        ("conio.cpp", "#include <conio.h>\nint main() {}".into(), "0", "getch"),
        ("void.c", "#include <stdio.h>\nvoid main() { printf(\"3\"); }".into(), "0", "return 0"),
        ("huge.c", "char a[1 << 30] = {1}; int main() { return a[0]; }".into(), "0", "huge array"),
    ];
    let dir = sums(&[]);
    for (file, source, ..) in &programs {
        dir.put(&format!("work/{}", file.replace('.', "/A.")), source);
    }
    let install = "python3 -m venv --without-pip env && cd env/lib/*/site* && touch coachs_own.py";
    assert_eq!(dir.finish(Command::new("sh").args(["-c", install])).0, 0);
    let path = format!("{}:{}", dir.path("env/bin").display(), std::env::var("PATH").unwrap());
    assert_eq!(dir.finish(dir.command(GRADE).env("PATH", path)).0, 2);
    for (file, _, points, reason) in programs {
        let name = file.split('.').next().unwrap();
        has(dir.table(), &[&format!("\n{name},{points},")]);
        has(dir.read(&format!("out/pupils/{name}.html")), &[reason]);
    }
}

#[test]
fn a_tgz_is_read_as_a_zip_is() {
    let dir = sums(&[("runs/A/12-000001-Ким%20Дина-20260101100000.sh", SUM)]);
    std::os::unix::fs::symlink("/etc/passwd", dir.path("runs/link.sh")).unwrap();
    assert_eq!(dir.finish(Command::new("tar").args(["-czf", "work", "runs"])).0, 0);
    dir.gives("--no-sandbox", "Ким Дина 100", &[]);
    assert_eq!(each(&dir.results()["skipped"], "reason"), ["unsafe"]);
}

#[test]
fn a_class_list_is_read_from_a_spreadsheet() {
    let rows = [["Тегі", "Аты"], ["Қасымов", "Ерлан"], ["Ли", "Олег"]];
    let table = |row_tag: &str, cell: fn(&str) -> String| {
        rows.map(|row| format!("<{row_tag}>{}</{row_tag}>", row.map(cell).concat())).concat()
    };
    let xlsx_rows = table("row", |text| format!("<c t='inlineStr'><is><t>{text}</t></is></c>"));
    let sheet = format!("<worksheet><sheetData>{xlsx_rows}</sheetData></worksheet>");
    let links = |kind: &str, target: &str| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            "<Relationships><Relationship Id='a' Type='{kind}' Target='{target}'/></Relationships>"
        )
    };
    let xlsx = zip(&[
        ("_rels/.rels", links("officeDocument", "xl/workbook.xml").as_bytes()),
        ("xl/workbook.xml", b"<workbook><sheets><sheet name='7' r:id='a'/></sheets></workbook>"),
        ("xl/_rels/workbook.xml.rels", links("worksheet", "worksheets/1.xml").as_bytes()),
        ("xl/worksheets/1.xml", sheet.as_bytes()),
    ]);
    let ods_rows = table("table:table-row", |text| {
        format!(
            "<table:table-cell office:value-type='string'><text:p>{text}</text:p></table:table-cell>"
        )
    });
    let ods = zip(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b""),
        ("content.xml", format!("<table:table table:name='7'>{ods_rows}</table:table>").as_bytes()),
    ]);
    let dir = sums(&[("work/Касымов_A.sh", SUM)]);
    for (name, bytes) in [("list.xlsx", xlsx), ("list.ods", ods)] {
        dir.put(name, bytes);
        dir.gives(&format!("--no-sandbox --pupils {name}"), "Қасымов Ерлан 100, Ли Олег 0", &[]);
    }
}
