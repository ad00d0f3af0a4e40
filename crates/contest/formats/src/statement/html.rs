//! Renders statements as one HTML page that needs no script, font or other file.

use anyhow::Result;
use base64::prelude::*;
use math_core::MathDisplay;
use minijinja::context;
use pulldown_cmark::{Event, Tag};

use super::formula::mathml;
use super::parse::Statement;
use crate::template::{escape_markup, fill};

/// Every page contains this tag. The `--force` flag looks for it, to confirm that we wrote a file
/// and may overwrite it.
pub const GENERATOR_TAG: &str = r#"<meta name="generator" content="contest statement">"#;

/// Returns a page that shows `statements` in order. `title` names the page, and appears above each
/// statement. If it is `None`, the first statement's title names the page.
pub fn page(statements: &[Statement], title: Option<&str>) -> Result<String> {
    let articles: Vec<_> =
        statements.iter().map(|statement| statement.template_values(render_events)).collect();
    fill(
        include_str!("page.html"),
        escape_markup,
        context! { mark => GENERATOR_TAG, title, articles },
    )
}

fn render_events(statement: &Statement, events: &[Event]) -> String {
    let mut html = String::new();
    let events = events.iter().map(|event| self_contained(event.clone(), statement));
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// Converts a formula to MathML, and a picture's address to a `data:` URL. Returns any other event
/// unchanged.
fn self_contained<'a>(event: Event<'a>, statement: &Statement) -> Event<'a> {
    // The conversion cannot fail, because the parser has already checked every formula.
    let formula = |tex, display| Event::InlineHtml(mathml(tex, display).unwrap_or_default().into());
    match event {
        Event::InlineMath(ref tex) => formula(tex, MathDisplay::Inline),
        Event::DisplayMath(ref tex) => formula(tex, MathDisplay::Block),
        Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
            let dest_url = data_url(&dest_url, &statement.pictures[&*dest_url]).into();
            Event::Start(Tag::Image { link_type, dest_url, title, id })
        }
        event => event,
    }
}

fn data_url(picture_name: &str, bytes: &[u8]) -> String {
    let (_, extension) = picture_name.rsplit_once('.').unwrap_or_default();
    let media_subtype = extension.replace("jpg", "jpeg").replace("svg", "svg+xml");
    format!("data:image/{media_subtype};base64,{}", BASE64_STANDARD.encode(bytes))
}
