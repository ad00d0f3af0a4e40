//! What is special about an input. A good set of tests has each feature, with each kind of answer.

use std::cmp::Ordering;

use super::answers::Kinds;
use super::edges::Edge;
use super::landmarks::{Landmarks, Reason};
use super::probes::Probe;
use super::sketch::{Role, Sketch};
use crate::shape::bound::written;
use crate::shape::model::{Kind, Shape};

/// Relations are noted among the first few numbers only, since there are n² of them.
const MAX_RELATED: usize = 6;

/// Items are given by their indices.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Feature {
    /// Every input has this one.
    Any,
    /// A single number or a size is this landmark.
    Is {
        item: usize,
        value: i128,
        reason: Reason,
    },
    /// A sequence holds this landmark.
    Holds {
        item: usize,
        value: i128,
        reason: Reason,
    },
    /// A single number has gone past a divisor, and leaves a remainder that the solution may test.
    Remainder {
        item: usize,
        divisor: i128,
        remainder: i128,
    },
    /// Two single numbers are both mentioned, or at their bounds.
    Both {
        items: [usize; 2],
        values: [i128; 2],
    },
    /// The rank of each single number among the others.
    Order(Vec<usize>),
    Signs(Vec<Ordering>),
    /// Such as "multiple", between two single numbers.
    Related {
        items: [usize; 2],
        name: &'static str,
    },
    /// Such as "equal-neighbours", of a sequence or of a number's digits.
    Has {
        item: usize,
        name: &'static str,
    },
    /// The kind of its answer.
    Answer(String),
    /// Another feature, with this kind of answer.
    With(Box<Feature>, String),
    /// It is one side of an edge, with this kind of answer, and this single number is its greatest.
    GreatestAtEdge {
        item: usize,
        kind: String,
    },
    /// It is one side of an edge. `at` is its value, if that is a strong landmark.
    Edge {
        item: usize,
        is_last: bool,
        is_upper: bool,
        kinds: [String; 2],
        at: Option<i128>,
    },
}

impl Feature {
    /// Only the ratios matter. They are a judgement of how often a pupil's slip shows there, and
    /// `benches/slips.py` measures the result.
    pub fn weight(&self) -> u64 {
        match self {
            Feature::Any => 1,
            Feature::Is { reason, .. } => weight_of(*reason),
            Feature::Holds { reason, .. } => weight_of(*reason) / 3,
            Feature::Remainder { .. } => 20,
            Feature::Both { .. } => 6,
            Feature::Order(_) => 40,
            Feature::Signs(_) => 20,
            Feature::Related { .. } => 10,
            Feature::Has { .. } => 20,
            Feature::Answer(_) => 100,
            Feature::With(feature, _) => feature.weight() / 2,
            Feature::GreatestAtEdge { .. } => 60,
            Feature::Edge { .. } => 80,
        }
    }

    /// Whether it says something of the input, and so makes a good name for a test.
    pub fn is_of_input(&self) -> bool {
        match self {
            Feature::Any | Feature::Answer(_) => false,
            Feature::With(feature, _) => feature.is_of_input(),
            _ => true,
        }
    }

    /// What a test that was chosen for it is called.
    pub fn test_name(&self, shape: &Shape) -> String {
        let name =
            |item: usize| shape.items[item].name.replace(|c: char| !c.is_ascii_alphanumeric(), "");
        let shown = |item: usize, value: i128| match &shape.items[item].kind {
            Kind::Number { decimals } => {
                written(value, *decimals).replace('-', "minus-").replace('.', "_")
            }
            Kind::Letters(letters) if letters[value as usize].is_ascii_alphanumeric() => {
                letters[value as usize].into()
            }
            Kind::Letters(_) => "sign".into(),
            _ => value.to_string(),
        };
        let text = match self {
            Feature::Any => "random".into(),
            Feature::Is { item, value, .. } if shape.items[*item].kind == Kind::Length => {
                format!("length-{value}")
            }
            Feature::Is { item, value, .. } => {
                format!("{}-is-{}", name(*item), shown(*item, *value))
            }
            Feature::Holds { item, value, .. } => {
                format!("{}-holds-{}", name(*item), shown(*item, *value))
            }
            Feature::Remainder { item, divisor, remainder } => {
                format!("{}-mod-{divisor}-is-{remainder}", name(*item))
            }
            Feature::Both { .. } => "two-limits".into(),
            Feature::Order(ranks)
                if (1..ranks.len()).any(|at| ranks[..at].contains(&ranks[at])) =>
            {
                "tie".into()
            }
            Feature::Order(_) => "order".into(),
            Feature::Signs(_) => "signs".into(),
            Feature::Related { name, .. } | Feature::Has { name, .. } => name.to_string(),
            Feature::Answer(_) => "other-answer".into(),
            Feature::With(feature, _) => feature.test_name(shape),
            Feature::GreatestAtEdge { .. } => "edge".into(),
            Feature::Edge { item, at: Some(value), .. } => {
                format!("{}-at-{}", name(*item), shown(*item, *value))
            }
            Feature::Edge { item, is_upper: true, .. } => format!("{}-above-edge", name(*item)),
            Feature::Edge { item, .. } => format!("{}-below-edge", name(*item)),
        };
        text.trim_start_matches('-').into()
    }
}

