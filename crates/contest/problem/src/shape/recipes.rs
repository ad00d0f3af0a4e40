//! The recipes for a shape's largest inputs, which catch slow programs and overflows.

use super::draw::Recipe;
use super::graph::GraphForm;
use super::model::{GraphKind, ItemKind, Shape};
use super::sizes::Sizes;
use super::style::{Style, TOP_POSITION};

/// The name of a test, and how to draw it.
pub type NamedRecipe = (String, Recipe);

fn largest(style: Style) -> Recipe {
    Recipe::styled(Sizes::Largest, style)
}

impl Shape {
    /// The recipes for large tests, with the likeliest to catch a fault first.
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

    /// Sparse graphs of each form, and dense graphs unless the shape has a tree.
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

    /// Where a line has several kinds, as queries do, a test that is mostly of each kind.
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

    /// The ways to trade one size against another.
    fn size_recipes(&self) -> Vec<NamedRecipe> {
        let sizes: Vec<usize> = (0..self.items.len())
            .filter(|&index| self.items[index].is_size && !self.is_counter(index))
            .collect();
        let mut recipes = Vec::new();
        let mut add =
            |name: &str, sizes, style| recipes.push((name.into(), Recipe::styled(sizes, style)));
        if sizes.iter().any(|&size| self.counts_sharing_cases(size)) {
            add("many-cases", Sizes::ManyCases, Style::Anywhere);
            add("many-cases", Sizes::ManyCases, Style::High);
            add("some-cases", Sizes::SomeCases, Style::Anywhere);
        }
        if sizes.len() > 1 {
            for &size in &sizes {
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
