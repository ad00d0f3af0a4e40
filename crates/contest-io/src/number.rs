//! The `Reader` methods that read numbers.
//!
//! A value is first tried on a fast path (`quick_*`), which parses plain ASCII straight from the
//! buffer, and returns `None` at anything unusual. The slow path then applies the reader's full
//! rules, and reports any error. A gap is the white space before a value.

use std::fmt::Display;
use std::io::Read;
use std::ops::{Bound, RangeBounds, RangeInclusive};

use crate::error::Error;
use crate::layout::{Numeral, MAX_NUMBER};
use crate::quick::{self, Ahead, WINDOW};
use crate::reader::Reader;
use crate::types::{Form, Number};
use crate::{digits, message};

/// The ends of any kind of range.
type Bounds<T> = (Bound<T>, Bound<T>);

impl<R: Read> Reader<R> {
    /// Reads a number within `range`. Errors call it `name`, which is formatted only if there is an
    /// error.
    ///
    /// A fraction has a point, may have an exponent, and rounds as `str::parse` does. NaN, an
    /// infinity and an overflow are errors. A strict reader takes no exponent.
    ///
    /// ```
    /// let mut input = contest_io::Reader::new("-7 2.5".as_bytes());
    /// assert_eq!(input.value("height", -99..=99)?, -7);
    /// assert_eq!(input.value("speed", 0.0..=10.0)?, 2.5);
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    #[inline(always)]
    pub fn value<T: Number>(
        &mut self,
        name: impl Display,
        range: impl RangeBounds<T>,
    ) -> Result<T, Error> {
        // The braces copy the name, so that only the slow path has to put it in memory.
        match self.quick_value(bounds(&range)) {
            Some(value) => Ok(value),
            None => self.value_after_any_gap(&{ name }, bounds(&range)),
        }
    }

    /// Reads `count` numbers. Errors call them `name 1`, `name 2` and so on. The list
    /// grows with the data, so a false count costs no memory.
    ///
    /// ```
    /// let mut input = contest_io::Reader::new("3 -1 4".as_bytes());
    /// assert_eq!(input.values("height", 3, -99..=99)?, [3, -1, 4]);
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    #[inline]
    pub fn values<T: Number>(
        &mut self,
        name: impl Display,
        count: usize,
        range: impl RangeBounds<T>,
    ) -> Result<Vec<T>, Error> {
        let range = bounds(&range);
        let mut values = self.new_list(count);
        while values.len() < count {
            values.push(self.value(format_args!("{name} {}", values.len() + 1), range)?);
            self.quick_run(&mut values, count, range);
        }
        Ok(values)
    }

    /// The same as [`value`](Reader::value) for `u64`.
    #[inline(always)]
    pub fn number(&mut self, name: impl Display, range: RangeInclusive<u64>) -> Result<u64, Error> {
        self.value(name, range)
    }

    /// Reads up to 10 000 digits as ASCII text. Leading zeros are kept.
    ///
    /// ```
    /// let mut input = contest_io::Reader::new("007".as_bytes());
    /// assert_eq!(input.digits("code")?, "007");
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn digits(&mut self, name: impl Display) -> Result<String, Error> {
        Ok(self.numeral(&name, Form::Unsigned)?.text)
    }

    /// The fast path after a lone space or line end. Only this commonest case is inlined, and in it
    /// the value's offset is a constant.
    #[inline(always)]
    fn quick_value<T: Number>(&mut self, range: Bounds<T>) -> Option<T> {
        let ahead = quick::after_one(self.window()?, self.cursor.position)?;
        self.quick_value_at(ahead, range)
    }

    /// Parses the value that starts at `ahead`, and consumes it if it is valid and within `range`.
    #[inline(always)]
    fn quick_value_at<T: Number>(&mut self, ahead: Ahead, range: Bounds<T>) -> Option<T> {
        let (value, end) = match short_number(self.window()?, ahead.start) {
            Some(found) => found,
            None if T::FORM == Form::Fraction => self.long_fraction(ahead.start)?,
            None => return None,
        };
        if !range.contains(&value) {
            return None;
        }
        self.pass(ahead, end);
        Some(value)
    }

