//! What is and is not held against a program.

use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::harness::*;

fn one_test() -> TestDir {
    TestDir::echoes(PLAIN, [1], &[])
}

#[test]
fn waiting_is_not_cpu_time_but_has_an_end_and_an_orphans_time_counts() {
    let dir = one_test();
    let report = dir.judge("./p -- sh -c 'sleep 0.3; cat'", "AC");
    assert!(report["seconds"].as_f64() < report["wall_seconds"].as_f64());
    has(note(&dir.judge("./p --time-limit 0.1 -- sleep 600", "TLE")), &["waiting"]);
    let orphan = "./p --time-limit 0.2 -- sh -c '( (while :; do :; done) & ); sleep 600'";
    assert_eq!(note(&dir.judge(orphan, "TLE")), "");
}

#[test]
fn a_pause_and_an_ignored_hang_up_change_nothing() {
    let dir = one_test();
    let mut command = Command::new("nohup");
    command.args([CONTEST, "judge", "./p", "--time-limit", "0.5", "--", "sh", "-c"]);
    command.arg("mkfifo go; read word < go; cat").current_dir(dir.path(""));
    let mut judge = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| dir.path("go").exists());
    let signal = |signal| kill_process(Pid::from_child(&judge), signal).unwrap();
    signal(Signal::HUP);
    signal(Signal::STOP);
    std::thread::sleep(Duration::from_millis(1500));
    signal(Signal::CONT);
    dir.put("go", "on\n");
    assert!(judge.wait().unwrap().success());
}

#[test]
fn one_job_serves_a_command_with_a_scratch_file() {
    let line = "./p --jobs 1 -- sh -c 'mkdir lock && sleep 0.05 && rmdir lock && cat'";
    TestDir::echoes(PLAIN, 1..=4, &[]).judge(line, "AC");
}

#[test]
fn a_broken_or_missing_compiler_is_no_verdict() {
    let dir = TestDir::echoes(PLAIN, [1], &[("a.pas", "begin end.")]);
    for (lang, path, reason) in [
        ("en", "", "apt install fp-compiler"),
        ("kk", "", "fpc орнатылмаған"),
        ("en", &dir.without_pascal(), "Pascal does not work on this machine"),
    ] {
        let mut command = dir.command(&format!("judge ./p a.pas --lang {lang}"));
        let (status, printed, errors) = dir.finish(command.env("PATH", path));
        assert!(status == 2 && printed.is_empty() && errors.contains(reason), "{errors}");
    }
}

#[test]
fn a_shells_own_limit_or_no_room_to_write_is_no_verdict() {
    let dir = one_test();
    for (limit, program, reason) in [
        ("-s 8192", "sh -c 'kill -SEGV $$'", "ulimit"),
        ("-v 900000", "sh -c 'kill -SEGV $$'", "ulimit"),
        // Files may hold 4 KB, which to a writer is a full disk.
        ("-f 8", "true", "temporary folder"),
    ] {
        let script = format!("trap '' XFSZ; ulimit {limit}; exec \"$0\" judge ./p -- {program}");
        let (status, _, errors) = dir.finish(Command::new("sh").args(["-c", &script, CONTEST]));
        assert!(status == 2 && errors.contains(reason), "{limit}: {errors}");
    }
}

#[test]
fn named_files_are_suggested_and_never_the_users_own() {
    let dir = TestDir::echoes(
        PLAIN,
        [1],
        &[("input.txt", "mine"), ("a.sh", "cp 'input.txt' 'output.txt'")],
    );
    assert!(note(&dir.report("judge", "./p -- sh a.sh")).ends_with("--files input.txt output.txt"));
    dir.judge("./p --files input.txt output.txt -- sh a.sh", "AC");
    assert_eq!(dir.read("input.txt"), "mine");
}

#[test]
fn a_flaky_program_is_called_so_and_not_shrunk() {
    let report = TestDir::new(&[]).judge("runner -- sh -c 'echo $$'", "WA");
    has(note(&report), &["from run to run"]);
    assert_eq!(report["counterexample"]["input"], own_file("problems/runner-up/samples/1.in"));
}

#[test]
fn an_input_of_the_users_is_tidied_shown_and_held_to_the_statement() {
    let dir = TestDir::new(&[("good.in", "\u{feff}3 \r\n3  3 3"), ("bad.in", "3\n3 3 0\n")]);
    dir.says("judge pens --input good.in -- echo 2", 0, &["Pen 2 runs dry first"]);
    dir.refuses("judge pens --input bad.in -- echo 2", "bad.in:2:5");
}
