//! Draws the tests of a group, from its shape or its generator.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, Result, ensure};
use contest_files::Data;
use contest_problem::{Count, Doubt, Input, PlannedTest, Rule, Shape, TestGroup};
use contest_run::{Program, RunContext};

use crate::aiming::Aiming;
use crate::generate::Maker;
use crate::inputs::Inputs;
use crate::jury_program;

/// How many tests a generator gives to a group that does not say.
const GENERATED_TESTS: usize = 20;
/// The tests of one problem, so that a class does not wait long. The groups that say no count share
/// what the others leave, which is at least the second number.
const MAX_TESTS: usize = 80;
const MIN_SHARED_TESTS: usize = 24;

type Group = TestGroup<PlannedTest>;
/// The name and the input of each test.
type Named = Vec<(String, String)>;

pub struct Drawing<'a> {
    inputs: &'a Inputs,
    context: &'a RunContext,
    aiming: Aiming<'a>,
    /// How many tests a group may get if it does not say.
    share: usize,
    /// By input, the answers that aiming has found already.
    answers: BTreeMap<String, String>,
    pub doubts: Vec<Doubt>,
}

impl<'a> Drawing<'a> {
    pub fn new(maker: &'a Maker, inputs: &'a Inputs) -> Self {
        let mut taken = 0;
        let mut groups = 0;
        let mut sharing = 0;
        for test in maker.read.tests.all_tests().into_iter().filter(|test| !test.is_sample()) {
            match test.input {
                Input::Drawn { count: Some(count), .. } => taken += count,
                Input::Drawn { count: None, .. } => sharing += 1,
                Input::Given(_) | Input::Generated { .. } => taken += 1,
            }
            groups += usize::from(matches!(test.input, Input::Drawn { .. }));
        }
        let room = MAX_TESTS.saturating_sub(taken).max(MIN_SHARED_TESTS);
        let share = (room / sharing.max(1)).max(2);
        let aiming = Aiming { maker, inputs, groups };
        Drawing {
            inputs,
            context: maker.context,
            aiming,
            share,
            answers: BTreeMap::new(),
            doubts: Vec::new(),
        }
    }

    /// Puts tests in the place of each [`Input::Drawn`].
    pub fn fill(&mut self, group: &mut Group) -> Result<()> {
        for subgroup in &mut group.subgroups {
            self.fill(subgroup)?;
        }
        let planned = group.tests.pop_if(|test| matches!(test.input, Input::Drawn { .. }));
        let Some(planned @ PlannedTest { input: Input::Drawn { seed, count }, .. }) = planned
        else {
            return Ok(());
        };
        let own = &group.scoring;
        let shape = own.shape.as_ref().or(self.inputs.shape.as_ref());
        let shape = shape.map(|shape| shape.with_upper_bounds(&own.upper_bounds)).transpose()?;
        let generator = match &own.generator {
            Some(source) => Some(jury_program::build(source, self.context)?),
            None => self.inputs.generator.clone().filter(|_| own.shape.is_none()),
        };
        let mut inputs = Vec::new();
        if let Some(generator) = generator {
            let wanted = count.unwrap_or(GENERATED_TESTS.min(self.share));
            inputs = self.generated(&generator, shape.as_ref(), seed, wanted)?;
            if inputs.len() < wanted {
                let note = tr!("note-few-generated", count = inputs.len(), wanted);
                (self.context.tell)(&format!("{}: {note}", group.name));
            }
        } else if let Some(shape) = shape {
            inputs = self.shaped(group, &shape, seed, count)?;
        }
        ensure!(!inputs.is_empty(), tr!("no-valid-input", group = group.name));
        let is_short = own.rule == Rule::Sum && planned.points > 0.0 && Some(inputs.len()) != count;
        ensure!(!is_short, tr!("too-few-for-points", group = group.name, count = inputs.len()));
        for ((name, input), number) in inputs.into_iter().zip(1..) {
            let answer = self.answers.remove(&input).map(Data::from);
            let test = planned.with(Input::Given(input.into()), answer);
            let name = format!("{}{number:02}-{name}", planned.name);
            group.tests.push(PlannedTest { name, is_generated: true, ..test });
        }
        Ok(())
    }

    fn shaped(
        &mut self,
        group: &Group,
        shape: &Shape,
        seed: u64,
        count: Option<usize>,
    ) -> Result<Named> {
        let check_fit = |input: &str| match (&group.scoring.shape, &self.inputs.shape) {
            (Some(_), Some(whole)) => whole
                .validate(input)
                .with_context(|| tr!("group-shape-does-not-fit", group = group.name)),
            _ => Ok(()),
        };
        let aimed = self.aiming.tests(shape, seed, count.unwrap_or(self.share))?;
        aimed.tests.iter().try_for_each(|(_, input)| check_fit(input))?;
        self.doubts.extend(aimed.doubt);
        self.answers = aimed.answers;
        let mut drawn = 0;
        let mut objections = Vec::new();
        let count = count.map_or(Count::AtMost(self.share), Count::Exactly);
        let set = shape.test_set(seed, count, aimed.tests, |input| {
            check_fit(input)?;
            let objection = self.inputs.objection(&input.into())?;
            drawn += 1;
            objections.extend(objection.clone());
            Ok(objection.is_none())
        })?;
        if let Some(last) = objections.last()
            && (2 * objections.len() > drawn || self.rejects_even_draws(shape)?)
        {
            let said = last.lines().last().unwrap_or_default();
            self.doubts.push(Doubt::ValidatorRejectsMost {
                group: group.name.to_string(),
                said: said.into(),
            });
        }
        // In a subtask, a limit on one name is meant to hold the others down too.
        for note in set.notes.iter().filter(|_| group.scoring.upper_bounds.is_empty()) {
            (self.context.tell)(&format!("{}: {note}", group.name));
        }
        Ok(set.tests)
    }

    /// Our own draws favour small values, and so hide a validator that lets only those pass. A rule
    /// that half of all inputs break rejects 17 or more of 24 about once in thirty times.
    fn rejects_even_draws(&self, shape: &Shape) -> Result<bool> {
        let mut rejected = 0;
        for input in shape.even_draws(24) {
            rejected += usize::from(self.inputs.objection(&input.into())?.is_some());
        }
        Ok(rejected >= 17)
    }

    /// Different inputs that keep to a group's `shape`. Each group has seeds of its own.
    fn generated(
        &self,
        by: &Program,
        shape: Option<&Shape>,
        group: u64,
        count: usize,
    ) -> Result<Named> {
        let (mut inputs, mut seen) = (Vec::new(), HashSet::new());
        let first = group * 10_000 + 1;
        for seed in (first..).take(5 * count) {
            let input = self.inputs.generate(by, seed)?;
            let is_steady = seed > first || input == self.inputs.generate(by, seed)?;
            ensure!(is_steady, tr!("generator-ignores-seed", seed));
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
}
