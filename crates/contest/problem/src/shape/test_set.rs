//! Generates the tests of a group from a shape (a description of the input).
//!
//! To *draw* an input is to generate it at random, and a [`Recipe`] holds the settings for that. A
//! *size* is a number such as `n` that says how many things there are. *Aimed* tests are small
//! inputs that the `aim` module has chosen to catch typical mistakes.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use rand::SeedableRng;

use super::draw::Recipe;
use super::model::Shape;
use super::recipes::NamedRecipe;
use super::sizes::Sizes;
use super::style::Style;
use super::walk::Slot;
use crate::inputs::Rng;

/// How often a test is drawn again if a validator rejects it.
const MAX_REDRAWS: usize = 12;
/// The most inputs that [`Shape::extremes`] returns.
const MAX_EXTREMES: usize = 12;
/// A group gets one test with the smallest sizes per this many tests, up to two.
const TESTS_PER_SMALLEST: usize = 6;
/// A group gets one test with medium sizes per this many tests, up to two.
const TESTS_PER_MEDIUM: usize = 20;
/// To reach an exact count, this many inputs are drawn for each test, since some are repeats.
const FILLERS_PER_TEST: usize = 4;

/// How many tests a group is to get.
#[derive(Clone, Copy)]
pub enum Count {
    /// The group gets fewer tests if the useful kinds of test run out.
    AtMost(usize),
    /// Random tests fill the group up. It gets fewer only if no more distinct inputs are found.
    Exactly(usize),
}

/// The generated tests of one group.
pub struct TestSet {
    /// The name and the input of each test. No two inputs are the same.
    pub tests: Vec<(String, String)>,
    /// A translated warning for each size whose upper bound no test reaches.
    pub notes: Vec<String>,
}

impl Shape {
    /// A few of the largest inputs, on which a sum or a product is likeliest to overflow.
    pub fn extremes(&self) -> Vec<String> {
        let rng = &mut Rng::seed_from_u64(0);
        let mut recipes = self.large_recipes();
        recipes.retain(|(_, recipe)| {
            matches!(recipe.style, Some(Style::High | Style::Low | Style::Ends))
        });
        recipes.truncate(MAX_EXTREMES);
        recipes
            .into_iter()
            .filter_map(|(_, recipe)| self.draw_with_retries(rng, recipe).ok())
            .collect()
    }

    /// Up to `count` small inputs whose values are spread evenly over their ranges.
    pub fn even_draws(&self, count: usize) -> Vec<String> {
        let rng = &mut Rng::seed_from_u64(0);
        let recipe = Recipe::styled(Sizes::UpTo(10), Style::Anywhere);
        (0..count).filter_map(|_| self.draw_with_retries(rng, recipe).ok()).collect()
    }

    /// Generates the tests of a group: the smallest inputs, then the `aimed` ones, and then the
    /// largest. Random inputs fill any room that is left.
    ///
    /// `aimed` holds the name and the input of tests that are known to be valid. Every other input
    /// must pass `is_valid`, which stands for the problem's validator.
    pub fn test_set(
        &self,
        seed: u64,
        count: Count,
        aimed: Vec<(String, String)>,
        is_valid: impl FnMut(&str) -> Result<bool>,
    ) -> Result<TestSet> {
        let (Count::AtMost(capacity) | Count::Exactly(capacity)) = count;
        let has_aimed = !aimed.is_empty();
        let mut collector = Collector::new(self, seed, capacity, is_valid);
        // Draw the main large tests first, so that the others cannot use up their places.
        let mut large = self.large_recipes();
        let spare_large = large.split_off(self.large_quota(capacity, has_aimed).min(large.len()));
        collector.draw_all(large)?;
        let large_count = collector.tests.len();

        let smallest = |style| ("least".into(), Recipe::styled(Sizes::Smallest, style));
        let smallest = [Style::Low, Style::High].map(smallest);
        collector.draw_all(smallest.into_iter().take(capacity / TESTS_PER_SMALLEST))?;
        let medium = |size| ("random".into(), Recipe::styled(Sizes::UpTo(size), Style::Anywhere));
        collector
            .draw_all([100, 1000].into_iter().map(medium).take(capacity / TESTS_PER_MEDIUM))?;
        for (name, input) in aimed {
            collector.add(name, input);
        }
        let random = |size| ("random".to_string(), Recipe::of(Sizes::UpTo(size)));
        if !has_aimed {
            collector.draw_all([2, 3, 4, 5, 7, 10, 15, 30].map(random))?;
        }
        collector.draw_all(spare_large)?;
        if let Count::Exactly(count) = count {
            let sizes = (1..=12).map(|bits| 1 << bits).cycle();
            collector.draw_all(sizes.map(random).take(FILLERS_PER_TEST * count))?;
        }
        let mut tests = collector.tests;
        // Move the main large tests from the front to the end.
        tests.rotate_left(large_count);
        Ok(TestSet { notes: self.notes_on_unreached_bounds(&tests), tests })
    }

