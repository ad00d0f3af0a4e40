//! Trees and graphs. Their vertices count from 1, and their edges are one list of both ends.

use std::collections::HashSet;
use std::ops::Range;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::model::Graph;
use crate::inputs::Rng;

/// What a drawn graph is built around.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Random,
    /// It leads from the first vertex to the last. Other edges make it as little shorter as they can.
    Path,
    Star,
    /// A path with a leaf at each vertex.
    Caterpillar,
    Binary,
}

impl Form {
    pub const ALL: [Form; 5] =
        [Form::Random, Form::Path, Form::Star, Form::Caterpillar, Form::Binary];

    /// Both are places in the order that the vertices were added, from 0.
    fn parent(self, child: usize, rng: &mut Rng) -> usize {
        match self {
            Form::Random => rng.random_range(0..child as u64) as usize,
            Form::Path => child - 1,
            Form::Star => 0,
            Form::Caterpillar => (child - 1) / 2 * 2,
            Form::Binary => (child - 1) / 2,
        }
    }
}

/// Sets of vertices that have been joined. Each is known by one of its vertices.
struct Parts(Vec<usize>);

impl Parts {
    fn new(vertices: usize) -> Parts {
        Parts((0..=vertices).collect())
    }

    fn find(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }
}

/// No input that fits our limit on size could use more.
const MAX_VERTICES: i128 = 1 << 25;

fn pairs(ends: &[i128]) -> impl Iterator<Item = (usize, usize)> {
    ends.chunks_exact(2).map(|edge| (edge[0] as usize, edge[1] as usize))
}

impl Graph {
    fn is_connected(self) -> bool {
        matches!(self, Graph::Connected | Graph::Tree)
    }

    pub fn can_have(self, vertices: i128, edges: i128) -> bool {
        (0..=MAX_VERTICES).contains(&vertices)
            && (0..=vertices * (vertices - 1) / 2).contains(&edges)
            && (!self.is_connected() || edges >= vertices - 1)
    }

    /// The key of a text on the rule that these edges break. Their ends are within bounds.
    pub fn fault(self, vertices: usize, ends: &[i128]) -> Option<&'static str> {
        let mut seen = HashSet::new();
        if pairs(ends).any(|(u, v)| u == v || !seen.insert((u.min(v), u.max(v)))) {
            return Some("input-edge-twice");
        }
        if self.is_connected() {
            let mut parts = Parts::new(vertices);
            for (u, v) in pairs(ends) {
                let part = parts.find(u);
                parts.0[part] = parts.find(v);
            }
            return (2..=vertices)
                .any(|vertex| parts.find(vertex) != parts.find(1))
                .then_some("input-not-connected");
        }
        (self == Graph::Acyclic && has_cycle(vertices, ends)).then_some("input-has-cycle")
    }

    pub fn draw(self, vertices: usize, count: usize, form: Form, rng: &mut Rng) -> Vec<i128> {
        // Each edge leads from an earlier place to a later one.
        let mut edges: Vec<(usize, usize)> = Vec::new();
        if self.is_connected() || form != Form::Random {
            edges.extend((1..vertices).take(count).map(|child| (form.parent(child, rng), child)));
        }
        let mut taken: HashSet<_> = edges.iter().copied().collect();
        let by_span =
            (1..vertices).flat_map(|span| (span..vertices).map(move |later| (later - span, later)));
        if form == Form::Path {
            edges.extend(by_span.filter(|edge| !taken.contains(edge)).take(count - edges.len()));
        } else if 4 * count > vertices * vertices.saturating_sub(1) {
            // Most random pairs would be taken already.
            let mut free: Vec<_> = by_span.filter(|edge| !taken.contains(edge)).collect();
            free.shuffle(rng);
            edges.extend(free.into_iter().take(count - edges.len()));
        }
        while edges.len() < count {
            let [u, v] = [(); 2].map(|()| rng.random_range(0..vertices as u64) as usize);
            if u < v && taken.insert((u, v)) {
                edges.push((u, v));
            }
        }

        let mut numbers: Vec<i128> = (1..=vertices as i128).collect();
        // Programs start from the first vertex, and often look for the last.
        let kept = usize::from(form != Form::Random && vertices >= 2);
        numbers[kept..vertices - kept].shuffle(rng);
        edges.shuffle(rng);
        let mut ends = Vec::new();
        for (u, v) in edges {
            let is_reversed = self != Graph::Acyclic && rng.random_bool(0.5);
            ends.extend(if is_reversed {
                [numbers[v], numbers[u]]
            } else {
                [numbers[u], numbers[v]]
            });
        }
        ends
    }
}

/// Takes away the vertices that nothing leads to, until none is left or the rest hold a cycle.
fn has_cycle(vertices: usize, ends: &[i128]) -> bool {
    let mut incoming = vec![0; vertices + 1];
    let mut next = vec![Vec::new(); vertices + 1];
    for (u, v) in pairs(ends) {
        incoming[v] += 1;
        next[u].push(v);
    }
    let mut free: Vec<usize> = (1..=vertices).filter(|&vertex| incoming[vertex] == 0).collect();
    while let Some(vertex) = free.pop() {
        for &other in &next[vertex] {
            incoming[other] -= 1;
            if incoming[other] == 0 {
                free.push(other);
            }
        }
    }
    incoming.iter().any(|&count| count > 0)
}

/// What becomes of each edge when these vertices go, and the later ones are numbered anew. If it
/// `merges`, each of them is merged into a neighbour, so that a tree stays a tree.
pub fn without_vertices(
    ends: &[i128],
    gone: &Range<usize>,
    merges: bool,
) -> Vec<Option<[i128; 2]>> {
    let mut parts = Parts::new(ends.iter().max().map_or(0, |&most| most as usize));
    if merges {
        for (u, v) in pairs(ends) {
            let [u, v] = [parts.find(u), parts.find(v)];
            if gone.contains(&u) {
                parts.0[u] = v;
            } else if gone.contains(&v) {
                parts.0[v] = u;
            }
        }
    }
    let mut seen = HashSet::new();
    let edge = |(u, v)| {
        let [u, v] = [parts.find(u), parts.find(v)];
        let stays =
            u != v && !gone.contains(&u) && !gone.contains(&v) && seen.insert((u.min(v), u.max(v)));
        stays.then(|| {
            [u, v].map(|vertex| (vertex - if vertex >= gone.end { gone.len() } else { 0 }) as i128)
        })
    };
    pairs(ends).map(edge).collect()
}
