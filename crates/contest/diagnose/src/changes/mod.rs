//! Lists the small changes that may fix a program.
//!
//! The changes are made from the program's tokens, with no real parser. A change that makes no
//! sense costs only a little time, because it does not build or does not pass.
//!
//! Each kind of mistake has a module with a function `changes`, which gives the changes at one
//! token. Each change has a [`Rank`], and changes of equal rank keep the order they were listed in.

mod change;
mod code;
mod expressions;
mod literals;
mod missing;
mod names;
mod scopes;
mod statements;
mod swaps;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};

use contest_run::tokens::Syntax;

pub(crate) use self::change::{Change, Rank};
use self::code::Code;
pub(crate) use self::literals::WordMismatch;
use self::scopes::Scopes;

/// Only changes up to this rank are also tried in several places of a line at once.
const MAX_REPEATED_RANK: Rank = 4;

/// All candidate changes to a source, with the likeliest first.
pub(crate) fn candidates(syntax: Syntax, source: &str, mismatch: WordMismatch) -> Vec<Change> {
    let code = Code::new(syntax, source);
    let mut scopes = Scopes::new(&code);
    let mut changes = Vec::new();
    for index in 0..code.len() {
        changes.extend(missing::changes(&code, index, &scopes, mismatch.expected));
        changes.extend(statements::changes(&code, index));
        changes.extend(swaps::changes(&code, index));
        changes.extend(literals::changes(&code, index, mismatch));
        changes.extend(expressions::changes(&code, index, &scopes));
        changes.extend(names::changes(&code, index, &scopes));
        scopes.advance_past(index);
    }
    // Sorting first lets a change that was listed twice keep its better rank.
    changes.sort_by_key(|change| change.rank);
    let mut seen = HashSet::new();
    changes.retain(|change| seen.insert((change.span.clone(), change.replacement.clone())));
    changes.extend(repeated_on_a_line(&changes, source));
    changes.sort_by_key(|change| change.rank);
    changes
}

/// Whether a change adds no senseless comparison, such as `a[i] > a[i]`. Such a change may pass the
/// tests, but only because it switches a branch off.
pub(crate) fn makes_sense(syntax: Syntax, source: &str, changed_source: &str) -> bool {
    count_senseless_comparisons(syntax, changed_source)
        <= count_senseless_comparisons(syntax, source)
}

fn count_senseless_comparisons(syntax: Syntax, source: &str) -> usize {
    let code = Code::new(syntax, source);
    (0..code.len()).filter(|&index| code.is_senseless_comparison(index)).count()
}

/// Changes that make one replacement everywhere on a line. A mistake is often made twice on a line,
/// as in `int a[100], b[100]`.
fn repeated_on_a_line(changes_by_rank: &[Change], source: &str) -> Vec<Change> {
    let mut groups = BTreeMap::<_, Vec<&Change>>::new();
    for change in changes_by_rank.iter().take_while(|change| change.rank <= MAX_REPEATED_RANK) {
        let key = (change.line, &source[change.span.clone()], &change.replacement);
        groups.entry(key).or_default().push(change);
    }
    groups.into_values().filter(|group| group.len() > 1).map(|group| join(group, source)).collect()
}

/// Joins changes, of which the first is the likeliest, into one. Overlapping changes are skipped.
fn join(mut changes: Vec<&Change>, source: &str) -> Change {
    let rank = changes[0].rank + 1;
    changes.sort_by_key(|change| change.span.start);
    let mut joined = Change { rank, ..changes[0].clone() };
    for change in &changes[1..] {
        if let Some(between) = source.get(joined.span.end..change.span.start) {
            joined.replacement.push_str(between);
            joined.replacement.push_str(&change.replacement);
            joined.span.end = change.span.end;
        }
    }
    joined
}
