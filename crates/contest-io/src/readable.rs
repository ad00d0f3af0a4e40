//! The types that `input!` and `read!` can read, and how those macros choose between a fast
//! built-in method and `FromStr`.

use std::convert::TryInto;
use std::fmt::{self, Debug, Display};
use std::io::Read;
use std::marker::PhantomData;
use std::ops::{Deref, Range, RangeBounds};
use std::str::FromStr;

use crate::error::{Error, ErrorKind};
use crate::message;
use crate::reader::Reader;
use crate::types::Number;

/// A type that [`input!`](crate::input) and [`read!`](crate::read) can read.
///
/// Each [`FromStr`] type is one, and is parsed from one word. Implement it for a type that takes
/// several values:
///
/// ```
/// use contest_io::{read, Error, Readable, Reader};
/// use std::{fmt::Display, io::Read};
///
/// struct Point(i64, i64);
///
/// impl Readable for Point {
///     type Output = Point;
///
///     fn read(input: &mut Reader<impl Read>, name: impl Display) -> Result<Point, Error> {
///         Ok(Point(input.value(&name, ..)?, input.value(&name, ..)?))
///     }
/// }
///
/// let mut input = Reader::new("0 0  3 4".as_bytes());
/// read!(input, corners: [Point; 2]);
/// assert_eq!(corners[1].1, 4);
/// # Ok::<(), Error>(())
/// ```
pub trait Readable {
    /// The type of the value that is read. It is `Self`, except for a [marker](crate::marker).
    type Output;

    /// Reads one value. Errors call it `name`.
    fn read(input: &mut Reader<impl Read>, name: impl Display) -> Result<Self::Output, Error>;
}

impl<T: FromStr> Readable for T {
    type Output = T;

    #[inline]
    fn read(input: &mut Reader<impl Read>, name: impl Display) -> Result<T, Error> {
        let parsed = input.map_word(&name, .., |word| word.parse().map_err(|_| word.to_string()));
        parsed?.map_err(|word| {
            let wanted = format!("a value of the type {}", std::any::type_name::<T>());
            message::expected(ErrorKind::Malformed, input.position(), &name, &wanted, &word)
        })
    }
}

/// A type that the reader has a method for, which is quicker than `FromStr` and checks a range.
pub trait Builtin {
    type Output;
    /// The type of the range's ends. A range limits a number as it is written, or a word's length.
    type Bound;

    fn read_within(
        input: &mut Reader<impl Read>,
        name: impl Display + Copy,
        range: impl RangeBounds<Self::Bound>,
    ) -> Result<Self::Output, Error>;

    /// Appends as many values as can be read quickly in bulk, until the list has `count`. By
    /// default it appends none.
    #[inline(always)]
    fn read_run(
        _: &mut Reader<impl Read>,
        _: &mut Vec<Self::Output>,
        _count: usize,
        _: impl RangeBounds<Self::Bound>,
    ) {
    }
}

impl<T: Number> Builtin for T {
    type Output = T;
    type Bound = T;

    #[inline(always)]
    fn read_within(
        input: &mut Reader<impl Read>,
        name: impl Display + Copy,
        range: impl RangeBounds<T>,
    ) -> Result<T, Error> {
        input.value(name, range)
    }

    #[inline(always)]
    fn read_run(
        input: &mut Reader<impl Read>,
        items: &mut Vec<T>,
        count: usize,
        range: impl RangeBounds<T>,
    ) {
        input.quick_run(items, count, range);
    }
}

impl Builtin for String {
    type Output = String;
    type Bound = usize;

    #[inline(always)]
    fn read_within(
        input: &mut Reader<impl Read>,
        name: impl Display + Copy,
        length: impl RangeBounds<usize>,
    ) -> Result<String, Error> {
        input.word(name, length)
    }
}

/// Chooses how the macros read a `T`: they call `read` or `read_within` on this type. Rust takes
/// the methods below if `T` is `Builtin`, and otherwise follows `Deref` to those of `AnyKind`. The
/// trait `Readable` cannot make that choice itself, because a number is `FromStr` too.
pub struct Kind<T>(AnyKind<T>);

