//! One operator, word or constant in place of another, and values that are out by one.

use super::code::{COMPARISONS, Change, Code};
use contest_run::tokens::{Syntax, is_among};

/// A rank, a token, and what it may have been meant to be. A change that a language does not
/// have is one that does not build.
const SWAPS: &[(u8, &str, &[&str])] = &[
    (0, "<", &["<="]),
    (0, "<=", &["<"]),
    (0, ">", &[">="]),
    (0, ">=", &[">"]),
    (0, "min", &["max"]),
    (0, "max", &["min"]),
    (0, "break", &["continue"]),
    (0, "continue", &["break"]),
    (0, "&&", &["||"]),
    (0, "||", &["&&"]),
    (0, "and", &["or"]),
    (0, "or", &["and"]),
    (0, "read", &["readln"]),
    (0, "readln", &["read"]),
    (0, "float", &["double"]),
    (0, "single", &["double"]),
    (0, "short", &["int"]),
    (0, "lower_bound", &["upper_bound"]),
    (0, "upper_bound", &["lower_bound"]),
    (0, "bisect_left", &["bisect_right"]),
    (0, "bisect_right", &["bisect_left"]),
    (0, "INT_MAX", &["LLONG_MAX"]),
    (0, "INT_MIN", &["LLONG_MIN"]),
    (0, "max_element", &["min_element"]),
    (0, "min_element", &["max_element"]),
    (1, "first", &["second"]),
    (1, "second", &["first"]),
    (1, "front", &["back"]),
    (1, "back", &["front"]),
    (1, "float", &["long long"]),
    (1, "double", &["long long"]),
    (1, "stoi", &["stoll"]),
    (2, "!", &[""]),
    (2, "not", &[""]),
    (2, "Integer", &["Long"]),
    (1, "true", &["false"]),
    (1, "false", &["true"]),
    (1, "True", &["False"]),
    (1, "False", &["True"]),
    (1, "<=", &["=="]),
    (1, ">=", &["=="]),
    (2, "+", &["-"]),
    (2, "-", &["+"]),
    (2, "<", &[">"]),
    (2, ">", &["<"]),
    (2, "<=", &[">="]),
    (2, ">=", &["<="]),
    (2, "==", &["!="]),
    (2, "!=", &["=="]),
    (2, "<>", &["="]),
    (2, "+=", &["=", "-="]),
    (2, "-=", &["+="]),
    (2, "to", &["downto"]),
    (2, "downto", &["to"]),
    (3, "==", &["<=", ">="]),
    (3, "if", &["while"]),
    (3, "elif", &["if"]),
    (3, "++", &["--"]),
    (3, "--", &["++"]),
    (3, "*", &["+"]),
    (3, "%", &["/"]),
    (3, "mod", &["div"]),
    (3, "div", &["mod"]),
];
const PYTHON_SWAPS: &[(u8, &str, &[&str])] = &[
    (0, "/", &["//"]),
    (0, "float", &["int"]),
    (1, "str", &["int"]),
    (1, "any", &["all"]),
    (1, "all", &["any"]),
    (3, "if", &["elif"]),
    (2, "=", &["+="]),
    (3, "//", &["/", "%"]),
];
const PASCAL_SWAPS: &[(u8, &str, &[&str])] = &[
    (2, "=", &["<>"]),
    (3, "=", &["<=", ">="]),
    (1, "inc", &["dec"]),
    (1, "dec", &["inc"]),
    (1, "maxint", &["high(int64)"]),
    (1, "maxlongint", &["high(int64)"]),
    (1, "byte", &["longint"]),
    (1, "word", &["longint"]),
    (1, "smallint", &["longint"]),
    (3, "longint", &["int64"]),
    (3, "integer", &["int64"]),
];
/// A function of Python, and a last argument that people forget.
const ARGUMENTS: [(&str, &str); 5] = [
    ("enumerate", ", 1"),
    ("sorted", ", reverse=True"),
    ("sort", "reverse=True"),
    ("max", ", key=int"),
    ("min", ", key=int"),
];

pub fn changes(code: &Code) -> Vec<Change> {
    let one = |at: usize| {
        let others = swapped(code, at).into_iter().chain(out_by_one(code, at));
        others.map(move |(rank, to)| code.change(rank, at..=at, to))
    };
    let singles = (0..code.len()).filter(|&at| !code.is_type_bracket(at)).flat_map(one);
    singles.chain((0..code.len()).filter_map(|at| read_otherwise(code, at))).collect()
}

/// Text that should have been read as a number, or two values that are read in the wrong order.
fn read_otherwise(code: &Code, at: usize) -> Option<Change> {
    match [-1, 0, 1, 2, 3].map(|step| code.near(at, step)) {
        ["=", "input", "(", ")", next] if next != "." => {
            Some(code.change(1, at..=at + 2, "int(input())"))
        }
        [">>", first, ">>", second, ">>" | ";"] => {
            Some(code.change(2, at..=at + 2, format!("{second} >> {first}")))
        }
        _ => None,
    }
}

