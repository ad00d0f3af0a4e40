//! Reads the numbers and the strings that a solution mentions, for generated tests to aim at.

use std::path::Path;

use anyhow::Result;
use contest_problem::{JuryProgram, Mentions};
use contest_run::languages;
use contest_run::tokens::{Syntax, Token, tokens};

const DIVISIONS: [&str; 8] = ["%", "/", "//", "%=", "/=", "//=", "mod", "div"];

pub fn in_program(program: &JuryProgram) -> Result<Mentions> {
    let syntax = languages::of(Path::new(&program.main), false)
        .map_or(Syntax::C, |language| language.syntax);
    let source = program.source().map(|source| source.text()).transpose()?;
    Ok(in_source(syntax, &source.unwrap_or_default()))
}

pub fn in_source(syntax: Syntax, source: &str) -> Mentions {
    let tokens: Vec<Token> = tokens(syntax, source).collect();
    let mut mentions = Mentions::default();
    for (at, token) in tokens.iter().enumerate() {
        if token.is_string() {
            let text = token.text.trim_matches(['"', '\'']);
            mentions.numbers.extend(number(text));
            mentions.texts.push(text.into());
        }
        let Some(own) = number(token.text) else { continue };
        let folded = folded(&tokens[at..]);
        let mut before = tokens[..at].iter().rev().map(|token| token.text.to_lowercase());
        if before.find(|text| text != "(").is_some_and(|text| DIVISIONS.contains(&&*text)) {
            mentions.divisors.push(folded.clone().unwrap_or(own.clone()));
        }
        mentions.numbers.push(own);
        mentions.numbers.extend(folded);
    }
    mentions
}

/// In plain digits, if it is a literal such as `85`, `37.5`, `1e9`, `1_000` or `100LL`.
fn number(word: &str) -> Option<String> {
    if !word.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let plain = word.replace('_', "");
    let plain = plain.trim_end_matches(['l', 'L', 'u', 'U', 'f']);
    match plain.parse::<u64>() {
        Ok(whole) => Some(whole.to_string()),
        Err(_) => Some(plain.parse::<f64>().ok()?.to_string()),
    }
}

/// The value of `24 * 60 * 60` or `10 ** 6`, if the tokens start with such a thing.
fn folded(tokens: &[Token]) -> Option<String> {
    let whole = |token: &Token| number(token.text)?.parse::<u64>().ok();
    let first = whole(&tokens[0])?;
    let mut value = first;
    for pair in tokens[1..].chunks_exact(2) {
        value = match (pair[0].text, whole(&pair[1])) {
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
