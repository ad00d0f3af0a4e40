//! The macros `input!`, `read_value!` and `read!`. All three expand to the hidden macro
//! `__grammar`, which parses their declarations.

/// Declares variables, and reads their values from standard input.
///
/// ```no_run
/// use contest_io::{input, marker::{Chars, Usize1}};
///
/// input! { n: usize, roads: [(Usize1, Usize1, i64); n - 1], mut word: Chars }
/// ```
///
/// | Write | To read |
/// |---|---|
/// | `n: usize`, `x: f64` | a number of any type |
/// | `s: String` | a word, which ends at white space |
/// | `s: Chars`, `s: Bytes` | a word, as a `Vec<char>` or a `Vec<u8>` |
/// | `v: Usize1`, `v: Isize1` | a number that counts from 1, less one |
/// | `c: char`, `at: Ipv4Addr` | a word, as any `FromStr` type; see [`Readable`](crate::Readable) |
/// | `p: (i32, String)` | a tuple |
/// | `a: [i64; n]` | a `Vec` of `n` items, which may be tuples or lists; `n` has any integer type |
/// | `a: [i64]` | a count, and then a `Vec` of that many items |
/// | `n: usize in 1..=100` | a value within any kind of range, or a word of such a length |
/// | `mut n: usize`, `_: usize`, `(h, w): (u8, u8)` | a variable that can change, a value that is dropped, or a pattern |
///
/// Any function and any thread may call it, and each call reads its values in one piece. It waits
/// for nothing past the last value's end, so it suits a dialogue. A list grows with the data, so a
/// false count costs no memory.
///
/// All calls share one buffer. So do not also read `std::io::stdin()` yourself, or through a
/// [`Reader`](crate::Reader) of your own: either would miss what is in that buffer.
/// [`lock_stdin`](crate::lock_stdin) lends the shared reader.
///
/// # Panics
///
/// On bad input, with the line, the column and the variable. Items and fields count from 1:
///
/// ```text
/// <stdin>:3:5: roads 2, field 3: expected a whole number, found "4x"
/// ```
#[macro_export]
macro_rules! input {
    ($($variables:tt)*) => {
        let mut _lock = $crate::lock_stdin();
        let _input = &mut *_lock;
        $crate::__grammar!(@variables (_input panics) $($variables)*);
        ::std::mem::drop(_lock);
    };
}

/// Reads one value from standard input, as [`input!`] would.
///
/// ```no_run
/// let total: i64 = contest_io::read_value!([i64; 3]).iter().sum();
/// ```
#[macro_export]
macro_rules! read_value {
    ($($kind:tt)+) => {{
        $crate::input! { next_value: $($kind)+ }
        next_value
    }};
}

/// Declares variables as [`input!`] does, and reads their values from a
/// [`Reader`](crate::Reader) or a mutable reference to one. It passes an error on as `?` does.
/// `Chars` and `Bytes` need no import here.
///
/// ```
/// use contest_io::{read, Error, Reader};
///
/// fn total(text: &str) -> Result<u32, Error> {
///     let mut input = Reader::new(text.as_bytes());
///     read!(input, n: usize, m: usize in 1..=9, rows: [[u32 in 0..=99; m]; n]);
///     input.finish()?;
///     Ok(rows.iter().flatten().sum())
/// }
///
/// assert_eq!(total("2 3  1 2 3  4 5 6"), Ok(21));
/// let error = total("2 3  1 2 3  400 5 6").unwrap_err();
/// assert_eq!(error.message(), r#"rows 2 1: expected a number from 0 to 99, found "400""#);
/// ```
#[macro_export]
macro_rules! read {
    ($input:expr, $($variables:tt)+) => {
        let _input = $input.by_ref();
        $crate::__grammar!(@variables (_input returns) $($variables)+);
    };
}

