//! The changes of one token that may put a program right.

use std::ops::Range;

use crate::languages::Syntax;
use crate::tokens::{Token, tokens};

pub struct Change {
    /// The bytes of the source that are replaced.
    pub place: Range<usize>,
    pub to: String,
    /// Changes of a lower rank are likelier, and are tried first.
    pub rank: u8,
}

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
    (2, "=", &["+="]),
    (3, "//", &["/", "%"]),
];
const PASCAL_SWAPS: &[(u8, &str, &[&str])] = &[
    (2, "=", &["<>"]),
    (3, "=", &["<=", ">="]),
    (1, "byte", &["longint"]),
    (1, "word", &["longint"]),
    (1, "smallint", &["longint"]),
    (3, "longint", &["int64"]),
    (3, "integer", &["int64"]),
];
/// Names that people write for one another.
const TWINS: [(&str, &str); 7] =
    [("i", "j"), ("n", "m"), ("n", "k"), ("l", "r"), ("x", "y"), ("a", "b"), ("u", "v")];

pub fn changes(syntax: Syntax, source: &str) -> Vec<Change> {
    let all: Vec<Token> = tokens(syntax, source).collect();
    let (mut changes, mut condition_depth) = (Vec::new(), None);
    let mut depth = 0;
    for (index, token) in all.iter().enumerate() {
        let near = |step: isize| {
            index.checked_add_signed(step).and_then(|at| all.get(at)).map_or("", |token| token.text)
        };
        let line = source[..token.at].rsplit('\n').next().unwrap_or_default().trim_start();
        let whole_line = source[token.at - line.len()..].lines().next().unwrap_or_default();
        let text =
            if syntax == Syntax::Pascal { token.text.to_lowercase() } else { token.text.into() };
        depth += i32::from(text == "(") - i32::from(text == ")");
        condition_depth = if ["if", "while"].contains(&&*text) {
            Some(depth)
        } else {
            condition_depth.filter(|&outer| depth > outer)
        };
        if line.starts_with("#include")
            || line.starts_with("import ")
            || syntax == Syntax::C && is_type_bracket(&all, index)
        {
            continue;
        }
        let place = token.at..token.at + token.text.len();
        let mut offer = |rank, to: String| changes.push(Change { place: place.clone(), to, rank });
        let own = match syntax {
            Syntax::Python => PYTHON_SWAPS,
            Syntax::Pascal => PASCAL_SWAPS,
            Syntax::C => &[],
        };
        for (rank, _, others) in SWAPS.iter().chain(own).filter(|swap| swap.1 == text) {
            others.iter().for_each(|other| offer(*rank, other.to_string()));
        }
        match &*text {
            "=" if syntax == Syntax::C && condition_depth.is_some() => offer(0, "==".into()),
            "=" if syntax == Syntax::C
                && near(-2) != "int"
                && near(-2) != "long"
                && !near(1).starts_with(char::is_numeric) =>
            {
                offer(3, "+=".into())
            }
            "int" if syntax == Syntax::C && near(1) != "main" && near(-1) != "long" => {
                offer(3, "long long".into())
            }
            // What is printed is often a position, which may be counted from the wrong number.
            "]" if [")", ";", "<<"].contains(&near(1))
                && ["print", "cout", "write"].iter().any(|word| line.contains(word)) =>
            {
                offer(1, "] + 1".into())
            }
            "0" if near(-1) == "return" && near(2) == "}" && all.len() == index + 3 => {}
            _ if near(-2) == "tie" || near(-2) == "sync_with_stdio" => {}
            number if number.starts_with(|c: char| c.is_ascii_digit()) => {
                let is_size = syntax == Syntax::C && near(-1) == "[" && number.len() > 2;
                constants(number, syntax, near(-1))
                    .into_iter()
                    .filter(|_| !is_size)
                    .for_each(|(rank, to)| offer(rank, to));
            }
            name if name.starts_with(char::is_alphabetic)
                && name.len() <= 4
                && ![".", "int", "long"].contains(&near(-1)) =>
            {
                let twins = TWINS
                    .iter()
                    .flat_map(|&(a, b)| [(a, b), (b, a)])
                    .filter(|twins| twins.0 == name);
                for (_, twin) in twins.filter(|twins| all.iter().any(|other| other.text == twins.1))
                {
                    // A line that holds one of each may have been copied and half edited.
                    let count = |name| {
                        tokens(syntax, whole_line).filter(|other| other.text == name).count()
                    };
                    offer(
                        if count(name) == 1 && count(twin) == 1 && near(-1) == "[" { 1 } else { 4 },
                        twin.into(),
                    );
                }
                // A bound that stands alone is often out by one.
                let is_bound = ["(", ",", "=", "to", "[", ":"].contains(&near(-1))
                    && [")", ";", "do", "]", ":"].contains(&near(1));
                if is_bound && SWAPS.iter().all(|swap| swap.1 != name) {
                    let rank = if line.contains("for") { 1 } else { 4 };
                    ["+", "-"]
                        .into_iter()
                        .for_each(|sign| offer(rank, format!("{} {sign} 1", token.text)));
                }
            }
            _ => {}
        }
    }
    changes
}

/// Whether this is an angle bracket of a type, as in `vector<int>`, and so no comparison.
fn is_type_bracket(all: &[Token], index: usize) -> bool {
    const TYPES: &str = "vector pair map set multiset queue deque stack priority_queue array greater less tuple bitset \
        unordered_map unordered_set numeric_limits template function List ArrayList Map HashMap Vec Option Result";
    let opens = |at: usize| {
        all[at].text == "<" && at > 0 && TYPES.split(' ').any(|name| name == all[at - 1].text)
    };
    let before =
        (0..index).rev().take_while(|&at| ![";", "(", ")", "{", "="].contains(&all[at].text));
    opens(index) || all[index].text == ">" && before.into_iter().any(opens)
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
    others.extend((value >= 1000).then(|| (0, huge.into())));
    // A search for the largest value often starts from 0 or -1, and one for the least from 0.
    others.extend((value == 0 && ["=", ":="].contains(&before)).then(|| (2, format!("-{huge}"))));
    others.extend((value == 1 && before == "-").then(|| (3, huge.into())));
    others
}

#[test]
fn comments_strings_and_types_are_left_alone() {
    let source = "#include <map>\nvector<int> a; // 1 < 2\nif (x = y) puts(\"<\"); z = p < q;";
    let changed = |change: &Change| format!("{}>{}", &source[change.place.clone()], change.to);
    let likeliest: Vec<String> =
        changes(Syntax::C, source).iter().filter(|change| change.rank == 0).map(changed).collect();
    assert_eq!(likeliest, ["=>==", "<><="]);
}
