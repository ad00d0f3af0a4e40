//! When there is no class list, looks for signs that we guessed a pupil's name wrongly from a path.
//! Each sign turns the file's owner into a question for the coach, often with a suggested person.
//!
//! A *step* is a folder or file name on a path, and a *label* is a word that names a problem, such
//! as `A`. A file is *loose* if the pupil's name came from the file name and not from a folder. A
//! question's *scope* says which files share the question.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::name::{NameKey, PersonName};
use super::nearest::may_be_one_name;
use super::owner::{Owner, QuestionScope, WhyUnclear};
use super::path::UploadPath;
use super::people::People;
use super::step::{Step, StepWord};

/// Two capitalised words that appear in more pupils' folders than this are a common title, such as
/// `Домашняя Работа` ("Homework"), and not a person's name.
const MAX_FOLDERS_WITH_ONE_NAME: usize = 2;

/// Makes the owner unclear wherever there is a sign of a misread name. The order matters: some
/// checks skip a file that already has a question, and others replace that question.
pub fn ask(files: &mut [GuessedFile], people: &mut People) {
    ask_about_loose_files(files, people);
    ask_about_initials(files, people);
    ask_about_words_after_a_full_name(files, people);
    ask_about_names_within_others(files, people);
    ask_about_spellings(files, people);
    ask_about_folders_that_hold_others(files, people);
}

/// A file whose owner's name we guessed, because its path follows no known naming scheme.
pub struct GuessedFile<'a> {
    pub path: &'a UploadPath,
    pub name: &'a PersonName,
    pub owner: &'a mut Owner,
}

impl GuessedFile<'_> {
    fn name_step(&self) -> &Step {
        &self.path.steps[self.name.step_index]
    }

    /// Whether the pupil's name came from the file name, and not from a folder.
    fn is_loose(&self) -> bool {
        self.name_step().folder.is_none()
    }

    /// Returns the possible names of other people in the steps below the step with the pupil's
    /// name.
    fn inner_names(&self) -> Vec<PersonName> {
        let mut names = Vec::new();
        for (index, step) in self.path.steps.iter().enumerate().skip(self.name.step_index + 1) {
            if step.has_name()
                && let Some(inner) = PersonName::in_step(step, index)
                && !inner.key.iter().all(|word| self.name.key.contains(word))
            {
                names.push(inner);
            }
        }
        names
    }

    fn has_label(&self) -> bool {
        self.path.steps.iter().any(|step| step.labels().next().is_some())
    }

    /// Whether the name has an initial without a full stop, and that letter names no problem, as in
    /// `Ли Д.py`.
    fn has_bare_initial(&self) -> bool {
        let step = self.name_step();
        step.labels().next().is_none()
            && !step.text.contains('.')
            && step.words.iter().any(|word| step.looks_like_initial(word))
    }

    fn class(&self) -> Option<String> {
        self.path.class_down_to(self.name.step_index).map(String::from)
    }

    fn scope_of_name(&self) -> QuestionScope {
        self.path.scope_of_name(self.name_step())
    }
}

fn programs<'s, 'a>(files: &'s [GuessedFile<'a>]) -> impl Iterator<Item = &'s GuessedFile<'a>> {
    files.iter().filter(|file| file.path.is_program())
}

/// Asks about loose files whose "name" may not be a person's at all, such as `draft.py` among
/// pupils' folders, or `Rules.pdf` anywhere. A person is confirmed by having a folder, a file with
/// a label, or a program in an upload where at least half of the programs are loose.
fn ask_about_loose_files(files: &mut [GuessedFile], people: &People) {
    let loose_programs = programs(files).filter(|file| file.is_loose()).count();
    let is_upload_flat = 2 * loose_programs >= programs(files).count();
    let mut confirmed_people = HashSet::new();
    for file in files.iter() {
        if !file.is_loose() || file.has_label() || is_upload_flat && file.path.is_program() {
            confirmed_people.extend(file.owner.known());
        }
    }
    for file in files {
        let Some(person) = file.owner.known() else { continue };
        let is_program = file.path.is_program();
        let goes_with_a_program = !is_program && people.with_programs.contains_key(&file.name.key);
        if confirmed_people.contains(&person) || goes_with_a_program {
            continue;
        }
        let is_likely_a_name =
            file.name.written.starts_with(char::is_uppercase) && (is_program || is_upload_flat);
        let candidates = if is_likely_a_name { vec![person] } else { Vec::new() };
        *file.owner = Owner::ask(WhyUnclear::LooseFile, candidates, file.path.scope_of_file());
    }
}

