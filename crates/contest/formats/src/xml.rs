//! Reads an XML file, and searches its tree.

use anyhow::{Context, Result, ensure};
use contest_files::Folder;
use xml_events::reader::{EventReader, XmlEvent};
pub use xmltree::Element;
use xmltree::XMLNode;

use crate::settings::{MAX_DEPTH, is_listed, unsupported};

/// Parses the file at `path`, and returns its root element.
pub fn read(folder: &Folder, path: &str) -> Result<Element> {
    let text = folder.text(path)?.unwrap_or_default();
    let cannot_read = || tr!("cannot-read", file = path);
    // Drop the `<?xml ?>` declaration. It may name another encoding, but the text is already UTF-8.
    let body = text.split_once("?>").map_or(text.as_str(), |(_, body)| body);
    let body = body.trim_start().as_bytes();
    // `Element::parse` is recursive, so first refuse a document that could overflow the stack.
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

/// Fails if `element` has a child that is not in `known_tags`, or an attribute that is not in
/// `known_attributes`. Both lists are separated by white space.
pub fn refuse_unknown(element: &Element, known_tags: &str, known_attributes: &str) -> Result<()> {
    for child in children(element) {
        ensure!(is_listed(&child.name, known_tags), unsupported(&format!("<{}>", child.name)));
    }
    for name in element.attributes.keys() {
        let tag = &element.name;
        ensure!(is_listed(name, known_attributes), unsupported(&format!("<{tag} {name}>")));
    }
    Ok(())
}

/// The elements directly below `parent`.
pub fn children(parent: &Element) -> impl Iterator<Item = &Element> {
    parent.children.iter().filter_map(XMLNode::as_element)
}

/// Every element with this tag at any depth below `parent`, in the order of the document.
pub fn all<'a>(parent: &'a Element, tag: &str) -> Vec<&'a Element> {
    let mut found = Vec::new();
    for child in children(parent) {
        if child.name == tag {
            found.push(child);
        }
        found.extend(all(child, tag));
    }
    found
}

/// The first element with this tag at any depth below `parent`.
pub fn first<'a>(parent: &'a Element, tag: &str) -> Option<&'a Element> {
    all(parent, tag).first().copied()
}

/// The first element below `parent` that has this `tag`, and whose attribute `name` equals `value`.
pub fn find<'a>(parent: &'a Element, tag: &str, name: &str, value: &str) -> Option<&'a Element> {
    all(parent, tag).into_iter().find(|element| attribute(element, name) == Some(value))
}

pub fn attribute<'a>(element: &'a Element, name: &str) -> Option<&'a str> {
    element.attributes.get(name).map(String::as_str)
}
