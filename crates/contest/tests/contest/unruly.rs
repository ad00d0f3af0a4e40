//! The judge survives these programs, and leaves no process or file behind.

use std::fs;
use std::process::{Command, Stdio};
use std::sync::Once;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::harness::*;

/// Each desk has a copy of its own, by which its processes are known.
fn desk_with_program() -> TestDir {
    const BUILT: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/unruly");
    static BUILD: Once = Once::new();
    let dir = TestDir::echoes(PLAIN, 1..=5, &[]);
    let run =
        |program, words: &[&str]| assert_eq!(dir.finish(Command::new(program).args(words)).0, 0);
    let source = in_crate("tests/programs/unruly.rs");
    BUILD.call_once(|| run("rustc", &["--edition=2021", &source, "-o", BUILT]));
    // If we wrote the copy, another test's child could inherit the open file and keep it from running.
    run("cp", &[BUILT, "unruly"]);
    dir
}

/// How many processes run this desk's copy of the program.
fn running(dir: &TestDir) -> usize {
    let program = dir.path("unruly").canonicalize().unwrap();
    let processes = fs::read_dir("/proc").unwrap().flatten();
    processes
        .filter(|one| one.path().join("exe").read_link().is_ok_and(|exe| exe == program))
        .count()
}

#[track_caller]
fn judge(line: &str, verdict: &str) -> Value {
    let dir = desk_with_program();
    let report = dir.judge(line, verdict);
    assert_eq!(running(&dir), 0, "processes are left");
    report
}

#[test]
fn sleeps_for_ever_and_ignores_sigterm() {
    let report = judge("runner --time-limit 0.1 -- ./unruly sleep", "TLE");
    assert_eq!(each(&report["groups"], "run").iter().flat_map(Value::as_u64).sum::<u64>(), 3);
    assert!(report["likely_mistakes"][0].is_null());
    let report =
        judge("./p --time-limit 0.01 --all -- sh -c \"trap '' TERM INT; ./unruly sleep\"", "TLE");
    assert_eq!(report["groups"][0]["run"], 5);
}

#[test]
fn leaves_children_floods_an_output_or_dies_of_a_signal() {
    judge("./p --time-limit 30 -- ./unruly children", "WA");
    judge("./p --time-limit 30 -- ./unruly flood-stdout", "OLE");
    judge("./p --time-limit 30 -- ./unruly flood-stderr", "OLE");
    has(note(&judge("./p --time-limit 30 -- ./unruly abort", "RE")), &["SIGABRT"]);
}

#[test]
fn never_reads_its_input_and_our_own_memory_is_not_held_against_it() {
    let report = judge("pens --memory-limit 6 -- ./unruly quit", "WA");
    assert_eq!(report["counterexample"]["input"], "1\n1\n");
}

#[test]
fn eats_memory() {
    for mode in ["eat", "eat-in-a-child"] {
        let report =
            judge(&format!("./p --memory-limit 32 --time-limit 30 -- ./unruly {mode}"), "MLE");
        assert!(report["memory_bytes"].as_u64().unwrap() > 32 << 20);
    }
}

#[test]
fn prints_control_codes_and_bytes_that_are_not_utf8() {
    let dir = desk_with_program();
    for format in ["--json", "--all"] {
        let said = dir.says(&format!("judge ./p {format} -- ./unruly bytes"), 1, &["0;title"]);
        assert!(!said.contains(|c: char| c.is_control() && c != '\n'), "{said:?}");
    }
}

#[test]
fn is_running_when_the_judge_is_interrupted_or_killed() {
    let dir = desk_with_program();
    for signal in [Signal::INT, Signal::TERM, Signal::QUIT] {
        let mut command = dir.command("judge ./p --time-limit 600 -- ./unruly parent");
        let judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        wait_until(|| running(&dir) >= 2);
        kill_process(Pid::from_child(&judge), signal).unwrap();
        let ended = judge.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), &*ended.stderr), (Some(2), &b"error: interrupted\n"[..]));
        assert_eq!((running(&dir), dir.path("tmp").read_dir().unwrap().count()), (0, 0));
    }
    let line = "judge ./p --time-limit 600 --jobs 1 -- sh -c './unruly sleep & ./unruly sleep'";
    let mut judge = dir.command(line).spawn().unwrap();
    wait_until(|| running(&dir) == 2);
    judge.kill().and_then(|()| judge.wait()).unwrap();
    wait_until(|| running(&dir) == 0);
}
