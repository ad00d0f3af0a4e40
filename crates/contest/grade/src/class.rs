//! Builds a [`Class`] from an upload: the list of pupils, and every file with its owner.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Result, ensure};
use contest_files::natural_order;

use crate::owners::{self, OwnedProgram, Owner, PathLayout, Person, QuestionScope, WhyUnclear};
use crate::roster::Roster;
use crate::submission::{MarkByHand, Overrides, Submission};
use crate::tasks::Task;
use crate::upload::Upload;

/// A pupil's name is cut to this length in the file name of the pupil's HTML page.
const MAX_PAGE_NAME_CHARS: usize = 60;

/// Somebody who may get a row in the results.
#[derive(Clone)]
pub struct ClassMember {
    pub name: String,
    pub class: Option<String>,
    /// The path of the pupil's HTML page, relative to the results folder.
    pub page: String,
    /// Whether the pupil gets a row even without any work, because the class list or an empty
    /// folder names them.
    pub is_expected: bool,
}

/// One cell of the results table: one pupil's result on one task. Both fields are indices.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub pupil: usize,
    pub task: usize,
}

/// The pupils of an upload, and its files with their owners.
#[derive(Clone)]
pub struct Class {
    /// The pupils, including those who are only suggested for a file.
    pub(crate) pupils: Vec<ClassMember>,
    pub(crate) submissions: Vec<Submission>,
    /// The points that the coach gave for a whole cell. They override every file's points.
    pub(crate) marks_by_hand: BTreeMap<Cell, MarkByHand>,
    /// Whether the coach gave a class list.
    pub(crate) has_list: bool,
    /// The path of the outer folders that wrap the whole upload, such as `work/day1/`. May be
    /// empty.
    pub(crate) root: String,
    /// How many pupils so far have each page name, in lower case. Later pupils get a numeric
    /// suffix.
    page_name_counts: HashMap<String, usize>,
}

impl Class {
    /// Finds each file's pupil and problem from its path. An empty `roster` stands for no class
    /// list.
    pub fn new(
        mut upload: Upload,
        tasks: &[Task],
        layout: Option<&PathLayout>,
        roster: &Roster,
    ) -> Result<Class> {
        let graders: Vec<_> = tasks.iter().flat_map(|task| &task.problem.graders).collect();
        upload.skip_graders(&graders);
        ensure!(upload.has_programs(), tr!("only-graders"));
        let mut owners = owners::read(&upload.path_list(), tasks, layout, roster)?;
        let has_list = !roster.pupils.is_empty();
        let mut class = Class {
            pupils: Vec::new(),
            submissions: Vec::new(),
            marks_by_hand: BTreeMap::new(),
            has_list,
            root: owners.root,
            page_name_counts: HashMap::new(),
        };
        class.add_people(&owners.people);
        // `readings` has an entry for each file, followed by an entry for each empty folder.
        for empty_folder in owners.readings.split_off(upload.files.len()) {
            if let Some(pupil) = empty_folder.owner.known() {
                class.pupils[pupil].is_expected = true;
            }
        }
        for (file, mut reading) in upload.files.into_iter().zip(owners.readings) {
            // A file whose path names no task may be for any task.
            if reading.tasks.is_empty() {
                reading.tasks = (0..tasks.len()).collect();
            }
            let below_root = file.path.strip_prefix(&class.root).unwrap_or(&file.path);
            let shown_path = if has_list { file.path.clone() } else { below_root.into() };
            let overrides = Overrides::default();
            class.submissions.push(Submission { file, shown_path, reading, overrides });
        }
        Ok(class)
    }

    /// Adds a pupil for each person, keeping the indices. Namesakes get their class or their
    /// platform ID in brackets after the name.
    fn add_people(&mut self, people: &[Person]) {
        let mut name_counts: HashMap<&str, usize> = HashMap::new();
        for person in people {
            *name_counts.entry(&person.name).or_default() += 1;
        }
        for Person { name, class, id } in people {
            let details: Vec<&str> = class.iter().chain(id).map(String::as_str).collect();
            let needs_details = name_counts[name.as_str()] > 1 && !details.is_empty();
            let name = if needs_details {
                format!("{name} ({})", details.join(", "))
            } else {
                name.clone()
            };
            self.add_pupil(name, class.clone());
        }
    }

