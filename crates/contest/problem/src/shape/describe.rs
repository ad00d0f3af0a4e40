//! Writes the bounds of a shape (a description of the input) as TeX formulas for the statement. For
//! example, the item (variable) `n=1..100` becomes `1 \le n \le 100`.

use super::decimal::format_units;
use super::expr::{Expr, Operator};
use super::model::{ItemKind, Shape};
use crate::inputs::in_tex;

impl Shape {
    /// The bounds of each number, as formulas in TeX.
    pub fn limits(&self) -> Vec<String> {
        let mut limits = Vec::new();
        for (index, item) in self.items.iter().enumerate() {
            // Skip loop variables, and fixed words such as `"+"`.
            if self.is_counter(index) || !item.name.chars().all(is_name_character) {
                continue;
            }
            let name = name_in_tex(&item.name);
            let (subject, decimals) = match (&item.kind, &item.length) {
                (ItemKind::Number { decimals }, Some(_)) => (element_in_tex(&name), *decimals),
                (ItemKind::Number { decimals }, None) => (name, *decimals),
                (ItemKind::Length, _) => (format!("|{name}|"), 0),
                _ => continue,
            };
            let low = self.bound_in_tex(&item.low, decimals);
            let high = self.bound_in_tex(&item.high, decimals);
            limits.push(format!(r"{low} \le {subject} \le {high}"));
            if let Some(max_sum) = &item.max_sum {
                limits.push(format!(r"\sum {subject} \le {}", self.expr_in_tex(max_sum)));
            }
        }
        limits.dedup();
        limits
    }

    /// Whether the shape has an integer called `name` whose lower bound is exactly `value`.
    pub fn starts_at(&self, name: &str, value: i64) -> bool {
        self.items.iter().any(|item| {
            item.name == name
                && item.kind == ItemKind::Number { decimals: 0 }
                && item.low.constant() == Some(value.into())
        })
    }

    /// Writes a bound of a number that has `decimals` decimal places.
    fn bound_in_tex(&self, bound: &Expr, decimals: u32) -> String {
        match (bound.constant(), bound) {
            (Some(units), _) if decimals > 0 => format_units(units, decimals),
            // The parser multiplied this bound by `10^decimals`. Show it as the author wrote it.
            (None, Expr::Operation(written, Operator::Multiply, _)) if decimals > 0 => {
                self.expr_in_tex(written)
            }
            _ => self.expr_in_tex(bound),
        }
    }

    fn expr_in_tex(&self, expr: &Expr) -> String {
        if let Some(number) = expr.constant() {
            return in_tex(number);
        }
        // An expression that is neither a constant nor an operation is a single item.
        let Expr::Operation(left, operator, right) = expr else {
            let name = expr.used_items().first().map_or("", |&index| &self.items[index].name);
            return name_in_tex(&name.replace(|c| !is_name_character(c), ""));
        };
        let unbracketed = |expr| self.expr_in_tex(expr);
        let bracket_sum = |expr| self.operand_in_tex(expr, &[Operator::Add, Operator::Subtract]);
        let bracket_operation = |expr| {
            self.operand_in_tex(
                expr,
                &[
                    Operator::Add,
                    Operator::Subtract,
                    Operator::Multiply,
                    Operator::Divide,
                    Operator::Power,
                ],
            )
        };
        match operator {
            Operator::Min => format!(r"\min({}, {})", unbracketed(left), unbracketed(right)),
            Operator::Max => format!(r"\max({}, {})", unbracketed(left), unbracketed(right)),
            Operator::Power => format!("{}^{{{}}}", bracket_operation(left), unbracketed(right)),
            Operator::Multiply => format!(r"{} \cdot {}", bracket_sum(left), bracket_sum(right)),
            Operator::Divide => format!("{} / {}", bracket_sum(left), bracket_operation(right)),
            Operator::Add => format!("{} + {}", bracket_sum(left), bracket_sum(right)),
            Operator::Subtract => format!("{} - {}", bracket_sum(left), bracket_sum(right)),
        }
    }

    /// Writes an operand, in brackets if its top operator is one of `bracketed`.
    fn operand_in_tex(&self, expr: &Expr, bracketed: &[Operator]) -> String {
        let needs_brackets =
            matches!(expr, Expr::Operation(_, operator, _) if bracketed.contains(operator));
        let tex = self.expr_in_tex(expr);
        if needs_brackets && expr.constant().is_none() { format!("({tex})") } else { tex }
    }
}

fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Makes a subscript of what follows the first underscore, as in `n_1` or `max_w`.
fn name_in_tex(name: &str) -> String {
    match name.split_once('_') {
        Some((base, index)) => format!("{base}_{{{}}}", index.replace('_', ",")),
        None => name.into(),
    }
}

/// Writes the `i`-th element of `list`. Brackets avoid a double subscript, which TeX rejects.
fn element_in_tex(list: &str) -> String {
    if list.contains('_') { format!("({list})_i") } else { format!("{list}_i") }
}

#[test]
fn a_name_with_an_underscore_keeps_its_limits() {
    let shape = Shape::parse("max_w=1..9; a_b[max_w]=1..max_w").unwrap();
    assert_eq!(shape.limits(), [r"1 \le max_{w} \le 9", r"1 \le (a_{b})_i \le max_{w}"]);
}

#[test]
fn a_divisor_and_a_base_keep_their_brackets() {
    let shape = Shape::parse("n=1..9 j=1..1000/(n*n) k=1..(2*n)^2").unwrap();
    assert_eq!(
        shape.limits()[1..],
        [r"1 \le j \le 1000 / (n \cdot n)", r"1 \le k \le (2 \cdot n)^{2}"]
    );
}

#[test]
fn a_fractions_bound_is_shown_as_it_was_written() {
    let shape = Shape::parse("n=1..9 x=0.5..n").unwrap();
    assert_eq!(shape.limits()[1], r"0.5 \le x \le n");
}
