//! The types that can be read as numbers.

use std::convert::TryFrom;
use std::fmt::Debug;
use std::str::FromStr;

/// Any integer type, `f32` or `f64`: the types with an optimised parser. This trait is sealed. For
/// other types, the macros use [`Readable`](crate::Readable).
pub trait Number: Sealed {}

/// What the reader needs from a number. Other crates cannot name it, as its module is private.
pub trait Sealed: Copy + PartialOrd + FromStr + Debug {
    const FORM: Form;
    /// The least value and the greatest.
    const LIMITS: (Self, Self);

    /// Returns `digits / scale` with the given sign, where `scale` is a power of ten. `None` means
    /// that this shortcut cannot give the exact value, and the caller must use `str::parse`.
    fn from_parts(is_negative: bool, digits: u64, scale: u64) -> Option<Self>;

    /// Whether an input may hold this value. An infinity and NaN are not allowed.
    fn is_allowed(self) -> bool {
        true
    }
}

/// The way in which the numbers of a type are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Unsigned,
    Signed,
    Fraction,
}

impl Form {
    /// What an error message says was expected.
    pub(crate) fn wanted(self) -> &'static str {
        match self {
            Form::Fraction => "a number",
            Form::Unsigned | Form::Signed => "a whole number",
        }
    }

    /// Whether `text` is only digits, plus a leading minus and a decimal point if this form allows
    /// them.
    pub(crate) fn is_plain(self, text: &str) -> bool {
        let unsigned = match self {
            Form::Unsigned => text,
            Form::Signed | Form::Fraction => text.strip_prefix('-').unwrap_or(text),
        };
        match unsigned.split_once('.') {
            Some((whole, part)) => self == Form::Fraction && is_digits(whole) && is_digits(part),
            None => is_digits(unsigned),
        }
    }

    /// Whether `text` has the syntax that `str::parse` accepts for this form. Overflow is not
    /// checked.
    pub(crate) fn allows(self, text: &str) -> bool {
        match self {
            // The digit rules out NaN and the infinities.
            Form::Fraction => {
                text.contains(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok()
            }
            _ => text.strip_prefix('+').map_or_else(|| self.is_plain(text), is_digits),
        }
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

macro_rules! integers {
    ($form:ident: $($integer:ty),*) => {$(
        impl Number for $integer {}

        impl Sealed for $integer {
            const FORM: Form = Form::$form;
            const LIMITS: (Self, Self) = (Self::MIN, Self::MAX);

            #[inline(always)]
            fn from_parts(is_negative: bool, digits: u64, _: u64) -> Option<Self> {
                let magnitude = i64::try_from(digits).ok()?;
                Self::try_from(if is_negative { -magnitude } else { magnitude }).ok()
            }
        }
    )*};
}
integers!(Unsigned: u8, u16, u32, u64, u128, usize);
integers!(Signed: i8, i16, i32, i64, i128, isize);

macro_rules! fractions {
    ($($fraction:ty),*) => {$(
        impl Number for $fraction {}

        impl Sealed for $fraction {
            const FORM: Form = Form::Fraction;
            const LIMITS: (Self, Self) = (Self::MIN, Self::MAX);

            /// Whole numbers that fit the mantissa are exact, and a division of exact numbers is
            /// rounded once, to the nearest. So this is the value that `str::parse` gives.
            #[inline(always)]
            fn from_parts(is_negative: bool, digits: u64, scale: u64) -> Option<Self> {
                if (digits | scale) >> Self::MANTISSA_DIGITS != 0 {
                    return None;
                }
                // The divisor takes the sign, which spares a branch and still gives `-0.0`.
                let divisor = if is_negative { -(scale as i64) } else { scale as i64 };
                Some(digits as i64 as Self / divisor as Self)
            }

            fn is_allowed(self) -> bool {
                self.is_finite()
            }
        }
    )*};
}
fractions!(f32, f64);
