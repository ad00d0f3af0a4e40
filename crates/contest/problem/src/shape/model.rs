//! The parsed form of a shape, which describes a problem's input, as in `n=1..100; a[n]=1..9`.
//!
//! An *item* is one variable, such as `n` or `a`. A *node* says how items are laid out in lines. A
//! *block* is a loop such as `q times: ...`, a *pass* is one of its iterations, and its *counter*
//! is the implicit loop variable `i`, which is an item too.

use super::expr::Expr;

/// The layout and the limits of a problem's input. A shape can validate, generate and shrink
/// inputs.
#[derive(Clone, Debug)]
pub struct Shape {
    pub(super) nodes: Vec<Node>,
    /// Every item, in the order of the shape's text. Nodes and expressions refer to items by their
    /// indices in this list.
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
    /// A graph. The item `edges` holds the ends of all the edges, and writes nothing itself. The
    /// block of `counter` then writes `line` once for each edge. The first two items of `line` are
    /// that edge's ends.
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
    /// The length of the word in the next item, as in `s[1..9]="a-z"`. This number does not appear
    /// in the input.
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

/// One variable of a shape: a single value, a list or a word.
#[derive(Clone, Debug)]
pub struct ShapeItem {
    pub name: String,
    pub kind: ItemKind,
    /// The length of a list or a word. A single value has none.
    pub length: Option<Expr>,
    /// The inclusive lower bound of each value.
    pub low: Expr,
    /// The inclusive upper bound of each value.
    pub high: Expr,
    /// An upper bound on the sum of all the item's values in one input.
    pub max_sum: Option<Expr>,
    pub is_distinct: bool,
    pub is_sorted: bool,
    /// The item index of the counter of each enclosing block, outermost first.
    pub counters: Vec<usize>,
    /// Whether the item is a *size*: it says how many things there are, as `n` does for `a[n]`.
    /// Random tests start with small sizes, and then raise them.
    pub is_size: bool,
    /// The indices of the later items for which this item is the last dependency. Their bounds can
    /// be computed as soon as this item has a value.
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

    /// Whether this is a list or a word whose length expression uses the item with index `size`.
    pub fn length_uses_item(&self, size: usize) -> bool {
        self.length.as_ref().is_some_and(|length| length.uses_item(size))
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

    /// Whether `item` is in a block whose number of passes depends on the item with index `size`.
    pub(super) fn is_repeated_by(&self, item: &ShapeItem, size: usize) -> bool {
        item.counters.iter().any(|&counter| self.items[counter].high.uses_item(size))
    }

    /// Whether the values that the item `later` may take depend on the value of `earlier`.
    pub(super) fn depends_on(&self, later: usize, earlier: usize) -> bool {
        let item = &self.items[later];
        // With a limit on the sum, more passes leave less for each value.
        let shares_a_sum = item.max_sum.is_some() && self.is_repeated_by(item, earlier);
        shares_a_sum
            || item.low.uses_item(earlier)
            || item.high.uses_item(earlier)
            || item.length_uses_item(earlier)
            || item.max_sum.as_ref().is_some_and(|sum| sum.uses_item(earlier))
    }

    /// The item that holds the edges of the shape's first graph.
    pub(super) fn first_graph(&self) -> Option<&ShapeItem> {
        self.items.iter().find(|item| matches!(item.kind, ItemKind::Edges(_)))
    }

    /// The value of `expr` when each item that it uses is at its upper bound.
    pub(super) fn value_at_upper_bounds(&self, expr: &Expr) -> i128 {
        let mut upper_bounds: Vec<i128> = Vec::new();
        for item in &self.items {
            upper_bounds.push(item.high.value(&|operand| upper_bounds[operand]).unwrap_or(0));
        }
        expr.value(&|operand| upper_bounds[operand]).unwrap_or(0)
    }
}
