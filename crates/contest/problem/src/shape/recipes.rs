//! Lists the large tests to generate from a shape (a description of the input). These tests catch
//! slow programs and overflows.
//!
//! A [`Recipe`] says how to generate one input. Its [`Sizes`] choose the numbers that say how many
//! things there are, such as `n`, and its [`Style`] chooses the other values.

use super::draw::Recipe;
use super::graph::GraphForm;
use super::model::{GraphKind, ItemKind, Shape};
use super::sizes::Sizes;
use super::style::{Style, TOP_POSITION};

/// The name of a test, and the recipe that generates it.
pub type NamedRecipe = (String, Recipe);

fn largest(style: Style) -> Recipe {
    Recipe::styled(Sizes::Largest, style)
}

impl Shape {
    /// The recipes for large tests, starting with those most likely to catch a bug.
    pub(super) fn large_recipes(&self) -> Vec<NamedRecipe> {
        let mut recipes = vec![
            ("largest-high".into(), largest(Style::High)),
            ("largest-random".into(), largest(Style::Anywhere)),
        ];
        recipes.extend(self.graph_recipes());
        recipes.extend(self.line_kind_recipes());
        for (name, style) in [
            ("largest-low", Style::Low),
            ("largest-sorted", Style::Rising),
            ("largest-reversed", Style::Falling),
            ("largest-equal", Style::Near { position: TOP_POSITION / 3, count: 1 }),
            ("largest-ends", Style::Ends),
            ("largest-last-differs", Style::LastDiffers),
        ] {
            recipes.push((name.into(), largest(style)));
        }
        recipes.extend(self.size_recipes());
        recipes
    }

    /// Recipes for a sparse graph of each form. Unless the graph must be a tree, also for dense
    /// ones.
    fn graph_recipes(&self) -> Vec<NamedRecipe> {
        let mut recipes = Vec::new();
        let Some(graph) = self.first_graph() else { return recipes };
        for (name, form) in [
            ("largest-path", GraphForm::Path),
            ("largest-star", GraphForm::Star),
            ("largest-caterpillar", GraphForm::Caterpillar),
            ("largest-binary", GraphForm::Binary),
        ] {
            for style in [Style::High, Style::Anywhere] {
                let sparse = Recipe { form: Some(form), ..Recipe::styled(Sizes::Sparsest, style) };
                recipes.push((name.into(), sparse));
            }
        }
        if graph.kind != ItemKind::Edges(GraphKind::Tree) {
            let thick_path = Recipe { form: Some(GraphForm::Path), ..largest(Style::High) };
            recipes.push(("largest-thick-path".into(), thick_path));
            recipes.push(("densest".into(), Recipe::styled(Sizes::Densest, Style::High)));
            recipes.push(("densest".into(), Recipe::styled(Sizes::Densest, Style::Anywhere)));
        }
        recipes
    }

    /// For a shape with alternative lines, such as types of query: one recipe for each kind of
    /// line, in which most lines are of that kind.
    fn line_kind_recipes(&self) -> Vec<NamedRecipe> {
        let mut kind_count = 0;
        for item in &self.items {
            if let ItemKind::Words(words) = &item.kind {
                kind_count = kind_count.max(words.len() as i128);
            }
        }
        if kind_count < 2 {
            return Vec::new();
        }
        let mostly = |kind| Recipe { usual_line_kind: Some(kind), ..largest(Style::High) };
        (0..kind_count).map(|kind| ("largest-one-kind".into(), mostly(kind))).collect()
    }

    /// Recipes that trade one size against another, such as many short test cases, or a large `n`
    /// with a small `m`.
    fn size_recipes(&self) -> Vec<NamedRecipe> {
        let size_items: Vec<usize> = (0..self.items.len())
            .filter(|&index| self.items[index].is_size && !self.is_counter(index))
            .collect();
        let mut recipes = Vec::new();
        let mut add =
            |name: &str, sizes, style| recipes.push((name.into(), Recipe::styled(sizes, style)));
        if size_items.iter().any(|&size| self.counts_cases_sharing_limit(size)) {
            add("many-cases", Sizes::ManyCases, Style::Anywhere);
            add("many-cases", Sizes::ManyCases, Style::High);
            add("some-cases", Sizes::SomeCases, Style::Anywhere);
        }
        if size_items.len() > 1 {
            for &size in &size_items {
                let name = format!("largest-{}", self.items[size].ascii_name());
                add(name.trim_end_matches('-'), Sizes::OnlyLargest(size), Style::Anywhere);
            }
            add("largest-and-half", Sizes::FirstAndHalves, Style::LastDiffers);
            add("largest-and-half", Sizes::FirstAndHalves, Style::Low);
            add("mixed-sizes", Sizes::Mixed, Style::Anywhere);
        }
        recipes
    }
}
