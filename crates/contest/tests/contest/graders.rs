//! Problems in which the jury's code calls a function, and tests that a package has to generate.

use std::fs;

use crate::harness::*;

const C_HEADER: &str = "int same(int n);\n";
const C_GRADER: &str = "#include <stdio.h>\n#include \"same.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", same(n)); }\n";
const RIGHT_FUNCTION: &str = "#include \"same.h\"\nint same(int n) { return n; }\n";

/// The task is to write the function `same`, which returns its argument.
fn problem_with_graders() -> TestDir {
    let java = "public class grader { public static void main(String[] a) {
        System.out.println(task.same(new java.util.Scanner(System.in).nextInt())); } }";
    let graders = [
        ("p/same.h", C_HEADER),
        ("p/grader.c", C_GRADER),
        ("p/grader.cpp", C_GRADER),
        ("p/grader.py", "import sys, task\nprint(task.same(int(input())))"),
        ("p/grader.pas", "uses task; var n: longint; begin read(n); write(same(n)) end."),
        ("p/grader.java", java),
    ];
    TestDir::with_echo_tests(PLAIN_PATHS, 1..=2, &graders)
}

/// The function in each language. It returns `VALUE`, on line 2.
const FUNCTIONS: [(&str, &str); 4] = [
    ("a.c", "int same(int n) {\nreturn VALUE; }"),
    ("a.py", "def same(n):\n    return VALUE"),
    ("a.pas", PASCAL_UNIT),
    ("a.java", "public class task { static int same(int n) {\nreturn VALUE; } }"),
];
const PASCAL_UNIT: &str = "unit task; interface function same(n: longint): longint;
    implementation function same(n: longint): longint; begin same := VALUE end; end.";

#[test]
#[ignore = "needs their compilers"]
fn each_language_is_called_by_its_grader() {
    let dir = problem_with_graders();
    for (file, template) in FUNCTIONS {
        dir.put(file, edited(template, "VALUE", "n"));
        dir.judge(&format!("./p {file} --time-limit 30"), "AC");
    }
}

#[test]
#[ignore = "needs their compilers"]
fn a_crash_under_a_grader_gets_the_functions_line() {
    let dir = problem_with_graders();
    for (file, template) in FUNCTIONS {
        let division_by_zero = if file == "a.pas" { "7 div (n - 1)" } else { "7 / (n - 1)" };
        dir.put(file, edited(template, "VALUE", division_by_zero));
        let report = dir.judge(&format!("./p {file} --time-limit 30"), "RE");
        assert_eq!(report["findings"][0]["line"], 2, "{file}");
    }
}

#[test]
#[ignore = "needs their compilers"]
fn a_program_that_does_not_fit_the_grader_is_told_why() {
    let dir = problem_with_graders();
    for (file, source, advice) in [
        ("b.cpp", &*format!("{RIGHT_FUNCTION}int main() {{}}"), "no main program"),
        ("b.cpp", "int same(long n) { return n; }", "cannot find a function"),
        ("b.pas", "begin end.", "no main program"),
        ("b.py", "def Same(n): return n", "cannot find a function"),
    ] {
        dir.put(file, source);
        has(dir.json_report("judge", &format!("./p {file}")), &[advice]);
    }
}

#[test]
#[ignore = "needs their compilers"]
fn a_language_without_a_grader_gets_no_verdict() {
    let dir = problem_with_graders();
    dir.put("a.rs", "");
    dir.refuses("judge ./p a.rs", "no grader for Rust");
}

#[test]
#[ignore = "needs their compilers"]
fn a_grader_that_does_not_build_gives_no_verdict() {
    let dir = problem_with_graders();
    dir.write(&[("a.c", "int same(int n) { return n; }"), ("p/grader.c", "no C")]);
    dir.refuses("judge ./p a.c", "own grader does not build");
}