fn weight_of(reason: Reason) -> u64 {
    match reason {
        Reason::Mentioned => 60,
        Reason::BesideMentioned => 40,
        Reason::Small => 30,
        Reason::Period => 30,
        Reason::Round => 24,
        Reason::Combined => 12,
        Reason::InShortRange => 3,
    }
}

/// The features that show without an answer.
pub fn of_input(shape: &Shape, landmarks: &[Landmarks], sketch: &Sketch) -> Vec<Feature> {
    let mut features = vec![Feature::Any];
    let mut singles = Vec::new();
    for (item, (own, values)) in landmarks.iter().zip(&sketch.columns).enumerate() {
        let Some(&value) = values.first() else { continue };
        let has = |name| Feature::Has { item, name };
        let is = own.values.get(&value).map(|&reason| Feature::Is { item, value, reason });
        match shape.role(item) {
            Role::Size => {
                if value <= own.low + 3 || own.is_strong(value) {
                    features.extend(is);
                }
            }
            Role::Single => {
                singles.push((item, value));
                // Where there are several numbers, how they stand to each other matters more.
                if landmarks.len() == 1 || own.values.get(&value) >= Some(&Reason::Period) {
                    features.extend(is);
                }
                features.extend(remainders(item, value, own));
                if own.one == 1 && value.abs() > 9 {
                    features.extend(of_number(value).into_iter().map(has));
                }
            }
            Role::Sequence => {
                features.extend(of_sequence(values).into_iter().map(has));
                features.extend(landmarks_in(item, values, own));
            }
            Role::Other => {}
        }
    }
    singles.truncate(MAX_RELATED);
    if singles.len() > 1 {
        features.extend(of_singles(&singles, landmarks));
    }
    features
}

/// All the features of each probe.
pub fn of_probes(
    shape: &Shape,
    landmarks: &[Landmarks],
    kinds: &Kinds,
    probes: &[Probe],
    edges: &[Edge],
) -> Vec<Vec<Feature>> {
    let mut all = Vec::new();
    for probe in probes {
        let kind = kinds.of(&probe.answer);
        let mut features = of_input(shape, landmarks, &probe.sketch);
        let with_answer =
            |feature: &Feature| Feature::With(Box::new(feature.clone()), kind.clone());
        features.extend(features.iter().map(with_answer).collect::<Vec<_>>());
        features.push(Feature::Answer(kind));
        all.push(features);
    }
    for &Edge { sides, item, place } in edges {
        for (side, is_upper) in sides.into_iter().zip([false, true]) {
            let values = &probes[side].sketch.columns[item];
            let value = values[place];
            let feature = Feature::Edge {
                item,
                is_last: place + 1 == values.len(),
                is_upper,
                kinds: sides.map(|side| kinds.of(&probes[side].answer)),
                at: if landmarks[item].is_strong(value) { Some(value) } else { None },
            };
            let singles = shape.items_with(Role::Single);
            let greatest = singles.iter().max_by_key(|&&item| &probes[side].sketch.columns[item]);
            let kind = kinds.of(&probes[side].answer);
            let greatest = greatest.map(|&item| Feature::GreatestAtEdge { item, kind });
            for feature in [feature].into_iter().chain(greatest) {
                if !all[side].contains(&feature) {
                    all[side].push(feature);
                }
            }
        }
    }
    all
}

fn remainders(item: usize, value: i128, own: &Landmarks) -> Vec<Feature> {
    let mut features = Vec::new();
    for &divisor in own.divisors.iter().filter(|&&divisor| value.abs() > divisor) {
        let remainder = value.rem_euclid(divisor);
        if [0, 1, divisor - 1].contains(&remainder) || own.numbers.contains(&remainder) {
            features.push(Feature::Remainder { item, divisor, remainder });
        }
    }
    features
}

/// A long sequence holds many landmarks, and would win every choice. So only its ends and its
/// extremes count.
fn landmarks_in(item: usize, values: &[i128], own: &Landmarks) -> Vec<Feature> {
    let ends = [values.first(), values.last(), values.iter().min(), values.iter().max()];
    let mut ends: Vec<i128> = ends.into_iter().flatten().copied().collect();
    ends.sort_unstable();
    ends.dedup();
    let holds = |value: i128| {
        let reason = *own.values.get(&value).filter(|&&reason| reason >= Reason::Small)?;
        Some(Feature::Holds { item, value, reason })
    };
    ends.into_iter().filter_map(holds).collect()
}

