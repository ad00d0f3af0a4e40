//! Draws small inputs that are rich in ties, landmarks and lists with one flaw.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::landmarks::{Landmarks, Reason};
use super::sketch::{Columns, Role, Sketch};
use crate::inputs::Rng;
use crate::shape::model::{Kind, Shape};

/// How far a size lies above its lower bound. Most slips show on a handful of values.
const SIZES: [i128; 16] = [0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 8, 11];
/// No size that comes from the landmarks is larger.
const LONGEST: i128 = 130;

/// Up to `count` different inputs.
pub fn draw(shape: &Shape, landmarks: &[Landmarks], count: usize, rng: &mut Rng) -> Vec<Sketch> {
    let mut drawer = Drawer { shape, landmarks, rng };
    let mut all = Vec::new();
    // A number that is the whole input gets each of its landmarks.
    if let ([own], Role::Single) = (landmarks, shape.role(0)) {
        all.extend(own.values.keys().filter_map(|&value| shape.sketch(&vec![vec![value]])));
    }
    all.extend((0..count).filter_map(|_| drawer.input()));
    let mut seen = HashSet::new();
    all.retain(|sketch| seen.insert(sketch.text.clone()));
    all
}

/// Where the values of one input come from.
#[derive(Clone, Copy)]
enum Palette {
    /// Within this distance of 0, or of the bound that is nearest to it.
    AroundZero(i128),
    Positive(i128),
    Negative(i128),
    /// Within 2 of the point that lies so many sixty-fourths of the way up the range.
    Cluster(i128),
    Landmarks(Reason),
    /// Every number of digits is as likely.
    AnyLength,
    /// Numbers that are made of these three digits.
    Digits([i128; 3]),
    /// Either bound, as far as a probe goes.
    Ends,
    Anywhere,
}

impl Palette {
    fn random(rng: &mut Rng) -> Palette {
        let reach = pick(&[2, 3, 3, 5, 5, 7, 10, 10, 20, 50], rng);
        let digit = |rng: &mut Rng| pick(&[0, 0, 0, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9], rng);
        match rng.random_range(0..21u8) {
            0..=3 => Palette::AroundZero(reach),
            4..=6 => Palette::Positive(reach),
            7 => Palette::Negative(reach),
            8 => Palette::Cluster(rng.random_range(0..=64)),
            9..=10 => Palette::Landmarks(Reason::Mentioned),
            11..=12 => Palette::Landmarks(Reason::BesideMentioned),
            13..=14 => Palette::Landmarks(Reason::Combined),
            15..=16 => Palette::AnyLength,
            17 => Palette::Digits([digit(rng), digit(rng), digit(rng)]),
            18 => Palette::Ends,
            _ => Palette::Anywhere,
        }
    }

    fn value(self, own: &Landmarks, rng: &mut Rng) -> i128 {
        let zero = 0.clamp(own.low, own.high);
        let low = own.low.max(-own.reach());
        let high = own.high.min(own.reach());
        let mut between = |from: i128, to: i128| {
            let [from, to] = [from, to].map(|end| end.clamp(own.low, own.high));
            // Whether a sum of fractions meets a limit would depend on how a program rounds.
            (rng.random_range(from..=to) / own.one * own.one).clamp(from, to)
        };
        match self {
            Palette::AroundZero(reach) => between(zero - reach * own.one, zero + reach * own.one),
            Palette::Positive(reach) => between(zero.max(1), zero.max(1) + reach * own.one),
            Palette::Negative(reach) if low < 0 => between(-1 - reach * own.one, -1),
            Palette::Cluster(at) => {
                let centre = low + (high - low) * at / 64;
                between(centre - 2 * own.one, centre + 2 * own.one)
            }
            Palette::Landmarks(reason) => {
                let mut values = own.with_reason(reason);
                values.retain(|value| (low..=high).contains(value));
                values.choose(rng).copied().unwrap_or(zero)
            }
            Palette::AnyLength => {
                let reach = 1 << rng.random_range(2..=(high - low).max(4).ilog2());
                rng.random_range(low.max(zero - reach)..=high.min(zero + reach))
            }
            Palette::Digits(digits) => {
                let length = Palette::Anywhere.value(own, rng).unsigned_abs().max(1).ilog10() + 1;
                (0..length).fold(0, |number, _| 10 * number + pick(&digits, rng))
            }
            Palette::Ends => pick(&[low, high], rng),
            Palette::Negative(_) | Palette::Anywhere => rng.random_range(low..=high),
        }
    }
}

fn pick<T: Copy + Default>(values: &[T], rng: &mut Rng) -> T {
    values.choose(rng).copied().unwrap_or_default()
}

fn place(length: usize, rng: &mut Rng) -> usize {
    rng.random_range(0..length as u64) as usize
}

struct Drawer<'a> {
    shape: &'a Shape,
    landmarks: &'a [Landmarks],
    rng: &'a mut Rng,
}

