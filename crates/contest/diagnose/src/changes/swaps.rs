//! Proposes changes (small edits that may fix a program) that replace one operator or word with
//! another, or that correct a value by 1 or by a factor of 2.
//!
//! Every `index` is a token index. Each change has a *rank*, the small number that is paired with
//! its text: changes with a lower rank are tried sooner.

use contest_run::tokens::{Syntax, is_among};

use super::change::{Change, Rank, RankedText};
use super::code::{COMPARISONS, Code};

/// The tables below hold swaps of the ranks `0..SWAP_RANKS`.
const SWAP_RANKS: usize = 4;

/// `table[rank]` lists the swaps of that rank, as pairs of a token and its replacement. A table may
/// serve several languages: a replacement that a language lacks simply does not build.
type SwapTable = [&'static [(&'static str, &'static str)]; SWAP_RANKS];

/// Tokens that people confuse in either direction.
const TWO_WAY_SWAPS: SwapTable = [
    &[
        ("<", "<="),
        (">", ">="),
        ("min", "max"),
        ("break", "continue"),
        ("&&", "||"),
        ("and", "or"),
        ("read", "readln"),
        ("lower_bound", "upper_bound"),
        ("bisect_left", "bisect_right"),
        ("max_element", "min_element"),
    ],
    &[
        ("first", "second"),
        ("front", "back"),
        ("true", "false"),
        ("True", "False"),
        ("any", "all"),
        ("inc", "dec"),
    ],
    &[("+", "-"), ("<", ">"), ("<=", ">="), ("==", "!="), ("+=", "-="), ("to", "downto")],
    &[
        ("++", "--"),
        ("mod", "div"),
        ("==", "<="),
        ("==", ">="),
        ("!=", "<"),
        ("!=", ">"),
        ("<", ">="),
        (">", "<="),
    ],
];
/// Pairs of what people write and what they mean. An empty replacement deletes the token.
const ONE_WAY_SWAPS: SwapTable = [
    &[
        ("float", "double"),
        ("single", "double"),
        ("short", "int"),
        ("INT_MAX", "LLONG_MAX"),
        ("INT_MIN", "LLONG_MIN"),
    ],
    &[("float", "long long"), ("double", "long long"), ("stoi", "stoll")],
    &[("!", ""), ("not", ""), ("Integer", "Long"), ("+=", "=")],
    &[("char", "int"), ("if", "while"), ("elif", "if"), ("*", "+"), ("%", "/")],
];
/// One-way swaps for Python only.
const PYTHON_SWAPS: SwapTable = [
    &[("/", "//"), ("float", "int")],
    &[("str", "int")],
    &[("=", "+=")],
    &[("if", "elif"), ("//", "/"), ("//", "%")],
];
/// One-way swaps for Pascal only.
const PASCAL_SWAPS: SwapTable = [
    &[],
    &[
        ("maxint", "high(int64)"),
        ("maxlongint", "high(int64)"),
        ("byte", "longint"),
        ("word", "longint"),
        ("smallint", "longint"),
    ],
    &[("=", "<>"), ("<>", "=")],
    &[("=", "<="), ("=", ">="), ("longint", "int64"), ("integer", "int64")],
];

/// Replacements for the token at `index`.
pub(super) fn changes(code: &Code, index: usize) -> Vec<Change> {
    // The angle brackets of `vector<int>` are not comparisons.
    if code.is_type_bracket(index) {
        return Vec::new();
    }
    let mut replacements = swaps_from_tables(code.syntax, code.word(index));
    if code.syntax == Syntax::C
        && let Some((rank, text)) = swap_in_c(code, index)
    {
        replacements.push((rank, text.into()));
    }
    replacements.extend(adjusted_values(code, index));
    replacements.into_iter().map(|(rank, text)| code.replace_token(rank, index, text)).collect()
}

fn swaps_from_tables(syntax: Syntax, word: &str) -> Vec<RankedText> {
    let language_swaps: SwapTable = match syntax {
        Syntax::Python => PYTHON_SWAPS,
        Syntax::Pascal => PASCAL_SWAPS,
        Syntax::C => [&[]; SWAP_RANKS],
    };
    let mut replacements = Vec::new();
    for rank in 0..SWAP_RANKS {
        let mut swaps = Vec::new();
        for &(first, second) in TWO_WAY_SWAPS[rank] {
            swaps.extend([(first, second), (second, first)]);
        }
        swaps.extend(ONE_WAY_SWAPS[rank]);
        swaps.extend(language_swaps[rank]);
        for (written, meant) in swaps {
            if written == word {
                replacements.push((rank as Rank, meant.into()));
            }
        }
    }
    replacements
}

/// Returns a replacement for the token at `index` that depends on the neighbouring tokens. For
/// C-like languages only.
fn swap_in_c(code: &Code, index: usize) -> Option<(Rank, &'static str)> {
    let previous = code.previous_word(index);
    let next = code.next_word(index);
    match code.word(index) {
        "=" if is_in_condition(code, index) => Some((0, "==")),
        "=" if index > 0 && !code.is_declaration(index - 1) => Some((3, "+=")),
        "/" => Some((2, "* 1.0 /")),
        "if" if is_among("; }", previous) => Some((4, "else if")),
        "else" if next == "if" => Some((3, "")),
        "int" if next != "main" && previous != "long" => {
            // The other C-like languages, such as Java, call the 64-bit integer `long`.
            let is_c_or_cpp = code.source.contains("#include");
            Some((3, if is_c_or_cpp { "long long" } else { "long" }))
        }
        _ => None,
    }
}

/// Whether a token lies, at any depth, within the brackets of an `if` or a `while`.
fn is_in_condition(code: &Code, index: usize) -> bool {
    std::iter::successors(code.enclosing_bracket(index), |&open| code.enclosing_bracket(open))
        .any(|open| is_among("if while", code.previous_word(open)))
}

/// If the token at `index` ends a numeric value, returns replacements that append `+ 1`, `- 1`,
/// `/ 2` or `* 2` to the token.
fn adjusted_values(code: &Code, index: usize) -> Vec<RankedText> {
    if !ends_value(code, index) || !ends_term(code, index) {
        return Vec::new();
    }
    let line = code.line_prefix(index).to_lowercase();
    let is_input_statement = ["cin", "scanf", "read"].iter().any(|word| line.contains(word));
    // A variable that receives input cannot be replaced with an expression.
    if is_input_statement {
        return Vec::new();
    }
    // Off-by-one errors are commonest in the bounds of loops, and in positions that are printed.
    let is_printed = ["print", "cout", "write"].iter().any(|word| line.contains(word));
    let is_loop_bound = line.contains("for") && !is_among(COMPARISONS, code.next_word(index));
    let rank = if is_printed || is_loop_bound { 2 } else { 4 };
    let token = code.token_text(index);
    vec![
        (rank, format!("{token} + 1")),
        (rank, format!("{token} - 1")),
        (rank + 2, format!("{token} / 2")),
        (rank + 2, format!("{token} * 2")),
    ]
}

/// Whether a token ends something that is probably a number.
fn ends_value(code: &Code, index: usize) -> bool {
    /// Brackets after one of these words probably yield a number, as in `len(a)` or `2 * (a + b)`.
    const BEFORE_NUMERIC_BRACKETS: &str = "+ - * / len length size index indexOf find min max";
    match code.word(index) {
        "]" => true,
        ")" => is_among(BEFORE_NUMERIC_BRACKETS, code.word_before_bracket(index)),
        _ => code.is_variable_use(index),
    }
}

/// Whether `+ 1` could follow a token without changing how the rest of the expression is read.
fn ends_term(code: &Code, index: usize) -> bool {
    let next = code.next_word(index);
    is_among(") ] ; , : << + do to downto then else", next)
        || is_among(COMPARISONS, next)
        || code.starts_line(index + 1)
}
