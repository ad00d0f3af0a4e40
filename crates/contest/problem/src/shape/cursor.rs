//! The scanner for a shape's text, such as `n=1..100; a[n]=1..2*n`, and the parser for the
//! arithmetic expressions in it. `parse.rs` parses the rest. An *item* is a variable, such as `n`.
//!
//! Each `eat` method skips spaces, consumes its argument if that comes next, and returns whether it
//! did.

use anyhow::{Error, Result, anyhow, ensure};

use super::expr::{Expr, Operator};

/// A shape is often pasted from a statement, so the typographic signs are read too.
const MINUS_SIGNS: [&str; 5] = ["-", "−", "–", "—", "‑"];
const TIMES_SIGNS: [&str; 4] = ["*", "×", "·", "⋅"];
const MAX_DECIMAL_PLACES: usize = 18;

/// A position in a shape's text, and the names that are visible there.
#[derive(Clone)]
pub struct ShapeCursor<'a> {
    lines: Vec<&'a str>,
    /// The index of the current line.
    line: usize,
    /// What is still unread of the current line.
    pub rest: &'a str,
    /// The names that an expression may use here, each with the index of its item.
    pub in_scope: Vec<(&'a str, usize)>,
    /// The names from `times` blocks that have ended. They are kept for a clearer error message.
    pub out_of_scope: Vec<&'a str>,
}

impl<'a> ShapeCursor<'a> {
    pub fn new(text: &'a str) -> Self {
        let lines: Vec<&str> = text.trim_end().split('\n').collect();
        let rest = lines[0];
        ShapeCursor { lines, line: 0, rest, in_scope: Vec::new(), out_of_scope: Vec::new() }
    }

    /// An error that points at this place, and says what was `expected` there.
    pub fn error(&self, expected: String) -> Error {
        let text = self.lines[self.line].replace('\t', " ");
        let offset = text[..text.len() - self.rest.trim_start().len()].chars().count();
        let message = tr!("shape-mistake", line = self.line + 1, column = offset + 1, expected);
        anyhow!("{message}\n    {}\n    {}^", text.trim_end(), " ".repeat(offset))
    }

    /// An error at this position, with the translated message `shape-expected-KEY`.
    pub fn expected(&self, key: &str) -> Error {
        self.error(tr!(format!("shape-expected-{key}")))
    }

    pub fn is_at(&self, token: &str) -> bool {
        self.rest.trim_start().starts_with(token)
    }

    pub fn is_at_line_end(&self) -> bool {
        self.rest.trim().is_empty()
    }

    /// Whether an item's definition comes next: a name, followed by `=` or `[`.
    pub fn is_at_item(&self) -> bool {
        let (name, after) = self.peek_word();
        name.starts_with(char::is_alphabetic) && after.trim_start().starts_with(['=', '['])
    }

