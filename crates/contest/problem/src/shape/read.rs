//! Validates an input against a shape (a description of the input), and extracts its values.
//!
//! An *item* is a variable of the shape. A [`Slot`] is one occurrence of an item in the input, with
//! the bounds that apply there.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};

use super::decimal::{format_units, parse_units};
use super::model::{GraphKind, ItemKind, Shape};
use super::walk::Slot;

/// A token of the input, between white space.
#[derive(Clone, Copy, Default)]
struct InputWord<'a> {
    text: &'a str,
    /// The number of the word's line, from 1.
    line: usize,
}

impl Shape {
    /// Fails, with the reason, unless `input` has this shape. Extra spaces and empty lines are
    /// allowed, but each value has to be on the line where the shape puts it.
    pub fn validate(&self, input: &str) -> Result<()> {
        self.read(input, |_, _| ())
    }

    /// Validates `input`, and calls `visit` with the values of each slot.
    pub(super) fn read(&self, input: &str, mut visit: impl FnMut(&Slot, &[i128])) -> Result<()> {
        let mut words = input.lines().zip(1..).flat_map(|(line_text, line)| {
            line_text.split_whitespace().map(move |text| InputWord { text, line })
        });
        // Traverse the shape, and fill each slot from the input. The traversal also writes the
        // values out again in the shape's layout, which shows where the line breaks belong.
        let rewritten = self.write_input(|slot| {
            let values = read_slot(slot, &mut words)?;
            visit(slot, &values);
            Ok(values)
        });
        let rewritten = rewritten.map_err(|error| self.explain(error))?;
        if let Some(extra) = words.next() {
            bail!(tr!("input-too-many-values", line = extra.line));
        }
        check_line_breaks(input, &rewritten)
    }
}

/// Checks that each line of `input` has as many words as in `rewritten`, which holds the same
/// values in the shape's own layout.
fn check_line_breaks(input: &str, rewritten: &str) -> Result<()> {
    let mut expected_lines = rewritten.lines().filter(|line| !line.is_empty());
    for (text, line) in input.lines().zip(1..) {
        if text.trim().is_empty() {
            continue;
        }
        let count = expected_lines.next().map_or(0, |expected| expected.split(' ').count());
        ensure!(text.split_whitespace().count() == count, tr!("input-values-on-line", line, count));
    }
    Ok(())
}

/// Takes the words of one slot from `words`, and returns their values.
fn read_slot<'a>(
    slot: &Slot,
    words: &mut (impl Iterator<Item = InputWord<'a>> + Clone),
) -> Result<Vec<i128>> {
    let first = words.clone().next();
    ensure!(first.is_some() || slot.length == 0, too_few_values(slot));
    let first = first.unwrap_or_default();
    let values = match &slot.item.kind {
        ItemKind::Number { .. } | ItemKind::Vertex => {
            (0..slot.length).map(|_| read_number(slot, words.next())).collect::<Result<_>>()?
        }
        // Do not consume the word: the next item reads its letters.
        ItemKind::Length => vec![read_length(slot, first)?],
        ItemKind::Words(choices) => {
            words.next();
            vec![read_choice(choices, first)?]
        }
        ItemKind::Letters(alphabet) => {
            words.next();
            read_letters(slot, alphabet, first)?
        }
        // Read ahead on a clone of `words`. The `Vertex` slots consume the same words later.
        ItemKind::Edges(graph) => read_edges(slot, *graph, first.line, words.clone())?,
    };
    let item = slot.item;
    let has_repeats =
        item.is_distinct && values.iter().collect::<HashSet<_>>().len() < values.len();
    ensure!(!has_repeats, tr!("input-not-distinct", line = first.line, name = item.name));
    let is_out_of_order = item.is_sorted && !values.is_sorted();
    ensure!(!is_out_of_order, tr!("input-not-sorted", line = first.line, name = item.name));
    Ok(values)
}

fn too_few_values(slot: &Slot) -> String {
    tr!("input-too-few-values", name = slot.item.name)
}

/// Reads a number within the slot's bounds. `word` is `None` if the input has ended.
fn read_number(slot: &Slot, word: Option<InputWord>) -> Result<i128> {
    let InputWord { text, line } = word.with_context(|| too_few_values(slot))?;
    let name = &slot.item.name;
    let decimals = if let ItemKind::Number { decimals } = slot.item.kind { decimals } else { 0 };
    let bounds = slot.low..=slot.stated_high;
    let Some(value) = parse_units(text, decimals).filter(|value| bounds.contains(value)) else {
        let key = if decimals == 0 { "input-wrong-number" } else { "input-wrong-decimal" };
        let low = format_units(slot.low, decimals);
        let high = format_units(slot.stated_high, decimals);
        bail!(tr!(key, line, name, low, high, found = format!("{text:.40}")));
    };
    // `high` is below `stated_high` only when a limit on the item's sum has lowered it.
    ensure!(value <= slot.high, tr!("input-sum-too-large", name));
    Ok(value)
}

/// The number of characters in `word`, which must be within the slot's bounds.
fn read_length(slot: &Slot, word: InputWord) -> Result<i128> {
    let name = &slot.item.name;
    let length = word.text.chars().count() as i128;
    ensure!(
        (slot.low..=slot.stated_high).contains(&length),
        tr!("input-wrong-length", line = word.line, name, low = slot.low, high = slot.stated_high)
    );
    ensure!(length <= slot.high, tr!("input-sum-too-large", name));
    Ok(length)
}

/// The index of `word` among `choices`.
fn read_choice(choices: &[String], word: InputWord) -> Result<i128> {
    match choices.iter().position(|choice| choice == word.text) {
        Some(index) => Ok(index as i128),
        None => bail!(tr!("input-wrong-kind", line = word.line, words = choices.join(", "))),
    }
}

/// The index in `alphabet` of each letter of `word`.
fn read_letters(slot: &Slot, alphabet: &[char], word: InputWord) -> Result<Vec<i128>> {
    let index_of = |letter| Some(alphabet.binary_search(&letter).ok()? as i128);
    let indices: Option<Vec<i128>> = word.text.chars().map(index_of).collect();
    match indices {
        Some(indices) if indices.len() == slot.length => Ok(indices),
        _ => {
            let name = &slot.item.name;
            bail!(tr!("input-wrong-word", line = word.line, name, count = slot.length))
        }
    }
}

/// Reads and validates a graph. Returns the ends of its edges, which are the first two words of
/// each line.
fn read_edges<'a>(
    slot: &Slot,
    graph: GraphKind,
    first_line: usize,
    mut words: impl Iterator<Item = InputWord<'a>>,
) -> Result<Vec<i128>> {
    let mut ends = Vec::new();
    let mut previous_line = 0;
    while ends.len() < slot.length {
        let line_start = words.find(|word| word.line > previous_line);
        previous_line = line_start.with_context(|| too_few_values(slot))?.line;
        ends.push(read_number(slot, line_start)?);
        ends.push(read_number(slot, words.next())?);
    }
    if let Some(defect) = graph.find_defect(slot.high as usize, &ends) {
        bail!(tr!(defect.key(), line = first_line));
    }
    Ok(ends)
}
