//! A few short ways to read XML.

use anyhow::{Context, Result, ensure};
use contest_files::Folder;
use xml_events::reader::{EventReader, XmlEvent};
pub use xmltree::Element;
use xmltree::XMLNode;

use crate::settings::{MAX_DEPTH, refused};

pub fn read(folder: &Folder, path: &str) -> Result<Element> {
    let text = folder.text(path)?.unwrap_or_default();
    let cannot_read = || tr!("cannot-read", file = path);
    // The text is UTF-8 by now, whatever its declaration says.
    let body = text.split_once("?>").map_or(&*text, |(_, body)| body).trim_start().as_bytes();
    // The tree is built by recursion, so the depth is counted first.
    let mut depth = 0;
    for event in EventReader::new(body) {
        match event.with_context(cannot_read)? {
            XmlEvent::StartElement { .. } => depth += 1,
            XmlEvent::EndElement { .. } => depth -= 1,
            _ => {}
        }
        ensure!(depth <= MAX_DEPTH, "{}: {}", cannot_read(), tr!("settings-too-deep"));
    }
    Element::parse(body).with_context(cannot_read)
}

/// The `children` and `attributes` are those that we obey, and those that cannot change a mark.
pub fn refuse_unknown(element: &Element, children: &str, attributes: &str) -> Result<()> {
    let is_among = |known: &str, name: &str| known.split_whitespace().any(|other| other == name);
    for child in element.children.iter().filter_map(XMLNode::as_element) {
        ensure!(is_among(children, &child.name), refused(&format!("<{}>", child.name)));
    }
    for name in element.attributes.keys() {
        ensure!(is_among(attributes, name), refused(&format!("<{} {name}>", element.name)));
    }
    Ok(())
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
