//! Chooses one way to read all the paths of an upload.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::Result;
use contest_problem::tr;

use crate::initials;
use crate::pattern::{Care, PathPattern, could_be_pupil};
use crate::reading::{Reading, reading};
use crate::tasks::{Task, is_a_task};
use crate::words::{is_class, name_words, spans};

struct Row {
    /// A path is read by the first of these that fits it.
    patterns: &'static [&'static str],
    /// What else must hold of the paths that it reads.
    is_borne_out: fn(&[Reading]) -> bool,
    /// The pattern to suggest, if this one may have made one pupil of two.
    otherwise: Option<&'static str>,
}

const fn row(patterns: &'static [&'static str], is_borne_out: fn(&[Reading]) -> bool) -> Row {
    Row { patterns, is_borne_out, otherwise: None }
}

impl Row {
    /// The pattern to suggest, if the paths that this row has read can be read in another way.
    fn other_reading(&self, prefix: &str, is_guess: bool, all: &[Reading]) -> Option<String> {
        let is_joined = all.iter().any(|one| {
            all.iter().any(|other| one.pupil == other.pupil && one.number != other.number)
        });
        let is_unlabelled =
            self.patterns == NAMED_FILES && all.iter().any(|one| one.tasks.is_empty());
        match self.otherwise {
            Some(pattern) if is_joined => Some(format!("{prefix}{pattern}")),
            _ if is_guess => Some("{pupil}/*".into()),
            _ if is_unlabelled => Some(format!("{prefix}{{pupil}}")),
            _ => None,
        }
    }
}

/// A row of the table, with or without a folder for each class before it.
struct Candidate {
    prefix: &'static str,
    row: &'static Row,
    care: Care,
}

impl Candidate {
    /// A class is first known by its name, and else by the pupils in it. Rows that are sure of
    /// themselves come before that guess.
    fn all() -> Vec<Candidate> {
        let (sure, others) = TABLE.split_at(6);
        let mut all = Vec::new();
        for (prefix, care, rows) in [
            ("{class}/", Care::Classes, &TABLE[..]),
            ("", Care::Pupils, sure),
            ("{class}/", Care::Pupils, &TABLE),
            ("", Care::Pupils, others),
        ] {
            for row in rows {
                // After a serial number, a pupil may be just a number too.
                let follows_number = prefix.is_empty() && row.patterns[0].starts_with("{number}-");
                all.push(Candidate {
                    prefix,
                    row,
                    care: if follows_number { Care::Labels } else { care },
                });
            }
        }
        all
    }

    /// Whether it takes folders with any names for classes.
    fn is_guess(&self) -> bool {
        !self.prefix.is_empty() && self.care == Care::Pupils
    }

    /// `read` are those of the `paths` that it can read.
    fn fits(&self, read: &[Reading], paths: &[String]) -> bool {
        // Files that lie beside pupils' folders are a kind of their own.
        let is_flat = self.prefix.is_empty()
            && self.row.patterns.iter().all(|pattern| !pattern.contains(['/', '*']));
        let count = paths.iter().filter(|path| !is_flat || !path.contains('/')).count();
        2 * read.len() > count
            && (self.row.is_borne_out)(read)
            && (!self.is_guess() || holds_classes(read))
    }
}

const NAMED_FILES: &[&str] =
    &["{pupil}~{problem}", "{pupil}~{problem}~{attempt}", "{problem}~{pupil}"];

/// The first row that reads over half of the programs is chosen.
static TABLE: [Row; 10] = [
    // Moodle.
    row(&["{pupil}_{id}_assignsubmission_*"], |_| true),
    // Canvas.
    row(&["{pupil}_LATE_{id}_{number}_*", "{pupil}_{id}_{number}_*"], has_serial_numbers),
    // The runs of ejudge.
    row(&["{number}-{pupil}-{problem}", "{number}-{pupil}-{problem}-*"], has_serial_numbers),
    // Google's forms, which may make a folder for each question.
    row(&["* - {pupil}", "* - {pupil}/*", "*/* - {pupil}"], |all| {
        2 * all
            .iter()
            .filter(|one| {
                is_full_name(&one.pupil) && !is_full_name(one.rest.trim_end_matches([' ', '-']))
            })
            .count()
            > all.len()
    }),
    row(&["{problem}/{pupil}/*", "{problem}/{pupil}~{problem}", "{problem}/{pupil}"], |_| true),
    // The same folders, where a letter after the pupil's name has turned out to be an initial.
    row(&["{problem}/{pupil}/*", "{problem}/{pupil}"], |_| true),
    // A zip for each problem. If the files inside name the problem, the letter is an initial.
    row(&["{pupil}~{problem}/*"], |all| {
        all.iter().all(|one| {
            one.rest.split_once('/').is_some_and(|(_, inside)| {
                spans(inside).iter().all(|word| inside[word.clone()].chars().count() > 1)
            })
        })
    }),
    Row {
        patterns: &["{pupil}~{number}~{problem}"],
        is_borne_out: counts_attempts,
        otherwise: Some("{pupil}_{problem}"),
    },
    row(NAMED_FILES, |_| true),
    row(&["{pupil}/*", "{pupil}"], |_| true),
];