    /// How many of the `capacity` tests are reserved for large inputs. A shape without sizes has no
    /// long inputs, so it needs only a few large tests, and aimed tests get the rest.
    fn large_quota(&self, capacity: usize, has_aimed: bool) -> usize {
        let has_sizes = self.items.iter().any(|item| item.is_size);
        if has_sizes || !has_aimed { capacity - capacity / 3 } else { capacity.div_ceil(8) }
    }

    fn notes_on_unreached_bounds(&self, tests: &[(String, String)]) -> Vec<String> {
        let mut sizes: BTreeMap<usize, SizeReached> = BTreeMap::new();
        let mut record = |slot: &Slot, values: &[i128]| {
            if slot.item.is_size {
                let first = SizeReached { largest: values[0], bound: slot.high };
                let size = sizes.entry(slot.index).or_insert(first);
                size.largest = size.largest.max(values[0]);
                size.bound = slot.item.high.constant().unwrap_or(size.bound.max(slot.high));
            }
        };
        for (_, input) in tests {
            let _ = self.read(input, &mut record);
        }
        let mut notes = Vec::new();
        for (index, SizeReached { largest, bound }) in sizes {
            if largest < bound {
                let name = &self.items[index].name;
                notes.push(tr!("note-size-unreached", name, most = largest, bound));
            }
        }
        notes
    }
}

/// The largest value of one size in a set of tests, and the bound that it could have reached.
struct SizeReached {
    largest: i128,
    /// The highest upper bound that the size had in any test.
    bound: i128,
}

/// Gathers different, valid tests for as long as there is room.
struct Collector<'a, F> {
    shape: &'a Shape,
    rng: Rng,
    is_valid: F,
    capacity: usize,
    tests: Vec<(String, String)>,
    /// The inputs that `is_valid` has refused, so that it is not asked twice.
    rejected_inputs: HashSet<String>,
}

impl<'a, F: FnMut(&str) -> Result<bool>> Collector<'a, F> {
    fn new(shape: &'a Shape, seed: u64, capacity: usize, is_valid: F) -> Self {
        let rng = Rng::seed_from_u64(seed);
        Collector {
            shape,
            rng,
            is_valid,
            capacity,
            tests: Vec::new(),
            rejected_inputs: HashSet::new(),
        }
    }

    fn contains(&self, input: &str) -> bool {
        self.tests.iter().any(|(_, known)| known == input)
    }

    fn add(&mut self, name: String, input: String) {
        if self.tests.len() < self.capacity && !self.contains(&input) {
            self.tests.push((name, input));
        }
    }

    fn draw_all(&mut self, recipes: impl IntoIterator<Item = NamedRecipe>) -> Result<()> {
        for (name, recipe) in recipes {
            if self.tests.len() < self.capacity {
                self.draw_test(name, recipe)?;
            }
        }
        Ok(())
    }

    /// Adds at most one test. An input that is rejected is drawn again in a random style.
    fn draw_test(&mut self, name: String, recipe: Recipe) -> Result<()> {
        for attempt in 0..MAX_REDRAWS {
            let is_redraw = attempt > 0;
            let recipe = if is_redraw { Recipe { style: None, ..recipe } } else { recipe };
            let Ok(input) = self.shape.draw_with_retries(&mut self.rng, recipe) else { break };
            let is_repeat = self.contains(&input);
            if is_repeat && !is_redraw {
                break;
            }
            if is_repeat || self.rejected_inputs.contains(&input) {
                continue;
            }
            if (self.is_valid)(&input)? {
                // After a redraw, the values are no longer those that the test's name promises.
                let is_renamed = is_redraw && matches!(recipe.sizes, Sizes::Largest);
                self.add(if is_renamed { "largest".into() } else { name }, input);
                break;
            }
            self.rejected_inputs.insert(input);
        }
        Ok(())
    }
}