// Each `@name` is a step of the parser. `$from` is a pair: the reader's variable, and what to do on
// an error (`panics` or `returns`). A `$kind` is what to read: a list, a tuple or a type. Local
// variables start with `_`, so that they do not clash with a user's `static`.
#[doc(hidden)]
#[macro_export]
macro_rules! __grammar {
    (@variables $from:tt) => {};
    (@variables $from:tt $pattern:tt: $($rest:tt)+) => {
        $crate::__grammar!(@next_kind [@let $from $pattern [$pattern]] $($rest)+);
    };
    (@variables $from:tt $first:ident $pattern:tt: $($rest:tt)+) => {
        $crate::__grammar!(@next_kind [@let $from $pattern [$first $pattern]] $($rest)+);
    };
    (@variables $from:tt $($other:tt)+) => {
        compile_error!(concat!("expected `name: Type`, found `", stringify!($($other)+), "`"));
    };
    (@let $from:tt $name:tt [$($pattern:tt)+] $kind:tt $($rest:tt)*) => {
        let $($pattern)+ = $crate::__grammar!(@scope $from @value $from stringify!($name), $kind);
        $crate::__grammar!(@variables $from $($rest)*);
    };

    // Imports `Bytes` and `Chars` for `read!`, so that its users need not.
    (@scope ($input:ident returns) $($value:tt)+) => {{
        #[allow(unused_imports)]
        use $crate::marker::{Bytes, Chars};
        $crate::__grammar!($($value)+)
    }};
    (@scope $from:tt $($value:tt)+) => {
        $crate::__grammar!($($value)+)
    };

    // Takes the first kind and its optional range from a comma-separated list, wraps them in
    // braces, and continues with the step `$then`. Rust does not allow `in` after a `ty` fragment,
    // so a path with a range needs its own rule.
    (@next_kind [$($then:tt)+] $kind:tt $(in $range:expr)? $(, $($rest:tt)*)?) => {
        $crate::__grammar! { $($then)+ {$kind $($range)?} $($($rest)*)? }
    };
    (@next_kind $then:tt $($part:ident)::+ in $($rest:tt)+) => {
        $crate::__grammar! { @join $then $($part)::+, in $($rest)+ }
    };
    (@next_kind $then:tt $kind:ty $(, $($rest:tt)*)?) => {
        $crate::__grammar! { @next_kind $then $kind $(, $($rest)*)? }
    };
    (@join $then:tt $kind:ty, $($rest:tt)+) => {
        $crate::__grammar! { @next_kind $then $kind $($rest)+ }
    };

    (@value $from:tt $name:expr, {[$($list:tt)+]}) => {
        $crate::__grammar!(@item $from $name, [] $($list)+)
    };
    (@value $from:tt $name:expr, {()}) => {
        ()
    };
    (@value $from:tt $name:expr, {($($fields:tt)+)}) => {
        $crate::__grammar!(@next_kind [@tuple $from $name, []] $($fields)+)
    };
    (@value ($input:ident $on_error:tt) $name:expr, {$kind:tt}) => {
        $crate::__grammar!(@try $on_error $crate::__Kind::<$kind>::NEW.read($input, $name))
    };
    (@value ($input:ident $on_error:tt) $name:expr, {$kind:tt $range:expr}) => {
        $crate::__grammar!(@try $on_error
            $crate::__Kind::<$kind>::NEW.read_within($input, $name, $range))
    };

    // Gathers a tuple's kinds in square brackets, and then reads them in order.
    (@tuple $from:tt $name:expr, [$($kinds:tt)*] $kind:tt $($rest:tt)+) => {
        $crate::__grammar!(@next_kind [@tuple $from $name, [$($kinds)* $kind]] $($rest)+)
    };
    (@tuple $from:tt $name:expr, [$($kinds:tt)*] $kind:tt) => {
        $crate::__grammar!(@fields $from $name, $($kinds)* $kind)
    };
    (@fields $from:tt $name:expr, $($kind:tt)+) => {{
        let mut _field = 0;
        ($({
            _field += 1;
            $crate::__grammar!(@value $from $crate::__Name::Field($name, _field), $kind)
        },)+)
    }};

    // Gathers a list's kind in square brackets, up to the `;` before its count.
    (@item $from:tt $name:expr, [$($kind:tt)+]; $count:expr) => {
        $crate::__grammar!(@next_kind [@list $from $name, $count,] $($kind)+)
    };
    (@item $from:tt $name:expr, [$($kind:tt)+]) => {{
        let _count = $crate::__grammar!(@value $from $crate::__Name::Length($name), {usize});
        $crate::__grammar!(@item $from $name, [$($kind)+]; _count)
    }};
    (@item $from:tt $name:expr, [$($kind:tt)*] $next:tt $($rest:tt)*) => {
        $crate::__grammar!(@item $from $name, [$($kind)* $next] $($rest)*)
    };
    (@list ($input:ident $on_error:tt) $name:expr, $count:expr, $kind:tt) => {{
        let (mut _items, _count) =
            $crate::__grammar!(@try $on_error $crate::__start_list($input, $name, 0..$count));
        while _items.len() < _count {
            let _name = $crate::__Name::Item($name, _items.len() + 1);
            _items.push($crate::__grammar!(@value ($input $on_error) _name, $kind));
            $crate::__grammar!(@run $input _items _count $kind);
        }
        _items
    }};

    // After each item of a list, a fast path may read many more at once. Lists of lists and of
    // tuples have no such path.
    (@run $input:ident $items:ident $count:ident {[$($list:tt)+]}) => {};
    (@run $input:ident $items:ident $count:ident {($($fields:tt)*)}) => {};
    (@run $input:ident $items:ident $count:ident {$kind:tt}) => {
        $crate::__grammar!(@run $input $items $count {$kind ..})
    };
    (@run $input:ident $items:ident $count:ident {$kind:tt $range:expr}) => {
        $crate::__Kind::<$kind>::NEW.read_run($input, &mut $items, $count, $range)
    };

    (@try panics $result:expr) => {
        $crate::__or_panic($result)
    };
    (@try returns $result:expr) => {
        $result?
    };
}
