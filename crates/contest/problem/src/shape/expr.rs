//! Integer expressions in a shape (a description of the input), such as the `n-1` in `m=n-1..200`.
//! An expression may use earlier *items*, which are the shape's variables.

/// No value is further from 0 than this, which leaves room in an `i128` to subtract two bounds.
pub const MAX_MAGNITUDE: i128 = 10i128.pow(37);

/// An expression for a bound, a length or a count.
#[derive(Clone, Debug)]
pub enum Expr {
    Number(i128),
    /// A decimal literal: 1.50 is 150 `units` with 2 `places`. [`Expr::value`] cannot evaluate it.
    /// It is valid only as a whole bound of a range, which the parser converts to an integer.
    Decimal {
        units: i128,
        places: u32,
    },
    /// The value of the earlier item with this index.
    Item(usize),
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
    /// Builds `left operator right`. A decimal that is negated or multiplied by a constant is
    /// folded at once, since [`Expr::value`] cannot evaluate an operation on a decimal.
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

    /// The number `units / 10^places` with as few decimal places as it needs, so that `2.5*10^5`
    /// becomes an integer.
    pub fn without_trailing_zeros(units: i128, places: u32) -> Expr {
        if places == 0 {
            Expr::Number(units)
        } else if units % 10 == 0 {
            Expr::without_trailing_zeros(units / 10, places - 1)
        } else {
            Expr::Decimal { units, places }
        }
    }

    /// Evaluates the expression. `value_of` maps an item's index to its value. Returns `None` for a
    /// decimal, a division by zero, or a result beyond [`MAX_MAGNITUDE`].
    pub fn value(&self, value_of: &impl Fn(usize) -> i128) -> Option<i128> {
        let value = match self {
            Expr::Number(number) => *number,
            Expr::Decimal { .. } => return None,
            Expr::Item(item) => value_of(*item),
            Expr::Operation(left, operator, right) => {
                operator.apply(left.value(value_of)?, right.value(value_of)?)?
            }
        };
        if (-MAX_MAGNITUDE..=MAX_MAGNITUDE).contains(&value) { Some(value) } else { None }
    }

    /// The value of the expression, if it uses no item.
    pub fn constant(&self) -> Option<i128> {
        if self.used_items().is_empty() { self.value(&|_| 0) } else { None }
    }

    /// The indices of the items that the expression uses.
    pub fn used_items(&self) -> Vec<usize> {
        match self {
            Expr::Number(_) | Expr::Decimal { .. } => Vec::new(),
            Expr::Item(index) => vec![*index],
            Expr::Operation(left, _, right) => [left.used_items(), right.used_items()].concat(),
        }
    }

    pub fn uses_item(&self, item: usize) -> bool {
        match self {
            Expr::Number(_) | Expr::Decimal { .. } => false,
            Expr::Item(index) => *index == item,
            Expr::Operation(left, _, right) => left.uses_item(item) || right.uses_item(item),
        }
    }
}
