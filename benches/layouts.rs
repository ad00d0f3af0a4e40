//! The inputs of ordinary problems, each read as an ordinary program would: by us with every
//! check, and by `std` and `proconio` with none. Each reader returns a sum of what it read.

use std::hint::black_box;
use std::ops::RangeInclusive;
use std::str::SplitAsciiWhitespace;

use contest_io::{Error, Reader, read};
use proconio::input;
use proconio::marker::Bytes;
use proconio::source::once::OnceSource;
use rand::RngExt;

use crate::inputs::rng;
use crate::readers::Contender;

const VALUES: usize = 200_000;
const ROW_LENGTH: usize = 20;
const GRID_SIDE: usize = 1000;
const BILLION: i64 = 1_000_000_000;

/// A kind of input, and the ways to read it.
pub struct InputLayout {
    pub name: &'static str,
    pub make_text: fn() -> Vec<u8>,
    pub readers: &'static [Contender],
}

const PAIRS: &[Contender] = &[
    ("ours", our_pairs),
    ("read!", macro_pairs),
    ("std", std_pairs),
    ("proconio", proconio_pairs),
];

pub const ALL: [InputLayout; 7] = [
    InputLayout { name: "pairs-to-200000", make_text: || numbers(2, 1, 200_000), readers: PAIRS },
    InputLayout { name: "pairs-to-10^9", make_text: || numbers(2, 1, BILLION), readers: PAIRS },
    InputLayout {
        name: "list-of-pairs",
        make_text: || numbers(2, 1, 200_000),
        readers: &[("ours", our_list), ("std", std_list), ("proconio", proconio_list)],
    },
    InputLayout {
        name: "rows-of-20",
        make_text: || numbers(ROW_LENGTH, 1, BILLION),
        readers: &[
            ("ours", our_rows),
            ("read!", macro_rows),
            ("std", std_rows),
            ("proconio", proconio_rows),
        ],
    },
    InputLayout {
        name: "signed",
        make_text: || numbers(VALUES, -BILLION, BILLION),
        readers: &[
            ("ours", our_signed),
            ("read!", macro_signed),
            ("std", std_signed),
            ("proconio", proconio_signed),
        ],
    },
    InputLayout {
        name: "words",
        make_text: || lines(VALUES, 1..=12, b"abcdefghijklmnopqrstuvwxyz"),
        readers: &[
            ("ours", our_words),
            ("read!", macro_words),
            ("std", std_words),
            ("proconio", proconio_words),
        ],
    },
    InputLayout {
        name: "grid",
        make_text: || lines(GRID_SIDE, GRID_SIDE..=GRID_SIDE, b".#"),
        readers: &[("ours", our_grid), ("std", std_grid), ("proconio", proconio_grid)],
    },
];

/// `VALUES` random numbers from `low` to `high`, with `per_line` on each line.
fn numbers(per_line: usize, low: i64, high: i64) -> Vec<u8> {
    let mut rng = rng();
    let mut text = String::new();
    for number in 1..=VALUES {
        text += &rng.random_range(low..=high).to_string();
        text.push(if number % per_line == 0 { '\n' } else { ' ' });
    }
    text.into()
}

/// `count` lines of random letters, each of a random length.
fn lines(count: usize, lengths: RangeInclusive<usize>, letters: &[u8]) -> Vec<u8> {
    let mut rng = rng();
    let mut text = Vec::new();
    for _ in 0..count {
        for _ in 0..rng.random_range(lengths.clone()) {
            text.push(letters[rng.random_range(0..letters.len())]);
        }
        text.push(b'\n');
    }
    text
}

// Each `with_` function sets up one way of reading, calls `read` `rounds` times, and sums the
// results.

fn with_reader(text: &[u8], rounds: usize, read: impl Fn(&mut Reader<&[u8]>) -> u64) -> u64 {
    let mut input = Reader::new(text);
    let sum = (0..rounds).fold(0, |sum: u64, _| sum.wrapping_add(read(&mut input)));
    input.finish().unwrap();
    sum
}

fn with_macro(
    text: &[u8],
    rounds: usize,
    read: impl Fn(&mut Reader<&[u8]>) -> Result<u64, Error>,
) -> u64 {
    with_reader(text, rounds, |input| read(input).unwrap())
}

fn with_std(text: &[u8], rounds: usize, read: impl Fn(&mut SplitAsciiWhitespace) -> u64) -> u64 {
    let mut words = str::from_utf8(text).unwrap().split_ascii_whitespace();
    (0..rounds).fold(0, |sum, _| sum.wrapping_add(read(&mut words)))
}

fn with_proconio(text: &[u8], rounds: usize, read: impl Fn(&mut OnceSource<&[u8]>) -> u64) -> u64 {
    let mut source = OnceSource::new(text);
    (0..rounds).fold(0, |sum, _| sum.wrapping_add(read(&mut source)))
}

fn our_pairs(text: &[u8]) -> u64 {
    let max = BILLION as u64;
    with_reader(text, VALUES / 2, |input| {
        input.value("from", 1..=max).unwrap() ^ input.value("to", 1..=max).unwrap()
    })
}