    /// Returns the new pupil's index.
    pub(crate) fn add_pupil(&mut self, name: String, class: Option<String>) -> usize {
        let safe = |letter: char| if letter.is_alphanumeric() { letter } else { '_' };
        let stem: String = name.chars().map(safe).take(MAX_PAGE_NAME_CHARS).collect();
        let count = self.page_name_counts.entry(stem.to_lowercase()).or_default();
        *count += 1;
        let page = match count {
            1 => format!("pupils/{stem}.html"),
            _ => format!("pupils/{stem}-{count}.html"),
        };
        self.pupils.push(ClassMember { name, class, page, is_expected: self.has_list });
        self.pupils.len() - 1
    }

    /// Returns the path of every pupil's page, including the pupils who may end up with no row.
    pub fn pages(&self) -> impl Iterator<Item = &str> {
        self.pupils.iter().map(|pupil| &*pupil.page)
    }

    /// Returns the indices of the pupils who get a row in the results, sorted by name.
    pub(crate) fn rows(&self) -> Vec<usize> {
        let mut rows: BTreeSet<usize> = self.marks_by_hand.keys().map(|cell| cell.pupil).collect();
        rows.extend((0..self.pupils.len()).filter(|&pupil| self.pupils[pupil].is_expected));
        for submission in &self.submissions {
            if !submission.overrides.is_not_work && !submission.file.is_litter() {
                rows.extend(submission.pupil());
            }
        }
        let mut rows: Vec<usize> = rows.into_iter().collect();
        rows.sort_by_cached_key(|&pupil| natural_order(&self.pupils[pupil].name));
        rows
    }

    /// Returns the indices of each pupil's files. The outer list is indexed like `self.pupils`.
    pub(crate) fn files_by_pupil(&self) -> Vec<Vec<usize>> {
        let mut by_pupil = vec![Vec::new(); self.pupils.len()];
        for (file, submission) in self.submissions.iter().enumerate() {
            if let Some(pupil) = submission.pupil() {
                by_pupil[pupil].push(file);
            }
        }
        by_pupil
    }

    /// Finds the folders that we took for one pupil's but that seem to hold several pupils'
    /// programs, and makes their owner a question for the coach.
    ///
    /// This is separate from [`Class::new`] because it needs each program's task, which may be
    /// known only after judging. `task_of` returns a file's task, or `None` if that is unknown or
    /// another program imports the file.
    pub(crate) fn ask_about_shared_folders(&mut self, task_of: impl Fn(usize) -> Option<usize>) {
        let mut programs = Vec::new();
        for (file, submission) in self.submissions.iter().enumerate() {
            if let Some(person) = submission.pupil()
                && submission.is_to_be_judged()
                && let Some(task) = task_of(file)
            {
                programs.push(OwnedProgram {
                    person,
                    task,
                    other_words: unexplained_words(submission),
                });
            }
        }
        let in_shared_folders = owners::in_shared_folders(&programs);
        for submission in &mut self.submissions {
            if let Some(pupil) = submission.pupil()
                && in_shared_folders.contains(&pupil)
                && !unexplained_words(submission).is_empty()
            {
                let scope = match &submission.reading.name_folder {
                    Some(folder) => QuestionScope::Folder(folder.clone()),
                    None => QuestionScope::Spelling(self.pupils[pupil].name.clone()),
                };
                submission.reading.owner =
                    Owner::ask(WhyUnclear::FolderHoldsTwo, vec![pupil], scope);
            }
        }
    }
}

/// Returns the words of the file's path that may name somebody other than its owner. Returns none
/// if the coach has named the owner.
fn unexplained_words(submission: &Submission) -> &[String] {
    if submission.overrides.sets_pupil { &[] } else { &submission.reading.other_words }
}
