//! Without a class list: which names are one person.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::name::Name;
use super::owner::{Owner, Person, Why};
use super::path::{Path, Role};
use super::step::Step;
use crate::words::{class_key, classes_agree, is_narrower};

/// Gives each name one person, or one for each class or platform's number that it stands with.
#[derive(Default)]
pub struct People {
    pub all: Vec<Person>,
    by_identity: HashMap<Identity, usize>,
    /// The people of each name who have a program.
    pub with_programs: HashMap<Vec<String>, BTreeSet<usize>>,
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
    pub fn new(paths: &[Path], names: &[Option<Name>]) -> People {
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

    pub fn owner(&mut self, path: &Path, name: &Name) -> Owner {
        let known = self.classes.get(&name.key).into_iter().flat_map(HashMap::values);
        let fits = |class: &&String| {
            class_of(path, name)
                .is_none_or(|own| classes_agree(own, class) && !is_narrower(own, class))
        };
        let fitting: Vec<&String> = known.filter(fits).collect();
        // `9 класс` beside `9А` is that class.
        let is_narrowest =
            |class: &&&String| !fitting.iter().any(|other| is_narrower(other, class));
        let mut classes: Vec<String> =
            fitting.iter().filter(is_narrowest).map(|class| class.to_string()).collect();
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

    pub fn person(&mut self, path: &Path, name: &Name, class: Option<String>) -> usize {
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

    pub fn may_be_classmates(&self, one: usize, other: usize) -> bool {
        match (&self.all[one].class, &self.all[other].class) {
            (Some(one), Some(other)) => classes_agree(one, other),
            _ => true,
        }
    }
}

/// The layout's class, or else the innermost one down to the name. Inside a pupil's folder, `7a` is
/// more likely an exercise.
pub fn class_of<'a>(path: &'a Path, name: &Name) -> Option<&'a str> {
    let stated = path.stated.as_ref().and_then(|stated| stated.class.as_deref());
    stated.or_else(|| path.steps[..=name.step].iter().rev().find_map(Step::class))
}
