//! Polygon's package format, which ejudge and CMS import.

use std::io;

use anyhow::Result;
use contest_problem::{Lang, SAMPLES, Test, Verdict, by_group};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use crate::package::{Entries, Package};
use crate::statement::{html, latex};

/// A package is known as ours by this very text, so a change has to keep the old one known.
pub const CHECKER: &str = include_str!("check.cpp");

type Xml = Writer<Vec<u8>>;

pub fn entries(package: &Package) -> Result<Entries> {
    let mut entries = Entries::new();
    let mut add = |path: String, bytes: &[u8]| entries.insert(path, bytes.to_vec());
    add("problem.xml".into(), &problem_xml(package)?);
    add("check.cpp".into(), CHECKER.as_bytes());
    add("files/check.cpp".into(), CHECKER.as_bytes());
    add("files/cms_conf.py".into(), cms_settings(package).as_bytes());
    for (test, number) in tests(package).iter().zip(1..) {
        add(format!("tests/{number:02}"), &test.input);
        add(format!("tests/{number:02}.a"), &test.answer);
    }
    for statement in &package.statements {
        let language = language(statement.lang());
        add(format!("statements/{language}/problem.tex"), latex::polygon(statement).as_bytes());
        add(
            format!("statements/.html/{language}/problem.html"),
            html::page(std::slice::from_ref(statement)).as_bytes(),
        );
        for (sample, number) in package.problem.samples.iter().zip(1..) {
            add(format!("statements/{language}/example.{number:02}"), &sample.input);
            add(format!("statements/{language}/example.{number:02}.a"), &sample.answer);
        }
    }
    for program in &package.programs {
        add(format!("solutions/{}", program.file_name), program.source.as_bytes());
    }
    Ok(entries)
}

fn tests(package: &Package) -> Vec<Test> {
    [&package.problem.samples[..], &package.problem.tests].concat()
}

fn language(lang: Lang) -> &'static str {
    match lang {
        Lang::En => "english",
        Lang::Ru => "russian",
        Lang::Kk => "kazakh",
    }
}

/// CMS ignores `points`, and would share 100 evenly among all tests, the samples too.
fn cms_settings(package: &Package) -> String {
    let problem = package.problem;
    let groups: Vec<_> = match package.is_scored {
        true => problem.tests.iter().map(|test| [package.points(test) as usize, 1]).collect(),
        false => vec![[100, problem.tests.len()]],
    };
    format!(
        "# For CMS. Each pair is the points for a run of tests that must all pass, and its length.\n\
         datasets = {{\"tests\": {{\"score_type\": \"GroupMin\", \"score_type_parameters\": {:?}}}}}\n",
        [&[[0, problem.samples.len()]], &groups[..]].concat()
    )
}

fn element(
    xml: &mut Xml,
    name: &str,
    attributes: &[(&str, &str)],
    inside: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    xml.create_element(name)
        .with_attributes(attributes.iter().copied())
        .write_inner_content(inside)
        .map(drop)
}

fn empty(xml: &mut Xml, name: &str, attributes: &[(&str, &str)]) -> io::Result<()> {
    xml.create_element(name).with_attributes(attributes.iter().copied()).write_empty().map(drop)
}

fn problem_xml(package: &Package) -> Result<Vec<u8>> {
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 4);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("utf-8"), None)))?;
    element(
        &mut xml,
        "problem",
        &[("revision", "1"), ("short-name", package.setter.name)],
        |xml| {
            names_and_statements(xml, package)?;
            element(xml, "judging", &[("input-file", ""), ("output-file", "")], |xml| {
                element(xml, "testset", &[("name", "tests")], |xml| test_set(xml, package))
            })?;
            element(xml, "assets", &[], |xml| assets(xml, package))
        },
    )?;
    Ok([xml.into_inner(), b"\n".into()].concat())
}

