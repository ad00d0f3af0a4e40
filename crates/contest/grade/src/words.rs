//! Splits file names, people's names and class names into words, and normalises the words so that
//! different ways of typing them compare equal.
//!
//! A *class* here is a school class, written as a year and a letter, such as `7А`. A *label* is a
//! problem's short name, such as `A`.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

/// The school years that a class may be in.
const SCHOOL_YEARS: RangeInclusive<u8> = 1..=12;
/// Inside a longer name, only these years form a class with a letter. `1A` is more likely a
/// problem.
const SENIOR_YEARS: RangeInclusive<u8> = 5..=12;

/// Pairs of a Cyrillic and a Latin letter whose capitals look the same.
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

/// Converts `word` to lower case, and replaces look-alike Cyrillic letters with Latin ones.
fn fold(word: &str) -> String {
    let latin = |letter| match LOOKALIKES.iter().find(|(cyrillic, _)| *cyrillic == letter) {
        Some(&(_, latin)) => latin,
        None => letter,
    };
    let lower = word.to_lowercase();
    if lower.is_ascii() { lower } else { lower.chars().map(latin).collect() }
}

/// Returns the byte range of each word in `text`. A word is a run of letters or a run of digits,
/// and a capital after a lower-case letter starts a new word. A class such as `7В` stays one word,
/// so that its letter is never taken for a label.
pub fn spans(text: &str) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    let mut previous = ' ';
    for (start, c) in text.char_indices() {
        if c.is_alphanumeric() {
            let end = start + c.len_utf8();
            match spans.last_mut() {
                Some(span) if continues_word(previous, c) => span.end = end,
                _ => spans.push(start..end),
            }
        }
        previous = c;
    }
    // Joins each class's letter to its year. `dedup_by` passes the later span first.
    spans.dedup_by(|letter, year| {
        let is_class = is_year_and_letter(text, year, letter);
        if is_class {
            year.end = letter.end;
        }
        is_class
    });
    spans
}

fn continues_word(previous: char, next: char) -> bool {
    previous.is_alphanumeric()
        && previous.is_numeric() == next.is_numeric()
        && !(previous.is_lowercase() && next.is_uppercase())
}

/// Whether two spans of `text` make a class such as `7В`, with no letter or digit on either side.
fn is_year_and_letter(text: &str, year: &Range<usize>, letter: &Range<usize>) -> bool {
    year.end == letter.start
        && text[year.clone()].parse().is_ok_and(|year| SENIOR_YEARS.contains(&year))
        && is_lone_letter(&text[letter.clone()])
        && !text[..year.start].ends_with(char::is_alphanumeric)
        && !text[letter.end..].starts_with(char::is_alphanumeric)
}

/// The words of a problem's label or name, in the form in which they are compared: in lower case,
/// with look-alike Cyrillic letters as Latin ones, and with no leading zeros in a number.
pub fn words(text: &str) -> Vec<String> {
    let word = |span: Range<usize>| match text[span.clone()].parse::<u64>() {
        Ok(number) => number.to_string(),
        Err(_) => fold(&text[span]),
    };
    spans(text).into_iter().map(word).collect()
}

/// Normalises one word of a person's name: converts it to lower case, ё to е, and each Kazakh
/// letter to the Russian letter that people type instead. Unlike [`words`], this keeps Cyrillic and
/// Latin letters distinct.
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
        _ => letter,
    };
    word.to_lowercase().chars().map(typed).collect()
}

/// The words of a person's name, each as [`name_word`] gives it.
pub fn name_words(text: &str) -> Vec<String> {
    spans(text).into_iter().map(|span| name_word(&text[span])).collect()
}

/// Words for "task" in English, Russian and Kazakh. A label or a problem's number may follow them.
const TASK_WORDS: &str = "task problem zadacha zadanie задача задание есеп тапсырма";
/// The other *fillers*: words that are common in file names and are nobody's name. A number after
/// one of them counts attempts or lessons.
const OTHER_FILLERS: &str = "solution solutions main src source program project \
    application untitled test readme list copy final new old fix fixed try attempt homework hw \
    lesson folder решение решения копия попытка вариант дз урок новая папка задачи условия список \
    шешім көшірме сабақ";
const WORDS_FOR_CLASS: &str = "class grade group класс кл группа сынып сыныбы топ";

/// Whether a word from [`words`] is one such as "task" or "problem".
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

pub fn is_lone_letter(text: &str) -> bool {
    text.parse().is_ok_and(char::is_alphabetic)
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the whole name is that of a class, such as `7А`, `10-b`, `7-1` or `9 класс`.
pub fn is_class(name: &str) -> bool {
    let is_year = |word: &String| word.parse().is_ok_and(|year| SCHOOL_YEARS.contains(&year));
    match &class_words(name)[..] {
        [year, letter] => is_year(year) && letter.chars().count() == 1,
        [word] => {
            let is_year_and_letter =
                word.starts_with(char::is_numeric) && word.ends_with(char::is_alphabetic);
            // `class_words` dropped a word such as "class", so the remaining word names the class.
            let has_word_for_class = spans(name).len() > 1;
            is_year_and_letter || has_word_for_class
        }
        _ => false,
    }
}

/// The words of a class's name, without a word such as "class" itself.
fn class_words(name: &str) -> Vec<String> {
    static KNOWN: LazyLock<Vec<String>> = LazyLock::new(|| words(WORDS_FOR_CLASS));
    words(name).into_iter().filter(|word| !KNOWN.contains(word)).collect()
}

/// Normalises a class name to the year, a space, and the rest. `7А`, `7-a` and `7А класс` all give
/// `7 a`.
pub fn class_key(name: &str) -> String {
    let joined = class_words(name).join(" ");
    let rest = joined.trim_start_matches(char::is_numeric);
    format!("{} {}", &joined[..joined.len() - rest.len()], rest.trim())
}

/// Whether `year` names a whole year and `class` is one of its classes, as with `9А` and `9 класс`.
pub fn is_class_of_year(class: &str, year: &str) -> bool {
    let class = class_key(class);
    let year = class_key(year);
    let is_whole_year = year.ends_with(' ');
    is_whole_year && class.starts_with(&year) && class != year
}

/// Whether the two names may mean the same class: they are equal, or one is the other's whole year.
pub fn classes_agree(first: &str, second: &str) -> bool {
    class_key(first) == class_key(second)
        || is_class_of_year(first, second)
        || is_class_of_year(second, first)
}
