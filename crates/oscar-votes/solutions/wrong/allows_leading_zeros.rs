//! WA: It allows a count with a leading zero, such as 01.

use std::io::Read;
use std::num::ParseIntError;

pub fn answer(input: &str) -> Result<i32, ParseIntError> {
    let words: Vec<&str> = input.split_whitespace().collect();
    let (total, digits): (u64, &str) = (words[0].parse()?, words[1]);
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
        // The mistake: only the value is checked.
        if piece.len() > 9 || piece.bytes().all(|digit| digit == b'0') {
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
