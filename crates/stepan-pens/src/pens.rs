//! Computes which pen runs dry first, without simulating the days. A turn is a day on which a given
//! pen is taken, and a round is seven consecutive turns of one pen.

use std::fmt;

use crate::error::{Error, ErrorKind};
use crate::limits::{ACCEPTED_INK, ACCEPTED_PENS};

/// Finds the pen that runs dry first, given each pen's ink in millilitres.
/// It takes O(n) time and O(1) memory.
///
/// # Errors
///
/// Unless there are 1 to 10^8 pens, each with 1 to 10^18 ml.
///
/// ```
/// assert_eq!(stepan_pens::first_empty([5, 4, 5, 4, 4])?.pen_number(), 5);
/// # Ok::<(), stepan_pens::Error>(())
/// ```
pub fn first_empty(inks: impl IntoIterator<Item = u64>) -> Result<EmptyPen, Error> {
    let mut contenders = Contenders::new();
    for ink in inks {
        let pen_number = contenders.pens + 1;
        if !ACCEPTED_PENS.contains(&pen_number) {
            return Err(Error(ErrorKind::TooManyPens));
        }
        if !ACCEPTED_INK.contains(&ink) {
            return Err(Error(ErrorKind::Ink { pen_number, ink }));
        }
        contenders.add(ink);
    }
    contenders.first_empty()
}

/// The only pens that can run dry first: the first pen with the least ink in each of seven classes.
/// A pen's class is its index modulo 7, and the arrays are indexed by class.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Contenders {
    /// How many pens have been added.
    pub(crate) pens: u64,
    next_class: usize,
    least_ink: [u64; 7],
    /// The index of each class's contender.
    index: [u64; 7],
}

impl Contenders {
    pub(crate) fn new() -> Self {
        Contenders { pens: 0, next_class: 0, least_ink: [u64::MAX; 7], index: [0; 7] }
    }

    #[inline]
    pub(crate) fn add(&mut self, ink: u64) {
        let class = self.next_class;
        if ink < self.least_ink[class] {
            self.least_ink[class] = ink;
            self.index[class] = self.pens;
        }
        self.next_class = if class == 6 { 0 } else { class + 1 };
        self.pens += 1;
    }

    /// Each contender that ever runs dry, with the ink it started with.
    pub(crate) fn last_days(&self) -> impl Iterator<Item = (EmptyPen, u64)> + '_ {
        (0..self.pens.min(7) as usize).filter_map(move |class| {
            let index = self.index[class];
            let ink = self.least_ink[class];
            let day_index = last_day(self.pens, index, ink)?;
            Some((EmptyPen { index, day_index }, ink))
        })
    }

    pub(crate) fn first_empty(&self) -> Result<EmptyPen, Error> {
        // The first pen starts on a Monday, so if it exists it does run dry.
        let pens = self.last_days().map(|(pen, _)| pen);
        pens.min().ok_or(Error(ErrorKind::NoPens))
    }
}

/// Returns the day on which pen `index` of `pens` runs dry, or `None` if it gets only Sundays.
/// Pens, turns and days count from 0.
fn last_day(pens: u64, index: u64, ink: u64) -> Option<u128> {
    let day = |turn: u64| u128::from(index) + u128::from(turn) * u128::from(pens);
    let uses_ink = |&turn: &u64| Weekday::of(day(turn)) != Weekday::Sunday;
    // Seven turns cost 6 ml or, if 7 divides the number of pens, 7 ml or none.
    let round_cost = (0..7).filter(uses_ink).count() as u64;
    // Count the whole rounds before the last millilitre is used. Dividing all of `ink` would be
    // wrong, because a round may end with a Sunday on which the pen is already empty.
    let rounds = (ink - 1).checked_div(round_cost)?;
    let turn = (0..7).filter(uses_ink).nth(((ink - 1) % round_cost) as usize)?;
    Some(day(7 * rounds + turn))
}

/// A pen, and the day on which it runs dry. Earlier days sort first.
///
/// ```
/// let empty = stepan_pens::first_empty([3, 3, 3])?;
/// assert_eq!((empty.pen_number(), empty.day_number()), (2, 8));
/// assert_eq!(empty.weekday(), stepan_pens::Weekday::Monday);
/// assert_eq!(format!("{empty:?}"), "EmptyPen { pen: 2, day: 8 }");
/// # Ok::<(), stepan_pens::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EmptyPen {
    day_index: u128,
    index: u64,
}

impl EmptyPen {
    /// The pen, counted from 1.
    pub fn pen_number(self) -> u64 {
        self.index + 1
    }

    /// The day, counted from 1. Day 1 is a Monday.
    pub fn day_number(self) -> u128 {
        self.day_index + 1
    }

    /// That day's weekday. It is never Sunday.
    pub fn weekday(self) -> Weekday {
        Weekday::of(self.day_index)
    }
}

impl fmt::Debug for EmptyPen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EmptyPen")
            .field("pen", &self.pen_number())
            .field("day", &self.day_number())
            .finish()
    }
}

impl fmt::Display for EmptyPen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("pen {} on day {}", self.pen_number(), self.day_number()))
    }
}

/// A day of the week. Monday sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Weekday {
    Monday,
    Tuesday,
    Wednesday,
    Thursday,
    Friday,
    Saturday,
    Sunday,
}

impl Weekday {
    /// The weekday of a day that is counted from 0.
    pub(crate) fn of(day_index: u128) -> Weekday {
        use self::Weekday::*;
        [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday][(day_index % 7) as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
            [self as usize]
    }
}

impl fmt::Display for Weekday {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
