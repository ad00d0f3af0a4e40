//! Lists the *special values* of each item (variable) of an input: the values on which a mistake is
//! likely to show. They are the item's bounds, round numbers, and above all the values that the
//! jury's solution *mentions* as literals in its source.
//!
//! A number with decimal places is stored in *units* of its last place: with two places, 1.50 is
//! 150.

use std::collections::{BTreeMap, BTreeSet};

use crate::shape::decimal::parse_units;
use crate::shape::model::{ItemKind, Shape};

/// At most this many mentioned numbers are combined in pairs, since the pairs grow quadratically.
const MAX_COMBINED: usize = 10;
/// If an item's bounds are at most this far apart, every value between them is special.
const SHORT_RANGE: i128 = 130;
/// The usual cap on the magnitude of a value. A solution may loop up to its input, so larger values
/// could be slow to run.
const USUAL_MAX_MAGNITUDE: i128 = 20_000;
/// A mentioned number raises the cap on magnitudes, but counts as at most this large.
const MAX_MENTIONED_FOR_CAP: i128 = 50 * USUAL_MAX_MAGNITUDE;
/// Larger numbers in the solution are ignored, so that the product of two cannot overflow.
const MAX_MENTIONED: i128 = 10i128.pow(18);

/// The literals in the source of the jury's solution.
#[derive(Debug, Default)]
pub struct Mentions {
    /// The numbers as they are written, such as `85` or `37.5`.
    pub numbers: Vec<String>,
    /// The numbers that the solution divides by.
    pub divisors: Vec<String>,
    /// The strings, without their quotes.
    pub texts: Vec<String>,
}

/// Why a value is worth trying, from the weakest reason to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ValueReason {
    /// The item has so few values that each one is tried.
    InShortRange,
    /// A sum or a product of mentioned numbers.
    Combined,
    /// A square or a power, or a neighbour of a bound or of a `Period` value.
    Round,
    /// A multiple of a number that the solution divides by, or such a multiple plus a mentioned
    /// remainder.
    Period,
    /// A value near 0, a bound, or a letter at the end of a range.
    Small,
    /// One unit above or below a `Mentioned` value.
    BesideMentioned,
    /// A number or a letter from the solution's source, or 0.
    Mentioned,
}

/// The bounds and the special values of one item. Every number is in the item's units.
pub struct SpecialValues {
    /// The item's lowest lower bound, since a bound may depend on earlier items.
    pub low: i128,
    /// The item's highest upper bound.
    pub high: i128,
    /// 1 for an integer, 100 for a number with two decimal places, and so on.
    pub units_in_one: i128,
    /// Each special value, with its strongest reason.
    pub reasons: BTreeMap<i128, ValueReason>,
    /// The positive numbers that the solution mentions, even outside the item's bounds.
    pub mentioned: Vec<i128>,
    /// The numbers above 1 that the solution divides by.
    pub divisors: Vec<i128>,
    /// For a string item: the solution's string literals that fit its alphabet, as indices of
    /// letters.
    pub substrings: Vec<Vec<i128>>,
}

impl SpecialValues {
    /// Returns the special values of each item, indexed like `shape.items`.
    pub fn of_each_item(shape: &Shape, mentions: &Mentions) -> Vec<SpecialValues> {
        let mut specials: Vec<SpecialValues> = Vec::new();
        for item in &shape.items {
            // Evaluate each bound twice: with the earlier items at their lowest, and at their
            // highest.
            let lowest = |operand: usize| specials[operand].low;
            let highest = |operand: usize| specials[operand].high;
            let lows = [item.low.value(&lowest), item.low.value(&highest)];
            let highs = [item.high.value(&lowest), item.high.value(&highest)];
            let low = lows.into_iter().flatten().min().unwrap_or(0);
            let high = highs.into_iter().flatten().max().unwrap_or(0).max(low);
            let mut special = SpecialValues::empty(low, high);
            match &item.kind {
                ItemKind::Number { decimals } => special.add_numbers(mentions, *decimals),
                ItemKind::Length => special.add_numbers(mentions, 0),
                ItemKind::Letters(alphabet) => special.add_letters(mentions, alphabet),
                ItemKind::Words(_) | ItemKind::Edges(_) | ItemKind::Vertex => {}
            }
            specials.push(special);
        }
        specials
    }

