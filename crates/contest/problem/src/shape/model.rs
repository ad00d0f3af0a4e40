//! What a shape is made of.

use super::expr::Expr;

/// The layout and the limits of a problem's input. A shape can check, draw and shrink inputs.
#[derive(Clone, Debug)]
pub struct Shape {
    pub(super) nodes: Vec<Node>,
    /// Every name in the shape, in order. Nodes and expressions refer to items by index.
    pub(super) items: Vec<ShapeItem>,
}

/// One line of an input, or a block of lines. Every `usize` here is the index of an item.
#[derive(Clone, Debug)]
pub enum Node {
    Line(Vec<usize>),
    /// A repeated block. `counter` is the item `i`, whose `high` is the number of passes.
    Times {
        counter: usize,
        body: Vec<Node>,
    },
    /// One of several kinds of line. The item `first_word` says which.
    Choice {
        first_word: usize,
        lines: Vec<Vec<usize>>,
    },
    /// A graph. The item `edges` holds the two ends of every edge. Each edge is then written on a
    /// line of its own, whose first two items are those ends.
    Edges {
        edges: usize,
        counter: usize,
        line: Vec<usize>,
    },
}

/// What an item's values mean. Every value is kept as an integer.
#[derive(Clone, Debug, PartialEq)]
pub enum ItemKind {
    /// A number. With decimal places, the values count in units of the last place.
    Number { decimals: u32 },
    /// A word over this sorted alphabet. The values are the indices of the word's letters.
    Letters(Vec<char>),
    /// One of these words. The value is the word's index.
    Words(Vec<String>),
    /// The length of the word that follows, which the input does not hold.
    Length,
    /// The ends of all the edges of a graph. The item's `high` is the number of vertices.
    Edges(GraphKind),
    /// One end of an edge.
    Vertex,
}

/// The rules that a graph keeps to. No graph has a loop or a repeated edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GraphKind {
    Any,
    Connected,
    Tree,
    /// The edges are directed, and make no cycle.
    Acyclic,
}

/// A value, or a list of values.
#[derive(Clone, Debug)]
pub struct ShapeItem {
    pub name: String,
    pub kind: ItemKind,
    /// The length of a list or a word. A single value has none.
    pub length: Option<Expr>,
    pub low: Expr,
    pub high: Expr,
    /// An upper bound on the sum of all the item's values in one input.
    pub max_sum: Option<Expr>,
    pub is_distinct: bool,
    pub is_sorted: bool,
    /// The counter of each block around the item, from the outermost.
    pub counters: Vec<usize>,
    /// Whether the item says how many things there are. Sizes start small and grow.
    pub is_size: bool,
    /// The later items whose bounds are known as soon as this item's value is.
    pub dependents: Vec<usize>,
}

impl ShapeItem {
    pub fn new(name: &str, kind: ItemKind, low: Expr, high: Expr) -> ShapeItem {
        ShapeItem {
            name: name.into(),
            kind,
            length: None,
            low,
            high,
            max_sum: None,
            is_distinct: false,
            is_sorted: false,
            counters: Vec::new(),
            is_size: false,
            dependents: Vec::new(),
        }
    }

    /// Whether the values make a tree or a graph, so that none of them can change alone.
    pub fn is_part_of_graph(&self) -> bool {
        matches!(self.kind, ItemKind::Edges(_) | ItemKind::Vertex)
    }

    /// Whether this is a list or a word whose length is written with the item `size`.
    pub fn length_mentions(&self, size: usize) -> bool {
        self.length.as_ref().is_some_and(|length| length.mentions(size))
    }

    /// The item's name, with only the characters that are safe in the name of a test.
    pub fn ascii_name(&self) -> String {
        self.name.chars().filter(char::is_ascii_alphanumeric).collect()
    }
}

impl Shape {
    /// Whether the item at `index` is the counter `i` of a repeated block.
    pub(super) fn is_counter(&self, index: usize) -> bool {
        self.items.get(index + 1).is_some_and(|next| next.counters.last() == Some(&index))
    }

    /// Whether `item` is in a block whose number of passes is written with the item `size`.
    pub(super) fn is_repeated_by(&self, item: &ShapeItem, size: usize) -> bool {
        item.counters.iter().any(|&counter| self.items[counter].high.mentions(size))
    }

    /// Whether the values that the item `later` may take depend on the value of `earlier`.
    pub(super) fn depends_on(&self, later: usize, earlier: usize) -> bool {
        let item = &self.items[later];
        // The more passes share a sum, the less is left for each.
        let shares_a_sum = item.max_sum.is_some() && self.is_repeated_by(item, earlier);
        shares_a_sum
            || item.low.mentions(earlier)
            || item.high.mentions(earlier)
            || item.length_mentions(earlier)
            || item.max_sum.as_ref().is_some_and(|sum| sum.mentions(earlier))
    }

    /// The item that holds the edges of the shape's first graph.
    pub(super) fn first_graph(&self) -> Option<&ShapeItem> {
        self.items.iter().find(|item| matches!(item.kind, ItemKind::Edges(_)))
    }

    /// The value of `expr` when each name in it is at its own upper bound.
    pub(super) fn value_at_upper_bounds(&self, expr: &Expr) -> i128 {
        let mut upper_bounds: Vec<i128> = Vec::new();
        for item in &self.items {
            upper_bounds.push(item.high.value(&|name| upper_bounds[name]).unwrap_or(0));
        }
        expr.value(&|name| upper_bounds[name]).unwrap_or(0)
    }
}
