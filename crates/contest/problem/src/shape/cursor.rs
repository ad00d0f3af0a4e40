//! A place in a shape's text, and the arithmetic that can be read there.

use anyhow::{Error, Result, anyhow};

use super::bound::{Bound, GREATER, LESSER};

const MINUSES: [&str; 5] = ["-", "−", "–", "—", "‑"];
const MAX_PLACES: usize = 18;

#[derive(Clone)]
pub struct Cursor<'a> {
    lines: Vec<&'a str>,
    /// The index of the line that `rest` is the end of.
    line: usize,
    pub rest: &'a str,
    /// The names that a bound may use here, each with the index of its item.
    pub known: Vec<(&'a str, usize)>,
    /// The names in the blocks that have ended.
    pub out_of_scope: Vec<&'a str>,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        let lines: Vec<&str> = text.trim_end().split('\n').collect();
        Cursor { rest: lines[0], lines, line: 0, known: Vec::new(), out_of_scope: Vec::new() }
    }

    /// An error that points at this place.
    pub fn mistake(&self, what: String) -> Error {
        let line = self.lines[self.line].replace('\t', " ");
        let before = line[..line.len() - self.rest.trim_start().len()].chars().count();
        let message =
            tr!("shape-mistake", line = self.line + 1, column = before + 1, expected = what);
        anyhow!("{message}\n    {}\n    {}^", line.trim_end(), " ".repeat(before))
    }

    pub fn expected(&self, key: &str) -> Error {
        self.mistake(tr!(format!("shape-expected-{key}")))
    }

    pub fn is_at(&self, sign: &str) -> bool {
        self.rest.trim_start().starts_with(sign)
    }

    pub fn takes(&mut self, sign: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(sign);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    pub fn needs(&mut self, sign: &str, key: &str) -> Result<()> {
        if self.takes(sign) { Ok(()) } else { Err(self.expected(key)) }
    }

    /// The name or number that comes next, and what follows it.
    pub fn peek(&self) -> (&'a str, &'a str) {
        let rest = self.rest.trim_start();
        rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len()))
    }

    pub fn is_at_item(&self) -> bool {
        let (name, after) = self.peek();
        name.starts_with(char::is_alphabetic) && after.trim_start().starts_with(['=', '['])
    }

    /// A word of the notation may also be an item's name, and is then left alone.
    pub fn takes_word(&mut self, word: &str) -> bool {
        self.peek().0 == word && !self.is_at_item() && self.takes(word)
    }

    pub fn takes_call(&mut self, name: &str) -> bool {
        self.peek().1.trim_start().starts_with('(') && self.takes_word(name) && self.takes("(")
    }

    /// Moves to the next line that is not empty, if it is indented by more than `outer`.
    pub fn next_line(&mut self, outer: Option<usize>) -> bool {
        let next =
            (self.line + 1..self.lines.len()).find(|&line| !self.lines[line].trim().is_empty());
        let Some(line) = next.filter(|&line| Some(self.indent_of(line)) > outer) else {
            return false;
        };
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

    fn takes_any(&mut self, signs: &[&str]) -> bool {
        signs.iter().any(|sign| self.takes(sign))
    }

    pub fn sum(&mut self) -> Result<Bound> {
        let mut left = self.product()?;
        loop {
            let operator = match () {
                () if self.takes("+") => '+',
                () if self.takes_any(&MINUSES) => '-',
                () => return Ok(left),
            };
            left = Bound::of(left, operator, self.product()?);
        }
    }

    fn product(&mut self) -> Result<Bound> {
        let mut left = self.power()?;
        loop {
            let operator = match () {
                () if self.takes_any(&["*", "×", "·", "⋅"]) => '*',
                () if self.takes("/") => '/',
                () => return Ok(left),
            };
            left = Bound::of(left, operator, self.power()?);
        }
    }

    fn power(&mut self) -> Result<Bound> {
        if self.takes_any(&MINUSES) {
            return Ok(Bound::of(Bound::Number(0), '-', self.power()?));
        }
        let base = self.operand()?;
        Ok(if self.takes_any(&["^", "**"]) { Bound::of(base, '^', self.power()?) } else { base })
    }

    fn operand(&mut self) -> Result<Bound> {
        for (name, operator) in [("min", LESSER), ("max", GREATER)] {
            if self.takes_call(name) {
                let mut value = self.sum()?;
                while self.takes(",") {
                    value = Bound::of(value, operator, self.sum()?);
                }
                return self.needs(")", "round-bracket").map(|()| value);
            }
        }
        if self.takes("(") {
            let inside = self.sum()?;
            return self.needs(")", "round-bracket").map(|()| inside);
        }
        let (word, after) = self.peek();
        if let Some(&(_, item)) = self.known.iter().rfind(|(name, _)| *name == word) {
            self.rest = after;
            return Ok(Bound::Name(item));
        }
        if self.out_of_scope.contains(&word) {
            return Err(self.expected("name-in-block"));
        }
        let (number, after) =
            number(self.rest.trim_start()).ok_or_else(|| self.expected("operand"))?;
        self.rest = after;
        if self.peek().0.len() == 3 && self.peek().0.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(self.expected("one-number"));
        }
        Ok(number)
    }
}

/// A number such as `200_000`, `2e5` or `0.50`, and the text after it.
fn number(text: &str) -> Option<(Bound, &str)> {
    fn digits(text: &str) -> Option<(String, &str)> {
        let end = text.find(|c: char| !c.is_ascii_digit() && c != '_').unwrap_or(text.len());
        text.starts_with(|c: char| c.is_ascii_digit())
            .then(|| (text[..end].replace('_', ""), &text[end..]))
    }
    let (whole, rest) = digits(text)?;
    let (fraction, rest) = rest.strip_prefix('.').and_then(digits).unwrap_or((String::new(), rest));
    let units: i128 = (whole + &fraction).parse().ok()?;
    let (number, places, rest) = match rest.strip_prefix(['e', 'E']) {
        None if fraction.is_empty() => (Bound::Number(units), 0, rest),
        None => (Bound::Decimal(units, fraction.len() as u32), fraction.len(), rest),
        Some(exponent) => {
            let (power, rest) = digits(exponent.trim_start_matches(['-', '+']))?;
            let power: u8 = power.parse().ok()?;
            let (up, down) = if exponent.starts_with('-') { (0, power) } else { (power, 0) };
            let places = fraction.len() + usize::from(down);
            let units = units.checked_mul(10i128.checked_pow(up.into())?)?;
            (Bound::shortest(units, places as u32), places, rest)
        }
    };
    (places <= MAX_PLACES && !rest.starts_with(char::is_alphanumeric)).then_some((number, rest))
}
