//! What a student reads, in each language.

use std::fs;

use crate::harness::*;

/// Commands, names and codes stay English, but never three plain words in a row.
#[track_caller]
fn assert_translated(printed: &str) {
    assert!(!printed.is_ascii(), "nothing is translated:\n{printed}");
    assert!(!printed.contains(['{', '}', '$', '\\']), "a placeholder is left:\n{printed}");
    for line in printed.lines().filter(|line| !line.contains("contest ")) {
        let words: Vec<&str> =
            line.split(' ').map(|word| word.trim_end_matches([',', '.'])).collect();
        let is_english =
            |word: &&str| word.len() > 1 && word.bytes().all(|b| b.is_ascii_alphabetic());
        assert!(!words.windows(3).any(|three| three.iter().all(is_english)), "{line}");
    }
}

#[test]
fn a_failed_print_is_reported_unless_the_reader_has_left() {
    let dir = TestDir::new(&[]);
    let run = |stdout: std::process::Stdio| dir.finish(dir.command("hint pens").stdout(stdout));
    // A socket that is shut down stays so, even if another test's child has inherited its peer.
    let (socket, _peer) = std::os::unix::net::UnixStream::pair().unwrap();
    socket.shutdown(std::net::Shutdown::Write).unwrap();
    assert_eq!(run(std::os::fd::OwnedFd::from(socket).into()), (2, "".into(), "".into()));
    has(run(fs::File::create("/dev/full").unwrap().into()).2, &["error: cannot print"]);
}

#[test]
fn statements_hints_and_reports_are_translated() {
    let dir = TestDir::new(&[]);
    for (problem, lang) in PROBLEMS.into_iter().flat_map(|one| [(one, "ru"), (one, "kk")]) {
        assert_translated(&dir.run(&format!("statement {problem} --lang {lang}"), 0));
        assert_translated(&dir.run(&format!("judge {problem} --lang {lang} --samples -- echo"), 1));
        let line = |number: u32| format!("hint {problem} {number} --lang {lang}");
        let is_last = |&number: &u32| {
            let hint = dir.run(&line(number), 0);
            assert_translated(&hint);
            !hint.contains(&line(number + 1))
        };
        let count = (1..=4).find(is_last).unwrap();
        assert!(count >= 3 && dir.run(&line(count + 1), 2).is_empty());
    }
}

#[test]
fn the_report_reads_well_in_each_language() {
    let dir = TestDir::new(&[]);
    dir.build(&in_crate("problems/stepan-pens/solutions/wrong/sunday_trap.rs"));
    let reports = ["en", "ru", "kk"].map(|lang| {
        let report = dir.run(&format!("judge pens --time-limit 30 --lang {lang} -- ./program"), 1);
        // The line of measurements differs from run to run.
        let lines = report.split_inclusive('\n');
        String::from_iter(lines.filter(|line| !line.contains("CPU") && !line.contains("процессор")))
    });
    snapbox::assert_data_eq!(reports.join("\n====\n"), snapbox::file!["reports.txt"].raw());
}

#[test]
fn the_locale_chooses_for_people_but_not_for_json() {
    let dir = TestDir::new(&[]);
    for (locale, word) in [("ru_RU.UTF-8", "Входные"), ("kk_KZ", "Кіріс"), ("de_DE", "Input")]
    {
        let print = |line| dir.finish(dir.command(line).env("LC_ALL", locale)).1;
        has(print("statement pens"), &[word]);
        assert!(has(print("judge pens --json --samples -- echo"), &["runs dry"]).is_ascii());
    }
}

fn short_solutions_are_accepted(languages: &[&str]) {
    let dir = TestDir::new(&[]);
    for problem in PROBLEMS {
        for language in languages {
            let source = dir.run(&format!("solution {problem} {language}"), 0);
            assert!(source.lines().count() <= 60);
            dir.put(&format!("a.{language}"), source);
            let line = format!("{problem} a.{language} --time-limit 30 --stress 30");
            let report = dir.judge(&line, "AC");
            assert!(report["findings"][0].is_null() && report["caveat"].is_null(), "{report}");
        }
    }
}

#[test]
fn short_rust_solutions_are_accepted() {
    short_solutions_are_accepted(&["rs"]);
}

#[test]
#[ignore = "needs their compilers"]
fn the_other_short_solutions_are_accepted() {
    short_solutions_are_accepted(&["cpp", "py", "pas", "java"]);
}
