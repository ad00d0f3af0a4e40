//! With a class list: a file is a pupil's if a step names her, and no step has another pupil's
//! surname or another class.
//!
//! A step names her if it has her surname and her given name, or another name from her row. Her
//! surname alone will do if all else in the step is her initials, numbers, a problem, or words such
//! as "task", and no other pupil fits the path as well.

use std::collections::{HashMap, HashSet};

use super::nearest::{Names, SURNAME_ALONE};
use super::owner::{Group, Owner, Unclear, Why};
use super::path::{Path, Role};
use super::step::{Kind, Step, Word};
use crate::roster::Listed;
use crate::words::{class_key, classes_agree, is_class, is_number, name_words};

/// The longest other name, such as an e-mail address, in words.
const LONGEST_OTHER_NAME: usize = 8;

pub fn find_owners(paths: &mut [Path], pupils: &[Listed]) -> Vec<Owner> {
    let mut list = List::new(pupils);
    let mut owners = Vec::new();
    for path in paths.iter_mut() {
        list.prepare(path);
        owners.push(list.owner(path));
    }
    ask_about_namesakes(paths, &mut owners);
    list.drop_weak_suggestions(paths, &mut owners);
    owners
}

struct List<'a> {
    pupils: &'a [Listed],
    /// The words of each pupil's name.
    names: Vec<Vec<String>>,
    /// Pupils by the first word of their surname.
    by_surname: HashMap<&'a str, Vec<usize>>,
    by_given_name: HashMap<String, Vec<usize>>,
    /// Pupils by their logins, and by their names run together as Canvas writes them.
    by_other_name: HashMap<Vec<String>, Vec<usize>>,
    nearest: Names,
    /// The answers of `nearest` by a step's text, since many files lie in one folder.
    nearest_known: HashMap<String, (f64, Vec<usize>)>,
}

/// How one step names one pupil.
struct Naming {
    pupil: usize,
    /// The indices of the step's words that are hers.
    words: Vec<usize>,
    is_by_surname_alone: bool,
}

impl<'a> List<'a> {
    fn new(pupils: &'a [Listed]) -> Self {
        let names: Vec<_> = pupils.iter().map(|pupil| name_words(&pupil.name)).collect();
        let mut by_surname: HashMap<&str, Vec<usize>> = HashMap::new();
        let mut by_given_name: HashMap<String, Vec<usize>> = HashMap::new();
        let mut by_other_name: HashMap<_, Vec<usize>> = HashMap::new();
        for (row, (pupil, name)) in pupils.iter().zip(&names).enumerate() {
            by_surname.entry(&pupil.surname[0]).or_default().push(row);
            if let Some(given_name) = name.iter().find(|word| !pupil.surname.contains(word)) {
                by_given_name.entry(given_name.clone()).or_default().push(row);
            }
            let mut others: HashSet<_> =
                pupil.other_names.iter().map(|other| name_words(other)).collect();
            if let [first, second, ..] = &name[..] {
                let joined = [first.clone() + second, second.clone() + first, name.concat()];
                others.extend(joined.map(|word| vec![word]));
            }
            for other in others {
                by_other_name.entry(other).or_default().push(row);
            }
        }
        let nearest = Names::new(pupils);
        List {
            pupils,
            names,
            by_surname,
            by_given_name,
            by_other_name,
            nearest,
            nearest_known: HashMap::new(),
        }
    }

    /// Makes a platform's name a step of its own, and keeps initials from being read as labels.
    fn prepare(&self, path: &mut Path) {
        for at in 0..path.steps.len() {
            if !self.surnames_in(&path.steps[at]).is_empty() {
                path.claim_labels_for_name(at);
            }
        }
        if let Some(given) = &path.stated {
            let folder = path.steps[given.step].folder.clone();
            path.steps.insert(given.step, Step::new(&given.name, folder, &[]));
        }
    }

