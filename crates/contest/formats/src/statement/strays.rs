//! Finds stray markup in a statement: LaTeX, HTML or dollar signs that Markdown does not interpret,
//! and that a reader would therefore see literally.

use std::sync::LazyLock;

use anyhow::{Result, bail};
use regex_lite::Regex;

/// Matches a command such as `\le`, or the start of a power or an index, `^{` or `_{`. Does not
/// match if a backslash escapes the markup.
static LATEX_MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:^|[^\\])(?:\\\\)*(\\[A-Za-z]{2,}|[\^_]\{)").expect("a test uses the pattern")
});
/// Matches the tags that authors type for powers, indices and line breaks. Other tags are not
/// errors, and we show them as text.
static HTML_TAG: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)<(sup|sub|br) ?/?>").expect("a test uses the pattern"));

/// Fails if `text` has stray markup. `text` is one line of the statement, with its formulas and its
/// code blanked out.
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

/// Whether `text` has an unescaped dollar sign that is probably a broken formula. We accept the
/// signs as prices if all of them precede a number (`$5`), or all of them follow one (`5$`).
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
