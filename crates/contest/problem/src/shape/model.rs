//! What a shape is made of.

use super::bound::Bound;

#[derive(Clone, Debug)]
pub struct Shape {
    pub(super) nodes: Vec<Node>,
    /// Every name in the shape, in order. Nodes and bounds refer to them by index.
    pub(super) items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub enum Node {
    Line(Vec<usize>),
    /// `counter` is the item `i`, whose `high` is the number of times.
    Times {
        counter: usize,
        body: Vec<Node>,
    },
    /// One of several kinds of line. The item `first_word` says which.
    Choice {
        first_word: usize,
        lines: Vec<Vec<usize>>,
    },
    /// The item `edges` holds the two ends of every edge. Each is then written on a line of its
    /// own, whose first two items are those ends.
    Edges {
        edges: usize,
        counter: usize,
        line: Vec<usize>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// With decimal places, its values count in units of the last place.
    Number {
        decimals: u32,
    },
    /// A word. Its values are the indices of its letters.
    Letters(Vec<char>),
    /// One of these words. Its value is the word's index.
    Words(Vec<String>),
    /// The length of the word that follows, which the input does not hold.
    Length,
    Edges(Graph),
    /// One end of an edge.
    Vertex,
}

/// No graph has a loop or a repeated edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Graph {
    Any,
    Connected,
    Tree,
    /// Its edges are directed, and make no cycle.
    Acyclic,
}

/// A value, or a list of values.
#[derive(Clone, Debug)]
pub struct Item {
    pub(super) name: String,
    pub(super) kind: Kind,
    pub(super) length: Option<Bound>,
    pub(super) low: Bound,
    pub(super) high: Bound,
    /// The most that all its values in one input may add up to.
    pub(super) sum: Option<Bound>,
    pub(super) is_distinct: bool,
    pub(super) is_sorted: bool,
    /// The counter of each block that it is in, from the outermost.
    pub(super) counters: Vec<usize>,
    /// Whether it says how many things there are. Those start small and grow.
    pub(super) is_size: bool,
    /// The later items whose bounds are known as soon as this one is.
    pub(super) dependents: Vec<usize>,
}

impl Item {
    pub fn new(name: &str, kind: Kind, low: Bound, high: Bound) -> Item {
        Item {
            name: name.into(),
            kind,
            length: None,
            low,
            high,
            sum: None,
            is_distinct: false,
            is_sorted: false,
            counters: Vec::new(),
            is_size: false,
            dependents: Vec::new(),
        }
    }

    /// Whether its values make a tree or a graph, so that none of them can change alone.
    pub fn is_structure(&self) -> bool {
        matches!(self.kind, Kind::Edges(_) | Kind::Vertex)
    }
}

impl Shape {
    /// Whether the values that `item` may take depend on those of `other`.
    pub(super) fn depends(&self, item: usize, other: usize) -> bool {
        let Item { length, low, high, sum, counters, .. } = &self.items[item];
        let shares_a_sum =
            sum.is_some() && counters.iter().any(|&at| self.items[at].high.mentions(other));
        shares_a_sum
            || [low, high].into_iter().chain(length).chain(sum).any(|bound| bound.mentions(other))
    }

    /// The value of a bound when each name in it is at its own upper bound.
    pub(super) fn roughly_most(&self, bound: &Bound) -> i128 {
        let mut mosts: Vec<i128> = Vec::new();
        for item in &self.items {
            mosts.push(item.high.value(&|name| mosts[name]).unwrap_or(0));
        }
        bound.value(&|name| mosts[name]).unwrap_or(0)
    }
}
