//! Ways to make any input smaller, knowing nothing of its problem.
//!
//! An input is lines of words. Whatever removes words, lines or letters also offers
//! to lower an earlier number that counted them. Most edits break some rule of the
//! statement; the problem's strict reader throws those out before anything is run.

use std::iter;
use std::ops::Range;
use std::rc::Rc;

use crate::inputs::line;

pub type Edits = Box<dyn Iterator<Item = String>>;

type Lines = Vec<Vec<String>>;
/// A line, and a word in it.
type Place = (usize, usize);

/// Only this many words from the start may be counts.
const HEADER_WORDS: usize = 8;
/// Sorting and swapping help only in a line that a person will read whole.
const SHORT_LINE: usize = 64;

enum Edit {
    LowerAll(i128),
    Cap(i128),
    Rank(usize),
    RemoveLines(Range<usize>, Option<Place>),
    /// From every line as long as this one: they may be parallel lists, or a grid.
    RemoveWords(usize, Range<usize>, Option<Place>),
    RemoveLetters(Place, Range<usize>, Option<Place>),
    /// A line becomes just these two numbers.
    Pair(usize, [i128; 2], Option<Place>),
    Sort(usize, Range<usize>),
    Swap(usize, usize, usize),
    Lower(Place, i128),
}

pub fn general(input: &str) -> Edits {
    let words = |line: &str| line.split(' ').map(String::from).collect();
    let lines: Rc<Lines> = Rc::new(input.lines().map(words).collect());
    // Each try on a long input is slow, so that has to get shorter before anything else.
    let is_long = places(&lines).len() > SHORT_LINE;
    let early = removals(lines.clone()).take(if is_long { 8 * HEADER_WORDS } else { 0 });
    let edits = closest_pairs(&lines)
        .into_iter()
        .chain(early)
        .chain(all_at_once(&lines))
        .chain(removals(lines.clone()));
    let edits = edits.chain(orderings(&lines)).chain(one_by_one(lines.clone()));
    lazily(edits, move |edit| {
        Some(apply(&edit, (*lines).clone()).iter().map(|l| line(l)).collect())
    })
}

/// Applies an edit only when it is asked for, so that skipping many costs little. An edit that
/// cannot be applied gives an empty text.
pub(crate) fn lazily<E>(
    edits: impl Iterator<Item = E> + 'static,
    apply: impl Fn(E) -> Option<String> + 'static,
) -> Edits {
    struct Lazy<I, F>(I, F);
    impl<I: Iterator, F: Fn(I::Item) -> Option<String>> Iterator for Lazy<I, F> {
        type Item = String;

        fn next(&mut self) -> Option<String> {
            self.nth(0)
        }

        fn nth(&mut self, skipped: usize) -> Option<String> {
            self.0.nth(skipped).map(|edit| self.1(edit).unwrap_or_default())
        }
    }
    Box::new(Lazy(edits, apply))
}

/// Amounts up to `most` to take away, largest first. Failures often hang on a remainder,
/// so the large ones are multiples of 420, which every number up to 7 divides.
fn steps(most: usize) -> impl Iterator<Item = usize> {
    let halves = iter::successors(Some(most / 420), |n| Some(n / 2)).take_while(|&n| n > 0);
    let small = [210, 84, 42, 21, 12, 7, 6, 4, 3, 2, 1].into_iter().filter(move |&n| n <= most);
    halves.map(|n| 420 * n).chain(small)
}

/// Runs to take out of `length` things, none of them the whole.
fn runs(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = steps(length.saturating_sub(1));
    sizes.flat_map(move |size| (0..=length - size).step_by(size).map(move |at| at..at + size))
}

fn number(word: &str) -> Option<i128> {
    word.parse::<i64>().ok().map(i128::from)
}

fn places(lines: &Lines) -> Vec<Place> {
    lines.iter().enumerate().flat_map(|(i, line)| (0..line.len()).map(move |j| (i, j))).collect()
}

/// The first line holds the counts, unless it is the only one.
fn values(lines: &mut Lines) -> impl Iterator<Item = &mut String> {
    let header = usize::from(lines.len() > 1);
    lines[header..].iter_mut().flatten()
}

