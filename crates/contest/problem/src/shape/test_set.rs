//! The tests that are made from a shape.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use rand::SeedableRng;

use super::draw::{Recipe, Sizes};
use super::graph::Form;
use super::model::{Item, Kind, Shape};
use super::style::Style;
use crate::inputs::Rng;

/// How often a test is drawn again if a validator rejects it.
const MAX_REDRAWS: usize = 12;

/// How many tests a group is to get.
#[derive(Clone, Copy)]
pub enum Count {
    /// It gets fewer if there is nothing more to aim at.
    AtMost(usize),
    /// It gets fewer only if the shape has no more inputs.
    Exactly(usize),
}

pub struct TestSet {
    /// The name and the input of each test. No two are the same.
    pub tests: Vec<(String, String)>,
    /// Sentences on the sizes that no test reaches.
    pub notes: Vec<String>,
}

fn recipe(sizes: Sizes, style: Style) -> Recipe {
    Recipe { style: Some(style), form: Some(Form::Random), ..Recipe::of(sizes) }
}

fn largest(style: Style) -> Recipe {
    recipe(Sizes::Greatest, style)
}

impl Shape {
    fn has_sizes(&self) -> bool {
        self.items.iter().any(|item| item.is_size)
    }

    /// The likeliest to catch a fault come first.
    fn large_recipes(&self) -> Vec<(String, Recipe)> {
        let mut all: Vec<(String, Recipe)> = Vec::new();
        let mut add = |name: &str, recipe| all.push((name.into(), recipe));
        add("largest-high", largest(Style::High));
        add("largest-random", largest(Style::Anywhere));
        if let Some(edges) = self.items.iter().find(|item| matches!(item.kind, Kind::Edges(_))) {
            for (name, form) in [
                ("path", Form::Path),
                ("star", Form::Star),
                ("caterpillar", Form::Caterpillar),
                ("binary", Form::Binary),
            ] {
                for style in [Style::High, Style::Anywhere] {
                    let sparse = recipe(Sizes::Sparsest, style);
                    add(&format!("largest-{name}"), Recipe { form: Some(form), ..sparse });
                }
            }
            if edges.kind != Kind::Edges(super::model::Graph::Tree) {
                add(
                    "largest-thick-path",
                    Recipe { form: Some(Form::Path), ..largest(Style::High) },
                );
                add("densest", recipe(Sizes::Densest, Style::High));
                add("densest", recipe(Sizes::Densest, Style::Anywhere));
            }
        }
        let kinds = |item: &Item| if let Kind::Words(words) = &item.kind { words.len() } else { 0 };
        if let Some(count @ 2..) = self.items.iter().map(kinds).max() {
            for kind in 0..count as i128 {
                add("largest-one-kind", Recipe { usual_kind: Some(kind), ..largest(Style::High) });
            }
        }
        for (name, style) in [
            ("largest-low", Style::Low),
            ("largest-sorted", Style::Rising),
            ("largest-reversed", Style::Falling),
            ("largest-equal", Style::Near { at: 21, count: 1 }),
            ("largest-ends", Style::Ends),
            ("largest-last-differs", Style::LastDiffers),
        ] {
            add(name, largest(style));
        }
        let sizes: Vec<usize> = (0..self.items.len())
            .filter(|&at| self.items[at].is_size && !self.is_counter(at))
            .collect();
        if sizes.iter().any(|&size| self.counts_shares(size)) {
            for style in [Style::Anywhere, Style::High] {
                add("many-cases", recipe(Sizes::Together, style));
            }
            add("some-cases", recipe(Sizes::Middling, Style::Anywhere));
        }
        if sizes.len() > 1 {
            for &size in &sizes {
                let name: String =
                    self.items[size].name.chars().filter(char::is_ascii_alphanumeric).collect();
                let alone = recipe(Sizes::Only(size), Style::Anywhere);
                add(format!("largest-{name}").trim_end_matches('-'), alone);
            }
            for style in [Style::LastDiffers, Style::Low] {
                add("largest-and-half", recipe(Sizes::FirstAndHalves, style));
            }
            add("mixed-sizes", recipe(Sizes::Mixed, Style::Anywhere));
        }
        all
    }

    /// A few of the largest inputs, on which a sum or a product is likeliest to overflow.
    pub fn extremes(&self) -> Vec<String> {
        let rng = &mut Rng::seed_from_u64(0);
        let recipes = self.large_recipes().into_iter().map(|(_, recipe)| recipe);
        let extreme = recipes
            .filter(|recipe| matches!(recipe.style, Some(Style::High | Style::Low | Style::Ends)));
        extreme.take(12).filter_map(|recipe| self.find(rng, recipe).ok()).collect()
    }