/// The way to read a type that is `Readable` and not `Builtin`.
pub struct AnyKind<T>(PhantomData<T>);

impl<T> Kind<T> {
    /// The only value of this type, which holds nothing.
    pub const NEW: Kind<T> = Kind(AnyKind(PhantomData));
}

impl<T> Deref for Kind<T> {
    type Target = AnyKind<T>;

    fn deref(&self) -> &AnyKind<T> {
        &self.0
    }
}

impl<T: Builtin> Kind<T> {
    /// Reads a value for which no range is given.
    #[inline(always)]
    pub fn read(
        &self,
        input: &mut Reader<impl Read>,
        name: impl Display + Copy,
    ) -> Result<T::Output, Error> {
        T::read_within(input, name, ..)
    }

    /// Reads a value that has `in` and a range after it.
    #[inline(always)]
    pub fn read_within(
        &self,
        input: &mut Reader<impl Read>,
        name: impl Display + Copy,
        range: impl RangeBounds<T::Bound>,
    ) -> Result<T::Output, Error> {
        T::read_within(input, name, range)
    }

    /// Adds to a list as many values as a fast path can.
    #[inline(always)]
    pub fn read_run(
        &self,
        input: &mut Reader<impl Read>,
        items: &mut Vec<T::Output>,
        count: usize,
        range: impl RangeBounds<T::Bound>,
    ) {
        T::read_run(input, items, count, range);
    }
}

impl<T> AnyKind<T> {
    /// Does nothing, since only `Builtin` types can be read in bulk.
    pub fn read_run<I, V, B>(&self, _: &mut I, _: &mut V, _: usize, _: B) {}

    #[inline(always)]
    pub fn read<V>(&self, input: &mut Reader<impl Read>, name: impl Display) -> Result<V, Error>
    where
        T: Readable<Output = V>,
    {
        T::read(input, name)
    }

    pub fn read_within<V: PartialOrd + Debug>(
        &self,
        input: &mut Reader<impl Read>,
        name: impl Display,
        range: impl RangeBounds<V>,
    ) -> Result<V, Error>
    where
        T: Readable<Output = V>,
    {
        let value = T::read(input, &name)?;
        if range.contains(&value) {
            return Ok(value);
        }
        let low = message::bound(range.start_bound(), None);
        let high = message::bound(range.end_bound(), None);
        let found = format!("{value:?}");
        Err(message::out_of_range(input.position(), &name, "a value", (low, high), &found))
    }
}

/// Returns an empty list for the macros to fill, and the count as a `usize`. The count is passed as
/// `0..count`, because that lets Rust infer the type of an expression such as `sizes.iter().sum()`.
#[inline(always)]
pub fn start_list<T>(
    input: &mut Reader<impl Read>,
    name: impl Display,
    places: Range<impl TryInto<usize> + Display + Copy>,
) -> Result<(Vec<T>, usize), Error> {
    let count = places.end;
    match count.try_into() {
        Ok(count) => Ok((input.new_list(count), count)),
        Err(_) => {
            let message = format!("{name}: a list cannot have {count} items");
            Err(Error::of(ErrorKind::OutOfRange, input.position(), message))
        }
    }
}

/// The name of a part of a variable, for error messages. Unlike `format_args!`, it costs nothing
/// unless an error displays it.
#[derive(Clone, Copy)]
pub enum Name<N> {
    /// An item of a list, counted from 1.
    Item(N, usize),
    /// A field of a tuple, counted from 1.
    Field(N, usize),
    /// The count before a list.
    Length(N),
}

impl<N: Display> Display for Name<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Name::Item(list, place) => write!(f, "{list} {place}"),
            Name::Field(tuple, place) => write!(f, "{tuple}, field {place}"),
            Name::Length(list) => write!(f, "length of {list}"),
        }
    }
}
