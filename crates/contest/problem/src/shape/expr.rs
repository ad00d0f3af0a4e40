//! The arithmetic in a shape.

/// No value is further from 0 than this, which leaves room in an `i128` to subtract two bounds.
pub const MAX_MAGNITUDE: i128 = 10i128.pow(37);

/// An expression for a bound, a length or a count.
#[derive(Clone, Debug)]
pub enum Expr {
    Number(i128),
    /// A fraction, in units of its last decimal place. It has a value only as the entire bound of
    /// a range, which the parser turns into units.
    Decimal {
        units: i128,
        places: u32,
    },
    /// The index of an earlier item.
    Name(usize),
    Operation(Box<Expr>, Operator, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
}

impl Operator {
    fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Operator::Add => Some(left + right),
            Operator::Subtract => Some(left - right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Divide => left.checked_div(right),
            Operator::Power => left.checked_pow(right.try_into().ok()?),
            Operator::Min => Some(left.min(right)),
            Operator::Max => Some(left.max(right)),
        }
    }
}

impl Expr {
    /// Joins two expressions. A fraction that is negated or multiplied by a constant is worked out
    /// at once, since an operation on a fraction has no value later.
    pub fn operation(left: Expr, operator: Operator, right: Expr) -> Expr {
        match (&left, operator, &right) {
            (Expr::Number(0), Operator::Subtract, &Expr::Decimal { units, places }) => {
                return Expr::Decimal { units: -units, places };
            }
            (&Expr::Decimal { units, places }, Operator::Multiply, _) => {
                let product = right.constant().and_then(|factor| factor.checked_mul(units));
                if let Some(product) = product {
                    return Expr::without_trailing_zeros(product, places);
                }
            }
            _ => {}
        }
        Expr::Operation(Box::new(left), operator, Box::new(right))
    }

    /// A fraction with as few places as it needs, so that `2.5*10^5` is a whole number.
    pub fn without_trailing_zeros(units: i128, places: u32) -> Expr {
        if places == 0 {
            Expr::Number(units)
        } else if units % 10 == 0 {
            Expr::without_trailing_zeros(units / 10, places - 1)
        } else {
            Expr::Decimal { units, places }
        }
    }

    /// The value, given that of each item. There is none for a fraction, after a division by zero,
    /// or beyond [`MAX_MAGNITUDE`].
    pub fn value(&self, value_of: &impl Fn(usize) -> i128) -> Option<i128> {
        let value = match self {
            Expr::Number(number) => *number,
            Expr::Decimal { .. } => return None,
            Expr::Name(item) => value_of(*item),
            Expr::Operation(left, operator, right) => {
                operator.apply(left.value(value_of)?, right.value(value_of)?)?
            }
        };
        if (-MAX_MAGNITUDE..=MAX_MAGNITUDE).contains(&value) { Some(value) } else { None }
    }

    /// The value of an expression that holds no name.
    pub fn constant(&self) -> Option<i128> {
        if self.names().is_empty() { self.value(&|_| 0) } else { None }
    }

    /// The indices of the items that the expression uses.
    pub fn names(&self) -> Vec<usize> {
        match self {
            Expr::Number(_) | Expr::Decimal { .. } => Vec::new(),
            Expr::Name(name) => vec![*name],
            Expr::Operation(left, _, right) => [left.names(), right.names()].concat(),
        }
    }

    pub fn mentions(&self, item: usize) -> bool {
        match self {
            Expr::Number(_) | Expr::Decimal { .. } => false,
            Expr::Name(name) => *name == item,
            Expr::Operation(left, _, right) => left.mentions(item) || right.mentions(item),
        }
    }
}
