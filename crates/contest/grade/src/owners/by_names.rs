//! Without a class list: the name is the first step that is no class and no problem.
//!
//! Numbers are a part of a name, and the same words in another order are the same name. Each
//! function that starts with `ask_` is one sign that this reading may be wrong.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::owner::{Group, Owner, Person, Why};
use super::path::{Path, Role};
use super::step::{Kind, Step, Word};
use crate::words::{class_key, classes_agree};

/// A name as one path gives it.
#[derive(Clone)]
struct Name {
    written: String,
    /// Its words as they are compared: the long ones sorted, and then the initials and numbers.
    key: Vec<String>,
    /// The index of the step that holds it.
    step: usize,
}

/// The people that the paths name, and whose each path is.
pub fn find_owners(paths: &mut [Path], has_layout: bool) -> (Vec<Person>, Vec<Owner>) {
    let mut names: Vec<Option<Name>> =
        paths.iter_mut().map(|path| find_name(path, has_layout)).collect();
    drop_attempt_numbers(paths, &mut names);
    let mut people = People::new(paths, &names);
    let mut owners = Vec::new();
    for (path, name) in paths.iter_mut().zip(&names) {
        owners.push(match name {
            Some(name) => {
                path.name_folder = path.steps[name.step].folder.clone();
                path.own_names = own_names(path, name);
                people.owner(path, name)
            }
            None if has_layout => Owner::ask(Why::OutsideLayout, Vec::new(), path.alone()),
            None => Owner::ask(Why::NoName, Vec::new(), path.alone()),
        });
    }

    // Only a name that we have read ourselves can be misread.
    let mut files = Vec::new();
    for ((path, name), owner) in paths.iter().zip(&names).zip(&mut owners) {
        if let (Some(name), None) = (name, &path.given) {
            files.push(File { path, name, owner });
        }
    }
    ask_about_loose_files(&mut files, &people);
    ask_about_initials(&mut files, &mut people);
    ask_about_names_within_others(&mut files, &people);
    ask_about_folders_that_hold_others(&mut files, &people);
    (people.all, owners)
}

fn find_name(path: &mut Path, has_layout: bool) -> Option<Name> {
    if let Some(given) = &path.given {
        let step = Step::new(&given.name, None, &[]);
        let whole = name_of(&step, &step.words, given.step);
        return name_in(&step, given.step).or(whole);
    }
    if has_layout {
        return None;
    }
    for at in 0..path.steps.len() {
        if path.steps[at].has_name() {
            path.keep_initials(at);
        }
        if let Some(name) = name_in(&path.steps[at], at) {
            return Some(name);
        }
    }
    // A folder of problems is somebody's, even if it is called `Oscar` or `01`.
    let (first, below) = path.steps.split_first_mut()?;
    let is_word_or_number =
        first.words.iter().all(|word| matches!(word.kind, Kind::Name | Kind::Number));
    if !is_word_or_number || !below.iter().any(Step::is_a_problem) {
        return None;
    }
    first.words.iter_mut().for_each(|word| word.label = None);
    name_in(first, 0)
}

/// The words before the step's label, or else those after it, without a class or a word such as
/// "task" at either end.
fn name_in(step: &Step, at: usize) -> Option<Name> {
    let is_outer = |word: &Word| matches!(word.kind, Kind::Class | Kind::Filler);
    let runs: Vec<&[Word]> = step.words.split(|word| word.label.is_some()).collect();
    let has = |kind| runs.iter().find(|run| run.iter().any(|word| word.kind == kind));
    let run = has(Kind::Name).or(has(Kind::Number))?;
    let start = run.iter().position(|word| !is_outer(word))?;
    let end = run.iter().rposition(|word| !is_outer(word))?;
    name_of(step, &run[start..=end], at)
}

fn name_of(step: &Step, words: &[Word], at: usize) -> Option<Name> {
    let last = words.last()?;
    let has_full_stop = last.kind == Kind::Letter && step.text[last.span.end..].starts_with('.');
    let written =
        step.text[words[0].span.start..last.span.end + usize::from(has_full_stop)].to_string();
    let of_kinds = |kinds: &'static [Kind]| {
        words.iter().filter(|word| kinds.contains(&word.kind)).map(|word| word.text.clone())
    };
    let mut key: Vec<String> = of_kinds(&[Kind::Name, Kind::Filler]).collect();
    key.sort();
    key.extend(of_kinds(&[Kind::Letter, Kind::Number, Kind::Class]));
    Some(Name { written, key, step: at })
}

