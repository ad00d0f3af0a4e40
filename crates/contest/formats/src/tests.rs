//! Tests of the readers and the writers, on small folders.

use std::fs;

use anyhow::Result;
use contest_files::Folder;
use contest_problem::{Checker, Input, Problem};
use tempfile::TempDir;

use crate::{Entries, Format, Package, write};

/// Writes `entries` to a temporary folder, and reads the problem from it. The caller must keep the
/// returned folder, because the problem reads its test files lazily.
fn load(entries: Entries) -> Result<(Problem, TempDir)> {
    let folder = tempfile::tempdir()?;
    for (path, bytes) in entries {
        fs::create_dir_all(folder.path().join(&path).parent().unwrap())?;
        fs::write(folder.path().join(path), bytes)?;
    }
    let read = crate::read(Folder::open(folder.path(), true)?, "p", false)?.problem;
    // Keep only the tests whose input and answer are both files, since nothing is generated here.
    let problem = read.map(|test| match &test.input {
        Input::Given(input) => Some(test.with(input.clone(), test.answer.clone()?)),
        _ => None,
    });
    Ok((problem, folder))
}

fn entries(files: &[(&str, &str)]) -> Entries {
    files.iter().map(|(name, text)| (name.to_string(), text.as_bytes().to_vec())).collect()
}

/// Returns, for each group with points, its points and the concatenated inputs of the tests that
/// must pass to earn them.
fn subtasks(problem: &Problem) -> Vec<(f64, String)> {
    let groups = problem.tests.all_groups();
    let mut subtasks = Vec::new();
    for group in &groups {
        if group.tests.is_empty() || group.scoring.points <= Some(0.0) {
            continue;
        }
        let required = groups
            .iter()
            .filter(|needed| {
                needed.name == group.name || group.scoring.needs.contains(&needed.name)
            })
            .flat_map(|needed| &needed.tests);
        let inputs = required.map(|test| test.input.text().unwrap()).collect();
        subtasks.push((group.scoring.points.unwrap(), inputs));
    }
    subtasks
}

#[test]
fn each_format_reads_back_what_it_wrote() {
    let settings = "title = \"A <'b'>\"\nseconds = 1.5\nmegabytes = 64\ntolerance = 1e-4\n\
        [[group]]\nname = 'a'\npoints = 12.5\n[[group]]\nname = 'b'\npoints = 87.5\nneeds = ['a']";
    let tests = [("samples/1", "0\n"), ("a/1", "1\n"), ("a/2", "2\n"), ("b/1", "3\n")];
    let mut files = entries(&[("problem.toml", settings)]);
    for (name, text) in tests {
        files.extend(["in", "ans"].map(|end| (format!("{name}.{end}"), text.into())));
    }
    let (problem, _folder) = load(files).unwrap();
    assert_eq!(subtasks(&problem), [(12.5, "1\n2\n".into()), (87.5, "1\n2\n3\n".into())]);
    let package = Package::new(&problem, true).unwrap();
    for format in [Format::Kattis, Format::Polygon, Format::Dmoj] {
        let (copy, _folder) = load(write(&package, format).unwrap().entries).unwrap();
        assert_eq!(subtasks(&copy), subtasks(&problem), "{format}");
        assert_eq!((copy.limits, copy.full_score()), (problem.limits, Some(100.0)), "{format}");
        assert_eq!(copy.samples()[0].answer.text().unwrap(), "0\n", "{format}");
        assert!(format == Format::Dmoj || copy.title == problem.title, "{format}");
        let has_tolerance = match &copy.checker {
            Checker::Words(comparison) => comparison.relative_error == Some(1e-4),
            Checker::Program(checker, _) => {
                checker.source().unwrap().text().unwrap().contains("RELATIVE_ERROR = 1e-4")
            }
        };
        assert!(has_tolerance, "{format}");
    }
}

#[test]
fn a_kattis_tolerance_reaches_every_format() {
    for (flags, constants) in [
        (
            "float_tolerance 1e-3",
            "ABSOLUTE_ERROR = 1e-3;\nstatic const double RELATIVE_ERROR = 1e-3;",
        ),
        (
            "float_absolute_tolerance 1e-3",
            "ABSOLUTE_ERROR = 1e-3;\nstatic const double RELATIVE_ERROR = 0;",
        ),
    ] {
        let config = format!("validator_flags: {flags}\n");
        let files =
            [("problem.yaml", &*config), ("data/secret/1.in", "1"), ("data/secret/1.ans", "1")];
        let (problem, _folder) = load(entries(&files)).unwrap();
        let package = Package::new(&problem, false).unwrap();
        for (format, file, text) in [
            (Format::Kattis, "problem.yaml", &*config),
            (Format::Polygon, "check.cpp", constants),
            (Format::Dmoj, "check.cpp", constants),
        ] {
            let written =
                String::from_utf8(write(&package, format).unwrap().entries.remove(file).unwrap())
                    .unwrap();
            assert!(written.contains(text), "{flags}: {file}");
        }
    }
}

#[test]
fn polygon_groups_may_have_any_names() {
    let xml = "<problem><testset name='tests'><time-limit>1000</time-limit>\
        <memory-limit>9000000</memory-limit><test-count>3</test-count>\
        <input-path-pattern>%d</input-path-pattern><answer-path-pattern>%d.a</answer-path-pattern>\
        <tests><test group='samples' points='10'/><test group='tests' points='30'/>\
        <test group='stress' points='60'/></tests></testset></problem>";
    let mut files = entries(&[("problem.xml", xml)]);
    for number in ["1", "2", "3"] {
        files.extend(entries(&[(number, number), (&format!("{number}.a"), "")]));
    }
    let (problem, _folder) = load(files).unwrap();
    assert_eq!(subtasks(&problem), [(10.0, "1".into()), (30.0, "2".into()), (60.0, "3".into())]);
    assert!(problem.samples().is_empty());
}

