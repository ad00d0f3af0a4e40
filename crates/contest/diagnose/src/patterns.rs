//! What the failing tests share, among the traits that their problem declares.
//!
//! Whatever is reported is a count, and so true. It is reported only if it is also
//! telling: if failures scattered at random would hardly ever fall that way.

use contest_problem::Trait;

/// How seldom chance may give a pattern.
pub const CHANCE: f64 = 0.02;
/// A threshold, or a second trait, is picked from many, so one of them fits more often.
const CHANCE_IF_FITTED: f64 = 0.002;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct InputPattern {
    pub key: String,
    /// For a size: the tests are those above this.
    pub threshold: Option<u128>,
    /// How many tests have the trait, and how many of those failed.
    pub tests: usize,
    pub failed: usize,
    /// How many failed in all.
    pub all_failed: usize,
}

impl InputPattern {
    /// Whether it claims of all failures what is not true of this one.
    pub(crate) fn excludes(&self, traits: &[Trait], input: &str) -> bool {
        let lacks =
            |one: &Trait| one.key() == self.key && one.value(input) <= self.threshold.unwrap_or(0);
        self.failed == self.all_failed && traits.iter().any(lacks)
    }
}

/// A test's value of each trait, and whether it failed.
type Row = (Vec<u128>, bool);

/// A trait, and the value that a test must pass to have it.
#[derive(Clone, Copy)]
struct Condition {
    index: usize,
    above: u128,
}

impl Condition {
    fn part<'a>(self, rows: &[&'a Row]) -> (Vec<&'a Row>, Vec<&'a Row>) {
        rows.iter().partition(|(values, _)| values[self.index] > self.above)
    }
}

/// It takes each test's input, and whether the program failed on it.
pub fn find(traits: &[Trait], runs: &[(impl AsRef<str>, bool)]) -> Vec<InputPattern> {
    let values = |input: &str| traits.iter().map(|one| one.value(input)).collect();
    let rows: Vec<Row> =
        runs.iter().map(|(input, failed)| (values(input.as_ref()), *failed)).collect();
    let rows: Vec<&Row> = rows.iter().collect();
    let conditions = match shared(traits, &rows) {
        // A second trait may narrow the first down.
        Some((_, first)) => {
            [Some(first), shared(traits, &first.part(&rows).0).map(|found| found.1)]
        }
        None => two_causes(traits, &rows).map_or([None; 2], |both| both.map(Some)),
    };
    let pattern = |condition: Condition| {
        let one = &traits[condition.index];
        let with = condition.part(&rows).0;
        let threshold = matches!(one, Trait::Size(..)).then_some(condition.above);
        let (failed, all_failed) = (failures(&with), failures(&rows));
        InputPattern { key: one.key(), threshold, tests: with.len(), failed, all_failed }
    };
    // "n is more than 1", or a trait that most tests have, is true but points at nothing.
    let says_something = |&condition: &Condition| {
        let (with, without) = condition.part(&rows);
        match traits[condition.index] {
            Trait::Size(..) => condition.above > 2,
            Trait::Holds(..) => with.len() <= without.len(),
        }
    };
    conditions.into_iter().flatten().filter(says_something).map(pattern).collect()
}

fn failures(rows: &[&Row]) -> usize {
    rows.iter().filter(|(_, failed)| *failed).count()
}

/// The most telling condition that every failure meets, and the chance of that.
fn shared(traits: &[Trait], rows: &[&Row]) -> Option<(f64, Condition)> {
    let telling = |(index, one): (usize, &Trait)| {
        let least = rows.iter().filter(|row| row.1).map(|row| row.0[index]).min()?;
        let below = rows.iter().map(|row| row.0[index]).filter(|&value| value < least).max()?;
        let condition = Condition { index, above: roundest(below, least) };
        let chance = chance_of_all_in(failures(rows), condition.part(rows).0.len(), rows.len());
        (chance < if matches!(one, Trait::Size(..)) { CHANCE_IF_FITTED } else { CHANCE })
            .then_some((chance, condition))
    };
    traits.iter().enumerate().filter_map(telling).min_by(|a, b| a.0.total_cmp(&b.0))
}

/// A trait that mostly fails, and a condition that all the other failures meet.
fn two_causes(traits: &[Trait], rows: &[&Row]) -> Option<[Condition; 2]> {
    let pair = |index| {
        let first = Condition { index, above: 0 };
        let (with, without) = first.part(rows);
        if 2 * failures(&with) <= with.len() {
            return None;
        }
        let (_, second) = shared(traits, &without)?;
        let either = with.len() + second.part(&without).0.len();
        let chance = chance_of_all_in(failures(rows), either, rows.len());
        (chance < CHANCE_IF_FITTED * CHANCE).then_some((chance, [first, second]))
    };
    let plain = (0..traits.len()).filter(|&index| matches!(traits[index], Trait::Holds(..)));
    plain.filter_map(pair).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, both)| both)
}

/// The chance that `picks` of `total` tests, taken at random, are all among `some`.
pub fn chance_of_all_in(picks: usize, some: usize, total: usize) -> f64 {
    (0..picks).map(|taken| (some - taken) as f64 / (total - taken) as f64).product()
}

/// `low`, rounded up as far as it can be and still stay under `high`.
fn roundest(low: u128, high: u128) -> u128 {
    let rounded =
        (0..=low.max(1).ilog10()).rev().map(|zeros| low.next_multiple_of(10u128.pow(zeros)));
    rounded.into_iter().find(|&value| value < high).unwrap_or(low)
}

#[test]
fn a_trait_a_threshold_or_two_causes_are_found_and_noise_is_not() {
    fn number(input: &str) -> u128 {
        input.parse().unwrap()
    }
    let traits =
        [Trait::Holds("sevens", |n| number(n).is_multiple_of(7)), Trait::Size("size", number)];
    let found = |fails: fn(u128) -> bool| {
        let results: Vec<_> = (1..=60).map(|n| ((n * 9).to_string(), fails(n * 9))).collect();
        Vec::from_iter(find(&traits, &results).iter().map(|p| (p.threshold, p.failed, p.tests)))
    };
    assert_eq!(found(|n| n % 7 == 0), [(None, 8, 8)]);
    assert_eq!(found(|n| n > 500), [(Some(500), 5, 5)]);
    assert_eq!(found(|n| n % 7 == 0 || n > 500), [(None, 8, 8), (Some(500), 5, 5)]);
    assert_eq!(found(|n| n % 5 == 4), []);
    assert_eq!(found(|_| true), []);
}