fn all_at_once(lines: &Lines) -> Vec<Edit> {
    let sizes: Vec<i128> =
        values(&mut lines.clone()).filter_map(|w| number(w)).map(i128::abs).collect();
    let (Some(&least), Some(&most)) = (sizes.iter().min(), sizes.iter().max()) else {
        return Vec::new();
    };
    let ranks = (0..lines.len()).filter(|&i| lines[i].len() > 2).take(HEADER_WORDS).map(Edit::Rank);
    let lowerings = steps(most as usize).map(|step| Edit::LowerAll(step as i128));
    ranks.chain(lowerings).chain([least + 1, least + 2].map(Edit::Cap)).collect()
}

/// Each early number above `line` that could count `length` things, and then none.
fn counters(lines: &Lines, line: usize, fits: impl Fn(i128) -> bool) -> Vec<Option<Place>> {
    let header =
        (0..line).flat_map(|i| (0..lines[i].len()).map(move |j| (i, j))).take(HEADER_WORDS);
    // A list may also have its count just above it.
    let above = line.checked_sub(1).filter(|&i| i >= HEADER_WORDS).map(|i| (i, 0));
    let counts = |&(i, j): &Place| number(&lines[i][j]).is_some_and(&fits);
    header.chain(above).filter(counts).map(Some).chain([None]).collect()
}

/// Many faults are a wrong choice between two close values, which may stand far apart.
fn closest_pairs(lines: &Lines) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (i, line) in lines.iter().enumerate().take(HEADER_WORDS).filter(|(_, line)| line.len() > 3)
    {
        let mut values: Vec<i128> = line.iter().filter_map(|word| number(word)).collect();
        values.sort_unstable();
        values.dedup();
        let counter = counters(lines, i, |count| count == line.len() as i128)[0];
        let least = values.windows(2).take(3).map(|two| [two[1], two[0]]);
        let pairs = least.chain(
            values.last().into_iter().flat_map(|&most| [[most, most - 1], [most - 1, most - 2]]),
        );
        edits.extend(
            pairs.flat_map(|[a, b]| [[a, b], [b, a]]).map(|pair| Edit::Pair(i, pair, counter)),
        );
    }
    edits
}

fn removals(lines: Rc<Lines>) -> impl Iterator<Item = Edit> {
    let offer = |counters: Vec<Option<Place>>, run: Range<usize>| {
        counters.into_iter().map(move |counter| (run.clone(), counter))
    };
    let all = lines.clone();
    let whole_lines = runs(lines.len().saturating_sub(1)).flat_map(move |run| {
        let fits = |count| (run.len() as i128..all.len() as i128 + 1).contains(&count);
        offer(counters(&all, run.start + 1, fits), run.start + 1..run.end + 1)
    });
    let all = lines.clone();
    let words = (0..lines.len()).flat_map(move |i| {
        let length = all[i].len();
        let counters = counters(&all, i, |count| count == length as i128);
        let removals = runs(length).flat_map(move |run| offer(counters.clone(), run));
        removals.map(move |(run, counter)| Edit::RemoveWords(i, run, counter))
    });
    let letters = places(&lines).into_iter().flat_map(move |(i, j)| {
        let word = &lines[i][j];
        let length = word.chars().count();
        let counters = counters(&lines, i, |count| count == length as i128);
        // A number shrinks by its value, unless something counts its digits.
        let length = if number(word).is_some() && counters.len() == 1 { 0 } else { length };
        let removals = runs(length).flat_map(move |run| offer(counters.clone(), run));
        removals.map(move |(run, counter)| Edit::RemoveLetters((i, j), run, counter))
    });
    whole_lines.map(|(run, counter)| Edit::RemoveLines(run, counter)).chain(words).chain(letters)
}

fn orderings(lines: &Lines) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (i, line) in lines.iter().enumerate().take(HEADER_WORDS) {
        let length = if line.len() <= SHORT_LINE { line.len() } else { 0 };
        for size in iter::successors(Some(length), |n| Some(n / 2)).take_while(|&n| n > 2) {
            edits.extend((0..=length - size).step_by(size).map(|at| Edit::Sort(i, at..at + size)));
        }
        edits.extend((0..length).flat_map(|a| (a + 1..length).map(move |b| Edit::Swap(i, a, b))));
    }
    edits
}

