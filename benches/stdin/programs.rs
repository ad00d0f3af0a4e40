//! Programs that read an ordinary input, and print a sum of all that they read.

use crate::reader::input;
use crate::reader::marker::{Bytes, Chars, Usize1};

/// Runs the program that the first argument names.
pub fn run() {
    let sum = match std::env::args().nth(1).as_deref() {
        Some("list") => list(),
        Some("edges") => edges(),
        Some("queries") => queries(),
        Some("words") => words(),
        Some("chars") => chars(),
        Some("bytes") => bytes(),
        Some("fractions") => fractions(),
        name => panic!("there is no program {name:?}"),
    };
    println!("{sum}");
}

fn list() -> i64 {
    input! { n: usize, values: [i64; n] }
    values.iter().sum()
}

fn edges() -> i64 {
    input! { m: usize, edges: [(Usize1, Usize1, i64); m] }
    edges.iter().map(|&(from, to, weight)| (from ^ to) as i64 + weight).sum()
}

fn queries() -> i64 {
    input! { q: usize }
    let mut sum = 0;
    for _ in 0..q {
        input! { kind: u8, left: i64, right: i64 }
        sum += if kind == 1 { left } else { right };
    }
    sum
}

fn words() -> i64 {
    input! { n: usize, words: [String; n] }
    words.iter().map(|word| word.len() as i64 + i64::from(word.as_bytes()[0])).sum()
}

fn chars() -> i64 {
    input! { height: usize, rows: [Chars; height] }
    rows.iter().map(|row| row.iter().filter(|&&cell| cell == '#').count() as i64).sum()
}

fn bytes() -> i64 {
    input! { height: usize, rows: [Bytes; height] }
    rows.iter().map(|row| row.iter().filter(|&&cell| cell == b'#').count() as i64).sum()
}

fn fractions() -> i64 {
    input! { n: usize, points: [(f64, f64); n] }
    points.iter().fold(0, |sum, (x, y)| sum ^ (x.to_bits() ^ y.to_bits()) as i64)
}
