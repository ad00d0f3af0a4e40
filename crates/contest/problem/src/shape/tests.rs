//! End-to-end tests of shapes (descriptions of an input): parsing, generating ("drawing"),
//! validating and shrinking.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::model::Shape;
use super::test_set::{Count, TestSet};
use crate::inputs::Rng;

/// The words of each line of an input.
type Rows<'a> = &'a [Vec<&'a str>];

/// Checks an input by rules in plain Rust, independently of the code under test.
type Rules = fn(Rows) -> bool;

fn numbers(row: &[&str]) -> Vec<i64> {
    row.iter().map(|word| word.parse().unwrap()).collect()
}

/// The vertices that can be reached from `start`.
fn reachable(edges: Rows, start: i64, is_directed: bool) -> Vec<i64> {
    let mut found = vec![start];
    let mut arcs = Vec::new();
    for ends in edges.iter().map(|edge| numbers(edge)) {
        arcs.push((ends[0], ends[1]));
        if !is_directed {
            arcs.push((ends[1], ends[0]));
        }
    }
    let mut stack = vec![start];
    while let Some(vertex) = stack.pop() {
        for &(from, to) in &arcs {
            if from == vertex && !found.contains(&to) {
                found.push(to);
                stack.push(to);
            }
        }
    }
    found
}

/// Whether every end is a vertex, and there is no loop or repeated edge.
fn is_simple(edges: Rows, vertices: i64) -> bool {
    let ends = edges.iter().map(|edge| numbers(edge));
    let mut pairs: Vec<_> = ends.map(|ends| [ends[0].min(ends[1]), ends[0].max(ends[1])]).collect();
    pairs.sort_unstable();
    pairs.is_sorted_by(|a, b| a < b)
        && pairs.iter().all(|[u, v]| 1 <= *u && u < v && *v <= vertices)
}

/// The inputs of up to 80 tests that are generated from `shape`.
fn test_set(shape: &Shape) -> Vec<String> {
    let tests = shape.test_set(1, Count::AtMost(80), Vec::new(), |_| Ok(true)).unwrap().tests;
    tests.into_iter().map(|(_, input)| input).collect()
}

/// Each shape, and its rules written out in Rust.
const SHAPES: [(&str, Rules); 14] = [
    ("n=1..40; a[n]=0..9; tree(n) w=1..n", |rows| {
        let n = numbers(&rows[0])[0];
        rows.len() as i64 == n + 1
            && reachable(&rows[2..], 1, false).len() as i64 == n
            && is_simple(&rows[2..], n)
    }),
    ("n=2..30 m=n-1..60; graph(n, m) connected", |rows| {
        let [n, m] = numbers(&rows[0])[..] else { return false };
        rows.len() as i64 == m + 1
            && reachable(&rows[1..], 1, false).len() as i64 == n
            && is_simple(&rows[1..], n)
    }),
    ("t=1..3\nt times:\n n=1..9 m=0..20\n graph(n, m) acyclic w=−5..5", |rows| {
        let mut rest = &rows[1..];
        while let [head, tail @ ..] = rest {
            let edges;
            (edges, rest) = tail.split_at(numbers(head)[1] as usize);
            let closes_cycle = |edge: &Vec<&str>| {
                reachable(edges, numbers(edge)[1], true).contains(&numbers(edge)[0])
            };
            if edges.iter().any(closes_cycle) || !is_simple(edges, numbers(head)[0]) {
                return false;
            }
        }
        true
    }),
    ("t=1..50\nt times:\n n=2..1e2 sum 1_00\n a[n]=1..2×10**2", |rows| {
        rows[1..]
            .chunks(2)
            .all(|case| case[1].len() as i64 == numbers(&case[0])[0] && case[1].len() >= 2)
            && rows[2..].iter().step_by(2).map(Vec::len).sum::<usize>() <= 100
    }),
    (r#"n=2..20 q=1..20; q times: "+" p=1..n | "?" l=1..n r=l+1..min(n, l+5) | "undo""#, |rows| {
        rows[1..].iter().all(|row| match (row[0], &numbers(&row[1..])[..]) {
            ("?", [l, r]) => l < r && r - l <= 5 && *r <= numbers(&rows[0])[0],
            ("+", [_]) | ("undo", []) => true,
            _ => false,
        })
    }),
    (r#"t=1..9; t times: s[1..30]="ab" sum 40"#, |rows| {
        let letters: String = rows[1..].concat().concat();
        letters.len() <= 40
            && letters.trim_matches(['a', 'b']).is_empty()
            && rows[1..].iter().all(|row| !row[0].is_empty())
    }),
    ("n=1..9; x[n]=-1.50..2", |rows| {
        rows[1].iter().all(|word| {
            (-1.5..=2.0).contains(&word.parse().unwrap())
                && word.split_once('.').unwrap().1.len() == 2
        })
    }),
    ("n=1..200 k=2..n; a[n]=-10^9..10^9 sorted", |rows| {
        let head = numbers(&rows[0]);
        let list = numbers(&rows[1]);
        rows.len() == 2
            && (2..=head[0]).contains(&head[1])
            && list.len() as i64 == head[0]
            && head[0] <= 200
            && list.is_sorted()
            && list.iter().all(|value| value.abs() <= 1_000_000_000)
    }),
    ("n=1..50; p[n]=1..n distinct", |rows| {
        let mut list = numbers(&rows[1]);
        list.sort();
        list.into_iter().eq(1..=numbers(&rows[0])[0])
    }),
    ("n=2..99; n-1 times: u=i+1 v=1..i", |rows| {
        let is_edge = |(row, child): (&Vec<&str>, i64)| {
            numbers(row)[0] == child && (1..child).contains(&numbers(row)[1])
        };
        rows.len() as i64 == numbers(&rows[0])[0] && rows[1..].iter().zip(2..).all(is_edge)
    }),
    ("n=1..9 m=1..9; n times: s[m]=\".#\"", |rows| {
        let [n, m] = numbers(&rows[0])[..] else { return false };
        rows.len() as i64 == n + 1
            && rows[1..]
                .iter()
                .all(|row| row[0].len() as i64 == m && row[0].trim_matches(['.', '#']).is_empty())
    }),
    ("t=1..20\nt times:\n  n=1..100/t\n  s[2*n]=\"a-c\"\nq=0..1", |rows| {
        let t = numbers(&rows[0])[0] as usize;
        let is_case = |case: &[Vec<&str>]| {
            case[1][0].len() == 2 * numbers(&case[0])[0] as usize && case[1][0].len() * t <= 200
        };
        rows.len() == 2 * t + 2 && rows[1..=2 * t].chunks(2).all(is_case)
    }),
    ("n=1..30 q=0..30; q times: l=1..n r=l..n", |rows| {
        let head = numbers(&rows[0]);
        rows.len() as i64 == head[1] + 1
            && rows[1..]
                .iter()
                .all(|row| [&[1], &numbers(row)[..], &head[..1]].concat().is_sorted())
    }),
    ("n=1..100; a[n]=(1-2)..2 distinct sorted", |rows| {
        numbers(&rows[1]).is_sorted_by(|a, b| a < b)
            && numbers(&rows[1]).iter().all(|value| (-1..=2).contains(value))
    }),
];

