//! A few short ways to read and build XML.

use anyhow::{Context, Result, ensure};
use contest_problem::folder::Folder;
use contest_problem::tr;
pub use xmltree::Element;
use xmltree::{EmitterConfig, XMLNode};

/// The library reads by recursion, and no package comes near this.
const MOST_DEPTH: i32 = 100;

pub fn read(folder: &Folder, path: &str) -> Result<Element> {
    let text = folder.text(path)?.unwrap_or_default();
    let cannot_read = || tr!("cannot-read", file = path);
    let mut depth = 0;
    for tag in text.split('<') {
        depth += if tag.starts_with('/') {
            -1
        } else {
            i32::from(!tag.contains("/>") && !tag.starts_with('!'))
        };
        ensure!(depth < MOST_DEPTH, cannot_read());
    }
    // The text is UTF-8 by now, whatever its declaration says.
    let body = text.split_once("?>").map_or(&*text, |(_, body)| body);
    Element::parse(body.trim_start().as_bytes()).with_context(cannot_read)
}

/// Every element with this tag below `parent`, in order.
pub fn all<'a>(parent: &'a Element, tag: &str) -> Vec<&'a Element> {
    let children = parent.children.iter().filter_map(XMLNode::as_element);
    children
        .flat_map(|child| (child.name == tag).then_some(child).into_iter().chain(all(child, tag)))
        .collect()
}

pub fn first<'a>(parent: &'a Element, tag: &str) -> Option<&'a Element> {
    all(parent, tag).first().copied()
}

/// The first element with this tag whose attribute `name` has this value.
pub fn find<'a>(parent: &'a Element, tag: &str, name: &str, value: &str) -> Option<&'a Element> {
    all(parent, tag).into_iter().find(|element| attribute(element, name) == Some(value))
}

pub fn attribute<'a>(element: &'a Element, name: &str) -> Option<&'a str> {
    element.attributes.get(name).map(String::as_str)
}

pub fn element(
    tag: &str,
    attributes: &[(&str, &str)],
    children: impl IntoIterator<Item = Element>,
) -> Element {
    let attributes = attributes.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    Element {
        attributes,
        children: children.into_iter().map(XMLNode::Element).collect(),
        ..Element::new(tag)
    }
}

pub fn with_text(tag: &str, text: impl ToString) -> Element {
    Element { children: vec![XMLNode::Text(text.to_string())], ..Element::new(tag) }
}

pub fn write(root: &Element) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    root.write_with_config(
        &mut bytes,
        EmitterConfig::new().perform_indent(true).indent_string("    ").pad_self_closing(false),
    )?;
    Ok([bytes, b"\n".into()].concat())
}
