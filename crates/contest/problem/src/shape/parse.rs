//! Parses the text of a shape, such as `n=1..100; a[n]=1..9`, by recursive descent.
//!
//! An *item* is one variable, such as `n` or `a`, and a *node* is a line or a loop of the input. A
//! loop such as `q times: ...` is a *block*. Each iteration is a *pass*, and the implicit loop
//! variable `i` is the block's *counter*. A *size* is an item that says how many things there are.

use anyhow::{Result, ensure};

use super::cursor::ShapeCursor;
use super::expr::{Expr, Operator};
use super::letters::parse_alphabet;
use super::model::{GraphKind, ItemKind, Node, Shape, ShapeItem};

/// The limit on a shape's length, which also bounds how deep brackets and blocks can nest.
const MAX_CHARACTERS: usize = 1000;
const INTEGER: ItemKind = ItemKind::Number { decimals: 0 };

struct Parser<'a> {
    cursor: ShapeCursor<'a>,
    items: Vec<ShapeItem>,
    /// The item indices of the counters of the enclosing blocks, outermost first.
    counters: Vec<usize>,
}

/// Parses `text`, and then fills in each item's `is_size` and `dependents`.
pub fn parse(text: &str) -> Result<Shape> {
    ensure!(text.chars().count() <= MAX_CHARACTERS, tr!("shape-too-long", count = MAX_CHARACTERS));
    let mut parser =
        Parser { cursor: ShapeCursor::new(text), items: Vec::new(), counters: Vec::new() };
    let nodes = parser.block(None)?;
    let mut shape = Shape { nodes, items: parser.items };
    // Go backwards, because an item that bounds a later size is a size too.
    for index in (0..shape.items.len()).rev() {
        shape.items[index].is_size |= is_used_as_size(&shape.items, index);
        if let Some(latest) = (0..index).rfind(|&earlier| shape.depends_on(index, earlier)) {
            shape.items[latest].dependents.push(index);
        }
    }
    Ok(shape)
}

/// Whether the item at `index` is a size. It is one if a length uses it, or if it is in the upper
/// bound of a size, a list or a value in a deeper block. So a number of vertices is a size, because
/// it bounds the ends of the edges.
fn is_used_as_size(items: &[ShapeItem], index: usize) -> bool {
    let depth = items[index].counters.len();
    items.iter().any(|dependent| {
        let has_many_values = dependent.length.is_some() || dependent.counters.len() > depth;
        dependent.length_uses_item(index)
            || (dependent.high.uses_item(index) && (dependent.is_size || has_many_values))
    })
}

