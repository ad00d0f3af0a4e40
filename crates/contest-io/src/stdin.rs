//! The one reader of standard input that `input!` uses.

use std::cell::Cell;
use std::io::{self, Stdin};
use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard};

use crate::error::Error;
use crate::reader::Reader;

static READER: Mutex<Option<Reader<Stdin>>> = Mutex::new(None);

thread_local! {
    /// Whether this thread holds the lock on `READER`. Locking it again would deadlock.
    static IS_LOCKED_HERE: Cell<bool> = const { Cell::new(false) };
}

/// Locks and returns the reader that [`input!`](crate::input) uses, for reads that the macro cannot
/// express. Other threads wait until the guard is dropped.
///
/// ```no_run
/// contest_io::input! { house: u32 }
/// let street = contest_io::lock_stdin().rest_of_line("street", 1..)?;
/// # Ok::<(), contest_io::Error>(())
/// ```
///
/// # Panics
///
/// If this thread holds the reader already, or if a thread has panicked while holding it.
#[inline]
#[track_caller]
pub fn lock_stdin() -> impl DerefMut<Target = Reader<Stdin>> {
    if IS_LOCKED_HERE.with(Cell::get) {
        panic!("standard input is being read already: finish one input! before the next begins");
    }
    let mut guard = match READER.lock() {
        Ok(guard) => guard,
        Err(_) => panic!("standard input cannot be read on, since an earlier input! has failed"),
    };
    if guard.is_none() {
        *guard = Some(Reader::new(io::stdin()));
    }
    IS_LOCKED_HERE.with(|is_locked| is_locked.set(true));
    Lock(guard)
}

/// Whether standard input has only white space left, as [`Reader::is_at_end`] tells.
///
/// ```no_run
/// while !contest_io::is_stdin_empty() {
///     contest_io::input! { a: i64, b: i64 }
///     println!("{}", a + b);
/// }
/// ```
///
/// # Panics
///
/// If the input cannot be read.
#[track_caller]
pub fn is_stdin_empty() -> bool {
    or_panic(lock_stdin().is_at_end())
}

/// Unwraps a result for `input!`. The panic reports the caller's line, and not a line of this
/// crate.
#[inline(always)]
#[track_caller]
pub fn or_panic<T>(result: Result<T, Error>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => fail(error),
    }
}

#[cold]
#[track_caller]
fn fail(error: Error) -> ! {
    panic!("{}", error.report("<stdin>"))
}

/// The guard that `lock_stdin` returns. Dropping it also clears `IS_LOCKED_HERE`.
struct Lock(MutexGuard<'static, Option<Reader<Stdin>>>);

impl Deref for Lock {
    type Target = Reader<Stdin>;

    fn deref(&self) -> &Reader<Stdin> {
        self.0.as_ref().expect("lock_stdin has made the reader")
    }
}

impl DerefMut for Lock {
    #[inline]
    fn deref_mut(&mut self) -> &mut Reader<Stdin> {
        self.0.as_mut().expect("lock_stdin has made the reader")
    }
}

impl Drop for Lock {
    #[inline]
    fn drop(&mut self) {
        IS_LOCKED_HERE.with(|is_locked| is_locked.set(false));
    }
}