/// Each is an item and its value.
fn of_singles(singles: &[(usize, i128)], landmarks: &[Landmarks]) -> Vec<Feature> {
    let rank =
        |&(_, value): &(usize, i128)| singles.iter().filter(|(_, other)| *other < value).count();
    let mut features = vec![
        Feature::Order(singles.iter().map(rank).collect()),
        Feature::Signs(singles.iter().map(|(_, value)| value.cmp(&0)).collect()),
    ];
    let is_limit = |item: usize, value| {
        let own = &landmarks[item];
        own.values.get(&value) == Some(&Reason::Mentioned) || [own.low, own.high].contains(&value)
    };
    for (at, &(first, a)) in singles.iter().enumerate() {
        for &(second, b) in &singles[at + 1..] {
            let items = [first, second];
            let relations = [
                ("one-apart", (a - b).abs() == 1),
                ("opposite", a == -b && a != 0),
                ("multiple", b.abs() > 1 && a.abs() > b.abs() && a % b == 0),
                ("divisor", a.abs() > 1 && b.abs() > a.abs() && b % a == 0),
                ("odd-sum", (a + b) % 2 != 0),
            ];
            features.extend(true_ones(relations).map(|name| Feature::Related { items, name }));
            if is_limit(first, a) && is_limit(second, b) {
                features.push(Feature::Both { items, values: [a, b] });
            }
        }
    }
    features
}

fn of_number(number: i128) -> Vec<&'static str> {
    let digits = number.unsigned_abs().to_string().into_bytes();
    let inner = &digits[1..digits.len() - 1];
    let traits = [
        ("ends-in-zero", digits.ends_with(b"0")),
        ("zero-inside", inner.contains(&b'0')),
        ("mirrored-digits", digits.iter().eq(digits.iter().rev())),
        (
            "equal-outer-digits",
            digits.first() == digits.last() && !inner.iter().eq(inner.iter().rev()),
        ),
        ("repeated-digit", digits.windows(2).any(|two| two[0] == two[1])),
        ("many-digits", digits.len() > 3),
        ("negative", number < 0),
        ("square", number.unsigned_abs().isqrt().pow(2) == number.unsigned_abs()),
        ("power-of-two", number.unsigned_abs().is_power_of_two()),
    ];
    true_ones(traits).collect()
}

fn of_sequence(values: &[i128]) -> Vec<&'static str> {
    let [first, .., last] = *values else { return vec!["one-value"] };
    let length = values.len();
    let count = |value: i128| values.iter().filter(|&&other| other == value).count();
    let least = values.iter().copied().fold(first, i128::min);
    let greatest = values.iter().copied().fold(first, i128::max);
    let is_equal = |part: &[i128]| part.windows(2).all(|two| two[0] == two[1]);
    let is_mirrored = |part: &[i128]| part.iter().eq(part.iter().rev());
    let is_rising = |part: &[i128]| part.is_sorted_by(|a, b| a < b);
    let varies = least < greatest;
    let traits = [
        ("all-equal", !varies),
        ("all-negative", greatest < 0),
        ("all-positive", least > 0),
        ("both-signs", least < 0 && greatest > 0),
        ("has-zero", count(0) > 0),
        ("all-odd", values.iter().all(|value| value % 2 != 0)),
        ("all-even", values.iter().all(|value| value % 2 == 0)),
        ("greatest-first", first == greatest && count(greatest) == 1),
        ("greatest-last", last == greatest && count(greatest) == 1),
        ("greatest-twice", varies && count(greatest) > 1),
        ("least-first", first == least && count(least) == 1),
        ("least-last", last == least && count(least) == 1),
        ("least-twice", varies && count(least) > 1),
        ("equal-neighbours", varies && values.windows(2).any(is_equal)),
        ("equal-at-start", varies && is_equal(&values[..2])),
        ("equal-at-end", varies && is_equal(&values[length - 2..])),
        ("equal-ends", first == last && !is_mirrored(values)),
        ("mirrored", varies && is_mirrored(values)),
        ("rising", is_rising(values)),
        ("sorted-with-tie", varies && values.is_sorted() && !is_rising(values)),
        ("falling", values.is_sorted_by(|a, b| a > b)),
        (
            "flaw-in-last-place",
            length > 2 && is_rising(&values[..length - 1]) && !is_rising(values),
        ),
        ("flaw-in-first-place", length > 2 && is_rising(&values[1..]) && !is_rising(values)),
        ("last-differs", length > 2 && varies && is_equal(&values[..length - 1])),
        ("odd-length", length % 2 == 1),
        ("long", length > 5),
    ];
    true_ones(traits).collect()
}

fn true_ones<const N: usize>(
    traits: [(&'static str, bool); N],
) -> impl Iterator<Item = &'static str> {
    traits.into_iter().filter(|(_, holds)| *holds).map(|(name, _)| name)
}
