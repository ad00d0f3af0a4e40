//! Converts a formula in TeX to MathML, and through that to plain text.

use anyhow::{Result, anyhow, bail, ensure};
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use regex_lite::{Captures, Regex};

use super::tex_signs::{SUBSCRIPTS, SUPERSCRIPTS};
use crate::xml::{self, Element};

/// The converter is recursive, so a longer formula could overflow its stack.
const MAX_FORMULA_BYTES: usize = 2000;
/// MathML calls these operators, but they get no spaces around them.
const UNSPACED_OPERATORS: &str = "()[]{}⌊⌋⌈⌉|!.…'′/";
const OPENING_BRACKETS: &str = "([{⌊⌈";

/// The formula as a `<math>` element. An error quotes the place that could not be read.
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

/// Spells each `|` in the formulas of a table's row as a command, since it would end the cell.
pub fn escape_bars_in_formulas(row: &str) -> String {
    let formula = Regex::new(r"\$[^$\s](?:[^$]*[^$\s])?\$").expect("a test uses the pattern");
    let escape = |found: &Captures| found[0].replace("\\|", "|").replace('|', "\\vert{}");
    formula.replace_all(row, escape).into()
}

/// The formula in Unicode text. One that has no such form, like a fraction, stays as it was typed.
pub fn to_plain_text(tex: &str) -> String {
    if let Ok(markup) = mathml(tex, MathDisplay::Inline)
        && let Ok(tree) = Element::parse(markup.as_bytes())
        && let Some(text) = element_text(&tree, " ")
    {
        return text;
    }
    format!("${tex}$")
}

/// A MathML element on one line, with `space` around each binary operator. `None` if it needs more.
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

/// Joins the elements of a row. An operator is binary if it follows a term, and else it is a sign.
fn row_text(elements: &[&Element], space: &str) -> Option<String> {
    let mut row = String::new();
    let mut follows_term = false;
    for element in elements {
        if element.name == "mrow" && element.children.is_empty() {
            continue;
        }
        let text = element_text(element, space)?;
        let is_operator = element.name == "mo" && !UNSPACED_OPERATORS.contains(&text);
        if is_operator && follows_term {
            let space_before = if text == "," { "" } else { space };
            row += &format!("{space_before}{text}{space}");
        } else {
            row += &text;
        }
        follows_term = !is_operator && !OPENING_BRACKETS.contains(&text);
    }
    Some(row)
}
