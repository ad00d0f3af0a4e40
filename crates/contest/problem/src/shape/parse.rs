//! From a shape's text to its items.

use anyhow::{Result, ensure};

use super::bound::{Bound, GREATER};
use super::cursor::Cursor;
use super::model::{Graph, Item, Kind, Node, Shape};

/// This also bounds how deep brackets and blocks can nest.
const MAX_CHARACTERS: usize = 1000;
const WHOLE: Kind = Kind::Number { decimals: 0 };

struct Parser<'a> {
    at: Cursor<'a>,
    items: Vec<Item>,
    counters: Vec<usize>,
}

pub fn parse(text: &str) -> Result<Shape> {
    let count = MAX_CHARACTERS;
    ensure!(text.chars().count() <= count, tr!("shape-too-long", count));
    let mut parser = Parser { at: Cursor::new(text), items: Vec::new(), counters: Vec::new() };
    let nodes = parser.block(None)?;
    let mut shape = Shape { nodes, items: parser.items };
    for index in (0..shape.items.len()).rev() {
        let depth = shape.items[index].counters.len();
        // The number of vertices is a size too, though it only bounds the ends of the edges.
        let is_sized_by = |other: &Item| {
            other.length.as_ref().is_some_and(|length| length.mentions(index))
                || other.high.mentions(index)
                    && (other.is_size || other.length.is_some() || other.counters.len() > depth)
        };
        shape.items[index].is_size |= shape.items.iter().any(is_sized_by);
        if let Some(last) = (0..index).rfind(|&earlier| shape.depends(index, earlier)) {
            shape.items[last].dependents.push(index);
        }
    }
    Ok(shape)
}

impl<'a> Parser<'a> {
    fn block(&mut self, outer: Option<usize>) -> Result<Vec<Node>> {
        if self.at.rest.trim().is_empty() && !self.at.next_line(outer) {
            return Err(self.at.expected(if outer.is_some() { "block" } else { "item" }));
        }
        let mut nodes = Vec::new();
        loop {
            nodes.push(self.node()?);
            if !self.at.takes(";") && !self.at.rest.trim().is_empty() {
                return Err(self.at.expected(if self.at.is_at(",") { "no-comma" } else { "item" }));
            } else if self.at.rest.trim().is_empty() && !self.at.next_line(outer) {
                return Ok(nodes);
            }
        }
    }

    fn node(&mut self) -> Result<Node> {
        if self.at.is_at("\"") {
            return self.choice();
        } else if self.at.is_at_item() {
            let line = self.line()?;
            ensure!(!self.at.is_at("|"), self.at.expected("kinds"));
            return Ok(Node::Line(line));
        } else if self.at.takes_call("tree") {
            let vertices = self.at.sum()?;
            let count = Bound::of(vertices.clone(), '-', Bound::Number(1));
            return self.edges(Graph::Tree, vertices, count);
        } else if self.at.takes_call("graph") {
            let vertices = self.at.sum()?;
            self.at.needs(",", "edges")?;
            let count = self.at.sum()?;
            return self.edges(Graph::Any, vertices, count);
        } else if !self.at.rest.contains("times") {
            return Err(self.at.expected("item"));
        }
        let count = self.at.sum()?;
        self.at.needs("times", "times")?;
        self.at.needs(":", "times")?;
        let (counter, body) = self.repeated(count, |parser| match parser.at.rest.trim() {
            "" => parser.block(Some(parser.at.indent())),
            _ => Ok(vec![parser.node()?]),
        })?;
        Ok(Node::Times { counter, body })
    }

