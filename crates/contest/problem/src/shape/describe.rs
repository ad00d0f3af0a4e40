//! A shape in other words: as limits for a statement, and as a validator for another judge.

use super::bound::{Bound, GREATER, LESSER, written};
use super::model::{Item, Kind, Node, Shape};

impl Shape {
    /// The bounds of each number, as formulas in TeX.
    pub fn limits(&self) -> Vec<String> {
        let mut limits = Vec::new();
        for (index, item) in self.items.iter().enumerate() {
            let name = match (&item.kind, &item.length) {
                _ if self.is_counter(index)
                    || !item.name.bytes().all(|byte| byte.is_ascii_alphanumeric()) =>
                {
                    continue;
                }
                (Kind::Number { .. }, Some(_)) => format!("{}_i", item.name),
                (Kind::Number { .. }, None) => item.name.clone(),
                (Kind::Length, _) => format!("|{}|", item.name),
                _ => continue,
            };
            let [low, high] =
                [&item.low, &item.high].map(|bound| match (&item.kind, bound.constant()) {
                    (&Kind::Number { decimals: decimals @ 1.. }, Some(units)) => {
                        written(units, decimals)
                    }
                    _ => self.tex(bound),
                });
            limits.push(format!(r"{low} \le {name} \le {high}"));
            limits.extend(item.sum.iter().map(|sum| format!(r"\sum {name} \le {}", self.tex(sum))));
        }
        limits.dedup();
        limits
    }

    fn tex(&self, bound: &Bound) -> String {
        if let Some(number) = bound.constant() {
            let digits = number.unsigned_abs().to_string();
            let start = digits.trim_end_matches('0');
            let sign = if number < 0 { "-" } else { "" };
            return match (start, digits.len() - start.len()) {
                ("1", zeros @ 4..) => format!("{sign}10^{{{zeros}}}"),
                (_, zeros @ 5..) => format!(r"{sign}{start} \cdot 10^{{{zeros}}}"),
                _ => number.to_string(),
            };
        }
        let Bound::Operation(left, operator, right) = bound else {
            let name = bound.names().first().map_or("", |&name| &self.items[name].name);
            return name.replace(|c: char| !c.is_ascii_alphanumeric(), "");
        };
        let part = |part: &Bound| match part {
            Bound::Operation(_, '+' | '-', _) if part.constant().is_none() => {
                format!("({})", self.tex(part))
            }
            _ => self.tex(part),
        };
        match *operator {
            LESSER => format!(r"\min({}, {})", self.tex(left), self.tex(right)),
            GREATER => format!(r"\max({}, {})", self.tex(left), self.tex(right)),
            '^' => format!("{}^{{{}}}", part(left), self.tex(right)),
            '*' => format!(r"{} \cdot {}", part(left), part(right)),
            _ => format!("{} {operator} {}", part(left), part(right)),
        }
    }

    /// A Python program that exits with 0 if its input has this shape.
    pub fn validator(&self) -> String {
        let mut code = include_str!("validator.py").to_string() + "\n\n";
        self.nodes_in_python(&self.nodes, "", &mut code);
        code + "end_input()\n"
    }

    fn nodes_in_python(&self, nodes: &[Node], indent: &str, code: &mut String) {
        let inner = format!("{indent}    ");
        let repeat = |counter: &usize| {
            format!("{indent}for v{counter} in passes({}):\n", python(&self.items[*counter].high))
        };
        for node in nodes {
            match node {
                Node::Line(items) => *code += &self.line_in_python(items, indent),
                Node::Times { counter, body } => {
                    *code += &repeat(counter);
                    self.nodes_in_python(body, &inner, code);
                }
                Node::Choice { first_word, lines } => {
                    *code +=
                        &format!("{indent}v{first_word} = {}\n", reading(&self.items[*first_word]));
                    for (kind, line) in lines.iter().enumerate() {
                        *code += &format!(
                            "{indent}if v{first_word} == {kind}:\n{}",
                            self.line_in_python(line, &inner)
                        );
                    }
                }
                Node::Edges { edges, counter, line } => {
                    let Item { kind: Kind::Edges(graph), high, .. } = &self.items[*edges] else {
                        continue;
                    };
                    *code += &format!(
                        "{indent}v{edges} = []\n{}{}",
                        repeat(counter),
                        self.line_in_python(line, &inner)
                    );
                    *code += &format!("{inner}v{edges}.append((v{}, v{}))\n", line[0], line[1]);
                    *code += &format!(
                        "{indent}check_graph({}, v{edges}, \"{graph:?}\")\n",
                        python(high)
                    );
                }
            }
        }
    }

    fn line_in_python(&self, items: &[usize], indent: &str) -> String {
        let mut code = String::new();
        for &index in items {
            let item = &self.items[index];
            code += &format!("{indent}v{index} = {}\n", reading(item));
            if let Some(sum) = &item.sum {
                code += &format!("{indent}add_to_sum({index}, v{index}, {})\n", python(sum));
            }
            if item.is_distinct {
                code += &format!(
                    "{indent}need(len(set(v{index})) == len(v{index}), \"a value is repeated\")\n"
                );
            }
            if item.is_sorted {
                code += &format!(
                    "{indent}need(list(v{index}) == sorted(v{index}), \"the values are not sorted\")\n"
                );
            }
        }
        code + indent + "end_line()\n"
    }
}

/// The call that reads an item.
fn reading(item: &Item) -> String {
    // Every character is written as its code, so that no text can end the string.
    let text = |text: &str| {
        format!(
            "\"{}\"",
            text.chars().map(|c| format!("\\U{:08x}", u32::from(c))).collect::<String>()
        )
    };
    let bounds = format!("{}, {}", python(&item.low), python(&item.high));
    let length = item.length.as_ref().map(python);
    match (&item.kind, length) {
        (Kind::Letters(letters), length) => format!(
            "letters({}, {})",
            length.unwrap_or("1".into()),
            text(&String::from_iter(letters))
        ),
        (Kind::Words(words), _) => format!("one_of({})", text(&words.join(" "))),
        (Kind::Length, _) => format!("length({bounds})"),
        (Kind::Number { decimals }, Some(length)) => {
            format!("[number({bounds}, {decimals}) for _ in passes({length})]")
        }
        (Kind::Number { decimals }, None) => format!("number({bounds}, {decimals})"),
        (Kind::Vertex | Kind::Edges(_), _) => format!("number({bounds}, 0)"),
    }
}

fn python(bound: &Bound) -> String {
    match (bound, bound.constant()) {
        (_, Some(number)) => format!("({number})"),
        (Bound::Name(name), _) => format!("v{name}"),
        (Bound::Operation(left, operator, right), _) => {
            let [left, right] = [left, right].map(|part| python(part));
            match *operator {
                LESSER => format!("min({left}, {right})"),
                GREATER => format!("max({left}, {right})"),
                '/' => format!("divide({left}, {right})"),
                '^' => format!("({left} ** {right})"),
                _ => format!("({left} {operator} {right})"),
            }
        }
        _ => "None".into(),
    }
}