fn names_and_statements(xml: &mut Xml, package: &Package) -> io::Result<()> {
    let titles = package.statements.iter().map(|one| (language(one.lang()), &*one.title));
    let mut titles =
        titles.chain(package.statements.is_empty().then_some(("english", package.title())));
    element(xml, "names", &[], |xml| {
        titles.try_for_each(|(language, title)| {
            empty(xml, "name", &[("language", language), ("value", title)])
        })
    })?;
    element(xml, "statements", &[], |xml| {
        for language in package.statements.iter().map(|one| language(one.lang())) {
            for (path, kind) in [
                (format!("statements/{language}/problem.tex"), "application/x-tex"),
                (format!("statements/.html/{language}/problem.html"), "text/html"),
            ] {
                empty(
                    xml,
                    "statement",
                    &[
                        ("charset", "UTF-8"),
                        ("language", language),
                        ("path", &path),
                        ("type", kind),
                    ],
                )?;
            }
        }
        Ok(())
    })
}

fn test_set(xml: &mut Xml, package: &Package) -> io::Result<()> {
    let (limits, tests) = (package.problem.limits, tests(package));
    for (name, value) in [
        ("time-limit", limits.time.as_millis().to_string()),
        ("memory-limit", limits.memory.to_string()),
        ("test-count", tests.len().to_string()),
        ("input-path-pattern", "tests/%02d".into()),
        ("answer-path-pattern", "tests/%02d.a".into()),
    ] {
        xml.create_element(name).write_text_content(BytesText::new(&value))?;
    }
    // ejudge's scorer takes only numbers as the names of groups.
    let groups =
        || by_group(&tests).zip(0..).map(|(group, number): (_, u32)| (group, number.to_string()));
    element(xml, "tests", &[], |xml| {
        for (group, number) in groups() {
            for test in group {
                let (name, points) = (test.full_name(), package.points(test).to_string());
                let mut attributes = vec![("description", &*name), ("method", "manual")];
                attributes.extend(
                    package
                        .is_scored
                        .then_some([("group", &*number), ("points", &*points)])
                        .into_iter()
                        .flatten(),
                );
                attributes.extend((test.group == SAMPLES).then_some(("sample", "true")));
                empty(xml, "test", &attributes)?;
            }
        }
        Ok(())
    })?;
    if !package.is_scored {
        return Ok(());
    }
    element(xml, "groups", &[], |xml| {
        groups().try_for_each(|(group, number)| {
            // ejudge reads this as the points for each test, and without it pays none.
            let points = package.points(&group[0]).to_string();
            empty(
                xml,
                "group",
                &[
                    ("feedback-policy", "complete"),
                    ("name", &number),
                    ("points", &points),
                    ("points-policy", "each-test"),
                ],
            )
        })
    })
}

fn assets(xml: &mut Xml, package: &Package) -> io::Result<()> {
    let source = |xml: &mut Xml, path: &str| {
        let kind = match path.rsplit('.').next() {
            Some("cpp") => "cpp.g++17",
            Some("py") => "python.3",
            Some("pas") => "pas.fpc",
            Some("java") => "java11",
            _ => "rust",
        };
        empty(xml, "source", &[("path", path), ("type", kind)])
    };
    element(xml, "checker", &[("type", "testlib")], |xml| {
        source(xml, "files/check.cpp")?;
        empty(xml, "copy", &[("path", "check.cpp")])
    })?;
    element(xml, "solutions", &[], |xml| {
        package.programs.iter().enumerate().try_for_each(|(index, program)| {
            let tag = match program.verdict() {
                Verdict::Accepted if index == 0 => "main",
                Verdict::Accepted => "accepted",
                Verdict::WrongAnswer => "wrong-answer",
                Verdict::TimeLimit => "time-limit-exceeded",
                // There is no tag for a crash.
                _ => "rejected",
            };
            element(xml, "solution", &[("tag", tag)], |xml| {
                source(xml, &format!("solutions/{}", program.file_name))
            })
        })
    })
}
