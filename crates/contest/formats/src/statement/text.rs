//! The statement for a terminal. Paragraphs are single lines, for the caller to wrap.

use contest_problem::say;

use super::formula::Atom;
use super::parse::{Part, Piece, Statement};

pub fn render(statement: &Statement) -> String {
    let mut text = underlined(&statement.title, "=") + &statement.limits().join("\n") + "\n\n";
    let mut heading_start = 0;
    for piece in &statement.pieces {
        match piece {
            Piece::Open(Part::Heading) => heading_start = text.len(),
            Piece::Close(Part::Heading) => {
                let heading = text.split_off(heading_start);
                text += &underlined(&heading, "-");
            }
            Piece::Open(Part::Item) => text += "- ",
            Piece::Close(Part::Item | Part::List) => text += "\n",
            Piece::Close(Part::Paragraph) => text += "\n\n",
            Piece::Open(_) | Piece::Close(_) => {}
            Piece::Text(words) | Piece::Code(words) => text += words,
            // A hyphen, so that a copied -1 is the answer.
            Piece::Formula(formula) => text += &plain(&formula.atoms).replace('−', "-"),
            Piece::Samples => text += &samples(statement),
        }
    }
    text.trim_end().to_string() + "\n"
}

fn underlined(heading: &str, mark: &str) -> String {
    format!("{heading}\n{}\n", mark.repeat(heading.chars().count()))
}

/// They are indented, which tells the caller not to wrap them.
fn samples(statement: &Statement) -> String {
    let mut text = String::new();
    for ([input, answer], number) in statement.samples.iter().zip(1..) {
        text += &underlined(&say!(statement.texts, "statement-sample", number = number), "-");
        for (key, data) in [("statement-input", input), ("statement-output", answer)] {
            text += &format!("{}:\n", say!(statement.texts, key));
            text.extend(data.lines().map(|line| format!("    {line}\n")));
        }
        text += "\n";
    }
    text
}

fn plain(atoms: &[Atom]) -> String {
    let small = |atoms: &[Atom], from: &str, to: &str| -> Option<String> {
        let small = |c| to.chars().nth(from.chars().position(|other| other == c)?);
        plain(atoms).chars().map(small).collect()
    };
    let one = |atom: &Atom| match atom {
        Atom::Letter(letter) => letter.to_string(),
        Atom::Symbol(symbol) => symbol.clone(),
        Atom::Above(atoms) => {
            small(atoms, "0123456789+−n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ").unwrap_or(format!("^({})", plain(atoms)))
        }
        Atom::Below(atoms) => small(atoms, "0123456789+−ijkmn", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ")
            .unwrap_or(format!("[{}]", plain(atoms))),
    };
    atoms.iter().map(one).collect()
}
