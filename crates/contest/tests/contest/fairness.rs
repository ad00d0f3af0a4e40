//! What is and is not held against a program.

use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::harness::*;

fn problem_with_one_test() -> TestDir {
    TestDir::with_echo_tests(PLAIN_PATHS, [1], &[])
}

#[test]
fn waiting_is_not_cpu_time() {
    let report = problem_with_one_test().judge("./p -- sh -c 'sleep 0.3; cat'", "AC");
    let cpu_seconds = report["seconds"].as_f64().unwrap();
    let wall_seconds = report["wall_seconds"].as_f64().unwrap();
    assert!(cpu_seconds < wall_seconds, "{report}");
}

#[test]
fn waiting_for_ever_exceeds_the_time_limit() {
    let report = problem_with_one_test().judge("./p --time-limit 0.1 -- sleep 600", "TLE");
    has(failure_note(&report), &["waiting"]);
}

#[test]
fn the_cpu_time_of_an_orphan_counts() {
    let line = "./p --time-limit 0.2 -- sh -c '( (while :; do :; done) & ); sleep 600'";
    // If the orphan's time were missed, the note would say that the program was waiting.
    assert_eq!(failure_note(&problem_with_one_test().judge(line, "TLE")), "");
}

/// Starts the judge under `nohup`, and calls `disturb` on it while a right program is running.
#[track_caller]
fn assert_accepted_despite(disturb: fn(Pid)) {
    let dir = problem_with_one_test();
    let mut command = Command::new("nohup");
    command.args([CONTEST_BINARY, "judge", "./p", "--time-limit", "0.5", "--", "sh", "-c"]);
    command.arg("mkfifo go; read word < go; cat").current_dir(dir.path(""));
    let mut judge = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| dir.path("go").exists());
    disturb(Pid::from_child(&judge));
    dir.put("go", "on\n");
    assert!(judge.wait().unwrap().success());
}

#[test]
fn a_pause_of_the_judge_is_not_the_programs_time() {
    assert_accepted_despite(|judge| {
        kill_process(judge, Signal::STOP).unwrap();
        std::thread::sleep(Duration::from_millis(1500));
        kill_process(judge, Signal::CONT).unwrap();
    });
}

#[test]
fn a_hang_up_under_nohup_does_not_stop_the_judge() {
    assert_accepted_despite(|judge| kill_process(judge, Signal::HUP).unwrap());
}

#[test]
fn one_job_serves_a_command_with_a_scratch_file() {
    let line = "./p --jobs 1 -- sh -c 'mkdir lock && sleep 0.05 && rmdir lock && cat'";
    TestDir::with_echo_tests(PLAIN_PATHS, 1..=4, &[]).judge(line, "AC");
}

fn judge_pascal(dir: &TestDir, lang: &str, search_path: &str) -> CommandOutput {
    dir.put("a.pas", "begin end.");
    dir.execute(dir.command(&format!("judge ./p a.pas --lang {lang}")).env("PATH", search_path))
}

#[test]
fn a_missing_compiler_is_no_verdict() {
    let dir = problem_with_one_test();
    judge_pascal(&dir, "en", "").assert_refusal("apt install fp-compiler");
    judge_pascal(&dir, "kk", "").assert_refusal("fpc орнатылмаған");
}

#[test]
fn a_broken_compiler_is_no_verdict() {
    let dir = problem_with_one_test();
    let output = judge_pascal(&dir, "en", &dir.search_path_with_broken_pascal());
    output.assert_refusal("Pascal does not work on this machine");
}

fn judge_under_ulimit(limit: &str, program: &str) -> CommandOutput {
    let script = format!("trap '' XFSZ; ulimit {limit}; exec \"$0\" judge ./p -- {program}");
    problem_with_one_test().execute(Command::new("sh").args(["-c", &script, CONTEST_BINARY]))
}

#[test]
fn a_crash_under_a_shells_own_limit_is_no_verdict() {
    for limit in ["-s 8192", "-v 900000"] {
        judge_under_ulimit(limit, "sh -c 'kill -SEGV $$'").assert_refusal("ulimit");
    }
}

#[test]
fn a_full_disk_is_no_verdict() {
    // Files may hold 4 KB, which to a writer is a full disk.
    judge_under_ulimit("-f 8", "true").assert_refusal("temporary folder");
}

/// `a.sh` reads and writes named files, and the user has an `input.txt` of their own beside it.
fn program_with_named_files() -> TestDir {
    let files = [("input.txt", "mine"), ("a.sh", "cp 'input.txt' 'output.txt'")];
    TestDir::with_echo_tests(PLAIN_PATHS, [1], &files)
}

#[test]
fn named_files_are_suggested() {
    let dir = program_with_named_files();
    let report = dir.json_report("judge", "./p -- sh a.sh");
    assert!(failure_note(&report).ends_with("--files input.txt output.txt"), "{report}");
    assert_eq!(dir.read("input.txt"), "mine");
}

#[test]
fn a_named_input_does_not_overwrite_the_users_file() {
    let dir = program_with_named_files();
    dir.judge("./p --files input.txt output.txt -- sh a.sh", "AC");
    assert_eq!(dir.read("input.txt"), "mine");
}

#[test]
fn a_flaky_failure_is_reported_without_shrinking() {
    let report = TestDir::new(&[]).judge("runner -- sh -c 'echo $$'", "WA");
    has(failure_note(&report), &["from run to run"]);
    assert_eq!(report["counterexample"]["input"], own_file("problems/runner-up/samples/1.in"));
}

#[test]
fn an_untidy_input_of_the_users_gets_its_explanation() {
    let dir = TestDir::new(&[("good.in", "\u{feff}3 \r\n3  3 3")]);
    dir.says("judge pens --input good.in -- echo 2", 0, &["Pen 2 runs dry first"]);
}

#[test]
fn an_input_of_the_users_is_held_to_the_statement() {
    let dir = TestDir::new(&[("bad.in", "3\n3 3 0\n")]);
    dir.refuses("judge pens --input bad.in -- echo 2", "bad.in:2:5");
}
