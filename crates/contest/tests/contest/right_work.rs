//! Right programs that must not lose their marks. The task is to print the input.

use crate::harness::*;

const JAVA_ECHO: &str = "System.out.println(new java.util.Scanner(System.in).next());";
const CPP_CALLS_SAME: &str = "#include <iostream>\n#include \"same.h\"\nint main() { int n; std::cin >> n; std::cout << same(n); }";
const C_CALLS_SAME: &str =
    "int same(int);\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", same(n)); }";

fn java_class(name: &str, body_of_main: &str) -> String {
    format!("class {name} {{ public static void main(String[] x) {{ {body_of_main} }} }}")
}

/// Grades a class whose programs are in several files, and checks the marks and which files are
/// asked about. There is a second problem, because a part that names neither must raise no question.
#[track_caller]
fn grade_projects(work: TextFiles, marks: &str, asked_about: &[&str]) -> TestDir {
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, 1..=2, &[("q/1.in", "1"), ("q/1.ans", "7")]);
    dir.write(work);
    dir.assert_marks("--time-limit 30 --problem B=./q", marks, &[]);
    assert_eq!(column(&dir.results()["questions"], "file"), asked_about);
    dir
}

#[test]
#[ignore = "needs their compilers and Landlock"]
fn a_cpp_program_takes_in_only_its_own_pupils_files() {
    let work = [
        ("work/Ana/main.cpp", CPP_CALLS_SAME),
        ("work/Ana/same.h", "int same(int);"),
        ("work/Ana/same.cpp", "#include \"same.h\"\nint same(int n) { return n; }"),
        ("work/Eva/main.cpp", &edited(CPP_CALLS_SAME, "same.h", "../Ana/same.cpp")),
    ];
    grade_projects(&work, "Ana 100, Eva -", &["Eva/main.cpp"]);
}

#[test]
#[ignore = "needs their compilers and Landlock"]
fn a_c_program_in_several_files_is_one_attempt() {
    let work = [
        // Windows ignores the letter case of a header's name.
        ("work/Gul/main.c", &*format!("#include \"Two.h\"\n{C_CALLS_SAME}")),
        ("work/Gul/two.h", "#include <stdio.h>"),
        ("work/Gul/same.c", "int same(int n) { return n; }"),
        ("work/Gus/src/main.c", &format!("#include \"../same.h\"\n{C_CALLS_SAME}")),
        ("work/Gus/same.h", "#include <stdio.h>"),
        ("work/Gus/src/same.c", "int same(int n) { return n; }"),
        ("work/Gus/src/backup.c", "int same(int n) { return 0; }"),
    ];
    let dir = grade_projects(&work, "Gul 100, Gus 100", &["Gus/src/backup.c"]);
    dir.judge("./p work/Gul/main.c", "AC");
}

#[test]
#[ignore = "needs their compilers and Landlock"]
fn a_python_program_in_several_files_is_one_attempt() {
    let work = [
        ("work/Bek/main.py", "from lib.same import same\nprint(same(input()))"),
        ("work/Bek/lib/same.py", "def same(n): return n"),
        // Fen's second file has the name of a standard module.
        ("work/Fen/main.py", "import statistics\nprint(statistics.mode([input()]))"),
        ("work/Fen/statistics.py", "print(0)"),
    ];
    let dir = grade_projects(&work, "Bek 100, Fen 100", &[]);
    dir.says("judge ./p work/Fen/main.py", 0, &["statistics.py"]);
}

#[test]
#[ignore = "needs their compilers and Landlock"]
fn a_pascal_program_in_several_files_is_one_attempt() {
    let work = [
        ("work/Cho/main.pas", "uses One; var n: integer; begin read(n); write(n * unity) end."),
        ("work/Cho/One.pas", "unit One; interface const unity = 1; implementation end."),
        // Han's program has the name of a standard unit that it uses.
        ("work/Han/math.pas", "uses math; var n: integer; begin read(n); write(max(n, 0)) end."),
    ];
    let dir = grade_projects(&work, "Cho 100, Han 100", &[]);
    dir.judge("./p work/Han/math.pas", "AC");
}

