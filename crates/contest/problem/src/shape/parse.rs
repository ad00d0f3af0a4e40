//! From a shape's text to its items.

use anyhow::{Error, Result, anyhow, ensure};

use super::bound::Bound;
use super::model::{Item, Node, Shape};
use crate::tr;

/// This also bounds how deep brackets and blocks can nest.
const MOST_CHARACTERS: usize = 1000;

struct Parser<'a> {
    lines: Vec<&'a str>,
    /// The index of the line that `rest` is the end of.
    line: usize,
    rest: &'a str,
    items: Vec<Item>,
    /// The items that a bound may use here.
    known: Vec<usize>,
    counters: Vec<usize>,
}

pub fn parse(text: &str) -> Result<Shape> {
    ensure!(
        text.chars().count() <= MOST_CHARACTERS,
        tr!("shape-too-long", count = MOST_CHARACTERS)
    );
    let lines: Vec<&str> = text.trim_end().split('\n').collect();
    let mut parser =
        Parser { rest: lines[0], lines, line: 0, items: vec![], known: vec![], counters: vec![] };
    let nodes = parser.block(None)?;
    let mut items = parser.items;
    for index in (0..items.len()).rev() {
        let depth = items[index].counters.len();
        // The number of vertices is a size too, though it only bounds the ends of the edges.
        let is_sized_by = |other: &Item| {
            other.length.as_ref().is_some_and(|length| length.mentions(index))
                || other.high.mentions(index)
                    && (other.is_size || other.length.is_some() || other.counters.len() > depth)
        };
        items[index].is_size |= items.iter().any(is_sized_by);
    }
    Ok(Shape { nodes, items })
}

impl<'a> Parser<'a> {
    fn expected(&self, key: &str) -> Error {
        let line = self.lines[self.line].replace('\t', " ");
        let before = line[..line.len() - self.rest.trim_start().len()].chars().count();
        let what = tr!(format!("shape-expected-{key}"));
        let message =
            tr!("shape-mistake", line = self.line + 1, column = before + 1, expected = what);
        anyhow!("{message}\n    {}\n    {}^", line.trim_end(), " ".repeat(before))
    }

    fn takes(&mut self, sign: &str) -> bool {
        self.rest.trim_start().strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn needs(&mut self, sign: &str, key: &str) -> Result<()> {
        if self.takes(sign) { Ok(()) } else { Err(self.expected(key)) }
    }

    /// The name or number that comes next, and what follows it.
    fn peek(&self) -> (&'a str, &'a str) {
        let rest = self.rest.trim_start();
        let (word, after) = rest
            .split_at(rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len()));
        (word, after.trim_start())
    }

    fn is_at_item(&self) -> bool {
        let (name, after) = self.peek();
        name.starts_with(char::is_alphabetic) && after.starts_with(['=', '['])
    }

    /// Moves to the next line that is not empty, if it is indented by more than `outer`.
    fn next_line(&mut self, outer: Option<usize>) -> bool {
        let next =
            (self.line + 1..self.lines.len()).find(|&line| !self.lines[line].trim().is_empty());
        let next = next.filter(|&line| Some(self.indent(line)) > outer);
        next.map(|line| (self.line, self.rest) = (line, self.lines[line])).is_some()
    }

    fn indent(&self, line: usize) -> usize {
        self.lines[line].len() - self.lines[line].trim_start().len()
    }

    fn block(&mut self, outer: Option<usize>) -> Result<Vec<Node>> {
        if self.rest.trim().is_empty() && !self.next_line(outer) {
            return Err(self.expected(if outer.is_some() { "block" } else { "item" }));
        }
        let mut nodes = Vec::new();
        loop {
            nodes.push(self.node()?);
            if !self.takes(";") && !self.rest.trim().is_empty() {
                return Err(self.expected("item"));
            } else if self.rest.trim().is_empty() && !self.next_line(outer) {
                return Ok(nodes);
            }
        }
    }

    fn node(&mut self) -> Result<Node> {
        let mut items = Vec::new();
        while self.is_at_item() {
            items.push(self.item()?);
        }
        if !items.is_empty() {
            return Ok(Node::Line(items));
        } else if !self.rest.contains("times") {
            return Err(self.expected("item"));
        }
        let count = self.sum()?;
        self.needs("times", "times")?;
        self.needs(":", "times")?;
        let known_outside = self.known.len();
        let counter = self.add(Item { is_size: true, ..self.number("i", Bound::Number(1), count) });
        self.counters.push(counter);
        let body = match self.rest.trim() {
            "" => self.block(Some(self.indent(self.line)))?,
            _ => vec![self.node()?],
        };
        self.counters.pop();
        self.known.truncate(known_outside);
        Ok(Node::Times { counter, body })
    }