fn one_by_one(lines: Rc<Lines>) -> impl Iterator<Item = Edit> {
    places(&lines).into_iter().flat_map(move |(i, j)| {
        let size = number(&lines[i][j]).map_or(0, i128::unsigned_abs) as usize;
        let amounts = [size, size.saturating_sub(1)].into_iter().chain(steps(size));
        amounts.filter(|&n| n > 0).map(move |amount| Edit::Lower((i, j), amount as i128))
    })
}

/// Moves a number towards 0, until its size is what `size` makes of it.
fn resize(word: &mut String, size: impl Fn(i128) -> i128) {
    if let Some(value) = number(word) {
        *word = (value.signum() * size(value.abs())).to_string();
    }
}

fn apply(edit: &Edit, mut lines: Lines) -> Lines {
    if let Edit::RemoveLines(run, Some((i, j)))
    | Edit::RemoveWords(_, run, Some((i, j)))
    | Edit::RemoveLetters(_, run, Some((i, j))) = edit
    {
        resize(&mut lines[*i][*j], |count| count - run.len() as i128);
    }
    match *edit {
        Edit::LowerAll(step) => values(&mut lines).for_each(|w| resize(w, |n| (n - step).max(1))),
        Edit::Cap(cap) => values(&mut lines).for_each(|word| resize(word, |n| n.min(cap))),
        Edit::Rank(i) => {
            let mut sizes: Vec<i128> =
                lines[i].iter().filter_map(|w| number(w)).map(i128::abs).collect();
            sizes.sort_unstable();
            sizes.dedup();
            let rank = |size| sizes.partition_point(|&other| other <= size) as i128;
            lines[i].iter_mut().for_each(|word| resize(word, rank));
        }
        Edit::RemoveLines(ref run, _) => drop(lines.drain(run.clone())),
        Edit::RemoveWords(i, ref run, _) => {
            let length = lines[i].len();
            let alike = lines[i..].iter_mut().take_while(|line| line.len() == length);
            alike.for_each(|line| drop(line.drain(run.clone())));
        }
        Edit::RemoveLetters((i, j), ref run, _) => {
            let length = lines[i][j].len();
            let column = lines[i..].iter_mut().map_while(|line| line.get_mut(j));
            for word in column.take_while(|word| word.len() == length) {
                let kept = word.chars().enumerate().filter(|(at, _)| !run.contains(at));
                *word = kept.map(|(_, letter)| letter).collect();
            }
        }
        Edit::Pair(i, pair, counter) => {
            lines[i] = pair.map(|value| value.to_string()).into();
            if let Some((i, j)) = counter {
                lines[i][j] = "2".into();
            }
        }
        Edit::Sort(i, ref run) => lines[i][run.clone()].sort_by_key(|word| number(word)),
        Edit::Swap(i, a, b) => lines[i].swap(a, b),
        Edit::Lower((i, j), amount) => resize(&mut lines[i][j], |size| size - amount),
    }
    lines
}

#[test]
fn counts_follow_what_is_removed() {
    for (input, smaller) in [
        ("3\n5 6 7\n", "2\n5 7\n"),
        ("3\n5 6 7\n1 2 3\n", "2\n5 6\n1 2\n"),
        ("4 3\n1 2\n2 3\n3 4\n", "4 2\n1 2\n3 4\n"),
        ("2 3\n.#.\n##.\n", "2 2\n..\n#.\n"),
        ("5\n90 21 50 70 20\n", "2\n21 20\n"),
        ("4\n90 90 90 90\n", "2\n90 89\n"),
        ("слово\n", "сово\n"),
        ("2\n-90 5\n", "2\n-1 5\n"),
        ("70 30 50\n", "3 1 2\n"),
    ] {
        assert!(general(input).any(|edit| edit == smaller), "{input:?}");
    }
    assert_eq!(general("").count(), 0);
}
