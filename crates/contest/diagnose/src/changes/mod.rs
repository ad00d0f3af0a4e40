//! The small changes that may put a program right.
//!
//! They are made from its tokens, with no real parser. A change that makes no sense costs only a
//! little time, because it does not build or does not pass.

mod code;
mod expressions;
mod literals;
mod missing;
mod names;
mod scopes;
mod statements;
mod swaps;

use std::collections::{BTreeMap, HashSet};

use contest_run::tokens::Syntax;

pub use self::code::Change;
use self::code::Code;
use self::scopes::Scopes;

/// No search gets through the changes to a longer program.
const MAX_TOKENS: usize = 5000;

/// The likeliest come first. `slip` is a wrong word that the program printed, and the right one.
pub fn changes(syntax: Syntax, source: &str, slip: [&str; 2]) -> Vec<Change> {
    let code = Code::new(syntax, source, MAX_TOKENS);
    let mut scopes = Scopes::new(&code);
    let mut all = Vec::new();
    for at in 0..code.len() {
        all.extend(missing::changes(&code, at, &scopes, slip[1]));
        all.extend(statements::changes(&code, at));
        all.extend(swaps::changes(&code, at));
        all.extend(literals::changes(&code, at, slip));
        all.extend(expressions::changes(&code, at, &scopes));
        all.extend(names::changes(&code, at, &scopes));
        scopes.step(at);
    }
    all.sort_by_key(|change| change.rank);
    let mut seen = HashSet::new();
    all.retain(|change| seen.insert((change.place.clone(), change.to.clone())));
    all.extend(repeated(&all, source));
    all.sort_by_key(|change| change.rank);
    all
}

/// A change that passes the tests with a senseless comparison only switches a branch off.
pub fn makes_sense(syntax: Syntax, source: &str, changed: &str) -> bool {
    let senseless = |text| {
        let code = Code::new(syntax, text, MAX_TOKENS);
        (0..code.len()).filter(|&at| code.is_senseless(at)).count()
    };
    senseless(changed) <= senseless(source)
}

/// A slip is often made twice on one line, as in `int a[100], b[100]`.
fn repeated(changes: &[Change], source: &str) -> Vec<Change> {
    let mut alike = BTreeMap::<_, Vec<&Change>>::new();
    for change in changes.iter().take_while(|change| change.rank <= 4) {
        let key = (change.line, &source[change.place.clone()], &change.to);
        alike.entry(key).or_default().push(change);
    }
    let mut joined = Vec::new();
    for mut group in alike.into_values().filter(|group| group.len() > 1) {
        let rank = group[0].rank + 1;
        group.sort_by_key(|change| change.place.start);
        let mut place = group[0].place.clone();
        let mut to = group[0].to.clone();
        for change in &group[1..] {
            if let Some(between) = source.get(place.end..change.place.start) {
                to.extend([between, &change.to]);
                place.end = change.place.end;
            }
        }
        joined.push(Change { place, to, line: group[0].line, rank });
    }
    joined
}

#[test]
fn comments_strings_and_types_are_left_alone() {
    let source = "#include <map>\nvector<int> a; // 1 < 2\nif (x = y) puts(\"<\"); z = p < q;";
    let changed = |change: &Change| format!("{}>{}", &source[change.place.clone()], change.to);
    let all = changes(Syntax::C, source, ["", ""]);
    let likeliest = Vec::from_iter(all.iter().filter(|change| change.rank == 0).map(changed));
    assert_eq!(likeliest, ["=>==", "<><="]);
}

#[test]
fn each_kind_of_slip_has_its_change() {
    use Syntax::{C, Pascal, Python};
    for (syntax, marked) in [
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
    ] {
        let parts: Vec<&str> = marked.split(['«', '»']).collect();
        let slips = (1..parts.len()).step_by(2);
        let with_mended = |mended: usize| -> String {
            let side = |(at, part): (usize, &&'static str)| match part.split_once('|') {
                Some((wrong, right)) => [wrong, right][usize::from(at == mended)],
                None => *part,
            };
            parts.iter().enumerate().map(side).collect()
        };
        let wrong = with_mended(0);
        let all = changes(syntax, &wrong, ["N0", "NO"]);
        let all = Vec::from_iter(all.iter().map(|one| one.applied_to(&wrong)));
        slips.for_each(|slip| assert!(all.contains(&with_mended(slip)), "{marked}"));
    }
}

#[test]
fn nobody_is_told_to_compare_a_value_with_itself() {
    let is_kept = |changed| makes_sense(Syntax::C, "if (a[i] > b)", changed);
    assert!(!is_kept("if (a[i] > a[i])") && !is_kept("if (n % 2 == -1)"));
    assert!(is_kept("if (a[i] > a[j])") && is_kept("if (2 * n > n)") && is_kept("if (n == -1)"));
}

#[test]
fn no_text_upsets_the_listing() {
    let source = "if (а[i) { for x in :\n\tbegin END; } } ] else 1e\r\n  then y = ; max(\n#include";
    for (cut, _) in source.char_indices() {
        for syntax in [Syntax::C, Syntax::Pascal, Syntax::Python] {
            for text in [&source[..cut], &source[cut..]] {
                let all = changes(syntax, text, ["", ""]);
                assert!(all.iter().all(|one| one.applied_to(text) != text));
            }
        }
    }
}
