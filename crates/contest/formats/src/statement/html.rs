//! Statements as one page that needs no script, font or other file.

use anyhow::Result;
use base64::prelude::*;
use minijinja::context;
use pulldown_cmark::{Event, Tag};

use super::formula::mathml;
use super::parse::Statement;
use crate::template::{fill, markup};

/// By this `--force` knows an earlier page.
pub const MARK: &str = r#"<meta name="generator" content="contest statement">"#;

/// One statement after another, below `title`. Without one, the first statement names the page.
pub fn page(statements: &[Statement], title: Option<&str>) -> Result<String> {
    let articles: Vec<_> = statements.iter().map(|one| one.for_template(part)).collect();
    fill(include_str!("page.html"), markup, context! { mark => MARK, title, articles })
}

fn part(statement: &Statement, events: &[Event]) -> String {
    let events = events.iter().cloned().map(|event| match event {
        Event::InlineMath(tex) => Event::InlineHtml(mathml(&tex, false).unwrap_or_default().into()),
        Event::DisplayMath(tex) => Event::InlineHtml(mathml(&tex, true).unwrap_or_default().into()),
        Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
            let (_, extension) = dest_url.rsplit_once('.').unwrap_or_default();
            let kind = extension.replace("jpg", "jpeg").replace("svg", "svg+xml");
            let data = BASE64_STANDARD.encode(&statement.pictures[&*dest_url]);
            let dest_url = format!("data:image/{kind};base64,{data}").into();
            Event::Start(Tag::Image { link_type, dest_url, title, id })
        }
        event => event,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}