impl Parser<'_> {
    /// Reads nodes until the text ends, or a line is indented by no more than `outer_indent`.
    fn block(&mut self, outer_indent: Option<usize>) -> Result<Vec<Node>> {
        if self.cursor.is_at_line_end() && !self.cursor.next_line(outer_indent) {
            let key = if outer_indent.is_some() { "block" } else { "item" };
            return Err(self.cursor.expected(key));
        }
        let mut nodes = Vec::new();
        loop {
            nodes.push(self.node()?);
            if !self.cursor.eat(";") && !self.cursor.is_at_line_end() {
                let key = if self.cursor.is_at(",") { "no-comma" } else { "item" };
                return Err(self.cursor.expected(key));
            }
            if self.cursor.is_at_line_end() && !self.cursor.next_line(outer_indent) {
                return Ok(nodes);
            }
        }
    }

    fn node(&mut self) -> Result<Node> {
        if self.cursor.is_at("\"") {
            self.choice()
        } else if self.cursor.is_at_item() {
            let line = self.line()?;
            ensure!(!self.cursor.is_at("|"), self.cursor.expected("kinds"));
            Ok(Node::Line(line))
        } else if self.cursor.eat_call("tree") {
            self.tree()
        } else if self.cursor.eat_call("graph") {
            self.graph()
        } else if self.cursor.rest.contains("times") {
            self.times()
        } else {
            Err(self.cursor.expected("item"))
        }
    }

    /// Reads `COUNT times:`, and then one node on the same line or an indented block below.
    fn times(&mut self) -> Result<Node> {
        let count = self.cursor.expression()?;
        self.cursor.require("times", "times")?;
        self.cursor.require(":", "times")?;
        let (counter, body) = self.repeated(count, |parser| {
            if parser.cursor.is_at_line_end() {
                parser.block(Some(parser.cursor.indent()))
            } else {
                Ok(vec![parser.node()?])
            }
        })?;
        Ok(Node::Times { counter, body })
    }

    /// Opens a block of `count` passes, and calls `read_body` within it. Returns the index of the
    /// block's counter, and the body.
    fn repeated<T>(
        &mut self,
        count: Expr,
        read_body: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(usize, T)> {
        let outer_name_count = self.cursor.in_scope.len();
        let counter = ShapeItem::new("i", INTEGER, Expr::Number(1), count);
        let counter = self.add(ShapeItem { is_size: true, ..counter });
        self.cursor.in_scope.push(("i", counter));
        self.counters.push(counter);
        let body = read_body(self)?;
        self.counters.pop();
        let inner_names = self.cursor.in_scope.split_off(outer_name_count);
        self.cursor.out_of_scope.extend(inner_names.into_iter().map(|(name, _)| name));
        Ok((counter, body))
    }

    /// Adds an item within the open blocks, and returns its index.
    fn add(&mut self, item: ShapeItem) -> usize {
        self.items.push(ShapeItem { counters: self.counters.clone(), ..item });
        self.items.len() - 1
    }

    /// Reads the items of one line of the input, and returns their indices.
    fn line(&mut self) -> Result<Vec<usize>> {
        let mut line = Vec::new();
        loop {
            if self.cursor.is_at("\"") {
                let word = self.quoted_word()?;
                let kind = ItemKind::Words(vec![word.clone()]);
                line.push(self.add(ShapeItem::new(&word, kind, Expr::Number(0), Expr::Number(0))));
            } else if self.cursor.is_at_item() {
                self.named_item(&mut line)?;
            } else {
                return Ok(line);
            }
        }
    }

    /// Reads a literal word in quotes, which the input must contain exactly.
    fn quoted_word(&mut self) -> Result<String> {
        self.cursor.require("\"", "kinds")?;
        match self.cursor.rest.split_once('"') {
            Some((word, after)) if !word.is_empty() && !word.contains(char::is_whitespace) => {
                self.cursor.rest = after;
                Ok(word.into())
            }
            _ => Err(self.cursor.expected("word")),
        }
    }

    /// Reads alternative lines, each of which starts with its own literal word, as in
    /// `"+" x=1..9 | "undo"`.
    fn choice(&mut self) -> Result<Node> {
        // The item for the first word must precede the alternatives' items. So add a placeholder
        // now, and fill it in once all the words are known.
        let first_word = self.add(ShapeItem::new("", INTEGER, Expr::Number(0), Expr::Number(0)));
        let outer_name_count = self.cursor.in_scope.len();
        let mut words = Vec::new();
        let mut lines = Vec::new();
        loop {
            let word_start = self.cursor.clone();
            let word = self.quoted_word()?;
            ensure!(!words.contains(&word), word_start.expected("kinds"));
            words.push(word);
            lines.push(self.line()?);
            if !self.cursor.eat("|") {
                break;
            }
            self.cursor.in_scope.truncate(outer_name_count);
        }
        // With several alternatives, none is sure to appear, so their names go out of scope.
        if words.len() > 1 {
            self.cursor.in_scope.truncate(outer_name_count);
        }
        let item = &mut self.items[first_word];
        item.name = words.join(" | ");
        item.high = Expr::Number(words.len() as i128 - 1);
        item.kind = ItemKind::Words(words);
        Ok(Node::Choice { first_word, lines })
    }

    /// Reads what follows `tree(`.
    fn tree(&mut self) -> Result<Node> {
        let vertices = self.cursor.expression()?;
        self.cursor.require(")", "round-bracket")?;
        let edge_count = Expr::operation(vertices.clone(), Operator::Subtract, Expr::Number(1));
        self.edges(GraphKind::Tree, vertices, edge_count)
    }

    /// Reads what follows `graph(`.
    fn graph(&mut self) -> Result<Node> {
        let vertices = self.cursor.expression()?;
        self.cursor.require(",", "edges")?;
        let edge_count = self.cursor.expression()?;
        self.cursor.require(")", "round-bracket")?;
        let graph = if self.cursor.eat_keyword("connected") {
            GraphKind::Connected
        } else if self.cursor.eat_keyword("acyclic") {
            GraphKind::Acyclic
        } else {
            GraphKind::Any
        };
        self.edges(graph, vertices, edge_count)
    }

    /// Adds the items of a graph. Then reads any further items of an edge's line, such as a weight.
    fn edges(&mut self, graph: GraphKind, vertices: Expr, edge_count: Expr) -> Result<Node> {
        let name = if graph == GraphKind::Tree { "tree" } else { "graph" };
        let vertex = ShapeItem::new(name, ItemKind::Vertex, Expr::Number(1), vertices);
        let length = Some(Expr::operation(Expr::Number(2), Operator::Multiply, edge_count.clone()));
        let edges = self.add(ShapeItem { kind: ItemKind::Edges(graph), length, ..vertex.clone() });
        let (counter, line) = self.repeated(edge_count, |parser| {
            let ends = vec![parser.add(vertex.clone()), parser.add(vertex)];
            Ok([ends, parser.line()?].concat())
        })?;
        Ok(Node::Edges { edges, counter, line })
    }

    /// Reads an item such as `n=1..9`, `a[n]=1..9 sorted` or `s[1..9]="a-z"`, and appends its index
    /// to `line`. A string whose length is a range adds two items: the length, and then the
    /// letters.
    fn named_item(&mut self, line: &mut Vec<usize>) -> Result<()> {
        let (name, after) = self.cursor.peek_word();
        self.cursor.rest = after;
        let mut length = None;
        let mut length_item = None;
        if self.cursor.eat("[") {
            let count = self.cursor.expression()?;
            if self.cursor.eat("..") {
                let index = self.length_range(name, count)?;
                line.push(index);
                length = Some(Expr::Item(index));
                length_item = Some(index);
            } else {
                length = Some(count);
            }
            self.cursor.require("]", "square-bracket")?;
        }
        self.cursor.require("=", "equals")?;
        let mut item = if self.cursor.eat("\"") {
            self.letters(name)?
        } else {
            ensure!(length_item.is_none(), self.cursor.expected("letters-after-range"));
            self.range(name)?
        };
        item.length = length;
        self.modifiers(&mut item)?;
        // For a string whose length is a range, `sum` limits the total length.
        if let Some(index) = length_item
            && item.max_sum.is_some()
        {
            self.items[index].max_sum = item.max_sum.take();
        }
        let is_single_integer = item.length.is_none() && item.kind == INTEGER;
        ensure!(item.max_sum.is_none() || is_single_integer, self.cursor.expected("sum-of-number"));
        let index = self.add(item);
        line.push(index);
        if is_single_integer {
            self.cursor.in_scope.push((name, index));
        }
        Ok(())
    }

    /// Reads the rest of a length range such as `s[1..9]`, after the dots. Adds an item for the
    /// length, and returns its index.
    fn length_range(&mut self, name: &str, shortest: Expr) -> Result<usize> {
        // The length is at least 1, because an empty string would look like a missing one.
        let low = Expr::operation(shortest, Operator::Max, Expr::Number(1));
        let mut item = ShapeItem::new(name, ItemKind::Length, low, self.cursor.expression()?);
        self.modifiers(&mut item)?;
        Ok(self.add(item))
    }

    /// Reads any of `distinct`, `sorted` and `sum LIMIT`, and sets them on `item`.
    fn modifiers(&mut self, item: &mut ShapeItem) -> Result<()> {
        loop {
            if item.length.is_some() && self.cursor.eat_keyword("distinct") {
                item.is_distinct = true;
            } else if item.length.is_some() && self.cursor.eat_keyword("sorted") {
                item.is_sorted = true;
            } else if self.cursor.eat_keyword("sum") {
                item.max_sum = Some(self.cursor.expression()?);
            } else {
                return Ok(());
            }
        }
    }

    /// Reads the alphabet of a word, after its opening quote.
    fn letters(&mut self, name: &str) -> Result<ShapeItem> {
        let alphabet = parse_alphabet(&mut self.cursor)?;
        let high = Expr::Number(alphabet.len() as i128 - 1);
        Ok(ShapeItem::new(name, ItemKind::Letters(alphabet), Expr::Number(0), high))
    }

    /// Reads `LOW..HIGH`, or a single value.
    fn range(&mut self, name: &str) -> Result<ShapeItem> {
        let start = self.cursor.clone();
        let low = self.cursor.expression()?;
        if !self.cursor.is_at(".") {
            check_single_value(&low, &start)?;
            return Ok(ShapeItem::new(name, INTEGER, low.clone(), low));
        }
        self.cursor.require("..", "dots")?;
        let high = self.cursor.expression()?;
        let decimals = decimal_places(&low).max(decimal_places(&high));
        let kind = ItemKind::Number { decimals };
        Ok(ShapeItem::new(name, kind, in_units(low, decimals), in_units(high, decimals)))
    }
}

