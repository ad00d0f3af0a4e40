//! Changes a class as the coach has decided.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use contest_files::crc32;

use super::row::{Decisions, OUR_COMMENT, Row};
use crate::class::Class;
use crate::file::Version;
use crate::owners::{Group, Owner};
use crate::sheet::is_written;
use crate::store::STORE_FOLDER;
use crate::tasks::Task;
use crate::words::{name_words, words};
use crate::work::{ByHand, Suggestion};

/// For each row that the coach added without being asked, the checksum that its file had when we
/// first obeyed it. Our own rows carry theirs.
#[derive(Default)]
pub struct Versions {
    earlier: BTreeMap<String, u32>,
    in_use: BTreeMap<String, u32>,
}

impl Versions {
    fn path(results: &Path) -> PathBuf {
        results.join(STORE_FOLDER).join("answered.json")
    }

    /// Those that are kept among the results.
    pub fn load(results: &Path) -> Versions {
        let bytes = fs::read(Versions::path(results)).unwrap_or_default();
        Versions {
            earlier: serde_json::from_slice(&bytes).unwrap_or_default(),
            ..Versions::default()
        }
    }

    /// Keeps those whose rows are still there.
    pub fn save(&self, results: &Path) -> Result<()> {
        let path = Versions::path(results);
        fs::write(&path, serde_json::to_vec(&self.in_use)?)
            .with_context(|| tr!("cannot-write", path = path.display()))
    }

    fn first_seen(&mut self, row: &Row, now: u32) -> u32 {
        let Row { file, is_not_work, pupil, problem, points, .. } = row;
        let key = format!("{file}|{is_not_work}|{pupil}|{problem}|{}", points.unwrap_or(-1.0));
        let first = self.earlier.get(&key).copied().unwrap_or(now);
        self.in_use.insert(key, first);
        first
    }
}

impl Decisions {
    /// Gives files their pupils, problems and points, and the class its marks by hand. It returns a
    /// note for each row that the coach added for a file that is not there.
    pub fn apply(
        &self,
        class: &mut Class,
        tasks: &[Task],
        versions: &mut Versions,
    ) -> Result<Vec<String>> {
        let by_checksum = class
            .work
            .iter()
            .enumerate()
            .map(|(index, work)| (crc32(work.file.path.as_bytes()), index));
        let mut answers = Answers {
            by_checksum: by_checksum.collect(),
            class,
            tasks,
            versions,
            given: HashMap::new(),
            answered: HashSet::new(),
            missing: Vec::new(),
        };
        // An answer for a folder gives way to one for a folder or a file inside it. A mark for a
        // pupil comes last, since another row may have added that pupil.
        let mut rows: Vec<&Row> = self.rows.iter().filter(|row| row.is_answered()).collect();
        rows.sort_by_key(|row| {
            (
                row.file.is_empty(),
                !row.is_folder(),
                if row.is_folder() { row.file.len() } else { 0 },
                row.versions.len() < 2,
            )
        });
        for row in rows {
            let place = format!("{}:{}", self.name, row.line);
            answers.obey(row, &place).with_context(|| place.clone())?;
        }
        for &index in &answers.answered {
            answers.class.work[index].answer.outdated = None;
        }
        Ok(answers.missing)
    }
}

struct Answers<'a> {
    class: &'a mut Class,
    tasks: &'a [Task],
    versions: &'a mut Versions,
    /// The index of each file by the checksum of its path.
    by_checksum: HashMap<u32, usize>,
    /// What the rows so far say of the file or the folder that they name.
    given: HashMap<String, Suggestion>,
    /// The files that a row about their present version names.
    answered: HashSet<usize>,
    missing: Vec<String>,
}

