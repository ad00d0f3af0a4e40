//! A shape as the limits in a statement.

use super::bound::{Bound, GREATER, LESSER, written};
use super::model::{Kind, Shape};
use crate::inputs::in_tex;

impl Shape {
    /// The bounds of each number, as formulas in TeX.
    pub fn limits(&self) -> Vec<String> {
        let mut limits = Vec::new();
        for (index, item) in self.items.iter().enumerate() {
            let is_plain = item.name.bytes().all(|byte| byte.is_ascii_alphanumeric());
            let (name, decimals) = match (&item.kind, &item.length) {
                _ if self.is_counter(index) || !is_plain => continue,
                (Kind::Number { decimals }, Some(_)) => (format!("{}_i", item.name), *decimals),
                (Kind::Number { decimals }, None) => (item.name.clone(), *decimals),
                (Kind::Length, _) => (format!("|{}|", item.name), 0),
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
}