    /// The index of a block's counter, and what `inside` reads within that block.
    fn repeated<T>(
        &mut self,
        count: Bound,
        inside: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(usize, T)> {
        let known_outside = self.at.known.len();
        let counter =
            self.add(Item { is_size: true, ..Item::new("i", WHOLE, Bound::Number(1), count) });
        self.at.known.push(("i", counter));
        self.counters.push(counter);
        let body = inside(self)?;
        self.counters.pop();
        let inner = self.at.known.split_off(known_outside);
        self.at.out_of_scope.extend(inner.into_iter().map(|(name, _)| name));
        Ok((counter, body))
    }

    fn add(&mut self, item: Item) -> usize {
        self.items.push(Item { counters: self.counters.clone(), ..item });
        self.items.len() - 1
    }

    fn line(&mut self) -> Result<Vec<usize>> {
        let mut line = Vec::new();
        loop {
            if self.at.is_at("\"") {
                let word = self.word()?;
                let kind = Kind::Words(vec![word.clone()]);
                line.push(self.add(Item::new(&word, kind, Bound::Number(0), Bound::Number(0))));
            } else if self.at.is_at_item() {
                self.item(&mut line)?;
            } else {
                return Ok(line);
            }
        }
    }

    /// A word in quotes, which stands for itself.
    fn word(&mut self) -> Result<String> {
        self.at.needs("\"", "kinds")?;
        let parts = self.at.rest.split_once('"');
        let parts =
            parts.filter(|(word, _)| !word.is_empty() && !word.contains(char::is_whitespace));
        let (word, after) = parts.ok_or_else(|| self.at.expected("word"))?;
        self.at.rest = after;
        Ok(word.into())
    }

    fn choice(&mut self) -> Result<Node> {
        let first_word = self.add(Item::new("", WHOLE, Bound::Number(0), Bound::Number(0)));
        let known_outside = self.at.known.len();
        let mut words = Vec::new();
        let mut lines = Vec::new();
        loop {
            let place = self.at.clone();
            let word = self.word()?;
            ensure!(!words.contains(&word), place.expected("kinds"));
            words.push(word);
            lines.push(self.line()?);
            if !self.at.takes("|") {
                break;
            }
            self.at.known.truncate(known_outside);
        }
        if words.len() > 1 {
            self.at.known.truncate(known_outside);
        }
        let item = &mut self.items[first_word];
        item.name = words.join(" | ");
        item.high = Bound::Number(words.len() as i128 - 1);
        item.kind = Kind::Words(words);
        Ok(Node::Choice { first_word, lines })
    }

    fn edges(&mut self, mut graph: Graph, vertices: Bound, count: Bound) -> Result<Node> {
        self.at.needs(")", "round-bracket")?;
        if graph == Graph::Any && self.at.takes_word("connected") {
            graph = Graph::Connected;
        } else if graph == Graph::Any && self.at.takes_word("acyclic") {
            graph = Graph::Acyclic;
        }
        let name = if graph == Graph::Tree { "tree" } else { "graph" };
        let vertex = Item::new(name, Kind::Vertex, Bound::Number(1), vertices);
        let length = Some(Bound::of(Bound::Number(2), '*', count.clone()));
        let edges = self.add(Item { kind: Kind::Edges(graph), length, ..vertex.clone() });
        let (counter, line) = self.repeated(count, |parser| {
            let ends = vec![parser.add(vertex.clone()), parser.add(vertex)];
            Ok([ends, parser.line()?].concat())
        })?;
        Ok(Node::Edges { edges, counter, line })
    }

    fn item(&mut self, line: &mut Vec<usize>) -> Result<()> {
        let name;
        (name, self.at.rest) = self.at.peek();
        let mut length = None;
        // The item that `sum` applies to, if that is not the named one.
        let mut of_length = None;
        if self.at.takes("[") {
            let count = self.at.sum()?;
            length = Some(count.clone());
            if self.at.takes("..") {
                // An empty word could not be told from a missing one.
                let least = Bound::of(count, GREATER, Bound::Number(1));
                let mut own = Item::new(name, Kind::Length, least, self.at.sum()?);
                self.modifiers(&mut own)?;
                let index = self.add(own);
                line.push(index);
                length = Some(Bound::Name(index));
                of_length = Some(index);
            }
            self.at.needs("]", "square-bracket")?;
        }
        self.at.needs("=", "equals")?;
        let mut item = if self.at.takes("\"") {
            let letters = self.letters()?;
            let high = Bound::Number(letters.len() as i128 - 1);
            Item::new(name, Kind::Letters(letters), Bound::Number(0), high)
        } else {
            ensure!(of_length.is_none(), self.at.expected("letters-after-range"));
            self.range(name)?
        };
        item.length = length;
        self.modifiers(&mut item)?;
        if let Some(index) = of_length {
            self.items[index].sum = item.sum.take().or(self.items[index].sum.take());
        }
        let is_name = item.length.is_none() && item.kind == WHOLE;
        ensure!(item.sum.is_none() || is_name, self.at.expected("sum-of-number"));
        line.push(self.add(item));
        if is_name {
            self.at.known.push((name, self.items.len() - 1));
        }
        Ok(())
    }

    fn modifiers(&mut self, item: &mut Item) -> Result<()> {
        loop {
            if item.length.is_some() && self.at.takes_word("distinct") {
                item.is_distinct = true;
            } else if item.length.is_some() && self.at.takes_word("sorted") {
                item.is_sorted = true;
            } else if self.at.takes_word("sum") {
                item.sum = Some(self.at.sum()?);
            } else {
                return Ok(());
            }
        }
    }

    fn range(&mut self, name: &str) -> Result<Item> {
        let start = self.at.clone();
        let low = self.at.sum()?;
        if !self.at.is_at(".") {
            // As a subtraction, `1-100` would be the one value -99.
            if let Bound::Operation(left, '-', right) = &low
                && let (Some(first), Some(last)) = (left.constant(), right.constant())
                && first < last
                && !start.is_at("-")
                && start.rest.trim_start().starts_with(|c: char| c.is_ascii_digit())
            {
                let range = format!("{first}..{last}");
                return Err(start.mistake(tr!("shape-expected-range", range)));
            }
            ensure!(!matches!(low, Bound::Decimal(..)), start.expected("dots"));
            return Ok(Item::new(name, WHOLE, low.clone(), low));
        }
        self.at.needs("..", "dots")?;
        let high = self.at.sum()?;
        let places =
            |bound: &Bound| if let Bound::Decimal(_, places) = bound { *places } else { 0 };
        let decimals = places(&low).max(places(&high));
        let in_units = |bound: Bound| match bound {
            _ if decimals == 0 => bound,
            Bound::Decimal(units, places) => {
                Bound::of(Bound::Number(units), '*', Bound::Number(10i128.pow(decimals - places)))
            }
            _ => Bound::of(bound, '*', Bound::Number(10i128.pow(decimals))),
        };
        Ok(Item::new(name, Kind::Number { decimals }, in_units(low), in_units(high)))
    }

    /// The characters up to the closing quote, in order. `a-z` stands for all from a to z.
    fn letters(&mut self) -> Result<Vec<char>> {
        let (inside, after) =
            self.at.rest.split_once('"').ok_or_else(|| self.at.expected("letters"))?;
        let mut written: Vec<char> = inside.chars().collect();
        // A word processor turns the hyphen of a range into a dash.
        for at in 1..written.len().saturating_sub(1) {
            let is_between = written[at - 1].is_alphanumeric() && written[at + 1].is_alphanumeric();
            if is_between && "–—−".contains(written[at]) {
                written[at] = '-';
            }
        }
        if let Some(meant) = slip_in(&written) {
            return Err(self.at.mistake(tr!("shape-expected-spelling", letters = meant)));
        }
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
            let is_short = first <= last && *last as u32 - *first as u32 <= 255;
            ensure!(is_short, self.at.expected("letters"));
            letters.extend(*first..=*last);
        }
        ensure!(!letters.iter().any(|letter| letter.is_whitespace()), self.at.expected("no-space"));
        ensure!(!letters.is_empty(), self.at.expected("letters"));
        letters.sort_unstable();
        letters.dedup();
        self.at.rest = after;
        Ok(letters)
    }
}

/// What was surely meant by `a..z` or `[a-z]`.
fn slip_in(letters: &[char]) -> Option<String> {
    let has_range = |signs: &[char]| {
        let is_range = |run: &[char]| {
            run[0].is_alphanumeric()
                && run[1..=signs.len()] == *signs
                && run[signs.len() + 1].is_alphanumeric()
        };
        letters.windows(signs.len() + 2).any(is_range)
    };
    match letters {
        ['[', inside @ .., ']'] if has_range(&['-']) => Some(String::from_iter(inside)),
        _ if has_range(&['.', '.']) => Some(String::from_iter(letters).replace("..", "-")),
        _ => None,
    }
}