    fn empty(low: i128, high: i128) -> SpecialValues {
        SpecialValues {
            low,
            high,
            units_in_one: 1,
            reasons: BTreeMap::new(),
            mentioned: Vec::new(),
            divisors: Vec::new(),
            substrings: Vec::new(),
        }
    }

    /// The cap on the magnitude of a value in an ordinary small input. It is raised to exceed the
    /// solution's numbers, and to reach well into a range that lies far from 0.
    pub fn max_magnitude(&self) -> i128 {
        let below_bound = self.mentioned.iter().copied().filter(|&number| number < self.high);
        let largest_mentioned =
            below_bound.max().unwrap_or(0).min(MAX_MENTIONED_FOR_CAP * self.units_in_one);
        let min_magnitude = self.low.max(-self.high).max(0);
        (USUAL_MAX_MAGNITUDE * self.units_in_one).max(4 * largest_mentioned).max(10 * min_magnitude)
    }

    pub fn reason(&self, value: i128) -> Option<ValueReason> {
        self.reasons.get(&value).copied()
    }

    /// Whether the solution mentions this value or a neighbour of it.
    pub fn is_near_mentioned(&self, value: i128) -> bool {
        self.reason(value).is_some_and(|reason| reason >= ValueReason::BesideMentioned)
    }

    /// Whether the solution mentions this value, or it is one of the item's bounds.
    pub fn is_limit(&self, value: i128) -> bool {
        self.reason(value) == Some(ValueReason::Mentioned) || [self.low, self.high].contains(&value)
    }

    /// The values whose reason is `weakest` or stronger.
    pub fn at_least(&self, weakest: ValueReason) -> Vec<i128> {
        let strong_enough = self.reasons.iter().filter(|(_, reason)| **reason >= weakest);
        strong_enough.map(|(&value, _)| value).collect()
    }

    fn add(&mut self, value: i128, reason: ValueReason) {
        if (self.low..=self.high).contains(&value) {
            let strongest = self.reasons.entry(value).or_insert(reason);
            *strongest = reason.max(*strongest);
        }
    }

    fn add_with_neighbours(
        &mut self,
        value: i128,
        reason: ValueReason,
        neighbour_reason: ValueReason,
    ) {
        self.add(value, reason);
        self.add(value - 1, neighbour_reason);
        self.add(value + 1, neighbour_reason);
    }

    fn add_numbers(&mut self, mentions: &Mentions, decimals: u32) {
        self.units_in_one = 10i128.pow(decimals);
        self.mentioned = in_units(&mentions.numbers, decimals);
        self.divisors = in_units(&mentions.divisors, decimals);
        self.divisors.retain(|&divisor| divisor > self.units_in_one);
        for number in self.mentioned.clone() {
            self.add_with_neighbours(number, ValueReason::Mentioned, ValueReason::BesideMentioned);
            // Literals are collected without their signs, so try the negative too. It borrows the
            // reason `Period` only for its middling strength.
            self.add_with_neighbours(-number, ValueReason::Period, ValueReason::Combined);
        }
        self.add_with_neighbours(0, ValueReason::Mentioned, ValueReason::BesideMentioned);
        let origin = 0.clamp(self.low, self.high);
        for offset in -3..=12 {
            self.add(origin + offset * self.units_in_one, ValueReason::Small);
        }
        for bound in [self.low, self.high] {
            self.add_with_neighbours(bound, ValueReason::Small, ValueReason::Round);
        }
        if self.high - self.low <= SHORT_RANGE {
            for value in self.low..=self.high {
                self.add(value, ValueReason::InShortRange);
            }
        }
        if decimals == 0 {
            self.add_round_numbers();
            self.add_periods();
            self.add_combinations();
        }
    }

