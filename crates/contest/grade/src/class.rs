//! The pupils of an upload, and whose each file is.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use contest_problem::folder::natural_order;
use contest_problem::{encoding, tr};

use crate::layout::{self, Layout, Reading};
use crate::pattern::{Pattern, could_be_pupil, plain_path};
use crate::roster::Roster;
use crate::tasks::Task;
use crate::upload::{Skipped, Submission, Upload};
use crate::words::{is_class, name_words};

pub struct Class {
    /// In the order of their names.
    pub pupils: Vec<Pupil>,
    pub work: Vec<Work>,
    /// Each with the index of its pupil.
    pub skipped: Vec<(Skipped, Option<usize>)>,
    /// Which layout was chosen, and whatever else the coach should check.
    pub notes: Vec<String>,
}

pub struct Pupil {
    pub name: String,
    pub class: Option<String>,
    /// The path of their page within the results.
    pub page: String,
}

pub struct Work {
    pub submission: Submission,
    pub pupil: Option<usize>,
    /// The tasks that it may be for. With just one, that is its task.
    pub tasks: Vec<usize>,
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

impl Class {
    pub fn new(
        mut upload: Upload,
        tasks: &[Task],
        pattern: Option<Pattern>,
        roster: &Roster,
    ) -> Result<Class> {
        let plain = |upload: &Upload| {
            upload.submissions.iter().map(|one| plain_path(&one.path)).collect::<Vec<_>>()
        };
        let folders = |upload: &Upload| {
            let beside = upload
                .skipped
                .iter()
                .filter(|one| one.reason == "skipped-not-a-program")
                .map(|one| plain_path(&one.path));
            upload
                .folders
                .iter()
                .map(|path| plain_path(&format!("{path}/")))
                .chain(beside.filter(|path| path.contains('/')))
                .collect::<Vec<_>>()
        };
        let mut outer_class = None;
        let starts_with_pupil =
            pattern.as_ref().is_some_and(|given| given.text.starts_with("{pupil}"));
        let given = pattern.map(Layout::given);
        let fits_given = |paths: &[String]| {
            given.as_ref().is_some_and(|given| !given.read_all(paths, tasks).is_empty())
        };
        while let Some(folder) =
            layout::wrapper(&plain(&upload), &folders(&upload), tasks)?.map(String::from)
        {
            // The coach's pattern may count the wrapping folder, as a class, a pupil or `*`.
            let inside: Vec<String> =
                plain(&upload).iter().map(|path| path[folder.len() + 1..].into()).collect();
            if fits_given(&plain(&upload))
                && (is_class(&folder) && !starts_with_pupil || !fits_given(&inside))
            {
                break;
            }
            let real = upload.submissions[0].path.split('/').next().unwrap_or_default().to_string();
            upload.enter(&real);
            outer_class = Some(folder).filter(|folder| is_class(folder));
        }
        let paths = plain(&upload);
        anyhow::ensure!(
            given.is_none() || fits_given(&paths),
            tr!("layout-fits-nothing", path = paths[0])
        );
        let layout = given.map_or_else(
            || Layout::choose(&paths, tasks)?.map_or_else(Layout::by_folder, Ok),
            Ok,
        )?;
        let mut notes: Vec<String> = [tr!("layout-chosen", pattern = layout.name(&paths, tasks))]
            .into_iter()
            .chain(layout.doubt.clone())
            .collect();

        let readings: Vec<Option<Reading>> =
            paths.iter().map(|path| layout.read(path, tasks)).collect();
        // A folder with no program in it is a pupil who handed in nothing.
        let empty: Vec<Reading> = layout
            .read_all(&folders(&upload), tasks)
            .into_iter()
            .filter(|one| one.is_folder || one.id.is_some())
            .collect();
        let known = || readings.iter().flatten().chain(&empty);
        let identity = |one: &Reading| {
            let with_class =
                one.class.as_ref().and_then(|class| roster.find(&format!("{class} {}", one.pupil)));
            let own_folder = || {
                known().find(|other| {
                    other.is_folder
                        && other.class == one.class
                        && name_words(&other.pupil) == name_words(&one.pupil)
                })
            };
            let name = match (
                with_class.or(roster.find(&one.pupil)),
                if one.is_folder { Some(one) } else { own_folder() },
            ) {
                (Some(row), _) => Name::Listed(row),
                (_, Some(folder)) => Name::Folder(folder.pupil.clone()),
                _ => Name::Words(name_words(&one.pupil)),
            };
            Identity { class: one.class.clone().or(outer_class.clone()), id: one.id.clone(), name }
        };
        let mut spellings: BTreeMap<Identity, &str> = BTreeMap::new();
        for one in known() {
            spellings.entry(identity(one)).or_insert(&one.pupil);
        }
        let strangers: Vec<&str> = spellings
            .iter()
            .filter(|(who, _)| !matches!(who.name, Name::Listed(_)))
            .map(|(_, name)| *name)
            .collect();
        notes.extend(
            (!roster.names.is_empty() && !strangers.is_empty())
                .then(|| tr!("not-on-the-list", names = strangers.join(", "))),
        );
        for row in 0..roster.names.len() {
            if spellings.keys().all(|who| who.name != Name::Listed(row)) {
                spellings.insert(Identity { class: None, id: None, name: Name::Listed(row) }, "");
            }
        }
        let (pupils, index) = pupils(&spellings, roster);
        let owner = |one: Option<&Reading>| index.get(&identity(one?)).copied();
        let skipped = std::mem::take(&mut upload.skipped).into_iter().map(|one| {
            let pupil = owner(layout.read(&plain_path(&one.path), tasks).as_ref());
            (one, pupil)
        });
        let skipped = skipped.collect();
        let work = upload.submissions.into_iter().zip(&readings).map(|(submission, reading)| {
            let named =
                reading.as_ref().map(|one| one.tasks.clone()).filter(|named| !named.is_empty());
            Work {
                submission,
                pupil: owner(reading.as_ref()),
                tasks: named.unwrap_or((0..tasks.len()).collect()),
            }
        });
        let mut class = Class { pupils, work: work.collect(), skipped, notes };
        class.notes.extend(class.crowded_folder(&readings, tasks));
        Ok(class)
    }

