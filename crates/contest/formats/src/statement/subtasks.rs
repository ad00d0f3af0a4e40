//! Writes a statement's section on points, in Markdown.

use contest_problem::{GroupName, Problem, Shape, TestGroup};
use contest_texts::Texts;

use super::source::{self, MarkdownLine};
use crate::settings::is_subtask;

/// If a heading holds one of these words, the author has written the section on points.
const SCORING_HEADINGS: [&str; 7] =
    ["scoring", "subtask", "оценк", "оценив", "подзадач", "бағалау", "ішкі есеп"];

/// The section on points. `None` if the problem has no points, or if `body` has the author's own
/// section and does not ask for ours with `{scoring}`.
pub fn section(problem: &Problem, texts: &Texts, body: &[MarkdownLine]) -> Option<String> {
    let has_placeholder = body.iter().any(|line| line.text.contains("{scoring}"));
    if !has_placeholder && body.iter().any(is_scoring_heading) {
        return None;
    }
    let max_score = problem.full_score()?;
    let heading = say!(texts, "statement-heading-scoring");
    let contents = if problem.setter.is_some() {
        say!(texts, "statement-scoring", points = max_score)
    } else {
        subtask_table(problem, texts)
    };
    Some(format!("## {heading}\n\n{contents}\n"))
}

fn is_scoring_heading(line: &MarkdownLine) -> bool {
    let text = line.text.to_lowercase();
    text.starts_with('#') && SCORING_HEADINGS.iter().any(|word| text.contains(word))
}

/// A sentence on how subtasks score, and a table with a row for each group that has points.
fn subtask_table(problem: &Problem, texts: &Texts) -> String {
    let introduction = say!(texts, "statement-subtasks");
    let header = say!(texts, "statement-subtask-columns");
    let mut table = format!("{introduction}\n\n{header}\n|-|-|-|-|\n");
    let shown_name = |name: &GroupName| escape_markdown(&name.in_words(texts));
    for group in &problem.tests.subgroups {
        let Some(points) = group.scoring.points else { continue };
        let mut points = texts.decimal(&points.to_string());
        if !is_subtask(group) {
            points = say!(texts, "statement-points-each", points);
        }
        let name = shown_name(&group.name);
        let limits = limits_cell(group, problem.shape.as_ref(), texts);
        let needs: Vec<String> = group.scoring.needs.iter().map(shown_name).collect();
        table += &format!("| {name} | {points} | {limits} | {} |\n", needs.join(", "));
    }
    table
}

/// The limits that a group adds to those of the problem's shape.
fn limits_cell(group: &TestGroup, problem_shape: Option<&Shape>, texts: &Texts) -> String {
    let scoring = &group.scoring;
    let mut limits = Vec::new();
    for (name, bound) in &scoring.upper_bounds {
        let is_only_value = problem_shape.is_some_and(|shape| shape.starts_at(name, *bound));
        let relation = if is_only_value { '=' } else { '≤' };
        limits.push(format!("{} {relation} {bound}", escape_markdown(name)));
    }
    // The author's description takes the place of the limits of the group's own shape.
    if let Some(about) = &scoring.about {
        limits.push(as_cell(about));
    } else if let Some(group_shape) = &scoring.shape {
        let common = problem_shape.map(Shape::limits).unwrap_or_default();
        for limit in group_shape.limits().iter().filter(|limit| !common.contains(limit)) {
            limits.push(format!("${}$", limit.replace('|', "\\vert{}")));
        }
    }
    let cell = limits.join("; ");
    // Given tests and a group's generator may keep to further limits that we do not know.
    let is_generated_from_shape = problem_shape.is_some()
        && group.tests.iter().all(|test| test.is_generated)
        && scoring.generator.is_none();
    if cell.is_empty() && is_generated_from_shape {
        return say!(texts, "statement-no-further-limits");
    }
    cell
}

/// A group's `about` is Markdown like the statement's, but has to fit in one cell of a table.
fn as_cell(about: &str) -> String {
    let without_comments = source::lines(about).unwrap_or_default();
    let lines: Vec<String> = without_comments.into_iter().map(|line| line.text).collect();
    lines.join(" ").replace('|', "\\|")
}

fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if character.is_ascii_punctuation() {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
