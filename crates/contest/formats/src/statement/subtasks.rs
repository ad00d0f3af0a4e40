//! Generates a statement's scoring section in Markdown, usually as a table of subtasks.
//!
//! A *shape* is a problem's description of its valid inputs, such as `n=1..100`.

use contest_problem::{GroupName, Problem, Shape, TestGroup};
use contest_texts::Texts;

use super::source::{self, MarkdownLine};
use crate::settings::is_subtask;

/// If a heading contains one of these English, Russian or Kazakh words, the author has already
/// written a scoring section.
const SCORING_HEADINGS: [&str; 7] =
    ["scoring", "subtask", "оценк", "оценив", "подзадач", "бағалау", "ішкі есеп"];

/// Returns the scoring section. Returns `None` if the problem has no points, or if the author wrote
/// such a section in `body` and did not ask for ours with `{scoring}`.
pub fn section(problem: &Problem, texts: &Texts, body: &[MarkdownLine]) -> Option<String> {
    let has_placeholder = body.iter().any(|line| line.text.contains("{scoring}"));
    if !has_placeholder && body.iter().any(is_scoring_heading) {
        return None;
    }
    let max_score = problem.full_score()?;
    let heading = say!(texts, "statement-heading-scoring");
    // Only a built-in problem has a setter. It gets a sentence on its scoring, and no table.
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

/// Returns the table cell that lists the limits which `group` adds to `problem_shape`.
fn limits_cell(group: &TestGroup, problem_shape: Option<&Shape>, texts: &Texts) -> String {
    let scoring = &group.scoring;
    let mut limits = Vec::new();
    for (name, bound) in &scoring.upper_bounds {
        // If the upper bound equals the variable's lower bound, write `n = 1` rather than `n ≤ 1`.
        let is_only_value = problem_shape.is_some_and(|shape| shape.starts_at(name, *bound));
        let relation = if is_only_value { '=' } else { '≤' };
        limits.push(format!("{} {relation} {bound}", escape_markdown(name)));
    }
    // If the author described the group, show that description in place of its shape's limits.
    if let Some(about) = &scoring.about {
        limits.push(as_cell(about));
    } else if let Some(group_shape) = &scoring.shape {
        let common = problem_shape.map(Shape::limits).unwrap_or_default();
        for limit in group_shape.limits().iter().filter(|limit| !common.contains(limit)) {
            // A bare `|` would end the table cell.
            limits.push(format!("${}$", limit.replace('|', "\\vert{}")));
        }
    }
    let cell = limits.join("; ");
    // We can promise "no further limits" only for tests generated from the shape. The author's test
    // files or generator may obey limits that we do not know.
    let is_generated_from_shape = problem_shape.is_some()
        && group.tests.iter().all(|test| test.is_generated)
        && scoring.generator.is_none();
    if cell.is_empty() && is_generated_from_shape {
        return say!(texts, "statement-no-further-limits");
    }
    cell
}

/// Fits `about`, a group's description in Markdown, into one table cell: removes comments, joins
/// the lines, and escapes `|`.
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
