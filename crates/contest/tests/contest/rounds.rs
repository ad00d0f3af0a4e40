//! A round as a coach writes it: a booklet, subtasks of their own kinds, and other compilers.

use std::fs;

use crate::harness::*;

#[test]
#[ignore = "needs Python and C++"]
fn a_round_with_a_dialogue_is_printed_checked_and_exported() {
    let jury = "import sys\nprint(open(sys.argv[1]).read()[0], flush=True)\nsys.exit(sys.stdin.readline() != '5\\n')";
    let dir = TestDir::echoes(["r/A/#.in", "r/A/#.ans"], [1], &[("r/A/statement.md", "# Apples")]);
    dir.write(&[("r/B/statement.md", "# Boats"), ("r/B/problem.toml", "solution = 'right.py'")]);
    dir.write(&[("r/B/right.py", "print(int(input()) + 1)"), ("r/B/interactor.py", jury)]);
    dir.write(&[("r/B/samples/1.in", "4 secret"), ("r/B/1.in", "4 again")]);
    dir.says("statement r", 0, &["A. Apples", "jury:\n    4\nprogram:\n    5\n"]);
    assert_eq!(dir.run("check r --json", 0).lines().count(), 2);
    dir.run("package r/B --format polygon --out b", 0);
    dir.judge("b.zip r/B/right.py", "AC");
    dir.judge("b.zip -- cat", "WA");
}

#[test]
fn a_group_may_pay_for_each_test() {
    let dir = TestDir::echoes(["p/g/#.in", "p/g/#.ans"], 1..=2, &[("p/statement.md", "# T")]);
    dir.put("p/problem.toml", "[[group]]\nname = 'g'\npoints_each = 7\nabout = 'Small | odd'");
    assert_eq!([dir.score(1), dir.score(2)], [7, 14]);
    dir.says("statement ./p", 0, &["g | 14, test by test | Small | odd"]);
    dir.put("p/problem.toml", "[[group]]\nname = 'g'\npoints = 7\nshape = 'n=1..5'");
    dir.says("statement ./p", 0, &["g | 7 | 1 ≤ n ≤ 5"]);
    dir.put("p/statement.md", "# T\n## Subtasks\nMine.");
    assert!(!dir.says("statement ./p", 0, &["Mine."]).contains("≤ 5"));
}

#[test]
#[ignore = "needs Python"]
fn made_tests_follow_their_group_and_tell_answers_apart() {
    let toml = "solution = 's.py'\nshape = 'n=2..99; a[n]=1..10^9 distinct'\n\
        [[group]]\nname = 'wide'\nrandom = 9\nshape = 'n=2..9; a[n]=5..10^9 distinct'\n\
        [[group]]\nname = 'own'\nrandom = 2\ngenerator = 'g.py'";
    let dir = TestDir::new(&[
        ("p/problem.toml", toml),
        ("p/g.py", "import sys\nprint('2\\n1', sys.argv[1])"),
    ]);
    dir.put(
        "p/s.py",
        "input()\na = set(map(int, input().split()))\nprint(any(2 * x in a for x in a))",
    );
    dir.run("gen ./p --out t", 0);
    let files = Vec::from_iter(dir.path("t").read_dir().unwrap().map(|file| file.unwrap().path()));
    let named =
        |end: &'static str| files.iter().filter(move |path| path.to_str().unwrap().ends_with(end));
    assert_eq!((named(".in").count(), named("seed-10002.in").count()), (11, 1));
    assert!(named(".ans").filter(|path| fs::read(path).unwrap() == b"True\n").count() > 1);
    dir.put("p/problem.toml", toml.replace("5..", "0.."));
    dir.refuses("gen ./p --out u", "group wide");
}

#[test]
#[ignore = "needs Landlock and C"]
fn ones_own_language_is_judged_or_says_why_not() {
    let toml = "[[language]]\nname = 'Shell'\nextensions = ['sh']\nbuild = 'sh -n {source}'\nrun = 'sh {source}'\n\
        [[language]]\nname = 'Lost'\nextensions = ['kt']\nrun = 'no-such-kotlin {source}'\n\
        [[language]]\nname = 'Broken'\nextensions = ['c', 'rb']\nbuild = 'false'\nrun = '{stem}'";
    let dir = TestDir::echoes(PLAIN, [1], &[("l.toml", toml), ("work/An/A $(x).sh", "cat")]);
    dir.write(&[("work/Bek/A.sh", "if"), ("work/Cho/A.kt", ""), ("work/Eva/A.rb", "")]);
    dir.put("work/Dan/A.c", "#include <stdio.h>\nint main() { puts(\"1\"); }");
    has(dir.marks("").1, &["extensions = [\"kt\"]"]);
    dir.gives("--languages l.toml", "An 100, Bek 0, Cho -, Dan 100, Eva -", &["no-such-kotlin"]);
    dir.put("a.cs", "System.Console.WriteLine(1);");
    dir.says("judge ./p a.cs", 1, &["CE", "--languages"]);
}
