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
}

/// A number, a list of numbers or a word. The letters of a word are drawn as their indices.
#[derive(Clone, Debug)]
pub struct Item {
    pub(super) name: String,
    pub(super) length: Option<Bound>,
    pub(super) low: Bound,
    pub(super) high: Bound,
    pub(super) letters: Vec<char>,
    pub(super) is_distinct: bool,
    pub(super) is_sorted: bool,
    /// The counter of each block that it is in, from the outermost.
    pub(super) counters: Vec<usize>,
    /// Whether it says how many things there are. Those start small and grow.
    pub(super) is_size: bool,
}
