//! Generates ("draws") the random tests that a problem asks for.
//!
//! A test group asks for them with a *placeholder*: a test whose input is [`Input::Drawn`]. The
//! real inputs come from a generator program, or from a *shape* (a description of the input's
//! format and bounds). With a shape, some of the inputs are *aimed*: chosen to catch likely
//! mistakes.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, Result, ensure};
use contest_files::Data;
use contest_problem::{Count, Doubt, Input, PlannedTest, ProblemAsRead, Rule, Shape, TestGroup};
use contest_run::{Program, RunContext};

use crate::aiming::{AimedInput, Aiming};
use crate::inputs::Inputs;
use crate::jury_program;
use crate::test_builder::TestBuilder;

/// How many tests a generator gives to a group that states no count.
const DEFAULT_GENERATOR_TESTS: usize = 20;
/// The budget of tests for one problem, which keeps the grading of a whole class quick.
const MAX_TESTS: usize = 80;
/// The groups that state no count share the rest of [`MAX_TESTS`], but always at least this many
/// tests.
const MIN_SHARED_TESTS: usize = 24;
const MIN_TESTS_PER_GROUP: usize = 2;
/// Each group takes a generator's seeds from a range of its own, of this length.
const SEEDS_PER_GROUP: u64 = 10_000;
/// A generator may repeat itself or miss a group's bounds, so it gets this many tries for each test.
const SEEDS_PER_TEST: usize = 5;
/// The validator is suspect if it rejects `SUSPICIOUS_REJECTIONS` or more of `EVEN_DRAWS` evenly
/// spread inputs. A sound validator that rejects half of all inputs does so about once in thirty
/// times.
const EVEN_DRAWS: usize = 24;
const SUSPICIOUS_REJECTIONS: usize = 17;

type PlannedGroup = TestGroup<PlannedTest>;

/// Returns a copy of `builder.problem` in which real inputs replace each placeholder. Any doubts
/// (warnings about the problem) that arise are added to the copy.
pub fn with_drawn_tests(builder: &TestBuilder, inputs: &Inputs) -> Result<ProblemAsRead> {
    let mut problem = builder.problem.clone();
    let mut drawing = Drawing::new(builder, inputs);
    drawing.fill(&mut problem.tests)?;
    problem.doubts.extend(drawing.doubts);
    Ok(problem)
}

/// The state of drawing the tests of one problem.
struct Drawing<'a> {
    /// The problem's shape, generator and validator.
    inputs: &'a Inputs,
    context: &'a RunContext,
    aiming: Aiming<'a>,
    /// How many tests a group may get if it states no count.
    default_count: usize,
    /// Maps an input to its answer, where the search for aimed tests has already run the solution.
    known_answers: BTreeMap<String, String>,
    doubts: Vec<Doubt>,
}

impl<'a> Drawing<'a> {
    fn new(builder: &'a TestBuilder, inputs: &'a Inputs) -> Self {
        let mut tests = builder.problem.tests.all_tests();
        tests.retain(|test| !test.is_sample());
        let drawn_groups = tests.iter().filter(|test| is_drawn(test)).count();
        Drawing {
            inputs,
            context: builder.context,
            aiming: Aiming { builder, inputs, drawn_groups },
            default_count: default_count(&tests),
            known_answers: BTreeMap::new(),
            doubts: Vec::new(),
        }
    }

    /// Replaces the placeholders of `group` and its subgroups with drawn tests. A placeholder is
    /// always the last test of its group.
    fn fill(&mut self, group: &mut PlannedGroup) -> Result<()> {
        for subgroup in &mut group.subgroups {
            self.fill(subgroup)?;
        }
        let Some(placeholder) = group.tests.pop_if(|test| is_drawn(test)) else { return Ok(()) };
        let Input::Drawn { seed, count } = placeholder.input else { return Ok(()) };
        let inputs = self.draw(group, seed, count)?;
        ensure!(!inputs.is_empty(), tr!("no-valid-input", group = group.name));
        // If each test adds points, another number of tests would change the group's maximum score.
        let needs_exact_count = group.scoring.rule == Rule::Sum && placeholder.points > 0.0;
        ensure!(
            !needs_exact_count || count == Some(inputs.len()),
            tr!("too-few-for-points", group = group.name, count = inputs.len())
        );
        for ((name, input), number) in inputs.into_iter().zip(1..) {
            let answer = self.known_answers.remove(&input).map(Data::from);
            let test = placeholder.with(Input::Given(input.into()), answer);
            let name = format!("{}{number:02}-{name}", placeholder.name);
            group.tests.push(PlannedTest { name, is_generated: true, ..test });
        }
        Ok(())
    }

    /// Returns the `(name, input)` pairs for `group`. They come from a generator if there is one,
    /// or else from a shape. `count` is the number of tests that the problem asks for, if it says.
    fn draw(
        &mut self,
        group: &PlannedGroup,
        seed: u64,
        count: Option<usize>,
    ) -> Result<Vec<AimedInput>> {
        let shape = match group.scoring.shape.as_ref().or(self.inputs.shape.as_ref()) {
            Some(shape) => Some(shape.with_upper_bounds(&group.scoring.upper_bounds)?),
            None => None,
        };
        if let Some(generator) = self.generator_of(group)? {
            let wanted = count.unwrap_or(DEFAULT_GENERATOR_TESTS.min(self.default_count));
            let inputs = self.draw_from_generator(&generator, shape.as_ref(), seed, wanted)?;
            if inputs.len() < wanted {
                self.tell_user(group, &tr!("note-few-generated", count = inputs.len(), wanted));
            }
            Ok(inputs)
        } else if let Some(shape) = shape {
            self.draw_from_shape(group, &shape, seed, count)
        } else {
            Ok(Vec::new())
        }
    }