#[test]
fn every_drawn_and_every_shrunk_input_fits_its_shape() {
    let rng = &mut Rng::seed_from_u64(1);
    for (text, rules) in SHAPES {
        let shape = Shape::parse(text).unwrap();
        let drawn = (0..100).map(|run| shape.draw(rng, shape.sizes_for(run, 100)).unwrap());
        let mut checked = 0;
        for input in drawn.chain(test_set(&shape)) {
            let smaller = shape.smaller(&input).step_by(7).take(40);
            for input in smaller.chain([input]).filter(|input| !input.is_empty()) {
                let rows: Vec<Vec<&str>> =
                    input.lines().map(|line| line.split(' ').collect()).collect();
                assert!(rules(&rows) && shape.validate(&input).is_ok(), "{text}: {input}");
                checked += 1;
            }
        }
        assert!(checked > 300, "{text}");
    }
}

#[test]
fn shrinking_keeps_counts_and_indices_in_step() {
    for (shape, input, smaller) in [
        ("n=1..9; a[n]=1..9; b[n]=1..9", "3\n5 6 7\n1 2 3\n", "2\n5 7\n1 3\n"),
        ("n=1..9; tree(n) w=1..9", "4\n1 2 5\n4 2 6\n3 4 7\n", "3\n3 1 6\n2 3 7\n"),
        ("n=1..9 m=0..9; graph(n, m) w=1..9", "3 2\n1 2 5\n3 2 6\n", "2 1\n2 1 6\n"),
        ("n=1..9; p[n]=1..n distinct", "3\n3 1 2\n", "2\n2 1\n"),
        ("n=1..9; a[n]=1..9; l=1..n r=l..n", "4\n5 6 7 8\n3 4\n", "2\n7 8\n1 2\n"),
        ("n=1..9; n-1 times: u=i+1 v=1..i", "4\n2 1\n3 1\n4 3\n", "3\n2 1\n3 2\n"),
    ] {
        assert!(Shape::parse(shape).unwrap().smaller(input).any(|edit| edit == smaller), "{shape}");
    }
}

