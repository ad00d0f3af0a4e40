//! The `oscar-votes` command. Set `SNAPSHOTS=overwrite` to renew `cli.txt`.

use std::process::Output;

use snapbox::cmd::Command;
use snapbox::{assert_data_eq, file};

const PROGRAM: &str = env!("CARGO_BIN_EXE_oscar-votes");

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

/// The input whose counts are all ones, with these lengths.
fn ones(lengths: [usize; 5]) -> String {
    let longest = lengths.into_iter().max().unwrap();
    let column = |place| lengths.iter().filter(|&&length| length > place).count().to_string();
    let total: String = (0..longest).rev().map(column).collect();
    format!("{total}\n{}\n", "1".repeat(lengths.iter().sum()))
}

#[test]
fn transcripts_match_the_snapshot() {
    let big = "1234567890".repeat(5);
    let transcripts = [
        transcript("samples/2.in --explain", ""),
        transcript("samples/3.in --explain", ""),
        transcript("--explain", "7\n22111\n"),
        transcript(
            "--explain",
            &format!("{}67\n9{}111\n", &big[..44], &format!("{}55", &big[..44])),
        ),
        transcript("--explain", &ones([1, 2, 3, 4, 5])),
        transcript("--explain", &ones([9000, 500, 300, 150, 50])),
        transcript("", "7\n12111\n"),
        transcript("", "12385710102\n300\n"),
        transcript("", "6\n012111\n"),
        transcript("", "4\n11111\n"),
        transcript("", "6\n1 2 1 1 1\n"),
        transcript("", "6\n"),
        transcript("", "5\n11111\n"),
        transcript("--strict", "5\n11111\n"),
        transcript("--strict", "6\n11111\n"),
        transcript("--strict", "6\n11112\n"),
        transcript("--strict", &ones([10; 5])),
        transcript("--strict", &format!("6\n1{big}\n")),
    ];
    assert_data_eq!(transcripts.concat(), file!["cli.txt"].raw());
}