impl Answers<'_> {
    fn obey(&mut self, row: &Row, place: &str) -> Result<()> {
        if row.file.is_empty() {
            return self.mark_cell(row, place);
        }
        if row.is_folder() {
            return self.answer_folder(row, place);
        }
        // The pupil, or the dash, holds for the other files of the same question too.
        let others: Vec<usize> =
            row.versions.iter().skip(1).filter_map(|&one| self.unchanged(one)).collect();
        let named = self.find_file(row);
        let Some(&any) = named.iter().chain(&others).next() else {
            return self.note_missing(row, place);
        };
        let answer = self.read(row, any)?;
        for index in others {
            self.give(index, &Suggestion { task: None, ..answer.clone() });
        }
        let Some(index) = named else { return Ok(()) };
        if !self.is_for_this_version(row, index) {
            self.class.work[index].answer.outdated = Some(answer);
            return Ok(());
        }
        self.check_agrees(self.class.work[index].file.path.clone(), &answer)?;
        self.give(index, &answer);
        self.answered.insert(index);
        if let Some(points) = row.points {
            self.class.work[index].answer.points = Some(by_hand(points, row, place));
        }
        Ok(())
    }

    fn mark_cell(&mut self, row: &Row, place: &str) -> Result<()> {
        let pupil = self.find_pupil(&row.pupil, None)?;
        let task = match self.tasks.len() {
            1 if row.problem.is_empty() => 0,
            _ if row.problem.is_empty() => bail!(tr!("decision-incomplete")),
            _ => self.find_task(&row.problem)?,
        };
        let mark = by_hand(row.points.unwrap_or_default(), row, place);
        ensure!(self.class.by_hand.insert((pupil, task), mark).is_none(), tr!("decision-twice"));
        Ok(())
    }

    /// A folder that we asked about is answered only for the files whose name is still unclear in the
    /// same way, so a named pupil's late file stays hers.
    fn answer_folder(&mut self, row: &Row, place: &str) -> Result<()> {
        let folder = self
            .spellings(&row.file)
            .into_iter()
            .find(|folder| self.class.work.iter().any(|work| work.file.path.starts_with(folder)));
        let Some(folder) = folder else { return self.note_missing(row, place) };
        let is_covered = |&index: &usize| {
            let work = &self.class.work[index];
            let is_same_question = match &work.reading.owner {
                Owner::Unclear(unclear) => unclear.group == Group::Folder(folder.clone()),
                Owner::Known(_) => work.reading.folder.as_ref() == Some(&folder),
            };
            work.file.path.starts_with(&folder) && (!row.is_ours() || is_same_question)
        };
        let inside: Vec<usize> = (0..self.class.work.len()).filter(is_covered).collect();
        let Some(&any) = inside.first() else { return Ok(()) };
        let answer = self.read(row, any)?;
        self.check_agrees(folder, &answer)?;
        inside.into_iter().for_each(|index| self.give(index, &answer));
        Ok(())
    }

    /// A file that we asked about, or that is not work, may have been deleted since. Any other path
    /// that leads nowhere is a typing error.
    fn note_missing(&mut self, row: &Row, place: &str) -> Result<()> {
        let text = tr!("decision-no-file", file = row.file);
        let was_there = row.is_ours() || self.versions.first_seen(row, 0) != 0;
        ensure!(was_there || row.is_not_work, text);
        if !was_there {
            self.missing.push(format!("{place}: {text}"));
        }
        Ok(())
    }

    fn give(&mut self, index: usize, answer: &Suggestion) {
        let work = &mut self.class.work[index];
        work.answer.is_not_work = answer.is_not_work;
        if let Some(pupil) = answer.pupil {
            work.give_to(pupil);
        }
        if let Some(task) = answer.task {
            work.reading.tasks = vec![task];
            work.answer.gives_problem = true;
        }
    }

    /// Several rows may each give a part of the answer about one path, but none may contradict another.
    fn check_agrees(&mut self, path: String, answer: &Suggestion) -> Result<()> {
        fn merge<T: Copy + PartialEq>(known: &mut Option<T>, new: Option<T>) -> bool {
            *known = known.or(new);
            new.is_none() || *known == new
        }
        let known = self.given.entry(path).or_insert(answer.clone());
        let agrees = (known.is_not_work == answer.is_not_work
            || answer.is_not_work && known.points.is_none())
            && merge(&mut known.pupil, answer.pupil)
            && merge(&mut known.task, answer.task)
            && merge(&mut known.points, answer.points);
        known.is_not_work = answer.is_not_work;
        ensure!(agrees, tr!("decision-twice"));
        Ok(())
    }

    /// The row's cells as indices. `about` is one of its files.
    fn read(&mut self, row: &Row, about: usize) -> Result<Suggestion> {
        let mut answer = Suggestion {
            is_not_work: row.is_not_work,
            points: row.points,
            ..Suggestion::default()
        };
        if !row.pupil.is_empty() {
            answer.pupil = Some(self.find_pupil(&row.pupil, Some(about))?);
        }
        if !row.problem.is_empty() {
            answer.task = Some(self.find_task(&row.problem)?);
        }
        Ok(answer)
    }

    /// The coach may write a path with the folders that wrap everything or without them, and a
    /// spreadsheet keeps or drops our apostrophes as it likes.
    fn spellings(&self, cell: &str) -> Vec<String> {
        let cells =
            [cell.to_string(), cell.trim_start_matches('\'').replace(",'", ",").replace(";'", ";")];
        let roots = ["", &self.class.root];
        roots
            .iter()
            .flat_map(|root| cells.iter().map(move |cell| format!("{root}{cell}")))
            .collect()
    }

    /// The version finds the file even if a spreadsheet has lost the letters of its name.
    fn find_file(&self, row: &Row) -> Option<usize> {
        let written = self.spellings(&row.file).into_iter().map(|path| crc32(path.as_bytes()));
        let mut checksums = written.chain(row.versions.first().map(|version| version.path));
        checksums.find_map(|checksum| self.by_checksum.get(&checksum).copied())
    }

    fn unchanged(&self, version: Version) -> Option<usize> {
        let index = *self.by_checksum.get(&version.path)?;
        if self.class.work[index].file.version() == version { Some(index) } else { None }
    }

    fn is_for_this_version(&mut self, row: &Row, index: usize) -> bool {
        let now = self.class.work[index].file.version();
        match row.versions.first() {
            // The coach may have copied a row about another file.
            Some(asked) if asked.path == now.path => *asked == now,
            _ => self.versions.first_seen(row, now.content) == now.content,
        }
    }

    /// The whole name, or else as much of it as fits one pupil alone. Without a list, a name that
    /// stands on the file's own path may be a new pupil.
    fn find_pupil(&mut self, cell: &str, about: Option<usize>) -> Result<usize> {
        let pupils = &self.class.pupils;
        if let Some(exact) = pupils.iter().position(|pupil| is_written(cell, &pupil.name)) {
            return Ok(exact);
        }
        let written = name_words(cell);
        let has_all = |text: &str| {
            let own = name_words(text);
            !written.is_empty() && written.iter().all(|word| own.contains(word))
        };
        let described = |pupil: usize| {
            format!("{} {}", pupils[pupil].name, pupils[pupil].class.as_deref().unwrap_or_default())
        };
        let mut fitting: Vec<usize> =
            (0..pupils.len()).filter(|&pupil| has_all(&described(pupil))).collect();
        if fitting.len() > 1 {
            let rows = self.class.rows();
            fitting.retain(|pupil| rows.contains(pupil));
        }
        match (&fitting[..], about) {
            ([pupil], _) => Ok(*pupil),
            ([one, other, ..], _) => {
                bail!(tr!(
                    "decision-two-pupils",
                    one = pupils[*one].name,
                    other = pupils[*other].name
                ))
            }
            ([], Some(index))
                if !self.class.has_list && has_all(&self.class.work[index].file.path) =>
            {
                Ok(self.class.add_pupil(cell.into(), None))
            }
            ([], _) => bail!(tr!("decision-no-pupil", name = cell)),
        }
    }

    fn find_task(&self, cell: &str) -> Result<usize> {
        let own = words(cell);
        let by_label =
            self.tasks.iter().position(|task| task.has_label(cell) || words(&task.title) == own);
        by_label.or(self.tasks.iter().position(|task| task.phrases.contains(&own))).with_context(
            || {
                let titles: Vec<&str> = self.tasks.iter().map(|task| &*task.title).collect();
                tr!("decision-no-problem", name = cell, names = titles.join(", "))
            },
        )
    }
}

fn by_hand(points: f64, row: &Row, place: &str) -> ByHand {
    // Our own question is no comment on the mark.
    let comment = if row.comment.starts_with(OUR_COMMENT) { "" } else { &row.comment };
    ByHand { points, comment: comment.into(), place: place.into() }
}
