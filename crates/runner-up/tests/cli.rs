//! The `runner-up` command. Set `SNAPSHOTS=overwrite` to renew `cli.txt`.

use std::process::Output;

use snapbox::cmd::Command;
use snapbox::{assert_data_eq, file};

const PROGRAM: &str = env!("CARGO_BIN_EXE_runner-up");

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

fn row(strengths: impl Iterator<Item = u64>) -> String {
    strengths.map(|strength| strength.to_string()).collect::<Vec<_>>().join(" ") + "\n"
}

#[test]
fn transcripts_match_the_snapshot() {
    let transcripts = [
        transcript("samples/2.in --explain", ""),
        transcript("--teams 2 --explain", "0 18446744073709551615"),
        transcript("--teams=4 --explain", "30 40 20 10"),
        transcript("--teams 1024 --explain", &row((0..1024).map(|i| u64::MAX - i * 389 % 1024))),
        transcript("", &row(1..=16)),
        transcript("", &row(100..=132)),
        transcript("", &row((1..=31).chain([7]))),
        transcript(
            "",
            &(1..=16).map(|team| format!("{}\t{team}\n", 900 - team)).collect::<String>(),
        ),
        transcript(
            "",
            &(1..=16).map(|pair| format!("{} {}\n", 2 * pair - 1, 2 * pair)).collect::<String>(),
        ),
        transcript("--strict", &row(969..=1000)),
        transcript("--strict", &row(970..=1001)),
        transcript("--strict", &row(0..=31)),
        transcript("--teams 3", ""),
        transcript("--teams 2097152", ""),
        transcript("--teams", ""),
        transcript("--help", ""),
    ];
    assert_data_eq!(transcripts.concat(), file!["cli.txt"].raw());
}
