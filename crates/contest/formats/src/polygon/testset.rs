//! Reads the tests that the `<testset>` of Polygon's `problem.xml` lists.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, bail};
use contest_files::{Data, Entry, Folder};
use contest_problem::{Input, JuryProgram, PlannedTest, Test, TestKind};

use super::programs;
use crate::settings::{invalid, last_component, parse_amount};
use crate::xml::{self, Element, attribute};

/// The `<testset name="tests">` on which solutions are judged.
pub struct PolygonTestset<'a> {
    element: &'a Element,
    /// The `<test>` elements, in the order of the tests. There may be fewer of them than
    /// `<test-count>` says.
    test_elements: Vec<&'a Element>,
}

impl<'a> PolygonTestset<'a> {
    pub fn find(root: &'a Element) -> Result<Self> {
        // A checker and a validator have testsets of their own, which lie outside `<judging>`.
        let judging = xml::first(root, "judging").unwrap_or(root);
        let element =
            xml::find(judging, "testset", "name", "tests").ok_or_else(|| invalid("<testset>"))?;
        Ok(PolygonTestset { element, test_elements: xml::all(element, "test") })
    }

    /// Returns the text of the child element `tag`. Fails if the element is missing.
    fn text(&self, tag: &str) -> Result<String> {
        let text = xml::first(self.element, tag).and_then(Element::get_text);
        Ok(text.ok_or_else(|| invalid(tag))?.trim().into())
    }

    /// Returns the number in the child element `tag`. Fails if the element is missing.
    pub fn number(&self, tag: &str) -> Result<f64> {
        parse_amount(&self.text(tag)?, tag)
    }

    /// An attribute of the test at `index`, which counts from 0.
    pub fn test_attribute(&self, index: usize, name: &str) -> Option<&'a str> {
        attribute(self.test_elements.get(index)?, name)
    }

    /// The `<group>` element of this name.
    pub fn group(&self, name: &str) -> Option<&'a Element> {
        xml::find(self.element, "group", "name", name)
    }

    pub fn has_group_points(&self) -> bool {
        xml::all(self.element, "group").iter().any(|group| attribute(group, "points").is_some())
    }

    /// The input file of the test with this number, which counts from 1, if the package has it.
    pub fn find_input<'f>(&self, folder: &'f Folder, number: usize) -> Result<Option<&'f Entry>> {
        let path = fill_pattern(&self.text("input-path-pattern")?, number).unwrap_or_default();
        Ok(folder.find(&path))
    }

    /// Returns the path that the pattern in the element `pattern_tag` gives to test `number`.
    fn path(&self, pattern_tag: &str, number: usize) -> Result<String> {
        fill_pattern(&self.text(pattern_tag)?, number).ok_or_else(|| invalid(pattern_tag))
    }

    /// Returns the tests in order. If a test's input is not in the package, the test records the
    /// generator command that will produce it.
    pub fn read_tests(&self, folder: &Folder, root: &Element) -> Result<Vec<PlannedTest>> {
        let mut generators = GeneratorCache { folder, root, by_name: HashMap::new() };
        let mut tests = Vec::new();
        for index in 0..self.number("test-count")? as usize {
            let input_path = self.path("input-path-pattern", index + 1)?;
            let answer_path = self.path("answer-path-pattern", index + 1)?;
            let answer = folder.find(&answer_path).map(Data::of).transpose()?;
            let input = match folder.find(&input_path) {
                Some(file) => Input::Given(Data::of(file)?),
                None => self.generated_input(index, &input_path, &mut generators)?,
            };
            let points = match self.test_attribute(index, "points") {
                Some(points) => parse_amount(points, "points")?,
                None => 0.0,
            };
            // Our samples never score, so a sample that has points counts as a secret test.
            let is_sample = self.test_attribute(index, "sample") == Some("true") && points == 0.0;
            let kind = if is_sample { TestKind::Sample } else { TestKind::Secret };
            let name = last_component(&input_path);
            tests.push(Test { points, ..Test::of(kind, name, input, answer) });
        }
        Ok(tests)
    }

    /// Returns the generator call in the `cmd` attribute of the test at `index`. If the test has no
    /// `cmd`, fails with an error that names `missing_path`.
    fn generated_input(
        &self,
        index: usize,
        missing_path: &str,
        generators: &mut GeneratorCache,
    ) -> Result<Input> {
        let command = self.test_attribute(index, "cmd").and_then(shlex::split).unwrap_or_default();
        let Some((name, arguments)) = command.split_first() else {
            bail!(tr!("no-such-file", file = missing_path));
        };
        Ok(Input::Generated {
            generator: generators.get(name)?,
            // The command may end with a redirection such as `> 3`, which is not an argument.
            arguments: arguments.iter().take_while(|word| *word != ">").cloned().collect(),
            file: self.test_attribute(index, "from-file").map(String::from),
        })
    }

    /// Sets the checker's arguments `--testset` and `--group` for each of `tests`, which must be in
    /// the order of the testset.
    pub fn pass_groups_to_checker(&self, tests: &mut [PlannedTest]) {
        for (index, test) in tests.iter_mut().enumerate() {
            test.checker_arguments = vec!["--testset".into(), "tests".into()];
            if let Some(group) = self.test_attribute(index, "group") {
                test.checker_arguments.extend(["--group".into(), group.into()]);
            }
        }
    }
}

/// Finds each generator once, so that all its tests share one [`JuryProgram`].
struct GeneratorCache<'a> {
    folder: &'a Folder,
    root: &'a Element,
    by_name: HashMap<String, Arc<JuryProgram>>,
}

impl GeneratorCache<'_> {
    fn get(&mut self, name: &str) -> Result<Arc<JuryProgram>> {
        if !self.by_name.contains_key(name) {
            let generator = programs::generator(self.folder, self.root, name)?;
            self.by_name.insert(name.into(), Arc::new(generator));
        }
        Ok(self.by_name[name].clone())
    }
}

/// Puts a test's number into a pattern such as `tests/%02d.a`.
fn fill_pattern(pattern: &str, number: usize) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width = if width.is_empty() { 0 } else { usize::from(width.parse::<u8>().ok()?) };
    Some(format!("{before}{number:0width$}{after}"))
}