    /// Small inputs whose values are spread evenly over their ranges.
    pub fn even_draws(&self, count: usize) -> Vec<String> {
        let rng = &mut Rng::seed_from_u64(0);
        let even = recipe(Sizes::UpTo(10), Style::Anywhere);
        (0..count).filter_map(|_| self.find(rng, even).ok()).collect()
    }

    /// The least inputs, then the `aimed` ones, which are known to be valid, and then the largest. Random
    /// inputs fill any room that is left.
    pub fn test_set(
        &self,
        seed: u64,
        count: Count,
        aimed: Vec<(String, String)>,
        is_valid: impl FnMut(&str) -> Result<bool>,
    ) -> Result<TestSet> {
        let (Count::AtMost(room) | Count::Exactly(room)) = count;
        let rng = Rng::seed_from_u64(seed);
        let mut set = Collector {
            shape: self,
            rng,
            is_valid,
            room,
            tests: Vec::new(),
            rejected: HashSet::new(),
        };
        // Large inputs catch what is slow or overflows, which needs few of them if nothing has a size.
        let share =
            if self.has_sizes() || aimed.is_empty() { room - room / 3 } else { room.div_ceil(8) };
        let mut large = self.large_recipes();
        let other_large = large.split_off(share.min(large.len()));
        set.draw(large)?;
        let large_count = set.tests.len();
        let least =
            [Style::Low, Style::High].map(|style| ("least".into(), recipe(Sizes::Least, style)));
        set.draw(least.into_iter().take(room / 6))?;
        set.draw(
            [100, 1000]
                .map(|reach| ("random".into(), recipe(Sizes::UpTo(reach), Style::Anywhere)))
                .into_iter()
                .take(room / 20),
        )?;
        let has_aimed = !aimed.is_empty();
        aimed.into_iter().for_each(|(name, input)| set.add(name, input));
        let random = |reach| ("random".to_string(), Recipe::of(Sizes::UpTo(reach)));
        if !has_aimed {
            set.draw([2, 3, 4, 5, 7, 10, 15, 30].map(random))?;
        }
        set.draw(other_large)?;
        if let Count::Exactly(count) = count {
            set.draw((0..4 * count).map(|at| random(2 << (at % 12))))?;
        }
        set.tests.rotate_left(large_count);
        Ok(TestSet { notes: self.unreached(&set.tests), tests: set.tests })
    }

    fn unreached(&self, tests: &[(String, String)]) -> Vec<String> {
        // For each size: the most that it was, and the most that its bound allowed.
        let mut reached = BTreeMap::new();
        for (_, input) in tests {
            let _ = self.read(input, |slot, values| {
                if slot.item.is_size {
                    let (most, bound) = reached.entry(slot.index).or_insert((values[0], slot.high));
                    *most = values[0].max(*most);
                    *bound = slot.item.high.constant().unwrap_or(slot.high.max(*bound));
                }
            });
        }
        let mut notes = Vec::new();
        for (at, (most, bound)) in reached.into_iter().filter(|(_, (most, bound))| most < bound) {
            notes.push(tr!("note-size-unreached", name = self.items[at].name, most, bound));
        }
        notes
    }
}

/// Gathers different, valid tests for as long as there is room.
struct Collector<'a, F> {
    shape: &'a Shape,
    rng: Rng,
    is_valid: F,
    room: usize,
    tests: Vec<(String, String)>,
    rejected: HashSet<String>,
}

impl<F: FnMut(&str) -> Result<bool>> Collector<'_, F> {
    fn has(&self, input: &str) -> bool {
        self.tests.iter().any(|(_, other)| other == input)
    }

    fn add(&mut self, name: String, input: String) {
        if self.tests.len() < self.room && !self.has(&input) {
            self.tests.push((name, input));
        }
    }

    fn draw(&mut self, recipes: impl IntoIterator<Item = (String, Recipe)>) -> Result<()> {
        for (name, recipe) in recipes {
            if self.tests.len() < self.room {
                self.draw_one(name, recipe)?;
            }
        }
        Ok(())
    }

    fn draw_one(&mut self, name: String, recipe: Recipe) -> Result<()> {
        for redraw in 0..MAX_REDRAWS {
            let recipe = if redraw == 0 { recipe } else { Recipe { style: None, ..recipe } };
            let Ok(input) = self.shape.find(&mut self.rng, recipe) else { break };
            let is_repeat = self.has(&input);
            if is_repeat && redraw == 0 {
                break;
            } else if is_repeat || self.rejected.contains(&input) {
                continue;
            } else if (self.is_valid)(&input)? {
                // Its values are no longer those that its name promises.
                let is_renamed = redraw > 0 && matches!(recipe.sizes, Sizes::Greatest);
                self.add(if is_renamed { "largest".into() } else { name }, input);
                break;
            }
            self.rejected.insert(input);
        }
        Ok(())
    }
}
