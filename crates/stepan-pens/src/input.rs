//! Reads the pens' amounts of ink, and finds the pen that runs dry first.

use std::fmt;
use std::io::Read;

use crate::limits::{ACCEPTED_INK, ACCEPTED_PENS, INK, PENS};
use crate::pens::{Contenders, EmptyPen};
use crate::{InputError, Reader};

/// If the first pen runs dry within this many days, the explanation lists every day.
pub(crate) const SHORT_RUN: u64 = 35;

/// Reads `n` and then `n` amounts of ink, and answers in constant memory.
///
/// ```
/// let mut input = stepan_pens::Reader::new("5\n5 4 5 4 4\n".as_bytes());
/// assert_eq!(stepan_pens::solve(&mut input)?.to_string(), "5");
/// # Ok::<(), stepan_pens::InputError>(())
/// ```
pub fn solve(input: &mut Reader<impl Read>) -> Result<Answer, InputError> {
    let pens_range = if input.is_strict() { PENS } else { ACCEPTED_PENS };
    let ink_range = if input.is_strict() { INK } else { ACCEPTED_INK };
    let pens = input.number("number of pens", pens_range)?;
    input.set_count_help(format_args!(
        "the number of pens is {pens}: give one amount of ink for each, and nothing more"
    ));
    input.end_line()?;
    let mut contenders = Contenders::new();
    let mut first_inks = [0; SHORT_RUN as usize];
    input.numbers("ink of pen", pens, ink_range, |ink| {
        if let Some(slot) = first_inks.get_mut(contenders.pens as usize) {
            *slot = ink;
        }
        contenders.add(ink);
    })?;
    input.finish()?;
    let empty =
        contenders.first_empty().map_err(|error| InputError::new(input.position(), error))?;
    Ok(Answer { empty, contenders, first_inks })
}

/// The answer to one input. It displays as the judge expects it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(dead_code)] // Only `explain` reads the last two fields, and it is optional.
pub struct Answer {
    empty: EmptyPen,
    /// The pens, at most seven, that could be the first to run dry.
    pub(crate) contenders: Contenders,
    /// The ink of the first `SHORT_RUN` pens. A day-by-day explanation never reaches a later pen.
    pub(crate) first_inks: [u64; SHORT_RUN as usize],
}

impl Answer {
    /// The pen that runs dry first.
    pub fn first_empty(&self) -> EmptyPen {
        self.empty
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.empty.pen_number().fmt(f)
    }
}
