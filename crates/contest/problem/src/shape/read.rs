//! Checks an input against a shape, and takes its values apart.

use std::collections::HashSet;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::model::Shape;
use super::walk::{MOST_INPUT_BYTES, Slot, Stop};
use crate::tr;

impl Shape {
    /// Spaces and empty lines are free, but each value has to be on its own line of the shape.
    pub fn validate(&self, input: &str) -> Result<()> {
        self.read(input, |_, _| ())
    }

    /// Shows `visit` the values of each slot.
    pub(super) fn read(&self, input: &str, mut visit: impl FnMut(&Slot, &[i128])) -> Result<()> {
        let mut words = input
            .lines()
            .zip(1..)
            .flat_map(|(line, number)| line.split_whitespace().map(move |word| (word, number)));
        let written = self.write(|slot| {
            let values = values_of(slot, &mut words)?;
            visit(slot, &values);
            Ok(values)
        });
        let written = written.map_err(|stop| match stop {
            Stop::Refused(error) => error,
            Stop::TooLarge => anyhow!(tr!("shape-too-large", megabytes = MOST_INPUT_BYTES >> 20)),
            Stop::CannotBeMet(item) => {
                anyhow!(tr!("shape-cannot-be-met", name = self.items[item].name))
            }
        })?;
        if let Some((_, line)) = words.next() {
            bail!(tr!("input-too-many-values", line = line));
        }
        let mut wanted = written.lines().filter(|line| !line.is_empty());
        for (line, number) in input.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
            let count = wanted.next().map_or(0, |line| line.split(' ').count());
            ensure!(
                line.split_whitespace().count() == count,
                tr!("input-values-on-line", line = number, count = count)
            );
        }
        Ok(())
    }
}

fn values_of<'a>(
    slot: &Slot,
    words: &mut impl Iterator<Item = (&'a str, usize)>,
) -> Result<Vec<i128>> {
    let item = slot.item;
    let mut last_line = 0;
    let mut next = || {
        let word;
        (word, last_line) =
            words.next().with_context(|| tr!("input-too-few-values", name = item.name))?;
        anyhow::Ok((word, last_line))
    };
    let values: Vec<i128> = if item.letters.is_empty() {
        let number = |_| {
            let (word, line) = next()?;
            let is_right =
                |value: &i128| (slot.low..=slot.high).contains(value) && !word.starts_with('+');
            word.parse().ok().filter(is_right).with_context(|| {
                tr!(
                    "input-wrong-number",
                    line = line,
                    name = item.name,
                    low = slot.low,
                    high = slot.high,
                    found = format!("{word:.40}")
                )
            })
        };
        (0..slot.length).map(number).collect::<Result<_>>()?
    } else {
        let (word, line) = next()?;
        let indices: Option<Vec<i128>> =
            word.chars().map(|c| Some(item.letters.binary_search(&c).ok()? as i128)).collect();
        let indices = indices.filter(|indices| indices.len() == slot.length);
        indices.with_context(|| {
            tr!("input-wrong-word", line = line, name = item.name, count = slot.length)
        })?
    };
    let has_repeats =
        item.is_distinct && values.iter().collect::<HashSet<_>>().len() < values.len();
    ensure!(!has_repeats, tr!("input-not-distinct", line = last_line, name = item.name));
    ensure!(
        !item.is_sorted || values.is_sorted(),
        tr!("input-not-sorted", line = last_line, name = item.name)
    );
    Ok(values)
}