/// `user_1` and `user_2` are two pupils, but `kim_1_A` and `kim_2_A` are two attempts if others have
/// a first attempt too.
fn drop_attempt_numbers(paths: &[Path], names: &mut [Option<Name>]) {
    let mut numbered = Vec::new();
    for (path, name) in paths.iter().zip(names) {
        if let Some(name) = name
            && path.given.is_none()
            && path.steps[name.step].folder.is_none()
            && let [_, .., last] = &name.key[..]
            && let Ok(number) = last.parse::<u64>()
            && name.written.ends_with(last)
        {
            numbered.push((name, number));
        }
    }
    let stem = |name: &Name| name.key[..name.key.len() - 1].to_vec();
    let stems: HashSet<_> = numbered.iter().map(|(name, _)| stem(name)).collect();
    let with_first: HashSet<_> =
        numbered.iter().filter(|(_, number)| *number == 1).map(|(name, _)| stem(name)).collect();
    let are_few = numbered.iter().all(|(_, number)| *number < 10);
    if are_few && with_first.len() >= 2 && 2 * with_first.len() > stems.len() {
        for (name, _) in numbered {
            name.key.pop();
            name.written =
                name.written.trim_end_matches(|c: char| !c.is_alphabetic() && c != '.').into();
        }
    }
}

/// The words that may be names in the steps from the pupil's own on, other than hers.
fn own_names(path: &Path, name: &Name) -> Vec<String> {
    if path.given.as_ref().is_some_and(|given| given.is_certain) {
        return Vec::new();
    }
    let words = path.steps[name.step..].iter().flat_map(|step| &step.words);
    words
        .filter(|word| word.is_name() && !name.key.contains(&word.text))
        .map(|word| word.text.clone())
        .collect()
}

/// Gives each name one person, or one for each class or platform's number that it stands with.
#[derive(Default)]
struct People {
    all: Vec<Person>,
    by_identity: HashMap<Identity, usize>,
    /// The people of each name who have a program.
    with_programs: HashMap<Vec<String>, BTreeSet<usize>>,
    /// The classes that each name stands in, as they are written, by their keys.
    classes: HashMap<Vec<String>, HashMap<String, String>>,
    /// The names that have two numbers from a platform in one folder.
    namesakes: HashSet<Vec<String>>,
}

#[derive(PartialEq, Eq, Hash)]
struct Identity {
    name: Vec<String>,
    class: Option<String>,
    id: Option<String>,
}

impl People {
    fn new(paths: &[Path], names: &[Option<Name>]) -> People {
        let mut people = People::default();
        let mut ids = HashMap::new();
        for (path, name) in paths.iter().zip(names) {
            let Some(name) = name else { continue };
            if let Some(class) = class_of(path, name) {
                let classes = people.classes.entry(name.key.clone()).or_default();
                classes.entry(class_key(class)).or_insert(class.into());
            }
            if let Some((folder, id)) = path.id()
                && *ids.entry((&name.key, folder)).or_insert(id) != id
            {
                people.namesakes.insert(name.key.clone());
            }
        }
        people
    }

    fn owner(&mut self, path: &Path, name: &Name) -> Owner {
        let mut classes: Vec<String> = match class_of(path, name) {
            Some(class) => vec![class.into()],
            None => {
                self.classes.get(&name.key).into_iter().flat_map(HashMap::values).cloned().collect()
            }
        };
        classes.sort();
        if classes.len() > 1 {
            let candidates =
                classes.into_iter().map(|class| self.person(path, name, Some(class))).collect();
            return Owner::ask(Why::Namesakes, candidates, path.alone());
        }
        let person = self.person(path, name, classes.pop());
        if path.role == Role::Program {
            self.with_programs.entry(name.key.clone()).or_default().insert(person);
        }
        Owner::Known(person)
    }

    fn person(&mut self, path: &Path, name: &Name, class: Option<String>) -> usize {
        let id = match path.id() {
            Some((_, id)) if self.namesakes.contains(&name.key) => Some(id.to_string()),
            _ => None,
        };
        let identity = Identity {
            name: name.key.clone(),
            class: class.as_deref().map(class_key),
            id: id.clone(),
        };
        *self.by_identity.entry(identity).or_insert_with(|| {
            let class = class.or(path.wrapper_class.clone());
            self.all.push(Person { name: name.written.clone(), class, id });
            self.all.len() - 1
        })
    }

    fn may_be_classmates(&self, one: usize, other: usize) -> bool {
        match (&self.all[one].class, &self.all[other].class) {
            (Some(one), Some(other)) => classes_agree(one, other),
            _ => true,
        }
    }
}

