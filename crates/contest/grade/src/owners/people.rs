//! Without a class list: which names are one person.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::name::{NameKey, PersonName};
use super::owner::{Owner, Person, WhyUnclear};
use super::path::UploadPath;
use crate::words::{class_key, classes_agree, is_narrower};

/// Gives each name one person, or one for each class or platform's number that it stands with.
#[derive(Default)]
pub struct People {
    pub all: Vec<Person>,
    by_identity: HashMap<Identity, usize>,
    /// The people of each name who have a program.
    pub with_programs: HashMap<NameKey, BTreeSet<usize>>,
    /// The classes that each name stands in: from each class's key to its first spelling.
    classes: HashMap<NameKey, HashMap<String, String>>,
    /// The names that have two numbers from a platform in one folder.
    names_with_several_ids: HashSet<NameKey>,
}

/// What tells one person from another.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    name: NameKey,
    class: Option<String>,
    id: Option<String>,
}

impl People {
    pub fn new(paths: &[UploadPath], names: &[Option<PersonName>]) -> People {
        let mut people = People::default();
        let mut first_ids = HashMap::new();
        for (path, name) in paths.iter().zip(names) {
            let Some(name) = name else { continue };
            if let Some(class) = path.class_down_to(name.step) {
                let classes = people.classes.entry(name.key.clone()).or_default();
                classes.entry(class_key(class)).or_insert(class.into());
            }
            if let Some(id) = path.platform_id()
                && *first_ids.entry((&name.key, id.folder)).or_insert(id.number) != id.number
            {
                people.names_with_several_ids.insert(name.key.clone());
            }
        }
        people
    }

    /// The person with this name, or a question if names_with_several_ids in several classes fit
    /// the path.
    pub fn owner(&mut self, path: &UploadPath, name: &PersonName) -> Owner {
        let mut classes = self.possible_classes(path, name);
        if classes.len() > 1 {
            let candidates = classes
                .into_iter()
                .map(|class| self.find_or_add(path, name, Some(class)))
                .collect();
            return Owner::ask(WhyUnclear::Namesakes, candidates, path.scope_of_file());
        }
        let person = self.find_or_add(path, name, classes.pop());
        if path.is_program() {
            self.with_programs.entry(name.key.clone()).or_default().insert(person);
        }
        Owner::Known(person)
    }

    /// The classes of this name that the path may be in, sorted.
    fn possible_classes(&self, path: &UploadPath, name: &PersonName) -> Vec<String> {
        let Some(known) = self.classes.get(&name.key) else { return Vec::new() };
        let mut fitting: Vec<&String> = known.values().collect();
        if let Some(written) = path.class_down_to(name.step) {
            fitting.retain(|class| classes_agree(written, class) && !is_narrower(written, class));
        }
        // A year such as `9 класс` gives way to `9А`, which is taken for the same class.
        let mut classes = Vec::new();
        for &class in &fitting {
            if !fitting.iter().any(|narrower| is_narrower(narrower, class)) {
                classes.push(class.clone());
            }
        }
        classes.sort();
        classes
    }

    pub fn find_or_add(
        &mut self,
        path: &UploadPath,
        name: &PersonName,
        class: Option<String>,
    ) -> usize {
        let id = match path.platform_id() {
            Some(id) if self.names_with_several_ids.contains(&name.key) => {
                Some(id.number.to_string())
            }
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

    pub fn may_be_classmates(&self, first: usize, second: usize) -> bool {
        match (&self.all[first].class, &self.all[second].class) {
            (Some(first), Some(second)) => classes_agree(first, second),
            _ => true,
        }
    }
}