/// What the token may have been meant to be, each with its rank.
fn swapped(code: &Code, at: usize) -> Vec<(u8, String)> {
    let near = |step| code.near(at, step);
    let is_c = code.syntax == Syntax::C;
    let function = code.bracket(at).map_or("", |open| code.near(open, -1));
    let own = match code.syntax {
        Syntax::Python => PYTHON_SWAPS,
        Syntax::Pascal => PASCAL_SWAPS,
        Syntax::C => &[],
    };
    let swaps = SWAPS.iter().chain(own).filter(|swap| swap.1 == near(0));
    let mut others: Vec<(u8, String)> = swaps
        .flat_map(|(rank, _, others)| others.iter().map(|to| (*rank, to.to_string())))
        .collect();
    let mut outer = std::iter::successors(code.bracket(at), |&open| code.bracket(open));
    match near(0) {
        _ if is_among("tie sync_with_stdio", function) => others.clear(),
        "=" if is_c && outer.any(|open| is_among("if while", code.near(open, -1))) => {
            others.push((0, "==".into()));
        }
        "=" if is_c && at > 0 && !code.is_declared(at - 1) => others.push((3, "+=".into())),
        "if" if is_c && is_among("; }", near(-1)) => others.push((4, "else if".into())),
        "else" if is_c && near(1) == "if" => others.push((3, String::new())),
        "int" if is_c && near(1) != "main" && near(-1) != "long" => {
            others.push((
                3,
                if code.source.contains("#include") { "long long" } else { "long" }.into(),
            ));
        }
        ")" if code.syntax == Syntax::Python => {
            let arguments = ARGUMENTS.iter().filter(|(name, _)| *name == function);
            others.extend(arguments.map(|(_, argument)| (3, format!("{argument})"))));
        }
        "0" if near(-1) == "return" && at + 3 == code.len() => {}
        // The size of an array is too small only if a check has said so already.
        number if is_c && near(-1) == "[" && number.len() > 2 => {}
        number if number.starts_with(|c: char| c.is_ascii_digit()) => {
            others.extend(constants(number, code.syntax, near(-1)));
            // A digit is often compared as a number, where it is a character.
            let is_compared = number == "0" && is_among("== != = <>", near(-1)) && near(-2) == "]";
            if is_compared {
                others.push((2, "'0'".into()));
            }
        }
        // A loop over a list works on copies of its elements.
        name if is_c && function == "for" && near(1) == ":" && near(-1) != "&" => {
            others.push((2, format!("&{name}")));
        }
        // In Python, `b = a` gives one list two names.
        name if code.syntax == Syntax::Python
            && near(-1) == "="
            && code.is_variable(at)
            && code.starts_line(at + 1) =>
        {
            others.push((3, format!("{name}[:]")));
        }
        _ => {}
    }
    others
}

/// A value that ends here, with 1 added or taken away.
fn out_by_one(code: &Code, at: usize) -> Vec<(u8, String)> {
    let word = code.word(at);
    let next = code.near(at, 1);
    let line = code.before(at).to_lowercase();
    let function = code.bracket(at).map_or("", |open| code.near(open, -1));
    let is_value = code.is_variable(at) && !code.is_declared(at)
        || word == "]"
        || word == ")" && is_among("len length size index indexOf find min max", function);
    let is_last = is_among(") ] ; , : << do to downto then else", next)
        || is_among(COMPARISONS, next)
        || code.starts_line(at + 1);
    if !is_value || !is_last || ["cin", "scanf", "read"].iter().any(|word| line.contains(word)) {
        return Vec::new();
    }
    // The bounds of loops, and positions that are printed, are the usual places.
    let is_printed = ["print", "cout", "write"].iter().any(|word| line.contains(word));
    let is_bound = line.contains("for") && !is_among(COMPARISONS, next);
    let rank = if is_printed || is_bound { 2 } else { 4 };
    ["+", "-"].map(|sign| (rank, format!("{} {sign} 1", code.text(at..=at)))).into()
}

fn constants(number: &str, syntax: Syntax, before: &str) -> Vec<(u8, String)> {
    let huge = if syntax == Syntax::Python { "(10**30)" } else { "1000000000000000000" };
    let Ok(value) = number.trim_end_matches(['l', 'L']).parse::<i128>() else {
        // A float such as 1e9 is mostly a stand-in for infinity.
        return Vec::from_iter(number.contains(['e', 'E']).then(|| (0, "1e18".into())));
    };
    let mut others = vec![(1, value + 1), (1, value - 1)];
    match value {
        _ if before == "**" => others.push((0, 30)),
        100.. => others.extend([(1, value * 1000), (2, value * 10), (3, value / 10)]),
        2.. => others.push((3, 0)),
        _ => {}
    }
    // In Python and C, two minus signs in a row would be another operator or none.
    let mut others: Vec<(u8, String)> = others
        .into_iter()
        .filter(|other| other.1 >= 0 || !["-", "+"].contains(&before))
        .map(|(rank, value)| (rank, value.to_string()))
        .collect();
    if value >= 1000 {
        others.push((0, huge.into()));
    }
    // A search for the largest value often starts from 0 or -1, and one for the least from 0.
    if value == 0 && ["=", ":="].contains(&before) {
        others.extend([(2, format!("-{huge}")), (2, huge.into())]);
    }
    if value == 1 && before == "-" {
        others.push((3, huge.into()));
    }
    others
}
