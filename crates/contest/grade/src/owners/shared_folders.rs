//! When there is no class list, finds the folders that we took for one pupil's, but that seem to
//! hold the work of several pupils.

use std::collections::{HashMap, HashSet};

/// A word counts as common only if at least this many people use it, however small the class is.
const MIN_USERS_OF_COMMON_WORD: usize = 3;

/// A program whose owner is known, and whose problem is known by its name or by the samples.
pub struct OwnedProgram<'a> {
    pub person: usize,
    pub task: usize,
    /// The words of the program's path that may name somebody other than `person`.
    pub other_words: &'a [String],
}

/// Returns the "people" who are probably shared folders. The sign is two programs for one task
/// whose `other_words` have no word in common. For example, `monday/ivanov.py` and
/// `monday/petrov.py` show that `monday` is not a pupil.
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

/// Returns the words that most people use in their paths, such as `sum`. Such a word is nobody's
/// name.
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
