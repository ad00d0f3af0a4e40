//! Without a class list: finds the folders that were taken for one pupil's, but seem to hold the
//! work of several.

use std::collections::{HashMap, HashSet};

/// A word that fewer people use is not common, however small the class is.
const MIN_USERS_OF_COMMON_WORD: usize = 3;

/// A program whose owner is known, and whose problem is known by its name or by the samples.
pub struct OwnedProgram<'a> {
    pub person: usize,
    pub task: usize,
    /// The words of the program's path that may name somebody else.
    pub other_words: &'a [String],
}

/// The people who have two programs for one problem under names that share no word, as `monday` has
/// with `ivanov.py` and `petrov.py`.
pub fn in_shared_folders(programs: &[OwnedProgram]) -> HashSet<usize> {
    let common_words = common_words(programs);
    // For each person and task, the uncommon words of each program so far.
    let mut seen: HashMap<(usize, usize), Vec<Vec<&String>>> = HashMap::new();
    let mut people = HashSet::new();
    for program in programs {
        let words: Vec<&String> =
            program.other_words.iter().filter(|word| !common_words.contains(word)).collect();
        if words.is_empty() || people.contains(&program.person) {
            continue;
        }
        let earlier_programs = seen.entry((program.person, program.task)).or_default();
        if earlier_programs.iter().any(|earlier| earlier.iter().all(|word| !words.contains(word))) {
            people.insert(program.person);
        }
        earlier_programs.push(words);
    }
    people
}

/// The words that most people use, such as `sum`. Those are nobody's name.
fn common_words<'a>(programs: &[OwnedProgram<'a>]) -> HashSet<&'a String> {
    let mut users_by_word: HashMap<&String, HashSet<usize>> = HashMap::new();
    for program in programs {
        for word in program.other_words {
            users_by_word.entry(word).or_default().insert(program.person);
        }
    }
    let people: HashSet<usize> = programs.iter().map(|program| program.person).collect();
    users_by_word.retain(|_, users| {
        users.len() >= MIN_USERS_OF_COMMON_WORD && 2 * users.len() > people.len()
    });
    users_by_word.into_keys().collect()
}