#[test]
fn inputs_find_their_answers_in_any_naming() {
    // Each item is the input's path and the answer's path. `#` stands for the test's number.
    for names in [
        "#.in #.ans",
        "t.#.in t.#.out",
        "00#.dat 00#.ans",
        "tests/# tests/#.a",
        "input/input#.txt output/output#.txt",
        "in/#.in out/#.out",
        "in#.txt ans#.txt",
        "A.in# A.ans#",
        "Test0#/SUM.INP Test0#/SUM.OUT",
        "#.in.txt #.out.txt",
        "#_input.in #_input.ans",
        "x/input_#.txt x/output#.txt",
        "test#.txt test#.ans",
        "#.i #.o",
        "input.# output.#",
        "Input/# Output/#",
    ] {
        let mut files = entries(&[("readme.txt", ""), ("a.out", ""), ("sol.cpp", "")]);
        for number in ["10", "9"] {
            // Each input ends with `?` and each answer with `!`, so that a swap would show.
            for (name, mark) in names.split(' ').zip(["?", "!"]) {
                files.insert(name.replace('#', number), format!("{number}{mark}").into());
            }
        }
        let (problem, _folder) = load(files).unwrap();
        let tests = problem.tests.all_tests().into_iter();
        let texts: Vec<_> =
            tests.map(|test| test.input.text().unwrap() + test.answer.text().unwrap()).collect();
        assert_eq!(texts, ["9?\n9!", "10?\n10!"], "{names}");
    }
}

/// Asserts that a folder with one test and `files` is refused, with `reason` in the error.
#[track_caller]
fn assert_refused(files: &[(&str, &str)], reason: &str) {
    let test = [("data/secret/1.in", "1"), ("data/secret/1.ans", "1"), ("readme", "")];
    let error = load(entries(&[&test, files].concat())).err().unwrap();
    assert!(format!("{error:#}").contains(reason), "{reason}: {error:#}");
}

#[test]
fn an_input_without_an_answer_is_refused() {
    assert_refused(&[("2.in", "")], "2.in has no answer");
}

#[test]
fn two_inputs_for_one_test_are_refused() {
    assert_refused(&[("data/secret/1.in.txt", "")], "same test");
}

#[test]
fn a_jury_program_without_its_source_is_refused() {
    assert_refused(&[("check.exe", "")], "check.exe");
    assert_refused(&[("interactor.exe", "")], "interactor.exe");
}

#[test]
fn a_mistake_in_problem_toml_is_named() {
    for (text, reason) in [
        ("second = 1", "line 1: there is no key second"),
        ("tolerance = 1e6", "from 0 to 1"),
        ("seconds = '1'", "wrong kind"),
        ("[[group]]\nname = 'a'\nseconds = 1", "above the first"),
        ("[[group]]\nname = 'a'\ntests = '1-2'", "test 2"),
        ("[[group]]\nname = 'secret'\nneeds = ['x']", "needs x"),
    ] {
        assert_refused(&[("problem.toml", text)], reason);
    }
}

#[test]
fn an_input_that_does_not_fit_the_shape_is_refused() {
    assert_refused(&[("problem.toml", "shape = 'n=5..9'")], "1.in does not fit");
}

#[test]
fn a_kattis_validator_has_to_agree_with_the_settings() {
    assert_refused(
        &[("problem.yaml", "validation: default"), ("output_validators/v/run", "")],
        "validator",
    );
    assert_refused(&[("problem.yaml", "validation: custom")], "output_validators");
}

#[test]
fn a_kattis_group_may_not_use_the_keys_of_another_version() {
    assert_refused(
        &[("problem.yaml", "type: scoring"), ("data/testdata.yaml", "max_score: 5")],
        "max_score",
    );
}

#[test]
fn an_unsupported_setting_is_refused_by_name() {
    for (file, text, reason) in [
        ("problem.xml", "<problem><assets><scorer/></assets></problem>", "<scorer>"),
        ("problem.xml", "<problem><judging run-count='2'/></problem>", "run-count"),
        ("problem.yaml", "timelimit: 3", "timelimit"),
        ("problem.yaml", "type: [pass-fail, multi-pass]", "multi-pass"),
        ("problem.yaml", "validator_flags: sorted", "sorted"),
        ("task.yaml", "output_only_testcases: 1", "output_only_testcases"),
        ("task.yaml", "output_only: true", "output_only"),
        ("init.yml", "generator: gen.cpp", "generator"),
        ("init.yml", "checker: linecount", "linecount"),
    ] {
        assert_refused(&[(file, text)], reason);
    }
}

#[test]
fn a_memory_limit_of_zero_is_refused() {
    assert_refused(&[("problem.yaml", "limits: {memory: 0}")], "memory limit");
}

#[test]
fn settings_that_are_nested_too_deeply_are_refused() {
    assert_refused(&[("problem.yaml", &"[".repeat(100_000))], "problem.yaml");
    assert_refused(&[("problem.yaml", &"- ".repeat(100_000))], "too deeply");
    assert_refused(&[("problem.xml", &"<a>".repeat(100_000))], "problem.xml");
}

#[test]
fn aliases_that_expand_exponentially_are_refused() {
    let mut text = String::from("k0: &a0 x\n");
    for level in 1..40 {
        text += &format!("k{level}: &a{level} [\t*a{0},\t*a{0}]\n", level - 1);
    }
    assert_refused(&[("problem.yaml", &text)], "aliases");
}
