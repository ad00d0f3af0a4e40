//! Lists the *features* of an input, such as "n is 0" or "the maximum comes last". A good test set
//! has each feature together with each *class* of answer (such as YES, zero or negative).
//!
//! An *item* is a variable of the input, and `columns[item]` lists its values. `specials[item]`
//! holds the item's values that are worth trying, each with a *reason* of some strength.

use super::answers::AnswerClasses;
use super::boundaries::Boundary;
use super::feature::Feature;
use super::patterns;
use super::small_input::{ItemRole, SmallInput};
use super::solver::SolvedInput;
use super::special_values::{SpecialValues, ValueReason};
use crate::shape::model::Shape;

/// Only this many scalars are compared with each other, since the number of pairs is quadratic.
const MAX_RELATED: usize = 6;
/// A size is a feature if it is at most this far above its lower bound.
const MAX_SMALL_SIZE_OFFSET: i128 = 3;

/// A number that occurs once in an input, and is not a size such as the `n` of `a[n]`.
#[derive(Clone, Copy)]
struct Scalar {
    item: usize,
    value: i128,
}

/// The features of `input` that are known without running the solution.
pub fn input_features(
    shape: &Shape,
    specials: &[SpecialValues],
    input: &SmallInput,
) -> Vec<Feature> {
    let mut features = vec![Feature::Any];
    let mut scalars = Vec::new();
    for (item, values) in input.columns.iter().enumerate() {
        let Some(&value) = values.first() else { continue };
        let special = &specials[item];
        match shape.role(item) {
            ItemRole::Size => features.extend(size_feature(item, value, special)),
            ItemRole::Scalar => {
                let scalar = Scalar { item, value };
                features.extend(scalar_features(scalar, special, specials.len() == 1));
                scalars.push(scalar);
            }
            ItemRole::Sequence => features.extend(sequence_features(item, values, special)),
            ItemRole::Structure => {}
        }
    }
    scalars.truncate(MAX_RELATED);
    if scalars.len() > 1 {
        features.extend(relation_features(&scalars, specials));
    }
    features
}

/// All the features of each input, indexed like `solved`. They include the class of the answer, and
/// the `boundaries` (pairs of adjacent inputs where the answer jumps) that the input is in.
pub fn solved_features(
    shape: &Shape,
    specials: &[SpecialValues],
    classes: &AnswerClasses,
    solved: &[SolvedInput],
    boundaries: &[Boundary],
) -> Vec<Vec<Feature>> {
    let class_of = |index: usize| classes.class_of(&solved[index].answer);
    let mut features: Vec<Vec<Feature>> = (0..solved.len())
        .map(|index| {
            with_answer(input_features(shape, specials, &solved[index].input), class_of(index))
        })
        .collect();
    for &Boundary { below, above, item, position } in boundaries {
        for (side, is_above) in [(below, false), (above, true)] {
            let columns = &solved[side].input.columns;
            let value = columns[item][position];
            let boundary = Feature::Boundary {
                item,
                is_last: position + 1 == columns[item].len(),
                is_above,
                class_below: class_of(below),
                class_above: class_of(above),
                value: if specials[item].is_near_mentioned(value) { Some(value) } else { None },
            };
            push_if_new(&mut features[side], boundary);
            let scalars = shape.items_with(ItemRole::Scalar);
            if let Some(item) = scalars.into_iter().max_by_key(|&scalar| &columns[scalar]) {
                let greatest = Feature::GreatestAtBoundary { item, class: class_of(side) };
                push_if_new(&mut features[side], greatest);
            }
        }
    }
    features
}

fn push_if_new(features: &mut Vec<Feature>, feature: Feature) {
    if !features.contains(&feature) {
        features.push(feature);
    }
}

/// Adds the class of the answer to an input's features: paired with each of them, and alone.
fn with_answer(mut features: Vec<Feature>, class: String) -> Vec<Feature> {
    for feature in features.clone() {
        features.push(Feature::WithAnswer(Box::new(feature), class.clone()));
    }
    features.push(Feature::Answer(class));
    features
}

/// The value of a size is a feature if it is very small, or within 1 of a literal in the solution.
fn size_feature(item: usize, value: i128, special: &SpecialValues) -> Option<Feature> {
    let reason = special.reason(value)?;
    if value <= special.low + MAX_SMALL_SIZE_OFFSET || special.is_near_mentioned(value) {
        Some(Feature::Is { item, value, reason })
    } else {
        None
    }
}

fn scalar_features(scalar: Scalar, special: &SpecialValues, is_whole_input: bool) -> Vec<Feature> {
    let Scalar { item, value } = scalar;
    let mut features = Vec::new();
    // With several numbers, their relations matter more, so values with weak reasons are ignored.
    if let Some(reason) = special.reason(value)
        && (is_whole_input || reason >= ValueReason::Period)
    {
        features.push(Feature::Is { item, value, reason });
    }
    for &divisor in special.divisors.iter().filter(|&&divisor| value.abs() > divisor) {
        let remainder = value.rem_euclid(divisor);
        if [0, 1, divisor - 1].contains(&remainder) || special.mentioned.contains(&remainder) {
            features.push(Feature::Remainder { item, divisor, remainder });
        }
    }
    let is_integer = special.units_in_one == 1;
    if is_integer && value.abs() >= 10 {
        let names = patterns::in_number(value);
        features.extend(names.into_iter().map(|name| Feature::Pattern { item, name }));
    }
    features
}

fn sequence_features(item: usize, values: &[i128], special: &SpecialValues) -> Vec<Feature> {
    let names = patterns::in_sequence(values);
    let mut features: Vec<Feature> =
        names.into_iter().map(|name| Feature::Pattern { item, name }).collect();
    // A long sequence holds many special values, and would win every choice. So only its ends and
    // its extremes count.
    let notable = [values.first(), values.last(), values.iter().min(), values.iter().max()];
    let mut notable: Vec<i128> = notable.into_iter().flatten().copied().collect();
    notable.sort_unstable();
    notable.dedup();
    for value in notable {
        if let Some(reason) = special.reason(value)
            && reason >= ValueReason::Small
        {
            features.push(Feature::Holds { item, value, reason });
        }
    }
    features
}

/// The features that compare the `scalars` of one input: their order, signs and pairwise relations.
fn relation_features(scalars: &[Scalar], specials: &[SpecialValues]) -> Vec<Feature> {
    let rank = |scalar: &Scalar| scalars.iter().filter(|rival| rival.value < scalar.value).count();
    let mut features = vec![
        Feature::Order(scalars.iter().map(rank).collect()),
        Feature::Signs(scalars.iter().map(|scalar| scalar.value.cmp(&0)).collect()),
    ];
    let is_limit = |scalar: &Scalar| specials[scalar.item].is_limit(scalar.value);
    for (i, first) in scalars.iter().enumerate() {
        for second in &scalars[i + 1..] {
            let items = [first.item, second.item];
            let names = patterns::in_pair(first.value, second.value);
            features.extend(names.into_iter().map(|name| Feature::Related { items, name }));
            if is_limit(first) && is_limit(second) {
                features.push(Feature::TwoLimits { items, values: [first.value, second.value] });
            }
        }
    }
    features
}
