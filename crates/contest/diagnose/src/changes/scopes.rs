//! Tracks which variables can be named at each token of a program.

use std::collections::HashSet;

use contest_run::tokens::{Syntax, is_among};

use super::code::Code;

/// Only this many recently named variables count as visible. Otherwise the number of changes would
/// be quadratic in the length of the program.
const MAX_VISIBLE: usize = 16;
/// The visible variables are taken from this many of the latest mentions.
const MAX_MENTIONS: usize = 300;

/// The variables in scope at one token. Only C's syntax has scopes here, so in Python and Pascal a
/// variable never goes out of scope.
pub(super) struct Scopes<'a> {
    code: &'a Code<'a>,
    /// The names that are indexed or have members anywhere in the program.
    containers: HashSet<&'a str>,
    /// The variables in scope, with the most recently named first.
    pub visible: Vec<&'a str>,
    /// Every mention of a variable in the scopes that are still open, in order.
    mentions: Vec<VariableMention<'a>>,
    open_scopes: Vec<ScopeKind>,
}

struct VariableMention<'a> {
    name: &'a str,
    /// The number of scopes that were open.
    depth: usize,
}

#[derive(PartialEq)]
enum ScopeKind {
    /// Opened by `(`, as in `for (int i …)`, and closed at the end of the statement that follows.
    Header,
    /// Opened by `{` and closed by `}`.
    Block,
}

impl<'a> Scopes<'a> {
    /// The scopes before the first token.
    pub fn new(code: &'a Code) -> Self {
        let containers = (0..code.len())
            .filter(|&index| is_among("[ .", code.next_word(index)))
            .map(|index| code.word(index))
            .collect();
        Scopes {
            code,
            containers,
            visible: Vec::new(),
            mentions: Vec::new(),
            open_scopes: Vec::new(),
        }
    }

    /// Takes one token into account. This must be called for each token in order.
    pub fn advance_past(&mut self, index: usize) {
        let code = self.code;
        let may_change_scope = code.syntax == Syntax::C && !code.is_in_brackets(index);
        match code.word(index) {
            "(" if may_change_scope => self.open_scopes.push(ScopeKind::Header),
            "{" if may_change_scope => self.open_scopes.push(ScopeKind::Block),
            "}" if may_change_scope => {
                self.open_scopes.pop();
                self.end_statement(index);
            }
            ";" if may_change_scope => self.end_statement(index),
            name if code.is_variable(index) => {
                self.mentions.push(VariableMention { name, depth: self.open_scopes.len() });
            }
            _ => return,
        }
        self.update_visible();
    }

    /// Closes the headers whose body ends at `last_token`, and forgets variables of closed scopes.
    fn end_statement(&mut self, last_token: usize) {
        if self.code.next_word(last_token) != "else" {
            while self.open_scopes.last() == Some(&ScopeKind::Header) {
                self.open_scopes.pop();
            }
        }
        self.mentions.retain(|mention| mention.depth <= self.open_scopes.len());
    }

    fn update_visible(&mut self) {
        self.visible.clear();
        for mention in self.mentions.iter().rev().take(MAX_MENTIONS) {
            if self.visible.len() < MAX_VISIBLE && !self.visible.contains(&mention.name) {
                self.visible.push(mention.name);
            }
        }
    }

    /// Whether a statement may stand here. C allows none outside a function.
    pub fn may_hold_statements(&self) -> bool {
        self.code.syntax != Syntax::C || !self.open_scopes.is_empty()
    }

    /// Whether a variable is indexed or has members, and so is no plain number.
    pub fn is_container(&self, name: &str) -> bool {
        self.containers.contains(name)
    }

    /// The visible variables that are no containers, with the most recently named first.
    pub fn scalars(&self) -> impl Iterator<Item = &'a str> {
        self.visible.iter().copied().filter(|name| !self.is_container(name))
    }
}
