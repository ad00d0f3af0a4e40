//! Without a class list: the signs that a name was misread. Each of them is a question.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::name::{Name, name_in, name_of};
use super::nearest::may_be_one_name;
use super::owner::{Group, Owner, Why};
use super::path::{Path, Role};
use super::people::{People, class_of};
use super::step::{Step, Word};

pub fn ask(files: &mut [File], people: &mut People) {
    ask_about_loose_files(files, people);
    ask_about_initials(files, people);
    ask_about_words_after_a_full_name(files, people);
    ask_about_names_within_others(files, people);
    ask_about_spellings(files, people);
    ask_about_folders_that_hold_others(files, people);
}

/// A path whose name we have read ourselves.
pub struct File<'a> {
    pub path: &'a Path,
    pub name: &'a Name,
    pub owner: &'a mut Owner,
}

impl File<'_> {
    fn step(&self) -> &Step {
        &self.path.steps[self.name.step]
    }

    fn is_loose(&self) -> bool {
        self.step().folder.is_none()
    }

    /// The names in the steps below its own, other than its own.
    fn inner_names(&self) -> Vec<Name> {
        let below = self.path.steps.iter().enumerate().skip(self.name.step + 1);
        let named =
            below.filter(|(_, step)| step.has_name()).filter_map(|(at, step)| name_in(step, at));
        named.filter(|inner| !inner.key.iter().all(|word| self.name.key.contains(word))).collect()
    }

    fn has_label(&self) -> bool {
        self.path.steps.iter().any(|step| step.labels().next().is_some())
    }
}

/// A loose file with no label, such as `draft.py` among pupils' folders or `Rules.pdf` anywhere,
/// may be nobody's.
fn ask_about_loose_files(files: &mut [File], people: &People) {
    let programs = files.iter().filter(|file| file.path.role == Role::Program);
    let (loose, in_folders): (Vec<_>, Vec<_>) = programs.partition(|file| file.is_loose());
    let is_flat = loose.len() >= in_folders.len();
    let is_sure = |file: &File| {
        !file.is_loose() || file.has_label() || is_flat && file.path.role == Role::Program
    };
    let sure: HashSet<usize> =
        files.iter().filter(|file| is_sure(file)).filter_map(|file| file.owner.known()).collect();
    for file in files {
        let Some(person) = file.owner.known().filter(|person| !sure.contains(person)) else {
            continue;
        };
        let is_program = file.path.role == Role::Program;
        if !is_program && people.with_programs.contains_key(&file.name.key) {
            continue;
        }
        let is_likely =
            file.name.written.starts_with(char::is_uppercase) && (is_program || is_flat);
        *file.owner = Owner::ask(
            Why::LooseFile,
            if is_likely { vec![person] } else { Vec::new() },
            file.path.alone(),
        );
    }
}

/// Beside `Ли Д.py`, the letters of `Ким А.py` and `Ким В.py` may be initials too.
fn ask_about_initials(files: &mut [File], people: &mut People) {
    let has_bare_initial = |file: &File| {
        let step = file.step();
        file.path.role == Role::Program
            && step.labels().next().is_none()
            && !step.text.contains('.')
            && step.words.iter().any(|word| step.looks_like_initial(word))
    };
    if !files.iter().any(has_bare_initial) {
        return;
    }
    for file in files {
        let step = file.step();
        let labels: Vec<&Word> = step.words.iter().filter(|word| word.label.is_some()).collect();
        if let [letter] = labels[..]
            && step.looks_like_initial(letter)
            && let Some(whole) = name_of(step, &step.words, file.name.step)
        {
            let class = class_of(file.path, &whole).map(String::from);
            let person = people.person(file.path, &whole, class);
            let group = step.folder.clone().map_or(file.path.alone(), Group::Folder);
            *file.owner = Owner::ask(Why::LetterMayBeInitial, vec![person], group);
        }
    }
}

/// `Ким Дина 1` and `Ким Дина 2` are likely to be Ким Дина, as is either of them beside that name.
fn ask_about_words_after_a_full_name(files: &mut [File], people: &mut People) {
    let mut names_by_start: HashMap<Vec<String>, HashSet<&Vec<String>>> = HashMap::new();
    for file in files.iter().filter(|file| file.path.role == Role::Program) {
        if let Some(start) = file.name.first_two_words() {
            names_by_start.entry(start.key).or_default().insert(&file.name.key);
        }
    }
    for file in files {
        if let Some(start) = file.name.first_two_words()
            && start.key != file.name.key
            && names_by_start.get(&start.key).is_some_and(|names| names.len() > 1)
        {
            let class = class_of(file.path, file.name).map(String::from);
            let person = people.person(file.path, &start, class);
            let group = file.path.group(file.step());
            *file.owner = Owner::ask(Why::NearAnotherName, vec![person], group);
        }
    }
}

/// `Kim Dina` may be `Ким Дина`, if the two have no problem in common. The later one is asked about.
fn ask_about_spellings(files: &mut [File], people: &People) {
    let mut work: BTreeMap<usize, (&Name, HashSet<usize>)> = BTreeMap::new();
    for file in files.iter().filter(|file| file.path.role == Role::Program) {
        if let Some(person) = file.owner.known() {
            work.entry(person).or_insert((file.name, HashSet::new())).1.extend(file.path.tasks());
        }
    }
    let mut earlier_spellings = HashMap::new();
    for (&person, (name, tasks)) in work.iter().filter(|(_, (_, tasks))| !tasks.is_empty()) {
        let is_same = |(other, (other_name, other_tasks)): &(&usize, &(&Name, HashSet<usize>))| {
            !other_tasks.is_empty()
                && tasks.is_disjoint(other_tasks)
                && people.may_be_classmates(person, **other)
                && may_be_one_name(&name.key, &other_name.key)
        };
        earlier_spellings
            .extend(work.range(..person).find(is_same).map(|(&other, _)| (person, other)));
    }
    for file in files {
        if let Some(&other) = file.owner.known().and_then(|person| earlier_spellings.get(&person)) {
            *file.owner =
                Owner::ask(Why::NearAnotherName, vec![other], file.path.group(file.step()));
        }
    }
}