    /// A pupil's folder that seems to hold the work of several people.
    fn crowded_folder(&self, readings: &[Option<Reading>], tasks: &[Task]) -> Option<String> {
        let mut inner_folders = HashMap::new();
        self.work.iter().zip(readings).find_map(|(work, reading)| {
            let one = reading
                .as_ref()
                .filter(|one| one.is_folder && one.class.is_none() && !one.tasks.is_empty())?;
            let [_, inner, _, ..] = work.submission.path.split('/').collect::<Vec<_>>()[..] else {
                return None;
            };
            let other = inner_folders.insert(
                (work.pupil, &one.tasks),
                Some(inner).filter(|inner| could_be_pupil(inner, tasks))?,
            )?;
            (other != inner).then(|| tr!("layout-doubt", pattern = "{class}/{pupil}/*"))
        })
    }

    /// Lists of files, from different pupils, that differ only in comments and spacing.
    pub fn copies(&self) -> Vec<Vec<&str>> {
        let mut alike: HashMap<String, Vec<&Work>> = HashMap::new();
        for work in self.work.iter().filter(|work| work.pupil.is_some()) {
            let Ok((language, bytes)) = &work.submission.source else { continue };
            alike
                .entry(contest_judge::without_layout(language.syntax, &encoding::decode(bytes).0))
                .or_default()
                .push(work);
        }
        alike.retain(|code, same| {
            !code.is_empty() && same.iter().any(|work| work.pupil != same[0].pupil)
        });
        let mut copies: Vec<Vec<&str>> = alike
            .into_values()
            .map(|same| same.iter().map(|work| &*work.submission.path).collect())
            .collect();
        copies.iter_mut().for_each(|paths| paths.sort_unstable());
        copies.sort();
        copies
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
    let (mut pupils, mut index, mut taken) = (Vec::new(), BTreeMap::new(), HashMap::new());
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
