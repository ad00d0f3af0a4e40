//! Defines [`Feature`], a property that makes an input worth testing. A feature has a weight for
//! choosing among inputs, and gives its name to the test.
//!
//! An *item* is a variable of the input: a *size* (such as the `n` of `a[n]`), a *scalar* (any
//! other single number) or a *sequence*. A *class* is a kind of answer, such as YES, zero or
//! negative. A *boundary* is a pair of inputs that differ by 1 in one value, where the answer
//! jumps.

use std::cmp::Ordering;

use super::special_values::ValueReason;
use crate::shape::decimal::format_units;
use crate::shape::model::{ItemKind, Shape, ShapeItem};

/// A property that an input may have. Each `item` is an index into `shape.items`, and a `reason`
/// says why the `value` is special (worth trying).
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Feature {
    /// The feature that every input has.
    Any,
    /// A scalar or a size is this special value.
    Is { item: usize, value: i128, reason: ValueReason },
    /// A sequence holds this special value.
    Holds { item: usize, value: i128, reason: ValueReason },
    /// A scalar exceeds one of the solution's divisors, and leaves a remainder that the solution
    /// may test for.
    Remainder { item: usize, divisor: i128, remainder: i128 },
    /// Each of two scalars is a number from the solution, or is at one of its bounds.
    TwoLimits { items: [usize; 2], values: [i128; 2] },
    /// The rank of each scalar among the others.
    Order(Vec<usize>),
    /// The sign of each scalar.
    Signs(Vec<Ordering>),
    /// A relation between two scalars, such as "multiple".
    Related { items: [usize; 2], name: &'static str },
    /// A pattern in a sequence or in a number's digits, such as "equal-neighbours".
    Pattern { item: usize, name: &'static str },
    /// The class of the input's answer.
    Answer(String),
    /// Another feature, together with this class of answer.
    WithAnswer(Box<Feature>, String),
    /// The input is one side of a boundary, its answer is of `class`, and `item` is its greatest
    /// scalar.
    GreatestAtBoundary { item: usize, class: String },
    /// The input is one side of a boundary, whose two inputs differ in a value of `item`.
    Boundary {
        item: usize,
        /// Whether the value that differs is the last of the item's values.
        is_last: bool,
        /// Whether this input is the side with the greater value.
        is_above: bool,
        class_below: String,
        class_above: String,
        /// The value that differs, if it is within 1 of a literal in the solution's source.
        value: Option<i128>,
    },
}

impl Feature {
    /// How much the feature is worth in a test. Only the ratios matter. They estimate how often a
    /// pupil's mistake shows on such an input. `benches/slips.py` measures how many mistakes the
    /// resulting tests catch.
    pub fn weight(&self) -> u64 {
        match self {
            Feature::Any => 1,
            Feature::Is { reason, .. } => weight_of(*reason),
            Feature::Holds { reason, .. } => weight_of(*reason) / 3,
            Feature::Remainder { .. } => 20,
            Feature::TwoLimits { .. } => 6,
            Feature::Order(_) => 40,
            Feature::Signs(_) => 20,
            Feature::Related { .. } => 10,
            Feature::Pattern { .. } => 20,
            Feature::Answer(_) => 100,
            Feature::WithAnswer(feature, _) => feature.weight() / 2,
            Feature::GreatestAtBoundary { .. } => 60,
            Feature::Boundary { .. } => 80,
        }
    }

    /// Whether the feature describes the input and not only its answer, and so makes a good name
    /// for a test.
    pub fn describes_input(&self) -> bool {
        match self {
            Feature::Any | Feature::Answer(_) => false,
            Feature::WithAnswer(feature, _) => feature.describes_input(),
            _ => true,
        }
    }

    /// The name of a test that was chosen for this feature.
    pub fn test_name(&self, shape: &Shape) -> String {
        let name = |item: usize| shape.items[item].ascii_name();
        let with_value = |item: usize, verb: &str, value: i128| {
            format!("{}-{verb}-{}", name(item), value_in_name(&shape.items[item], value))
        };
        let text = match *self {
            Feature::Any => "random".into(),
            Feature::Is { item, value, .. } if shape.items[item].kind == ItemKind::Length => {
                format!("length-{value}")
            }
            Feature::Is { item, value, .. } => with_value(item, "is", value),
            Feature::Holds { item, value, .. } => with_value(item, "holds", value),
            Feature::Remainder { item, divisor, remainder } => {
                format!("{}-mod-{divisor}-is-{remainder}", name(item))
            }
            Feature::TwoLimits { .. } => "two-limits".into(),
            Feature::Order(ref ranks) if has_repeats(ranks) => "tie".into(),
            Feature::Order(_) => "order".into(),
            Feature::Signs(_) => "signs".into(),
            Feature::Related { name, .. } | Feature::Pattern { name, .. } => name.into(),
            Feature::Answer(_) => "other-answer".into(),
            Feature::WithAnswer(ref feature, _) => feature.test_name(shape),
            Feature::GreatestAtBoundary { .. } => "edge".into(),
            Feature::Boundary { item, value: Some(value), .. } => with_value(item, "at", value),
            Feature::Boundary { item, is_above: true, .. } => format!("{}-above-edge", name(item)),
            Feature::Boundary { item, .. } => format!("{}-below-edge", name(item)),
        };
        // An item's name with no ASCII characters becomes empty, which leaves a leading hyphen.
        text.trim_start_matches('-').into()
    }
}

fn weight_of(reason: ValueReason) -> u64 {
    match reason {
        ValueReason::Mentioned => 60,
        ValueReason::BesideMentioned => 40,
        ValueReason::Small => 30,
        ValueReason::Period => 30,
        ValueReason::Round => 24,
        ValueReason::Combined => 12,
        ValueReason::InShortRange => 3,
    }
}

/// Formats `value` with only the characters that are safe in the name of a test.
fn value_in_name(item: &ShapeItem, value: i128) -> String {
    match &item.kind {
        ItemKind::Number { decimals } => {
            format_units(value, *decimals).replace('-', "minus-").replace('.', "_")
        }
        ItemKind::Letters(alphabet) => {
            let letter = alphabet[value as usize];
            if letter.is_ascii_alphanumeric() { letter.into() } else { "sign".into() }
        }
        _ => value.to_string(),
    }
}

fn has_repeats(ranks: &[usize]) -> bool {
    (1..ranks.len()).any(|i| ranks[..i].contains(&ranks[i]))
}
