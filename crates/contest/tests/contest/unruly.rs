//! The judge survives programs that misbehave, and leaves no process or file behind.

use std::fs;
use std::process::{Command, Stdio};
use std::sync::Once;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::harness::*;

/// A problem, and a copy of the program `unruly` by whose path this test's processes are known.
fn dir_with_unruly_program() -> TestDir {
    const BUILT: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/unruly");
    static BUILD: Once = Once::new();
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, 1..=5, &[]);
    BUILD.call_once(|| {
        let source = path_in_crate("tests/programs/unruly.rs");
        dir.execute(Command::new("rustc").args(["--edition=2021", &source, "-o", BUILT]))
            .with_status(0);
    });
    // If we wrote the copy, another test's child could inherit the open file and keep it from running.
    dir.execute(Command::new("cp").args([BUILT, "unruly"])).with_status(0);
    dir
}

/// How many processes run this folder's copy of the program.
fn process_count(dir: &TestDir) -> usize {
    let program = dir.path("unruly").canonicalize().unwrap();
    let processes = fs::read_dir("/proc").unwrap().flatten();
    let executables = processes.filter_map(|process| process.path().join("exe").read_link().ok());
    executables.filter(|executable| *executable == program).count()
}

/// Checks the verdict and that no process is left, and returns the report.
#[track_caller]
fn judge_unruly(line: &str, verdict: &str) -> Value {
    let dir = dir_with_unruly_program();
    let report = dir.judge(line, verdict);
    assert_eq!(process_count(&dir), 0, "processes are left");
    report
}

#[test]
fn a_program_that_sleeps_for_ever_is_given_up_after_three_tests() {
    let report = judge_unruly("runner --time-limit 0.1 -- ./unruly sleep", "TLE");
    let runs = column(&report["groups"], "run");
    assert_eq!(runs.iter().map(|count| count.as_u64().unwrap()).sum::<u64>(), 3);
    assert_empty(&report["likely_mistakes"]);
}

#[test]
fn a_program_that_ignores_sigterm_is_stopped_on_every_test() {
    let line = "./p --time-limit 0.01 --all -- sh -c \"trap '' TERM INT; ./unruly sleep\"";
    assert_eq!(judge_unruly(line, "TLE")["groups"][0]["run"], 5);
}

#[test]
fn children_that_a_program_leaves_are_killed() {
    judge_unruly("./p --time-limit 30 -- ./unruly children", "WA");
}

#[test]
fn a_flood_on_either_stream_exceeds_the_output_limit() {
    judge_unruly("./p --time-limit 30 -- ./unruly flood-stdout", "OLE");
    judge_unruly("./p --time-limit 30 -- ./unruly flood-stderr", "OLE");
}

#[test]
fn the_signal_that_ends_a_program_is_named() {
    has(failure_note(&judge_unruly("./p --time-limit 30 -- ./unruly abort", "RE")), &["SIGABRT"]);
}

/// The judge holds large tests in memory, and the program exits without reading any of them.
#[test]
fn the_judges_own_memory_is_not_held_against_a_program() {
    let report = judge_unruly("pens --memory-limit 6 -- ./unruly quit", "WA");
    assert_eq!(report["counterexample"]["input"], "1\n1\n");
}

#[test]
fn memory_counts_in_any_process_of_a_program() {
    for mode in ["eat", "eat-in-a-child"] {
        let line = format!("./p --memory-limit 32 --time-limit 30 -- ./unruly {mode}");
        assert!(judge_unruly(&line, "MLE")["memory_bytes"].as_u64().unwrap() > 32 << 20);
    }
}

#[test]
fn raw_bytes_in_an_output_do_not_reach_the_terminal() {
    let dir = dir_with_unruly_program();
    for flag in ["--json", "--all"] {
        let screen = dir.says(&format!("judge ./p {flag} -- ./unruly bytes"), 1, &["0;title"]);
        assert!(!screen.contains(|c: char| c.is_control() && c != '\n'), "{screen:?}");
    }
}

#[test]
fn an_interrupted_judge_leaves_nothing_behind() {
    let dir = dir_with_unruly_program();
    for signal in [Signal::INT, Signal::TERM, Signal::QUIT] {
        let mut command = dir.command("judge ./p --time-limit 600 -- ./unruly parent");
        let judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        wait_until(|| process_count(&dir) >= 2);
        kill_process(Pid::from_child(&judge), signal).unwrap();
        let output = judge.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert_eq!(output.stderr, b"error: interrupted\n");
        assert_eq!(process_count(&dir), 0);
        dir.assert_no_temporary_files();
    }
}

#[test]
fn a_killed_judge_leaves_no_process() {
    let dir = dir_with_unruly_program();
    let line = "judge ./p --time-limit 600 --jobs 1 -- sh -c './unruly sleep & ./unruly sleep'";
    let mut judge = dir.command(line).spawn().unwrap();
    wait_until(|| process_count(&dir) == 2);
    judge.kill().unwrap();
    judge.wait().unwrap();
    wait_until(|| process_count(&dir) == 0);
}
