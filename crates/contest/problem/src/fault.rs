/// What a traceback, a check or a warning says is wrong with a line, in any language.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub enum Fault {
    AssignmentAsCondition,
    BadAddress,
    Conversion,
    /// Any that we have no better word for.
    Crash,
    DivisionByZero,
    Empty,
    Format,
    Index,
    InputEnded,
    Key,
    Memory,
    MissingFile,
    Name,
    NoReturn,
    Null,
    NumberAsPointer,
    Overflow,
    PointerAsNumber,
    /// Pascal's one error for both an index and a value.
    Range,
    RecursionLimit,
    StackOverflow,
    /// It is where the program was when its time ran out.
    TimeRanOut,
    Type,
    Uninitialised,
    Unpack,
}

impl Fault {
    /// The key of its sentence.
    pub fn key(self) -> String {
        format!("fault-{self:?}")
    }
}