    fn owner(&mut self, path: &mut Path) -> Owner {
        let namings: Vec<Vec<Naming>> = path.steps.iter().map(|step| self.named_by(step)).collect();
        let Some(first) = namings.iter().position(|named| !named.is_empty()) else {
            return self.ask_with_nearest(path);
        };
        let ask = |why, candidates| Owner::ask(why, candidates, path.group(&path.steps[first]));

        let mut everybody: Vec<usize> =
            namings.iter().flatten().map(|naming| naming.pupil).collect();
        everybody.sort_unstable();
        everybody.dedup();
        let mut fitting = everybody.clone();
        for named in namings.iter().filter(|named| !named.is_empty()) {
            fitting.retain(|&pupil| named.iter().any(|naming| naming.pupil == pupil));
        }
        if !fitting.is_empty() && fitting.iter().all(|&pupil| !self.is_in_class(pupil, path)) {
            return ask(Why::OtherClass, fitting);
        }
        fitting.retain(|&pupil| self.is_in_class(pupil, path));
        let pupil = match fitting[..] {
            [pupil] => pupil,
            [] => return Owner::ask(Why::SeveralPupils, everybody, path.alone()),
            _ if path.steps[first].folder.is_none() => {
                return Owner::ask(Why::SeveralPupils, fitting, path.alone());
            }
            _ => return ask(Why::SeveralPupils, fitting),
        };
        // Each such file may be another pupil's, so none shares its question.
        let others = self.others_hinted_at(path, pupil, &namings);
        if !others.is_empty() || self.has_other_surname(path, pupil, &namings) {
            everybody.extend(others);
            return Owner::ask(Why::SeveralPupils, everybody, path.alone());
        }
        // Her own name says nothing of the problem, even if she is called Oscar.
        for (step, named) in path.steps.iter_mut().zip(&namings) {
            for naming in named.iter().filter(|naming| naming.pupil == pupil) {
                naming.words.iter().for_each(|&at| step.words[at].label = None);
            }
        }
        Owner::Known(pupil)
    }

    /// The pupils whom a step names. `Ли-Пак Дина` does not also name `Ли Дина`, who has only some
    /// of its words.
    fn named_by(&self, step: &Step) -> Vec<Naming> {
        let mut namings = self.by_other_names(step);
        for pupil in self.surnames_in(step) {
            namings.extend(self.by_own_name(step, pupil));
        }
        let all: Vec<Vec<usize>> = namings.iter().map(|naming| naming.words.clone()).collect();
        namings.retain(|Naming { words, .. }| {
            !all.iter()
                .any(|more| more.len() > words.len() && words.iter().all(|at| more.contains(at)))
        });
        namings
    }

    fn by_other_names(&self, step: &Step) -> Vec<Naming> {
        let words: Vec<String> = step.words.iter().map(|word| word.text.clone()).collect();
        let mut namings = Vec::new();
        for start in 0..words.len() {
            for end in start + 1..=words.len().min(start + LONGEST_OTHER_NAME) {
                for &pupil in self.by_other_name.get(&words[start..end]).into_iter().flatten() {
                    namings.push(Naming {
                        pupil,
                        words: (start..end).collect(),
                        is_by_surname_alone: false,
                    });
                }
            }
        }
        namings
    }

    /// The pupils whose whole surname a step has.
    fn surnames_in(&self, step: &Step) -> Vec<usize> {
        let has = |part: &String| step.words.iter().any(|word| word.text == *part);
        let starting = step.words.iter().filter_map(|word| self.by_surname.get(&*word.text));
        starting
            .flatten()
            .copied()
            .filter(|&pupil| self.pupils[pupil].surname.iter().all(has))
            .collect()
    }