/// `Иванов` may be `Иванов Пётр`, or another pupil.
fn ask_about_names_within_others(files: &mut [File], people: &People) {
    let mut names_with_word: HashMap<&String, Vec<&Vec<String>>> = HashMap::new();
    for key in people.with_programs.keys() {
        key.iter().for_each(|word| names_with_word.entry(word).or_default().push(key));
    }
    for file in files {
        let Some(person) = file.owner.known() else { continue };
        let key = &file.name.key;
        // Those who start with this full name have been asked about.
        let goes_on = |other: usize| {
            let start =
                Name::of_text(&people.all[other].name).and_then(|name| name.first_two_words());
            start.is_some_and(|start| start.key == *key)
        };
        let sharing =
            key.iter().map(|word| names_with_word.get(word).map_or(&[][..], Vec::as_slice));
        let mut longer = BTreeSet::new();
        for &other in sharing.min_by_key(|names| names.len()).unwrap_or_default() {
            if other.len() > key.len() && key.iter().all(|word| other.contains(word)) {
                longer.extend(&people.with_programs[other]);
            }
        }
        longer.retain(|&other| people.may_be_classmates(person, other) && !goes_on(other));
        if !longer.is_empty() {
            // Where several pupils fit, each loose file may be another one's.
            let is_shared = longer.len() == 1 || !file.is_loose();
            let group = if is_shared { file.path.group(file.step()) } else { file.path.alone() };
            *file.owner = Owner::ask(Why::WithinAnotherName, longer.into_iter().collect(), group);
        }
    }
}

/// A folder is more likely that of the latecomers than a pupil's if it holds `kim/A.py`, where Kim is
/// a pupil, or if each of its programs lies under a full name. Each name inside it is then asked about.
fn ask_about_folders_that_hold_others(files: &mut [File], people: &mut People) {
    let programs = || files.iter().filter(|file| file.path.role == Role::Program);
    let mut holders: HashMap<Vec<String>, HashSet<&Vec<String>>> = HashMap::new();
    for file in programs() {
        for inner in file.inner_names() {
            holders.entry(inner.key).or_default().insert(&file.name.key);
        }
    }
    // Several folders may hold a `Домашняя Работа`.
    let is_full_name = |name: &Name| {
        name.first_two_words().is_some() && holders.get(&name.key).is_none_or(|all| all.len() < 3)
    };
    let mut shared = HashSet::new();
    let mut with_own_programs = HashSet::new();
    for file in programs() {
        let inner = file.inner_names();
        if inner.iter().any(|name| people.with_programs.contains_key(&name.key)) {
            shared.extend(file.owner.known());
        }
        if !inner.iter().any(is_full_name) {
            with_own_programs.extend(file.owner.known());
        }
    }
    for file in files {
        let Some(person) = file.owner.known() else { continue };
        if !shared.contains(&person) && with_own_programs.contains(&person) {
            continue;
        }
        let inner = file.inner_names();
        let pupil = inner.iter().find(|name| people.with_programs.contains_key(&name.key));
        let (name, candidates) =
            match (pupil, inner.iter().find(|name| is_full_name(name)), inner.first()) {
                (Some(name), ..) => {
                    (name, people.with_programs[&name.key].iter().copied().collect())
                }
                (None, Some(name), _) => (name, vec![people.person(file.path, name, None)]),
                (None, None, Some(name)) if shared.contains(&person) => (name, Vec::new()),
                _ => continue,
            };
        let group = file.path.group(&file.path.steps[name.step]);
        *file.owner = Owner::ask(Why::FolderHoldsAnother, candidates, group);
    }
}

/// A program whose problem is known, by its name or by the samples.
pub struct Program<'a> {
    pub person: usize,
    pub task: usize,
    pub other_words: &'a [String],
}

/// The people who have two programs for one problem whose own names share no word, as `monday` has
/// with `ivanov.py` and `petrov.py`. A word that most people use, such as `sum`, is nobody's name.
pub fn in_shared_folders(programs: &[Program]) -> HashSet<usize> {
    let mut users: HashMap<&String, HashSet<usize>> = HashMap::new();
    for program in programs {
        for word in program.other_words {
            users.entry(word).or_default().insert(program.person);
        }
    }
    let people: HashSet<usize> = programs.iter().map(|program| program.person).collect();
    let is_common = |word: &String| users[word].len() > 2 && 2 * users[word].len() > people.len();

    let mut seen: HashMap<(usize, usize), Vec<Vec<&String>>> = HashMap::new();
    let mut shared = HashSet::new();
    for program in programs {
        let words: Vec<&String> =
            program.other_words.iter().filter(|word| !is_common(word)).collect();
        if words.is_empty() || shared.contains(&program.person) {
            continue;
        }
        let earlier = seen.entry((program.person, program.task)).or_default();
        if earlier.iter().any(|other| other.iter().all(|word| !words.contains(word))) {
            shared.insert(program.person);
        }
        earlier.push(words);
    }
    shared
}