    /// Adds squares and powers. A loop up to a square root often fails on the square of a prime,
    /// such as 9409 = 97². Code that counts digits often fails on a power of ten.
    fn add_round_numbers(&mut self) {
        let mut round = vec![16, 25, 27, 32, 36, 49, 64, 81, 121, 128, 169, 256, 1024, 9409];
        round.extend([10, 100, 1000, 10_000]);
        round.push((self.high - 1).max(0).isqrt().pow(2));
        round.extend(self.high.checked_ilog2().map(|bits| 1 << bits));
        round.extend(self.high.checked_ilog10().map(|digits| 10i128.pow(digits)));
        for value in round {
            self.add_with_neighbours(value, ValueReason::Round, ValueReason::Combined);
        }
    }

    /// Adds multiples and products of the solution's divisors, and multiples plus a mentioned
    /// remainder. Examples are 86 400 for a solution that divides by 3600 and 24, and 111 for a
    /// solution with `% 100 == 11`.
    fn add_periods(&mut self) {
        let divisors: Vec<i128> = self.divisors.iter().copied().take(MAX_COMBINED).collect();
        let mentioned = self.mentioned.clone();
        for &divisor in &divisors {
            let base = self.low.max(0) / divisor * divisor;
            for times in 1..=3 {
                let multiple = base + times * divisor;
                self.add_with_neighbours(multiple, ValueReason::Period, ValueReason::Round);
            }
            for remainder in mentioned.iter().filter(|&&number| number < divisor) {
                self.add(base + divisor + remainder, ValueReason::Period);
            }
            for quotient in mentioned.iter().take(MAX_COMBINED) {
                self.add(divisor * quotient, ValueReason::Period);
            }
            for factor in &divisors {
                self.add_with_neighbours(divisor * factor, ValueReason::Period, ValueReason::Round);
            }
        }
    }

    /// Adds the sums, differences, products and quotients of pairs of mentioned numbers.
    fn add_combinations(&mut self) {
        let above_two = self.mentioned.iter().copied().filter(|&number| number > 2);
        let numbers: Vec<i128> = above_two.take(MAX_COMBINED).collect();
        for &a in &numbers {
            for &b in numbers.iter().chain(&[2]) {
                for value in [a + b, a - b, a * b, a / b] {
                    self.add(value, ValueReason::Combined);
                }
            }
        }
    }

    /// Adds the letters of a word, whose values are their indices in `alphabet`.
    fn add_letters(&mut self, mentions: &Mentions, alphabet: &[char]) {
        let index_of = |letter: char| Some(alphabet.binary_search(&letter).ok()? as i128);
        let has_code = |code: u32| char::from_u32(code).and_then(index_of).is_some();
        for (index, &letter) in alphabet.iter().enumerate() {
            let code = u32::from(letter);
            let is_end_of_range = !has_code(code.wrapping_sub(1)) || !has_code(code + 1);
            let reason =
                if is_end_of_range { ValueReason::Small } else { ValueReason::InShortRange };
            self.add(index as i128, reason);
        }
        for text in mentions.texts.iter().chain(&mentions.numbers) {
            let substring: Option<Vec<i128>> = text.chars().map(index_of).collect();
            let Some(substring) = substring else { continue };
            for &letter in &substring {
                self.add(letter, ValueReason::Mentioned);
            }
            if substring.len() > 1 {
                self.substrings.push(substring);
            }
        }
    }
}

/// Parses `numbers` into units, cutting off any places past `decimals`. Returns those in
/// `1..=MAX_MENTIONED`, sorted and without repeats.
fn in_units(numbers: &[String], decimals: u32) -> Vec<i128> {
    let places = decimals as usize;
    let mut sorted = BTreeSet::new();
    for number in numbers {
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let cut_short = format!("{whole}.{fraction:.places$}");
        sorted.extend(parse_units(cut_short.trim_end_matches('.'), decimals));
    }
    sorted.into_iter().filter(|number| (1..=MAX_MENTIONED).contains(number)).collect()
}
