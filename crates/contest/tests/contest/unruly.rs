//! The judge survives these programs, and leaves no process or file behind.

use std::fs;
use std::process::{Command, Stdio};
use std::sync::Once;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::{Desk, in_crate, text, wait_until};

/// Each desk has a copy of its own, by which its processes are known.
fn desk_with_program() -> Desk {
    const BUILT: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/unruly");
    static BUILD: Once = Once::new();
    BUILD.call_once(|| {
        let source = in_crate("tests/programs/unruly.rs");
        assert!(
            Command::new("rustc")
                .args(["--edition=2021", &source, "-o", BUILT])
                .status()
                .unwrap()
                .success()
        );
    });
    let desk = Desk::new();
    // If we wrote the copy, another test's child could inherit the open file and keep it from running.
    assert!(Command::new("cp").arg(BUILT).arg(desk.path("unruly")).status().unwrap().success());
    desk
}

/// How many processes run this desk's copy of the program.
fn running(desk: &Desk) -> usize {
    let program = desk.path("unruly").canonicalize().unwrap();
    let processes = fs::read_dir("/proc").unwrap().flatten();
    processes
        .filter(|p| fs::read_link(p.path().join("exe")).is_ok_and(|exe| exe == program))
        .count()
}

#[track_caller]
fn judge(options: &[&str], command: &[&str], verdict: &str) -> Value {
    let desk = desk_with_program();
    let report = desk.judge(&[options, &["--stress", "0", "--"], command].concat(), verdict);
    assert_eq!(running(&desk), 0, "processes are left");
    report
}

fn tests_run(report: &Value) -> u64 {
    report["groups"].as_array().unwrap().iter().map(|group| group["run"].as_u64().unwrap()).sum()
}

#[test]
fn sleeps_for_ever() {
    let report = judge(&["pens", "--time-limit", "0.1"], &["./unruly", "sleep"], "TLE");
    assert_eq!(tests_run(&report), 3);
    assert_eq!(report["likely_mistakes"], Value::Array(Vec::new()));
    let report = judge(&["runner", "--time-limit", "0.01", "--all"], &["./unruly", "sleep"], "TLE");
    assert!(
        report["groups"].as_array().unwrap().iter().all(|group| group["run"] == group["tests"])
    );
}

#[test]
fn ignores_sigterm() {
    judge(
        &["pens", "--time-limit", "0.1"],
        &["sh", "-c", "trap '' TERM INT; ./unruly sleep"],
        "TLE",
    );
}

#[test]
fn leaves_children_in_and_out_of_its_group() {
    judge(&["oscar", "--time-limit", "30"], &["./unruly", "children"], "WA");
}

#[test]
fn floods_either_output() {
    judge(&["runner", "--time-limit", "30"], &["./unruly", "flood-stdout"], "OLE");
    judge(&["runner", "--time-limit", "30"], &["./unruly", "flood-stderr"], "OLE");
}

#[test]
fn never_reads_its_input() {
    let report = judge(&["pens"], &["./unruly", "quit"], "WA");
    assert_eq!(report["counterexample"]["input"], "1\n1\n");
}

#[test]
fn dies_of_a_signal() {
    let report = judge(&["oscar", "--time-limit", "30"], &["./unruly", "abort"], "RE");
    assert!(report["counterexample"]["note"].as_str().unwrap().contains("SIGABRT"));
}

#[test]
fn eats_memory() {
    for mode in ["eat", "eat-in-a-child"] {
        let report = judge(
            &["runner", "--memory-limit", "32", "--time-limit", "30"],
            &["./unruly", mode],
            "MLE",
        );
        assert!(report["memory_bytes"].as_u64().unwrap() > 32 << 20);
    }
}

#[test]
fn has_children_when_the_judge_is_killed() {
    let desk = desk_with_program();
    let mut command = desk.command(&[
        "judge",
        "pens",
        "--time-limit",
        "600",
        "--jobs",
        "1",
        "--",
        "sh",
        "-c",
        "./unruly sleep & ./unruly sleep",
    ]);
    let mut judge = command.spawn().unwrap();
    wait_until(|| running(&desk) == 2);
    judge.kill().and_then(|()| judge.wait()).unwrap();
    wait_until(|| running(&desk) == 0);
}

#[test]
fn our_own_memory_is_not_held_against_it() {
    judge(&["pens", "--memory-limit", "6"], &["./unruly", "quit"], "WA");
}

#[test]
fn prints_control_codes_and_bytes_that_are_not_utf8() {
    let desk = desk_with_program();
    for format in ["--json", "--all"] {
        let output = desk.run(&["judge", "runner", format, "--", "./unruly", "bytes"], 1);
        let printed = text(&output.stdout);
        assert!(printed.contains("0;title") && output.stderr.is_empty());
        assert!(!printed.contains(|c: char| c.is_control() && c != '\n'), "{printed:?}");
    }
}

#[test]
fn is_running_when_the_judge_is_interrupted() {
    let desk = desk_with_program();
    for signal in [Signal::INT, Signal::TERM, Signal::QUIT] {
        let mut command =
            desk.command(&["judge", "pens", "--time-limit", "600", "--", "./unruly", "parent"]);
        let judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        wait_until(|| running(&desk) >= 2);
        kill_process(Pid::from_child(&judge), signal).unwrap();
        let output = judge.wait_with_output().unwrap();
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(2), "error: interrupted\n"));
        assert_eq!(running(&desk), 0);
        desk.assert_tidy();
    }
}
