//! Extracts the number and string literals ("mentions") from the source of the jury's solution. The
//! solution's behaviour often changes at those values, so test generation tries inputs near them.

use std::path::Path;

use anyhow::Result;
use contest_problem::{JuryProgram, Mentions};
use contest_run::languages;
use contest_run::tokens::{Syntax, Token, tokens};

const DIVISION_OPERATORS: [&str; 8] = ["%", "/", "//", "%=", "/=", "//=", "mod", "div"];

/// Returns the literals in the main source of `program`. An unknown language is tokenised as C.
pub fn in_program(program: &JuryProgram) -> Result<Mentions> {
    let language = languages::of(Path::new(&program.main), false);
    let syntax = language.map_or(Syntax::C, |language| language.syntax);
    match program.source() {
        Some(source) => Ok(in_source(syntax, &source.text()?)),
        None => Ok(Mentions::default()),
    }
}

fn in_source(syntax: Syntax, source: &str) -> Mentions {
    let tokens: Vec<Token> = tokens(syntax, source).collect();
    let mut mentions = Mentions::default();
    for (index, token) in tokens.iter().enumerate() {
        if token.is_string() {
            let text = token.text.trim_matches(['"', '\'']);
            // A string such as "8" counts as a number too.
            mentions.numbers.extend(number_literal(text));
            mentions.texts.push(text.into());
        }
        let Some(literal) = number_literal(token.text) else { continue };
        let product = fold_constants(&tokens[index..]);
        if ends_with_division(&tokens[..index]) {
            mentions.divisors.push(product.as_ref().unwrap_or(&literal).clone());
        }
        mentions.numbers.push(literal);
        mentions.numbers.extend(product);
    }
    mentions
}

/// Whether `tokens` ends with a division or remainder operator, ignoring any `(` after it. The
/// number that follows is then a divisor.
fn ends_with_division(tokens: &[Token]) -> bool {
    let operator = tokens.iter().rev().find(|token| token.text != "(");
    operator.is_some_and(|token| DIVISION_OPERATORS.contains(&token.text.to_lowercase().as_str()))
}

/// Parses a number literal and returns it in plain decimal form: `1e3`, `1_000` and `1000LL` all
/// give `1000`. Returns `None` if `word` is not a number.
fn number_literal(word: &str) -> Option<String> {
    if !word.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let plain = word.replace('_', "");
    let plain = plain.trim_end_matches(['l', 'L', 'u', 'U', 'f']);
    match plain.parse::<u64>() {
        Ok(integer) => Some(integer.to_string()),
        Err(_) => Some(plain.parse::<f64>().ok()?.to_string()),
    }
}

fn integer_literal(token: &Token) -> Option<u64> {
    number_literal(token.text)?.parse().ok()
}

/// Evaluates the integer products and powers at the start of `tokens`, from left to right, as in
/// `24 * 60 * 60` or `10 ** 6`. Returns `None` if the result is just the first literal, or
/// overflows.
fn fold_constants(tokens: &[Token]) -> Option<String> {
    let first = integer_literal(&tokens[0])?;
    let mut value = first;
    for [operator, operand] in tokens[1..].as_chunks().0 {
        value = match (operator.text, integer_literal(operand)) {
            ("*", Some(factor)) => value.checked_mul(factor)?,
            ("**", Some(power)) => value.checked_pow(power.try_into().ok()?)?,
            _ => break,
        };
    }
    if value == first { None } else { Some(value.to_string()) }
}

#[test]
fn literals_are_read_and_comments_are_not() {
    let source = "x = n % (24 * 60) + 1e3  # 77\nif s == 'ab' and t > 37.5: print(n // 10, '8')";
    let Mentions { numbers, divisors, texts } = in_source(Syntax::Python, source);
    assert_eq!(numbers, ["24", "1440", "60", "1000", "37.5", "10", "8"]);
    assert_eq!(divisors, ["1440", "10"]);
    assert_eq!(texts, ["ab", "8"]);
}
