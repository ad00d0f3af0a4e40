//! Splits a name into words that can be compared, however they were typed.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

/// Each Cyrillic letter, and the Latin one that its capital looks like.
pub const LOOKALIKES: [(char, char); 11] = [
    ('а', 'a'),
    ('в', 'b'),
    ('с', 'c'),
    ('е', 'e'),
    ('н', 'h'),
    ('к', 'k'),
    ('м', 'm'),
    ('о', 'o'),
    ('р', 'p'),
    ('т', 't'),
    ('х', 'x'),
];

/// Lower case, with the Cyrillic letters that look like Latin ones turned into those.
pub fn fold(word: &str) -> String {
    let latin = |letter| match LOOKALIKES.iter().find(|(cyrillic, _)| *cyrillic == letter) {
        Some(&(_, latin)) => latin,
        None => letter,
    };
    let lower = word.to_lowercase();
    if lower.is_ascii() { lower } else { lower.chars().map(latin).collect() }
}

/// Each run of letters or digits. A capital after a small letter starts a new one. A class such
/// as `7В` is one word, so that its letter is never taken for a problem's.
pub fn spans(text: &str) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    let mut previous = ' ';
    for (at, c) in text.char_indices() {
        let goes_on = previous.is_alphanumeric()
            && previous.is_numeric() == c.is_numeric()
            && !(previous.is_lowercase() && c.is_uppercase());
        match spans.last_mut() {
            _ if !c.is_alphanumeric() => {}
            Some(span) if goes_on => span.end = at + c.len_utf8(),
            _ => spans.push(at..at + c.len_utf8()),
        }
        previous = c;
    }
    spans.dedup_by(|letter, year| {
        let stands_alone = |at: Option<char>| at.is_none_or(|c| !c.is_alphanumeric());
        let is_class = year.end == letter.start
            && text[year.clone()].parse().is_ok_and(|year: u8| (5..=12).contains(&year))
            && lone_letter(&text[letter.clone()]).is_some()
            && stands_alone(text[..year.start].chars().next_back())
            && stands_alone(text[letter.end..].chars().next());
        if is_class {
            year.end = letter.end;
        }
        is_class
    });
    spans
}

/// The words of a problem's label or name. A number loses its leading zeros.
pub fn words(text: &str) -> Vec<String> {
    let word = |span: Range<usize>| match text[span.clone()].parse::<u64>() {
        Ok(number) => number.to_string(),
        Err(_) => fold(&text[span]),
    };
    spans(text).into_iter().map(word).collect()
}

/// A word of a person's name, in lower case. Ё becomes е, and each Kazakh letter the Russian one
/// that people type for it. A Cyrillic letter is never taken for a Latin one here.
pub fn name_word(word: &str) -> String {
    let typed = |letter| match letter {
        'ё' => 'е',
        'ә' => 'а',
        'ғ' => 'г',
        'қ' => 'к',
        'ң' => 'н',
        'ө' => 'о',
        'ұ' | 'ү' => 'у',
        'һ' => 'х',
        'і' => 'и',
        other => other,
    };
    word.to_lowercase().chars().map(typed).collect()
}

pub fn name_words(text: &str) -> Vec<String> {
    spans(text).into_iter().map(|span| name_word(&text[span])).collect()
}

/// A problem's label or number follows one of these.
const TASK_WORDS: &str = "task problem zadacha zadanie задача задание есеп тапсырма";
/// These name nobody, and a number after one of them counts attempts or lessons.
const OTHER_FILLERS: &str = "solution solutions main src source program project \
    application untitled test readme list copy final new old fix fixed try attempt homework hw \
    lesson folder решение решения копия попытка вариант дз урок новая папка задачи условия список \
    шешім көшірме сабақ";
const CLASSES: &str = "class grade group класс кл группа сынып сыныбы топ";

/// It takes a word from [`words`].
pub fn is_task_word(word: &str) -> bool {
    static KNOWN: LazyLock<HashSet<String>> =
        LazyLock::new(|| words(TASK_WORDS).into_iter().collect());
    KNOWN.contains(word)
}

/// Whether a word from [`words`] is one such as "task" or "copy", which is no part of a name.
pub fn is_filler(word: &str) -> bool {
    static KNOWN: LazyLock<HashSet<String>> =
        LazyLock::new(|| words(OTHER_FILLERS).into_iter().collect());
    KNOWN.contains(word) || is_task_word(word)
}

pub fn lone_letter(text: &str) -> Option<char> {
    text.parse().ok().filter(|letter: &char| letter.is_alphabetic())
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Such as `7А`, `10-b`, `7-1` or `9 класс`.
pub fn is_class(name: &str) -> bool {
    let own = class_words(name);
    let is_year = |word: &String| word.parse().is_ok_and(|year: u8| (1..=12).contains(&year));
    match &own[..] {
        [year, letter] => is_year(year) && letter.chars().count() == 1,
        [word] => {
            let has_year =
                word.starts_with(char::is_numeric) && word.ends_with(char::is_alphabetic);
            let has_word_for_class = spans(name).len() > 1;
            has_year || has_word_for_class
        }
        _ => false,
    }
}

fn class_words(name: &str) -> Vec<String> {
    static KNOWN: LazyLock<Vec<String>> = LazyLock::new(|| words(CLASSES));
    words(name).into_iter().filter(|word| !KNOWN.contains(word)).collect()
}

/// What is the same in `7А`, `7-a` and `7А класс`: the year, a space, and the rest.
pub fn class_key(name: &str) -> String {
    let joined = class_words(name).join(" ");
    let rest = joined.trim_start_matches(char::is_numeric);
    format!("{} {}", &joined[..joined.len() - rest.len()], rest.trim())
}

/// Whether the first is a part of the second, as `9А` is of `9 класс`.
pub fn is_narrower(class: &str, year: &str) -> bool {
    let [class, year] = [class, year].map(class_key);
    year.ends_with(' ') && class.starts_with(&year) && class != year
}

/// Whether one pupil can be in both.
pub fn classes_agree(one: &str, other: &str) -> bool {
    class_key(one) == class_key(other) || is_narrower(one, other) || is_narrower(other, one)
}