fn macro_pairs(text: &[u8]) -> u64 {
    with_macro(text, VALUES / 2, |input| {
        read!(input, a: u64, b: u64);
        Ok(a ^ b)
    })
}

fn std_pairs(text: &[u8]) -> u64 {
    let next = |words: &mut SplitAsciiWhitespace| words.next().unwrap().parse::<u64>().unwrap();
    with_std(text, VALUES / 2, |words| next(words) ^ next(words))
}

fn proconio_pairs(text: &[u8]) -> u64 {
    with_proconio(text, VALUES / 2, |mut source| {
        input! { from &mut source, a: u64, b: u64 }
        a ^ b
    })
}

fn sum_pairs(pairs: Vec<(u64, u64)>) -> u64 {
    black_box(pairs).iter().map(|(a, b)| a ^ b).sum()
}

fn our_list(text: &[u8]) -> u64 {
    with_macro(text, 1, |input| {
        read!(input, pairs: [(u64, u64); VALUES / 2]);
        Ok(sum_pairs(pairs))
    })
}

fn std_list(text: &[u8]) -> u64 {
    let next = |words: &mut SplitAsciiWhitespace| words.next().unwrap().parse::<u64>().unwrap();
    with_std(text, 1, |words| {
        sum_pairs((0..VALUES / 2).map(|_| (next(words), next(words))).collect())
    })
}

fn proconio_list(text: &[u8]) -> u64 {
    with_proconio(text, 1, |mut source| {
        input! { from &mut source, pairs: [(u64, u64); VALUES / 2] }
        sum_pairs(pairs)
    })
}

fn sum_row(row: Vec<u64>) -> u64 {
    black_box(row).iter().sum()
}

fn our_rows(text: &[u8]) -> u64 {
    with_reader(text, VALUES / ROW_LENGTH, |input| {
        sum_row(input.values("cell", ROW_LENGTH, 1..=BILLION as u64).unwrap())
    })
}

fn macro_rows(text: &[u8]) -> u64 {
    with_macro(text, VALUES / ROW_LENGTH, |input| {
        read!(input, row: [u64; ROW_LENGTH]);
        Ok(sum_row(row))
    })
}

fn std_rows(text: &[u8]) -> u64 {
    with_std(text, VALUES / ROW_LENGTH, |words| {
        sum_row((0..ROW_LENGTH).map(|_| words.next().unwrap().parse().unwrap()).collect())
    })
}

fn proconio_rows(text: &[u8]) -> u64 {
    with_proconio(text, VALUES / ROW_LENGTH, |mut source| {
        input! { from &mut source, row: [u64; ROW_LENGTH] }
        sum_row(row)
    })
}

fn our_signed(text: &[u8]) -> u64 {
    with_reader(text, VALUES, |input| input.value("height", -BILLION..=BILLION).unwrap() as u64)
}

fn macro_signed(text: &[u8]) -> u64 {
    with_macro(text, VALUES, |input| {
        read!(input, height: i64);
        Ok(height as u64)
    })
}

fn std_signed(text: &[u8]) -> u64 {
    with_std(text, VALUES, |words| words.next().unwrap().parse::<i64>().unwrap() as u64)
}

fn proconio_signed(text: &[u8]) -> u64 {
    with_proconio(text, VALUES, |mut source| {
        input! { from &mut source, height: i64 }
        height as u64
    })
}

fn our_words(text: &[u8]) -> u64 {
    with_reader(text, VALUES, |input| black_box(input.word("name", 1..=20).unwrap()).len() as u64)
}

fn macro_words(text: &[u8]) -> u64 {
    with_macro(text, VALUES, |input| {
        read!(input, name: String);
        Ok(black_box(name).len() as u64)
    })
}

fn std_words(text: &[u8]) -> u64 {
    with_std(text, VALUES, |words| black_box(words.next().unwrap().to_string()).len() as u64)
}

fn proconio_words(text: &[u8]) -> u64 {
    with_proconio(text, VALUES, |mut source| {
        input! { from &mut source, name: String }
        black_box(name).len() as u64
    })
}

fn sum_row_ends(grid: Vec<Vec<u8>>) -> u64 {
    black_box(grid).iter().map(|row| u64::from(row[0]) + u64::from(row[GRID_SIDE - 1])).sum()
}

fn our_grid(text: &[u8]) -> u64 {
    with_reader(text, 1, |input| {
        sum_row_ends(input.grid("map", GRID_SIDE, GRID_SIDE, ".#").unwrap())
    })
}

fn std_grid(text: &[u8]) -> u64 {
    with_std(text, 1, |words| sum_row_ends(words.map(|row| row.as_bytes().to_vec()).collect()))
}

fn proconio_grid(text: &[u8]) -> u64 {
    with_proconio(text, 1, |mut source| {
        input! { from &mut source, grid: [Bytes; GRID_SIDE] }
        sum_row_ends(grid)
    })
}
