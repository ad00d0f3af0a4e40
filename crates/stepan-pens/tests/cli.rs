//! The `stepan-pens` command. Set `SNAPSHOTS=overwrite` to renew `cli.txt`.

use std::process::Output;

use snapbox::cmd::Command;
use snapbox::{assert_data_eq, file};

const PROGRAM: &str = env!("CARGO_BIN_EXE_stepan-pens");

/// Runs the command, and shows its arguments, input, output and exit status.
fn transcript(arguments: &str, input: &str) -> String {
    let run = Command::new(PROGRAM).args(arguments.split_whitespace()).stdin(input).assert();
    let Output { status, stdout, stderr } = run.get_output();
    let stdout = String::from_utf8_lossy(stdout);
    let stderr: String =
        String::from_utf8_lossy(stderr).lines().map(|line| format!("(stderr) {line}\n")).collect();
    let input = format!("{input:?}");
    format!("$ {arguments} < {input:.60}\n{stdout}{stderr}exit {}\n\n", status.code().unwrap())
}

#[test]
fn transcripts_match_the_snapshot() {
    let huge = format!("700\n{}", "1000000000000000000 ".repeat(700));
    let transcripts = [
        transcript("samples/2.in", ""),
        transcript("- --explain", "3\n3 3 3\n"),
        transcript("--explain", "7\n2 2 2 2 2 2 1\n"),
        transcript("--explain", &huge),
        transcript("", "Pens\n1\n5\n"),
        transcript("", "5\n5 4 5\n"),
        transcript("", "3\n3 3 1e9\n"),
        transcript("", "3\n1,500 20 30\n"),
        transcript("", "100000001\n"),
        transcript("--strict", "50001\n"),
        transcript("--strict", "1\n1000000001\n"),
        transcript("--strict", "1\n1000000000\n"),
        transcript("samples", ""),
        transcript("--help", ""),
        transcript("--version", ""),
        transcript("--teams 4", ""),
        transcript("one.in two.in", ""),
    ];
    assert_data_eq!(transcripts.concat(), file!["cli.txt"].raw());
}

#[test]
fn a_missing_file_is_named_without_control_codes() {
    let run = Command::new(PROGRAM).arg("no\u{1b}c.in").assert().code(1).stdout_eq("");
    assert!(run.get_output().stderr.starts_with(br"error: no\u{1b}c.in: cannot open: "));
}

#[cfg(target_os = "linux")]
mod linux {
    use std::io::Write;
    use std::process::Stdio;

    use super::*;

    /// A shell that runs `script`, with the command's path in `$0`.
    fn shell(script: &str) -> Command {
        Command::new("sh").args(["-c", script, PROGRAM])
    }

    #[test]
    fn a_failed_write_is_an_error() {
        let run = shell(r#""$0" samples/1.in > /dev/full"#).assert();
        run.code(1).stderr_eq("error: cannot write the answer: [..]\n");
    }

    #[test]
    fn closed_pipes_cause_no_panic() {
        let mut command = std::process::Command::new(PROGRAM);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        drop((child.stdout.take(), child.stderr.take()));
        child.stdin.take().unwrap().write_all(b"1 1").unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }

    #[test]
    fn twenty_million_pens_fit_in_64_megabytes() {
        let input = "{ echo 20000000; yes 9 | head -n 19999999; echo 1; }";
        let run = shell(&format!(r#"{input} | (ulimit -v 65536; exec "$0")"#)).assert();
        run.success().stdout_eq("20000000\n");
    }
}
