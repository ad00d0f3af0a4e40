//! The values of an item that are worth trying.

use std::collections::{BTreeMap, BTreeSet};

use crate::shape::bound::units_of;
use crate::shape::model::{Kind, Shape};

/// Sums and products are taken of this many numbers at most, since there are n² of them.
const MAX_COMBINED: usize = 10;
/// In a range of this many values, each one is tried.
const SHORT_RANGE: i128 = 130;
/// A solution may loop up to its input, so few probes pass this unless it mentions a larger number.
const QUICK_VALUE: i128 = 20_000;

/// What the jury's solution mentions.
#[derive(Debug, Default)]
pub struct Mentions {
    /// As they are written, such as `85` or `37.5`.
    pub numbers: Vec<String>,
    /// Those of them that it divides by.
    pub divisors: Vec<String>,
    /// Its strings, without their quotes.
    pub texts: Vec<String>,
}

/// Why a value is worth trying, from the weakest reason to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reason {
    InShortRange,
    /// It is a sum or a product of mentioned numbers.
    Combined,
    /// It is at or beside a square, a power, or a bound.
    Round,
    /// It is a multiple of a divisor, or that and a mentioned remainder.
    Period,
    Small,
    BesideMentioned,
    Mentioned,
}

/// What is known of one item's values.
pub struct Landmarks {
    /// Its bounds, whatever the values before it are.
    pub low: i128,
    pub high: i128,
    /// What 1 is in its units.
    pub one: i128,
    pub values: BTreeMap<i128, Reason>,
    /// The positive numbers that the solution mentions, even outside its bounds.
    pub numbers: Vec<i128>,
    pub divisors: Vec<i128>,
    /// For a word: the solution's strings that it may hold.
    pub pieces: Vec<Vec<i128>>,
}

impl Landmarks {
    pub fn of_each_item(shape: &Shape, mentions: &Mentions) -> Vec<Landmarks> {
        let mut all: Vec<Landmarks> = Vec::new();
        for item in &shape.items {
            let at_lows = |name: usize| all[name].low;
            let at_highs = |name: usize| all[name].high;
            let lows = [item.low.value(&at_lows), item.low.value(&at_highs)];
            let highs = [item.high.value(&at_lows), item.high.value(&at_highs)];
            let low = lows.into_iter().flatten().min().unwrap_or(0);
            let high = highs.into_iter().flatten().max().unwrap_or(0).max(low);
            let mut own = Landmarks {
                low,
                high,
                one: 1,
                values: BTreeMap::new(),
                numbers: Vec::new(),
                divisors: Vec::new(),
                pieces: Vec::new(),
            };
            match &item.kind {
                Kind::Number { decimals } => own.add_numbers(mentions, *decimals),
                Kind::Length => own.add_numbers(mentions, 0),
                Kind::Letters(letters) => own.add_letters(mentions, letters),
                Kind::Words(_) | Kind::Edges(_) | Kind::Vertex => {}
            }
            all.push(own);
        }
        all
    }

    /// How far an ordinary probe goes from 0.
    pub fn reach(&self) -> i128 {
        let largest = self.numbers.iter().copied().filter(|&number| number < self.high).max();
        let least = self.low.max(-self.high).max(0);
        (QUICK_VALUE * self.one)
            .max(4 * largest.unwrap_or(0).min(50 * QUICK_VALUE * self.one))
            .max(10 * least)
    }

    /// Whether the solution mentions this value or a neighbour of it.
    pub fn is_strong(&self, value: i128) -> bool {
        self.values.get(&value) >= Some(&Reason::BesideMentioned)
    }

    pub fn with_reason(&self, least: Reason) -> Vec<i128> {
        self.values
            .iter()
            .filter(|(_, reason)| **reason >= least)
            .map(|(&value, _)| value)
            .collect()
    }

    fn add(&mut self, value: i128, reason: Reason) {
        if (self.low..=self.high).contains(&value) {
            let known = self.values.entry(value).or_insert(reason);
            *known = reason.max(*known);
        }
    }

    fn add_with_neighbours(&mut self, value: i128, reason: Reason, of_neighbours: Reason) {
        self.add(value, reason);
        self.add(value - 1, of_neighbours);
        self.add(value + 1, of_neighbours);
    }

