//! `stress`, and problems that are a folder with a shape. The task is to print the largest number.

use serde_json::{Value, json};

use crate::harness::*;

const SHAPE: &str = "n=1..5000; a[n]=-10^9..10^9";
const RIGHT: &str = "read n; tr -s ' ' '\\n' | sort -n | tail -n 1";

/// `wrong.sh` starts from 0, so it fails when every number is negative.
fn two_solutions() -> TestDir {
    let wrong = "read n; (cat; echo 0) | tr -s ' ' '\\n' | sort -n | tail -n 1";
    TestDir::new(&[("right.sh", RIGHT), ("wrong.sh", wrong), ("shape.txt", SHAPE)])
}

#[track_caller]
fn stress(dir: &TestDir, line: &str, verdict: &str) -> Value {
    let report = dir.json_report("stress --runs 100", line);
    assert_eq!(report["verdict"], verdict, "{report}");
    report
}

#[test]
fn a_failure_is_shrunk() {
    let dir = two_solutions();
    let line = format!("stress wrong.sh --against right.sh --shape '{SHAPE}' --search 0 --save .");
    dir.says(&line, 1, &["\n\nSmallest failing input found\n    1\n    -1\nExpected\n    -1\n"]);
    assert_eq!(dir.read("wrong-1.in"), "1\n-1\n");
}

#[test]
fn the_failing_test_is_the_same_however_many_run_at_once() {
    let dir = two_solutions();
    let line = "wrong.sh --against right.sh --shape shape.txt";
    let screen = dir.run(&format!("stress {line} --search 0"), 1);
    let report = stress(&dir, &format!("{line} --jobs 5"), "WA");
    let number = string(&report["failed_test"]).strip_prefix("stress-").unwrap();
    assert!(screen.starts_with(&format!("WA: wrong answer on random test {number}\n")), "{screen}");
}

#[test]
fn the_fast_solution_goes_on_alone() {
    let dir = two_solutions();
    dir.put("slow.sh", edited(RIGHT, "read n;", "read n; [ $n -gt 100 ] && sleep 600;"));
    let report =
        stress(&dir, "right.sh --against slow.sh --shape shape.txt --time-limit 0.3", "AC");
    assert_eq!(report["groups"][0]["run"], 100);
    has(&report["caveat"], &["could not keep up"]);
}

/// Adds `crashes.sh`, which is right on all but the longest lists.
fn with_crashing_solution() -> TestDir {
    let dir = two_solutions();
    dir.put("crashes.sh", edited(RIGHT, "read n;", "read n; [ $n -lt 4000 ] || exit 1;"));
    dir
}

#[test]
fn a_crash_is_found_without_a_second_solution() {
    stress(&with_crashing_solution(), "crashes.sh --shape shape.txt", "RE");
}

#[test]
fn a_crash_of_the_slow_solution_gives_no_verdict() {
    let line = "stress right.sh --against crashes.sh --shape shape.txt";
    with_crashing_solution().refuses(line, "slow solution crashed");
}

#[test]
fn a_generator_gives_the_shortest_of_its_failures() {
    let dir = two_solutions();
    dir.put("gen.sh", "n=$((9 - $1 % 8)); echo $n; echo $(yes -- -5 | head -n $n)");
    let example = &stress(&dir, "wrong.sh --against right.sh --gen gen.sh", "WA")["counterexample"];
    assert_eq!(example["input"], "2\n-5 -5\n");
    assert_eq!(example["seed"], 7);
}

#[test]
fn a_generator_that_ignores_its_seed_is_pointed_out() {
    let dir = two_solutions();
    dir.put("gen.sh", "echo 1; echo 1");
    dir.says("stress right.sh --gen gen.sh --runs 10", 0, &["different inputs was only 1"]);
}

#[test]
fn a_validator_holds_even_while_shrinking() {
    let dir = two_solutions();
    dir.put("even.sh", "read n; exit $((n % 2))");
    let line = "wrong.sh --against right.sh --shape shape.txt --validator even.sh";
    assert_eq!(stress(&dir, line, "WA")["counterexample"]["input"], "2\n-1 -1\n");
}

