//! Finds files that count for one pupil and may be the work of two. It looks at the result of a
//! layout, so it does not depend on how that was chosen.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use contest_problem::tr;

use crate::layout::Layout;
use crate::pattern::{could_be_pupil, plain_path};
use crate::reading::Reading;
use crate::tasks::{Task, is_a_task};
use crate::words::{is_class, name_words};
use crate::work::Work;

/// A piece of work, and what its path says.
pub type Read<'a> = (&'a Work, &'a Reading);

/// If `work` is one pupil's with another file only because its letter was taken for a label,
/// a sentence that says so.
pub fn about_letter(&(work, one): &Read, all: &[Read], tasks: &[Task]) -> Option<String> {
    let letter = |one: &Reading| one.letter.map(|letter| letter.to_lowercase().to_string());
    let (other, _) = all.iter().find(|(other, reading)| {
        other.pupil == work.pupil && one.letter.is_some() && letter(one) != letter(reading)
    })?;
    let depth = one.path[..one.place.start].matches('/').count();
    Some(sentence(other, work, &pattern_for(one, depth, "{pupil}", "{class}", tasks)))
}

/// What may be a person's name, somewhere inside a pupil's folder.
struct InnerName<'a> {
    work: &'a Work,
    reading: &'a Reading,
    words: Vec<String>,
    is_capitalised: bool,
    /// How the file or folder that carries it is named, such as `{pupil}~{problem}`.
    pattern: String,
}

/// A sentence on the pupil's folder that holds the most names, if they may be different people's.
pub fn about_folders(all: &[Read], tasks: &[Task]) -> Result<Option<String>> {
    let by_name = [Layout::of_one_name(false)?, Layout::of_one_name(true)?];
    let mut folders: BTreeMap<(usize, Option<usize>), Vec<InnerName>> = BTreeMap::new();
    for &(work, reading) in all.iter().filter(|(_, reading)| reading.is_folder) {
        let own = name_words(&reading.pupil);
        let outer = reading.path[..reading.place.end].split('/').count();
        for (depth, name) in reading.path.split('/').enumerate().skip(outer) {
            let name = plain_path(&format!("{name}.x"));
            // If the problem is named elsewhere, a letter in this name may be an initial.
            let is_named = |(at, other)| at != depth && is_a_task(other, tasks);
            let by_name = &by_name[usize::from(!reading.path.split('/').enumerate().any(is_named))];
            if is_a_task(&name, tasks) {
                continue;
            }
            let Some(inner) = by_name.read(&name, tasks) else {
                continue;
            };
            let words = name_words(&inner.pupil);
            if !words.iter().any(|word| word.chars().count() > 1 && own.contains(word)) {
                folders.entry((depth, work.pupil)).or_default().push(InnerName {
                    work,
                    reading,
                    words,
                    is_capitalised: inner.pupil.starts_with(char::is_uppercase),
                    pattern: by_name.name(&[name], tasks),
                });
            }
        }
    }
    let is_common = |name: &InnerName| {
        let holds = |names: &&Vec<InnerName>| names.iter().any(|other| other.words == name.words);
        folders.values().filter(holds).count() > 1
    };
    let crowded = folders.iter().filter_map(|(&(depth, _), names)| {
        let count = names.iter().map(|name| &name.words).collect::<HashSet<_>>().len();
        let are_two = |&(a, b): &(&InnerName, &InnerName)| {
            let are_labelled = !a.reading.tasks.is_empty() && !b.reading.tasks.is_empty();
            // A name that other folders hold too is a problem's, unless the folder is no person's.
            let are_problems = is_common(a) && is_common(b) && !are_labelled
                || !(a.is_capitalised && b.is_capitalised || are_labelled || count > tasks.len());
            a.words != b.words && !(are_problems && could_be_pupil(&a.reading.pupil, tasks))
        };
        let (a, b) = names.iter().flat_map(|a| names.iter().map(move |b| (a, b))).find(are_two)?;
        // The same people in several folders are one class on several days.
        let outer = if is_common(a) && is_common(b) { "*" } else { "{class}" };
        let pattern = pattern_for(a.reading, depth, &a.pattern, outer, tasks);
        Some((count, sentence(a.work, b.work, &pattern)))
    });
    Ok(crowded.max_by_key(|(count, _)| *count).map(|(_, sentence)| sentence))
}

/// The layout that reads the name at `depth` in a path by `pattern`. `unknown` stands for each
/// folder above it that is named like neither a problem nor a class.
fn pattern_for(
    one: &Reading,
    depth: usize,
    pattern: &str,
    unknown: &str,
    tasks: &[Task],
) -> String {
    let names: Vec<&str> = one.path.split('/').collect();
    let outer = names[..depth].iter().map(|name| match name {
        name if is_a_task(name, tasks) => "{problem}",
        name if is_class(name) => "{class}",
        _ => unknown,
    });
    let inner = (names.len() > depth + 1).then_some("*");
    outer.chain([pattern]).chain(inner).collect::<Vec<_>>().join("/")
}

fn sentence(first: &Work, second: &Work, pattern: &str) -> String {
    let [first, second] = [first, second].map(|work| &work.submission.path);
    tr!("may-be-two-pupils", first = first, second = second, pattern = pattern)
}
