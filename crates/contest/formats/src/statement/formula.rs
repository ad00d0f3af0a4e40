//! A formula in TeX, as MathML and as plain text.

use anyhow::{Result, anyhow, ensure};
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use regex_lite::{Captures, Regex};
use xmltree::{Element, XMLNode};

use super::tex_signs::{INDICES, POWERS};

/// The converter works by recursion.
const MAX_BYTES: usize = 2000;

pub fn mathml(tex: &str, is_block: bool) -> Result<String> {
    ensure!(tex.len() <= MAX_BYTES, tr!("statement-formula-too-long", most = MAX_BYTES));
    let converter =
        LatexToMathML::new(MathCoreConfig::default()).map_err(|error| anyhow!("{error:?}"))?;
    let display = if is_block { MathDisplay::Block } else { MathDisplay::Inline };
    converter.convert_with_local_state(tex, display).map(|done| done.mathml).map_err(|error| {
        anyhow!(tr!("statement-formula", formula = tex, place = tex.get(error.0).unwrap_or(tex)))
    })
}

/// In a row of a table, a `|` inside a formula would end the cell.
pub fn without_bars(row: &str) -> String {
    let formula = Regex::new(r"\$[^$\s](?:[^$]*[^$\s])?\$").expect("a test uses the pattern");
    let spelled = |found: &Captures| found[0].replace("\\|", "|").replace('|', "\\vert{}");
    formula.replace_all(row, spelled).into()
}

/// One that has no plain form, such as a fraction, stays as it was typed.
pub fn plain(tex: &str) -> String {
    let tree = mathml(tex, false).ok().and_then(|markup| Element::parse(markup.as_bytes()).ok());
    tree.and_then(|tree| in_line(&tree, " ")).unwrap_or(format!("${tex}$"))
}

/// `space` stands around each sign between two terms.
fn in_line(element: &Element, space: &str) -> Option<String> {
    let parts: Vec<&Element> = element.children.iter().filter_map(XMLNode::as_element).collect();
    let small = |part: &Element, [to, from]: [&str; 2], brackets: [&str; 2]| {
        let text = in_line(part, "")?;
        let small =
            text.chars().map(|c| to.chars().nth(from.chars().position(|other| other == c)?));
        small.collect::<Option<String>>().or(Some(brackets.join(&text)))
    };
    let above = |part| small(part, POWERS, ["^(", ")"]);
    let below = |part| small(part, INDICES, ["[", "]"]);
    match (&*element.name, &parts[..]) {
        // A hyphen, so that a copied -1 is the answer.
        ("mi" | "mn" | "mo" | "mtext", _) => {
            Some(element.get_text().unwrap_or_default().replace('−', "-"))
        }
        ("mspace", _) => Some(" ".into()),
        ("msup", [base, power]) => Some(in_line(base, space)? + &above(power)?),
        ("msub", [base, index]) => Some(in_line(base, space)? + &below(index)?),
        ("math" | "mrow", _) => {
            let (mut text, mut follows_term) = (String::new(), false);
            for part in parts.iter().filter(|one| one.name != "mrow" || !one.children.is_empty()) {
                let own = in_line(part, space)?;
                let is_sign = part.name == "mo" && !"()[]{}⌊⌋⌈⌉|!.…'′/".contains(&own);
                let before = if is_sign && follows_term && own != "," { space } else { "" };
                text +=
                    &format!("{before}{own}{}", if is_sign && follows_term { space } else { "" });
                follows_term = !is_sign && !"([{⌊⌈".contains(&own);
            }
            Some(text)
        }
        _ => None,
    }
}
