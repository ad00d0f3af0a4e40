//! Renders the templates of the HTML, LaTeX and XML files that we write.

use anyhow::Result;
use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, Value};

/// Renders `template` with `values`.
///
/// TeX and CSS are full of braces, so our templates use `[[ value ]]`, `[% block %]` and
/// `[! comment !]` in place of Jinja's delimiters. Each value goes through `escape`, unless the
/// template marks the value as `safe`.
pub fn fill(template: &str, escape: fn(&str) -> String, values: Value) -> Result<String> {
    let mut syntax = SyntaxConfig::builder();
    syntax.variable_delimiters("[[", "]]").block_delimiters("[%", "%]");
    syntax.comment_delimiters("[!", "!]").trim_blocks(true).lstrip_blocks(true);
    let mut engine = Environment::new();
    engine.set_syntax(syntax.keep_trailing_newline(true).build()?);
    engine.set_formatter(move |out, _, value| {
        let text = value.to_string();
        let text = if value.is_safe() { text } else { escape(&text) };
        Ok(out.write_str(&text)?)
    });
    Ok(engine.render_str(template, values)?)
}

/// Escapes `text` for HTML or XML. Control characters other than white space become U+FFFD, because
/// XML forbids them.
pub fn escape_markup(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() && !c.is_whitespace(), "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
