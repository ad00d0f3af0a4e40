//! The arithmetic in a shape.

/// The operators that take the lesser and the greater of two values.
pub const LESSER: char = '<';
pub const GREATER: char = '>';

#[derive(Clone, Debug)]
pub enum Bound {
    Number(i128),
    /// A number with so many decimal places, in units of the last one. It can only be a whole bound.
    Decimal(i128, u32),
    /// The index of an earlier item.
    Name(usize),
    Operation(Box<Bound>, char, Box<Bound>),
}

impl Bound {
    pub fn of(left: Bound, operator: char, right: Bound) -> Bound {
        match (&left, operator, &right) {
            (Bound::Number(0), '-', &Bound::Decimal(units, places)) => {
                return Bound::Decimal(-units, places);
            }
            (&Bound::Decimal(units, places), '*', _) => {
                if let Some(product) = right.constant().and_then(|factor| factor.checked_mul(units))
                {
                    return Bound::shortest(product, places);
                }
            }
            _ => {}
        }
        Bound::Operation(Box::new(left), operator, Box::new(right))
    }

    /// So `2.5*10^5` is a whole number.
    pub fn shortest(units: i128, places: u32) -> Bound {
        match places {
            0 => Bound::Number(units),
            _ if units % 10 == 0 => Bound::shortest(units / 10, places - 1),
            _ => Bound::Decimal(units, places),
        }
    }

    /// `None` after a division by zero, or beyond 10^37, which leaves room to subtract two bounds.
    pub fn value(&self, value_of: &impl Fn(usize) -> i128) -> Option<i128> {
        let value = match self {
            Bound::Number(number) => *number,
            Bound::Decimal(..) => return None,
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
                    GREATER => left.max(right),
                    _ => left.checked_pow(right.try_into().ok()?)?,
                }
            }
        };
        (value.unsigned_abs() <= 10u128.pow(37)).then_some(value)
    }

    /// Its value, if it holds no name.
    pub fn constant(&self) -> Option<i128> {
        if self.names().is_empty() { self.value(&|_| 0) } else { None }
    }

    pub fn names(&self) -> Vec<usize> {
        match self {
            Bound::Number(_) | Bound::Decimal(..) => Vec::new(),
            Bound::Name(name) => vec![*name],
            Bound::Operation(left, _, right) => [left.names(), right.names()].concat(),
        }
    }

    pub fn mentions(&self, item: usize) -> bool {
        match self {
            Bound::Number(_) | Bound::Decimal(..) => false,
            Bound::Name(name) => *name == item,
            Bound::Operation(left, _, right) => left.mentions(item) || right.mentions(item),
        }
    }
}

/// A number from its units, as in `-1.50`.
pub fn written(units: i128, decimals: u32) -> String {
    if decimals == 0 {
        return units.to_string();
    }
    let sign = if units < 0 { "-" } else { "" };
    let one = 10u128.pow(decimals);
    format!(
        "{sign}{}.{:02$}",
        units.unsigned_abs() / one,
        units.unsigned_abs() % one,
        decimals as usize
    )
}

/// The units of a number with at most so many decimal places.
pub fn units_of(word: &str, decimals: u32) -> Option<i128> {
    if word.starts_with('+') {
        return None;
    }
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let is_plain = whole.ends_with(|c: char| c.is_ascii_digit()) && !word.ends_with('.');
    match fraction.len() {
        _ if !is_plain => None,
        0 => whole.parse::<i128>().ok()?.checked_mul(10i128.pow(decimals)),
        places => {
            let scale = 10i128.pow(decimals.checked_sub(places.try_into().ok()?)?);
            format!("{whole}{fraction}").parse::<i128>().ok()?.checked_mul(scale)
        }
    }
}
