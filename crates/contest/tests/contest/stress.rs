//! `stress`, and problems that are a folder with a shape. The task is to print the largest number.

use serde_json::{Value, json};

use crate::harness::*;

const SHAPE: &str = "n=1..5000; a[n]=-10^9..10^9";
const RIGHT: &str = "read n; tr -s ' ' '\\n' | sort -n | tail -n 1";

fn largest() -> TestDir {
    let wrong = "read n; (cat; echo 0) | tr -s ' ' '\\n' | sort -n | tail -n 1";
    TestDir::new(&[("right.sh", RIGHT), ("wrong.sh", wrong), ("shape.txt", SHAPE)])
}

/// A program that prints `answer` on its third line. `a` is the list.
fn rust(answer: &str) -> String {
    format!(
        "fn main() {{ let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let a: Vec<i64> = text.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
            println!(\"{{}}\", {answer}) }}"
    )
}

#[track_caller]
fn stress(dir: &TestDir, line: &str, verdict: &str) -> Value {
    let report = dir.report("stress --runs 100", line);
    assert_eq!(report["verdict"], verdict, "{report}");
    report
}

#[test]
fn a_failure_is_shrunk_and_is_the_same_however_many_run_at_once() {
    let dir = largest();
    let line = format!("stress wrong.sh --against right.sh --shape '{SHAPE}' --search 0 --save .");
    let said = dir.says(
        &line,
        1,
        &["\n\nSmallest failing input found\n    1\n    -1\nExpected\n    -1\n"],
    );
    assert_eq!(dir.read("wrong-1.in"), "1\n-1\n");
    let again = stress(&dir, "wrong.sh --against right.sh --shape shape.txt --jobs 5", "WA");
    let number = again["failed_test"].as_str().unwrap().strip_prefix("stress-").unwrap();
    assert!(said.starts_with(&format!("WA: wrong answer on random test {number}\n")));
}

#[test]
fn the_fast_solution_goes_on_alone_and_a_crash_of_the_slow_one_is_named() {
    let dir = largest();
    dir.put("slow.sh", RIGHT.replace("read n;", "read n; [ $n -gt 100 ] && sleep 600;"));
    dir.put("short.sh", RIGHT.replace("read n;", "read n; [ $n -lt 4000 ] || exit 1;"));
    let report =
        stress(&dir, "right.sh --against slow.sh --shape shape.txt --time-limit 0.3", "AC");
    assert_eq!(report["groups"][0]["run"], 100);
    has(&report["caveat"], &["could not keep up"]);
    stress(&dir, "short.sh --shape shape.txt", "RE");
    dir.refuses("stress right.sh --against short.sh --shape shape.txt", "slow solution crashed");
}

#[test]
fn a_generator_gives_the_shortest_of_its_failures() {
    let dir = largest();
    dir.put("gen.sh", "n=$((9 - $1 % 8)); echo $n; echo $(yes -- -5 | head -n $n)");
    let found = &stress(&dir, "wrong.sh --against right.sh --gen gen.sh", "WA")["counterexample"];
    assert!(found["input"] == "2\n-5 -5\n" && found["seed"] == 7, "{found}");
    dir.put("gen.sh", "echo 1; echo 1");
    dir.says("stress right.sh --gen gen.sh --runs 10", 0, &["different inputs was only 1"]);
}

#[test]
fn a_validator_holds_for_drawn_and_shrunk_inputs() {
    let dir = largest();
    dir.put("even.sh", "read n; exit $((n % 2))");
    let line = "wrong.sh --against right.sh --shape shape.txt --validator even.sh";
    assert_eq!(stress(&dir, line, "WA")["counterexample"]["input"], "2\n-1 -1\n");
}

#[test]
fn an_overflow_on_the_largest_inputs_gets_its_line() {
    let dir = largest();
    // Only a long list of the greatest value overflows.
    dir.put("sum.rs", rust("a.iter().filter(|&&x| x == 1_000_000_000).count() as i32 * 429_500"));
    assert_eq!(stress(&dir, "sum.rs --shape shape.txt", "AC")["findings"][0]["line"], 3);
}

#[test]
fn nothing_is_said_of_all_runs_when_the_large_ones_were_not_kept() {
    let dir = largest();
    // `wrong.sh` prints 0 on the odd seeds. It is right on the even ones, which have `n` numbers.
    for (n, patterns) in [(1, json!(["On every failing test it printed 0."])), (10_000, json!([]))]
    {
        let odd = "[ $(($1 % 2)) = 1 ] && echo 1 && echo -$1 && exit";
        dir.put("gen.sh", format!("{odd}; echo {n}; yes $1 | head -n {n}"));
        let report = stress(&dir, "wrong.sh --against right.sh --gen gen.sh", "WA");
        assert_eq!(report["fails_when"], patterns);
    }
}

#[test]
fn a_folder_with_a_shape_is_a_whole_problem() {
    let groups = "[[group]]\nname = 'small'\npoints = 30\nmost = { n = 10 }\n[[group]]\nname = 'large'\npoints = 70\nneeds = ['small']";
    let dir = TestDir::new(&[
        ("max/sol.sh", RIGHT),
        ("max/samples/1.in", "2\n1 5\n"),
        ("mine.in", "1\n7"),
    ]);
    dir.put(
        "max/problem.toml",
        format!("seconds = 30\nsolution = 'sol.sh'\nshape = '{SHAPE}'\n{groups}"),
    );
    dir.put("ten.sh", RIGHT.replace("| sort", "| head -n 10 | sort"));
    let report = dir.judge("max ten.sh --stress 20", "WA");
    assert_eq!(report["counterexample"]["input"], "11\n0 0 0 0 0 0 0 0 0 0 1\n");
    dir.judge("max --input mine.in -- echo 7", "AC");
    dir.run("gen max --out tests", 0);
    assert_eq!(dir.read("tests/small-01-least.ans"), "-1000000000\n");
    dir.says("package max --out kattis", 0, &["no statement"]);
    assert_eq!([&report["score"], &dir.judge("kattis.zip ten.sh", "WA")["score"]], [30, 30]);
}

#[test]
fn no_pattern_is_named_that_the_smallest_input_belies() {
    let dir = TestDir::echoes(PLAIN, 11..=30, &[("p/s.sh", "cat")]);
    for name in ["a1", "a2", "a3", "a4"] {
        dir.write(&[(&format!("p/{name}.in"), "9\n"), (&format!("p/{name}.ans"), "9\n")]);
    }
    let wrong = "read n; [ $n -gt 9 ] && echo $n || echo 0";
    has(&dir.script(wrong)["fails_when"], &["only where the answer is 9"]);
    dir.put(
        "p/problem.toml",
        "solution = 's.sh'\nshape = 'n=1..99'\n[[group]]\nname = 'a'\ntests = '1-4, 11-30'",
    );
    let report = dir.script(wrong);
    assert!(report["counterexample"]["input"] == "1\n" && report["fails_when"][0].is_null());
}

#[test]
fn a_command_can_stand_in_place_of_the_source() {
    let line = "--against right.sh --shape shape.txt --";
    stress(&largest(), &format!("{line} sh right.sh"), "AC");
    stress(&largest(), &format!("{line} sh wrong.sh"), "WA");
}