#[test]
fn a_wrong_shape_is_refused_with_its_place_or_cause() {
    for (text, reason) in [
        ("n=1.5", "column 3: expected two dots"),
        ("n=1..1x9", "column 6: expected a number"),
        ("n=1-100", "1..100"),
        ("n=1..200 000", "200_000"),
        ("s[3]=\"a..z\"", "\"a-z\""),
        ("s[3]=\"[a-z]\"", "\"a-z\""),
        ("graph(3, 4)", "number of edges"),
        ("x=1..9 | \"a\"", "word in quotes"),
        ("t=1..5; t times: n=1..3; a[n]=1..2", "column 28"),
        ("n=1..5\nn times:\nx=1..2", "line 2, column 9"),
        ("a[5]=1..3 distinct", "no value of a"),
        ("n=1..10^9; a[n]=1..2", "64 MB"),
        ("x=1..10^99", "bound of x"),
    ] {
        let error = Shape::parse(text).unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}

#[test]
fn an_input_that_breaks_a_subtasks_shape_is_refused() {
    let shape = Shape::parse("n=1..9; a[n]=1..9 distinct")
        .unwrap()
        .with_upper_bounds(&[("n".into(), 3)])
        .unwrap();
    for input in ["4\n1 2 3 4", "2\n1", "2\n1 2 3", "2 1 2", "2\n1 1", "1\n10", "1\nx"] {
        assert!(shape.validate(input).is_err(), "{input}");
    }
}

/// Each entry is a shape, the number of words in its longest line, and the number of lines in its
/// longest input.
const SIZED_SHAPES: [(&str, usize, usize); 4] = [
    ("t=1..100\nt times:\n n=2..2000/t\n a[n]=1..9", 2000, 201),
    ("t=1..100\nt times:\n n=2..2000 sum 2000\n a[n]=1..9", 2000, 201),
    ("n=2..100 q=1..900; q times: l=1..n r=l+1..n", 2, 901),
    ("n=1..2000; a[n]=1..1000 distinct", 1000, 2),
];

fn five_tests(shape: &str) -> TestSet {
    Shape::parse(shape).unwrap().test_set(1, Count::Exactly(5), Vec::new(), |_| Ok(true)).unwrap()
}

#[test]
fn each_size_gets_as_large_as_it_can() {
    for (text, max_words, max_lines) in SIZED_SHAPES {
        let tests = test_set(&Shape::parse(text).unwrap());
        let lines = tests.iter().flat_map(|input| input.lines());
        assert_eq!(lines.map(|line| line.split(' ').count()).max(), Some(max_words), "{text}");
        let line_counts = tests.iter().map(|input| input.lines().count());
        assert_eq!(line_counts.max(), Some(max_lines), "{text}");
    }
}

#[test]
fn an_exact_count_of_tests_is_met() {
    for (text, ..) in SIZED_SHAPES {
        assert_eq!(five_tests(text).tests.len(), 5, "{text}");
    }
}

#[test]
fn a_note_names_a_size_that_cannot_reach_its_bound() {
    for (text, ..) in SIZED_SHAPES {
        let notes = five_tests(text).notes.concat();
        // Only the `distinct` list cannot reach its bound: it has at most 1000 values, not 2000.
        assert_eq!(notes.contains("1000"), text.contains("distinct"), "{text}");
    }
}

#[test]
fn a_wrong_input_is_refused_with_its_cause() {
    for (text, input, reason) in [
        ("n=1..9; tree(n)", "4\n1 2\n2 3\n3 1", "not connected"),
        ("graph(3, 2)", "1 2\n2 1", "twice"),
        ("graph(3, 3) acyclic", "1 2\n2 3\n3 1", "cycle"),
        ("2 times: n=1..9 sum 9", "5\n5", "sum of n"),
        ("x=0.0..1.0", "0.25", "0.25"),
    ] {
        let error = Shape::parse(text).unwrap().validate(input).unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}

#[test]
fn no_mutation_of_a_shape_makes_the_parser_panic() {
    let signs = "nai=[]()-^/*01\";\n \t\u{a0}".split("").filter(|sign| !sign.is_empty());
    let words = ["..", "99", "я-а", " times:", " distinct", "n=0..9 ", "a[n]=1..n", "10^37"];
    let pieces: Vec<&str> = signs.chain(words).collect();
    let rng = &mut Rng::seed_from_u64(2);
    let mut parsed = 0;
    for _ in 0..30_000 {
        let mut text = SHAPES.choose(rng).unwrap().0.to_string();
        for _ in 0..rng.random_range(1..4) {
            let start = text.floor_char_boundary(rng.random_range(0..=text.len()));
            let end = text.floor_char_boundary(start + rng.random_range(0..4));
            text.replace_range(start..end, pieces.choose(rng).unwrap());
        }
        parsed += usize::from(super::parse::parse(&text).is_ok());
    }
    assert!(parsed > 300);
}

#[test]
fn a_shape_that_would_exhaust_the_stack_or_the_time_is_refused() {
    for text in
        [format!("n=1..{}", "(".repeat(990)), "10^7 times: 10^7 times: 0 times: x=1..1".into()]
    {
        assert!(Shape::parse(&text).is_err());
    }
}

#[test]
fn a_path_or_a_star_has_no_spare_edges() {
    let shape = Shape::parse("n=2..8 m=0..28; graph(n, m); s[3]=\"a–c\"").unwrap();
    for (name, input) in
        shape.test_set(1, Count::AtMost(80), Vec::new(), |_| Ok(true)).unwrap().tests
    {
        let is_sparse = ["largest-path", "largest-star"].contains(&&*name);
        assert!(!is_sparse || input.starts_with("8 7\n"), "{name}");
    }
}

#[test]
fn a_dash_between_letters_is_a_range() {
    let shape = Shape::parse("n=2..8 m=0..28; graph(n, m); s[3]=\"a–c\"").unwrap();
    assert!(shape.validate("2 0\nbbb\n").is_ok());
}
