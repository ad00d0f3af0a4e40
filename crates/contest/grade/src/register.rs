//! Turns the names that paths give into pupils, each with one row.

use std::collections::{BTreeMap, HashMap};

use contest_problem::folder::natural_order;

use crate::reading::Reading;
use crate::words::name_words;

pub struct Pupil {
    pub name: String,
    pub class: Option<String>,
    /// The path of their page within the results.
    pub page: String,
}

/// Two files are one pupil's only if all of this is the same.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Identity {
    class: Option<String>,
    id: Option<String>,
    name: Name,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Name {
    Folder(String),
    /// In a file's name, letter case and separators vary.
    Words(Vec<String>),
}

pub struct Register<'a> {
    known: &'a [Reading],
    index: BTreeMap<Identity, usize>,
}

impl<'a> Register<'a> {
    /// Everybody who is `known` gets a row.
    pub fn new(known: &'a [Reading]) -> (Self, Vec<Pupil>) {
        let mut spellings: BTreeMap<Identity, &str> = BTreeMap::new();
        for one in known {
            spellings.entry(identity(one, known)).or_insert(&one.pupil);
        }
        let people = spellings
            .iter()
            .map(|(who, name)| (name.to_string(), who.class.clone(), who.id.clone()));
        let (pupils, index_of) = in_order(people.collect());
        (Register { known, index: spellings.into_keys().zip(index_of).collect() }, pupils)
    }

    /// The index of the pupil whom a path names.
    pub fn owner(&self, one: &Reading) -> Option<usize> {
        self.index.get(&identity(one, self.known)).copied()
    }
}

fn identity(one: &Reading, known: &[Reading]) -> Identity {
    let words = name_words(&one.pupil);
    // A loose file belongs with the folder of the same name.
    let is_its_folder = |other: &&Reading| {
        other.is_folder && other.class == one.class && name_words(&other.pupil) == words
    };
    let name = match [one].into_iter().chain(known).find(is_its_folder) {
        Some(folder) => Name::Folder(folder.pupil.clone()),
        None => Name::Words(words),
    };
    Identity { class: one.class.clone(), id: one.id.clone(), name }
}

/// It takes each person's name, class and number. It gives the pupils in the order of their names,
/// and where each person has ended up.
pub fn in_order(people: Vec<(String, Option<String>, Option<String>)>) -> (Vec<Pupil>, Vec<usize>) {
    let mut names = Vec::new();
    for (at, (name, class, id)) in people.iter().enumerate() {
        // Namesakes are told apart by their class or their number.
        let marks: Vec<&str> = class.iter().chain(id).map(String::as_str).collect();
        let has_namesake =
            people.iter().filter(|other| other.0 == *name).count() > 1 && !marks.is_empty();
        names.push((
            if has_namesake { format!("{name} ({})", marks.join(", ")) } else { name.clone() },
            at,
        ));
    }
    names.sort_by_cached_key(|(name, _)| natural_order(name));
    let mut pupils = Vec::new();
    let mut index_of = vec![0; people.len()];
    let mut taken = HashMap::new();
    for (name, at) in names {
        let plain: String =
            name.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).take(60).collect();
        let page =
            match *taken.entry(plain.to_lowercase()).and_modify(|count| *count += 1).or_insert(1) {
                1 => format!("pupils/{plain}.html"),
                count => format!("pupils/{plain}-{count}.html"),
            };
        index_of[at] = pupils.len();
        pupils.push(Pupil { name, class: people[at].1.clone(), page });
    }
    (pupils, index_of)
}
