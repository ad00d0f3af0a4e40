//! Lists the small edits of a source, called *changes*, that may fix a failing program.
//!
//! The changes are made from the program's tokens, with no real parser. A nonsensical change costs
//! only a little time, because it does not build or does not pass.
//!
//! Each kind of change has a submodule whose function `changes` returns the changes at one token.
//! Each change has a [`Rank`]: a lower rank is likelier to be the fix, and is tried sooner. Changes
//! of equal rank keep the order in which they were listed.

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

/// Returns all candidate changes to `source`, with the likeliest first. `mismatch` is the first
/// wrong word that the program printed, with the word expected there.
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
        // This comes last, since the changes at a token need the variables named before that token.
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

/// Whether `changed_source` has no more senseless comparisons, such as `a[i] > a[i]`, than
/// `source`. A change that adds one may pass the tests, but only because it disables a branch.
pub(crate) fn makes_sense(syntax: Syntax, source: &str, changed_source: &str) -> bool {
    count_senseless_comparisons(syntax, changed_source)
        <= count_senseless_comparisons(syntax, source)
}

fn count_senseless_comparisons(syntax: Syntax, source: &str) -> usize {
    let code = Code::new(syntax, source);
    (0..code.len()).filter(|&index| code.is_senseless_comparison(index)).count()
}

/// Returns combined changes, each of which makes the same replacement everywhere on one line. A
/// mistake is often made twice on a line, as in `int a[100], b[100]`. `changes_by_rank` must be
/// sorted by rank.
fn repeated_on_a_line(changes_by_rank: &[Change], source: &str) -> Vec<Change> {
    let mut groups = BTreeMap::<_, Vec<&Change>>::new();
    for change in changes_by_rank.iter().take_while(|change| change.rank <= MAX_REPEATED_RANK) {
        let key = (change.line, &source[change.span.clone()], &change.replacement);
        groups.entry(key).or_default().push(change);
    }
    groups.into_values().filter(|group| group.len() > 1).map(|group| join(group, source)).collect()
}

/// Combines `changes` into a single change, skipping any that overlaps the previous one.
/// `changes[0]` must have the lowest rank, and the result gets the next rank after that.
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
