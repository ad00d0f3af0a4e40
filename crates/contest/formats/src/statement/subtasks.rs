//! The section on points, in Markdown.

use contest_problem::{GroupName, Problem, Shape};
use contest_texts::Texts;

use super::source::{self, Line};
use crate::settings::is_subtask;

/// With a heading that holds one of these, the author has written the section.
const HEADINGS: [&str; 7] =
    ["scoring", "subtask", "оценк", "оценив", "подзадач", "бағалау", "ішкі есеп"];

pub fn section(problem: &Problem, texts: &Texts, body: &[Line]) -> Option<String> {
    let has_placeholder = body.iter().any(|line| line.text.contains("{scoring}"));
    if !has_placeholder && body.iter().any(is_scoring_heading) {
        return None;
    }
    let points = problem.full_score()?;
    let mut section = format!("## {}\n\n", say!(texts, "statement-heading-scoring"));
    if problem.setter.is_some() {
        return Some(format!("{section}{}\n", say!(texts, "statement-scoring", points)));
    }
    let escaped = |c: char| c.is_ascii_punctuation().then_some('\\').into_iter().chain([c]);
    let plain = |text: &str| text.chars().flat_map(escaped).collect::<String>();
    let name = |name: &GroupName| plain(&name.in_words(texts));
    let [rule, columns] =
        ["statement-subtasks", "statement-subtask-columns"].map(|key| say!(texts, key));
    section += &format!("{rule}\n\n{columns}\n|-|-|-|-|\n");
    let common = problem.shape.as_ref().map(Shape::limits).unwrap_or_default();
    for group in &problem.tests.subgroups {
        let (scoring, Some(points)) = (&group.scoring, group.scoring.points) else { continue };
        let mut points = texts.decimal(&points.to_string());
        if !is_subtask(group) {
            points = say!(texts, "statement-points-each", points);
        }
        let most = scoring.upper_bounds.iter().map(|(name, most)| {
            let is_fixed = problem.shape.as_ref().is_some_and(|shape| shape.starts_at(name, *most));
            format!("{} {} {most}", plain(name), if is_fixed { '=' } else { '≤' })
        });
        let about = scoring.about.iter().map(|about| as_cell(about));
        let mut own = scoring.shape.as_ref().map(Shape::limits).unwrap_or_default();
        own.retain(|limit| scoring.about.is_none() && !common.contains(limit));
        let own = own.iter().map(|limit| format!("${}$", limit.replace('|', "\\vert{}")));
        let mut limits = Vec::from_iter(most.chain(own).chain(about)).join("; ");
        // Of tests that the author wrote, we do not know what they keep to.
        if limits.is_empty()
            && problem.shape.is_some()
            && group.tests.iter().all(|test| test.is_generated)
            && scoring.generator.is_none()
        {
            limits = say!(texts, "statement-no-further-limits");
        }
        let needs = Vec::from_iter(scoring.needs.iter().map(name)).join(", ");
        section += &format!("| {} | {points} | {limits} | {needs} |\n", name(&group.name));
    }
    Some(section + "\n")
}

fn is_scoring_heading(line: &Line) -> bool {
    let text = line.text.to_lowercase();
    text.starts_with('#') && HEADINGS.iter().any(|word| text.contains(word))
}

/// A group's `about` is Markdown like the statement's, but has to fit in one cell of a table.
fn as_cell(about: &str) -> String {
    let without_comments = source::lines(about).unwrap_or_default();
    let lines: Vec<String> = without_comments.into_iter().map(|line| line.text).collect();
    lines.join(" ").replace('|', "\\|")
}
