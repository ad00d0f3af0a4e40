//! A shape as the limits in a statement.

use super::bound::{Bound, GREATER, LESSER, written};
use super::model::{Kind, Shape};
use crate::inputs::in_tex;

impl Shape {
    /// The bounds of each number, as formulas in TeX.
    pub fn limits(&self) -> Vec<String> {
        let mut limits = Vec::new();
        for (index, item) in self.items.iter().enumerate() {
            let is_plain = item.name.chars().all(|c| c.is_alphanumeric() || c == '_');
            let own = name_in_tex(&item.name);
            let (name, decimals) = match (&item.kind, &item.length) {
                _ if self.is_counter(index) || !is_plain => continue,
                (Kind::Number { decimals }, Some(_)) => (element_in_tex(&own), *decimals),
                (Kind::Number { decimals }, None) => (own, *decimals),
                (Kind::Length, _) => (format!("|{own}|"), 0),
                _ => continue,
            };
            let [low, high] = [&item.low, &item.high].map(|bound| match bound.constant() {
                Some(units) if decimals > 0 => written(units, decimals),
                _ => self.tex(bound),
            });
            limits.push(format!(r"{low} \le {name} \le {high}"));
            limits.extend(item.sum.iter().map(|sum| format!(r"\sum {name} \le {}", self.tex(sum))));
        }
        limits.dedup();
        limits
    }

    /// Whether this name can be nothing less than `value`.
    pub fn starts_at(&self, name: &str, value: i64) -> bool {
        let mut named = self
            .items
            .iter()
            .filter(|item| item.name == name && matches!(item.kind, Kind::Number { decimals: 0 }));
        named.any(|item| item.low.constant() == Some(value.into()))
    }

    fn tex(&self, bound: &Bound) -> String {
        if let Some(number) = bound.constant() {
            return in_tex(number);
        }
        let Bound::Operation(left, operator, right) = bound else {
            let name = bound.names().first().map_or("", |&name| &self.items[name].name);
            return name_in_tex(&name.replace(|c: char| !c.is_alphanumeric() && c != '_', ""));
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
}

/// What follows the first underscore is an index, as in `n_1` or `max_w`.
fn name_in_tex(name: &str) -> String {
    match name.split_once('_') {
        Some((base, index)) => format!("{base}_{{{}}}", index.replace('_', ",")),
        None => name.into(),
    }
}

fn element_in_tex(list: &str) -> String {
    if list.contains('_') { format!("({list})_i") } else { format!("{list}_i") }
}

#[test]
fn a_name_with_an_underscore_keeps_its_limits() {
    let shape = Shape::parse("max_w=1..9; a_b[max_w]=1..max_w").unwrap();
    assert_eq!(shape.limits(), [r"1 \le max_{w} \le 9", r"1 \le (a_{b})_i \le max_{w}"]);
}
