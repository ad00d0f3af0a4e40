//! Shapes: a statement's "Input" section in one line, such as `n=1..100; a[n]=-10^9..10^9`.
//!
//! Drawing, checking and shrinking an input are all one walk through the shape, in `walk.rs`.
//! They differ only in where each value comes from.

mod aim;
mod bound;
mod cursor;
mod describe;
mod draw;
mod graph;
mod model;
mod parse;
mod read;
mod shrink;
mod style;
mod test_set;
#[cfg(test)]
mod tests;
mod validator;
mod walk;

use anyhow::{Result, ensure};

pub use self::aim::{Aim, Mentions, Solve};
use self::bound::Bound;
pub use self::draw::Sizes;
use self::model::Kind;
pub use self::model::Shape;
pub use self::test_set::Count;

impl Shape {
    /// It is an error too if no input has this shape, or if the largest one is too large.
    pub fn parse(text: &str) -> Result<Shape> {
        let shape = parse::parse(text)?;
        shape.check()?;
        Ok(shape)
    }

    /// The same shape with smaller limits for some names, as a subtask has.
    pub fn with_upper_bounds(&self, bounds: &[(String, i64)]) -> Result<Shape> {
        let mut shape = self.clone();
        for (name, most) in bounds {
            let mut is_found = false;
            for item in shape.items.iter_mut().filter(|item| item.name == *name) {
                let unit = match item.kind {
                    Kind::Number { decimals } => 10i128.pow(decimals),
                    Kind::Length => 1,
                    _ => continue,
                };
                item.high = Bound::of(
                    item.high.clone(),
                    bound::LESSER,
                    Bound::Number(i128::from(*most) * unit),
                );
                is_found = true;
            }
            ensure!(is_found, tr!("shape-has-no-name", name));
        }
        if !bounds.is_empty() {
            shape.check()?;
        }
        Ok(shape)
    }
}
