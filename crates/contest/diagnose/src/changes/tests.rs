//! Tests that the list of candidate changes (small edits that may fix a program) includes the right
//! fixes and leaves out nonsense.

use contest_run::tokens::Syntax::{self, C, Pascal, Python};

use super::{WordMismatch, candidates, makes_sense};

#[test]
fn comments_strings_and_types_are_left_alone() {
    let source = "#include <map>\nvector<int> a; // 1 < 2\nif (x = y) puts(\"<\"); z = p < q;";
    let changes = candidates(C, source, WordMismatch::default());
    let likeliest: Vec<(&str, &str)> = changes
        .iter()
        .filter(|change| change.rank == 0)
        .map(|change| (&source[change.span.clone()], change.replacement.as_str()))
        .collect();
    assert_eq!(likeliest, [("=", "=="), ("<", "<=")]);
}

/// Programs in which each mistake is marked as `«wrong|right»`.
const MARKED_PROGRAMS: &[(Syntax, &str)] = &[
    (C, "int m1, m2; void f(int x) { if (x > m2) «m1|m2» = x; }"),
    (C, "void f() { if (w % 2 == 0«)| && w > 2)» puts(«\"N0\"|\"NO\"»); }"),
    (C, "void f() { printf(«\"%f\"|\"%.10f\"», «a[1], b|b, a[1]», 2 * «b - 1|(b - 1)»); }"),
    (C, "void f() { int c = 0; while (g()) { «for|c = 0; for» (;;) c++; } }"),
    (C, "void f() { if (x)«;|» y = 1; «y++|»; }"),
    (C, "void f() {\n  if (x)\n    «y = 1;\n    z = 2;|{ y = 1;\n    z = 2; }»\n}"),
    (Pascal, "begin IF x > m THEN «m := x; k := i;|begin m := x; k := i; end;»\nend."),
    (Pascal, "begin for i := 1 to «N|N - 1» do s := s + i end."),
    (Python, "for x in a:\n    s += x\n«    print|print»(s)\n"),
    (Python, "for x in a:\n    s += x\n«t|    t» = s\n"),
    (C, "void f() { for (;;) if (x) «cout << x;|{ cout << x; break; }» }"),
    (C, "int a[«99], b[99|990], b[990»]; void f(int n) { if (a[n «- 1|»] «&& n|») g(«1|n»); }"),
    (C, "void f(int k) { «k = k * 3 % 7|k = k * 3 % 7; if (k < 0) k = 0»; «k++|k++; break»; }"),
    (C, "void f() { cin >> «s >> k|k >> s»;\nfor (int x : a) id[«i|i / 2»] = a[i / 2]; }"),
    (Python, "least = «0|(10**30)»\n"),
    (Pascal, "begin k[i] := «2 * i|k[2 * i]»; if «i < j|k[i] < k[j]» then w := «6|k[i]» end."),
    (Python, "print(a.index(m«)|) + 1»)"),
];

/// Removes the markers from a program in [`MARKED_PROGRAMS`]. Every mistake keeps its wrong text,
/// except that the mistake at `fixed_index` gets its right text.
fn unmark(marked: &str, fixed_index: Option<usize>) -> String {
    let mut pieces = marked.split('«');
    let mut text = pieces.next().unwrap().to_string();
    for (index, piece) in pieces.enumerate() {
        let (mistake, rest) = piece.split_once('»').unwrap();
        let (wrong, right) = mistake.split_once('|').unwrap();
        text += if fixed_index == Some(index) { right } else { wrong };
        text += rest;
    }
    text
}

#[test]
fn each_kind_of_mistake_has_its_change() {
    for &(syntax, marked) in MARKED_PROGRAMS {
        let wrong = unmark(marked, None);
        let changes = candidates(syntax, &wrong, WordMismatch { printed: "N0", expected: "NO" });
        let changed: Vec<String> = changes.iter().map(|change| change.applied_to(&wrong)).collect();
        for mistake_index in 0..marked.matches('«').count() {
            assert!(changed.contains(&unmark(marked, Some(mistake_index))), "{marked}");
        }
    }
}

/// Whether `changed_source` is a sensible edit of a source that has no senseless comparison.
fn is_sensible(changed_source: &str) -> bool {
    makes_sense(C, "if (a[i] > b)", changed_source)
}

#[test]
fn comparing_a_value_with_itself_is_senseless() {
    assert!(!is_sensible("if (a[i] > a[i])"));
    assert!(is_sensible("if (a[i] > a[j])"));
    assert!(is_sensible("if (2 * n > n)"));
}

#[test]
fn comparing_a_remainder_with_a_negative_number_is_senseless() {
    assert!(!is_sensible("if (n % 2 == -1)"));
    assert!(is_sensible("if (n == -1)"));
}

#[test]
fn malformed_sources_cause_no_panic_and_no_empty_change() {
    let source = "if (а[i) { for x in :\n\tbegin END; } } ] else 1e\r\n  then y = ; max(\n#include";
    // Try every prefix and every suffix of the source, in every syntax.
    for (cut, _) in source.char_indices() {
        for syntax in [C, Pascal, Python] {
            for text in [&source[..cut], &source[cut..]] {
                let changes = candidates(syntax, text, WordMismatch::default());
                assert!(changes.iter().all(|change| change.applied_to(text) != text));
            }
        }
    }
}
