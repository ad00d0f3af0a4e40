//! The pupils of an upload, and each file with its owner.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use anyhow::{Result, ensure};
use contest_files::natural_order;

use crate::file::Content;
use crate::owners::{self, Group, Layout, Owner, Person, Program, Why};
use crate::roster::Roster;
use crate::tasks::Task;
use crate::upload::Upload;
use crate::work::{Answer, ByHand, Work};

/// Somebody who may get a row in the results.
#[derive(Clone)]
pub struct Pupil {
    pub name: String,
    pub class: Option<String>,
    /// The path of their page within the results.
    pub page: String,
    /// Whether a list or an empty folder gives them a row even if they sent nothing.
    pub is_expected: bool,
}

/// A pupil and a task, by their indices: one cell of the table.
pub type Cell = (usize, usize);

/// An upload, read: who is in it, and whose each file is.
#[derive(Clone)]
pub struct Class {
    /// It also holds those who are only suggested for a file.
    pub(crate) pupils: Vec<Pupil>,
    pub(crate) work: Vec<Work>,
    /// Marks that stand in place of any other.
    pub(crate) by_hand: BTreeMap<Cell, ByHand>,
    pub(crate) has_list: bool,
    /// The folders that wrap everything, each with a slash after it.
    pub(crate) root: String,
    /// How many pupils have a page of each name.
    pages: HashMap<String, usize>,
}

impl Class {
    /// An empty `roster` stands for no class list.
    pub fn new(
        mut upload: Upload,
        tasks: &[Task],
        layout: Option<&Layout>,
        roster: &Roster,
    ) -> Result<Class> {
        let graders: Vec<_> = tasks.iter().flat_map(|task| &task.problem.graders).collect();
        upload.skip_graders(&graders);
        ensure!(upload.has_programs(), tr!("only-graders"));
        let mut owners = owners::read(&upload.listing(), tasks, layout, roster)?;
        let has_list = !roster.pupils.is_empty();
        let mut class = Class {
            pupils: Vec::new(),
            work: Vec::new(),
            by_hand: BTreeMap::new(),
            has_list,
            root: owners.root,
            pages: HashMap::new(),
        };
        class.add_people(&owners.people);
        for empty_folder in owners.readings.split_off(upload.files.len()) {
            if let Some(pupil) = empty_folder.owner.known() {
                class.pupils[pupil].is_expected = true;
            }
        }
        for (file, mut reading) in upload.files.into_iter().zip(owners.readings) {
            if reading.tasks.is_empty() {
                reading.tasks = (0..tasks.len()).collect();
            }
            let below_root = file.path.strip_prefix(&class.root).unwrap_or(&file.path);
            let shown_path = if has_list { file.path.clone() } else { below_root.into() };
            class.work.push(Work { file, shown_path, reading, answer: Answer::default() });
        }
        Ok(class)
    }

    /// Namesakes are told apart by their class or their number.
    fn add_people(&mut self, people: &[Person]) {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for person in people {
            *counts.entry(&person.name).or_default() += 1;
        }
        for Person { name, class, id } in people {
            let marks: Vec<&str> = class.iter().chain(id).map(String::as_str).collect();
            let has_namesake = counts[&**name] > 1 && !marks.is_empty();
            let name =
                if has_namesake { format!("{name} ({})", marks.join(", ")) } else { name.clone() };
            self.add_pupil(name, class.clone());
        }
    }

    pub(crate) fn add_pupil(&mut self, name: String, class: Option<String>) -> usize {
        let safe = |letter: char| if letter.is_alphanumeric() { letter } else { '_' };
        let stem: String = name.chars().map(safe).take(60).collect();
        let count = self.pages.entry(stem.to_lowercase()).or_default();
        *count += 1;
        let page = match count {
            1 => format!("pupils/{stem}.html"),
            _ => format!("pupils/{stem}-{count}.html"),
        };
        self.pupils.push(Pupil { name, class, page, is_expected: self.has_list });
        self.pupils.len() - 1
    }

    /// The path of each page that the results may get.
    pub fn pages(&self) -> impl Iterator<Item = &str> {
        self.pupils.iter().map(|pupil| &*pupil.page)
    }

    /// The pupils who get a row, in the order of their names.
    pub(crate) fn rows(&self) -> Vec<usize> {
        let mut rows: BTreeSet<usize> = self.by_hand.keys().map(|&(pupil, _)| pupil).collect();
        rows.extend((0..self.pupils.len()).filter(|&pupil| self.pupils[pupil].is_expected));
        for work in &self.work {
            if !work.answer.is_not_work && !matches!(work.file.content, Content::Litter(_)) {
                rows.extend(work.pupil());
            }
        }
        let mut rows: Vec<usize> = rows.into_iter().collect();
        rows.sort_by_cached_key(|&pupil| natural_order(&self.pupils[pupil].name));
        rows
    }

    /// The indices of each pupil's files.
    pub(crate) fn work_by_pupil(&self) -> Vec<Vec<usize>> {
        let mut by_pupil = vec![Vec::new(); self.pupils.len()];
        for (index, work) in self.work.iter().enumerate() {
            if let Some(pupil) = work.pupil() {
                by_pupil[pupil].push(index);
            }
        }
        by_pupil
    }

    /// The last step of the rule for whose a file is, which needs each program's problem.
    /// `task_of` gives that for the index of a file that is a program by itself.
    pub(crate) fn ask_about_shared_folders(&mut self, task_of: impl Fn(usize) -> Option<usize>) {
        let is_open =
            |work: &Work| !work.reading.other_words.is_empty() && !work.answer.gives_pupil;
        let mut programs = Vec::new();
        for (index, work) in self.work.iter().enumerate() {
            if let (Some(person), true) = (work.pupil(), work.is_to_be_judged()) {
                let other_words = if is_open(work) { &work.reading.other_words[..] } else { &[] };
                programs.extend(task_of(index).map(|task| Program { person, task, other_words }));
            }
        }
        let shared: HashSet<usize> = owners::in_shared_folders(&programs);
        for work in self.work.iter_mut().filter(|work| is_open(work)) {
            if let Some(pupil) = work.pupil().filter(|pupil| shared.contains(pupil)) {
                let folder = work.reading.folder.clone().map(Group::Folder);
                let group = folder.unwrap_or(Group::Spelling(self.pupils[pupil].name.clone()));
                work.reading.owner = Owner::ask(Why::FolderHoldsTwo, vec![pupil], group);
            }
        }
    }
}