impl Drawer<'_> {
    fn input(&mut self) -> Option<Sketch> {
        // The sizes come first, since they say how long each column is.
        let sizes = self.sizes();
        let mut columns = self.shape.sketch(&sizes)?.columns;
        let shared = Palette::random(self.rng);
        let is_shared = self.rng.random_ratio(2, 3);
        for (item, column) in columns.iter_mut().enumerate() {
            let palette = if is_shared { shared } else { Palette::random(self.rng) };
            match self.shape.role(item) {
                Role::Single => *column = vec![palette.value(&self.landmarks[item], self.rng)],
                Role::Sequence if !column.is_empty() => {
                    *column = self.sequence(item, column.len(), palette);
                }
                _ => {}
            }
        }
        while self.rng.random_ratio(2, 5) {
            self.relate(&mut columns);
        }
        self.shape.sketch(&columns)
    }

    fn sizes(&mut self) -> Columns {
        let mut columns: Columns = vec![Vec::new(); self.landmarks.len()];
        for item in self.shape.items_with(Role::Size) {
            let own = &self.landmarks[item];
            let mut sizes = match self.rng.random_range(0..16u8) {
                0 => own.with_reason(Reason::Round),
                1..=3 => own.with_reason(Reason::BesideMentioned),
                _ => Vec::new(),
            };
            sizes.retain(|size| (own.low + 4..=LONGEST).contains(size));
            if sizes.is_empty() {
                sizes = SIZES.map(|size| own.low + size).into();
            }
            columns[item] = (0..4).map(|_| pick(&sizes, self.rng)).collect();
        }
        for item in self.shape.items_with(Role::Other) {
            columns[item] = vec![self.rng.random_range(0..1 << 20)];
        }
        columns
    }

    fn sequence(&mut self, item: usize, length: usize, palette: Palette) -> Vec<i128> {
        let own = &self.landmarks[item];
        let rng = &mut *self.rng;
        let is_word = matches!(self.shape.items[item].kind, Kind::Letters(_));
        let palette = match palette {
            Palette::Landmarks(_) => palette,
            _ if is_word && rng.random() => Palette::Landmarks(Reason::Small),
            _ if is_word => Palette::Anywhere,
            _ => palette,
        };
        // The fewer values there are to choose from, the more ties there are.
        let count = pick(&[1, 2, 2, 3, 3, 4, length, length, length, length], rng);
        let pool: Vec<i128> = (0..count).map(|_| palette.value(own, rng)).collect();
        let mut values: Vec<i128> =
            if count == length { pool } else { (0..length).map(|_| pick(&pool, rng)).collect() };
        arrange(&mut values, rng);
        while let Some(piece) = own.pieces.choose(rng)
            && piece.len() <= length
            && rng.random_ratio(1, 2)
        {
            let last_start = length - piece.len();
            let start = pick(&[0, last_start, place(last_start + 1, rng)], rng);
            values[start..start + piece.len()].copy_from_slice(piece);
        }
        if rng.random_ratio(2, 5) {
            let at = pick(&[0, length - 1, length - 1, place(length, rng)], rng);
            let beside = values[if at > 0 { at - 1 } else { 1 % length }];
            let other = palette.value(own, rng);
            values[at] = pick(&[beside, beside - own.one, beside + own.one, other, other], rng);
        }
        values
    }

    /// Makes one single number a tie with another value, a sum of two, a multiple, or the like.
    fn relate(&mut self, columns: &mut Columns) {
        let rng = &mut *self.rng;
        let Some(&target) = self.shape.items_with(Role::Single).choose(rng) else { return };
        let own = &self.landmarks[target];
        let is_alike = |&item: &usize| {
            item != target
                && self.shape.role(item) != Role::Other
                && self.landmarks[item].one == own.one
        };
        let others: Vec<i128> =
            (0..columns.len()).filter(is_alike).flat_map(|item| columns[item].clone()).collect();
        if others.is_empty() || own.one > 1 && others.iter().any(|value| value % own.one != 0) {
            return;
        }
        let [a, b] = [pick(&others, rng), pick(&others, rng)];
        let mentioned = pick(&own.numbers, rng);
        let value = match rng.random_range(0..12u8) {
            0..=2 => Some(a),
            3 => Some(-a),
            4 => Some(a + b),
            5 => Some((a - b).abs()),
            6 => a.checked_mul(b / own.one),
            7..=8 => Some(a * rng.random_range(2..=4)),
            9 => Some(pick(&[mentioned - a, mentioned + a, a - mentioned], rng)),
            10 => mentioned.checked_div(a / own.one),
            _ => Some(a / 2),
        };
        let near = pick(&[0, 0, 0, 0, 1, -1], rng) * own.one;
        if let Some(value) = value.filter(|value| value.abs() <= 4 * own.reach()) {
            columns[target] = vec![value + near];
        }
    }
}

/// Leaves the values in their order, or makes them rise, fall, mirror or run.
fn arrange(values: &mut [i128], rng: &mut Rng) {
    let length = values.len();
    match rng.random_range(0..12u8) {
        0 => values.sort_unstable(),
        1 => values.sort_unstable_by(|a, b| b.cmp(a)),
        2 => (0..length / 2).for_each(|at| values[length - 1 - at] = values[at]),
        3 => {
            let step = pick(&[1, 1, 2, -1], rng);
            (1..length).for_each(|at| values[at] = values[at - 1] + step);
        }
        4 => {
            values.sort_unstable();
            values.rotate_left(place(length, rng));
        }
        _ => values.shuffle(rng),
    }
}