    /// For a step that has her surname.
    fn by_own_name(&self, step: &Step, pupil: usize) -> Option<Naming> {
        let name = &self.names[pupil];
        let given_names: Vec<&String> =
            name.iter().filter(|part| !self.pupils[pupil].surname.contains(part)).collect();
        let words: Vec<usize> =
            (0..step.words.len()).filter(|&at| name.contains(&step.words[at].text)).collect();
        if has_longer_name(step, &words) {
            return None;
        }
        let is_given_name =
            |word: &Word| given_names.first() == Some(&&word.text) && word.label.is_none();
        if step.words.iter().any(is_given_name) {
            return Some(Naming { pupil, words, is_by_surname_alone: false });
        }
        let is_allowed = |word: &Word| match word.kind {
            _ if self.pupils[pupil].surname.contains(&word.text) => word.label.is_none(),
            _ if word.label.is_some() => true,
            Kind::Name => false,
            Kind::Letter => given_names.iter().any(|given| given.starts_with(&word.text)),
            Kind::Number | Kind::Class | Kind::Filler => true,
        };
        // `Team 7` is not named by `Team 8`.
        let is_numbered = given_names.iter().any(|given| is_number(given));
        if is_numbered || !step.words.iter().all(is_allowed) {
            return None;
        }
        let words = words.into_iter().filter(|&at| step.words[at].label.is_none()).collect();
        Some(Naming { pupil, words, is_by_surname_alone: true })
    }

    fn is_in_class(&self, pupil: usize, path: &Path) -> bool {
        match (&self.pupils[pupil].class, path.class()) {
            (Some(own), Some(written)) => !is_class(own) || classes_agree(own, written),
            _ => true,
        }
    }

    /// Whether a step has a surname that is not hers. If only her surname names her, a step such as
    /// `Иванов Петя` above `Иванов_A.py` may be her brother's, and counts too.
    fn has_other_surname(&self, path: &Path, pupil: usize, namings: &[Vec<Naming>]) -> bool {
        let is_named_in_full = namings
            .iter()
            .flatten()
            .any(|naming| naming.pupil == pupil && !naming.is_by_surname_alone);
        for (step, named) in path.steps.iter().zip(namings) {
            for other in self.surnames_in(step) {
                let surname = &self.pupils[other].surname;
                let is_a_label =
                    step.words.iter().any(|word| word.text == surname[0] && word.label.is_some());
                let is_hers = surname.iter().all(|part| self.names[pupil].contains(part));
                let is_what_named_her = named
                    .iter()
                    .flat_map(|naming| &naming.words)
                    .any(|&at| step.words[at].text == surname[0]);
                let is_explained = is_what_named_her || is_hers && is_named_in_full;
                if !is_a_label && !is_explained {
                    return true;
                }
            }
        }
        false
    }

    /// The other pupils whom the path may mean, though no step names them: one whose full name a step
    /// spells otherwise, her sibling by the given name, and one whose given name is all that names her.
    fn others_hinted_at(
        &mut self,
        path: &Path,
        pupil: usize,
        namings: &[Vec<Naming>],
    ) -> Vec<usize> {
        let surname = &self.pupils[pupil].surname;
        let mut others = Vec::new();
        for (step, named) in path.steps.iter().zip(namings) {
            if !named.is_empty() || !step.has_name() {
                continue;
            }
            let (score, nearest) = self.nearest_to(step);
            if score > SURNAME_ALONE && !nearest.contains(&pupil) {
                others.extend(nearest);
            }
            for word in step.words.iter().filter(|word| word.is_name()) {
                let namesakes = self.by_given_name.get(&word.text).into_iter().flatten();
                let is_hers = self.names[pupil].contains(&word.text);
                others.extend(
                    namesakes.filter(|&&other| !is_hers && self.pupils[other].surname == *surname),
                );
            }
        }
        if namings.iter().flatten().all(|naming| naming.is_by_surname_alone) {
            others.extend(self.by_given_name.get(&surname[0]).into_iter().flatten());
        }
        others.retain(|&other| other != pupil && self.is_in_class(other, path));
        others
    }

    fn nearest_to(&mut self, step: &Step) -> (f64, Vec<usize>) {
        let known = self.nearest_known.entry(step.text.clone());
        known.or_insert_with(|| self.nearest.nearest(step)).clone()
    }

