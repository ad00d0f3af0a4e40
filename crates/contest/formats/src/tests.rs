//! Each format reads back what it wrote.

use std::fs;

use anyhow::Result;
use contest_files::Folder;
use contest_problem::{Checker, Input, Problem, TestGroup};
use tempfile::TempDir;

use crate::{Entries, Format, Package, write};

fn load(entries: Entries) -> Result<(Problem, TempDir)> {
    let folder = tempfile::tempdir()?;
    for (path, bytes) in entries {
        fs::create_dir_all(folder.path().join(&path).parent().unwrap())?;
        fs::write(folder.path().join(path), bytes)?;
    }
    let read = crate::read(Folder::open(folder.path(), true)?, "p", false)?.problem;
    let problem = read.map(|test| match &test.input {
        Input::Given(input) => Some(test.with(input.clone(), test.answer.clone()?)),
        _ => None,
    });
    Ok((problem, folder))
}

fn entries(files: &[(&str, &str)]) -> Entries {
    files.iter().map(|(name, text)| (name.to_string(), text.as_bytes().to_vec())).collect()
}

/// For each group with points: those, and the inputs that have to pass to earn them.
fn subtasks(problem: &Problem) -> Vec<(f64, String)> {
    let groups = problem.tests.all_groups();
    let paid =
        groups.iter().filter(|group| !group.tests.is_empty() && group.scoring.points > Some(0.0));
    let subtask = |group: &&TestGroup| {
        let is_needed =
            |one: &&&TestGroup| group.scoring.needs.contains(&one.name) || one.name == group.name;
        let tests = groups.iter().filter(is_needed).flat_map(|one| &one.tests);
        (group.scoring.points.unwrap(), tests.map(|test| test.input.text().unwrap()).collect())
    };
    paid.map(subtask).collect()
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
    for name in [Format::Kattis, Format::Polygon, Format::Dmoj] {
        let (copy, _folder) = load(write(&package, name).unwrap().entries).unwrap();
        assert_eq!(subtasks(&copy), subtasks(&problem), "{name}");
        assert_eq!((copy.limits, copy.full_score()), (problem.limits, Some(100.0)), "{name}");
        assert_eq!(copy.samples()[0].answer.text().unwrap(), "0\n", "{name}");
        assert!(name == Format::Dmoj || copy.title == problem.title, "{name}");
        let has_tolerance = match &copy.checker {
            Checker::Words(how) => how.relative_error == Some(1e-4),
            Checker::Program(own, _) => {
                own.files[0].1.text().unwrap().contains("RELATIVE_ERROR = 1e-4")
            }
        };
        assert!(has_tolerance, "{name}");
    }
}

#[test]
fn a_kattis_tolerance_reaches_every_format() {
    for (flags, kept) in [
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
            (Format::Polygon, "check.cpp", kept),
            (Format::Dmoj, "check.cpp", kept),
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
            for (name, mark) in names.split(' ').zip(["?", "!"]) {
                files.insert(name.replace('#', number), format!("{number}{mark}").into());
            }
        }
        let (problem, _folder) = load(files).unwrap();
        let tests = problem.tests.all_tests().into_iter();
        let texts =
            Vec::from_iter(tests.map(|one| one.input.text().unwrap() + one.answer.text().unwrap()));
        assert_eq!(texts, ["9?\n9!", "10?\n10!"], "{names}");
    }
}

#[test]
fn what_cannot_be_judged_rightly_is_refused_by_name() {
    let xml = "<problem><judging run-count='2'/></problem>";
    let aliases = (1..40).map(|at| format!("k{at}: &a{at} [\t*a{0},\t*a{0}]\n", at - 1));
    let refuses = |more: &[(&str, &str)], reason: &str| {
        let test = [("data/secret/1.in", "1"), ("data/secret/1.ans", "1"), ("readme", "")];
        let error = load(entries(&[&test, more].concat())).err().unwrap();
        assert!(format!("{error:#}").contains(reason), "{reason}: {error:#}");
    };
    refuses(
        &[("problem.yaml", "validation: default"), ("output_validators/v/run", "")],
        "validator",
    );
    refuses(
        &[("problem.yaml", "type: scoring"), ("data/testdata.yaml", "max_score: 5")],
        "max_score",
    );
    for (name, text, reason) in [
        ("2.in", "", "2.in has no answer"),
        ("data/secret/1.in.txt", "", "same test"),
        ("check.exe", "", "check.exe"),
        ("interactor.exe", "", "interactor.exe"),
        ("problem.toml", "second = 1", "line 1: there is no key second"),
        ("problem.toml", "tolerance = 1e6", "from 0 to 1"),
        ("problem.toml", "seconds = '1'", "wrong kind"),
        ("problem.toml", "[[group]]\nname = 'a'\nseconds = 1", "above the first"),
        ("problem.toml", "[[group]]\nname = 'a'\ntests = '1-2'", "test 2"),
        ("problem.xml", "<problem><assets><scorer/></assets></problem>", "<scorer>"),
        ("problem.yaml", "timelimit: 3", "timelimit"),
        ("problem.yaml", &"[".repeat(100_000), "problem.yaml"),
        ("problem.yaml", &"- ".repeat(100_000), "too deeply"),
        ("problem.yaml", &format!("k0: &a0 x\n{}", String::from_iter(aliases)), "aliases"),
        ("task.yaml", "output_only_testcases: 1", "output_only_testcases"),
        ("problem.toml", "[[group]]\nname = 'secret'\nneeds = ['x']", "needs x"),
        ("problem.toml", "shape = 'n=5..9'", "1.in does not fit"),
        ("problem.yaml", "validation: custom", "output_validators"),
        ("problem.yaml", "type: [pass-fail, multi-pass]", "multi-pass"),
        ("problem.yaml", "validator_flags: sorted", "sorted"),
        ("problem.yaml", "limits: {memory: 0}", "memory limit"),
        ("init.yml", "generator: gen.cpp", "generator"),
        ("init.yml", "checker: linecount", "linecount"),
        ("task.yaml", "output_only: true", "output_only"),
        ("problem.xml", xml, "run-count"),
        ("problem.xml", &"<a>".repeat(100_000), "problem.xml"),
    ] {
        refuses(&[(name, text)], reason);
    }
}