    /// The generator for `group`: the group's own, or else the problem's. A group that has its own
    /// shape does not use the problem's generator.
    fn generator_of(&self, group: &PlannedGroup) -> Result<Option<Program>> {
        if let Some(source) = &group.scoring.generator {
            Ok(Some(jury_program::build(source, self.context)?))
        } else if group.scoring.shape.is_some() {
            Ok(None)
        } else {
            Ok(self.inputs.generator.clone())
        }
    }

    /// Up to `count` different inputs that fit the group's `shape`.
    fn draw_from_generator(
        &self,
        generator: &Program,
        shape: Option<&Shape>,
        group_seed: u64,
        count: usize,
    ) -> Result<Vec<AimedInput>> {
        let mut inputs = Vec::new();
        let mut seen = HashSet::new();
        let first_seed = group_seed * SEEDS_PER_GROUP + 1;
        for seed in (first_seed..).take(SEEDS_PER_TEST * count) {
            let input = self.inputs.generate(generator, seed)?;
            // Tests must be reproducible, so check once that the same seed gives the same input.
            if seed == first_seed {
                let repeated = self.inputs.generate(generator, seed)?;
                ensure!(input == repeated, tr!("generator-ignores-seed", seed));
            }
            let fits = shape.is_none_or(|shape| shape.validate(&input).is_ok());
            if fits && seen.insert(input.clone()) {
                inputs.push((format!("seed-{seed}"), input));
            }
            if inputs.len() == count {
                break;
            }
        }
        Ok(inputs)
    }

    /// Draws aimed inputs and then other inputs from `shape`, keeping those that the validator
    /// accepts. Raises a doubt if the validator rejects most of them, since it then disagrees with
    /// the shape.
    fn draw_from_shape(
        &mut self,
        group: &PlannedGroup,
        shape: &Shape,
        seed: u64,
        count: Option<usize>,
    ) -> Result<Vec<AimedInput>> {
        let aimed = self.aiming.tests(shape, seed, count.unwrap_or(self.default_count))?;
        for (_, input) in &aimed.inputs {
            self.check_fits_problem(group, input)?;
        }
        self.doubts.extend(aimed.doubt);
        self.known_answers = aimed.answers;

        let mut validated_count = 0;
        let mut validator_errors = Vec::new();
        let count = count.map_or(Count::AtMost(self.default_count), Count::Exactly);
        let test_set = shape.test_set(seed, count, aimed.inputs, |input| {
            self.check_fits_problem(group, input)?;
            let validator_error = self.inputs.objection(&input.into())?;
            let is_valid = validator_error.is_none();
            validated_count += 1;
            validator_errors.extend(validator_error);
            Ok(is_valid)
        })?;
        if let Some(last_error) = validator_errors.last()
            && (2 * validator_errors.len() > validated_count || self.rejects_even_draws(shape)?)
        {
            self.doubts.push(Doubt::ValidatorRejectsMost {
                group: group.name.to_string(),
                said: last_error.lines().last().unwrap_or_default().into(),
            });
        }
        // The notes warn of sizes that no test reaches. They would be noise in a subtask with
        // tighter bounds, where a bound on one variable is meant to limit the other variables too.
        if group.scoring.upper_bounds.is_empty() {
            for note in &test_set.notes {
                self.tell_user(group, note);
            }
        }
        Ok(test_set.tests)
    }

    /// Fails if an input from a group's own shape does not fit the shape of the whole problem.
    fn check_fits_problem(&self, group: &PlannedGroup, input: &str) -> Result<()> {
        if group.scoring.shape.is_some()
            && let Some(problem_shape) = &self.inputs.shape
        {
            problem_shape
                .validate(input)
                .with_context(|| tr!("group-shape-does-not-fit", group = group.name))?;
        }
        Ok(())
    }

    /// Whether the validator rejects most inputs whose values are spread evenly over their ranges.
    /// Ordinary draws favour small values, so they would not expose a validator that accepts only
    /// small values.
    fn rejects_even_draws(&self, shape: &Shape) -> Result<bool> {
        let mut rejected = 0;
        for input in shape.even_draws(EVEN_DRAWS) {
            if self.inputs.objection(&input.into())?.is_some() {
                rejected += 1;
            }
        }
        Ok(rejected >= SUSPICIOUS_REJECTIONS)
    }

    fn tell_user(&self, group: &PlannedGroup, note: &str) {
        (self.context.tell)(&format!("{}: {note}", group.name));
    }
}

fn is_drawn(test: &PlannedTest) -> bool {
    matches!(test.input, Input::Drawn { .. })
}

/// The number of tests for each group that states no count: an equal share of what the other tests
/// leave of [`MAX_TESTS`].
fn default_count(tests: &[&PlannedTest]) -> usize {
    let mut counted_tests = 0;
    let mut groups_without_count = 0;
    for test in tests {
        match test.input {
            Input::Drawn { count: Some(count), .. } => counted_tests += count,
            Input::Drawn { count: None, .. } => groups_without_count += 1,
            Input::Given(_) | Input::Generated { .. } => counted_tests += 1,
        }
    }
    let shared_tests = MAX_TESTS.saturating_sub(counted_tests).max(MIN_SHARED_TESTS);
    (shared_tests / groups_without_count.max(1)).max(MIN_TESTS_PER_GROUP)
}
