//! One operator, word or constant in place of another, and values that are out by one.

use super::code::{COMPARISONS, Change, Code};
use contest_run::tokens::{Syntax, is_among};

/// For each rank, tokens that people write for one another. A change that a language does not have
/// is one that does not build.
const PAIRS: [&str; 4] = [
    "< <=, > >=, min max, break continue, && ||, and or, read readln, lower_bound upper_bound, \
     bisect_left bisect_right, max_element min_element",
    "first second, front back, true false, True False, any all, inc dec",
    "+ -, < >, <= >=, == !=, += -=, to downto",
    "++ --, mod div, == <=, == >=, != <, != >, < >=, > <=",
];
/// For each rank, a token and then what it may have been meant to be.
const SWAPS: [&str; 4] = [
    "float double, single double, short int, INT_MAX LLONG_MAX, INT_MIN LLONG_MIN",
    "float long long, double long long, stoi stoll",
    "! , not , Integer Long, += =",
    "char int, if while, elif if, * +, % /",
];
const PYTHON_SWAPS: [&str; 4] = ["/ //, float int", "str int", "= +=", "if elif, // /, // %"];
const PASCAL_SWAPS: [&str; 4] = [
    "",
    "maxint high(int64), maxlongint high(int64), byte longint, word longint, smallint longint",
    "= <>, <> =",
    "= <=, = >=, longint int64, integer int64",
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
    (0..code.len()).filter(|&at| !code.is_type_bracket(at)).flat_map(one).collect()
}

/// What the token may have been meant to be, each with its rank.
fn swapped(code: &Code, at: usize) -> Vec<(u8, String)> {
    let near = |step| code.near(at, step);
    let is_c = code.syntax == Syntax::C;
    let function = code.bracket(at).map_or("", |open| code.near(open, -1));
    let own = match code.syntax {
        Syntax::Python => PYTHON_SWAPS,
        Syntax::Pascal => PASCAL_SWAPS,
        Syntax::C => [""; 4],
    };
    let mut others: Vec<(u8, String)> = Vec::new();
    for rank in 0..4 {
        let entries =
            |list: [&'static str; 4]| list[rank].split(", ").filter_map(|one| one.split_once(' '));
        let pairs = entries(PAIRS).flat_map(|(a, b)| [(a, b), (b, a)]);
        let swaps = pairs.chain(entries(SWAPS)).chain(entries(own));
        others
            .extend(swaps.filter(|swap| swap.0 == near(0)).map(|swap| (rank as u8, swap.1.into())));
    }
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
        letter if letter.len() <= 4 && letter.starts_with('\'') => {
            let letters = (0..code.len())
                .map(|at| code.word(at))
                .filter(|other| other.starts_with('\'') && other.len() <= 4);
            others.extend(
                letters
                    .take(20)
                    .chain(["' '"])
                    .filter(|other| *other != letter)
                    .map(|other| (3, other.into())),
            );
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
