//! Generates a Python validator from a shape (a description of the input), for export to another
//! judge. The generated code calls the functions in `validator.py`, such as `need` (an assertion)
//! and `passes` (a checked `range`).
//!
//! Each item (variable) of the shape becomes a Python variable: the item with index 3 is `v3`.

use super::expr::{Expr, Operator};
use super::model::{GraphKind, ItemKind, Node, Shape, ShapeItem};

impl Shape {
    /// A Python program that exits with 0 if its input has this shape.
    pub fn validator(&self) -> String {
        let code = self.nodes_in_python(&self.nodes);
        format!("{}\n\n{code}end_input()\n", include_str!("validator.py"))
    }

    fn nodes_in_python(&self, nodes: &[Node]) -> String {
        nodes.iter().map(|node| self.node_in_python(node)).collect()
    }

    fn node_in_python(&self, node: &Node) -> String {
        match node {
            Node::Line(items) => self.line_in_python(items),
            Node::Times { counter, body } => {
                self.loop_in_python(*counter, &self.nodes_in_python(body))
            }
            Node::Choice { first_word, lines } => {
                let mut code = format!("v{first_word} = {}\n", read_call(&self.items[*first_word]));
                for (kind, line) in lines.iter().enumerate() {
                    let header = format!("if v{first_word} == {kind}");
                    code += &block(&header, &self.line_in_python(line));
                }
                code
            }
            Node::Edges { edges, counter, line } => self.graph_in_python(*edges, *counter, line),
        }
    }

    /// A loop around `body`. `counter` is the index of the item that is the loop variable.
    fn loop_in_python(&self, counter: usize, body: &str) -> String {
        let count = expr_in_python(&self.items[counter].high);
        block(&format!("for v{counter} in passes({count})"), body)
    }

    /// Code that reads a graph's edges into a list, and then checks the graph. The parameters are
    /// the item indices from [`Node::Edges`].
    fn graph_in_python(&self, edges: usize, counter: usize, line: &[usize]) -> String {
        let item = &self.items[edges];
        let kind = match item.kind {
            ItemKind::Edges(GraphKind::Any) => "Any",
            ItemKind::Edges(GraphKind::Connected) => "Connected",
            ItemKind::Edges(GraphKind::Tree) => "Tree",
            ItemKind::Edges(GraphKind::Acyclic) => "Acyclic",
            _ => return String::new(),
        };
        let append = format!("v{edges}.append((v{}, v{}))\n", line[0], line[1]);
        let read_edges = self.loop_in_python(counter, &(self.line_in_python(line) + &append));
        let vertices = expr_in_python(&item.high);
        format!("v{edges} = []\n{read_edges}check_graph({vertices}, v{edges}, \"{kind}\")\n")
    }

    fn line_in_python(&self, items: &[usize]) -> String {
        let mut code = String::new();
        for &index in items {
            let item = &self.items[index];
            let name = format!("v{index}");
            code += &format!("{name} = {}\n", read_call(item));
            if let Some(max_sum) = &item.max_sum {
                code += &format!("add_to_sum({index}, {name}, {})\n", expr_in_python(max_sum));
            }
            if item.is_distinct {
                code +=
                    &format!("need(len(set({name})) == len({name}), \"a value is repeated\")\n");
            }
            if item.is_sorted {
                code += &format!(
                    "need(list({name}) == sorted({name}), \"the values are not sorted\")\n"
                );
            }
        }
        code + "end_line()\n"
    }
}

/// A Python compound statement: `header`, a colon, and `body` indented.
fn block(header: &str, body: &str) -> String {
    format!("{header}:\n    {}\n", body.trim_end().replace('\n', "\n    "))
}

/// The Python expression that reads an item.
fn read_call(item: &ShapeItem) -> String {
    let bounds = format!("{}, {}", expr_in_python(&item.low), expr_in_python(&item.high));
    let length = item.length.as_ref().map_or("1".into(), expr_in_python);
    match &item.kind {
        ItemKind::Letters(alphabet) => {
            format!("letters({length}, {})", string_literal(&alphabet.iter().collect::<String>()))
        }
        ItemKind::Words(words) => format!("one_of({})", string_literal(&words.join(" "))),
        ItemKind::Length => format!("length({bounds})"),
        ItemKind::Number { decimals } if item.length.is_none() => {
            format!("number({bounds}, {decimals})")
        }
        ItemKind::Number { decimals } => {
            format!("[number({bounds}, {decimals}) for _ in passes({length})]")
        }
        ItemKind::Vertex | ItemKind::Edges(_) => format!("number({bounds}, 0)"),
    }
}

/// A Python string literal. Every character is escaped, so that no quote in `text` can end it.
fn string_literal(text: &str) -> String {
    let escapes: String = text.chars().map(|c| format!("\\U{:08x}", u32::from(c))).collect();
    format!("\"{escapes}\"")
}

fn expr_in_python(expr: &Expr) -> String {
    if let Some(number) = expr.constant() {
        return format!("({number})");
    }
    match expr {
        Expr::Item(index) => format!("v{index}"),
        Expr::Operation(left, operator, right) => {
            let left = expr_in_python(left);
            let right = expr_in_python(right);
            match operator {
                Operator::Add => format!("({left} + {right})"),
                Operator::Subtract => format!("({left} - {right})"),
                Operator::Multiply => format!("({left} * {right})"),
                Operator::Divide => format!("divide({left}, {right})"),
                Operator::Power => format!("({left} ** {right})"),
                Operator::Min => format!("min({left}, {right})"),
                Operator::Max => format!("max({left}, {right})"),
            }
        }
        // A fraction or a number that is too large has no value.
        Expr::Number(_) | Expr::Decimal { .. } => "None".into(),
    }
}
