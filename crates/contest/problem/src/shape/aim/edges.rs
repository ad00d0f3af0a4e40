//! Finds edges: two inputs that differ by one step in one value, and whose answers break a trend.
//!
//! A search moves one value of a probe. The first step shows how the answer changes, if at all. If the
//! answer has left that straight line far away, halving the distance finds where it does. So the same
//! search finds where NO turns into YES, and where a discount starts.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::answers::{Kinds, follows_line};
use super::landmarks::Landmarks;
use super::probes::{Probe, Probes};
use super::sketch::{Role, Sketch};
use crate::inputs::Rng;
use crate::shape::model::Shape;

/// So many searches take their steps together, which keeps several cores busy.
const SEARCHES_AT_ONCE: usize = 8;
/// A problem with few inputs never uses up its runs.
const MAX_ROUNDS: usize = 150;

/// Two probes, by their indices. The second has the greater value of `item` at `place`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub sides: [usize; 2],
    pub item: usize,
    pub place: usize,
}

pub fn find(
    shape: &Shape,
    landmarks: &[Landmarks],
    kinds: &Kinds,
    probes: &mut Probes,
    rng: &mut Rng,
) -> Result<Vec<Edge>> {
    let mut edges = Vec::new();
    let mut searches: Vec<Search> = Vec::new();
    for _ in 0..MAX_ROUNDS {
        if probes.runs_left() == 0 {
            break;
        }
        let starts = starts_by_kind(&probes.all, kinds);
        for _ in searches.len()..SEARCHES_AT_ONCE {
            let start = starts.choose(rng).and_then(|alike| alike.choose(rng));
            searches
                .extend(start.and_then(|&start| Search::new(shape, landmarks, probes, start, rng)));
        }
        let sketches: Vec<Option<Sketch>> =
            searches.iter().map(|search| search.next_input(shape, &probes.all)).collect();
        probes.run(sketches.iter().flatten().cloned().collect())?;
        for (mut search, sketch) in std::mem::take(&mut searches).into_iter().zip(sketches) {
            let Some(probe) = sketch.and_then(|sketch| probes.index_of(&sketch.text)) else {
                continue;
            };
            match search.advance(probe, &probes.all, kinds) {
                Progress::GoesOn => searches.push(search),
                Progress::Found(edge) => edges.push(edge),
                Progress::NoEdge => {}
            }
        }
    }
    edges.extend(among_neighbours(shape, &probes.all, kinds));
    edges.sort_unstable();
    edges.dedup();
    Ok(edges)
}

/// A search starts as often from a rare kind of answer as from a usual one.
fn starts_by_kind(probes: &[Probe], kinds: &Kinds) -> Vec<Vec<usize>> {
    let mut by_kind: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, probe) in probes.iter().enumerate() {
        by_kind.entry(kinds.of(&probe.answer)).or_default().push(index);
    }
    by_kind.into_values().collect()
}

/// The edges between probes that happen to be neighbours.
fn among_neighbours(shape: &Shape, probes: &[Probe], kinds: &Kinds) -> Vec<Edge> {
    let by_values: HashMap<_, _> =
        probes.iter().enumerate().map(|(index, probe)| (&probe.sketch.columns, index)).collect();
    let mut edges = Vec::new();
    for (index, probe) in probes.iter().enumerate() {
        for item in shape.items_with(Role::Single) {
            let mut columns = probe.sketch.columns.clone();
            columns[item].iter_mut().for_each(|value| *value += 1);
            if let Some(&next) = by_values.get(&columns)
                && kinds.of(&probe.answer) != kinds.of(&probes[next].answer)
            {
                edges.push(Edge { sides: [index, next], item, place: 0 });
            }
        }
    }
    edges
}

/// A probe on the way, and how many steps it lies from the start.
#[derive(Clone, Copy)]
struct Stop {
    steps: i128,
    probe: usize,
}

struct Search {
    start: usize,
    item: usize,
    place: usize,
    /// What one step adds to the value.
    step: i128,
    max_steps: i128,
    /// The probe after one step.
    second: Option<usize>,
    /// The furthest probe that is known to be on the line, and the nearest that is known to be off it.
    on_line: Stop,
    off_line: Option<Stop>,
}

enum Progress {
    GoesOn,
    Found(Edge),
    NoEdge,
}

impl Search {
    fn new(
        shape: &Shape,
        landmarks: &[Landmarks],
        probes: &Probes,
        start: usize,
        rng: &mut Rng,
    ) -> Option<Search> {
        let columns = &probes.all[start].sketch.columns;
        let movable = [shape.items_with(Role::Single), shape.items_with(Role::Sequence)].concat();
        let item = *movable.choose(rng)?;
        let last = columns[item].len().checked_sub(1)?;
        let place = *[0, last, rng.random_range(0..=last as u64) as usize].choose(rng)?;
        let own = &landmarks[item];
        let value = columns[item][place];
        // An edge lies near the other values, or near a number that the solution mentions.
        let scale =
            movable.iter().flat_map(|&item| &columns[item]).map(|value| value.abs()).max()?;
        let mentioned = own.numbers.choose(rng).copied().unwrap_or(0);
        let distance = (3 * scale.max(mentioned) + 8 * own.one).min(own.reach());
        let (step, room) =
            if rng.random() { (own.one, own.high - value) } else { (-own.one, value - own.low) };
        let max_steps = distance.min(room) / own.one;
        let on_line = Stop { steps: 0, probe: start };
        let search =
            Search { start, item, place, step, max_steps, second: None, on_line, off_line: None };
        if max_steps > 0 && value % own.one == 0 { Some(search) } else { None }
    }

    fn next_steps(&self, probes: &[Probe]) -> i128 {
        let Some(second) = self.second else { return 1 };
        let has_slope = probes[second].answer != probes[self.start].answer;
        match self.off_line {
            Some(off_line) => self.on_line.steps.midpoint(off_line.steps),
            // Most answers that change follow no line at all, which the next step shows.
            None if has_slope && self.on_line.steps == 1 => 2,
            None => self.max_steps,
        }
    }

    fn next_input(&self, shape: &Shape, probes: &[Probe]) -> Option<Sketch> {
        let mut columns = probes[self.start].sketch.columns.clone();
        columns[self.item][self.place] += self.step * self.next_steps(probes);
        shape.sketch(&columns).filter(|sketch| sketch.columns == columns)
    }

    /// `probe` is that of [`Search::next_input`].
    fn advance(&mut self, probe: usize, probes: &[Probe], kinds: &Kinds) -> Progress {
        let stop = Stop { steps: self.next_steps(probes), probe };
        let answer = |probe: usize| &*probes[probe].answer;
        let second = *self.second.get_or_insert(probe);
        let is_on_line = if kinds.are_few {
            answer(probe) == answer(self.start)
        } else {
            follows_line([answer(self.start), answer(second)], answer(probe), stop.steps)
        };
        if is_on_line {
            self.on_line = stop;
        } else {
            self.off_line = Some(stop);
        }
        match self.off_line {
            Some(off_line) if off_line.steps == self.on_line.steps + 1 => {
                let mut sides = [self.on_line.probe, off_line.probe];
                if self.step < 0 {
                    sides.reverse();
                }
                Progress::Found(Edge { sides, item: self.item, place: self.place })
            }
            None if self.on_line.steps >= self.max_steps => Progress::NoEdge,
            _ => Progress::GoesOn,
        }
    }
}
