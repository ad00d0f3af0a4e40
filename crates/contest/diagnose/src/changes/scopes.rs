//! Which variables can be named at each place in a program.

use std::collections::HashSet;

use contest_run::tokens::{Syntax, is_among};

use super::code::Code;

/// Only those that were named of late count, so that the changes do not grow with a program's square.
const MAX_VISIBLE: usize = 16;

/// Only braces end a scope, so in the other languages all variables stay.
pub struct Scopes<'a> {
    code: &'a Code<'a>,
    /// Those that are no plain numbers, since they are indexed or have members.
    pub objects: HashSet<&'a str>,
    /// The one that was named last comes first.
    pub visible: Vec<&'a str>,
    /// Each variable, with the number of scopes that were open when it was named.
    seen: Vec<(&'a str, usize)>,
    /// For each open scope, whether it is a header's, which ends with the statement after it.
    open: Vec<bool>,
}

impl<'a> Scopes<'a> {
    pub fn new(code: &'a Code) -> Self {
        let objects = (0..code.len()).filter(|&at| is_among("[ .", code.near(at, 1)));
        let objects = objects.map(|at| code.word(at)).collect();
        Scopes { code, objects, visible: Vec::new(), seen: Vec::new(), open: Vec::new() }
    }

    /// Call it for each token in turn.
    pub fn step(&mut self, at: usize) {
        let code = self.code;
        let is_outermost = code.syntax == Syntax::C && code.bracket(at).is_none();
        match code.word(at) {
            "(" if is_outermost => self.open.push(true),
            "{" if is_outermost => self.open.push(false),
            end @ ("}" | ";") if is_outermost => {
                self.open.pop_if(|_| end == "}");
                while self.open.last() == Some(&true) && code.near(at, 1) != "else" {
                    self.open.pop();
                }
                self.seen.retain(|(_, depth)| *depth <= self.open.len());
            }
            name if code.is_variable(at) => self.seen.push((name, self.open.len())),
            _ => return,
        }
        self.visible.clear();
        for (name, _) in self.seen.iter().rev().take(300) {
            if self.visible.len() < MAX_VISIBLE && !self.visible.contains(name) {
                self.visible.push(name);
            }
        }
    }

    pub fn may_hold_statements(&self) -> bool {
        self.code.syntax != Syntax::C || !self.open.is_empty()
    }

    pub fn numbers(&self) -> impl Iterator<Item = &'a str> {
        self.visible.iter().copied().filter(|name| !self.objects.contains(name))
    }
}
