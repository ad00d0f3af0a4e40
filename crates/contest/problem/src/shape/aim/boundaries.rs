//! Finds *boundaries*: pairs of inputs that differ by 1 in one value, and between which the jury's
//! answer breaks its trend. Off-by-one mistakes show on such inputs.
//!
//! A search takes a solved input, and moves one of its values in *steps* of 1. The first step gives
//! the answer's slope, which may be zero, and so defines a straight *line*. If the answer many
//! steps away is off that line, a binary search finds where it leaves the line. The same search
//! thus finds where NO turns into YES, and where a discount starts.
//!
//! An *item* is a variable of the input, and `columns[item]` lists its values. A *scalar* is an
//! item with a single value. A *class* is a kind of answer, such as YES, zero or negative.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::answers::{AnswerClasses, is_on_line};
use super::small_input::{ItemRole, SmallInput};
use super::solver::{CachingSolver, SolvedInput};
use super::special_values::SpecialValues;
use crate::inputs::Rng;
use crate::shape::model::Shape;

/// This many searches advance together, so that their inputs can be run in parallel.
const SEARCHES_AT_ONCE: usize = 8;
/// Ends the searching for a problem with so few possible inputs that the runs are never used up.
const MAX_ROUNDS: usize = 150;

/// Two inputs that differ only in `columns[item][position]`. `below` and `above` are indices into
/// the solver's `solved` list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Boundary {
    /// The input with the smaller value.
    pub below: usize,
    pub above: usize,
    pub item: usize,
    pub position: usize,
}

/// Spends the solver's remaining runs on searches, and returns each boundary once. `specials` is
/// indexed like `shape.items`.
pub fn find(
    shape: &Shape,
    specials: &[SpecialValues],
    classes: &AnswerClasses,
    solver: &mut CachingSolver,
    rng: &mut Rng,
) -> Result<Vec<Boundary>> {
    let mut boundaries = Vec::new();
    let mut searches: Vec<BoundarySearch> = Vec::new();
    for _ in 0..MAX_ROUNDS {
        if !solver.has_runs_left() {
            break;
        }
        // Pick a class first, so that rare classes of answer start as many searches as common ones.
        let by_class = group_by_class(&solver.solved, classes);
        for _ in searches.len()..SEARCHES_AT_ONCE {
            if let Some(&start) = by_class.choose(rng).and_then(|class| class.choose(rng)) {
                searches.extend(BoundarySearch::new(shape, specials, &solver.solved, start, rng));
            }
        }
        let inputs: Vec<Option<SmallInput>> =
            searches.iter().map(|search| search.next_input(shape, &solver.solved)).collect();
        solver.run(inputs.iter().flatten().cloned().collect())?;
        for (mut search, input) in std::mem::take(&mut searches).into_iter().zip(inputs) {
            let Some(index) = input.and_then(|input| solver.index_of(&input)) else { continue };
            match search.advance(index, &solver.solved, classes) {
                SearchState::Running => searches.push(search),
                SearchState::Found(boundary) => boundaries.push(boundary),
                SearchState::NoBoundary => {}
            }
        }
    }
    boundaries.extend(among_neighbours(shape, &solver.solved, classes));
    boundaries.sort_unstable();
    boundaries.dedup();
    Ok(boundaries)
}

/// Groups the indices into `solved` by the class of the answer.
fn group_by_class(solved: &[SolvedInput], classes: &AnswerClasses) -> Vec<Vec<usize>> {
    let mut by_class: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, SolvedInput { answer, .. }) in solved.iter().enumerate() {
        by_class.entry(classes.class_of(answer)).or_default().push(index);
    }
    by_class.into_values().collect()
}

/// Finds boundaries without further runs: solved inputs that happen to differ by 1 in one scalar,
/// and whose answers are in different classes.
fn among_neighbours(
    shape: &Shape,
    solved: &[SolvedInput],
    classes: &AnswerClasses,
) -> Vec<Boundary> {
    let by_values: HashMap<_, _> =
        (0..solved.len()).map(|index| (&solved[index].input.columns, index)).collect();
    let mut boundaries = Vec::new();
    for (below, SolvedInput { input, answer }) in solved.iter().enumerate() {
        for item in shape.items_with(ItemRole::Scalar) {
            let mut columns = input.columns.clone();
            for value in &mut columns[item] {
                *value += 1;
            }
            if let Some(&above) = by_values.get(&columns)
                && classes.class_of(answer) != classes.class_of(&solved[above].answer)
            {
                boundaries.push(Boundary { below, above, item, position: 0 });
            }
        }
    }
    boundaries
}

