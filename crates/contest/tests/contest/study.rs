//! What a student reads, in each language.

use std::fs;
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;

use crate::harness::*;

/// Commands, names and codes stay English, but never three plain words in a row.
#[track_caller]
fn assert_translated(printed: &str) {
    assert!(!printed.is_ascii(), "nothing is translated:\n{printed}");
    assert!(!printed.contains(['{', '}', '$', '\\']), "a placeholder is left:\n{printed}");
    for line in printed.lines().filter(|line| !line.contains("contest ")) {
        let words: Vec<&str> =
            line.split(' ').map(|word| word.trim_end_matches([',', '.'])).collect();
        for window in words.windows(3) {
            assert!(!window.iter().all(|word| is_english(word)), "{line}");
        }
    }
}

fn is_english(word: &str) -> bool {
    word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_alphabetic())
}

#[test]
fn nothing_is_reported_once_the_reader_of_the_output_has_left() {
    let dir = TestDir::new(&[]);
    // A socket that is shut down stays so, even if another test's child has inherited its peer.
    let (socket, _peer) = UnixStream::pair().unwrap();
    socket.shutdown(Shutdown::Write).unwrap();
    let output = dir.execute(dir.command("hint pens").stdout(OwnedFd::from(socket))).with_status(2);
    assert_eq!(output.stdout + &output.stderr, "");
}

#[test]
fn a_failed_print_is_reported() {
    let dir = TestDir::new(&[]);
    let full_disk = fs::File::create("/dev/full").unwrap();
    dir.execute(dir.command("hint pens").stdout(full_disk)).assert_refusal("error: cannot print");
}

/// Each built-in problem with each language but English.
fn translations() -> impl Iterator<Item = (&'static str, &'static str)> {
    BUILT_IN_PROBLEMS.into_iter().flat_map(|problem| [(problem, "ru"), (problem, "kk")])
}

#[test]
fn statements_are_translated() {
    let dir = TestDir::new(&[]);
    for (problem, lang) in translations() {
        assert_translated(&dir.run(&format!("statement {problem} --lang {lang}"), 0));
    }
}

#[test]
fn reports_are_translated() {
    let dir = TestDir::new(&[]);
    for (problem, lang) in translations() {
        assert_translated(&dir.run(&format!("judge {problem} --lang {lang} --samples -- echo"), 1));
    }
}

#[test]
fn every_hint_is_translated() {
    let dir = TestDir::new(&[]);
    for (problem, lang) in translations() {
        let command = |number: u32| format!("hint {problem} {number} --lang {lang}");
        let mut number = 1;
        // Each hint but the last gives the command for the next.
        loop {
            let hint = dir.run(&command(number), 0);
            assert_translated(&hint);
            if !hint.contains(&command(number + 1)) {
                break;
            }
            number += 1;
        }
        assert!((3..=4).contains(&number), "{problem} has {number} hints");
        assert_eq!(dir.run(&command(number + 1), 2), "");
    }
}

/// Leaves out the line of measurements, which differs from run to run.
fn without_measurements(report: &str) -> String {
    let lines = report.split_inclusive('\n');
    lines.filter(|line| !line.contains("CPU") && !line.contains("процессор")).collect()
}

#[test]
fn the_report_reads_well_in_each_language() {
    let dir = TestDir::new(&[]);
    dir.build_rust(&path_in_crate("problems/stepan-pens/solutions/wrong/sunday_trap.rs"));
    let mut reports = Vec::new();
    for lang in ["en", "ru", "kk"] {
        let report = dir.run(&format!("judge pens --time-limit 30 --lang {lang} -- ./program"), 1);
        reports.push(without_measurements(&report));
    }
    snapbox::assert_data_eq!(reports.join("\n====\n"), snapbox::file!["reports.txt"].raw());
}

fn printed_in_locale(locale: &str, line: &str) -> String {
    let dir = TestDir::new(&[]);
    dir.execute(dir.command(line).env("LC_ALL", locale)).stdout
}

#[test]
fn the_locale_chooses_the_language() {
    for (locale, word) in [("ru_RU.UTF-8", "Входные"), ("kk_KZ", "Кіріс"), ("de_DE", "Input")]
    {
        has(printed_in_locale(locale, "statement pens"), &[word]);
    }
}

#[test]
fn json_is_english_in_every_locale() {
    for locale in ["ru_RU.UTF-8", "kk_KZ", "de_DE"] {
        let json = printed_in_locale(locale, "judge pens --json --samples -- echo");
        assert!(has(json, &["runs dry"]).is_ascii());
    }
}

fn assert_short_solutions_are_accepted(languages: &[&str]) {
    let dir = TestDir::new(&[]);
    for problem in BUILT_IN_PROBLEMS {
        for language in languages {
            let source = dir.run(&format!("solution {problem} {language}"), 0);
            assert!(source.lines().count() <= 60);
            dir.put(&format!("a.{language}"), source);
            let line = format!("{problem} a.{language} --time-limit 30 --stress 30");
            let report = dir.judge(&line, "AC");
            assert_empty(&report["findings"]);
            assert_eq!(report.get("caveat"), None);
        }
    }
}

#[test]
fn short_rust_solutions_are_accepted() {
    assert_short_solutions_are_accepted(&["rs"]);
}

#[test]
#[ignore = "needs their compilers"]
fn the_other_short_solutions_are_accepted() {
    assert_short_solutions_are_accepted(&["cpp", "py", "pas", "java"]);
}