#[test]
#[ignore = "needs C++ and Landlock"]
fn each_format_has_its_place_for_a_grader() {
    let files = "<files>\
        <file path='grader.cpp'><stage name='compile'/><asset name='solution'/></file>\
        <file path='same.h'><stage name='compile'/><asset name='solution'/></file></files>";
    let xml = PolygonXml { extra: files, ..PolygonXml::with_tests(1) }.text();
    let init = "signature_grader: {entry: grader.cpp, header: same.h}\ntest_cases: [{in: 1.in, out: 1.ans, points: 100}]";
    for (settings, grader_folder, paths) in [
        (("p/problem.xml", &*xml), "p", POLYGON_PATHS),
        (("p/problem.yaml", ""), "p/include/cpp", KATTIS_PATHS),
        (("p/task.yaml", "name: same"), "p/sol", CMS_PATHS),
        (("p/init.yml", init), "p", PLAIN_PATHS),
    ] {
        let dir =
            TestDir::with_echo_tests(paths, [1], &[settings, ("work/Kim/A.cpp", RIGHT_FUNCTION)]);
        dir.write(&[
            (&format!("{grader_folder}/grader.cpp"), C_GRADER),
            (&format!("{grader_folder}/same.h"), C_HEADER),
        ]);
        dir.write(&[("work/Li/A.py", ""), ("work/Pak/grader.cpp", "int main() { return 0; }")]);
        dir.assert_marks("", "Kim 100, Li -, Pak 0", &["no grader for Python"]);
    }
}

#[test]
#[ignore = "needs C++"]
fn a_solution_may_lie_in_a_folder_with_a_copy_of_the_grader() {
    let dir = TestDir::with_echo_tests(
        KATTIS_PATHS,
        [1],
        &[("p/problem.yaml", ""), ("p/include/cpp/same.h", C_HEADER)],
    );
    dir.write(&[
        ("p/include/cpp/grader.cpp", C_GRADER),
        ("p/submissions/accepted/one/grader.cpp", C_GRADER),
    ]);
    dir.put("p/submissions/accepted/one/same.cpp", RIGHT_FUNCTION);
    dir.says("check ./p --time-limit 9", 0, &["accepted/one  AC"]);
}

/// A Polygon package whose two tests come from a generator, which writes the file `log`.
fn package_with_generator() -> TestDir {
    let xml = PolygonXml {
        testset: "<tests><test cmd='gen 1' points='30'/><test cmd='gen 2' points='70'/></tests>",
        extra: "<files><executable><source path='gen.sh'/></executable>\
            <solution tag='main'><source path='a.sh'/></solution></files>",
        ..PolygonXml::with_tests(2)
    };
    let dir = TestDir::new(&[("p/problem.xml", &xml.text()), ("p/a.sh", "cat")]);
    dir.put("p/gen.sh", format!(": > {:?}; echo $1", dir.path("log")));
    dir
}

fn judging_runs_the_generator(dir: &TestDir) -> bool {
    let mut judge = dir.command("judge ./p -- echo 1");
    has(dir.execute(judge.env("XDG_CACHE_HOME", dir.path("cache"))).stdout, &["30 of 100"]);
    fs::remove_file(dir.path("log")).is_ok()
}

#[test]
fn generated_tests_are_cached() {
    let dir = package_with_generator();
    assert!(judging_runs_the_generator(&dir));
    assert!(!judging_runs_the_generator(&dir));
}

#[test]
fn a_corrupted_cache_of_tests_is_generated_again() {
    let dir = package_with_generator();
    assert!(judging_runs_the_generator(&dir));
    let answer = format!("cache/contest/tests/{}/1.ans", dir.file_names("cache/contest/tests")[0]);
    assert_eq!(dir.read(&answer), "2\n");
    dir.put(&answer, "1\n");
    assert!(judging_runs_the_generator(&dir));
    assert!(!judging_runs_the_generator(&dir));
}

#[test]
#[ignore = "needs Python 2 and 3"]
fn a_cms_generator_in_python_2_can_read_its_tasks_files() {
    let dir = TestDir::new(&[
        ("p/task.yaml", "time_limit: 9"),
        ("p/text/seven.tex", "7"),
        ("p/one.txt", "1\n"),
    ]);
    dir.put("p/gen/GEN", "#ST: 30\n#COPY: one.txt\n#ST: 70\ntext/seven.tex # a comment\n");
    dir.put(
        "p/gen/generator.py",
        "#!/usr/bin/env python2\nimport sys\nprint int(open(sys.argv[1]).read()) / 2",
    );
    dir.put("p/sol/solution.py", "print(input())");
    assert_eq!(["echo 1", "echo 3"].map(|script| dir.score_of(script)), [30, 70]);
}