    /// The name or number that comes next, and the text after it.
    pub fn peek_word(&self) -> (&'a str, &'a str) {
        let rest = self.rest.trim_start();
        rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len()))
    }

    pub fn eat(&mut self, token: &str) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(token) else { return false };
        self.rest = rest;
        true
    }

    fn eat_any(&mut self, tokens: &[&str]) -> bool {
        tokens.iter().any(|token| self.eat(token))
    }

    /// Eats `keyword` as a whole word. An item may be named like a keyword, as in `sum=1..9`, and
    /// such a name is not eaten.
    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        let (word, _) = self.peek_word();
        word == keyword && !self.is_at_item() && self.eat(keyword)
    }

    /// Eats a function's name and its opening bracket.
    pub fn eat_call(&mut self, name: &str) -> bool {
        let (_, after) = self.peek_word();
        after.trim_start().starts_with('(') && self.eat_keyword(name) && self.eat("(")
    }

    /// Eats `token`, or fails with the translated message `shape-expected-KEY`.
    pub fn require(&mut self, token: &str, key: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(key)) }
    }

    /// Moves to the next non-empty line, and returns whether it did. With `outer_indent`, it moves
    /// only to a line that is indented further, and so is still inside the block.
    pub fn next_line(&mut self, outer_indent: Option<usize>) -> bool {
        let mut later_lines = self.line + 1..self.lines.len();
        let Some(line) = later_lines.find(|&line| !self.lines[line].trim().is_empty()) else {
            return false;
        };
        if outer_indent.is_some_and(|outer| self.indent_of(line) <= outer) {
            return false;
        }
        self.line = line;
        self.rest = self.lines[line];
        true
    }

    pub fn indent(&self) -> usize {
        self.indent_of(self.line)
    }

    fn indent_of(&self, line: usize) -> usize {
        self.lines[line].len() - self.lines[line].trim_start().len()
    }

    /// Reads a whole expression, which is a sum of products.
    pub fn expression(&mut self) -> Result<Expr> {
        let mut left = self.product()?;
        loop {
            let operator = if self.eat("+") {
                Operator::Add
            } else if self.eat_any(&MINUS_SIGNS) {
                Operator::Subtract
            } else {
                return Ok(left);
            };
            left = Expr::operation(left, operator, self.product()?);
        }
    }

    fn product(&mut self) -> Result<Expr> {
        let mut left = self.power()?;
        loop {
            let operator = if self.eat_any(&TIMES_SIGNS) {
                Operator::Multiply
            } else if self.eat("/") {
                Operator::Divide
            } else {
                return Ok(left);
            };
            left = Expr::operation(left, operator, self.power()?);
        }
    }

    /// Reads an operand with an optional unary minus and an optional exponent.
    fn power(&mut self) -> Result<Expr> {
        if self.eat_any(&MINUS_SIGNS) {
            return Ok(Expr::operation(Expr::Number(0), Operator::Subtract, self.power()?));
        }
        let base = self.operand()?;
        if self.eat_any(&["^", "**"]) {
            return Ok(Expr::operation(base, Operator::Power, self.power()?));
        }
        Ok(base)
    }

    fn operand(&mut self) -> Result<Expr> {
        if self.eat_call("min") {
            self.arguments(Operator::Min)
        } else if self.eat_call("max") {
            self.arguments(Operator::Max)
        } else if self.eat("(") {
            let inside = self.expression()?;
            self.require(")", "round-bracket")?;
            Ok(inside)
        } else {
            self.name_or_number()
        }
    }

    /// Reads the arguments of `min` or `max` and the closing bracket, and joins them by `operator`.
    fn arguments(&mut self, operator: Operator) -> Result<Expr> {
        let mut joined = self.expression()?;
        while self.eat(",") {
            joined = Expr::operation(joined, operator, self.expression()?);
        }
        self.require(")", "round-bracket")?;
        Ok(joined)
    }

    fn name_or_number(&mut self) -> Result<Expr> {
        let (word, after) = self.peek_word();
        if let Some(&(_, item)) = self.in_scope.iter().rfind(|(name, _)| *name == word) {
            self.rest = after;
            return Ok(Expr::Item(item));
        }
        ensure!(!self.out_of_scope.contains(&word), self.expected("name-in-block"));
        let (number, after) =
            split_number(self.rest.trim_start()).ok_or_else(|| self.expected("operand"))?;
        self.rest = after;
        // Reject a space between thousands, as in `200 000`, with a specific message.
        let (next, _) = self.peek_word();
        let is_thousands = next.len() == 3 && next.bytes().all(|byte| byte.is_ascii_digit());
        ensure!(!is_thousands, self.expected("one-number"));
        Ok(number)
    }
}

/// Parses a number such as `200_000`, `2e5` or `0.50` at the start of `text`. Returns the number
/// and the remaining text.
fn split_number(text: &str) -> Option<(Expr, &str)> {
    let (whole, rest) = split_digits(text)?;
    let (fraction, mut rest) =
        rest.strip_prefix('.').and_then(split_digits).unwrap_or((String::new(), rest));
    // The number is `units / 10^places`.
    let mut units: i128 = (whole + &fraction).parse().ok()?;
    let mut places = fraction.len();
    let number = if let Some(exponent) = rest.strip_prefix(['e', 'E']) {
        let (power, after) = split_digits(exponent.trim_start_matches(['-', '+']))?;
        rest = after;
        let power: u8 = power.parse().ok()?;
        if exponent.starts_with('-') {
            places += usize::from(power);
        } else {
            units = units.checked_mul(10i128.checked_pow(power.into())?)?;
        }
        Expr::without_trailing_zeros(units, places as u32)
    } else if places == 0 {
        Expr::Number(units)
    } else {
        Expr::Decimal { units, places: places as u32 }
    };
    if places > MAX_DECIMAL_PLACES || rest.starts_with(char::is_alphanumeric) {
        return None;
    }
    Some((number, rest))
}

/// The digits that start `text`, without their underscores, and the text after them.
fn split_digits(text: &str) -> Option<(String, &str)> {
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let end = text.find(|c: char| !c.is_ascii_digit() && c != '_').unwrap_or(text.len());
    Some((text[..end].replace('_', ""), &text[end..]))
}
