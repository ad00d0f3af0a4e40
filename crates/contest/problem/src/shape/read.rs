//! Checks an input against a shape, and takes its values apart.

use std::collections::HashSet;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};

use super::bound::{units_of, written};
use super::model::{Kind, Shape};
use super::walk::{MAX_INPUT_BYTES, Slot, Stop};

impl Shape {
    /// Spaces and empty lines are free, but each value has to be on its own line of the shape.
    pub fn validate(&self, input: &str) -> Result<()> {
        self.read(input, |_, _| ())
    }

    pub(super) fn error(&self, stop: Stop) -> Error {
        match stop {
            Stop::Refused(error) => error,
            Stop::TooLarge => anyhow!(tr!("shape-too-large", megabytes = MAX_INPUT_BYTES >> 20)),
            Stop::NoBound(item) => anyhow!(tr!("shape-has-no-bound", name = self.items[item].name)),
            Stop::CannotBeMet(item) => {
                let item = &self.items[item];
                anyhow!(match item.kind {
                    Kind::Edges(_) => tr!("shape-wrong-edge-count"),
                    _ if item.sum.is_some() => tr!("input-sum-too-large", name = item.name),
                    _ => tr!("shape-cannot-be-met", name = item.name),
                })
            }
        }
    }

    /// Shows `visit` the values of each slot.
    pub(super) fn read(&self, input: &str, mut visit: impl FnMut(&Slot, &[i128])) -> Result<()> {
        let lines = input.lines().zip(1..);
        let mut words = lines
            .flat_map(|(line, number)| line.split_whitespace().map(move |word| (word, number)));
        let written = self.write(|slot| {
            let values = values_of(slot, &mut words)?;
            visit(slot, &values);
            Ok(values)
        });
        let written = written.map_err(|stop| self.error(stop))?;
        if let Some((_, line)) = words.next() {
            bail!(tr!("input-too-many-values", line));
        }
        let mut wanted = written.lines().filter(|line| !line.is_empty());
        for (line, number) in input.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
            let count = wanted.next().map_or(0, |line| line.split(' ').count());
            ensure!(
                line.split_whitespace().count() == count,
                tr!("input-values-on-line", line = number, count)
            );
        }
        Ok(())
    }
}

/// A word of the input, and the number of its line.
type Word<'a> = (&'a str, usize);

fn values_of<'a>(
    slot: &Slot,
    words: &mut (impl Iterator<Item = Word<'a>> + Clone),
) -> Result<Vec<i128>> {
    let item = slot.item;
    let name = &item.name;
    let ends_early = || tr!("input-too-few-values", name);
    let mut ahead = words.clone();
    let (first, line) = ahead.clone().next().unwrap_or(("", 0));
    ensure!(line > 0 || slot.length == 0, ends_early());
    let mut values = Vec::new();
    match &item.kind {
        Kind::Number { .. } | Kind::Vertex => {
            for _ in 0..slot.length {
                values.push(number(slot, words.next().with_context(ends_early)?)?);
            }
        }
        Kind::Length => {
            let length = first.chars().count() as i128;
            let is_right = (slot.low..=slot.stated_high).contains(&length);
            ensure!(
                is_right,
                tr!("input-wrong-length", line, name, low = slot.low, high = slot.stated_high)
            );
            ensure!(length <= slot.high, tr!("input-sum-too-large", name));
            values.push(length);
        }
        Kind::Words(known) => {
            let index = known.iter().position(|word| word == first);
            values.push(
                index.with_context(|| tr!("input-wrong-kind", line, words = known.join(", ")))?
                    as i128,
            );
            words.next();
        }
        Kind::Letters(letters) => {
            let indices: Option<Vec<i128>> =
                first.chars().map(|c| Some(letters.binary_search(&c).ok()? as i128)).collect();
            let indices = indices.filter(|indices| indices.len() == slot.length);
            values = indices
                .with_context(|| tr!("input-wrong-word", line, name, count = slot.length))?;
            words.next();
        }
        // The ends are only looked at here. They are taken one by one, with the rest of their lines.
        Kind::Edges(graph) => {
            let mut last_line = 0;
            while values.len() < slot.length {
                let start = ahead.find(|&(_, line)| line > last_line).with_context(ends_early)?;
                last_line = start.1;
                values.extend([
                    number(slot, start)?,
                    number(slot, ahead.next().with_context(ends_early)?)?,
                ]);
            }
            if let Some(key) = graph.fault(slot.high as usize, &values) {
                bail!(tr!(key, line));
            }
        }
    }
    let has_repeats =
        item.is_distinct && values.iter().collect::<HashSet<_>>().len() < values.len();
    ensure!(!has_repeats, tr!("input-not-distinct", line, name));
    ensure!(!item.is_sorted || values.is_sorted(), tr!("input-not-sorted", line, name));
    Ok(values)
}

fn number(slot: &Slot, (word, line): Word) -> Result<i128> {
    let decimals = if let Kind::Number { decimals } = slot.item.kind { decimals } else { 0 };
    let value =
        units_of(word, decimals).filter(|value| (slot.low..=slot.stated_high).contains(value));
    let value = value.with_context(|| {
        let key = if decimals == 0 { "input-wrong-number" } else { "input-wrong-decimal" };
        let [low, high] = [slot.low, slot.stated_high].map(|bound| written(bound, decimals));
        tr!(key, line, name = slot.item.name, low, high, found = format!("{word:.40}"))
    })?;
    ensure!(value <= slot.high, tr!("input-sum-too-large", name = slot.item.name));
    Ok(value)
}
