//! Finds markup that Markdown did not read, and that a pupil would see as stray signs.

use std::sync::LazyLock;

use anyhow::{Result, bail};
use regex_lite::Regex;

/// A command such as `\le`, or a power or an index in braces. A backslash before it makes it text.
static LATEX_MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:^|[^\\])(?:\\\\)*(\\[A-Za-z]{2,}|[\^_]\{)").expect("a test uses the pattern")
});
/// The tags that authors type for powers, indices and line breaks. Any other tag is shown as text.
static HTML_TAG: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)<(sup|sub|br) ?/?>").expect("a test uses the pattern"));

/// Fails if a line has stray markup. `text` is the line as it was typed, without its formulas and
/// its code.
pub fn check(text: &str) -> Result<()> {
    if has_stray_dollar(text) {
        bail!(tr!("statement-stray-dollar"));
    }
    if let Some(found) = LATEX_MARKUP.captures(text) {
        bail!(tr!("statement-stray-latex", text = &found[1]));
    }
    if let Some(found) = HTML_TAG.find(text) {
        bail!(tr!("statement-stray-tag", text = found.as_str()));
    }
    Ok(())
}

/// Dollar signs outside formulas are taken for prices if each stands before a number, or each
/// stands after one.
fn has_stray_dollar(text: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut all_before_numbers = true;
    let mut all_after_numbers = true;
    for (index, _) in text.match_indices('$') {
        let before = &text[..index];
        if !before.ends_with('\\') {
            all_before_numbers &= text[index + 1..].starts_with(is_digit);
            all_after_numbers &= before.trim_end().ends_with(is_digit);
        }
    }
    !all_before_numbers && !all_after_numbers
}