    /// Parses a fraction that `short_number` cannot, at offset `start` of the unread bytes. Returns
    /// it and the offset of its end.
    fn long_fraction<T: Number>(&mut self, start: usize) -> Option<(T, usize)> {
        let text = self.cursor.unread_text()?;
        let end = quick::word_end(text.as_bytes(), start)?;
        let value: T = text.get(start..end)?.parse().ok()?;
        (end <= MAX_NUMBER && value.is_allowed()).then_some((value, end))
    }

    /// Appends space-separated numbers to `values` until it holds `count`, or until anything
    /// unusual comes. The cursor is updated only at the end, so that the loop's state stays in
    /// registers.
    #[inline(always)]
    pub(crate) fn quick_run<T: Number>(
        &mut self,
        values: &mut Vec<T>,
        count: usize,
        range: impl RangeBounds<T>,
    ) {
        if !self.is_quick {
            return;
        }
        let text = self.cursor.unread();
        let mut rest = text;
        let mut last_length = 0;
        while let (Some(window), true) = (quick::window_after_space(rest), values.len() < count) {
            match short_number(window, 1) {
                Some((value, end)) if range.contains(&value) => {
                    values.push(value);
                    rest = &rest[end..];
                    last_length = end - 1;
                }
                _ => break,
            }
        }
        if last_length > 0 {
            let end = text.len() - rest.len();
            let mut position = self.cursor.position;
            position.column += (end - last_length) as u64;
            self.pass(Ahead { position, start: end - last_length }, end);
        }
    }

    /// Tries the fast path after any short gap, and then the slow path.
    #[inline(never)]
    fn value_after_any_gap<T: Number>(
        &mut self,
        name: &dyn Display,
        range: Bounds<T>,
    ) -> Result<T, Error> {
        let ahead = self.window().and_then(|window| quick::after_gap(window, self.cursor.position));
        match ahead.and_then(|ahead| self.quick_value_at(ahead, range)) {
            Some(value) => Ok(value),
            None => self.slow_value(name, range),
        }
    }

    #[cold]
    fn slow_value<T: Number>(&mut self, name: &dyn Display, range: Bounds<T>) -> Result<T, Error> {
        let numeral = self.numeral(name, T::FORM)?;
        self.layout.check_value(name, &numeral)?;
        match numeral.text.parse::<T>() {
            Ok(value) if range.contains(&value) && value.is_allowed() => Ok(value),
            _ => {
                let (least, greatest) = T::LIMITS;
                let low = message::bound(range.start_bound(), Some(&least));
                let high = message::bound(range.end_bound(), Some(&greatest));
                let Numeral { position, written, .. } = &numeral;
                let error =
                    message::out_of_range(*position, name, "a number", (low, high), written);
                Err(error.maybe_help(self.layout.range_help(&numeral)))
            }
        }
    }

    fn numeral(&mut self, name: &dyn Display, form: Form) -> Result<Numeral, Error> {
        let numeral = self.layout.numeral(&mut self.cursor, name, form);
        let numeral = numeral.map_err(|error| self.with_count_help(error))?;
        self.position = numeral.position;
        self.is_quick = self.layout.allows_quick();
        Ok(numeral)
    }
}

#[inline(always)]
fn bounds<T: Number>(range: &impl RangeBounds<T>) -> Bounds<T> {
    (range.start_bound().cloned(), range.end_bound().cloned())
}

/// The number at `start`, and where it ends, if it has up to 19 digits and no exponent.
#[inline(always)]
fn short_number<T: Number>(window: &[u8; WINDOW], start: usize) -> Option<(T, usize)> {
    let is_negative = T::FORM != Form::Unsigned && *window.get(start)? == b'-';
    let (mut digits, mut end) = digits::number_at(window, start + usize::from(is_negative))?;
    let mut scale = 1;
    if T::FORM == Form::Fraction && *window.get(end)? == b'.' {
        let (fraction, fraction_end) = digits::number_at(window, end + 1)?;
        scale = *digits::POWERS_OF_TEN.get(fraction_end - end - 1)?;
        digits = digits.checked_mul(scale)?.checked_add(fraction)?;
        end = fraction_end;
    }
    if !quick::is_space(*window.get(end)?) {
        return None;
    }
    Some((T::from_parts(is_negative, digits, scale)?, end))
}