    fn number(&self, name: &str, low: Bound, high: Bound) -> Item {
        Item {
            name: name.into(),
            length: None,
            low,
            high,
            letters: Vec::new(),
            is_distinct: false,
            is_sorted: false,
            counters: self.counters.clone(),
            is_size: false,
        }
    }

    fn add(&mut self, item: Item) -> usize {
        if item.length.is_none() && item.letters.is_empty() {
            self.known.push(self.items.len());
        }
        self.items.push(item);
        self.items.len() - 1
    }

    fn item(&mut self) -> Result<usize> {
        let (name, mut length);
        ((name, self.rest), length) = (self.peek(), None);
        if self.takes("[") {
            length = Some(self.sum()?);
            self.needs("]", "square-bracket")?;
        }
        self.needs("=", "equals")?;
        let mut item = if self.takes("\"") {
            let letters = self.letters()?;
            let high = Bound::Number(letters.len() as i128 - 1);
            Item { length, letters, ..self.number(name, Bound::Number(0), high) }
        } else {
            let low = self.sum()?;
            let is_range = self.rest.trim_start().starts_with('.');
            let high = if is_range {
                self.needs("..", "dots").and_then(|()| self.sum())?
            } else {
                low.clone()
            };
            Item { length, ..self.number(name, low, high) }
        };
        while item.length.is_some() && !self.is_at_item() {
            match self.peek().0 {
                "distinct" => item.is_distinct = true,
                "sorted" => item.is_sorted = true,
                _ => break,
            }
            self.rest = self.peek().1;
        }
        Ok(self.add(item))
    }

    /// The characters up to the closing quote, in order. `a-z` stands for all from a to z.
    fn letters(&mut self) -> Result<Vec<char>> {
        let (inside, after) = self.rest.split_once('"').ok_or_else(|| self.expected("letters"))?;
        let written: Vec<char> = inside.chars().collect();
        let mut letters = Vec::new();
        let mut rest = &written[..];
        while let [first, tail @ ..] = rest {
            let last;
            (last, rest) = match tail {
                ['-', last, tail @ ..] if first.is_alphanumeric() && last.is_alphanumeric() => {
                    (last, tail)
                }
                _ => (first, tail),
            };
            if first > last || *last as u32 - *first as u32 > 255 {
                return Err(self.expected("letters"));
            }
            letters.extend(*first..=*last);
        }
        if letters.is_empty() || letters.iter().any(|letter| letter.is_whitespace()) {
            return Err(self.expected("letters"));
        }
        letters.sort_unstable();
        letters.dedup();
        self.rest = after;
        Ok(letters)
    }

    fn sum(&mut self) -> Result<Bound> {
        self.chain(['+', '-'], |parser| parser.chain(['*', '/'], Parser::power))
    }

    fn chain(
        &mut self,
        operators: [char; 2],
        operand: fn(&mut Self) -> Result<Bound>,
    ) -> Result<Bound> {
        let mut left = operand(self)?;
        while let Some(operator) = operators.into_iter().find(|sign| self.takes(&sign.to_string()))
        {
            left = Bound::of(left, operator, operand(self)?);
        }
        Ok(left)
    }

    fn power(&mut self) -> Result<Bound> {
        if self.takes("-") {
            return Ok(Bound::of(Bound::Number(0), '-', self.power()?));
        }
        let base = self.operand()?;
        Ok(if self.takes("^") { Bound::of(base, '^', self.power()?) } else { base })
    }

    fn operand(&mut self) -> Result<Bound> {
        if self.takes("(") {
            let inside = self.sum()?;
            return self.needs(")", "round-bracket").map(|()| inside);
        }
        let (word, after) = self.peek();
        let named = self.known.iter().rfind(|&&item| self.items[item].name == word);
        let operand = word.parse().ok().map(Bound::Number).or(named.map(|&item| Bound::Name(item)));
        let operand = operand.ok_or_else(|| self.expected("operand"))?;
        self.rest = after;
        Ok(operand)
    }
}