    fn add_numbers(&mut self, mentions: &Mentions, decimals: u32) {
        self.one = 10i128.pow(decimals);
        self.numbers = in_units(&mentions.numbers, decimals);
        self.divisors = in_units(&mentions.divisors, decimals);
        self.divisors.retain(|&divisor| divisor > self.one);
        for number in self.numbers.clone() {
            self.add_with_neighbours(number, Reason::Mentioned, Reason::BesideMentioned);
            self.add_with_neighbours(-number, Reason::Period, Reason::Combined);
        }
        self.add_with_neighbours(0, Reason::Mentioned, Reason::BesideMentioned);
        let least = 0.clamp(self.low, self.high);
        for step in -3..=12 {
            self.add(least + step * self.one, Reason::Small);
        }
        for bound in [self.low, self.high] {
            self.add_with_neighbours(bound, Reason::Small, Reason::Round);
        }
        if self.high - self.low <= SHORT_RANGE {
            (self.low..=self.high).for_each(|value| self.add(value, Reason::InShortRange));
        }
        if decimals == 0 {
            self.add_round_numbers();
            self.add_periods();
            self.add_combinations();
        }
    }

    /// A loop up to a square root goes wrong on the square of a prime, and a count of digits on 100.
    fn add_round_numbers(&mut self) {
        let mut round = vec![16, 25, 27, 32, 36, 49, 64, 81, 121, 128, 169, 256, 1024, 9409];
        round.extend([10, 100, 1000, 10_000]);
        round.push((self.high - 1).max(0).isqrt().pow(2));
        round.extend(self.high.checked_ilog2().map(|bits| 1 << bits));
        round.extend(self.high.checked_ilog10().map(|digits| 10i128.pow(digits)));
        for value in round {
            self.add_with_neighbours(value, Reason::Round, Reason::Combined);
        }
    }

    /// Such as 86 400 for a solution that divides by 3600 and 24, or 111 for one with `% 100 == 11`.
    fn add_periods(&mut self) {
        let divisors: Vec<i128> = self.divisors.iter().copied().take(MAX_COMBINED).collect();
        for &divisor in &divisors {
            let first = self.low.max(0) / divisor * divisor;
            for times in 1..=3 {
                self.add_with_neighbours(first + times * divisor, Reason::Period, Reason::Round);
            }
            for remainder in self.numbers.clone().into_iter().filter(|&number| number < divisor) {
                self.add(first + divisor + remainder, Reason::Period);
            }
            for quotient in self.numbers.clone().into_iter().take(MAX_COMBINED) {
                self.add(divisor * quotient, Reason::Period);
            }
            for &other in &divisors {
                self.add_with_neighbours(divisor * other, Reason::Period, Reason::Round);
            }
        }
    }

    fn add_combinations(&mut self) {
        let large = self.numbers.iter().copied().filter(|&number| number > 2);
        let numbers: Vec<i128> = large.take(MAX_COMBINED).collect();
        for &number in &numbers {
            for &other in numbers.iter().chain(&[2]) {
                for value in [number + other, number - other, number * other, number / other] {
                    self.add(value, Reason::Combined);
                }
            }
        }
    }

    /// The values are the indices of the letters.
    fn add_letters(&mut self, mentions: &Mentions, letters: &[char]) {
        let index = |letter: char| Some(letters.binary_search(&letter).ok()? as i128);
        for (at, &letter) in letters.iter().enumerate() {
            let has =
                |step| char::from_u32((letter as u32).wrapping_add_signed(step)).and_then(index);
            let is_end_of_range = has(-1).is_none() || has(1).is_none();
            self.add(
                at as i128,
                if is_end_of_range { Reason::Small } else { Reason::InShortRange },
            );
        }
        for text in mentions.texts.iter().chain(&mentions.numbers) {
            let Some(piece) = text.chars().map(index).collect::<Option<Vec<i128>>>() else {
                continue;
            };
            for &letter in &piece {
                self.add(letter, Reason::Mentioned);
            }
            if piece.len() > 1 {
                self.pieces.push(piece);
            }
        }
    }
}

/// Each number once, in order. One with too many decimal places is cut short. A product of two has to
/// fit a bound, so none passes 10^18.
fn in_units(numbers: &[String], decimals: u32) -> Vec<i128> {
    let units = |number: &String| {
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let places = decimals as usize;
        units_of(format!("{whole}.{fraction:.places$}").trim_end_matches('.'), decimals)
    };
    let all: BTreeSet<i128> = numbers.iter().filter_map(units).collect();
    all.into_iter().filter(|number| (1..=10i128.pow(18)).contains(number)).collect()
}