/// An input that a search has visited.
#[derive(Clone, Copy)]
struct SearchPoint {
    /// How far the input lies from the start.
    steps: i128,
    /// The input's index among the solved ones.
    index: usize,
}

/// A binary search that moves the value of `item` at `position`.
struct BoundarySearch {
    /// The index in `solved` of the input that the search starts from.
    start: usize,
    /// The index in `solved` of the input one step from the start, once that input has been run.
    second: Option<usize>,
    item: usize,
    position: usize,
    /// What one step adds to the value.
    step: i128,
    max_steps: i128,
    /// The furthest input whose answer is known to be on the line.
    on_line: SearchPoint,
    /// The nearest input whose answer is known to be off the line.
    off_line: Option<SearchPoint>,
}

enum SearchState {
    Running,
    Found(Boundary),
    NoBoundary,
}

impl BoundarySearch {
    /// Picks a random value of `solved[start]`, and a direction. Returns `None` if that value
    /// cannot move in that direction, or is not a whole number.
    fn new(
        shape: &Shape,
        specials: &[SpecialValues],
        solved: &[SolvedInput],
        start: usize,
        rng: &mut Rng,
    ) -> Option<BoundarySearch> {
        let columns = &solved[start].input.columns;
        let movable =
            [shape.items_with(ItemRole::Scalar), shape.items_with(ItemRole::Sequence)].concat();
        let item = *movable.choose(rng)?;
        let last = columns[item].len().checked_sub(1)?;
        let position = *[0, last, rng.random_range(0..=last as u64) as usize].choose(rng)?;
        let special = &specials[item];
        let unit = special.units_in_one;
        let value = columns[item][position];
        // A boundary is usually near the input's other values, or near a literal in the solution's
        // source. So the search goes a few times as far as those.
        let largest =
            movable.iter().flat_map(|&item| &columns[item]).map(|value| value.abs()).max()?;
        let mentioned = special.mentioned.choose(rng).copied().unwrap_or(0);
        let distance = (3 * largest.max(mentioned) + 8 * unit).min(special.max_magnitude());
        let goes_up: bool = rng.random();
        let room = if goes_up { special.high - value } else { value - special.low };
        let max_steps = distance.min(room) / unit;
        if max_steps <= 0 || value % unit != 0 {
            return None;
        }
        Some(BoundarySearch {
            start,
            second: None,
            item,
            position,
            step: if goes_up { unit } else { -unit },
            max_steps,
            on_line: SearchPoint { steps: 0, index: start },
            off_line: None,
        })
    }

    /// How many steps from the start the next input lies.
    fn next_steps(&self, solved: &[SolvedInput]) -> i128 {
        let Some(second) = self.second else { return 1 };
        let has_slope = solved[second].answer != solved[self.start].answer;
        match self.off_line {
            Some(off_line) => self.on_line.steps.midpoint(off_line.steps),
            // Most changing answers are not linear at all. Trying step 2 shows that in one run.
            None if has_slope && self.on_line.steps == 1 => 2,
            None => self.max_steps,
        }
    }

    /// The next input to run, or `None` if the shape does not allow exactly those values.
    fn next_input(&self, shape: &Shape, solved: &[SolvedInput]) -> Option<SmallInput> {
        let mut columns = solved[self.start].input.columns.clone();
        columns[self.item][self.position] += self.step * self.next_steps(solved);
        shape.nearest_input(&columns).filter(|input| input.columns == columns)
    }

    /// Updates the search with the result of [`Self::next_input`], which is `solved[index]`.
    fn advance(
        &mut self,
        index: usize,
        solved: &[SolvedInput],
        classes: &AnswerClasses,
    ) -> SearchState {
        let point = SearchPoint { steps: self.next_steps(solved), index };
        let second = *self.second.get_or_insert(index);
        let answer = |index: usize| solved[index].answer.as_str();
        let keeps_trend = if classes.has_few_answers {
            answer(index) == answer(self.start)
        } else {
            is_on_line(answer(self.start), answer(second), answer(index), point.steps)
        };
        if keeps_trend {
            self.on_line = point;
        } else {
            self.off_line = Some(point);
        }
        match self.off_line {
            Some(off_line) if off_line.steps == self.on_line.steps + 1 => {
                SearchState::Found(self.boundary(self.on_line.index, off_line.index))
            }
            None if self.on_line.steps >= self.max_steps => SearchState::NoBoundary,
            _ => SearchState::Running,
        }
    }

    /// The boundary between two inputs, of which `nearer` is a step nearer to the start.
    fn boundary(&self, nearer: usize, further: usize) -> Boundary {
        let (below, above) = if self.step > 0 { (nearer, further) } else { (further, nearer) };
        Boundary { below, above, item: self.item, position: self.position }
    }
}
