//! Tracks which variables are in scope while a program's tokens are scanned in order, so that a
//! proposed edit uses only variables that exist at that point.

use std::collections::HashSet;

use contest_run::tokens::{Syntax, is_among};

use super::code::Code;

/// Only this many recently mentioned variables count as visible. Otherwise the number of proposed
/// edits would be quadratic in the length of the program.
const MAX_VISIBLE: usize = 16;
/// The visible variables are taken from this many of the latest mentions (occurrences of a
/// variable's name).
const MAX_MENTIONS: usize = 300;

/// The variables in scope at the current token. Scopes are tracked only for C-like languages, so in
/// Python and Pascal a variable never goes out of scope.
pub(super) struct Scopes<'a> {
    code: &'a Code<'a>,
    /// The names that are followed by `[` or `.` anywhere in the program, such as arrays and
    /// objects.
    containers: HashSet<&'a str>,
    /// The variables in scope, with the most recently mentioned first.
    pub visible: Vec<&'a str>,
    /// Every mention of a variable in the scopes that are still open, in order.
    mentions: Vec<VariableMention<'a>>,
    /// The scopes around the current token, with the innermost last.
    open_scopes: Vec<ScopeKind>,
}

struct VariableMention<'a> {
    name: &'a str,
    /// The number of scopes that were open at the mention.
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

    /// Updates the scopes for the token at `index`. This must be called for each token in order.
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

    /// Ends the statement whose last token has the index `last_token`. Closes the `Header` scopes
    /// that had this statement as their body, unless an `else` follows. Then forgets the mentions
    /// in closed scopes.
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

    /// Whether a statement is allowed at the current token. C allows no statements outside a
    /// function.
    pub fn may_hold_statements(&self) -> bool {
        self.code.syntax != Syntax::C || !self.open_scopes.is_empty()
    }

    /// Whether the variable `name` is indexed or has members, and so is not a plain number.
    pub fn is_container(&self, name: &str) -> bool {
        self.containers.contains(name)
    }

    /// The visible variables that are not containers, with the most recently mentioned first.
    pub fn scalars(&self) -> impl Iterator<Item = &'a str> {
        self.visible.iter().copied().filter(|name| !self.is_container(name))
    }
}
