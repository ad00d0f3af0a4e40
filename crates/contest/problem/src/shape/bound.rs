//! The arithmetic in a shape.

/// The operator that takes the lesser of two values. Only a subtask's `most` makes it.
pub const LESSER: char = '<';

#[derive(Clone, Debug)]
pub enum Bound {
    Number(i128),
    /// The index of an earlier item.
    Name(usize),
    Operation(Box<Bound>, char, Box<Bound>),
}

impl Bound {
    pub fn of(left: Bound, operator: char, right: Bound) -> Bound {
        Bound::Operation(Box::new(left), operator, Box::new(right))
    }

    /// `None` after a division by zero, or beyond 10^37, which leaves room to subtract two bounds.
    pub fn value(&self, value_of: &impl Fn(usize) -> i128) -> Option<i128> {
        let value = match self {
            Bound::Number(number) => *number,
            Bound::Name(item) => value_of(*item),
            Bound::Operation(left, operator, right) => {
                let left = left.value(value_of)?;
                let right = right.value(value_of)?;
                match *operator {
                    '+' => left + right,
                    '-' => left - right,
                    '*' => left.checked_mul(right)?,
                    '/' => left.checked_div(right)?,
                    LESSER => left.min(right),
                    _ => left.checked_pow(right.try_into().ok()?)?,
                }
            }
        };
        (value.unsigned_abs() <= 10u128.pow(37)).then_some(value)
    }

    pub fn mentions(&self, item: usize) -> bool {
        match self {
            Bound::Number(_) => false,
            Bound::Name(name) => *name == item,
            Bound::Operation(left, _, right) => left.mentions(item) || right.mentions(item),
        }
    }
}
