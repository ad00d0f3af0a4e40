//! Draws the tests of a group, from its shape or its generator.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use contest_problem::{Doubt, Input, PlannedTest, Rule, Shape, TestGroup};
use contest_run::{Program, Workshop};

use crate::balance::Drawn;
use crate::helper;
use crate::inputs::Inputs;

/// How many tests a generator gives to a group that does not say.
const GENERATED_TESTS: usize = 20;

type Group = TestGroup<PlannedTest>;
/// The name and the input of each test.
type Named = Vec<(String, String)>;

pub struct Drawing<'a> {
    pub inputs: &'a Inputs,
    pub shop: &'a Workshop,
    pub doubts: &'a mut Vec<Doubt>,
    /// The groups whose tests came from a shape.
    pub drawn: Vec<Drawn>,
}

impl Drawing<'_> {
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
        let shape = shape.map(|shape| shape.with_most(&own.most)).transpose()?;
        let generator = match &own.generator {
            Some(source) => Some(helper::build(source, self.shop)?),
            None => self.inputs.generator.clone().filter(|_| own.shape.is_none()),
        };
        let mut inputs = Vec::new();
        if let Some(generator) = generator {
            let wanted = count.unwrap_or(GENERATED_TESTS);
            inputs = self.generated(&generator, shape.as_ref(), seed, wanted)?;
            if inputs.len() < wanted {
                let note = tr!("note-few-generated", count = inputs.len(), wanted);
                (self.shop.tell)(&format!("{}: {note}", group.name));
            }
        } else if let Some(shape) = shape {
            inputs = self.shaped(group, &shape, seed, count)?;
            let (group, prefix, is_counted) =
                (group.name.clone(), planned.name.clone(), count.is_some());
            self.drawn.push(Drawn { group, shape, seed, prefix, count: inputs.len(), is_counted });
        }
        ensure!(!inputs.is_empty(), tr!("no-valid-input", group = group.name));
        let is_short = own.rule == Rule::Sum && planned.points > 0.0 && Some(inputs.len()) != count;
        ensure!(!is_short, tr!("too-few-for-points", group = group.name, count = inputs.len()));
        for ((name, input), number) in inputs.into_iter().zip(1..) {
            let test = planned.with(Input::Given(input.into()), None);
            group
                .tests
                .push(PlannedTest { name: format!("{}{number:02}-{name}", planned.name), ..test });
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
        let (mut drawn, mut objections) = (0, Vec::new());
        let set = shape.test_set(seed, count, |input| {
            if let (Some(_), Some(whole)) = (&group.scoring.shape, &self.inputs.shape) {
                let misfit = || tr!("group-shape-does-not-fit", group = group.name);
                whole.validate(input).with_context(misfit)?;
            }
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
        for note in set.notes.iter().filter(|_| group.scoring.most.is_empty()) {
            (self.shop.tell)(&format!("{}: {note}", group.name));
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
