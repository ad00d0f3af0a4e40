//! Tells from a class list whose a file is. It needs no layout: it looks for the names in the path.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::pattern::could_be_pupil;
use crate::roster::{Listed, Roster, comparable};
use crate::tasks::{Task, is_a_task, tasks_in};
use crate::words::{is_class, spans, words};

/// What a path says, by the list.
pub struct Found {
    /// The rows of all the pupils whom it fits.
    pub pupils: Vec<usize>,
    /// The name as the path writes it.
    pub written: String,
    pub tasks: Vec<usize>,
}

/// Where one pupil's name stands in the name of a file or a folder.
#[derive(Clone)]
struct Fit {
    pupil: usize,
    place: Range<usize>,
    /// Two for each word of the name, and one for each initial.
    strength: usize,
}

/// A name that the list gives no class, and whose files lie in the folders of several, is one
/// pupil in each of them.
pub fn with_namesakes(roster: &Roster, paths: &[String], tasks: &[Task]) -> Roster {
    let mut classes = vec![BTreeSet::new(); roster.pupils.len()];
    for path in paths {
        if let [row] = find(path, roster, tasks).pupils[..] {
            classes[row].extend(path.rsplit('/').skip(1).find(|folder| is_class(folder)));
        }
    }
    let mut pupils = Vec::new();
    for (pupil, classes) in roster.pupils.iter().zip(classes) {
        if pupil.class.is_some() || classes.len() < 2 {
            pupils.push(pupil.clone());
            continue;
        }
        for class in classes {
            pupils.push(Listed { class: Some(class.into()), ..pupil.clone() });
        }
    }
    Roster { pupils, note: roster.note.clone() }
}

pub fn find(path: &str, roster: &Roster, tasks: &[Task]) -> Found {
    let mut names: Vec<String> = path.split('/').map(String::from).collect();
    let mut fits: Vec<Fit> = Vec::new();
    let mut written = String::new();
    for name in &mut names {
        let mut here: Vec<Fit> = roster
            .pupils
            .iter()
            .zip(0..)
            .filter_map(|(pupil, row)| fit(name, pupil, row, tasks))
            .collect();
        // `Ким Дина` is not also the pupil `Ким Олег`, whose surname alone it holds.
        let all = here.clone();
        let overlaps =
            |a: &Fit, b: &Fit| a.place.start < b.place.end && b.place.start < a.place.end;
        here.retain(|own| {
            !all.iter().any(|other| other.strength > own.strength && overlaps(own, other))
        });
        let Some(first) = here.first().cloned() else { continue };
        if fits.is_empty() {
            written = name[first.place.clone()].into();
            fits = here;
        } else if here.iter().any(|inner| fits.iter().any(|outer| outer.pupil == inner.pupil)) {
            fits.retain(|outer| here.iter().any(|inner| outer.pupil == inner.pupil));
        } else if first.strength > 2 {
            fits.extend(here);
        } else {
            // One word inside a pupil's folder, as in `Max.py`, need not be a person's name.
            continue;
        }
        name.replace_range(first.place, " ");
    }
    let mut pupils: Vec<usize> = fits.iter().map(|fit| fit.pupil).collect();
    let is_in_path = |class: &String| {
        let class = words(class).concat();
        path.split('/').any(|name| {
            (1..=2).any(|count| words(name).windows(count).any(|run| run.concat() == class))
        })
    };
    let is_of_its_class = |&row: &usize| roster.pupils[row].class.as_ref().is_some_and(is_in_path);
    if pupils.iter().any(is_of_its_class) {
        pupils.retain(is_of_its_class);
    }
    // The file's own name comes first, and then the folders above it.
    let mut named =
        names.iter().rev().filter(|name| !is_class(name)).map(|name| tasks_in(name, tasks));
    Found { pupils, written, tasks: named.find(|found| !found.is_empty()).unwrap_or_default() }
}

fn fit(text: &str, pupil: &Listed, row: usize, tasks: &[Task]) -> Option<Fit> {
    let places = spans(text);
    let own: Vec<String> =
        places.iter().map(|place| comparable(&text[place.clone()]).concat()).collect();
    let mut best: Option<Fit> = None;
    for name in [&pupil.name].into_iter().chain(&pupil.other_names) {
        let parts = comparable(name);
        for start in 0..own.len() {
            for end in start + 1..=own.len().min(start + parts.len()) {
                let Some(mut strength) = strength(&own[start..end], &parts) else { continue };
                let mut place = places[start].start..places[end - 1].end;
                // A label at the end is no initial, unless another label follows it.
                let last = &text[places[end - 1].clone()];
                if last.chars().count() == 1
                    && end > start + 1
                    && is_a_task(last, tasks)
                    && !text[place.end..].starts_with('.')
                    && tasks_in(&text[place.end..], tasks).is_empty()
                {
                    strength -= 1;
                    place.end = places[end - 2].end;
                }
                let is_whole = strength == 2 * parts.len() || strength >= 4;
                let is_possible = is_whole || !has_other_name(text, &place, tasks);
                if is_possible && best.as_ref().is_none_or(|best| strength > best.strength) {
                    best = Some(Fit { pupil: row, place, strength });
                }
            }
        }
    }
    best
}

/// `None` unless each of the `words` is another of the name's `parts`, or its initial.
fn strength(words: &[String], parts: &[String]) -> Option<usize> {
    // Canvas writes a name as one word.
    if let ([word], [first, second, ..]) = (words, parts)
        && [format!("{first}{second}"), format!("{second}{first}")].contains(word)
    {
        return Some(4);
    }
    let mut left: Vec<&String> = parts.iter().collect();
    let mut strength = 0;
    let mut has_word = false;
    for word in words {
        let is_initial = |part: &&String| word.chars().count() == 1 && part.starts_with(word);
        let at = left.iter().position(|part| *part == word).or(left.iter().position(is_initial))?;
        let is_word = left.remove(at) == word;
        strength += 1 + usize::from(is_word);
        has_word |= is_word && (word.chars().count() > 1 && word.starts_with(char::is_alphabetic));
    }
    (has_word || strength == 2 * parts.len()).then_some(strength)
}

/// Whether a word beside `place` may be the rest of somebody else's name, as in `Ким Олег` or `Ким О`.
fn has_other_name(text: &str, place: &Range<usize>, tasks: &[Task]) -> bool {
    let places = spans(text);
    let before = places.iter().rfind(|word| word.end <= place.start);
    let after = places.iter().find(|word| word.start >= place.end);
    before.into_iter().chain(after).map(|word| &text[word.clone()]).any(|word| {
        let is_initial = word.chars().count() == 1 && !is_a_task(word, tasks);
        word.starts_with(char::is_alphabetic) && (is_initial || could_be_pupil(word, tasks))
    })
}
