//! Converts a TeX formula to MathML for a browser, and from MathML to plain text for a terminal.

use anyhow::{Result, anyhow, bail, ensure};
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use regex_lite::{Captures, Regex};

use super::tex_signs::{SUBSCRIPTS, SUPERSCRIPTS};
use crate::xml::{self, Element};

/// The converter is recursive, so a longer formula could overflow its stack.
const MAX_FORMULA_BYTES: usize = 2000;
/// MathML marks these characters as operators, but we put no spaces around them in plain text.
const UNSPACED_OPERATORS: &str = "()[]{}⌊⌋⌈⌉|!.…'′/";
const OPENING_BRACKETS: &str = "([{⌊⌈";

/// Converts `tex` to a `<math>` element. An error quotes the part that could not be parsed.
pub fn mathml(tex: &str, display: MathDisplay) -> Result<String> {
    let is_short = tex.len() <= MAX_FORMULA_BYTES;
    ensure!(is_short, tr!("statement-formula-too-long", most = MAX_FORMULA_BYTES));
    let converter =
        LatexToMathML::new(MathCoreConfig::default()).map_err(|error| anyhow!("{error:?}"))?;
    match converter.convert_with_local_state(tex, display) {
        Ok(converted) => Ok(converted.mathml),
        Err(error) => {
            let faulty_range = error.0;
            let place = tex.get(faulty_range).unwrap_or(tex);
            bail!(tr!("statement-formula", formula = tex, place))
        }
    }
}

/// Replaces each `|` inside the formulas of a Markdown table `row` with `\vert{}`, because a bare
/// `|` would end the cell.
pub fn escape_bars_in_formulas(row: &str) -> String {
    let formula = Regex::new(r"\$[^$\s](?:[^$]*[^$\s])?\$").expect("a test uses the pattern");
    let escape = |found: &Captures| found[0].replace("\\|", "|").replace('|', "\\vert{}");
    formula.replace_all(row, escape).into()
}

/// Converts `tex` to Unicode text. If the formula has no such form, as with a fraction, returns it
/// unchanged between dollar signs.
pub fn to_plain_text(tex: &str) -> String {
    if let Ok(markup) = mathml(tex, MathDisplay::Inline)
        && let Ok(tree) = Element::parse(markup.as_bytes())
        && let Some(text) = element_text(&tree, " ")
    {
        return text;
    }
    format!("${tex}$")
}

/// Converts a MathML `element` to one line of text, with `space` around each binary operator.
/// Returns `None` for an element, such as a fraction, that we cannot show on one line.
fn element_text(element: &Element, space: &str) -> Option<String> {
    let children: Vec<&Element> = xml::children(element).collect();
    match (element.name.as_str(), &children[..]) {
        // A minus sign becomes a hyphen, so that a -1 copied from the statement is a right answer.
        ("mi" | "mn" | "mo" | "mtext", _) => {
            Some(element.get_text().unwrap_or_default().replace('−', "-"))
        }
        ("mspace", _) => Some(" ".into()),
        ("msup", [base, power]) => {
            let power = element_text(power, "")?;
            let raised = SUPERSCRIPTS.convert(&power).unwrap_or_else(|| format!("^({power})"));
            Some(element_text(base, space)? + &raised)
        }
        ("msub", [base, index]) => {
            let index = element_text(index, "")?;
            let lowered = SUBSCRIPTS.convert(&index).unwrap_or_else(|| format!("[{index}]"));
            Some(element_text(base, space)? + &lowered)
        }
        ("math" | "mrow", _) => row_text(&children, space),
        _ => None,
    }
}

/// Joins the text of `elements`. An operator that follows an operand is binary, and gets `space`
/// around it. Any other operator is unary, as in `-1`, and gets none.
fn row_text(elements: &[&Element], space: &str) -> Option<String> {
    let mut row = String::new();
    let mut follows_operand = false;
    for element in elements {
        if element.name == "mrow" && element.children.is_empty() {
            continue;
        }
        let text = element_text(element, space)?;
        let is_operator = element.name == "mo" && !UNSPACED_OPERATORS.contains(&text);
        if is_operator && follows_operand {
            let space_before = if text == "," { "" } else { space };
            row += &format!("{space_before}{text}{space}");
        } else {
            row += &text;
        }
        follows_operand = !is_operator && !OPENING_BRACKETS.contains(&text);
    }
    Some(row)
}
