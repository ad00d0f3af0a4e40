//! Polygon packages that hold their tests and answers.

use anyhow::{Context, Result, bail};
use contest_problem::{Comparison, SAMPLES, STRESS};
use roxmltree::{Document, Node};

use super::loaded::{self, Loaded, needs};
use crate::tree::Tree;

fn find<'a>(node: Node<'a, 'a>, tag: &str) -> Option<Node<'a, 'a>> {
    node.descendants().find(|node| node.has_tag_name(tag))
}

pub fn load(tree: &mut Tree) -> Result<Loaded> {
    let text = loaded::text(tree, "problem.xml")?.unwrap_or_default();
    let document = Document::parse(&text).context("cannot read problem.xml")?;
    let root = document.root_element();
    let is_tests =
        |node: &Node| node.has_tag_name("testset") && node.attribute("name") == Some("tests");
    let set =
        root.descendants().find(is_tests).context("problem.xml has no test set named `tests`")?;
    let setting = |tag: &str| {
        find(set, tag)
            .and_then(|node| node.text())
            .with_context(|| format!("problem.xml has no {tag}"))
    };
    let number = |tag| {
        setting(tag)?
            .trim()
            .parse::<f64>()
            .with_context(|| format!("problem.xml has a wrong {tag}"))
    };
    let comparison = comparison(tree, root)?;

    let mut loaded = Loaded {
        time: Some(loaded::seconds(number("time-limit")? / 1000.0)?),
        memory: Some(loaded::megabytes(number("memory-limit")? / f64::from(1 << 20))?),
        scores_by_group: set.descendants().any(|node| {
            node.attribute("points-policy") == Some("complete-group")
                || node.has_tag_name("dependency")
        }),
        tests: Vec::new(),
    };
    let listed: Vec<Node> = set.descendants().filter(|node| node.has_tag_name("test")).collect();
    for index in 0..number("test-count")? as usize {
        let file = |tag| {
            let path = numbered(setting(tag)?, index + 1)?;
            tree.find(&path).with_context(|| {
                format!("{path} is missing\n  help: export the full package, with its tests")
            })
        };
        let (input, answer) = (file("input-path-pattern")?, file("answer-path-pattern")?);
        let attribute = |name| listed.get(index).and_then(|test| test.attribute(name));
        let points =
            attribute("points").map(|points| points.parse().ok().and_then(loaded::whole_points));
        loaded.scores_by_group |= points == Some(None);
        let group = match attribute("group").filter(|group| ![SAMPLES, STRESS].contains(group)) {
            _ if attribute("sample") == Some("true") && points.flatten().unwrap_or(0) == 0 => {
                SAMPLES
            }
            group => group.unwrap_or("tests"),
        };
        let test = loaded::test(tree, group, input.name(), &input, &answer)?;
        loaded.tests.push(contest_problem::Test { points: points.flatten(), comparison, ..test });
    }
    Ok(loaded)
}

fn comparison(tree: &mut Tree, root: Node) -> Result<Comparison> {
    if find(root, "interactor").is_some()
        || find(root, "judging").and_then(|j| j.attribute("run-count")) == Some("2")
    {
        bail!(needs("interaction"));
    } else if root
        .descendants()
        .any(|node| node.has_tag_name("stage") && node.attribute("name") == Some("compile"))
    {
        bail!(needs("files of its own beside the program"));
    }
    let Some(checker) = find(root, "checker") else { return Ok(Comparison::Words) };
    let path = find(checker, "source").and_then(|source| source.attribute("path"));
    let source = loaded::text(tree, path.unwrap_or_default())?.unwrap_or_default();
    let name =
        checker.attribute("name").and_then(|name| name.strip_prefix("std::")?.strip_suffix(".cpp"));
    match name {
        Some("wcmp" | "ncmp" | "icmp" | "hcmp") => Ok(Comparison::Words),
        Some("yesno" | "nyesno") => Ok(Comparison::WordsInAnyCase),
        Some("lcmp") => Ok(Comparison::Lines),
        Some(name)
            if ["rcmp", "dcmp", "acmp", "rncmp"].iter().any(|start| name.starts_with(start)) =>
        {
            Err(needs("a tolerance"))
        }
        _ if source == contest_formats::polygon::CHECKER => Ok(Comparison::Words),
        _ => Err(needs("a custom checker")),
    }
}

/// Fills in a pattern such as `tests/%02d.a`.
fn numbered(pattern: &str, number: usize) -> Result<String> {
    let filled = pattern.trim().split_once('%').and_then(|(before, rest)| {
        let (width, after) = rest.split_once('d')?;
        let width = if width.is_empty() { 0 } else { width.parse::<u8>().ok()?.into() };
        Some(format!("{before}{number:0width$}{after}"))
    });
    filled.with_context(|| format!("problem.xml has a wrong pattern, {pattern}"))
}
