//! Turns the names that paths give into pupils, each with one row.

use std::collections::{BTreeMap, HashMap};

use contest_problem::folder::natural_order;
use contest_problem::tr;

use crate::reading::Reading;
use crate::roster::Roster;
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
    Listed(usize),
    Folder(String),
    /// In a file's name, letter case and separators vary.
    Words(Vec<String>),
}

pub struct Register<'a> {
    known: &'a [Reading],
    roster: &'a Roster,
    /// In the order of their names.
    pub pupils: Vec<Pupil>,
    index: BTreeMap<Identity, usize>,
    /// A sentence on those whom the class list lacks.
    pub note: Option<String>,
}

impl<'a> Register<'a> {
    /// Everybody who is `known` or on the class list gets a row.
    pub fn new(known: &'a [Reading], roster: &'a Roster) -> Self {
        let empty =
            Register { known, roster, pupils: Vec::new(), index: BTreeMap::new(), note: None };
        let mut spellings: BTreeMap<Identity, &str> = BTreeMap::new();
        for one in known {
            spellings.entry(empty.identity(one)).or_insert(&one.pupil);
        }
        let strangers: Vec<&str> = spellings
            .iter()
            .filter(|(who, _)| !matches!(who.name, Name::Listed(_)))
            .map(|(_, name)| *name)
            .collect();
        let note = (!roster.names.is_empty() && !strangers.is_empty())
            .then(|| tr!("not-on-the-list", names = strangers.join(", ")));
        for row in 0..roster.names.len() {
            if spellings.keys().all(|who| who.name != Name::Listed(row)) {
                spellings.insert(Identity { class: None, id: None, name: Name::Listed(row) }, "");
            }
        }
        let (pupils, index) = pupils(&spellings, roster);
        Register { pupils, index, note, ..empty }
    }

    /// The index of the pupil whom a path names.
    pub fn owner(&self, one: &Reading) -> Option<usize> {
        self.index.get(&self.identity(one)).copied()
    }

    fn identity(&self, one: &Reading) -> Identity {
        let with_class = |class| self.roster.find(&format!("{class} {}", one.pupil));
        let listed = one.class.as_ref().and_then(with_class).or(self.roster.find(&one.pupil));
        let words = name_words(&one.pupil);
        // A loose file belongs with the folder of the same name.
        let folder = [one].into_iter().chain(self.known).find(|other| {
            other.is_folder && other.class == one.class && name_words(&other.pupil) == words
        });
        let name = match (listed, folder) {
            (Some(row), _) => Name::Listed(row),
            (_, Some(folder)) => Name::Folder(folder.pupil.clone()),
            _ => Name::Words(words),
        };
        Identity { class: one.class.clone(), id: one.id.clone(), name }
    }
}

/// The pupils in order, and the index of each.
fn pupils(
    spellings: &BTreeMap<Identity, &str>,
    roster: &Roster,
) -> (Vec<Pupil>, BTreeMap<Identity, usize>) {
    let plain = |(who, spelling): (&Identity, &&str)| {
        if let Name::Listed(row) = who.name {
            roster.names[row].clone()
        } else {
            spelling.to_string()
        }
    };
    let names: Vec<String> = spellings.iter().map(plain).collect();
    // Namesakes are told apart by their class or their number.
    let full = |(who, name): (&Identity, &String)| {
        let marks: Vec<&str> =
            [&who.class, &who.id].into_iter().flatten().map(String::as_str).collect();
        let has_namesake =
            names.iter().filter(|other| *other == name).count() > 1 && !marks.is_empty();
        (
            if has_namesake { format!("{name} ({})", marks.join(", ")) } else { name.clone() },
            who.clone(),
        )
    };
    let mut all: Vec<(String, Identity)> = spellings.keys().zip(&names).map(full).collect();
    all.sort_by_cached_key(|(name, _)| natural_order(name));
    let mut pupils = Vec::new();
    let mut index = BTreeMap::new();
    let mut taken = HashMap::new();
    for (name, who) in all {
        let plain: String =
            name.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).take(60).collect();
        let page =
            match *taken.entry(plain.to_lowercase()).and_modify(|count| *count += 1).or_insert(1) {
                1 => format!("pupils/{plain}.html"),
                count => format!("pupils/{plain}-{count}.html"),
            };
        pupils.push(Pupil { name, class: who.class.clone(), page });
        index.insert(who, pupils.len() - 1);
    }
    (pupils, index)
}