/// The layout's class, or else the innermost one down to the name. Inside a pupil's folder, `7a` is
/// more likely an exercise.
fn class_of<'a>(path: &'a Path, name: &Name) -> Option<&'a str> {
    let given = path.given.as_ref().and_then(|given| given.class.as_deref());
    given.or_else(|| path.steps[..=name.step].iter().rev().find_map(Step::class))
}

/// A path whose name we have read ourselves.
struct File<'a> {
    path: &'a Path,
    name: &'a Name,
    owner: &'a mut Owner,
}

impl File<'_> {
    fn step(&self) -> &Step {
        &self.path.steps[self.name.step]
    }

    fn is_loose(&self) -> bool {
        self.step().folder.is_none()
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

/// `Иванов` may be `Иванов Пётр`, or another pupil.
fn ask_about_names_within_others(files: &mut [File], people: &People) {
    let mut names_with_word: HashMap<&String, Vec<&Vec<String>>> = HashMap::new();
    for key in people.with_programs.keys() {
        key.iter().for_each(|word| names_with_word.entry(word).or_default().push(key));
    }
    for file in files {
        let Some(person) = file.owner.known() else { continue };
        let key = &file.name.key;
        let sharing =
            key.iter().map(|word| names_with_word.get(word).map_or(&[][..], Vec::as_slice));
        let mut longer = BTreeSet::new();
        for &other in sharing.min_by_key(|names| names.len()).unwrap_or_default() {
            if other.len() > key.len() && key.iter().all(|word| other.contains(word)) {
                longer.extend(&people.with_programs[other]);
            }
        }
        longer.retain(|&other| people.may_be_classmates(person, other));
        if !longer.is_empty() {
            // Where several pupils fit, each loose file may be another one's.
            let is_shared = longer.len() == 1 || !file.is_loose();
            let group = if is_shared { file.path.group(file.step()) } else { file.path.alone() };
            *file.owner = Owner::ask(Why::WithinAnotherName, longer.into_iter().collect(), group);
        }
    }
}

/// A folder that holds `kim/A.py`, where Kim is a pupil, is more likely that of the latecomers. So
/// each name inside it is asked about.
fn ask_about_folders_that_hold_others(files: &mut [File], people: &People) {
    let inner_names = |file: &File| -> Vec<Name> {
        let below = file.path.steps.iter().enumerate().skip(file.name.step + 1);
        let named =
            below.filter(|(_, step)| step.has_name()).filter_map(|(at, step)| name_in(step, at));
        named.filter(|inner| !inner.key.iter().all(|word| file.name.key.contains(word))).collect()
    };
    let is_a_pupil = |name: &Name| people.with_programs.contains_key(&name.key);
    let mut shared = HashSet::new();
    for file in files.iter().filter(|file| file.path.role == Role::Program) {
        if inner_names(file).iter().any(is_a_pupil) {
            shared.extend(file.owner.known());
        }
    }
    for file in files {
        if !file.owner.known().is_some_and(|person| shared.contains(&person)) {
            continue;
        }
        let inner = inner_names(file);
        if let Some(name) = inner.iter().find(|name| is_a_pupil(name)).or(inner.first()) {
            let candidates =
                people.with_programs.get(&name.key).into_iter().flatten().copied().collect();
            let group = file.path.group(&file.path.steps[name.step]);
            *file.owner = Owner::ask(Why::FolderHoldsAnother, candidates, group);
        }
    }
}

/// A program whose problem is known, by its name or by the samples.
pub struct Program<'a> {
    pub person: usize,
    pub task: usize,
    pub own_names: &'a [String],
}

/// The people who have two programs for one problem whose own names share no word, as `monday` has
/// with `ivanov.py` and `petrov.py`. A word that most people use, such as `sum`, is nobody's name.
pub fn in_shared_folders(programs: &[Program]) -> HashSet<usize> {
    let mut users: HashMap<&String, HashSet<usize>> = HashMap::new();
    for program in programs {
        for word in program.own_names {
            users.entry(word).or_default().insert(program.person);
        }
    }
    let people: HashSet<usize> = programs.iter().map(|program| program.person).collect();
    let is_common = |word: &String| users[word].len() > 2 && 2 * users[word].len() > people.len();

    let mut seen: HashMap<(usize, usize), Vec<Vec<&String>>> = HashMap::new();
    let mut shared = HashSet::new();
    for program in programs {
        let words: Vec<&String> =
            program.own_names.iter().filter(|word| !is_common(word)).collect();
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
