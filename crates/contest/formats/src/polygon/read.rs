//! Reads a Polygon package from its `problem.xml`, and a Polygon contest from its `contest.xml`.

use anyhow::{Result, bail, ensure};
use contest_files::Folder;
use contest_problem::{Doubt, NamedFiles, PartialPoints, PlannedTest, ProblemAsRead, TestGroup};

use super::testset::PolygonTestset;
use super::{groups, programs};
use crate::cms;
use crate::settings::{self, BYTES_PER_MEGABYTE, invalid, last_component, unsupported};
use crate::xml::{self, Element, attribute};

/// The file that lists the problems of a whole contest.
pub const CONTEST_FILE: &str = "contest.xml";

/// An XML element that affects scoring, with the children and attributes that we allow in it. We
/// allow a name if we implement it, or if it cannot change a score. Both lists are separated by
/// white space.
struct KnownElement {
    tag: &'static str,
    children: &'static str,
    attributes: &'static str,
}

const KNOWN_ELEMENTS: [KnownElement; 7] = [
    KnownElement {
        tag: "problem",
        children: "assets checker documents executable files interactor judging materials names \
            properties solution solutions statements stresses tags testset tutorials",
        attributes: "revision short-name url",
    },
    KnownElement {
        tag: "judging",
        children: "testset",
        attributes: "cpu-name cpu-speed input-file output-file run-count \
            treat-points-from-checker-as-percent",
    },
    KnownElement {
        tag: "testset",
        children: "answer-path-pattern groups input-path-pattern memory-limit output-path-pattern \
            test-count tests time-limit",
        attributes: "name",
    },
    KnownElement {
        tag: "test",
        children: "",
        attributes: "cmd description from-file group method points sample testset verdict",
    },
    KnownElement {
        tag: "group",
        children: "dependencies",
        attributes: "feedback-policy name points points-policy",
    },
    KnownElement {
        tag: "assets",
        children: "asset checker interactor programs solution solutions validator validators",
        attributes: "",
    },
    KnownElement {
        tag: "checker",
        children: "binary copy source testset",
        attributes: "name type",
    },
];

/// Reads the package whose `problem.xml` is at the root of `folder`.
pub fn read(folder: &Folder) -> Result<ProblemAsRead> {
    let root = xml::read(folder, "problem.xml")?;
    refuse_unsupported(&root)?;
    let testset = PolygonTestset::find(&root)?;
    let mut tests = testset.read_tests(folder, &root)?;
    if programs::checker_asks_for_group(folder, &root)? {
        testset.pass_groups_to_checker(&mut tests);
    }
    let test_count = tests.len();
    let lacks_answers = tests.iter().any(|test| test.answer.is_none());
    let (root_group, partial_points) = read_scoring(folder, &root, &testset, tests)?;

    let mut problem = ProblemAsRead::new(root_group);
    problem.title =
        xml::first(&root, "name").and_then(|name| attribute(name, "value")).map(String::from);
    problem.checker = programs::checker(folder, &root, partial_points)?;
    let input_file = judging_attribute(&root, "input-file").unwrap_or_default();
    let output_file = judging_attribute(&root, "output-file").unwrap_or_default();
    problem.files = NamedFiles::new(input_file, output_file)?;
    problem.interactor = programs::interactor(folder, &root)?;
    if problem.interactor.is_some() {
        // In an interactive problem, only the interactor uses the named files. The solution uses
        // its standard streams.
        problem.files = NamedFiles::default();
    }
    problem.graders = programs::graders(folder, &root)?;
    // A flag may change `files` later, but the reference solution keeps using these files.
    problem.solution_files = problem.files.clone();
    problem.states_max_score = problem.full_score().is_some();
    problem.examples = programs::examples(folder, &root);
    if lacks_answers {
        problem.solution = programs::main_solution(folder, &root)?;
    }
    // An input after the last listed test suggests that `problem.xml` is out of date.
    if let Some(file) = testset.find_input(folder, test_count + 1)? {
        problem.doubts.push(Doubt::UnlistedTest(file.path.clone()));
    }
    let megabytes = testset.number("memory-limit")? / BYTES_PER_MEGABYTE;
    let milliseconds = testset.number("time-limit")?;
    settings::set_limits(&mut problem, Some(milliseconds / 1000.0), Some(megabytes))?;
    Ok(problem)
}

fn judging_attribute<'a>(root: &'a Element, name: &str) -> Option<&'a str> {
    attribute(xml::first(root, "judging")?, name)
}

fn refuse_unsupported(root: &Element) -> Result<()> {
    let runs_once = judging_attribute(root, "run-count").is_none_or(|count| count == "1");
    ensure!(runs_once, unsupported("run-count"));
    ensure!(xml::find(root, "tag", "value", "run-twice").is_none(), unsupported("run-twice"));
    for known in KNOWN_ELEMENTS {
        let mut elements = xml::all(root, known.tag);
        if root.name == known.tag {
            elements.push(root);
        }
        for element in elements {
            xml::refuse_unknown(element, known.children, known.attributes)?;
        }
    }
    Ok(())
}

/// Sorts `tests` into groups. Returns the root group, and the scale of the checker's partial
/// points.
///
/// The points normally come from `problem.xml`. A package that was made for the CMS judge may have
/// them only in `cms_conf.py`.
fn read_scoring(
    folder: &Folder,
    root: &Element,
    testset: &PolygonTestset,
    tests: Vec<PlannedTest>,
) -> Result<(TestGroup<PlannedTest>, PartialPoints)> {
    let xml_has_points = tests.iter().any(|test| test.points > 0.0) || testset.has_group_points();
    let cms_conf = folder.text(cms::SETTINGS_PATH)?.unwrap_or_default();
    // Our own export of a pass-or-fail problem has dummy points, which `UNSCORED_MARK` flags.
    if !xml_has_points
        && !cms_conf.starts_with(cms::UNSCORED_MARK)
        && let Some(score_type) = cms::ScoreType::from_cms_conf(&cms_conf)?
    {
        return Ok((score_type.group(tests)?, PartialPoints::OutOf(1.0)));
    }
    let is_percent =
        judging_attribute(root, "treat-points-from-checker-as-percent") == Some("true");
    let partial_points =
        if is_percent { PartialPoints::OutOf(100.0) } else { PartialPoints::Points };
    Ok((groups::read(testset, tests, is_percent)?, partial_points))
}

/// Returns the label (such as `A`) and the files of each problem that `contest.xml` lists.
pub fn read_contest(folder: &Folder) -> Result<Vec<(String, Folder)>> {
    let root = xml::read(folder, CONTEST_FILE)?;
    let mut problems = Vec::new();
    for problem in xml::all(&root, "problem") {
        let (Some(label), Some(url)) = (attribute(problem, "index"), attribute(problem, "url"))
        else {
            bail!(invalid("<problem>"));
        };
        let name = last_component(url.trim_end_matches('/'));
        problems.push((label.to_uppercase(), folder.below(&format!("problems/{name}"))));
    }
    Ok(problems)
}