    /// `Денис Ким` is more likely her brother than Ким Дина, if she has work under her own name.
    fn drop_weak_suggestions(&mut self, paths: &[Path], owners: &mut [Owner]) {
        let programs = paths.iter().zip(&*owners).filter(|(path, _)| path.role == Role::Program);
        let with_work: HashSet<usize> = programs.filter_map(|(_, owner)| owner.known()).collect();
        for (path, owner) in paths.iter().zip(owners) {
            let Owner::Unclear(unclear @ Unclear { why: Why::NotListed, .. }) = owner else {
                continue;
            };
            for step in path
                .steps
                .iter()
                .filter(|step| step.words.iter().filter(|word| word.is_name()).count() > 1)
            {
                let (score, nearest) = self.nearest_to(step);
                if score <= SURNAME_ALONE && nearest == unclear.candidates {
                    unclear.candidates.retain(|pupil| !with_work.contains(pupil));
                }
            }
        }
    }

    /// The question is about the step that is nearest to a pupil, or else the innermost folder that
    /// may be somebody's.
    fn ask_with_nearest(&mut self, path: &Path) -> Owner {
        let mut best = (0.0, Vec::new());
        let mut about = path.steps.iter().rfind(|step| step.has_name() && step.folder.is_some());
        for step in &path.steps {
            let nearest = self.nearest_to(step);
            if nearest.0 > best.0 {
                best = nearest;
                about = Some(step);
            }
        }
        let group = match about.or(path.steps.iter().rfind(|step| step.has_name())) {
            Some(step) if step.folder.is_some() || best.1.len() < 2 => path.group(step),
            _ => path.alone(),
        };
        Owner::ask(Why::NotListed, best.1, group)
    }
}

/// Whether a hyphen joins one of `her_words` to another capitalised word, as in `Ли-Пак Дина` for
/// Ли Дина. In a step with no space, hyphens only part the words.
fn has_longer_name(step: &Step, her_words: &[usize]) -> bool {
    let is_other = |at: usize| {
        let word = &step.words[at];
        !her_words.contains(&at)
            && word.is_name()
            && step.text[word.span.clone()].starts_with(char::is_uppercase)
    };
    let joins = |at: usize| {
        &step.text[step.words[at - 1].span.end..step.words[at].span.start] == "-"
            && (her_words.contains(&(at - 1)) && is_other(at)
                || is_other(at - 1) && her_words.contains(&at))
    };
    step.text.contains(' ') && (1..step.words.len()).any(joins)
}

/// One name in two classes, or with two numbers from a platform in one folder, is two people.
fn ask_about_namesakes(paths: &[Path], owners: &mut [Owner]) {
    let mut classes: HashMap<usize, HashSet<&str>> = HashMap::new();
    let mut ids = HashMap::new();
    let mut namesakes = HashSet::new();
    for (path, owner) in paths.iter().zip(&*owners).filter(|(path, _)| path.role == Role::Program) {
        let Some(pupil) = owner.known() else { continue };
        if let Some(class) = path.class() {
            let earlier = classes.entry(pupil).or_default();
            if earlier.iter().any(|other| !classes_agree(other, class)) {
                namesakes.insert(pupil);
            }
            earlier.insert(class);
        }
        if let Some((folder, id)) = path.id()
            && *ids.entry((pupil, folder)).or_insert(id) != id
        {
            namesakes.insert(pupil);
        }
    }
    for (path, owner) in paths.iter().zip(owners) {
        if let Some(pupil) = owner.known().filter(|pupil| namesakes.contains(pupil)) {
            let class = path.class().map(class_key).unwrap_or_default();
            let id = path.id().map_or("", |(_, id)| id);
            let group = Group::Spelling(format!("{pupil} {class} {id}"));
            *owner = Owner::ask(Why::Namesakes, vec![pupil], group);
        }
    }
}
