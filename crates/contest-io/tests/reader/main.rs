//! Tests of the reader through its public API.

mod accepted;
mod kinds;
mod limits;
mod macros;
mod plain;
mod properties;
mod refused;
mod stdin;

use std::io::{self, Read};

use contest_io::{Error, Reader};

/// Reads a count, and then that many values from 1 to 10^18.
fn read_list(mut input: Reader<impl Read>) -> Result<Vec<u64>, Error> {
    let count = input.number("count", 0..=1_000_000)?;
    input.end_line()?;
    let mut values = Vec::new();
    input.numbers("value", count, 1..=10u64.pow(18), |value| values.push(value))?;
    input.finish()?;
    Ok(values)
}

/// Reads such a list with a lenient reader.
fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<u64>, Error> {
    read_list(Reader::lenient(bytes.as_ref()))
}

/// Gives its bytes in reads of the given sizes, over and over. Size 0 is an interruption.
struct Trickle<'a, I> {
    bytes: &'a [u8],
    sizes: I,
}

fn trickle<'a>(bytes: &'a [u8], sizes: &'a [usize]) -> impl Read + 'a {
    Trickle { bytes, sizes: sizes.iter().copied().chain([1]).cycle() }
}

impl<I: Iterator<Item = usize>> Read for Trickle<'_, I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.sizes.next().unwrap().min(buffer.len()) {
            0 => Err(io::ErrorKind::Interrupted.into()),
            size => self.bytes.read(&mut buffer[..size]),
        }
    }
}

/// The text in UTF-16, after a byte-order mark. `unit` chooses the byte order.
fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(unit).collect()
}
