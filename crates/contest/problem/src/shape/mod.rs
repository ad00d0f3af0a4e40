//! A *shape* describes a problem's input in a small language, as in `n=1..100; a[n]=-10^9..10^9`.
//! Each variable, such as `n` or `a`, is an *item*. `model.rs` defines the parsed form.
//!
//! A shape can generate ("draw") random inputs, validate an input, and shrink an input. All three
//! use the same traversal, in `walk.rs`, and differ only in where each value comes from.

mod aim;
mod cursor;
mod decimal;
mod describe;
mod draw;
mod expr;
mod graph;
mod letters;
mod model;
mod parse;
mod read;
mod recipes;
mod remove;
mod shrink;
mod sizes;
mod style;
mod test_set;
#[cfg(test)]
mod tests;
mod validator;
mod walk;

use anyhow::{Result, ensure};

pub use self::aim::{Aim, Mentions, Solve};
use self::expr::{Expr, Operator};
use self::model::ItemKind;
pub use self::model::Shape;
pub use self::sizes::Sizes;
pub use self::test_set::Count;

impl Shape {
    /// Parses a shape. Besides bad syntax, it is an error if no input fits the shape, or if the
    /// largest input would be too large.
    pub fn parse(text: &str) -> Result<Shape> {
        let shape = parse::parse(text)?;
        shape.check_can_be_drawn()?;
        Ok(shape)
    }

    /// Returns a copy of the shape for a subtask. Each of `bounds` is an item's name and a tighter
    /// upper bound for it. For a string, the bound applies to its length.
    pub fn with_upper_bounds(&self, bounds: &[(String, i64)]) -> Result<Shape> {
        let mut shape = self.clone();
        for (name, upper_bound) in bounds {
            let mut is_found = false;
            for item in shape.items.iter_mut().filter(|item| item.name == *name) {
                // A decimal number is stored as an integer, in units of its last place.
                let units_in_one = match item.kind {
                    ItemKind::Number { decimals } => 10i128.pow(decimals),
                    ItemKind::Length => 1,
                    _ => continue,
                };
                let limit = Expr::Number(i128::from(*upper_bound) * units_in_one);
                item.high = Expr::operation(item.high.clone(), Operator::Min, limit);
                is_found = true;
            }
            ensure!(is_found, tr!("shape-has-no-name", name));
        }
        if !bounds.is_empty() {
            shape.check_can_be_drawn()?;
        }
        Ok(shape)
    }
}
