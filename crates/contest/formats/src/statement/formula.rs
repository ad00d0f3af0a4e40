//! The little TeX that statements need, so that it can be shown without TeX too.

use std::iter::Peekable;
use std::str::Chars;

use anyhow::{Context, Result, bail};

/// Each command, and how it looks.
const COMMANDS: &str = "le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ ldots … dots … cdot · times × pm ± to → in ∈ sum Σ \
    lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ bmod mod min min max max gcd gcd log log { { } } % % , \u{a0}";

pub struct Formula {
    pub source: String,
    pub atoms: Vec<Atom>,
}

pub enum Atom {
    Letter(char),
    Symbol(String),
    Above(Vec<Atom>),
    Below(Vec<Atom>),
}

impl Formula {
    pub fn parse(source: &str) -> Result<Formula> {
        let mut rest = source.chars().peekable();
        let mut atoms = Vec::new();
        while rest.peek().is_some() {
            atoms.extend(next(&mut rest)?);
        }
        Ok(Formula { source: source.to_string(), atoms })
    }
}

/// One atom, or those between braces.
fn next(rest: &mut Peekable<Chars>) -> Result<Vec<Atom>> {
    let atom = match rest.next().context("a `{` is not closed")? {
        '{' => {
            let mut atoms = Vec::new();
            while rest.next_if_eq(&'}').is_none() {
                atoms.extend(next(rest)?);
            }
            return Ok(atoms);
        }
        mark @ ('^' | '_') if rest.peek().is_none() => bail!("a formula ends after {mark}"),
        '^' => Atom::Above(next(rest)?),
        '_' => Atom::Below(next(rest)?),
        '\\' => {
            let word: String =
                std::iter::from_fn(|| rest.next_if(char::is_ascii_alphabetic)).collect();
            let name = if word.is_empty() { rest.next().into_iter().collect() } else { word };
            let table: Vec<&str> = COMMANDS.split(' ').collect();
            let Some([_, look]) = table.chunks(2).find(|pair| pair[0] == name) else {
                let known: Vec<_> =
                    table.iter().step_by(2).map(|name| format!("\\{name}")).collect();
                bail!("a formula cannot hold `\\{name}`; it may hold {}", known.join(" "));
            };
            Atom::Symbol(look.to_string())
        }
        '-' => Atom::Symbol("−".into()),
        '\n' => Atom::Symbol(" ".into()),
        letter if letter.is_ascii_alphabetic() => Atom::Letter(letter),
        symbol if symbol.is_ascii_digit() || " +=<>()[]|,.:;!/*'".contains(symbol) => {
            Atom::Symbol(symbol.into())
        }
        other => bail!("a formula cannot hold `{other}`; put it outside the dollar signs"),
    };
    Ok(vec![atom])
}