#[test]
fn an_overflow_on_the_largest_inputs_gets_its_line() {
    // Only a long list of the greatest value overflows.
    let source = r#"fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let a: Vec<i64> = text.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
        println!("{}", a.iter().filter(|&&x| x == 1_000_000_000).count() as i32 * 429_500) }"#;
    let dir = TestDir::new(&[("sum.rs", source), ("shape.txt", SHAPE)]);
    assert_eq!(stress(&dir, "sum.rs --shape shape.txt", "AC")["findings"][0]["line"], 3);
}

#[test]
fn nothing_is_said_of_all_runs_when_the_large_ones_were_not_kept() {
    let dir = two_solutions();
    // `wrong.sh` prints 0 on the odd seeds. It is right on the even ones, which have `n` numbers.
    for (n, patterns) in [(1, json!(["On every failing test it printed 0."])), (10_000, json!([]))]
    {
        let on_odd_seeds = "[ $(($1 % 2)) = 1 ] && echo 1 && echo -$1 && exit";
        dir.put("gen.sh", format!("{on_odd_seeds}; echo {n}; yes $1 | head -n {n}"));
        let report = stress(&dir, "wrong.sh --against right.sh --gen gen.sh", "WA");
        assert_eq!(report["fails_when"], patterns);
    }
}

/// The problem `max`, with generated tests in two groups. `ten.sh` reads only ten numbers.
fn folder_with_a_shape() -> TestDir {
    let settings = format!(
        "seconds = 30\nsolution = 'sol.sh'\nshape = '{SHAPE}'\n\
         [[group]]\nname = 'small'\npoints = 30\nmost = {{ n = 10 }}\n\
         [[group]]\nname = 'large'\npoints = 70\nneeds = ['small']"
    );
    TestDir::new(&[
        ("max/problem.toml", &settings),
        ("max/sol.sh", RIGHT),
        ("max/samples/1.in", "2\n1 5\n"),
        ("ten.sh", &edited(RIGHT, "| sort", "| head -n 10 | sort")),
    ])
}

#[test]
fn a_folder_with_a_shape_is_judged_as_a_built_in_problem_is() {
    let report = folder_with_a_shape().judge("max ten.sh --stress 20", "WA");
    assert_eq!(report["counterexample"]["input"], "11\n0 0 0 0 0 0 0 0 0 0 1\n");
    assert_eq!(report["score"], 30);
}

#[test]
fn a_folder_with_a_shape_answers_the_users_input() {
    let dir = folder_with_a_shape();
    dir.put("mine.in", "1\n7");
    dir.judge("max --input mine.in -- echo 7", "AC");
}

#[test]
fn a_folder_with_a_shape_is_exported_with_its_generated_tests() {
    let dir = folder_with_a_shape();
    dir.run("gen max --out tests", 0);
    assert_eq!(dir.read("tests/small-01-least.ans"), "-1000000000\n");
    dir.says("package max --out kattis", 0, &["no statement"]);
    assert_eq!(dir.judge("kattis.zip ten.sh", "WA")["score"], 30);
}

#[test]
fn no_pattern_is_named_that_the_smallest_input_contradicts() {
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, 11..=30, &[("p/s.sh", "cat")]);
    for name in ["a1", "a2", "a3", "a4"] {
        dir.write(&[(&format!("p/{name}.in"), "9\n"), (&format!("p/{name}.ans"), "9\n")]);
    }
    let wrong = "read n; [ $n -gt 9 ] && echo $n || echo 0";
    has(&dir.judge_script(wrong)["fails_when"], &["only where the answer is 9"]);
    dir.put(
        "p/problem.toml",
        "solution = 's.sh'\nshape = 'n=1..99'\n[[group]]\nname = 'a'\ntests = '1-4, 11-30'",
    );
    let report = dir.judge_script(wrong);
    assert_eq!(report["counterexample"]["input"], "1\n");
    assert_empty(&report["fails_when"]);
}

#[test]
fn a_command_can_stand_in_place_of_the_source() {
    let line = "--against right.sh --shape shape.txt --";
    stress(&two_solutions(), &format!("{line} sh right.sh"), "AC");
    stress(&two_solutions(), &format!("{line} sh wrong.sh"), "WA");
}