fn has_serial_numbers(all: &[Reading]) -> bool {
    all.iter().all(|one| one.number.as_ref().is_some_and(|number| number.len() >= 4))
}

fn is_full_name(name: &str) -> bool {
    name.split(' ').count() > 1 && name.split(' ').all(|word| word.starts_with(char::is_uppercase))
}

/// Attempts are counted from 1 for each pupil. Other numbers are parts of names.
fn counts_attempts(all: &[Reading]) -> bool {
    let firsts =
        all.iter().filter(|one| one.number.as_ref().is_some_and(|number| number.parse() == Ok(1)));
    let pupils = |readings: &mut dyn Iterator<Item = &Reading>| {
        readings.map(|one| name_words(&one.pupil)).collect::<HashSet<_>>().len()
    };
    4 * pupils(&mut firsts.into_iter()) > 3 * pupils(&mut all.iter())
}

pub struct Layout {
    /// Each with the care that it is used with. The first is the one that is announced.
    patterns: Vec<(PathPattern, Care)>,
    /// What to say if the upload may also be read in a way that gives other marks.
    pub doubt: Option<String>,
}

impl Layout {
    pub fn given(pattern: PathPattern) -> Layout {
        // A pattern may end in an extension, which the paths have lost.
        let bare = pattern
            .text
            .rsplit_once('.')
            .filter(|(_, end)| !end.contains(['{', '/']))
            .and_then(|(stem, _)| PathPattern::parse(stem).ok());
        let patterns: Vec<PathPattern> = [pattern].into_iter().chain(bare).collect();
        let careful = patterns.iter().map(|pattern| (pattern.clone(), Care::Labels));
        Layout {
            patterns: careful
                .chain(patterns.iter().map(|pattern| (pattern.clone(), Care::None)))
                .collect(),
            doubt: None,
        }
    }

    fn of(prefix: &str, patterns: &[&str], care: Care) -> Result<Layout> {
        let patterns =
            patterns.iter().map(|text| Ok((PathPattern::parse(&format!("{prefix}{text}"))?, care)));
        Ok(Layout { patterns: patterns.collect::<Result<_>>()?, doubt: None })
    }

    /// `None` if no row names the pupils, as when every file is called `A.py`.
    pub fn choose(paths: &[String], tasks: &[Task]) -> Result<Option<Layout>> {
        // The pattern of the first row that was passed over because its labels look like initials.
        let mut by_labels = None;
        for candidate in Candidate::all() {
            let Candidate { prefix, row, care } = candidate;
            let mut layout = Layout::of(prefix, row.patterns, care)?;
            let read = layout.read_all(paths, tasks);
            if !candidate.fits(&read, paths) {
                continue;
            }
            layout.add_fallbacks(prefix, row)?;
            if let Some(lettered) = read.iter().find(|one| one.letter.is_some())
                && initials::are_likely(&layout.read_all(paths, tasks), tasks)
            {
                by_labels.get_or_insert(layout.name(std::slice::from_ref(&lettered.path), tasks));
                continue;
            }
            let otherwise = by_labels.or(row.other_reading(prefix, candidate.is_guess(), &read));
            layout.doubt = otherwise.map(|pattern| tr!("layout-doubt", pattern = pattern));
            return Ok(Some(layout));
        }
        Ok(None)
    }

    /// For the name of one file or folder, which may be a person's.
    pub fn of_one_name(may_hold_label: bool) -> Result<Layout> {
        let labelled = if may_hold_label { NAMED_FILES } else { &[] };
        Layout::of("", &[labelled, &["{pupil}"]].concat(), Care::Pupils)
    }

