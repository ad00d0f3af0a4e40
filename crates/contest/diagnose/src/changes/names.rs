//! A variable in place of another, and an index in place of another.

use std::collections::{BTreeSet, HashSet};

use super::code::{Change, Code};
use super::statements::simple_statement;
use contest_run::tokens::{Syntax, is_among};

/// Names that people write for one another.
const TWINS: [&str; 11] =
    ["i j", "j k", "n m", "n k", "l r", "x y", "a b", "u v", "p q", "left right", "first second"];

const MOST_VISIBLE: usize = 16;

pub fn changes(code: &Code) -> Vec<Change> {
    let objects = (0..code.len()).filter(|&at| is_among("[ .", code.near(at, 1)));
    let objects = objects.map(|at| code.word(at)).collect();
    let mut names = Names { code, objects, scopes: Scopes::default() };
    let mut changes = Vec::new();
    for at in 0..code.len() {
        names.scopes.step(code, at);
        if code.is_variable(at) && !code.is_declared(at) {
            changes.extend(names.other_variables(at));
            changes.extend(names.other_indexes(at));
            changes.extend(names.element_to_copy(at));
        }
    }
    changes
}

/// What is known of the names at one place in the program.
struct Names<'a> {
    code: &'a Code<'a>,
    /// Those that are no plain numbers, since they are indexed or have members.
    objects: HashSet<&'a str>,
    scopes: Scopes<'a>,
}

impl Names<'_> {
    fn other_variables(&self, at: usize) -> Vec<Change> {
        let code = self.code;
        let name = self.code.word(at);
        // Python's lists are often never indexed, so any argument may be one.
        let is_argument = code.syntax == Syntax::Python && code.near(at, 1) == ")";
        let is_alike = |other: &&str| {
            *other != name
                && (is_argument || self.objects.contains(name) == self.objects.contains(other))
        };
        let change = |other: &str| {
            let is_close = (-8..=8).any(|step| code.near(at, step) == other);
            code.change(
                if are_twins(name, other) { 3 } else { 5 } - u8::from(is_close),
                at..=at,
                other,
            )
        };
        self.scopes.visible().into_iter().filter(is_alike).map(change).collect()
    }

    /// Lists that go together are mostly indexed alike, so an index from nearby is tried.
    fn other_indexes(&self, at: usize) -> Vec<Change> {
        let Some(end) = self.element(at) else { return Vec::new() };
        let index = |at: usize| Some(self.code.text(at + 2..=self.element(at)? - 1));
        let nearby: BTreeSet<&str> = (at.saturating_sub(25)..at + 25).filter_map(index).collect();
        let others = nearby.into_iter().filter(|&other| Some(other) != index(at));
        others.map(|other| self.code.change(3, at + 2..=end - 1, other)).collect()
    }

    /// `a[i] = j + 1` where `a[i] = a[j + 1]` was meant, or just `a[j]`.
    fn element_to_copy(&self, at: usize) -> Vec<Change> {
        let code = self.code;
        let sign =
            self.element(at).map(|end| end + 1).filter(|&sign| is_among("= :=", code.word(sign)));
        let Some((sign, statement)) = sign.zip(simple_statement(code, at)) else {
            return Vec::new();
        };
        let start = sign + 1;
        let end = *statement.end();
        if start > end {
            return Vec::new();
        }
        let indexes = BTreeSet::from([start, end]);
        let element = |last| format!("{}[{}]", code.word(at), code.text(start..=last));
        indexes.into_iter().map(|last| code.change(3, start..=end, element(last))).collect()
    }

    /// Where the element that starts here ends, as in `a[i + 1]`.
    fn element(&self, at: usize) -> Option<usize> {
        let is_indexed = self.code.near(at, 1) == "[" && self.code.is_variable(at);
        is_indexed.then(|| self.code.closing(at + 1))?.filter(|&end| end > at + 2)
    }
}

/// Such as `i` and `j`, or `max1` and `max2`.
fn are_twins(a: &str, b: &str) -> bool {
    let differences = a.chars().zip(b.chars()).filter(|(a, b)| a != b).count();
    TWINS.iter().any(|twins| is_among(twins, a) && is_among(twins, b))
        || a.len() == b.len() && a.len() > 1 && differences == 1
}

/// The variables that have been seen and are not yet out of scope. Only braces end a scope, so in
/// the other languages all stay.
#[derive(Default)]
struct Scopes<'a> {
    /// Each variable, with the number of scopes that were open at its first sight.
    seen: Vec<(&'a str, usize)>,
    /// For each open scope, whether it is a header's, which ends with the statement after it.
    open: Vec<bool>,
}

impl<'a> Scopes<'a> {
    fn step(&mut self, code: &'a Code, at: usize) {
        let is_outermost = code.syntax == Syntax::C && code.bracket(at).is_none();
        match code.word(at) {
            "(" if is_outermost => self.open.push(true),
            "{" if is_outermost => self.open.push(false),
            end @ ("}" | ";") if is_outermost => {
                self.open.pop_if(|_| end == "}");
                while self
                    .open
                    .pop_if(|is_header| *is_header && code.near(at, 1) != "else")
                    .is_some()
                {}
                self.seen.retain(|(_, depth)| *depth <= self.open.len());
            }
            name if code.is_variable(at) => self.seen.push((name, self.open.len())),
            _ => {}
        }
    }

    /// Only those that were named of late, so that the changes do not grow with a program's square.
    fn visible(&self) -> BTreeSet<&'a str> {
        let mut names = BTreeSet::new();
        for (name, _) in self.seen.iter().rev().take(300) {
            if names.len() < MOST_VISIBLE {
                names.insert(*name);
            }
        }
        names
    }
}
