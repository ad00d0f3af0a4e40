//! Reads a problem and a pupil out of a file's name.

use std::ops::Range;

use super::tasks::Task;
use super::words::{fold, spans, words};

/// They say that a label follows, or that this is another copy, and are no part of a pupil's name.
const FILLERS: [&str; 16] = [
    "task",
    "problem",
    "zadacha",
    "задача",
    "есеп",
    "solution",
    "решение",
    "шешім",
    "main",
    "copy",
    "копия",
    "көшірме",
    "final",
    "new",
    "v",
    "sol",
];

/// The name without its extensions, and without the `(2)` of a second download.
pub fn stem(file: &str) -> &str {
    let without_txt = file
        .rsplit_once('.')
        .filter(|(_, end)| end.eq_ignore_ascii_case("txt"))
        .map_or(file, |parts| parts.0);
    let mut stem = without_txt.rsplit_once('.').map_or(without_txt, |(stem, _)| stem);
    while let Some((before, number)) =
        stem.trim_end().strip_suffix(')').and_then(|rest| rest.rsplit_once('('))
        && number.bytes().all(|byte| byte.is_ascii_digit())
    {
        stem = before.trim_end();
    }
    stem
}

/// Where `text` last holds one of the phrases; of those that end there, the longest.
fn mention(text: &str, phrases: &[Vec<String>]) -> Option<Range<usize>> {
    let (spans, words) = (spans(text), words(text));
    let place = |phrase: &Vec<String>| {
        let at = words.windows(phrase.len()).rposition(|part| part == phrase)?;
        Some(spans[at].start..spans[at + phrase.len() - 1].end)
    };
    phrases.iter().filter_map(place).max_by_key(|range| (range.end, range.len()))
}

/// The tasks that `text` names. A label is short, and may be a pupil's initial or a version,
/// so beside another problem's name it settles nothing.
pub fn tasks_in(text: &str, tasks: &[Task]) -> Vec<usize> {
    let is_named =
        |task: &Task| mention(text, &task.labels).or(mention(text, &task.names)).is_some();
    (0..tasks.len()).filter(|&task| is_named(&tasks[task])).collect()
}

/// Whether `text` names a task and nothing else, as `task B` does and the class `7B` does not.
pub fn is_a_task(text: &str, tasks: &[Task]) -> bool {
    let mut name = words(text);
    name.retain(|word| !is_filler(word));
    tasks.iter().any(|task| task.labels.contains(&name) || task.names.contains(&name))
}

/// Whose file this is, if its name has more in it than the problem.
pub fn pupil_in(stem: &str, task: Option<&Task>) -> Option<String> {
    let mentions =
        task.into_iter().flat_map(|task| [mention(stem, &task.names), mention(stem, &task.labels)]);
    let name = match mentions.flatten().next() {
        Some(problem) => [&stem[..problem.start], &stem[problem.end..]]
            .into_iter()
            .map(without_fillers)
            .find(|rest| rest.contains(char::is_alphanumeric))?,
        // A last field of one character is a label that we were not told.
        None => match without_fillers(stem).rsplit_once(['_', '-']) {
            Some((name, label)) if label.chars().count() == 1 => without_fillers(name),
            _ => without_fillers(stem),
        },
    };
    (name.chars().count() > 1).then(|| name.to_string())
}

fn is_filler(word: &str) -> bool {
    FILLERS.iter().any(|filler| fold(filler) == fold(word))
}

fn without_fillers(text: &str) -> &str {
    let mut spans = spans(text);
    loop {
        // "v2" and "task 1" go whole.
        let numbered = usize::from(
            spans.last().is_some_and(|last| text[last.clone()].starts_with(char::is_numeric)),
        );
        match spans.len().checked_sub(1 + numbered) {
            Some(last) if is_filler(&text[spans[last].clone()]) => spans.truncate(last),
            _ => break,
        }
    }
    let first = spans.iter().find(|span| !is_filler(&text[(*span).clone()]));
    first.zip(spans.last()).map_or("", |(first, last)| &text[first.start..last.end])
}

#[test]
fn pupils_and_problems_are_read_as_people_write_them() {
    let given =
        [("A", "pens"), ("B", "runner")].map(|(label, problem)| (label.into(), problem.into()));
    let tasks = super::tasks::all(&given, contest_problem::Lang::En).unwrap();
    for (file, pupil, problems) in [
        ("Ivanov_A.cpp", Some("Ivanov"), "stepan-pens"),
        ("Иванов Пётр - В.py.txt", Some("Иванов Пётр"), "runner-up"),
        ("oscar (2).py", None, "oscar-votes"),
        ("runner_up_Stepan.pas", Some("Stepan"), "runner-up"),
        ("b-Әлия v2.py", Some("Әлия"), "runner-up"),
        ("pupil_07_taskB_final.py", Some("pupil_07"), "runner-up"),
        ("Петров ручки - копия.py", Some("Петров"), "stepan-pens"),
        ("Ким_3.py", Some("Ким"), ""),
        ("Ким_задача3.py", Some("Ким"), ""),
        ("main.py", None, ""),
        ("Ли А_oscar.py", Some("Ли А"), "stepan-pens oscar-votes"),
    ] {
        let found: Vec<&Task> =
            tasks_in(stem(file), &tasks).into_iter().map(|task| &tasks[task]).collect();
        assert_eq!(
            found.iter().map(|task| &*task.title).collect::<Vec<_>>().join(" "),
            problems,
            "{file}"
        );
        assert_eq!(pupil_in(stem(file), found.last().copied()).as_deref(), pupil, "{file}");
    }
}

#[test]
fn a_problems_folder_is_told_from_a_class_and_a_pupil() {
    let given =
        [("1", "pens"), ("B", "runner")].map(|(label, problem)| (label.into(), problem.into()));
    let tasks = super::tasks::all(&given, contest_problem::Lang::En).unwrap();
    for folder in ["1", "task 1", "Задача1", "Есеп В", "oscar"] {
        assert!(is_a_task(folder, &tasks), "{folder}");
    }
    for folder in ["7B", "task", "task 2", "pupil 1"] {
        assert!(!is_a_task(folder, &tasks), "{folder}");
    }
}
