//! Problems in which the jury's code calls a function, and tests that a package has to make.

use std::fs;

use crate::harness::*;

const HEADER: &str = "int same(int n);\n";
const C: &str = "#include <stdio.h>\n#include \"same.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", same(n)); }\n";
const RIGHT: &str = "#include \"same.h\"\nint same(int n) { return n; }\n";

#[test]
#[ignore = "needs their compilers"]
fn five_languages_are_called_by_their_graders() {
    let dir = TestDir::echoes(
        PLAIN,
        1..=2,
        &[("p/same.h", HEADER), ("p/grader.c", C), ("p/grader.cpp", C)],
    );
    dir.put("p/grader.py", "import sys, task\nprint(task.same(int(input())))");
    dir.put("p/grader.pas", "uses task; var n: longint; begin read(n); write(same(n)) end.");
    let java = "public class grader { public static void main(String[] a) {
        System.out.println(task.same(new java.util.Scanner(System.in).nextInt())); } }";
    dir.put("p/grader.java", java);
    let unit = "unit task; interface function same(n: longint): longint;
        implementation function same(n: longint): longint; begin same := VALUE end; end.";
    for (file, source) in [
        ("a.c", "int same(int n) {\nreturn VALUE; }"),
        ("a.py", "def same(n):\n    return VALUE"),
        ("a.pas", unit),
        ("a.java", "public class task { static int same(int n) {\nreturn VALUE; } }"),
    ] {
        let line = &format!("./p {file} --time-limit 30");
        dir.put(file, source.replace("VALUE", "n"));
        dir.judge(line, "AC");
        let crash = if file == "a.pas" { "7 div (n - 1)" } else { "7 / (n - 1)" };
        dir.put(file, source.replace("VALUE", crash));
        assert_eq!(dir.judge(line, "RE")["findings"][0]["line"], 2, "{file}");
    }
    for (file, source, note) in [
        ("b.cpp", &*format!("{RIGHT}int main() {{}}"), "no main program"),
        ("b.cpp", "int same(long n) { return n; }", "cannot find a function"),
        ("b.pas", "begin end.", "no main program"),
        ("b.py", "def Same(n): return n", "cannot find a function"),
    ] {
        dir.put(file, source);
        has(dir.report("judge", &format!("./p {file}")), &[note]);
    }
    dir.write(&[("a.rs", ""), ("p/grader.c", "no C")]);
    dir.refuses("judge ./p a.rs", "no grader for Rust");
    dir.refuses("judge ./p a.c", "own grader does not build");
}

#[test]
#[ignore = "needs C++ and Landlock"]
fn each_format_has_its_place_for_a_grader() {
    let file = |name| {
        format!("<file path='{name}'><stage name='compile'/><asset name='solution'/></file>")
    };
    let files = format!("<files>{}{}</files></problem>", file("grader.cpp"), file("same.h"));
    let xml = polygon(1, "", "", "").replace("</problem>", &files);
    let init = "signature_grader: {entry: grader.cpp, header: same.h}\ntest_cases: [{in: 1.in, out: 1.ans, points: 100}]";
    for (settings, place, names) in [
        (("p/problem.xml", &*xml), "p", POLYGON),
        (("p/problem.yaml", ""), "p/include/cpp", KATTIS),
        (("p/task.yaml", "name: same"), "p/sol", CMS),
        (("p/init.yml", init), "p", PLAIN),
    ] {
        let dir = TestDir::echoes(names, [1], &[settings, ("work/Kim/A.cpp", RIGHT)]);
        dir.write(&[(&format!("{place}/grader.cpp"), C), (&format!("{place}/same.h"), HEADER)]);
        dir.write(&[("work/Li/A.py", ""), ("work/Pak/grader.cpp", "int main() { return 0; }")]);
        dir.gives("", "Kim 100, Li -, Pak 0", &["no grader for Python"]);
    }
}

#[test]
#[ignore = "needs C++"]
fn a_solution_may_lie_in_a_folder_with_a_copy_of_the_grader() {
    let dir =
        TestDir::echoes(KATTIS, [1], &[("p/problem.yaml", ""), ("p/include/cpp/same.h", HEADER)]);
    dir.write(&[("p/include/cpp/grader.cpp", C), ("p/submissions/accepted/one/grader.cpp", C)]);
    dir.put("p/submissions/accepted/one/same.cpp", RIGHT);
    dir.says("check ./p --time-limit 9", 0, &["accepted/one  AC"]);
}

#[test]
fn tests_that_were_made_are_kept_and_made_again_if_damaged() {
    let tests = "<tests><test cmd='gen 1' points='30'/><test cmd='gen 2' points='70'/></tests>";
    let programs = "<executable><source path='gen.sh'/></executable><solution tag='main'><source path='a.sh'/></solution>";
    let xml = polygon(2, "", tests, "")
        .replace("</problem>", &format!("<files>{programs}</files></problem>"));
    let dir = TestDir::new(&[("p/problem.xml", &xml), ("p/a.sh", "cat")]);
    dir.put("p/gen.sh", format!(": > {:?}; echo $1", dir.path("log")));
    let was_made = || {
        let mut judge = dir.command("judge ./p -- echo 1");
        has(dir.finish(judge.env("XDG_CACHE_HOME", dir.path("cache"))).1, &["30 of 100"]);
        fs::remove_file(dir.path("log")).is_ok()
    };
    assert_eq!([was_made(), was_made()], [true, false]);
    let kept = dir.path("cache/contest/tests").read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(fs::read(kept.join("1.ans")).unwrap(), b"2\n");
    fs::write(kept.join("1.ans"), "1\n").unwrap();
    assert_eq!([was_made(), was_made()], [true, false]);
}

#[test]
#[ignore = "needs Python 2 and 3"]
fn a_cms_generator_has_its_tasks_files_and_may_ask_for_python_2() {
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
    assert_eq!(["echo 1", "echo 3"].map(|script| dir.script(script)["score"].take()), [30, 70]);
}