/// If any pupil writes an initial without a full stop, asks about each label that could be such an
/// initial. Next to `Ли Д.py`, the files `Ким А.py` and `Ким В.py` may be two pupils' and not two
/// problems.
fn ask_about_initials(files: &mut [GuessedFile], people: &mut People) {
    if !programs(files).any(GuessedFile::has_bare_initial) {
        return;
    }
    for file in files {
        let step = file.name_step();
        let labels: Vec<&StepWord> =
            step.words.iter().filter(|word| word.label.is_some()).collect();
        if let [letter] = labels[..]
            && step.looks_like_initial(letter)
            && let Some(with_initial) = PersonName::of_whole_step(step, file.name.step_index)
        {
            let person = people.find_or_add(file.path, &with_initial, file.class());
            let scope = file.path.scope_of_folder(step);
            *file.owner = Owner::ask(WhyUnclear::LetterMayBeInitial, vec![person], scope);
        }
    }
}

/// If several names start with the same full name, asks about those that have extra words, and
/// suggests the full name. `Ким Дина 1` and `Ким Дина 2` are probably both Ким Дина.
fn ask_about_words_after_a_full_name(files: &mut [GuessedFile], people: &mut People) {
    let mut names_by_start: HashMap<NameKey, HashSet<&NameKey>> = HashMap::new();
    for file in programs(files) {
        if let Some(start) = file.name.first_two_words() {
            names_by_start.entry(start.key).or_default().insert(&file.name.key);
        }
    }
    for file in files {
        if let Some(start) = file.name.first_two_words()
            && start.key != file.name.key
            && names_by_start.get(&start.key).is_some_and(|names| names.len() > 1)
        {
            let person = people.find_or_add(file.path, &start, file.class());
            *file.owner =
                Owner::ask(WhyUnclear::NearAnotherName, vec![person], file.scope_of_name());
        }
    }
}

/// Asks about a name whose words all appear in a classmate's longer name. `Иванов` may be
/// `Иванов Пётр`, or a different pupil.
fn ask_about_names_within_others(files: &mut [GuessedFile], people: &People) {
    let mut names_by_word: HashMap<&String, Vec<&NameKey>> = HashMap::new();
    for name in people.with_programs.keys() {
        for word in name {
            names_by_word.entry(word).or_default().push(name);
        }
    }
    for file in files {
        let Some(person) = file.owner.known() else { continue };
        let name = &file.name.key;
        // A longer name must contain every word of `name`, so only the names that contain the
        // rarest word need checking.
        let names_with_each_word =
            name.iter().map(|word| names_by_word.get(word).map_or(&[][..], Vec::as_slice));
        let mut candidates = BTreeSet::new();
        for &longer in names_with_each_word.min_by_key(|names| names.len()).unwrap_or_default() {
            if longer.len() > name.len() && name.iter().all(|word| longer.contains(word)) {
                candidates.extend(&people.with_programs[longer]);
            }
        }
        // `ask_about_words_after_a_full_name` has already handled the longer names that start with
        // `name`.
        candidates.retain(|&candidate| {
            people.may_be_classmates(person, candidate)
                && !starts_with_full_name(&people.all[candidate].name, name)
        });
        let scope = match candidates.len() {
            0 => continue,
            1 => file.scope_of_name(),
            // Where several pupils fit, each loose file may be a different pupil's.
            _ => file.path.scope_of_folder(file.name_step()),
        };
        *file.owner =
            Owner::ask(WhyUnclear::WithinAnotherName, candidates.into_iter().collect(), scope);
    }
}

fn starts_with_full_name(text: &str, full_name: &NameKey) -> bool {
    let start = PersonName::of_text(text).and_then(|name| name.first_two_words());
    start.is_some_and(|start| start.key == *full_name)
}

