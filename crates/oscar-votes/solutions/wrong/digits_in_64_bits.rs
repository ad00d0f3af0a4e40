//! RE: It reads the digits into a 64-bit integer, which holds only 19 or 20 of the 45 there
//! can be.

use std::io::Read;
use std::num::ParseIntError;

pub fn answer(input: &str) -> Result<i32, ParseIntError> {
    let numbers: Vec<u64> = input.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let (total, digits) = (numbers[0], &numbers[1].to_string()); // The mistake.
    let mut leaders = Vec::new();
    cut(digits, total, &[], &mut leaders)?;
    Ok(if leaders.iter().all(|&other| other == leaders[0]) { leaders[0] } else { -1 })
}

/// Adds the leader of every split that goes on from `counts`.
fn cut(
    digits: &str,
    votes: u64,
    counts: &[u64],
    leaders: &mut Vec<i32>,
) -> Result<(), ParseIntError> {
    if counts.len() == 5 {
        if digits.is_empty() && votes == 0 {
            leaders.push(leader(counts));
        }
        return Ok(());
    }
    for length in 1..=digits.len() {
        let (piece, rest) = digits.split_at(length);
        if piece.len() > 9 || piece.starts_with('0') {
            continue;
        }
        let count: u64 = piece.parse()?;
        if count <= votes {
            cut(rest, votes - count, &[counts, &[count]].concat(), leaders)?;
        }
    }
    Ok(())
}

fn leader(counts: &[u64]) -> i32 {
    let most = counts.iter().max().unwrap();
    let mut leaders = (1..6).filter(|&i| counts[i as usize - 1] == *most);
    leaders.next().filter(|_| leaders.next().is_none()).unwrap_or(-1)
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    println!("{}", answer(&input).unwrap());
}