/// Rejects a single value that is probably a mistyped range, such as `1-100` or `1.5`. `start` is
/// the cursor at the beginning of the value.
fn check_single_value(value: &Expr, start: &ShapeCursor) -> Result<()> {
    // As a subtraction, `1-100` would be the one value -99.
    if let Expr::Operation(left, Operator::Subtract, right) = value
        && let (Some(first), Some(last)) = (left.constant(), right.constant())
        && first < last
        && start.rest.trim_start().starts_with(|c: char| c.is_ascii_digit())
    {
        let range = format!("{first}..{last}");
        return Err(start.error(tr!("shape-expected-range", range)));
    }
    ensure!(!matches!(value, Expr::Decimal { .. }), start.expected("dots"));
    Ok(())
}

fn decimal_places(bound: &Expr) -> u32 {
    if let Expr::Decimal { places, .. } = bound { *places } else { 0 }
}

/// Multiplies `bound` by `10^decimals`, since a decimal number is stored as an integer.
fn in_units(bound: Expr, decimals: u32) -> Expr {
    if decimals == 0 {
        return bound;
    }
    let scale = Expr::Number(10i128.pow(decimals - decimal_places(&bound)));
    let integer = if let Expr::Decimal { units, .. } = bound { Expr::Number(units) } else { bound };
    Expr::operation(integer, Operator::Multiply, scale)
}