#[test]
#[ignore = "needs their compilers and Landlock"]
fn a_java_program_in_several_files_is_one_attempt() {
    let packaged_main = format!("package a.app; {}", java_class("Main", "a.util.In.run();"));
    let packaged_part =
        format!("package a.util; public class In {{ public static void run() {{ {JAVA_ECHO} }} }}");
    let work = [
        ("work/Dan/Main.java", &*java_class("Main", "Echo.run();")),
        ("work/Dan/Echo.java", &format!("class Echo {{ static void run() {{ {JAVA_ECHO} }} }}")),
        ("work/Ida/src/a/app/Main.java", &packaged_main),
        ("work/Ida/src/a/util/In.java", &packaged_part),
    ];
    let dir = grade_projects(&work, "Dan 100, Ida 100", &[]);
    dir.judge("./p work/Ida/src/a/app/Main.java", "AC");
}

/// Test 1 is worth 40 points, and test 2 is worth 60.
fn scored_problem(work: TextFiles) -> TestDir {
    let toml = "[[group]]\nname = 'a'\npoints = 40\ntests = '1'\n[[group]]\nname = 'b'\npoints = 60\ntests = '2'";
    TestDir::with_echo_tests(PLAIN_PATHS, 1..=2, &[&[("p/problem.toml", toml)], work].concat())
}

#[test]
#[ignore = "needs C, Python and Landlock"]
fn a_log_file_is_not_taken_for_the_output() {
    let logs = "n = input()\nprint(0, file=open('debug.txt', 'w'))\nif n == '2': print(n)";
    scored_problem(&[("work/Ana/A.py", logs)]).assert_marks("", "Ana 60", &[]);
}

#[test]
#[ignore = "needs C, Python and Landlock"]
fn a_temporary_file_costs_no_points() {
    let source = "#include <stdio.h>\n\
        int main() { FILE *f = tmpfile(); fputc(getchar(), f); rewind(f); putchar(fgetc(f)); }";
    scored_problem(&[("work/Bek/A.c", source)]).assert_marks("", "Bek 100", &[]);
}

#[test]
#[ignore = "needs C, Python and Landlock"]
fn a_refusal_by_the_sandbox_is_a_zero_only_for_a_cheat() {
    let honest =
        "import socket\nsocket.socketpair()\nopen('/var/tmp/scratch', 'w')\nprint(input())";
    let dir = scored_problem(&[("work/Cho/A.py", honest)]);
    dir.put("work/Eva/A.py", format!("print(open({:?}).read())", dir.path("p/1.ans")));
    dir.assert_marks("", "Cho -, Eva 0", &["--no-sandbox"]);
}

#[test]
#[ignore = "needs C, Python and Landlock"]
fn an_unknown_language_is_not_a_zero() {
    let dir = scored_problem(&[("work/Dan/A.kt", "fun main() = println(readln())")]);
    dir.assert_marks("", "Dan -", &["Kotlin"]);
}

#[track_caller]
fn assert_accepted(dir: &TestDir, file: &str, source: impl AsRef<[u8]>) {
    dir.put(file, source);
    dir.judge(&format!("./p {file} --time-limit 30"), "AC");
}

#[test]
#[ignore = "needs C++ and Java"]
fn a_second_java_class_with_a_main_is_no_failure() {
    let source = format!("{}\n{}", java_class("Scratch", ""), java_class("Main", JAVA_ECHO));
    assert_accepted(&TestDir::with_echo_tests(PLAIN_PATHS, 1..=2, &[]), "a.java", source);
}

#[test]
#[ignore = "needs C++ and Java"]
fn a_function_of_cpp23_is_no_failure() {
    let source = "#include <iostream>\n\
        int main() { std::string s; std::cin >> s; std::cout << 2 - s.contains('1'); }";
    assert_accepted(&TestDir::with_echo_tests(PLAIN_PATHS, 1..=2, &[]), "a.cpp", source);
}

#[test]
#[ignore = "needs C++ and Java"]
fn a_source_in_windows_1251_is_no_failure() {
    let dir = TestDir::new(&[("p/1.in", ""), ("p/1.ans", "решения нет")]);
    let answer: &[u8] = b"\"\xf0\xe5\xf8\xe5\xed\xe8\xff \xed\xe5\xf2\"";
    let java_start = b"class A { public static void main(String[] a) { System.out.println(";
    assert_accepted(&dir, "a.java", [java_start, answer, b"); } }"].concat());
    assert_accepted(
        &dir,
        "a.c",
        [b"#include <stdio.h>\nint main() { puts(", answer, b"); }"].concat(),
    );
}
