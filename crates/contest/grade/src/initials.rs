//! Whether the letter in a name such as `Ким А` is a problem's label or the pupil's initial.

use std::collections::HashSet;

use crate::pattern::could_be_pupil;
use crate::reading::Reading;
use crate::tasks::{Task, is_a_task};
use crate::words::{fold, lone_letter, spans};

/// The letters that stand where a label would, and are none: the `Д` of `Ли Д`, or the `В` of
/// `A/Ким В`, which lies in another problem's folder.
fn strays(all: &[Reading], tasks: &[Task]) -> Vec<char> {
    let stray = |one: &Reading| {
        if one.letter.is_some() {
            return if one.tasks.len() > 1 { one.letter } else { None };
        }
        let name = &one.pupil;
        let words = spans(&one.pupil);
        [words.last()?, words.first()?].into_iter().find_map(|word| {
            let others = [&name[..word.start], &name[word.end..]].concat();
            let letter = lone_letter(&name[word.clone()])?;
            could_be_pupil(&others, tasks).then_some(letter)
        })
    };
    // The name of a folder says nothing of how files are named, nor the other way round.
    let names_folder = |one: &Reading| one.path[one.place.end..].contains('/');
    let kind = all.iter().find(|one| one.letter.is_some()).map(names_folder);
    all.iter().filter(|one| Some(names_folder(one)) == kind).filter_map(stray).collect()
}

/// They are taken for initials if a quarter of them or more can be no label. After `A` and `B`,
/// a `C` proves nothing: it may be a problem that the coach left out.
pub fn are_likely(all: &[Reading], tasks: &[Task]) -> bool {
    let folded = |letter: char| fold(&letter.to_string());
    let strays = strays(all, tasks);
    let labelled = all.iter().filter(|one| one.letter.is_some());
    let used: HashSet<String> = strays.iter().copied().map(folded).collect();
    let is_label = |letter: &char| is_a_task(&letter.to_string(), tasks);
    let left_out: Vec<String> = ('a'..='z')
        .skip_while(is_label)
        .map(String::from)
        .take_while(|letter| used.contains(letter))
        .collect();
    let sure = strays.iter().filter(|&&letter| !left_out.contains(&folded(letter))).count();
    sure > 0 && 3 * sure >= labelled.filter(|one| one.tasks.len() == 1).count()
}

/// Whether anything hints at initials: a letter that is no label, or only looks like one.
pub fn are_possible(all: &[Reading], tasks: &[Task]) -> bool {
    all.iter().filter_map(|one| one.letter).any(|letter| !letter.is_ascii())
        || !strays(all, tasks).is_empty()
}