    /// Any folder is a pupil's, whatever it is called.
    pub fn by_folder() -> Result<Layout> {
        let mut layout = Layout::of("", &["{pupil}/*"], Care::None)?;
        layout.add_fallbacks("", &TABLE[TABLE.len() - 1])?;
        Ok(layout)
    }

    /// Where the chosen row cannot read a path, the whole name of the file or folder is taken for
    /// the pupil's. That may make one pupil into two, but never two into one.
    fn add_fallbacks(&mut self, prefix: &str, row: &Row) -> Result<()> {
        let by_name = if row.patterns[0] == "{pupil}/*" { &[] } else { NAMED_FILES };
        let mut add = |prefix: &str, patterns: &[&str], care| {
            Layout::of(prefix, patterns, care).map(|layout| self.patterns.extend(layout.patterns))
        };
        add(prefix, row.patterns, Care::Pupils)?;
        for patterns in [by_name, &["{pupil}/*", "{pupil}"]] {
            add(prefix, patterns, Care::Classes)?;
        }
        // Beside classes or problems, a folder is a pupil's only if it is named like one.
        let is_any_folder = prefix.is_empty() && !row.patterns[0].starts_with("{problem}/");
        add("", &["{pupil}/*"], if is_any_folder { Care::None } else { Care::Pupils })?;
        add("", by_name, Care::Pupils)
    }

    /// The patterns that read any of `paths`, as the coach could give them.
    pub fn name(&self, paths: &[String], tasks: &[Task]) -> String {
        let first = |path: &String| {
            self.patterns
                .iter()
                .position(|(pattern, care)| pattern.fields(path, tasks, *care).is_some())
        };
        let mut used: Vec<&str> = paths
            .iter()
            .filter_map(first)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .map(|at| &*self.patterns[at].0.text)
            .collect();
        let mut seen = HashSet::new();
        used.retain(|text| seen.insert(*text));
        used.join(", ")
    }

    pub fn read_all(&self, paths: &[String], tasks: &[Task]) -> Vec<Reading> {
        paths.iter().filter_map(|path| self.read(path, tasks)).collect()
    }

    pub fn read(&self, path: &str, tasks: &[Task]) -> Option<Reading> {
        self.patterns.iter().find_map(|(pattern, care)| {
            Some(reading(path, &pattern.fields(path, tasks, *care)?, tasks))
        })
    }
}

/// Whether folders with any names are classes: half of the programs or more lie in folders with
/// two people's work on one problem, and those people are in no other folder.
fn holds_classes(all: &[Reading]) -> bool {
    let mut by_class = HashMap::<_, Vec<&Reading>>::new();
    let mut by_pupil = HashMap::<_, HashSet<_>>::new();
    for one in all {
        by_class.entry(&one.class).or_default().push(one);
        by_pupil.entry(name_words(&one.pupil)).or_default().insert(&one.class);
    }
    let is_named = |one: &Reading| {
        one.pupil.starts_with(char::is_uppercase) && (one.is_folder || !one.tasks.is_empty())
    };
    let has_two = |own: &&Vec<&Reading>| {
        own.iter().any(|a| {
            is_named(a)
                && own.iter().any(|b| is_named(b) && a.pupil != b.pupil && a.tasks == b.tasks)
        })
    };
    2 * by_class.values().filter(has_two).map(Vec::len).sum::<usize>() >= all.len()
        && 2 * by_pupil.values().filter(|classes| classes.len() == 1).count() > by_pupil.len()
}

/// The one folder that holds every program, unless it is a pupil's or a problem's.
pub fn wrapper<'a>(
    paths: &'a [String],
    folders: &[String],
    tasks: &[Task],
) -> Result<Option<&'a str>> {
    let Some((first, _)) = paths[0].split_once('/') else { return Ok(None) };
    let inside: Option<Vec<String>> = paths
        .iter()
        .map(|path| Some(path.strip_prefix(first)?.strip_prefix('/')?.into()))
        .collect();
    // Another folder beside it, even with no program, is another pupil's.
    let is_alone = folders.iter().all(|folder| folder.split('/').next() == Some(first));
    let Some(inside) = inside else { return Ok(None) };
    if !is_alone || is_a_task(first, tasks) {
        return Ok(None);
    }
    let goes_deeper = || is_class(first) && inside.iter().all(|path| path.contains('/'));
    let is_wrapper = Layout::choose(&inside, tasks)?.is_some()
        || goes_deeper()
        || !could_be_pupil(first, tasks) && wrapper(&inside, &[], tasks)?.is_some();
    Ok(is_wrapper.then_some(first))
}
