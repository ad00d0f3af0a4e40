//! The kinds of bug that we can point out on a line of a contestant's program.

/// A kind of bug, in any programming language. It is recognised from a traceback, a run-time check
/// or a compiler's warning.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub enum Fault {
    /// A condition has `=` where `==` was meant.
    AssignmentAsCondition,
    /// The line uses memory that is not the program's.
    BadAddress,
    /// A string cannot be parsed as a number.
    Conversion,
    /// A crash that fits no other variant.
    Crash,
    /// A division or a remainder has 0 as its divisor.
    DivisionByZero,
    /// An element is taken from an empty collection.
    Empty,
    /// A format such as `%d` does not match its variable.
    Format,
    /// An index is outside its array or string.
    Index,
    /// The line reads more than the input holds.
    InputEnded,
    /// A dictionary or a map lacks the requested key.
    Key,
    /// An allocation fails.
    Memory,
    /// A file is opened that does not exist.
    MissingFile,
    /// A name is not defined.
    Name,
    /// A function can end without returning its value.
    NoReturn,
    /// A null reference, or `None`, is used as a value.
    Null,
    /// A number stands where an address is needed, as in `scanf` without `&`.
    NumberAsPointer,
    /// A result does not fit its integer type.
    Overflow,
    /// An array, a string or a pointer is used as a number.
    PointerAsNumber,
    /// Pascal's range check error, which can mean either an index or a value out of range.
    Range,
    /// The recursion is deeper than Python allows.
    RecursionLimit,
    /// The recursion is too deep, or a local array is too large.
    StackOverflow,
    /// The program was on this line when its time ran out.
    TimeRanOut,
    /// An operation cannot take values of these types.
    Type,
    /// A variable is used before it has a value.
    Uninitialised,
    /// An unpacking assignment, as in Python's `a, b = ...`, gets too many or too few values.
    Unpack,
}

impl Fault {
    /// The key of the translated message that explains the fault.
    pub fn key(self) -> &'static str {
        match self {
            Fault::AssignmentAsCondition => "fault-assignment-as-condition",
            Fault::BadAddress => "fault-bad-address",
            Fault::Conversion => "fault-conversion",
            Fault::Crash => "fault-crash",
            Fault::DivisionByZero => "fault-division-by-zero",
            Fault::Empty => "fault-empty",
            Fault::Format => "fault-format",
            Fault::Index => "fault-index",
            Fault::InputEnded => "fault-input-ended",
            Fault::Key => "fault-key",
            Fault::Memory => "fault-memory",
            Fault::MissingFile => "fault-missing-file",
            Fault::Name => "fault-name",
            Fault::NoReturn => "fault-no-return",
            Fault::Null => "fault-null",
            Fault::NumberAsPointer => "fault-number-as-pointer",
            Fault::Overflow => "fault-overflow",
            Fault::PointerAsNumber => "fault-pointer-as-number",
            Fault::Range => "fault-range",
            Fault::RecursionLimit => "fault-recursion-limit",
            Fault::StackOverflow => "fault-stack-overflow",
            Fault::TimeRanOut => "fault-time-ran-out",
            Fault::Type => "fault-type",
            Fault::Uninitialised => "fault-uninitialised",
            Fault::Unpack => "fault-unpack",
        }
    }
}
