//! Shapes: a statement's "Input" section in one line, such as `n=1..100; a[n]=-10^9..10^9`.
//!
//! Drawing, checking and shrinking an input are all one walk through the shape, in `walk.rs`.
//! They differ only in where each value comes from.

mod bound;
mod draw;
mod model;
mod parse;
mod read;
mod shrink;
#[cfg(test)]
mod tests;
mod walk;

use anyhow::{Result, ensure};

use self::bound::Bound;
pub use self::draw::Sizes;
use self::model::Item;
pub use self::model::Shape;
use crate::tr;

impl Shape {
    /// It is an error too if no input has this shape, or if the largest one is too large.
    pub fn parse(text: &str) -> Result<Shape> {
        let shape = parse::parse(text)?;
        shape.check()?;
        Ok(shape)
    }

    /// The same shape with lower upper bounds on some names, as a subtask has.
    pub fn with_most<'a>(
        &self,
        bounds: impl IntoIterator<Item = (&'a str, i128)>,
    ) -> Result<Shape> {
        let mut shape = self.clone();
        for (name, most) in bounds {
            let is_named = |item: &&mut Item| item.name == name && item.letters.is_empty();
            let named: Vec<_> = shape.items.iter_mut().filter(is_named).collect();
            ensure!(!named.is_empty(), tr!("shape-has-no-name", name = name));
            for item in named {
                item.high = Bound::of(item.high.clone(), bound::LESSER, Bound::Number(most));
            }
        }
        shape.check()?;
        Ok(shape)
    }
}