/// A person's name, and the tasks that the paths of their programs name.
struct Author<'a> {
    name: &'a NameKey,
    tasks: HashSet<usize>,
}

/// Asks about a name that may be another spelling of an earlier name, as `Kim Dina` is of
/// `Ким Дина`. Two names that both have a program for the same problem are taken for two people.
fn ask_about_spellings(files: &mut [GuessedFile], people: &People) {
    let mut authors: BTreeMap<usize, Author> = BTreeMap::new();
    for file in programs(files) {
        if let Some(person) = file.owner.known() {
            let author = authors
                .entry(person)
                .or_insert(Author { name: &file.name.key, tasks: HashSet::new() });
            author.tasks.extend(file.path.tasks());
        }
    }
    authors.retain(|_, author| !author.tasks.is_empty());
    let mut earlier_spellings = HashMap::new();
    for (&person, author) in &authors {
        for (&earlier_person, earlier) in authors.range(..person) {
            if author.tasks.is_disjoint(&earlier.tasks)
                && people.may_be_classmates(person, earlier_person)
                && may_be_one_name(author.name, earlier.name)
            {
                earlier_spellings.insert(person, earlier_person);
                break;
            }
        }
    }
    for file in files {
        if let Some(person) = file.owner.known()
            && let Some(&earlier_person) = earlier_spellings.get(&person)
        {
            *file.owner =
                Owner::ask(WhyUnclear::NearAnotherName, vec![earlier_person], file.scope_of_name());
        }
    }
}

/// Asks about a folder that we took for one pupil's, but that may collect the work of several, as
/// `late/` may. The signs are that a name inside it is a known pupil's (`late/kim/A.py`), or that
/// every program in it has a full name further down its path.
fn ask_about_folders_that_hold_others(files: &mut [GuessedFile], people: &mut People) {
    let common_names = common_inner_names(files);
    let is_full_name =
        |name: &PersonName| name.first_two_words().is_some() && !common_names.contains(&name.key);
    // Both sets identify a folder by the index of the person whom we took for its owner.
    let mut folders_with_pupils = HashSet::new();
    let mut folders_with_own_programs = HashSet::new();
    for file in programs(files) {
        let inner_names = file.inner_names();
        if inner_names.iter().any(|name| people.with_programs.contains_key(&name.key)) {
            folders_with_pupils.extend(file.owner.known());
        }
        if !inner_names.iter().any(is_full_name) {
            folders_with_own_programs.extend(file.owner.known());
        }
    }
    for file in files {
        let Some(folder_owner) = file.owner.known() else { continue };
        let holds_pupils = folders_with_pupils.contains(&folder_owner);
        if !holds_pupils && folders_with_own_programs.contains(&folder_owner) {
            continue;
        }
        let inner_names = file.inner_names();
        let known_name =
            inner_names.iter().find(|name| people.with_programs.contains_key(&name.key));
        let (name, candidates) = if let Some(name) = known_name {
            (name, people.with_programs[&name.key].iter().copied().collect())
        } else if let Some(name) = inner_names.iter().find(|name| is_full_name(name)) {
            (name, vec![people.find_or_add(file.path, name, None)])
        } else if holds_pupils && let Some(name) = inner_names.first() {
            (name, Vec::new())
        } else {
            continue;
        };
        let scope = file.path.scope_of_name(&file.path.steps[name.step_index]);
        *file.owner = Owner::ask(WhyUnclear::FolderHoldsAnother, candidates, scope);
    }
}

/// Returns the names that appear inside too many pupils' folders to be a person's.
fn common_inner_names(files: &[GuessedFile]) -> HashSet<NameKey> {
    let mut folders_by_name: HashMap<NameKey, HashSet<&NameKey>> = HashMap::new();
    for file in programs(files) {
        for inner in file.inner_names() {
            folders_by_name.entry(inner.key).or_default().insert(&file.name.key);
        }
    }
    folders_by_name.retain(|_, folders| folders.len() > MAX_FOLDERS_WITH_ONE_NAME);
    folders_by_name.into_keys().collect()
}
