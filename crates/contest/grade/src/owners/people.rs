//! When there is no class list, builds the list of people from the names that were read from paths.
//!
//! Equal names are one person, unless they appear in different school classes, or with different
//! IDs from a platform such as Moodle. A person is an index into `People::all`.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::name::{NameKey, PersonName};
use super::owner::{Owner, Person, WhyUnclear};
use super::path::UploadPath;
use crate::words::{class_key, classes_agree, is_class_of_year};

/// The people found so far, and what is needed to tell namesakes apart.
#[derive(Default)]
pub struct People {
    pub all: Vec<Person>,
    by_identity: HashMap<Identity, usize>,
    /// For each name, the people with that name who own a program.
    pub with_programs: HashMap<NameKey, BTreeSet<usize>>,
    /// For each name, the classes that it appears in, as a map from `class_key` to the first
    /// spelling seen.
    classes: HashMap<NameKey, HashMap<String, String>>,
    /// The names that appear with two different platform IDs in one folder.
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
    /// Records the classes and IDs of each name, but adds no person yet. `names` is indexed like
    /// `paths`.
    pub fn new(paths: &[UploadPath], names: &[Option<PersonName>]) -> People {
        let mut people = People::default();
        let mut first_ids = HashMap::new();
        for (path, name) in paths.iter().zip(names) {
            let Some(name) = name else { continue };
            if let Some(class) = path.class_down_to(name.step_index) {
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

    /// Returns the person called `name`, who is added if new. If namesakes in several classes fit
    /// `path`, returns a question for the coach instead.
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

    /// Returns the classes in which `name` appears and which agree with any class on `path`,
    /// sorted.
    fn possible_classes(&self, path: &UploadPath, name: &PersonName) -> Vec<String> {
        let Some(known) = self.classes.get(&name.key) else { return Vec::new() };
        let mut fitting: Vec<&String> = known.values().collect();
        if let Some(written) = path.class_down_to(name.step_index) {
            fitting
                .retain(|class| classes_agree(written, class) && !is_class_of_year(written, class));
        }
        // Drop a whole year such as `9 класс` if one of its classes, such as `9А`, fits too: we
        // take both to mean the same class.
        let mut classes = Vec::new();
        for &class in &fitting {
            if !fitting.iter().any(|narrower| is_class_of_year(narrower, class)) {
                classes.push(class.clone());
            }
        }
        classes.sort();
        classes
    }

    /// Returns the index of the person with `name` in `class`, who is added if new.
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
            // The folder that holds the whole upload may be named for the class.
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
